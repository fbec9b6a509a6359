// The distance between convex shapes, by the method of Gilbert, Johnson and Keerthi.
//
// That method needs shapes that are apart. So those that overlap are first pulled just apart along the best normal so
// far, and their nearest features there give a better one. Resting shapes overlap by very little, and start from last
// step's normal, so this nearly always takes one round.
#include "geometry/convex.h"

enum { MOST_ROUNDS = 12, MOST_STEPS = 40, MOST_ADVANCES = 32 };

// In parts of the smaller shape: how far apart they are pulled, and how near the search must come to the true distance.
static const float CLEARANCE = 4e-3f, ACCURACY = 1e-5f;

// A point of b less a point of a. Doubles, since ground may be a million times as large as the gap above it.
typedef struct Vertex {
  KeelPos between;
  Vec3 on_b;
  uint8_t corners[2];
} Vertex;

// Up to three vertices, and the point among them that is nearest the origin.
typedef struct Simplex {
  Vertex vertex[4];
  double weight[3];
  int count;
  KeelPos nearest;
} Simplex;

typedef struct Nearest {
  int index[3], count;
  double weight[3], distance_squared;
  KeelPos point;
} Nearest;

INLINE Vec3 support(const Convex *convex, Vec3 direction, uint8_t *corners) {
  *corners = 0;
  if (convex->geometry.kind != KEEL_MESH) return kl_support(convex, direction);
  int corner = triangle_support(convex->triangle, direction);
  *corners = (uint8_t)(1 << corner);
  return convex->triangle[corner];
}

// The vertex that is least far along a direction from a to b.
INLINE Vertex find_vertex(const Convex *a, const Convex *b, Vec3 direction) {
  Vertex vertex;
  vertex.on_b = support(b, negate(direction), &vertex.corners[1]);
  vertex.between = pos_sub(pos_from(vertex.on_b), pos_from(support(a, direction, &vertex.corners[0])));
  return vertex;
}

// In these two, the newest vertex is `last`. It is known to be part of the answer.
INLINE Nearest nearest_on_edge(const Simplex *simplex, int last, int other) {
  KeelPos start = simplex->vertex[last].between, edge = pos_sub(simplex->vertex[other].between, start);
  double along = -pos_dot(start, edge), whole = pos_dot(edge, edge);
  if (along <= 0) return (Nearest){{last}, 1, {1}, pos_dot(start, start), start};
  double share = along < whole ? along / whole : 1;
  KeelPos point = pos_add(start, pos_scale(edge, share));
  return (Nearest){{last, other}, 2, {1 - share, share}, pos_dot(point, point), point};
}

INLINE Nearest nearer(Nearest a, Nearest b) { return b.distance_squared < a.distance_squared ? b : a; }

// False if the point of the triangle's plane that is nearest the origin is not in it.
INLINE bool nearest_on_face(const Simplex *simplex, int last, int i, int j, Nearest *nearest) {
  KeelPos start = simplex->vertex[last].between;
  KeelPos p = pos_sub(simplex->vertex[i].between, start), q = pos_sub(simplex->vertex[j].between, start);
  double pp = pos_dot(p, p), pq = pos_dot(p, q), qq = pos_dot(q, q), sp = pos_dot(start, p), sq = pos_dot(start, q);
  double area = pp * qq - pq * pq, s = sq * pq - sp * qq, t = sp * pq - sq * pp;
  if (!((s > 0) & (t > 0) & (s + t <= area) & (area > 1e-14 * pp * qq))) return false;
  s /= area, t /= area;
  KeelPos point = pos_add(start, pos_add(pos_scale(p, s), pos_scale(q, t)));
  *nearest = (Nearest){{last, i, j}, 3, {1 - s - t, s, t}, pos_dot(point, point), point};
  return true;
}

// Adds a vertex and keeps only those that the nearest point needs. Returns false, with no change, if it is no nearer.
// The origin is never inside, so the answer is on a face or an edge that has the new vertex.
static bool grow(Simplex *simplex, Vertex vertex) {
  int last = simplex->count;
  simplex->vertex[last] = vertex;
  Nearest best = nearest_on_edge(simplex, last, 0), face;
  for (int i = 1; i < last; i++) {
    best = nearer(best, nearest_on_edge(simplex, last, i));
    for (int j = 0; j < i; j++)
      if (nearest_on_face(simplex, last, i, j, &face)) best = nearer(face, best);
  }
  if (!(best.distance_squared < pos_dot(simplex->nearest, simplex->nearest))) return false;
  Vertex kept[3];
  for (int i = 0; i < best.count; i++) kept[i] = simplex->vertex[best.index[i]];
  for (int i = 0; i < best.count; i++) simplex->vertex[i] = kept[i], simplex->weight[i] = best.weight[i];
  simplex->count = best.count;
  simplex->nearest = best.point;
  return true;
}

static float size_of(const Convex *convex) {
  if (convex->geometry.kind != KEEL_MESH) return largest(convex->geometry.half) + convex->geometry.radius;
  const Vec3 *vertex = convex->triangle;
  return largest(maximum3(absolute3(sub(vertex[1], vertex[0])), absolute3(sub(vertex[2], vertex[0]))));
}

typedef struct Search {
  const Convex *a, *b;
  float range, accuracy; // between the cores
  KeelPos shift;         // of b
} Search;

