// The four force modes, for forces and torques, and which bodies take them.
#include "support/build.h"
#include "support/measure.h"

#define PRECISION 1e-4

// A 1 x 2 x 3 m brick of the default density.
#define MASS 6000.0
#define MOMENTS ((Vector){MASS * 13 / 12, MASS * 10 / 12, MASS * 5 / 12})
#define POSE turn(vector(1, 2, 3), 0.7)
#define CENTER ((Vector){4, -5, 6})

#define PUSH ((Vector){3, -4, 5})

static const KeelForceMode modes[] = {KEEL_FORCE, KEEL_ACCELERATION, KEEL_IMPULSE, KEEL_VELOCITY_CHANGE};

static bool uses_mass(KeelForceMode mode) { return mode == KEEL_FORCE || mode == KEEL_IMPULSE; }
static bool is_spread(KeelForceMode mode) { return mode == KEEL_FORCE || mode == KEEL_ACCELERATION; }

typedef struct Trial {
  KeelWorld *world;
  KeelBody brick;
  KeelForceMode mode;
  double dt;
} Trial;

static Trial begin(KeelForceMode mode, double rate) {
  describe_case("mode %d at %g steps a second", mode, rate);
  KeelWorldDef world_def = test_world_def();
  world_def.rate = rate;
  world_def.gravity = vec3(0, 0, 0);
  KeelWorld *world = make_world_from(&world_def);

  // The brick is off the body's origin, so that mistaking the one for the centre of mass shows.
  Vector offset = {0.5, 0.25, -1};
  KeelBodyDef def = free_body_def(subtract(CENTER, rotate(POSE, offset)));
  def.rotation = POSE;
  def.gyroscopic = false;
  KeelBody brick = make_bare_body(world, &def);
  attach_at(world, brick, box(1, 2, 3), offset);
  return (Trial){world, brick, mode, 1 / rate};
}

static void in_every_mode_and_rate(void (*check)(Trial)) {
  const double rates[] = {30, 50, 60, 240};
  for (size_t mode = 0; mode < COUNT(modes); mode++) {
    for (size_t rate = 0; rate < COUNT(rates); rate++) {
      Trial trial = begin(modes[mode], rates[rate]);
      check(trial);
      keel_world_destroy(trial.world);
    }
  }
}

static double duration(Trial trial) { return is_spread(trial.mode) ? trial.dt : 1; }
static Vector over_inertia(Vector torque) { return rotate(POSE, divide(unrotate(POSE, torque), MOMENTS)); }

static Vector expected_velocity(Trial trial, Vector force) {
  return scale(force, duration(trial) / (uses_mass(trial.mode) ? MASS : 1));
}

static Vector expected_spin(Trial trial, Vector torque) {
  return scale(uses_mass(trial.mode) ? over_inertia(torque) : torque, duration(trial));
}

// Nothing shows before the next step, which applies all of it, and the one after adds no more.
static void assert_next_step_gives(Trial trial, Vector velocity, Vector spin) {
  assert_vector_near(velocity_of(trial.world, trial.brick), ZERO, 0);
  assert_vector_near(spin_of(trial.world, trial.brick), ZERO, 0);
  for (int step = 0; step < 2; step++) {
    run(trial.world, 1);
    assert_vector_close(velocity_of(trial.world, trial.brick), velocity, PRECISION);
    assert_vector_close(spin_of(trial.world, trial.brick), spin, PRECISION);
  }
}

static void check_force(Trial trial) {
  assert_ok(keel_body_add_force(trial.world, trial.brick, narrow(PUSH), trial.mode));
  assert_next_step_gives(trial, expected_velocity(trial, PUSH), ZERO);
}

static void check_torque(Trial trial) {
  assert_ok(keel_body_add_torque(trial.world, trial.brick, narrow(PUSH), trial.mode));
  assert_next_step_gives(trial, ZERO, expected_spin(trial, PUSH));
}

static void check_relative(Trial trial) {
  assert_ok(keel_body_add_relative_force(trial.world, trial.brick, narrow(PUSH), trial.mode));
  assert_ok(keel_body_add_relative_torque(trial.world, trial.brick, narrow(PUSH), trial.mode));
  Vector turned = rotate(POSE, PUSH);
  assert_next_step_gives(trial, expected_velocity(trial, turned), expected_spin(trial, turned));
}

