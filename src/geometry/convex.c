// The distance between convex shapes, by the method of Gilbert, Johnson and Keerthi.
//
// That method needs shapes that are apart. So those that overlap are first pulled just apart along the best normal so
// far, and their nearest features there give a better one. Resting shapes overlap by very little, and start from last
// step's normal, so this nearly always takes one round.
#include "geometry/support.h"

enum { MOST_ROUNDS = 12, MOST_STEPS = 40, MOST_ADVANCES = 32 };

// In parts of the smaller shape: how far apart they are pulled, and how near the search must come to the true distance.
static const float CLEARANCE = 4e-3f, ACCURACY = 1e-5f;

// Up to three points of b less points of a, and the point among them that is nearest the origin. In doubles, since
// ground may be a million times as large as the gap above it.
typedef struct Simplex {
  KeelPos between[3];
  Four on_b[3];
  uint32_t index[3][2];
  double weight[3];
  int count;
  KeelPos nearest;
} Simplex;

typedef struct Vertex {
  KeelPos between;
  Four on_b;
  uint32_t index[2];
} Vertex;

typedef struct Search {
  Core a, b;
  float range, accuracy; // between the cores
  KeelPos shift;         // of b
} Search;

INLINE KeelPos difference(Four on_a, Four on_b) { return pos_sub(pos_from(four_xyz(on_b)), pos_from(four_xyz(on_a))); }

// The vertex that is least far along a direction from a to b.
BULKY Vertex find_vertex(const Search *search, Vec3 direction) {
  uint32_t first, second;
  Four on_a = core_support(&search->a, four_from(direction), &first),
       on_b = core_support(&search->b, -four_from(direction), &second);
  return (Vertex){difference(on_a, on_b), on_b, {first, second}};
}

INLINE void set_vertex(Simplex *simplex, int at, Vertex vertex, double weight) {
  simplex->between[at] = vertex.between, simplex->on_b[at] = vertex.on_b, simplex->weight[at] = weight;
  simplex->index[at][0] = vertex.index[0], simplex->index[at][1] = vertex.index[1];
}

INLINE Vertex get_vertex(const Simplex *simplex, int at) {
  return (Vertex){simplex->between[at], simplex->on_b[at], {simplex->index[at][0], simplex->index[at][1]}};
}

// A point `s` of the way from a new vertex to vertex i and `t` of the way to vertex j, and how much less its squared
// distance from the origin is.
typedef struct Step {
  double gain, s, t;
  int i, j;
} Step;

INLINE void try_step(Step *best, bool valid, Step step) {
  if (valid & (step.gain > best->gain)) *best = step;
}

// Adds a vertex and keeps only those that the nearest point needs. Returns false, with no change, if it is no nearer.
// The origin is never inside, so the answer is on a face or an edge that has the new vertex.
BULKY bool grow(Simplex *simplex, Vertex vertex) {
  KeelPos edge[3];
  double along[3], whole[3];
  Step best = {0};
  UNROLLED
  for (int i = 0; i < 3; i++) {
    if (i == simplex->count) break;
    edge[i] = pos_sub(simplex->between[i], vertex.between);
    along[i] = -pos_dot(vertex.between, edge[i]), whole[i] = pos_dot(edge[i], edge[i]);
    double share = along[i] / (whole[i] + 1e-300);
    try_step(&best, (share > 0) & (share < 1), (Step){share * along[i], share, 0, i, i});
    UNROLLED
    for (int j = 0; j < i; j++) {
      double shared = pos_dot(edge[i], edge[j]), area = whole[i] * whole[j] - shared * shared;
      double s = along[i] * whole[j] - along[j] * shared, t = along[j] * whole[i] - along[i] * shared;
      double inverse = 1 / (__builtin_fabs(area) + 1e-300);
      try_step(&best, (s > 0) & (t > 0) & (s + t < area) & (area > 1e-13 * whole[i] * whole[j]),
               (Step){(s * along[i] + t * along[j]) * inverse, s * inverse, t * inverse, i, j});
    }
  }
  KeelPos point = pos_add(vertex.between, pos_add(pos_scale(edge[best.i], best.s), pos_scale(edge[best.j], best.t)));
  if (!(pos_dot(point, point) < pos_dot(simplex->nearest, simplex->nearest))) return false;
  simplex->nearest = point;
  simplex->count = (best.s > 0) + (best.t > 0);
  // j is never after i, so these two moves overwrite nothing that is still needed.
  set_vertex(simplex, 0, get_vertex(simplex, best.j), best.t > 0 ? best.t : best.s);
  set_vertex(simplex, 1, get_vertex(simplex, best.i), best.s);
  set_vertex(simplex, simplex->count++, vertex, 1 - best.s - best.t);
  return true;
}

