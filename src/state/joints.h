// The table of joints. A pair of bodies that ignore each other is a row of it too, which holds nothing.
#pragma once

#include "state/contacts.h"

#include <keel/joint.h>

// A pivot only holds two points together, and has a kernel of its own. Every other joint is a linkage.
typedef enum JointKind { PIVOT, LINKAGE, IGNORED_PAIR } JointKind;

// Bits of `locks`, in the order of KeelMeasure.
enum { LOCKED_TRAVEL = 7, LOCKED_ANGLES = 7 << KEEL_ANGLE_X };

typedef struct Tie {
  // a and b. 0 stands for the root space, and a hull for its frame, or for its carrier as seen from within.
  uint32_t body[2];
  uint32_t space; // whose axes it is solved in: that of a dynamic body
  uint8_t kind, type;
  uint8_t color;    // among joints; NO_COLOR unless both bodies are active and one is dynamic
  uint8_t hardness; // how many doublings of the substep rate its load calls for
  uint8_t locks;    // a bit for each travel and angle that is held at zero
  uint8_t ruled;    // a bit for each other measure that has a limit or a motor
  uint8_t distance_axes, swing_axes;
  bool collide;
  bool grounded;  // one end is a space, and no body of the user's
  bool spanning;  // its ends are in different spaces
  uint8_t pinned; // a bit for each measure whose rule is PINNED_RULE
  uint8_t padding;
  bool sliding; // its force acts on b where a's mount is, rather than at b's own
  bool running; // a motor was driving it in the last step
  bool broken;  // lasts only until the end of the step
} Tie;

// From each body's origin, in its axes. A mount in the root space is at the joint's `ground`, and has zero here.
typedef struct Mounts {
  KeelVec3 position_a;
  float break_force;
  KeelVec3 position_b;
  float break_torque;
  KeelQuat rotation[2];
} Mounts;

static inline bool is_fragile(const Mounts *mounts) {
  return mounts->break_force < __builtin_inff() || mounts->break_torque < __builtin_inff();
}

// What it does to a at its mount, in the axes of the tie's space.
typedef struct Load {
  KeelVec3 force;      // in the last substep
  float stress;        // its error in parts of its size, over the square of the substep; averaged over a few steps
  KeelVec3 mean_force; // over the last step
  float winding;       // the angle of a hinge, whole turns included
  KeelVec3 torque;
  float padding;
  KeelVec3 mean_torque;
  float stiffness; // the square of the substep rate that its locks are as stiff as; 0 before its first step
} Load;

// Of each measure's limit and motor together, in the last substep.
typedef struct RuleForces {
  float of[KEEL_MEASURE_COUNT];
} RuleForces;

#define JOINT_COLUMNS(COLUMN, BITS)                                                                                    \
  COLUMN(Tie, tie, SIMULATED)                                                                                          \
  COLUMN(Edges, edges, SIMULATED) /* as a contact's; the space keeps no list */                                        \
  COLUMN(Mounts, mounts, SIMULATED)                                                                                    \
  COLUMN(KeelPos, ground, SIMULATED)                                                                                   \
  COLUMN(Load, load, SIMULATED)                                                                                        \
  COLUMN(uint32_t, first_rule, SIMULATED) /* see state/rules.h */                                                      \
  COLUMN(RuleForces, rule_forces, SIMULATED)                                                                           \
  BITS(awake, SIMULATED) /* it has a colour, and its dynamic bodies are awake */                                       \
  BITS(towed, SIMULATED) /* it has a colour, and an end that may move while it sleeps */                               \
  COLUMN(uint64_t, user_data, HOST_DATA)

typedef struct Joints {
  Table table;
  JOINT_COLUMNS(COLUMN_MEMBER, BITS_MEMBER)
} Joints;

// An end is a joint's place in a body's list: twice its row, plus the side.
static inline uint32_t end_joint(uint32_t end) { return end / 2; }
static inline uint32_t end_next(const Joints *joints, uint32_t end) { return joints->edges[end / 2].next[end % 2]; }
static inline uint32_t end_partner(const Joints *joints, uint32_t end) {
  return joints->tie[end / 2].body[1 - end % 2];
}

static inline bool joint_acts(const Joints *joints, uint32_t joint) { return joints->tie[joint].color != NO_COLOR; }

// The one angle that is free where the other two are locked, or else KEEL_MEASURE_COUNT.
static inline uint32_t hinge_measure(Tie tie) {
  uint32_t free = ~(uint32_t)tie.locks & LOCKED_ANGLES;
  return free && !(free & (free - 1)) ? (uint32_t)__builtin_ctz(free) : KEEL_MEASURE_COUNT;
}
