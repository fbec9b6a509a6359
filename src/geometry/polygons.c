// Merges the triangles of a hull that lie in one plane into polygons.
//
// A face spreads from its largest triangle, and keeps that triangle's plane, so errors cannot add up along a curve.
// Its outline is the convex hull of its vertices in that plane, whatever shape the region took.
#include "geometry/polygons.h"

#include <string.h>

typedef struct Merger {
  const Polytope *polytope;
  double tolerance;
  uint32_t *twin;    // for each vertex, the one that stands for it and any others within the tolerance
  uint32_t *visitor; // for each vertex, 1 more than the seed of the last region that took it
  bool *taken;       // for each facet
  uint32_t *region;  // facets
  uint64_t *ring;    // the region's vertices, in the low 16 bits of keys that sort them by angle
  uint64_t *spare;
} Merger;

static KeelPos facet_normal(const Facet *facet) {
  return (KeelPos){(double)facet->normal[0], (double)facet->normal[1], (double)facet->normal[2]};
}

static void find_twins(Merger *merger) {
  const Polytope *polytope = merger->polytope;
  for (uint32_t i = 0; i < polytope->vertex_count; i++) merger->twin[i] = i;
  for (const Facet *facet = polytope->facets; facet < polytope->facets + polytope->facet_count; facet++) {
    for (int i = 0; i < 3; i++) {
      uint32_t a = facet->corner[i], b = facet->corner[(i + 1) % 3];
      KeelPos edge = pos_sub(polytope->vertices[a], polytope->vertices[b]);
      if (a < merger->twin[b] && pos_dot(edge, edge) <= merger->tolerance * merger->tolerance) merger->twin[b] = a;
    }
  }
  // A chain of twins ends where it would stray beyond the tolerance.
  for (uint32_t i = 0; i < polytope->vertex_count; i++) {
    uint32_t first = merger->twin[merger->twin[i]];
    bool near = pos_length(pos_sub(polytope->vertices[i], polytope->vertices[first])) <= merger->tolerance;
    merger->twin[i] = near ? first : i;
  }
}

static bool lies_in(const Merger *merger, const Facet *facet, const Polygon *face) {
  const KeelPos *vertices = merger->polytope->vertices;
  for (int i = 0; i < 3; i++)
    if (pos_dot(face->normal, pos_sub(vertices[face->anchor], vertices[facet->corner[i]])) > merger->tolerance)
      return false;
  return true;
}

// Puts the region's vertices in the ring, and returns how many there are.
static uint32_t spread_from(Merger *merger, uint32_t seed, const Polygon *face) {
  uint32_t facet_count = 1, vertex_count = 0;
  merger->region[0] = seed;
  merger->taken[seed] = true;
  for (uint32_t i = 0; i < facet_count; i++) {
    const Facet *facet = &merger->polytope->facets[merger->region[i]];
    for (int side = 0; side < 3; side++) {
      uint32_t vertex = merger->twin[facet->corner[side]], beyond = facet->neighbour[side];
      if (merger->visitor[vertex] != seed + 1) merger->ring[vertex_count++] = vertex;
      merger->visitor[vertex] = seed + 1;
      if (merger->taken[beyond] || !lies_in(merger, &merger->polytope->facets[beyond], face)) continue;
      merger->taken[beyond] = true;
      merger->region[facet_count++] = beyond;
    }
  }
  return vertex_count;
}

// Sorts the ring counter-clockwise about its middle, starting at the farthest vertex, which is surely a corner.
static void sort_ring(Merger *merger, uint32_t count, KeelPos normal) {
  const KeelPos *vertices = merger->polytope->vertices;
  KeelPos middle = {0}, across = {0};
  for (uint32_t i = 0; i < count; i++) middle = pos_add(middle, pos_scale(vertices[merger->ring[i]], 1.0 / count));
  uint32_t farthest = 0;
  for (uint32_t i = 0; i < count; i++) {
    KeelPos arm = pos_sub(vertices[merger->ring[i]], middle);
    if (pos_dot(arm, arm) > pos_dot(across, across)) across = arm, farthest = i;
  }
  KeelPos up = pos_cross(normal, across);
  for (uint32_t i = 0; i < count; i++) {
    if (i == farthest) continue;
    KeelPos arm = pos_sub(vertices[merger->ring[i]], middle);
    double x = pos_dot(arm, across), y = pos_dot(arm, up), sum = __builtin_fabs(x) + __builtin_fabs(y);
    // Rises from 0 to 4 with the angle.
    double slope = sum > 0 ? x / sum : 0, turn = y >= 0 ? 1 - slope : 3 + slope;
    merger->ring[i] |= ((uint64_t)(turn * 0x1p45) + 1) << 16;
  }
  kl_sort_keys(merger->ring, merger->spare, count);
}

