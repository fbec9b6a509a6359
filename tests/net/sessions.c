// Worlds shared through the relay, on the test's own time.
#include "rig.h"
#include "support/build.h"
#include "support/measure.h"

#include <keel/session.h>

#include <string.h>
#include <unistd.h>

enum { MOST_GUESTS = 3, MOST_CUBES = 900 };

typedef struct Guest {
  KeelWorld *world;
  KeelGuest *guest;
} Guest;

typedef struct Party {
  double now;
  KeelWorld *world;
  KeelHost *host;
  Relay *relay;
  RelayControls *controls;
  Guest guests[MOST_GUESTS];
  size_t guest_count, cube_count;
  KeelBody ship, cubes[MOST_CUBES];
  bool is_closing;
  Dice dice;
} Party;

// A ship at 1 km/s, with a square of cubes on its deck.
static Party start_party(Weather weather, int side) {
  Party party = {.world = make_world(), .dice = {1}};
  KeelBodyDef def = free_body_def((Vector){0, 0, 0});
  def.use_gravity = false;
  def.velocity.z = 1000;
  party.ship = make_bare_body(party.world, &def);
  attach_room(party.world, party.ship, (Vector){side + 4, 8, side + 4});
  KeelFrameDef hold = keel_frame_def();
  hold.size = (KeelVec3){(float)side + 4, 16, (float)side + 4};
  hold.inertia.scale = 1;
  KeelFrame frame = keel_frame_create(party.world, party.ship, &hold);
  for (int row = 0; row < side; row++)
    for (int column = 0; column < side; column++)
      party.cubes[party.cube_count++] =
          place_in(party.world, frame, cube(0.5), (Vector){column - side / 2.0, 0.25, row - side / 2.0});

  party.host = keel_host_create(party.world, "127.0.0.1:0", &GOOD_KEY, NULL, NULL);
  End server = {.link = keel_host_link(party.host)};
  party.relay = relay_create(link_state(&server).address.port, weather, 1);
  party.controls = relay_controls(party.relay);
  return party;
}

static void stop_party(Party *party) {
  for (size_t i = 0; i < party->guest_count; i++) {
    keel_guest_destroy(party->guests[i].guest);
    keel_world_destroy(party->guests[i].world);
  }
  keel_host_destroy(party->host);
  keel_world_destroy(party->world);
  relay_destroy(party->relay);
}

static Guest *invite(Party *party, const KeelKey *key) {
  Guest *guest = &party->guests[party->guest_count++];
  guest->world = make_world();
  guest->guest = keel_guest_create(guest->world, loopback_at(relay_port(party->relay)).text, key, NULL, NULL);
  assert_non_null(guest->guest);
  return guest;
}

static void tick(Party *party) {
  relay_run(party->relay, party->now);
  if (party->host) {
    assert_ok(keel_host_receive(party->host, party->now, NULL));
    if (!party->is_closing) run(party->world, 1);
    assert_ok(keel_host_send(party->host, party->now, NULL));
  }
  relay_run(party->relay, party->now);
  for (Guest *guest = party->guests; guest < party->guests + party->guest_count; guest++) {
    assert_ok(keel_guest_receive(guest->guest, party->now, NULL));
    KeelClient *client = keel_guest_client(guest->guest);
    for (uint64_t due; keel_client_next_tick(client, &due);) assert_ok(keel_client_step(client));
    keel_guest_send(guest->guest);
  }
  party->now += TICK;
}

// For handshakes through loss.
static void tick_slowly(Party *party) {
  tick(party);
  (void)usleep((useconds_t)(1e6 * TICK));
}

static void pass(Party *party, double seconds) {
  for (double end = party->now + seconds; party->now < end;) tick(party);
}

static KeelPhase phase_of(const Guest *guest) {
  KeelTraffic traffic;
  assert_ok(keel_client_get_traffic(keel_guest_client(guest->guest), &traffic));
  return traffic.phase;
}

static void toss_a_cube(Party *party) {
  KeelBody body = party->cubes[(size_t)roll(&party->dice, 0, (double)party->cube_count - 0.5)];
  Vector push = roll_vector(&party->dice, 0.4), twist = roll_vector(&party->dice, 4);
  push.y = 5;
  assert_ok(keel_body_add_force(party->world, body, narrow(push), KEEL_VELOCITY_CHANGE));
  assert_ok(keel_body_add_torque(party->world, body, narrow(twist), KEEL_VELOCITY_CHANGE));
}

static KeelBody copy_of(const Party *party, const Guest *guest, KeelBody body) {
  uint64_t id;
  assert_ok(keel_body_get_id(party->world, body, &id));
  return keel_world_find_body(guest->world, id);
}

