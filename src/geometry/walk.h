// Carries a ray or a box through a tree with four children to a node, as meshes and height fields both are.
#pragma once

#include "geometry/quartet.h"

// A place in a tree is a leaf if its number is below this.
enum { FIRST_BRANCH = 1 << 28 };

// Three children wait at each level. Meshes have at most 50 levels, and height fields 14.
enum { WALK_DEPTH = 160 };

// By side (lower, upper) and axis. Inside-out bounds meet nothing.
typedef struct FourBounds {
  Four side[2][3];
} FourBounds;

INLINE FourBounds triangle_bounds(const FourTriangles *triangles) {
  FourBounds bounds;
  UNROLLED
  for (int axis = 0; axis < 3; axis++) {
    Four a = triangles->corner[0][axis], b = triangles->corner[1][axis], c = triangles->corner[2][axis];
    bounds.side[0][axis] = four_minimum(four_minimum(a, b), c);
    bounds.side[1][axis] = four_maximum(four_maximum(a, b), c);
  }
  return bounds;
}

// One bit for each of the four that overlaps the box.
INLINE uint32_t overlapping(const FourBounds *four, Bounds box) {
  return four_bits((four->side[0][0] <= box.upper.x) & (four->side[1][0] >= box.lower.x) &
                   (four->side[0][1] <= box.upper.y) & (four->side[1][1] >= box.lower.y) &
                   (four->side[0][2] <= box.upper.z) & (four->side[1][2] >= box.lower.z));
}

// A box that moves, or else one that swells, by axis.
typedef struct Probe {
  Four front[3], back[3]; // its leading and trailing sides; upper and lower if it swells
  Four pace[3];           // what a metre takes of the limit
  int first_side[3];      // of any bounds that it meets
  bool swells;
} Probe;

INLINE Probe probe_of(const KeelAsset *asset, Bounds box, Vec3 travel) {
  // More than rounding can move a vertex against the probe, so that bounds never hide a triangle that would be hit.
  float slack = 5e-7f * (largest(maximum3(box.upper, negate(box.lower))) + largest(asset->half));
  Probe probe;
  probe.swells = false;
  UNROLLED
  for (int axis = 0; axis < 3; axis++) {
    float way = component(travel, axis),
          sides[2] = {component(box.lower, axis) - slack, component(box.upper, axis) + slack};
    float pace = absolute(way) > 1e-30f ? 1 / way : 1e30f;
    int backward = pace < 0;
    probe.first_side[axis] = backward;
    probe.front[axis] = four_of(sides[1 - backward]);
    probe.back[axis] = four_of(sides[backward]);
    probe.pace[axis] = four_of(pace);
  }
  return probe;
}

// The bounds of all that a moving box passes through.
INLINE Bounds path_of(Bounds box, Vec3 travel, float limit) {
  Bounds swept = bounds_union(box, bounds_shift(box, scale(travel, minimum(limit, __FLT_MAX__))));
  Vec3 slack = uniform(1e-6f * largest(maximum3(box.upper, negate(box.lower))));
  return (Bounds){sub(swept.lower, slack), add(swept.upper, slack)};
}

INLINE Four distance_to(const Probe *probe, const FourBounds *four) {
  Four square = {0};
  UNROLLED
  for (int axis = 0; axis < 3; axis++) {
    Four gap = four_maximum(four->side[0][axis] - probe->front[axis], probe->back[axis] - four->side[1][axis]);
    gap = four_maximum(gap, four_of(0)) * probe->pace[axis];
    square += gap * gap;
  }
  return four_square_root(square);
}

