// Spheres and capsules against each other and against boxes. Each gives its nearest point, and a capsule that lies
// along the other shape gives the two ends of the stretch that they share.
#include "collision/patch.h"

// Cores nearer than this, in parts of the smaller shape, give no direction.
static const float COINCIDENT = 1e-4f;

// An end that is nearer than this to the nearest point, in parts of the capsule's core, adds nothing.
static const float SAME_POINT = 0.1f;

// `along` is how far along b's core the point is.
INLINE void add_on_capsule(Patch *patch, const Meeting *meeting, int earlier, Mask wanted, Real along,
                           Real separation) {
  Vec3 point = add_scaled(scale(meeting->axes.y, along), patch->normal, -meeting->radius_b);
  patch_add(patch, earlier, wanted & (separation < meeting_range(meeting, patch->normal)), point, separation);
}

INLINE Mask is_distinct(const Meeting *meeting, Real end, Real nearest) {
  return absolute(end - nearest) > SAME_POINT * meeting->half_b.y;
}

// From the nearest point of a's core to the point `along` b's.
INLINE Vec3 from_core(const Meeting *meeting, Real along) {
  Vec3 point = add_scaled(meeting->offset, meeting->axes.y, along);
  return sub(point, clamp3(point, meeting->half_a));
}

void WIDE(kl_collide_rounds)(const Meeting *meeting, Patch *patch) {
  // The nearest points of two segments (Ericson, "Real-Time Collision Detection", 5.1.9). a's lies along Y.
  Vec3 axis = meeting->axes.y, offset = meeting->offset;
  Real half_a = meeting->half_a.y, half_b = meeting->half_b.y, radii = meeting->radius_a + meeting->radius_b;
  Real lead = dot(offset, axis), sine_squared = axis.x * axis.x + axis.z * axis.z;
  Real unclamped = offset.y * sine_squared - axis.y * (offset.x * axis.x + offset.z * axis.z);
  Real on_a = clamp(unclamped * inverse_above(sine_squared, splat(1e-10f)), -half_a, half_a);
  Real nearest = clamp(on_a * axis.y - lead, -half_b, half_b);
  Vec3 between = from_core(meeting, nearest);
  Real distance = length(between);

  // Cores that cross are parted at right angles to both.
  Real across = inverse_above(square_root(sine_squared), splat(1e-3f));
  Vec3 aside =
      choose3(across > 0.0f, vec3(axis.z * across, splat(0), -axis.x * across), vec3(splat(1), splat(0), splat(0)));
  Real inverse = inverse_above(distance, COINCIDENT * meeting->size);
  patch_start(patch, choose3(inverse > 0.0f, scale(between, inverse), aside), distance - radii);
  add_on_capsule(patch, meeting, 0, ~(Mask){0}, nearest, patch->gap);

  Mask alongside = (half_a > 0.0f) & (half_b > 0.0f) & (sine_squared < 0.05f);
  if (!any(alongside)) return;
  Real ends[2] = {-half_b, half_b};
  clip_to_slab(offset.y, slope_inverse(axis.y), -half_a, half_a, &ends[0], &ends[1]);
  UNROLLED
  for (int i = 0; i < 2; i++) {
    Mask wanted = alongside & (ends[0] < ends[1]) & is_distinct(meeting, ends[i], nearest);
    add_on_capsule(patch, meeting, 1 + i, wanted, ends[i], length(from_core(meeting, ends[i])) - radii);
  }
}

// Starts a patch with the ball at one point of b's core. From inside the box, the whole core leaves by the face
// that takes the least movement.
INLINE void start_with_ball(const Meeting *meeting, Patch *patch, Real along) {
  Vec3 point = add_scaled(meeting->offset, meeting->axes.y, along), between = from_core(meeting, along);
  Real distance = length(between), inverse = inverse_above(distance, COINCIDENT * meeting->size);
  Vec3 reach = add_scaled(meeting->half_a, absolute3(meeting->axes.y), meeting->half_b.y);
  Pick face = pick_largest(sub(absolute3(meeting->offset), reach));
  Real side = sign_of(picked(face, meeting->offset));
  Mask outside = inverse > 0.0f;
  patch_start(patch, choose3(outside, scale(between, inverse), picked_axis(face, side)),
              choose(outside, distance, side * picked(face, point) - picked(face, meeting->half_a)) -
                  meeting->radius_b);
  add_on_capsule(patch, meeting, 0, ~(Mask){0}, along, patch->gap);
}

