// Joints, and pairs of bodies that ignore each other.
//
// A joint fixes a mount to each of two bodies, and takes eight measures of a's mount relative to b's. Each measure may
// have a limit and a motor. The types of joint are just ready-made sets of limits, so all can be changed while it runs.
#ifndef KEEL_JOINT_H
#define KEEL_JOINT_H

#include "status.h"

// The joint's axis is the X axis of its mounts.
typedef enum KeelJointType {
  KEEL_BALL_JOINT,     // holds the mounts together; limit KEEL_SWING for a cone, and KEEL_ANGLE_X for the twist
  KEEL_HINGE_JOINT,    // leaves only KEEL_ANGLE_X free
  KEEL_SLIDER_JOINT,   // leaves only KEEL_TRAVEL_X free
  KEEL_FIXED_JOINT,    // leaves nothing free
  KEEL_DISTANCE_JOINT, // holds KEEL_DISTANCE at 1 m: a rod. With a low limit of 0 it is a rope; if soft, a spring.
  KEEL_GENERAL_JOINT,  // leaves everything free
} KeelJointType;

typedef enum KeelMeasure {
  KEEL_TRAVEL_X, // m, along each axis of b's mount
  KEEL_TRAVEL_Y,
  KEEL_TRAVEL_Z,
  // rad, the twist about each axis. It counts whole turns if the other two angles are locked, and is otherwise within
  // half a turn of the middle of its limit.
  KEEL_ANGLE_X,
  KEEL_ANGLE_Y,
  KEEL_ANGLE_Z,
  KEEL_DISTANCE, // m, between the mounts; see `distance_axes`
  KEEL_SWING,    // rad, from 0 to pi, between their X axes; see `swing_axes`
  KEEL_MEASURE_COUNT,
} KeelMeasure;

typedef enum KeelAxes { KEEL_AXES_XY = 3, KEEL_AXES_XZ = 5, KEEL_AXES_YZ = 6, KEEL_AXES_XYZ = 7 } KeelAxes;

// Units below are for lengths. For angles, read rad for m and N m for N. INFINITY is allowed where it is named.
typedef struct KeelLimit {
  float low, high; // equal to lock the measure; -INFINITY and INFINITY for no bound
  float stiffness; // N/m, of the spring that acts past a bound; INFINITY for a hard stop
  float damping;   // N s/m, of that spring
} KeelLimit;

// Pushes with stiffness x (position - measure) + damping x (speed - the measure's rate), up to `max_force` either way.
// All zeros is no motor.
typedef struct KeelMotor {
  float position;    // m
  float speed;       // m/s
  float stiffness;   // N/m. With INFINITY it goes straight to `position`, no faster than `speed`, and holds there.
  float damping;     // N s/m. With INFINITY it holds `speed` exactly.
  float max_force;   // N, or INFINITY
  bool acceleration; // whether stiffness and damping are for each kg that the motor moves
} KeelMotor;

KEEL_API KeelLimit keel_limit(float low, float high); // a hard one

KEEL_API KeelMotor keel_speed_motor(float speed, float max_force); // at a speed of 0, this is dry friction
KEEL_API KeelMotor keel_servo_motor(float position, float top_speed, float max_force);
KEEL_API KeelMotor keel_spring_motor(float position, float stiffness, float damping);

// From the body's origin in its axes, or in the space if there is no body.
typedef struct KeelMount {
  KeelPos position;
  KeelQuat rotation;
} KeelMount;

typedef struct KeelJointDef {
  KeelJointType type;                   // the one that it was made from; only a label
  KeelBody a, b;                        // in any spaces. Either may be null, for the space that the other is now in.
  KeelMount mount_a, mount_b;           // zero and identity
  KeelLimit limits[KEEL_MEASURE_COUNT]; // those of its type
  KeelMotor motors[KEEL_MEASURE_COUNT]; // none
  // The axes of b's mount that KEEL_DISTANCE counts. Two give the distance from the third. KEEL_AXES_XYZ.
  KeelAxes distance_axes;
  // The turns that KEEL_SWING counts. Two give a cone about the third; three, the whole angle. KEEL_AXES_YZ.
  KeelAxes swing_axes;
  float break_force, break_torque; // it breaks after a step whose reaction passes either; INFINITY
  bool collide;                    // whether the two bodies collide with each other; false
  uint64_t user_data;              // 0
} KeelJointDef;

