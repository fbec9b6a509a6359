// Characters in frames, and which way is up.
#include "movers/course.h"

static Vector reported_up(const KeelWorld *world, KeelBody character) {
  return widen(character_state_of(world, character).up);
}

TEST(it_walks_at_its_wanted_speed_in_a_ship_that_tumbles_at_two_kilometres_a_second) {
  KeelWorld *world = make_world();
  Ship ship = make_ship(world, ZERO, vector(0, 0, 2000));
  assert_ok(keel_body_set_angular_velocity(world, ship.body, vec3(0.4, 0.7, 0.3)));
  KeelBody walker = make_character(world, ship.hold, vector(-2, 0, -6), NULL);
  Vector wanted = vector(0.6, 0, 2);
  walk(world, walker, wanted, 10);
  for (int step = 0; step < 5 * RATE; step++) {
    assert_ok(keel_body_add_relative_force(world, ship.body, vec3(0, 0, 6), KEEL_ACCELERATION));
    assert_int_equal(walk(world, walker, wanted, 1), 0);
    assert_vector_near(velocity_of(world, walker), wanted, 1e-3);
  }
  assert_at_least(length(applied_inertia_of(world, walker)), 1);
  assert_vector_near(reported_up(world, walker), AXIS_Y, 1e-5);
  assert_holds(character_state_of(world, walker).ground.value == ship.body.value);
  keel_world_destroy(world);
}

TEST(it_starts_upright_on_its_feet_under_any_gravity_and_turns_as_that_does) {
  const Vector ups[] = {{1, 0, 0}, {0, -1, 0}, {0.6, 0, -0.8}};
  for (size_t i = 0; i < COUNT(ups); i++) {
    describe_case("up %zu", i);
    KeelWorld *world = make_world();
    assert_ok(keel_world_set_gravity(world, narrow(scale(ups[i], -GRAVITY))));
    make_slope(world, ups[i].y < 0 ? turn(AXIS_X, PI) : turn(cross(AXIS_Y, ups[i]), PI / 2));
    KeelBody walker = place_character(world, ZERO);
    Vector wanted = scale(unit(cross(ups[i], vector(1, 2, 3))), 2);
    assert_int_equal(walk(world, walker, wanted, RATE), 0);
    assert_vector_near(reported_up(world, walker), ups[i], 1e-4);
    assert_vector_near(position_of(world, walker), scale(wanted, distance_walked(1, RATE) - 1 / ACCELERATION / 2),
                       0.01);

    run(world, RATE);
    Vector leaning = rotate(turn(wanted, 0.5), ups[i]);
    assert_ok(keel_world_set_gravity(world, narrow(scale(leaning, -GRAVITY))));
    run(world, 2);
    assert_near(acos(dot(reported_up(world, walker), ups[i])), 6 * 2 * DT, 1e-3);
    assert_int_equal(walk(world, walker, ZERO, RATE), 0);
    assert_vector_near(reported_up(world, walker), leaning, 1e-4);
    keel_world_destroy(world);
  }
}

TEST(an_up_that_is_set_by_hand_overrules_gravity) {
  KeelWorld *world = make_world();
  KeelQuat tilt = turn(AXIS_Z, radians(65));
  make_slope(world, tilt);
  KeelCharacterDef def = keel_character_def();
  def.up = narrow(scale(rotate(tilt, AXIS_Y), 7));
  KeelBody walker = make_character(world, ROOT_SPACE, ZERO, &def);
  Vector wanted = rotate(tilt, vector(2, 0, 0));
  assert_int_equal(walk(world, walker, wanted, RATE), 0);
  assert_vector_near(velocity_of(world, walker), wanted, 1e-3);
  assert_vector_near(reported_up(world, walker), rotate(tilt, AXIS_Y), 1e-4);
  keel_world_destroy(world);
}

static KeelFrame frame_of(const KeelWorld *world, KeelBody body) {
  KeelFrame frame;
  assert_ok(keel_body_get_frame(world, body, &frame));
  return frame;
}

static KeelFrame give_frame(KeelWorld *world, KeelBody carrier, Vector size, Vector center, bool physical) {
  KeelFrameDef def = keel_frame_def();
  def.size = narrow(size), def.center = narrow(center), def.physical = physical;
  KeelFrame frame = keel_frame_create(world, carrier, &def);
  assert_holds(frame.value);
  return frame;
}

// The velocity is in the axes of a guide, whatever space the character is in.
static int walk_along(KeelWorld *world, KeelBody character, KeelBody guide, Vector velocity) {
  KeelQuat space = compose(world_state_of(world, character).rotation, inverse(rotation_of(world, character)));
  return walk(world, character, unrotate(space, rotate(world_state_of(world, guide).rotation, velocity)), 1);
}