static float size_of(const Convex *convex) {
  if (convex->geometry.kind != KEEL_MESH) return largest(convex->geometry.half) + convex->geometry.radius;
  const Vec3 *vertex = convex->triangle;
  return largest(maximum3(absolute3(sub(vertex[1], vertex[0])), absolute3(sub(vertex[2], vertex[0]))));
}

// Floats find the farthest point of a hull or a cylinder only to within this. A smaller clearance might not part the
// shapes.
static float rounding_of(const Convex *convex) {
  KeelShapeKind kind = convex->geometry.kind;
  return kind == KEEL_HULL || kind == KEEL_CYLINDER ? 2e-6f * largest(convex->geometry.half) : 1e-7f;
}

INLINE Vertex shifted(const Search *search, Vertex vertex) {
  vertex.between = pos_add(vertex.between, search->shift);
  return vertex;
}

BULKY Vertex recall(const Search *search, const uint16_t index[2]) {
  Four on_b = core_vertex(&search->b, index[1]);
  return (Vertex){difference(core_vertex(&search->a, index[0]), on_b), on_b, {index[0], index[1]}};
}

// Shapes that rest on each other mostly keep the triangle that they had. Returns whether it is still a simplex.
INLINE bool recall_triangle(const Search *search, const Witness *witness, Simplex *simplex) {
  Vertex vertex[3];
  UNROLLED
  for (int i = 0; i < 3; i++) vertex[i] = shifted(search, recall(search, witness->vertex[i]));
  KeelPos u = pos_sub(vertex[1].between, vertex[0].between), v = pos_sub(vertex[2].between, vertex[0].between);
  double uu = pos_dot(u, u), uv = pos_dot(u, v), vv = pos_dot(v, v), area = uu * vv - uv * uv;
  double along_u = -pos_dot(vertex[0].between, u), along_v = -pos_dot(vertex[0].between, v);
  double s = along_u * vv - along_v * uv, t = along_v * uu - along_u * uv;
  if (!((s > 0) & (t > 0) & (s + t < area) & (area > 1e-13 * uu * vv))) return false;
  s /= area, t /= area;
  set_vertex(simplex, 0, vertex[0], 1 - s - t), set_vertex(simplex, 1, vertex[1], s),
      set_vertex(simplex, 2, vertex[2], t);
  simplex->count = 3;
  simplex->nearest = pos_add(vertex[0].between, pos_add(pos_scale(u, s), pos_scale(v, t)));
  return true;
}

static void conclude(const Simplex *simplex, Gap *gap, Witness *witness) {
  Four point = simplex->on_b[0];
  gap->corners[0] = gap->corners[1] = 0;
  for (int i = 0; i < 3; i++) {
    int at = i < simplex->count ? i : 0;
    point += (simplex->on_b[at] - simplex->on_b[0]) * (float)simplex->weight[at];
    for (int side = 0; side < 2; side++) {
      witness->vertex[i][side] = (uint16_t)simplex->index[at][side];
      gap->corners[side] |= (uint8_t)(1 << simplex->index[at][side] % 8);
    }
  }
  gap->point = four_xyz(point);
}

