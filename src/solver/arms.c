// How hard a body's joints pull on their arms.
#include "math/scalar.h"
#include "solver/batch.h"

// rad/s. Inertia that is lent spins with the body, and for a faster whirl would hold more energy than the body does.
static const float FASTEST_WHIRL = 100;

float kl_arm_stiffness(const State *state, uint32_t body) {
  const Bodies *bodies = &state->bodies;
  const Joints *joints = &state->joints;
  Vec3 spin = bodies->attitude[body].spin;
  float whirl = bodies->mass[body].mass * minimum(dot(spin, spin), FASTEST_WHIRL * FASTEST_WHIRL), sum = 0;
  EACH_END (end, state, body) {
    uint32_t joint = end_joint(end);
    const Mounts *mounts = &joints->mounts[joint];
    Vec3 arm = sub(end % 2 ? mounts->position_b : mounts->position_a, bodies->extent[body].center_of_mass);
    Vec3 force = joints->load[joint].force;
    float arm_squared = dot(arm, arm);
    if (joint_acts(joints, joint)) sum += maximum(square_root(dot(force, force) * arm_squared), whirl * arm_squared);
  }
  return sum;
}
