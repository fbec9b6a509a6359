// Bodies in the solver: loading them with their forces, advancing them through substeps, and storing where they ended.
#include "solver/tumble.h"

static const float RESTING_SPEED = 0.05f; // m/s, of the fastest point
static const float STEADY = 0.06f;        // m/s^2
static const float CAUGHT_UP = 0.01f;     // m/s^2, that smoothing may lag by in a body that rests

static const float FARTHEST_STRAY = 0.25f; // m, for a large body, whose parts may be thin

// Adds the pending changes to those that act at once, and those that act over the step, and clears them.
INLINE void take_pending(Pending *pending, const Rows *bodies, Motion *sudden, Motion *spread) {
  uint32_t pushed = 0;
  EACH_LANE (lane) pushed |= pending[bodies->at[lane]].any;
  if (!pushed) return;
  sudden->linear = xyz(GATHER(pending, sudden_velocity, bodies));
  sudden->angular = xyz(GATHER(pending, sudden_spin, bodies));
  spread->linear = add(spread->linear, xyz(GATHER(pending, spread_velocity, bodies)));
  spread->angular = xyz(GATHER(pending, spread_spin, bodies));
  EACH_LANE (lane) pending[bodies->at[lane]] = (Pending){0};
}

// A joint that pulls on an arm is also a spring against turning, of stiffness force x arm, and no row solves for that.
// A small body on a long arm has too little inertia for such a spring to be stable, so it is lent what it lacks
// (Andrews, Teichmann and Kry, "Geometric Stiffness for Real-time Constrained Multibody Dynamics"). Beside mass x arm^2
// it is little.
INLINE Vec3 steadied_moments(const Solve *solve, const Seated *seated, Vec3 inverse_moments) {
  if (!solve->state->joints.table.census.live) return inverse_moments;
  Real stiffness = splat(0);
  EACH_LANE (lane) {
    uint32_t body = seated->bodies.at[lane];
    if (solve->state->bodies.links[body].joint_colors) stiffness[lane] = kl_arm_stiffness(solve->state, body);
  }
  Real most = 1.0f / (stiffness * (solve->substep_time * solve->substep_time) + 1e-30f);
  return minimum3(inverse_moments, uniform(most));
}

// What is left of each inverse mass or moment under a Burden, and of the body's own drag.
INLINE Quat ease_under(Quat burden) {
  return (Quat){1.0f / (1.0f + burden.x), 1.0f / (1.0f + burden.y), 1.0f / (1.0f + burden.z), 1.0f - burden.w};
}

INLINE Quat multiply4(Quat a, Quat b) { return quat(multiply(xyz(a), xyz(b)), a.w * b.w); }

INLINE Real find_lots(const Bodies *all, const Rows *bodies) {
  Mask colors, shapes;
  EACH_LANE (lane) {
    const Links *links = &all->links[bodies->at[lane]];
    colors[lane] = (int32_t)links->colors, shapes[lane] = (int32_t)links->shape_count;
  }
  colors &= colors - 1;
  return choose(shapes > 1, splat(COMPOUND), only((colors & (colors - 1)) != 0, splat(HEMMED_IN)));
}

void WIDE(kl_load_bodies)(const Solve *solve, Span span) {
  Bodies *all = &solve->state->bodies;
  const Burden *burden = solve->state->senses.burden;
  bool burdened = senses_are_used(&solve->state->senses);
  Real time = splat(solve->time), share = splat(1.0f / (float)solve->batch->substeps);
  for (; span.begin < span.end; span.begin += LANES) {
    Seated seated = take_seats(solve->batch, span);
    const Rows *bodies = &seated.bodies, *seats = &seated.seats;
    Quat mass = GATHER(all->response, inverse_mass, bodies), moments = GATHER(all->response, inverse_moments, bodies);
    Quat ease = {0};
    if (burdened) {
      ease = ease_under(GATHER(burden, mass, bodies));
      mass = multiply4(mass, ease), moments = multiply4(moments, ease_under(GATHER(burden, moments, bodies)));
    }
    Axes axes = axes_of(compose(GATHER(all->attitude, rotation, bodies), GATHER(all->response, axes, bodies)));
    Symmetric inertia = symmetric_from(axes, steadied_moments(solve, &seated, xyz(moments)));
    SCATTER(solve->yield, mass, seats, mass);
    SCATTER(solve->yield, diagonal, seats, ((Quat){inertia.xx, inertia.yy, inertia.zz, find_lots(all, bodies)}));
    SCATTER(solve->yield, products, seats, ((Quat){inertia.xy, inertia.xz, inertia.yz, splat(0)}));

    Motion sudden = {zero3(), zero3()}, spread = {scale(xyz(GATHER(all->field, acceleration, bodies)), time), zero3()};
    take_pending(all->pending, bodies, &sudden, &spread);
    if (burdened)
      sudden.linear = multiply(sudden.linear, xyz(ease)), spread.linear = multiply(spread.linear, xyz(ease));
    // Drag acts on the velocity that the step began with, so that a force changes it by exactly what its mode says.
    Real drag = minimum(mass.w * time, splat(1)), angular_drag = minimum(moments.w * time, splat(1));
    if (any(drag > 0.0f)) sudden.linear = add_scaled(sudden.linear, gather_narrowed(all->velocity, bodies), -drag);
    sudden.linear = keep_where(sudden.linear, xyz(mass));
    sudden.angular = add_scaled(sudden.angular, xyz(GATHER(all->attitude, spin, bodies)), -angular_drag);
    scatter_motion(solve->earlier, seats, sudden);
    scatter_motion(solve->velocity, seats,
                   (Motion){add_scaled(sudden.linear, keep_where(spread.linear, xyz(mass)), share),
                            add_scaled(sudden.angular, spread.angular, share)});
    EACH_LANE (lane) solve->shift[seats->at[lane]] = (Screw){0};
  }
}

