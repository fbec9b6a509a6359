// Balls around bodies and zones.
#include "frames/interior.h"
#include "world/check.h"

#include <keel/bounds.h>

static float radius_of(const State *state, uint32_t body) {
  const Bodies *bodies = &state->bodies;
  float radius = whole_radius(state, body, bodies->links[body].carried ? frame_reach(state, body) : 0);
  EACH_WHEEL (wheel, state, vehicle_of(state, body)) {
    const Fitting *fitting = &state->wheels.fitting[wheel];
    float hub = length(sub(fitting->position, bodies->extent[body].center_of_mass));
    radius = maximum(radius, hub + fitting->travel + fitting->radius + 0.5f * fitting->width);
  }
  return radius;
}

KeelStatus keel_bodies_get_bounds(const KeelWorld *world, const KeelBody *bodies, size_t count, KeelBall *balls) {
  if (!world || (count && (!bodies || !balls))) return KEEL_INVALID_ARGUMENT;
  for (size_t i = 0; i < count; i++)
    if (!body_row(world, bodies[i])) return KEEL_INVALID_HANDLE;
  USE_OUR_FLOAT_MODE;
  for (size_t i = 0; i < count; i++) {
    uint32_t body = (uint32_t)bodies[i].value;
    balls[i] = (KeelBall){motion_seen(&world->state, body, ROOT_SPACE).position, radius_of(&world->state, body)};
  }
  return KEEL_OK;
}

KeelStatus keel_zone_get_bounds(const KeelWorld *world, KeelZone handle, KeelBall *ball) {
  if (!world || !ball) return KEEL_INVALID_ARGUMENT;
  USE_OUR_FLOAT_MODE;
  const State *state = &world->state;
  uint32_t row;
  TRY(find_row(NULL, &state->zones.table, "zone", handle.value, &row));
  const Zone *zone = &state->zones.zone[row];
  uint32_t space = zone->body ? state->bodies.links[zone->body].space : zone->space;
  *ball = (KeelBall){.center = kl_point_between(state, space, ROOT_SPACE, kl_zone_pose(state, NULL, row, 0).position)};
  EACH_VOLUME (volume, state, zone->first_volume) {
    const Form *form = &state->shapes.form[volume];
    ball->radius = maximum(ball->radius, length(form->position) + form->size);
  }
  return KEEL_OK;
}
