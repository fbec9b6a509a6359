// A world in which a test runs twice: in the root space, and in the frame of a fast carrier far away.
#ifndef KEEL_TESTS_SHAPES_STAGE_H
#define KEEL_TESTS_SHAPES_STAGE_H

#include "support/assets.h"
#include "support/build.h"
#include "support/measure.h"

typedef struct Stage {
  KeelWorld *world;
  KeelFrame frame;
} Stage;

static inline Stage make_stage(bool framed) {
  Stage stage = {make_world(), ROOT_SPACE};
  if (!framed) return stage;
  KeelBodyDef def = free_body_def(vector(1e6, 0, 0));
  def.type = KEEL_KINEMATIC;
  def.rotation = turn(vector(1, 2, 3), 1);
  def.velocity = vector(0, 0, 2000);
  KeelFrameDef frame = keel_frame_def();
  frame.size = vec3(4000, 4000, 4000);
  stage.frame = keel_frame_create(stage.world, make_bare_body(stage.world, &def), &frame);
  assert_holds(stage.frame.value);
  return stage;
}

#define STAGED_TEST(name)                                                                                              \
  static void name##_on(bool framed);                                                                                  \
  TEST(name) {                                                                                                         \
    name##_on(false);                                                                                                  \
    name##_on(true);                                                                                                   \
  }                                                                                                                    \
  static void name##_on(bool framed)

static inline KeelBody stage_body(Stage stage, KeelBodyType type, Vector position, Vector velocity) {
  KeelBodyDef def = free_body_def(position);
  def.frame = stage.frame;
  def.type = type;
  def.velocity = velocity;
  return make_bare_body(stage.world, &def);
}

static inline KeelBody put(Stage stage, KeelBodyType type, Solid solid, Vector position, const KeelShapeDef *def) {
  KeelBody body = stage_body(stage, type, position, ZERO);
  attach(stage.world, body, solid, def);
  return body;
}

// A static box with its top at y = 0.
static inline KeelBody put_floor(Stage stage, const KeelShapeDef *def) {
  return put(stage, KEEL_STATIC, box(100, 2, 100), vector(0, -1, 0), def);
}

#endif