KEEL_API KeelJointDef keel_joint_def(KeelJointType type, KeelBody a, KeelBody b);

// Puts both mounts at `anchor` with their X axes along `axis`, given in a's space (or b's, without an a) as the
// bodies stand now. So every measure starts at zero.
KEEL_API KeelStatus keel_joint_def_place(KeelWorld *world, KeelJointDef *def, KeelPos anchor, KeelVec3 axis);

// Puts each mount at an anchor of its own in that space, and both bounds of KEEL_DISTANCE at the length between them.
KEEL_API KeelStatus keel_joint_def_span(KeelWorld *world, KeelJointDef *def, KeelPos anchor_a, KeelPos anchor_b);

// Wakes the bodies. The joint acts while both are active and one is dynamic, and is destroyed with either.
KEEL_API KeelJoint keel_joint_create(KeelWorld *world, const KeelJointDef *def);
KEEL_API KeelStatus keel_joint_destroy(KeelWorld *world, KeelJoint joint);
KEEL_API bool keel_joint_exists(const KeelWorld *world, KeelJoint joint);

// The joint's settings as they stand.
KEEL_API KeelStatus keel_joint_get_def(const KeelWorld *world, KeelJoint joint, KeelJointDef *def);

// The first four wake the bodies if they change anything.
KEEL_API KeelStatus keel_joint_set_limit(KeelWorld *world, KeelJoint joint, KeelMeasure measure, KeelLimit limit);
KEEL_API KeelStatus keel_joint_set_motor(KeelWorld *world, KeelJoint joint, KeelMeasure measure, KeelMotor motor);
KEEL_API KeelStatus keel_joint_set_breaking(KeelWorld *world, KeelJoint joint, float force, float torque);
KEEL_API KeelStatus keel_joint_set_collide(KeelWorld *world, KeelJoint joint, bool collide);
KEEL_API KeelStatus keel_joint_set_user_data(KeelWorld *world, KeelJoint joint, uint64_t user_data);

// Vectors and points are in a's space, or b's if there is no a.
typedef struct KeelJointState {
  KeelMount mount_a, mount_b;
  float measures[KEEL_MEASURE_COUNT];
  float rates[KEEL_MEASURE_COUNT]; // at which they change, for each second
  // The reaction: what the joint did to a at its mount, motors included, averaged over the last step that it was awake.
  KeelVec3 force, torque;
} KeelJointState;

KEEL_API KeelStatus keel_joint_get_state(const KeelWorld *world, KeelJoint joint, KeelJointState *state);

// Write the handles of up to `capacity` joints, in a fixed order, and tell how many there are.
KEEL_API KeelStatus keel_body_get_joints(const KeelWorld *world, KeelBody body, KeelJoint *joints, size_t capacity,
                                         size_t *count);
KEEL_API size_t keel_world_get_joints(const KeelWorld *world, KeelJoint *joints, size_t capacity);

// A joint broke in the last step, and has been destroyed.
typedef struct KeelBreakEvent {
  KeelJoint joint;
  KeelBody a, b;
  KeelVec3 force, torque; // its last reaction
  uint64_t user_data;
} KeelBreakEvent;

// In a fixed order. The array lasts until the next step, restore or trim.
KEEL_API const KeelBreakEvent *keel_world_break_events(const KeelWorld *world, size_t *count);

// Stops two bodies from colliding with each other, or undoes that. They may be in any spaces.
KEEL_API KeelStatus keel_body_ignore(KeelWorld *world, KeelBody body, KeelBody other, bool ignore);

#endif
