// Faults that the fuzz targets have found, each as the plainest case of its kind.
#include "support/assets.h"
#include "support/build.h"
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

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_points_of_a_large_hull_are_not_outside_it),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
