// The room that the broad phase allows each body, and the bounds that follow from it.
#include "collision/proxy.h"

#include "collision/margin.h"
#include "frames/interior.h"

// More room means fewer queries, but more pairs that never touch.
static const float LONGEST_SWEEP_IN_RADII = 2, SLACK_IN_RADII = 0.15f, MOST_SLACK = 0.25f, LEAST_SHARE = 0.25f;

static float latitude(const Proxy *proxy) { return length(proxy->sweep) + proxy->slack; }

// In a pile of compounds the pairs of their parts go as the square of their number, and the parts are small.
static float share_of_room(const Bodies *bodies, uint32_t body) {
  uint32_t parts = bodies->links[body].shape_count;
  return parts > 1 && body_is_dynamic(bodies, body) ? maximum(1 / (float)parts, LEAST_SHARE) : 1;
}

// And a rod or a sheet would have far more room than it fills.
static float share_for_girth(const Extent *extent) {
  float girth = 2 * extent->rounding - largest(sub(extent->core_lower, extent->core_upper));
  return clamp(2 * girth / (extent->radius + 1e-9f), LEAST_SHARE, 1);
}

void kl_proxy_renew(State *state, uint32_t body) {
  Bodies *bodies = &state->bodies;
  float before = latitude(&bodies->proxy[body]);
  const Extent *extent = &bodies->extent[body];
  Forecast forecast = bodies->forecast[body];
  float travel = maximum(length(forecast.travel), 1e-9f);
  float share = share_of_room(bodies, body);
  float steps = clamp(share * LONGEST_SWEEP_IN_RADII * extent->radius / travel, 1, MOST_STEPS_AHEAD);
  float slack = minimum(minimum(share, share_for_girth(extent)) * SLACK_IN_RADII * extent->radius, MOST_SLACK) +
                minimum((1 + share) * forecast.swing, 2 * extent->reach);
  bodies->anchor[body] = bodies->center[body];
  bodies->proxy[body] =
      (Proxy){bodies->attitude[body].rotation, scale(forecast.travel, steps), body_is_mobile(bodies, body) ? slack : 0};
  // The narrow phase drops the pairs that have parted, but only among those that it looks at.
  if (2 * latitude(&bodies->proxy[body]) > before) return;
  EACH_EDGE (edge, state, body) {
    uint32_t contact = edge_contact(edge);
    if (state->contacts.touch[contact].collider == FOLLOWER || pair_is_touching(&state->contacts, contact)) continue;
    EACH_PATCH (row, &state->contacts, contact) contact_spoil(&state->contacts, row);
  }
}

static Bounds path_of(const Proxy *proxy) {
  return (Bounds){minimum3(proxy->sweep, zero3()), maximum3(proxy->sweep, zero3())};
}

// Every room has a margin of more than the last term.
bool kl_proxy_holds(const State *state, uint32_t body) {
  const Bodies *bodies = &state->bodies;
  const Proxy *proxy = &bodies->proxy[body];
  Vec3 strayed = pos_between(bodies->anchor[body], bodies->center[body]);
  float time = step_time(state);
  float turned = chord(bodies->attitude[body].rotation, proxy->rotation) * bodies->extent[body].reach;
  return beyond_sweep(strayed, proxy->sweep) + turned <= proxy->slack + 4 * time * time;
}

// Of a core in a box, swollen by `rounding`, all of which is within `size` of the box's centre.
static Room roaming(const State *state, uint32_t body, Vec3 center, Axes axes, Vec3 half, float rounding, float size) {
  const Proxy *proxy = &state->bodies.proxy[body];
  Vec3 arm = rotate(proxy->rotation, sub(center, state->bodies.extent[body].center_of_mass));
  float margin = room_margin(proxy->slack, size, step_time(state));
  Bounds path = bounds_shift(path_of(proxy), arm);
  half = room_extents(axes, half, rounding, size, margin);
  return (Room){{sub(path.lower, half), add(path.upper, half)}, path, size + margin};
}

