// Prediction through the two ends of a connection, over a simulated link: clients start empty, and all is in packets.
#include "fields/stage.h"
#include "match.h"
#include "support/session.h"
#include "vehicles/cars.h"

#include <string.h>

// A round trip of 150 ms.
#define LAGGY ((Weather){.loss = 0.05, .repeats = 0.02, .delay = 0.075, .jitter = 0.015})

typedef struct Gamer {
  Input (*decide)(const Guest *guest, KeelBody own, int tick);
  KeelBody body; // the server's
  double worst;
} Gamer;

static KeelBody boat, quay;
static uint64_t start;

static Input decode(const uint8_t *bytes, size_t size) {
  Input input = {0};
  memcpy(&input, bytes, size);
  return input;
}

static void play_tick(Guest *guest, uint64_t tick) {
  Gamer *gamer = guest->context;
  KeelBody own = copy_for(guest, gamer->body);
  for (KeelReplay again; keel_world_replay(guest->world, &again);)
    apply_input(guest->world, own, decode(again.bytes, again.byte_count));
  size_t count;
  const KeelCorrection *corrections = keel_world_corrections(guest->world, &count);
  for (size_t i = 0; i < count; i++) gamer->worst = fmax(gamer->worst, corrections[i].distance);
  Input input = tick < start ? (Input){0} : gamer->decide(guest, own, (int)(tick - start));
  assert_ok(keel_client_set_input(guest->client, (const uint8_t *)&input, sizeof input));
  apply_input(guest->world, own, input);
}

static void serve_tick(Session *session) {
  for (size_t i = 0; i < session->guest_count; i++) {
    KeelBody body = ((Gamer *)session->guests[i].context)->body;
    KeelInput input;
    assert_ok(keel_server_get_input(session->server, body, &input));
    apply_input(session->world, body, decode(input.bytes, input.byte_count));
  }
}

// Play starts two seconds after all have joined.
static Session *gather(KeelWorld *world, Weather weather, uint64_t seed, Gamer *gamers, size_t count) {
  Session *session = open_session(world, NULL);
  session->seed = seed;
  for (size_t i = 0; i < count; i++) join(session, weather)->context = &gamers[i];
  for (size_t i = 0; i < count; i++) {
    session->guests[i].before_step = play_tick;
    assert_ok(keel_server_set_controller(session->server, gamers[i].body, session->guests[i].peer));
  }
  session->before_step = serve_tick;
  start = keel_world_step_count(world) + (uint64_t)2 * RATE;
  run_session(session, 3 * RATE / 2);
  return session;
}

static Input helm(const Guest *guest, KeelBody own, int tick) { return steer_by_quay(guest->world, own, tick); }

static Input deckhand(const Guest *guest, KeelBody own, int tick) {
  return pace_deck(guest->world, own, copy_for(guest, boat), tick, 8 * RATE);
}

TEST(at_150_ms_one_steers_a_boat_while_another_walks_its_deck_and_jumps_ashore) {
  for (uint64_t seed = 1; seed <= 5; seed++) {
    describe_case("seed %d", (int)seed);
    KeelWorld *world = make_world();
    KeelBody bodies[2];
    quay = build_quay(world, bodies), boat = bodies[0];
    Gamer gamers[] = {{helm, .body = boat}, {deckhand, .body = bodies[1]}};
    Session *session = gather(world, LAGGY, seed, gamers, 2);
    run_session(session, 8 * RATE);
    assert_int_equal(character_state_of(world, bodies[1]).ground.value, boat.value);
    assert_at_least(velocity_of(world, boat).z, 4);
    run_session(session, 4 * RATE);
    assert_int_equal(character_state_of(world, bodies[1]).ground.value, quay.value);
    assert_at_most(fmax(gamers[0].worst, gamers[1].worst), 0.1);
    const Guest *ashore = &session->guests[1];
    assert_vector_near(position_of(ashore->world, copy_for(ashore, bodies[1])), position_of(world, bodies[1]), 2e-3);
    close_session(session);
  }
}

static Input restless(const Guest *guest, KeelBody own, int tick) {
  (void)own;
  int phase = tick / 40 % 4;
  return (Input){.walk = {0, 0, 1}, .crouch = phase == 1, .seat = phase == 3 ? copy_for(guest, quay) : (KeelBody){0}};
}

// The server describes the character anew at each of these, and that reaches the client long after it has done them.
TEST(crouching_and_sitting_are_not_undone_by_the_servers_late_word_of_them) {
  KeelWorld *world = make_world();
  quay = make_ground(world);
  Gamer gamer = {restless, .body = make_walker(world, ROOT_SPACE, ZERO)};
  Session *session = gather(world, LAGGY, 1, &gamer, 1);
  Guest *guest = session->guests;
  assert_int_equal(copy_for(guest, quay).value, quay.value);
  for (int tick = 0; tick < 8 * RATE; tick++) {
    run_session(session, 1);
    if (time_of(guest).tick <= start) continue;
    int done = (int)(time_of(guest).tick - 1 - start), phase = done / 40 % 4;
    describe_case("tick %d", done);
    KeelCharacterState state = character_state_of(guest->world, copy_for(guest, gamer.body));
    assert_int_equal(state.seat.value != 0, phase == 3);
    if (done % 40) assert_holds(state.crouched == (phase % 2 == 1));
  }
  assert_at_most(gamer.worst, 0.01);
  close_session(session);
}

static Input slalom(const Guest *guest, KeelBody own, int tick) {
  (void)guest, (void)own;
  return (Input){.controls = {1, 0, (float)(0.3 * sin(tick * 0.03)), 0}};
}

TEST(a_driver_in_a_ship_at_1_km_s_is_never_corrected_and_then_gives_the_car_back) {
  KeelWorld *world = make_weightless_world();
  KeelBodyDef hull = free_body_def(ZERO);
  hull.velocity.z = 1000;
  KeelFrameDef deck = keel_frame_def();
  deck.size = vec3(400, 10, 400);
  Car car = usual_car();
  car.body.frame = keel_frame_create(world, make_body(world, &hull, box(400, 1, 400)), &deck);
  car.body.position.y += 0.5;
  Gamer gamer = {slalom, .body = build_car(world, &car)};
  Session *session = gather(world, LAGGY, 1, &gamer, 1);
  Guest *guest = session->guests;
  uint64_t replays = prediction_of(guest->world).replays;
  gamer.worst = 0;
  run_session(session, 6 * RATE);
  assert_at_least(speed_of(world, gamer.body), 10);
  assert_at_least((double)prediction_of(guest->world).confirmations, 100);
  assert_int_equal(prediction_of(guest->world).replays, replays);
  assert_at_most(gamer.worst, 0);

  assert_ok(keel_server_set_controller(session->server, gamer.body, (KeelPeer){0}));
  run_session(session, RATE);
  assert_int_equal(prediction_of(guest->world).bodies, 0);
  close_session(session);
}
