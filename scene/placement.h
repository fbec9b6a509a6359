// Takes what a scene says of its own outer space to where the scene has been placed.
#pragma once

#include "pose.h"

#include <keel/scene.h>

// Without a turn they leave every bit as it is, so a scene gives the same result as the same numbers in C.
static inline bool turns(const KeelPlacement *placement) {
  return placement->rotation.x != 0 || placement->rotation.y != 0 || placement->rotation.z != 0;
}

static inline Vector place_direction(const KeelPlacement *placement, Vector direction) {
  return turns(placement) ? rotate(turn_of(placement->rotation), direction) : direction;
}

static inline KeelVec3 place_vec3(const KeelPlacement *placement, KeelVec3 direction) {
  return narrow(place_direction(placement, widen(direction)));
}

static inline KeelPos place_point(const KeelPlacement *placement, KeelPos point) {
  return plus(placement->position, place_direction(placement, point));
}

static inline KeelQuat place_rotation(const KeelPlacement *placement, KeelQuat rotation) {
  return turns(placement) ? quat_of(compose(turn_of(placement->rotation), turn_of(rotation))) : rotation;
}
