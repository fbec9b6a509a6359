// Physical frames are only a change of coordinates.
#include "dock.h"

TEST(a_thrown_ball_follows_the_world_parabola_under_thrust_and_spin) {
  Dice dice = {5};
  for (int round = 0; round < 24; round++) {
    describe_case("round %d", round);
    KeelWorld *world = make_world();
    KeelBodyDef def = free_body_def(roll_vector(&dice, 1000));
    def.rotation = roll_rotation(&dice);
    def.velocity = roll_vector(&dice, 500);
    def.angular_velocity = narrow(roll_vector(&dice, 1));
    def.type = round % 3 ? KEEL_DYNAMIC : KEEL_KINEMATIC;
    KeelFrameDef frame = interior_of(vector(1000, 1000, 1000), true);
    Ship outer = make_carrier(world, def, frame), ship = outer;
    assert_ok(keel_body_set_inertia(world, outer.body, vec3(2, 3, 4), roll_rotation(&dice)));
    assert_ok(keel_body_set_center_of_mass(world, outer.body, narrow(roll_vector(&dice, 5))));
    if (round % 2) {
      def = free_body_def(roll_vector(&dice, 5));
      def.frame = outer.hold;
      def.type = round % 4 == 1 ? KEEL_DYNAMIC : KEEL_KINEMATIC;
      def.angular_velocity = narrow(roll_vector(&dice, 0.5));
      ship = make_carrier(world, def, interior_of(vector(900, 900, 900), true));
    }
    KeelBody shot = launch(world, ship.hold, ball(0.2), roll_vector(&dice, 10), roll_vector(&dice, 10));
    KeelBodyState start = world_state_of(world, shot);
    Vector thrust = roll_vector(&dice, 10), torque = roll_vector(&dice, 0.3);
    for (int step = 1; step <= 2 * RATE; step++) {
      assert_ok(keel_body_add_relative_force(world, outer.body, narrow(thrust), KEEL_ACCELERATION));
      assert_ok(keel_body_add_torque(world, outer.body, narrow(torque), KEEL_ACCELERATION));
      if (round % 3 == 0)
        assert_ok(keel_body_set_velocity(world, outer.body, add(velocity_of(world, outer.body), scale(thrust, DT))));
      run(world, 1);
      double t = step * DT;
      assert_vector_near(world_position_of(world, shot),
                         add(add(start.position, scale(start.velocity, t)), vector(0, -GRAVITY * t * t / 2, 0)), 0.1);
    }
    keel_world_destroy(world);
  }
}

// The ball goes straight at the speed of its radius r, and meets the rim after sqrt(R^2 - r^2) / (w r).
TEST(a_ball_dropped_in_a_habitat_lands_behind) {
  const double rim = 224, rate = 2 * 2 * PI / 60, start = rim - 6;
  KeelWorld *world = make_weightless_world();
  Ship habitat =
      make_carrier(world, steered_def(ZERO, ZERO, vector(0, 0, rate)), interior_of(vector(500, 500, 50), true));
  KeelBody drop = launch(world, habitat.hold, ball(0.05), vector(0, -start, 0), ZERO);
  Vector before = position_of(world, drop), after = before;
  while (length(after) < rim) before = after, run(world, 1), after = position_of(world, drop);
  Vector landing =
      add(before, scale(subtract(after, before), (rim - length(before)) / (length(after) - length(before))));
  double angle = acos(start / rim), behind = rim * (tan(angle) - angle);
  assert_near(behind, 0.953, 0.001);
  assert_near(landing.x, -behind, 0.002);
  keel_world_destroy(world);
}

