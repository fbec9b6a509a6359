// A faulty scene is refused when it is read, with the place and the cause.
#include "stage.h"

#include <stdio.h>
#include <string.h>

#define TOP(keys) "{'keel': 1, " keys "}"
#define BODY(keys) TOP("'bodies': [{'name': 'first'}, {" keys "}]")
#define SHAPE(keys) BODY("'shapes': [{" keys "}]")
#define HEIGHTS(keys) SHAPE("'heightfield': {'columns': 2, 'rows': 2, 'spacing': 1, " keys "}")
#define JOINT(keys) TOP("'bodies': [{'name': 'a'}], 'joints': [{'a': 'a', " keys "}]")
#define ACTIONS(list)                                                                                                  \
  TOP("'bodies': [{'name': 'crate'}, {'name': 'wall', 'type': 'static'},"                                              \
      "{'name': 'lift', 'type': 'kinematic', 'frame': {'size': [1, 1, 1]}}], 'actions': [" list "]")
#define ACTION(keys) ACTIONS("{'body': 'crate', " keys "}")

typedef struct Case {
  const char *scene, *message;
} Case;

static void assert_refused(const char *scene, KeelStatus status, const char *message) {
  KeelError error;
  if (parse(scene, &error)) fail_msg("accepted %s", scene);
  assert_memory_equal(error.message, "test.json:", strlen("test.json:"));
  assert_contains(error.message, message);
  assert_status(error.status, status);
  assert_null(parse(scene, NULL));
}

static void assert_all_refused(const Case *cases, size_t count, KeelStatus status) {
  for (size_t i = 0; i < count; i++) assert_refused(cases[i].scene, status, cases[i].message);
}

TEST(a_zero_byte_is_named) {
  static const char *const texts[] = {"\0{\0}", "{\0}\0", "{} \0"};
  for (size_t i = 0; i < COUNT(texts); i++) {
    KeelError error;
    assert_null(keel_scene_parse(texts[i], 4, "wide.json", &error));
    assert_contains(error.message, "a zero byte");
  }
}

TEST(bad_json_gives_the_line) {
  static const Case cases[] = {
      {"", ":1:0: the file is empty"},
      {"{'keel': 1,\n'bodies': [\n}", ":3:1: "},
      {"{'keel': 1}\n{}", ":2:1: end of file expected"},
      {"{'keel': 1,\r\n'rate': 60,\r\n'rate': 30}", ":3:6: duplicate object key near '\"rate\"'"},
      {"{'keel': 1 // first\n}", ":1:12: '}' expected near '/'; JSON has no comments"},
      {"{'keel': 1,\n}", "; no comma may follow the last item"},
      {TOP("'bodies': [{},]"), "; no comma may follow the last item"},
      {"\xff\xfe{", "save the file as UTF-8"},
      {"{'keel':\xc2\xa0 1}", "spaces and quotes must be plain ASCII"},
      {"{'asset': {'version': '2.0', 'version': '2.0'}}", "duplicate object key"},
      {TOP("'rate': NaN"), "near 'NaN'"},
      {TOP("'rate': 1e999"), "overflow"},
      {BODY("'name': 'caf\xe9'"), "not UTF-8"},
      {BODY("'name': 'a\\u0000b'"), "may not hold \\u0000"},
  };
  assert_all_refused(cases, COUNT(cases), KEEL_INVALID_ARGUMENT);
}

TEST(an_unknown_key_or_name_gives_the_nearest) {
  static const Case cases[] = {
      {SHAPE("'box': [1, 1, 1], 'frction': 1"),
       ": bodies[1].shapes[0].frction: unknown key; the nearest known key is \"friction\""},
      {"{'Keel': 1}", ": Keel: unknown key; the nearest known key is \"keel\""},
      {SHAPE("'pos': 1"), "\"position\""},
      {BODY("'centre_of_mass': 1"), "\"center_of_mass\""},
      {BODY("'angularVelocity': 1"), "\"angular_velocity\""},
      {BODY("'frame': {'szie': 1}"), "bodies[1].frame.szie: unknown key; the nearest known key is \"size\""},
      {BODY("'in': 'frist'"), "bodies[1].in: no body is named \"frist\"; the nearest name is \"first\""},
      {ACTIONS("{'body': 'Lift'}"), "actions[0].body: no body is named \"Lift\"; the nearest name is \"lift\""},
      {TOP("'actions': [{'body': 'a'}]"), "actions[0].body: no body is named \"a\""},
      {BODY("'type': 'rigid'"), "expected \"dynamic\", \"kinematic\" or \"static\", found the string \"rigid\""},
      {BODY("'locks': ['rotation', 'x']"), "bodies[1].locks[1]: expected \"position\", \"position_x\""},
  };
  assert_all_refused(cases, COUNT(cases), KEEL_INVALID_ARGUMENT);
}

