// A server and its clients, joined by a link that delays, loses and reorders the server's predicted states.
#include "match.h"

#include "fields/stage.h"

#include <stdlib.h>
#include <string.h>

// In ticks: by how much a client's inputs arrive early, and its copies lag the newest that it has heard.
enum { SPARE = 2, BUFFER = 6, JITTER = 2 };

Match *start_match(const KeelWorldDef *def, void (*build)(KeelWorld *world, KeelBody *bodies), Script *first,
                   Script *second) {
  Match *match = calloc(1, sizeof *match);
  assert_non_null(match);
  *match = (Match){.delay = 5, .loss = 0.1, .budget = BUDGET, .player_count = second ? 2 : 1, .dice = {9}};
  KeelWorldDef chosen = def ? *def : test_world_def();
  KeelBody bodies[MOST_PLAYERS];
  build(match->server = make_world_from(&chosen), bodies);
  match->body_count = keel_world_get_bodies(match->server, NULL, 0);
  match->bodies = calloc(match->body_count, sizeof *match->bodies);
  match->places = calloc(match->body_count * REMEMBERED, sizeof *match->places);
  keel_world_get_bodies(match->server, match->bodies, match->body_count);
  for (int i = 0; i < match->player_count; i++) {
    Player *player = &match->players[i];
    build(player->world = make_world_from(&chosen), bodies);
    player->body = bodies[i], player->script = i ? second : first;
    for (size_t body = 0; body < match->body_count; body++)
      assert_ok(keel_body_set_role(player->world, match->bodies[body], KEEL_CLIENT, 0));
  }
  return match;
}

void end_match(Match *match) {
  for (int i = 0; i < match->player_count; i++) keel_world_destroy(match->players[i].world);
  keel_world_destroy(match->server);
  free(match->bodies);
  free(match->places);
  free(match);
}

void apply_input(KeelWorld *world, KeelBody body, Input input) {
  assert_ok(keel_body_set_controls(world, body, input.controls));
  assert_ok(keel_body_add_relative_force(world, body, input.thrust, KEEL_ACCELERATION));
  assert_ok(keel_body_add_relative_torque(world, body, input.twist, KEEL_ACCELERATION));
  if (!keel_character_exists(world, body)) return;
  KeelSeat seat = keel_seat(input.seat);
  seat.position.y = 1;
  if (input.seat.value && !character_state_of(world, body).seat.value)
    assert_ok(keel_character_sit(world, body, &seat));
  if (!input.seat.value) assert_ok(keel_character_leave_seat(world, body, &(KeelVec3){1, 1, 0}));
  assert_ok(keel_character_walk(world, body, input.walk));
  assert_ok(keel_character_jump(world, body, input.jump));
  assert_ok(keel_character_crouch(world, body, input.crouch));
}

static KeelCopyPlace *places_at(const Match *match, int tick) {
  return match->places + (size_t)(tick > 0 ? tick % REMEMBERED : 0) * match->body_count;
}

static void reconcile(Match *match, Player *player) {
  for (Letter *letter = player->letters; letter < player->letters + REMEMBERED; letter++) {
    if (!letter->due || letter->due != match->tick) continue;
    KeelStatus status = keel_world_confirm(player->world, letter->bytes, letter->size);
    assert_holds(status == KEEL_OK || status == KEEL_STALE);
  }
  for (KeelReplay tick; keel_world_replay(player->world, &tick);) {
    Input input = {0};
    memcpy(&input, tick.bytes, tick.byte_count);
    if (match->in_replay) match->in_replay(player);
    apply_input(player->world, player->body, input);
  }
  size_t count;
  const KeelCorrection *corrections = keel_world_corrections(player->world, &count);
  for (size_t i = 0; i < count; i++) {
    double *worst = corrections[i].controlled ? &player->worst : &player->worst_companion;
    *worst = fmax(*worst, corrections[i].distance);
  }
}

static void take_turn(Match *match, Player *player) {
  int tick = match->tick + match->delay + SPARE;
  if (!match->tick) assert_ok(keel_world_set_step_count(player->world, (uint64_t)tick));
  reconcile(match, player);
  Input input = player->inputs[tick % REMEMBERED] = player->script(player->world, player->body, tick);
  assert_ok(keel_world_keep_input(player->world, (const uint8_t *)&input, sizeof input));
  apply_input(player->world, player->body, input);
  assert_ok(
      keel_world_place_copies(player->world, places_at(match, match->tick - match->delay - BUFFER), match->body_count));
  run(player->world, 1);
}

