// Who gets in, and how a connection ends.
#include "rig.h"

#include <stdio.h>
#include <string.h>

TEST(handshakes_get_through_bad_weather) {
  Rig rig = rig_start(BAD_WEATHER, 1, NULL);
  for (int i = 0; i < 30; i++) rig_dial(&rig, NULL, &GOOD_KEY);
  for (size_t i = 0; i < rig.client_count; i++) RUN_UNTIL(&rig, rig_tick_slowly, 8, rig.clients[i].joined);
  rig_run(&rig, 1);
  assert_int_equal(rig.server.joined, 30);
  assert_int_equal(rig.server.left, 0);
  rig_stop(&rig);
}

TEST(a_server_is_reached_by_either_family_and_by_name) {
  const char *hosts[][2] = {{"127.0.0.1", "127.0.0.1"}, {"[::1]", "[::1]"},         {"localhost", "localhost"},
                            {"localhost", "127.0.0.1"}, {"127.0.0.1", "LocalHost"}, {"127.0.0.1", "0.0.0.0"}};
  for (size_t i = 0; i < COUNT(hosts); i++) {
    describe_case("%s from %s", hosts[i][0], hosts[i][1]);
    char address[64];
    (void)snprintf(address, sizeof address, "%s:0", hosts[i][0]);
    End server = {.link = keel_link_listen(address, NULL, NULL)};
    bool is_ipv6 = address[0] == '[';
    if (!server.link && is_ipv6) continue; // many containers have none
    assert_ok(keel_link_set_key(server.link, NULL, &GOOD_KEY));
    (void)snprintf(address, sizeof address, "%s:%u", hosts[i][1], link_state(&server).address.port);
    End client = {.link = keel_link_connect(address, NULL, &GOOD_KEY, NULL, NULL)};
    for (int tick = 0; tick < 60; tick++) {
      end_poll(&client, tick * TICK);
      end_poll(&server, tick * TICK);
    }
    KeelRemoteState remote;
    assert_ok(keel_link_get_remote(client.link, client.remote, &remote));
    assert_string_equal(remote.address.text, link_state(&server).address.text);
    assert_int_equal(link_state(&server).overhead, (is_ipv6 ? 40 : 20) + 8 + 13 + 16 + 1);
    end_destroy(&client);
    end_destroy(&server);
  }
}

TEST(a_wrong_key_or_identity_sees_nothing) {
  Rig rig = rig_start(FAIR_WEATHER, 0, NULL);
  rig_dial(&rig, NULL, &OTHER_KEY);
  rig_dial(&rig, "nobody", &GOOD_KEY);
  rig_run(&rig, 8.1);
  for (End *client = rig.clients; client < rig.clients + 2; client++) {
    assert_int_equal(client->joined + client->messages, 0);
    assert_int_equal(client->left, 1);
    assert_int_equal(client->parting, KEEL_PARTING_NOT_LET_IN);
  }
  rig_run(&rig, 3.1);
  assert_int_equal(rig.server.joined + rig.server.left + link_state(&rig.server).handshakes, 0);
  assert_at_least((double)link_state(&rig.server).failed_handshakes, 2);
  rig_stop(&rig);
}

TEST(each_client_may_have_a_key_of_its_own) {
  Rig rig = rig_start(FAIR_WEATHER, 0, NULL);
  assert_ok(keel_link_set_key(rig.server.link, NULL, NULL));
  assert_ok(keel_link_set_key(rig.server.link, "Zoë", &OTHER_KEY));
  assert_ok(keel_link_set_key(rig.server.link, "Ada", &GOOD_KEY));
  End *ada = rig_dial(&rig, "Ada", &GOOD_KEY);
  rig_run(&rig, 0.2);
  End *zoe = rig_dial(&rig, "Zoë", &OTHER_KEY);
  End *impostor = rig_dial(&rig, "Zoë", &GOOD_KEY), *sharer = rig_dial(&rig, NULL, &GOOD_KEY);
  rig_run(&rig, 9);
  assert_true(ada->joined && zoe->joined && !impostor->joined && !sharer->joined);
  KeelRemoteState remote;
  assert_ok(keel_link_get_remote(rig.server.link, rig.server.remote, &remote));
  assert_string_equal(remote.identity, "Zoë");

  assert_ok(keel_link_set_key(rig.server.link, "Ada", &GOOD_KEY));
  assert_ok(keel_link_set_key(rig.server.link, "Zoë", NULL));
  End *again = rig_dial(&rig, "Zoë", &OTHER_KEY);
  rig_run(&rig, 9);
  assert_true(!ada->left && zoe->left && zoe->parting == KEEL_PARTING_GOODBYE && !again->joined);
  rig_stop(&rig);
}

TEST(a_client_waits_for_its_server_but_not_for_ever) {
  Rig rig = rig_start((Weather){.loss = 1}, 0, NULL);
  End *early = rig_dial(&rig, NULL, &GOOD_KEY);
  rig_run(&rig, 7.9);
  End *late = rig_dial(&rig, NULL, &GOOD_KEY);
  assert_int_equal(early->left, 0);
  rig_run(&rig, 5);
  assert_true(early->left == 1 && early->parting == KEEL_PARTING_NO_ANSWER);
  rig.controls->weather = FAIR_WEATHER;
  RUN_UNTIL(&rig, rig_tick_slowly, 1, late->joined);
  assert_int_equal(early->joined, 0);
  rig_stop(&rig);
}

