// The volume of a shape that lies under a surface, and its centroid, in the shape's axes.
#pragma once

#include "geometry/skin.h"

typedef struct Portion {
  float volume;
  Vec3 moment; // the volume times its centroid, so that portions add
} Portion;

static inline Portion portion_add(Portion a, Portion b) {
  return (Portion){a.volume + b.volume, add(a.moment, b.moment)};
}
static inline Portion portion_sub(Portion a, Portion b) {
  return (Portion){a.volume - b.volume, sub(a.moment, b.moment)};
}

// An open mesh or a height field has the volume of its shell.
INLINE Portion kl_whole_portion(const Geometry *shape) {
  Vec3 half = shape->half, s = shape->scale;
  float radius = round_radius(*shape);
  if (shape->kind == KEEL_BOX) return (Portion){8 * half.x * half.y * half.z, zero3()};
  if (!shape->asset) return (Portion){(float)PI * radius * radius * (2 * half.y + 4 * shape->radius / 3), zero3()};
  float volume = shape->asset->lump.mass * asset_growth(shape->asset, s);
  return (Portion){volume, scale(multiply(shape->asset->lump.center, s), volume)};
}

// At least how far the shape reaches along a unit vector, given how far it does in any direction.
INLINE float reach_along(const Geometry *shape, float size, Vec3 way) {
  if (shape->kind == KEEL_CYLINDER)
    return absolute(way.y) * shape->half.y + square_root(way.x * way.x + way.z * way.z) * shape->half.x;
  return minimum(dot(absolute3(way), shape->half) + shape->radius, size);
}

// What lies under it has up . point < level.
typedef struct Level {
  Vec3 up; // unit
  float level;
} Level;

void kl_portion_below(const Geometry *shape, const Level *level, Portion *portion);

// The same for its skin, which differs a little if it is round.
void kl_skin_below(const Geometry *shape, const Level *level, Portion *portion);

// The fluid that would stand on a closed surface, counted as negative where that faces up, is the part of the solid
// that is under the fluid. So no triangle needs to know of another, and the waterline is never found.
typedef struct Columns {
  Vec3 up;
  Four volume, moment[3]; // times 24
} Columns;

// Adds the columns over four triangles, given the depth of each corner along `up`.
void kl_add_columns(Columns *columns, const FourTriangles *triangles, const Four depth[3]);
Portion kl_columns_portion(const Columns *columns);

INLINE float four_sum(Four four) { return (four[0] + four[1]) + (four[2] + four[3]); }
