// Mass, centre of mass and inertia, against the formulas for solids and the parallel axis theorem.
#include "support/build.h"
#include "support/measure.h"

#define PRECISION 1e-4

// Principal axes are not unique, so this compares what the tensors do to each axis. The body must not be turned.
static void assert_mass(const KeelWorld *world, KeelBody body, double mass, Vector center, Vector moments,
                        KeelQuat axes) {
  assert_close(mass_of(world, body).mass, mass, PRECISION);
  assert_vector_near(widen(mass_of(world, body).center), center, 1e-5);
  const Vector probes[] = {AXIS_X, AXIS_Y, AXIS_Z};
  for (size_t i = 0; i < COUNT(probes); i++) {
    Vector expected = rotate(axes, multiply(unrotate(axes, probes[i]), moments));
    assert_vector_close(inertia_times(world, body, probes[i]), expected, PRECISION);
  }
}

static Vector box_moments(double mass, double x, double y, double z) {
  return scale(vector(y * y + z * z, x * x + z * z, x * x + y * y), mass / 12);
}

static Vector evenly(double moment) { return vector(moment, moment, moment); }

TEST(each_solid_has_its_textbook_mass_and_inertia) {
  KeelWorld *world = make_world();
  assert_mass(world, place(world, box(1, 2, 3), ZERO), 6000, ZERO, box_moments(6000, 1, 2, 3), IDENTITY);

  double sphere = 1000 * 4 * PI / 3 * 0.125;
  assert_mass(world, place(world, ball(0.5), ZERO), sphere, ZERO, evenly(0.4 * sphere * 0.25), IDENTITY);
  assert_mass(world, place(world, capsule(0.5, 1), ZERO), sphere, ZERO, evenly(0.4 * sphere * 0.25), IDENTITY);

  // A cylinder 2 m long, and two half spheres whose own centres are 3 r / 8 past its ends.
  double cylinder = 1000 * PI * 0.25 * 2;
  double along = cylinder * 0.25 / 2 + sphere * 0.4 * 0.25;
  double across = cylinder * (3 * 0.25 + 4) / 12 + sphere * (83.0 / 320 * 0.25 + pow(1 + 3 * 0.5 / 8, 2));
  assert_mass(world, place(world, capsule(0.5, 3), ZERO), cylinder + sphere, ZERO, vector(across, along, across),
              IDENTITY);
  keel_world_destroy(world);
}

// Cutting a box in two changes nothing, which checks offsets, rotations and the search for principal axes at once.
TEST(two_parts_of_a_box_weigh_and_turn_like_the_whole) {
  for (int seed = 0; seed < 50; seed++) {
    describe_case("seed %d", seed);
    Dice dice = {(uint64_t)seed};
    KeelWorld *world = make_world();
    KeelBody body = make_bare_body(world, NULL);
    Vector center = roll_vector(&dice, 3);
    double cut = roll(&dice, 0.5, 2.5);
    KeelShapeDef def = keel_shape_def();
    def.rotation = roll_rotation(&dice);
    def.material.density = 250;
    def.position = narrow(add(center, rotate(def.rotation, vector(0, 0, (cut - 3) / 2))));
    attach(world, body, box(1, 2, cut), &def);
    def.position = narrow(add(center, rotate(def.rotation, vector(0, 0, cut / 2))));
    attach(world, body, box(1, 2, 3 - cut), &def);
    assert_mass(world, body, 1500, center, box_moments(1500, 1, 2, 3), def.rotation);
    keel_world_destroy(world);
  }
}

TEST(the_mass_follows_densities_and_the_loss_of_a_shape) {
  KeelWorld *world = make_world();
  KeelBody body = place(world, cube(1), ZERO);
  KeelShape weight = attach_at(world, body, cube(1), vector(4, 0, 0));
  assert_ok(keel_shape_set_material(world, weight, (KeelMaterial){.density = 3000}));
  double spread = 1000 * 3 * 3 + 3000 * 1 * 1;
  assert_mass(world, body, 4000, vector(3, 0, 0), add(evenly(4000.0 / 6), vector(0, spread, spread)), IDENTITY);

  assert_ok(keel_shape_set_material(world, weight, (KeelMaterial){.density = 0}));
  assert_mass(world, body, 1000, ZERO, evenly(1000.0 / 6), IDENTITY);
  assert_ok(keel_shape_set_material(world, weight, (KeelMaterial){.density = 1}));
  assert_ok(keel_shape_destroy(world, weight));
  assert_mass(world, body, 1000, ZERO, evenly(1000.0 / 6), IDENTITY);
  assert_vector_near(position_of(world, body), ZERO, 1e-6);
  keel_world_destroy(world);
}

TEST(a_body_that_weighs_nothing_has_one_kilogram) {
  KeelWorld *world = make_world();
  KeelBody body = make_bare_body(world, NULL);
  assert_mass(world, body, 1, ZERO, evenly(1.0 / 6), IDENTITY);
  KeelShapeDef def = keel_shape_def();
  def.position = vec3(1, 2, 3);
  def.material.density = 0;
  attach(world, body, box(1, 2, 3), &def);
  assert_mass(world, body, 1, vector(1, 2, 3), box_moments(1, 1, 2, 3), IDENTITY);
  keel_world_destroy(world);
}

