// Crates in the hold of a ship: sliding, staying aboard, and sleeping.
#include "support/build.h"
#include "support/measure.h"

enum { CRATES = 18 };

static void thrust(KeelWorld *world, Ship ship, Vector acceleration, int steps) {
  for (int step = 0; step < steps; step++) {
    assert_ok(keel_body_add_relative_force(world, ship.body, narrow(acceleration), KEEL_ACCELERATION));
    run(world, 1);
  }
}

static KeelBody load_crate(KeelWorld *world, Ship ship) {
  return place_in(world, ship.hold, box(1, 0.5, 1), vector(0, 0.25, 7));
}

TEST(a_crate_slides_aft_at_the_thrust_less_friction) {
  KeelWorld *world = make_world();
  Ship ship = make_ship(world, ZERO, vector(0, 0, 1000));
  KeelBody crate = load_crate(world, ship);
  thrust(world, ship, vector(0, 0, 10), RATE / 2);
  Vector before = velocity_of(world, crate);
  thrust(world, ship, vector(0, 0, 10), RATE);
  assert_vector_close(subtract(velocity_of(world, crate), before), vector(0, 0, 0.6 * GRAVITY - 10), 0.03);
  thrust(world, ship, vector(0, 0, 10), 4 * RATE);
  assert_vector_near(position_of(world, crate), vector(0, 0.25, -7.5), 0.02);
  // An ordinary frame's contents do not act back on the carrier.
  assert_vector_near(velocity_of(world, ship.body), vector(0, 0, 1055), 1e-3);
  keel_world_destroy(world);
}

TEST(a_crate_slides_outwards_only_in_a_turn_that_beats_friction) {
  // At 7 m from the axis, friction holds up to 0.92 rad/s.
  const double spins[] = {0.85, 1};
  for (size_t i = 0; i < COUNT(spins); i++) {
    KeelWorld *world = make_world();
    Ship ship = make_ship(world, ZERO, ZERO);
    assert_ok(keel_body_set_angular_velocity(world, ship.body, vec3(0, spins[i], 0)));
    run(world, 2);
    KeelBody crate = load_crate(world, ship);
    run(world, 3 * RATE);
    assert_near(position_of(world, crate).z, spins[i] < 0.92 ? 7 : 7.5, 0.02);
    assert_holds(is_asleep(world, crate));
    keel_world_destroy(world);
  }
}

TEST(cargo_that_friction_holds_sleeps_under_thrust_and_wakes_when_that_changes) {
  KeelWorld *world = make_world();
  Ship ship = make_ship(world, ZERO, vector(0, 0, 1000));
  KeelBody crate = load_crate(world, ship);
  thrust(world, ship, vector(0, 0, 3), 2 * RATE);
  assert_holds(is_asleep(world, crate));
  assert_vector_near(applied_inertia_of(world, crate), vector(0, 0, -3), 0.01);

  for (int step = 0; step < RATE; step++) {
    thrust(world, ship, vector(0, 0, 3.03), 1);
    assert_holds(is_asleep(world, crate));
  }
  assert_vector_near(applied_inertia_of(world, crate), vector(0, 0, -3), 0.01);
  thrust(world, ship, vector(0, 0, 3.1), 10);
  assert_false(is_asleep(world, crate));
  keel_world_destroy(world);
}

TEST(cargo_sleeps_only_once_its_smoothing_has_caught_up) {
  KeelWorld *world = make_world();
  Ship ship = make_ship(world, ZERO, ZERO);
  KeelBody crate = load_crate(world, ship);
  const KeelFrameInertia slow = {.scale = 1, .max_acceleration = 20, .smoothing_ticks = 200};
  assert_ok(keel_body_set_frame_inertia(world, crate, &slow));
  for (int step = 0; step < 15 * RATE && !is_asleep(world, crate); step++) thrust(world, ship, vector(0, 0, 3), 1);
  assert_holds(is_asleep(world, crate));
  assert_vector_near(applied_inertia_of(world, crate), vector(0, 0, -3), 0.05);
  keel_world_destroy(world);
}

TEST(sleeping_cargo_is_not_among_the_bodies_that_moved) {
  KeelWorld *world = make_world();
  Ship ship = make_ship(world, ZERO, vector(0, 0, 1000));
  load_crate(world, ship);
  run(world, 2 * RATE);
  size_t count = 0;
  const KeelBody *moved = keel_world_moved_bodies(world, &count);
  assert_int_equal(count, 1);
  assert_int_equal(moved[0].value, ship.body.value);
  keel_world_destroy(world);
}

static void assert_aboard(const KeelWorld *world, const KeelBody *crates) {
  for (int i = 0; i < CRATES; i++) {
    // A crate that is flat against a wall has its centre 0.5 m from it.
    Vector position = position_of(world, crates[i]);
    assert_near(position.x, 0, HOLD_SIZE.x / 2 - 0.4);
    assert_between(position.y, 0.4, HOLD_SIZE.y - 0.4);
    assert_near(position.z, 0, HOLD_SIZE.z / 2 - 0.4);
  }
}

static bool at_rest(const KeelWorld *world, const KeelBody *crates) {
  for (int i = 0; i < CRATES; i++) {
    if (length(velocity_of(world, crates[i])) > 0.02 || length(spin_of(world, crates[i])) > 0.02) return false;
  }
  return true;
}

static void fly_wildly(KeelWorld *world, Ship ship, const KeelBody *crates, Dice *dice) {
  for (int leg = 0; leg < 10; leg++) {
    Vector acceleration = scale(unit(roll_vector(dice, 1)), 20);
    Vector spin = scale(unit(roll_vector(dice, 1)), radians(80));
    for (int step = 0; step < 90; step++) {
      assert_ok(keel_body_set_angular_velocity(world, ship.body, narrow(spin)));
      thrust(world, ship, scale(acceleration, step < 45 ? 1 : -1), 1);
      assert_aboard(world, crates);
    }
  }
  assert_ok(keel_body_set_angular_velocity(world, ship.body, vec3(0, 0, 0)));
}

TEST(stacked_crates_stay_in_the_hold_through_wild_flight_and_then_sleep) {
  for (int seed = 0; seed < 4; seed++) {
    describe_case("seed %d", seed);
    Dice dice = {(uint64_t)seed};
    KeelWorld *world = make_world();
    Ship ship = make_ship(world, ZERO, vector(0, 0, 1000));
    KeelBody crates[CRATES];
    for (int i = 0; i < CRATES; i++) {
      int stack = i / 3;
      crates[i] = place_in(world, ship.hold, cube(1), vector(stack % 2 ? 2 : -2, i % 3 + 0.5, 2 * stack - 5));
    }
    fly_wildly(world, ship, crates, &dice);

    int steps_at_rest = 0;
    for (int step = 0; step < 15 * RATE && !all_asleep(world, crates, CRATES); step++) {
      run(world, 1);
      steps_at_rest = at_rest(world, crates) ? steps_at_rest + 1 : 0;
      assert_at_most(steps_at_rest, 2 * RATE);
    }
    assert_holds(all_asleep(world, crates, CRATES));
    assert_aboard(world, crates);
    keel_world_destroy(world);
  }
}
