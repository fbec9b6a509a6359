// The contents of a physical frame act back on its carrier, awake or asleep.
#include "dock.h"

enum { CRATES = 4 };

typedef struct Freighter {
  KeelWorld *world;
  KeelFrame hold;
  KeelBody bodies[1 + CRATES]; // the carrier first
} Freighter;

// A carrier of 1,000 kg, whose centre of mass is in the middle of its floor.
static Freighter make_freighter(bool sleep, double cargo_mass, Vector shift) {
  KeelWorld *world = make_weightless_world();
  assert_ok(keel_world_allow_sleep(world, sleep));
  Ship ship = make_ship(world, ZERO, ZERO);
  assert_ok(keel_body_set_mass(world, ship.body, 1000));
  set_physical(world, ship.hold);
  Freighter freighter = {world, ship.hold, {ship.body}};
  for (int i = 1; i <= CRATES; i++) {
    Vector place = {i & 1 ? 1.5 : -1.5, 0.5, i & 2 ? 3 : -3};
    freighter.bodies[i] = launch(world, ship.hold, cube(1), add(place, shift), ZERO);
    assert_ok(keel_body_set_mass(world, freighter.bodies[i], (float)(cargo_mass / (double)CRATES)));
  }
  return freighter;
}

static Vector momentum_in(const Freighter *ship) { return total_momentum(ship->world, ship->bodies, 1 + CRATES); }

static void thrust(const Freighter *ship, Vector force, int steps) {
  for (int step = 0; step < steps; step++) {
    assert_ok(keel_body_add_force(ship->world, ship->bodies[0], narrow(force), KEEL_FORCE));
    run(ship->world, 1);
  }
}

TEST(carrier_and_cargo_accelerate_as_their_whole_mass_says) {
  static const double masses[] = {100, 1000, 10000};
  for (size_t i = 0; i < 2 * COUNT(masses); i++) {
    double cargo = masses[i / 2], force = 5 * (1000 + cargo);
    describe_case("%g kg, sleep %zu", cargo, i % 2);
    Freighter ship = make_freighter(i % 2, cargo, ZERO);
    thrust(&ship, vector(0, force, 0), 3 * RATE);
    assert_holds(all_asleep(ship.world, ship.bodies + 1, CRATES) == i % 2);
    Vector before = velocity_of(ship.world, ship.bodies[0]);
    thrust(&ship, vector(0, force, 0), 2 * RATE);
    assert_vector_close(subtract(velocity_of(ship.world, ship.bodies[0]), before), vector(0, 10, 0), 1e-3);
    assert_vector_close(momentum_in(&ship), vector(0, 5 * force, 0), 1e-3);
    assert_near(position_of(ship.world, ship.bodies[1]).y, 0.5, 0.005);
    keel_world_destroy(ship.world);
  }
}

TEST(momentum_holds_while_heavy_cargo_rattles_and_settles_in_a_spinning_carrier) {
  for (int round = 0; round < 8; round++) {
    describe_case("round %d", round);
    Dice dice = {(uint64_t)round / 2};
    Freighter ship = make_freighter(round % 2, 10000, vector(1, 1, 2));
    assert_ok(keel_body_set_velocity(ship.world, ship.bodies[0], roll_vector(&dice, 2)));
    assert_ok(keel_body_set_angular_velocity(ship.world, ship.bodies[0], narrow(roll_vector(&dice, 0.7))));
    for (int i = 1; i <= CRATES; i++)
      assert_ok(keel_body_set_velocity(ship.world, ship.bodies[i], add(vector(0, 0, 3), roll_vector(&dice, 3))));
    Vector momentum = momentum_in(&ship), angular = total_angular_momentum(ship.world, ship.bodies, 1 + CRATES);
    for (int second = 0; second < 40; second++) {
      run(ship.world, RATE);
      assert_vector_close(momentum_in(&ship), momentum, 1e-3);
    }
    assert_vector_close(total_angular_momentum(ship.world, ship.bodies, 1 + CRATES), angular, 0.02);
    keel_world_destroy(ship.world);
  }
}

