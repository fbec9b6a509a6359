// Box against box, without a branch. Separating axes give the normal. Then the two faces that are most square to it
// are laid over each other as seen along it, and the corners of their overlap are the points. That one path serves
// face and edge contacts alike, as Ross Nordby showed in Bepu.
#include "collision/patch.h"
#include "collision/reduce.h"

// In parts of the smaller shape: by how much an axis must be better to win, so that a tie does not flicker.
static const float FACE_HANDICAP = 3e-4f, EDGE_HANDICAP = 1e-3f;

typedef struct Axis {
  Vec3 direction; // either way along it
  Real gap, merit;
} Axis;

INLINE void try_axis(Axis *best, Vec3 direction, Real gap, Real merit) {
  Mask better = merit > best->merit;
  *best =
      (Axis){choose3(better, direction, best->direction), choose(better, gap, best->gap), maximum(merit, best->merit)};
}

// The three axes across an edge of b and each edge of a. `side` and `other` are b's other two axes.
INLINE void try_edges(Axis *best, const Meeting *meeting, Vec3 edge, Vec3 side, Vec3 other, Real half_side,
                      Real half_other) {
  Real zero = splat(0);
  Vec3 directions[] = {{zero, -edge.z, edge.y}, {edge.z, zero, -edge.x}, {-edge.y, edge.x, zero}};
  Vec3 slant = absolute3(edge), half = meeting->half_a;
  Vec3 reach_a = vec3(half.y * slant.z + half.z * slant.y, half.z * slant.x + half.x * slant.z,
                      half.x * slant.y + half.y * slant.x);
  Vec3 reach_b = add_scaled(scale(absolute3(other), half_side), absolute3(side), half_other);
  Vec3 gaps = sub(sub(absolute3(cross(edge, meeting->offset)), reach_a), reach_b), square = multiply(edge, edge);
  Real gap[] = {gaps.x, gaps.y, gaps.z}, squares[] = {square.y + square.z, square.z + square.x, square.x + square.y};
  UNROLLED
  for (int i = 0; i < 3; i++) {
    Real inverse = 1.0f / square_root(maximum(squares[i], splat(1e-4f)));
    Real merit = choose(squares[i] > 1e-4f, gap[i] * inverse - EDGE_HANDICAP * meeting->size, splat(-NO_POINT));
    try_axis(best, scale(directions[i], inverse), gap[i] * inverse, merit);
  }
}

INLINE Vec3 picked_column(Pick pick, Vec3 x, Vec3 y, Vec3 z) { return choose3(pick.x, x, choose3(pick.y, y, z)); }

INLINE Axis best_axis(const Meeting *meeting) {
  Axes axes = meeting->axes;
  Vec3 half = meeting->half_b;
  Vec3 gaps_a = sub(sub(absolute3(meeting->offset), meeting->half_a), turned_extents(axes, half));
  Axis best = {picked_axis(pick_largest(gaps_a), splat(1)), largest(gaps_a), largest(gaps_a)};
  Vec3 reach_a = into_axes((Axes){absolute3(axes.x), absolute3(axes.y), absolute3(axes.z)}, meeting->half_a);
  Vec3 gaps_b = sub(sub(absolute3(into_axes(axes, meeting->offset)), reach_a), half);
  try_axis(&best, picked_column(pick_largest(gaps_b), axes.x, axes.y, axes.z), largest(gaps_b),
           largest(gaps_b) - FACE_HANDICAP * meeting->size);
  try_edges(&best, meeting, axes.x, axes.y, axes.z, half.y, half.z);
  try_edges(&best, meeting, axes.y, axes.z, axes.x, half.z, half.x);
  try_edges(&best, meeting, axes.z, axes.x, axes.y, half.x, half.y);
  return best;
}

// The candidates are the two ends of each edge of b's face, clipped to a's, and the corners of a's that lie under b's.
enum { CANDIDATES = 12 };

typedef struct Overlay {
  Vec3 center, side[2]; // b's face is center +- side[0] +- side[1]
  Real low_x, high_x, low_y, high_y;
  Real range;
} Overlay;

INLINE Quat candidate(const Overlay *overlay, Mask valid, Vec3 place) {
  return (Quat){place.x, place.y, choose(valid & (place.z < overlay->range), place.z, splat(NO_POINT)), splat(0)};
}

