// Bad arguments and bad keys.
#include "rig.h"

#include <stdio.h>
#include <string.h>

static void assert_says(const KeelError *error, const char *words) {
  describe_case("\"%s\" should have \"%s\"", error->message, words);
  assert_holds(strstr(error->message, words) && error->status != KEEL_OK);
}

TEST(bad_addresses_are_named) {
  const char *cases[][2] = {
      {NULL, "null"},
      {"", "port is missing"},
      {"localhost", "port is missing"},
      {"[::1]", "port is missing"},
      {"[::1:7000", "bracket"},
      {"::1:7000", "in brackets"},
      {":7000", "host is missing"},
      {"udp://127.0.0.1:7000", "scheme"},
      {"127.0.0.1:", "up to 65535"},
      {"127.0.0.1:65536", "up to 65535"},
      {"127.0.0.1:-1", "up to 65535"},
      {"127.0.0.1:http", "up to 65535"},
  };
  KeelError error;
  for (size_t i = 0; i < COUNT(cases); i++) {
    assert_null(keel_link_listen(cases[i][0], NULL, &error));
    assert_says(&error, cases[i][1]);
    assert_null(keel_link_connect(cases[i][0], NULL, &GOOD_KEY, NULL, &error));
    assert_says(&error, cases[i][1]);
  }
  assert_null(keel_link_connect("127.0.0.1:0", NULL, &GOOD_KEY, NULL, &error));
  assert_says(&error, "port 0");

  End server = {.link = keel_link_listen("127.0.0.1:0", NULL, NULL)};
  assert_null(keel_link_listen(link_state(&server).address.text, NULL, &error));
  assert_says(&error, "cannot listen: Address already in use");
  end_destroy(&server);
}

TEST(bad_settings_are_named) {
  const char *names[] = {"timeout", "timeout", "max_remotes", "max_handshakes", "max_handshakes_per_host"};
  KeelLinkDef defs[COUNT(names)];
  for (size_t i = 0; i < COUNT(names); i++) defs[i] = keel_link_def();
  defs[0].timeout = NAN;
  defs[1].timeout = 0;
  defs[2].max_remotes = KEEL_MAX_REMOTES + 1;
  defs[3].max_handshakes = 0;
  defs[4].max_handshakes_per_host = 0;
  for (size_t i = 0; i < COUNT(names); i++) {
    KeelError error;
    assert_null(keel_link_listen("127.0.0.1:0", &defs[i], &error));
    assert_says(&error, names[i]);
  }
}

TEST(bad_calls_change_nothing) {
  static const uint8_t bytes[KEEL_MAX_MESSAGE + 1];
  char identity[KEEL_MAX_IDENTITY + 2] = "";
  memset(identity, 'a', KEEL_MAX_IDENTITY + 1);
  Rig rig = rig_start(FAIR_WEATHER, 0, NULL);
  KeelLink *link = rig.server.link;
  assert_status(keel_link_set_key(link, identity, &GOOD_KEY), KEEL_INVALID_ARGUMENT);
  assert_status(keel_link_set_key(link, "", &GOOD_KEY), KEEL_INVALID_ARGUMENT);
  assert_ok(keel_link_set_key(link, identity + 1, &GOOD_KEY));
  End *client = rig_dial(&rig, identity + 1, &GOOD_KEY);
  RUN_UNTIL(&rig, rig_tick, 1, client->joined);

  KeelRemote remote = rig.server.remote;
  assert_null(keel_link_connect(link_state(&rig.server).address.text, NULL, NULL, NULL, NULL));
  assert_status(keel_link_set_key(client->link, NULL, &GOOD_KEY), KEEL_INVALID_ARGUMENT);
  assert_status(keel_link_send(link, remote, 0, bytes, KEEL_MAX_DATAGRAM + 1), KEEL_INVALID_ARGUMENT);
  assert_status(keel_link_send_reliably(link, remote, 0, bytes, sizeof bytes), KEEL_INVALID_ARGUMENT);
  assert_status(keel_link_send(link, remote, KEEL_CHANNELS, bytes, 1), KEEL_INVALID_ARGUMENT);
  assert_says(keel_link_error(link), "channel");
  assert_status(keel_link_send(link, remote, 0, NULL, 1), KEEL_INVALID_ARGUMENT);
  assert_status(keel_link_send(link, (KeelRemote){0}, 0, bytes, 1), KEEL_INVALID_HANDLE);
  assert_status(keel_link_dismiss(link, (KeelRemote){remote.value + 1}), KEEL_INVALID_HANDLE);
  assert_status(keel_link_poll(link, -1), KEEL_INVALID_ARGUMENT);
  assert_status(keel_link_poll(link, NAN), KEEL_INVALID_ARGUMENT);
  assert_status(keel_link_poll(NULL, 0), KEEL_INVALID_ARGUMENT);
  assert_status(keel_link_send(NULL, remote, 0, bytes, 1), KEEL_INVALID_ARGUMENT);
  rig_run(&rig, 1);
  assert_int_equal(client->messages + client->left, 0);
  rig_stop(&rig);
}

TEST(a_key_reads_back_from_its_digits) {
  KeelKey first, second, read;
  assert_ok(keel_key_generate(&first, NULL));
  assert_ok(keel_key_generate(&second, NULL));
  assert_memory_not_equal(&first, &second, sizeof first);
  char digits[KEEL_KEY_DIGITS + 1];
  keel_key_format(&GOOD_KEY, digits);
  assert_memory_equal(digits, "7468697274792d", 14); // "thirty-" in ASCII
  assert_ok(keel_key_parse(digits, KEEL_KEY_DIGITS, "text", &read, NULL));
  assert_memory_equal(&read, &GOOD_KEY, sizeof read);

  KeelError error;
  keel_key_format(&first, digits);
  assert_status(keel_key_parse(digits, KEEL_KEY_DIGITS - 1, "text", &read, &error), KEEL_INVALID_ARGUMENT);
  assert_says(&error, "text: a key is 64 hex digits, and this has 63");
  assert_memory_equal(&read, &GOOD_KEY, sizeof read);
}
