// Walking trees: nearest first along the path of a box or outward from it, or in any order within it.
//
// Going down one node at a time, each waits for the last and ends in a branch that cannot be foreseen. So a walk takes
// a whole rank of nodes abreast for as long as they are few, and sorts only the leaves that it comes to. Where they are
// many it turns to the nearest alone, since a hit there will rule the others out.
#pragma once

#include "collision/tree.h"
#include "geometry/ray.h"
#include "lanes/four.h"

enum {
  ABREAST = 8,  // nodes, whose children fill a word of bits
  CROWDED = 32, // with more than this waiting, nodes are taken singly
  MOST_WAITING = CROWDED + 2 * ABREAST * FAN + MAX_HEIGHT * (FAN - 1),
};

typedef enum Gait { ALONG, OUTWARD, WITHIN } Gait;

typedef struct Waiting {
  float distance;
  uint32_t item; // as a node has its children
} Waiting;

typedef struct Walk {
  const Node *nodes;
  // For each axis. A moving box reaches a child's `near` plane with its `front`, and leaves the other with its `back`.
  // For one that stands still, those are its upper and lower sides.
  Four front[3], back[3], steep[3];
  uint32_t near[3];  // in floats from the start of a node
  uint32_t roots[2]; // until the first step; 0 for none
  uint32_t count;
  bool singly;
  Waiting waiting[MOST_WAITING];
} Walk;

enum { UPPER_PLANES = 3 * FAN };
_Static_assert(offsetof(Node, lower) == 0 && offsetof(Node, upper) == UPPER_PLANES * sizeof(float), "planes by offset");

INLINE void walk_start_within(Walk *walk, const Forest *forest, const uint32_t roots[2], Bounds bounds) {
  walk->nodes = forest->nodes.items;
  walk->roots[0] = roots[0], walk->roots[1] = roots[1];
  walk->count = 0;
  walk->singly = false;
  UNROLLED
  for (int axis = 0; axis < 3; axis++) {
    // Infinite bounds would meet even the children that are absent.
    walk->front[axis] = four_of(minimum(component(bounds.upper, axis), 1e38f));
    walk->back[axis] = four_of(maximum(component(bounds.lower, axis), -1e38f));
  }
}

// The direction is unit, and is read only by a walk ALONG it.
INLINE void walk_start(Walk *walk, Gait gait, const Forest *forest, const uint32_t roots[2], Vec3 center, Vec3 half,
                       Vec3 direction) {
  half = add_scaled(half, absolute3(center), 3e-7f);
  walk_start_within(walk, forest, roots, bounds_around(center, half));
  walk->singly = gait == OUTWARD;
  if (gait != ALONG) direction = zero3();
  Four along = {direction.x, direction.y, direction.z, 1}, at = {center.x, center.y, center.z, 0};
  FourMask sign = (FourMask)along & INT32_MIN;
  Four steep = 1 / (Four)((FourMask)four_maximum((Four)((FourMask)along ^ sign), four_of(1e-20f)) | sign);
  Four ahead = (Four)((FourMask)(Four){half.x, half.y, half.z, 0} | sign), front = at + ahead, back = at - ahead;
  uint32_t backward = four_bits(steep < 0);
  UNROLLED
  for (uint32_t axis = 0; axis < 3; axis++) {
    walk->front[axis] = four_of(front[axis]), walk->back[axis] = four_of(back[axis]);
    walk->steep[axis] = four_of(steep[axis]);
    walk->near[axis] = axis * FAN + (backward >> axis & 1) * UPPER_PLANES;
  }
}