TEST(a_bad_value_gives_its_path) {
  static const Case cases[] = {
      {"[]", ": expected an object, found a list of 0"},
      {"{}", ": keel: this key is required"},
      {"{'keel': '1'}", ": keel: expected the format version"},
      {TOP("'rate': 0"), ": rate: must be from 1 to 100000, but is 0"},
      {TOP("'sleep': 1"), ": sleep: expected true or false, found a number"},
      {TOP("'bodies': {}"), ": bodies: expected a list, found an object"},
      {TOP("'bodies': [7]"), ": bodies[0]: expected an object"},
      {BODY("'name': 7"), "bodies[1].name: expected a string"},
      {BODY("'name': 'first'"), "bodies[1].name: duplicate name: \"first\" is already the name of bodies[0]"},
      {BODY("'position': [1, 2]"), "bodies[1].position: expected three numbers [x, y, z], found a list of 2"},
      {BODY("'position': [1, 2, null]"), "bodies[1].position[2]: expected a number, found null"},
      {BODY("'position': [1, 1e14, 3]"), "bodies[1].position[1]: must be from"},
      {BODY("'rotation': [0, 0, 0, 0]"), "bodies[1].rotation: a zero quaternion"},
      {BODY("'mass': -1"), "bodies[1].mass: must be from 1e-09 to 1e+18, but is -1"},
      {BODY("'mass': null"), "bodies[1].mass: expected a number"},
      {BODY("'mass': '20'"), "bodies[1].mass: expected a number, found the string \"20\""},
      {BODY("'cross': 'no'"), "bodies[1].cross: expected true or false"},
      {BODY("'inertia': {'moments': [1, 0, 1]}"), "bodies[1].inertia.moments[1]: must be from"},
      {BODY("'frame': {}"), "bodies[1].frame.size: this key is required"},
      {BODY("'frame': {'interior': []}"), "frame.interior: needs at least one part"},
      {BODY("'frame': {'interior': [{}]}"), "frame.interior[0]: needs a convex geometry"},
      {BODY("'frame': {'size': [1, 1, 1], 'interior': [{'sphere': 1}]}"), "frame.interior: takes the place of"},
      {BODY("'frame_inertia': {'smoothing_ticks': 2.5}"), "smoothing_ticks: must be a whole number, but is 2.5"},
      {SHAPE(""), "bodies[1].shapes[0]: needs a geometry"},
      {SHAPE("'box': [1, 1, 1], 'sphere': 1"), "shapes[0].sphere: a shape has one geometry, and this has \"box\""},
      {SHAPE("'box': [1, -1, 1]"), "bodies[1].shapes[0].box[1]: must be from 0.0001 to 10000000, but is -1"},
      {SHAPE("'capsule': {'radius': 1, 'height': 1}"), "shapes[0].capsule.height: includes the caps"},
      {SHAPE("'sphere': 1, 'restitution': 1.5"), "shapes[0].restitution: must be from 0 to 1, but is 1.5"},
      {BODY("'type': 'static', 'velocity': [1, 0, 0]"), "bodies[1].velocity: a static body cannot move"},
      {BODY("'asleep': true, 'angular_velocity': [1, 0, 0]"), "bodies[1].angular_velocity: must be zero"},
      {TOP("'sleep': false, 'bodies': [{'asleep': true}]"), "bodies[0].asleep: the scene forbids sleep"},
      {BODY("'in': 'first'"), "bodies[1].in: \"first\" has no frame"},
  };
  assert_all_refused(cases, COUNT(cases), KEEL_INVALID_ARGUMENT);
}

