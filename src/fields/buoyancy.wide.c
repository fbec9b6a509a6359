// What fluids do to bodies in one step: lift, streams and drag.
//
// Drag in a fluid is implicit: m (v' - v) = (F - c m v') dt. That is the explicit step of a body of mass m (1 + c dt),
// so the solver is given that mass, and contacts and joints meet the drag too. Nothing that is steady depends on it: a
// draft, the pull on a mooring and a terminal speed are exact.
#include "fields/fields.h"

#include "lanes/gather.h"

static const float DEAD_BAND = 0.025f; // of the mass of a body that is sampled

// Bodies as the step finds them, and what is being done to them. Vectors are in the axes of their spaces.
typedef struct Floaters {
  const Rows *bodies;
  Rows settings;
  Mask sampled;
  Real mass, time, depth, displaced;
  Vec3 velocity, spin;
  Vec3 drift; // the velocity through the fluid
  Vec3 sudden_velocity, sudden_spin, spread_velocity;
  Quat principal;
  Vec3 twist; // the change of spin from lift, in those axes
  Vec3 added_mass, added_moments;
} Floaters;

#define LANES_WHERE(lane, condition)                                                                                   \
  __extension__({                                                                                                      \
    Mask lanes = {0};                                                                                                  \
    EACH_LANE (lane) lanes[lane] = -((condition) != 0);                                                                \
    lanes;                                                                                                             \
  })

// The air's share is a plain rate, as any body's drag is, and so is the angular drag. A boat's hull has had its own.
INLINE void add_drag(const State *state, Floaters *all) {
  const Influencer *influencers = state->influencers.influencer, usual = USUAL_INFLUENCER;
  Quat drags = {splat(usual.fluid_drag), splat(usual.fluid_angular_drag), splat(usual.air_drag),
                splat(usual.air_angular_drag)};
  Mask own = LANES_WHERE(lane, all->settings.at[lane]), hulled = {0};
  if (any(own)) {
    drags = choose4(own, GATHER(influencers, fluid_drag, &all->settings), drags);
    hulled = LANES_WHERE(lane, influencers[all->settings.at[lane]].boat);
    all->sampled = LANES_WHERE(lane, influencers[all->settings.at[lane]].samples);
  }
  const Response *response = state->bodies.response;
  Real air = choose(drags.z < 0.0f, GATHER(response, inverse_mass, all->bodies).w, drags.z);
  Real angular_air = choose(drags.w < 0.0f, GATHER(response, inverse_moments, all->bodies).w, drags.w);
  Real dry = 1.0f - all->depth,
       wetness = choose(all->sampled, all->depth, maximum(all->depth, all->displaced / all->mass));
  Real implicit = only(~hulled, drags.x * wetness * all->time);
  Real angular = (dry * angular_air + only(~hulled, all->depth * drags.y)) * all->time;
  all->added_mass = add(all->added_mass, uniform(implicit));
  all->spread_velocity = scale(all->drift, -implicit);
  all->sudden_velocity = scale(all->drift, -minimum(dry * air * all->time, splat(1)));
  all->sudden_spin = scale(all->spin, -minimum(angular, splat(1)));
}

// Lift is a spring, and for a light or thin body too stiff a one for the step: (w dt)^2 should be under a half. What
// the inertia lacks for that is added as more implicit drag, which no ordinary floater gets.
INLINE Real excess_of(Real stiffness, Real added) { return maximum(2.0f * stiffness - (1.0f + added), splat(0)); }

INLINE void steady_heave(Floaters *all, Real stiffness, Vec3 up) {
  Real excess = excess_of(stiffness / all->mass, all->added_mass.x);
  Vec3 parts = absolute3(up);
  all->added_mass = add_scaled(all->added_mass, parts, excess * (parts.x + parts.y + parts.z));
  all->spread_velocity = add_scaled(all->spread_velocity, up, -excess * dot(all->drift, up));
}

