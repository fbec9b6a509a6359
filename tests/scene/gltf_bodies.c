// glTF's nodes become the right bodies and joints, and what Keel cannot do is reported.
#include "gltf.h"

#include <stdio.h>
#include <stdlib.h>

#define BOX "{'type': 'box'}"
#define MOVING(motion) KHR("'motion': {" motion "}, 'collider': {'geometry': {'shape': 0}}")
#define JOINTED(settings)                                                                                              \
  KHR_FILE(                                                                                                            \
      BOX, "'physicsJoints': [{" settings "}]",                                                                        \
      "{'name': 'j', " KHR("'joint': {'joint': 0, 'connectedNode': 1}") "}, {'name': 'b', " MOVING("'mass': 2") "}")

TEST(bodies_take_their_nodes_names_in_the_chosen_scene) {
  Stage stage =
      open_stage(GLTF("'scene': 1, 'scenes': [{'nodes': [0]}, {'nodes': [4, 3, 2, 1]}], 'nodes': ["
                      "{'name': 'unseen', " KHR("'motion': {}") "}, {'name': 'node3', " KHR(
                          "'motion': {}") "},"
                                          "{'name': 'twin', " KHR("'motion': {}") "}, {" KHR(
                                              "'motion': {}") "}, {'name': 'twin', " KHR("'motion': {}") "}"
                                                                                                         "]"));
  static const char *const names[] = {"node3", "twin", "node3.1", "node4"};
  assert_int_equal(keel_scene_body_count(stage.scene), COUNT(names));
  for (size_t i = 0; i < COUNT(names); i++) assert_string_equal(keel_scene_body_name(stage.scene, i), names[i]);
  assert_int_equal(def_of(&stage, "twin").user_data, 2);
  close_stage(&stage);
}

TEST(a_body_within_a_body_is_its_own_and_inherits_the_transform) {
  Stage stage = open_stage(
      KHR_FILE(BOX, "",
               "{'name': 'outer', 'translation': [1, 2, 3], 'rotation': [0, 1, 0, 1], 'scale': [2, 2, 2], 'children': "
               "[1], " MOVING() "},"
                                "{'name': 'inner', 'translation': [0, 0, 5], 'scale': [-1, 1, 1], " MOVING(
                                    "'linearVelocity': [1, 0, 2], 'centerOfMass': [0.25, 0, 0]") "}"));
  assert_vector_near(state_of(&stage, "inner").position, vector(11, 2, 3), 1e-9);
  assert_vector_near(state_of(&stage, "inner").velocity, vector(2, 0, 1), 1e-9);
  assert_vector_near(widen(mass_of(&stage, "inner").center), vector(-0.5, 0, 0), 1e-6);
  assert_close(mass_of(&stage, "outer").mass, 8000, 1e-5);
  close_stage(&stage);
}

TEST(zero_mass_and_inertia_are_infinite) {
  Stage stage = open_stage(
      KHR_FILE(BOX, "",
               "{'name': 'wall', " MOVING(
                   "'mass': 0, 'linearVelocity': [1, 0, 0]") "},"
                                                             "{'name': 'wheel', 'translation': [0, 5, "
                                                             "0], " MOVING("'mass': 0, 'inertiaDiagonal': [0, 2, "
                                                                           "0]") "},"
                                                                                 "{'name': 'top', 'translation': "
                                                                                 "[0, 10, 0], " MOVING(
                                                                                     "'mass': 1, "
                                                                                     "'inertiaDiagonal': [0, 0, "
                                                                                     "0], 'angularVelocity': [3, "
                                                                                     "0, 0]") "}"));
  for (size_t i = 0; i < 3; i++) {
    assert_ok(keel_body_add_force(stage.world, keel_instance_body(stage.instance, i), vec3(0, 0, 4), KEEL_IMPULSE));
    assert_ok(keel_body_add_torque(stage.world, keel_instance_body(stage.instance, i), vec3(4, 4, 4), KEEL_IMPULSE));
  }
  play(&stage, 30);
  assert_vector_near(state_of(&stage, "wall").position, vector(0.5, 0, 0), 1e-6);
  assert_vector_near(state_of(&stage, "wheel").position, vector(0, 5, 0), 1e-6);
  assert_vector_near(widen(state_of(&stage, "wheel").angular_velocity), vector(0, 2, 0), 1e-4);
  assert_vector_near(state_of(&stage, "top").velocity, vector(0, -9.81 / 2, 4), 1e-3);
  assert_vector_near(widen(state_of(&stage, "top").angular_velocity), vector(3, 0, 0), 1e-4);
  close_stage(&stage);
}

