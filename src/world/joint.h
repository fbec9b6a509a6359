// What the files on joints share with each other, and with the rest of the world.
#pragma once

#include "world/check.h"

// joint_def.c
// Opens the call. Copies `given` into `def` with its rotations normalised, and finds its bodies.
MUST_USE KeelStatus kl_check_joint_def(KeelWorld *world, const KeelJointDef *given, KeelJointDef *def,
                                       uint32_t body[2]);
// Either of the last two may be null.
MUST_USE KeelStatus kl_check_rule(KeelError *error, KeelMeasure measure, const KeelLimit *limit,
                                  const KeelMotor *motor);
MUST_USE KeelStatus kl_check_breaking(KeelError *error, float force, float torque);

// joint.c
MUST_USE KeelStatus kl_reserve_joint(KeelWorld *world);
// With what follows from these rules filled in.
Tie kl_classified(Tie tie, const Rulebook *book);
void kl_set_rules(State *state, uint32_t joint, const Rulebook *book); // there must be room

// joints.c
// Links a row whose tie is filled in, and has it act.
void kl_attach_joint(KeelWorld *world, uint32_t joint);
void kl_remove_joint(KeelWorld *world, uint32_t joint);
void kl_wake_joined(KeelWorld *world, uint32_t joint);
void kl_touch_joined(State *state, uint32_t joint); // its description is part of its bodies'
// After a change to whether two bodies may collide.
void kl_refilter_pair(KeelWorld *world, const uint32_t body[2]);

// A body's joints stop acting before its type, activity or space changes, and start again afterwards if they can.
void kl_suspend_joints(KeelWorld *world, uint32_t body);
void kl_resume_joints(KeelWorld *world, uint32_t body);
void kl_remove_joints(KeelWorld *world, uint32_t body);
// After a body or one of its carriers has changed space, or jumped.
void kl_rehome_joints(KeelWorld *world, uint32_t body);
// Hands to a carrier the joints of its hull, which is about to go.
void kl_rehang_joints(KeelWorld *world, uint32_t hull, uint32_t carrier);

// The body that users know an end as, or 0 for a space.
static inline uint32_t joint_body(const State *state, uint32_t joint, int side) {
  const Tie *tie = &state->joints.tie[joint];
  return tie->grounded && body_is(&state->bodies, tie->body[side], BODY_HULL) ? 0 : body_behind(state, tie->body[side]);
}

// The space that users' values are in.
static inline uint32_t space_of_ends(const State *state, uint32_t a, uint32_t b) {
  return state->bodies.links[a ? a : b].space;
}

// From the axes that a joint's load is kept in, to those of that space.
Quat kl_load_rotation(const State *state, uint32_t joint);

// At the start of a step, and after its solve.
void kl_ready_joints(KeelWorld *world);
void kl_break_joints(KeelWorld *world);

// The row of a joint, or 0. Users cannot name an ignored pair.
static inline uint32_t joint_row(const KeelWorld *world, KeelJoint handle) {
  uint32_t joint = table_find(&world->state.joints.table, handle.value);
  return world->state.joints.tie[joint].kind == IGNORED_PAIR ? 0 : joint;
}
