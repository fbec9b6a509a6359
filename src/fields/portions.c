// Measuring what each fluid holds of a shape. There are three ways, of which the first that fits is the quickest:
// layers between parallel planes, columns under one curved surface, and tetrahedra that are cut by every wall in turn.
#include "fields/claims.h"

#include <float.h>

static bool walls_are_layers(const Claims *claims) {
  for (const Wall *wall = claims->wall; wall < claims->wall + claims->wall_count; wall++) {
    Vec3 askew = cross(wall->normal, claims->wall[0].normal);
    if (wall->kind != FLAT_WALL || dot(askew, askew) > 1e-10f) return false;
  }
  return true;
}

static float level_of(const Wall *wall, Vec3 up) { return dot(wall->normal, up) > 0 ? wall->depth : -wall->depth; }

// The first that holds what is just above a level, if any.
static Claim *claim_above(Claims *claims, Vec3 up, float level) {
  for (Claim *claim = claims->claim; claim < claims->claim + claims->count; claim++) {
    bool holds = true;
    for (const Wall *wall = claims->wall + claim->walls.begin; wall < claims->wall + claim->walls.end; wall++)
      holds &= (level_of(wall, up) > level) == (dot(wall->normal, up) > 0);
    if (holds) return claim;
  }
  return NULL;
}

static void settle_layers(Claims *claims) {
  Vec3 up = claims->wall[0].normal;
  Portion below = {0};
  for (float low = -FLT_MAX; low < FLT_MAX;) {
    float high = FLT_MAX;
    for (const Wall *wall = claims->wall; wall < claims->wall + claims->wall_count; wall++)
      if (level_of(wall, up) > low) high = minimum(high, level_of(wall, up));
    Portion next = claims->whole;
    if (high < FLT_MAX) kl_portion_below(claims->shape, &(Level){up, high}, &next);
    Claim *claim = claim_above(claims, up, low);
    if (claim) claim->portion = portion_add(claim->portion, portion_sub(next, below));
    below = next, low = high;
  }
}

// Of four points, given by axis.
static Four depths_at(const Claims *claims, const Wall *wall, const Four point[3]) {
  const Claim *claim = &claims->claim[wall->claim];
  Four height = four_dot(point, wall->normal);
  if (wall->kind == FLAT_WALL) return wall->depth - height;
  if (wall->kind == WAVY_WALL) {
    Four x = claim->origin.x + four_dot(point, into_axes(claim->to_fluid, vec3(1, 0, 0)));
    Four z = claim->origin.z + four_dot(point, into_axes(claim->to_fluid, vec3(0, 0, 1)));
    return wall->depth - height + kl_sea_heights(&claim->bath->sea, claim->resolved, x, z);
  }
  Four square = point[0] * point[0] + point[1] * point[1] + point[2] * point[2];
  float radius = claim->bath->fluid->half.y;
  if (wall->kind == DOMED_WALL) {
    Four aside = square - height * height;
    return wall->depth - height - aside / (radius + four_square_root(four_maximum(radius * radius - aside, (Four){0})));
  }
  // The radius less the distance, in a form that loses nothing to a large radius.
  float distance = radius - wall->depth;
  Four growth = 2 * distance * height + square;
  Four farther = four_square_root(four_maximum(distance * distance + growth, four_of(1e-30f)));
  return wall->depth - growth / (farther + maximum(distance, 0));
}

static float squared_distance(Vec3 a, Vec3 b) { return dot(sub(a, b), sub(a, b)); }
static Vec3 midpoint(Vec3 a, Vec3 b) { return scale(add(a, b), 0.5f); }

typedef struct Soundings {
  const Claims *claims;
  Columns columns;
  float squared_cell, crest;
  Four waiting[3][4]; // corners of triangles
  int count;
} Soundings;

INLINE float squared_edge(Four a, Four b) {
  Four squares = (a - b) * (a - b);
  return squares[0] + squares[1] + squares[2];
}

static void sound(Soundings *soundings) {
  FourTriangles triangles;
  Four depth[3];
  UNROLLED
  for (int i = 0; i < 9; i++) {
    const Four *corner = soundings->waiting[i / 3];
    triangles.corner[i / 3][i % 3] = (Four){corner[0][i % 3], corner[1][i % 3], corner[2][i % 3], corner[3][i % 3]};
  }
  for (int i = 0; i < 3; i++) depth[i] = depths_at(soundings->claims, soundings->claims->wall, triangles.corner[i]);
  kl_add_columns(&soundings->columns, &triangles, depth);
}

INLINE void add_cell(Soundings *soundings, Four a, Four b, Four c) {
  int lane = soundings->count++ % 4;
  soundings->waiting[0][lane] = a, soundings->waiting[1][lane] = b, soundings->waiting[2][lane] = c;
  if (lane == 3) sound(soundings);
}