TEST(a_bad_action_is_refused_before_the_run) {
  static const Case cases[] = {
      {ACTIONS("{'force': [1, 0, 0]}"), "actions[0].body: this key is required"},
      {ACTION("'from': 3"), "actions[0]: does nothing"},
      {ACTION("'from': -1, 'wake': true"), "actions[0].from: must be from 0"},
      {ACTION("'from': 3, 'to': 3, 'wake': true"), "actions[0].to: is the first step without the action"},
      {ACTION("'wake': false"), "actions[0].wake: expected true, found false"},
      {ACTION("'force': [1, 0, 0], 'mode': 'push'"), "actions[0].mode: expected \"force\", \"acceleration\""},
      {ACTION("'force': [1e39, 0, 0]"), "actions[0].force[0]: must be from"},
      {ACTION("'torque': [1, 0, 0], 'at': [0, 0, 0]"), "actions[0].at: goes with either"},
      {ACTION("'explosion': {'center': [0, 0, 0]}"), "actions[0].explosion.strength: this key is required"},
      {ACTION("'set_rotation': [0, 0, 0, 0]"), "actions[0].set_rotation: a zero quaternion"},
      {ACTION("'set_in': 'wall'"), "actions[0].set_in: \"wall\" has no frame"},
      {ACTIONS("{'body': 'lift', 'set_in': 'lift'}"), "actions[0].set_in: \"lift\" has a frame"},
      {ACTION("'from': 7, 'move_to': {'position': [0, 0, 0]}"), "move_to: \"crate\" is not kinematic at step 7"},
      {ACTIONS("{'body': 'lift', 'set_active': false, 'move_to': {'position': [0, 0, 0]}}"), "is not active at step 0"},
      {ACTIONS("{'body': 'lift', 'to': 9, 'move_to': {'position': [0, 0, 0]}}, {'body': 'lift', 'set_active': false}"),
       "actions[1].set_active: actions[0].move_to is still running"},
      {ACTIONS("{'body': 'lift', 'to': 9, 'set_active': false}, {'body': 'lift', 'from': 2, 'set_active': true},"
               "{'body': 'lift', 'from': 4, 'move_to': {'position': [0, 0, 0]}}"),
       "actions[2].move_to: \"lift\" is not active at step 4"},
      {ACTION("'to': 2, 'set_type': 'static'"), "actions[0].to: set_type takes one step"},
      {ACTIONS("{'body': 'wall', 'set_velocity': [1, 0, 0]}"), "actions[0].set_velocity: \"wall\" is static at step 0"},
      {ACTIONS(
           "{'body': 'crate', 'from': 9, 'set_angular_velocity': [1, 0, 0]}, {'body': 'crate', 'set_type': 'static'}"),
       "actions[0].set_angular_velocity: \"crate\" is static at step 9"},
      {ACTIONS("{'body': 'lift', 'from': 4, 'set_type': 'dynamic'},"
               "{'body': 'lift', 'to': 5, 'move_to': {'position': [0, 0, 0]}}"),
       "actions[0].set_type: actions[1].move_to is still running"},
      {ACTIONS(
           "{'body': 'crate', 'to': 6, 'set_velocity': [1, 0, 0]}, {'body': 'crate', 'from': 4, 'set_type': 'static'}"),
       "actions[1].set_type: actions[0].set_velocity is still running"},
      {TOP("'fluids': [{'ocean': false}]"), "fluids[0]: needs a geometry"},
      {TOP("'fluids': [{'ocean': true, 'sphere': 1}]"), "fluids[0].sphere: a fluid has one geometry"},
      {TOP("'fluids': [{'sphere': 1, 'waves': [{'length': 1, 'amplitude': 1}]}]"), "waves[0]: waves need a level"},
      {TOP("'fluids': [{'ocean': true, 'stream': {'direction': [1, 0, 0], 'outward': true}}]"), "not both"},
      {TOP("'bodies': [{'name': 'a'}], 'fluids': [{'ocean': true, 'in': 'a'}]"), "fluids[0].in: \"a\" has no frame"},
      {TOP("'gravity_zones': [{}]"), "gravity_zones[0]: needs a geometry"},
      {TOP("'gravity_zones': [{'sphere': 1, 'direction': [0, 0, 0]}]"), "direction: must not be zero"},
      {TOP("'gravity_zones': [{'sphere': 1, 'priority': 0.5}]"), "priority: must be a whole number"},
      {TOP("'gravity_zones': [{'sphere': 1, 'pull': 'cores'}]"), "but has none"},
      {BODY("'influencer': {'buoyancy': 1}"), "buoyancy: expected false or an object"},
      {BODY("'influencer': {'center_on': {}}"), "center_on: needs exactly one"},
      {BODY("'boat': {'parts': [{}]}"), "parts[0].type: this key is required"},
      {TOP("'sleep': false, 'bodies': [{'name': 'a'}], 'actions': [{'body': 'a', 'sleep': true}]"),
       "actions[0].sleep: the scene forbids sleep"},
  };
  assert_all_refused(cases, COUNT(cases), KEEL_INVALID_ARGUMENT);
}

TEST(a_missing_feature_is_never_ignored) {
  static const Case cases[] = {
      {"{'keel': 2, 'worlds': []}", ": keel: this version does not support any format but 1"},
  };
  assert_all_refused(cases, COUNT(cases), KEEL_UNSUPPORTED);
}

TEST(cycles_are_named_and_depth_is_limited) {
  assert_refused(nested_scene(1, "'0'"), KEEL_INVALID_ARGUMENT,
                 "bodies[0].in: the frames form a cycle: \"0\" in \"0\"");
  assert_refused(nested_scene(4, "'1'"), KEEL_INVALID_ARGUMENT, "a cycle: \"1\" in \"2\" in \"3\" in \"1\"");
  assert_refused(nested_scene(KEEL_MAX_FRAME_DEPTH + 1, "null"), KEEL_INVALID_ARGUMENT, "nested more than 32 deep");
  assert_refused(nested_scene(100, "null"), KEEL_INVALID_ARGUMENT, "nested more than 32 deep");
  assert_refused(nested_scene(100, "'0'"), KEEL_INVALID_ARGUMENT, " and so on");
}

