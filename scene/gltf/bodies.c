// Decides which nodes are bodies and which shapes are theirs, and reads their motion.
#include "file.h"

// Stands in for an infinite mass or moment that has to keep a velocity, which a lock would take away.
#define IMMENSE 1e15f

static const Word types[] = {
    {"dynamic", KEEL_DYNAMIC}, {"kinematic", KEEL_KINEMATIC}, {"static", KEEL_STATIC},  {"rigid", KEEL_DYNAMIC},
    {"vehicle", KEEL_DYNAMIC}, {"character", KEEL_KINEMATIC}, {"trigger", KEEL_STATIC}, {0},
};

static bool read_kinematic(const Value *value, const Key *key, void *target) {
  bool is_kinematic;
  if (!kl_read_bool(value, key, &is_kinematic)) return false;
  if (is_kinematic) ((SceneBody *)target)->def.type = KEEL_KINEMATIC;
  return true;
}

// Godot only ever filled its diagonal.
static bool read_tensor(const Value *value, const Key *key, void *target) {
  (void)key;
  double tensor[9];
  if (!kl_gltf_read_numbers(value, 9, tensor)) return false;
  *(KeelVec3 *)target = narrow((Vector){tensor[0], tensor[4], tensor[8]});
  return true;
}

static const Key motion_keys[] = {
    {"type", FIELD(SceneBody, def.type, word), .words = types},
    {"isKinematic", read_kinematic, .offset = 0},
    {"mass", FIELD(SceneBody, mass, float), BETWEEN(0, KEEL_MAX_MASS), PART(PART_MASS)},
    {"centerOfMass", FIELD(SceneBody, center_of_mass, vec3), OFFSET_RANGE, PART(PART_CENTER_OF_MASS)},
    {"inertiaTensor", read_tensor, offsetof(SceneBody, inertia.moments), PART(PART_INERTIA)},
    {"inertiaDiagonal", FIELD(SceneBody, inertia.moments, vec3), BETWEEN(0, KEEL_MAX_MOMENT), PART(PART_INERTIA)},
    {"inertiaOrientation", FIELD(SceneBody, inertia.axes, quat), ROTATION_RANGE},
    {"linearVelocity", FIELD(SceneBody, def.velocity, pos), SPEED_RANGE},
    {"angularVelocity", FIELD(SceneBody, def.angular_velocity, vec3), SPIN_RANGE},
    {"gravityFactor", FIELD(SceneBody, def.gravity_factor, float), WITHIN(KEEL_MAX_COEFFICIENT)},
    {0},
};

Affine kl_gltf_to_body(const File *file, uint32_t owner, uint32_t node) {
  Turn back = inverse(file->nodes[owner].turn);
  const Affine *world = &file->nodes[node].world;
  return (Affine){rotate(back, world->x), rotate(back, world->y), rotate(back, world->z),
                  rotate(back, minus(world->origin, file->nodes[owner].world.origin))};
}

// A node's scale does not change speeds, but a mirror turns them round.
static void velocities_to_world(const Node *node, const Affine *to_body, KeelBodyDef *def) {
  Vector signs = {copysign(1, to_body->x.x), copysign(1, to_body->y.y), copysign(1, to_body->z.z)};
  Affine axes = kl_affine_of((Vector){0}, node->turn, signs);
  def->velocity = map_direction(&axes, def->velocity);
  def->angular_velocity = narrow(times(map_direction(&axes, widen(def->angular_velocity)), mirrors(&axes) ? -1 : 1));
}

// `spin` is in the body's axes, as locks of rotation are.
static void make_moments_infinite(SceneBody *body, KeelVec3 spin) {
  KeelVec3 *given = &body->inertia.moments;
  bool is_aligned = is_zero(widen(*given)) || is_zero(turn_of(body->inertia.axes).axis);
  if (is_zero(widen(*given))) body->inertia.axes = quat_of(NO_TURN);
  float *moments[] = {&given->x, &given->y, &given->z}, rates[] = {spin.x, spin.y, spin.z};
  for (int axis = 0; axis < 3; axis++) {
    if (*moments[axis] > 0) continue;
    body->def.gyroscopic = false;
    if (is_aligned && rates[axis] == 0)
      body->def.locks |= (uint32_t)KEEL_LOCK_ROTATION_X << axis;
    else
      *moments[axis] = IMMENSE;
  }
}

static void make_mass_infinite(SceneBody *body) {
  body->parts &= ~(uint32_t)PART_MASS;
  body->def.use_gravity = false;
  if (body->def.type != KEEL_DYNAMIC) return;
  if (!(body->parts & PART_INERTIA) || is_zero(widen(body->inertia.moments))) {
    body->def.type = KEEL_KINEMATIC;
  } else if (is_zero(body->def.velocity)) {
    body->def.locks |= KEEL_LOCK_POSITION;
  } else {
    body->parts |= PART_MASS;
    body->mass = IMMENSE;
  }
}

