// Keels, rudders and propellers.
#include "fields/buoyancy.h"

// A flat blade's normal force is 1/2 density area (slope |u| + broadside |w|) w, for a flow u along it and w through
// it. At a small angle that is lift with the slope of a wing about twice as long as it is wide, and square on it is a
// plate's drag. Between them it stalls.
static const float LIFT_SLOPE = 3, BROADSIDE_DRAG = 1.2f;

static const float WATER = 1000;      // kg/m^3, that a propeller's thrust is given for
static const float BRAKING_SPEED = 1; // m/s, under which a braking propeller eases off

// The fluid at a part.
typedef struct Wash {
  float density; // times the share of the part that is in it
  Vec3 velocity; // of the part through it
} Wash;

static Wash wash_at(const Floater *floater, const Baths *baths, Vec3 arm, float height) {
  Wash wash = {0};
  Vec3 flow = zero3();
  float wet = 0, stir;
  for (const Bath *bath = baths->bath; bath < baths->bath + baths->count; bath++) {
    float share = minimum(0.5f + kl_bath_depth(bath, arm) / height, 1) - wet;
    if (share <= 0) continue;
    wet += share;
    wash.density += share * bath->fluid->density;
    flow = add_scaled(flow, kl_bath_flow(bath, NULL, arm, &stir), share);
  }
  wash.velocity = add_scaled(add(floater->velocity, cross(floater->spin, arm)), flow, -inverse_above(wet, 0));
  return wash;
}

// The force that a damper of some N s/m gives along a way. It is held to what would stop that point within the step if
// every part did as much, so that no size or speed is unstable.
static float damp(const Floater *floater, const KeelBoatDef *boat, Vec3 arm, Vec3 way, float damper, float speed) {
  Vec3 lever = cross(arm, way);
  float yield = 1 / floater->mass + dot(lever, spin_from(floater, lever));
  return -speed * minimum(damper, 1 / (yield * floater->time * (float)boat->part_count));
}

static Vec3 blade_force(const Floater *floater, const KeelBoatDef *boat, const KeelBoatPart *part, Vec3 arm,
                        Vec3 normal, Wash wash) {
  float through = dot(wash.velocity, normal), along = length(add_scaled(wash.velocity, normal, -through));
  float damper = 0.5f * wash.density * part->area * (LIFT_SLOPE * along + BROADSIDE_DRAG * absolute(through));
  return scale(normal, damp(floater, boat, arm, normal, damper, through));
}

// Thrust falls in a line with the speed of the flow. The brake runs the propeller against that flow.
static Vec3 propeller_force(const Floater *floater, const KeelBoatDef *boat, const KeelBoatPart *part, Vec3 arm,
                            Vec3 shaft, Wash wash) {
  KeelControls controls = controls_of(floater->state, floater->body);
  float full = part->thrust * wash.density / WATER, speed = dot(wash.velocity, shaft);
  float throttle = controls.throttle * (1 - controls.brake);
  float drive = full * throttle * clamp(1 - (throttle < 0 ? -speed : speed) / part->speed, 0, 1);
  float damper = full * controls.brake / maximum(absolute(speed), BRAKING_SPEED);
  return scale(shaft, drive + damp(floater, boat, arm, shaft, damper, speed));
}

bool kl_add_boat_parts(Floater *floater, const KeelBoatDef *boat, const Baths *baths) {
  KeelControls controls = controls_of(floater->state, floater->body);
  Vec3 center = floater->state->bodies.extent[floater->body].center_of_mass;
  bool driven = false;
  for (const KeelBoatPart *part = boat->parts; part < boat->parts + boat->part_count; part++) {
    Vec3 arm = rotate(floater->rotation, sub(part->position, center));
    Wash wash = wash_at(floater, baths, arm, square_root(part->area));
    if (wash.density == 0) continue;
    // To turn the bow toward +X, the stern must go the other way.
    float angle = part->kind == KEEL_BOAT_KEEL ? 0 : -controls.steer * part->steer_angle;
    Axes axes = axes_of(compose(floater->rotation, compose(part->rotation, kl_rotation_by(vec3(0, angle, 0)))));
    bool propels = part->kind == KEEL_BOAT_PROPELLER;
    Vec3 force = propels ? propeller_force(floater, boat, part, arm, axes.z, wash)
                         : blade_force(floater, boat, part, arm, axes.x, wash);
    floater->force = add(floater->force, force);
    floater->torque = add(floater->torque, cross(arm, force));
    driven |= propels && controls.throttle != 0;
  }
  return driven;
}
