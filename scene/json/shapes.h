// The keys of a geometry, for the tables of things other than shapes that have one.
#pragma once

#include "format.h"

typedef struct ShapeDraft {
  SceneShape shape;
  const char *geometry; // the key that gave it
} ShapeDraft;

extern const Key kl_capsule_keys[], kl_cylinder_keys[];
ReadKey kl_set_geometry;

// clang-format off
#define GEOMETRY(kind) .then = kl_set_geometry, .tag = (kind)
#define PRIMITIVE_KEYS \
  {"box", FIELD(ShapeDraft, shape.size, vec3), SIZE_RANGE, GEOMETRY(KEEL_BOX)}, \
  {"sphere", FIELD(ShapeDraft, shape.radius, float), SIZE_RANGE, GEOMETRY(KEEL_SPHERE)}, \
  {"capsule", FIELD(ShapeDraft, shape, object), .keys = kl_capsule_keys, GEOMETRY(KEEL_CAPSULE)}, \
  {"cylinder", FIELD(ShapeDraft, shape, object), .keys = kl_cylinder_keys, GEOMETRY(KEEL_CYLINDER)}
#define HULL_KEY {"hull", FIELD(ShapeDraft, shape.asset, geometry), OFFSET_RANGE, GEOMETRY(KEEL_HULL)}
// clang-format on
