// The keys of a shape, and of a named asset that shapes share.
#include "shapes.h"

const Word kl_combine_rules[] = {
    {"usual", KEEL_COMBINE_USUAL},     {"multiply", KEEL_COMBINE_MULTIPLY}, {"maximum", KEEL_COMBINE_MAXIMUM},
    {"minimum", KEEL_COMBINE_MINIMUM}, {"average", KEEL_COMBINE_AVERAGE},   {0},
};

bool kl_set_geometry(const Value *value, const Key *key, void *target) {
  ShapeDraft *draft = target;
  if (draft->geometry) return kl_value_refuse(value, "a shape has one geometry, and this has \"%s\"", draft->geometry);
  draft->geometry = key->name;
  draft->shape.kind = (KeelShapeKind)key->tag;
  return true;
}

static bool check_caps_fit(const Value *value, const Key *key, void *target) {
  (void)key;
  const SceneShape *shape = target;
  if (shape->height >= 2 * shape->radius) return true;
  return kl_value_refuse(value, "includes the caps, so it must be at least twice the radius (%g), but is %g",
                         2.0 * shape->radius, (double)shape->height);
}

static bool check_scalable(const Value *value, const Key *key, void *target) {
  (void)key;
  const ShapeDraft *draft = target;
  if (!draft->geometry || draft->shape.asset != NOT_FOUND) return true;
  return kl_value_refuse(value, "is for hulls, meshes and height fields; give the %s its size", draft->geometry);
}

bool kl_read_layers(const Value *value, const Key *key, void *target) {
  if (!json_is_array(value->json)) return kl_value_expected(value, "a list of layer numbers");
  uint64_t bits = 0;
  for (size_t i = 0; i < json_array_size(value->json); i++) {
    Value item = kl_value_item(value, i);
    uint32_t layer;
    if (!kl_read_uint32(&item, key, &layer)) return false;
    bits |= UINT64_C(1) << layer;
  }
  *(uint64_t *)target = bits;
  return true;
}

static bool read_asset_name(const Value *value, const Key *key, void *target) {
  (void)key;
  return kl_read_reference(value, NAME_OF_ASSET, target);
}

static bool name_shape(const Value *value, const Key *key, void *target) {
  (void)key, (void)target;
  return kl_read_new_name(value, NAME_OF_SHAPE, value->scene->shape_count, target);
}

// The name is read last, when the asset's number is known.
static bool name_asset(const Value *value, const Key *key, void *target) {
  (void)key;
  SceneShape *shape = target;
  return kl_read_new_name(value, NAME_OF_ASSET, shape->asset, &shape->name);
}

const Key kl_capsule_keys[] = {
    {"radius", FIELD(SceneShape, radius, float), SIZE_RANGE, .required = true},
    {"height", FIELD(SceneShape, height, float), SIZE_RANGE, .required = true, .then = check_caps_fit},
    {0},
};

const Key kl_cylinder_keys[] = {
    {"radius", FIELD(SceneShape, radius, float), SIZE_RANGE, .required = true},
    {"height", FIELD(SceneShape, height, float), SIZE_RANGE, .required = true},
    {0},
};

// clang-format off
#define ASSET_KEYS \
  HULL_KEY, \
  {"mesh", FIELD(ShapeDraft, shape.asset, geometry), .keys = kl_mesh_keys, GEOMETRY(KEEL_MESH)}, \
  {"heightfield", FIELD(ShapeDraft, shape.asset, geometry), .keys = kl_height_field_keys, GEOMETRY(KEEL_HEIGHT_FIELD)}
#define PLACE_KEYS \
  {"asset", read_asset_name, offsetof(ShapeDraft, shape.asset), GEOMETRY(KEEL_HULL)}, \
  {"scale", FIELD(ShapeDraft, shape.size, vec3), BETWEEN(1e-6, 1e6), .then = check_scalable}, \
  {"position", FIELD(ShapeDraft, shape.def.position, vec3), OFFSET_RANGE}, \
  {"rotation", FIELD(ShapeDraft, shape.def.rotation, quat), ROTATION_RANGE}
