// Where two convex shapes are nearest, one pair in each lane.
//
// It is the method of geometry/convex.c, which pulls shapes just apart and then follows Gilbert, Johnson and Keerthi.
// But it takes no branch within a step, and works in floats. So it finds distances and normals from cross products,
// which lose little however near the shapes are, and it reports the lanes that it could not settle.
#include "collision/margin.h"
#include "collision/solid.h"

enum { MOST_STEPS = 16, MOST_ROUNDS = 8 };

// In parts of the smaller shape: how far apart they are pulled; how near the search is to come to the true distance,
// and how near it must; and the depth of an overlap that may have a shorter way out elsewhere.
static const float CLEARANCE = 1e-2f, ACCURACY = 3e-5f, TOLERANCE = 5e-4f, DEEP = 0.04f;

// Shapes that are out of range need only a bound on their distance, but the better it is, the longer it lasts.
static const float GOOD_BOUND = 0.7f;

// A point of a core, with its number in the bits of w. Those of a box are the signs of x, y and z. A cylinder's has the
// signs of z and y, and above them the share of |x| + |z| that x has, in this many steps each way.
static const float RIM_STEPS = 8191;

INLINE Real signed_as(Mask negative, Real value) { return (Real)((Mask)value ^ (negative & INT32_MIN)); }

INLINE Vec3 on_rim(const Solid *solid, Vec3 corner, Real x, Real z) {
  Real reach = solid->half.x / square_root(x * x + z * z);
  return choose3(solid->is_cylinder, vec3(x * reach, corner.y, z * reach), corner);
}

// The farthest along a unit direction.
BULKY Quat support(const Solid *solid, Vec3 direction) {
  Mask x = direction.x < 0.0f, y = direction.y < 0.0f, z = direction.z < 0.0f, number = (x & 1) | (y & 2) | (z & 4);
  Vec3 point = vec3(signed_as(x, solid->half.x), signed_as(y, solid->half.y), signed_as(z, solid->half.z));
  if (any(solid->is_cylinder)) {
    Real across = choose(absolute(direction.x) + absolute(direction.z) < 1e-9f, splat(1), direction.x);
    Real steps = (across / (absolute(across) + absolute(direction.z)) + 1.0f) * RIM_STEPS;
    point = on_rim(solid, point, across, direction.z);
    Mask place = __builtin_convertvector(clamp(steps + 0.5f, splat(0), splat(2 * RIM_STEPS)), Mask) << 2;
    number = (Mask)choose(solid->is_cylinder, (Real)(place | (y & 2) | (z & 1)), (Real)number);
  }
  Quat best = quat(point, (Real)number);
  Real most = choose(solid->is_hull, splat(-1e30f), splat(1e30f));
  for (uint32_t i = 0; i < solid->vertex_count; i++) {
    Real score = dot(solid->vertex[i], direction);
    best = choose4(score > most, quat(solid->vertex[i], (Real)((int32_t)i - (Mask){0})), best);
    most = maximum(most, score);
  }
  return best;
}

static Vec3 numbered(const Solid *solid, Mask number) {
  Mask x = (number & 1) != 0, y = (number & 2) != 0, z = (number & 4) != 0;
  Vec3 point = vec3(signed_as(x, solid->half.x), signed_as(y, solid->half.y), signed_as(z, solid->half.z));
  if (any(solid->is_cylinder)) {
    Real across = __builtin_convertvector(number >> 2, Real) * (1 / RIM_STEPS) - 1.0f;
    point = on_rim(solid, point, across, signed_as(x, 1.0f - absolute(across)));
  }
  if (!solid->vertex_count) return point;
  Vec3 vertex;
  number &= solid->is_hull;
  EACH_LANE (lane) set_lane(&vertex, (uint32_t)lane, lane_of(solid->vertex[number[lane]], (uint32_t)lane));
  return choose3(solid->is_hull, vertex, point);
}

