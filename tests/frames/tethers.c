// Joints across the boundary of a frame.
#include "dock.h"

static KeelJoint tie_rope(KeelWorld *world, KeelBody a, KeelBody b, Vector at_a, Vector at_b, double rope) {
  KeelJointDef def = keel_joint_def(KEEL_DISTANCE_JOINT, a, b);
  assert_ok(keel_joint_def_span(world, &def, at_a, at_b));
  def.limits[KEEL_DISTANCE] = keel_limit(0, (float)rope);
  def.collide = true;
  return make_joint(world, &def);
}

TEST(a_rope_from_a_carrier_holds_a_crate_that_is_thrown_out_and_hauled_in) {
  for (int physical = 0; physical <= 1; physical++) {
    describe_case("physical %d", physical);
    KeelWorld *world = make_weightless_world();
    KeelBodyDef def = free_body_def(ZERO);
    def.velocity = vector(0, 0, 200);
    def.rotation = turn(AXIS_Y, PI / 2);
    KeelFrameDef frame = interior_of(vector(6, 6, 6), physical);
    frame.gravity = vec3(0, 0, 0);
    Ship ship = make_carrier(world, def, frame);
    assert_ok(keel_body_set_mass(world, ship.body, 3000));
    KeelBody crate = launch(world, ship.hold, cube(1), AXIS_X, vector(4, 0, 0));
    KeelJoint rope = tie_rope(world, crate, ship.body, AXIS_X, ZERO, 8);
    run(world, 3 * RATE);
    assert_holds(is_in(world, crate, ROOT_SPACE));
    assert_near(joint_state_of(world, rope).measures[KEEL_DISTANCE], 8, 0.02);
    assert_vector_near(velocity_of(world, ship.body), vector(0, 0, 199), 0.01);

    assert_ok(keel_joint_set_motor(world, rope, KEEL_DISTANCE, keel_servo_motor(1, 2, 1e4f)));
    run(world, 6 * RATE);
    assert_holds(is_in(world, crate, ship.hold));
    assert_vector_near(position_of(world, crate), AXIS_X, 0.02);
    KeelJointDef now;
    size_t count;
    assert_ok(keel_joint_get_def(world, rope, &now));
    assert_ok(keel_body_get_joints(world, ship.body, NULL, 0, &count));
    assert_holds(now.b.value == ship.body.value && count == 1);
    if (physical) assert_vector_near(velocity_of(world, ship.body), vector(0, 0, 199), 0.01);
    assert_ok(keel_body_destroy(world, ship.body));
    assert_holds(!keel_joint_exists(world, rope));
    keel_world_destroy(world);
  }
}

TEST(a_jointed_group_crosses_when_all_of_it_may) {
  KeelWorld *world = make_weightless_world();
  KeelBodyDef def = steered_def(ZERO, ZERO, ZERO);
  def.rotation = turn(AXIS_X, 1);
  Ship ship = make_carrier(world, def, interior_of(vector(10, 10, 10), true));
  KeelBody links[3];
  for (int i = 0; i < 3; i++) {
    links[i] = launch(world, ROOT_SPACE, box(1.8, 0.3, 0.3), vector(-6.01 - 2 * i, 0, 0), vector(2, 0, 0));
    KeelJointDef hinge =
        i ? joint_at(world, KEEL_HINGE_JOINT, links[i], links[i - 1], vector(-5.01 - 2 * i, 0, 0), AXIS_Y)
          : (KeelJointDef){0};
    if (i) make_joint(world, &hinge);
  }
  for (int step = 1; step <= 9 * RATE; step++) {
    run(world, 1);
    describe_case("step %d", step);
    double tail = -10.01 + 2 * step * DT;
    for (int i = 0; i < 3; i++) assert_holds(is_in(world, links[i], ship.hold) == (tail >= -5 && tail <= 5.35));
    assert_holds(crossings_of(world) % 3 == 0);
    assert_vector_near(world_position_of(world, links[2]), vector(tail, 0, 0), 1e-3);
  }
  keel_world_destroy(world);
}

