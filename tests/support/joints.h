// Short ways to make and read joints. Each fails the test if Keel refuses a call.
#ifndef KEEL_TESTS_JOINTS_H
#define KEEL_TESTS_JOINTS_H

#include "support/check.h"

#define NO_BODY ((KeelBody){0})

static inline KeelJointDef joint_at(KeelWorld *world, KeelJointType type, KeelBody a, KeelBody b, Vector anchor,
                                    Vector axis) {
  KeelJointDef def = keel_joint_def(type, a, b);
  assert_ok(keel_joint_def_place(world, &def, anchor, (KeelVec3){(float)axis.x, (float)axis.y, (float)axis.z}));
  return def;
}

static inline KeelJoint make_joint(KeelWorld *world, const KeelJointDef *def) {
  KeelJoint joint = keel_joint_create(world, def);
  assert_holds(joint.value != 0);
  return joint;
}

static inline KeelJointState joint_state_of(const KeelWorld *world, KeelJoint joint) {
  KeelJointState state;
  assert_ok(keel_joint_get_state(world, joint, &state));
  return state;
}

#endif
