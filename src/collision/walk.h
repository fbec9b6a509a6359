// Walking trees nearest first, along the path of a box or outward from it.
#pragma once

#include "collision/tree.h"
#include "geometry/ray.h"
#include "lanes/four.h"

enum { MOST_WAITING = 32 * FAN }; // all but one child at each level of the tallest tree

#define WALK_LEAF 0x80000000u

typedef struct Waiting {
  float distance;
  uint32_t item; // a node, or a leaf's row with WALK_LEAF
} Waiting;

typedef struct Walk {
  const Node *nodes;
  // For each axis. A moving box reaches a child's `near` plane with its `front`, and leaves the other with its `back`.
  // For one that stands still, those are its upper and lower sides.
  Four front[3], back[3], steep[3];
  uint32_t near[3]; // in floats from the start of a node
  uint32_t count;
  Waiting waiting[MOST_WAITING];
} Walk;

enum { UPPER_PLANES = 3 * FAN };
_Static_assert(offsetof(Node, lower) == 0 && offsetof(Node, upper) == UPPER_PLANES * sizeof(float), "planes by offset");

// `direction` is unit, or zero for a box that stands still.
INLINE void walk_start(Walk *walk, const Forest *forest, Vec3 center, Vec3 half, Vec3 direction) {
  walk->nodes = forest->nodes.items;
  walk->count = 0;
  UNROLLED
  for (int axis = 0; axis < 3; axis++) {
    float at = component(center, axis), steep = steepness(component(direction, axis));
    float ahead = __builtin_copysignf(component(half, axis) + 3e-7f * absolute(at), steep);
    walk->front[axis] = at + ahead - (Four){0};
    walk->back[axis] = at - ahead - (Four){0};
    walk->steep[axis] = steep - (Four){0};
    walk->near[axis] = (uint32_t)(axis * FAN + (steep < 0) * UPPER_PLANES);
  }
}

INLINE void walk_add_tree(Walk *walk, uint32_t root) {
  if (root) walk->waiting[walk->count++] = (Waiting){0, root};
}

// How far off each of four children is, and a bit for each that is within the limit.
INLINE uint32_t walk_measure(const Walk *walk, bool moving, const float *planes, float limit, float *distances) {
  Four enter = {0}, leave = limit - (Four){0};
  UNROLLED
  for (uint32_t axis = 0; axis < 3; axis++) {
    Four near = four_load(planes + walk->near[axis]) - walk->front[axis];
    Four far = four_load(planes + (2 * axis * FAN + UPPER_PLANES - walk->near[axis])) - walk->back[axis];
    if (moving) {
      enter = four_maximum(enter, near * walk->steep[axis]);
      leave = four_minimum(leave, far * walk->steep[axis]);
    } else {
      Four apart = four_maximum(four_maximum(near, -far), (Four){0});
      enter += apart * apart;
    }
  }
  enter = (moving ? enter : four_square_root(enter)) * 0.999999f; // for the rounding of long distances
  four_store(distances, enter);
  return four_bits(enter <= leave);
}

// Returns the nearest of the children in `bits`, and has the others wait with the farthest lowest.
INLINE Waiting walk_choose(const Node *node, uint32_t bits, const float *distances, Waiting *waiting, uint32_t *count) {
  uint32_t mark = node->height ? 0 : WALK_LEAF, floor = *count;
  Waiting next = {distances[__builtin_ctz(bits)], node->child[__builtin_ctz(bits)] | mark};
  while (bits &= bits - 1) {
    Waiting other = {distances[__builtin_ctz(bits)], node->child[__builtin_ctz(bits)] | mark};
    Waiting farther = other.distance < next.distance ? next : other;
    next = other.distance < next.distance ? other : next;
    uint32_t at = (*count)++;
    for (; at > floor && waiting[at - 1].distance < farther.distance; at--) waiting[at] = waiting[at - 1];
    waiting[at] = farther;
  }
  return next;
}

// The next leaf that is no farther than `limit`, which is finite; or 0 after the last.
INLINE uint32_t walk_next(Walk *walk, bool moving, float limit) {
  Waiting *waiting = walk->waiting;
  uint32_t count = walk->count;
  while (count) {
    Waiting next = waiting[--count];
    if (next.distance > limit) continue;
    while (!(next.item & WALK_LEAF)) {
      const Node *node = &walk->nodes[next.item];
      const float *planes = (const float *)(const void *)node;
      float distances[FAN];
      uint32_t bits = walk_measure(walk, moving, planes, limit, distances) |
                      walk_measure(walk, moving, planes + 4, limit, distances + 4) << 4;
      if (!bits) break;
      next = walk_choose(node, bits, distances, waiting, &count);
    }
    if (!(next.item & WALK_LEAF)) continue;
    walk->count = count;
    return next.item & ~WALK_LEAF;
  }
  walk->count = 0;
  return 0;
}
