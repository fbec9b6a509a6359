// Friction and restitution against the textbook results.
#include "support/build.h"
#include "support/measure.h"

typedef struct Hill {
  KeelWorld *world;
  KeelBody slope, body;
  Vector downhill;
} Hill;

// The slope falls along its own X axis, and faces `heading`. The body rests on it, turned by `pose` against it.
static Hill make_hill(double angle, double heading, Solid solid, double height, KeelQuat pose) {
  KeelWorld *world = make_sleepless_world();
  KeelQuat tilt = compose(turn(AXIS_Y, heading), turn(AXIS_Z, -angle));
  KeelBody slope = make_slope(world, tilt);
  KeelBodyDef def = free_body_def(rotate(tilt, vector(0, height, 0)));
  def.rotation = compose(tilt, pose);
  return (Hill){world, slope, make_body(world, &def, solid), rotate(tilt, AXIS_X)};
}

static Hill make_crate_hill(double angle, double heading, double friction) {
  describe_case("%.1f degrees, heading %g, friction %g", angle * 180 / PI, heading, friction);
  Hill hill = make_hill(angle, heading, box(1, 0.5, 1), 0.25, turn(AXIS_Y, heading / 2));
  set_surface(hill.world, hill.slope, friction, 0);
  set_surface(hill.world, hill.body, friction, 0);
  return hill;
}

// Over one second, after a moment to settle.
static Vector measure_acceleration(Hill hill) {
  run(hill.world, RATE / 4);
  Vector before = velocity_of(hill.world, hill.body);
  run(hill.world, RATE);
  return subtract(velocity_of(hill.world, hill.body), before);
}

TEST(a_box_slides_down_a_slope_by_coulombs_law) {
  const struct {
    double degrees, friction;
  } cases[] = {{10, 0}, {20, 0.2}, {30, 0.3}, {35, 0.6}, {45, 0.6}, {60, 1}};
  for (size_t i = 0; i < COUNT(cases); i++) {
    for (int heading = 0; heading < 3; heading++) {
      double angle = radians(cases[i].degrees);
      Hill hill = make_crate_hill(angle, heading, cases[i].friction);
      double expected = GRAVITY * (sin(angle) - cases[i].friction * cos(angle));
      assert_vector_close(measure_acceleration(hill), scale(hill.downhill, expected), 0.03);
      keel_world_destroy(hill.world);
    }
  }
}

TEST(a_box_does_not_creep_below_the_friction_angle) {
  const double frictions[] = {0.2, 0.6, 1};
  for (size_t i = 0; i < COUNT(frictions); i++) {
    for (int heading = 0; heading < 3; heading++) {
      Hill hill = make_crate_hill(atan(frictions[i]) - radians(2), heading, frictions[i]);
      run(hill.world, RATE);
      Vector settled = position_of(hill.world, hill.body);
      run(hill.world, 10 * RATE);
      assert_vector_near(position_of(hill.world, hill.body), settled, 1e-4);
      keel_world_destroy(hill.world);
    }
  }
}

TEST(two_frictions_combine_as_their_geometric_mean) {
  Hill hill = make_crate_hill(radians(30), 0, 0.9);
  set_surface(hill.world, hill.slope, 0.1, 0);
  double expected = GRAVITY * (sin(radians(30)) - 0.3 * cos(radians(30)));
  assert_vector_close(measure_acceleration(hill), scale(hill.downhill, expected), 0.03);
  keel_world_destroy(hill.world);
}

TEST(a_new_material_applies_to_a_sleeping_contact) {
  Hill hill = make_crate_hill(radians(20), 0, 0.6);
  assert_ok(keel_world_allow_sleep(hill.world, true));
  run(hill.world, 2 * RATE);
  assert_holds(is_asleep(hill.world, hill.body));
  set_surface(hill.world, hill.slope, 0, 0);
  assert_vector_close(measure_acceleration(hill), scale(hill.downhill, GRAVITY * sin(radians(20))), 0.03);
  keel_world_destroy(hill.world);
}

TEST(a_sliding_box_stops_in_the_same_distance_in_any_direction) {
  for (int degrees = 0; degrees <= 90; degrees += 15) {
    describe_case("%d degrees", degrees);
    KeelWorld *world = make_world();
    make_ground(world);
    KeelBody body = place(world, box(1, 0.5, 1), vector(0, 0.25, 0));
    Vector direction = rotate(turn(AXIS_Y, radians(degrees)), AXIS_X);
    assert_ok(keel_body_set_velocity(world, body, scale(direction, 8)));
    run(world, 2 * RATE);
    Vector travelled = subtract(position_of(world, body), vector(0, 0.25, 0));
    assert_vector_close(travelled, scale(direction, 8 * 8 / (2 * 0.6 * GRAVITY)), 0.03);
    keel_world_destroy(world);
  }
}

