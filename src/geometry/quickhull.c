// Quickhull (Barber, Dobkin and Huhdanpaa, 1996) in whole numbers. No test is ever wrong, so the facets that a point
// sees are always a disc, and there is nothing to repair.
#include "geometry/quickhull.h"

#include <string.h>

#define NOTHING UINT32_MAX

__extension__ typedef __int128 Volume;

// The points that wait above a facet.
typedef struct Waiting {
  Volume level;  // of the facet along its normal
  Volume height; // of the farthest point, likewise
  uint32_t first, farthest;
  uint32_t seen_from; // the last point that saw the facet
} Waiting;

typedef struct HorizonEdge {
  uint32_t from, to, beyond;
} HorizonEdge;

typedef struct Growth {
  const GridPoint *points;
  uint32_t *next; // for a waiting point, the next of its facet; for a vertex, the new facet that starts at it
  Facet *facets;
  Waiting *waiting;
  uint32_t *patch; // the facets that the new point sees, and then those that replace them
  HorizonEdge *horizon;
  uint32_t *unused; // facets
  uint32_t facet_count, unused_count, capacity;
} Growth;

static Volume level_of(const Facet *facet, GridPoint point) {
  return (Volume)facet->normal[0] * point.x + (Volume)facet->normal[1] * point.y + (Volume)facet->normal[2] * point.z;
}

static bool is_above(const Growth *growth, uint32_t point, uint32_t facet) {
  return level_of(&growth->facets[facet], growth->points[point]) > growth->waiting[facet].level;
}

static void set_facet(Growth *growth, uint32_t facet, uint32_t first, uint32_t second, uint32_t third) {
  GridPoint a = growth->points[first], b = growth->points[second], c = growth->points[third];
  int64_t u[3] = {b.x - a.x, b.y - a.y, b.z - a.z}, v[3] = {c.x - a.x, c.y - a.y, c.z - a.z};
  growth->facets[facet] =
      (Facet){.corner = {first, second, third},
              .normal = {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]}};
  Volume level = level_of(&growth->facets[facet], a);
  growth->waiting[facet] = (Waiting){level, level, NOTHING, NOTHING, NOTHING};
}

// Gives a point to the first facet of the patch that it is above. If there is none, it is inside for good.
static void assign(Growth *growth, uint32_t point, uint32_t patch_size) {
  for (uint32_t i = 0; i < patch_size; i++) {
    Waiting *waiting = &growth->waiting[growth->patch[i]];
    Volume height = level_of(&growth->facets[growth->patch[i]], growth->points[point]);
    if (height <= waiting->level) continue;
    growth->next[point] = waiting->first;
    waiting->first = point;
    if (height > waiting->height) waiting->height = height, waiting->farthest = point;
    return;
  }
}

// Joins each edge of the horizon to the apex.
static void raise_cone(Growth *growth, uint32_t apex, uint32_t edge_count) {
  for (uint32_t i = 0; i < edge_count; i++) {
    HorizonEdge edge = growth->horizon[i];
    uint32_t facet = growth->unused_count ? growth->unused[--growth->unused_count] : growth->facet_count++;
    set_facet(growth, facet, edge.from, edge.to, apex);
    Facet *beyond = &growth->facets[edge.beyond];
    beyond->neighbour[beyond->corner[0] == edge.to ? 0 : beyond->corner[1] == edge.to ? 1 : 2] = facet;
    growth->facets[facet].neighbour[0] = edge.beyond;
    growth->patch[i] = growth->next[edge.from] = facet;
  }
  for (uint32_t i = 0; i < edge_count; i++) {
    uint32_t facet = growth->patch[i], following = growth->next[growth->horizon[i].to];
    growth->facets[facet].neighbour[1] = following;
    growth->facets[following].neighbour[2] = facet;
  }
}

static void start(Growth *growth, uint32_t count, const uint32_t simplex[4]) {
  set_facet(growth, 0, simplex[0], simplex[1], simplex[2]);
  if (is_above(growth, simplex[3], 0)) set_facet(growth, 0, simplex[0], simplex[2], simplex[1]);
  const uint32_t *base = growth->facets[0].corner;
  for (int i = 0; i < 3; i++) growth->horizon[i] = (HorizonEdge){base[(i + 1) % 3], base[i], 0};
  growth->facet_count = 1;
  raise_cone(growth, simplex[3], 3);
  growth->patch[3] = 0;
  for (uint32_t point = 0; point < count; point++) assign(growth, point, 4);
}

