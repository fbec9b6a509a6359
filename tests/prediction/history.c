// Queries of the past. What they must find is what the same query found at the time.
#include "copy.h"
#include "support/heap.h"
#include "support/refusal.h"

#include <string.h>

enum { KEPT = 16, RAYS = 60, SOLIDS = 60, MOST_HITS = 24 };

typedef struct Question {
  KeelFrame frame;
  KeelRay ray;
  KeelHit ray_hit, cast_hit, closest, pierced[MOST_HITS];
  size_t pierced_count, overlaps;
  bool blocked;
} Question;

static void ask(const KeelWorld *world, Question *question, double steps_ago) {
  KeelQueryDef def = keel_query_def();
  def.frame = question->frame, def.steps_ago = steps_ago;
  KeelRay ray = question->ray;
  KeelProbe probe = keel_box_probe(ray.origin, vec3(0.3, 0.5, 0.7));
  assert_ok(keel_world_cast_ray(world, ray, &def, &question->ray_hit));
  assert_ok(keel_world_test_ray(world, ray, &def, &question->blocked));
  assert_ok(keel_world_cast_shape(world, (KeelCast){probe, ray.travel}, &def, &question->cast_hit));
  assert_ok(keel_world_closest_point(world, ray.origin, 50, &def, &question->closest));
  assert_ok(keel_world_pierce_ray(world, ray, &def, question->pierced, MOST_HITS, &question->pierced_count));
  assert_ok(keel_world_overlap_shape(world, keel_sphere_probe(ray.origin, 4), &def, NULL, 0, &question->overlaps));
}

static void assert_same_hit(KeelHit later, KeelHit then, bool point_too) {
  assert_int_equal(later.shape.value, then.shape.value);
  assert_near(later.distance, then.distance, 2e-3);
  if (!point_too) return;
  assert_vector_near(later.point, then.point, 2e-3);
  assert_vector_near(widen(later.normal), widen(then.normal), 2e-3);
}

// An open, spinning ship with a smaller one in it, far out and fast, in a cloud of bodies that fly in and out of both.
static KeelWorld *make_swarm(Dice *dice, Vector pace, KeelFrame frames[3], KeelBody *solids) {
  KeelWorld *world = make_weightless_world();
  Vector far = {1e6, 0, 0};
  KeelFrameDef inside = keel_frame_def();
  inside.gravity = vec3(0, 0, 0);
  frames[0] = ROOT_SPACE;
  for (int depth = 1; depth < 3; depth++) {
    KeelBodyDef def = free_body_def(depth == 1 ? far : vector(1, 2, 0));
    def.type = KEEL_KINEMATIC, def.frame = frames[depth - 1];
    def.velocity = depth == 1 ? pace : vector(0.3, 0, 0), def.angular_velocity = vec3(0.1, 0.2 * depth, 0);
    inside.size = narrow(scale(vector(12, 12, 12), 1.0 / (depth * depth)));
    frames[depth] = keel_frame_create(world, make_body(world, &def, box(inside.size.x, 0.2, 2)), &inside);
  }
  for (int i = 0; i < SOLIDS; i++) {
    KeelBodyDef def = free_body_def(add(far, roll_vector(dice, 10)));
    def.velocity = add(pace, roll_vector(dice, i % 5 ? 4 : 30)), def.angular_velocity = narrow(roll_vector(dice, 3));
    if (i % 10 == 9) def.type = KEEL_STATIC, def.velocity = ZERO, def.angular_velocity = vec3(0, 0, 0);
    solids[i] = roll_body(world, dice, &def);
  }
  return world;
}

TEST(every_query_of_the_past_finds_what_it_found_at_the_time) {
  static Question questions[KEPT + 1][RAYS];
  for (int fast = 0; fast < 2; fast++) {
    Dice dice = {5};
    KeelFrame frames[3];
    KeelBody solids[SOLIDS], ship;
    KeelWorld *world = make_swarm(&dice, vector(0, 0, fast * 1000), frames, solids);
    assert_ok(keel_frame_get_carrier(world, frames[1], &ship));
    assert_ok(keel_world_keep_history(world, KEPT));
    size_t hits = 0, crossings = 0;
    for (int step = 0; step < 80; step++) {
      for (Question *question = questions[step % (KEPT + 1)], *end = question + RAYS; question < end; question++) {
        question->frame = frames[roll_integer(&dice, 0, 2)];
        Vector origin = add(roll_vector(&dice, 10), question->frame.value ? ZERO : position_of(world, ship));
        question->ray = (KeelRay){origin, narrow(roll_vector(&dice, 30))};
        ask(world, question, 0);
      }
      // What calls do between steps is no part of the past.
      KeelBody victim = solids[step % SOLIDS];
      assert_ok(keel_body_teleport(world, victim, add(position_of(world, victim), roll_vector(&dice, 3)), IDENTITY));
      if (step % 7 == 0) place(world, ball(0.5), add(position_of(world, ship), roll_vector(&dice, 10)));
      if (step == 40) keel_world_trim(world);
      int ago = roll_integer(&dice, 1, KEPT);
      for (int i = 0; ago <= step && i < RAYS; i++) {
        describe_case("question %d of %d steps before %d, fast %d", i, ago, step, fast);
        Question then = questions[(step - ago) % (KEPT + 1)][i], later = then;
        ask(world, &later, ago);
        assert_same_hit(later.ray_hit, then.ray_hit, true);
        assert_near(later.cast_hit.distance, then.cast_hit.distance, 5e-3);
        assert_same_hit(later.closest, then.closest, false);
        assert_holds(later.blocked == then.blocked && later.overlaps == then.overlaps);
        assert_int_equal(later.pierced_count, then.pierced_count);
        for (size_t j = 0; j < then.pierced_count; j++) assert_same_hit(later.pierced[j], then.pierced[j], true);
        hits += then.pierced_count;
      }
      run(world, 1);
      size_t count;
      keel_world_cross_events(world, &count);
      crossings += count;
    }
    assert_at_least((double)hits, 200);
    assert_at_least((double)crossings, 10);
    keel_world_destroy(world);
  }
}