// The lever arm of friction is the mean distance of the pressure from the centre. That is 0.38 of the side if the
// pressure is even, and 0.71 if it is all at the corners.
TEST(friction_stops_a_box_that_spins_on_the_spot) {
  KeelWorld *world = make_world();
  make_ground(world);
  KeelBody body = place(world, cube(1), vector(0, 0.5, 0));
  run(world, 10);
  assert_ok(keel_body_set_angular_velocity(world, body, vec3(0, 10, 0)));
  run(world, RATE / 5);
  double deceleration = (10 - spin_of(world, body).y) * 5;
  assert_between(deceleration / (0.6 * GRAVITY * 6), 0.37, 0.74);
  run(world, RATE);
  assert_vector_near(spin_of(world, body), ZERO, 1e-3);
  assert_vector_near(position_of(world, body), vector(0, 0.5, 0), 0.01);
  keel_world_destroy(world);
}

TEST(a_ball_rolls_down_a_slope_at_five_sevenths_of_g_sin_theta) {
  for (int degrees = 10; degrees <= 40; degrees += 15) {
    describe_case("%d degrees", degrees);
    Hill hill = make_hill(radians(degrees), 1, ball(0.5), 0.5, IDENTITY);
    double expected = 5.0 / 7 * GRAVITY * sin(radians(degrees));
    assert_vector_close(measure_acceleration(hill), scale(hill.downhill, expected), 0.02);
    assert_close(0.5 * length(spin_of(hill.world, hill.body)), length(velocity_of(hill.world, hill.body)), 0.02);
    keel_world_destroy(hill.world);
  }
}

TEST(a_capsule_rolls_down_a_slope_as_its_inertia_says) {
  Hill hill = make_hill(radians(20), 0, capsule(0.5, 3), 0.5, turn(AXIS_X, PI / 2));
  // A cylinder 2 m long and a sphere, whose volumes go as 3 : 1 and whose I / m r^2 are 1/2 and 2/5.
  double inertia = 0.75 * 0.5 + 0.25 * 0.4;
  double expected = GRAVITY * sin(radians(20)) / (1 + inertia);
  assert_vector_close(measure_acceleration(hill), scale(hill.downhill, expected), 0.02);
  keel_world_destroy(hill.world);
}

TEST(a_sliding_ball_ends_up_rolling_at_five_sevenths_of_its_speed) {
  Hill hill = make_hill(0, 0, ball(0.5), 0.5, IDENTITY);
  assert_ok(keel_body_set_velocity(hill.world, hill.body, vector(7, 0, 0)));
  for (int second = 1; second <= 5; second++) {
    run(hill.world, RATE);
    assert_vector_close(velocity_of(hill.world, hill.body), vector(5, 0, 0), 0.02);
    assert_vector_close(spin_of(hill.world, hill.body), vector(0, 0, -10), 0.02);
  }
  keel_world_destroy(hill.world);
}

// How high the underside of a solid 1 m tall rises after its first impact.
static double measure_bounce(Solid solid, double drop, double restitution, double ground_restitution) {
  describe_case("kind %d from %g m, restitutions %g and %g", solid.kind, drop, restitution, ground_restitution);
  KeelWorld *world = make_world();
  set_surface(world, make_ground(world), 0.6, ground_restitution);
  KeelBody body = place(world, solid, vector(0, drop + 0.5, 0));
  set_surface(world, body, 0.6, restitution);
  int fall = (int)(sqrt(2 * drop / GRAVITY) * RATE) + 2;
  run(world, fall);
  double peak = 0;
  for (int step = 0; step < fall + 2; step++) {
    run(world, 1);
    peak = fmax(peak, position_of(world, body).y - 0.5);
  }
  keel_world_destroy(world);
  return peak;
}

// The heights put the impact at different moments within a step.
TEST(a_bounce_rises_to_e_squared_times_the_drop) {
  const Solid solids[] = {ball(0.5), cube(1), capsule(0.25, 1)};
  const double restitutions[] = {0.3, 0.5, 0.8, 1};
  const double drops[] = {1, 1.5, 2, 3.3, 5, 10};
  for (size_t solid = 0; solid < COUNT(solids); solid++) {
    for (size_t i = 0; i < COUNT(restitutions); i++) {
      for (size_t j = 0; j < COUNT(drops); j++) {
        double expected = restitutions[i] * restitutions[i] * drops[j];
        assert_close(measure_bounce(solids[solid], drops[j], restitutions[i], 0), expected, 0.05);
      }
    }
  }
}

TEST(two_restitutions_combine_as_the_larger) {
  assert_close(measure_bounce(ball(0.5), 5, 0.2, 0.8), 0.64 * 5, 0.05);
  assert_close(measure_bounce(ball(0.5), 5, 0.8, 0.2), 0.64 * 5, 0.05);
}

TEST(without_restitution_nothing_bounces) {
  assert_at_most(measure_bounce(ball(0.5), 5, 0, 0), 0.01);
  assert_at_most(measure_bounce(cube(1), 5, 0, 0), 0.01);
}

TEST(a_bouncy_ball_comes_to_rest) {
  KeelWorld *world = make_world();
  make_ground(world);
  KeelBody body = place(world, ball(0.5), vector(0, 2.5, 0));
  set_surface(world, body, 0.6, 0.8);
  // The bounces sum to sqrt(2 h / g) (1 + e) / (1 - e), which is 5.7 s.
  run(world, 8 * RATE);
  assert_holds(is_asleep(world, body));
  assert_near(position_of(world, body).y, 0.5, 0.005);
  keel_world_destroy(world);
}