// A corner is a point and its height, in one register. Whether an edge is halved depends on that edge alone, so
// neighbours agree. And it does not depend on the pose, so the force never jumps.
static void sound_cells(Soundings *soundings, Four a, Four b, Four c) {
  while (minimum(minimum(a[3], b[3]), c[3]) < soundings->crest) {
    float ab = squared_edge(a, b), bc = squared_edge(b, c), ca = squared_edge(c, a);
    if (maximum(ab, maximum(bc, ca)) <= soundings->squared_cell) {
      add_cell(soundings, a, b, c);
      return;
    }
    Four first = a;
    if (bc > ab && bc >= ca)
      a = b, b = c, c = first;
    else if (ca > ab && ca > bc)
      a = c, c = b, b = first;
    Four middle = 0.5f * (a + b);
    sound_cells(soundings, a, middle, c);
    a = middle;
  }
}

static void sound_triangles(void *context, const FourTriangles *triangles) {
  Soundings *soundings = context;
  for (int lane = 0; lane < 4; lane++) {
    Four corners[3];
    for (int i = 0; i < 3; i++) {
      Vec3 corner = triangle_corner(triangles, i, lane);
      corners[i] = (Four){corner.x, corner.y, corner.z, dot(corner, soundings->columns.up)};
    }
    sound_cells(soundings, corners[0], corners[1], corners[2]);
  }
}

static Portion portion_under_curve(const Claims *claims) {
  const Claim *claim = claims->claim;
  Soundings soundings = {.claims = claims,
                         .columns.up = claims->wall->normal,
                         .squared_cell = claim->cell * claim->cell,
                         .crest = claims->wall->depth + claim->bath->fluid->swell};
  kl_visit_skin(claims->shape, sound_triangles, &soundings);
  while (soundings.count % 4) add_cell(&soundings, (Four){0}, (Four){0}, (Four){0});
  return kl_columns_portion(&soundings.columns);
}

// Each triangle of the skin makes one with the shape's origin, which counts as negative if it is inside out.
typedef struct Tetrahedron {
  Vec3 corner[4];
  float sign;
} Tetrahedron;

static void pour(Claims *claims, Tetrahedron piece, uint32_t claim, uint32_t wall);

// Between two triangles whose corners correspond.
static void pour_prism(Claims *claims, const Vec3 corners[6], float sign, uint32_t claim, uint32_t wall) {
  for (const Vec3 *first = corners; first < corners + 3; first++)
    pour(claims, (Tetrahedron){{first[0], first[1], first[2], first[3]}, sign}, claim, wall);
}

static Vec3 crossing(const Tetrahedron *piece, Four depth, int from, int to) {
  return add_scaled(piece->corner[from], sub(piece->corner[to], piece->corner[from]),
                    depth[from] / (depth[from] - depth[to]));
}

// Pours on the part of a piece that is at the corners in `kept`, and on the near side of the wall from them.
static void pour_side(Claims *claims, const Tetrahedron *piece, Four depth, uint32_t kept, uint32_t claim,
                      uint32_t wall) {
  int order[4], count = __builtin_popcount(kept);
  for (int i = 0, front = 0, back = count; i < 4; i++) order[kept >> i & 1 ? front++ : back++] = i;
  if (count == 0 || claim == claims->count) return;
  Vec3 a = piece->corner[order[0]], b = piece->corner[order[1]], c = piece->corner[order[2]];
#define CUT(from, to) crossing(piece, depth, order[from], order[to])
  if (count == 1) pour(claims, (Tetrahedron){{a, CUT(0, 1), CUT(0, 2), CUT(0, 3)}, piece->sign}, claim, wall);
  if (count == 2)
    pour_prism(claims, (Vec3[]){a, CUT(0, 2), CUT(0, 3), b, CUT(1, 2), CUT(1, 3)}, piece->sign, claim, wall);
  if (count == 3) pour_prism(claims, (Vec3[]){a, b, c, CUT(0, 3), CUT(1, 3), CUT(2, 3)}, piece->sign, claim, wall);
  if (count == 4) pour(claims, *piece, claim, wall);
#undef CUT
}

static float six_volumes(const Vec3 corner[4]) {
  return dot(cross(sub(corner[1], corner[0]), sub(corner[2], corner[0])), sub(corner[3], corner[0]));
}