// clang-format on

static const Word sides[] = {
    {"both", KEEL_SEEN_BOTH}, {"inside", KEEL_SEEN_INSIDE}, {"outside", KEEL_SEEN_OUTSIDE}, {0}};

const Key kl_volume_keys[] = {
    PRIMITIVE_KEYS,
    HULL_KEY,
    PLACE_KEYS,
    {0},
};

const Key kl_asset_keys[] = {ASSET_KEYS, {"name", name_asset, .required = true}, {0}};

const Key kl_shape_keys[] = {
    {"name", name_shape, offsetof(ShapeDraft, shape.name), .nullable = true},
    PRIMITIVE_KEYS,
    ASSET_KEYS,
    PLACE_KEYS,
    {"density", FIELD(ShapeDraft, shape.def.material.density, float), BETWEEN(0, KEEL_MAX_DENSITY)},
    SURFACE_KEYS(offsetof(ShapeDraft, shape.def.material)),
    {"layers", kl_read_layers, offsetof(ShapeDraft, shape.def.filter.layers), BETWEEN(0, 63)},
    {"mask", kl_read_layers, offsetof(ShapeDraft, shape.def.filter.mask), BETWEEN(0, 63)},
    {"sensor", FIELD(ShapeDraft, shape.def.sensor, bool)},
    {"sides", FIELD(ShapeDraft, shape.def.sides, word), .words = sides},
    {"report_contacts", FIELD(ShapeDraft, shape.def.report_contacts, bool)},
    {"user_data", FIELD(ShapeDraft, shape.def.user_data, uint64), WHOLE_RANGE},
    {0},
};

static bool read_shape(const Value *item, const Key *keys, ShapeDraft *draft) {
  *draft = (ShapeDraft){.shape = kl_scene_shape()};
  if (!kl_read_keys(item, keys, draft)) return false;
  return draft->geometry ||
         kl_value_refuse(item, "needs a geometry: \"box\", \"sphere\", \"capsule\", \"cylinder\", \"hull\", "
                               "\"mesh\", \"heightfield\" or \"asset\"");
}

bool kl_read_shape_item(const Value *item, const Key *list, void *target) {
  ShapeDraft draft;
  return read_shape(item, list->keys, &draft) &&
         (kl_scene_add_shape(item->scene, target, &draft.shape) || kl_value_out_of_memory(item));
}

bool kl_read_volume_item(const Value *item, const Key *list, void *target) {
  ShapeDraft draft = {.shape = kl_scene_shape()};
  if (!kl_read_keys(item, list->keys, &draft)) return false;
  KeelProbe volume = kl_scene_probe(item->scene, &draft.shape);
  if (!draft.geometry || volume.kind > KEEL_HULL)
    return kl_value_refuse(item, "needs a convex geometry: \"box\", \"sphere\", \"capsule\", \"cylinder\" or \"hull\"");
  return kl_scene_add_volume(item->scene, target, volume) || kl_value_out_of_memory(item);
}

// It may have any key of a shape, so that a collider can be copied to it, but only its geometry and pose count.
bool kl_read_solid_item(const Value *item, const Key *list, void *target) {
  ShapeDraft draft;
  if (!read_shape(item, list->keys, &draft)) return false;
  KeelProbe volume = kl_scene_probe(item->scene, &draft.shape);
  KeelAssetInfo info;
  if (draft.shape.name) return kl_value_refuse(item, "is only a volume, and so cannot have a \"name\"");
  if (volume.hull && keel_asset_get_info(volume.hull, &info) == KEEL_OK && info.volume == 0)
    return kl_value_refuse(item, "must be closed, so as to have a volume");
  return kl_scene_add_volume(item->scene, target, volume) || kl_value_out_of_memory(item);
}

bool kl_read_asset_item(const Value *item, const Key *list, void *target) {
  (void)target;
  ShapeDraft draft = {.shape = kl_scene_shape()};
  if (!kl_read_keys(item, list->keys, &draft)) return false;
  return draft.geometry || kl_value_refuse(item, "needs a geometry: \"hull\", \"mesh\" or \"heightfield\"");
}
