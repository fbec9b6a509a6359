// What fluids do to a boat: the drag of its hull, and its keels, rudders and propellers.
#include "fields/boats.h"

// A flat blade's normal force is 1/2 density area (slope |u| + broadside |w|) w, for a flow u along it and w through
// it. At a small angle that is lift with the slope of a wing about twice as long as it is wide, and square on it is a
// plate's drag. Between them it stalls.
static const float LIFT_SLOPE = 3, BROADSIDE_DRAG = 1.2f;

static const float WATER = 1000;      // kg/m^3, that a propeller's thrust is given for
static const float BRAKING_SPEED = 1; // m/s, under which a braking propeller eases off

// A boat as the step finds it. Vectors are in the axes of its space.
typedef struct Boat {
  const KeelBoatDef *def;
  KeelControls controls;
  Quat rotation;
  Vec3 velocity, spin;
  float mass, time;
  Symmetric inverse_inertia;
} Boat;

// Along its own axes, with the same share of each rate as any floater gets of its one. What differs among them is
// explicit, as far as that is stable.
static void drag_hull(const Boat *boat, const Immersion *immersion, Burden *burden, Pending *pending) {
  const KeelBoatDef *def = boat->def;
  Axes axes = axes_of(boat->rotation);
  float exposure = maximum(immersion->depth, immersion->displaced / boat->mass) * boat->time;
  Vec3 drift = into_axes(axes, sub(boat->velocity, immersion->flow));
  Vec3 drag = scale(add(def->drag, multiply(def->quadratic_drag, absolute3(drift))), exposure);
  Vec3 angular_drag = minimum3(scale(def->angular_drag, exposure), uniform(1));
  burden->mass = uniform(maximum(-largest(negate(drag)), largest(drag) - 0.5f));
  pending->spread_velocity = sub(pending->spread_velocity, from_axes(axes, multiply(drag, drift)));
  pending->sudden_spin =
      sub(pending->sudden_spin, from_axes(axes, multiply(angular_drag, into_axes(axes, boat->spin))));
}

// The fluid at a part.
typedef struct Wash {
  float density; // times the share of the part that is in it
  Vec3 velocity; // of the part through it
} Wash;

static Wash wash_at(const Boat *boat, const Baths *baths, Vec3 arm, float height) {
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
  wash.velocity = add_scaled(add(boat->velocity, cross(boat->spin, arm)), flow, -inverse_above(wet, 0));
  return wash;
}

// The force that a damper of some N s/m gives along a way. It is held to what would stop that point within the step if
// every part did as much, so that no size or speed is unstable.
static float damp(const Boat *boat, Vec3 arm, Vec3 way, float damper, float speed) {
  Vec3 lever = cross(arm, way);
  float yield = 1 / boat->mass + dot(lever, transform(boat->inverse_inertia, lever));
  return -speed * minimum(damper, 1 / (yield * boat->time * (float)boat->def->part_count));
}

static Vec3 blade_force(const Boat *boat, const KeelBoatPart *part, Vec3 arm, Vec3 normal, Wash wash) {
  float through = dot(wash.velocity, normal), along = length(add_scaled(wash.velocity, normal, -through));
  float damper = 0.5f * wash.density * part->area * (LIFT_SLOPE * along + BROADSIDE_DRAG * absolute(through));
  return scale(normal, damp(boat, arm, normal, damper, through));
}

// Thrust falls in a line with the speed of the flow. The brake runs the propeller against that flow.
static Vec3 propeller_force(const Boat *boat, const KeelBoatPart *part, Vec3 arm, Vec3 shaft, Wash wash) {
  KeelControls controls = boat->controls;
  float full = part->thrust * wash.density / WATER, speed = dot(wash.velocity, shaft);
  float throttle = controls.throttle * (1 - controls.brake);
  float drive = full * throttle * clamp(1 - (throttle < 0 ? -speed : speed) / part->speed, 0, 1);
  float damper = full * controls.brake / maximum(absolute(speed), BRAKING_SPEED);
  return scale(shaft, drive + damp(boat, arm, shaft, damper, speed));
}

static Vec3 part_force(const Boat *boat, const KeelBoatPart *part, Vec3 arm, Wash wash) {
  // To turn the bow toward +X, the stern must go the other way.
  float angle = part->kind == KEEL_BOAT_KEEL ? 0 : -boat->controls.steer * part->steer_angle;
  Axes axes = axes_of(compose(boat->rotation, compose(part->rotation, kl_rotation_by(vec3(0, angle, 0)))));
  return part->kind == KEEL_BOAT_PROPELLER ? propeller_force(boat, part, arm, axes.z, wash)
                                           : blade_force(boat, part, arm, axes.x, wash);
}

bool kl_sail(State *state, uint32_t body, Quat rotation, const Baths *baths) {
  const Bodies *bodies = &state->bodies;
  const Response *response = &bodies->response[body];
  Boat boat = {
      &state->boats.def[kl_influencer_of(state, body)->boat],
      controls_of(state, body),
      rotation,
      pos_narrow(bodies->velocity[body]),
      bodies->attitude[body].spin,
      bodies->mass[body].mass,
      step_time(state),
      symmetric_from(axes_of(compose(bodies->attitude[body].rotation, response->axes)), response->inverse_moments)};
  Pending *pending = &bodies->pending[body];
  drag_hull(&boat, &state->senses.immersion[body], &state->senses.burden[body], pending);
  bool driven = false;
  for (const KeelBoatPart *part = boat.def->parts; part < boat.def->parts + boat.def->part_count; part++) {
    Vec3 arm = rotate(rotation, sub(part->position, bodies->extent[body].center_of_mass));
    Wash wash = wash_at(&boat, baths, arm, square_root(part->area));
    if (wash.density == 0) continue;
    Vec3 impulse = scale(part_force(&boat, part, arm, wash), boat.time);
    pending->spread_velocity = add_scaled(pending->spread_velocity, impulse, 1 / boat.mass);
    pending->spread_spin = add(pending->spread_spin, transform(boat.inverse_inertia, cross(arm, impulse)));
    driven |= part->kind == KEEL_BOAT_PROPELLER && boat.controls.throttle != 0;
  }
  return driven;
}