// From here a vertex is a point of b less a point of a, with b's number above a's.
INLINE Quat vertex_of(const Solids *solids, Vec3 on_a, Vec3 on_b, Mask numbers) {
  return quat(sub(from_axes(solids->axes, on_b), add(solids->position, on_a)), (Real)numbers);
}

// The one that is least far along a direction from a to b.
static Quat find_vertex(const Solids *solids, Vec3 direction) {
  Quat a = support(&solids->a, direction), b = support(&solids->b, into_axes(solids->axes, negate(direction)));
  return vertex_of(solids, xyz(a), xyz(b), (Mask)a.w | (Mask)((Bits)b.w << 16));
}

INLINE Vec3 point_of_b(const Solids *solids, Mask numbers) { return numbered(&solids->b, numbers >> 16 & UINT16_MAX); }

// Three vertices, of which some may be the same, and the point among them that is nearest the origin.
typedef struct Simplex {
  Quat vertex[3];
  Real weight[2]; // of the first two
  Vec3 nearest;
  Real squared;
} Simplex;

// Adds a vertex and keeps only those that the nearest point needs, with b moved by `shift`. The origin is never inside,
// so that point is on a face or an edge that has the new vertex. Changes only the `live` lanes where it is nearer than
// before, and returns those.
static Mask grow(Simplex *simplex, Quat vertex, Vec3 shift, Mask live) {
  Vec3 from = add(xyz(vertex), shift), edge[3], moment[3];
  Real whole[3], zero = splat(0);
  Simplex best = {{vertex, vertex, vertex}, {zero, zero}, from, dot(from, from)};
  UNROLLED
  for (int i = 0; i < 3; i++) {
    edge[i] = sub(xyz(simplex->vertex[i]), xyz(vertex)), moment[i] = cross(from, edge[i]);
    whole[i] = dot(edge[i], edge[i]);
    Real along = -dot(from, edge[i]), inverse = 1.0f / (whole[i] + 1e-30f);
    Real squared = dot(moment[i], moment[i]) * inverse;
    Mask better = (along > 0.0f) & (along < whole[i]) & (squared < best.squared);
    best.vertex[0] = choose4(better, simplex->vertex[i], best.vertex[0]);
    best.weight[0] = choose(better, along * inverse, best.weight[0]);
    best.nearest = choose3(better, scale(cross(edge[i], moment[i]), inverse), best.nearest);
    best.squared = choose(better, squared, best.squared);
  }
  best.squared *= 1.0002f; // where rounding cannot tell them apart, a face has the truer normal
  UNROLLED
  for (int i = 0; i < 3; i++) {
    int j = (i + 1) % 3;
    Vec3 normal = cross(edge[i], edge[j]);
    Real area = dot(normal, normal), inverse = 1.0f / (area + 1e-36f);
    Real s = -dot(moment[j], normal), t = dot(moment[i], normal), height = dot(from, normal);
    Real squared = height * inverse * height;
    Mask better =
        (minimum(s, t) > 0.0f) & (s + t < area) & (area > 1e-9f * whole[i] * whole[j]) & (squared < best.squared);
    best.vertex[0] = choose4(better, simplex->vertex[i], best.vertex[0]);
    best.vertex[1] = choose4(better, simplex->vertex[j], best.vertex[1]);
    best.weight[0] = choose(better, s * inverse, best.weight[0]);
    best.weight[1] = choose(better, t * inverse, best.weight[1]);
    best.nearest = choose3(better, scale(normal, height * inverse), best.nearest);
    best.squared = choose(better, squared, best.squared);
  }
  live &= best.squared < 1.0001f * simplex->squared;
  UNROLLED
  for (int i = 0; i < 3; i++) simplex->vertex[i] = choose4(live, best.vertex[i], simplex->vertex[i]);
  UNROLLED
  for (int i = 0; i < 2; i++) simplex->weight[i] = choose(live, best.weight[i], simplex->weight[i]);
  simplex->nearest = choose3(live, best.nearest, simplex->nearest);
  simplex->squared = choose(live, best.squared, simplex->squared);
  return live;
}

