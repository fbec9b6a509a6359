// A fluid in a physical frame passes on to the carrier what bodies do to it, so what floats there weighs on that.
//
// Bodies sense while they are solved, and their carrier with them. So it is given the forces of their last step.
#include "fields/soaking.h"
#include "world/influences.h"

// The carrier's acceleration changes the lift, and that its next acceleration. This bounds the gain of that loop, which
// the smoothing of a frame's rates keeps stable up to 7.
static const float MOST_GAIN = 4;

// A boat's drag is met by its own propellers.
static Vec3 force_on_fluid(const State *state, uint32_t body) {
  const Bodies *bodies = &state->bodies;
  const Immersion *immersion = &state->senses.immersion[body];
  const Influencer *influencer = kl_influencer_of(state, body);
  Vec3 force = sub(scale(bodies->field[body].acceleration, immersion->displaced), immersion->stream);
  if (influencer->boat) return force;
  float dragged = maximum(immersion->depth * bodies->mass[body].mass, influencer->samples ? 0 : immersion->displaced);
  return add_scaled(force, pos_between(pos_from(immersion->flow), bodies->velocity[body]),
                    influencer->fluid_drag * dragged);
}

static void press_on_bearer(State *state, uint32_t space, uint32_t bearer) {
  Bodies *bodies = &state->bodies;
  const Response *response = &bodies->response[bearer];
  Motion frame = kl_motion_between(state, space, bodies->links[bearer].space, (Motion){.rotation = identity()});
  Vec3 origin = pos_between(bodies->center[bearer], frame.position), force = zero3(), torque = zero3();
  float gain = 0;
  EACH_MEMBER (body, state, space) {
    if (!body_is_awake(bodies, body) || state->senses.poise[body].sway != AFLOAT) continue;
    Vec3 arm = add(origin, rotate(frame.rotation, pos_narrow(bodies->center[body])));
    Vec3 own = rotate(frame.rotation, force_on_fluid(state, body));
    force = add(force, own), torque = add(torque, cross(arm, own));
    Vec3 along = unrotate(compose(bodies->attitude[bearer].rotation, response->axes), arm);
    Vec3 levers = sub(uniform(dot(along, along)), multiply(along, along));
    gain += state->senses.immersion[body].displaced *
            (largest(response->inverse_mass) + largest(multiply(levers, response->inverse_moments)));
  }
  if (is_zero(force) && is_zero(torque)) return;
  float time = step_time(state) * MOST_GAIN / maximum(gain, MOST_GAIN);
  Pending *pending = &bodies->pending[bearer];
  pending->spread_velocity = add_scaled(pending->spread_velocity, multiply(force, response->inverse_mass), time);
  pending->spread_spin = add_scaled(
      pending->spread_spin, along_axes(bodies, bearer, response->axes, response->inverse_moments, torque), time);
  pending->any = true;
}

void kl_press_on_pools(KeelWorld *world) {
  State *state = &world->state;
  if (!state->globals.physical_frames || !state->fluids.table.census.live) return;
  EACH_BIT (space, state->spaces.physical, state->spaces.table.census.rows) {
    uint32_t bearer = world->atlas.charts.items[space].fluid_root ? bearer_of(state, space) : 0;
    if (bearer && body_is_awake(&state->bodies, bearer)) press_on_bearer(state, space, bearer);
  }
}
