// The points of a patch between two convex shapes.
#include "collision/encounter.h"
#include "collision/margin.h"
#include "collision/reduce.h"

// In parts of the smaller shape: how far a facet on a large round shape may stand above its true surface.
static const float FACET_DEPTH = 1e-3f;

// Ground that is this many times larger again is all but flat under a body.
static const float ALL_BUT_FLAT = 16;

typedef struct Polygon {
  uint32_t count;
  Vec3 point[2 * MAX_FEATURE_POINTS];
} Polygon;

// Keeps what lies on the side where dot(inward, point) + offset >= 0 (Sutherland and Hodgman). Two points are a
// segment.
INLINE void clip(const Polygon *from, Vec3 inward, float offset, Polygon *to) {
  to->count = 0;
  Vec3 last = from->point[from->count - 1];
  float last_height = dot(inward, last) + offset;
  for (uint32_t i = 0; i < from->count && to->count + 2 <= COUNT_OF(to->point); i++) {
    Vec3 point = from->point[i];
    float height = dot(inward, point) + offset;
    if ((height < 0) != (last_height < 0) && (from->count > 2 || i))
      to->point[to->count++] = add_scaled(last, sub(point, last), last_height / (last_height - height));
    if (height >= 0) to->point[to->count++] = point;
    last = point, last_height = height;
  }
}

// The part of `subject` that lies over `base`, looking along `up`. One of the two polygons is returned.
static const Polygon *overlap(const Feature *base, const Feature *subject, Vec3 up, float overhang, Polygon two[2]) {
  Polygon *from = &two[0], *to = &two[1];
  from->count = subject->count;
  for (uint32_t i = 0; i < subject->count; i++) from->point[i] = subject->point[i];
  Vec3 last = base->point[base->count - 1];
  for (uint32_t i = 0; i < base->count && from->count; i++) {
    Vec3 edge = sub(base->point[i], last),
         inward = base->count > 2 ? cross(up, edge) : add_scaled(edge, up, -dot(edge, up));
    clip(from, inward, overhang * largest(absolute3(inward)) - dot(inward, last), to);
    Polygon *clipped = to;
    to = from, from = clipped;
    last = base->point[i];
  }
  return from;
}

static void add_along_segments(Spots *spots, const Encounter *encounter, const Feature *a, const Feature *b,
                               const float radius[2]) {
  Vec3 along = sub(a->point[1], a->point[0]), normal = spots->normal;
  Polygon two[2];
  const Polygon *shared = overlap(a, b, normal, 0, two);
  for (uint32_t i = 0; i < shared->count; i++) {
    Vec3 between = sub(shared->point[i], a->point[0]);
    between = add_scaled(between, along, -dot(between, along) / dot(along, along));
    float height = dot(between, normal), aside = length(add_scaled(between, normal, -height));
    if (aside < ALONGSIDE * encounter->size)
      spots_add(spots, encounter, add_scaled(shared->point[i], normal, -radius[1]), height - radius[0] - radius[1]);
  }
}

static float facet_width(const Encounter *encounter, const Convex *round) {
  return square_root(2 * FACET_DEPTH * encounter->size * round_radius(round->geometry));
}

Vec3 kl_ground_normal(const Encounter *encounter, Vec3 normal, float share) {
  const Convex *a = &encounter->a;
  if (!is_like_ground(a->geometry, encounter->b.geometry.kind, ALL_BUT_FLAT * encounter->size)) return normal;
  Vec3 up = sub(scale(encounter->travel, share), a->position);
  up.y -= clamp(up.y, -a->geometry.half.y, a->geometry.half.y);
  up = scale(up, inverse_above(length(up), 1e-12f));
  return length(sub(up, normal)) * round_radius(a->geometry) < 2 * encounter->size ? up : normal;
}

