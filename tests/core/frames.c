// Frames as spaces: what their contents see, how states convert, and how bodies and frames come and go.
#include "support/build.h"
#include "support/measure.h"

static KeelFrame frame_of(const KeelWorld *world, KeelBody body) {
  KeelFrame frame = {0};
  assert_ok(keel_body_get_frame(world, body, &frame));
  return frame;
}

static KeelFrame frame_carried_by(const KeelWorld *world, KeelBody body) {
  KeelFrame frame = {0};
  assert_ok(keel_body_get_carried_frame(world, body, &frame));
  return frame;
}

// A body at a random pose and velocities, whose centre of mass is off its origin.
static KeelBody roll_mover(KeelWorld *world, Dice *dice, KeelFrame frame) {
  KeelBodyDef def = free_body_def(roll_vector(dice, 20));
  def.frame = frame;
  def.cross = false;
  def.rotation = roll_rotation(dice);
  def.velocity = roll_vector(dice, 10);
  def.angular_velocity = narrow(roll_vector(dice, 1));
  return roll_body(world, dice, &def);
}

static Ship roll_carrier(KeelWorld *world, Dice *dice, KeelFrame frame) {
  KeelBody body = roll_mover(world, dice, frame);
  return (Ship){body, keel_frame_create(world, body, NULL)};
}

static void assert_states_match(KeelBodyState actual, KeelBodyState expected) {
  assert_vector_near(actual.position, expected.position, 1e-4);
  assert_at_most(angle_between(actual.rotation, expected.rotation), 1e-5);
  assert_vector_near(actual.velocity, expected.velocity, 1e-4);
  assert_vector_near(widen(actual.angular_velocity), widen(expected.angular_velocity), 1e-5);
}

// v' = R v + V + W x r and w' = R w + W, where r runs from the carrier's centre of mass to the body's.
static KeelBodyState seen_from_outside(const KeelWorld *world, KeelBody carrier, KeelBodyState inside, Vector center) {
  KeelBodyState outer = state_of(world, carrier);
  Vector spin = widen(outer.angular_velocity);
  KeelBodyState state = {
      .position = add(outer.position, rotate(outer.rotation, inside.position)),
      .rotation = compose(outer.rotation, inside.rotation),
      .angular_velocity = narrow(add(spin, rotate(outer.rotation, widen(inside.angular_velocity)))),
  };
  Vector arm = subtract(add(state.position, rotate(state.rotation, center)), center_of(world, carrier));
  state.velocity = add(add(outer.velocity, cross(spin, arm)), rotate(outer.rotation, inside.velocity));
  return state;
}

static void assert_same_defs(KeelFrameDef actual, KeelFrameDef expected) {
  assert_memory_equal(&actual, &expected, offsetof(KeelFrameDef, physical));
  assert_true(actual.physical == expected.physical && actual.margin == expected.margin && actual.mask == expected.mask);
}

TEST(a_frame_keeps_its_definition_and_knows_its_carrier) {
  KeelWorld *world = make_world();
  KeelBody carrier = make_bare_body(world, NULL);
  assert_int_equal(frame_carried_by(world, carrier).value, 0);
  KeelFrame frame = keel_frame_create(world, carrier, NULL);
  assert_int_equal(frame_carried_by(world, carrier).value, frame.value);
  assert_int_equal(frame_of(world, carrier).value, 0);
  KeelBody found;
  assert_ok(keel_frame_get_carrier(world, frame, &found));
  assert_int_equal(found.value, carrier.value);

  const KeelFrameDef defaults = {{1, 1, 1}, {0, 0, 0}, {0, -9.81f, 0}, keel_frame_inertia(), false, 0.35f, UINT64_MAX};
  KeelFrameDef def = keel_frame_def();
  assert_same_defs(def, defaults);
  assert_ok(keel_frame_get_def(world, frame, &def));
  assert_same_defs(def, defaults);

  const KeelFrameDef changed = {{4, 5, 6}, {1, 2, 3}, {7, 8, 9}, {0.5f, 10, 3, 0.25f}, true, 2, 6};
  assert_ok(keel_frame_set_def(world, frame, &changed));
  assert_ok(keel_frame_get_def(world, frame, &def));
  assert_same_defs(def, changed);
  keel_world_destroy(world);
}