TEST(to_omi_a_zero_moment_is_the_shapes_own) {
  Stage stage = open_stage(OMI_FILE(
      "{'type': 'box', 'box': {'size': [1, 2, 3]}}",
      "{'name': 'b', " OMI(
          "'motion': {'type': 'dynamic', 'mass': 12, 'inertiaDiagonal': [0, 7, 0]}, 'collider': {'shape': 0}") "}"));
  assert_vector_near(widen(mass_of(&stage, "b").moments), vector(13, 7, 5), 1e-4);
  close_stage(&stage);
}

TEST(files_from_older_godot_load) {
  Stage stage = open_stage(
      GLTF("'extensions': {'OMI_collider': {'colliders': [{'type': 'sphere', 'radius': 2}, {'type': 'box', "
           "'isTrigger': true}]}},"
           "'nodes': [{'name': 'b', 'children': [1, 2], " OMI(
               "'type': 'rigid', 'mass': 3, 'linearVelocity': [1, 0, 0]") "},"
                                                                          "{'name': 'solid', 'extensions': "
                                                                          "{'OMI_collider': {'collider': 0}}},"
                                                                          "{'name': 'area', 'extensions': "
                                                                          "{'OMI_collider': {'collider': 1}}}]"));
  assert_null(keel_scene_warning(stage.scene, 0));
  assert_near(mass_of(&stage, "b").mass, 3, 0);
  assert_near(state_of(&stage, "b").velocity.x, 1, 0);
  assert_true(shape_of(&stage, "solid").size.x == 4 && !shape_of(&stage, "solid").def.sensor);
  assert_true(shape_of(&stage, "area").def.sensor);
  close_stage(&stage);
}

TEST(a_compound_trigger_is_one_body_with_one_filter) {
  static const char text[] =
      KHR_FILE(BOX, "'collisionFilters': [{'collisionSystems': ['b'], 'collideWithSystems': ['a']}]",
               "{'name': 'zone', 'children': [1, 2], " KHR(
                   "'trigger': {'nodes': [1], 'collisionFilter': 0}") "},"
                                                                      "{'name': 'part', " KHR(
                                                                          "'trigger': {'geometry': {'shape': "
                                                                          "0}}") "},"
                                                                                 "{'name': 'apart', " KHR(
                                                                                     "'trigger': {'geometry': "
                                                                                     "{'shape': 0}}") "}");
  KeelSceneOptions options = keel_scene_options();
  options.systems = (const char *[]){"unused", "a"};
  options.system_count = 2;
  Stage stage = stage_of(parse_with(text, &options, NULL));
  KeelShapeInfo part = shape_of(&stage, "part"), apart = shape_of(&stage, "apart");
  assert_true(part.def.sensor && part.body.value == body_of(&stage, "zone").value);
  assert_true(apart.def.sensor && apart.body.value == body_of(&stage, "apart").value);
  assert_int_equal(part.def.filter.layers, 1 << 3);
  assert_int_equal(part.def.filter.mask, 1 << 2 | 1);
  assert_int_equal(apart.def.filter.mask, UINT64_MAX);
  close_stage(&stage);
}

TEST(materials_average_unless_the_file_has_another_rule) {
  Stage stage =
      open_stage(KHR_FILE(BOX, "'physicsMaterials': [{'restitutionCombine': 'maximum'}, {'staticFriction': 0.25}]",
                          "{'name': 's', " KHR("'collider': {'geometry': {'shape': 0}, 'physicsMaterial': 1}") "}"));
  KeelMaterial material = shape_of(&stage, "s").def.material;
  assert_true(material.friction == 0.25f && material.tag == 2);
  assert_int_equal(material.friction_combine, KEEL_COMBINE_AVERAGE);
  assert_int_equal(material.restitution_combine, KEEL_COMBINE_USUAL);
  close_stage(&stage);
}

