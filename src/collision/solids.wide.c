// The collider for any two convex shapes, one pair in each lane: loading them, and joining the search to the clipping.
#include "collision/general.h"
#include "collision/solid.h"

// Floats can part two shapes cleanly only if neither is more than this many times the other.
static const float MOST_UNEVEN = 12;

static void load_vertices(Solid *solid, const Vertices hulls[LANES], const Four scales[LANES]) {
  Vec3 stretch = xyz(lanes_from_fours(scales));
  for (uint32_t first = 0; first < solid->vertex_count; first += 4) {
    Real along[3][4];
    for (int axis = 0; axis < 3; axis++) {
      Four fours[LANES];
      EACH_LANE (lane) fours[lane] = four_load(hulls[lane].along[axis] + (first < hulls[lane].count ? first : 0));
      unpack(lanes_from_fours(fours), along[axis]);
    }
    UNROLLED
    for (uint32_t i = 0; i < 4; i++)
      solid->vertex[first + i] = multiply(vec3(along[0][i], along[1][i], along[2][i]), stretch);
  }
}

// Returns the lanes with a hull that has too many vertices.
static Mask load_solid(const State *state, const Rows *contacts, int side, Vec3 half, Solid *solid) {
  static const float zeros[4], *const nothing[3] = {zeros, zeros, zeros};
  Vertices hulls[LANES];
  Four scales[LANES];
  Mask kinds, counts;
  solid->vertex_count = 0;
  for (uint32_t lane = 0; lane < LANES; lane++) {
    Geometry *geometry = &solid->geometry[lane];
    *geometry = shape_geometry(&state->shapes, state->contacts.pair[contacts->at[lane]].shape[side]);
    geometry->half = lane_of(half, lane);
    Vertices *hull = &hulls[lane];
    *hull = geometry->kind == KEEL_HULL ? kl_hull_vertices(geometry->asset) : (Vertices){nothing, 0};
    kinds[lane] = (int32_t)geometry->kind, counts[lane] = (int32_t)hull->count;
    scales[lane] = (Four){geometry->scale.x, geometry->scale.y, geometry->scale.z, 0};
    if (hull->count <= MOST_VERTICES && hull->count > solid->vertex_count) solid->vertex_count = hull->count;
  }
  solid->half = half;
  solid->is_cylinder = kinds == KEEL_CYLINDER;
  solid->is_hull = (counts > 0) & (counts <= MOST_VERTICES);
  if (solid->vertex_count) load_vertices(solid, hulls, scales);
  return counts > MOST_VERTICES;
}

// Only the part of a box that b can come near matters, and likewise of a cylinder's length. So ground of any size
// becomes a shape of about b's. Returns the half extents of what is left.
INLINE Vec3 crop(const State *state, const Rows *contacts, const Meeting *meeting, Vec3 *position) {
  Mask kinds;
  EACH_LANE (lane) kinds[lane] = (int32_t)state->shapes.surface[state->contacts.pair[contacts->at[lane]].shape[0]].kind;
  Vec3 half = meeting->half_a;
  Vec3 reach = add(uniform(2.0f * (length(meeting->half_b) + meeting->radius_b)), absolute3(meeting->travel));
  Vec3 middle = clamp3(meeting->offset, half), low = sub(negate(half), meeting->offset);
  Vec3 high = sub(half, meeting->offset), beside = sub(middle, meeting->offset);
  Vec3 lower = maximum3(low, sub(beside, reach)), upper = minimum3(high, add(beside, reach));
  Mask across = kinds == KEEL_BOX, along = across | (kinds == KEEL_CYLINDER);
  Vec3 center = scale(add(lower, upper), splat(0.5f)), kept = scale(sub(upper, lower), splat(0.5f));
  *position = vec3(choose(across, center.x, -meeting->offset.x), choose(along, center.y, -meeting->offset.y),
                   choose(across, center.z, -meeting->offset.z));
  return vec3(choose(across, kept.x, half.x), choose(along, kept.y, half.y), choose(across, kept.z, half.z));
}

// From a's nearest point if that is known to be on a box, else from its centre.
INLINE Vec3 first_normal(const Solids *solids, Vec3 guess) {
  Vec3 offset = negate(solids->position), outward = sub(offset, clamp3(offset, solids->a.half));
  offset = choose3(~(solids->a.is_hull | solids->a.is_cylinder) & (dot(outward, outward) > 1e-12f), outward, offset);
  offset = choose3(dot(offset, offset) > 1e-12f, offset, vec3(splat(0), splat(1), splat(0)));
  guess = choose3(dot(guess, guess) > 0.25f, guess, offset);
  return scale(guess, 1.0f / length(guess));
}

Real WIDE(kl_collide_solids)(State *state, const Rows *contacts, const Meeting *meeting, Vec3 guess, Patch *patch) {
  Solids solids;
  solids.axes = meeting->axes;
  Mask unsettled = load_solid(state, contacts, 0, crop(state, contacts, meeting, &solids.position), &solids.a) |
                   load_solid(state, contacts, 1, meeting->half_b, &solids.b);
  unsettled |= largest(solids.a.half) > MOST_UNEVEN * meeting->size;

  Witness *witnesses = state->contacts.witness;
  Mask witness[3];
  EACH_LANE (lane)
    for (int i = 0; i < 3; i++) {
      const uint16_t *vertex = witnesses[contacts->at[lane]].vertex[i];
      witness[i][lane] = (int32_t)(vertex[0] | (uint32_t)vertex[1] << 16);
    }
  Nearness nearness = {.normal = first_normal(&solids, guess), .share = choose(unsettled, splat(1), splat(0))};
  unsettled |= WIDE(kl_search_solids)(&solids, meeting, witness, &nearness);

  Witness found[LANES];
  for (uint32_t lane = 0; lane < LANES; lane++) {
    for (int i = 0; i < 3; i++)
      found[lane].vertex[i][0] = (uint16_t)witness[i][lane],
      found[lane].vertex[i][1] = (uint16_t)((uint32_t)witness[i][lane] >> 16);
    if (!unsettled[lane]) continue;
    found[lane] = witnesses[contacts->at[lane]];
    Closest closest = kl_find_closest(state, contacts->at[lane], &found[lane]);
    set_lane(&nearness.normal, lane, closest.normal), set_lane(&nearness.point, lane, closest.point);
    nearness.distance[lane] = closest.distance, nearness.share[lane] = closest.share;
  }
  EACH_LANE (lane) witnesses[contacts->at[lane]] = found[lane];
  WIDE(kl_clip_solids)(&solids, meeting, &nearness, patch);
  return nearness.share;
}
