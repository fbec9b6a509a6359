// Reading points, poses and velocities from another space, and poses for drawing.
#include "frames/pose.h"
#include "world/check.h"

// Changes nothing if the call is refused.
static KeelStatus convert(const KeelWorld *world, KeelFrame from, KeelFrame to, Motion *motion) {
  if (!world) return KEEL_INVALID_ARGUMENT;
  uint32_t source, target;
  TRY(read_space(world, NULL, from, &source));
  TRY(read_space(world, NULL, to, &target));
  TRY(kl_check_pose(NULL, motion->position, &motion->rotation));
  TRY(kl_check_velocities(NULL, KEEL_DYNAMIC, motion->velocity, motion->spin));
  *motion = kl_motion_between(&world->state, source, target, *motion);
  return KEEL_OK;
}

KeelStatus keel_frame_convert_pose(const KeelWorld *world, KeelFrame from, KeelFrame to, KeelPose *pose) {
  USE_OUR_FLOAT_MODE;
  if (!pose) return KEEL_INVALID_ARGUMENT;
  Motion motion = {.position = pose->position, .rotation = pose->rotation};
  TRY(convert(world, from, to, &motion));
  *pose = (KeelPose){motion.position, motion.rotation};
  return KEEL_OK;
}

KeelStatus keel_frame_convert_point(const KeelWorld *world, KeelFrame from, KeelFrame to, KeelPos *point) {
  if (!point) return KEEL_INVALID_ARGUMENT;
  KeelPose pose = {*point, identity()};
  TRY(keel_frame_convert_pose(world, from, to, &pose));
  *point = pose.position;
  return KEEL_OK;
}

KeelStatus keel_frame_convert_vector(const KeelWorld *world, KeelFrame from, KeelFrame to, KeelVec3 *vector) {
  USE_OUR_FLOAT_MODE;
  if (!vector) return KEEL_INVALID_ARGUMENT;
  TRY(check_vector(NULL, "vector", *vector, __FLT_MAX__ / 2));
  Motion axes = {.rotation = identity()};
  TRY(convert(world, from, to, &axes));
  *vector = pos_narrow(pos_rotate(axes.rotation, pos_from(*vector)));
  return KEEL_OK;
}

KeelStatus keel_frame_convert_velocity(const KeelWorld *world, KeelFrame from, KeelFrame to, KeelPos point,
                                       KeelVelocity *velocity) {
  USE_OUR_FLOAT_MODE;
  if (!velocity) return KEEL_INVALID_ARGUMENT;
  Motion motion = {point, identity(), *velocity, zero3()};
  TRY(convert(world, from, to, &motion));
  *velocity = motion.velocity;
  return KEEL_OK;
}

KeelStatus keel_frame_convert_angular_velocity(const KeelWorld *world, KeelFrame from, KeelFrame to,
                                               KeelVec3 *angular_velocity) {
  USE_OUR_FLOAT_MODE;
  if (!angular_velocity) return KEEL_INVALID_ARGUMENT;
  Motion motion = {.rotation = identity(), .spin = *angular_velocity};
  TRY(convert(world, from, to, &motion));
  *angular_velocity = motion.spin;
  return KEEL_OK;
}

static KeelPose drawn_pose(const KeelWorld *world, uint32_t body, float share) {
  KeelPose pose = kl_body_pose(&world->state.bodies, body, share);
  return world->watchers[PREDICTOR] ? world->watchers[PREDICTOR]->draw(world, body, share, pose) : pose;
}

KeelPose kl_drawn_space_pose(const KeelWorld *world, uint32_t space, float share) {
  if (space == ROOT_SPACE || !world->watchers[PREDICTOR]) return kl_space_pose(&world->state, space, share);
  return pose_leave(kl_drawn_space_pose(world, parent_space(&world->state, space), share),
                    drawn_pose(world, world->state.spaces.space[space].carrier, share));
}

KeelStatus keel_bodies_get_world_poses(const KeelWorld *world, const KeelBody *bodies, size_t count, float share,
                                       KeelPose *poses) {
  USE_OUR_FLOAT_MODE;
  if (!world || (count && (!bodies || !poses))) return KEEL_INVALID_ARGUMENT;
  TRY(kl_check_range(NULL, "share", share, 0, 1));
  for (size_t i = 0; i < count; i++)
    if (!body_row(world, bodies[i])) return KEEL_INVALID_HANDLE;
  const State *state = &world->state;
  uint32_t last_space = ROOT_SPACE; // bodies tend to be listed frame by frame
  KeelPose frame = {0};
  for (size_t i = 0; i < count; i++) {
    uint32_t body = (uint32_t)bodies[i].value, space = state->bodies.links[body].space;
    poses[i] = drawn_pose(world, body, share);
    if (space == ROOT_SPACE) continue;
    if (space != last_space) frame = kl_drawn_space_pose(world, last_space = space, share);
    poses[i] = pose_leave(frame, poses[i]);
  }
  return KEEL_OK;
}