// Ends one substep and begins the next. Arms are fixed for the step, so forces and last substep's impulses will change
// each velocity by just what they did then: repeating that change is a warm start that never visits a contact.
void WIDE(kl_advance_bodies)(const Solve *solve, Span seat_pairs, bool last) {
  Real *velocity = (Real *)(void *)solve->velocity, *earlier = (Real *)(void *)solve->earlier;
  Real *shift = (Real *)(void *)solve->shift, time = splat(solve->substep_time);
  size_t per_pair = 2 * sizeof(Screw) / sizeof(Real);
  for (size_t i = seat_pairs.begin * per_pair; i < seat_pairs.end * per_pair; i++) {
    Real now = velocity[i];
    shift[i] += now * time;
    if (last) continue;
    velocity[i] = now + (now - earlier[i]);
    earlier[i] = now;
  }
}

INLINE Mask is_within(Vec3 v, float limit) {
  return (absolute(v.x) <= limit) & (absolute(v.y) <= limit) & (absolute(v.z) <= limit);
}

// Returns their new rotation, and updates their final spin.
INLINE Quat turn_bodies(const Solve *solve, const Rows *bodies, Quat rotation, Vec3 mean, Vec3 *spin) {
  const Response *response = solve->state->bodies.response;
  Vec3 gyration = xyz(GATHER(response, gyration, bodies)), free = xyz(GATHER(response, inverse_moments, bodies));
  Axes axes = axes_of(compose(rotation, GATHER(response, axes, bodies)));
  Tumble tumbled = tumble_bodies(solve, bodies, axes, mean, *spin);
  Quat turn = tumbled.turn;
  // The others keep their spin to the bit.
  Mask partly_locked = (largest(free) > 0.0f) & (largest(negate(free)) == 0.0f);
  Mask changes = partly_locked | (largest(absolute3(gyration)) > 0.0f);
  // Only the change goes through the axes, whose rounding would otherwise scale the spin a little in every step.
  Vec3 change = sub(rotate(turn, keep_where(tumbled.spin, free)), into_axes(axes, *spin));
  *spin = choose3(changes, add(*spin, from_axes(axes, change)), *spin);
  return normalize(compose(quat(from_axes(axes, xyz(turn)), turn.w), rotation));
}

// Adds the changes to the doubles of the state. Returns where the bodies now go, and marks those that left the limits.
INLINE Real move_centers(const Solve *solve, const Seated *seated, Vec3 gain, Vec3 shift, Mask *sound) {
  Bodies *all = &solve->state->bodies;
  double time = 1 / solve->state->globals.rate;
  Real speed_squared = splat(0);
  for (uint32_t lane = 0; lane < seated->count; lane++) {
    uint32_t body = seated->bodies.at[lane];
    KeelPos travel = pos_add(pos_scale(all->velocity[body], time), pos_from(lane_of(shift, lane)));
    KeelPos center = pos_add(all->center[body], travel);
    KeelPos velocity = pos_add(all->velocity[body], pos_from(lane_of(gain, lane)));
    if (!pos_within(center, KEEL_MAX_POSITION) || !pos_within(velocity, KEEL_MAX_SPEED)) (*sound)[lane] = 0;
    if (!(*sound)[lane]) continue;
    all->center[body] = pos_snap(center);
    all->velocity[body] = pos_snap(velocity);
    speed_squared[lane] = (float)pos_dot(velocity, velocity);
  }
  return speed_squared;
}

