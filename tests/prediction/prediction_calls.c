// The calls of prediction against bad arguments, bad bytes, a clock that jumps and memory that runs out.
#include "fields/stage.h"
#include "match.h"
#include "support/heap.h"
#include "support/refusal.h"
#include "vehicles/cars.h"

#include <string.h>

static KeelBody car, boat;

// One of everything, within reach of the walker.
static void build_crowd(KeelWorld *world, KeelBody *bodies) {
  pour(world, swell(20, 0.1));
  KeelBody pier = place_as(world, KEEL_KINEMATIC, box(8, 1, 12), vector(0, 0.5, 0));
  KeelFrameDef def = keel_frame_def();
  def.size = vec3(8, 4, 12), def.center.y = 2, def.physical = true;
  KeelFrame deck = keel_frame_create(world, pier, &def);
  bodies[0] = make_walker(world, deck, vector(2.5, 0.5, 0));
  Car model = usual_car();
  model.body.frame = deck, model.body.position = add(model.body.position, vector(0.5, 0.5, 0));
  car = build_car(world, &model);
  boat = make_motor_boat(world, vector(5.6, 0.45, 0));
  KeelJointDef rope = keel_joint_def(KEEL_BALL_JOINT, boat, pier);
  assert_ok(keel_joint_def_place(world, &rope, vector(4.1, 0.6, 4), vec3(0, 1, 0)));
  assert_holds(keel_joint_create(world, &rope).value);
  make_walker(world, ROOT_SPACE, vector(5.6, 1.25, 0));
}

static Input fidget(const KeelWorld *world, KeelBody body, int tick) {
  (void)world, (void)body;
  return (Input){.walk = vec3(0, 0, sin(tick * 0.1))};
}

static void bump(Match *match) {
  if (match->tick % 9 == 0)
    assert_ok(keel_body_add_force(match->server, match->players->body, vec3(0, 1, 0), KEEL_VELOCITY_CHANGE));
}

static Match *start_crowd(const KeelWorldDef *def, int ticks) {
  Match *match = start_match(def, build_crowd, fidget, NULL);
  match->direct = bump;
  play(match, ticks);
  return match;
}

static size_t pack(Match *match, uint8_t *bytes) {
  size_t size;
  const uint8_t *lent = keel_world_pack_prediction(match->server, &match->players->body, 1, BUDGET, &size);
  assert_non_null(lent);
  memcpy(bytes, lent, size);
  return size;
}

static void replay_idly(KeelWorld *world) {
  for (KeelReplay tick; keel_world_replay(world, &tick);) continue;
}

TEST(truncated_lengthened_and_stale_states_change_nothing) {
  Match *match = start_crowd(NULL, 31);
  KeelWorld *world = match->players->world;
  uint8_t bytes[BUDGET + 1] = {0};
  size_t size = pack(match, bytes);
  assert_holds(identity_of(world, car).predicted && identity_of(world, boat).predicted);
  for (size_t length = 0; length <= size + 1; length++)
    if (length != size) assert_refused(world, keel_world_confirm(world, bytes, length), KEEL_BAD_DATA, "damaged");
  assert_ok(keel_world_confirm(world, bytes, size));
  assert_refused(world, keel_world_confirm(world, bytes, size), KEEL_STALE, "no newer");
  replay_idly(world);
  assert_ok(keel_world_set_step_count(match->server, 5000));
  size = pack(match, bytes);
  assert_refused(world, keel_world_confirm(world, bytes, size), KEEL_STALE, "too far");
  end_match(match);
}

TEST(no_damage_to_a_state_outlasts_the_next_good_one) {
  Match *match = start_crowd(NULL, 30);
  Player *player = match->players;
  Dice dice = {3};
  int taken = 0;
  match->loss = 1;
  for (int round = 0; round < 400; round++) {
    uint8_t bytes[BUDGET];
    size_t size = pack(match, bytes);
    for (int flips = 1 + round % 4; flips--;)
      bytes[roll_integer(&dice, 5, (int)size - 1)] ^= (uint8_t)(1 << roll_integer(&dice, 0, 7));
    taken += keel_world_confirm(player->world, bytes, size) == KEEL_OK;
    replay_idly(player->world);
    assert_ok(keel_world_set_step_count(match->server, keel_world_step_count(match->server) + 1));
    KeelStatus status = keel_world_step(player->world);
    assert_holds(status == KEEL_OK || status == KEEL_DIVERGED);
  }
  assert_at_least(taken, 200);
  assert_ok(keel_world_set_step_count(match->server, (uint64_t)match->tick));
  assert_ok(keel_world_set_step_count(player->world, (uint64_t)match->tick + 7));
  match->loss = 0, match->direct = NULL;
  play(match, RATE);
  reset_score(player);
  play(match, RATE);
  assert_at_most(player->worst, 0.01);
  assert_vector_near(position_of(player->world, car), position_of(match->server, car), 0.05);
  end_match(match);
}