// Finds the facets that the apex sees, from one of them. Returns how many, and in `edge_count` the size of the horizon.
static uint32_t find_patch(Growth *growth, uint32_t apex, uint32_t seen, uint32_t *edge_count) {
  uint32_t count = 1;
  growth->patch[0] = seen;
  growth->waiting[seen].seen_from = apex;
  for (uint32_t i = 0; i < count; i++) {
    const Facet *facet = &growth->facets[growth->patch[i]];
    for (int edge = 0; edge < 3; edge++) {
      uint32_t beyond = facet->neighbour[edge];
      if (growth->waiting[beyond].seen_from == apex) continue;
      if (is_above(growth, apex, beyond)) {
        growth->waiting[beyond].seen_from = apex;
        growth->patch[count++] = beyond;
      } else {
        growth->horizon[(*edge_count)++] = (HorizonEdge){facet->corner[edge], facet->corner[(edge + 1) % 3], beyond};
      }
    }
  }
  return count;
}

// Adds the farthest point above a facet. Returns false if the hull outgrows its room.
static bool add_farthest(Growth *growth, uint32_t seen) {
  uint32_t apex = growth->waiting[seen].farthest, edge_count = 0, orphans = NOTHING;
  uint32_t patch_size = find_patch(growth, apex, seen, &edge_count);
  for (uint32_t i = 0; i < patch_size; i++) {
    uint32_t facet = growth->patch[i];
    for (uint32_t point = growth->waiting[facet].first, next; point != NOTHING; point = next) {
      next = growth->next[point];
      growth->next[point] = orphans;
      orphans = point;
    }
    growth->waiting[facet].first = growth->facets[facet].corner[0] = NOTHING;
    growth->unused[growth->unused_count++] = facet;
  }
  if (growth->facet_count - growth->unused_count + edge_count > growth->capacity) return false;
  raise_cone(growth, apex, edge_count);
  for (uint32_t next; orphans != NOTHING; orphans = next) {
    next = growth->next[orphans];
    assign(growth, orphans, edge_count);
  }
  return true;
}

// Numbers the facets that are left, and their vertices, from 0.
static void compact(Growth *growth, uint32_t count, Polytope *polytope) {
  uint32_t *new_facet = growth->patch, *new_vertex = memset(growth->next, 0xff, count * sizeof(uint32_t));
  for (uint32_t i = 0; i < growth->facet_count; i++) {
    if (growth->facets[i].corner[0] == NOTHING) continue;
    new_facet[i] = polytope->facet_count;
    polytope->facets[polytope->facet_count++] = growth->facets[i];
  }
  for (Facet *facet = polytope->facets; facet < polytope->facets + polytope->facet_count; facet++) {
    for (int i = 0; i < 3; i++) {
      uint32_t point = facet->corner[i];
      if (new_vertex[point] == NOTHING) {
        new_vertex[point] = polytope->vertex_count;
        polytope->vertices[polytope->vertex_count++] = grid_pos(growth->points[point]);
      }
      facet->corner[i] = new_vertex[point];
      facet->neighbour[i] = new_facet[facet->neighbour[i]];
    }
  }
}

KeelStatus kl_refuse_hull_size(KeelError *error) {
  return kl_fail(error, KEEL_LIMIT_REACHED, "the hull of these points has more than %d vertices",
                 KEEL_MAX_HULL_VERTICES);
}

KeelStatus kl_quickhull(Workshop *shop, const GridPoint *points, uint32_t count, const uint32_t simplex[4],
                        Polytope *polytope) {
  // Room for more vertices than may stay, since some will be swallowed or merged away. By Euler's formula there are
  // fewer than two facets to a vertex.
  uint32_t most = count < 2 * KEEL_MAX_HULL_VERTICES ? count : 2 * KEEL_MAX_HULL_VERTICES;
  Growth growth = {.points = points, .capacity = 2 * most - 4};
  *polytope = (Polytope){.vertices = BORROW(shop, KeelPos, most)};
  polytope->facets = growth.facets = BORROW(shop, Facet, growth.capacity);
  const Loan *mark = shop->loans;
  growth.next = BORROW(shop, uint32_t, count);
  growth.waiting = BORROW(shop, Waiting, growth.capacity);
  growth.patch = BORROW(shop, uint32_t, growth.capacity);
  growth.unused = BORROW(shop, uint32_t, growth.capacity);
  growth.horizon = BORROW(shop, HorizonEdge, most);
  TRY(check_loans(shop));

  start(&growth, count, simplex);
  // Going round the facets refines all sides evenly, which halves the lists of points each time.
  for (bool grew = true; grew;) {
    grew = false;
    for (uint32_t facet = 0, end = growth.facet_count; facet < end; facet++) {
      if (growth.waiting[facet].first == NOTHING) continue;
      if (!add_farthest(&growth, facet)) return kl_refuse_hull_size(shop->error);
      grew = true;
    }
  }
  compact(&growth, count, polytope);
  kl_return_loans(shop, mark);
  return KEEL_OK;
}
