// Bodies that touch nothing: gravity, drag, locks and spin.
#include "support/build.h"
#include "support/measure.h"

TEST(a_thrown_body_follows_a_parabola) {
  const int rates[] = {30, 60, 240};
  for (size_t i = 0; i < COUNT(rates); i++) {
    describe_case("%d steps a second", rates[i]);
    KeelWorldDef world_def = test_world_def();
    world_def.rate = rates[i];
    KeelWorld *world = make_world_from(&world_def);
    KeelBodyDef def = free_body_def(ZERO);
    def.velocity = vector(3, 10, -1);
    KeelBody body = make_body(world, &def, ball(0.5));
    run(world, 2 * rates[i]);
    assert_vector_near(velocity_of(world, body), vector(3, 10 - 2 * GRAVITY, -1), 1e-4);
    // Semi-implicit Euler falls too far by g t h / 2, and a substep h is at most half a step.
    assert_vector_near(position_of(world, body), vector(6, 20 - 2 * GRAVITY, -2), 1e-4 + GRAVITY / (2 * rates[i]));
    keel_world_destroy(world);
  }
}

TEST(gravity_can_be_changed_and_switched_off_for_a_body) {
  KeelWorld *world = make_world();
  KeelBody body = place(world, cube(1), ZERO);
  assert_ok(keel_body_set_use_gravity(world, body, false));
  run(world, 5);
  assert_vector_near(velocity_of(world, body), ZERO, 0);

  assert_ok(keel_world_set_gravity(world, vec3(1, 2, -3)));
  assert_ok(keel_body_set_use_gravity(world, body, true));
  run(world, RATE);
  assert_vector_close(velocity_of(world, body), vector(1, 2, -3), 1e-4);
  keel_world_destroy(world);
}

TEST(there_is_no_cap_on_speed) {
  KeelWorld *world = make_weightless_world();
  KeelBody body = place(world, cube(1), ZERO);
  assert_ok(keel_body_set_velocity(world, body, vector(3e6, 0, 0)));
  run(world, RATE);
  assert_vector_close(velocity_of(world, body), vector(3e6, 0, 0), 1e-12);
  assert_vector_close(position_of(world, body), vector(3e6, 0, 0), 1e-6);
  keel_world_destroy(world);
}

TEST(a_step_of_drag_multiplies_by_one_less_drag_times_dt) {
  const double drags[] = {0, 0.5, 10, RATE, 1000};
  for (size_t i = 0; i < COUNT(drags); i++) {
    describe_case("drag %g", drags[i]);
    KeelWorld *world = make_weightless_world();
    KeelBodyDef def = free_body_def(ZERO);
    def.velocity = vector(10, -20, 30);
    def.angular_velocity = vec3(3, 2, 1);
    KeelBody body = make_body(world, &def, ball(1));
    assert_ok(keel_body_set_drag(world, body, (float)drags[i], (float)drags[i] / 2));
    for (int step = 1; step <= 5; step++) {
      run(world, 1);
      double linear = pow(fmax(0, 1 - drags[i] * DT), step);
      double angular = pow(fmax(0, 1 - drags[i] / 2 * DT), step);
      assert_vector_near(velocity_of(world, body), scale(def.velocity, linear), 1e-4);
      assert_vector_near(spin_of(world, body), scale(widen(def.angular_velocity), angular), 1e-4);
    }
    keel_world_destroy(world);
  }
}

TEST(drag_gives_a_terminal_speed_of_g_over_drag) {
  KeelWorld *world = make_world();
  KeelBody body = place(world, ball(1), ZERO);
  assert_ok(keel_body_set_drag(world, body, 1, 0));
  run(world, 10 * RATE);
  assert_vector_close(velocity_of(world, body), vector(0, -GRAVITY, 0), 0.02);
  keel_world_destroy(world);
}

static Vector free_axes(uint32_t locks) { return vector(!(locks & 1u), !(locks & 2u), !(locks & 4u)); }

TEST(position_locks_are_in_the_axes_of_the_space) {
  for (uint32_t locks = 0; locks <= KEEL_LOCK_POSITION; locks++) {
    describe_case("locks %u", locks);
    KeelWorld *world = make_world();
    KeelBodyDef def = free_body_def(ZERO);
    def.rotation = turn(vector(1, 2, 3), 1);
    def.locks = locks;
    KeelBody body = make_body(world, &def, cube(1));
    assert_ok(keel_body_add_force(world, body, vec3(1, 2, 3), KEEL_VELOCITY_CHANGE));
    run(world, RATE);
    Vector position = position_of(world, body);
    assert_vector_near(velocity_of(world, body), multiply(vector(1, 2 - GRAVITY, 3), free_axes(locks)), 1e-4);
    assert_vector_near(position, multiply(position, free_axes(locks)), 0);
    keel_world_destroy(world);
  }
}

