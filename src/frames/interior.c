// The interiors of frames: what is in one, what may enter, and how far its contents reach.
#include "frames/interior.h"

#include "geometry/measure.h"

// A reach grows by this much more than it must, so that a body on its way out does not widen it at every step.
static const float SPARE_REACH = 1.1f;

bool kl_interior_holds(const State *state, uint32_t space, KeelPos point, float margin) {
  const Interior *interior = &state->spaces.interior[space];
  Vec3 place = pos_between(pos_from(interior->center), point), outside = sub(place, clamp3(place, interior->half));
  if (dot(outside, outside) > margin * margin) return false;
  EACH_VOLUME (part, state, interior->first_part) {
    Vec3 nearest = kl_form_nearest(&state->shapes.form[part], shape_geometry(&state->shapes, part), pos_narrow(point));
    if (length(sub(nearest, pos_narrow(point))) <= margin) return true;
  }
  return !interior->first_part;
}

bool kl_may_cross(const State *state, uint32_t body, uint32_t space) {
  const Bodies *bodies = &state->bodies;
  if (!body_is(bodies, body, BODY_CROSSES) || !body_is_mobile(bodies, body) || body_is_copy(bodies, body) ||
      !body_is(bodies, state->spaces.space[space].carrier, BODY_ACTIVE))
    return false;
  uint64_t mask = state->spaces.interior[space].mask;
  if (mask == UINT64_MAX) return true;
  EACH_SHAPE (shape, state, body)
    if (state->shapes.filter[shape].layers & mask) return true;
  return !bodies->links[body].first_shape && mask & 1;
}

bool kl_frame_is_better(const State *state, uint32_t space, uint32_t home) {
  uint32_t depth = kl_space_depth(state, space), home_depth = kl_space_depth(state, home);
  if (depth != home_depth) return depth > home_depth;
  float volume = state->spaces.interior[space].volume, home_volume = state->spaces.interior[home].volume;
  return volume < home_volume;
}

static bool fits(const State *state, uint32_t body, uint32_t space) {
  return !state->bodies.links[body].carried ||
         (is_small_enough(state, body, space) &&
          kl_space_depth(state, space) + kl_carried_depth(state, body) <= KEEL_MAX_FRAME_DEPTH);
}

bool kl_should_enter(const State *state, uint32_t body, uint32_t space, KeelPos center, uint32_t home) {
  return kl_interior_holds(state, space, center, 0) && kl_may_cross(state, body, space) &&
         kl_frame_is_better(state, space, home) && fits(state, body, space) && !kl_body_moves_space(state, body, space);
}

float kl_reach_for(const State *state, uint32_t body) {
  const Bodies *bodies = &state->bodies;
  if (body_is(bodies, body, BODY_HULL) || !body_is(bodies, body, BODY_ACTIVE)) return 0;
  Vec3 start = pos_between(pos_from(state->spaces.interior[bodies->links[body].space].center), bodies->anchor[body]);
  const Proxy *proxy = &bodies->proxy[body];
  return length(maximum3(absolute3(start), absolute3(add(start, proxy->sweep)))) + 2 * proxy->slack +
         whole_radius(state, body, frame_reach(state, body));
}

void kl_measure_reach(State *state, uint32_t space) {
  Interior *interior = &state->spaces.interior[space];
  interior->reach = length(interior->half) + interior->margin;
  interior->patience = 0;
  EACH_MEMBER (body, state, space) {
    // One that awaits a proxy will widen it then.
    if (!bit_test(state->bodies.unplaced, body)) interior->reach = maximum(interior->reach, kl_reach_for(state, body));
    interior->patience += 8;
  }
}

bool kl_widen_reach(State *state, uint32_t body) {
  Interior *interior = &state->spaces.interior[state->bodies.links[body].space];
  float needed = kl_reach_for(state, body);
  if (needed <= interior->reach) return false;
  interior->reach = SPARE_REACH * needed;
  return true;
}