TEST(contents_rest_on_the_floor_whichever_way_up_the_carrier_is) {
  KeelWorld *world = make_world();
  Ship ship = make_ship(world, ZERO, ZERO);
  assert_ok(keel_body_teleport(world, ship.body, vector(0, 100, 0), turn(AXIS_Z, 2.5)));
  const Solid solids[] = {cube(1), ball(0.5), capsule(0.25, 1)};
  KeelBody cargo[COUNT(solids)];
  for (size_t i = 0; i < COUNT(solids); i++)
    cargo[i] = place_in(world, ship.hold, solids[i], vector(0, 2, 2.0 * (double)i));
  assert_ok(keel_body_set_locks(world, cargo[2], KEEL_LOCK_ROTATION));
  run(world, 2 * RATE);
  for (size_t i = 0; i < COUNT(solids); i++) {
    assert_vector_near(position_of(world, cargo[i]), vector(0, 0.5, 2.0 * (double)i), 0.005);
  }
  assert_vector_near(position_of(world, ship.body), vector(0, 100, 0), 1e-6);
  keel_world_destroy(world);
}

TEST(changing_a_frames_gravity_wakes_its_contents) {
  KeelWorld *world = make_world();
  Ship ship = make_ship(world, ZERO, ZERO);
  KeelBody crate = place_in(world, ship.hold, cube(1), vector(0, 0.5, 0));
  run(world, 2 * RATE);
  assert_ok(keel_world_set_gravity(world, vec3(5, 0, 0)));
  run(world, 1);
  assert_holds(is_asleep(world, crate));

  KeelFrameDef def;
  assert_ok(keel_frame_get_def(world, ship.hold, &def));
  def.gravity = vec3(0, 5, 0);
  assert_ok(keel_frame_set_def(world, ship.hold, &def));
  run(world, 3 * RATE);
  assert_vector_near(position_of(world, crate), vector(0, HOLD_SIZE.y - 0.5, 0), 0.01);
  keel_world_destroy(world);
}

TEST(contents_see_the_shapes_that_the_carrier_gains_and_loses) {
  KeelWorld *world = make_world();
  Ship ship = make_ship(world, ZERO, vector(100, 0, 0));
  KeelBody crate = place_in(world, ship.hold, cube(1), vector(0, 3, 0));
  run(world, 1);
  KeelShape shelf = attach_at(world, ship.body, box(2, 0.2, 2), vector(0, 1.9, 0));
  run(world, 2 * RATE);
  assert_near(position_of(world, crate).y, 2.5, 0.005);
  assert_holds(is_asleep(world, crate));
  assert_ok(keel_shape_destroy(world, shelf));
  run(world, 2 * RATE);
  assert_near(position_of(world, crate).y, 0.5, 0.005);
  keel_world_destroy(world);
}

TEST(bodies_at_the_same_coordinates_of_different_spaces_do_not_meet) {
  KeelWorld *world = make_world();
  make_ground(world);
  const KeelFrame spaces[] = {ROOT_SPACE, make_ship(world, vector(0, 100, 0), ZERO).hold,
                              make_ship(world, vector(0, 200, 0), ZERO).hold};
  KeelBody crates[COUNT(spaces)];
  for (size_t i = 0; i < COUNT(spaces); i++) crates[i] = place_in(world, spaces[i], cube(1), vector(0, 0.5, 0));
  run(world, RATE);
  for (size_t i = 0; i < COUNT(spaces); i++) {
    assert_vector_near(position_of(world, crates[i]), vector(0, 0.5, 0), 0.005);
  }
  keel_world_destroy(world);
}

