// What the contents of a frame feel: each term, the tick of lag, and the scale, limit, smoothing and dead band.
#include "support/build.h"
#include "support/measure.h"

#define PRECISION 1e-3

// All of the motion, as it comes.
static const KeelFrameInertia raw = {.scale = 1, .max_acceleration = 1000, .smoothing_ticks = 1};

// A kinematic carrier whose frame has no gravity, and one body adrift in it.
typedef struct Rig {
  KeelWorld *world;
  KeelBody carrier, cargo;
  KeelFrame frame;
} Rig;

static KeelBodyDef carrier_def(void) {
  KeelBodyDef def = keel_body_def();
  def.type = KEEL_KINEMATIC;
  def.position = vector(1e6, 0, 0);
  def.rotation = turn(vector(1, 2, 3), 1);
  def.velocity = vector(1000, 0, -500);
  return def;
}

static Rig rig_in(KeelWorld *world, KeelBodyDef carrier, KeelFrameInertia inertia, Vector cargo_position) {
  Rig rig = {.world = world, .carrier = make_bare_body(world, &carrier)};
  KeelFrameDef frame = {.size = {1000, 1000, 1000}, .inertia = inertia};
  rig.frame = keel_frame_create(world, rig.carrier, &frame);
  assert_holds(keel_frame_exists(world, rig.frame));
  rig.cargo = place_in(world, rig.frame, ball(0.1), cargo_position);
  return rig;
}

static Rig make_rig(KeelFrameInertia inertia) { return rig_in(make_world(), carrier_def(), inertia, ZERO); }

// The spin is in frame axes.
static Rig make_spinning_rig(Vector spin, Vector cargo_position) {
  KeelBodyDef def = carrier_def();
  def.angular_velocity = narrow(rotate(def.rotation, spin));
  return rig_in(make_world(), def, raw, cargo_position);
}

// One step, over which the carrier gains speed at this rate in its own axes.
static void accelerate(Rig rig, Vector acceleration) {
  KeelBodyState state = state_of(rig.world, rig.carrier);
  Vector gain = scale(rotate(state.rotation, acceleration), DT);
  assert_ok(keel_body_set_velocity(rig.world, rig.carrier, add(state.velocity, gain)));
  run(rig.world, 1);
}

static Vector applied(Rig rig) { return applied_inertia_of(rig.world, rig.cargo); }

static KeelFrameMotion motion_of(Rig rig) {
  KeelFrameMotion motion = {0};
  assert_ok(keel_frame_get_motion(rig.world, rig.frame, &motion));
  return motion;
}

TEST(the_defaults_are_as_documented) {
  KeelFrameInertia inertia = keel_frame_inertia();
  assert_holds(inertia.scale == 0 && inertia.max_acceleration == 20 && inertia.min_acceleration == 0.05f);
  assert_int_equal(inertia.smoothing_ticks, 6);
}

TEST(acceleration_is_felt_reversed_and_one_tick_late) {
  Rig rig = make_rig(raw);
  Vector thrust = {1, -2, 3};
  accelerate(rig, thrust);
  assert_vector_near(widen(motion_of(rig).acceleration), thrust, PRECISION);
  assert_vector_near(applied(rig), ZERO, 0);
  assert_vector_near(velocity_of(rig.world, rig.cargo), ZERO, 0);

  run(rig.world, 1);
  assert_vector_near(applied(rig), scale(thrust, -1), PRECISION);
  assert_vector_close(velocity_of(rig.world, rig.cargo), scale(thrust, -DT), PRECISION);

  run(rig.world, 1);
  assert_vector_near(applied(rig), ZERO, PRECISION);
  keel_world_destroy(rig.world);
}

