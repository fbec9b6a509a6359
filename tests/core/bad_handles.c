// Every call refuses a handle that is null, stale or made up, and nothing changes.
#include "support/build.h"
#include "support/measure.h"
#include "support/refusal.h"

#define assert_stale(call, word) assert_refused(world, call, KEEL_INVALID_HANDLE, word)
#define assert_none_made(call, word) assert_not_created(world, call, KEEL_INVALID_HANDLE, word)
#define assert_unread(call) assert_status(call, KEEL_INVALID_HANDLE)

static void assert_writes_refused(KeelWorld *world, KeelBody body) {
  const KeelVec3 one = {1, 1, 1};
  assert_stale(keel_body_destroy(world, body), "body");
  assert_stale(keel_body_set_user_data(world, body, 1), "body");
  assert_stale(keel_body_set_type(world, body, KEEL_STATIC), "body");
  assert_stale(keel_body_set_active(world, body, false), "body");
  assert_stale(keel_body_set_drag(world, body, 1, 1), "body");
  assert_stale(keel_body_set_use_gravity(world, body, false), "body");
  assert_stale(keel_body_set_gyroscopic(world, body, false), "body");
  assert_stale(keel_body_set_locks(world, body, KEEL_LOCK_POSITION), "body");
  assert_stale(keel_body_wake(world, body), "body");
  assert_stale(keel_body_sleep(world, body), "body");
  assert_stale(keel_body_add_force(world, body, one, KEEL_FORCE), "body");
  assert_stale(keel_body_add_torque(world, body, one, KEEL_FORCE), "body");
  assert_stale(keel_body_add_relative_force(world, body, one, KEEL_FORCE), "body");
  assert_stale(keel_body_add_relative_torque(world, body, one, KEEL_FORCE), "body");
  assert_stale(keel_body_add_force_at(world, body, one, ZERO, KEEL_FORCE), "body");
  assert_stale(keel_body_add_explosion(world, body, (KeelExplosion){.strength = 1}, KEEL_FORCE), "body");
  assert_stale(keel_body_set_mass(world, body, 1), "body");
  assert_stale(keel_body_set_center_of_mass(world, body, one), "body");
  assert_stale(keel_body_set_inertia(world, body, one, IDENTITY), "body");
  assert_stale(keel_body_reset_center_of_mass(world, body), "body");
  assert_stale(keel_body_reset_mass(world, body), "body");
  assert_stale(keel_body_set_velocity(world, body, AXIS_X), "body");
  assert_stale(keel_body_set_angular_velocity(world, body, one), "body");
  assert_stale(keel_body_teleport(world, body, AXIS_X, IDENTITY), "body");
  assert_stale(keel_body_move_to(world, body, AXIS_X, IDENTITY), "body");
  assert_stale(keel_body_set_frame(world, body, ROOT_SPACE), "body");
  assert_stale(keel_body_set_frame_inertia(world, body, NULL), "body");
  assert_stale(keel_body_set_cross(world, body, false), "body");
  assert_unread(keel_bodies_get_world_poses(world, &body, 1, 1, &(KeelPose){0}));
  assert_none_made(keel_body_add_box(world, body, one, NULL), "body");
  assert_none_made(keel_body_add_sphere(world, body, 1, NULL), "body");
  assert_none_made(keel_body_add_capsule(world, body, 1, 3, NULL), "body");
  assert_none_made(keel_frame_create(world, body, NULL), "carrier");
}

static void assert_reads_refused(const KeelWorld *world, KeelBody body) {
  assert_false(keel_body_exists(world, body));
  assert_unread(keel_body_get_def(world, body, &(KeelBodyDef){0}));
  assert_unread(keel_body_get_id(world, body, &(uint64_t){0}));
  assert_unread(keel_body_get_user_data(world, body, &(uint64_t){0}));
  assert_unread(keel_body_get_accumulated(world, body, &(KeelVec3){0}, NULL));
  assert_unread(keel_body_get_mass(world, body, &(KeelMass){0}));
  assert_unread(keel_body_get_state(world, body, &(KeelBodyState){0}));
  assert_unread(keel_body_get_world_state(world, body, &(KeelBodyState){0}));
  assert_unread(keel_body_get_point_velocity(world, body, ZERO, &(KeelVelocity){0}));
  assert_unread(keel_body_get_shapes(world, body, NULL, 0, &(size_t){0}));
  assert_unread(keel_body_get_frame(world, body, &(KeelFrame){0}));
  assert_unread(keel_body_get_carried_frame(world, body, &(KeelFrame){0}));
  assert_unread(keel_body_get_frame_inertia(world, body, &(KeelFrameInertia){0}));
  assert_unread(keel_body_get_applied_inertia(world, body, &(KeelVec3){0}));
}

