// Walking trees: nearest first along the path of a box or outward from it, or in any order within it.
#pragma once

#include "collision/tree.h"
#include "geometry/ray.h"
#include "lanes/four.h"

enum {
  ABREAST = 8,     // nodes, whose children fill a word of bits
  FEW_ABREAST = 6, // where a hit may rule some of them out
  CROWDED = 32,    // with more than this waiting, nodes are taken singly
  MOST_WAITING = CROWDED + 2 * ABREAST * FAN + MAX_HEIGHT * (FAN - 1),
};

typedef enum Gait { ALONG, OUTWARD, WITHIN } Gait;

typedef struct Waiting {
  float distance;
  uint32_t item; // as a node has its children
} Waiting;

struct Walk {
  Four front, back, steep; // of the box, by axis. If it stands still, those are its upper and lower sides.
  const Node *nodes;
  Descent *descend;
  Gait gait;
  uint32_t roots[2]; // until the first step; 0 for none
  uint32_t count;
  bool singly;
  Waiting waiting[MOST_WAITING];
};

// Of a box that stands still.
INLINE void walk_start_still(Walk *walk, Gait gait, const Forest *forest, const uint32_t roots[2], Four lower,
                             Four upper) {
  // Infinite bounds would meet even the children that are absent.
  walk->front = four_minimum(upper, four_of(1e38f)), walk->back = four_maximum(lower, four_of(-1e38f));
  walk->steep = four_of(0);
  walk->nodes = forest->nodes.items;
  walk->descend = forest->descend ? forest->descend : kl_descend_4;
  walk->gait = gait;
  walk->roots[0] = roots[0], walk->roots[1] = roots[1];
  walk->count = 0;
  walk->singly = gait == OUTWARD;
}

// The direction is unit, and is read only by a walk ALONG it.
INLINE void walk_start(Walk *walk, Gait gait, const Forest *forest, const uint32_t roots[2], Vec3 center, Vec3 half,
                       Vec3 direction) {
  Four at = four_from(center), reach = four_from(half) + 3e-7f * four_absolute(at);
  walk_start_still(walk, gait, forest, roots, at - reach, at + reach);
  if (gait != ALONG) return;
  Four along = four_from(direction);
  FourMask sign = (FourMask)along & INT32_MIN;
  Four ahead = (Four)((FourMask)reach | sign);
  walk->front = at + ahead, walk->back = at - ahead;
  walk->steep = 1 / (Four)((FourMask)four_maximum(four_absolute(along), four_of(1e-20f)) | sign);
}

// The next leaf that is no farther than `limit`, which is finite; or 0 after the last.
INLINE uint32_t walk_next(Walk *walk, float limit) {
  uint32_t first = walk->roots[0], second = walk->roots[1];
  walk->roots[0] = walk->roots[1] = 0;
  for (;; second = 0) {
    if (first | second) walk->descend(walk, limit, first, second);
    while (walk->count && walk->waiting[walk->count - 1].distance > limit) walk->count--;
    if (!walk->count) return 0;
    first = walk->waiting[--walk->count].item;
    if (first & TREE_LEAF) return first ^ TREE_LEAF;
  }
}
