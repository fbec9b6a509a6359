// What a world asks of its allocator, and what it does when that refuses.
#include "scenario/scenario.h"
#include "support/build.h"
#include "support/heap.h"
#include "support/measure.h"

static KeelWorldDef def_on(Heap *heap) {
  KeelWorldDef def = keel_world_def();
  def.allocator = heap_allocator(heap);
  def.threads = 2;
  return def;
}

static KeelWorld *make_pyramids(Heap *heap, int side) {
  KeelWorldDef def = def_on(heap);
  def.sleep = false;
  KeelWorld *world = make_world_from(&def);
  make_ground(world);
  for (int x = 0; x < side; x++) {
    for (int z = 0; z < side; z++) make_pyramid(world, 10, vector(14 * x - 63, 0, 14 * z - 63));
  }
  return world;
}

TEST(the_profile_agrees_with_the_allocator) {
  Heap heap = {0};
  KeelWorld *world = make_pyramids(&heap, 2);
  run(world, 3);
  KeelProfile profile = profile_of(world);
  assert_int_equal(profile.bytes, heap.bytes);
  assert_int_equal(profile.peak_bytes, heap.peak_bytes);
  assert_int_equal(profile.allocations, heap.requests);

  KeelSnapshot *snapshot = keel_snapshot_create(world);
  assert_holds(heap.bytes > profile.bytes);
  assert_int_equal(profile_of(world).bytes, profile.bytes);
  keel_world_destroy(world);
  keel_snapshot_destroy(snapshot);
  assert_heap_settled(&heap);
}

TEST(a_hundred_pyramids_take_at_most_2200_bytes_a_body) {
  Heap heap = {0};
  KeelWorld *world = make_pyramids(&heap, 10);
  assert_int_equal(profile_of(world).bodies, 5501);
  for (int step = 0; step < 20; step++) {
    run(world, 1);
    assert_at_most((double)heap.bytes / 5501, 2200);
  }
  keel_world_destroy(world);
  assert_heap_settled(&heap);
}

TEST(a_steady_step_allocates_nothing) {
  Heap heap = {0};
  KeelWorld *world = make_pyramids(&heap, 2);
  Ship ship = make_ship(world, vector(0, 100, 0), vector(0, 0, 1000));
  for (int level = 0; level < 3; level++) place_in(world, ship.hold, cube(1), vector(0, level + 0.5, 0));

  uint64_t requests = 0;
  for (int step = 0; step < 180; step++) {
    if (step == 30) requests = heap.requests;
    assert_ok(keel_body_add_force(world, ship.body, vec3(0, 0, 1), KEEL_ACCELERATION));
    run(world, 1);
  }
  assert_int_equal(heap.requests, requests);
  keel_world_destroy(world);
}

TEST(creating_and_destroying_does_not_grow_a_world) {
  Heap heap = {0};
  KeelWorld *world = make_pyramids(&heap, 1);
  uint64_t bytes = 0;
  for (int round = 0; round < 400; round++) {
    if (round == 50) bytes = heap.bytes;
    KeelBody body = place(world, cube(1), vector(round % 20, 0.5, 0));
    assert_holds(keel_frame_create(world, body, NULL).value);
    run(world, 1);
    assert_ok(keel_body_destroy(world, body));
  }
  assert_int_equal(heap.bytes, bytes);
  keel_world_destroy(world);
}

TEST(trimming_gives_memory_back) {
  Heap heap = {0};
  KeelWorld *world = make_pyramids(&heap, 2);
  run(world, 3);
  uint64_t bytes = heap.bytes;
  keel_world_trim(world);
  assert_holds(heap.bytes < bytes);
  assert_int_equal(profile_of(world).bytes, heap.bytes);
  keel_world_destroy(world);
  assert_heap_settled(&heap);
}

TEST(updating_a_snapshot_allocates_only_when_the_world_has_grown) {
  Heap heap = {0};
  KeelWorld *world = make_pyramids(&heap, 1);
  run(world, 30);
  KeelSnapshot *snapshot = keel_snapshot_create(world);
  run(world, 1);
  uint64_t requests = heap.requests;
  assert_ok(keel_snapshot_update(world, snapshot));
  assert_int_equal(heap.requests, requests);

  make_pyramid(world, 20, ZERO);
  uint64_t hash = keel_world_hash(world);
  assert_ok(keel_snapshot_update(world, snapshot));
  run(world, 1);
  assert_ok(keel_world_restore(world, snapshot));
  assert_int_equal(keel_world_hash(world), hash);
  keel_snapshot_destroy(snapshot);
  keel_world_destroy(world);
  assert_heap_settled(&heap);
}

// What a run that met no failure had reached after each call, against which a run that meets one is checked.
typedef struct Trail {
  bool recording;
  size_t calls;
  int failures, steps_since_failure;
  uint64_t hashes[4096];
  uint64_t motions[4096];
} Trail;

static uint64_t digest_of_motion(const KeelWorld *world) {
  KeelBody bodies[128];
  size_t count = keel_world_get_bodies(world, bodies, COUNT(bodies));
  assert_in_range(count, 0, COUNT(bodies));
  uint64_t digest = keel_world_step_count(world);
  for (size_t i = 0; i < count; i++) {
    KeelBodyState state = state_of(world, bodies[i]);
    Vector sum = add(add(state.position, state.velocity), rotate(state.rotation, widen(state.angular_velocity)));
    digest = scramble(digest ^ (uint64_t)(length(sum) * 1e9));
  }
  return digest;
}

