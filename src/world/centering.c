// A centre of mass that follows a shape or another body.
#include "world/influences.h"

// Of the body's radius. A smaller change would only keep it awake.
static const float LEAST_SHIFT = 1e-4f;

// Where a point in another body's axes is in this one's.
static KeelPos seen_from(const State *state, uint32_t body, uint32_t other, Vec3 point) {
  const Bodies *bodies = &state->bodies;
  if (other == body) return pos_from(point);
  Motion there = center_motion(bodies, other), here = center_motion(bodies, body);
  there = motion_shift(there, pos_rotate(there.rotation, pos_from(sub(point, bodies->extent[other].center_of_mass))));
  there = kl_motion_between(state, bodies->links[other].space, bodies->links[body].space, there);
  return pos_add(pos_rotate(conjugate(here.rotation), pos_sub(there.position, here.position)),
                 pos_from(bodies->extent[body].center_of_mass));
}

// One of the two rows is 0.
static KeelPos center_on(const State *state, uint32_t body, uint32_t shape, uint32_t other) {
  return seen_from(state, body, shape ? state->shapes.owner[shape].body : other, state->shapes.stretch[shape].position);
}

static KeelStatus follow(KeelWorld *world, uint32_t body, uint32_t shape, uint32_t other, bool continuously) {
  State *state = &world->state;
  KeelPos center = center_on(state, body, shape, other);
  TRY(kl_check_pos(&world->error, "the new centre of mass", center, KEEL_MAX_SIZE));
  if (continuously) TRY(kl_reserve_influencer(world));
  kl_set_center(world, body, pos_narrow(center));
  stop_centering(state, body);
  if (!continuously) return KEEL_OK;
  Influencer *own = kl_own_influencer(state, body);
  own->centered_shape = table_handle(&state->shapes.table, shape);
  own->centered_body = table_handle(&state->bodies.table, other);
  return KEEL_OK;
}

KeelStatus keel_body_center_on_shape(KeelWorld *world, KeelBody handle, KeelShape target, bool continuously) {
  USE_OUR_FLOAT_MODE;
  uint32_t body, shape;
  TRY(edit_body(world, handle, &body));
  TRY(find_row(&world->error, &world->state.shapes.table, "shape", target.value, &shape));
  return follow(world, body, shape, 0, continuously);
}

KeelStatus keel_body_center_on_body(KeelWorld *world, KeelBody handle, KeelBody target, bool continuously) {
  USE_OUR_FLOAT_MODE;
  uint32_t body, other;
  TRY(edit_body(world, handle, &body));
  TRY(edit_named_body(world, "other", target, &other));
  return follow(world, body, 0, other, continuously);
}

void kl_follow_centers(KeelWorld *world) {
  const State *state = &world->state;
  for (uint32_t row = 1; row < state->influencers.table.census.rows; row++) {
    const Influencer *own = &state->influencers.influencer[row];
    uint32_t shape = table_find(&state->shapes.table, own->centered_shape);
    uint32_t other = table_find(&state->bodies.table, own->centered_body);
    if (!shape && !other) continue;
    const Extent *extent = &state->bodies.extent[own->body];
    KeelPos center = center_on(state, own->body, shape, other);
    if (pos_within(center, KEEL_MAX_SIZE) &&
        length(sub(pos_narrow(center), extent->center_of_mass)) > LEAST_SHIFT * extent->radius)
      kl_set_center(world, own->body, pos_narrow(center));
  }
}
