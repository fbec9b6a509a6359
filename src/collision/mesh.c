// The patches between a mesh or height field and another shape.
//
// Each triangle is met as a convex shape of its own. But a normal that leans over one of its edges is real only as far
// as the surface falls away there; otherwise the triangle pushes along its own normal, so that nothing catches on a
// seam. Points whose normals agree are then joined into one patch.
#include "collision/encounter.h"
#include "collision/margin.h"
#include "collision/reduce.h"

#include <string.h>

static const float FLAT = 0.9999f; // the cosine of the largest bend that counts as none
static const float ALIKE = 0.997f; // of the largest angle between normals of one patch
static const float SIMILAR = 0.9f; // likewise, when there are too many patches
static const float OVERLAP =
    1e-3f; // in parts of the smaller shape: by how much triangles are larger, to leave no crack

static const float ON_END = 0.6f; // the cosine between a capsule and a normal from which only its end can rest there

enum { MOST_CLUSTERS = 2 * MAX_PATCHES };

typedef struct Clusters {
  const Encounter *encounter;
  float unevenness[2]; // how much each side's scale may sharpen a bend
  uint32_t count;
  Spots cluster[MOST_CLUSTERS];
} Clusters;

typedef struct Plane {
  Vec3 normal;
  Vec3 outward[3]; // across each edge, and as long as it
} Plane;

static void join(Spots *into, const Spots *spots, const Encounter *encounter) {
  if (into->count + spots->count > MAX_SPOTS) kl_spots_reduce(into, encounter);
  float closing = -dot(encounter->travel, spots->normal), later = into->share - spots->share;
  for (uint32_t i = 0; i < spots->count && into->count < MAX_SPOTS; i++) {
    into->spot[into->count] = spots->spot[i];
    into->spot[into->count++].w -= closing * later;
  }
  if (spots->nearest - closing * later >= into->nearest) return;
  into->nearest = spots->nearest - closing * later;
  into->normal = spots->normal;
}

static float start_separation(const Spots *spots, const Encounter *encounter) {
  return spots->nearest - spots->share * dot(encounter->travel, spots->normal);
}

static void copy_spots(Spots *to, const Spots *from) {
  memcpy(to, from, offsetof(Spots, spot) + from->count * sizeof *from->spot);
}

// The most alike of the same materials, or null.
static Spots *find_alike(Spots *clusters, uint32_t count, const Spots *spots, float least) {
  Spots *best = NULL;
  for (Spots *cluster = clusters; cluster < clusters + count; cluster++) {
    float cosine = dot(cluster->normal, spots->normal);
    if (cosine > least && cluster->material[0] == spots->material[0] && cluster->material[1] == spots->material[1])
      best = cluster, least = cosine;
  }
  return best;
}

static void collect(Clusters *all, const Spots *spots) {
  const Encounter *encounter = all->encounter;
  Spots *alike = find_alike(all->cluster, all->count, spots, ALIKE);
  if (!alike && all->count == MOST_CLUSTERS) alike = find_alike(all->cluster, all->count, spots, SIMILAR);
  if (alike) {
    join(alike, spots, encounter);
  } else if (all->count < MOST_CLUSTERS) {
    copy_spots(&all->cluster[all->count++], spots);
  } else {
    Spots *farthest = all->cluster;
    for (Spots *cluster = all->cluster; cluster < all->cluster + all->count; cluster++)
      if (start_separation(cluster, encounter) > start_separation(farthest, encounter)) farthest = cluster;
    if (start_separation(spots, encounter) < start_separation(farthest, encounter)) copy_spots(farthest, spots);
  }
}

static void find_edges(Plane *plane, const Facet *facet) {
  for (int i = 0; i < 3; i++)
    plane->outward[i] = cross(sub(facet->vertex[(i + 1) % 3], facet->vertex[i]), plane->normal);
}

// Whether a point is more than `distance` outside the prism that stands on the triangle.
static bool is_beside(const Plane *plane, const Facet *facet, Vec3 point, float distance) {
  bool beside = false;
  for (int i = 0; i < 3; i++) {
    float out = dot(plane->outward[i], sub(point, facet->vertex[i]));
    beside |= (out > 0) & (out * out > distance * distance * dot(plane->outward[i], plane->outward[i]));
  }
  return beside;
}

