// A client that joins the world that churns, predicts some of it, and leaves.
#include "trials/churn.h"

#include "support/measure.h"

#include <stdlib.h>

void admit_client(Churn *churn) {
  churn->shown = insist_on_world(churn, test_world_def());
  INSIST_ON(churn, churn->client, keel_client_create(churn->shown, NULL), keel_world_error(churn->shown));
  MAKE(churn, churn->peer, keel_server_add_peer(churn->server, NULL));
  for (const Thing *thing = churn->things; thing < churn->things + SLOTS; thing++) {
    if (thing->kind != CAR && thing->kind != FERRY) continue;
    KeelBody body = thing->bodies[thing->count - 1];
    INSIST(churn, keel_server_set_label(churn->server, body, "player"));
    INSIST(churn, keel_server_set_controller(churn->server, body, churn->peer));
  }
}

static void take_ticks(Churn *churn) {
  INSIST(churn, keel_client_update(churn->client, churn->now));
  for (uint64_t tick; keel_client_next_tick(churn->client, &tick);) {
    for (KeelReplay replay; keel_world_replay(churn->shown, &replay);) churn->tally.replays++;
    INSIST(churn, keel_client_set_input(churn->client, (const uint8_t *)&tick, sizeof tick));
    begin_call(churn);
    must_repeat(churn, keel_client_step(churn->client), SITE(keel_client_step)); // the next tick will do as well
  }
}

// One packet in eleven is lost.
void serve_client(Churn *churn) {
  churn->now += DT;
  INSIST(churn, keel_server_update(churn->server, churn->now));
  size_t size;
  for (const uint8_t *bytes; (bytes = keel_server_send(churn->server, churn->peer, &size));)
    if (scramble((uint64_t)(churn->now * RATE) + size) % 11)
      keel_client_receive(churn->client, bytes, size, churn->now);
  take_ticks(churn);
  for (const uint8_t *bytes; (bytes = keel_client_send(churn->client, &size));)
    keel_server_receive(churn->server, churn->peer, bytes, size);
}

static void check_copies(Churn *churn) {
  size_t count = keel_world_get_bodies(churn->world, NULL, 0);
  assert_int_equal(keel_world_get_bodies(churn->shown, NULL, 0), count);
  KeelBody *bodies = calloc(count, sizeof *bodies);
  keel_world_get_bodies(churn->world, bodies, count);
  for (size_t i = 0; i < count; i++) {
    uint64_t id;
    assert_ok(keel_body_get_id(churn->world, bodies[i], &id));
    KeelBody copy;
    INSIST_ON(churn, copy.value, keel_world_find_body(churn->shown, id).value, keel_world_error(churn->shown));
    assert_vector_near(position_of(churn->shown, copy), position_of(churn->world, bodies[i]), 0.005);
  }
  free(bodies);
}

void dismiss_client(Churn *churn) {
  INSIST(churn, keel_server_say_goodbye(churn->server, churn->peer));
  KeelTraffic traffic = {0};
  for (int tick = 0; traffic.phase <= KEEL_PHASE_LEAVING; tick++) {
    assert_at_most(tick, 5 * RATE);
    serve_client(churn);
    assert_ok(keel_client_get_traffic(churn->client, &traffic));
  }
  assert_int_equal(traffic.phase, KEEL_PHASE_ENDED);
  check_copies(churn);
  assert_ok(keel_server_remove_peer(churn->server, churn->peer));
  keel_client_destroy(churn->client);
  keel_world_destroy(churn->shown);
  churn->client = NULL, churn->shown = NULL;
}
