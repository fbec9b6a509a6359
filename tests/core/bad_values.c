// Values that make no sense are refused with a message that names them, and nothing changes.
#include "support/build.h"
#include "support/measure.h"
#include "support/refusal.h"

#include <string.h>

#define assert_invalid(call, word) assert_refused(world, call, KEEL_INVALID_ARGUMENT, word)
#define assert_none_made(call, word) assert_not_created(world, call, KEEL_INVALID_ARGUMENT, word)

// Values that no argument accepts: each is past every limit in types.h.
static const float absurd[] = {NAN, INFINITY, -INFINITY, 3e38f, -3e38f};

// And with them, those that an argument which cannot be negative refuses.
static const float negative_or_absurd[] = {-1, NAN, INFINITY, -INFINITY, 3e38f};

static const KeelQuat bad_rotations[] = {{0, 0, 0, 0}, {NAN, 0, 0, 1}, {0, 0, 0, INFINITY}};

static KeelWorld *world;
static Ship ship;
static KeelBody crate, lift, ground;
static KeelShape shape;

// The crate is asleep, so that a refused call which wakes it shows in the hash.
static int build_scene(void **fixture __attribute__((unused))) {
  world = make_world();
  ground = make_ground(world);
  ship = make_ship(world, vector(0, 50, 0), ZERO);
  lift = place_as(world, KEEL_KINEMATIC, cube(1), vector(9, 9, 9));
  crate = place(world, cube(1), vector(0, 0.5, 0));
  shape = parts_of(world, crate).shapes[0];
  run(world, 2);
  assert_ok(keel_body_sleep(world, crate));
  return 0;
}

static int destroy_scene(void **fixture __attribute__((unused))) {
  keel_world_destroy(world);
  return 0;
}

static void assert_no_world(KeelWorldDef def, const char *word) {
  KeelError error = {0};
  describe_case("a bad %s", word);
  assert_null(keel_world_create(&def, NULL));
  assert_null(keel_world_create(&def, &error));
  assert_status(error.status, KEEL_INVALID_ARGUMENT);
  assert_holds(strstr(error.message, word) != NULL);
}

TEST(a_bad_world_definition) {
  const double rates[] = {0, -60, 0.5, KEEL_MAX_RATE + 1, NAN, INFINITY};
  for (size_t i = 0; i < COUNT(rates); i++) {
    KeelWorldDef def = test_world_def();
    def.rate = rates[i];
    assert_no_world(def, "rate");
  }
  KeelWorldDef def = test_world_def();
  def.gravity.z = NAN;
  assert_no_world(def, "gravity");
  def = test_world_def();
  def.lanes = 3;
  assert_no_world(def, "lanes");
  def.lanes = 0;
  assert_no_world(def, "lanes");
  def = test_world_def();
  def.threads = 0;
  assert_no_world(def, "threads");
  def.threads = KEEL_MAX_THREADS + 1;
  assert_no_world(def, "threads");
}

TEST(a_width_that_the_processor_lacks) {
  if (keel_lanes_supported(16)) skip();
  KeelWorldDef def = test_world_def();
  def.lanes = 16;
  KeelError error = {0};
  assert_null(keel_world_create(&def, &error));
  assert_status(error.status, KEEL_UNSUPPORTED);
}

#define assert_no_body(field, value, word)                                                                             \
  do {                                                                                                                 \
    KeelBodyDef spoiled = keel_body_def();                                                                             \
    spoiled.field = value;                                                                                             \
    assert_none_made(keel_body_create(world, &spoiled), word);                                                         \
  } while (0)

TEST(a_bad_body_definition) {
  for (size_t i = 0; i < COUNT(absurd); i++) {
    assert_no_body(position.y, absurd[i], "position");
    assert_no_body(velocity.z, absurd[i], "velocity");
    assert_no_body(angular_velocity.x, absurd[i], "angular_velocity");
    assert_no_body(drag, negative_or_absurd[i], "drag");
    assert_no_body(angular_drag, negative_or_absurd[i], "angular_drag");
  }
  for (size_t i = 0; i < COUNT(bad_rotations); i++) assert_no_body(rotation, bad_rotations[i], "rotation");
  assert_no_body(type, (KeelBodyType)(KEEL_STATIC + 1), "type");
  assert_no_body(locks, 64, "locks");
}

TEST(bad_body_settings) {
  assert_invalid(keel_body_set_type(world, crate, (KeelBodyType)(KEEL_STATIC + 1)), "type");
  assert_invalid(keel_body_set_locks(world, crate, 64), "locks");
  for (size_t i = 0; i < COUNT(absurd); i++) {
    assert_invalid(keel_world_set_gravity(world, vec3(0, absurd[i], 0)), "gravity");
    assert_invalid(keel_body_set_drag(world, crate, negative_or_absurd[i], 1), "drag");
    assert_invalid(keel_body_set_drag(world, crate, 1, negative_or_absurd[i]), "angular_drag");
  }
}