// Stretching by k at most multiplies the tangent of half a bend by k.
static float stretched_cosine(float cosine, float unevenness) {
  float rise = (1 - cosine) * unevenness * unevenness;
  return unevenness == 1 ? cosine : (1 + cosine - rise) / (1 + cosine + rise);
}

// Whether the surface can face along `normal` at the edge or vertex that has these corners.
static bool can_face(const Plane *plane, const Facet *facet, float unevenness, uint32_t corners, Vec3 normal) {
  float up = dot(normal, plane->normal);
  if (corners == 7) return up > 0;
  for (int i = 0; i < 3; i++) {
    uint32_t ends = 1u << i | 1u << (i + 1) % 3;
    if (corners & ~ends) continue;
    float out = dot(normal, plane->outward[i]) / length(plane->outward[i]);
    float limit = stretched_cosine(facet->source->edge_cosine[i], unevenness);
    if (out > 1e-3f && up < (limit - 1e-5f) * square_root(up * up + out * out)) return false;
  }
  return true;
}

static bool has_ridge(const Facet *facet, float unevenness) {
  const float *cosine = facet->source->edge_cosine;
  return stretched_cosine(minimum(minimum(cosine[0], cosine[1]), cosine[2]), unevenness) < FLAT;
}

static bool second_can_face(const Clusters *all, const Facet *facet, Gap gap) {
  if (!facet) return true;
  Plane plane = {.normal = triangle_normal(facet->vertex)};
  find_edges(&plane, facet);
  return -dot(gap.normal, plane.normal) > FLAT ||
         can_face(&plane, facet, all->unevenness[1], gap.corners[1], negate(gap.normal));
}

// Of two triangles, beyond which they are taken to pass beside each other.
static float deepest_overlap(const Encounter *encounter) {
  return minimum(2 * encounter->near + 0.02f * encounter->size, 0.25f * encounter->size);
}

// A guess at the normal where a ridge of one mesh meets another.
static Vec3 between_faces(Vec3 normal, const Facet *b_facet) {
  Vec3 between = sub(normal, triangle_normal(b_facet->vertex));
  return scale(between, 1 / length(between)); // never short, since triangles that face the same way do not meet
}

// A surface is solid from the front only. A triangle of another mesh counts until all of it is behind.
static bool is_behind(const Encounter *encounter, const Plane *plane, const Facet *facet, const Facet *b_facet) {
  if (!b_facet) return dot(plane->normal, facet->vertex[0]) > 0;
  Vec3 top = b_facet->vertex[triangle_support(b_facet->vertex, plane->normal)];
  return dot(plane->normal, sub(top, facet->vertex[0])) < -0.1f * encounter->near ||
         dot(plane->normal, triangle_normal(b_facet->vertex)) > SIMILAR;
}

// A sphere, or a capsule that stands on end, meets a triangle as one ball does. That needs no search and no clipping.
typedef struct Ball {
  Vec3 center;
  Vec3 stem; // along the capsule to its middle; zero for a sphere
  float radius;
  bool is_nearest; // as far as is known, no other part of the shape is nearer
} Ball;

static Ball ball_of(const Encounter *encounter, const Convex *b, Vec3 normal) {
  float lean = dot(b->axes.y, normal);
  bool on_end = b->geometry.kind == KEEL_SPHERE || (b->geometry.kind == KEEL_CAPSULE && absolute(lean) > ON_END);
  if (!on_end || is_like_ground(b->geometry, KEEL_MESH, encounter->size)) return (Ball){0};
  Vec3 stem = scale(b->axes.y, lean > 0 ? b->geometry.half.y : -b->geometry.half.y);
  return (Ball){sub(b->position, stem), stem, b->geometry.radius, true};
}

// Returns false if the nearest place is not on an edge, or not on the ball.
static bool ball_meets_edge(const Ball *ball, const Plane *plane, const Facet *facet, Gap *gap) {
  Vec3 offset = zero3();
  float least = NO_POINT;
  uint32_t corners = 0;
  for (int i = 0; i < 3; i++) {
    Vec3 from = sub(ball->center, facet->vertex[i]), edge = sub(facet->vertex[(i + 1) % 3], facet->vertex[i]);
    if (dot(plane->outward[i], from) <= 0) continue;
    float along = clamp(dot(from, edge) / dot(edge, edge), 0, 1);
    from = add_scaled(from, edge, -along);
    if (dot(from, from) >= least) continue;
    offset = from, least = dot(from, from);
    corners = (uint32_t)(along < 1) << i | (uint32_t)(along > 0) << (i + 1) % 3;
  }
  if (!corners || dot(offset, ball->stem) < 0 || least < 0.25f * ball->radius * ball->radius) return false;
  float distance = square_root(least);
  Vec3 normal = scale(offset, 1 / distance);
  *gap = (Gap){distance - ball->radius, normal, add_scaled(ball->center, normal, -ball->radius), {(uint8_t)corners}};
  return true;
}