TEST(rotation_locks_are_in_the_axes_of_the_body) {
  for (uint32_t axes = 0; axes <= 7; axes++) {
    describe_case("axes %u", axes);
    KeelWorld *world = make_weightless_world();
    KeelBodyDef def = free_body_def(ZERO);
    def.rotation = turn(vector(1, 2, 3), 1);
    def.locks = axes * KEEL_LOCK_ROTATION_X;
    KeelBody body = make_body(world, &def, cube(1));
    assert_ok(keel_body_add_relative_torque(world, body, vec3(1, 2, 3), KEEL_VELOCITY_CHANGE));
    run(world, RATE);
    Vector own_spin = unrotate(rotation_of(world, body), spin_of(world, body));
    assert_vector_near(own_spin, multiply(vector(1, 2, 3), free_axes(axes)), 1e-3);
    keel_world_destroy(world);
  }
}

TEST(locking_removes_the_locked_parts_of_the_velocities) {
  KeelWorld *world = make_weightless_world();
  KeelBodyDef def = free_body_def(ZERO);
  def.rotation = turn(AXIS_Z, PI / 2);
  def.velocity = vector(1, 2, 3);
  def.angular_velocity = vec3(4, 5, 6);
  KeelBody body = make_body(world, &def, cube(1));
  assert_ok(keel_body_set_locks(world, body, KEEL_LOCK_POSITION_X | KEEL_LOCK_ROTATION_X));
  assert_vector_near(velocity_of(world, body), vector(0, 2, 3), 0);
  assert_vector_near(spin_of(world, body), vector(4, 0, 6), 1e-5);
  keel_world_destroy(world);
}

TEST(a_steady_spin_turns_a_body_about_its_centre_of_mass) {
  const double speeds[] = {1, 10, 40};
  for (size_t i = 0; i < COUNT(speeds); i++) {
    describe_case("%g rad/s", speeds[i]);
    KeelWorld *world = make_weightless_world();
    KeelBodyDef def = free_body_def(ZERO);
    KeelBody body = make_bare_body(world, &def);
    attach_at(world, body, ball(1), vector(2, 0, 0));
    Vector axis = unit(vector(1, 2, 2));
    assert_ok(keel_body_set_angular_velocity(world, body, narrow(scale(axis, speeds[i]))));
    run(world, RATE);
    assert_at_most(angle_between(rotation_of(world, body), turn(axis, speeds[i])), 0.005 * speeds[i]);
    assert_vector_near(center_of(world, body), vector(2, 0, 0), 1e-5);
    keel_world_destroy(world);
  }
}

// The moments of a 1 x 2 x 3 box go as 13 : 10 : 5, so Y is the middle axis.
static KeelBody spin_brick(KeelWorld *world, Vector spin) {
  KeelBodyDef def = free_body_def(ZERO);
  def.angular_velocity = narrow(spin);
  return make_body(world, &def, box(1, 2, 3));
}

// Runs for 10 s, and returns how nearly the body's axis came to pointing the other way, from 1 to -1.
static double tumble(Vector axis, double speed) {
  describe_case("%g rad/s about (%g, %g, %g)", speed, axis.x, axis.y, axis.z);
  KeelWorld *world = make_weightless_world();
  KeelBody body = spin_brick(world, scale(add(axis, vector(0.01, 0.01, 0.01)), speed));
  Vector momentum = angular_momentum_of(world, body);
  double energy = kinetic_energy_of(world, body);
  double alignment = 1;
  for (int step = 0; step < 10 * RATE; step++) {
    run(world, 1);
    alignment = fmin(alignment, dot(rotate(rotation_of(world, body), axis), axis));
    assert_vector_close(angular_momentum_of(world, body), momentum, 0.02);
    assert_close(kinetic_energy_of(world, body), energy, 0.04);
  }
  keel_world_destroy(world);
  return alignment;
}

TEST(a_box_flips_about_its_middle_axis_and_keeps_its_angular_momentum) {
  assert_at_most(tumble(AXIS_Y, 3), -0.95);
  assert_at_most(tumble(AXIS_Y, 10), -0.95);
}

TEST(a_box_spins_steadily_about_its_other_axes) {
  assert_at_least(tumble(AXIS_X, 10), 0.99);
  assert_at_least(tumble(AXIS_Z, 10), 0.99);
}

TEST(a_body_that_is_not_gyroscopic_keeps_its_angular_velocity) {
  KeelWorld *world = make_weightless_world();
  KeelBody body = spin_brick(world, vector(1, 5, 2));
  assert_ok(keel_body_set_gyroscopic(world, body, false));
  run(world, 5 * RATE);
  assert_vector_close(spin_of(world, body), vector(1, 5, 2), 1e-4);
  keel_world_destroy(world);
}
