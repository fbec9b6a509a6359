// Whether things may meet while their proxies hold, for a pair in each lane. This alone decides which pairs exist.
#include "collision/kernels.h"
#include "collision/margin.h"
#include "lanes/gather.h"

// Moves the items whose lanes are `kept` down to the end of those kept before, without a branch.
#define KEEP(items, total, rows, count, kept)                                                                          \
  for (uint32_t lane = 0; lane < (count); lane++)                                                                      \
  (items)[total] = (items)[(rows).at[lane]], (total) += (kept) >> lane & 1

INLINE uint32_t next_rows(Rows *rows, uint32_t first, uint32_t end) {
  *rows = ROWS_OF(lane, first + (uint32_t)lane < end ? first + (uint32_t)lane : end - 1);
  return end - first < LANES ? end - first : LANES;
}

// The way from the box that one centre may move in to the other's. `middle` is between theirs, and `path` is their half
// extents together.
INLINE Vec3 between_paths(Vec3 middle, Vec3 path) { return sub(middle, clamp3(middle, path)); }

uint32_t WIDE(kl_sift_bodies)(const State *state, BodyPair *pairs, uint32_t total) {
  const Bodies *all = &state->bodies;
  uint32_t left = 0;
  for (uint32_t first = 0; first < total; first += LANES) {
    Rows rows;
    uint32_t count = next_rows(&rows, first, total);
    Rows a = ROWS_OF(lane, pairs[rows.at[lane]].body[0]), b = ROWS_OF(lane, pairs[rows.at[lane]].body[1]);
    Quat room_a = GATHER(all->proxy, sweep, &a), room_b = GATHER(all->proxy, sweep, &b);
    Real radius_a = GATHER(all->extent, core_upper, &a).w, radius_b = GATHER(all->extent, core_upper, &b).w;
    Vec3 middle =
        add_scaled(gather_between(all->anchor, &a, all->anchor, &b), sub(xyz(room_b), xyz(room_a)), splat(0.5f));
    Vec3 apart = between_paths(middle, scale(add(absolute3(xyz(room_a)), absolute3(xyz(room_b))), splat(0.5f)));
    Real reach = 1.001f * ((radius_a + room_a.w) + (radius_b + room_b.w)) +
                 speculative_distance(2.0f * maximum(radius_a, radius_b), step_time(state));
    uint32_t kept = lane_bits(dot(apart, apart) <= reach * reach);
    KEEP(pairs, left, rows, count, kept);
  }
  return left;
}

// A shape as its body's proxy has it: a core in a box, swollen by a radius, and all within `size` of its centre. That
// centre is within `margin` of a box about `middle`, which is relative to the anchor.
typedef struct Roamer {
  Axes axes;
  Vec3 half, middle, path;
  Real radius, size, margin;
} Roamer;

static void gather_roamer(const State *state, const Rows *bodies, const Rows *shapes, Roamer *roamer) {
  const Form *forms = state->shapes.form;
  Quat turn = GATHER(state->bodies.proxy, rotation, bodies), room = GATHER(state->bodies.proxy, sweep, bodies);
  Quat core = GATHER(forms, half, shapes), place = GATHER(forms, position, shapes);
  Vec3 arm = rotate(turn, sub(xyz(place), xyz(GATHER(state->bodies.extent, center_of_mass, bodies))));
  Vec3 halfway = scale(xyz(room), splat(0.5f));
  *roamer = (Roamer){.axes = axes_of(compose(turn, GATHER(forms, rotation, shapes))),
                     .half = xyz(core),
                     .middle = add(arm, halfway),
                     .path = absolute3(halfway),
                     .radius = core.w,
                     .size = place.w,
                     .margin = room_margin(room.w, place.w, step_time(state))};
}

// Along a direction whose length is `unit`.
INLINE Real reach_along(const Roamer *roamer, Vec3 direction, Real unit) {
  Real core = dot(absolute3(into_axes(roamer->axes, direction)), roamer->half);
  return minimum(core + roamer->radius * unit, roamer->size * unit) + roamer->margin * unit;
}

INLINE Vec3 extents_of(const Roamer *roamer) {
  return room_extents(roamer->axes, roamer->half, roamer->radius, roamer->size, roamer->margin);
}

// The bounds come first, as the trees have them. Then the likeliest of the axes that can separate two turned boxes.
// Each test gives the same answer with the two swapped.
INLINE Mask may_meet(const Roamer *a, const Roamer *b, Vec3 between) {
  Vec3 middle = add(between, sub(b->middle, a->middle)), path = add(a->path, b->path),
       apart = between_paths(middle, path);
  Mask near = largest(sub(absolute3(apart), add(extents_of(a), extents_of(b)))) <= 0.0f;
  Vec3 axes[] = {apart, a->axes.x, a->axes.y, a->axes.z, b->axes.x, b->axes.y, b->axes.z, cross(a->axes.y, b->axes.y)};
  Real rounding = 1e-6f * (a->size + b->size);
  for (uint32_t i = 0; i < COUNT_OF(axes); i++) {
    Real unit = length(axes[i]), gap = absolute(dot(middle, axes[i])) - dot(path, absolute3(axes[i]));
    near &= gap <= (reach_along(a, axes[i], unit) + reach_along(b, axes[i], unit)) + rounding;
  }
  return near;
}

uint32_t WIDE(kl_pairs_may_meet)(const State *state, const Pair *pairs, const Rows *rows) {
  Roamer roamers[2];
  Rows bodies[2];
  for (int side = 0; side < 2; side++) {
    bodies[side] = ROWS_OF(lane, pairs[rows->at[lane]].body[side]);
    Rows shapes = ROWS_OF(lane, pairs[rows->at[lane]].shape[side]);
    gather_roamer(state, &bodies[side], &shapes, &roamers[side]);
  }
  const KeelPos *anchors = state->bodies.anchor;
  return lane_bits(may_meet(&roamers[0], &roamers[1], gather_between(anchors, &bodies[0], anchors, &bodies[1])));
}

uint32_t WIDE(kl_sift_shapes)(const State *state, Pair *pairs, uint32_t total) {
  uint32_t left = 0;
  for (uint32_t first = 0; first < total; first += LANES) {
    Rows rows;
    uint32_t count = next_rows(&rows, first, total), kept = WIDE(kl_pairs_may_meet)(state, pairs, &rows);
    KEEP(pairs, left, rows, count, kept);
  }
  return left;
}