TEST(a_motion_that_the_type_of_body_cannot_have) {
  KeelBodyDef def = keel_body_def();
  def.type = KEEL_STATIC;
  def.velocity = AXIS_X;
  assert_none_made(keel_body_create(world, &def), "static");
  assert_invalid(keel_body_set_velocity(world, ground, AXIS_X), "static");
  assert_invalid(keel_body_set_angular_velocity(world, ground, vec3(0, 1, 0)), "static");
  assert_ok(keel_body_set_velocity(world, ground, ZERO));
  assert_invalid(keel_body_move_to(world, crate, AXIS_X, IDENTITY), "kinematic");
  assert_invalid(keel_body_move_to(world, ground, AXIS_X, IDENTITY), "kinematic");
}

TEST(bad_poses_and_velocities) {
  for (size_t i = 0; i < COUNT(absurd); i++) {
    Vector bad = {0, 0, absurd[i]};
    assert_invalid(keel_body_set_velocity(world, crate, bad), "velocity");
    assert_invalid(keel_body_set_angular_velocity(world, crate, narrow(bad)), "angular_velocity");
    assert_invalid(keel_body_teleport(world, crate, bad, IDENTITY), "position");
    assert_invalid(keel_body_move_to(world, lift, bad, IDENTITY), "position");
    KeelVelocity velocity;
    assert_status(keel_body_get_point_velocity(world, crate, bad, &velocity), KEEL_INVALID_ARGUMENT);
  }
  for (size_t i = 0; i < COUNT(bad_rotations); i++) {
    assert_invalid(keel_body_teleport(world, crate, AXIS_Y, bad_rotations[i]), "rotation");
    assert_invalid(keel_body_move_to(world, lift, AXIS_Y, bad_rotations[i]), "rotation");
  }
  // The target is within the limits, but the speed that would reach it is not.
  assert_invalid(keel_body_move_to(world, lift, vector(KEEL_MAX_POSITION, 0, 0), IDENTITY), "");
}

TEST(a_limit_is_itself_allowed) {
  KeelBodyDef def = keel_body_def();
  def.position = vector(KEEL_MAX_POSITION, -KEEL_MAX_POSITION, KEEL_MAX_POSITION);
  def.velocity = vector(KEEL_MAX_SPEED, 0, 0);
  def.angular_velocity = vec3(0, KEEL_MAX_SPIN, 0);
  def.drag = (float)KEEL_MAX_COEFFICIENT;
  KeelBody body = make_bare_body(world, &def);
  assert_ok(keel_body_set_mass(world, body, (float)KEEL_MIN_MASS));
  assert_ok(keel_body_set_mass(world, body, (float)KEEL_MAX_MASS));
  attach(world, body, box(KEEL_MIN_SIZE, 1, KEEL_MAX_SIZE), NULL);
  assert_ok(keel_body_destroy(world, body));
  assert_no_body(position.x, KEEL_MAX_POSITION + 1, "position");
  assert_no_body(velocity.x, KEEL_MAX_SPEED + 1, "velocity");
  assert_no_body(angular_velocity.x, (float)KEEL_MAX_SPIN + 1, "angular_velocity");
}

TEST(bad_sizes) {
  const float sizes[] = {0, -1, (float)KEEL_MIN_SIZE / 4, (float)KEEL_MAX_SIZE * 2, NAN, INFINITY};
  for (size_t i = 0; i < COUNT(sizes); i++) {
    assert_none_made(keel_body_add_box(world, crate, vec3(1, sizes[i], 1), NULL), "size");
    assert_none_made(keel_body_add_sphere(world, crate, sizes[i], NULL), "radius");
    assert_none_made(keel_body_add_capsule(world, crate, sizes[i], 1, NULL), "radius");
    assert_none_made(keel_body_add_capsule(world, crate, 1, sizes[i], NULL), "height");
  }
  assert_none_made(keel_body_add_capsule(world, crate, 1, 1.99f, NULL), "height");
}

static void assert_bad_material(KeelMaterial material, const char *word) {
  KeelShapeDef def = keel_shape_def();
  def.material = material;
  assert_none_made(keel_body_add_sphere(world, crate, 1, &def), word);
  assert_invalid(keel_shape_set_material(world, shape, material), word);
}