TEST(a_replay_hands_back_each_input_repeats_a_missing_one_and_refuses_steps) {
  Match *match = start_match(NULL, build_crowd, fidget, NULL);
  KeelWorld *world = match->players->world;
  KeelSnapshot *snapshot = keel_snapshot_create(world);
  for (uint8_t step = 0; step < 6; step++) {
    if (step % 3 == 1) assert_ok(keel_world_keep_input(world, (uint8_t[]){step, step, step, step}, step));
    run(world, 1);
  }
  uint8_t bytes[BUDGET];
  assert_ok(keel_world_confirm(world, bytes, pack(match, bytes)));
  uint64_t expected = 0;
  for (KeelReplay tick; keel_world_replay(world, &tick); expected++) {
    assert_int_equal(tick.step, expected);
    assert_int_equal(keel_world_step_count(world), expected);
    assert_int_equal(tick.byte_count, !expected ? 0 : expected < 4 ? 1 : 4);
    if (expected) assert_int_equal(tick.bytes[0], tick.byte_count);
    assert_refused(world, keel_world_step(world), KEEL_INVALID_ARGUMENT, "replay");
    assert_refused(world, keel_world_restore(world, snapshot), KEEL_INVALID_ARGUMENT, "replay");
    assert_refused(world, keel_world_confirm(world, bytes, 1), KEEL_INVALID_ARGUMENT, "replay");
    assert_refused(world, keel_snapshot_update(world, snapshot), KEEL_INVALID_ARGUMENT, "replay");
    assert_null(keel_snapshot_create(world));
    assert_null(keel_world_save(world, &(size_t){0}));
    keel_world_trim(world);
  }
  assert_int_equal(expected, 6);
  assert_int_equal(keel_world_step_count(world), 6);
  keel_snapshot_destroy(snapshot);
  end_match(match);
}

TEST(a_game_that_destroys_and_creates_in_a_replay_harms_nothing_else) {
  Match *match = start_crowd(NULL, 31);
  KeelWorld *world = match->players->world;
  KeelBody doomed = place(world, cube(1), vector(0, 99, 0)), falling = place(world, cube(1), vector(9, 99, 0));
  run(world, 1);
  assert_ok(keel_body_set_velocity(match->server, boat, vector(0, 1, 0)));
  uint8_t bytes[BUDGET];
  assert_ok(keel_world_confirm(world, bytes, pack(match, bytes)));
  int ticks = 0;
  for (KeelReplay tick; keel_world_replay(world, &tick); ticks++) {
    if (ticks == 2) assert_ok(keel_body_destroy(world, doomed));
    if (ticks == 3) assert_ok(keel_body_destroy(world, car));
    for (int i = 0; ticks == 1 && i < 100; i++) place_as(world, KEEL_STATIC, cube(1), vector(2 * i, 50, 0));
  }
  assert_at_least(ticks, 4);
  run(world, 1);
  assert_close(velocity_of(world, falling).y, -2 * GRAVITY * DT, 1e-5);
  size_t count;
  const KeelBody *moved = keel_world_moved_bodies(world, &count);
  for (size_t i = 0; i < count; i++) assert_holds(keel_body_exists(world, moved[i]));
  end_match(match);
}

TEST(a_client_that_predicts_can_be_saved_and_loaded_and_goes_on) {
  Match *match = start_crowd(NULL, RATE);
  KeelWorld *world = match->players->world;
  assert_ok(keel_world_keep_history(world, 4));
  play(match, 4);
  size_t size;
  const uint8_t *bytes = keel_world_save(world, &size);
  uint64_t hash = keel_world_hash(world);
  assert_ok(keel_world_load(world, bytes, size));
  assert_int_equal(keel_world_hash(world), hash);
  assert_int_equal(keel_world_history_length(world), 0);
  play(match, RATE);
  assert_vector_near(position_of(world, car), position_of(match->server, car), 0.01);
  end_match(match);
}

TEST(what_a_restore_makes_predicted_again_is_let_go_by_the_next_state) {
  Match *match = start_crowd(NULL, RATE);
  KeelWorld *world = match->players->world;
  KeelSnapshot *snapshot = keel_snapshot_create(world);
  for (int round = 0; round < 2; round++) {
    assert_ok(keel_world_restore(world, snapshot));
    assert_holds(identity_of(world, car).predicted);
    run(match->server, 1);
    size_t size;
    const uint8_t *nothing = keel_world_pack_prediction(match->server, NULL, 0, BUDGET, &size);
    assert_ok(keel_world_confirm(world, nothing, size));
    replay_idly(world);
    assert_false(identity_of(world, car).predicted);
  }
  keel_snapshot_destroy(snapshot);
  end_match(match);
}

