// The rotations that users make, against sines and cosines in doubles.
#include "support/build.h"
#include "support/measure.h"
#include "support/refusal.h"

TEST(a_quarter_turn_about_y_takes_z_to_x) {
  KeelQuat quarter = keel_rotation_about(vec3(0, 1, 0), (float)(PI / 2));
  assert_vector_near(widen(keel_rotation_apply(quarter, vec3(0, 0, 2))), vector(2, 0, 0), 1e-6);
  assert_vector_near(widen(keel_rotation_apply(keel_rotation_inverse(quarter), vec3(2, 0, 0))), vector(0, 0, 2), 1e-6);
}

TEST(any_angle_about_an_axis_of_any_length) {
  const double lengths[] = {1e-30, 1, 1e30};
  for (int tenths = -200; tenths <= 200; tenths++) {
    float angle = (float)tenths / 10;
    describe_case("%g rad", angle);
    KeelVec3 axis = narrow(scale(vector(1, -2, 3), lengths[(tenths + 200) % 3]));
    assert_at_most(angle_between(keel_rotation_about(axis, angle), turn(widen(axis), angle)),
                   4e-7 * (1 + fabsf(angle)));
  }
}

TEST(the_inner_rotation_comes_first) {
  KeelQuat both = keel_rotation_combine(turn(AXIS_Z, PI / 2), turn(AXIS_Y, PI / 2));
  assert_vector_near(widen(keel_rotation_apply(both, vec3(0, 0, 1))), AXIS_Y, 1e-6);
}

TEST(a_body_that_spins_ends_at_the_rotation_about_its_spin) {
  KeelWorld *world = make_weightless_world();
  KeelBodyDef def = free_body_def(ZERO);
  def.angular_velocity = vec3(0, 0.6, 0.8);
  KeelBody body = make_body(world, &def, ball(1));
  run(world, 2 * RATE);
  assert_at_most(angle_between(rotation_of(world, body), keel_rotation_about(def.angular_velocity, 2)), 1e-4);
  keel_world_destroy(world);
}

TEST(a_rotation_about_no_axis_or_by_no_number_is_refused_where_it_is_used) {
  KeelWorld *world = make_world();
  const KeelQuat bad[] = {keel_rotation_about(vec3(0, 0, 0), 1), keel_rotation_about(vec3(0, 1, 0), NAN),
                          keel_rotation_about(vec3(1, 1, 1), INFINITY)};
  for (size_t i = 0; i < COUNT(bad); i++) {
    KeelBodyDef def = keel_body_def();
    def.rotation = bad[i];
    assert_not_created(world, keel_body_create(world, &def), KEEL_INVALID_ARGUMENT, "rotation");
  }
  keel_world_destroy(world);
}
