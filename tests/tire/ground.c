// Ground made of a few solids.
#include "tire/ground.h"

Ground flat_ground(void) { return (Ground){{{{0, -1, 0}, {1e4, 1, 1e4}, IDENTITY, 0}}, 1}; }

Ground kerb_ground(double height, double heading) {
  Ground ground = flat_ground();
  KeelQuat rotation = turn(AXIS_Y, heading);
  ground.obstacles[ground.count++] = (Obstacle){rotate(rotation, vector(0, 0, 5)), {5, height, 5}, rotation, 0};
  return ground;
}

Ground stone_ground(double radius) {
  Ground ground = flat_ground();
  ground.obstacles[ground.count++] = (Obstacle){.rotation = IDENTITY, .radius = radius};
  return ground;
}

static double obstacle_distance(const Obstacle *obstacle, Vector point) {
  Vector p = unrotate(obstacle->rotation, subtract(point, obstacle->center));
  Vector out = subtract(vector(fabs(p.x), fabs(p.y), fabs(p.z)), obstacle->half_size);
  double outside = length(vector(fmax(out.x, 0), fmax(out.y, 0), fmax(out.z, 0)));
  return outside + fmin(fmax(out.x, fmax(out.y, out.z)), 0) - obstacle->radius;
}

double ground_distance(const Ground *ground, Vector point) {
  double least = INFINITY;
  for (int i = 0; i < ground->count; i++) least = fmin(least, obstacle_distance(&ground->obstacles[i], point));
  return least;
}

// These two give the fraction at which the ray enters, or NaN.
static double enter_ball(double radius, Vector origin, Vector travel, Vector *normal) {
  double a = dot(travel, travel), b = dot(origin, travel), c = dot(origin, origin) - radius * radius;
  double fraction = (-b - sqrt(b * b - a * c)) / a;
  *normal = scale(add(origin, scale(travel, fraction)), 1 / radius);
  return fraction;
}

static double enter_box(Vector half_size, Vector origin, Vector travel, Vector *normal) {
  const Vector axes[] = {AXIS_X, AXIS_Y, AXIS_Z};
  double enter = -INFINITY, leave = INFINITY;
  for (int i = 0; i < 3; i++) {
    double speed = dot(travel, axes[i]), start = dot(origin, axes[i]);
    double side = copysign(dot(half_size, axes[i]), speed), near = (-side - start) / speed;
    if (near > enter) enter = near, *normal = scale(axes[i], -copysign(1, speed));
    leave = fmin(leave, (side - start) / speed);
  }
  return enter <= leave ? enter : NAN;
}

void ground_cast(const Ground *ground, KeelTireRay ray, KeelTireHit *hit) {
  for (int i = 0; i < ground->count; i++) {
    const Obstacle *obstacle = &ground->obstacles[i];
    Vector origin = unrotate(obstacle->rotation, subtract(ray.origin, obstacle->center));
    Vector travel = unrotate(obstacle->rotation, widen(ray.travel)), normal = ZERO;
    double fraction = obstacle->radius > 0 ? enter_ball(obstacle->radius, origin, travel, &normal)
                                           : enter_box(obstacle->half_size, origin, travel, &normal);
    if (fraction >= 0 && fraction < hit->fraction)
      *hit = (KeelTireHit){(float)fraction, narrow(rotate(obstacle->rotation, normal))};
  }
}