static void follow(void *context, const KeelWorld *world, KeelStatus status, bool is_step) {
  Trail *trail = context;
  if (status == KEEL_OK) {
    trail->calls++;
    assert_in_range(trail->calls, 0, COUNT(trail->hashes) - 1);
    if (!trail->recording) return;
    trail->hashes[trail->calls] = keel_world_hash(world);
    trail->motions[trail->calls] = digest_of_motion(world);
    return;
  }
  trail->failures++;
  assert_status(status, KEEL_OUT_OF_MEMORY);
  assert_status(keel_world_error(world)->status, KEEL_OUT_OF_MEMORY);
  // A step that fails promises only that nothing has moved. Any other call changes nothing at all.
  bool unchanged = is_step ? digest_of_motion(world) == trail->motions[trail->calls]
                           : keel_world_hash(world) == trail->hashes[trail->calls];
  assert_holds(unchanged);
}

static KeelWorld *create_until_it_works(Heap *heap, Trail *trail) {
  KeelWorldDef def = def_on(heap);
  KeelError error;
  KeelWorld *world = keel_world_create(&def, &error);
  if (world) return world;
  trail->failures++;
  assert_status(error.status, KEEL_OUT_OF_MEMORY);
  return make_world_from(&def);
}

// Returns whether the call must be made again.
static bool failed(Trail *trail, const KeelWorld *world, KeelStatus status) {
  follow(trail, world, status, false);
  return status != KEEL_OK;
}

// Stops early once a failure is some steps behind, which is enough for any harm to a cache to show.
static void advance_to(Scenario *scenario, Trail *trail, int step) {
  for (; scenario->step < step && trail->steps_since_failure < 4; trail->steps_since_failure += trail->failures)
    scenario_advance(scenario);
  assert_holds(keel_world_hash(scenario->world) == trail->hashes[trail->calls]);
}

// Plays the scenario, and half way through it moves to a new world by way of a snapshot.
static void play(Heap *heap, Trail *trail) {
  trail->calls = 0;
  trail->failures = trail->steps_since_failure = 0;
  Scenario scenario = {.world = create_until_it_works(heap, trail), .observer = follow, .context = trail};
  KeelWorld *first = scenario.world;
  follow(trail, first, KEEL_OK, false);
  KeelSnapshot *snapshot = NULL;
  do {
    snapshot = keel_snapshot_create(first);
  } while (failed(trail, first, snapshot ? KEEL_OK : keel_world_error(first)->status));

  scenario_build(&scenario, SCENARIO_SMALL);
  advance_to(&scenario, trail, SCENARIO_STEPS / 2);
  if (scenario.step < SCENARIO_STEPS / 2) {
    keel_snapshot_destroy(snapshot);
    keel_world_destroy(first);
    return;
  }
  while (failed(trail, first, keel_snapshot_update(first, snapshot))) continue;
  keel_world_destroy(first);

  KeelWorld *second = create_until_it_works(heap, trail);
  follow(trail, second, KEEL_OK, false);
  while (failed(trail, second, keel_world_restore(second, snapshot))) continue;
  keel_snapshot_destroy(snapshot);
  scenario.world = second;
  advance_to(&scenario, trail, SCENARIO_STEPS);
  keel_world_destroy(second);
}

TEST(each_allocation_may_fail_and_the_call_be_repeated) {
  static Trail trail = {.recording = true};
  Heap plenty = {0};
  play(&plenty, &trail);
  assert_heap_settled(&plenty);
  assert_int_equal(trail.failures, 0);
  assert_at_least((double)plenty.requests, 10);

  trail.recording = false;
  for (uint64_t request = 1; request <= plenty.requests; request++) {
    describe_case("request %d of %d", (int)request, (int)plenty.requests);
    Heap heap = {.refuse = request};
    play(&heap, &trail);
    assert_near(trail.failures, 1, 0);
    assert_heap_settled(&heap);
  }
}

// One step in which a struck box is swept against a wall. Refuses the step's `refused`-th request, unless that is 0.
static uint64_t strike(uint64_t refused, uint64_t *requests) {
  Heap heap = {0};
  KeelWorldDef def = test_world_def();
  def.allocator = heap_allocator(&heap);
  KeelWorld *world = make_world_from(&def);
  place_as(world, KEEL_STATIC, box(0.1, 10, 10), vector(0.4, 0, 0));
  place(world, cube(0.2), vector(0, 0, 0));
  assert_ok(keel_body_set_velocity(world, place(world, cube(0.4), vector(-0.4, 0, 0)), vector(100, 0, 0)));
  uint64_t before = heap.requests;
  if (refused) {
    heap.refuse = before + refused;
    assert_int_equal(keel_world_step(world), KEEL_OUT_OF_MEMORY);
    keel_world_trim(world);
  }
  run(world, 1);
  *requests = heap.requests - before;
  uint64_t hash = keel_world_hash(world);
  keel_world_destroy(world);
  assert_heap_settled(&heap);
  return hash;
}

TEST(a_world_may_be_trimmed_before_a_failed_step_is_repeated) {
  uint64_t requests, more, expected = strike(0, &requests);
  assert_at_least((double)requests, 10);
  for (uint64_t request = 1; request <= requests; request++) assert_int_equal(strike(request, &more), expected);
}
