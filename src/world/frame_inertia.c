// The settings of frame inertia, and what a body has felt of it.
#include "frames/sample.h"
#include "world/check.h"

KeelFrameInertia keel_frame_inertia(void) {
  return (KeelFrameInertia){.scale = 0, .max_acceleration = 20, .smoothing_ticks = 6, .min_acceleration = 0.05f};
}

InertiaSettings kl_inertia_settings(KeelFrameInertia inertia) {
  return (InertiaSettings){snap(inertia.scale), snap(inertia.max_acceleration), (float)inertia.smoothing_ticks,
                           snap(inertia.min_acceleration)};
}

KeelFrameInertia kl_public_inertia(InertiaSettings settings) {
  return (KeelFrameInertia){settings.scale, settings.max_acceleration, (uint32_t)settings.smoothing_ticks,
                            settings.min_acceleration};
}

KeelStatus kl_check_inertia(KeelError *error, const KeelFrameInertia *inertia) {
  TRY(kl_check_range(error, "scale", inertia->scale, 0, KEEL_MAX_COEFFICIENT));
  TRY(kl_check_range(error, "max_acceleration", inertia->max_acceleration, 0, KEEL_MAX_ACCELERATION));
  TRY(kl_check_range(error, "smoothing_ticks", inertia->smoothing_ticks, 1, KEEL_MAX_COEFFICIENT));
  return kl_check_range(error, "min_acceleration", inertia->min_acceleration, 0, KEEL_MAX_ACCELERATION);
}

// The next step wakes the body if it sleeps and this changes what it feels.
static void use_inertia_settings(State *state, uint32_t body, InertiaSettings settings) {
  state->bodies.inertia_settings[body] = settings;
  if (settings.scale == 0) clear_frame_inertia(&state->bodies, body);
  uint32_t space = state->bodies.links[body].space;
  if (space != ROOT_SPACE) state->spaces.stirred[space] = true;
}

void kl_follow_space(State *state, uint32_t body) {
  if (!body_is(&state->bodies, body, BODY_OWN_INERTIA_SETTINGS))
    use_inertia_settings(state, body, state->spaces.space[state->bodies.links[body].space].inertia_settings);
}

KeelStatus keel_body_set_frame_inertia(KeelWorld *world, KeelBody handle, const KeelFrameInertia *inertia) {
  USE_OUR_FLOAT_MODE;
  uint32_t body;
  TRY(edit_body(world, handle, &body));
  if (inertia) TRY(kl_check_inertia(&world->error, inertia));
  body_set_flag(&world->state.bodies, body, BODY_OWN_INERTIA_SETTINGS, inertia);
  if (inertia) use_inertia_settings(&world->state, body, kl_inertia_settings(*inertia));
  kl_follow_space(&world->state, body);
  return KEEL_OK;
}

KeelStatus keel_body_get_frame_inertia(const KeelWorld *world, KeelBody handle, KeelFrameInertia *inertia) {
  uint32_t body;
  TRY(read_body(world, handle, inertia, &body));
  *inertia = kl_public_inertia(world->state.bodies.inertia_settings[body]);
  return KEEL_OK;
}

KeelStatus keel_body_get_applied_inertia(const KeelWorld *world, KeelBody handle, KeelVec3 *applied) {
  uint32_t body;
  TRY(read_body(world, handle, applied, &body));
  const Bodies *bodies = &world->state.bodies;
  *applied = bodies->field[body].applied != 0 ? bodies->field[body].smoothed : zero3();
  uint32_t space = bodies->links[body].space;
  if (!space_is_physical(&world->state, space) || !body_is_dynamic(bodies, body) || !body_is_mobile(bodies, body) ||
      body_is(bodies, body, BODY_FRESH))
    return KEEL_OK;
  USE_OUR_FLOAT_MODE;
  KeelFrameMotion frame = kl_sampled_motion(&world->state, space);
  *applied =
      sub(zero3(), add(frame.acceleration,
                       carried_acceleration(frame.angular_velocity, frame.angular_acceleration,
                                            pos_narrow(bodies->center[body]), pos_narrow(bodies->velocity[body]))));
  return KEEL_OK;
}