// Twice the area of a triangle, positive if it runs counter-clockwise about the normal.
static double winding(const Merger *merger, KeelPos normal, uint32_t a, uint32_t b, uint32_t c) {
  const KeelPos *vertices = merger->polytope->vertices;
  return pos_dot(normal, area_normal((KeelPos[]){vertices[a], vertices[b], vertices[c]}));
}

// Graham's scan. Writes the outline with its first vertex again at the end, and returns its size without that.
static uint32_t scan_ring(const Merger *merger, uint32_t count, KeelPos normal, uint32_t *outline) {
  uint32_t size = 0;
  for (uint32_t i = 0; i <= count; i++) {
    uint32_t vertex = (uint16_t)merger->ring[i < count ? i : 0];
    while (size > 1 && winding(merger, normal, outline[size - 2], outline[size - 1], vertex) <= 0) size--;
    outline[size++] = vertex;
  }
  return size - 1;
}

// Whether an edge from `from` to `to` would pass within the tolerance of the vertices between them.
static bool can_cut(const Merger *merger, KeelPos normal, const uint32_t *from, const uint32_t *to) {
  const KeelPos *vertices = merger->polytope->vertices;
  KeelPos edge = pos_sub(vertices[*to], vertices[*from]);
  double most = merger->tolerance * pos_length(edge);
  for (const uint32_t *between = from + 1; between < to; between++) {
    double along = pos_dot(edge, pos_sub(vertices[*between], vertices[*from]));
    if (winding(merger, normal, *from, *between, *to) >= most || along < -most || along > pos_dot(edge, edge) + most)
      return false;
  }
  return true;
}

static uint32_t straighten(const Merger *merger, KeelPos normal, uint32_t *outline, uint32_t size) {
  uint32_t kept = 0;
  for (uint32_t from = 0, to; from < size; from = to) {
    for (to = from + 1; to < size && can_cut(merger, normal, outline + from, outline + to + 1);) to++;
    outline[kept++] = outline[from];
  }
  return kept;
}

// Whether a ring of three runs the right way, and is too broad to lose a corner. Most faces of a rough hull are such.
static bool is_stout(const Merger *merger, KeelPos normal) {
  const KeelPos *vertices = merger->polytope->vertices, first = vertices[merger->ring[0]];
  KeelPos u = pos_sub(vertices[merger->ring[1]], first), v = pos_sub(vertices[merger->ring[2]], first);
  double area = pos_dot(normal, pos_cross(u, v)), most = merger->tolerance;
  return area > 0 && area * area > 4 * most * most * (pos_dot(u, u) + pos_dot(v, v));
}

KeelStatus kl_merge_facets(Workshop *shop, const Polytope *polytope, double tolerance, Polygons *polygons) {
  uint32_t facet_count = polytope->facet_count, vertex_count = polytope->vertex_count;
  *polygons = (Polygons){.faces = BORROW(shop, Polygon, facet_count)};
  polygons->corners = BORROW(shop, uint32_t, 3 * facet_count + 1);
  Merger merger = {.polytope = polytope, .tolerance = tolerance};
  merger.twin = BORROW(shop, uint32_t, vertex_count);
  merger.visitor = BORROW(shop, uint32_t, vertex_count);
  merger.taken = BORROW(shop, bool, facet_count);
  merger.region = BORROW(shop, uint32_t, facet_count);
  merger.ring = BORROW(shop, uint64_t, vertex_count);
  merger.spare = BORROW(shop, uint64_t, facet_count);
  uint64_t *by_area = BORROW(shop, uint64_t, facet_count);
  TRY(check_loans(shop));
  memset(merger.visitor, 0, vertex_count * sizeof *merger.visitor);
  memset(merger.taken, 0, facet_count * sizeof *merger.taken);
  find_twins(&merger);

  for (uint32_t i = 0; i < facet_count; i++)
    by_area[i] = ~(uint64_t)pos_length(facet_normal(&polytope->facets[i])) >> 16 << 16 | i;
  kl_sort_keys(by_area, merger.spare, facet_count);
  for (uint32_t i = 0; i < facet_count; i++) {
    uint32_t seed = (uint16_t)by_area[i], *outline = polygons->corners + polygons->corner_count;
    if (merger.taken[seed]) continue;
    Polygon face = {.normal = pos_direction(facet_normal(&polytope->facets[seed])),
                    .anchor = polytope->facets[seed].corner[0]};
    uint32_t size = spread_from(&merger, seed, &face);
    if (size == 3 && is_stout(&merger, face.normal)) {
      for (int corner = 0; corner < 3; corner++) outline[corner] = (uint32_t)merger.ring[corner];
    } else {
      sort_ring(&merger, size, face.normal);
      size = straighten(&merger, face.normal, outline, scan_ring(&merger, size, face.normal, outline));
    }
    if (size < 3) continue;
    face.corners = (Span){polygons->corner_count, polygons->corner_count + size};
    polygons->corner_count += size;
    polygons->faces[polygons->face_count++] = face;
  }
  return KEEL_OK;
}
