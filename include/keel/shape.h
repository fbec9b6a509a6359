// The shapes of a body, and their materials.
#ifndef KEEL_SHAPE_H
#define KEEL_SHAPE_H

#include "asset.h"

typedef enum KeelShapeKind {
  KEEL_BOX,
  KEEL_CAPSULE,
  KEEL_SPHERE,
  KEEL_CYLINDER,
  KEEL_HULL,
  KEEL_MESH,
  KEEL_HEIGHT_FIELD,
} KeelShapeKind;

// Who meets a shape: what is within its body's frame, or all else. A solid outer hull must not eject its own cargo.
typedef enum KeelSides { KEEL_SEEN_INSIDE = 1, KEEL_SEEN_OUTSIDE = 2, KEEL_SEEN_BOTH = 3 } KeelSides;

typedef struct KeelShapeDef {
  KeelVec3 position; // in body axes; zero
  KeelQuat rotation; // in body axes; identity
  KeelMaterial material;
  KeelFilter filter;
  // A sensor pushes nothing and weighs nothing. It reports the shapes that overlap it, unless they are sensors too or
  // both bodies are static. A mesh or height field overlaps only with its surface. False.
  bool sensor;
  bool report_contacts; // whether its contacts give touch and hit events; false
  KeelSides sides;      // KEEL_SEEN_BOTH
  uint64_t user_data;   // 0
} KeelShapeDef;

typedef struct KeelShapeInfo {
  KeelBody body;
  KeelShapeKind kind;
  KeelVec3 size;          // full extents along its own axes: a capsule's are (diameter, height, diameter)
  const KeelAsset *asset; // of a hull, mesh or height field; else null
  KeelVec3 scale;         // of that asset
  KeelShapeDef def;
} KeelShapeInfo;

KEEL_API KeelShapeDef keel_shape_def(void);

// `def` may be null for the defaults. Each call updates the body's mass, and wakes it.
KEEL_API KeelShape keel_body_add_box(KeelWorld *world, KeelBody body, KeelVec3 size, const KeelShapeDef *def);
KEEL_API KeelShape keel_body_add_sphere(KeelWorld *world, KeelBody body, float radius, const KeelShapeDef *def);

// Along Y. The height includes the caps, so it is at least twice the radius.
KEEL_API KeelShape keel_body_add_capsule(KeelWorld *world, KeelBody body, float radius, float height,
                                         const KeelShapeDef *def);

// Along Y, and truly round.
KEEL_API KeelShape keel_body_add_cylinder(KeelWorld *world, KeelBody body, float radius, float height,
                                          const KeelShapeDef *def);

// A hull, mesh or height field, stretched along its own axes by a positive scale. A closed mesh has the mass of the
// solid that it bounds; any other mesh, and a height field, that of a shell 1 cm thick.
KEEL_API KeelShape keel_body_add_asset(KeelWorld *world, KeelBody body, const KeelAsset *asset, KeelVec3 scale,
                                       const KeelShapeDef *def);

// Writes the handles of up to `capacity` of the body's shapes, oldest first, and in `count` how many it has.
KEEL_API KeelStatus keel_body_get_shapes(const KeelWorld *world, KeelBody body, KeelShape *shapes, size_t capacity,
                                         size_t *count);

KEEL_API KeelStatus keel_shape_destroy(KeelWorld *world, KeelShape shape);
KEEL_API bool keel_shape_exists(const KeelWorld *world, KeelShape shape);
KEEL_API KeelStatus keel_shape_get_info(const KeelWorld *world, KeelShape shape, KeelShapeInfo *info);

// Applies to existing contacts too, and wakes them.
KEEL_API KeelStatus keel_shape_set_material(KeelWorld *world, KeelShape shape, KeelMaterial material);
KEEL_API KeelStatus keel_shape_set_filter(KeelWorld *world, KeelShape shape, KeelFilter filter);
KEEL_API KeelStatus keel_shape_set_user_data(KeelWorld *world, KeelShape shape, uint64_t user_data);

#endif