// Halves a piece that is larger than a cell, if a curved wall could pass through it. Within an edge e, a wall of
// curvature k strays from a plane by at most 3 k e^2 / 16. A dome's depths curve by up to 1.6 times as much as its
// sphere.
static bool pour_halves(Claims *claims, const Tetrahedron *piece, Four depth, uint32_t wall) {
  const Claim *claim = &claims->claim[claims->wall[wall].claim];
  const Fluid *fluid = claim->bath->fluid;
  int ends[2] = {0, 0};
  float longest = claim->cell * claim->cell;
  for (int i = 1; i < 4; i++) {
    for (int j = 0; j < i; j++) {
      float edge = squared_distance(piece->corner[i], piece->corner[j]);
      if (edge > longest) longest = edge, ends[0] = i, ends[1] = j;
    }
  }
  if (!ends[0]) return false;
  bool is_round = claims->wall[wall].kind != WAVY_WALL;
  float stray = is_round ? minimum(0.3f * longest / fluid->half.y, square_root(longest))
                         : minimum(0.1875f * longest * fluid->curvature, 2 * fluid->swell);
  if (four_bits(depth > (is_round ? 0 : stray)) == 15 || four_bits(depth < -stray) == 15) return false;
  for (int i = 0; i < 2; i++) {
    Tetrahedron half = *piece;
    half.corner[ends[i]] = midpoint(piece->corner[ends[0]], piece->corner[ends[1]]);
    pour(claims, half, claims->wall[wall].claim, wall);
  }
  return true;
}

// The piece is within the walls of a claim up to the one given.
static void pour(Claims *claims, Tetrahedron piece, uint32_t claim, uint32_t wall) {
  const Vec3 *corner = piece.corner;
  uint32_t end = claims->claim[claim].walls.end;
  float volume = absolute(six_volumes(corner)) * (1.0f / 6);
  if (volume <= 1e-9f * claims->whole.volume) return;
  if (wall == end) {
    Vec3 centroid = midpoint(midpoint(corner[0], corner[1]), midpoint(corner[2], corner[3]));
    Portion *portion = &claims->claim[claim].portion;
    *portion = portion_add(*portion, (Portion){piece.sign * volume, scale(centroid, piece.sign * volume)});
    return;
  }
  Four points[3];
  for (int i = 0; i < 4; i++) points[0][i] = corner[i].x, points[1][i] = corner[i].y, points[2][i] = corner[i].z;
  Four depth = depths_at(claims, &claims->wall[wall], points);
  if (claims->wall[wall].kind != FLAT_WALL && pour_halves(claims, &piece, depth, wall)) return;
  uint32_t within = four_bits(depth > 0);
  pour_side(claims, &piece, depth, within, claim, wall + 1);
  pour_side(claims, &piece, depth, within ^ 15, claim + 1, end);
}

static void pour_triangles(void *claims, const FourTriangles *triangles) {
  for (int lane = 0; lane < 4; lane++) {
    Tetrahedron piece = {.corner[0] = zero3()};
    for (int i = 0; i < 3; i++) piece.corner[i + 1] = triangle_corner(triangles, i, lane);
    piece.sign = six_volumes(piece.corner) < 0 ? -1 : 1;
    pour(claims, piece, 0, 0);
  }
}

// The facets of a round shape would put a shallow draft out by a few parts in a hundred. They are out by the same share
// under the claim's last wall alone, where the truth is known.
static void round_off(const Claims *claims, Claim *claim) {
  if (round_radius(*claims->shape) == 0 || !span_length(claim->walls) || claim->portion.volume <= 0) return;
  const Wall *wall = &claims->wall[claim->walls.end - 1];
  if (wall->kind != FLAT_WALL) return;
  Portion faceted, round;
  kl_skin_below(claims->shape, &(Level){wall->normal, wall->depth}, &faceted);
  kl_portion_below(claims->shape, &(Level){wall->normal, wall->depth}, &round);
  float share = round.volume / maximum(faceted.volume, claim->portion.volume);
  claim->portion = (Portion){claim->portion.volume * share, scale(claim->portion.moment, share)};
}

void kl_settle_claims(Claims *claims) {
  if (!claims->count) return;
  Claim *first = claims->claim;
  const Wall *wall = claims->wall;
  if (!claims->wall_count) {
    first->portion = claims->whole;
  } else if (claims->wall_count == 1 && wall->kind != ROUND_WALL) {
    if (wall->kind == FLAT_WALL)
      kl_portion_below(claims->shape, &(Level){wall->normal, wall->depth}, &first->portion);
    else
      first->portion = portion_under_curve(claims);
    if (claims->count > 1) first[1].portion = portion_sub(claims->whole, first->portion);
  } else if (walls_are_layers(claims)) {
    settle_layers(claims);
  } else {
    kl_visit_skin(claims->shape, pour_triangles, claims);
    for (Claim *claim = first; claim < first + claims->count; claim++) round_off(claims, claim);
  }
}
