// A scene built in a world, for the scene library's tests.
#pragma once

#include "support/check.h"

#include <keel/scene.h>

typedef struct Stage {
  KeelScene *scene;
  KeelWorld *world;
  KeelInstance *instance;
} Stage;

// Parses "test.json". Single quotes in the text stand for double ones, which keeps it readable in C.
KeelScene *parse(const char *text, KeelError *error);
KeelScene *parse_with(const char *text, const KeelSceneOptions *options, KeelError *error);

// Each fails the test if the scene is refused. A stage owns its scene.
Stage stage_of(KeelScene *scene);
Stage open_stage(const char *text);
void close_stage(Stage *stage);

// Acts and steps.
void play(Stage *stage, int steps);

KeelBody body_of(const Stage *stage, const char *name);
KeelBodyState state_of(const Stage *stage, const char *name);
KeelBodyDef def_of(const Stage *stage, const char *name);
KeelMass mass_of(const Stage *stage, const char *name);
KeelShapeInfo shape_of(const Stage *stage, const char *name);
KeelJointDef joint_of(const Stage *stage, const char *name);
KeelFrame frame_of(const Stage *stage, const char *carrier);

// `count` bodies named 0, 1 and so on, each with a frame and in the next. The last is in `last_in`, given as JSON.
// The text lasts until the next call.
const char *nested_scene(int count, const char *last_in);

void assert_contains(const char *text, const char *part);