TEST(thrust_off_the_common_centre_turns_the_ship_alike_awake_and_asleep) {
  Vector spins[2];
  for (int sleep = 0; sleep <= 1; sleep++) {
    Freighter ship = make_freighter(sleep, 3000, vector(0.002, 0, 0));
    for (int step = 0; step < 6 * RATE; step++) {
      assert_ok(keel_body_add_relative_force(ship.world, ship.bodies[0], vec3(0, 20000, 0), KEEL_FORCE));
      run(ship.world, 1);
    }
    assert_holds(all_asleep(ship.world, ship.bodies + 1, CRATES) == sleep);
    spins[sleep] = spin_of(ship.world, ship.bodies[0]);
    // The common centre is 1.5 mm to +X of the thrust and 0.375 m above the floor.
    double inertia = mass_of(ship.world, ship.bodies[0]).moments.z + 3000 * (1.0 / 6 + 1.5 * 1.5) + 750 * 0.5 * 0.5;
    assert_close(spins[sleep].z, -20000 * 0.0015 * 6 / inertia, 0.03);
    keel_world_destroy(ship.world);
  }
  assert_vector_close(spins[1], spins[0], 0.03);
}

TEST(cargo_weighs_on_what_its_carrier_hangs_from) {
  for (int sleep = 0; sleep <= 1; sleep++) {
    describe_case("sleep %d", sleep);
    Freighter ship = make_freighter(sleep, 4000, ZERO);
    KeelWorld *world = ship.world;
    assert_ok(keel_world_set_gravity(world, vec3(0, -GRAVITY, 0)));
    assert_ok(keel_body_set_use_gravity(world, ship.bodies[0], true));
    KeelBody hook = make_bare_body(
        world, &(KeelBodyDef){KEEL_KINEMATIC, .position.y = 20, .rotation.w = 1, .velocity.y = 1, .active = true});
    assert_ok(keel_body_set_velocity(world, ship.bodies[0], AXIS_Y));
    KeelJointDef def = joint_at(world, KEEL_BALL_JOINT, ship.bodies[0], hook, vector(0, 20, 0), AXIS_X);
    KeelJoint joint = make_joint(world, &def);
    run(world, 5 * RATE);
    assert_holds(all_asleep(world, ship.bodies + 1, CRATES) == sleep);
    assert_close(joint_state_of(world, joint).force.y, 5000 * GRAVITY, 0.002);
    assert_near(mass_of(world, ship.bodies[0]).mass, 1000, 0);
    keel_world_destroy(world);
  }
}

TEST(sleeping_cargo_flies_on_when_its_carrier_crashes_or_is_stopped) {
  for (int crash = 0; crash <= 1; crash++) {
    describe_case("crash %d", crash);
    KeelWorld *world = make_weightless_world();
    Ship ship = make_ship(world, ZERO, vector(0, 0, 10));
    set_physical(world, ship.hold);
    KeelBody crate = launch(world, ship.hold, cube(1), vector(0, 2, -6), ZERO);
    if (crash) place_as(world, KEEL_STATIC, box(30, 30, 2), vector(0, 0, 30));
    run(world, 2 * RATE - 5);
    assert_holds(is_asleep(world, crate));
    if (!crash) assert_ok(keel_body_set_velocity(world, ship.body, ZERO));
    run(world, 20);
    assert_at_most(length(velocity_of(world, ship.body)), 0.1);
    assert_vector_near(world_velocity_of(world, crate), vector(0, 0, 10), 0.02);
    run(world, 2 * RATE);
    assert_holds(is_in(world, crate, ship.hold));
    assert_near(position_of(world, crate).z, 7.5, 0.2);
    keel_world_destroy(world);
  }
}