// Marks the bodies that have gone, and gone off their forecast, by more than half their thickness.
INLINE void mark_strays(const Solve *solve, const Seated *seated, Mask sound, Vec3 travel) {
  Bodies *all = &solve->state->bodies;
  Vec3 off = sub(travel, xyz(GATHER(all->forecast, travel, &seated->bodies)));
  Quat lower = GATHER(all->extent, core_lower, &seated->bodies);
  Vec3 thinnest = sub(xyz(lower), xyz(GATHER(all->extent, core_upper, &seated->bodies)));
  Real limit = minimum(0.5f * lower.w - 0.25f * largest(thinnest), splat(FARTHEST_STRAY));
  Mask strays = sound & (minimum(dot(off, off), dot(travel, travel)) > limit * limit);
  if (!any(strays)) return;
  travel = snap3(travel);
  for (uint32_t lane = 0; lane < seated->count; lane++) {
    uint32_t body = seated->bodies.at[lane];
    if (strays[lane] && body_is_dynamic(all, body)) all->forecast[body] = (Forecast){lane_of(travel, lane), STRAYED};
  }
  atomic_store_explicit(&solve->outcome->strayed, true, memory_order_relaxed);
}

// A slow pendulum stops at each end of its swing. What shows that it is not at rest is that it then speeds up again.
INLINE Mask is_swinging(const Solve *solve, const Rows *bodies, Real speed, Real gain) {
  Mask jointed = {0};
  if (!solve->state->joints.table.census.live) return jointed;
  EACH_LANE (lane) jointed[lane] = -(solve->state->bodies.links[bodies->at[lane]].joint_colors != 0);
  return jointed & (speed > SETTLED_SPEED) & (gain > STEADY * solve->time);
}

void WIDE(kl_store_bodies)(const Solve *solve, Span span) {
  Bodies *all = &solve->state->bodies;
  for (; span.begin < span.end; span.begin += LANES) {
    Seated seated = take_seats(solve->batch, span);
    const Rows *bodies = &seated.bodies;
    Motion gain = gather_motion(solve->velocity, &seated.seats), shift = gather_motion(solve->shift, &seated.seats);
    Quat start = GATHER(all->attitude, spin, bodies), rotation = GATHER(all->attitude, rotation, bodies);
    Vec3 spin = add(xyz(start), gain.angular), mean = add_scaled(xyz(start), shift.angular, splat(1 / solve->time));
    Mask sound = is_within(spin, (float)KEEL_MAX_SPIN) & is_within(mean, (float)KEEL_MAX_SPIN);
    Vec3 drift = add_scaled(gather_narrowed(all->velocity, bodies), shift.linear, splat(1 / solve->time));
    Real speed_squared = maximum(move_centers(solve, &seated, gain.linear, shift.linear, &sound), dot(drift, drift));
    mark_strays(solve, &seated, sound, scale(drift, splat(solve->time)));
    Quat turned = turn_bodies(solve, bodies, rotation, choose3(sound, mean, zero3()), &spin);
    // With moments that no real body has, tumbling itself may run away.
    sound &= is_within(spin, (float)KEEL_MAX_SPIN) & (dot(xyz(turned), xyz(turned)) + turned.w * turned.w > 0.5f);

    Real radius = GATHER(all->extent, core_upper, bodies).w, lag = GATHER(all->field, acceleration, bodies).w;
    Real speed = square_root(speed_squared) + radius * square_root(maximum(dot(spin, spin), dot(mean, mean)));
    Mask swinging = is_swinging(solve, bodies, speed, length(gain.linear));
    Real rest_time =
        only((speed < RESTING_SPEED) & (lag < CAUGHT_UP), minimum(start.w + solve->time, splat(LONGEST_REST)));
    rest_time = choose(swinging, splat(0), rest_time);
    Four rotations[LANES], spins[LANES];
    lanes_to_fours(snap4(choose4(sound, turned, rotation)), rotations);
    lanes_to_fours(snap4(choose4(sound, quat(spin, rest_time), quat(zero3(), splat(DIVERGED)))), spins);
    for (uint32_t lane = 0; lane < seated.count; lane++) {
      four_store(&all->attitude[bodies->at[lane]].rotation, rotations[lane]);
      four_store((char *)&all->attitude[bodies->at[lane]] + offsetof(Attitude, spin), spins[lane]);
    }
    if (any(~sound)) atomic_store_explicit(&solve->outcome->diverged, true, memory_order_relaxed);
  }
}