static void post_state(Match *match, Player *player) {
  size_t size;
  const uint8_t *bytes =
      keel_world_pack_prediction(match->server, &player->body, player->script ? 1 : 0, match->budget, &size);
  if (!bytes) {
    fail_msg("%s", keel_world_error(match->server)->message);
    return;
  }
  if (size > player->largest_state) player->largest_state = size;
  if (roll(&match->dice, 0, 1) < match->loss) return;
  Letter *letter = &player->letters[match->tick % REMEMBERED];
  letter->due = match->tick + match->delay + roll_integer(&match->dice, -JITTER, JITTER);
  memcpy(letter->bytes, bytes, letter->size = size);
}

void play(Match *match, int ticks) {
  for (; ticks--; match->tick++) {
    for (size_t i = 0; i < match->body_count; i++)
      places_at(match, match->tick)[i] = place_of(match->server, match->bodies[i]);
    for (Player *player = match->players; player < match->players + match->player_count; player++) {
      if (match->tick % SEND_EVERY == 0) post_state(match, player);
      take_turn(match, player);
    }
    for (Player *player = match->players; player < match->players + match->player_count; player++)
      apply_input(match->server, player->body, player->inputs[match->tick % REMEMBERED]);
    if (match->direct) match->direct(match);
    run(match->server, 1);
  }
}

KeelPrediction prediction_of(const KeelWorld *world) {
  KeelPrediction prediction;
  assert_ok(keel_world_get_prediction(world, &prediction));
  return prediction;
}

uint64_t reset_score(Player *player) {
  player->worst = player->worst_companion = 0;
  return prediction_of(player->world).replays;
}

KeelBody make_motor_boat(KeelWorld *world, Vector position) {
  KeelBody boat = place(world, box(3, 1.5, 9), position);
  assert_ok(keel_body_set_mass(world, boat, 8000));
  KeelBoatDef def = keel_boat_def();
  assert_ok(keel_boat_def_motorize(world, boat, &def));
  assert_ok(keel_body_set_boat(world, boat, &def));
  return boat;
}

KeelBody build_quay(KeelWorld *world, KeelBody *bodies) {
  pour(world, swell(20, 0.15));
  bodies[0] = make_motor_boat(world, vector(2, 0.45, 0));
  bodies[1] = make_walker(world, ROOT_SPACE, vector(2, 1.25, 0));
  return place_as(world, KEEL_STATIC, box(20, 4, 400), vector(15, -1.4, 150));
}

Input steer_by_quay(const KeelWorld *world, KeelBody body, int tick) {
  Vector bow = rotate(rotation_of(world, body), AXIS_Z);
  double wanted = 2 + 0.5 * sin(tick * DT), helm = 0.3 * (wanted - position_of(world, body).x) - 3 * bow.x;
  return (Input){.controls = {tick < RATE ? 0 : tick / 90 % 2 ? 0.8f : 0.3f, 0, (float)fmax(-1, fmin(1, helm)), 0}};
}

Input pace_deck(const KeelWorld *world, KeelBody body, KeelBody boat, int tick, int leap_at) {
  KeelQuat heading = rotation_of(world, boat);
  Vector place = unrotate(heading, subtract(position_of(world, body), position_of(world, boat)));
  if (tick < RATE || tick > leap_at + 2 * RATE) return (Input){0};
  if (tick < leap_at) return (Input){.walk = narrow(rotate(heading, vector(-place.x, 0, tick / 120 % 2 ? -2 : 2)))};
  bool at_edge = place.x > 1.2 && character_state_of(world, body).ground.value == boat.value;
  return (Input){.walk = vec3(4, 0, 0), .jump = at_edge ? 4.5f : 0};
}

Input idle(const KeelWorld *world, KeelBody body, int tick) {
  (void)world, (void)body, (void)tick;
  return (Input){0};
}

Input walk_on(const KeelWorld *world, KeelBody body, int tick) {
  (void)world, (void)body;
  return (Input){.walk = vec3(0, 0, tick > RATE ? 2 : 0)};
}

Vector drawn_aboard(const KeelWorld *world, KeelBody body, KeelBody carrier) {
  KeelPose hull = drawn(world, carrier, 1);
  return unrotate(hull.rotation, subtract(drawn(world, body, 1).position, hull.position));
}