// Fills the gap between the cores, as it would be without the shift, along the normal that they have with it.
static void search_from(const Search *search, Vertex vertex, Gap *gap) {
  Simplex simplex;
  vertex.between = pos_add(vertex.between, search->shift);
  simplex.vertex[0] = vertex, simplex.weight[0] = 1, simplex.count = 1, simplex.nearest = vertex.between;
  for (int step = 0;; step++) {
    double distance = __builtin_sqrt(pos_dot(simplex.nearest, simplex.nearest));
    KeelPos normal = pos_scale(simplex.nearest, 1 / distance);
    gap->normal = pos_narrow(normal);
    vertex = find_vertex(search->a, search->b, gap->normal);
    gap->distance = (float)pos_dot(vertex.between, normal);
    vertex.between = pos_add(vertex.between, search->shift);
    if (gap->distance > search->range || distance - pos_dot(vertex.between, normal) <= search->accuracy) break;
    if (step < MOST_STEPS && grow(&simplex, vertex)) continue;
    // Rounding has ended the search. The simplex is then a better witness than one more vertex.
    gap->distance = (float)(distance - pos_dot(search->shift, normal));
    break;
  }
  KeelPos point = {0};
  gap->corners[0] = gap->corners[1] = 0;
  for (int i = 0; i < simplex.count; i++) {
    point = pos_add(point, pos_scale(pos_from(simplex.vertex[i].on_b), simplex.weight[i]));
    gap->corners[0] |= simplex.vertex[i].corners[0];
    gap->corners[1] |= simplex.vertex[i].corners[1];
  }
  gap->point = pos_narrow(point);
}

Gap kl_convex_gap(const Convex *a, const Convex *b, Vec3 guess, float range) {
  float radii = a->geometry.radius + b->geometry.radius, size = minimum(size_of(a), size_of(b));
  float clearance = maximum(CLEARANCE * size, 1e-7f);
  Search search = {.a = a, .b = b, .range = range + radii, .accuracy = ACCURACY * size};
  Gap gap = {.normal = guess};
  for (int round = 0; round < MOST_ROUNDS; round++) {
    Vec3 normal = gap.normal;
    Vertex vertex = find_vertex(a, b, normal);
    gap = (Gap){
        (float)pos_dot(vertex.between, pos_from(normal)), normal, vertex.on_b, {vertex.corners[0], vertex.corners[1]}};
    if (gap.distance > search.range) break;
    double shift = clearance - pos_dot(vertex.between, pos_from(normal));
    search.shift = pos_scale(pos_from(normal), shift > 0 ? shift : 0);
    search_from(&search, vertex, &gap);
    // The shift matters no more once it runs nearly along the normal that came of it.
    if (gap.distance > search.range || shift * length(sub(gap.normal, normal)) < 0.05f * clearance) break;
  }
  gap.distance -= radii;
  gap.point = add_scaled(gap.point, gap.normal, -b->geometry.radius);
  return gap;
}

static Vec3 center_of(const Convex *convex) {
  if (convex->geometry.kind != KEEL_MESH) return convex->position;
  return scale(add(add(convex->triangle[0], convex->triangle[1]), convex->triangle[2]), 1.0f / 3);
}

// Out of a's face that b's centre is nearest to, or from a's nearest point to it.
static Vec3 guess_from(const Convex *a, const Convex *b) {
  Vec3 between = sub(center_of(b), center_of(a));
  if (a->geometry.kind == KEEL_MESH) {
    Vec3 normal = triangle_normal(a->triangle);
    return dot(normal, between) < 0 ? negate(normal) : normal;
  }
  Vec3 local = into_axes(a->axes, between), half = a->geometry.half, outward = sub(local, clamp3(local, half));
  if (!is_zero(outward)) return from_axes(a->axes, outward);
  Vec3 heights = sub(absolute3(local), half);
  Vec3 axis = heights.y == largest(heights) ? a->axes.y : heights.x >= heights.z ? a->axes.x : a->axes.z;
  return dot(axis, between) < 0 ? negate(axis) : axis;
}

Vec3 kl_convex_guess(const Convex *a, const Convex *b) {
  Vec3 guess = size_of(a) >= size_of(b) ? guess_from(a, b) : negate(guess_from(b, a));
  float size = length(guess);
  return size > 1e-15f ? scale(guess, 1 / size) : vec3(0, 1, 0);
}

Convex kl_convex_moved(const Convex *convex, Vec3 by, Vec3 room[3]) {
  Convex moved = *convex;
  moved.position = add(convex->position, by);
  if (convex->geometry.kind != KEEL_MESH) return moved;
  for (int i = 0; i < 3; i++) room[i] = add(convex->triangle[i], by);
  moved.triangle = room;
  return moved;
}

// Conservative advancement: b cannot touch a before it has crossed the plane that now parts them.
bool kl_convex_cast(const Convex *a, const Convex *b, Vec3 travel, float tolerance, float *share, Gap *gap) {
  Vec3 normal = kl_convex_guess(a, b), room[3];
  float taken = 0, speed = length(travel);
  for (int advance = 0; advance < MOST_ADVANCES; advance++) {
    Convex moved = kl_convex_moved(b, scale(travel, taken), room);
    *gap = kl_convex_gap(a, &moved, normal, speed * (*share - taken) + tolerance);
    if (gap->distance <= tolerance) break;
    float closing = -dot(travel, gap->normal);
    if (gap->distance - tolerance > closing * (*share - taken)) return false;
    float next = minimum(taken + (gap->distance - 0.5f * tolerance) / closing, *share);
    if (next == taken) break; // as near as floats can get
    taken = next;
    normal = gap->normal;
  }
  *share = taken;
  return true;
}