TEST(bad_shape_definitions_and_materials) {
  for (size_t i = 0; i < COUNT(absurd); i++) {
    assert_bad_material((KeelMaterial){.density = negative_or_absurd[i], .friction = 1, .restitution = 0}, "density");
    assert_bad_material((KeelMaterial){.density = 1, .friction = negative_or_absurd[i], .restitution = 0}, "friction");
    assert_bad_material((KeelMaterial){.density = 1, .friction = 1, .restitution = negative_or_absurd[i]},
                        "restitution");
    KeelShapeDef def = keel_shape_def();
    def.position.x = absurd[i];
    assert_none_made(keel_body_add_sphere(world, crate, 1, &def), "position");
  }
  assert_bad_material((KeelMaterial){.density = 1, .friction = 1, .restitution = 1.01f}, "restitution");
  for (size_t i = 0; i < COUNT(bad_rotations); i++) {
    KeelShapeDef def = keel_shape_def();
    def.rotation = bad_rotations[i];
    assert_none_made(keel_body_add_box(world, crate, vec3(1, 1, 1), &def), "rotation");
  }
}

TEST(bad_masses) {
  const float not_positive[] = {0, -1, NAN, INFINITY};
  for (size_t i = 0; i < COUNT(not_positive); i++) {
    assert_invalid(keel_body_set_mass(world, crate, not_positive[i]), "mass");
    assert_invalid(keel_body_set_inertia(world, crate, vec3(1, 1, not_positive[i]), IDENTITY), "moments");
  }
  assert_invalid(keel_body_set_mass(world, crate, (float)KEEL_MIN_MASS / 2), "mass");
  assert_invalid(keel_body_set_mass(world, crate, (float)KEEL_MAX_MASS * 2), "mass");
  for (size_t i = 0; i < COUNT(absurd); i++) {
    assert_invalid(keel_body_set_center_of_mass(world, crate, vec3(absurd[i], 0, 0)), "center");
  }
  for (size_t i = 0; i < COUNT(bad_rotations); i++) {
    assert_invalid(keel_body_set_inertia(world, crate, vec3(1, 1, 1), bad_rotations[i]), "axes");
  }
}

TEST(bad_forces) {
  const KeelVec3 push = {1, 0, 0};
  for (size_t i = 0; i < COUNT(absurd); i++) {
    describe_case("%g", absurd[i]);
    KeelVec3 bad = {0, absurd[i], 0};
    assert_invalid(keel_body_add_force(world, crate, bad, KEEL_FORCE), "force");
    assert_invalid(keel_body_add_torque(world, crate, bad, KEEL_IMPULSE), "torque");
    assert_invalid(keel_body_add_relative_force(world, crate, bad, KEEL_ACCELERATION), "force");
    assert_invalid(keel_body_add_relative_torque(world, crate, bad, KEEL_VELOCITY_CHANGE), "torque");
    assert_invalid(keel_body_add_force_at(world, crate, bad, AXIS_X, KEEL_FORCE), "force");
    assert_invalid(keel_body_add_force_at(world, crate, push, widen(bad), KEEL_FORCE), "point");
  }
  assert_invalid(keel_body_add_force(world, crate, push, (KeelForceMode)(KEEL_VELOCITY_CHANGE + 1)), "mode");
  // A body that would ignore a force still refuses a bad one.
  assert_invalid(keel_body_add_force(world, ground, vec3(NAN, 0, 0), KEEL_FORCE), "force");
}

TEST(bad_explosions) {
  assert_invalid(keel_body_add_explosion(world, crate, (KeelExplosion){{NAN, 0, 0}, 1, 5, 0}, KEEL_FORCE), "center");
  assert_invalid(keel_body_add_explosion(world, crate, (KeelExplosion){ZERO, NAN, 5, 0}, KEEL_FORCE), "strength");
  assert_invalid(keel_body_add_explosion(world, crate, (KeelExplosion){ZERO, 1, -5, 0}, KEEL_FORCE), "radius");
  assert_invalid(keel_body_add_explosion(world, crate, (KeelExplosion){ZERO, 1, 5, INFINITY}, KEEL_FORCE), "upwards");
}

TEST(one_bad_value_stops_a_whole_bulk_call) {
  const KeelBody bodies[] = {crate, ship.body};
  const KeelVec3 forces[] = {{1, 0, 0}, {NAN, 0, 0}};
  assert_invalid(keel_bodies_add_forces(world, bodies, 2, forces, KEEL_FORCE), "force");
  const KeelBodyState states[] = {{.position = {0, 5, 0}, .rotation = {0, 0, 0, 1}}, {.position = {0, 9, 0}}};
  assert_invalid(keel_bodies_set_states(world, bodies, 2, states), "rotation");
}

