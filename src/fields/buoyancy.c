// What fluids do to a body in one step.
//
// Drag in a fluid is implicit: m (v' - v) = (F - c m v') dt. That is the explicit step of a body of mass m (1 + c dt),
// so the solver is given that mass, and contacts and joints meet the drag too. Nothing that is steady depends on it: a
// draft, the pull on a mooring and a terminal speed are exact.
#include "fields/buoyancy.h"

static const float DEAD_BAND = 0.025f; // of the body's mass

static float or_own(float drag, float own) { return drag < 0 ? own : drag; }

// Lift is a spring, and for a light or thin body too stiff a one for the step: (w dt)^2 should be under a half. What
// the inertia lacks for that is added as more implicit drag, which no ordinary floater gets.
static float excess_of(float stiffness, float burden) { return maximum(2 * stiffness - (1 + burden), 0); }

static void steady_heave(const Floater *floater, float stiffness, Vec3 up, Vec3 drift, Burden *burden,
                         Pending *pending) {
  float excess = excess_of(stiffness / floater->mass, burden->mass.x);
  if (excess == 0) return;
  Vec3 parts = absolute3(up);
  burden->mass = add_scaled(burden->mass, parts, excess * (parts.x + parts.y + parts.z));
  pending->spread_velocity = add_scaled(pending->spread_velocity, up, -excess * dot(drift, up));
}

// About each axis, the stiffness is that of heave times the mean square of the lever, which is taken over the bounds.
static void steady_rocking(const Floater *floater, float stiffness, float righting, Vec3 up, Burden *burden,
                           Pending *pending) {
  const Bodies *bodies = &floater->state->bodies;
  const Extent *extent = &bodies->extent[floater->body];
  Vec3 inverse_moments = bodies->response[floater->body].inverse_moments;
  Bounds core = {extent->core_lower, extent->core_upper};
  if (floater->influencer->first_volume) core = (Bounds){floater->influencer->lower, floater->influencer->upper};
  Vec3 arm = sub(bounds_center(core), extent->center_of_mass), half = bounds_half(core);
  float round = extent->rounding * extent->rounding / 4;
  if (!excess_of((stiffness * (dot(arm, arm) + dot(half, half) / 3 + round) + righting) * largest(inverse_moments), 0))
    return;
  const Vec3 axes[3] = {floater->principal.x, floater->principal.y, floater->principal.z};
  float excess[3];
  for (int i = 0; i < 3; i++) {
    Vec3 lever = unrotate(floater->rotation, cross(axes[i], up)), spread = multiply(lever, half);
    float square = dot(lever, arm) * dot(lever, arm) + dot(spread, spread) / 3;
    float about = stiffness * square + (stiffness * round + righting) * dot(lever, lever);
    excess[i] = excess_of(about * component(inverse_moments, i), 0);
    pending->spread_spin = add_scaled(pending->spread_spin, axes[i], -excess[i] * dot(floater->spin, axes[i]));
  }
  burden->moments = vec3(excess[0], excess[1], excess[2]);
}

static void add_lift(Floater *floater, const Soaking *soaking, Vec3 drift, Burden *burden, Pending *pending) {
  Vec3 gravity = floater->state->bodies.field[floater->body].acceleration;
  float strength = length(gravity), displaced = soaking->immersion.displaced;
  if (strength == 0) return;
  Vec3 up = scale(gravity, -1 / strength);
  if (floater->influencer->samples && absolute(displaced - floater->mass) <= DEAD_BAND * floater->mass) {
    floater->force = add_scaled(floater->force, gravity, -floater->mass);
    float rising = dot(floater->velocity, up) * (1 + burden->mass.x) +
                   dot(add(pending->sudden_velocity, pending->spread_velocity), up);
    pending->sudden_velocity = add_scaled(pending->sudden_velocity, up, -rising);
    return;
  }
  floater->force = add_scaled(floater->force, gravity, -displaced);
  floater->torque = add(floater->torque, cross(gravity, soaking->moment));
  if (floater->influencer->samples) return;
  float fall = strength * floater->time * floater->time, stiffness = soaking->stiffness * fall;
  steady_heave(floater, stiffness, up, drift, burden, pending);
  steady_rocking(floater, stiffness, absolute(dot(soaking->moment, up)) * fall, up, burden, pending);
}