// Within 2 mm at the centre, and at a corner's distance from it.
static void assert_same(const Party *party, const Guest *guest, KeelBody body) {
  KeelBody copy = copy_of(party, guest, body);
  assert_vector_near(position_of(guest->world, copy), position_of(party->world, body), 0.002);
  Vector corner = {0.25, 0.25, 0.25};
  assert_vector_near(rotate(rotation_of(guest->world, copy), corner), rotate(rotation_of(party->world, body), corner),
                     0.002);
}

static void assert_same_cargo(const Party *party) {
  for (const Guest *guest = party->guests; guest < party->guests + party->guest_count; guest++)
    for (size_t i = 0; i < party->cube_count; i++) assert_same(party, guest, party->cubes[i]);
}

static void close_party(Party *party) {
  party->is_closing = true;
  keel_host_close(party->host);
  RUN_UNTIL(party, tick, 8, keel_host_is_done(party->host));
  keel_host_destroy(party->host);
  party->host = NULL;
  for (const Guest *guest = party->guests; guest < party->guests + party->guest_count; guest++) {
    KeelParting parting;
    RUN_UNTIL(party, tick, 4, keel_guest_is_done(guest->guest, &parting));
    assert_true(parting == KEEL_PARTING_GOODBYE && phase_of(guest) == KEEL_PHASE_ENDED);
    assert_same(party, guest, party->ship);
  }
  assert_same_cargo(party);
}

TEST(guests_come_to_rest_with_the_host_in_bad_weather) {
  Party party = start_party(BAD_WEATHER, 8);
  for (int i = 0; i < MOST_GUESTS; i++) {
    const Guest *guest = invite(&party, &GOOD_KEY);
    RUN_UNTIL(&party, tick_slowly, 8, keel_guest_remote(guest->guest).value);
    for (int step = 0; step < 90; step++, tick(&party)) {
      assert_ok(keel_body_add_force(party.world, party.ship, (KeelVec3){7, 0, 0}, KEEL_ACCELERATION));
      if (step % 4 == 0) toss_a_cube(&party);
    }
  }
  RUN_UNTIL(&party, tick, 30, all_asleep(party.world, party.cubes, party.cube_count));
  pass(&party, 3);
  assert_same_cargo(&party);
  close_party(&party);
  stop_party(&party);
}

TEST(a_goodbye_in_mid_air_brings_the_last_state_even_to_a_latecomer) {
  Party party = start_party(FAIR_WEATHER, 8);
  invite(&party, &GOOD_KEY);
  for (int step = 0; step < 60; step++, tick(&party)) toss_a_cube(&party);
  const Guest *late = invite(&party, &GOOD_KEY);
  RUN_UNTIL(&party, tick, 1, keel_guest_remote(late->guest).value);
  party.controls->weather = BAD_WEATHER;
  close_party(&party);
  stop_party(&party);
}

TEST(a_closing_host_waits_for_a_caller_that_has_only_its_cookie) {
  Party party = start_party((Weather){.delay = 0.1}, 2);
  invite(&party, &GOOD_KEY);
  End server = {.link = keel_host_link(party.host)};
  RUN_UNTIL(&party, tick, 1, link_state(&server).wire.datagrams_sent);
  assert_int_equal(link_state(&server).handshakes, 0);
  close_party(&party);
  stop_party(&party);
}

TEST(a_closing_host_waits_for_a_long_transfer_of_the_last_state) {
  Party party = start_party(FAIR_WEATHER, 20);
  KeelRemote remotes[2];
  const Guest *slow = invite(&party, &GOOD_KEY);
  RUN_UNTIL(&party, tick, 1, keel_link_get_remotes(keel_host_link(party.host), remotes, 2) == 1);
  KeelPeerDef def = keel_peer_def();
  def.transfer_budget = KEEL_LEAST_BUDGET;
  assert_ok(keel_server_set_peer_def(keel_host_server(party.host), keel_host_get_peer(party.host, remotes[0]), &def));
  for (int i = 0; i < 4; i++) tick(&party);
  for (size_t i = 0; i < party.cube_count; i++) toss_a_cube(&party);
  tick(&party);
  party.is_closing = true;
  keel_host_close(party.host);
  double start = party.now;
  RUN_UNTIL(&party, tick, keel_host_def().closing_time, keel_host_is_done(party.host));
  assert_at_least(party.now - start, keel_link_def().timeout);
  assert_int_equal(phase_of(slow), KEEL_PHASE_ENDED);
  assert_same_cargo(&party);
  stop_party(&party);
}

static size_t count_moving(const Party *party) {
  size_t count = 0;
  for (size_t i = 0; i < party->cube_count; i++) count += length(velocity_of(party->world, party->cubes[i])) > 0.05;
  return count;
}