TEST(a_full_server_says_so) {
  KeelLinkDef def = keel_link_def();
  def.max_remotes = 2;
  Rig rig = rig_start(FAIR_WEATHER, 0, &def);
  End *first = rig_join(&rig);
  rig_join(&rig);
  End *third = rig_join(&rig);
  rig_run(&rig, 0.2);
  assert_true(third->left && third->parting == KEEL_PARTING_FULL);
  assert_int_equal(rig.server.joined, 2);

  keel_link_close(first->link);
  End *fourth = rig_join(&rig);
  rig_run(&rig, 0.2);
  assert_true(!fourth->left && rig.server.joined == 3);
  rig_stop(&rig);
}

TEST(handshakes_are_limited_and_expire) {
  for (int per_host = 0; per_host < 2; per_host++) {
    KeelLinkDef def = keel_link_def();
    *(per_host ? &def.max_handshakes_per_host : &def.max_handshakes) = 3;
    Rig rig = rig_start(FAIR_WEATHER, 0, &def);
    End *member = rig_join(&rig);
    for (int i = 0; i < 10; i++) rig_dial(&rig, NULL, &OTHER_KEY);
    rig_run(&rig, 1);
    assert_int_equal(link_state(&rig.server).handshakes, 3);
    for (size_t i = 1; i < rig.client_count; i++) end_destroy(&rig.clients[i]);
    rig_run(&rig, 3.1);
    assert_int_equal(link_state(&rig.server).handshakes + member->left, 0);
    rig_join(&rig);
    rig_stop(&rig);
  }
}

TEST(only_a_client_with_the_key_replaces_one_at_its_address) {
  KeelLinkDef def = keel_link_def();
  def.max_remotes = 1;
  Rig rig = rig_start(FAIR_WEATHER, 0, &def);
  rig.controls->reuses_lane = true;
  End *first = rig_join(&rig);
  KeelRemote former = rig.server.remote;
  first->is_paused = true;
  End *stranger = rig_dial(&rig, NULL, &OTHER_KEY);
  rig_run(&rig, 0.5);
  end_destroy(stranger);
  assert_ok(keel_link_send(first->link, first->remote, 0, "still here", 10));
  rig_run(&rig, 0.1);
  assert_true(rig.server.messages == 1 && !rig.server.left);

  End *second = rig_join(&rig);
  assert_ok(keel_link_send(second->link, second->remote, 0, "back", 4));
  rig_run(&rig, 0.1);
  assert_true(rig.server.joined == 2 && rig.server.messages == 2 && !second->left);
  assert_true(rig.server.left == 1 && rig.server.parting == KEEL_PARTING_REPLACED);
  assert_status(keel_link_send(rig.server.link, former, 0, NULL, 0), KEEL_INVALID_HANDLE);
  rig_stop(&rig);
}

TEST(an_idle_connection_lasts_and_a_dead_one_does_not) {
  KeelLinkDef def = keel_link_def();
  def.timeout = 4;
  Rig rig = rig_start(FAIR_WEATHER, 2, &def);
  End *client = rig_join(&rig);
  rig.controls->weather = BAD_WEATHER;
  uint64_t before = rig.controls->bytes[TO_CLIENT];
  rig_run(&rig, 300);
  assert_int_equal(rig.server.left + client->left, 0);
  assert_at_most((double)(rig.controls->bytes[TO_CLIENT] - before) * 8 / 300, 1500);

  rig.controls->weather = FAIR_WEATHER;
  rig_run(&rig, 0.2);
  assert_ok(keel_link_send(client->link, client->remote, 0, NULL, 0));
  assert_ok(keel_link_send(rig.server.link, rig.server.remote, 0, NULL, 0));
  rig_tick(&rig);
  double cut = rig.now;
  rig.controls->weather.loss = 1;
  RUN_UNTIL(&rig, rig_tick, 9, rig.server.left);
  assert_near(rig.now - cut, 4, 0.1);
  RUN_UNTIL(&rig, rig_tick, 9, client->left);
  assert_near(rig.now - cut, 8, 0.1);
  assert_true(rig.server.parting == KEEL_PARTING_SILENCE && client->parting == KEEL_PARTING_SILENCE);
  rig_stop(&rig);
}

TEST(a_goodbye_survives_loss_and_comes_last) {
  Rig rig = rig_start(FAIR_WEATHER, 3, NULL);
  for (int i = 0; i < 40; i++) rig_join(&rig);
  KeelRemote remotes[40];
  assert_int_equal(keel_link_get_remotes(rig.server.link, remotes, 40), 40);
  rig.controls->weather = BAD_WEATHER;
  rig.controls->weather.loss = 0.3;
  for (size_t i = 0; i < 40; i++) assert_ok(keel_link_send_reliably(rig.server.link, remotes[i], 0, "the end", 7));
  keel_link_close(rig.server.link);
  assert_status(keel_link_send(rig.server.link, remotes[0], 0, NULL, 0), KEEL_INVALID_ARGUMENT);
  RUN_UNTIL(&rig, rig_tick, 8.1, keel_link_get_remotes(rig.server.link, NULL, 0) == 0);
  for (End *client = rig.clients; client < rig.clients + 40; client++)
    assert_true(client->messages == 1 && client->left == 1 && client->parting == KEEL_PARTING_GOODBYE);

  rig.controls->weather = FAIR_WEATHER;
  End *late = rig_dial(&rig, NULL, &GOOD_KEY);
  rig_run(&rig, 1);
  assert_int_equal(late->joined, 0);
  rig_stop(&rig);
}

TEST(a_link_that_is_destroyed_breaks_off) {
  Rig rig = rig_start(FAIR_WEATHER, 0, NULL);
  End *client = rig_join(&rig);
  end_destroy(&rig.server);
  rig_tick(&rig);
  assert_true(client->left && client->parting == KEEL_PARTING_BROKEN);
  rig_stop(&rig);
}