// About each principal axis, the stiffness is that of heave times the mean square of the lever, which is taken over the
// bounds of what displaces, and that of the lift's own arm. An axis that is nearly upright would have that times the
// square of its lean. It is given the first power, as the torque has, or a small lean would leave it free to be kicked.
INLINE void steady_rocking(const State *state, Floaters *all, Real stiffness, Real righting, Vec3 up) {
  const Bodies *bodies = &state->bodies;
  const Influencer *influencers = state->influencers.influencer;
  Quat lower = GATHER(bodies->extent, core_lower, all->bodies), upper = GATHER(bodies->extent, core_upper, all->bodies);
  Mask own = LANES_WHERE(lane, influencers[all->settings.at[lane]].first_volume);
  if (any(own)) {
    lower = choose4(own, quat(xyz(GATHER(influencers, lower, &all->settings)), splat(0)), lower);
    upper = choose4(own, GATHER(influencers, upper, &all->settings), upper);
  }
  Vec3 half = scale(sub(xyz(upper), xyz(lower)), splat(0.5f));
  Vec3 arm = sub(add(xyz(lower), half), xyz(GATHER(bodies->extent, center_of_mass, all->bodies)));
  Vec3 inverse_moments = xyz(GATHER(bodies->response, inverse_moments, all->bodies));
  Real any_way = stiffness * lower.w * lower.w * 0.25f + righting;
  Mask stiff = (stiffness * (dot(arm, arm) + dot(half, half) * (1.0f / 3)) + any_way) * largest(inverse_moments) > 0.5f;
  if (!any(stiff)) return;
  Axes axes = axes_of(all->principal);
  const Vec3 about[3] = {axes.x, axes.y, axes.z};
  const Real yields[3] = {inverse_moments.x, inverse_moments.y, inverse_moments.z};
  Real excess[3];
  for (int i = 0; i < 3; i++) {
    Vec3 lever = unrotate(GATHER(bodies->attitude, rotation, all->bodies), cross(about[i], up)),
         spread = multiply(lever, half);
    Real square = dot(lever, arm) * dot(lever, arm) + dot(spread, spread) * (1.0f / 3), lean = length(lever);
    Real own_stiffness = stiffness * square * inverse_above(lean, splat(1e-12f)) + any_way * lean;
    excess[i] = only(stiff, excess_of(own_stiffness * yields[i], splat(0)));
  }
  all->added_moments = add(all->added_moments, vec3(excess[0], excess[1], excess[2]));
}

INLINE void add_lift(const State *state, Floaters *all, Vec3 stream) {
  const Bodies *bodies = &state->bodies;
  Quat lift = GATHER(state->senses.lift, moment, all->bodies);
  Vec3 gravity = xyz(GATHER(bodies->field, acceleration, all->bodies));
  Real strength = length(gravity);
  Vec3 up = scale(gravity, -inverse_above(strength, splat(0)));

  // Within its dead band, a body that is sampled neither rises nor falls.
  Mask still = all->sampled & (absolute(all->displaced - all->mass) <= DEAD_BAND * all->mass);
  Real rising =
      dot(all->velocity, up) * (1.0f + all->added_mass.x) + dot(add(all->sudden_velocity, all->spread_velocity), up);
  all->sudden_velocity = add_scaled(all->sudden_velocity, up, only(still, -rising));
  Vec3 force = add_scaled(stream, gravity, -choose(still, all->mass, all->displaced));
  all->spread_velocity = add_scaled(all->spread_velocity, force, all->time / all->mass);

  all->principal =
      compose(GATHER(bodies->attitude, rotation, all->bodies), GATHER(bodies->response, axes, all->bodies));
  Vec3 moment = unrotate(all->principal, scale(cross(gravity, xyz(lift)), only(~still, all->time)));
  all->twist = multiply(moment, xyz(GATHER(bodies->response, inverse_moments, all->bodies)));

  Real fall = only(~still, strength * all->time * all->time);
  steady_heave(all, lift.w * fall, up);
  steady_rocking(state, all, lift.w * fall, length(xyz(lift)) * fall, up);
}