void WIDE(kl_collide_box_sphere)(const Meeting *meeting, Patch *patch) { start_with_ball(meeting, patch, splat(0)); }

// The squared distance to a box is convex along a line, and its slope is straight between the places where the line
// crosses the planes of the faces. So bracket the slope's root among those, and interpolate.
INLINE Real nearest_to_box(const Meeting *meeting, Vec3 inverses) {
  Real half = meeting->half_b.y, low = -half, high = half;
  Real low_slope = dot(from_core(meeting, low), meeting->axes.y);
  Real high_slope = dot(from_core(meeting, high), meeting->axes.y);
  Vec3 near = multiply(sub(negate(meeting->half_a), meeting->offset), inverses);
  Vec3 far = multiply(sub(meeting->half_a, meeting->offset), inverses);
  Real crossings[] = {near.x, near.y, near.z, far.x, far.y, far.z};
  UNROLLED
  for (int i = 0; i < 6; i++) {
    Real along = clamp(crossings[i], -half, half), slope = dot(from_core(meeting, along), meeting->axes.y);
    Mask raises = (slope <= 0.0f) & (along > low), lowers = (slope >= 0.0f) & (along < high);
    low = choose(raises, along, low), low_slope = choose(raises, slope, low_slope);
    high = choose(lowers, along, high), high_slope = choose(lowers, slope, high_slope);
  }
  Real inverse = inverse_above(high_slope - low_slope, splat(1e-20f));
  Real share = choose(inverse > 0.0f, clamp(-low_slope * inverse, splat(0), splat(1)), splat(0.5f));
  return low + share * (high - low);
}

void WIDE(kl_collide_box_capsule)(const Meeting *meeting, Patch *patch) {
  Vec3 axis = meeting->axes.y, offset = meeting->offset, half = meeting->half_a;
  Vec3 inverses = vec3(slope_inverse(axis.x), slope_inverse(axis.y), slope_inverse(axis.z));
  Real nearest = nearest_to_box(meeting, inverses);
  start_with_ball(meeting, patch, nearest);

  // The stretch that lies over the face or along the edge that the normal stands on.
  Vec3 normal = patch->normal, slant = absolute3(normal);
  Vec3 sides = vec3(choose(slant.x < 0.2f, half.x, splat(NO_POINT)), choose(slant.y < 0.2f, half.y, splat(NO_POINT)),
                    choose(slant.z < 0.2f, half.z, splat(NO_POINT)));
  Real ends[2] = {-meeting->half_b.y, meeting->half_b.y};
  clip_to_slab(offset.x, inverses.x, -sides.x, sides.x, &ends[0], &ends[1]);
  clip_to_slab(offset.y, inverses.y, -sides.y, sides.y, &ends[0], &ends[1]);
  clip_to_slab(offset.z, inverses.z, -sides.z, sides.z, &ends[0], &ends[1]);
  UNROLLED
  for (int i = 0; i < 2; i++) {
    Vec3 between = from_core(meeting, ends[i]);
    Real distance = length(between), height = dot(add_scaled(offset, axis, ends[i]), normal) - dot(half, slant);
    Mask sunk = height <= 0.0f, agrees = dot(between, normal) > 0.95f * distance;
    Mask wanted = (ends[0] < ends[1]) & is_distinct(meeting, ends[i], nearest) & (agrees | sunk);
    add_on_capsule(patch, meeting, 1 + i, wanted, ends[i], choose(sunk, height, distance) - meeting->radius_b);
  }
}
