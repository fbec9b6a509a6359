// Bodies in physical frames. They are solved in axes that keep to the frame's course, and then rebased on the way that
// its bearer really went.
//
// All pushes are taken to act in the axes of the middle of the step. That keeps momentum, turns the velocity by the
// Coriolis term without lengthening it, and leaves a body at rest exactly so.
#include "solver/tumble.h"

// A body's place in its frame's course.
typedef struct Berth {
  Mask physical;
  Rows spaces;
  Vec3 place, velocity; // from the pivot, at the start of the step
  Vec3 carried;         // the acceleration of the frame there, but for its steady spin
  Vec3 frame_spin, frame_spin_rate;
  Vec3 inertia;  // the acceleration that keeps it going straight through the root space
  Vec3 all_felt; // that and the true fields, which turn with the frame
} Berth;

// How a vector changes in axes that turn, with none of the rounding of the whole.
INLINE Vec3 change_in_turned(Quat turn, Vec3 v) {
  Vec3 twice = scale(cross(v, xyz(turn)), splat(2));
  return add(scale(twice, turn.w), cross(twice, xyz(turn)));
}

// The centrifugal and Coriolis terms, as just what a body must gain halfway through the step to keep its velocity
// through the root space. To second order in the turn they are the usual ones.
INLINE Vec3 spin_inertia(Vec3 spin, Vec3 place, Vec3 velocity, Real time) {
  Quat half_turn = any_rotation(scale(spin, 0.5f * time));
  Vec3 before = add(velocity, cross(spin, place)), swept = scale(cross(spin, velocity), time);
  Vec3 gain =
      sub(change_in_turned(half_turn, before), add(swept, change_in_turned(conjugate(half_turn), add(before, swept))));
  return scale(gain, 1.0f / time);
}

// Returns false if no lane is in a physical frame.
INLINE bool find_berth(const Solve *solve, const Rows *bodies, Berth *berth) {
  const Bodies *all = &solve->state->bodies;
  const Course *courses = solve->state->spaces.course;
  Mask physical = {0}, attached = {0};
  EACH_LANE (lane) {
    uint32_t space = all->links[bodies->at[lane]].space;
    physical[lane] = -space_is_physical(solve->state, space);
    berth->spaces.at[lane] = space & (uint32_t)physical[lane];
    attached[lane] = -body_is_attached(solve->state, bodies->at[lane]);
  }
  if (!any(physical)) return false;
  berth->physical = physical;
  Real half_step = splat(solve->time / 2);
  berth->place = sub(gather_narrowed(all->center, bodies), xyz(GATHER(courses, pivot, &berth->spaces)));
  berth->velocity = gather_narrowed(all->velocity, bodies);
  // A rider's parent takes it along the course.
  berth->frame_spin = choose3(attached, zero3(), xyz(GATHER(courses, spin, &berth->spaces)));
  berth->frame_spin_rate = choose3(attached, zero3(), xyz(GATHER(courses, spin_rate, &berth->spaces)));
  berth->carried = add(choose3(attached, zero3(), xyz(GATHER(courses, acceleration, &berth->spaces))),
                       cross(berth->frame_spin_rate, add_scaled(berth->place, berth->velocity, half_step)));
  berth->inertia =
      sub(spin_inertia(berth->frame_spin, berth->place, berth->velocity, splat(solve->time)), berth->carried);
  Vec3 true_fields = sub(xyz(GATHER(all->field, acceleration, bodies)), xyz(GATHER(all->field, smoothed, bodies)));
  Quat turn = any_rotation(scale(xyz(GATHER(courses, own_spin, &berth->spaces)), half_step));
  berth->all_felt = add(berth->inertia, unrotate(turn, true_fields));
  return true;
}

// A body's principal axes, turned on by its spin for `time`.
INLINE Axes principal_axes(const Bodies *all, const Rows *bodies, Vec3 spin, float time) {
  Quat rotation = compose(GATHER(all->attitude, rotation, bodies), GATHER(all->response, axes, bodies));
  return axes_of(compose(any_rotation(scale(spin, splat(time))), rotation));
}

