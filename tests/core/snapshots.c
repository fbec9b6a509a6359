// What a snapshot holds, and what the hash sees.
#include "support/build.h"
#include "support/measure.h"

typedef struct Scene {
  KeelWorld *world;
  Ship ship;
  KeelBody crate;
  KeelShape shape;
} Scene;

static Scene make_scene(void) {
  Scene scene = {.world = make_world()};
  scene.ship = make_ship(scene.world, ZERO, AXIS_Z);
  scene.crate = place_in(scene.world, scene.ship.hold, cube(1), vector(0, 0.5, 0));
  scene.shape = parts_of(scene.world, scene.crate).shapes[0];
  run(scene.world, 5);
  return scene;
}

TEST(restoring_brings_back_what_was_destroyed_and_removes_what_was_created) {
  Scene scene = make_scene();
  KeelWorld *world = scene.world;
  KeelSnapshot *snapshot = keel_snapshot_create(world);
  assert_ok(keel_body_destroy(world, scene.ship.body));
  assert_ok(keel_body_destroy(world, scene.crate));
  Ship later = make_ship(world, ZERO, ZERO);
  KeelShape later_shape = parts_of(world, later.body).shapes[0];
  run(world, 5);

  assert_ok(keel_world_restore(world, snapshot));
  assert_holds(keel_body_exists(world, scene.crate) && keel_shape_exists(world, scene.shape));
  assert_holds(keel_frame_exists(world, scene.ship.hold));
  assert_false(keel_body_exists(world, later.body) || keel_shape_exists(world, later_shape));
  assert_false(keel_frame_exists(world, later.hold));
  assert_int_equal(keel_world_step_count(world), 5);
  run(world, RATE);
  assert_near(position_of(world, scene.crate).y, 0.5, 0.005);
  keel_snapshot_destroy(snapshot);
  keel_world_destroy(world);
}

TEST(a_snapshot_outlives_its_world_and_carries_its_settings_and_user_data) {
  KeelWorldDef def = test_world_def();
  def.rate = 100;
  def.gravity = vec3(1, 2, 3);
  def.sleep = false;
  KeelWorld *world = make_world_from(&def);
  KeelBody body = place(world, cube(1), ZERO);
  assert_ok(keel_body_set_user_data(world, body, 11));
  assert_ok(keel_shape_set_user_data(world, parts_of(world, body).shapes[0], 22));
  assert_ok(keel_body_add_force(world, body, vec3(5, 0, 0), KEEL_VELOCITY_CHANGE));
  KeelSnapshot *snapshot = keel_snapshot_create(world);
  keel_world_destroy(world);

  world = make_scene().world;
  assert_ok(keel_world_restore(world, snapshot));
  keel_snapshot_destroy(snapshot);
  keel_snapshot_destroy(NULL);
  assert_ok(keel_world_get_def(world, &def));
  assert_holds(def.rate == 100 && !def.sleep);
  assert_int_equal(def_of(world, body).user_data, 11);
  assert_int_equal(parts_of(world, body).infos[0].def.user_data, 22);
  run(world, 100);
  assert_vector_close(velocity_of(world, body), vector(6, 2, 3), 1e-4);
  keel_world_destroy(world);
}

TEST(snapshots_may_be_restored_in_any_order) {
  Scene scene = make_scene();
  KeelSnapshot *snapshots[4];
  uint64_t hashes[COUNT(snapshots)];
  for (size_t i = 0; i < COUNT(snapshots); i++) {
    snapshots[i] = keel_snapshot_create(scene.world);
    hashes[i] = keel_world_hash(scene.world);
    make_pyramid(scene.world, 8, vector(0, 50 + 20 * (double)i, 0));
    run(scene.world, 3);
  }
  const size_t order[] = {2, 0, 3, 1, 1, 3, 0};
  for (size_t i = 0; i < COUNT(order); i++) {
    assert_ok(keel_world_restore(scene.world, snapshots[order[i]]));
    assert_int_equal(keel_world_hash(scene.world), hashes[order[i]]);
    run(scene.world, 1);
  }
  for (size_t i = 0; i < COUNT(snapshots); i++) keel_snapshot_destroy(snapshots[i]);
  keel_world_destroy(scene.world);
}

