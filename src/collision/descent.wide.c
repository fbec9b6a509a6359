// Going down trees a rank at a time.
//
// Taken one by one, each node waits for the last and ends in a branch that cannot be foreseen. So a whole rank of nodes
// is taken abreast for as long as they are few, and only the leaves are sorted. Where they are many, the walk turns to
// the nearest alone, since a hit there will rule the others out.
#include "collision/walk.h"
#include "lanes/eight.h"
#include "lanes/wide.h"

enum { UPPER_PLANES = 3 * FAN };
_Static_assert(offsetof(Node, lower) == 0 && offsetof(Node, upper) == UPPER_PLANES * sizeof(float), "planes by offset");

// The walk's box, by axis. It reaches a child's `near` plane with its front, and leaves the `far` one with its back.
typedef struct Gauge {
  Part front[3], back[3], steep[3], limit;
  size_t near[3], far[3]; // in floats from the start of a node
} Gauge;

// The children of the nodes that were taken abreast.
typedef struct Rank {
  _Alignas(Part) float distance[ABREAST * FAN];
  uint32_t item[ABREAST * FAN];
} Rank;

INLINE Gauge gauge_of(const Walk *walk, Gait gait, float limit) {
  Gauge gauge = {.limit = part_of(limit)};
  uint32_t backward = gait == ALONG ? four_bits(walk->steep < 0) : 0;
  UNROLLED
  for (size_t axis = 0; axis < 3; axis++) {
    gauge.front[axis] = part_of(walk->front[axis]), gauge.back[axis] = part_of(walk->back[axis]);
    gauge.steep[axis] = part_of(walk->steep[axis]);
    gauge.near[axis] = axis * FAN + (size_t)(backward >> axis & 1) * UPPER_PLANES;
    gauge.far[axis] = 2 * axis * FAN + UPPER_PLANES - gauge.near[axis];
  }
  return gauge;
}

// How far off each of some children is, and a bit for each that is within the limit.
INLINE uint32_t measure(const Gauge *gauge, Gait gait, const float *planes, float *distances) {
  Part enter = {0}, leave = gauge->limit;
  PartMask within = ~(PartMask){0};
  UNROLLED
  for (int axis = 0; axis < 3; axis++) {
    Part near = part_load(planes + gauge->near[axis]), far = part_load(planes + gauge->far[axis]);
    if (gait == ALONG) {
      enter = part_maximum(enter, (near - gauge->front[axis]) * gauge->steep[axis]);
      leave = part_minimum(leave, (far - gauge->back[axis]) * gauge->steep[axis]);
    } else if (gait == OUTWARD) {
      Part gap = part_maximum(part_maximum(near - gauge->front[axis], gauge->back[axis] - far), (Part){0});
      enter += gap * gap;
    } else {
      within &= (near <= gauge->front[axis]) & (far >= gauge->back[axis]);
    }
  }
  if (gait == WITHIN) return part_bits(within);
  enter = (gait == ALONG ? enter : part_square_root(enter)) * 0.999999f; // for the rounding of long distances
  part_store(distances, enter);
  return part_bits(enter <= leave);
}

// Has the children in `bits` wait above `floor`, with the farthest lowest. Returns how many are then waiting.
INLINE uint32_t defer(Waiting *waiting, uint32_t floor, uint32_t count, Gait gait, const Rank *rank, uint64_t bits) {
  for (; bits; bits &= bits - 1) {
    int child = __builtin_ctzll(bits);
    Waiting next = {gait == WITHIN ? 0 : rank->distance[child], rank->item[child]};
    uint32_t at = count++;
    for (; gait != WITHIN && at > floor && waiting[at - 1].distance < next.distance; at--)
      waiting[at] = waiting[at - 1];
    waiting[at] = next;
  }
  return count;
}

// All but the lowest `most` of the bits.
INLINE uint64_t beyond(uint64_t bits, int most) {
  UNROLLED
  for (int i = 0; i < most; i++) bits &= bits - 1;
  return bits;
}

INLINE void descend(Walk *walk, Gait gait, float limit, uint32_t first, uint32_t second) {
  const Gauge gauge = gauge_of(walk, gait, limit);
  const Node *nodes = walk->nodes;
  Rank ranks[2], *rank = ranks, *next = ranks + 1;
  rank->item[0] = first, rank->item[1] = second;
  uint32_t floor = walk->count, count = floor;
  for (uint64_t chosen = (uint64_t)((first != 0) | (second != 0) << 1); chosen;) {
    uint64_t met = 0, leaves = 0;
    for (uint32_t at = 0; chosen; chosen &= chosen - 1) {
      const Node *node = &nodes[rank->item[__builtin_ctzll(chosen)]];
      UNROLLED
      for (uint32_t i = 0; i < FAN; i += PART, at += PART) {
        Part children = part_load(&node->child[i]);
        part_store(&next->item[at], children);
        met |= (uint64_t)measure(&gauge, gait, (const float *)(const void *)node + i, &next->distance[at]) << at;
        leaves |= (uint64_t)part_bits((PartMask)children < 0) << at;
      }
    }
    chosen = met & ~leaves;
    uint64_t excess =
        walk->singly || count > CROWDED ? beyond(chosen, 1) : beyond(chosen, gait == WITHIN ? ABREAST : FEW_ABREAST);
    if (excess) {
      chosen = gait == WITHIN ? chosen ^ excess : 0;
      walk->singly = gait != WITHIN;
    }
    count = defer(walk->waiting, floor, count, gait, next, met ^ chosen);
    Rank *spare = rank;
    rank = next, next = spare;
  }
  walk->count = count;
}

void WIDE(kl_descend)(Walk *walk, float limit, uint32_t first, uint32_t second) {
  if (walk->gait == WITHIN)
    descend(walk, WITHIN, limit, first, second);
  else if (walk->gait == ALONG)
    descend(walk, ALONG, limit, first, second);
  else
    descend(walk, OUTWARD, limit, first, second);
}
