// The points of a patch between two convex shapes, one pair in each lane.
//
// It gives the corners that collision/spots.c would, but without a branch: each edge of one feature is cut down to what
// lies over the other, and each corner of that other is tried against the first.
#include "collision/reduce.h"
#include "collision/solid.h"

// A feature as seen along the normal, which is z. Points beyond a lane's count repeat its last.
typedef struct Outline {
  Vec3 point[MAX_FEATURE_POINTS];
  Vec3 normal;
  Mask count;
  uint32_t most; // of any lane
} Outline;

// `axes` and `position` are the shape's, and `direction` is in its own axes.
static void find_outline(const Solid *solid, Vec3 direction, Axes axes, Vec3 position, Outline *outline) {
  Feature features[LANES];
  outline->most = 0;
  for (uint32_t lane = 0; lane < LANES; lane++) {
    kl_own_feature(&solid->geometry[lane], lane_of(direction, lane), &features[lane]);
    if (features[lane].count > outline->most) outline->most = features[lane].count;
  }
  Four fours[LANES];
  EACH_LANE (lane) fours[lane] = four_load(&features[lane].normal);
  Quat normal = lanes_from_fours(fours);
  outline->normal = from_axes(axes, xyz(normal)), outline->count = (Mask)normal.w;
  for (uint32_t i = 0; i < outline->most; i++) {
    EACH_LANE (lane)
      fours[lane] = four_load(&features[lane].point[i < features[lane].count ? i : features[lane].count - 1]);
    outline->point[i] = add(position, from_axes(axes, xyz(lanes_from_fours(fours))));
  }
}

static void swap_outlines(Outline *a, Outline *b, Mask swapped) {
  if (!any(swapped)) return;
  for (; a->most < b->most; a->most++) a->point[a->most] = a->point[a->most - 1];
  for (; b->most < a->most; b->most++) b->point[b->most] = b->point[b->most - 1];
  for (uint32_t i = 0; i <= a->most; i++) {
    Vec3 *first = i < a->most ? &a->point[i] : &a->normal, *second = i < a->most ? &b->point[i] : &b->normal;
    Vec3 held = *first;
    *first = choose3(swapped, *second, held), *second = choose3(swapped, held, *second);
  }
  Mask change = swapped & (a->count ^ b->count);
  a->count ^= change, b->count ^= change;
}

// The candidates of reduce.h, with the height of b's surface in w.
typedef struct Candidates {
  Real range;
  uint32_t count;
  Quat found[3 * MAX_FEATURE_POINTS + 4];
} Candidates;

// One that no lane wants takes no place.
INLINE void offer(Candidates *all, Mask valid, Vec3 place, Real separation) {
  valid &= separation < all->range;
  all->found[all->count] = (Quat){place.x, place.y, choose(valid, separation, splat(NO_POINT)), place.z};
  all->count += any(valid);
}

// How the base and the subject stand: the base is a's where `side` is 1, and b's where it is -1.
typedef struct Facing {
  Real side, radius_a, radius_b;
  Vec3 origin;           // a point of the base,
  Real slope_x, slope_y; // and how its plane rises from there
} Facing;

BULKY void offer_over_base(Candidates *all, const Facing *facing, Mask valid, Vec3 on_subject) {
  Real base = facing->origin.z + (facing->slope_x * (on_subject.x - facing->origin.x) +
                                  facing->slope_y * (on_subject.y - facing->origin.y));
  Real on_b = choose(facing->side > 0.0f, on_subject.z, base) - facing->radius_b;
  offer(all, valid, vec3(on_subject.x, on_subject.y, on_b),
        facing->side * (on_subject.z - base) - (facing->radius_a + facing->radius_b));
}

// The line that an edge lies on, as x and y of the inward normal and an offset in z. An edge of no length bars nothing.
INLINE Vec3 fence(Vec3 from, Vec3 to, Real side, Real overhang) {
  Real x = side * (from.y - to.y), y = side * (to.x - from.x);
  return vec3(x, y, overhang * maximum(absolute(x), absolute(y)) - (x * from.x + y * from.y));
}

INLINE Real inside_by(Vec3 fence, Vec3 point) { return fence.x * point.x + fence.y * point.y + fence.z; }

static void offer_edges(Candidates *all, const Facing *facing, Mask valid, const Outline *base, const Outline *subject,
                        Real overhang) {
  Vec3 fences[MAX_FEATURE_POINTS];
  for (uint32_t j = 0; j < base->most; j++)
    fences[j] = fence(base->point[j ? j - 1 : base->most - 1], base->point[j], facing->side, overhang);
  for (uint32_t i = 0; i < subject->most; i++) {
    Vec3 from = subject->point[i ? i - 1 : subject->most - 1], to = subject->point[i];
    Real enter = splat(0), leave = splat(1);
    for (uint32_t j = 0; j < base->most; j++)
      keep_inside(inside_by(fences[j], from), inside_by(fences[j], to), &enter, &leave);
    Mask some = valid & (subject->count > (int32_t)i) & (enter <= leave);
    offer_over_base(all, facing, some, add_scaled(from, sub(to, from), enter));
    offer_over_base(all, facing, some & (leave < 1.0f), add_scaled(from, sub(to, from), leave));
  }
}

