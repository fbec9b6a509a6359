// A node's collider and trigger, as shapes of a body.
#include "file.h"

static const Key collider_keys[] = {
    {.name = "geometry"},
    {.name = "shape"},
    {.name = "collider"},
    {.name = "nodes"},
    {.name = "physicsMaterial"},
    {.name = "collisionFilter"},
    {0},
};

typedef struct Geometry {
  bool is_hull;
} Geometry;

static const Key geometry_keys[] = {
    {"convexHull", FIELD(Geometry, is_hull, bool)}, {.name = "shape"}, {.name = "mesh"}, {.name = "node"}, {0},
};

static Value shape_index(const Value *collider) {
  Value index = kl_gltf_member(collider, "shape");
  return index.json ? index : kl_gltf_member(collider, "collider");
}

bool kl_gltf_has_geometry(const Value *collider) {
  Value index = shape_index(collider);
  return kl_value_has(collider, "geometry") || (index.json && json_number_value(index.json) != -1);
}

static bool fit(File *file, const Value *collider, Family family, const Affine *map, SceneShape *shape, bool *skipped) {
  Value geometry = kl_gltf_member(collider, "geometry"), found;
  Geometry settings = {0};
  if (geometry.json && !kl_gltf_read_physics(file, &geometry, geometry_keys, &settings)) return false;
  Value index = shape_index(geometry.json ? &geometry : collider);
  Value mesh = kl_gltf_member(&geometry, "mesh"), node = kl_gltf_member(&geometry, "node");
  if (!!index.json + !!mesh.json + !!node.json != 1)
    return kl_value_refuse(&geometry, "needs exactly one of \"shape\", \"mesh\" and \"node\"");
  if (index.json)
    return kl_gltf_follow(&index, &file->lists.shapes[family], &found) &&
           kl_gltf_fit_shape(file, &found, family, map, shape, skipped);
  return kl_gltf_follow(mesh.json ? &mesh : &node, mesh.json ? &file->lists.meshes : &file->lists.nodes, &found) &&
         kl_gltf_fit_mesh(file, &found, settings.is_hull, map, shape);
}

// The parts of a compound take its material and filter, unless they have their own.
static bool find_setting(const Value *collider, const Value *compound, const char *key, const Value *list,
                         Value *found) {
  Value own = kl_gltf_member(collider, key), shared = kl_gltf_member(compound, key);
  return kl_gltf_follow_optional(&own, list, found) && (found->json || kl_gltf_follow_optional(&shared, list, found));
}

static bool add_shape(File *file, const Entry *entry, const Value *collider, SceneBody *body) {
  const Node *node = &file->nodes[entry->index];
  if (!collider->json) return true;
  if (!kl_gltf_read_physics(file, collider, collider_keys, body)) return false;
  // A scale of zero switches a shape off.
  Affine map = kl_gltf_to_body(file, node->owner, entry->index);
  if (!kl_gltf_has_geometry(collider) || (is_zero(map.x) && is_zero(map.y) && is_zero(map.z))) return true;

  Entry owner, group;
  kl_gltf_open_node(file, node->owner, &owner);
  kl_gltf_open_node(file, node->group != NONE ? node->group : entry->index, &group);
  Value older_type = kl_gltf_member(&owner.motion, "type"), material, filter;
  SceneShape shape = kl_scene_shape();
  shape.def.sensor = collider == &entry->trigger || kl_gltf_is_text(&older_type, "trigger");
  const Value *compound = collider == &entry->trigger ? &group.trigger : &group.collider;

  bool skipped = false;
  Family family = entry->family;
  if (!fit(file, collider, family, &map, &shape, &skipped)) return false;
  if (skipped) return true;
  if (!find_setting(collider, compound, "physicsMaterial", &file->lists.materials[family], &material) ||
      !find_setting(collider, compound, "collisionFilter", &file->lists.filters[family], &filter))
    return false;
  if (material.json && !kl_gltf_read_material(file, &material, family, &shape.def.material)) return false;
  if (filter.json && !kl_gltf_read_filter(file, &filter, family, &shape.def.filter)) return false;
  shape.def.user_data = entry->index;
  return kl_gltf_name(file, entry, NAME_OF_SHAPE, file->scene->shape_count, &shape.name) &&
         (kl_scene_add_shape(file->scene, body, &shape) || kl_value_out_of_memory(collider));
}

bool kl_gltf_add_shapes(File *file, const Entry *entry, SceneBody *body) {
  return add_shape(file, entry, &entry->collider, body) && add_shape(file, entry, &entry->trigger, body);
}
