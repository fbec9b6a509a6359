// Physics materials, and collision filters as layers and masks.
#include "file.h"

typedef struct Surface {
  KeelMaterial material;
  float static_friction;
} Surface;

static bool follow_static(const Value *value, const Key *key, void *target) {
  (void)value, (void)key;
  Surface *surface = target;
  surface->material.friction = surface->static_friction;
  return true;
}

static const Key material_keys[] = {
    {"staticFriction", FIELD(Surface, static_friction, float), COEFFICIENT_RANGE, .then = follow_static},
    {"dynamicFriction", FIELD(Surface, material.friction, float), COEFFICIENT_RANGE},
    {"restitution", FIELD(Surface, material.restitution, float), COEFFICIENT_RANGE},
    {"frictionCombine", FIELD(Surface, material.friction_combine, word), .words = kl_combine_rules},
    {"restitutionCombine", FIELD(Surface, material.restitution_combine, word), .words = kl_combine_rules},
    {0},
};

// Blender leaves out "average", and counts on it. But a KHR material without a rule must give way to one that has a
// rule, and an average gives way to none. So it is the default only in a file that has no other rule.
KeelCombine kl_gltf_default_rule(const File *file, const char *key) {
  const Value *materials = &file->lists.materials[KHR];
  for (size_t i = 0; i < json_array_size(materials->json); i++) {
    Value material = kl_value_item(materials, i), rule = kl_gltf_member(&material, key);
    if (rule.json && !kl_gltf_is_text(&rule, "average")) return KEEL_COMBINE_USUAL;
  }
  return KEEL_COMBINE_AVERAGE;
}

bool kl_gltf_read_material(File *file, const Value *value, Family family, KeelMaterial *material) {
  Surface surface = {.material = keel_material()};
  surface.material.tag = (uint32_t)value->index + 1;
  surface.material.friction_combine = family == OMI ? KEEL_COMBINE_AVERAGE : file->friction_rule;
  surface.material.restitution_combine = family == OMI ? KEEL_COMBINE_AVERAGE : file->restitution_rule;
  if (!kl_gltf_read_physics(file, value, material_keys, &surface)) return false;
  *material = surface.material;
  material->restitution = fminf(material->restitution, 1);
  if (surface.material.restitution > 1 && !kl_value_warn(value, "a restitution above 1 is taken as 1")) return false;
  return !kl_value_has(value, "staticFriction") || surface.static_friction == material->friction ||
         kl_value_warn(value, "Keel has one friction, and takes dynamicFriction for both");
}

// Layer 0 is for shapes in no system, as those that a game adds are by default.
static bool find_layer(File *file, const Value *cause, const char *system, uint64_t *bits) {
  const json_t *known = json_object_get(file->systems, system);
  size_t layer = known ? (size_t)json_integer_value(known) : json_object_size(file->systems) + 1;
  if (layer > KEEL_MAX_SYSTEMS) return kl_gltf_unsupported(file, cause, "more than 63 collision systems");
  *bits |= UINT64_C(1) << layer;
  return known || json_object_set_new_nocheck(file->systems, system, json_integer((json_int_t)layer)) == 0 ||
         kl_value_out_of_memory(cause);
}

bool kl_gltf_reserve_systems(File *file) {
  const KeelSceneOptions *options = &file->origin->options;
  uint64_t bits = 0;
  for (size_t i = 0; i < options->system_count; i++)
    if (!find_layer(file, file->document, options->systems[i], &bits)) return false;
  return true;
}

static bool read_systems(File *file, const Value *filter, const char *key, uint64_t *bits) {
  Value list = kl_gltf_member(filter, key);
  if (list.json && !json_is_array(list.json)) return kl_value_expected(&list, "a list of names");
  if (!kl_gltf_spend(file, &list, json_array_size(list.json))) return false;
  for (size_t i = 0; i < json_array_size(list.json); i++) {
    Value system = kl_value_item(&list, i);
    if (!json_is_string(system.json)) return kl_value_expected(&system, "a name");
    if (!find_layer(file, &system, json_string_value(system.json), bits)) return false;
  }
  return true;
}

bool kl_gltf_read_filter(File *file, const Value *value, Family family, KeelFilter *filter) {
  static const Key keys[] = {
      {.name = "collisionSystems"}, {.name = "collideWithSystems"}, {.name = "notCollideWithSystems"}, {0}};
  uint64_t layers = 0, wanted = 0, shunned = 0;
  if (!kl_gltf_read_physics(file, value, keys, filter) || !read_systems(file, value, keys[0].name, &layers) ||
      !read_systems(file, value, keys[1].name, &wanted) || !read_systems(file, value, keys[2].name, &shunned))
    return false;
  // For OMI an empty list is the default, and so lets everything through.
  bool is_choosy = wanted || (family == KHR && kl_value_has(value, keys[1].name));
  *filter = (KeelFilter){.layers = layers ? layers : 1, .mask = (is_choosy ? wanted | 1 : UINT64_MAX) & ~shunned};
  return true;
}