void kl_spots_clip(Spots *spots, const Encounter *encounter, const Convex *a, const Convex *b) {
  bool a_is_ground = is_like_ground(a->geometry, b->geometry.kind, encounter->size);
  bool b_is_ground = is_like_ground(b->geometry, a->geometry.kind, encounter->size);
  if ((a->geometry.kind == KEEL_SPHERE && !a_is_ground) || (b->geometry.kind == KEEL_SPHERE && !b_is_ground)) return;
  Vec3 normal = spots->normal;
  Feature on_a, on_b;
  kl_feature(a, normal, &on_a);
  kl_feature(b, negate(normal), &on_b);
  if (a_is_ground) kl_flatten(a, normal, facet_width(encounter, a), &on_a);
  if (b_is_ground) kl_flatten(b, negate(normal), facet_width(encounter, b), &on_b);
  float radius[2] = {a->geometry.radius, b->geometry.radius};
  if (on_a.count == 2 && on_b.count == 2) add_along_segments(spots, encounter, &on_a, &on_b, radius);
  bool base_is_a = dot(on_a.normal, normal) > STEEPEST;
  const Feature *base = base_is_a ? &on_a : &on_b;
  Vec3 up = base_is_a ? normal : negate(normal);
  float slope = dot(base->normal, up);
  if (slope <= STEEPEST) return;

  // Clipping gives only blends of the corners, so it is no use if even the lowest is out of range.
  const Feature *subject = base_is_a ? &on_b : &on_a;
  float lowest = NO_POINT;
  for (uint32_t i = 0; i < subject->count; i++)
    lowest = minimum(lowest, dot(sub(subject->point[i], base->point[0]), base->normal));
  if (lowest / slope - radius[0] - radius[1] >= spots_range(spots, encounter)) return;

  Polygon two[2];
  const Polygon *shared = overlap(base, subject, up, OVERHANG * encounter->size, two);
  for (uint32_t i = 0; i < shared->count; i++) {
    float height = dot(sub(shared->point[i], base->point[0]), base->normal) / slope;
    spots_add(spots, encounter, add_scaled(shared->point[i], normal, base_is_a ? -radius[1] : height - radius[1]),
              height - radius[0] - radius[1]);
  }
}

void kl_spots_reduce(Spots *spots, const Encounter *encounter) {
  if (spots->count <= 1) return;
  Axes axes = axes_around(spots->normal);
  Quat found[MAX_SPOTS], kept[MAX_POINTS], chosen[MAX_POINTS];
  for (uint32_t i = 0; i < spots->count; i++)
    found[i] = (Quat){dot(axes.x, xyz(spots->spot[i])), dot(axes.y, xyz(spots->spot[i])), spots->spot[i].w, (float)i};
  keep_four(found, spots->count, encounter->size, encounter->near, kept);
  uint32_t count = 0;
  for (; count < MAX_POINTS && kept[count].z < NO_POINT; count++) chosen[count] = spots->spot[(int)kept[count].w];
  for (spots->count = 0; spots->count < count; spots->count++) spots->spot[spots->count] = chosen[spots->count];
}

Gap kl_approach(const Encounter *encounter, const Convex *a, const Convex *b, Vec3 guess, Witness *witness,
                float *share) {
  float arrived = ARRIVED * encounter->near, speed = length(encounter->travel);
  for (int advances = 0;; advances++) {
    Vec3 room[3];
    Convex moved = kl_convex_moved(b, scale(encounter->travel, *share), room);
    float range = encounter->margin + speed * (1 - *share);
    Gap gap = witness ? kl_convex_gap_again(a, &moved, guess, range, witness) : kl_convex_gap(a, &moved, guess, range);
    float closing = -dot(encounter->travel, gap.normal);
    if (!encounter->fast || advances == MOST_ADVANCES || gap.distance <= arrived ||
        gap.distance >= closing * (1 - *share))
      return gap;
    *share += (gap.distance - 0.5f * arrived) / closing;
    guess = gap.normal;
  }
}
