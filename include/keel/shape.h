// The shapes of a body, and their materials.
#ifndef KEEL_SHAPE_H
#define KEEL_SHAPE_H

#include "status.h"

typedef enum KeelShapeKind { KEEL_BOX, KEEL_CAPSULE, KEEL_SPHERE } KeelShapeKind;

typedef struct KeelMaterial {
  float density;     // kg/m^3, and may be 0; 1000
  float friction;    // two combine as their geometric mean; 0.6
  float restitution; // from 0 to 1; two combine as the larger; 0
} KeelMaterial;

typedef struct KeelShapeDef {
  KeelVec3 position; // in body axes; zero
  KeelQuat rotation; // in body axes; identity
  KeelMaterial material;
  uint64_t user_data; // 0
} KeelShapeDef;

typedef struct KeelShapeInfo {
  KeelBody body;
  KeelShapeKind kind;
  KeelVec3 size; // full extents along its own axes: a capsule's are (diameter, height, diameter)
  KeelShapeDef def;
} KeelShapeInfo;

KEEL_API KeelShapeDef keel_shape_def(void);

// `def` may be null for the defaults. Each call updates the body's mass, and wakes it.
KEEL_API KeelShape keel_body_add_box(KeelWorld *world, KeelBody body, KeelVec3 size, const KeelShapeDef *def);
KEEL_API KeelShape keel_body_add_sphere(KeelWorld *world, KeelBody body, float radius, const KeelShapeDef *def);

// Along Y. The height includes the caps, so it is at least twice the radius.
KEEL_API KeelShape keel_body_add_capsule(KeelWorld *world, KeelBody body, float radius, float height,
                                         const KeelShapeDef *def);

// Writes the handles of up to `capacity` of the body's shapes, oldest first, and in `count` how many it has.
KEEL_API KeelStatus keel_body_get_shapes(const KeelWorld *world, KeelBody body, KeelShape *shapes, size_t capacity,
                                         size_t *count);

KEEL_API KeelStatus keel_shape_destroy(KeelWorld *world, KeelShape shape);
KEEL_API bool keel_shape_exists(const KeelWorld *world, KeelShape shape);
KEEL_API KeelStatus keel_shape_get_info(const KeelWorld *world, KeelShape shape, KeelShapeInfo *info);

// Applies to existing contacts too, and wakes them.
KEEL_API KeelStatus keel_shape_set_material(KeelWorld *world, KeelShape shape, KeelMaterial material);
KEEL_API KeelStatus keel_shape_set_user_data(KeelWorld *world, KeelShape shape, uint64_t user_data);

#endif
