// Poses in the root space, at any time within the last step.
#include "frames/pose.h"

// The centre of mass goes straight, and the body turns evenly about it.
KeelPose kl_body_pose(const Bodies *bodies, uint32_t body, float share) {
  KeelPose earlier = bodies->earlier[body], pose = {bodies->center[body], bodies->attitude[body].rotation};
  if (share < 1) {
    pose.position = pos_add(pose.position, pos_scale(pos_sub(earlier.position, pose.position), 1.0 - share));
    if (chord(earlier.rotation, pose.rotation) > 0) {
      Vec3 back = kl_rotation_vector(compose(earlier.rotation, conjugate(pose.rotation)));
      pose.rotation = compose(kl_rotation_by(scale(back, 1 - share)), pose.rotation);
    }
  }
  return (KeelPose){pos_sub(pose.position, center_offset(bodies, body, pose.rotation)), pose.rotation};
}

KeelPose kl_space_pose(const State *state, uint32_t space, float share) {
  if (space == ROOT_SPACE) return (KeelPose){.rotation = identity()};
  KeelPose pose = kl_body_pose(&state->bodies, state->spaces.space[space].carrier, share);
  uint32_t parent = parent_space(state, space);
  return parent == ROOT_SPACE ? pose : pose_leave(kl_space_pose(state, parent, share), pose);
}
