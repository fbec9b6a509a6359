// A scene built in a world, for the scene library's tests.
#include "stage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

KeelScene *parse(const char *text, KeelError *error) { return parse_with(text, NULL, error); }

KeelScene *parse_with(const char *text, const KeelSceneOptions *options, KeelError *error) {
  // With no zero after it, so that the sanitizer sees any read past the length.
  size_t size = strlen(text);
  char *json = malloc(size ? size : 1);
  assert_non_null(json);
  for (size_t i = 0; i < size; i++) json[i] = (char)(text[i] == '\'' ? '"' : text[i]);
  KeelScene *scene = keel_scene_parse_with(json, size, "test.json", options, error);
  free(json);
  return scene;
}

Stage stage_of(KeelScene *scene) {
  KeelError error;
  KeelWorldDef def = keel_scene_world_def(scene);
  def.threads = 1;
  Stage stage = {.scene = scene, .world = keel_world_create(&def, NULL)};
  stage.instance = keel_instance_create(stage.world, scene, &error);
  if (!stage.instance) fail_msg("%s", error.message);
  return stage;
}

Stage open_stage(const char *text) {
  KeelError error;
  KeelScene *scene = parse(text, &error);
  if (!scene) fail_msg("%s", error.message);
  return stage_of(scene);
}

void close_stage(Stage *stage) {
  keel_instance_destroy(stage->instance);
  keel_world_destroy(stage->world);
  keel_scene_destroy(stage->scene);
}

void play(Stage *stage, int steps) {
  for (int i = 0; i < steps; i++) {
    KeelError error;
    if (keel_instance_act(stage->instance, keel_world_step_count(stage->world), &error)) fail_msg("%s", error.message);
    assert_ok(keel_world_step(stage->world));
  }
}

KeelBody body_of(const Stage *stage, const char *name) { return keel_instance_find(stage->instance, name); }

KeelBodyState state_of(const Stage *stage, const char *name) {
  KeelBodyState state;
  assert_ok(keel_body_get_state(stage->world, body_of(stage, name), &state));
  return state;
}

KeelBodyDef def_of(const Stage *stage, const char *name) {
  KeelBodyDef def;
  assert_ok(keel_body_get_def(stage->world, body_of(stage, name), &def));
  return def;
}

KeelMass mass_of(const Stage *stage, const char *name) {
  KeelMass mass;
  assert_ok(keel_body_get_mass(stage->world, body_of(stage, name), &mass));
  return mass;
}

KeelShapeInfo shape_of(const Stage *stage, const char *name) {
  KeelShapeInfo info;
  assert_ok(keel_shape_get_info(stage->world, keel_instance_find_shape(stage->instance, name), &info));
  return info;
}

KeelJointDef joint_of(const Stage *stage, const char *name) {
  KeelJointDef def;
  assert_ok(keel_joint_get_def(stage->world, keel_instance_find_joint(stage->instance, name), &def));
  return def;
}

KeelFrame frame_of(const Stage *stage, const char *carrier) {
  KeelFrame frame;
  assert_ok(keel_body_get_carried_frame(stage->world, body_of(stage, carrier), &frame));
  assert_true(frame.value);
  return frame;
}

const char *nested_scene(int count, const char *last_in) {
  static char text[8192];
  FILE *stream = fmemopen(text, sizeof text, "w");
  (void)fputs("{'keel': 1, 'bodies': [", stream);
  for (int i = 0; i < count; i++) {
    (void)fprintf(stream, "{'name': '%d', 'frame': {'size': [1, 1, 1]}, 'in': ", i);
    if (i + 1 < count) (void)fprintf(stream, "'%d'}, ", i + 1);
  }
  (void)fprintf(stream, "%s}]}", last_in);
  assert_int_equal(fclose(stream), 0);
  return text;
}

void assert_contains(const char *text, const char *part) {
  if (!strstr(text, part)) fail_msg("expected\n  %s\nin\n  %s", part, text);
}
