// Searching one space with a ray or a convex probe: down its trees to bodies, and down theirs to shapes.
#include "collision/inquiry.h"

#include "collision/walk.h"
#include "geometry/probe.h"

// Each gets its own copy of the search.
typedef enum Manner { RAY, CAST, NEAR } Manner;

// The probe in one body's axes. It has been moved up to the body in doubles, so that a long way there costs no digits.
typedef struct Approach {
  uint32_t body;
  double skipped; // the distance of that move
  float span;     // beyond which it has passed the body
  Vec3 position, direction;
  Quat rotation;
} Approach;

INLINE float reach_of(const Inquiry *inquiry, Manner manner) {
  return manner == RAY ? 0 : length(inquiry->probe.half) + inquiry->probe.radius + cast_tolerance(&inquiry->probe);
}

// Overlaps have negative distances, but bounds cannot tell how deep they go.
INLINE float limit_of(const Inquiry *inquiry, Manner manner, double skipped) {
  float limit = widened((float)(inquiry->limit - skipped));
  return manner == NEAR ? maximum(limit, 0) : limit;
}

INLINE float limit_within(const Inquiry *inquiry, Manner manner, const Approach *approach) {
  float limit = limit_of(inquiry, manner, approach->skipped);
  return manner == NEAR ? limit : minimum(limit, approach->span);
}

INLINE void offer(Inquiry *inquiry, const Find *find) {
  if (find->distance > inquiry->limit) return;
  if (inquiry->take) {
    inquiry->take(inquiry, find);
  } else if (find->distance < inquiry->limit || !inquiry->nearest.shape || find->shape < inquiry->nearest.shape) {
    inquiry->nearest = *find;
    inquiry->limit = find->distance;
  }
}

INLINE void meet_shape(Inquiry *inquiry, Manner manner, const Approach *approach, uint32_t shape) {
  const Shapes *shapes = &inquiry->state->shapes;
  const Form *form = &shapes->form[shape];
  float limit = limit_within(inquiry, manner, approach);
  if (limit < 0 || !inquiry->accepts(inquiry->context, shape)) return;
  Vec3 position = sub(approach->position, form->position), direction = approach->direction;
  if (!is_zero(xyz(form->rotation)))
    position = unrotate(form->rotation, position), direction = unrotate(form->rotation, direction);
  Geometry geometry = shape_geometry(shapes, shape);
  Meeting touch;
  if (manner == RAY) {
    if (!kl_ray_touch(&geometry, position, direction, limit, &touch)) return;
  } else {
    Quat rotation =
        inquiry->probe.kind == KEEL_SPHERE ? identity() : compose(conjugate(form->rotation), approach->rotation);
    Convex probe = {.geometry = inquiry->probe, .position = position, .axes = axes_of(rotation)};
    if (manner == CAST ? !kl_cast_touch(&geometry, &probe, direction, limit, &touch)
                       : !kl_near_touch(&geometry, &probe, limit, &touch))
      return;
  }
  offer(inquiry, &(Find){approach->skipped + touch.distance, approach->body, shape, touch});
}

// Returns false if the probe stays clear of the ball that holds the body.
INLINE bool approach_body(const Inquiry *inquiry, Manner manner, uint32_t body, Approach *approach) {
  const Bodies *bodies = &inquiry->state->bodies;
  KeelPos offset = pos_sub(inquiry->position, bodies->center[body]);
  *approach = (Approach){.body = body};
  __builtin_prefetch(&bodies->links[body].first_shape);
  __builtin_prefetch(&bodies->attitude[body]);
  if (manner != NEAR) {
    double radius = 1.001f * (bodies->extent[body].radius + reach_of(inquiry, manner));
    double middle = -pos_dot(offset, inquiry->direction);
    KeelPos nearest = pos_add(offset, pos_scale(inquiry->direction, middle));
    if (pos_dot(nearest, nearest) > radius * radius) return false;
    approach->skipped = middle > radius ? middle - radius : 0;
    approach->span = (float)(middle + radius - approach->skipped);
    offset = pos_add(offset, pos_scale(inquiry->direction, approach->skipped));
  }
  Quat rotation = bodies->attitude[body].rotation;
  approach->position = add(unrotate(rotation, pos_narrow(offset)), bodies->extent[body].center_of_mass);
  if (manner != NEAR) approach->direction = unrotate(rotation, pos_narrow(inquiry->direction));
  if (manner != RAY) approach->rotation = compose(conjugate(rotation), inquiry->rotation);
  return true;
}

