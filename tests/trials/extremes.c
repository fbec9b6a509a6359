// Sizes from a centimetre to ten kilometres, spins of 1,000 rad/s, and triangles with no area.
#include "support/joints.h"
#include "trials/watch.h"

#include <string.h>

TEST(bodies_of_any_size_land_and_stay) {
  for (int power = -2; power <= 4; power++) {
    double size = pow(10, power);
    for (KeelShapeKind kind = KEEL_BOX; kind <= KEEL_HULL; kind++) {
      describe_case("kind %d of %g m", kind, size);
      KeelWorld *world = make_world();
      place_as(world, KEEL_STATIC, box(5e4, 1e3, 5e4), vector(0, -500, 0));
      double drop = fmin(size, 1);
      KeelBody body = place(world, (Solid){kind, {size, size, size}}, vector(0, size / 2 + drop, 0));
      assert_at_most(watch(world, &body, 1, 4).speed, sqrt(2 * GRAVITY * drop) + GRAVITY * DT);
      assert_holds(all_asleep(world, &body, 1));
      assert_vector_near(position_of(world, body), vector(0, size / 2, 0), fmin(0.1 * size, 0.002));
      keel_world_destroy(world);
    }
  }
}

// Its last step may be longer than it is.
TEST(a_centimetre_does_not_sink_in_as_it_lands) {
  for (int height = 1; height <= 20; height++) {
    describe_case("from %d half centimetres", height);
    KeelWorld *world = make_world();
    make_ground(world);
    KeelBody body = place(world, cube(0.01), vector(0, 0.005 + 0.005 * height, 0));
    for (int step = 0; step < 12; step++) run(world, 1), assert_at_least(position_of(world, body).y, 0.0045);
    keel_world_destroy(world);
  }
}

// A float resolves 0.5 mm at that distance.
TEST(a_centimetre_rests_on_ten_kilometres) {
  const KeelShapeKind grounds[] = {KEEL_BOX, KEEL_CYLINDER, KEEL_HULL, KEEL_MESH};
  for (size_t i = 0; i < COUNT(grounds); i++) {
    for (KeelShapeKind kind = KEEL_BOX; kind <= KEEL_HULL; kind++) {
      describe_case("kind %d on kind %d", kind, grounds[i]);
      KeelWorld *world = make_world();
      place_as(world, KEEL_STATIC, (Solid){grounds[i], {1e4, 1e4, 1e4}}, vector(0, -5e3, 0));
      KeelBody body = place(world, (Solid){kind, {0.01, 0.01, 0.01}}, vector(3000, 0.055, 1000));
      assert_at_most(watch(world, &body, 1, 3).speed, sqrt(2 * GRAVITY * 0.05) + GRAVITY * DT);
      assert_near(position_of(world, body).y, 0.005, 0.002);
      keel_world_destroy(world);
    }
  }
}

TEST(stacks_of_any_size_stand) {
  for (int power = -2; power <= 4; power++) {
    double size = pow(10, power);
    describe_case("%g m", size);
    KeelWorld *world = make_world();
    place_as(world, KEEL_STATIC, box(5 * size, size, 5 * size), vector(0, -size / 2, 0));
    KeelBody boxes[5];
    for (size_t i = 0; i < COUNT(boxes); i++)
      boxes[i] = place(world, cube(size), vector(0, ((double)i + 0.5) * size, 0));
    assert_at_most(watch(world, boxes, COUNT(boxes), 5).speed, 0.5);
    assert_vector_near(position_of(world, boxes[4]), vector(0, 4.5 * size, 0), fmin(0.2 * size, 0.01));
    assert_holds(all_asleep(world, boxes, COUNT(boxes)));
    keel_world_destroy(world);
  }
}

TEST(a_free_body_at_a_thousand_radians_a_second_keeps_its_energy_and_momentum) {
  for (int rate = 10; rate <= 1000; rate *= 10) {
    describe_case("rate %d", rate);
    KeelWorld *world = make_world_at(rate);
    KeelBodyDef def = free_body_def(ZERO);
    def.use_gravity = false;
    def.angular_velocity = vec3(10, 1000, 10); // about the middle axis, so that it tumbles
    KeelBody body = make_body(world, &def, box(1, 2, 3));
    double energy = kinetic_energy_of(world, body), momentum = length(angular_momentum_of(world, body));
    watch(world, &body, 1, 2);
    assert_close(kinetic_energy_of(world, body), energy, 0.01);
    assert_close(length(angular_momentum_of(world, body)), momentum, 0.01);
    keel_world_destroy(world);
  }
}

