// Rays against one shape, in its axes.
#include "geometry/ray.h"

static const Passage NEVER = {1e30f, -1e30f}, ALWAYS = {-1e30f, 1e30f};

static bool enters(Passage passage, float limit) {
  return passage.enter >= 0 && passage.enter <= minimum(passage.leave, limit);
}

// Measured from the line's nearest point, since the usual discriminant loses its digits when the ball is far off
// (Haines and others, "Precision Improvements for Ray/Sphere Intersection"). The direction may have any length.
INLINE Passage ball_passage(float radius, Vec3 origin, Vec3 direction) {
  float square = dot(direction, direction);
  if (square < 1e-20f) return dot(origin, origin) <= radius * radius ? ALWAYS : NEVER;
  float inverse = 1 / square, middle = -dot(origin, direction) * inverse;
  Vec3 nearest = add_scaled(origin, direction, middle);
  float room = radius * radius - dot(nearest, nearest);
  if (room < 0) return NEVER;
  float half = square_root(room * inverse);
  return (Passage){middle - half, middle + half};
}

static Vec3 across(Vec3 v) { return vec3(v.x, 0, v.z); }

static bool touch_box(Vec3 half, Vec3 origin, Vec3 direction, float limit, Meeting *touch) {
  Vec3 entries;
  Passage passage = box_passage(half, origin, steepness3(direction), &entries);
  if (!enters(passage, limit)) return false;
  Vec3 face = entries.x == passage.enter ? vec3(1, 0, 0) : entries.y == passage.enter ? vec3(0, 1, 0) : vec3(0, 0, 1);
  *touch = (Meeting){.distance = passage.enter, .normal = dot(face, direction) > 0 ? negate(face) : face};
  // One that only skims a face does not enter.
  return dot(face, direction) != 0;
}

// `origin` is from the centre of the ball that is met.
static bool touch_ball(float radius, Vec3 origin, Vec3 direction, float limit, Meeting *touch) {
  Passage passage = ball_passage(radius, origin, direction);
  if (!enters(passage, limit)) return false;
  Vec3 outward = add_scaled(origin, direction, passage.enter);
  *touch = (Meeting){.distance = passage.enter, .normal = is_zero(outward) ? negate(direction) : outward};
  return true;
}

// A line that enters the endless tube beyond a cap can reach the rest only through that cap's ball.
static bool touch_capsule(const Geometry *shape, Vec3 origin, Vec3 direction, float limit, Meeting *touch) {
  Passage tube = ball_passage(shape->radius, across(origin), across(direction));
  if (tube.enter > tube.leave) return false;
  float height = clamp(origin.y + tube.enter * direction.y, -shape->half.y, shape->half.y);
  if (absolute(height) == shape->half.y)
    return touch_ball(shape->radius, sub(origin, vec3(0, height, 0)), direction, limit, touch);
  return touch_ball(shape->radius, across(origin), across(direction), limit, touch);
}

static bool touch_cylinder(Vec3 half, Vec3 origin, Vec3 direction, float limit, Meeting *touch) {
  Passage tube = ball_passage(half.x, across(origin), across(direction));
  float steep = steepness(direction.y), low = (-half.y - origin.y) * steep, high = (half.y - origin.y) * steep;
  Passage passage = {maximum(tube.enter, minimum(low, high)), minimum(tube.leave, maximum(low, high))};
  if (!enters(passage, limit)) return false;
  if (passage.enter == tube.enter) return touch_ball(half.x, across(origin), across(direction), limit, touch);
  *touch = (Meeting){.distance = passage.enter, .normal = vec3(0, steep > 0 ? -1 : 1, 0)};
  return direction.y != 0;
}

// Scaling keeps shares of the travel, and takes normals the other way.
static bool touch_asset(const Geometry *shape, Vec3 origin, Vec3 direction, float limit, Meeting *touch) {
  Vec3 shrink = inverse3(shape->scale);
  AssetHit hit;
  if (!kl_asset_ray(shape->asset, multiply(origin, shrink), multiply(direction, shrink), limit, &hit)) return false;
  *touch = (Meeting){hit.fraction, multiply(hit.normal, shrink), zero3(), hit.triangle, hit.material};
  return true;
}

bool kl_ray_touch(const Geometry *shape, Vec3 origin, Vec3 direction, float limit, Meeting *touch) {
  switch (shape->kind) {
  case KEEL_BOX: return touch_box(shape->half, origin, direction, limit, touch);
  case KEEL_SPHERE: return touch_ball(shape->radius, origin, direction, limit, touch);
  case KEEL_CAPSULE: return touch_capsule(shape, origin, direction, limit, touch);
  case KEEL_CYLINDER: return touch_cylinder(shape->half, origin, direction, limit, touch);
  default: return touch_asset(shape, origin, direction, limit, touch);
  }
}
