// Each key of a scene reaches the world, and a scene is built whole or not at all.
#include "stage.h"

#include <stdlib.h>

static KeelShapeInfo nth_shape(const Stage *stage, const char *name, size_t index) {
  KeelShape shapes[4];
  KeelShapeInfo info;
  size_t count;
  assert_ok(keel_body_get_shapes(stage->world, body_of(stage, name), shapes, COUNT(shapes), &count));
  assert_true(index < count);
  assert_ok(keel_shape_get_info(stage->world, shapes[index], &info));
  return info;
}

static void assert_inertia(const Stage *stage, const char *name, KeelFrameInertia expected) {
  KeelFrameInertia inertia;
  assert_ok(keel_body_get_frame_inertia(stage->world, body_of(stage, name), &inertia));
  assert_memory_equal(&inertia, &expected, sizeof inertia);
}

TEST(defaults_are_those_of_the_format) {
  Stage stage = open_stage("{'keel': 1, 'bodies': [{'name': 'a', 'shapes': [{'box': [1, 2, 3]}]}]}");
  KeelWorldDef world = keel_scene_world_def(stage.scene);
  assert_true(world.rate == 60 && world.sleep);
  assert_vector_near(widen(world.gravity), vector(0, -9.81, 0), 1e-6);
  KeelBodyDef body = def_of(&stage, "a");
  assert_true(body.type == KEEL_DYNAMIC && body.use_gravity && body.active && body.gyroscopic && body.locks == 0);
  assert_true(body.drag == 0 && body.angular_drag == 0.05f && body.frame.value == 0);
  KeelMaterial material = nth_shape(&stage, "a", 0).def.material;
  assert_true(material.density == 1000 && material.friction == 0.6f && material.restitution == 0);
  assert_close(mass_of(&stage, "a").mass, 6000, 1e-6);
  assert_inertia(&stage, "a", (KeelFrameInertia){0, 20, 6, 0.05f});
  close_stage(&stage);
}

TEST(settings_reach_the_world_and_the_body) {
  Stage stage = open_stage(
      "{'keel': 1, 'rate': 29.97, 'gravity': [1, 2, 3], 'sleep': false, 'bodies': [{'name': 'a', 'type': 'kinematic',"
      " 'position': [10000000.001, 2, 3], 'rotation': [0, 1, 0, 0], 'velocity': [4, 5, 6], 'drag': 0.5,"
      " 'angular_velocity': [7, 8, 9], 'angular_drag': 2, 'use_gravity': false, 'gyroscopic': false, 'cross': false,"
      " 'user_data': 9007199254740991, 'tag': 12}, {'name': 'b', 'active': false, 'locks': ['position_y', "
      "'rotation']}]}");
  KeelWorldDef world = keel_scene_world_def(stage.scene);
  assert_true(world.rate == 29.97 && !world.sleep);
  assert_vector_near(widen(world.gravity), vector(1, 2, 3), 0);
  KeelBodyDef a = def_of(&stage, "a"), b = def_of(&stage, "b");
  assert_true(a.type == KEEL_KINEMATIC && a.drag == 0.5f && a.angular_drag == 2 && !a.use_gravity && !a.gyroscopic);
  assert_vector_near(a.position, vector(10000000.001, 2, 3), 0);
  assert_near(angle_between(a.rotation, turn(AXIS_Y, PI)), 0, 1e-6);
  assert_vector_near(a.velocity, vector(4, 5, 6), 0);
  assert_vector_near(widen(a.angular_velocity), vector(7, 8, 9), 0);
  assert_int_equal(a.user_data, (UINT64_C(1) << 53) - 1);
  assert_int_equal(a.tag, 12);
  assert_true(!b.active && b.locks == (KEEL_LOCK_POSITION_Y | KEEL_LOCK_ROTATION));
  close_stage(&stage);
}

