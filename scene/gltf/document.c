// The top level of a glTF document: its version, its lists, and what it asks for that Keel cannot do.
#include "file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The work that even the smallest file is allowed.
#define LEAST_ALLOWANCE 4000000

static const char *const known[] = {"KHR_physics_rigid_bodies",
                                    "KHR_implicit_shapes",
                                    "KHR_collision_shapes",
                                    "OMI_physics_body",
                                    "OMI_physics_shape",
                                    "OMI_physics_joint",
                                    "OMI_collider",
                                    "OMI_physics_gravity",
                                    NULL};

// New extensions keep coming, so the rest are sorted by the words in their names. Compression is refused only where a
// collider needs it.
static const char *const physical[] = {"physics", "rigid", "collision", "collider", "vehicle", "cloth", NULL};
static const char *const harmless[] = {
    "material",    "texture",     "image",        "light",      "shader",   "technique",   "camera",    "audio",
    "lod",         "splat",       "visibility",   "hover",      "selectab", "xmp",         "animation", "sky",
    "single_root", "compression", "quantization", "instancing", "render",   "environment", "outline",   NULL};

static bool is_among(const char *name, const char *const *names) {
  while (*names && strcmp(name, *names) != 0) names++;
  return *names != NULL;
}

static bool has_any(const char *name, const char *const *words) {
  while (*words && !strstr(name, *words)) words++;
  return *words != NULL;
}

static bool check_extension(const File *file, const Value *place, const char *name, bool is_required) {
  if (is_among(name, known) || (!has_any(name, physical) && (!is_required || has_any(name, harmless)))) return true;
  char feature[sizeof(Excerpt) + 32];
  (void)snprintf(feature, sizeof feature, "the extension %s", kl_scene_excerpt(name).text);
  return kl_gltf_unsupported(file, place, feature);
}

static bool check_extensions(const File *file, const Value *extensions) {
  const char *name;
  json_t *json;
  json_object_foreach(extensions->json, name, json) {
    Value extension = kl_value_member(extensions, name);
    if (!check_extension(file, &extension, name, false)) return false;
  }
  return true;
}

static bool check_required(const File *file) {
  Value list = kl_gltf_member(file->document, "extensionsRequired");
  for (size_t i = 0; i < json_array_size(list.json); i++) {
    Value name = kl_value_item(&list, i);
    if (!json_is_string(name.json)) return kl_value_expected(&name, "a string");
    if (!check_extension(file, &name, json_string_value(name.json), true)) return false;
  }
  return true;
}

static bool check_nodes(const File *file) {
  for (uint32_t i = 0; i < file->node_count; i++) {
    if (!file->nodes[i].in_scene) continue;
    Entry entry;
    kl_gltf_open_node(file, i, &entry);
    Value copies = kl_gltf_member(&entry.extensions, "EXT_mesh_gpu_instancing");
    if (!check_extensions(file, &entry.extensions)) return false;
    if (copies.json && entry.physics.json && !kl_value_warn(&copies, "the copies have no bodies of their own"))
      return false;
  }
  return true;
}

// glTF leaves it to the host whether an animation plays, so this is no failure.
static bool warn_of_animations(File *file) {
  for (uint32_t i = file->node_count; i-- > 0;) {
    Node *node = &file->nodes[file->order[i]];
    node->has_physics = node->has_physics || node->owner != NONE;
    if (node->has_physics && node->parent != NONE) file->nodes[node->parent].has_physics = true;
  }
  Value animations = kl_gltf_member(file->document, "animations");
  for (size_t i = 0; i < json_array_size(animations.json); i++) {
    Value animation = kl_value_item(&animations, i);
    json_t *channel;
    size_t k;
    json_array_foreach(json_object_get(animation.json, "channels"), k, channel) {
      const json_t *target = json_object_get(json_object_get(channel, "target"), "node");
      double node = json_number_value(target);
      if (!target || node < 0 || node >= file->node_count || !file->nodes[(uint32_t)node].has_physics) continue;
      if (!kl_value_warn(&animation, "moves a body or collider at nodes[%.0f], but Keel plays no animations", node))
        return false;
      break;
    }
  }
  return true;
}

