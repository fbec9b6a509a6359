// The ring of snapshots.
#include "scenario/scenario.h"
#include "support/build.h"
#include "support/heap.h"
#include "support/measure.h"
#include "support/refusal.h"

enum { DEPTH = 8 };

TEST(rolling_back_eight_steps_on_every_step_gives_the_hashes_of_a_straight_run) {
  Scenario straight = {.world = make_world()}, rolled = {.world = make_world()}, past[SCENARIO_STEPS];
  scenario_build(&straight, SCENARIO_SMALL), scenario_build(&rolled, SCENARIO_SMALL);
  KeelRollback *rollback = keel_rollback_create(rolled.world, DEPTH);
  for (int step = 0; step < SCENARIO_STEPS; step++) {
    describe_case("step %d", step);
    past[step] = rolled;
    int from = step < DEPTH ? 0 : step - DEPTH;
    assert_int_equal(keel_rollback_oldest(rollback), from);
    assert_ok(keel_rollback_rewind(rollback, (uint64_t)from));
    for (rolled = past[from]; rolled.step <= step;) {
      scenario_advance(&rolled);
      assert_ok(keel_rollback_record(rollback));
    }
    scenario_advance(&straight);
    assert_int_equal(scenario_hash(&rolled), scenario_hash(&straight));
    uint64_t recorded = 0;
    assert_ok(keel_rollback_get_hash(rollback, (uint64_t)step + 1, &recorded));
    assert_int_equal(recorded, keel_world_hash(straight.world));
  }
  assert_ok(rolled.error.status);
  keel_rollback_destroy(rollback);
  keel_world_destroy(straight.world), keel_world_destroy(rolled.world);
}

TEST(a_late_input_gives_the_world_that_it_would_have_on_time) {
  KeelWorld *world = make_weightless_world();
  KeelBody puck = place(world, ball(0.5), ZERO);
  KeelRollback *rollback = keel_rollback_create(world, DEPTH);
  for (int step = 0; step < 20; step++) run(world, 1), assert_ok(keel_rollback_record(rollback));
  assert_ok(keel_rollback_rewind(rollback, 14));
  assert_ok(keel_body_add_force(world, puck, vec3(3, 0, 0), KEEL_VELOCITY_CHANGE));
  run(world, 6);
  assert_near(position_of(world, puck).x, 3 * 6 * DT, 1e-6);
  keel_rollback_destroy(rollback);
  keel_world_destroy(world);
}

TEST(a_sleeping_rider_whose_parent_is_destroyed_rides_again_after_a_restore) {
  KeelWorld *world = make_world();
  KeelBody deck = place_as(world, KEEL_KINEMATIC, cube(1), ZERO);
  for (int i = 0; i < 32; i++) make_bare_body(world, &(KeelBodyDef){KEEL_STATIC, .rotation.w = 1}); // pages between
  KeelBody lamp = place_as(world, KEEL_KINEMATIC, cube(1), vector(0, 5, 0));
  KeelMovementParentDef def = keel_movement_parent_def();
  assert_ok(keel_body_set_movement_parent(world, deck, &def));
  assert_ok(keel_body_ride(world, lamp, deck));
  run(world, 2 * RATE);
  assert_holds(state_of(world, lamp).asleep);
  KeelSnapshot *snapshot = keel_snapshot_create(world);
  uint64_t hash = keel_world_hash(world);
  assert_ok(keel_body_destroy(world, deck));
  run(world, 1);
  assert_ok(keel_world_restore(world, snapshot));
  assert_int_equal(keel_world_hash(world), hash);
  keel_snapshot_destroy(snapshot);
  keel_world_destroy(world);
}

TEST(a_shape_that_is_rolled_back_leaves_no_samples_of_buoyancy) {
  KeelWorld *world = make_world();
  KeelFluidDef sea = keel_fluid_def();
  keel_fluid_create(world, &sea);
  KeelBody raft = place(world, cube(1), ZERO);
  KeelInfluencer influencer = keel_influencer();
  influencer.buoyancy.method = KEEL_BUOYANCY_SAMPLED;
  assert_ok(keel_body_set_influencer(world, raft, &influencer));
  KeelSnapshot *snapshot = keel_snapshot_create(world);
  run(world, 1);
  uint64_t hash = keel_world_hash(world);
  attach_at(world, raft, cube(1), vector(0, 3, 0));
  run(world, 1);
  assert_ok(keel_world_restore(world, snapshot));
  run(world, 1);
  assert_int_equal(keel_world_hash(world), hash);
  keel_snapshot_destroy(snapshot);
  keel_world_destroy(world);
}

