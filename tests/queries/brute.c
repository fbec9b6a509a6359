// Queries by brute force, in doubles, and by other methods than the engine's.
#include "brute.h"

#define WHOLE SIZE_MAX

static Vector corner_of(const Piece *piece, size_t facet, int i) {
  return multiply(piece->facets->corners[facet][i], piece->size);
}

static Vector facet_normal(const Piece *piece, size_t facet) {
  Vector first = corner_of(piece, facet, 0);
  return unit(cross(subtract(corner_of(piece, facet, 1), first), subtract(corner_of(piece, facet, 2), first)));
}

// Negative inside a primitive, and convex, so that searching along a line finds where it enters.
static double level(const Piece *piece, Vector p) {
  Vector half = scale(piece->size, 0.5);
  if (piece->kind == KEEL_BOX) return fmax(fmax(fabs(p.x) - half.x, fabs(p.y) - half.y), fabs(p.z) - half.z);
  if (piece->kind == KEEL_CYLINDER) return fmax(sqrt(p.x * p.x + p.z * p.z) - half.x, fabs(p.y) - half.y);
  return length(vector(p.x, fmax(fabs(p.y) - (half.y - half.x), 0), p.z)) - half.x;
}

static Truth ray_on_primitive(const Piece *piece, Vector origin, Vector direction) {
  double middle = -dot(origin, direction), radius = length(piece->size) / 2;
  double low = fmax(0, middle - radius), high = middle + radius, outside = low, inside = -1;
  if (level(piece, origin) < 0 || length(cross(origin, direction)) > radius) return (Truth){.distance = INFINITY};
  while (inside < 0 && high - low > 1e-7) {
    double early = (2 * low + high) / 3, late = (low + 2 * high) / 3;
    double at_early = level(piece, add(origin, scale(direction, early)));
    if (at_early < 0) inside = early;
    if (at_early < level(piece, add(origin, scale(direction, late))))
      high = late;
    else
      low = early;
  }
  if (inside < 0) return (Truth){.distance = INFINITY};
  for (int i = 0; i < 40; i++) {
    double between = (outside + inside) / 2;
    *(level(piece, add(origin, scale(direction, between))) < 0 ? &inside : &outside) = between;
  }
  Vector point = add(origin, scale(direction, inside)), slope = ZERO;
  const Vector axes[] = {AXIS_X, AXIS_Y, AXIS_Z};
  for (int i = 0; i < 3; i++) {
    Vector step = scale(axes[i], 1e-7);
    slope = add(slope, scale(axes[i], level(piece, add(point, step)) - level(piece, subtract(point, step))));
  }
  return (Truth){inside, unit(slope), 0};
}

static Truth ray_on_facets(const Piece *piece, Vector origin, Vector direction) {
  Truth best = {.distance = INFINITY};
  for (size_t facet = 0; facet < piece->facets->count; facet++) {
    Vector normal = facet_normal(piece, facet);
    double along = dot(normal, subtract(corner_of(piece, facet, 0), origin)) / dot(normal, direction);
    bool within = dot(normal, direction) < 0 && along >= 0 && along < best.distance;
    for (int i = 0; within && i < 3; i++) {
      Vector from = corner_of(piece, facet, i), edge = subtract(corner_of(piece, facet, (i + 1) % 3), from);
      within = dot(normal, cross(edge, subtract(add(origin, scale(direction, along)), from))) >= 0;
    }
    if (within) best = (Truth){along, normal, facet};
  }
  return best;
}

Truth brute_ray(const Piece *piece, Vector origin, Vector direction) {
  origin = unrotate(piece->rotation, subtract(origin, piece->position));
  direction = unrotate(piece->rotation, direction);
  Truth truth = piece->facets ? ray_on_facets(piece, origin, direction) : ray_on_primitive(piece, origin, direction);
  truth.normal = rotate(piece->rotation, truth.normal);
  return truth;
}

// The farthest point along a direction, from the piece's position.
static Vector farthest(const Piece *piece, size_t only, Vector toward) {
  Vector d = unrotate(piece->rotation, toward), half = scale(piece->size, 0.5), best = ZERO;
  if (piece->facets) {
    double most = -INFINITY;
    for (size_t facet = only == WHOLE ? 0 : only; facet < piece->facets->count && facet <= only; facet++) {
      for (int i = 0; i < 3; i++) {
        Vector corner = corner_of(piece, facet, i);
        if (dot(corner, d) > most) most = dot(corner, d), best = corner;
      }
    }
  } else if (piece->kind == KEEL_BOX) {
    best = vector(copysign(half.x, d.x), copysign(half.y, d.y), copysign(half.z, d.z));
  } else if (piece->kind == KEEL_CYLINDER) {
    double across = half.x / fmax(sqrt(d.x * d.x + d.z * d.z), 1e-300);
    best = vector(d.x * across, copysign(half.y, d.y), d.z * across);
  } else {
    best = add(vector(0, copysign(half.y - half.x, d.y), 0), scale(unit(d), half.x));
  }
  return rotate(piece->rotation, best);
}

