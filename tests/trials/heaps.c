// Bodies that are made inside each other.
#include "support/heap.h"
#include "trials/watch.h"

enum { THOUSAND = 1000 };

static const KeelShapeKind kinds[] = {KEEL_BOX, KEEL_SPHERE, KEEL_HULL};

static void heap_up(KeelWorld *world, Solid solid, KeelBody *bodies, size_t count) {
  for (size_t i = 0; i < count; i++) bodies[i] = place(world, solid, vector(0, 2, 0));
}

static double least_distance(const KeelWorld *world, const KeelBody *bodies, size_t count) {
  static Vector centers[THOUSAND];
  double least = INFINITY;
  for (size_t i = 0; i < count; i++) {
    centers[i] = center_of(world, bodies[i]);
    for (size_t j = 0; j < i; j++) least = fmin(least, distance(centers[i], centers[j]));
  }
  return least;
}

// They fill a dome 8 m high at the least, and a fall from twice that ends at 18 m/s. All their pairs would be 499,500.
TEST(a_thousand_bodies_at_one_point_spread_out_calmly_in_little_memory) {
  static KeelBody bodies[THOUSAND];
  KeelWorld *world = make_world();
  make_ground(world);
  for (size_t i = 0; i < THOUSAND; i++) heap_up(world, (Solid){kinds[i % COUNT(kinds)], {1, 1, 1}}, &bodies[i], 1);
  for (int second = 0; second < 6; second++) {
    assert_at_most(watch(world, bodies, THOUSAND, 1).speed, 18);
    assert_at_most(profile_of(world).pairs, 30 * THOUSAND);
  }
  assert_at_most((double)profile_of(world).peak_bytes, 32e6);
  assert_at_least(least_distance(world, bodies, THOUSAND), 0.9);
  for (size_t i = 0; i < THOUSAND; i++) assert_at_least(position_of(world, bodies[i]).y, 0.45);
  keel_world_destroy(world);
}

TEST(smaller_heaps_of_every_kind_part_and_stay_above_ground) {
  const size_t counts[] = {2, 4, 5, 40};
  for (KeelShapeKind kind = KEEL_BOX; kind <= KEEL_HULL; kind++) {
    for (size_t i = 0; i < COUNT(counts); i++) {
      describe_case("%d of kind %d", (int)counts[i], kind);
      KeelWorld *world = make_world();
      make_ground(world);
      KeelBody bodies[40];
      heap_up(world, (Solid){kind, {1, 1, 1}}, bodies, counts[i]);
      assert_at_most(watch(world, bodies, counts[i], 4).speed, 15);
      assert_at_least(least_distance(world, bodies, counts[i]), 0.95);
      for (size_t j = 0; j < counts[i]; j++) assert_at_least(position_of(world, bodies[j]).y, 0.49);
      keel_world_destroy(world);
    }
  }
}

// Stacked tightly they would fill it to 7.4 m.
TEST(a_heap_in_a_shaft_rises_until_all_have_room) {
  for (size_t i = 0; i < 2; i++) {
    describe_case("kind %d", kinds[i]);
    KeelWorld *world = make_world();
    make_ground(world);
    for (int side = 0; side < 4; side++)
      place_as(world, KEEL_STATIC, side / 2 ? box(6, 100, 1) : box(1, 100, 6),
               add(scale(side / 2 ? AXIS_Z : AXIS_X, side % 2 ? 2.25 : -2.25), vector(0, 50, 0)));
    KeelBody bodies[90];
    heap_up(world, (Solid){kinds[i], {1, 1, 1}}, bodies, COUNT(bodies));
    assert_at_most(watch(world, bodies, COUNT(bodies), 12).speed, sqrt(2 * GRAVITY * 7.4));
    assert_at_least(least_distance(world, bodies, COUNT(bodies)), 0.9);
    for (size_t j = 0; j < COUNT(bodies); j++) assert_at_least(position_of(world, bodies[j]).y, 0.45);
    keel_world_destroy(world);
  }
}

// No faster than any overlap opens.
TEST(a_weightless_heap_does_not_burst) {
  KeelWorld *world = make_weightless_world();
  KeelBody bodies[100];
  heap_up(world, cube(1), bodies, COUNT(bodies));
  assert_at_most(watch(world, bodies, COUNT(bodies), 5).speed, 3);
  assert_at_least(least_distance(world, bodies, COUNT(bodies)), 0.95);
  keel_world_destroy(world);
}

TEST(a_heap_that_flies_keeps_its_course) {
  KeelWorld *world = make_weightless_world();
  KeelBody bodies[50];
  heap_up(world, (Solid){KEEL_MESH, {1, 1, 1}}, bodies, COUNT(bodies));
  for (size_t i = 0; i < COUNT(bodies); i++) assert_ok(keel_body_set_velocity(world, bodies[i], vector(0, 0, 5000)));
  run(world, 180);
  for (size_t i = 0; i < COUNT(bodies); i++) assert_vector_near(velocity_of(world, bodies[i]), vector(0, 0, 5000), 10);
  assert_at_least(least_distance(world, bodies, COUNT(bodies)), 0.5);
  keel_world_destroy(world);
}

// Their centres are as near as those of any heap.
TEST(a_deck_of_cards_is_no_heap) {
  KeelWorld *world = make_world();
  make_ground(world);
  KeelBody cards[12];
  for (size_t i = 0; i < COUNT(cards); i++)
    cards[i] = place(world, box(1, 0.01, 1), vector(0, 0.005 + 0.01 * (double)i, 0));
  run(world, 120);
  for (size_t i = 0; i < COUNT(cards); i++)
    assert_vector_near(position_of(world, cards[i]), vector(0, 0.005 + 0.01 * (double)i, 0), 0.005);
  keel_world_destroy(world);
}

// A refusal has the step taken again. With `unsettled`, it also loses its caches and goes back and forth in time.
static uint64_t hash_of_heap(KeelWorldDef def, Heap *heap, bool unsettled) {
  def.allocator = heap_allocator(heap);
  KeelWorld *world = make_world_from(&def);
  make_ground(world);
  KeelBody bodies[100];
  heap_up(world, cube(1), bodies, COUNT(bodies));
  for (int step = 0; step < 70; step++) {
    if (step == 20) assert_ok(keel_body_set_type(world, bodies[0], KEEL_STATIC));
    if (step == 25) assert_ok(keel_body_destroy(world, bodies[1]));
    if (unsettled && step % 7 == 0) {
      KeelSnapshot *snapshot = keel_snapshot_create(world);
      run(world, 2);
      assert_ok(keel_world_restore(world, snapshot));
      keel_snapshot_destroy(snapshot);
      keel_world_trim(world);
      heap->refuse = heap->requests + 1 + (uint64_t)step / 3;
    }
    if (keel_world_step(world) != KEEL_OK) run(world, 1);
    heap->refuse = 0;
  }
  uint64_t hash = keel_world_hash(world);
  keel_world_destroy(world);
  assert_heap_settled(heap);
  return hash;
}

TEST(a_heap_parts_alike_at_any_width_and_through_restores) {
  KeelWorldDef def = test_world_def();
  uint64_t expected = hash_of_heap(def, &(Heap){0}, false);
  assert_int_equal(hash_of_heap(def, &(Heap){0}, true), expected);
  def.lanes = 4, def.threads = 3;
  assert_int_equal(hash_of_heap(def, &(Heap){0}, false), expected);
}

int main(void) {
#ifdef SKIPPED
  cmocka_set_skip_filter(SKIPPED);
#endif
  return run_enrolled_tests(NULL, NULL);
}