TEST(shapes_keep_their_order_size_and_material) {
  Stage stage = open_stage("{'keel': 1, 'bodies': [{'shapes': [{'sphere': 9}]}, {'name': 'a', 'shapes': ["
                           "{'sphere': 2, 'density': 5, 'friction': 0.25, 'restitution': 0.5, 'user_data': 7},"
                           "{'capsule': {'radius': 1, 'height': 5}, 'position': [1, 2, 3], 'rotation': [1, 0, 0, 0]},"
                           "{'box': [1, 2, 3]}]}]}");
  KeelShapeInfo ball = nth_shape(&stage, "a", 0), capsule = nth_shape(&stage, "a", 1), box = nth_shape(&stage, "a", 2);
  assert_true(ball.kind == KEEL_SPHERE && capsule.kind == KEEL_CAPSULE && box.kind == KEEL_BOX);
  assert_vector_near(widen(ball.size), vector(4, 4, 4), 1e-6);
  assert_vector_near(widen(capsule.size), vector(2, 5, 2), 1e-6);
  assert_vector_near(widen(box.size), vector(1, 2, 3), 1e-6);
  KeelMaterial material = ball.def.material;
  assert_true(material.density == 5 && material.friction == 0.25f && material.restitution == 0.5f);
  assert_int_equal(ball.def.user_data, 7);
  assert_vector_near(widen(capsule.def.position), vector(1, 2, 3), 0);
  assert_near(angle_between(capsule.def.rotation, turn(AXIS_X, PI)), 0, 1e-6);
  close_stage(&stage);
}

TEST(velocity_is_that_of_the_final_center_of_mass) {
  Stage stage =
      open_stage("{'keel': 1, 'bodies': [{'name': 'a', 'velocity': [1, 0, 0], 'angular_velocity': [0, 2, 0],"
                 " 'center_of_mass': [0, 0, 5], 'mass': 10, 'shapes': [{'sphere': 1, 'position': [3, 0, 0]}]},"
                 "{'name': 'b', 'mass': 4, 'inertia': {'moments': [2, 3, 4], 'axes': [0, 0.6, 0, 0.8]}}]}");
  assert_vector_near(state_of(&stage, "a").velocity, AXIS_X, 0);
  assert_vector_near(state_of(&stage, "a").position, ZERO, 1e-6);
  KeelMass a = mass_of(&stage, "a"), b = mass_of(&stage, "b");
  assert_vector_near(widen(a.center), vector(0, 0, 5), 0);
  assert_vector_close(widen(a.moments), vector(4, 4, 4), 1e-5); // 2/5 m r^2
  assert_vector_close(widen(b.moments), vector(2, 3, 4), 1e-6);
  assert_near(angle_between(b.axes, (KeelQuat){0, 0.6f, 0, 0.8f}), 0, 1e-6);
  close_stage(&stage);
}

TEST(frames_nest_and_are_named_before_they_are_defined) {
  Stage stage = open_stage(
      "{'bodies': [{'name': 'crate', 'in': 'truck', 'position': [1, 0, 0], 'frame_inertia': {'max_acceleration': 3}},"
      "{'name': 'truck', 'in': 'ship', 'position': [0, 2, 0], 'frame': {'size': [4, 4, 4], 'gravity': [0, 0, 1]}},"
      "{'name': 'ship', 'position': [0, 0, 3], 'frame': {'size': [7, 8, 9], 'center': [0, 1, 0],"
      " 'inertia': {'scale': 0.5, 'smoothing_ticks': 2, 'min_acceleration': 1}}}], 'gravity': [0, -2, 0], 'keel': 1}");
  KeelBodyState crate;
  assert_ok(keel_body_get_world_state(stage.world, body_of(&stage, "crate"), &crate));
  assert_vector_near(crate.position, vector(1, 2, 3), 1e-9);
  KeelFrameDef ship, truck;
  assert_ok(keel_frame_get_def(stage.world, frame_of(&stage, "ship"), &ship));
  assert_ok(keel_frame_get_def(stage.world, frame_of(&stage, "truck"), &truck));
  assert_vector_near(widen(ship.size), vector(7, 8, 9), 0);
  assert_vector_near(widen(ship.center), AXIS_Y, 0);
  assert_vector_near(widen(ship.gravity), vector(0, -2, 0), 0);
  assert_vector_near(widen(truck.gravity), AXIS_Z, 0);
  assert_inertia(&stage, "truck", (KeelFrameInertia){0.5f, 20, 2, 1});
  assert_inertia(&stage, "crate", (KeelFrameInertia){0, 3, 6, 0.05f});
  assert_string_equal(keel_scene_body_name(stage.scene, 0), "crate");
  assert_int_equal(keel_instance_body(stage.instance, 0).value, body_of(&stage, "crate").value);
  close_stage(&stage);
}