TEST(kinematic_and_static_bodies_report_the_mass_that_they_would_have) {
  KeelWorld *world = make_world();
  assert_mass(world, place_as(world, KEEL_KINEMATIC, cube(1), ZERO), 1000, ZERO, evenly(1000.0 / 6), IDENTITY);
  assert_mass(world, place_as(world, KEEL_STATIC, cube(1), ZERO), 1000, ZERO, evenly(1000.0 / 6), IDENTITY);
  keel_world_destroy(world);
}

TEST(a_mass_that_is_set_scales_the_inertia_and_outlasts_changes_of_shape) {
  KeelWorld *world = make_world();
  KeelBody body = place(world, cube(1), ZERO);
  assert_ok(keel_body_set_mass(world, body, 12));
  assert_mass(world, body, 12, ZERO, evenly(2), IDENTITY);
  attach_at(world, body, cube(1), AXIS_X);
  assert_mass(world, body, 12, vector(0.5, 0, 0), box_moments(12, 2, 1, 1), IDENTITY);
  keel_world_destroy(world);
}

TEST(all_three_may_be_set_and_reset) {
  KeelWorld *world = make_world();
  KeelBody body = place(world, cube(1), ZERO);
  KeelQuat axes = turn(vector(1, 1, 0), 0.6);
  assert_ok(keel_body_set_inertia(world, body, vec3(3, 4, 5), axes));
  assert_ok(keel_body_set_center_of_mass(world, body, vec3(0, -1, 0)));
  assert_ok(keel_body_set_mass(world, body, 7));
  attach_at(world, body, cube(1), AXIS_X);
  assert_mass(world, body, 7, vector(0, -1, 0), vector(3, 4, 5), axes);

  assert_ok(keel_body_reset_mass(world, body));
  assert_mass(world, body, 2000, vector(0.5, 0, 0), box_moments(2000, 2, 1, 1), IDENTITY);
  assert_vector_near(position_of(world, body), ZERO, 1e-6);
  keel_world_destroy(world);
}

TEST(an_inertia_that_is_set_governs_the_response_to_torque) {
  KeelWorld *world = make_weightless_world();
  KeelBodyDef def = free_body_def(ZERO);
  def.rotation = turn(AXIS_X, 1);
  def.gyroscopic = false;
  KeelBody body = make_body(world, &def, cube(1));
  KeelQuat axes = turn(vector(1, 1, 0), 0.6);
  assert_ok(keel_body_set_inertia(world, body, vec3(3, 4, 5), axes));
  assert_ok(keel_body_add_torque(world, body, vec3(1, 2, 3), KEEL_IMPULSE));
  run(world, 1);
  KeelQuat principal = compose(def.rotation, axes);
  Vector expected = rotate(principal, divide(unrotate(principal, vector(1, 2, 3)), vector(3, 4, 5)));
  assert_vector_close(spin_of(world, body), expected, PRECISION);
  keel_world_destroy(world);
}

TEST(moving_the_centre_of_mass_changes_neither_pose_nor_motion_nor_inertia) {
  KeelWorld *world = make_world();
  KeelBodyDef def = free_body_def(vector(5, 6, 7));
  def.rotation = turn(vector(1, 2, 3), 1);
  def.velocity = vector(1, 0, -2);
  def.angular_velocity = vec3(3, 1, 2);
  KeelBody body = make_body(world, &def, box(1, 2, 3));
  Vector momentum = inertia_times(world, body, AXIS_X);
  assert_ok(keel_body_set_center_of_mass(world, body, vec3(0.5, -1, 2)));

  assert_vector_near(position_of(world, body), def.position, 1e-6);
  assert_vector_close(inertia_times(world, body, AXIS_X), momentum, PRECISION);
  Vector arm = {2, -1, 4};
  KeelVelocity velocity;
  assert_ok(keel_body_get_point_velocity(world, body, add(def.position, arm), &velocity));
  assert_vector_near(velocity, add(def.velocity, cross(widen(def.angular_velocity), arm)), 1e-5);
  keel_world_destroy(world);
}

TEST(a_ball_with_a_low_centre_of_mass_rights_itself) {
  KeelWorld *world = make_world();
  make_ground(world);
  KeelBodyDef def = keel_body_def();
  def.position = vector(0, 0.5, 0);
  def.rotation = turn(AXIS_Z, 1);
  def.angular_drag = 2;
  KeelBody body = make_body(world, &def, ball(0.5));
  assert_ok(keel_body_set_center_of_mass(world, body, vec3(0, -0.3, 0)));
  run(world, 10 * RATE);
  assert_at_most(angle_between(rotation_of(world, body), IDENTITY), 0.05);
  assert_near(position_of(world, body).y, 0.5, 0.005);
  keel_world_destroy(world);
}

TEST(the_centre_alone_may_be_reset_and_then_follows_the_shapes_again) {
  KeelWorld *world = make_weightless_world();
  KeelBody body = place(world, cube(1), ZERO), marker = make_bare_body(world, NULL);
  assert_ok(keel_body_set_mass(world, body, 7));
  assert_ok(keel_body_set_velocity(world, marker, AXIS_X));
  assert_ok(keel_body_center_on_body(world, body, marker, true));
  run(world, RATE);
  assert_vector_near(widen(mass_of(world, body).center), AXIS_X, 1e-4);

  assert_ok(keel_body_reset_center_of_mass(world, body));
  attach_at(world, body, cube(1), vector(0, 3, 0));
  run(world, RATE);
  assert_vector_near(widen(mass_of(world, body).center), vector(0, 1.5, 0), 1e-6);
  assert_near(mass_of(world, body).mass, 7, 0);
  keel_world_destroy(world);
}