static bool check_version(const Value *document) {
  Value asset = kl_gltf_member(document, "asset"), version = kl_gltf_member(&asset, "version");
  if (!json_is_object(document->json)) return kl_value_expected(document, "an object");
  if (!json_is_string(version.json)) return kl_value_expected(&version, "a string such as \"2.0\"");
  return strncmp(json_string_value(version.json), "2.", 2) == 0 || kl_value_unsupported(&version, "any glTF but 2");
}

static Value either(const Value *object, const char *key, const char *older_key) {
  return kl_gltf_member(object, kl_value_has(object, older_key) && !kl_value_has(object, key) ? older_key : key);
}

static bool find_lists(const Value *document, Lists *lists) {
  const Value *extensions = &lists->extensions;
  lists->extensions = kl_gltf_member(document, "extensions");
  lists->physics[KHR] = lists->joint_sets[KHR] = kl_gltf_member(extensions, "KHR_physics_rigid_bodies");
  lists->physics[OMI] = kl_gltf_member(extensions, "OMI_physics_body");
  lists->joint_sets[OMI] = kl_gltf_member(extensions, "OMI_physics_joint");
  lists->shape_sets[KHR] = either(extensions, "KHR_implicit_shapes", "KHR_collision_shapes");
  lists->shape_sets[OMI] = either(extensions, "OMI_physics_shape", "OMI_collider");
  for (int family = 0; family < FAMILY_COUNT; family++) {
    const Value *shapes = &lists->shape_sets[family];
    if (!kl_gltf_list(shapes, either(shapes, "shapes", "colliders").key, &lists->shapes[family]) ||
        !kl_gltf_list(&lists->physics[family], "physicsMaterials", &lists->materials[family]) ||
        !kl_gltf_list(&lists->physics[family], "collisionFilters", &lists->filters[family]) ||
        !kl_gltf_list(&lists->joint_sets[family], "physicsJoints", &lists->joints[family]))
      return false;
  }
  return kl_gltf_list(document, "nodes", &lists->nodes) && kl_gltf_list(document, "meshes", &lists->meshes) &&
         kl_gltf_list(document, "accessors", &lists->accessors) &&
         kl_gltf_list(document, "bufferViews", &lists->views) && kl_gltf_list(document, "buffers", &lists->buffers);
}

static bool read_file(File *file) {
  if (!file->systems || !file->files) return kl_value_out_of_memory(file->document);
  if (!check_version(file->document) || !find_lists(file->document, &file->lists) || !kl_gltf_read_nodes(file))
    return false;
  if (!check_nodes(file) || !check_extensions(file, &file->lists.extensions) || !check_required(file)) return false;
  file->friction_rule = kl_gltf_default_rule(file, "frictionCombine");
  file->restitution_rule = kl_gltf_default_rule(file, "restitutionCombine");
  if (!kl_gltf_locate_buffers(file) || !kl_gltf_reserve_systems(file) || !kl_gltf_read_bodies(file) ||
      !kl_gltf_read_joints(file) || !kl_gltf_read_gravity(file) || !warn_of_animations(file))
    return false;
  return file->scene->body_count > 0 ||
         kl_value_warn(file->document, "has no physics; export it with KHR_physics_rigid_bodies or OMI_physics_body");
}

bool kl_gltf_read(const Value *document, const Origin *origin) {
  File file = {.document = document,
               .origin = origin,
               .scene = document->scene,
               .systems = json_object(),
               .files = json_object(),
               .allowance = LEAST_ALLOWANCE};
  file.scene->body_list = file.scene->joint_list = file.scene->zone_list = "nodes";
  kl_gltf_earn(&file, origin->size);
  bool read = read_file(&file);

  for (size_t i = 0; file.buffers && i < json_array_size(file.lists.buffers.json); i++) {
    free(file.buffers[i].path);
    free(file.buffers[i].owned);
  }
  free(file.buffers);
  free(file.nodes);
  free(file.order);
  json_decref(file.systems);
  json_decref(file.files);
  return read;
}