// What the frame's turning does to a body's spin in it. Storing the body adds the tumbling of that spin alone.
INLINE Vec3 inertial_torque(const Solve *solve, const Rows *bodies, const Berth *berth) {
  const Bodies *all = &solve->state->bodies;
  Vec3 spin = xyz(GATHER(all->attitude, spin, bodies)), gyration = xyz(GATHER(all->response, gyration, bodies));
  Axes axes = principal_axes(all, bodies, spin, solve->time / 2);
  Vec3 own = into_axes(axes, spin), frame = into_axes(axes, berth->frame_spin);
  Vec3 steady = negate(add(into_axes(axes, berth->frame_spin_rate), cross(frame, own)));
  Vec3 midway = add_scaled(own, add(steady, precession(gyration, add(own, frame))), splat(solve->time / 2));
  Vec3 rate = add(steady, sub(precession(gyration, add(midway, frame)), precession(gyration, midway)));
  // Rebasing turns this with the frame, and so must it turn what tumbling adds.
  rate = add_scaled(rate, cross(frame, precession(gyration, own)), splat(-solve->time / 2));
  return from_axes(axes, keep_where(rate, xyz(GATHER(all->response, inverse_moments, bodies))));
}

void WIDE(kl_follow_courses)(const Solve *solve, Span span) {
  const Bodies *all = &solve->state->bodies;
  for (; span.begin < span.end; span.begin += LANES) {
    Seated seated = take_seats(solve->batch, span);
    Berth berth;
    if (!find_berth(solve, &seated.bodies, &berth)) continue;
    // The field that was loaded is what the body felt in the last step, the bearer's own acceleration included.
    Vec3 linear = sub(berth.all_felt, xyz(GATHER(all->field, acceleration, &seated.bodies)));
    linear = keep_where(linear, xyz(GATHER(solve->yield, mass, &seated.seats)));
    Motion loaded = gather_motion(solve->velocity, &seated.seats);
    Real time = splat(solve->substep_time);
    Motion added = {add_scaled(loaded.linear, linear, time),
                    add_scaled(loaded.angular, inertial_torque(solve, &seated.bodies, &berth), time)};
    scatter_motion(solve->velocity, &seated.seats, choose_motion(berth.physical, added, loaded));
  }
}

// How the frame has left its course by the end of the step, at the bearer's centre and in the axes that it would have
// had.
typedef struct Deviation {
  Vec3 shift, gain, spin_gain;
  Quat turn;
} Deviation;

INLINE Deviation find_deviation(const Solve *solve, const Berth *berth, Quat onward) {
  const Bodies *all = &solve->state->bodies;
  const Course *courses = solve->state->spaces.course;
  Rows seats = ROWS_OF(lane, courses[berth->spaces.at[lane]].seat);
  Rows bearers = ROWS_OF(lane, courses[berth->spaces.at[lane]].bearer);
  Motion gain = gather_motion(solve->velocity, &seats), shift = gather_motion(solve->shift, &seats);
  Quat inward = compose(onward, GATHER(courses, turn, &berth->spaces));

  // A bearer that is in a physical frame itself will be rebased too.
  Quat its_onward = any_rotation(scale(xyz(GATHER(courses, outer_spin, &berth->spaces)), splat(-0.5f * solve->time)));
  gain.angular = rotate(its_onward, gain.angular), shift.angular = rotate(its_onward, shift.angular);

  // A new spin tumbles in a new way. Both ways are worked out as storing would, so that no change gives exactly none.
  Vec3 spin = xyz(GATHER(all->attitude, spin, &bearers));
  Axes axes = principal_axes(all, &bearers, spin, 0);
  Vec3 mean = add_scaled(spin, shift.angular, splat(1 / solve->time));
  Mask sound = largest(absolute3(mean)) <= (float)KEEL_MAX_SPIN;
  Tumble kept = tumble_bodies(solve, &bearers, axes, spin, spin);
  Tumble went = tumble_bodies(solve, &bearers, axes, choose3(sound, mean, spin), add(spin, gain.angular));
  Quat turn = normalize(compose(conjugate(kept.turn), went.turn)),
       principal = GATHER(courses, principal, &berth->spaces);
  return (Deviation){rotate(inward, shift.linear), rotate(inward, gain.linear),
                     rotate(principal, sub(rotate(turn, went.spin), kept.spin)),
                     quat(rotate(principal, xyz(turn)), turn.w)};
}

INLINE Motion unlocked(const Solve *solve, const Rows *bodies, Axes axes, Motion motion) {
  const Response *response = solve->state->bodies.response;
  Vec3 turning = keep_where(into_axes(axes, motion.angular), xyz(GATHER(response, inverse_moments, bodies)));
  return (Motion){keep_where(motion.linear, xyz(GATHER(response, inverse_mass, bodies))), from_axes(axes, turning)};
}

