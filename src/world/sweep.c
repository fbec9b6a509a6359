// Stopping bodies that the solve has sent through something static.
//
// Contacts cover the path that a body was forecast to take. A blow or a glancing hit can put it on another, where
// nothing was looked for. So a small ball inside each of its shapes is swept along the way that it really went.
#include "collision/inquiry.h"
#include "world/world.h"

// In parts of a shape's thickness. A ball so small is inside any fair hull, and so starts clear of what the shape
// touches.
static const float BALL = 0.1f;

typedef struct Mover {
  const State *state;
  uint32_t shape, space;
} Mover;

bool kl_blocks(const State *state, uint32_t shape, uint32_t other, uint32_t space) {
  Pair pair = kl_broad_pair(state, pair_key(shape, other));
  uint32_t body = pair.body[pair.shape[0] == shape];
  return state->bodies.settings[body].type == KEEL_STATIC && state->bodies.links[body].space == space &&
         !state->shapes.surface[other].sensor && kl_pair_is_wanted(state, &pair);
}

static bool blocks(void *context, uint32_t shape) {
  const Mover *mover = context;
  return kl_blocks(mover->state, mover->shape, shape, mover->space);
}

// The share of its travel that the body can go, as far as the fixed bodies of one space have a say.
static double free_share(const KeelWorld *world, uint32_t body, uint32_t space) {
  const State *state = &world->state;
  const Bodies *bodies = &state->bodies;
  Motion seen = forecast_seen(state, body, space);
  Vec3 travel = pos_narrow(pos_scale(seen.velocity, 1 / state->globals.rate));
  KeelPos start = pos_sub(seen.position, pos_from(travel));
  double share = 1;
  EACH_SHAPE (shape, state, body) {
    Geometry geometry = shape_geometry(&state->shapes, shape);
    if (!kind_is_convex(geometry.kind) || state->shapes.surface[shape].sensor) continue;
    Vec3 middle = kl_form_lump(&state->shapes.form[shape], geometry, 1).center;
    Vec3 arm = rotate(seen.rotation, sub(middle, bodies->extent[body].center_of_mass));
    float thickness = geometry.radius - largest(negate(geometry.half));
    Find find = kl_first_fixed_hit(state, &world->broad.forest, space, pos_add(start, pos_from(arm)), BALL * thickness,
                                   travel, blocks, &(Mover){state, shape, space});
    if (!find.shape) continue;
    double short_of = (find.distance - (1 - BALL) * thickness) / length(travel);
    if (short_of < share) share = short_of > 0 ? short_of : 0;
  }
  return share;
}

// Ground may reach into a frame from any space around it.
static double least_share(const KeelWorld *world, uint32_t body) {
  const State *state = &world->state;
  uint32_t space = state->bodies.links[body].space;
  double least = free_share(world, body, space);
  for (; space != ROOT_SPACE; space = parent_space(state, space)) {
    uint32_t carrier = state->spaces.space[space].carrier;
    if (!body_is(&state->bodies, carrier, BODY_ACTIVE)) break;
    double share = bit_test(state->bodies.bordering, carrier) ? free_share(world, body, parent_space(state, space)) : 1;
    if (share < least) least = share;
  }
  return least;
}

void kl_sweep_strays(KeelWorld *world) {
  Bodies *bodies = &world->state.bodies;
  // In the order of rows, since stopping a carrier changes what its contents meet.
  for (uint32_t i = 0; i < world->plan.awake.count; i++) {
    uint32_t body = (uint32_t)world->plan.awake.items[i].value;
    Forecast *went = &bodies->forecast[body];
    if (went->swing != STRAYED) continue;
    went->swing = 0;
    double share = least_share(world, body);
    if (share == 1) continue;
    // It keeps its velocity, and meets the surface as a contact in the next step.
    bodies->center[body] = pos_add(bodies->center[body], pos_scale(pos_from(went->travel), share - 1));
    kl_spoil_contacts(world, body, 0);
  }
}