// Rates along the body's axes, times the step. What differs among them is explicit, as far as that is stable.
static void add_hull_drag(const Floater *floater, const KeelBoatDef *boat, float wetness, Vec3 drift, Burden *burden,
                          Pending *pending) {
  Axes axes = axes_of(floater->rotation);
  Vec3 own = into_axes(axes, drift);
  Vec3 drag = scale(add(boat->drag, multiply(boat->quadratic_drag, absolute3(own))), wetness * floater->time);
  Vec3 angular_drag = minimum3(scale(boat->angular_drag, wetness * floater->time), uniform(1));
  burden->mass = uniform(maximum(-largest(negate(drag)), largest(drag) - 0.5f));
  pending->spread_velocity = sub(pending->spread_velocity, from_axes(axes, multiply(drag, own)));
  pending->sudden_spin =
      sub(pending->sudden_spin, from_axes(axes, multiply(angular_drag, into_axes(axes, floater->spin))));
}

// The air's share is a plain rate, as any body's drag is, and so is the angular drag.
static void add_drag(const Floater *floater, const Immersion *immersion, Vec3 drift, Burden *burden, Pending *pending) {
  const Influencer *influencer = floater->influencer;
  const Response *response = &floater->state->bodies.response[floater->body];
  float depth = immersion->depth, time = floater->time;
  float wetness = influencer->samples ? depth : maximum(depth, immersion->displaced / floater->mass);
  float drag = (1 - depth) * or_own(influencer->air_drag, response->drag);
  float angular_drag = (1 - depth) * or_own(influencer->air_angular_drag, response->angular_drag);
  if (influencer->boat) {
    add_hull_drag(floater, &floater->state->boats.def[influencer->boat], wetness, drift, burden, pending);
  } else {
    burden->mass = uniform(influencer->fluid_drag * wetness * time);
    pending->spread_velocity = add_scaled(pending->spread_velocity, drift, -burden->mass.x);
    angular_drag += depth * influencer->fluid_angular_drag;
  }
  burden->drag = burden->angular_drag = 1;
  pending->sudden_velocity = add_scaled(pending->sudden_velocity, drift, -minimum(drag * time, 1));
  pending->sudden_spin = add_scaled(pending->sudden_spin, floater->spin, -minimum(angular_drag * time, 1));
}

bool kl_float(State *state, uint32_t body, Quat rotation, const Soaking *soaking, const Baths *baths) {
  Bodies *bodies = &state->bodies;
  Floater floater = {.state = state,
                     .body = body,
                     .influencer = kl_influencer_of(state, body),
                     .rotation = rotation,
                     .velocity = pos_narrow(bodies->velocity[body]),
                     .spin = bodies->attitude[body].spin,
                     .mass = bodies->mass[body].mass,
                     .time = step_time(state),
                     .principal = axes_of(compose(bodies->attitude[body].rotation, bodies->response[body].axes)),
                     .force = soaking->immersion.stream};
  Pending pending = {0};
  Burden burden = {0};
  Vec3 drift = pos_between(pos_from(soaking->immersion.flow), bodies->velocity[body]);
  add_drag(&floater, &soaking->immersion, drift, &burden, &pending);
  if (soaking->immersion.displaced > 0) add_lift(&floater, soaking, drift, &burden, &pending);
  uint32_t boat = floater.influencer->boat;
  bool driven = boat && kl_add_boat_parts(&floater, &state->boats.def[boat], baths);
  pending.spread_velocity = add_scaled(pending.spread_velocity, floater.force, floater.time / floater.mass);
  pending.spread_spin = add(pending.spread_spin, spin_from(&floater, scale(floater.torque, floater.time)));
  Pending *sum = &bodies->pending[body];
  *sum =
      (Pending){add(sum->sudden_velocity, pending.sudden_velocity), add(sum->sudden_spin, pending.sudden_spin),
                add(sum->spread_velocity, pending.spread_velocity), add(sum->spread_spin, pending.spread_spin), true};
  state->senses.burden[body] = burden;
  return driven;
}
