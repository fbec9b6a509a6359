// Joints. The connected node is Keel's `a` and the joint's own node `b`, since glTF measures the first from the second.
#include "file.h"

#include <string.h>

enum { JOINT_WORK = 32 };

// The joints that one node makes. There is a second where two limits or drives want the same measure.
typedef struct Builder {
  File *file;
  const Entry *entry;
  SceneJoint blank, joint;
  uint32_t limited, driven; // a bit for each measure of `joint` that has been taken
} Builder;

static bool add_joint(Builder *builder) {
  File *file = builder->file;
  if (!kl_gltf_spend(file, &builder->entry->joint, JOINT_WORK) ||
      !kl_gltf_name(file, builder->entry, NAME_OF_JOINT, file->scene->joint_count, &builder->joint.name))
    return false;
  return kl_scene_add_joint(file->scene, &builder->joint) || kl_value_out_of_memory(&builder->entry->joint);
}

static bool take(Builder *builder, uint32_t *taken, uint32_t measure) {
  if (*taken >> measure & 1) {
    if (!add_joint(builder)) return false;
    builder->joint = builder->blank;
    builder->limited = builder->driven = 0;
  }
  *taken |= 1u << measure;
  return true;
}

typedef struct Limit {
  uint32_t linear, angular; // a bit for each axis
  KeelLimit bounds;
} Limit;

static bool read_axis(const Value *item, const Key *list, void *target) {
  uint32_t axis;
  if (!kl_read_uint32(item, list, &axis)) return false;
  *(uint32_t *)target |= 1u << axis;
  return true;
}

// Writers put a huge number where they mean infinity.
static bool read_unbounded(const Value *value, const Key *key, void *target) {
  (void)key;
  if (!json_is_number(value->json)) return kl_value_expected(value, "a number");
  double number = json_number_value(value->json);
  *(float *)target = (float)(fabs(number) > 1e27 ? copysign(INFINITY, number) : number);
  return true;
}

static const Key limit_keys[] = {
    {"linearAxes", FIELD(Limit, linear, list), BETWEEN(0, 2), .item = read_axis},
    {"angularAxes", FIELD(Limit, angular, list), BETWEEN(0, 2), .item = read_axis},
    {"min", read_unbounded, offsetof(Limit, bounds.low), .tag = 0},
    {"max", read_unbounded, offsetof(Limit, bounds.high), .tag = 0},
    {"stiffness", read_unbounded, offsetof(Limit, bounds.stiffness), .tag = 0},
    {"damping", FIELD(Limit, bounds.damping, float), BETWEEN(0, 1e27)},
    {0},
};

// On several axes a limit is on the distance or the swing that they span. Where it leaves no room, that is a lock on
// each, which holds better; and a low bound below zero, which a length cannot have, can only be meant for each.
static bool add_limit(Builder *builder, uint32_t axes, KeelMeasure first, KeelLimit bounds) {
  KeelJointDef *def = &builder->joint.def;
  bool is_joint = (axes & (axes - 1)) != 0 && bounds.high > 0 && (bounds.low >= 0 || isinf(bounds.low));
  bool is_cone = first == KEEL_ANGLE_X && (axes & (axes - 1)) != 0 && bounds.high > 0 && bounds.low == -bounds.high;
  if (is_joint || is_cone) {
    KeelMeasure measure = first == KEEL_TRAVEL_X ? KEEL_DISTANCE : KEEL_SWING;
    if (!take(builder, &builder->limited, measure)) return false;
    if (bounds.low <= 0) bounds.low = -INFINITY;
    def->limits[measure] = bounds;
    *(measure == KEEL_DISTANCE ? &def->distance_axes : &def->swing_axes) = (KeelAxes)axes;
    return true;
  }
  if ((axes & (axes - 1)) != 0 && bounds.high == 0 && isinf(bounds.low)) bounds.low = 0;
  for (uint32_t axis = 0; axis < 3; axis++) {
    if (!(axes >> axis & 1)) continue;
    if (!take(builder, &builder->limited, first + axis)) return false;
    def->limits[first + axis] = bounds;
  }
  return true;
}

// Godot's exporter writes a joint's bias or softness, which have no unit, as its stiffness. Its limits are hard.
static bool is_from_godot(const Builder *builder) {
  const json_t *asset = json_object_get(builder->file->document->json, "asset");
  const char *generator = json_string_value(json_object_get(asset, "generator"));
  return builder->entry->family == OMI && generator && strncmp(generator, "Godot", 5) == 0;
}