static bool read_motion(File *file, const Entry *entry, SceneBody *body) {
  body->def.type = KEEL_DYNAMIC;
  if (entry->family == OMI) {
    body->mass = 1;
    body->parts = PART_MASS | PART_CENTER_OF_MASS;
  }
  if (!kl_gltf_read_physics(file, &entry->motion, motion_keys, body)) return false;
  if (body->def.type == KEEL_STATIC) {
    body->def.velocity = (KeelVelocity){0};
    body->def.angular_velocity = (KeelVec3){0};
  }
  Affine to_body = kl_gltf_to_body(file, entry->index, entry->index);
  body->center_of_mass = narrow(map_direction(&to_body, widen(body->center_of_mass)));
  if ((body->parts & PART_MASS) && body->mass == 0) make_mass_infinite(body);

  // To OMI a moment of zero means the shapes' own, as it does to a scene, and Godot writes velocities in world axes.
  if (entry->family == OMI) return true;
  if (body->parts & PART_INERTIA) make_moments_infinite(body, body->def.angular_velocity);
  velocities_to_world(&file->nodes[entry->index], &to_body, &body->def);
  return true;
}

static bool read_body(File *file, uint32_t index) {
  Node *node = &file->nodes[index];
  Entry entry;
  kl_gltf_open_node(file, index, &entry);
  node->body = file->scene->body_count;
  SceneBody *body = kl_scene_add_body(file->scene);
  if (!body) return kl_value_out_of_memory(&entry.node);
  body->entry = index;
  body->def.type = KEEL_STATIC;
  body->def.position = node->world.origin;
  body->def.rotation = quat_of(node->turn);
  body->def.angular_drag = 0; // glTF has no damping
  body->def.user_data = index;
  if (!kl_gltf_name(file, &entry, NAME_OF_BODY, node->body, &body->name)) return false;
  if (entry.motion.json && !read_motion(file, &entry, body)) return false;
  for (uint32_t member = node->first_member; member != NONE; member = file->nodes[member].next_member) {
    kl_gltf_open_node(file, member, &entry);
    if (!kl_gltf_add_shapes(file, &entry, body)) return false;
  }
  return true;
}

static bool mark_listed(File *file, const Entry *entry) {
  Value list;
  if (!kl_gltf_list(&entry->trigger, "nodes", &list)) return false;
  for (size_t i = 0; i < json_array_size(list.json); i++) {
    Value index = kl_value_item(&list, i), part;
    if (!kl_gltf_follow(&index, &file->lists.nodes, &part)) return false;
    file->nodes[part.index].listed = true;
  }
  return true;
}

// A compound trigger that lists no nodes has all those below it.
static bool joins_group(const File *file, const Entry *entry, uint32_t group) {
  if (group == NONE) return false;
  Entry compound;
  kl_gltf_open_node(file, group, &compound);
  if (entry->collider.json) return compound.collider.json != NULL;
  bool has_list = json_array_size(json_object_get(compound.trigger.json, "nodes")) > 0;
  return compound.trigger.json && (!has_list || file->nodes[entry->index].listed);
}

// A shape is part of the nearest node above it that has motion. Without one it is static: part of a compound, or a body
// by itself.
static bool find_owner(File *file, uint32_t index) {
  static const Node nothing = {.mover = NONE, .group = NONE, .holder = NONE};
  static const Key keys[] = {{.name = "motion"}, {.name = "collider"}, {.name = "trigger"}, {.name = "joint"}, {0}};
  Node *node = &file->nodes[index];
  const Node *parent =
      node->parent != NONE && file->nodes[node->parent].in_scene ? &file->nodes[node->parent] : &nothing;
  Entry entry;
  kl_gltf_open_node(file, index, &entry);
  bool has_parts = entry.physics.json && entry.physics.json != entry.motion.json;
  if (has_parts && !kl_gltf_read_physics(file, &entry.physics, keys, node)) return false;
  if (!mark_listed(file, &entry)) return false;

  bool has_shapes = entry.collider.json || entry.trigger.json;
  bool is_group = has_shapes && !kl_gltf_has_geometry(&entry.collider) && !kl_gltf_has_geometry(&entry.trigger);
  uint32_t group = entry.motion.json ? NONE : parent->group;
  if (has_shapes && !joins_group(file, &entry, group)) group = NONE;
  node->mover = entry.motion.json ? index : parent->mover;
  node->group = is_group ? index : group;
  if (has_shapes || entry.motion.json)
    node->owner = node->mover != NONE ? node->mover : group != NONE ? file->nodes[group].owner : index;
  node->holder = node->owner != NONE ? node->owner : parent->holder;
  return true;
}

bool kl_gltf_read_bodies(File *file) {
  for (uint32_t i = 0; i < file->node_count; i++)
    if (file->nodes[file->order[i]].in_scene && !find_owner(file, file->order[i])) return false;
  for (uint32_t i = file->node_count; i-- > 0;) {
    Node *node = &file->nodes[i];
    if (node->owner == NONE) continue;
    node->next_member = file->nodes[node->owner].first_member;
    file->nodes[node->owner].first_member = i;
  }
  for (uint32_t i = 0; i < file->node_count; i++)
    if (file->nodes[i].owner == i && !read_body(file, i)) return false;
  return true;
}