// Substeps only approach the path that inertia gives, and nothing real drives a body in free flight off that. So it
// gets the exact one. A carrier keeps the error, because its contents go by its seat.
INLINE Motion straighten(const Solve *solve, const Rows *bodies, const Berth *berth, Motion gain, Motion shift) {
  Real time = splat(solve->time);
  Mask flying = length(add_scaled(gain.linear, berth->all_felt, -time)) <= 1e-3f * length(berth->inertia) * time;
  EACH_LANE (lane) flying[lane] &= -!solve->state->bodies.links[bodies->at[lane]].carried;
  if (!any(flying)) return shift;
  Quat half_turn = any_rotation(scale(berth->frame_spin, 0.5f * time));
  Vec3 end = add_scaled(berth->place, berth->velocity, time),
       swept = scale(cross(berth->frame_spin, berth->place), time);
  Vec3 exact =
      add(sub(change_in_turned(half_turn, add(end, swept)), change_in_turned(conjugate(half_turn), end)), swept);
  exact = add_scaled(exact, berth->carried, -0.5f * time * time);
  Real overshoot = 0.5f * solve->substep_time * time;
  Motion straight = {add(add_scaled(shift.linear, berth->inertia, -(0.5f * time * time + overshoot)), exact),
                     add_scaled(shift.angular, inertial_torque(solve, bodies, berth), -overshoot)};
  return choose_motion(flying, straight, shift);
}

// With D the deviation's turn: r' = D^-1 (r + s), and v' = D^-1 (v + g - dW x r - (W + dW) x s), where s and g are the
// body's shift and gain less the bearer's.
INLINE void rebase(const Solve *solve, const Rows *bodies, const Berth *berth, Motion *gain, Motion *shift) {
  const Bodies *all = &solve->state->bodies;
  *shift = straighten(solve, bodies, berth, *gain, *shift);
  Quat onward =
      any_rotation(scale(berth->frame_spin, splat(-0.5f * solve->time))); // to the axes of the end of the step
  Deviation off = find_deviation(solve, berth, onward);
  Vec3 arm =
      sub(gather_narrowed(all->center, bodies), xyz(GATHER(solve->state->spaces.course, fulcrum, &berth->spaces)));
  arm = add_scaled(arm, berth->velocity, splat(solve->time));
  Vec3 spin = xyz(GATHER(all->attitude, spin, bodies));

  Motion moved = {sub(rotate(onward, shift->linear), off.shift),
                  add_scaled(rotate(onward, shift->angular), xyz(off.turn), splat(-2))};
  Vec3 swept = add(cross(off.spin_gain, arm), cross(add(berth->frame_spin, off.spin_gain), moved.linear));
  Motion gained = {sub(sub(rotate(onward, gain->linear), off.gain), swept),
                   sub(rotate(onward, gain->angular), off.spin_gain)};
  moved.linear = add(moved.linear, change_in_turned(off.turn, add(arm, moved.linear)));
  gained = add_motions(gained, (Motion){change_in_turned(off.turn, add(berth->velocity, gained.linear)),
                                        change_in_turned(off.turn, add(spin, gained.angular))});
  Axes axes = principal_axes(all, bodies, spin, 0);
  *gain = unlocked(solve, bodies, axes, gained), *shift = unlocked(solve, bodies, axes, moved);
}

void WIDE(kl_rebase_bodies)(const Solve *solve, Span span) {
  for (; span.begin < span.end; span.begin += LANES) {
    Seated seated = take_seats(solve->batch, span);
    Motion gain = gather_motion(solve->velocity, &seated.seats), shift = gather_motion(solve->shift, &seated.seats);
    Berth berth;
    if (find_berth(solve, &seated.bodies, &berth)) {
      Motion rebased_gain = gain, rebased_shift = shift;
      rebase(solve, &seated.bodies, &berth, &rebased_gain, &rebased_shift);
      gain = choose_motion(berth.physical, rebased_gain, gain),
      shift = choose_motion(berth.physical, rebased_shift, shift);
    }
    scatter_motion(solve->earlier, &seated.seats, gain);
    scatter_motion(solve->rebased_shift, &seated.seats, shift);
  }
}