static void offer_corners(Candidates *all, const Facing *facing, Mask valid, const Outline *base,
                          const Outline *subject) {
  valid &= facing->side * subject->normal.z < -0.01f;
  if (!any(valid)) return;
  Vec3 fences[MAX_FEATURE_POINTS];
  for (uint32_t j = 0; j < subject->most; j++)
    fences[j] = fence(subject->point[j ? j - 1 : subject->most - 1], subject->point[j], -facing->side, splat(0));
  Real inverse = 1.0f / choose(valid, subject->normal.z, splat(1));
  for (uint32_t i = 0; i < base->most; i++) {
    Vec3 corner = base->point[i];
    Real least = splat(0);
    for (uint32_t j = 0; j < subject->most; j++) least = minimum(least, inside_by(fences[j], corner));
    corner.z += dot(sub(subject->point[0], corner), subject->normal) * inverse;
    offer_over_base(all, facing, valid & (base->count > (int32_t)i) & (least >= 0.0f), corner);
  }
}

// The ends of what b's segment shares with a's, if they lie along each other.
static void offer_segments(Candidates *all, const Meeting *meeting, Mask valid, const Outline *a, const Outline *b) {
  Vec3 along = sub(a->point[1], a->point[0]), ends[2] = {sub(b->point[0], a->point[0]), sub(b->point[1], a->point[0])};
  Real start = along.x * ends[0].x + along.y * ends[0].y, end = along.x * ends[1].x + along.y * ends[1].y;
  Real whole = along.x * along.x + along.y * along.y, share[2] = {splat(0), splat(1)};
  keep_inside(start, end, &share[0], &share[1]);
  keep_inside(whole - start, whole - end, &share[0], &share[1]);
  for (int i = 0; i < 2; i++) {
    Vec3 between = add_scaled(ends[0], sub(ends[1], ends[0]), share[i]), place = add(a->point[0], between);
    between = add_scaled(between, along, -dot(between, along) / (dot(along, along) + 1e-30f));
    Mask near = square_root(between.x * between.x + between.y * between.y) < ALONGSIDE * meeting->size;
    place.z -= meeting->radius_b;
    offer(all, valid & near & (share[0] <= share[1]), place, between.z - (meeting->radius_a + meeting->radius_b));
  }
}

static void offer_overlap(Candidates *all, const Solids *solids, const Meeting *meeting, const Nearness *nearness,
                          Axes seen, Mask wanted) {
  Outline base, subject;
  Vec3 position = into_axes(seen, add_scaled(solids->position, meeting->travel, -nearness->share));
  find_outline(&solids->a, seen.z, transposed(seen), position, &base);
  find_outline(&solids->b, into_axes(solids->axes, negate(seen.z)), axes_within(seen, solids->axes), zero3(), &subject);
  Mask segments = wanted & (base.count == 2) & (subject.count == 2), swapped = base.normal.z <= STEEPEST;
  if (any(segments)) offer_segments(all, meeting, segments, &base, &subject);

  swap_outlines(&base, &subject, swapped & wanted & (subject.count > 2));
  Real side = choose(swapped, splat(-1), splat(1));
  wanted &= side * base.normal.z > STEEPEST;
  if (!any(wanted)) return;
  Real inverse = -1.0f / choose(wanted, base.normal.z, splat(1));
  Facing facing = {side,          meeting->radius_a,       meeting->radius_b,
                   base.point[0], base.normal.x * inverse, base.normal.y * inverse};
  offer_edges(all, &facing, wanted, &base, &subject, OVERHANG * meeting->size);
  offer_corners(all, &facing, wanted, &base, &subject);
}

void WIDE(kl_clip_solids)(const Solids *solids, const Meeting *meeting, const Nearness *nearness, Patch *patch) {
  patch_start(patch, nearness->normal, nearness->distance);
  Real closing = -dot(meeting->travel, nearness->normal);
  Candidates all;
  all.count = 0, all.range = meeting->margin + maximum(closing, splat(0)) * (1.0f - nearness->share);
  Mask touching = (nearness->distance < all.range) & ((nearness->share == 0.0f) | (closing > 0.0f));
  if (!any(touching)) return;

  Axes seen = axes_around(nearness->normal);
  Mask faces = touching & (minimum(largest(meeting->half_a), largest(meeting->half_b)) > 0.0f);
  if (any(faces)) offer_overlap(&all, solids, meeting, nearness, seen, faces);
  // The faces may meet only away from where the shapes are nearest.
  Real nearest = splat(NO_POINT);
  for (uint32_t i = 0; i < all.count; i++) nearest = minimum(nearest, all.found[i].z);
  offer(&all, touching & (nearest > nearness->distance + OFF_FACES * meeting->size), into_axes(seen, nearness->point),
        nearness->distance);

  Quat kept[MAX_POINTS];
  keep_four(all.found, all.count, meeting->size, meeting->near, kept);
  UNROLLED
  for (int i = 0; i < MAX_POINTS; i++) {
    patch->point[i] = from_axes(seen, vec3(kept[i].x, kept[i].y, kept[i].w));
    patch->separation[i] = kept[i].z;
    patch->count += only(kept[i].z < NO_POINT, splat(1));
  }
}
