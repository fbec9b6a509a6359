// The course of a physical frame: how it would move through a step if its bearer met nothing.
//
// Its contents are solved in axes that keep to that course. In those the bearer is an ordinary body that starts at
// rest, and so takes every push at once: a reaction that came a step late would be unstable under heavy cargo.
#pragma once

#include "frames/motion.h"

// Fills the frame's Course, all but the seat. Reads only bodies, and the ambience of ordinary frames.
void kl_set_course(State *state, uint32_t space);

// The gravity of the nearest space around a physical frame that is not one, in the frame's axes.
Vec3 kl_outside_gravity(const State *state, uint32_t space);
