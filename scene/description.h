// What a scene holds once it has been read: plain arrays that know neither the file's format nor any world.
#pragma once

#include <keel/scene.h>

#define NOT_FOUND UINT32_MAX
#define NO_BODY NOT_FOUND

// Each kind of thing has its own names.
typedef enum NameKind {
  NAME_OF_BODY,
  NAME_OF_SHAPE,
  NAME_OF_JOINT,
  NAME_OF_ASSET,
  NAME_OF_ZONE,
  NAME_OF_FLUID,
  NAME_KINDS
} NameKind;

typedef struct SceneShape {
  const char *name;     // null, or a key of the scene's `names`
  KeelShapeKind kind;   // KEEL_HULL may stand for any asset
  KeelVec3 size;        // of a box, or the scale of an asset
  float radius, height; // of a sphere, capsule or cylinder
  uint32_t asset;       // in the scene's `assets`, or NOT_FOUND
  KeelShapeDef def;
} SceneShape;

// A run of the scene's volumes.
typedef struct SceneVolumes {
  uint32_t first, count;
} SceneVolumes;

// The parts that a body may have, which no default value could stand for.
typedef enum ScenePart {
  PART_MASS = 1,
  PART_CENTER_OF_MASS = 2,
  PART_INERTIA = 4,
  PART_FRAME = 8,
  PART_FRAME_INERTIA = 16,
} ScenePart;

typedef struct SceneInertia {
  KeelVec3 moments; // a zero stands for the shapes' own moment about that axis
  KeelQuat axes;
} SceneInertia;

typedef struct SceneSeat {
  uint32_t body; // or NO_BODY
  KeelVec3 position;
  KeelQuat rotation;
} SceneSeat;

typedef struct SceneExit {
  KeelVec3 position;
  bool is_given;
} SceneExit;

typedef struct SceneCharacter {
  KeelCharacterDef def;
  KeelShapeDef capsule;
  SceneSeat seat;
} SceneCharacter;

typedef struct SceneVehicle {
  KeelVehicleDef def; // all but the pointer to its wheels
  uint32_t first_wheel;
} SceneVehicle;

typedef struct SceneBody {
  const char *name; // null, or a key of the scene's `names`
  uint32_t entry;   // for messages: its place in the file's list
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
  SceneVolumes interior;
  KeelFrameInertia frame_inertia;
  bool is_movement_parent, is_character;
  KeelMovementParentDef movement_parent;
  uint32_t parent; // that it rides, or NO_BODY
  SceneCharacter character;
  uint32_t vehicle; // in the scene's `vehicles`, or NOT_FOUND
} SceneBody;

typedef struct SceneZone {
  const char *name;
  uint32_t entry;
  uint32_t carrier, bearer; // the bodies that it is in and on, or NO_BODY
  KeelZoneDef def;          // all but those
  SceneVolumes volumes, cores;
} SceneZone;

typedef struct SceneFluid {
  const char *name;
  uint32_t carrier;
  KeelFluidDef def; // all but the frame
} SceneFluid;

// What a centre of mass is moved to. Both may be NOT_FOUND.
typedef struct SceneCentering {
  uint32_t shape, body;
  bool continuously;
} SceneCentering;

typedef struct SceneInfluencer {
  uint32_t body;
  KeelInfluencer settings;
  SceneVolumes displacement;
  SceneCentering centering;
} SceneInfluencer;

typedef struct SceneBoat {
  uint32_t body;
  bool has_parts; // else it is given a motor boat's
  KeelBoatDef def;
} SceneBoat;

typedef struct SceneInfluences {
  SceneZone *zones;
  SceneFluid *fluids;
  SceneInfluencer *influencers;
  SceneBoat *boats;
  uint32_t zone_count, fluid_count, influencer_count, boat_count;
  uint32_t zone_capacity, fluid_capacity, influencer_capacity, boat_capacity;
} SceneInfluences;

// What gives a joint its mounts.
typedef enum SceneLayout {
  LAYOUT_ANCHOR, // `anchor` and `axis`
  LAYOUT_SPAN,   // `anchor` and `anchor_b`
  LAYOUT_MOUNTS, // its `def`
} SceneLayout;

typedef struct SceneJoint {
  const char *name;
  uint32_t entry;
  uint32_t a, b;    // one may be NO_BODY
  KeelJointDef def; // all but the bodies
  SceneLayout layout;
  bool keeps_length; // whether the length between the anchors is its limits
  bool anchors_at_b; // whether b's origin stands for `anchor_b`
  KeelPos anchor, anchor_b;
  KeelVec3 axis;
} SceneJoint;

// Two bodies that ignore each other.
typedef struct ScenePair {
  uint32_t a, b;
} ScenePair;

typedef enum SceneVerb {
  VERB_SET_TYPE,
  VERB_SET_ACTIVE,
  VERB_SET_IN,
  VERB_SET_MASS,
  VERB_SET_CENTER_OF_MASS,
  VERB_SET_DRAG,
  VERB_SET_ANGULAR_DRAG,
  VERB_SET_USE_GRAVITY,
  VERB_SET_GRAVITY_FACTOR,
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
  VERB_SET_PRESSURE,
  VERB_SET_GEAR,
  VERB_DRIVE,
  VERB_SET_RIDES,
  VERB_SET_UP,
  VERB_SIT,
  VERB_LEAVE_SEAT,
  VERB_FACE,
  VERB_CROUCH,
  VERB_WALK,
  VERB_JUMP,
  VERB_SET_LIMITS, // this and the next are on a joint
  VERB_SET_MOTOR,
} SceneVerb;

