// Sampling how each frame moves, which is what frame inertia works from.
#include "frames/sample.h"

#include "frames/motion.h"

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

static void sample_frame(State *state, uint32_t space) {
  Spaces *spaces = &state->spaces;
  Sample sample = sample_now(state, space);
  Ambience *ambience = &spaces->ambience[space];
  float rate = (float)state->globals.rate;
  Vec3 gain = pos_between(spaces->velocity[space], sample.velocity);
  Vec3 acceleration = snap3(scale(unrotate(sample.rotation, gain), rate));
  Vec3 spin_rate = snap3(scale(sub(sample.spin, ambience->spin), rate));
  if (!same3(acceleration, ambience->acceleration) || !is_zero(spin_rate) || !is_zero(ambience->spin_rate))
    spaces->stirred[space] = true;
  else if (is_zero(acceleration) && !kl_spaces_may_move(state, space, ROOT_SPACE))
    bit_clear(spaces->lively, space);
  *ambience = (Ambience){ambience->gravity, acceleration, sample.spin, spin_rate, ambience->physical};
  spaces->velocity[space] = sample.velocity;
}

// Whether it is going straight on through the root space as it was, so that a sample would change nothing.
static bool is_cruising(const State *state, uint32_t space) {
  const Bodies *bodies = &state->bodies;
  const Ambience *ambience = &state->spaces.ambience[space];
  uint32_t carrier = state->spaces.space[space].carrier;
  return body_is_awake(bodies, carrier) &&
         pos_is_zero(pos_sub(bodies->velocity[carrier], state->spaces.velocity[space])) &&
         is_zero(bodies->attitude[carrier].spin) && bodies->links[carrier].space == ROOT_SPACE &&
         is_zero(ambience->acceleration) && is_zero(ambience->spin) && is_zero(ambience->spin_rate);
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