// How far off each of four children is, and a bit for each that is within the limit.
INLINE uint32_t walk_measure(const Walk *walk, Gait gait, const float *planes, float limit, float *distances) {
  Four enter = {0}, leave = four_of(limit);
  FourMask apart = {0};
  UNROLLED
  for (uint32_t axis = 0; axis < 3; axis++) {
    uint32_t first = gait == ALONG ? walk->near[axis] : axis * FAN;
    Four near = four_load(planes + first), far = four_load(planes + (2 * axis * FAN + UPPER_PLANES - first));
    if (gait == ALONG) {
      enter = four_maximum(enter, (near - walk->front[axis]) * walk->steep[axis]);
      leave = four_minimum(leave, (far - walk->back[axis]) * walk->steep[axis]);
    } else if (gait == OUTWARD) {
      Four gap = four_maximum(four_maximum(near - walk->front[axis], walk->back[axis] - far), (Four){0});
      enter += gap * gap;
    } else {
      apart |= (near > walk->front[axis]) | (far < walk->back[axis]);
    }
  }
  if (gait == WITHIN) return four_bits(apart) ^ 15;
  enter = (gait == ALONG ? enter : four_square_root(enter)) * 0.999999f; // for the rounding of long distances
  four_store(distances, enter);
  return four_bits(enter <= leave);
}

// The children of the nodes that were last taken abreast.
typedef struct Rank {
  float distance[ABREAST * FAN];
  uint32_t item[ABREAST * FAN];
} Rank;

// Has the children in `bits` wait above `floor`, with the farthest lowest.
INLINE void walk_defer(Walk *walk, Gait gait, const Rank *rank, uint64_t bits, uint32_t floor) {
  Waiting *waiting = walk->waiting;
  uint32_t count = walk->count;
  for (; bits; bits &= bits - 1) {
    int child = __builtin_ctzll(bits);
    Waiting next = {gait == WITHIN ? 0 : rank->distance[child], rank->item[child]};
    uint32_t at = count++;
    for (; gait != WITHIN && at > floor && waiting[at - 1].distance < next.distance; at--)
      waiting[at] = waiting[at - 1];
    waiting[at] = next;
  }
  walk->count = count;
}

// Goes down from up to two nodes, until all that it has met is waiting.
INLINE void walk_down(Walk *walk, Gait gait, float limit, uint32_t first, uint32_t second) {
  Rank ranks[2], *rank = ranks, *next = ranks + 1;
  rank->item[0] = first, rank->item[1] = second;
  uint32_t floor = walk->count;
  for (uint64_t nodes = (uint64_t)((first != 0) | (second != 0) << 1); nodes;) {
    uint64_t met = 0, leaves = 0;
    for (uint32_t at = 0; nodes; nodes &= nodes - 1, at += FAN) {
      const Node *node = &walk->nodes[rank->item[__builtin_ctzll(nodes)]];
      const float *planes = (const float *)(const void *)node;
      uint64_t bits = walk_measure(walk, gait, planes, limit, &next->distance[at]) |
                      walk_measure(walk, gait, planes + 4, limit, &next->distance[at + 4]) << 4;
      FourMask low = (FourMask)four_load(node->child), high = (FourMask)four_load(node->child + 4);
      memcpy(&next->item[at], node->child, sizeof node->child);
      met |= bits << at, leaves |= (uint64_t)(four_bits(low < 0) | four_bits(high < 0) << 4) << at;
    }
    nodes = met & ~leaves;
    uint64_t excess = nodes & (nodes - 1);
    if (!walk->singly && walk->count <= CROWDED) {
      UNROLLED
      for (int i = 1; i < ABREAST; i++) excess &= excess - 1;
    }
    if (excess) {
      nodes = gait == WITHIN ? nodes ^ excess : 0;
      walk->singly = gait != WITHIN;
    }
    walk_defer(walk, gait, next, met ^ nodes, floor);
    Rank *spare = rank;
    rank = next, next = spare;
  }
}

// The next leaf that is no farther than `limit`, which is finite; or 0 after the last.
INLINE uint32_t walk_next(Walk *walk, Gait gait, float limit) {
  uint32_t first = walk->roots[0], second = walk->roots[1];
  walk->roots[0] = walk->roots[1] = 0;
  for (;; second = 0) {
    if (first | second) walk_down(walk, gait, limit, first, second);
    while (gait != WITHIN && walk->count && walk->waiting[walk->count - 1].distance > limit) walk->count--;
    if (!walk->count) return 0;
    first = walk->waiting[--walk->count].item;
    if (first & TREE_LEAF) return first & ~TREE_LEAF;
  }
}