// Between the cores, and as it would be without the shift.
typedef struct Gap {
  Vec3 normal;
  Real distance, doubt; // along that normal; and by how much the true one may be more
} Gap;

INLINE void search(const Solids *solids, Vec3 moved, Vec3 shift, Real range, Real size, Mask live, Simplex *simplex,
                   Gap *gap) {
  simplex->squared = choose(live, splat(1e30f), simplex->squared);
  Quat vertex = simplex->vertex[2];
  for (int step = 0; step < MOST_STEPS; step++) {
    live = grow(simplex, vertex, add(moved, shift), live);
    Real reach = length(simplex->nearest);
    Vec3 normal = scale(simplex->nearest, 1.0f / (reach + 1e-30f));
    vertex = find_vertex(solids, normal);
    Real found = dot(add(xyz(vertex), moved), normal), bound = reach - dot(shift, normal);
    gap->normal = choose3(live, normal, gap->normal);
    gap->distance = choose(live, found, gap->distance), gap->doubt = choose(live, bound - found, gap->doubt);
    live &= (bound - found > ACCURACY * size) & ((found <= range) | (found - range < GOOD_BOUND * (bound - range)));
    UNROLLED
    for (int i = 0; i < 3; i++) live &= (Mask)vertex.w != (Mask)simplex->vertex[i].w;
    if (!any(live)) return;
  }
}

Mask WIDE(kl_search_solids)(const Solids *solids, const Meeting *meeting, Mask witness[3], Nearness *nearness) {
  Real radii = meeting->radius_a + meeting->radius_b, size = meeting->size, clearance = CLEARANCE * size;
  Real speed = length(meeting->travel), arrived = ARRIVED * meeting->near, share = nearness->share, range = splat(0);
  Mask fast = is_fast(meeting->travel, meeting->near, size), live = share < 1.0f;
  Simplex simplex = {0};
  for (int i = 0; i < 3; i++)
    simplex.vertex[i] =
        vertex_of(solids, numbered(&solids->a, witness[i] & UINT16_MAX), point_of_b(solids, witness[i]), witness[i]);
  Gap gap = {nearness->normal, dot(xyz(find_vertex(solids, nearness->normal)), nearness->normal), splat(0)};
  for (int round = 0; round < MOST_ROUNDS && any(live); round++) {
    Vec3 before = gap.normal;
    Real shift = maximum(clearance - gap.distance, splat(0));
    range = radii + meeting->margin + speed * (1.0f - share);
    search(solids, scale(meeting->travel, share), scale(before, shift), range, size, live, &simplex, &gap);
    // The shift matters no more once it runs nearly along the normal that came of it.
    Mask steady = shift * length(sub(gap.normal, before)) < 0.1f * clearance;
    Real apart = gap.distance - radii, closing = -dot(meeting->travel, gap.normal);
    Mask advancing = live & steady & fast & (apart > arrived) & (apart < closing * (1.0f - share));
    Real advance = only(advancing, apart - 0.5f * arrived);
    share += advance * inverse_above(closing, splat(0));
    gap.distance -= advance;
    live &= (advancing | ~steady) & (gap.distance <= range);
  }

  Vec3 point = zero3();
  Mask within = gap.distance <= 1.01f * range;
  for (int i = 0; i < 3; i++) {
    witness[i] = (Mask)simplex.vertex[i].w;
    Real weight = i < 2 ? simplex.weight[i] : 1.0f - simplex.weight[0] - simplex.weight[1];
    if (any(within)) point = add_scaled(point, point_of_b(solids, witness[i]), weight);
  }
  *nearness = (Nearness){gap.normal, gap.distance - radii,
                         add_scaled(from_axes(solids->axes, point), gap.normal, -meeting->radius_b), share};
  Mask sound = (gap.doubt < TOLERANCE * size) & (gap.distance > -DEEP * size) & (dot(gap.normal, gap.normal) > 0.5f);
  return live | (within & ~sound);
}
