// The hierarchy of nodes: checks that it is a forest, orders it without recursion, and finds each node's transform.
#include "file.h"

#include <stdio.h>
#include <stdlib.h>

// Godot wrote a body's motion straight into the extension before 4.3, and its shapes under OMI_collider.
static void open_older_omi(Entry *entry) {
  Value type = kl_gltf_member(&entry->physics, "type");
  if (type.json && !entry->motion.json) entry->motion = entry->physics;
  entry->shape_extension = kl_gltf_member(&entry->extensions, "OMI_collider");
  if (!entry->shape_extension.json) entry->shape_extension = kl_gltf_member(&entry->extensions, "OMI_physics_shape");
  if (!entry->collider.json) entry->collider = entry->shape_extension;
}

void kl_gltf_open_node(const File *file, uint32_t index, Entry *entry) {
  entry->index = index;
  entry->node = kl_value_item(&file->lists.nodes, index);
  entry->extensions = kl_gltf_member(&entry->node, "extensions");
  entry->physics = kl_gltf_member(&entry->extensions, "KHR_physics_rigid_bodies");
  entry->family = entry->physics.json ? KHR : OMI;
  if (entry->family == OMI) entry->physics = kl_gltf_member(&entry->extensions, "OMI_physics_body");
  entry->motion = kl_gltf_member(&entry->physics, "motion");
  entry->collider = kl_gltf_member(&entry->physics, "collider");
  entry->trigger = kl_gltf_member(&entry->physics, "trigger");
  entry->joint = entry->family == KHR ? kl_gltf_member(&entry->physics, "joint")
                                      : kl_gltf_member(&entry->extensions, "OMI_physics_joint");
  if (entry->family == OMI) open_older_omi(entry);
}

typedef struct Transform {
  Vector translation, scale;
  double rotation[4], matrix[16];
} Transform;

static bool read_numbers(const Value *value, const Key *key, void *target) {
  return kl_gltf_read_numbers(value, key->tag, target);
}

static const Key transform_keys[] = {
    {"translation", FIELD(Transform, translation, pos), POSITION_RANGE},
    {"rotation", read_numbers, offsetof(Transform, rotation), .tag = 4},
    {"scale", FIELD(Transform, scale, pos), POSITION_RANGE},
    {"matrix", read_numbers, offsetof(Transform, matrix), .tag = 16},
    {0},
};

