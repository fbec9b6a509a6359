// Transforms that may scale, mirror and shear.
#pragma once

#include "../pose.h"

typedef struct Affine {
  Vector x, y, z; // where the three axes go
  Vector origin;
} Affine;

#define IDENTITY ((Affine){.x.x = 1, .y.y = 1, .z.z = 1})

static inline Vector map_direction(const Affine *map, Vector v) {
  return plus(plus(times(map->x, v.x), times(map->y, v.y)), times(map->z, v.z));
}

static inline Vector map_point(const Affine *map, Vector v) { return plus(map_direction(map, v), map->origin); }
static inline bool mirrors(const Affine *map) { return dot(cross(map->x, map->y), map->z) < 0; }

Affine kl_affine_of(Vector origin, Turn turn, Vector scale);
Affine kl_affine_compose(const Affine *second, const Affine *first);

// The rotation that is left when scale and shear are taken out. A mirror is taken out along X.
Turn kl_affine_turn(const Affine *map);

// Whether it is more than a scale along its axes, perhaps mirrored, and then a rotation.
bool kl_affine_distorts(const Affine *map);
