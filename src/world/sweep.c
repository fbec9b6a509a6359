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
  uint32_t body, shape;
} Mover;

static bool blocks(void *context, uint32_t shape) {
  const Mover *mover = context;
  const State *state = mover->state;
  Pair pair = kl_broad_pair(state, pair_key(mover->shape, shape));
  uint32_t other = pair.body[pair.shape[0] == mover->shape];
  return state->bodies.settings[other].type == KEEL_STATIC && !state->shapes.surface[shape].sensor &&
         kl_pair_is_wanted(state, &pair);
}

// How far along its travel the body can go.
static double free_distance(const KeelWorld *world, uint32_t body, Vec3 travel) {
  const State *state = &world->state;
  const Bodies *bodies = &state->bodies;
  KeelPos start = pos_sub(bodies->center[body], pos_from(travel));
  double distance = length(travel);
  EACH_SHAPE (shape, state, body) {
    Geometry geometry = shape_geometry(&state->shapes, shape);
    if (!kind_is_convex(geometry.kind) || state->shapes.surface[shape].sensor) continue;
    Vec3 middle = kl_form_lump(&state->shapes.form[shape], geometry, 1).center;
    Vec3 arm = rotate(bodies->attitude[body].rotation, sub(middle, bodies->extent[body].center_of_mass));
    float thickness = geometry.radius - largest(negate(geometry.half));
    Find find =
        kl_first_fixed_hit(state, &world->broad.forest, bodies->links[body].space, pos_add(start, pos_from(arm)),
                           BALL * thickness, travel, blocks, &(Mover){state, body, shape});
    if (!find.shape) continue;
    double short_of = find.distance - (1 - BALL) * thickness;
    if (short_of < distance) distance = short_of > 0 ? short_of : 0;
  }
  return distance;
}

void kl_sweep_strays(KeelWorld *world) {
  Bodies *bodies = &world->state.bodies;
  for (uint32_t i = 0; i < world->plan.dynamic_bodies; i++) {
    uint32_t body = world->plan.bodies.items[i];
    Forecast *went = &bodies->forecast[body];
    if (went->swing != STRAYED) continue;
    went->swing = 0;
    double whole = length(went->travel), distance = free_distance(world, body, went->travel);
    if (distance == whole) continue;
    // It keeps its velocity, and meets the surface as a contact in the next step.
    bodies->center[body] = pos_add(bodies->center[body], pos_scale(pos_from(went->travel), distance / whole - 1));
    kl_spoil_contacts(world, body, 0);
  }
}