static bool read_transform(const Value *value, Node *node) {
  Transform given = {.scale = {1, 1, 1}, .rotation[3] = 1};
  if (!kl_read_known_keys(value, transform_keys, &given)) return false;
  const double *m = given.matrix, *q = given.rotation;
  if (kl_value_has(value, "matrix")) {
    node->local = (Affine){{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
    node->turn = kl_affine_turn(&node->local);
    return true;
  }
  if (q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3] < 1e-12)
    return kl_value_refuse(value, "its rotation is a zero quaternion; the identity is [0, 0, 0, 1]");
  node->turn = normalized((Turn){{q[0], q[1], q[2]}, q[3]});
  node->local = kl_affine_of(given.translation, node->turn, given.scale);
  return true;
}

// An entry in a list of children whose node has a parent already.
typedef struct Claim {
  uint32_t parent, child;
} Claim;

static bool adopt_children(File *file, const Value *parent, Claim *second) {
  Value children;
  if (!kl_gltf_list(parent, "children", &children)) return false;
  for (size_t i = json_array_size(children.json); i-- > 0;) {
    Value index = kl_value_item(&children, i), found;
    if (!kl_gltf_follow(&index, &file->lists.nodes, &found)) return false;
    Node *child = &file->nodes[found.index];
    if (child->parent != NONE) {
      if (second->child == NONE) *second = (Claim){(uint32_t)parent->index, (uint32_t)found.index};
      continue;
    }
    child->parent = (uint32_t)parent->index;
    child->next_sibling = file->nodes[parent->index].first_child;
    file->nodes[parent->index].first_child = (uint32_t)found.index;
  }
  return true;
}

static uint32_t order_tree(File *file, uint32_t root, uint32_t count) {
  for (uint32_t at = root;;) {
    file->nodes[at].place = count;
    file->order[count++] = at;
    if (file->nodes[at].first_child != NONE) {
      at = file->nodes[at].first_child;
      continue;
    }
    for (;; at = file->nodes[at].parent) {
      file->nodes[at].extent = count - file->nodes[at].place;
      if (at == root) return count;
      if (file->nodes[at].next_sibling != NONE) break;
    }
    at = file->nodes[at].next_sibling;
  }
}

// From a node on a cycle or below one, enough steps upward end on it.
static bool refuse_cycle(const File *file, uint32_t start) {
  for (uint32_t i = 0; i < file->node_count; i++) start = file->nodes[start].parent;

  char names[512];
  size_t used = 0;
  uint32_t at = start;
  do {
    at = file->nodes[at].parent;
    used += (size_t)snprintf(names + used, sizeof names - used, " in nodes[%u]", at);
  } while (at != start && used < sizeof names - sizeof " in nodes[4294967295]");
  Value node = kl_value_item(&file->lists.nodes, start);
  return kl_value_refuse(&node, "the nodes form a cycle: nodes[%u]%s%s", start, names, at == start ? "" : " in ...");
}

// The second parent closes a cycle if it is below its child.
static bool refuse_claim(File *file, Claim claim) {
  Node *child = &file->nodes[claim.child];
  if (file->nodes[claim.parent].place - child->place < child->extent) {
    child->parent = claim.parent;
    return refuse_cycle(file, claim.child);
  }
  Value parent = kl_value_item(&file->lists.nodes, claim.parent), children = kl_gltf_member(&parent, "children");
  return kl_value_refuse(&children, "nodes[%u] is already a child of nodes[%u], and a node has one parent", claim.child,
                         child->parent);
}

// A file with no scenes is a library of parts, and all of them are taken.
static bool mark_scene(File *file) {
  Value scenes = kl_gltf_member(file->document, "scenes"), chosen = kl_gltf_member(file->document, "scene");
  Value scene = kl_value_item(&scenes, 0);
  if (chosen.json && !kl_gltf_follow(&chosen, &scenes, &scene)) return false;
  for (uint32_t i = 0; i < file->node_count; i++) file->nodes[i].in_scene = !scene.json;

  Value roots;
  if (!kl_gltf_list(&scene, "nodes", &roots)) return false;
  for (size_t i = 0; i < json_array_size(roots.json); i++) {
    Value index = kl_value_item(&roots, i), root;
    if (!kl_gltf_follow(&index, &file->lists.nodes, &root)) return false;
    file->nodes[root.index].in_scene = true;
  }
  return true;
}

static void inherit(File *file, Node *node) {
  node->world = node->local;
  if (node->parent == NONE) return;
  const Node *parent = &file->nodes[node->parent];
  node->world = kl_affine_compose(&parent->world, &node->local);
  node->turn = normalized(compose(parent->turn, node->turn));
  node->in_scene = node->in_scene || parent->in_scene;
}

bool kl_gltf_read_nodes(File *file) {
  const Value *list = &file->lists.nodes;
  if (json_array_size(list->json) > KEEL_MAX_OBJECTS)
    return kl_value_refuse(list, "a file may have at most %d nodes", KEEL_MAX_OBJECTS);
  file->node_count = (uint32_t)json_array_size(list->json);
  file->nodes = calloc(file->node_count + 1, sizeof *file->nodes);
  file->order = calloc(file->node_count + 1, sizeof *file->order);
  if (!file->nodes || !file->order) return kl_value_out_of_memory(list);
  for (Node *node = file->nodes; node < file->nodes + file->node_count; node++)
    node->parent = node->first_child = node->next_sibling = node->owner = node->holder = node->first_member = NONE;

  Claim second = {NONE, NONE};
  for (uint32_t i = 0; i < file->node_count; i++) {
    Value node = kl_value_item(list, i);
    if (!read_transform(&node, &file->nodes[i]) || !adopt_children(file, &node, &second)) return false;
  }
  uint32_t ordered = 0;
  for (uint32_t i = 0; i < file->node_count; i++)
    if (file->nodes[i].parent == NONE) ordered = order_tree(file, i, ordered);
  for (uint32_t i = 0; i < file->node_count; i++)
    if (!file->nodes[i].extent) return refuse_cycle(file, i); // since no root reaches it
  if (second.child != NONE) return refuse_claim(file, second);

  if (!mark_scene(file)) return false;
  for (uint32_t i = 0; i < file->node_count; i++) inherit(file, &file->nodes[file->order[i]]);
  return true;
}