// One bit for each of the four that the probe meets within the limit, and in `entry` when.
INLINE uint32_t probe_meets(const Probe *probe, const FourBounds *four, float limit, Four *entry) {
  if (probe->swells) {
    *entry = distance_to(probe, four);
    return four_bits(*entry <= minimum(limit, __FLT_MAX__));
  }
  Four enter[3], leave[3];
  UNROLLED
  for (int axis = 0; axis < 3; axis++) {
    enter[axis] = (four->side[probe->first_side[axis]][axis] - probe->front[axis]) * probe->pace[axis];
    leave[axis] = (four->side[1 - probe->first_side[axis]][axis] - probe->back[axis]) * probe->pace[axis];
  }
  *entry = four_maximum(four_maximum(enter[0], enter[1]), four_maximum(enter[2], four_of(0)));
  return four_bits(*entry <= four_minimum(four_minimum(leave[0], leave[1]), four_minimum(leave[2], four_of(limit))));
}

typedef struct Branch {
  _Alignas(CACHE_LINE) FourBounds bounds;
  uint32_t child[4];
} Branch;

// Returns a branch, which it may make in `room`.
typedef const Branch *BranchOpener(const KeelAsset *asset, uint32_t place, Branch *room);

// Returns the new limit, or a negative one to stop.
typedef float LeafVisitor(const KeelAsset *asset, uint32_t place, void *context, float limit);

typedef void LeafPrefetcher(const KeelAsset *asset, uint32_t place);

// Visits the leaves that the probe meets, the nearer child of each branch first.
INLINE void walk(const KeelAsset *asset, uint32_t place, const Probe *probe, float limit, BranchOpener *open,
                 LeafVisitor *visit, void *context) {
  struct {
    float entry;
    uint32_t place;
  } waiting[WALK_DEPTH];
  for (uint32_t count = 0;;) {
    if (place < FIRST_BRANCH) {
      limit = visit(asset, place, context, limit);
    } else {
      Branch room;
      const Branch *branch = open(asset, place, &room);
      Four entry;
      uint32_t lanes = probe_meets(probe, &branch->bounds, limit, &entry);
      if (lanes && !(lanes & (lanes - 1))) {
        place = branch->child[next_lane(&lanes)];
        continue;
      }
      for (uint32_t base = count; lanes; count++) {
        int lane = next_lane(&lanes);
        uint32_t at = count;
        for (; at > base && waiting[at - 1].entry < entry[lane]; at--) waiting[at] = waiting[at - 1];
        waiting[at].entry = entry[lane];
        waiting[at].place = branch->child[lane];
      }
    }
    while (count && waiting[count - 1].entry > limit) count--;
    if (!count) return;
    place = waiting[--count].place;
  }
}

// Visits the leaves that overlap a box. They are gathered first, so that their memory is all asked for at once.
INLINE void walk_within(const KeelAsset *asset, uint32_t top, Bounds box, BranchOpener *open, LeafPrefetcher *prefetch,
                        LeafVisitor *visit, void *context) {
  enum { GATHERED = 16 };
  uint32_t branches[WALK_DEPTH + 1], leaves[GATHERED + 4], count = top >= FIRST_BRANCH, found = !count;
  branches[0] = leaves[0] = top;
  // An endless box would overlap even the inside-out bounds of a child that is absent.
  box = (Bounds){maximum3(box.lower, uniform(-1e38f)), minimum3(box.upper, uniform(1e38f))};
  for (; count || found; found = 0) {
    while (count && found < GATHERED) {
      Branch room;
      const Branch *branch = open(asset, branches[--count], &room);
      uint32_t met = overlapping(&branch->bounds, box);
      UNROLLED
      for (int lane = 0; lane < 4; lane++) {
        if (!(met >> lane & 1)) continue;
        uint32_t child = branch->child[lane];
        if (child >= FIRST_BRANCH) {
          branches[count++] = child;
          continue;
        }
        if (prefetch) prefetch(asset, child);
        leaves[found++] = child;
      }
    }
    for (uint32_t i = 0; i < found; i++)
      if (visit(asset, leaves[i], context, 0) < 0) return;
  }
}

// Whom to tell of the triangles that a walk meets.
typedef struct Listener {
  QuartetVisitor *visit;
  void *context;
} Listener;
