// The keys and actions of characters and riders.
#include "stage.h"

#include <stdio.h>

static const char *scene_with(const char *keys, const char *actions) {
  static char text[2048];
  (void)snprintf(
      text, sizeof text,
      "{'keel': 1, 'actions': [%s], 'bodies': [{'name': 'a', %s},"
      "{'name': 'deck', 'type': 'kinematic', 'velocity': [5, 0, 0], 'movement_parent': true,"
      " 'inherit': 'nothing', 'shapes': [{'box': [40, 1, 40], 'position': [0, -0.5, 0]}]}, {'name': 'rock'}]}",
      actions, keys);
  return text;
}

static KeelCharacterState character_of(const Stage *stage) {
  KeelCharacterState state;
  assert_ok(keel_character_get_state(stage->world, body_of(stage, "a"), &state));
  return state;
}

TEST(each_key_reaches_its_setting) {
  Stage stage = open_stage(scene_with(
      "'mass': 50, 'shapes': [{'sphere': 2, 'sensor': true}], 'character': {'radius': 0.5, 'height': 2,"
      " 'crouch_share': 0.75, 'max_slope': 1, 'step_height': 0.25, 'snap_distance': 0.125, 'acceleration': 3,"
      " 'air_acceleration': 4, 'swim_acceleration': 5, 'swim_depth': 1.5, 'density': 6, 'strength': 7,"
      " 'up': [8, 9, 10], 'righting_speed': 11, 'layers': [1], 'mask': [0, 2], 'report_contacts': true}",
      ""));
  const KeelCharacterDef expected = {0.5f, 2, 0.75f, 1, 0.25f, 0.125f, 3, 4, 5, 1.5f, 6, 7, {8, 9, 10}, 11};
  KeelCharacterDef def;
  assert_ok(keel_character_get_def(stage.world, body_of(&stage, "a"), &def));
  assert_memory_equal(&def, &expected, sizeof def);
  KeelShapeInfo capsule;
  assert_ok(keel_shape_get_info(stage.world, character_of(&stage).capsule, &capsule));
  assert_holds(capsule.def.filter.layers == 2 && capsule.def.filter.mask == 5 && capsule.def.report_contacts);
  assert_near(mass_of(&stage, "a").mass, 50, 0);
  close_stage(&stage);
}

TEST(walking_and_crouching_last_as_long_as_their_actions) {
  Stage stage = open_stage(scene_with("'character': {}", "{'body': 'a', 'to': 30, 'walk': [0, 0, 2], 'crouch': true},"
                                                         "{'body': 'a', 'from': 30, 'to': 35, 'crouch': true},"
                                                         "{'body': 'a', 'face': [1, 0, 0]},"
                                                         "{'body': 'a', 'from': 40, 'jump': 3},"
                                                         "{'body': 'a', 'from': 41, 'set_up': [0, 0, 1]}"));
  play(&stage, 30);
  assert_vector_near(state_of(&stage, "a").velocity, vector(5, 0, 2), 1e-4);
  assert_vector_near(rotate(state_of(&stage, "a").rotation, AXIS_Z), AXIS_X, 1e-6);
  play(&stage, 5);
  assert_holds(character_of(&stage).crouched);
  play(&stage, 5);
  assert_vector_near(state_of(&stage, "a").velocity, vector(5, 0, 0), 1e-4);
  assert_holds(!character_of(&stage).crouched);
  play(&stage, 1);
  assert_vector_near(state_of(&stage, "a").velocity, vector(0, 3 - 9.81 / 60, 0), 1e-4);
  play(&stage, 20);
  assert_vector_near(widen(character_of(&stage).up), AXIS_Z, 1e-4);
  close_stage(&stage);
}

TEST(it_may_start_in_a_seat) {
  Stage stage =
      open_stage(scene_with("'position': [0, 0, 3], 'character': {'seat': {'body': 'deck', 'position': [0, 1, 0]}}",
                            "{'body': 'a', 'from': 60, 'leave_seat': true}"));
  play(&stage, 60);
  assert_vector_near(state_of(&stage, "a").position, vector(5, 1, 0), 1e-3);
  play(&stage, 1);
  assert_vector_near(state_of(&stage, "a").position, vector(5, 0, 3), 0.02);
  close_stage(&stage);
}

TEST(a_rider_starts_at_rest_on_its_parent_unless_it_is_given_a_velocity) {
  static const struct {
    const char *keys, *actions;
    Vector position;
  } cases[] = {
      {"'rides': 'deck'", "", {5, 0, 0}},
      {"'rides': 'deck', 'velocity': [5, 0, 1]", "{'body': 'deck', 'set_velocity': [7, 0, 0]}", {7, 0, 1}},
      {"'rides': 'deck'", "{'body': 'a', 'from': 12, 'set_rides': null}", {1, 0, 0}},
      {"'rides': null", "{'body': 'a', 'from': 12, 'set_rides': 'deck'}", {4, 0, 0}},
  };
  for (size_t i = 0; i < COUNT(cases); i++) {
    describe_case("%zu", i);
    char keys[128];
    (void)snprintf(keys, sizeof keys, "'use_gravity': false, %s", cases[i].keys);
    Stage stage = open_stage(scene_with(keys, cases[i].actions));
    play(&stage, 60);
    assert_vector_near(state_of(&stage, "a").position, cases[i].position, 1e-5);
    close_stage(&stage);
  }
}

TEST(faults_are_refused_before_the_run_with_their_place) {
  static const struct {
    const char *keys, *actions, *message;
  } cases[] = {
      {"'character': {'height': 0.5}", "", "bodies[0].character: its height includes the caps"},
      {"'character': {}, 'shapes': [{'sphere': 1}]", "", "may only be sensors"},
      {"'character': {'step_hight': 1}", "", "nearest known key is \"step_height\""},
      {"'character': {'seat': {'body': 'a'}}", "", "bodies[0].character.seat: the seat's body is the body itself"},
      {"'inherit': 'nothing'", "", "bodies[0].inherit: needs \"movement_parent\""},
      {"'rides': 'rock'", "", "bodies[0].rides: parent has not been marked"},
      {"'rides': 'a', 'movement_parent': true", "", "bodies[0].rides: the riders form a cycle"},
      {"'mass': 1", "{'body': 'a', 'walk': [1, 0, 0]}", "actions[0].walk: \"a\" is not a character"},
      {"'mass': 1", "{'body': 'a', 'set_rides': 'rock'}", "actions[0].set_rides: needs a body that has"},
      {"'character': {}", "{'body': 'a', 'leave_seat': false}", "actions[0].leave_seat: expected"},
  };
  for (size_t i = 0; i < COUNT(cases); i++) {
    KeelError error = {0};
    KeelScene *scene = parse(scene_with(cases[i].keys, cases[i].actions), &error);
    KeelWorld *world = keel_world_create(NULL, NULL);
    if (scene) assert_null(keel_instance_create(world, scene, &error));
    assert_contains(error.message, cases[i].message);
    assert_int_equal(keel_world_get_bodies(world, NULL, 0), 0);
    keel_world_destroy(world);
    keel_scene_destroy(scene);
  }
}