TEST(cargo_rests_on_the_rim_of_a_habitat_with_its_spin_weight) {
  for (int dynamic = 0; dynamic <= 1; dynamic++) {
    describe_case("dynamic %d", dynamic);
    KeelWorld *world = make_weightless_world();
    assert_ok(keel_world_allow_sleep(world, false));
    KeelBodyDef def = steered_def(ZERO, vector(0, 0, 3000), vector(0, 0, 0.21));
    if (dynamic) def.type = KEEL_DYNAMIC;
    Ship habitat = make_carrier(world, def, interior_of(vector(500, 500, 50), true));
    for (int side = -1; side <= 1; side += 2)
      attach_at(world, habitat.body, box(100, 20, 50), vector(0, side * 234, 0));
    KeelBody crate = launch(world, habitat.hold, box(1, 1, 2), vector(0, -223.5, 0), ZERO);
    run(world, 60 * RATE);
    assert_vector_near(position_of(world, crate), vector(0, -223.5, 0), 0.002);
    assert_at_most(angle_between(rotation_of(world, crate), IDENTITY), 1e-3);
    assert_vector_close(applied_inertia_of(world, crate), vector(0, -0.21 * 0.21 * 223.5, 0), 0.001);
    assert_ok(keel_world_allow_sleep(world, true));
    run(world, RATE);
    assert_holds(is_asleep(world, crate));
    keel_world_destroy(world);
  }
}

TEST(cargo_slides_down_a_tilted_deck) {
  KeelWorld *world = make_world();
  KeelBodyDef def = free_body_def(ZERO);
  def.type = KEEL_STATIC;
  def.rotation = turn(AXIS_Z, radians(20));
  Ship ship = make_carrier(world, def, interior_of(vector(60, 10, 10), true));
  attach_at(world, ship.body, box(60, 1, 10), vector(0, -0.5, 0));
  KeelBody crate = launch(world, ship.hold, cube(1), vector(0, 0.5, 0), ZERO);
  set_surface(world, ship.body, 0.1, 0), set_surface(world, crate, 0.1, 0);
  run(world, 2 * RATE);
  assert_vector_close(velocity_of(world, crate), vector(-2 * 2.433, 0, 0), 0.002);
  keel_world_destroy(world);
}

TEST(a_tumbling_body_keeps_its_angular_momentum_in_a_turning_frame) {
  KeelWorld *world = make_weightless_world();
  Ship ship = make_carrier(world, steered_def(ZERO, ZERO, vector(0.3, 1, 0.2)), interior_of(vector(50, 50, 50), true));
  KeelBody brick = launch(world, ship.hold, box(0.4, 1, 2), ZERO, ZERO);
  assert_ok(keel_body_set_angular_velocity(world, brick, vec3(2, 3, 1)));
  Vector before = total_angular_momentum(world, &brick, 1);
  run(world, 20 * RATE);
  assert_vector_close(total_angular_momentum(world, &brick, 1), before, 0.02);
  keel_world_destroy(world);
}

TEST(cargo_in_a_docked_shuttle_feels_the_motherships_burn) {
  for (int i = 0; i < 8; i++) {
    describe_case("%d", i);
    KeelWorld *world = make_weightless_world();
    KeelFrameDef hangar = interior_of(vector(100, 100, 100), i & 1), cabin = interior_of(vector(60, 60, 60), i & 2);
    hangar.gravity = cabin.gravity = vec3(0, 0, 0);
    hangar.inertia.scale = cabin.inertia.scale = 1;
    Ship mother = make_carrier(world, free_body_def(ZERO), hangar);
    assert_ok(keel_body_set_mass(world, mother.body, 1e9f));
    KeelBodyDef def = free_body_def(vector(0, 0, 5));
    def.frame = mother.hold;
    def.rotation = turn(AXIS_Y, PI / 2);
    def.type = i & 4 ? KEEL_DYNAMIC : KEEL_STATIC;
    Ship shuttle = make_carrier(world, def, cabin);
    assert_ok(keel_body_set_mass(world, shuttle.body, 1e4f));
    KeelJointDef clamp = joint_at(world, KEEL_FIXED_JOINT, shuttle.body, NO_BODY, def.position, AXIS_X);
    make_joint(world, &clamp);
    KeelBody crate = launch(world, shuttle.hold, cube(1), ZERO, ZERO);
    run(world, RATE);
    assert_holds(is_asleep(world, crate));
    Vector halfway = ZERO;
    for (int step = 0; step < 2 * RATE; step++) {
      if (step == RATE) halfway = velocity_of(world, crate);
      assert_ok(keel_body_add_force(world, mother.body, vec3(0, 0, 6), KEEL_ACCELERATION));
      run(world, 1);
    }
    assert_vector_close(subtract(velocity_of(world, crate), halfway), vector(6, 0, 0), 0.005);
    if (i % 4 == 3) assert_at_most(length(world_velocity_of(world, crate)), 0.01);
    keel_world_destroy(world);
  }
}