TEST(such_a_body_gains_no_energy_from_the_ground_and_stays_above_it) {
  Dice dice = {1};
  for (KeelShapeKind kind = KEEL_BOX; kind <= KEEL_MESH; kind++) {
    for (int trial = 0; trial < 4; trial++) {
      describe_case("kind %d, trial %d", kind, trial);
      KeelWorld *world = make_world();
      place_as(world, KEEL_STATIC, box(1e4, 1, 1e4), vector(0, -0.5, 0));
      KeelBodyDef def = free_body_def(vector(0, 0.5, 0));
      def.angular_velocity = narrow(scale(trial ? unit(roll_vector(&dice, 1)) : AXIS_Y, 1000));
      KeelBody body = make_body(world, &def, (Solid){kind, {1, 1, 1}});
      double energy = energy_of(world, &body, 1);
      assert_at_most(watch(world, &body, 1, 2).energy, 1.01 * energy);
      assert_at_least(position_of(world, body).y, 0.4);
      keel_world_destroy(world);
    }
  }
}

TEST(a_rotor_at_that_speed_turns_true_on_its_stand) {
  for (int rate = 10; rate <= 1000; rate *= 10) {
    describe_case("rate %d", rate);
    KeelWorld *world = make_world_at(rate);
    make_ground(world);
    KeelBodyDef def = free_body_def(vector(0, 1.5, 0));
    def.angular_velocity = vec3(0, 1000, 0);
    KeelBody bodies[] = {make_body(world, &def, box(2, 0.05, 0.2)), place(world, cube(1), vector(0, 0.5, 0))};
    KeelJointDef hinge = joint_at(world, KEEL_HINGE_JOINT, bodies[0], bodies[1], def.position, AXIS_Y);
    make_joint(world, &hinge);
    assert_at_most(watch(world, bodies, COUNT(bodies), 2).speed, 0.05);
    assert_vector_close(spin_of(world, bodies[0]), vector(0, 1000, 0), 0.01);
    keel_world_destroy(world);
  }
}

// A square of two triangles, and with `slivers` a litter of points, lines and hairs on it.
static Vector slide_over(KeelShapeKind kind, bool slivers) {
  const KeelVec3 vertices[] = {{-9, 0, -9}, {9, 0, -9},        {-9, 0, 9},    {9, 0, 9}, {0, 0, 0},
                               {0, 0, 0},   {1e-7f, 0, 1e-7f}, {0, 1e-9f, 0}, {2, 0, -2}};
  const uint32_t indices[] = {0, 2, 1, 1, 2, 3, 0, 0, 0, 4, 5, 6, 1, 4, 2, 0, 4, 3, 0, 3, 7, 1, 8, 2, 1, 1, 2};
  KeelAsset *mesh = keel_mesh_create(&(KeelMeshDef){.vertices = vertices,
                                                    .vertex_count = COUNT(vertices),
                                                    .indices = indices,
                                                    .triangle_count = slivers ? COUNT(indices) / 3 : 2},
                                     NULL, NULL);
  KeelWorld *world = make_world();
  KeelBodyDef def = keel_body_def();
  def.type = KEEL_STATIC;
  assert_holds(keel_body_add_asset(world, make_bare_body(world, &def), mesh, vec3(1, 1, 1), NULL).value);
  keel_asset_release(mesh);
  def = free_body_def(vector(-2, 0.5, -2.2));
  def.velocity = vector(2, 0, 2);
  KeelBody body = make_body(world, &def, (Solid){kind, {1, 1, 1}});
  set_surface(world, body, 0, 0);
  watch(world, &body, 1, 2);
  Vector velocity = velocity_of(world, body);
  keel_world_destroy(world);
  return velocity;
}

TEST(triangles_with_no_area_catch_nothing) {
  for (KeelShapeKind kind = KEEL_BOX; kind <= KEEL_HULL; kind++) {
    describe_case("kind %d", kind);
    assert_vector_near(slide_over(kind, false), vector(2, 0, 2), 0.02);
    assert_vector_near(slide_over(kind, true), vector(2, 0, 2), 0.02);
  }
}

// It is thrown past the limit on spin, with a joint and a contact that must not pass that on.
TEST(a_body_that_leaves_the_limits_is_named_and_spoils_nothing_else) {
  KeelWorld *world = make_world();
  make_ground(world);
  KeelBody bystander = place(world, cube(1), vector(5, 0.5, 0)), top = place(world, ball(0.5), vector(0, 0.5, 0));
  KeelBody tethered = place(world, cube(1), vector(0, 0.5, 3));
  KeelJointDef tether = joint_at(world, KEEL_BALL_JOINT, top, tethered, vector(0, 0.5, 0), AXIS_Y);
  make_joint(world, &tether);
  assert_ok(keel_body_set_angular_velocity(world, top, vec3(0, KEEL_MAX_SPIN, 0)));
  assert_ok(keel_body_add_torque(world, top, vec3(0, KEEL_MAX_SPIN / 2, 0), KEEL_VELOCITY_CHANGE));
  assert_status(keel_world_step(world), KEEL_DIVERGED);
  assert_non_null(strstr(keel_world_error(world)->message, "id 3 "));
  assert_false(def_of(world, top).active);
  KeelBody bodies[] = {bystander, tethered, top};
  assert_at_most(watch(world, bodies, COUNT(bodies), 1).speed, 0.1);

  assert_ok(keel_body_set_active(world, top, true));
  assert_at_most(watch(world, bodies, COUNT(bodies), 1).speed, 0.1);
  keel_world_destroy(world);
}
