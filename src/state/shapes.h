// The table of shapes.
#pragma once

#include "geometry/form.h"
#include "state/table.h"

// What the colliders of boxes, capsules and spheres read of the material.
typedef struct Surface {
  float friction, restitution;
  uint32_t kind; // a KeelShapeKind
  uint8_t sensor, reports;
  uint8_t sides; // a KeelSides
  uint8_t plain; // those two values are all that its contacts need
} Surface;

// Of an asset, as the user gave them. The Form has the box that bounds the result.
typedef struct Stretch {
  KeelVec3 scale, position;
  uint64_t asset_hash;
} Stretch;

typedef struct Ownership {
  uint32_t body, next, previous; // among the body's shapes; a volume has only the next of its list
  uint32_t first_edge[2];        // of its own contacts, in the list of the body and in that of the body's hull
} Ownership;

// Such a shape leaves its first edges at zero, so that a step need not write it.
static inline bool is_only_shape(const Ownership *owner) { return !(owner->next | owner->previous); }

typedef const KeelAsset *AssetReference;

#define SHAPE_COLUMNS(COLUMN, BITS)                                                                                    \
  COLUMN(Form, form, SIMULATED)                                                                                        \
  COLUMN(Surface, surface, SIMULATED)                                                                                  \
  COLUMN(KeelMaterial, material, SIMULATED)                                                                            \
  COLUMN(KeelFilter, filter, SIMULATED)                                                                                \
  COLUMN(Stretch, stretch, SIMULATED)                                                                                  \
  COLUMN(Ownership, owner, SIMULATED)                                                                                  \
  COLUMN(AssetReference, asset, HOST_DATA) /* counted, in a world and in a snapshot alike */                           \
  COLUMN(uint64_t, user_data, HOST_DATA)                                                                               \
  COLUMN(uint32_t, leaf, CACHED) /* its place in its body's tree */

typedef struct Shapes {
  Table table;
  SHAPE_COLUMNS(COLUMN_MEMBER, BITS_MEMBER)
} Shapes;

static inline Geometry shape_geometry(const Shapes *shapes, uint32_t shape) {
  const Form *form = &shapes->form[shape];
  return (Geometry){shapes->surface[shape].kind, form->half, form->radius, shapes->stretch[shape].scale,
                    shapes->asset[shape]};
}

// Whether either is like ground to the other.
static inline bool one_is_ground(const Shapes *shapes, uint32_t a, uint32_t b) {
  return (int)is_like_ground(shape_geometry(shapes, a), shapes->surface[b].kind, shapes->form[b].size) |
         is_like_ground(shape_geometry(shapes, b), shapes->surface[a].kind, shapes->form[a].size);
}

static inline bool filters_meet(KeelFilter a, KeelFilter b) { return (a.layers & b.mask) && (b.layers & a.mask); }