TEST(frames_nest_as_deep_as_the_core_allows) {
  Stage stage = open_stage(nested_scene(KEEL_MAX_FRAME_DEPTH, "null"));
  assert_int_equal(def_of(&stage, "0").frame.value, frame_of(&stage, "1").value);
  close_stage(&stage);
}

TEST(cargo_feels_nothing_of_a_starting_velocity) {
  Stage stage =
      open_stage("{'keel': 1, 'gravity': [0, 0, 0], 'bodies': [{'name': 'ship', 'velocity': [0, 0, 300],"
                 " 'frame': {'size': [9, 9, 9], 'inertia': {'scale': 1}}}, {'name': 'crate', 'in': 'ship'}]}");
  play(&stage, 10);
  assert_vector_near(state_of(&stage, "crate").position, ZERO, 1e-9);
  close_stage(&stage);
}

TEST(a_body_that_starts_asleep_hangs_until_woken) {
  Stage stage = open_stage("{'keel': 1, 'bodies': [{'name': 'a', 'asleep': true, 'shapes': [{'sphere': 1}]}],"
                           " 'actions': [{'body': 'a', 'from': 10, 'wake': true}]}");
  play(&stage, 10);
  assert_true(state_of(&stage, "a").asleep);
  assert_vector_near(state_of(&stage, "a").position, ZERO, 0);
  play(&stage, 60);
  assert_close(state_of(&stage, "a").velocity.y, -9.81, 1e-4);
  close_stage(&stage);
}

TEST(values_at_the_ends_of_their_ranges_build) {
  Stage stage = open_stage(
      "{'keel': 1, 'rate': 1e5, 'gravity': [1e9, -1e9, 0], 'bodies': [{'name': 'small', 'mass': 1e-9, 'shapes': ["
      "{'box': [1e-4, 1e-4, 1e-4], 'density': 0}, {'sphere': 1e-4}, {'capsule': {'radius': 1e-4, 'height': 2e-4}}],"
      " 'inertia': {'moments': [1e-19, 1e-19, 1e-19]}, 'rotation': [0, 0, 0, 2e-6], 'frame': {'size': [1e-4, 1, 1]}},"
      "{'name': 'large', 'position': [1e13, -1e13, 0], 'mass': 1e18, 'velocity': [1e9, 0, -1e9], 'drag': 1e6,"
      " 'angular_velocity': [1e5, 0, 0], 'rotation': [1e6, 0, 0, 1e6], 'inertia': {'moments': [1e33, 1e33, 1e33]},"
      " 'shapes': [{'sphere': 1e7, 'density': 1e-3, 'friction': 1e6, 'restitution': 1}], 'frame_inertia':"
      " {'scale': 1e6, 'max_acceleration': 1e9, 'smoothing_ticks': 1e6, 'min_acceleration': 1e9}},"
      "{'center_of_mass': [1e7, 0, -1e7], 'shapes': [{'sphere': 0.1, 'density': 1e12, 'position': [1e7, 0, -1e7]}]}]}");
  assert_close(mass_of(&stage, "small").mass, 1e-9, 1e-6);
  assert_close(mass_of(&stage, "large").mass, 1e18, 1e-6);
  close_stage(&stage);
}

TEST(defaults_of_missing_features_are_accepted) {
  Stage stage = open_stage("{'keel': 1, 'joints': [], 'fluids': [], 'gravity_zones': [], 'actions': [], 'bodies': ["
                           "{'name': null, 'in': null, 'movement_parent': false, 'rides': null, 'influencer': {},"
                           " 'vehicle': null, 'character': null, 'shapes': [{'sphere': 1, 'sensor': false}],"
                           " 'frame': {'size': [1, 1, 1], 'physical': false}}]}");
  assert_int_equal(keel_world_get_bodies(stage.world, NULL, 0), 1);
  assert_null(keel_scene_body_name(stage.scene, 0));
  close_stage(&stage);
}

