// Sampling how each frame moves, which is what frame inertia works from.
#include "frames/sample.h"

#include "frames/motion.h"

static const float SMOOTHING = 0.25f;   // of the gap to the last sample, closed in a step
static const float STEADY = 2e-3f;      // m/s^2
static const float MOST_EXCESS = 0.04f; // m/s, which fades over a second; so just under what wakes a sleeper

typedef struct Sample {
  KeelPos velocity; // in the root space
  Quat rotation;
  Vec3 spin; // in frame axes
} Sample;

static Sample sample_now(const State *state, uint32_t space) {
  Motion origin = kl_motion_in_root(state, space, (Motion){.rotation = identity()});
  return (Sample){origin.velocity, origin.rotation, snap3(unrotate(origin.rotation, origin.spin))};
}

void kl_frame_start_sampling(State *state, uint32_t space) {
  Sample sample = sample_now(state, space);
  state->spaces.velocity[space] = sample.velocity;
  state->spaces.ambience[space].spin = sample.spin;
  bit_set(state->spaces.lively, space);
}

static Kick blend(Kick from, Kick to, float share) {
  return (Kick){snap3(add_scaled(from.linear, sub(to.linear, from.linear), share)),
                snap3(add_scaled(from.angular, sub(to.angular, from.angular), share))};
}

static Kick difference(Kick a, Kick b) { return (Kick){sub(a.linear, b.linear), sub(a.angular, b.angular)}; }

// The most that it does to any point of the frame.
static float size_in(const Interior *interior, Kick kick) {
  return length(add(kick.linear, cross(kick.angular, interior->center))) +
         length(kick.angular) * length(interior->half);
}

// Returns the rates that the ambience of a physical frame is to have.
static Kick steady(State *state, uint32_t space, Kick sampled) {
  Tremor *tremor = &state->spaces.tremor[space];
  const Interior *interior = &state->spaces.interior[space];
  Kick held = {state->spaces.ambience[space].acceleration, state->spaces.ambience[space].spin_rate};
  Kick lasting = difference(sampled, tremor->excused);
  float time = step_time(state);
  *tremor = (Tremor){sampled,
                     blend(tremor->smoothed, lasting, SMOOTHING),
                     blend(tremor->excess, difference(lasting, held), minimum(time, 1)),
                     {zero3(), zero3()}};
  if (size_in(interior, difference(lasting, tremor->smoothed)) < STEADY)
    tremor->smoothed = (Kick){snap3(lasting.linear), snap3(lasting.angular)};
  else if (size_in(interior, tremor->excess) < MOST_EXCESS)
    return held;
  tremor->excess = (Kick){0};
  return tremor->smoothed;
}

static bool has_rates(Kick rates) { return !is_zero(rates.linear) || !is_zero(rates.angular); }

static bool is_trembling(const State *state, uint32_t space) {
  const Tremor *tremor = &state->spaces.tremor[space];
  return space_is_physical(state, space) && (has_rates(tremor->sampled) || has_rates(tremor->smoothed));
}

static void sample_frame(State *state, uint32_t space) {
  Spaces *spaces = &state->spaces;
  Sample sample = sample_now(state, space);
  Ambience *ambience = &spaces->ambience[space];
  float rate = (float)state->globals.rate;
  Vec3 gain = pos_between(spaces->velocity[space], sample.velocity);
  Kick rates = {snap3(scale(unrotate(sample.rotation, gain), rate)),
                snap3(scale(sub(sample.spin, ambience->spin), rate))};
  if (space_is_physical(state, space)) rates = steady(state, space, rates);
  if (!same3(rates.linear, ambience->acceleration) || !same3(rates.angular, ambience->spin_rate) ||
      !same3(sample.spin, ambience->spin))
    spaces->stirred[space] = true;
  else if (!has_rates(rates) && !is_trembling(state, space) && !kl_spaces_may_move(state, space, ROOT_SPACE))
    bit_clear(spaces->lively, space);
  *ambience = (Ambience){ambience->gravity, rates.linear, sample.spin, rates.angular, ambience->physical};
  spaces->velocity[space] = sample.velocity;
}

KeelFrameMotion kl_sampled_motion(const State *state, uint32_t space) {
  const Ambience *ambience = &state->spaces.ambience[space];
  Kick rates = space_is_physical(state, space) ? state->spaces.tremor[space].sampled
                                               : (Kick){ambience->acceleration, ambience->spin_rate};
  return (KeelFrameMotion){rates.linear, ambience->spin, rates.angular};
}

// Whether it is going straight on through the root space as it was, so that a sample would change nothing.
static bool is_cruising(const State *state, uint32_t space) {
  const Bodies *bodies = &state->bodies;
  const Ambience *ambience = &state->spaces.ambience[space];
  uint32_t carrier = state->spaces.space[space].carrier;
  return body_is_awake(bodies, carrier) &&
         pos_is_zero(pos_sub(bodies->velocity[carrier], state->spaces.velocity[space])) &&
         is_zero(bodies->attitude[carrier].spin) && bodies->links[carrier].space == ROOT_SPACE &&
         is_zero(ambience->acceleration) && is_zero(ambience->spin) && is_zero(ambience->spin_rate) &&
         !is_trembling(state, space);
}

void kl_frames_sample(State *state) {
  EACH_BIT (space, state->spaces.lively, state->spaces.table.census.rows)
    if (!is_cruising(state, space)) sample_frame(state, space);
}

static void shift_samples(State *state, uint32_t body, float sign) {
  Spaces *spaces = &state->spaces;
  uint32_t space = state->bodies.links[body].carried;
  if (!space) return;
  Sample sample = sample_now(state, space);
  spaces->velocity[space] = pos_add(spaces->velocity[space], pos_scale(sample.velocity, sign));
  spaces->ambience[space].spin = add_scaled(spaces->ambience[space].spin, sample.spin, sign);
  spaces->stirred[space] = true;
  bit_set(spaces->lively, space);
  EACH_MEMBER (member, state, space) shift_samples(state, member, sign);
}

void kl_frames_before_jump(State *state, uint32_t body) { shift_samples(state, body, -1); }
void kl_frames_after_jump(State *state, uint32_t body) { shift_samples(state, body, 1); }