TEST(the_forces_on_a_dynamic_carrier_are_felt_and_so_is_its_fall) {
  KeelBodyDef def = carrier_def();
  def.type = KEEL_DYNAMIC;
  Rig rig = rig_in(make_world(), def, raw, ZERO);
  assert_ok(keel_body_add_relative_force(rig.world, rig.carrier, vec3(0, 0, 4), KEEL_ACCELERATION));
  run(rig.world, 2);
  assert_vector_near(applied(rig), add(vector(0, 0, -4), unrotate(def.rotation, vector(0, GRAVITY, 0))), PRECISION);
  keel_world_destroy(rig.world);
}

TEST(the_centrifugal_term_acts_at_the_centre_of_mass) {
  Rig rig = make_spinning_rig(vector(0, 2, 0), vector(3, 7, 0));
  assert_ok(keel_body_set_center_of_mass(rig.world, rig.cargo, vec3(0, 0, 1)));
  assert_vector_near(widen(motion_of(rig).angular_velocity), vector(0, 2, 0), PRECISION);
  run(rig.world, 1);
  assert_vector_near(applied(rig), vector(4 * 3, 0, 4 * 1), PRECISION);
  keel_world_destroy(rig.world);
}

TEST(the_coriolis_term_turns_a_moving_body) {
  Rig rig = make_spinning_rig(vector(0, 2, 0), ZERO);
  assert_ok(keel_body_set_velocity(rig.world, rig.cargo, vector(3, 5, 0)));
  run(rig.world, 1);
  assert_vector_near(applied(rig), vector(0, 0, 2 * 2 * 3), PRECISION);
  keel_world_destroy(rig.world);
}

TEST(the_euler_term_follows_a_change_of_spin) {
  Rig rig = make_spinning_rig(ZERO, vector(2, 0, 0));
  double spin = 3 * DT;
  Vector axis = rotate(rotation_of(rig.world, rig.carrier), AXIS_Y);
  assert_ok(keel_body_set_angular_velocity(rig.world, rig.carrier, narrow(scale(axis, spin))));
  run(rig.world, 1);
  assert_vector_near(widen(motion_of(rig).angular_acceleration), vector(0, 3, 0), PRECISION);
  assert_vector_near(applied(rig), ZERO, 0);
  run(rig.world, 1);
  assert_vector_near(applied(rig), vector(spin * spin * 2, 0, 3 * 2), PRECISION);
  assert_vector_near(widen(motion_of(rig).angular_acceleration), ZERO, PRECISION);
  keel_world_destroy(rig.world);
}

// A difference of velocities over a step is half a step old, by which time the frame has turned 0.8% of a radian.
TEST(the_acceleration_is_that_of_the_origin_and_not_of_the_centre_of_mass) {
  Rig rig = make_spinning_rig(AXIS_Y, ZERO);
  assert_ok(keel_body_set_center_of_mass(rig.world, rig.carrier, vec3(5, 0, 0)));
  for (int step = 0; step < 5; step++) {
    run(rig.world, 1);
    assert_vector_close(widen(motion_of(rig).acceleration), vector(5, 0, 0), 0.01);
  }
  keel_world_destroy(rig.world);
}

// Together the terms are just what it takes for a free body to stay put in the root space.
TEST(a_body_at_rest_in_the_root_space_stays_there) {
  KeelBodyDef def = keel_body_def();
  def.type = KEEL_KINEMATIC;
  def.angular_velocity = vec3(0, 0.5, 0);
  Rig rig = rig_in(make_world(), def, raw, vector(4, 0, 0));
  assert_ok(keel_body_set_velocity(rig.world, rig.cargo, vector(0, 0, 2)));
  run(rig.world, 2 * RATE);
  assert_vector_near(world_state_of(rig.world, rig.cargo).position, vector(4, 0, 0), 0.05);
  keel_world_destroy(rig.world);
}

