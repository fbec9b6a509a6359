// The calls of frame.h and joint.h.
#include "calls.h"

static const KeelFrameInertia *take_inertia(Input *input, KeelFrameInertia *inertia) {
  *inertia = keel_frame_inertia();
  inertia->scale = 1;
  spoil_words(input, inertia, sizeof *inertia);
  return inertia;
}

static const KeelFrameDef *take_frame_def(Input *input, KeelFrameDef *def) {
  *def = keel_frame_def();
  def->size = (KeelVec3){8, 8, 8}, def->physical = take_flag(input), def->margin = take_size(input);
  def->mask = take_filter(input).mask;
  take_inertia(input, &def->inertia);
  spoil_words(input, WORDS(*def, size, gravity));
  return def;
}

static KeelMeasure take_measure(Input *input) { return (KeelMeasure)take_whole(input, KEEL_MEASURE_COUNT); }

static KeelLimit take_limit(Input *input) {
  float low = take_float(input);
  KeelLimit limit = keel_limit(low, low + take_float(input));
  spoil_words(input, &limit, sizeof limit);
  return limit;
}

static KeelMotor take_motor(Input *input) {
  KeelVec3 v = take_sizes(input);
  KeelMotor motors[] = {keel_speed_motor(v.x, v.y), keel_servo_motor(v.x, v.y, v.z), keel_spring_motor(v.x, v.y, v.z)};
  KeelMotor motor = motors[take_byte(input) % 3];
  motor.acceleration = take_flag(input);
  spoil_words(input, WORDS(motor, position, max_force));
  return motor;
}

static KeelJoint create_joint(Game *game) {
  Input *input = game->input;
  KeelJointType type = (KeelJointType)take_whole(input, KEEL_GENERAL_JOINT + 1);
  KeelJointDef def = keel_joint_def(type, game->body, take_body(game));
  uint8_t choices = take_byte(input);
  if (choices & 1) keel_joint_def_place(game->world, MAYBE(&def), take_pos(input), take_vec3(input));
  if (choices & 2) keel_joint_def_span(game->world, MAYBE(&def), take_pos(input), take_pos(input));
  if (choices & 4) def.mount_a = (KeelMount){take_pos(input), take_quat(input)};
  if (choices & 8) def.limits[take_byte(input) % KEEL_MEASURE_COUNT] = take_limit(input);
  if (choices & 16) def.motors[take_byte(input) % KEEL_MEASURE_COUNT] = take_motor(input);
  if (choices & 32) spoil_words(input, WORDS(def, distance_axes, break_torque));
  return keel_joint_create(game->world, MAYBE(&def));
}

static KeelStatus make(Game *game, int choice, size_t room) {
  Input *input = game->input;
  KeelWorld *world = game->world;
  KeelBody body = game->body;
  KeelFrame frame = take_frame(game);
  KeelJoint joint = take_joint(game);
  switch (choice) {
    CALL_TO_CREATE(keel_frame_create(world, body, MAYBE(take_frame_def(input, &(KeelFrameDef){0}))));
    CALL((remember(game, frame.value), keel_frame_destroy(world, frame)));
    CALL_FOR_EFFECT(keel_frame_exists(world, frame));
    CALL(keel_frame_get_def(world, frame, OUT(KeelFrameDef)));
    CALL(keel_frame_set_def(world, frame, MAYBE(take_frame_def(input, &(KeelFrameDef){0}))));
    CALL(keel_frame_get_carrier(world, frame, OUT(KeelBody)));
    CALL(keel_frame_get_motion(world, frame, OUT(KeelFrameMotion)));
    CALL(keel_frame_set_interior(world, frame, PROBES));
    CALL(keel_frame_get_interior(world, frame, ROOM(KeelProbe), OUT(size_t)));
    CALL(keel_body_get_frame(world, body, OUT(KeelFrame)));
    CALL(keel_body_set_frame(world, body, frame));
    CALL(keel_body_set_cross(world, body, take_flag(input)));
    CALL(keel_frame_convert_point(world, frame, take_frame(game), MAYBE((KeelPos[]){take_pos(input)})));
    CALL(keel_frame_convert_vector(world, frame, take_frame(game), MAYBE((KeelVec3[]){take_vec3(input)})));
    CALL(keel_frame_convert_pose(world, frame, take_frame(game), &(KeelPose){take_pos(input), take_quat(input)}));
    CALL(keel_frame_convert_velocity(world, frame, take_frame(game), take_pos(input), OUT(KeelVelocity)));
    CALL(keel_frame_convert_angular_velocity(world, frame, take_frame(game), OUT(KeelVec3)));
    CALL(keel_body_set_frame_inertia(world, body, MAYBE(take_inertia(input, &(KeelFrameInertia){0}))));
    CALL(keel_body_get_frame_inertia(world, body, OUT(KeelFrameInertia)));
    CALL(keel_body_get_applied_inertia(world, body, OUT(KeelVec3)));

    CALL_TO_CREATE(create_joint(game));
    CALL((remember(game, joint.value), keel_joint_destroy(world, joint)));
    CALL_FOR_EFFECT(keel_joint_exists(world, joint));
    CALL(keel_joint_get_def(world, joint, OUT(KeelJointDef)));
    CALL(keel_joint_set_limit(world, joint, take_measure(input), take_limit(input)));
    CALL(keel_joint_set_motor(world, joint, take_measure(input), take_motor(input)));
    CALL(keel_joint_set_breaking(world, joint, take_size(input), take_size(input)));
    CALL(keel_joint_set_collide(world, joint, take_flag(input)));
    CALL(keel_joint_set_user_data(world, joint, take_whole(input, 9)));
    CALL(keel_joint_get_state(world, joint, OUT(KeelJointState)));
    CALL(keel_body_get_joints(world, body, ROOM(KeelJoint), OUT(size_t)));
    CALL(keel_body_ignore(world, body, take_body(game), take_flag(input)));
  default: abort();
  }
}

const Calls frame_calls = {make, CALL_COUNT};