// Returns false once `change` is past the last.
static bool make_change(Scene scene, int change) {
  KeelWorld *world = scene.world;
  KeelBody crate = scene.crate;
  const KeelVec3 nudge = {0, 0, 1e-3f};
  const KeelFrameInertia inertia = {0.5f, 20, 6, 0.05f};
  const KeelFrameDef frame = keel_frame_def();
  switch (change) {
  case 0: assert_ok(keel_world_step(world)); break;
  case 1: assert_ok(keel_world_set_gravity(world, nudge)); break;
  case 2: assert_ok(keel_world_allow_sleep(world, false)); break;
  case 3: assert_ok(keel_body_destroy(world, make_bare_body(world, NULL))); break;
  case 4: assert_ok(keel_body_add_force(world, crate, nudge, KEEL_FORCE)); break;
  case 5: assert_ok(keel_body_add_torque(world, crate, nudge, KEEL_IMPULSE)); break;
  case 6: assert_ok(keel_body_set_velocity(world, scene.ship.body, vector(0, 0, 1 + 1e-15))); break;
  case 7: assert_ok(keel_body_set_angular_velocity(world, crate, nudge)); break;
  case 8: assert_ok(keel_body_set_drag(world, crate, 0.01f, 0.05f)); break;
  case 9: assert_ok(keel_body_set_locks(world, scene.ship.body, KEEL_LOCK_POSITION_X)); break;
  case 10: assert_ok(keel_body_set_gyroscopic(world, crate, false)); break;
  case 11: assert_ok(keel_body_set_use_gravity(world, crate, false)); break;
  case 12: assert_ok(keel_body_set_mass(world, crate, 1000)); break;
  case 13: assert_ok(keel_body_sleep(world, crate)); break;
  case 14: assert_ok(keel_body_set_active(world, crate, false)); break;
  case 15: assert_ok(keel_body_set_type(world, crate, KEEL_KINEMATIC)); break;
  case 16: assert_ok(keel_body_set_frame_inertia(world, crate, &inertia)); break;
  case 17: assert_ok(keel_frame_set_def(world, scene.ship.hold, &frame)); break;
  case 18: assert_ok(keel_body_set_frame(world, crate, ROOT_SPACE)); break;
  case 19:
    assert_ok(keel_shape_set_material(world, scene.shape,
                                      (KeelMaterial){.density = 1000, .friction = 0.6f, .restitution = 0.1f}));
    break;
  default: return false;
  }
  return true;
}

TEST(the_hash_sees_every_change_and_a_restore_undoes_it) {
  Scene scene = make_scene();
  uint64_t hash = keel_world_hash(scene.world);
  KeelSnapshot *snapshot = keel_snapshot_create(scene.world);
  for (int change = 0; make_change(scene, change); change++) {
    describe_case("change %d", change);
    assert_holds(keel_world_hash(scene.world) != hash);
    assert_ok(keel_world_restore(scene.world, snapshot));
    assert_holds(keel_world_hash(scene.world) == hash);
  }
  keel_snapshot_destroy(snapshot);
  keel_world_destroy(scene.world);
}

TEST(the_hash_ignores_user_data) {
  Scene scene = make_scene();
  uint64_t hash = keel_world_hash(scene.world);
  assert_ok(keel_body_set_user_data(scene.world, scene.crate, 1));
  assert_ok(keel_shape_set_user_data(scene.world, scene.shape, 2));
  assert_int_equal(keel_world_hash(scene.world), hash);
  keel_world_destroy(scene.world);
}

TEST(the_hash_ignores_the_sign_of_zero) {
  uint64_t hashes[2];
  for (int i = 0; i < 2; i++) {
    float zero = i ? -0.0f : 0.0f;
    KeelWorld *world = make_world();
    assert_ok(keel_world_set_gravity(world, (KeelVec3){zero, -1, zero}));
    KeelBodyDef def = free_body_def(vector(zero, zero, zero));
    def.rotation = (KeelQuat){zero, zero, zero, 1};
    def.velocity = def.position;
    def.angular_velocity = narrow(def.position);
    def.drag = zero;
    attach_at(world, make_bare_body(world, &def), cube(1), def.position);
    hashes[i] = keel_world_hash(world);
    keel_world_destroy(world);
  }
  assert_int_equal(hashes[0], hashes[1]);
}
