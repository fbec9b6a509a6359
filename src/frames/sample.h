// Sampling how each frame moves, which is what frame inertia works from.
//
// Rates come from the carriers' velocities and never from differences of positions, so they are clean far out.
#pragma once

#include "state/state.h"

#include <keel/frame.h>

// The first sample, of a new frame. It has a spin, but no rates yet.
void kl_frame_start_sampling(State *state, uint32_t space);

// At the end of each step.
void kl_frames_sample(State *state);

// The last sample, as it was taken.
KeelFrameMotion kl_sampled_motion(const State *state, uint32_t space);

// These two bracket a change to a body that must launch nothing in its frame, such as a teleport. They move the last
// samples of that frame and those inside it by as much as the change moves the frames' present motion.
void kl_frames_before_jump(State *state, uint32_t body);
void kl_frames_after_jump(State *state, uint32_t body);
