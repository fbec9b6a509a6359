// The keys of a shape.
#include "format.h"

typedef struct ShapeDraft {
  SceneShape shape;
  const char *geometry; // the key that gave it
} ShapeDraft;

static bool set_geometry(const Value *value, const Key *key, void *target) {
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

static const Key capsule_keys[] = {
    {"radius", FIELD(SceneShape, radius, float), SIZE_RANGE, .required = true},
    {"height", FIELD(SceneShape, height, float), SIZE_RANGE, .required = true, .then = check_caps_fit},
    {0},
};

#define GEOMETRY(kind) .then = set_geometry, .tag = (kind)

const Key kl_shape_keys[] = {
    {"box", FIELD(ShapeDraft, shape.size, vec3), SIZE_RANGE, GEOMETRY(KEEL_BOX)},
    {"sphere", FIELD(ShapeDraft, shape.radius, float), SIZE_RANGE, GEOMETRY(KEEL_SPHERE)},
    {"capsule", FIELD(ShapeDraft, shape, object), .keys = capsule_keys, GEOMETRY(KEEL_CAPSULE)},
    {"position", FIELD(ShapeDraft, shape.def.position, vec3), OFFSET_RANGE},
    {"rotation", FIELD(ShapeDraft, shape.def.rotation, quat), ROTATION_RANGE},
    {"density", FIELD(ShapeDraft, shape.def.material.density, float), BETWEEN(0, KEEL_MAX_DENSITY)},
    {"friction", FIELD(ShapeDraft, shape.def.material.friction, float), COEFFICIENT_RANGE},
    {"restitution", FIELD(ShapeDraft, shape.def.material.restitution, float), BETWEEN(0, 1)},
    {"user_data", FIELD(ShapeDraft, shape.def.user_data, uint64), WHOLE_RANGE},
    {"cylinder", kl_unsupported, .feature = "cylinders"},
    {"hull", kl_unsupported, .feature = "convex hulls"},
    {"mesh", kl_unsupported, .feature = "triangle meshes"},
    {"heightfield", kl_unsupported, .feature = "height fields"},
    {"sensor", kl_unsupported_if_true, .feature = "sensors"},
    {0},
};

bool kl_read_shape_item(const Value *item, const Key *list, void *target) {
  SceneBody *body = target;
  ShapeDraft draft = {.shape.def = keel_shape_def()};
  if (!kl_read_keys(item, list->keys, &draft)) return false;
  if (!draft.geometry) return kl_value_refuse(item, "needs a geometry: \"box\", \"sphere\" or \"capsule\"");
  if (body->shape_count++ == 0) body->first_shape = item->scene->shape_count;
  return kl_scene_add_shape(item->scene, &draft.shape) || kl_value_out_of_memory(item);
}