static void check_at_a_point(Trial trial) {
  Vector arm = {0.5, 1, -0.25};
  assert_ok(keel_body_add_force_at(trial.world, trial.brick, narrow(PUSH), add(CENTER, arm), trial.mode));
  Vector velocity = expected_velocity(trial, PUSH);
  assert_next_step_gives(trial, velocity, over_inertia(cross(arm, scale(velocity, MASS))));
}

static void check_bulk(Trial trial) {
  KeelBody other = place(trial.world, box(3, 2, 1), vector(50, 0, 0));
  const KeelBody bodies[] = {trial.brick, other, trial.brick};
  const KeelVec3 forces[] = {narrow(PUSH), {0, 7, 0}, narrow(PUSH)};
  assert_ok(keel_bodies_add_forces(trial.world, bodies, COUNT(bodies), forces, trial.mode));
  assert_next_step_gives(trial, expected_velocity(trial, scale(PUSH, 2)), ZERO);
  assert_vector_close(velocity_of(trial.world, other), expected_velocity(trial, vector(0, 7, 0)), PRECISION);
}

static void assert_accumulated(const KeelWorld *world, KeelBody body, Vector force, Vector torque) {
  KeelVec3 read_force;
  KeelVec3 read_torque;
  assert_ok(keel_body_get_accumulated(world, body, &read_force, NULL));
  assert_ok(keel_body_get_accumulated(world, body, NULL, &read_torque));
  assert_vector_close(widen(read_force), force, PRECISION);
  assert_vector_close(widen(read_torque), torque, PRECISION);
}

static void check_read_back(Trial trial) {
  assert_ok(keel_body_add_force(trial.world, trial.brick, narrow(PUSH), trial.mode));
  assert_ok(keel_body_add_torque(trial.world, trial.brick, narrow(PUSH), trial.mode));
  Vector momentum = scale(expected_velocity(trial, PUSH), MASS);
  Vector angular_momentum = rotate(POSE, multiply(unrotate(POSE, expected_spin(trial, PUSH)), MOMENTS));
  assert_accumulated(trial.world, trial.brick, scale(momentum, 1 / trial.dt), scale(angular_momentum, 1 / trial.dt));
  run(trial.world, 1);
  assert_accumulated(trial.world, trial.brick, ZERO, ZERO);
}

// A change at the start of the step moves the body by all of v dt. One spread over n substeps, by (n + 1) / 2n of that.
static void check_timing(Trial trial) {
  Vector push = scale(PUSH, uses_mass(trial.mode) ? MASS : 1);
  Vector start = center_of(trial.world, trial.brick);
  assert_ok(keel_body_add_force(trial.world, trial.brick, narrow(push), trial.mode));
  run(trial.world, 1);
  double moved = distance(center_of(trial.world, trial.brick), start);
  double share = moved / (length(expected_velocity(trial, push)) * trial.dt);
  if (is_spread(trial.mode)) {
    assert_between(share, 0.49, 0.76);
  } else {
    assert_close(share, 1, PRECISION);
  }
}

static void check_mass_at_the_call(Trial trial) {
  assert_ok(keel_body_add_force(trial.world, trial.brick, narrow(PUSH), trial.mode));
  assert_ok(keel_body_add_torque(trial.world, trial.brick, narrow(PUSH), trial.mode));
  assert_ok(keel_body_set_mass(trial.world, trial.brick, 1));
  assert_next_step_gives(trial, expected_velocity(trial, PUSH), expected_spin(trial, PUSH));
}

TEST(a_force_changes_the_velocity_as_its_mode_says) { in_every_mode_and_rate(check_force); }
TEST(a_torque_changes_the_spin_as_its_mode_says) { in_every_mode_and_rate(check_torque); }
TEST(relative_vectors_are_in_body_axes) { in_every_mode_and_rate(check_relative); }
TEST(a_force_at_a_point_adds_its_moment) { in_every_mode_and_rate(check_at_a_point); }
TEST(bulk_forces_add_up_like_single_ones) { in_every_mode_and_rate(check_bulk); }
TEST(what_is_pending_reads_back_as_a_force_and_a_torque) { in_every_mode_and_rate(check_read_back); }
TEST(impulses_act_at_once_and_forces_over_the_step) { in_every_mode_and_rate(check_timing); }
TEST(the_mass_at_the_time_of_the_call_counts) { in_every_mode_and_rate(check_mass_at_the_call); }