double brute_extent(const Piece *convex, Vector direction, Vector base) {
  return dot(direction, add(subtract(convex->position, base), farthest(convex, WHOLE, direction)));
}

// The point nearest the origin in the flat through up to four points, if it lies between them.
static bool project(const Vector *points, int count, Vector *nearest) {
  Vector edges[3] = {ZERO, ZERO, ZERO};
  for (int i = 1; i < count; i++) edges[i - 1] = subtract(points[i], points[0]);
  // Edges square to the flat fill out a basis, and take up the distance from it.
  if (count < 2) edges[0] = AXIS_X;
  if (count < 3) edges[1] = cross(edges[0], vector(0.31, 0.73, 0.61));
  if (count < 4) edges[2] = cross(edges[0], edges[1]);
  double volume = dot(edges[0], cross(edges[1], edges[2])), sum = 0;
  *nearest = points[0];
  for (int i = 0; i < count - 1; i++) {
    double weight = -dot(points[0], cross(edges[(i + 1) % 3], edges[(i + 2) % 3])) / volume;
    if (!(weight >= 0)) return false;
    sum += weight;
    *nearest = add(*nearest, scale(edges[i], weight));
  }
  return sum <= 1;
}

// From the piece to the convex one, at their nearest. Tries every face of a simplex of their difference at each turn.
static Vector separation(const Piece *convex, const Piece *piece, size_t facet) {
  Vector simplex[4] = {0}, between = subtract(convex->position, piece->position), best = vector(1e9, 0, 0);
  for (int turn = 0, count = 0; turn < 200 && count < 4 && length(best) > 1e-9; turn++) {
    Vector fresh = add(between, subtract(farthest(convex, WHOLE, scale(best, -1)), farthest(piece, facet, best)));
    if (turn && length(best) - dot(unit(best), fresh) < 1e-8) return best;
    Vector old[] = {simplex[0], simplex[1], simplex[2]};
    for (int set = (1 << count) - 1; set >= 0; set--) {
      Vector face[4] = {fresh}, nearest;
      int size = 1;
      for (int i = 0; i < 3; i++)
        if (set >> i & 1) face[size++] = old[i];
      if (!project(face, size, &nearest) || length(nearest) >= length(best)) continue;
      best = nearest, count = size;
      for (int i = 0; i < size; i++) simplex[i] = face[i];
    }
  }
  return length(best) > 1e-7 ? best : ZERO;
}

double brute_facet_distance(const Piece *convex, const Piece *piece, size_t facet) {
  return length(separation(convex, piece, facet));
}

double brute_distance(const Piece *convex, const Piece *piece) {
  if (piece->kind < KEEL_MESH) return brute_facet_distance(convex, piece, WHOLE);
  double least = INFINITY;
  for (size_t facet = 0; facet < piece->facets->count; facet++)
    least = fmin(least, brute_facet_distance(convex, piece, facet));
  return least;
}

static double cast_on_facet(Piece convex, Vector direction, double reach, double gap, const Piece *piece,
                            size_t facet) {
  Vector start = convex.position;
  for (double gone = 0; gone <= reach;) {
    convex.position = add(start, scale(direction, gone));
    Vector apart = separation(&convex, piece, facet);
    if (length(apart) <= gap + 1e-6) return gone;
    double closing = -dot(unit(apart), direction);
    if (closing <= 0) break;
    gone += (length(apart) - gap) / closing;
  }
  return INFINITY;
}

double brute_cast(const Piece *convex, Vector direction, double reach, double gap, const Piece *piece) {
  if (piece->kind < KEEL_MESH) return cast_on_facet(*convex, direction, reach, gap, piece, WHOLE);
  double first = INFINITY;
  for (size_t facet = 0; facet < piece->facets->count; facet++)
    if (dot(rotate(piece->rotation, facet_normal(piece, facet)), direction) < 0)
      first = fmin(first, cast_on_facet(*convex, direction, fmin(reach, first), gap, piece, facet));
  return first;
}