// Fills the gap between the cores, as it would be without the shift, along the normal that they have with it.
BULKY void search_from(const Search *search, Vertex vertex, int recalled, Gap *gap, Witness *witness) {
  Simplex simplex;
  vertex = shifted(search, vertex);
  set_vertex(&simplex, 0, vertex, 1);
  simplex.count = 1, simplex.nearest = vertex.between;
  if (recalled && recall_triangle(search, witness, &simplex)) recalled = 0;
  for (int step = -recalled;; step++) {
    if (step < 0) {
      vertex = recall(search, witness->vertex[-1 - step]);
    } else {
      double squared = pos_dot(simplex.nearest, simplex.nearest), inverse = 1 / __builtin_sqrt(squared);
      if (squared == 0) break; // rounding has used up the clearance, and the last normal stands
      vertex = find_vertex(search, pos_narrow(simplex.nearest));
      double found = pos_dot(vertex.between, simplex.nearest) * inverse;
      double bound = (squared - pos_dot(search->shift, simplex.nearest)) * inverse;
      gap->normal = pos_narrow(pos_scale(simplex.nearest, inverse));
      gap->distance = (float)found;
      if (found > search->range || bound - found <= search->accuracy) break;
      // Should rounding end the search, the simplex is a better witness than one more vertex.
      gap->distance = (float)bound;
    }
    if ((step == MOST_STEPS || !grow(&simplex, shifted(search, vertex))) && step >= 0) break;
  }
  conclude(&simplex, gap, witness);
}

// Whether the tetrahedron of a full simplex and one more vertex holds the origin. That vertex is not short of it.
static bool encloses(const Simplex *simplex, KeelPos apex) {
  const KeelPos *base = simplex->between;
  double first = pos_dot(apex, pos_cross(base[0], base[1])), second = pos_dot(apex, pos_cross(base[1], base[2])),
         third = pos_dot(apex, pos_cross(base[2], base[0]));
  return (first > 0 && second > 0 && third > 0) || (first < 0 && second < 0 && third < 0);
}

typedef enum Verdict { OUT_OF_REACH, WITHIN_REACH, UNSURE } Verdict;

// Whether the cores come within a distance. That is known long before the distance is, unless rounding hides it.
static Verdict judge(const Search *search, Vec3 guess, double reach) {
  Simplex simplex;
  simplex.count = 0, simplex.nearest = pos_from(guess);
  for (int step = 0; step < MOST_STEPS; step++) {
    double squared = pos_dot(simplex.nearest, simplex.nearest);
    if (step && squared <= reach * reach) return WITHIN_REACH;
    Vertex vertex = find_vertex(search, pos_narrow(simplex.nearest));
    double found = pos_dot(vertex.between, simplex.nearest);
    if (found > 0 && found * found > reach * reach * squared) return OUT_OF_REACH;
    if (!step)
      set_vertex(&simplex, simplex.count++, vertex, 1), simplex.nearest = vertex.between;
    else if (found <= 0 && simplex.count == 3 && encloses(&simplex, vertex.between))
      return WITHIN_REACH;
    else if (!grow(&simplex, vertex))
      break;
  }
  return UNSURE;
}

// A poor guess can pull shapes that are apart right through each other, and find a way out on the far side. A search
// with no shift finds their gap if they have one, and what it gives for shapes that do overlap fails the last test.
static void doubt_overlap(Search *search, Gap *gap, Witness *witness) {
  if (judge(search, gap->normal, 0) == WITHIN_REACH) return;
  Gap plain = *gap;
  Witness plain_witness;
  search->shift = (KeelPos){0};
  search_from(search, find_vertex(search, gap->normal), 0, &plain, &plain_witness);
  if (pos_dot(find_vertex(search, plain.normal).between, pos_from(plain.normal)) > 0)
    *gap = plain, *witness = plain_witness;
}

