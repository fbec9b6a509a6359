// Searching with a ray or a convex probe: down a space's trees to bodies, down theirs to shapes, and into their frames.
#include "collision/inquiry.h"

#include "frames/motion.h"
#include "geometry/probe.h"

// The probe in the axes of one space.
typedef struct View {
  uint32_t space;
  uint32_t came_by; // the body that it has met already: the hull on the way in, and the carrier on the way out
  KeelPos position, direction;
  Quat rotation;
} View;

// The probe in one body's axes. It has been moved up to the body in doubles, so that a long way there costs no digits.
typedef struct Approach {
  uint32_t body;
  double skipped; // the distance of that move
  float span;     // beyond which it has passed the body
  Vec3 position, direction;
  Quat rotation;
} Approach;

// A ray or a ball looks the same in any axes.
INLINE bool is_turned(const Inquiry *inquiry, Manner manner) {
  return manner != RAY && inquiry->probe.kind != KEEL_SPHERE;
}

INLINE float reach_of(const Inquiry *inquiry, Manner manner) {
  return manner == RAY ? 0 : length(inquiry->probe.half) + inquiry->probe.radius + cast_tolerance(&inquiry->probe);
}

// Overlaps have negative distances, but bounds cannot tell how deep they go.
INLINE float limit_of(const Inquiry *inquiry, Manner manner, double skipped) {
  float limit = widened((float)(inquiry->limit - skipped));
  return manner_moves(manner) ? limit : maximum(limit, 0);
}

INLINE float limit_within(const Inquiry *inquiry, Manner manner, const Approach *approach) {
  float limit = limit_of(inquiry, manner, approach->skipped);
  return manner_moves(manner) ? minimum(limit, approach->span) : limit;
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
  if (limit < 0 || !shape_is_seen(inquiry->state, approach->body, shape) || !inquiry->accepts(inquiry->context, shape))
    return;
  Vec3 position = sub(approach->position, form->position), direction = approach->direction;
  if (!is_zero(xyz(form->rotation)))
    position = unrotate(form->rotation, position), direction = unrotate(form->rotation, direction);
  // Only an asset's shape waits for the two columns that describe it.
  KeelShapeKind kind = shapes->surface[shape].kind;
  Geometry geometry =
      kind >= KEEL_HULL ? shape_geometry(shapes, shape) : (Geometry){kind, form->half, form->radius, uniform(1), NULL};
  Find find;
  if (manner == RAY) {
    if (!kl_ray_touch(&geometry, position, direction, limit, &find.touch)) return;
  } else {
    Convex probe = {inquiry->probe, position, UNTURNED, NULL};
    if (is_turned(inquiry, manner)) probe.axes = axes_of(compose(conjugate(form->rotation), approach->rotation));
    if (manner == OVERLAP && inquiry->which_only) {
      if (!kl_overlaps(&geometry, &probe)) return;
      find.touch = (Meeting){0};
    } else if (manner == CAST ? !kl_cast_touch(&geometry, &probe, direction, limit, &find.touch)
                              : !kl_near_touch(&geometry, &probe, limit, &find.touch)) {
      return;
    }
  }
  find.distance = approach->skipped + find.touch.distance, find.body = approach->body, find.shape = shape;
  offer(inquiry, &find);
}

// Returns false if the probe stays clear of the ball that holds the body.
INLINE bool approach_body(const Inquiry *inquiry, Manner manner, const View *view, uint32_t body, Approach *approach) {
  const Bodies *bodies = &inquiry->state->bodies;
  KeelPos offset = pos_sub(view->position, bodies->center[body]);
  *approach = (Approach){.body = body};
  __builtin_prefetch(&bodies->links[body].first_shape);
  __builtin_prefetch(&bodies->attitude[body]);
  if (manner_moves(manner)) {
    double radius = 1.001f * (bodies->extent[body].radius + reach_of(inquiry, manner));
    double middle = -pos_dot(offset, view->direction);
    KeelPos nearest = pos_add(offset, pos_scale(view->direction, middle));
    if (pos_dot(nearest, nearest) > radius * radius) return false;
    approach->skipped = middle > radius ? middle - radius : 0;
    approach->span = (float)(middle + radius - approach->skipped);
    offset = pos_add(offset, pos_scale(view->direction, approach->skipped));
  }
  Quat rotation = bodies->attitude[body].rotation;
  approach->position = add(unrotate(rotation, pos_narrow(offset)), bodies->extent[body].center_of_mass);
  if (manner_moves(manner)) approach->direction = unrotate(rotation, pos_narrow(view->direction));
  if (is_turned(inquiry, manner)) approach->rotation = compose(conjugate(rotation), view->rotation);
  return true;
}

INLINE Vec3 extents_of(const Inquiry *inquiry, Manner manner, Quat rotation) {
  if (is_turned(inquiry, manner)) return probe_extents(&inquiry->probe, axes_of(rotation));
  return uniform(reach_of(inquiry, manner));
}

// Of a body that has a tree of them.
INLINE void search_shapes(Inquiry *inquiry, Manner manner, const Approach *approach, uint32_t root) {
  const Extent *extent = &inquiry->state->bodies.extent[approach->body];
  float rounding = 1e-5f * (extent->radius + largest(absolute3(extent->center_of_mass)));
  Walk walk;
  walk_start(&walk, gait_of(manner), inquiry->forest, (uint32_t[]){root, 0}, approach->position,
             add(extents_of(inquiry, manner, approach->rotation), uniform(rounding)), approach->direction);
  for (uint32_t shape; (shape = walk_next(&walk, limit_within(inquiry, manner, approach)));)
    meet_shape(inquiry, manner, approach, shape);
}