// Bounds are swollen by this, so that rounding cannot leave a shape's poking out of them.
static float rounding_error(const Extent *extent) {
  return 1e-5f * (extent->radius + largest(absolute3(extent->center_of_mass)));
}

Room kl_proxy_body_room(const State *state, uint32_t body) {
  const Links *links = &state->bodies.links[body];
  if (links->shape_count == 1) return kl_proxy_shape_room(state, body, links->first_shape);
  const Extent *extent = &state->bodies.extent[body];
  Bounds core = {extent->core_lower, extent->core_upper};
  float rounding = extent->rounding + rounding_error(extent) + 1e-6f * length(state->bodies.proxy[body].sweep);
  // A shape's own sphere may poke out of the body's, so that must not be what parts them.
  return roaming(state, body, bounds_center(core), axes_of(state->bodies.proxy[body].rotation), bounds_half(core),
                 rounding, 2 * length(bounds_half(core)) + rounding);
}

// A ball, so that the carrier may turn as it likes.
Room kl_proxy_frame_room(const State *state, uint32_t carrier, float reach) {
  const Proxy *proxy = &state->bodies.proxy[carrier];
  float radius = frame_radius(state, carrier, reach);
  radius += 2 * proxy->slack + speculative_distance(radius, step_time(state));
  Bounds path = path_of(proxy);
  return (Room){{sub(path.lower, uniform(radius)), add(path.upper, uniform(radius))}, path, radius};
}

Bounds kl_proxy_whole_bounds(const State *state, uint32_t body, float reach) {
  Bounds bounds = kl_proxy_body_room(state, body).bounds;
  return state->bodies.links[body].carried ? bounds_union(bounds, kl_proxy_frame_room(state, body, reach).bounds)
                                           : bounds;
}

static bool frame_borders(const State *state, uint32_t carrier, uint32_t other) {
  if (!state->bodies.links[carrier].carried) return false;
  Room frame = kl_proxy_frame_room(state, carrier, frame_reach(state, carrier)),
       room = kl_proxy_body_room(state, other);
  if (rooms_overlap(&state->bodies, carrier, &frame, other, &room)) return true;
  if (!state->bodies.links[other].carried) return false;
  room = kl_proxy_frame_room(state, other, frame_reach(state, other));
  return rooms_overlap(&state->bodies, carrier, &frame, other, &room);
}

bool kl_proxies_border(const State *state, uint32_t a, uint32_t b) {
  return !bodies_are_jammed(&state->bodies, a, b) && (frame_borders(state, a, b) || frame_borders(state, b, a));
}

Bounds kl_body_bounds(const State *state, uint32_t body) {
  const Extent *extent = &state->bodies.extent[body];
  Bounds core = {extent->core_lower, extent->core_upper};
  Axes axes = axes_of(state->bodies.attitude[body].rotation);
  return bounds_around(
      from_axes(axes, sub(bounds_center(core), extent->center_of_mass)),
      add(turned_extents(axes, bounds_half(core)), uniform(extent->rounding + rounding_error(extent))));
}

Bounds kl_proxy_reach(const State *state, uint32_t body, Bounds bounds) {
  const Proxy *proxy = &state->bodies.proxy[body];
  const Extent *extent = &state->bodies.extent[body];
  float margin = room_margin(proxy->slack, 2 * extent->radius, step_time(state)) + rounding_error(extent) +
                 1e-5f * largest(absolute3(proxy->sweep));
  bounds = bounds_union(bounds, bounds_shift(bounds, negate(proxy->sweep)));
  bounds = (Bounds){sub(bounds.lower, uniform(margin)), add(bounds.upper, uniform(margin))};
  return bounds_shift(bounds, rotate(proxy->rotation, extent->center_of_mass));
}

Room kl_proxy_shape_room(const State *state, uint32_t body, uint32_t shape) {
  const Form *form = &state->shapes.form[shape];
  Axes axes = axes_of(compose(state->bodies.proxy[body].rotation, form->rotation));
  return roaming(state, body, form->position, axes, form->half, form->radius, form->size);
}