// The solver shares a change of velocity with the added mass, but a change of spin is shared here. Added moments may be
// millions of times the body's own, and only along its principal axes does rounding not swamp what is left.
INLINE void share_spins(const Floaters *all, Vec3 *sudden, Vec3 *spread) {
  Mask burdened = largest(all->added_moments) > 0.0f;
  Vec3 twist = all->twist;
  if (any(burdened)) {
    Vec3 added = all->added_moments,
         kept = vec3(1.0f / (1.0f + added.x), 1.0f / (1.0f + added.y), 1.0f / (1.0f + added.z));
    Vec3 own = sub(add(unrotate(all->principal, *spread), twist), multiply(added, unrotate(all->principal, all->spin)));
    twist = choose3(burdened, multiply(own, kept), twist);
    *spread = choose3(burdened, zero3(), *spread);
    *sudden = choose3(burdened, rotate(all->principal, multiply(unrotate(all->principal, *sudden), kept)), *sudden);
  }
  *spread = add(*spread, rotate(all->principal, twist));
}

// The four vectors of a Pending lie end to end, so each is scattered over the start of the next.
INLINE void add_to_pending(Pending *pending, const Floaters *all, Mask floating) {
  const Rows *rows = all->bodies;
  Quat before[4] = {GATHER(pending, sudden_velocity, rows), GATHER(pending, sudden_spin, rows),
                    GATHER(pending, spread_velocity, rows), GATHER(pending, spread_spin, rows)};
  Vec3 sudden_spin = add(xyz(before[1]), all->sudden_spin), spread_spin = xyz(before[3]);
  share_spins(all, &sudden_spin, &spread_spin);
  const Vec3 after[4] = {add(xyz(before[0]), all->sudden_velocity), sudden_spin,
                         add(xyz(before[2]), all->spread_velocity), spread_spin};
  Real marked = (Real)((Mask)before[3].w | (floating & 1));
  UNROLLED
  for (size_t i = 0; i < 4; i++)
    scatter((char *)pending + i * sizeof(KeelVec3), sizeof *pending, rows,
            quat(choose3(floating, after[i], xyz(before[i])), marked));
}

void WIDE(kl_float_bodies)(State *state, const uint32_t *bodies, uint32_t count) {
  Senses *senses = &state->senses;
  for (uint32_t done = 0; done < count; done += LANES) {
    Rows rows;
    rows_from_list(&rows, bodies + done, count - done);
    Quat added_mass = GATHER(senses->burden, mass, &rows);
    Mask floating = added_mass.w > 0.0f;
    if (!any(floating)) continue;
    Quat added_moments = GATHER(senses->burden, moments, &rows);
    Quat flow = GATHER(senses->immersion, flow, &rows), stream = GATHER(senses->immersion, stream, &rows);
    Vec3 velocity = gather_narrowed(state->bodies.velocity, &rows);
    Floaters all = {.bodies = &rows,
                    .settings = ROWS_OF(lane, senses->influencer[rows.at[lane]]),
                    .mass = GATHER(state->bodies.mass, mass, &rows).x,
                    .time = splat(step_time(state)),
                    .depth = flow.w,
                    .displaced = stream.w,
                    .velocity = velocity,
                    .spin = xyz(GATHER(state->bodies.attitude, spin, &rows)),
                    .drift = sub(velocity, xyz(flow)),
                    .added_mass = xyz(added_mass),
                    .added_moments = xyz(added_moments)};
    add_drag(state, &all);
    add_lift(state, &all, xyz(stream));
    add_to_pending(state->bodies.pending, &all, floating);
    SCATTER(senses->burden, mass, &rows, choose4(floating, quat(all.added_mass, splat(1)), added_mass));
    SCATTER(senses->burden, moments, &rows, choose4(floating, quat(all.added_moments, splat(1)), added_moments));
  }
}