TEST(a_pendulum_swings_alike_whichever_spaces_its_ends_are_in) {
  Vector expected = ZERO;
  for (int i = 0; i < 8; i++) {
    describe_case("%d", i);
    KeelWorld *world = make_world();
    KeelBodyDef def = steered_def(vector(3, 1, 2), ZERO, ZERO);
    def.rotation = turn(vector(1, 2, 3), 1);
    Ship ship = make_carrier(world, def, interior_of(vector(30, 30, 30), true));
    KeelBody arms[] = {launch(world, ROOT_SPACE, box(1, 0.2, 0.2), vector(0.5, 0, 0), ZERO),
                       launch(world, ROOT_SPACE, box(1, 0.2, 0.2), vector(1.5, 0, 0), ZERO)};
    KeelJointDef top = joint_at(world, KEEL_HINGE_JOINT, arms[0], NO_BODY, ZERO, AXIS_Z);
    KeelJointDef elbow = joint_at(world, i & 4 ? KEEL_BALL_JOINT : KEEL_HINGE_JOINT, arms[1], arms[0], AXIS_X, AXIS_Z);
    make_joint(world, &top);
    KeelJoint joint = make_joint(world, &elbow);
    for (int arm = 0; arm < 2; arm++) {
      assert_ok(keel_body_set_cross(world, arms[arm], false));
      if (i >> arm & 1) assert_ok(keel_body_set_frame(world, arms[arm], ship.hold));
    }
    run(world, RATE);
    if (i == 0) expected = world_position_of(world, arms[1]);
    assert_vector_near(world_position_of(world, arms[1]), expected, 0.005);
    KeelJointState state = joint_state_of(world, joint);
    assert_vector_near(state.mount_a.position, state.mount_b.position, 0.002);
    keel_world_destroy(world);
  }
}

TEST(cargo_tows_a_crate_outside_and_wakes_when_the_ship_moves_off) {
  KeelWorld *world = make_weightless_world();
  Ship ship = make_bubble(world, vector(6, 6, 6), ZERO, ZERO, ZERO);
  KeelBodyDef def = free_body_def(ZERO);
  def.type = KEEL_STATIC;
  def.frame = ship.hold;
  KeelBody bollard = make_body(world, &def, cube(1)),
           crate = launch(world, ROOT_SPACE, cube(1), vector(0, 0, -10), ZERO);
  KeelJoint rope = tie_rope(world, crate, bollard, vector(0, 0, -10), ZERO, 10);
  run(world, 2 * RATE);
  assert_holds(is_asleep(world, crate));
  for (int step = 1; step <= 2 * RATE; step++) {
    assert_ok(keel_body_set_velocity(world, ship.body, vector(0, 0, 3 * step * DT)));
    run(world, 1);
  }
  assert_near(position_of(world, ship.body).z - position_of(world, crate).z, 10, 0.01);
  assert_vector_close(widen(joint_state_of(world, rope).force), vector(0, 0, 3000), 0.02);
  keel_world_destroy(world);
}

TEST(a_lamp_that_hangs_in_a_physical_frame_weighs_on_the_carrier) {
  KeelWorld *world = make_weightless_world();
  Ship ship = make_ship(world, ZERO, ZERO);
  assert_ok(keel_body_set_mass(world, ship.body, 1000));
  set_physical(world, ship.hold);
  KeelBody lamp = launch(world, ship.hold, cube(1), vector(0, 2, 0), ZERO);
  KeelJointDef def = joint_at(world, KEEL_BALL_JOINT, lamp, NO_BODY, vector(0, 4, 0), AXIS_X);
  KeelJoint joint = make_joint(world, &def);
  for (int step = 0; step < 2 * RATE; step++) {
    assert_ok(keel_body_add_force(world, ship.body, vec3(0, 8000, 0), KEEL_FORCE));
    run(world, 1);
  }
  assert_vector_close(velocity_of(world, ship.body), vector(0, 8, 0), 1e-3);
  assert_vector_close(widen(joint_state_of(world, joint).force), vector(0, 4000, 0), 0.01);
  assert_ok(keel_joint_get_def(world, joint, &def));
  assert_holds(!def.b.value);
  keel_world_destroy(world);
}