static Gap find_gap(const Convex *a, const Convex *b, Vec3 guess, float range, Witness *witness, bool known) {
  float radii = a->geometry.radius + b->geometry.radius, size = minimum(size_of(a), size_of(b));
  float clearance = maximum(CLEARANCE * size, maximum(rounding_of(a), rounding_of(b)));
  Search search;
  core_of(a, &search.a), core_of(b, &search.b);
  search.range = range + radii, search.accuracy = ACCURACY * size;
  bool numbered = a->geometry.kind != KEEL_CYLINDER && b->geometry.kind != KEEL_CYLINDER;
  Gap gap = {.normal = guess};
  for (int round = 0; round < MOST_ROUNDS; round++) {
    Vec3 normal = gap.normal;
    Vertex vertex = find_vertex(&search, normal);
    double distance = pos_dot(vertex.between, pos_from(normal)), shift = clearance - distance;
    gap.distance = (float)distance, gap.point = four_xyz(vertex.on_b);
    if (gap.distance > search.range) break;
    search.shift = pos_scale(pos_from(normal), shift > 0 ? shift : 0);
    search_from(&search, vertex, numbered && (known || round) ? 3 : 0, &gap, witness);
    // The shift matters no more once it runs nearly along the normal that came of it.
    if (gap.distance > search.range || shift * length(sub(gap.normal, normal)) < 0.1f * clearance) break;
  }
  if (gap.distance < (known ? -4.0f : -1.0f) * clearance) doubt_overlap(&search, &gap, witness);
  gap.distance -= radii;
  gap.point = add_scaled(gap.point, gap.normal, -b->geometry.radius);
  return gap;
}

Gap kl_convex_gap(const Convex *a, const Convex *b, Vec3 guess, float range) {
  Witness witness = {0};
  return find_gap(a, b, guess, range, &witness, false);
}

Gap kl_convex_gap_again(const Convex *a, const Convex *b, Vec3 guess, float range, Witness *witness) {
  return find_gap(a, b, guess, range, witness, true);
}

bool kl_convex_overlap(const Convex *a, const Convex *b, Vec3 guess) {
  Search search;
  core_of(a, &search.a), core_of(b, &search.b);
  float radii = a->geometry.radius + b->geometry.radius;
  Verdict verdict = judge(&search, guess, radii + ACCURACY * minimum(size_of(a), size_of(b)));
  return verdict == UNSURE ? kl_convex_gap(a, b, kl_convex_guess(a, b), 0).distance <= 0 : verdict == WITHIN_REACH;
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

// Out of the face of a hull that a point is highest over. Its bounds, which give the usual guess, may be nothing like
// it.
static Vec3 out_of_hull(const Convex *convex, Vec3 point) {
  const Hull *hull = &convex->geometry.asset->hull;
  Vec3 stretch = convex->geometry.scale, squeeze = inverse3(stretch);
  Vec3 local = into_axes(convex->axes, sub(point, convex->position)), best = vec3(0, 1, 0);
  float highest = -__builtin_inff();
  for (uint32_t i = 0; i < hull->face_count; i++) {
    Vec3 normal = multiply(hull_normal(hull, i), squeeze);
    float inverse = 1 / length(normal), height = (dot(normal, local) - hull->offset[i]) * inverse;
    if (height > highest) highest = height, best = scale(normal, inverse);
  }
  return from_axes(convex->axes, best);
}

void kl_seek_shorter_way(const Convex *a, const Convex *b, Gap *gap) {
  Gap other =
      kl_convex_gap(a, b, a->geometry.kind == KEEL_HULL ? out_of_hull(a, center_of(b)) : kl_convex_guess(a, b), 0);
  if (other.distance > gap->distance) *gap = other;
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
  Witness witness = {0};
  for (int advance = 0; advance < MOST_ADVANCES; advance++) {
    Convex moved = kl_convex_moved(b, scale(travel, taken), room);
    *gap = find_gap(a, &moved, normal, speed * (*share - taken) + tolerance, &witness, advance > 0);
    if (!advance && gap->distance < -tolerance && a->geometry.kind == KEEL_HULL) kl_seek_shorter_way(a, b, gap);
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