TEST(the_limit_applies_to_the_length_after_the_scale) {
  const struct {
    float scale;
    double expected;
  } cases[] = {{0, 0}, {0.25f, 12.5}, {0.5f, 20}, {2, 20}};
  for (size_t i = 0; i < COUNT(cases); i++) {
    describe_case("scale %g", cases[i].scale);
    Rig rig = make_rig((KeelFrameInertia){cases[i].scale, 20, 1, 0});
    accelerate(rig, vector(30, 0, 40));
    run(rig.world, 1);
    assert_vector_near(applied(rig), scale(vector(-0.6, 0, -0.8), cases[i].expected), PRECISION);
    keel_world_destroy(rig.world);
  }
}

// The response to a unit step of an average that closes 2/7 of the gap at each tick.
static const double smoothed[] = {0.2857, 0.4898, 0.6356, 0.7397};

static KeelFrameInertia felt_in_full(void) {
  KeelFrameInertia inertia = keel_frame_inertia();
  inertia.scale = 1;
  return inertia;
}

TEST(smoothing_comes_after_the_limit) {
  const double thrusts[] = {1, 500};
  for (size_t i = 0; i < COUNT(thrusts); i++) {
    Rig rig = make_rig(felt_in_full());
    accelerate(rig, vector(0, 0, thrusts[i]));
    for (size_t tick = 0; tick < COUNT(smoothed); tick++) {
      accelerate(rig, vector(0, 0, thrusts[i]));
      assert_vector_close(applied(rig), vector(0, 0, -fmin(thrusts[i], 20) * smoothed[tick]), 2e-4);
    }
    keel_world_destroy(rig.world);
  }
}

TEST(the_dead_band_applies_nothing_but_keeps_the_smoothed_value) {
  Rig rig = make_rig(felt_in_full());
  Vector thrust = {0, 0, 0.1};
  accelerate(rig, thrust);
  for (size_t tick = 0; tick < COUNT(smoothed); tick++) {
    accelerate(rig, thrust);
    assert_vector_close(applied(rig), tick < 2 ? ZERO : scale(thrust, -smoothed[tick]), PRECISION);
    if (tick < 2) assert_vector_near(velocity_of(rig.world, rig.cargo), ZERO, 0);
  }
  keel_world_destroy(rig.world);
}

enum { WAYS_TO_STOP = 4 };

static void set_feeling(Rig rig, int way, bool feeling) {
  const KeelFrameInertia numb = keel_frame_inertia();
  KeelWorld *world = rig.world;
  switch (way) {
  case 0: assert_ok(keel_body_set_type(world, rig.cargo, feeling ? KEEL_DYNAMIC : KEEL_KINEMATIC)); break;
  case 1: assert_ok(keel_body_set_active(world, rig.cargo, feeling)); break;
  case 2: assert_ok(keel_body_set_frame_inertia(world, rig.cargo, feeling ? NULL : &numb)); break;
  default: assert_ok(keel_body_set_frame(world, rig.cargo, feeling ? rig.frame : ROOT_SPACE)); break;
  }
}

TEST(a_body_that_stops_feeling_its_frame_starts_again_from_zero) {
  for (int way = 0; way < WAYS_TO_STOP; way++) {
    describe_case("way %d", way);
    Rig rig = make_rig(felt_in_full());
    for (int tick = 0; tick < 40; tick++) accelerate(rig, AXIS_Z);
    assert_vector_near(applied(rig), vector(0, 0, -1), PRECISION);

    set_feeling(rig, way, false);
    assert_vector_near(applied(rig), ZERO, 0);
    accelerate(rig, AXIS_Z);
    assert_vector_near(applied(rig), ZERO, 0);

    set_feeling(rig, way, true);
    accelerate(rig, AXIS_Z);
    assert_vector_near(applied(rig), vector(0, 0, -smoothed[0]), PRECISION);
    keel_world_destroy(rig.world);
  }
}

static void assert_settings(const KeelWorld *world, KeelBody body, KeelFrameInertia expected) {
  KeelFrameInertia actual;
  assert_ok(keel_body_get_frame_inertia(world, body, &actual));
  assert_memory_equal(&actual, &expected, sizeof actual);
}