// Both ways together, over ten seconds.
static double measure_kilobits(Party *party, bool tosses, double *moving) {
  const int steps = 10 * RATE;
  memset(party->controls->bytes, 0, sizeof party->controls->bytes);
  *moving = 0;
  for (int step = 0; step < steps; step++, tick(party)) {
    for (int i = 0; tosses && i < 3 && count_moving(party) < 100; i++) toss_a_cube(party);
    *moving += (double)count_moving(party) / steps;
  }
  double down = 8e-4 * (double)party->controls->bytes[TO_CLIENT], up = 8e-4 * (double)party->controls->bytes[TO_SERVER];
  print_message("%.0f cubes moving: %.1f kbit/s to the client, %.1f kbit/s from it\n", *moving, down, up);
  return down + up;
}

TEST(nine_hundred_cubes_keep_to_their_bytes_on_the_wire) {
  Party party = start_party(FAIR_WEATHER, 30);
  const Guest *guest = invite(&party, &GOOD_KEY);
  RUN_UNTIL(&party, tick, 1, keel_guest_remote(guest->guest).value);
  party.controls->weather = BAD_WEATHER;
  RUN_UNTIL(&party, tick, 8, phase_of(guest) == KEEL_PHASE_PLAYING);
  double moving;
  assert_at_most(measure_kilobits(&party, true, &moving), 128);
  assert_between(moving, 90, 110);
  RUN_UNTIL(&party, tick, 30, all_asleep(party.world, party.cubes, party.cube_count));
  pass(&party, 3);
  assert_same_cargo(&party);
  assert_at_most(measure_kilobits(&party, false, &moving), 8);
  stop_party(&party);
}

TEST(a_wrong_key_gets_no_body_and_a_lost_host_is_reported) {
  Party party = start_party(FAIR_WEATHER, 2);
  const Guest *member = invite(&party, &GOOD_KEY), *stranger = invite(&party, &OTHER_KEY);
  KeelParting parting;
  RUN_UNTIL(&party, tick, 9, keel_guest_is_done(stranger->guest, &parting));
  assert_true(parting == KEEL_PARTING_NOT_LET_IN && keel_world_get_bodies(stranger->world, NULL, 0) == 0);
  assert_int_equal(keel_world_get_bodies(member->world, NULL, 0), 5);
  party.controls->weather.loss = 1;
  RUN_UNTIL(&party, tick, 9, keel_guest_is_done(member->guest, &parting));
  assert_int_equal(parting, KEEL_PARTING_SILENCE);
  stop_party(&party);
}

TEST(a_guest_that_leaves_gives_its_body_back) {
  Party party = start_party(FAIR_WEATHER, 2);
  const Guest *leaver = invite(&party, &GOOD_KEY);
  pass(&party, 0.5);
  const Guest *stayer = invite(&party, &GOOD_KEY);
  pass(&party, 0.5);
  KeelRemote remotes[2];
  assert_int_equal(keel_link_get_remotes(keel_host_link(party.host), remotes, 2), 2);
  KeelServer *server = keel_host_server(party.host);
  for (size_t i = 0; i < 2; i++)
    assert_ok(keel_server_set_controller(server, party.cubes[i], keel_host_get_peer(party.host, remotes[i])));
  keel_guest_close(leaver->guest);
  pass(&party, 1);

  KeelPeer controller;
  KeelBody own;
  assert_ok(keel_server_get_controller(server, party.cubes[0], &controller));
  assert_true(keel_guest_is_done(leaver->guest, NULL) && !controller.value);
  assert_int_equal(keel_host_get_peer(party.host, remotes[0]).value, 0);
  assert_int_equal(keel_client_get_controlled(keel_guest_client(stayer->guest), &own, 1), 1);
  assert_int_equal(own.value, copy_of(&party, stayer, party.cubes[1]).value);
  stop_party(&party);
}

TEST(bad_settings_are_refused_at_the_start) {
  KeelWorld *world = make_world();
  KeelError error;
  KeelHostDef def = keel_host_def();
  def.peer.motion_budget = -1;
  assert_null(keel_host_create(world, "127.0.0.1:0", &GOOD_KEY, &def, &error));
  assert_non_null(strstr(error.message, "motion_budget"));
  def = keel_host_def();
  def.closing_time = -1;
  assert_null(keel_host_create(world, "127.0.0.1:0", &GOOD_KEY, &def, &error));
  assert_non_null(strstr(error.message, "closing_time"));
  assert_null(keel_host_create(NULL, "127.0.0.1:0", &GOOD_KEY, NULL, &error));
  assert_null(keel_guest_create(world, "nowhere", &GOOD_KEY, NULL, &error));
  assert_non_null(strstr(error.message, "HOST:PORT"));
  assert_status(keel_host_receive(NULL, 0, NULL), KEEL_INVALID_ARGUMENT);
  assert_status(keel_guest_receive(NULL, 0, NULL), KEEL_INVALID_ARGUMENT);
  keel_world_destroy(world);
}