TEST(the_modes_add_up) {
  Trial trial = begin(KEEL_FORCE, RATE);
  Vector velocity = ZERO;
  Vector spin = ZERO;
  for (size_t i = 0; i < COUNT(modes); i++) {
    trial.mode = modes[i];
    Vector push = scale(rotate(turn(AXIS_Y, (double)i), PUSH), uses_mass(trial.mode) ? 1000 : 1);
    assert_ok(keel_body_add_force(trial.world, trial.brick, narrow(push), trial.mode));
    assert_ok(keel_body_add_torque(trial.world, trial.brick, narrow(push), trial.mode));
    velocity = add(velocity, expected_velocity(trial, push));
    spin = add(spin, expected_spin(trial, push));
  }
  assert_next_step_gives(trial, velocity, spin);
  keel_world_destroy(trial.world);
}

TEST(a_force_equal_to_the_weight_hovers) {
  KeelWorld *world = make_world();
  KeelBody body = place(world, cube(1), ZERO);
  for (int step = 0; step < 2 * RATE; step++) {
    assert_ok(keel_body_add_force(world, body, vec3(0, 1000 * GRAVITY, 0), KEEL_FORCE));
    run(world, 1);
  }
  assert_vector_near(position_of(world, body), ZERO, 1e-4);
  keel_world_destroy(world);
}

enum { KINDS_OF_CALL = 7 };

static KeelStatus push_by(int call, KeelWorld *world, KeelBody body, KeelVec3 push, KeelForceMode mode) {
  describe_case("call %d in mode %d", call, mode);
  switch (call) {
  case 0: return keel_body_add_force(world, body, push, mode);
  case 1: return keel_body_add_torque(world, body, push, mode);
  case 2: return keel_body_add_relative_force(world, body, push, mode);
  case 3: return keel_body_add_relative_torque(world, body, push, mode);
  case 4: return keel_body_add_force_at(world, body, push, AXIS_Y, mode);
  case 5: return keel_body_add_explosion(world, body, (KeelExplosion){.center = {9, 0, 0}, .strength = push.x}, mode);
  default: return keel_bodies_add_forces(world, &body, 1, &push, mode);
  }
}

TEST(inactive_kinematic_and_static_bodies_ignore_forces) {
  KeelWorld *world = make_world();
  const KeelBody bodies[] = {place(world, cube(1), ZERO), place_as(world, KEEL_KINEMATIC, cube(1), ZERO),
                             place_as(world, KEEL_STATIC, cube(1), ZERO)};
  assert_ok(keel_body_set_active(world, bodies[0], false));
  uint64_t hash = keel_world_hash(world);
  for (size_t i = 0; i < COUNT(bodies); i++) {
    for (int call = 0; call < KINDS_OF_CALL; call++) {
      for (size_t mode = 0; mode < COUNT(modes); mode++) {
        assert_ok(push_by(call, world, bodies[i], narrow(PUSH), modes[mode]));
        assert_int_equal(keel_world_hash(world), hash);
      }
    }
  }
  keel_world_destroy(world);
}

TEST(only_a_vector_that_is_not_zero_wakes_a_body) {
  KeelWorld *world = make_weightless_world();
  KeelBody body = place(world, cube(1), ZERO);
  for (int call = 0; call < KINDS_OF_CALL; call++) {
    for (size_t mode = 0; mode < COUNT(modes); mode++) {
      assert_ok(keel_body_sleep(world, body));
      assert_ok(push_by(call, world, body, vec3(0, 0, 0), modes[mode]));
      assert_holds(is_asleep(world, body));
      assert_ok(push_by(call, world, body, vec3(1e-6, 0, 0), modes[mode]));
      assert_false(is_asleep(world, body));
    }
  }
  keel_world_destroy(world);
}

TEST(a_body_that_stops_being_dynamic_or_active_loses_its_pending_forces) {
  for (int way = 0; way < 3; way++) {
    Trial trial = begin(KEEL_FORCE, RATE);
    for (size_t mode = 0; mode < COUNT(modes); mode++) {
      assert_ok(keel_body_add_force_at(trial.world, trial.brick, narrow(PUSH), ZERO, modes[mode]));
    }
    if (way == 0) assert_ok(keel_body_set_active(trial.world, trial.brick, false));
    if (way == 1) assert_ok(keel_body_set_type(trial.world, trial.brick, KEEL_KINEMATIC));
    if (way == 2) assert_ok(keel_body_set_type(trial.world, trial.brick, KEEL_STATIC));
    assert_ok(keel_body_set_active(trial.world, trial.brick, true));
    assert_ok(keel_body_set_type(trial.world, trial.brick, KEEL_DYNAMIC));
    assert_next_step_gives(trial, ZERO, ZERO);
    keel_world_destroy(trial.world);
  }
}