TEST(a_carrier_rests_in_one_frame_while_its_cargo_rests_in_it) {
  KeelWorld *world = make_world();
  Ship ship = make_ship(world, ZERO, vector(0, 0, 1000));
  KeelBody cart = place_in(world, ship.hold, box(3, 1, 3), vector(0, 0.6, 0));
  KeelFrameDef def = keel_frame_def();
  def.size = vec3(3, 4, 3);
  KeelBody crate = place_in(world, keel_frame_create(world, cart, &def), cube(1), vector(0, 1.2, 0));
  run(world, 2 * RATE);
  assert_vector_near(world_state_of(world, crate).position, vector(0, 1.5, 2000), 0.01);
  assert_holds(is_asleep(world, cart) && is_asleep(world, crate));
  keel_world_destroy(world);
}

TEST(the_world_state_adds_the_motion_of_every_carrier) {
  for (int seed = 0; seed < 20; seed++) {
    describe_case("seed %d", seed);
    Dice dice = {(uint64_t)seed};
    KeelWorld *world = make_world();
    Ship outer = roll_carrier(world, &dice, ROOT_SPACE);
    Ship inner = roll_carrier(world, &dice, outer.hold);
    const KeelBody bodies[] = {roll_mover(world, &dice, inner.hold), outer.body};
    Vector center = widen(mass_of(world, bodies[0]).center);
    KeelBodyState expected = seen_from_outside(world, inner.body, state_of(world, bodies[0]), center);
    expected = seen_from_outside(world, outer.body, expected, center);
    assert_states_match(world_state_of(world, bodies[0]), expected);

    KeelBodyState states[COUNT(bodies)];
    assert_ok(keel_bodies_get_world_states(world, bodies, COUNT(bodies), states));
    assert_states_match(states[0], expected);
    assert_states_match(states[1], state_of(world, outer.body));
    keel_world_destroy(world);
  }
}

TEST(a_body_keeps_its_world_state_from_any_space_to_any_other) {
  Dice dice = {1};
  KeelWorld *world = make_world();
  KeelFrame spaces[4] = {ROOT_SPACE};
  spaces[1] = roll_carrier(world, &dice, ROOT_SPACE).hold;
  spaces[2] = roll_carrier(world, &dice, spaces[1]).hold;
  spaces[3] = roll_carrier(world, &dice, ROOT_SPACE).hold;
  for (size_t from = 0; from < COUNT(spaces); from++) {
    for (size_t to = 0; to < COUNT(spaces); to++) {
      describe_case("from space %zu to %zu", from, to);
      Ship mover = roll_carrier(world, &dice, spaces[from]);
      KeelBody passenger = roll_mover(world, &dice, mover.hold);
      KeelBodyState before = world_state_of(world, mover.body);
      KeelBodyState aboard = state_of(world, passenger);
      assert_ok(keel_body_set_frame(world, mover.body, spaces[to]));
      assert_int_equal(frame_of(world, mover.body).value, spaces[to].value);
      assert_int_equal(def_of(world, mover.body).frame.value, spaces[to].value);
      assert_states_match(world_state_of(world, mover.body), before);
      assert_states_match(state_of(world, passenger), aboard);
    }
  }
  keel_world_destroy(world);
}

TEST(pending_forces_keep_their_direction_across_a_change_of_space) {
  KeelWorld *world = make_weightless_world();
  Ship ship = make_ship(world, ZERO, ZERO);
  assert_ok(keel_body_teleport(world, ship.body, ZERO, turn(AXIS_Y, PI / 2)));
  KeelBody body = place_in(world, ship.hold, ball(0.5), vector(0, 2, 0));
  assert_ok(keel_body_add_force(world, body, vec3(0, 0, 1), KEEL_VELOCITY_CHANGE));
  assert_ok(keel_body_set_cross(world, body, false));
  assert_ok(keel_body_set_frame(world, body, ROOT_SPACE));
  run(world, 1);
  assert_vector_near(velocity_of(world, body), AXIS_X, 1e-4);
  keel_world_destroy(world);
}