static void assert_bulk_calls_refused(KeelWorld *world, KeelBody good, KeelBody bad) {
  const KeelBody bodies[] = {good, bad};
  const KeelVec3 forces[] = {{1, 0, 0}, {1, 0, 0}};
  KeelBodyState states[] = {{.position = {7, 0, 0}, .rotation = IDENTITY}, {.rotation = IDENTITY}};
  assert_stale(keel_bodies_add_forces(world, bodies, 2, forces, KEEL_FORCE), "index 1");
  assert_stale(keel_bodies_set_states(world, bodies, 2, states), "index 1");
  assert_unread(keel_bodies_get_states(world, bodies, 2, states));
  assert_unread(keel_bodies_get_world_states(world, bodies, 2, states));
  assert_vector_near(states[0].position, vector(7, 0, 0), 0);
}

static void assert_shape_refused(KeelWorld *world, KeelShape shape) {
  assert_false(keel_shape_exists(world, shape));
  assert_stale(keel_shape_destroy(world, shape), "shape");
  assert_stale(keel_shape_set_material(world, shape, keel_shape_def().material), "shape");
  assert_stale(keel_shape_set_user_data(world, shape, 1), "shape");
  assert_unread(keel_shape_get_info(world, shape, &(KeelShapeInfo){0}));
}

static void assert_frame_refused(KeelWorld *world, KeelFrame frame, KeelBody body) {
  KeelFrameDef def = keel_frame_def();
  assert_false(keel_frame_exists(world, frame));
  assert_stale(keel_frame_destroy(world, frame), "frame");
  assert_stale(keel_frame_set_def(world, frame, &def), "frame");
  assert_stale(keel_frame_set_interior(world, frame, NULL, 0), "frame");
  assert_unread(keel_frame_get_interior(world, frame, NULL, 0, &(size_t){0}));
  assert_unread(keel_frame_get_def(world, frame, &def));
  assert_unread(keel_frame_get_carrier(world, frame, &(KeelBody){0}));
  assert_unread(keel_frame_get_motion(world, frame, &(KeelFrameMotion){0}));
  // Where a call takes a space, the null frame is the root.
  if (!frame.value) return;
  KeelBodyDef body_def = keel_body_def();
  body_def.frame = frame;
  assert_none_made(keel_body_create(world, &body_def), "frame");
  assert_stale(keel_body_set_frame(world, body, frame), "frame");
}

static void assert_all_refused(KeelWorld *world, KeelBody good, Ship bad, KeelShape bad_shape) {
  assert_writes_refused(world, bad.body);
  assert_reads_refused(world, bad.body);
  assert_bulk_calls_refused(world, good, bad.body);
  assert_shape_refused(world, bad_shape);
  assert_frame_refused(world, bad.hold, good);
}

TEST(null_and_made_up_handles) {
  KeelWorld *world = make_world();
  KeelBody good = make_ship(world, ZERO, ZERO).body;
  const uint64_t values[] = {0, UINT64_MAX, UINT32_MAX, 0x0123456789abcdefu};
  for (size_t i = 0; i < COUNT(values); i++) {
    assert_all_refused(world, good, (Ship){{values[i]}, {values[i]}}, (KeelShape){values[i]});
  }
  keel_world_destroy(world);
}

TEST(stale_handles_before_and_after_their_slots_are_used_again) {
  KeelWorld *world = make_world();
  KeelBody good = place(world, cube(1), vector(0, 50, 0));
  Ship stale = make_ship(world, ZERO, ZERO);
  KeelShape stale_shape = parts_of(world, stale.body).shapes[0];
  assert_ok(keel_body_destroy(world, stale.body));
  assert_all_refused(world, good, stale, stale_shape);
  make_ship(world, ZERO, ZERO);
  assert_all_refused(world, good, stale, stale_shape);
  keel_world_destroy(world);
}

// More often than a generation of 16 bits could count.
TEST(a_handle_stays_stale_however_often_its_slot_is_used) {
  KeelWorld *world = make_world();
  KeelBody stale = make_bare_body(world, NULL);
  KeelBody latest = stale;
  for (int round = 0; round < 70000; round++) {
    assert_ok(keel_body_destroy(world, latest));
    latest = make_bare_body(world, NULL);
    assert_false(keel_body_exists(world, stale));
  }
  keel_world_destroy(world);
}

TEST(the_cause_of_a_failed_creation_outlasts_the_calls_on_its_null_handle) {
  KeelWorld *world = make_world();
  assert_status(keel_body_wake(world, (KeelBody){0}), KEEL_INVALID_HANDLE);
  assert_string_equal(keel_world_error(world)->message, "body is the null handle");

  KeelBodyDef def = keel_body_def();
  def.drag = -1;
  KeelBody body = keel_body_create(world, &def);
  KeelError cause = *keel_world_error(world);
  for (int call = 0; call < 100; call++) keel_body_add_box(world, body, vec3(1, 1, 1), NULL);
  const char prefix[] = "body is the null handle; the failure before: ";
  assert_memory_equal(keel_world_error(world)->message, prefix, sizeof prefix - 1);
  assert_string_equal(keel_world_error(world)->message + sizeof prefix - 1, cause.message);
  keel_world_destroy(world);
}