TEST(limits_and_drives_hold_a_weight_where_mechanics_says) {
  static const struct {
    const char *text;
    double height;
  } cases[] = {
      {JOINTED("'limits': [{'linearAxes': [1], 'min': -0.5}]"), -0.5},
      {JOINTED("'limits': [{'linearAxes': [0, 1], 'max': 0.75}]"), -0.75},
      {JOINTED("'limits': [{'linearAxes': [0, 1, 2], 'max': 0}]"), 0},
      {JOINTED("'limits': [{'linearAxes': [1], 'min': -2}, {'linearAxes': [1], 'min': -1}]"), -1},
      {JOINTED("'limits': [{'linearAxes': [1], 'min': -1, 'max': 1, 'stiffness': 196.2, 'damping': 40}]"), -1.1},
      {JOINTED("'drives': [{'type': 'linear', 'mode': 'force', 'axis': 1, 'positionTarget': 1, 'stiffness': 98.1, "
               "'damping': 20}]"),
       0.8},
      {JOINTED("'drives': [{'type': 'linear', 'mode': 'acceleration', 'axis': 1, 'positionTarget': 1, 'stiffness': "
               "98.1, 'damping': 20}]"),
       0.9},
  };
  for (size_t i = 0; i < COUNT(cases); i++) {
    describe_case("%s", cases[i].text);
    Stage stage = open_stage(cases[i].text);
    play(&stage, 180);
    assert_near(state_of(&stage, "b").position.y, cases[i].height, 0.01);
    close_stage(&stage);
  }
}

TEST(a_limit_on_two_angles_is_a_cone) {
  Stage stage = open_stage(JOINTED("'limits': [{'angularAxes': [0, 2], 'min': -0.5, 'max': 0.5}]"));
  KeelJointDef def = joint_of(&stage, "j");
  assert_true(def.swing_axes == KEEL_AXES_XZ && def.limits[KEEL_SWING].high == 0.5f);
  close_stage(&stage);
}

TEST(the_stiffness_that_godot_writes_is_no_spring) {
  Stage stage =
      open_stage("{'asset': {'version': '2.0', 'generator': 'Godot Engine v4.4'}, 'extensions': {'OMI_physics_joint':"
                 "{'physicsJoints': [{'limits': [{'linearAxes': [0, 1, 2], 'min': 0, 'max': 0, 'stiffness': 0.3, "
                 "'damping': 1}]}]}},"
                 "'nodes': [{'name': 'b', 'children': [1], " OMI(
                     "'motion': {'type': 'dynamic'}") "},"
                                                      "{'extensions': {'OMI_physics_joint': {'joint': 0, "
                                                      "'connectedNode': 2}}}, {}]}");
  play(&stage, 60);
  assert_near(state_of(&stage, "b").position.y, 0, 0.005);
  close_stage(&stage);
}

TEST(a_deep_hierarchy_needs_no_stack) {
  enum { DEPTH = 100000 };
  char *text;
  size_t size;
  FILE *stream = open_memstream(&text, &size);
  (void)fputs("{'asset': {'version': '2.0'}, 'nodes': [", stream);
  for (int i = 1; i <= DEPTH; i++) (void)fprintf(stream, "{'translation': [1, 0, 0], 'children': [%d]},", i);
  (void)fputs("{'name': 'leaf', " KHR("'motion': {}") "}]}", stream);
  assert_int_equal(fclose(stream), 0);
  Stage stage = open_stage(text);
  assert_near(state_of(&stage, "leaf").position.x, DEPTH, 0);
  close_stage(&stage);
  free(text);
}