TEST(destroying_a_frame_or_its_carrier_leaves_the_contents_in_the_carriers_space) {
  for (int with_carrier = 0; with_carrier <= 1; with_carrier++) {
    Dice dice = {2};
    KeelWorld *world = make_world();
    Ship outer = roll_carrier(world, &dice, ROOT_SPACE);
    Ship middle = roll_carrier(world, &dice, outer.hold);
    Ship inner = roll_carrier(world, &dice, middle.hold);
    const KeelBody bodies[] = {inner.body, roll_mover(world, &dice, middle.hold), roll_mover(world, &dice, inner.hold)};
    run(world, 2);
    KeelBodyState before[COUNT(bodies)];
    assert_ok(keel_bodies_get_world_states(world, bodies, COUNT(bodies), before));

    assert_ok(with_carrier ? keel_body_destroy(world, middle.body) : keel_frame_destroy(world, middle.hold));
    assert_false(keel_frame_exists(world, middle.hold));
    if (!with_carrier) assert_int_equal(frame_carried_by(world, middle.body).value, 0);
    assert_int_equal(frame_of(world, bodies[0]).value, outer.hold.value);
    assert_int_equal(frame_of(world, bodies[1]).value, outer.hold.value);
    assert_int_equal(frame_of(world, bodies[2]).value, inner.hold.value);
    for (size_t i = 0; i < COUNT(bodies); i++) assert_states_match(world_state_of(world, bodies[i]), before[i]);
    run(world, 2);
    keel_world_destroy(world);
  }
}

TEST(a_carrier_has_one_frame_and_cannot_enter_it) {
  Dice dice = {3};
  KeelWorld *world = make_world();
  Ship outer = roll_carrier(world, &dice, ROOT_SPACE);
  Ship inner = roll_carrier(world, &dice, outer.hold);
  uint64_t hash = keel_world_hash(world);
  assert_int_equal(keel_frame_create(world, outer.body, NULL).value, 0);
  assert_status(keel_world_error(world)->status, KEEL_INVALID_ARGUMENT);
  assert_status(keel_body_set_frame(world, outer.body, outer.hold), KEEL_INVALID_ARGUMENT);
  assert_status(keel_body_set_frame(world, outer.body, inner.hold), KEEL_INVALID_ARGUMENT);
  assert_int_equal(keel_world_hash(world), hash);
  keel_world_destroy(world);
}

TEST(frames_nest_as_deep_as_the_limit_and_no_deeper) {
  KeelWorld *world = make_world();
  KeelBodyDef def = free_body_def(AXIS_X);
  def.type = KEEL_KINEMATIC;
  def.cross = false;
  def.velocity = AXIS_Z;
  KeelFrame last_but_one = ROOT_SPACE;
  for (int depth = 1; depth <= KEEL_MAX_FRAME_DEPTH; depth++) {
    last_but_one = def.frame;
    def.frame = keel_frame_create(world, make_bare_body(world, &def), NULL);
    assert_holds(keel_frame_exists(world, def.frame));
  }
  KeelBody deepest = make_bare_body(world, &def);
  run(world, RATE);
  double count = KEEL_MAX_FRAME_DEPTH + 1;
  assert_vector_near(world_state_of(world, deepest).position, vector(count, 0, count), 1e-4);
  assert_int_equal(keel_frame_create(world, deepest, NULL).value, 0);
  assert_status(keel_world_error(world)->status, KEEL_LIMIT_REACHED);

  // The frames that a carrier brings with it count too.
  Dice dice = {4};
  Ship outer = roll_carrier(world, &dice, ROOT_SPACE);
  Ship inner = roll_carrier(world, &dice, outer.hold);
  assert_status(keel_body_set_frame(world, outer.body, last_but_one), KEEL_LIMIT_REACHED);
  assert_ok(keel_body_set_frame(world, inner.body, last_but_one));
  keel_world_destroy(world);
}