TEST(a_parked_carrier_sleeps_with_its_cargo_and_wakes_under_a_new_load) {
  Freighter ship = make_freighter(true, 4000, ZERO);
  KeelWorld *world = ship.world;
  assert_ok(keel_world_set_gravity(world, vec3(0, -GRAVITY, 0)));
  assert_ok(keel_body_set_use_gravity(world, ship.bodies[0], true));
  place_as(world, KEEL_STATIC, box(6, 2, 12), vector(0, -2, 0));
  run(world, 4 * RATE);
  assert_holds(all_asleep(world, ship.bodies, 1 + CRATES));
  // 40 t at 1.5 m past the edge outweighs 5 t at 6 m within it.
  KeelBody anvil = launch(world, ship.hold, cube(1), vector(0, 0.5, 7.5), ZERO);
  assert_ok(keel_body_set_mass(world, anvil, 40000));
  run(world, RATE);
  assert_at_least(angle_between(rotation_of(world, ship.bodies[0]), IDENTITY), 0.05);
  keel_world_destroy(world);
}

TEST(cargo_that_drifts_to_sleep_leaves_its_momentum_with_the_carrier) {
  Freighter ship = make_freighter(true, 10000, vector(0, 2, 0));
  for (int i = 1; i <= CRATES; i++) {
    assert_ok(keel_body_set_drag(ship.world, ship.bodies[i], 0, 1));
    assert_ok(keel_body_set_velocity(ship.world, ship.bodies[i], vector(0.3, -1, 0.1 * i)));
  }
  Vector momentum = momentum_in(&ship);
  bool slept = false;
  for (int step = 0; step < 180 * RATE; step++) { // it takes several bounces to leave a crate slow enough
    run(ship.world, 1);
    slept |= is_asleep(ship.world, ship.bodies[1]);
    assert_vector_close(momentum_in(&ship), momentum, 1e-3);
  }
  assert_holds(slept);
  keel_world_destroy(ship.world);
}

TEST(heavy_cargo_sleeps_for_good_on_the_ground_and_under_thrust) {
  for (int landed = 0; landed <= 1; landed++) {
    describe_case("landed %d", landed);
    Freighter ship = make_freighter(true, 5000, vector(0.7 * landed, 0, 0));
    for (int i = 1; i <= CRATES; i++) {
      KeelBody upper = launch(ship.world, ship.hold, cube(1),
                              add(position_of(ship.world, ship.bodies[i]), vector(0, 1 + 0.05 * i, 0)), ZERO);
      assert_ok(keel_body_set_mass(ship.world, upper, 1250));
    }
    if (landed) {
      assert_ok(keel_world_set_gravity(ship.world, vec3(0, -GRAVITY, 0)));
      assert_ok(keel_body_set_use_gravity(ship.world, ship.bodies[0], true));
      place_as(ship.world, KEEL_STATIC, box(40, 2, 40), vector(0, -2, 0));
    }
    for (int step = 0; step < 10 * RATE; step++) {
      if (!landed)
        assert_ok(keel_body_add_relative_force(ship.world, ship.bodies[0], vec3(0, 11000 * GRAVITY, 0), KEEL_FORCE));
      run(ship.world, 1);
      if (step > 4 * RATE) assert_int_equal(profile_of(ship.world).awake_bodies, !landed);
    }
    keel_world_destroy(ship.world);
  }
}

TEST(cargo_that_floats_in_a_zone_without_gravity_weighs_nothing_asleep) {
  KeelWorld *world = make_world();
  KeelBodyDef def = free_body_def(ZERO);
  def.use_gravity = false;
  KeelBody ship = make_body(world, &def, box(4, 0.2, 4));
  KeelFrameDef hold = interior_of(vector(4, 6, 4), true);
  KeelZoneDef zone = keel_zone_def();
  zone.frame = keel_frame_create(world, ship, &hold), zone.strength = 0;
  KeelProbe volume = keel_sphere_probe(ZERO, 5);
  assert_true(keel_zone_create(world, &zone, &volume, 1).value);
  KeelBody crate = place_in(world, zone.frame, cube(1), vector(0, 2, 0));
  assert_ok(keel_body_set_velocity(world, ship, vector(1, 0, 0)));
  assert_ok(keel_body_set_velocity(world, crate, ZERO));
  run(world, 5 * RATE);
  assert_holds(is_asleep(world, crate));
  assert_near(velocity_of(world, ship).y, 0, 1e-6);
  keel_world_destroy(world);
}