static bool read_limit(const Value *item, const Key *list, void *target) {
  (void)list;
  Builder *builder = target;
  Limit limit = {.bounds = keel_limit(-INFINITY, INFINITY)};
  if (!kl_gltf_read_physics(builder->file, item, limit_keys, &limit)) return false;
  KeelLimit bounds = limit.bounds;
  if (!limit.linear && !limit.angular) return kl_value_refuse(item, "needs \"linearAxes\" or \"angularAxes\"");
  if (bounds.low > bounds.high) return kl_value_warn(item, "min is above max, so this limit is left out");
  if (bounds.stiffness < 0 || isinf(bounds.stiffness) || (bounds.stiffness <= 1 && is_from_godot(builder)))
    bounds = keel_limit(bounds.low, bounds.high);
  return add_limit(builder, limit.linear, KEEL_TRAVEL_X, bounds) &&
         add_limit(builder, limit.angular, KEEL_ANGLE_X, bounds);
}

typedef struct Drive {
  uint32_t first, axis, is_acceleration;
  KeelMotor motor;
} Drive;

static const Word drive_types[] = {{"linear", KEEL_TRAVEL_X}, {"angular", KEEL_ANGLE_X}, {0}};
static const Word drive_modes[] = {{"force", false}, {"acceleration", true}, {0}};

static const Key drive_keys[] = {
    {"type", FIELD(Drive, first, word), .words = drive_types, .required = true},
    {"mode", FIELD(Drive, is_acceleration, word), .words = drive_modes},
    {"axis", FIELD(Drive, axis, uint32), BETWEEN(0, 2), .required = true},
    {"maxForce", read_unbounded, offsetof(Drive, motor.max_force), .tag = 0},
    {"positionTarget", FIELD(Drive, motor.position, float), OFFSET_RANGE},
    {"velocityTarget", FIELD(Drive, motor.speed, float), SPEED_RANGE},
    {"stiffness", FIELD(Drive, motor.stiffness, float), BETWEEN(0, 1e27)},
    {"damping", FIELD(Drive, motor.damping, float), BETWEEN(0, 1e27)},
    {0},
};

static bool read_drive(const Value *item, const Key *list, void *target) {
  (void)list;
  Builder *builder = target;
  Drive drive = {.motor.max_force = INFINITY};
  if (!kl_gltf_read_physics(builder->file, item, drive_keys, &drive)) return false;
  if (drive.motor.max_force < 0) drive.motor.max_force = INFINITY;
  drive.motor.acceleration = drive.is_acceleration;
  if (!take(builder, &builder->driven, drive.first + drive.axis)) return false;
  builder->joint.def.motors[drive.first + drive.axis] = drive.motor;
  return true;
}

// Returns the body that a node is fixed to.
static uint32_t find_mount(const File *file, uint32_t index, KeelMount *mount) {
  const Node *node = &file->nodes[index];
  if (node->holder == NONE) {
    *mount = (KeelMount){node->world.origin, quat_of(node->turn)};
    return NO_BODY;
  }
  const Node *holder = &file->nodes[node->holder];
  *mount = (KeelMount){kl_gltf_to_body(file, node->holder, index).origin,
                       quat_of(compose(inverse(holder->turn), node->turn))};
  return holder->body;
}

static bool read_joint(File *file, const Entry *entry) {
  static const Key node_keys[] = {
      {"enableCollision", FIELD(SceneJoint, def.collide, bool)}, {.name = "connectedNode"}, {.name = "joint"}, {0}};
  static const Key keys[] = {
      {"limits", kl_read_list, .item = read_limit}, {"drives", kl_read_list, .item = read_drive}, {0}};
  if (kl_value_has(&entry->joint, "constraints"))
    return kl_gltf_unsupported(file, &entry->joint, "the early form of OMI_physics_joint, with \"constraints\"");

  SceneJoint joint = {.entry = entry->index,
                      .layout = LAYOUT_MOUNTS,
                      .def = keel_joint_def(KEEL_GENERAL_JOINT, (KeelBody){0}, (KeelBody){0})};
  joint.def.user_data = entry->index;
  Value other_index = kl_gltf_member(&entry->joint, "connectedNode"), index = kl_gltf_member(&entry->joint, "joint");
  Value other, settings;
  if (!kl_gltf_read_physics(file, &entry->joint, node_keys, &joint) ||
      !kl_gltf_follow(&other_index, &file->lists.nodes, &other) ||
      !kl_gltf_follow(&index, &file->lists.joints[entry->family], &settings))
    return false;
  joint.a = find_mount(file, (uint32_t)other.index, &joint.def.mount_a);
  joint.b = find_mount(file, entry->index, &joint.def.mount_b);
  if (joint.a == joint.b)
    return kl_value_warn(&entry->joint, "both ends are on the same body or on none, so this joint is left out");

  Builder builder = {.file = file, .entry = entry, .blank = joint, .joint = joint};
  return kl_gltf_read_physics(file, &settings, keys, &builder) && add_joint(&builder);
}

bool kl_gltf_read_joints(File *file) {
  for (uint32_t i = 0; i < file->node_count; i++) {
    Entry entry;
    kl_gltf_open_node(file, i, &entry);
    if (file->nodes[i].in_scene && entry.joint.json && !read_joint(file, &entry)) return false;
  }
  return true;
}