static KeelStatus try_pack(KeelWorld *world, const KeelBody *bodies, size_t count, size_t budget) {
  size_t size;
  return keel_world_pack_prediction(world, bodies, count, budget, &size) ? KEEL_OK : keel_world_error(world)->status;
}

TEST(bad_arguments_are_refused) {
  Match *match = start_crowd(NULL, 1);
  KeelWorld *world = match->server;
  assert_refused(world, try_pack(world, NULL, 1, BUDGET), KEEL_INVALID_ARGUMENT, "bodies");
  assert_refused(world, try_pack(world, &(KeelBody){0}, 1, BUDGET), KEEL_INVALID_HANDLE, "index 0");
  assert_refused(world, try_pack(world, &car, KEEL_MAX_PREDICTED + 1, BUDGET), KEEL_INVALID_ARGUMENT, "count");
  assert_refused(world, try_pack(world, &car, 1, 50), KEEL_LIMIT_REACHED, "budget");
  assert_refused(world, keel_world_confirm(world, NULL, 1), KEEL_INVALID_ARGUMENT, "bytes");
  assert_refused(world, keel_world_keep_input(world, NULL, 1), KEEL_INVALID_ARGUMENT, "bytes");
  assert_refused(world, keel_world_keep_input(world, (const uint8_t *)"", KEEL_MAX_INPUT + 1), KEEL_INVALID_ARGUMENT,
                 "size");
  KeelPredictionDef def = keel_prediction_def();
  def.smoothing = NAN;
  assert_refused(world, keel_world_set_prediction(world, &def), KEEL_INVALID_ARGUMENT, "smoothing");
  end_match(match);
}

TEST(a_lorry_with_eighteen_wheels_fits_in_a_packet) {
  KeelWorld *world = make_road(0.6);
  Car model = car_of(40000, 0.5, 2.4, 12, 9);
  KeelBody lorry = build_car(world, &model);
  hold_controls(world, lorry, (KeelControls){.throttle = 1, .steer = 0.2f}, RATE);
  assert_ok(try_pack(world, &lorry, 1, BUDGET));
  keel_world_destroy(world);
}

TEST(a_client_predicts_the_same_bits_at_every_width_and_on_threads) {
  uint64_t first = 0;
  for (uint32_t lanes = 1; lanes <= 16; lanes *= 2) {
    if (!keel_lanes_supported(lanes)) continue;
    KeelWorldDef def = test_world_def();
    def.lanes = lanes, def.threads = lanes == 4 ? 3 : 1;
    Match *match = start_crowd(&def, 2 * RATE);
    assert_at_least((double)prediction_of(match->players->world).replays, 5);
    if (!first) first = keel_world_hash(match->players->world);
    assert_int_equal(keel_world_hash(match->players->world), first);
    end_match(match);
  }
}

TEST(steady_prediction_allocates_nothing) {
  Match *match = start_crowd(NULL, 3 * (KEEL_MAX_REPLAY + 1));
  uint64_t client = profile_of(match->players->world).allocations, server = profile_of(match->server).allocations;
  play(match, RATE);
  assert_int_equal(profile_of(match->players->world).allocations, client);
  assert_int_equal(profile_of(match->server).allocations, server);
  end_match(match);
}

TEST(each_allocation_may_fail_and_the_next_state_repairs_it) {
  for (uint64_t refused = 1, reached = true; reached; refused++) {
    describe_case("request %d", (int)refused);
    Heap heap = {0};
    KeelWorldDef def = test_world_def();
    def.allocator = heap_allocator(&heap);
    Match *match = start_match(&def, build_crowd, fidget, NULL);
    KeelWorld *world = match->players->world;
    run(match->server, 2);
    run(world, 5);
    heap.refuse = heap.requests + refused;
    size_t size;
    const uint8_t *bytes = keel_world_pack_prediction(match->server, &match->players->body, 1, BUDGET, &size);
    if (bytes) keel_world_confirm(world, bytes, size);
    replay_idly(world);
    assert_int_equal(keel_world_step_count(world), 5);
    keel_world_step(world);
    reached = heap.requests >= heap.refuse;
    heap.refuse = 0;

    run(match->server, 1);
    uint8_t good[BUDGET];
    assert_ok(keel_world_confirm(world, good, pack(match, good)));
    replay_idly(world);
    run(match->server, (int)(keel_world_step_count(world) - 3));
    assert_vector_near(position_of(world, car), position_of(match->server, car), 1e-3);
    end_match(match);
    assert_heap_settled(&heap);
  }
}
