// One scene, placed many times in a running world and removed again.
#include "stage.h"
#include "support/heap.h"

// Anchors, mounts, a frame, velocities and actions: all that a placement has to carry along.
static const char machine[] =
    "{'keel': 1, 'sleep': false, 'bodies': ["
    "{'name': 'bob', 'position': [1, 0, 0], 'velocity': [0, 0, 1], 'shapes': [{'name': 'lump',"
    "  'hull': [[0, 0, 0], [0.2, 0, 0], [0, 0.2, 0], [0, 0, 0.2]]}]},"
    "{'name': 'door', 'position': [4, 0, 0], 'angular_velocity': [0, 1, 0], 'shapes': [{'box': [1, 2, 0.1]}]},"
    "{'name': 'drone', 'position': [0, 3, 0], 'use_gravity': false, 'ignore': ['bob'], 'frame': {'size': [2, 2, 2]}},"
    "{'name': 'lamp', 'in': 'drone', 'position': [0, -1, 0]}], 'joints': ["
    "{'name': 'string', 'type': 'distance', 'a': 'bob', 'anchor_b': [0, 1, 0]},"
    "{'type': 'hinge', 'a': 'door', 'mount_a': {'rotation': [0, 0, 1, 1]},"
    "  'mount_b': {'position': [4, 0, 0], 'rotation': [0, 0, 1, 1]}},"
    "{'type': 'ball', 'a': 'lamp', 'anchor': [0.5, 0, 0]}], 'actions': ["
    "{'body': 'drone', 'from': 10, 'set_position': [2, 3, 0], 'set_velocity': [1, 0, 0]},"
    "{'body': 'drone', 'from': 20, 'to': 30, 'force': [0, 0, 3], 'at': [2, 3, 0]}]}";

static KeelInstance *place(const Stage *stage, KeelPlacement placement) {
  KeelError error;
  KeelInstance *instance = keel_instance_place(stage->world, stage->scene, &placement, &error);
  if (!instance) fail_msg("%s", error.message);
  return instance;
}

TEST(a_placed_copy_moves_as_the_original_does) {
  Stage stage = open_stage(machine);
  KeelBodyDef ship = keel_body_def();
  ship.type = KEEL_KINEMATIC;
  ship.position.y = 500;
  ship.velocity.z = 300;
  KeelFrameDef hangar = keel_frame_def();
  hangar.size = vec3(40, 40, 40);
  KeelFrame hold = keel_frame_create(stage.world, keel_body_create(stage.world, &ship), &hangar);
  KeelPlacement placements[] = {{.position = {1e6, 20, -50}, .rotation = turn(vector(0, 1, 0), 2)},
                                {.frame = hold, .position = {3, 0, 0}, .rotation = turn(vector(0, 1, 0), -1)}};
  KeelInstance *copies[] = {place(&stage, placements[0]), place(&stage, placements[1])};
  for (uint64_t step = 0; step < 60; step++) {
    for (size_t i = 0; i < COUNT(copies); i++) assert_ok(keel_instance_act(copies[i], step, NULL));
    play(&stage, 1);
  }

  for (size_t i = 0; i < COUNT(copies); i++) {
    for (size_t k = 0; k < keel_scene_body_count(stage.scene); k++) {
      const char *name = keel_scene_body_name(stage.scene, k);
      describe_case("%s of copy %zu", name, i);
      KeelBodyState original = state_of(&stage, name), copy;
      assert_ok(keel_body_get_state(stage.world, keel_instance_find(copies[i], name), &copy));
      KeelPlacement moved = def_of(&stage, name).frame.value ? keel_placement() : placements[i];
      assert_vector_near(copy.position, add(moved.position, rotate(moved.rotation, original.position)), 0.01);
      assert_near(angle_between(copy.rotation, compose(moved.rotation, original.rotation)), 0, 0.02);
    }
    keel_instance_destroy(copies[i]);
  }
  close_stage(&stage);
}

TEST(removing_takes_just_one_copy) {
  Stage stage = open_stage(machine);
  play(&stage, 5);
  KeelInstance *copy = place(&stage, (KeelPlacement){.position.x = 50, .rotation.w = 1});
  KeelShape lump = keel_instance_find_shape(copy, "lump");
  KeelJoint string = keel_instance_find_joint(copy, "string");
  assert_true(keel_shape_exists(stage.world, lump) && keel_joint_exists(stage.world, string));
  assert_int_equal(keel_instance_find_shape(copy, "bob").value, 0);
  assert_int_equal(keel_instance_joint(copy, keel_scene_joint_count(stage.scene)).value, 0);
  assert_ok(keel_body_destroy(stage.world, keel_instance_find(copy, "door")));
  play(&stage, 5);

  assert_ok(keel_instance_remove(copy));
  assert_false(keel_shape_exists(stage.world, lump) || keel_joint_exists(stage.world, string));
  assert_int_equal(keel_world_get_bodies(stage.world, NULL, 0), 4);
  assert_int_equal(keel_world_get_joints(stage.world, NULL, 0), 3);
  play(&stage, 5);
  assert_ok(keel_instance_remove(NULL));
  close_stage(&stage);
}

TEST(bodies_outlive_their_scene) {
  Stage stage = open_stage(machine);
  KeelShape lump = keel_instance_find_shape(stage.instance, "lump");
  keel_instance_destroy(stage.instance);
  keel_scene_destroy(stage.scene);
  KeelShapeInfo shape;
  KeelAssetInfo asset;
  assert_ok(keel_world_step(stage.world));
  assert_ok(keel_shape_get_info(stage.world, lump, &shape));
  assert_ok(keel_asset_get_info(shape.asset, &asset));
  assert_int_equal(asset.vertex_count, 4);
  keel_world_destroy(stage.world);
}

TEST(a_bad_placement_is_refused) {
  Stage stage = open_stage(machine);
  static const struct {
    KeelPlacement placement;
    const char *message;
  } cases[] = {
      {{.position.x = 1}, "placement.rotation is zero"},
      {{.position.y = NAN, .rotation.w = 1}, "placement.position must be within"},
      {{.frame = {12345}, .rotation.w = 1}, "placement.frame is stale"},
      {{.position.x = KEEL_MAX_POSITION - 2, .rotation.w = 1}, "test.json: bodies[1]: "},
  };
  for (size_t i = 0; i < COUNT(cases); i++) {
    KeelError error;
    assert_null(keel_instance_place(stage.world, stage.scene, &cases[i].placement, &error));
    assert_contains(error.message, cases[i].message);
    assert_int_equal(keel_world_get_bodies(stage.world, NULL, 0), 4);
  }
  close_stage(&stage);
}

TEST(running_out_of_memory_places_nothing) {
  KeelScene *scene = parse(machine, NULL);
  KeelInstance *instance = NULL;
  for (uint64_t request = 1; !instance; request++) {
    Heap heap = {0};
    KeelWorldDef def = keel_world_def();
    def.threads = 1;
    def.allocator = heap_allocator(&heap);
    KeelWorld *world = keel_world_create(&def, NULL);
    heap.refuse = heap.requests + request;
    KeelError error;
    instance = keel_instance_create(world, scene, &error);
    if (!instance) assert_status(error.status, KEEL_OUT_OF_MEMORY);
    assert_int_equal(keel_world_get_bodies(world, NULL, 0), instance ? 4 : 0);
    assert_int_equal(keel_world_get_joints(world, NULL, 0), instance ? 3 : 0);
    keel_world_destroy(world);
    assert_heap_settled(&heap);
  }
  keel_instance_destroy(instance);
  keel_scene_destroy(scene);
}