INLINE void find_candidates(const Overlay *overlay, Quat found[CANDIDATES]) {
  UNROLLED
  for (int i = 0; i < 2; i++) {
    Vec3 along = overlay->side[i];
    Real inverse_x = slope_inverse(along.x), inverse_y = slope_inverse(along.y);
    UNROLLED
    for (int j = 0; j < 2; j++) {
      Vec3 middle = j ? add(overlay->center, overlay->side[1 - i]) : sub(overlay->center, overlay->side[1 - i]);
      Real enter = splat(-1), leave = splat(1);
      clip_to_slab(middle.x, inverse_x, overlay->low_x, overlay->high_x, &enter, &leave);
      clip_to_slab(middle.y, inverse_y, overlay->low_y, overlay->high_y, &enter, &leave);
      found[4 * i + 2 * j] = candidate(overlay, enter <= leave, add_scaled(middle, along, enter));
      found[4 * i + 2 * j + 1] = candidate(overlay, enter <= leave, add_scaled(middle, along, leave));
    }
  }
  Vec3 p = overlay->side[0], q = overlay->side[1];
  Real inverse = 1.0f / (p.x * q.y - p.y * q.x);
  UNROLLED
  for (int i = 0; i < 4; i++) {
    Real x = i & 1 ? overlay->high_x : overlay->low_x, y = i & 2 ? overlay->high_y : overlay->low_y;
    Real dx = x - overlay->center.x, dy = y - overlay->center.y;
    Real s = (dx * q.y - dy * q.x) * inverse, t = (p.x * dy - p.y * dx) * inverse;
    found[8 + i] = candidate(overlay, maximum(absolute(s), absolute(t)) <= 1.0001f,
                             vec3(x, y, overlay->center.z + s * p.z + t * q.z));
  }
}

// Slides a vector along the normal into the plane z = 0. Its z becomes how far it slid.
INLINE Vec3 flatten(Vec3 v, Vec3 normal, Real inverse_z) {
  Real slid = v.z * inverse_z;
  return vec3(v.x - slid * normal.x, v.y - slid * normal.y, slid);
}

INLINE Mask grazes(Real center, Real reach, Real low, Real high, Real size) {
  Real skin = minimum(GRAZE * size, 0.25f * minimum(reach, high - low));
  return (center - reach > high - skin) | (center + reach < low + skin);
}

void WIDE(kl_collide_boxes)(const Meeting *meeting, Patch *patch) {
  Axis axis = best_axis(meeting);
  Vec3 normal = scale(axis.direction, sign_of(dot(axis.direction, meeting->offset)));
  patch_start(patch, normal, axis.gap);
  Real range = meeting_range(meeting, normal);
  if (!any(axis.gap < range)) return;

  Vec3 x = scale(meeting->axes.x, meeting->half_b.x), y = scale(meeting->axes.y, meeting->half_b.y);
  Vec3 z = scale(meeting->axes.z, meeting->half_b.z), facing = into_axes(meeting->axes, normal);
  Pick face_a = pick_largest(absolute3(normal)), face_b = pick_largest(absolute3(facing));
  Vec3 center = roll(face_a, scale(picked_column(face_b, x, y, z), -sign_of(picked(face_b, facing))));

  // From here the axes are rolled so that a's face is level.
  Vec3 up = roll(face_a, normal), half = roll(face_a, meeting->half_a), offset = roll(face_a, meeting->offset);
  Real level = sign_of(up.z) * half.z - offset.z, inverse_z = 1.0f / up.z, overhang = OVERHANG * meeting->size;
  Overlay overlay = {flatten(vec3(center.x, center.y, center.z - level), up, inverse_z),
                     {flatten(roll(face_a, picked_column(face_b, y, z, x)), up, inverse_z),
                      flatten(roll(face_a, picked_column(face_b, z, x, y)), up, inverse_z)},
                     -half.x - offset.x - overhang,
                     half.x - offset.x + overhang,
                     -half.y - offset.y - overhang,
                     half.y - offset.y + overhang,
                     range};
  Vec3 reach = add(absolute3(overlay.side[0]), absolute3(overlay.side[1]));
  Mask apart = (axis.gap >= range) | grazes(overlay.center.x, reach.x, overlay.low_x, overlay.high_x, meeting->size) |
               grazes(overlay.center.y, reach.y, overlay.low_y, overlay.high_y, meeting->size);
  overlay.range = choose(apart, splat(-NO_POINT), range);

  Quat found[CANDIDATES], kept[MAX_POINTS];
  find_candidates(&overlay, found);
  keep_four(found, CANDIDATES, meeting->size, splat(0), kept);
  UNROLLED
  for (int i = 0; i < MAX_POINTS; i++) {
    Mask present = kept[i].z < NO_POINT;
    Vec3 point = unroll(face_a, add_scaled(vec3(kept[i].x, kept[i].y, level), up, kept[i].z));
    patch->point[i] = choose3(present, point, zero3());
    patch->separation[i] = kept[i].z;
    patch->count += only(present, splat(1));
  }
}