typedef struct SceneTarget {
  KeelPos position;
  KeelQuat rotation;
  bool has_rotation;
} SceneTarget;

// The controls that an action holds. It leaves the others to other actions.
typedef struct SceneDrive {
  KeelControls controls;
  bool has_throttle, has_brake, has_steer, has_handbrake;
} SceneDrive;

// One call, made before each step from `from` to `to` - 1. An entry of the file gives one for each verb.
typedef struct SceneAction {
  uint64_t from, to;
  uint32_t body, joint; // one is NOT_FOUND
  uint32_t wheel;       // or NOT_FOUND for all
  KeelMeasure measure;
  SceneVerb verb;
  KeelForceMode mode;
  bool has_point;
  bool lets_go; // it ends what another action held, and so comes before all the rest of its step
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
    KeelLimit limit;
    KeelMotor motor;
    SceneSeat seat;
    SceneExit exit;
    SceneDrive drive;
    int32_t gear;
  };
  uint32_t entry;  // for messages: it is actions[entry].key
  const char *key; // a string constant
} SceneAction;

typedef struct SceneStart {
  uint64_t step;
  uint32_t action;
} SceneStart;

struct KeelScene {
  char *source;                                   // the file's name
  const char *body_list, *joint_list, *zone_list; // what the file calls the lists that they come from
  uint64_t digest;
  double rate;
  KeelVec3 gravity;
  bool sleep;

  SceneBody *bodies;
  SceneShape *shapes;
  SceneJoint *joints;
  ScenePair *pairs;
  KeelProbe *volumes; // convex regions that are not colliders; their hulls are among the assets
  uint32_t volume_count, volume_capacity;
  SceneAction *actions;
  const KeelAsset **assets; // it holds a reference to each
  uint32_t body_count, shape_count, joint_count, pair_count, action_count, asset_count;
  uint32_t body_capacity, shape_capacity, joint_capacity, pair_capacity, action_capacity, asset_capacity;
  SceneInfluences influences;
  SceneVehicle *vehicles;
  KeelWheelDef *wheels;
  uint32_t vehicle_count, vehicle_capacity, wheel_count, wheel_capacity;

  // Jansson's object is a hash table with a random seed, so no file can make these slow.
  struct json_t *names[NAME_KINDS]; // from names to numbers
  struct json_t *recipes;           // from what an asset was made of to its number; dropped by kl_scene_finish
  struct json_t *warnings;          // a list of strings

  // Made by kl_scene_finish.
  uint32_t *build_order; // the bodies, each after its carrier
  SceneStart *starts;    // the actions, by first step and then by number
};

// A reader creates a scene, adds to it, and finishes it. Each call returns null or false if memory runs out, and the
// scene is then only fit to be destroyed.
KeelScene *kl_scene_create(const char *source);
SceneBody *kl_scene_add_body(KeelScene *scene); // with the defaults
SceneShape kl_scene_shape(void);                // the defaults
bool kl_scene_add_vehicle(KeelScene *scene, SceneBody *body, const SceneVehicle *vehicle);
bool kl_scene_add_joint(KeelScene *scene, const SceneJoint *joint);
bool kl_scene_add_pair(KeelScene *scene, ScenePair pair);
bool kl_scene_add_action(KeelScene *scene, const SceneAction *action);
bool kl_scene_add_zone(KeelScene *scene, const SceneZone *zone);
bool kl_scene_add_fluid(KeelScene *scene, const SceneFluid *fluid);
bool kl_scene_add_influencer(KeelScene *scene, const SceneInfluencer *influencer);
bool kl_scene_add_boat(KeelScene *scene, const SceneBoat *boat);
bool kl_scene_add_warning(KeelScene *scene, const char *message);
const char *kl_scene_add_name(KeelScene *scene, NameKind kind, const char *name, uint32_t number); // gives its copy

// Those of one owner must come one after another.
bool kl_scene_add_shape(KeelScene *scene, SceneBody *body, const SceneShape *shape);
bool kl_scene_add_volume(KeelScene *scene, SceneVolumes *run, KeelProbe volume);
bool kl_scene_add_wheel(KeelScene *scene, SceneVehicle *vehicle, const KeelWheelDef *wheel);

// A shape's geometry and pose, with an asset's true kind.
KeelProbe kl_scene_probe(const KeelScene *scene, const SceneShape *shape);

// Takes over the reference, even if it fails. A recipe is any bytes that only an equal asset would have.
bool kl_scene_add_asset(KeelScene *scene, const KeelAsset *asset, const void *recipe, size_t size);

// NOT_FOUND if there is none.
uint32_t kl_scene_find(const KeelScene *scene, NameKind kind, const char *name);
uint32_t kl_scene_find_asset(const KeelScene *scene, const void *recipe, size_t size);

// Orders the bodies and the actions, and checks the rules that span several of them.
bool kl_scene_finish(KeelScene *scene, KeelError *error);