TEST(an_outsider_that_strikes_a_fitting_pushes_its_carrier) {
  KeelWorld *world = make_weightless_world();
  Ship ship = make_carrier(world, free_body_def(ZERO), interior_of(vector(2, 2, 2), true));
  assert_ok(keel_body_set_mass(world, ship.body, 3000));
  assert_ok(keel_body_set_inertia(world, ship.body, vec3(5e4, 5e4, 5e4), IDENTITY));
  KeelBodyDef def = free_body_def(vector(5, 0, 0));
  def.type = KEEL_STATIC;
  def.frame = ship.hold;
  make_body(world, &def, box(4, 4, 0.5));
  KeelBody bodies[] = {ship.body, launch(world, ROOT_SPACE, ball(0.5), vector(5, 0, -5), vector(0, 0, 4))};
  Vector momentum = total_momentum(world, bodies, 2), angular = total_angular_momentum(world, bodies, 2);
  run(world, 2 * RATE);
  assert_at_least(velocity_of(world, ship.body).z, 0.3);
  assert_vector_close(total_momentum(world, bodies, 2), momentum, 1e-3);
  assert_vector_close(total_angular_momentum(world, bodies, 2), angular, 0.01);
  keel_world_destroy(world);
}

TEST(a_free_body_goes_straight_through_a_frame_that_spins_fast) {
  KeelWorld *world = make_weightless_world();
  Ship ship = make_carrier(world, steered_def(ZERO, ZERO, vector(0, 8, 0)), interior_of(vector(400, 400, 400), true));
  KeelBody shot = launch(world, ship.hold, ball(0.2), vector(10, 0, 0), vector(0, 1, 30));
  run(world, 2 * RATE);
  assert_vector_near(world_position_of(world, shot), vector(10, 2, 2 * (30 - 80)), 0.01);
  keel_world_destroy(world);
}

TEST(characters_and_riders_keep_their_places_on_a_turning_lift_that_reverses) {
  KeelWorld *world = make_world();
  Ship lift = make_carrier(world, steered_def(ZERO, vector(0, 5, 0), AXIS_Y), interior_of(vector(12, 12, 12), true));
  attach_at(world, lift.body, box(10, 1, 10), vector(0, -0.5, 0));
  KeelBodyDef def = free_body_def(vector(3, 0, 0));
  def.frame = lift.hold;
  KeelBody bodies[] = {make_bare_body(world, &def), launch(world, lift.hold, cube(1), vector(-2, 0.5, 0), ZERO)};
  assert_holds(keel_character_create(world, bodies[0], NULL, NULL).value);
  set_surface(world, bodies[1], 0, 0);
  assert_ok(keel_body_set_movement_parent(world, lift.body, &(KeelMovementParentDef){KEEL_INHERIT_POINT}));
  assert_ok(keel_body_ride(world, bodies[1], lift.body));
  for (int step = 1; step <= 10 * RATE; step++) {
    if (step % 100 == 0) assert_ok(keel_body_set_velocity(world, lift.body, scale(velocity_of(world, lift.body), -1)));
    run(world, 1);
    assert_vector_near(position_of(world, bodies[0]), def.position, 0.005);
    assert_vector_near(position_of(world, bodies[1]), vector(-2, 0.5, 0), 0.005);
  }
  keel_world_destroy(world);
}