TEST(a_shape_that_is_added_again_after_a_restore_is_in_its_bodys_tree) {
  KeelWorld *world = make_world();
  KeelBody wall = place_as(world, KEEL_STATIC, cube(1), ZERO);
  for (int i = 1; i < 20; i++) attach_at(world, wall, cube(1), vector(i, 0, 0));
  KeelSnapshot *snapshot = keel_snapshot_create(world);
  for (int round = 0; round < 2; round++) {
    run(world, 1);
    attach_at(world, wall, cube(1), vector(20, 0, 0));
    for (int i = 0; i <= 20; i++) {
      KeelHit hit;
      assert_ok(keel_world_cast_ray(world, (KeelRay){vector(i, 2, 0), vec3(0, -2, 0)}, NULL, &hit));
      assert_near(hit.distance, 1.5, 1e-5);
    }
    assert_ok(keel_world_restore(world, snapshot));
  }
  keel_snapshot_destroy(snapshot);
  keel_world_destroy(world);
}

TEST(a_record_replaces_those_of_its_step_and_later) {
  KeelWorld *world = make_world();
  KeelRollback *rollback = keel_rollback_create(world, 2);
  for (int i = 0; i < 3; i++) run(world, 10), assert_ok(keel_rollback_record(rollback));
  assert_refused(world, keel_rollback_rewind(rollback, 0), KEEL_INVALID_ARGUMENT, "from step 10 to 30");
  assert_refused(world, keel_rollback_rewind(rollback, 15), KEEL_INVALID_ARGUMENT, "step 15");
  assert_ok(keel_rollback_rewind(rollback, 10));
  assert_ok(keel_rollback_rewind(rollback, 30));
  assert_ok(keel_rollback_rewind(rollback, 10));
  run(world, 10);
  KeelBody added = place(world, cube(1), ZERO);
  assert_ok(keel_rollback_record(rollback));
  assert_refused(world, keel_rollback_rewind(rollback, 30), KEEL_INVALID_ARGUMENT, "from step 10 to 20");
  assert_ok(keel_rollback_rewind(rollback, 10));
  assert_false(keel_body_exists(world, added));
  assert_ok(keel_rollback_rewind(rollback, 20));
  assert_true(keel_body_exists(world, added));
  keel_rollback_destroy(rollback);
  keel_world_destroy(world);
}

TEST(a_depth_out_of_range_is_refused) {
  KeelWorld *world = make_world();
  assert_refused(world, keel_rollback_create(world, 0) ? KEEL_OK : KEEL_INVALID_ARGUMENT, KEEL_INVALID_ARGUMENT,
                 "depth");
  assert_null(keel_rollback_create(world, KEEL_MAX_ROLLBACK + 1));
  assert_null(keel_rollback_create(NULL, 1));
  assert_int_equal(keel_rollback_record(NULL), KEEL_INVALID_ARGUMENT);
  keel_world_destroy(world);
}

// The second world may well be given the memory of the first.
TEST(a_snapshot_of_a_world_that_is_gone_is_not_taken_for_one_of_the_next) {
  KeelWorld *world = make_world();
  place(world, cube(1), vector(0, 5, 0));
  KeelSnapshot *snapshot = keel_snapshot_create(world);
  uint64_t hash = keel_world_hash(world);
  keel_world_destroy(world);
  world = make_world();
  place_as(world, KEEL_STATIC, ball(2), ZERO);
  run(world, 1);
  KeelSnapshot *own = keel_snapshot_create(world);
  assert_ok(keel_world_restore(world, snapshot));
  assert_int_equal(keel_world_hash(world), hash);
  keel_snapshot_destroy(snapshot), keel_snapshot_destroy(own);
  keel_world_destroy(world);
}

TEST(a_steady_rollback_allocates_nothing) {
  Heap heap = {0};
  KeelWorldDef def = test_world_def();
  def.allocator = heap_allocator(&heap), def.sleep = false;
  KeelWorld *world = make_world_from(&def);
  make_ground(world), make_pyramid(world, 6, ZERO);
  KeelRollback *rollback = keel_rollback_create(world, DEPTH);
  uint64_t requests = 0;
  for (uint64_t step = 0; step < 40; step++) {
    if (step == 30) requests = heap.requests;
    assert_ok(keel_rollback_rewind(rollback, keel_rollback_oldest(rollback)));
    while (keel_world_step_count(world) <= step) run(world, 1), assert_ok(keel_rollback_record(rollback));
  }
  assert_int_equal(heap.requests, requests);
  keel_rollback_destroy(rollback);
  keel_world_destroy(world);
  assert_heap_settled(&heap);
}