static void assert_bad_frame(KeelFrameDef def, const char *word) {
  assert_none_made(keel_frame_create(world, crate, &def), word);
  assert_invalid(keel_frame_set_def(world, ship.hold, &def), word);
}

static void assert_bad_inertia(KeelFrameInertia inertia, const char *word) {
  assert_bad_frame((KeelFrameDef){.size = {1, 1, 1}, .inertia = inertia}, word);
  assert_invalid(keel_body_set_frame_inertia(world, crate, &inertia), word);
}

TEST(bad_frames) {
  const KeelFrameInertia inertia = keel_frame_inertia();
  for (size_t i = 0; i < COUNT(absurd); i++) {
    float bad = negative_or_absurd[i];
    assert_bad_frame((KeelFrameDef){.size = {1, bad, 1}, .inertia = inertia}, "size");
    assert_bad_frame((KeelFrameDef){.size = {1, 1, 1}, .inertia = inertia, .margin = absurd[i]}, "margin");
    assert_bad_frame((KeelFrameDef){.size = {1, 1, 1}, .center = {absurd[i], 0, 0}, .inertia = inertia}, "center");
    assert_bad_frame((KeelFrameDef){.size = {1, 1, 1}, .gravity = {absurd[i], 0, 0}, .inertia = inertia}, "gravity");
    assert_bad_inertia((KeelFrameInertia){bad, 20, 6, 0}, "scale");
    assert_bad_inertia((KeelFrameInertia){1, bad, 6, 0}, "max_acceleration");
    assert_bad_inertia((KeelFrameInertia){1, 20, 6, bad}, "min_acceleration");
  }
  assert_bad_inertia((KeelFrameInertia){1, 20, 0, 0}, "smoothing_ticks");
  assert_bad_inertia((KeelFrameInertia){1, 20, UINT32_MAX, 0}, "smoothing_ticks");
}

TEST(null_pointers) {
  const KeelVec3 force = {1, 0, 0};
  assert_invalid(keel_bodies_add_forces(world, NULL, 1, &force, KEEL_FORCE), "bodies");
  assert_invalid(keel_bodies_add_forces(world, &crate, 1, NULL, KEEL_FORCE), "forces");
  assert_invalid(keel_bodies_set_states(world, &crate, 1, NULL), "states");
  assert_invalid(keel_world_restore(world, NULL), "snapshot");
  assert_invalid(keel_snapshot_update(world, NULL), "snapshot");

  size_t count = 0;
  const KeelStatus statuses[] = {
      keel_world_step(NULL),
      keel_body_wake(NULL, crate),
      keel_world_get_def(world, NULL),
      keel_world_get_profile(world, NULL),
      keel_body_get_def(world, crate, NULL),
      keel_body_get_id(world, crate, NULL),
      keel_body_get_user_data(world, crate, NULL),
      keel_body_get_mass(world, crate, NULL),
      keel_body_get_state(world, crate, NULL),
      keel_body_get_world_state(world, crate, NULL),
      keel_body_get_point_velocity(world, crate, ZERO, NULL),
      keel_body_get_shapes(world, crate, NULL, 1, &count),
      keel_body_get_frame(world, crate, NULL),
      keel_body_get_carried_frame(world, crate, NULL),
      keel_body_get_frame_inertia(world, crate, NULL),
      keel_body_get_applied_inertia(world, crate, NULL),
      keel_bodies_get_states(world, &crate, 1, NULL),
      keel_bodies_get_world_states(world, &crate, 1, NULL),
      keel_shape_get_info(world, shape, NULL),
      keel_frame_get_def(world, ship.hold, NULL),
      keel_frame_get_carrier(world, ship.hold, NULL),
      keel_frame_get_motion(world, ship.hold, NULL),
  };
  for (size_t i = 0; i < COUNT(statuses); i++) {
    describe_case("call %zu", i);
    assert_status(statuses[i], KEEL_INVALID_ARGUMENT);
  }
  assert_int_equal(keel_body_create(NULL, NULL).value, 0);
  assert_null(keel_snapshot_create(NULL));
}

TEST(an_error_outlasts_calls_that_succeed_and_reads_that_fail) {
  assert_invalid(keel_body_set_mass(world, crate, -1), "mass");
  KeelError error = *keel_world_error(world);
  KeelMass mass;
  assert_status(keel_body_get_mass(world, (KeelBody){0}, &mass), KEEL_INVALID_HANDLE);
  run(world, 1);
  assert_status(keel_world_error(world)->status, error.status);
  assert_string_equal(keel_world_error(world)->message, error.message);
}

int main(void) { return run_enrolled_tests(build_scene, destroy_scene); }