TEST(two_instances_have_bodies_of_their_own) {
  Stage stage = open_stage("{'keel': 1, 'bodies': [{'name': 'a'}]}");
  KeelInstance *second = keel_instance_create(stage.world, stage.scene, NULL);
  KeelBody twin = keel_instance_find(second, "a");
  assert_int_not_equal(twin.value, body_of(&stage, "a").value);
  assert_int_equal(keel_instance_find(second, "b").value, 0);
  assert_int_equal(keel_instance_body(second, 1).value, 0);
  keel_instance_destroy(second);
  assert_true(keel_body_exists(stage.world, twin));
  close_stage(&stage);
}

static void *allocate_until_spent(void *context, size_t size, size_t alignment) {
  int *remaining = context;
  return (*remaining)-- == 0 ? NULL : aligned_alloc(alignment, size);
}

static void release(void *context, void *memory, size_t size) {
  (void)context, (void)size;
  free(memory);
}

TEST(running_out_of_memory_leaves_the_world_empty) {
  KeelScene *scene = parse(nested_scene(KEEL_MAX_FRAME_DEPTH, "null"), NULL);
  bool built = false;
  for (int allowed = 0; !built; allowed++) {
    int remaining = -1;
    KeelWorldDef def = keel_world_def();
    def.allocator = (KeelAllocator){allocate_until_spent, release, &remaining};
    KeelWorld *world = keel_world_create(&def, NULL);
    remaining = allowed;
    KeelError error = {0};
    KeelInstance *instance = keel_instance_create(world, scene, &error);
    built = instance != NULL;
    assert_status(error.status, built ? KEEL_OK : KEEL_OUT_OF_MEMORY);
    assert_int_equal(keel_world_get_bodies(world, NULL, 0), built ? KEEL_MAX_FRAME_DEPTH : 0);
    assert_true(allowed > 0 || !built);
    keel_instance_destroy(instance);
    keel_world_destroy(world);
  }
  keel_scene_destroy(scene);
}

TEST(a_refusal_by_the_world_names_the_key_and_leaves_nothing) {
  Stage stage = open_stage("{'keel': 1, 'sleep': false, 'bodies': [{}]}");
  KeelScene *sleepy = parse("{'keel': 1, 'bodies': [{}, {'asleep': true}]}", NULL);
  KeelError error;
  assert_null(keel_instance_create(stage.world, sleepy, &error));
  assert_contains(error.message, "test.json: bodies[1].asleep: ");
  assert_int_equal(keel_world_get_bodies(stage.world, NULL, 0), 1);
  keel_scene_destroy(sleepy);
  close_stage(&stage);
}

TEST(a_push_too_strong_for_its_body_is_refused_before_the_run) {
  // A gram with a moment of inertia of 1e-8, which a torque of 1 would spin past the limit within a step.
#define BEAD(keys, action)                                                                                             \
  "{'keel': 1, 'bodies': [{'name': 'bead', 'mass': 1e-3, 'shapes': [{'sphere': 0.005}]" keys "}],"                     \
  " 'actions': [{'body': 'bead', 'from': 500, " action "}]}"
  static const struct {
    const char *scene, *message;
  } cases[] = {
      {BEAD("", "'torque': [0, 1, 0]"), "actions[0].torque: would change the spin of \"bead\" by 1.67e+06 rad/s"},
      {BEAD("", "'relative_force': [2e6, 0, 0], 'mode': 'impulse'"), "relative_force: would change the velocity"},
      {BEAD("", "'force': [2e9, 0, 0], 'mode': 'velocity_change'"), "by 2e+09 m/s"},
      {BEAD("", "'torque': [0, 1, 0], 'mode': 'acceleration'"), NULL},
      {BEAD("", "'torque': [0, 1, 0], 'set_mass': 100"), NULL},
      {BEAD(", 'type': 'static'", "'torque': [0, 1, 0]"), NULL},
  };
  for (size_t i = 0; i < COUNT(cases); i++) {
    KeelError error;
    Stage stage = {.scene = parse(cases[i].scene, NULL), .world = keel_world_create(NULL, NULL)};
    stage.instance = keel_instance_create(stage.world, stage.scene, &error);
    assert_int_equal(keel_world_get_bodies(stage.world, NULL, 0), cases[i].message ? 0 : 1);
    if (cases[i].message)
      assert_contains(error.message, cases[i].message);
    else
      assert_ok(keel_instance_act(stage.instance, 500, NULL));
    close_stage(&stage);
  }
}