// Starts the spots anew from where b is nearest a triangle that has a ridge. Returns false if there can be none.
static bool meet_ridge(const Clusters *all, const Plane *plane, const Facet *facet, const Convex *b,
                       const Facet *b_facet, bool beside, Ball *ball, Spots *spots) {
  const Encounter *encounter = all->encounter;
  Convex triangle = convex_triangle(facet->vertex);
  float share = spots->share;
  Gap gap;
  ball->center = add_scaled(ball->center, encounter->travel, share);
  ball->is_nearest = ball->is_nearest && !encounter->fast && ball_meets_edge(ball, plane, facet, &gap);
  if (!ball->is_nearest)
    gap = kl_approach(encounter, &triangle, b, b_facet ? between_faces(plane->normal, b_facet) : plane->normal, NULL,
                      &share);
  spots_start(spots, gap.normal, share);
  if (gap.distance >= spots_range(spots, encounter) || (b_facet && gap.distance < -deepest_overlap(encounter)))
    return false;
  bool square = dot(gap.normal, plane->normal) > FLAT;
  bool real = !square && can_face(plane, facet, all->unevenness[0], gap.corners[0], gap.normal) &&
              second_can_face(all, b_facet, gap);
  if (!real) spots->normal = plane->normal;
  // Whatever its normal, a body that has sunk in is pushed out.
  if (real || square || (!b_facet && gap.distance < -encounter->near))
    spots_add(spots, encounter, gap.point, gap.distance);
  return real || square || !beside;
}

// The middle of a convex shape that dwarfs the mesh says nothing of which triangles it is in front of, and along most
// of their normals it is all but endless. So the gap decides. Returns false if there can be no spots.
static bool meet_bulk(const Clusters *all, const Plane *plane, const Facet *facet, const Convex *b, Spots *spots) {
  const Encounter *encounter = all->encounter;
  Convex triangle = convex_triangle(facet->vertex);
  float share = spots->share;
  Gap gap = kl_approach(encounter, &triangle, b, kl_convex_guess(&triangle, b), NULL, &share);
  float facing = dot(gap.normal, plane->normal);
  spots_start(spots, gap.normal, share);
  if (gap.distance >= spots_range(spots, encounter) || facing < -0.01f) return false;
  if (facing > FLAT || gap.distance < -encounter->near ||
      can_face(plane, facet, all->unevenness[0], gap.corners[0], gap.normal))
    spots_add(spots, encounter, gap.point, gap.distance);
  else
    spots->normal = plane->normal;
  return spots->count || facing > SIMILAR;
}

// The ends of what lies over a triangle of a capsule's axis. Limbs lie on several at once, and kl_spots_clip would take
// far longer to find the same.
static void add_lying_capsule(Spots *spots, const Encounter *encounter, const Plane *plane, const Facet *facet,
                              const Convex *b) {
  Vec3 axis = scale(b->axes.y, 2 * b->geometry.half.y);
  Vec3 start = add_scaled(add_scaled(b->position, encounter->travel, spots->share), axis, -0.5f);
  float share[2] = {0, 1};
  UNROLLED
  for (int i = 0; i < 3; i++) {
    Vec3 outward = plane->outward[i];
    float inside =
        OVERHANG * encounter->size * largest(absolute3(outward)) - dot(outward, sub(start, facet->vertex[i]));
    keep_inside(inside, inside - dot(outward, axis), &share[0], &share[1]);
  }
  for (int i = 0; i < 2 && share[0] <= share[1]; i++) {
    Vec3 point = add_scaled(add_scaled(start, axis, share[i]), plane->normal, -b->geometry.radius);
    spots_add(spots, encounter, point, dot(sub(point, facet->vertex[0]), plane->normal));
  }
}

