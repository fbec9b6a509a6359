// Bodies in physical frames. They are solved in axes that keep to the frame's course, and then rebased on the way that
// its bearer really went.
//
// All pushes are taken to act in the axes of the middle of the step. To second order in the frame's turn that keeps
// momentum, turns the velocity by the Coriolis term without lengthening it, and leaves a body at rest exactly so.
#include "solver/scratch.h"

// A body's place in its frame's course.
typedef struct Berth {
  Mask physical;
  Rows spaces;
  Vec3 velocity;
  Vec3 frame_spin, frame_spin_rate;
  Vec3 inertia;  // the acceleration that keeps it going straight through the root space
  Vec3 all_felt; // that and the true fields, which turn with the frame
} Berth;

// Returns false if no lane is in a physical frame.
INLINE bool find_berth(const Solve *solve, const Rows *bodies, Berth *berth) {
  const Bodies *all = &solve->state->bodies;
  const Course *courses = solve->state->spaces.course;
  Mask physical = {0};
  EACH_LANE (lane) {
    uint32_t space = all->links[bodies->at[lane]].space;
    physical[lane] = -space_is_physical(solve->state, space);
    berth->spaces.at[lane] = space & (uint32_t)physical[lane];
  }
  if (!any(physical)) return false;
  berth->physical = physical;
  Real half_step = splat(solve->time / 2);
  Vec3 place = sub(gather_narrowed(all->center, bodies), xyz(GATHER(courses, pivot, &berth->spaces)));
  berth->velocity = gather_narrowed(all->velocity, bodies);
  berth->frame_spin = xyz(GATHER(courses, spin, &berth->spaces));
  berth->frame_spin_rate = xyz(GATHER(courses, spin_rate, &berth->spaces));
  berth->inertia = negate(add(xyz(GATHER(courses, acceleration, &berth->spaces)),
                              carried_acceleration(berth->frame_spin, berth->frame_spin_rate,
                                                   add_scaled(place, berth->velocity, half_step), berth->velocity)));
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

// What the bearer's seat adds to the frame's motion at `arm` from its centre.
INLINE Motion bearers_part(const Screw *screws, const Rows *seats, Axes turn, Vec3 arm) {
  Motion own = gather_motion(screws, seats);
  Vec3 angular = from_axes(turn, own.angular);
  return (Motion){add(from_axes(turn, own.linear), cross(angular, arm)), angular};
}

INLINE Motion unlocked(const Solve *solve, const Rows *bodies, Axes axes, Motion motion) {
  const Response *response = solve->state->bodies.response;
  Vec3 turning = keep_where(into_axes(axes, motion.angular), xyz(GATHER(response, inverse_moments, bodies)));
  return (Motion){keep_where(motion.linear, xyz(GATHER(response, inverse_mass, bodies))), from_axes(axes, turning)};
}

INLINE void rebase(const Solve *solve, const Rows *bodies, const Berth *berth, Motion *gain, Motion *shift) {
  const Course *courses = solve->state->spaces.course;
  Real time = splat(solve->time);
  Rows bearers = ROWS_OF(lane, courses[berth->spaces.at[lane]].seat);
  Axes turn = axes_of(GATHER(courses, turn, &berth->spaces));
  Vec3 center = gather_narrowed(solve->state->bodies.center, bodies);
  Vec3 arm = add_scaled(sub(center, xyz(GATHER(courses, fulcrum, &berth->spaces))), berth->velocity, time);
  Motion base_gain = bearers_part(solve->velocity, &bearers, turn, arm),
         base_shift = bearers_part(solve->shift, &bearers, turn, arm);

  // Substeps overshoot a steady acceleration by half of one. Nothing real drives a body in free flight that way.
  Vec3 resisted = add_scaled(gain->linear, berth->all_felt, -time);
  Mask flying = length(resisted) < 1e-3f * length(berth->inertia) * time;
  shift->linear = add_scaled(shift->linear, berth->inertia, only(flying, -0.5f * solve->substep_time * time));

  Quat onward = any_rotation(scale(berth->frame_spin, -0.5f * time)); // to the axes of the end of the step
  Motion moved = {rotate(onward, sub(shift->linear, base_shift.linear)),
                  rotate(onward, sub(shift->angular, base_shift.angular))};
  Vec3 swept = add(cross(base_shift.angular, berth->velocity),
                   cross(berth->frame_spin, add(moved.linear, cross(base_shift.angular, arm))));
  Vec3 spin = xyz(GATHER(solve->state->bodies.attitude, spin, bodies));
  Motion gained = {sub(rotate(onward, sub(gain->linear, base_gain.linear)), swept),
                   sub(rotate(onward, sub(gain->angular, base_gain.angular)), cross(base_shift.angular, spin))};
  Axes axes = principal_axes(&solve->state->bodies, bodies, spin, 0);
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