static Vector past_position(const KeelWorld *world, KeelBody body, double steps_ago, KeelFrame frame) {
  KeelPose pose;
  assert_ok(keel_body_get_past_pose(world, body, steps_ago, frame, &pose));
  return pose.position;
}

TEST(between_steps_a_body_is_part_of_the_way_even_through_a_crossing_but_not_through_a_jump) {
  KeelWorld *world = make_weightless_world();
  KeelBodyDef def = free_body_def(ZERO);
  def.velocity = vector(0, 0, 600);
  KeelFrameDef inside = keel_frame_def();
  inside.gravity = vec3(0, 0, 0);
  KeelFrame frame = keel_frame_create(world, make_bare_body(world, &def), &inside);
  def.position.x = -1.55, def.velocity.x = 6;
  KeelBody target = make_body(world, &def, ball(0.2));
  assert_ok(keel_world_keep_history(world, 30));
  run(world, 15);
  assert_int_equal(frame_around(world, target).value, frame.value);
  for (int quarters = 1; quarters <= 60; quarters++) {
    double ago = quarters / 4.0, x = -1.55 + 0.1 * (15 - ago);
    assert_vector_near(past_position(world, target, ago, ROOT_SPACE), vector(x, 0, 10 * (15 - ago)), 1e-6);
    KeelQueryDef then = keel_query_def();
    then.frame = frame, then.steps_ago = ago;
    KeelHit hit;
    assert_ok(keel_world_cast_ray(world, (KeelRay){{-5, 0, 0}, {10, 0, 0}}, &then, &hit));
    assert_vector_near(hit.point, vector(x - 0.2, 0, 0), 1e-5);
  }
  assert_ok(keel_body_teleport(world, target, vector(0, 0.4, 0), IDENTITY));
  run(world, 1);
  assert_near(past_position(world, target, 0.9, frame).y, 0.4, 1e-9);
  assert_near(past_position(world, target, 1, frame).y, 0, 1e-9);
  keel_world_destroy(world);
}

TEST(the_history_is_bounded_changes_no_hash_and_begins_again_after_a_restore) {
  KeelWorld *world = make_world(), *twin = make_world();
  KeelBody body = place(world, cube(1), ZERO);
  place(twin, cube(1), ZERO);
  KeelError error;
  KeelQueryDef def = keel_query_def();
  def.steps_ago = 1, def.error = &error;
  KeelHit hit;
  assert_status(keel_world_closest_point(world, ZERO, 1, &def, &hit), KEEL_INVALID_ARGUMENT);
  assert_non_null(strstr(error.message, "keel_world_keep_history"));
  assert_refused(world, keel_world_keep_history(world, KEEL_MAX_HISTORY + 1), KEEL_INVALID_ARGUMENT, "steps");
  assert_ok(keel_world_keep_history(world, 5));
  run(world, 20);
  uint64_t allocations = profile_of(world).allocations;
  run(world, 20), run(twin, 40);
  assert_int_equal(profile_of(world).allocations, allocations);
  assert_int_equal(keel_world_hash(world), keel_world_hash(twin));
  KeelPose pose;
  const double bad[] = {5.01, -1, NAN};
  for (size_t i = 0; i < COUNT(bad); i++)
    assert_status(keel_body_get_past_pose(world, body, bad[i], ROOT_SPACE, &pose), KEEL_INVALID_ARGUMENT);
  assert_status(keel_body_get_past_pose(world, place(world, cube(1), ZERO), 5, ROOT_SPACE, &pose), KEEL_MISSING);

  KeelSnapshot *snapshot = keel_snapshot_create(world);
  assert_ok(keel_world_restore(world, snapshot));
  assert_int_equal(keel_world_history_length(world), 0);
  run(world, 3);
  assert_int_equal(keel_world_history_length(world), 2);
  keel_snapshot_destroy(snapshot);
  keel_world_destroy(world);
  keel_world_destroy(twin);
}

TEST(without_memory_the_history_gives_way_and_nothing_leaks) {
  for (uint64_t refused = 1, reached = true; reached; refused++) {
    Heap heap = {0};
    KeelWorldDef def = test_world_def();
    def.allocator = heap_allocator(&heap);
    KeelWorld *world = make_world_from(&def);
    KeelBody body = place(world, cube(1), ZERO);
    run(world, 1);
    heap.refuse = heap.requests + refused;
    if (keel_world_keep_history(world, 3) != KEEL_OK) assert_ok(keel_world_keep_history(world, 3));
    run(world, 8);
    reached = heap.requests >= heap.refuse;
    Vector before = position_of(world, body);
    run(world, 1);
    assert_vector_near(past_position(world, body, 1, ROOT_SPACE), before, 0);
    keel_world_destroy(world);
    assert_heap_settled(&heap);
  }
}