TEST(messages_are_safe_to_print_and_keep_their_cause) {
  assert_refused(BODY("'\\u001b[2J\\n\\u009b': 1"), KEEL_INVALID_ARGUMENT, ".\\u001b[2J\\u000a\\u009b: unknown key");

  char text[4096];
  FILE *stream = fmemopen(text, sizeof text, "w");
  (void)fputs("{'keel': 1, '", stream);
  for (int i = 0; i < 1000; i++) (void)fputs("船", stream);
  (void)fputs("': 1}", stream);
  assert_int_equal(fclose(stream), 0);
  assert_refused(text, KEEL_INVALID_ARGUMENT, "船...: unknown key");
}

TEST(bad_assets_and_joints_are_named) {
  static const Case cases[] = {
      {SHAPE("'hull': [[0, 0, 0], [1, 0, 0], [2, 0, 0]]"), "shapes[0].hull: "},
      {SHAPE("'mesh': {'vertices': [[0, 0, 0]], 'triangles': [[0, 0, 1]]}"), "triangles[0][2]: there is no vertex 1"},
      {SHAPE("'mesh': {'vertices': [], 'triangles': [], 'materials': [{}]}"),
       "materials: goes with \"triangle_materials\""},
      {HEIGHTS("'heights': [0, 0, 0]"), "heights: needs 4 items, one for each column of each row, but has 3"},
      {HEIGHTS("'heights': [0, 0, 0, 0], 'holes': [1]"), "holes[0]: there is no cell 1"},
      {HEIGHTS("'heights': [0, 0, 0, 0], 'cell_materials': [0]"), "cell_materials[0]: there is no material 0"},
      {SHAPE("'asset': 'rock'"), "asset: no asset is named \"rock\""},
      {SHAPE("'sphere': 1, 'scale': [1, 2, 1]"), "scale: is for hulls, meshes and height fields"},
      {SHAPE("'sphere': 1, 'layers': [64]"), "layers[0]: must be from 0 to 63"},
      {SHAPE("'sphere': 1, 'name': 'x'}, {'sphere': 1, 'name': 'x'"), "shapes[1].name: duplicate name"},
      {BODY("'name': 'me', 'ignore': ['me']"), "ignore[0]: a body cannot ignore itself"},
      {JOINT("'type': 'ball', 'b': 'a'"), "joints[0].b: a body cannot be joined to itself"},
      {JOINT("'type': 'hinge', 'axis': [0, 0, 0]"), "axis: must not be zero"},
      {JOINT("'type': 'hinge', 'limits': [1, 0]"), "limits: the low limit, 1, is above the high one, 0"},
      {JOINT("'type': 'hinge', 'anchor_b': [0, 0, 0]"), "anchor_b: is only for a distance joint"},
      {JOINT("'type': 'hinge', 'motor': {'position': 1}"), "motor: to reach a \"position\""},
      {JOINT("'type': 'hinge', 'axis': [1, 0, 0], 'mount_a': {}"), "mount_a: a joint has either mounts, or anchors"},
      {JOINT("'type': 'fixed', 'limits': [0, 1]"), "limits: this type of joint has no main measure"},
      {JOINT("'type': 'distance'"), "joints[0]: a distance joint needs"},
      {ACTION("'set_motor': null"), "actions[0].joint: this key is required"},
  };
  assert_all_refused(cases, COUNT(cases), KEEL_INVALID_ARGUMENT);
}

TEST(a_file_that_cannot_be_read_is_named) {
  KeelError error;
  assert_null(keel_scene_load("no such scene.json", &error));
  assert_status(error.status, KEEL_FILE_ERROR);
  assert_string_equal(error.message, "no such scene.json: cannot read: No such file or directory");
  assert_null(keel_scene_load(".", &error));
  assert_string_equal(error.message, ".: cannot read: Is a directory");
}

TEST(null_arguments_are_refused) {
  KeelError error;
  assert_null(keel_scene_load(NULL, &error));
  assert_contains(error.message, "path is null");
  assert_null(keel_scene_parse(NULL, 0, "test.json", &error));
  assert_contains(error.message, "text is null");
  assert_null(keel_instance_create(NULL, NULL, &error));
  assert_contains(error.message, "world is null");
  assert_status(keel_instance_act(NULL, 0, &error), KEEL_INVALID_ARGUMENT);
  assert_int_equal(keel_instance_find(NULL, "a").value, 0);
  assert_null(keel_scene_body_name(NULL, 0));
}