TEST(it_walks_through_a_frame_on_a_moving_deck_without_a_hitch) {
  for (int kind = 0; kind < 4; kind++) {
    describe_case("kind %d", kind);
    KeelWorld *world = make_world();
    KeelBody deck =
        make_platform(world, kind % 2 ? KEEL_DYNAMIC : KEEL_KINEMATIC, vector(200, 0, 0), vector(0, 0.1, 0));
    assert_ok(keel_body_set_mass(world, deck, 1e9f));
    attach_at(world, deck, box(3, 0.2, 9), vector(3.4, 0.1, 0)); // a step where it leaves
    KeelFrame cabin = give_frame(world, deck, vector(4, 6, 9), vector(0, 2, 0), kind >= 2);
    KeelBody walker = place_character(world, vector(-5, 0, 0));
    int inside = 0;
    for (int step = 0; step < 6 * RATE; step++) {
      Vector before = world_position_on(world, walker, deck);
      assert_int_equal(walk_along(world, walker, deck, vector(2, 0, 0)), 0);
      Vector moved = subtract(world_position_on(world, walker, deck), before);
      if (step > 5) assert_vector_near(vector(moved.x, 0, moved.z), vector(2 * DT, 0, 0), 0.03 * 2 * DT);
      inside += frame_of(world, walker).value == cabin.value;
    }
    assert_near(inside * 2 * DT, 4 + 0.35, 0.1);
    assert_near(world_position_on(world, walker, deck).y, 0, 1e-3);
    keel_world_destroy(world);
  }
}

TEST(it_boards_a_landed_ship_by_a_step_and_walks_on_ground_that_reaches_into_the_frame) {
  for (int physical = 0; physical < 2; physical++) {
    describe_case("physical %d", physical);
    KeelWorld *world = make_world();
    KeelBody ground = make_ground(world);
    KeelBodyDef def = free_body_def(vector(0, 0.15, 0));
    def.rotation = turn(AXIS_Y, 2);
    KeelBody ship = make_body(world, &def, box(4, 0.3, 4));
    KeelFrame frame = give_frame(world, ship, vector(8, 6, 8), vector(0, 2, 0), physical);
    KeelBody walker = place_character(world, vector(-7, 0, 0));
    for (int step = 1; step <= 7 * RATE; step++) {
      assert_int_equal(walk_along(world, walker, ground, vector(2, 0, 0)), 0);
      Vector feet = world_state_of(world, walker).position;
      assert_near(feet.x, distance_walked(2, step) - 7, step < 4 ? 0.05 : 0.02);
      if (fabs(feet.x) < 1 || fabs(feet.x) > 3) assert_near(feet.y, fabs(feet.x) < 1 ? 0.3 : 0, 2e-3);
      if (fabs(feet.x) < 3.5) assert_holds(frame_of(world, walker).value == frame.value);
    }
    assert_holds(!frame_of(world, walker).value);
    keel_world_destroy(world);
  }
}

// A ring about the Z axis, of flat slabs, that has 1 g on the inside at `radius`.
static KeelFrame make_habitat(KeelWorld *world, double radius, int slabs) {
  KeelBodyDef def = free_body_def(ZERO);
  KeelBody ring = make_bare_body(world, &def);
  for (int i = 0; i < slabs; i++) {
    KeelShapeDef shape = keel_shape_def();
    shape.rotation = turn(AXIS_Z, 2 * PI * i / slabs);
    shape.position = narrow(rotate(shape.rotation, vector(0, -radius - 0.5, 0)));
    attach(world, ring, box(2.2 * radius * tan(PI / slabs), 1, 10), &shape);
  }
  assert_ok(keel_body_set_angular_velocity(world, ring, vec3(0, 0, sqrt(GRAVITY / radius))));
  return give_frame(world, ring, vector(2 * radius + 4, 2 * radius + 4, 10), ZERO, true);
}

TEST(it_walks_all_round_the_inside_of_a_spinning_habitat_either_way) {
  const double radius = 12;
  const int slabs = 48;
  for (int way = -1; way <= 1; way += 2) {
    describe_case("way %d", way);
    KeelWorld *world = make_weightless_world();
    KeelBody walker = make_character(world, make_habitat(world, radius, slabs), vector(0, radius, 0), NULL);
    run(world, 1); // which stands it up, so that it sets off the right way
    // Its level speed is square to the radius, so a lap is that radius summed over the angle, and along a slab it
    // grows.
    double lap = 2 * slabs * (radius - RADIUS) * asinh(tan(PI / slabs));
    int steps = (int)((lap / 4 + 4 / ACCELERATION / 2) * RATE);
    for (int step = 0; step < steps; step++) {
      assert_int_equal(walk(world, walker, scale(cross(AXIS_Z, reported_up(world, walker)), 4 * way), 1), 0);
      assert_vector_near(reported_up(world, walker), scale(unit(position_of(world, walker)), -1), 0.002);
    }
    double left = (lap - distance_walked(4, steps)) * radius / (radius - RADIUS);
    assert_vector_near(position_of(world, walker), vector(-way * left, radius, 0), 4 * DT / 2);
    run(world, 2 * RATE);
    assert_holds(is_asleep(world, walker));
    keel_world_destroy(world);
  }
}