INLINE void meet_body(Inquiry *inquiry, Manner manner, const View *view, uint32_t body) {
  const State *state = inquiry->state;
  const Links *links = &state->bodies.links[body];
  Approach approach;
  if (!approach_body(inquiry, manner, view, body, &approach)) return;
  uint32_t shape = links->first_shape;
  uint32_t root = shape == links->last_shape ? 0 : state->bodies.shape_tree[state->shapes.owner[shape].body];
  if (root) {
    search_shapes(inquiry, manner, &approach, root);
    return;
  }
  for (; shape; shape = shape == links->last_shape ? 0 : state->shapes.owner[shape].next)
    meet_shape(inquiry, manner, &approach, shape);
}

static void search_next_door(Inquiry *inquiry, Manner manner, View *view, uint32_t space, uint32_t came_by);

INLINE void search_space(Inquiry *inquiry, Manner manner, const View *view) {
  const State *state = inquiry->state;
  const Grove *grove = &state->spaces.grove[view->space];
  bool frames = state->spaces.table.census.live && !inquiry->fixed_only;
  Walk walk;
  uint32_t roots[] = {grove->root[FIXED_TREE], inquiry->fixed_only ? 0 : grove->root[DYNAMIC_TREE]};
  walk_start(&walk, gait_of(manner), inquiry->forest, roots, pos_between(grove->origin, view->position),
             extents_of(inquiry, manner, view->rotation), pos_narrow(view->direction));
  for (uint32_t body; (body = walk_next(&walk, limit_of(inquiry, manner, 0)));) {
    if (body == view->came_by) continue;
    meet_body(inquiry, manner, view, body);
    if (!frames || !state->bodies.links[body].carried) continue;
    View inside = *view;
    search_next_door(inquiry, manner, &inside, state->bodies.links[body].carried, hull_of(state, body));
  }
}

static void search_by_ray(Inquiry *inquiry, const View *view) { search_space(inquiry, RAY, view); }
static void search_by_cast(Inquiry *inquiry, const View *view) { search_space(inquiry, CAST, view); }
static void search_near(Inquiry *inquiry, const View *view) { search_space(inquiry, NEAR, view); }
static void search_within(Inquiry *inquiry, const View *view) { search_space(inquiry, OVERLAP, view); }

static void (*const searches[])(Inquiry *, const View *) = {
    [RAY] = search_by_ray, [CAST] = search_by_cast, [NEAR] = search_near, [OVERLAP] = search_within};

// Moves the view to a space just inside or outside its own, and searches that.
static void search_next_door(Inquiry *inquiry, Manner manner, View *view, uint32_t space, uint32_t came_by) {
  Motion seen = kl_motion_between(inquiry->state, view->space, space,
                                  (Motion){.position = view->position, .rotation = identity()});
  *view = (View){space, came_by, seen.position, pos_rotate(seen.rotation, view->direction),
                 compose(seen.rotation, view->rotation)};
  searches[manner](inquiry, view);
}

INLINE void inquire(Inquiry *inquiry, Manner manner) {
  const State *state = inquiry->state;
  // These have just been written a double at a time, and reading them in larger pieces would stall.
  KeelPos at = inquiry->position, way = manner_moves(manner) ? inquiry->direction : (KeelPos){0};
  View view = {
      inquiry->space, 0, {at.x, at.y, at.z}, {way.x, way.y, way.z}, manner == RAY ? identity() : inquiry->rotation};
  inquiry->nearest.shape = 0;
  searches[manner](inquiry, &view);
  while (view.space != ROOT_SPACE && !inquiry->fixed_only) {
    uint32_t carrier = state->spaces.space[view.space].carrier;
    if (!body_is(&state->bodies, carrier, BODY_ACTIVE)) return;
    search_next_door(inquiry, manner, &view, state->bodies.links[carrier].space, carrier);
  }
}

void kl_inquire_ray(Inquiry *inquiry) { inquire(inquiry, RAY); }
void kl_inquire_cast(Inquiry *inquiry) { inquire(inquiry, CAST); }
void kl_inquire_near(Inquiry *inquiry) { inquire(inquiry, NEAR); }
void kl_inquire_overlap(Inquiry *inquiry) { inquire(inquiry, OVERLAP); }

void kl_inquire_body(Inquiry *inquiry, Manner manner, uint32_t body) {
  meet_body(inquiry, manner, &(View){inquiry->space, 0, inquiry->position, inquiry->direction, inquiry->rotation},
            body);
}

Vec3 kl_find_normal(const Inquiry *inquiry, const Find *find) {
  const State *state = inquiry->state;
  Vec3 normal = rotate(state->shapes.form[find->shape].rotation, unit_or_zero(find->touch.normal));
  normal = rotate(state->bodies.attitude[find->body].rotation, normal);
  uint32_t space = state->bodies.links[find->body].space;
  return space == inquiry->space ? normal : rotate(kl_rotation_between(state, space, inquiry->space), normal);
}

KeelPos kl_find_point(const Inquiry *inquiry, const Find *find) {
  const Bodies *bodies = &inquiry->state->bodies;
  const Form *form = &inquiry->state->shapes.form[find->shape];
  Vec3 arm =
      add(sub(form->position, bodies->extent[find->body].center_of_mass), rotate(form->rotation, find->touch.point));
  KeelPos point = pos_add(bodies->center[find->body], pos_from(rotate(bodies->attitude[find->body].rotation, arm)));
  uint32_t space = bodies->links[find->body].space;
  return space == inquiry->space ? point : kl_point_between(inquiry->state, space, inquiry->space, point);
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