TEST(bad_files_are_refused_with_the_place) {
  static const char *const cases[][2] = {
      {"{'asset': {'version': '1.0'}}", "asset.version: this version does not support any glTF but 2"},
      {GLTF("'nodes': {}"), "nodes: expected a list"},
      {GLTF("'extensions': {'OMI_physics_gravity': {'gravity': 9, 'direction': [0, 1e-300, 0]}}"), "direction is zero"},
      {GLTF("'nodes': [{}, {'children': [2, 0]}, {'children': [1]}]"), "cycle: nodes[1] in nodes[2] in nodes[1]"},
      {GLTF("'nodes': [{'children': [0]}]"), "cycle: nodes[0] in nodes[0]"},
      {GLTF("'nodes': [{'children': [2]}, {'children': [2]}, {}]"), "nodes[2] is already a child of nodes[0]"},
      {GLTF("'nodes': [{'children': [1]}]"), "nodes[0].children[0]: there is no nodes[1]"},
      {GLTF("'nodes': [{'matrix': [1, 2]}]"), "nodes[0].matrix: needs 16 numbers, but has 2"},
      {GLTF("'nodes': [{'rotation': [0, 0, 0, 0]}]"), "nodes[0]: its rotation is a zero quaternion"},
      {GLTF("'scene': 0"), "scene: there is no scenes[0]"},
      {KHR_FILE(BOX, "", "{" MOVING("'mass': -1") "}"),
       "nodes[0].extensions.KHR_physics_rigid_bodies.motion.mass: must be"},
      {KHR_FILE(BOX, "", "{" KHR_COLLIDER("'shape': 1") "}"), "geometry.shape: there is no shapes[1]"},
      {KHR_FILE(BOX, "", "{" KHR_COLLIDER("") "}"), "geometry: needs exactly one of"},
      {KHR_FILE("{'type': 'sphere', 'sphere': {'radius': -1}}", "", "{" MOVING() "}"),
       "shapes[0].sphere.radius: must be"},
      {JOINTED("'limits': [{'linearAxes': [3]}]"), "limits[0].linearAxes[0]: must be from 0 to 2"},
      {JOINTED("'limits': [{'max': 1}]"), "limits[0]: needs \"linearAxes\" or \"angularAxes\""},
      {GLTF("'buffers': [{'uri': 'https://example.invalid/a.bin'}]"), "Keel fetches nothing"},
  };
  for (size_t i = 0; i < COUNT(cases); i++) {
    KeelError error;
    assert_null(parse(cases[i][0], &error));
    assert_contains(error.message, cases[i][1]);
  }
}

static void assert_warns(const char *text, bool skip_unsupported, const char *warning) {
  KeelError error;
  KeelScene *scene = parse_with(text, &(KeelSceneOptions){.skip_unsupported = skip_unsupported}, &error);
  if (!scene) fail_msg("%s", error.message);
  assert_non_null(keel_scene_warning(scene, 0));
  assert_contains(keel_scene_warning(scene, 0), warning);
  keel_scene_destroy(scene);
}

TEST(physics_that_keel_lacks_fails_unless_the_caller_lets_it_be_skipped) {
  static const char *const cases[][2] = {
      {GLTF("'nodes': [{'extensions': {'OMI_physics_cloth': {}}}]"), "support the extension OMI_physics_cloth"},
      {GLTF("'nodes': [{'extensions': {'OMI_vehicle_wheel': {}}}]"), "support the extension OMI_vehicle_wheel"},
      {GLTF("'extensionsRequired': ['ACME_riddle']"), "support the extension ACME_riddle"},
      {KHR_FILE("{'type': 'torus'}", "", "{" MOVING() "}"), "support shapes of type \"torus\""},
  };
  for (size_t i = 0; i < COUNT(cases); i++) {
    KeelError error;
    assert_null(parse(cases[i][0], &error));
    assert_status(error.status, KEEL_UNSUPPORTED);
    assert_contains(error.message, cases[i][1]);
    assert_warns(cases[i][0], true, cases[i][1]);
  }
}

TEST(nothing_is_dropped_in_silence) {
  static const char *const cases[][2] = {
      {GLTF("'extensionsRequired': ['KHR_texture_basisu', 'KHR_materials_unlit', 'KHR_draco_mesh_compression']"),
       "has no physics"},
      {KHR_FILE(BOX, "", "{" MOVING("'inverseMass': 1") "}"), "motion.inverseMass: Keel does not know this key"},
      {KHR_FILE(BOX, "'physicsMaterials': [{'staticFriction': 1, 'dynamicFriction': 0.5}]",
                "{" KHR("'collider': {'geometry': {'shape': 0}, 'physicsMaterial': 0}") "}"),
       "takes dynamicFriction"},
      {GLTF("'animations': [{'channels': [{'target': {'node': 0}}]}], 'nodes': [{'children': [1]}, {" KHR(
           "'motion': {}") "}]"),
       "animations[0]: moves a body or collider at nodes[0]"},
  };
  for (size_t i = 0; i < COUNT(cases); i++) assert_warns(cases[i][0], false, cases[i][1]);
}