TEST(in_a_physical_frame_its_steps_and_jumps_push_the_ship_back) {
  KeelWorld *world = make_weightless_world();
  KeelBody ship = make_platform(world, KEEL_DYNAMIC, ZERO, ZERO);
  assert_ok(keel_body_set_mass(world, ship, 920));
  assert_ok(keel_body_set_locks(world, ship, KEEL_LOCK_ROTATION));
  KeelBody walker =
      make_character(world, give_frame(world, ship, vector(30, 9, 30), vector(0, 4, 0), true), ZERO, NULL);
  for (int step = 1; step <= 3 * RATE; step++) {
    assert_ok(keel_body_add_force(world, ship, vec3(0, 8000, 0), KEEL_FORCE));
    if (step == RATE) assert_ok(keel_character_jump(world, walker, 3));
    walk(world, walker, vector(step > 10 ? 2 : 0, 0, 0), 1);
    Vector momentum = add(momentum_of(world, ship), scale(world_state_of(world, walker).velocity, MASS));
    assert_vector_near(momentum, vector(0, 8000 * step * DT, 0), 0.001 * 8000 * step * DT);
  }
  assert_near(velocity_of(world, walker).x, 2, 1e-3);
  assert_close(velocity_of(world, ship).x, -2 * MASS / (920 + MASS), 0.01);
  keel_world_destroy(world);
}

TEST(a_rider_stays_with_its_parent_as_both_pass_through_a_frame) {
  KeelWorld *world = make_world();
  KeelBodyDef def = free_body_def(vector(10, 0, 0));
  def.type = KEEL_KINEMATIC, def.angular_velocity = vec3(0.3, 0.5, 0);
  KeelFrame cloud = give_frame(world, make_bare_body(world, &def), vector(8, 8, 8), ZERO, true);
  KeelBody parent = place_as(world, KEEL_KINEMATIC, ball(0.2), ZERO);
  KeelBody rider = place_as(world, KEEL_KINEMATIC, ball(0.2), vector(2, 1, 0));
  assert_ok(keel_body_set_velocity(world, parent, vector(8, 0, 0)));
  mark_parent(world, parent, KEEL_INHERIT_POINT);
  assert_ok(keel_body_ride(world, rider, parent));
  int apart = 0;
  for (int step = 0; step < 4 * RATE; step++) {
    run(world, 1);
    apart += (frame_of(world, rider).value == cloud.value) != (frame_of(world, parent).value == cloud.value);
    assert_vector_near(world_position_on(world, rider, parent), vector(2, 1, 0), 2e-3);
  }
  assert_at_least(apart, 10);
  keel_world_destroy(world);
}

TEST(it_walks_round_a_small_planet_and_comes_down_from_a_jump_on_the_far_side) {
  const double radius = 8;
  KeelWorld *world = make_weightless_world();
  place_as(world, KEEL_STATIC, ball(radius), ZERO);
  KeelZoneDef zone = keel_zone_def();
  zone.pull = KEEL_PULL_CENTER;
  KeelProbe volume = keel_sphere_probe(ZERO, 50);
  assert_holds(keel_zone_create(world, &zone, &volume, 1).value);
  KeelBody walker = place_character(world, vector(radius, 0, 0));
  int steps = (int)(PI * (radius + RADIUS) / 3 * RATE);
  for (int step = 0; step < steps; step++) {
    assert_int_equal(walk(world, walker, scale(cross(AXIS_Z, reported_up(world, walker)), 3), 1), 0);
    assert_near(length(position_of(world, walker)), radius, 2e-3);
    assert_vector_near(reported_up(world, walker), unit(position_of(world, walker)), 0.01);
  }
  run(world, RATE / 4);
  Vector feet = position_of(world, walker);
  assert_vector_near(feet, vector(-radius, 0, 0), 0.005 * PI * radius);
  assert_ok(keel_character_jump(world, walker, 4));
  assert_near(walk(world, walker, ZERO, 2 * RATE) * DT, 2 * 4 / GRAVITY, 1.5 * DT);
  assert_vector_near(position_of(world, walker), feet, 2e-3);
  assert_holds(is_asleep(world, walker));
  keel_world_destroy(world);
}

TEST(it_starts_on_its_feet_in_a_turning_ship_whose_thrust_is_all_its_gravity) {
  KeelWorld *world = make_weightless_world();
  KeelBody ship = make_platform(world, KEEL_DYNAMIC, ZERO, vector(0.2, 0.3, 0.1));
  KeelFrame cabin = give_frame(world, ship, vector(30, 9, 30), vector(0, 4, 0), true);
  KeelBody walker = make_character(world, cabin, vector(0, 0, -5), NULL);
  for (int step = 0; step < RATE; step++) {
    assert_ok(keel_body_add_relative_force(world, ship, vec3(0, GRAVITY, 0), KEEL_ACCELERATION));
    assert_int_equal(walk(world, walker, ZERO, 1), 0);
    assert_between(position_of(world, walker).y, -1e-3, 0.1 * RADIUS);
  }
  // It leans against the pull of the spin, which is less than a tenth of the thrust.
  assert_vector_near(reported_up(world, walker), AXIS_Y, 0.1);
  assert_vector_near(position_of(world, walker), vector(0, 0, -5), 0.1 * RADIUS);
  keel_world_destroy(world);
}
