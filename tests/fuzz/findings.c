// Faults that the fuzz targets have found, each as the plainest case of its kind.
#include "support/assets.h"
#include "support/build.h"
#include "support/measure.h"
#include "support/refusal.h"

TEST(the_points_of_a_large_hull_are_not_outside_it) {
  Dice dice = {1};
  for (int round = 0; round < 50; round++) {
    KeelVec3 points[12];
    for (size_t i = 0; i < COUNT(points); i++) points[i] = narrow(roll_vector(&dice, 100));
    KeelAsset *hull = keel_hull_create(points, COUNT(points), NULL, NULL);
    KeelWorld *world = make_world();
    keel_body_add_asset(world, keel_body_create(world, NULL), hull, (KeelVec3){1, 1, 1}, NULL);
    for (size_t i = 0; i < COUNT(points); i++) {
      KeelHit hit;
      assert_ok(keel_world_closest_point(world, widen(points[i]), INFINITY, NULL, &hit));
      assert_holds(hit.shape.value);
      assert_at_most(hit.distance, 1e-3);
    }
    keel_world_destroy(world);
    keel_asset_release(hull);
  }
}

// The search for the way out could land on the very origin, and have no direction.
TEST(the_middle_of_a_cylinder_is_inside_it) {
  Dice dice = {1};
  for (int round = 0; round < 2000; round++) {
    float radius = (float)roll_integer(&dice, 1, 256) / 32, height = (float)roll_integer(&dice, 1, 256) / 32;
    KeelWorld *world = make_world();
    keel_body_add_cylinder(world, keel_body_create(world, NULL), radius, height, NULL);
    KeelHit hit;
    assert_ok(keel_world_closest_point(world, ZERO, INFINITY, NULL, &hit));
    assert_between(hit.distance, -1.001 * fmaxf(radius, height / 2), -0.999 * fminf(radius, height / 2));
    assert_near(length(widen(hit.normal)), 1, 1e-4);
    keel_world_destroy(world);
  }
}

// These left -0 among the pending changes, which a step cleared only if a body in the same bundle had been pushed.
TEST(locks_and_uprightness_give_the_same_hash_at_every_width) {
  Dice dice = {1};
  for (int round = 0; round < 20; round++) {
    KeelQuat rotation = roll_rotation(&dice);
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
      KeelWorldDef def = test_world_def();
      def.lanes = i ? 4 : 1;
      KeelWorld *world = make_world_from(&def);
      KeelBody locked = place(world, cube(1), ZERO), pushed = place(world, cube(1), vector(9, 0, 0));
      assert_ok(keel_body_teleport(world, locked, ZERO, rotation));
      KeelInfluencer influencer = keel_influencer();
      influencer.local_gravity.force_upright = round % 2;
      assert_ok(keel_world_set_gravity(world, (KeelVec3){1, -9, 1}));
      assert_ok(keel_body_set_influencer(world, locked, &influencer));
      assert_ok(keel_body_set_locks(world, locked, round % 4 == 1 ? 0 : KEEL_LOCK_ROTATION_X));
      assert_ok(keel_body_add_force(world, pushed, (KeelVec3){1, 0, 0}, KEEL_FORCE));
      run(world, 1);
      hashes[i] = keel_world_hash(world);
      keel_world_destroy(world);
    }
    assert_int_equal(hashes[0], hashes[1]);
  }
}

// The ratio of two moments may be more than a float holds, and the spin of so unreal a body may run away within a step.
TEST(moments_from_the_two_ends_of_their_range_leave_a_rotation) {
  const float moments[] = {2 * (float)KEEL_MIN_MOMENT, 1e-6f, 1, 1e27f, (float)KEEL_MAX_MOMENT / 2};
  const size_t count = COUNT(moments);
  for (size_t i = 0; i < 2 * count * count * count; i++) {
    KeelVec3 chosen = {moments[i % count], moments[i / count % count], moments[i / count / count % count]};
    double rate = i < count * count * count ? 1 : 1e4;
    describe_case("%g, %g and %g at %g", chosen.x, chosen.y, chosen.z, rate);
    KeelWorld *world = make_world();
    make_ground(world);
    KeelBody body = place(world, cube(1), vector(0, 1, 0));
    assert_ok(keel_body_set_inertia(world, body, chosen, (KeelQuat){0, 0, 0, 1}));
    assert_ok(keel_body_set_angular_velocity(world, body, vec3(rate, 2 * rate, 5 * rate)));
    for (int step = 0; step < (rate > 1 ? 2 : RATE / 2); step++) {
      KeelStatus status = keel_world_step(world);
      assert_holds(status == KEEL_OK || status == KEEL_DIVERGED);
      KeelQuat q = rotation_of(world, body);
      assert_near(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w, 1, 1e-5);
      assert_at_most(length(spin_of(world, body)), 2 * KEEL_MAX_SPIN);
    }
    keel_world_destroy(world);
  }
}
