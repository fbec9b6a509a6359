// How the stranger of a bridged row looks from the native's space.
#include "frames/motion.h"
#include "solver/batch.h"

void kl_lay_bridge(const State *state, Bridge *bridge) {
  const Bodies *bodies = &state->bodies;
  uint32_t here = bodies->links[bridge->native].space, there = bodies->links[bridge->stranger].space;
  Motion seen = bridge->stranger ? center_motion(bodies, bridge->stranger)
                                 : (Motion){.position = state->joints.ground[bridge->joint], .rotation = identity()};
  seen = kl_motion_between(state, there, here, seen);
  bridge->rotation = seen.rotation;
  bridge->offset = pos_between(bodies->center[bridge->native], seen.position);
  bridge->velocity = pos_between(bodies->velocity[bridge->native], seen.velocity);
  bridge->spin = seen.spin;
  if (here == there) {
    const Course *course = &state->spaces.course[here];
    bridge->turn = course->turn;
    bridge->lever = pos_between(pos_from(course->fulcrum), seen.position);
    return;
  }
  // Momentum holds if both bodies are pushed along one line. A change of velocity is in the axes that its frame has at
  // the end of the step, or halfway through if that is physical.
  uint32_t seated = bridge->bearer ? bodies->links[bridge->bearer].space : there;
  bool halfway = space_is_physical(state, here) || space_is_physical(state, there);
  bridge->turn = kl_rotation_ahead(state, seated, here, step_time(state) * (halfway ? 0.5f : 1));
  bridge->lever =
      bridge->bearer ? pos_between(motion_seen(state, bridge->bearer, here).position, seen.position) : zero3();
}