INLINE Vec3 extents_of(const Inquiry *inquiry, Manner manner, Quat rotation) {
  return manner == RAY ? zero3() : probe_extents(&inquiry->probe, axes_of(rotation));
}

INLINE void meet_body(Inquiry *inquiry, Manner manner, uint32_t body) {
  const State *state = inquiry->state;
  const Links *links = &state->bodies.links[body];
  Approach approach;
  if (!approach_body(inquiry, manner, body, &approach)) return;
  uint32_t shape = links->first_shape;
  uint32_t root = shape == links->last_shape ? 0 : state->bodies.shape_tree[state->shapes.owner[shape].body];
  Walk walk;
  if (root) {
    const Extent *extent = &state->bodies.extent[body];
    float rounding = 1e-5f * (extent->radius + largest(absolute3(extent->center_of_mass)));
    walk_start(&walk, inquiry->forest, approach.position,
               add(extents_of(inquiry, manner, approach.rotation), uniform(rounding)), approach.direction);
    walk_add_tree(&walk, root);
  }
  for (;; shape = state->shapes.owner[shape].next) {
    if (root) shape = walk_next(&walk, manner != NEAR, limit_within(inquiry, manner, &approach));
    if (!shape) return;
    meet_shape(inquiry, manner, &approach, shape);
    if (!root && shape == links->last_shape) return;
  }
}

INLINE void inquire(Inquiry *inquiry, Manner manner) {
  const Grove *grove = &inquiry->state->spaces.grove[inquiry->space];
  inquiry->nearest.shape = 0;
  Walk walk;
  walk_start(&walk, inquiry->forest, pos_between(grove->origin, inquiry->position),
             extents_of(inquiry, manner, inquiry->rotation), manner == NEAR ? zero3() : pos_narrow(inquiry->direction));
  if (!inquiry->fixed_only) walk_add_tree(&walk, grove->root[DYNAMIC_TREE]);
  walk_add_tree(&walk, grove->root[FIXED_TREE]);
  for (uint32_t body; (body = walk_next(&walk, manner != NEAR, limit_of(inquiry, manner, 0)));)
    meet_body(inquiry, manner, body);
}

void kl_inquire_ray(Inquiry *inquiry) { inquire(inquiry, RAY); }
void kl_inquire_cast(Inquiry *inquiry) { inquire(inquiry, CAST); }
void kl_inquire_near(Inquiry *inquiry) { inquire(inquiry, NEAR); }

Vec3 kl_find_normal(const State *state, const Find *find) {
  Vec3 normal = rotate(state->shapes.form[find->shape].rotation, unit_or_zero(find->touch.normal));
  return rotate(state->bodies.attitude[find->body].rotation, normal);
}

KeelPos kl_find_point(const State *state, const Find *find) {
  const Bodies *bodies = &state->bodies;
  const Form *form = &state->shapes.form[find->shape];
  Vec3 arm =
      add(sub(form->position, bodies->extent[find->body].center_of_mass), rotate(form->rotation, find->touch.point));
  return pos_add(bodies->center[find->body], pos_from(rotate(bodies->attitude[find->body].rotation, arm)));
}

Find kl_first_fixed_hit(const State *state, const Forest *forest, uint32_t space, KeelPos center, float radius,
                        Vec3 travel, ShapeTest *accepts, void *context) {
  Inquiry inquiry = {.state = state,
                     .forest = forest,
                     .space = space,
                     .fixed_only = true,
                     .accepts = accepts,
                     .context = context,
                     .position = center,
                     .rotation = identity(),
                     .probe = {.kind = KEEL_SPHERE, .radius = radius}};
  inquiry_aim(&inquiry, travel);
  kl_inquire_cast(&inquiry);
  return inquiry.nearest;
}
