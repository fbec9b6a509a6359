// What a scene holds once it has been read: plain arrays that know neither the file's format nor any world.
#pragma once

#include <keel/scene.h>

#define NO_BODY UINT32_MAX

typedef struct SceneShape {
  KeelShapeKind kind;
  KeelVec3 size;        // of a box
  float radius, height; // of a sphere or a capsule
  KeelShapeDef def;
} SceneShape;

// The parts that a body may have, which no default value could stand for.
typedef enum ScenePart {
  PART_MASS = 1,
  PART_CENTER_OF_MASS = 2,
  PART_INERTIA = 4,
  PART_FRAME = 8,
  PART_FRAME_INERTIA = 16,
} ScenePart;

typedef struct SceneInertia {
  KeelVec3 moments;
  KeelQuat axes;
} SceneInertia;

typedef struct SceneBody {
  const char *name; // null, or a key of the scene's `names`
  KeelBodyDef def;  // all but the frame
  uint32_t carrier; // the body whose frame holds it, or NO_BODY
  uint32_t first_shape, shape_count;
  bool asleep;
  bool changes_mass; // through an action; found by kl_scene_finish
  uint32_t parts;    // ScenePart bits, which say which of the rest apply
  float mass;
  KeelVec3 center_of_mass;
  SceneInertia inertia;
  KeelFrameDef frame;
  KeelFrameInertia frame_inertia;
} SceneBody;

typedef enum SceneVerb {
  VERB_SET_TYPE,
  VERB_SET_ACTIVE,
  VERB_SET_IN,
  VERB_SET_MASS,
  VERB_SET_CENTER_OF_MASS,
  VERB_SET_DRAG,
  VERB_SET_ANGULAR_DRAG,
  VERB_SET_USE_GRAVITY,
  VERB_SET_GYROSCOPIC,
  VERB_SET_LOCKS,
  VERB_SET_FRAME_INERTIA,
  VERB_SET_POSITION,
  VERB_SET_ROTATION,
  VERB_SET_VELOCITY,
  VERB_SET_ANGULAR_VELOCITY,
  VERB_MOVE_TO,
  VERB_FORCE,
  VERB_RELATIVE_FORCE,
  VERB_TORQUE,
  VERB_RELATIVE_TORQUE,
  VERB_EXPLOSION,
  VERB_WAKE,
  VERB_SLEEP,
} SceneVerb;

typedef struct SceneTarget {
  KeelPos position;
  KeelQuat rotation;
  bool has_rotation;
} SceneTarget;

// One call on one body, made before each step from `from` to `to` - 1. An entry of the file gives one for each verb.
typedef struct SceneAction {
  uint64_t from, to;
  uint32_t body;
  SceneVerb verb;
  KeelForceMode mode;
  bool has_point;
  KeelPos point;
  union { // the verb's operand
    bool flag;
    float number;
    uint32_t locks, carrier;
    KeelBodyType type;
    KeelVec3 vector;
    KeelPos position;
    KeelVelocity velocity;
    KeelQuat rotation;
    SceneTarget target;
    KeelExplosion explosion;
    KeelFrameInertia frame_inertia;
  };
  uint32_t entry;  // for messages: it is actions[entry].key
  const char *key; // a string constant
} SceneAction;

typedef struct SceneStart {
  uint64_t step;
  uint32_t action;
} SceneStart;

struct KeelScene {
  char *source; // the file's name
  double rate;
  KeelVec3 gravity;
  bool sleep;

  SceneBody *bodies;
  SceneShape *shapes;
  SceneAction *actions;
  uint32_t body_count, shape_count, action_count;
  uint32_t body_capacity, shape_capacity, action_capacity;

  // From names to body numbers. Jansson's object is a hash table with a random seed, so no file can make it slow.
  struct json_t *names;

  // Made by kl_scene_finish.
  uint32_t *build_order; // the bodies, each after its carrier
  SceneStart *starts;    // the actions, by first step and then by number
};

// A reader creates a scene, adds to it, and finishes it. Each call returns null or false if memory runs out.
KeelScene *kl_scene_create(const char *source);
SceneBody *kl_scene_add_body(KeelScene *scene); // with the defaults
bool kl_scene_add_shape(KeelScene *scene, const SceneShape *shape);
bool kl_scene_add_action(KeelScene *scene, const SceneAction *action);
bool kl_scene_name_body(KeelScene *scene, uint32_t body, const char *name);

// NO_BODY if there is none.
uint32_t kl_scene_find_body(const KeelScene *scene, const char *name);

// Orders the bodies and the actions, and checks the rules that span several of them.
bool kl_scene_finish(KeelScene *scene, KeelError *error);