static void add_overlap(Spots *spots, const Encounter *encounter, const Plane *plane, const Facet *facet,
                        const Convex *b) {
  if (b->geometry.kind == KEEL_CAPSULE && !is_like_ground(b->geometry, KEEL_MESH, encounter->size) &&
      same3(spots->normal, plane->normal)) {
    add_lying_capsule(spots, encounter, plane, facet, b);
    return;
  }
  Vec3 room[3];
  Convex triangle = convex_triangle(facet->vertex),
         moved = kl_convex_moved(b, scale(encounter->travel, spots->share), room);
  kl_spots_clip(spots, encounter, &triangle, &moved);
}

static void meet_facet(void *context, const Facet *facet, const Convex *b, const Facet *b_facet) {
  Clusters *all = context;
  const Encounter *encounter = all->encounter;
  Plane plane = {.normal = triangle_normal(facet->vertex)};
  Vec3 normal = plane.normal;
  bool bulky = !b_facet && encounter->reach > 2 * encounter->size;
  if (is_zero(normal) || (!bulky && is_behind(encounter, &plane, facet, b_facet))) return;
  find_edges(&plane, facet);

  Ball ball = bulky ? (Ball){0} : ball_of(encounter, b, normal);
  Vec3 lowest = add_scaled(ball.is_nearest ? ball.center : kl_support(b, negate(normal)), normal, -b->geometry.radius);
  float height = dot(normal, sub(lowest, facet->vertex[0])), closing = -dot(encounter->travel, normal);
  if (height >= encounter->margin + maximum(closing, 0)) return;

  // Nothing can touch before the plane does. Going just past it puts a body that meets a ramp over the ramp.
  float past = height + ARRIVED * encounter->near, share = height > 0 && past < closing ? past / closing : 0;
  lowest = add_scaled(lowest, encounter->travel, share), height -= closing * share;
  Spots spots;
  spots_start(&spots, normal, share);
  // A triangle of another mesh that reaches far behind this one is beside it, like a wall that stands on a roof.
  float deepest = b_facet ? -deepest_overlap(encounter) : -NO_POINT;
  if (bulky) {
    if (!meet_bulk(all, &plane, facet, b, &spots)) return;
  } else if (height > deepest &&
             !is_beside(&plane, facet, lowest, OVERLAP * encounter->size + 0.02f * b->geometry.radius)) {
    spots_add(&spots, encounter, lowest, height);
  } else if (has_ridge(facet, all->unevenness[0])) {
    if (!meet_ridge(all, &plane, facet, b, b_facet, height <= deepest, &ball, &spots)) return;
  } else if (height <= deepest) {
    return;
  }
  if (spots.share > 0 && dot(encounter->travel, spots.normal) >= 0) return; // it has passed by
  if (!ball.is_nearest) add_overlap(&spots, encounter, &plane, facet, b);
  if (!spots.count || spots.nearest < deepest) return;
  spots.material[0] = facet->source->material;
  spots.material[1] = b_facet ? b_facet->source->material : 0;
  collect(all, &spots);
}

static float unevenness(Vec3 stretch) { return largest(stretch) / -largest(negate(stretch)); }

uint32_t kl_meet_mesh(const Encounter *encounter, Spots patches[MAX_PATCHES]) {
  Clusters all;
  all.encounter = encounter;
  all.unevenness[0] = unevenness(encounter->a.geometry.scale),
  all.unevenness[1] = unevenness(encounter->b.geometry.scale);
  all.count = 0;
  kl_visit_facets(encounter, encounter->margin, meet_facet, &all);

  uint32_t count = 0;
  for (uint32_t left = (1u << all.count) - 1; left;) {
    const Spots *nearest = NULL;
    for (uint32_t i = 0; i < all.count; i++)
      if (left >> i & 1 &&
          (!nearest || start_separation(&all.cluster[i], encounter) < start_separation(nearest, encounter)))
        nearest = &all.cluster[i];
    if (!nearest) break;
    left &= ~(1u << (nearest - all.cluster));
    Spots *alike = count < MAX_PATCHES ? NULL : find_alike(patches, count, nearest, SIMILAR);
    if (alike) join(alike, nearest, encounter);
    if (count < MAX_PATCHES) copy_spots(&patches[count++], nearest);
  }
  return count;
}