TEST(a_body_follows_its_frames_settings_unless_it_has_its_own) {
  Rig rig = make_rig(raw);
  KeelBody damped = place_in(rig.world, rig.frame, ball(0.1), vector(5, 0, 0));
  const KeelFrameInertia own = {0.25f, 30, 1, 0.125f};
  assert_ok(keel_body_set_frame_inertia(rig.world, damped, &own));
  KeelFrameDef def;
  assert_ok(keel_frame_get_def(rig.world, rig.frame, &def));
  def.inertia.scale = 0.5f;
  assert_ok(keel_frame_set_def(rig.world, rig.frame, &def));
  assert_settings(rig.world, rig.carrier, keel_frame_inertia());
  assert_settings(rig.world, rig.cargo, def.inertia);
  assert_settings(rig.world, damped, own);

  accelerate(rig, vector(8, 0, 0));
  run(rig.world, 1);
  assert_vector_near(applied(rig), vector(-4, 0, 0), PRECISION);
  assert_vector_near(applied_inertia_of(rig.world, damped), vector(-2, 0, 0), PRECISION);

  assert_ok(keel_body_set_frame_inertia(rig.world, damped, NULL));
  assert_settings(rig.world, damped, def.inertia);
  keel_world_destroy(rig.world);
}

// A second rig, whose carrier is turned and 10 m along X in the first one's frame.
static Rig nest(Rig outer, Vector velocity) {
  KeelBodyDef def = carrier_def();
  def.frame = outer.frame;
  def.position = vector(10, 0, 0);
  def.rotation = turn(AXIS_Y, PI / 2);
  def.velocity = velocity;
  return rig_in(outer.world, def, raw, ZERO);
}

TEST(a_nested_frame_feels_the_acceleration_of_all_its_ancestors) {
  Rig outer = make_rig(raw);
  Rig inner = nest(outer, ZERO);
  assert_ok(keel_body_set_velocity(inner.world, inner.carrier, vector(0, 2 * DT, 0)));
  accelerate(outer, vector(3, 0, 0));
  run(outer.world, 1);
  assert_vector_near(applied(inner), vector(0, -2, -3), PRECISION);
  keel_world_destroy(outer.world);
}

TEST(a_nested_frame_feels_the_spin_of_all_its_ancestors) {
  Rig outer = make_spinning_rig(AXIS_Y, ZERO);
  Rig inner = nest(outer, ZERO);
  run(outer.world, 1);
  assert_vector_near(widen(motion_of(inner).angular_velocity), AXIS_Y, PRECISION);
  run(outer.world, 1);
  assert_vector_close(applied(inner), vector(0, 0, 10), 0.01);
  keel_world_destroy(outer.world);
}

TEST(teleporting_a_carrier_launches_nothing_at_any_depth) {
  Rig outer = make_rig(raw);
  Rig inner = nest(outer, vector(0, 20, 0));
  run(outer.world, 3);
  assert_ok(keel_body_teleport(outer.world, outer.carrier, vector(-5e6, 40, 0), turn(AXIS_X, 2)));
  for (int step = 0; step < 3; step++) {
    run(outer.world, 1);
    assert_vector_near(applied(outer), ZERO, PRECISION);
    assert_vector_near(applied(inner), ZERO, PRECISION);
    assert_vector_near(position_of(outer.world, outer.cargo), ZERO, 1e-6);
  }
  keel_world_destroy(outer.world);
}

TEST(a_carrier_that_changes_space_launches_nothing) {
  Rig outer = make_rig(raw);
  Rig inner = nest(outer, vector(0, 20, 0));
  run(outer.world, 3);
  assert_ok(keel_body_set_frame(outer.world, inner.carrier, ROOT_SPACE));
  for (int step = 0; step < 3; step++) {
    run(outer.world, 1);
    assert_vector_near(applied(inner), ZERO, PRECISION);
  }
  keel_world_destroy(outer.world);
}
