// Finding the pairs of shapes whose bodies are in different spaces.
//
// A proxy holds only in its own space, so these pairs are looked for at every step, from poses and forecasts. Only
// bodies that move at a border pay for that. Whatever a tree returns is tested against the state, so no tree's shape
// shows.
#include "collision/haul.h"
#include "collision/margin.h"
#include "collision/parted.h"
#include "collision/proxy.h"
#include "frames/interior.h"
#include "geometry/probe.h"

// Where part of a body may be in this step, in the axes of another body and about its origin.
typedef struct Ball {
  Vec3 center;
  float radius;
} Ball;

// The same, in the axes of a space and about a point of it.
typedef struct Region {
  uint32_t space;
  KeelPos from;
  Bounds bounds;
} Region;

// One of the visitor's shapes, or all of it, on its way to meet the host or the host's contents.
typedef struct Visit Visit;
typedef void Meet(const Visit *visit, uint32_t row);

struct Visit {
  Haul *haul;
  const State *state;
  uint32_t visitor, shape, host;
  Meet *meet; // takes what the walk below finds
  Region region;
  Ball ball;
};

// How far turning may move a body's surface in this step, its space's turning included.
static float swing_of(const State *state, uint32_t body, const Motion *seen, float radius) {
  return state->bodies.forecast[body].swing + minimum(length(seen->spin) * step_time(state), 2) * radius;
}

static Ball ball_for(const State *state, uint32_t owner, Ball part, uint32_t viewer) {
  const Bodies *bodies = &state->bodies;
  float time = step_time(state);
  Motion seen = forecast_seen(state, owner, bodies->links[viewer].space);
  seen =
      motion_shift(seen, pos_rotate(seen.rotation, pos_from(sub(part.center, bodies->extent[owner].center_of_mass))));
  Vec3 half_way = scale(sub(pos_narrow(pos_scale(seen.velocity, time)), bodies->forecast[viewer].travel), 0.5f);
  Vec3 center = add(pos_between(bodies->center[viewer], seen.position), half_way);
  return (Ball){add(unrotate(bodies->attitude[viewer].rotation, center), bodies->extent[viewer].center_of_mass),
                part.radius + length(half_way) + swing_of(state, owner, &seen, part.radius) +
                    bodies->forecast[viewer].swing + 2 * speculative_distance(part.radius, time) +
                    1e-6f * length(center)};
}

static Ball shape_ball(const State *state, uint32_t shape) {
  return (Ball){state->shapes.form[shape].position, state->shapes.form[shape].size};
}

static Ball frame_ball(const State *state, uint32_t carrier) {
  const Interior *interior = &state->spaces.interior[state->bodies.links[carrier].carried];
  return (Ball){interior->center, interior->reach};
}

static Form ball_form(Ball ball) { return (Form){zero3(), ball.radius, identity(), ball.center, ball.radius}; }

static Region region_for(const State *state, uint32_t body, Form form, uint32_t space) {
  Motion seen = forecast_seen(state, body, space);
  Vec3 arm = sub(form.position, state->bodies.extent[body].center_of_mass);
  seen = motion_shift(seen, pos_rotate(seen.rotation, pos_from(arm)));
  float margin =
      form.radius + swing_of(state, body, &seen, form.size) + speculative_distance(form.size, step_time(state));
  Bounds bounds = bounds_around(
      zero3(), add(turned_extents(axes_of(compose(seen.rotation, form.rotation)), form.half), uniform(margin)));
  return (Region){space, seen.position,
                  bounds_union(bounds, bounds_shift(bounds, pos_narrow(pos_scale(seen.velocity, step_time(state)))))};
}

// The box that holds a shape is close enough, unless the shape is the larger: a ship may fly low over a valley.
static bool shape_reaches(const State *state, uint32_t shape, Ball ball) {
  const Form *form = &state->shapes.form[shape];
  Vec3 center = unrotate(form->rotation, sub(ball.center, form->position));
  if (length(sub(center, clamp3(center, form->half))) > form->radius + ball.radius) return false;
  Geometry geometry = shape_geometry(&state->shapes, shape);
  if (geometry.kind < KEEL_CYLINDER || form->size < 2 * ball.radius) return true;
  Convex probe = {{.kind = KEEL_SPHERE, .radius = ball.radius}, center, axes_of(identity()), NULL};
  return kl_near_touch(&geometry, &probe, 0, &(Meeting){0});
}

bool kl_pair_is_near_across(const State *state, const Pair *pair) {
  float first = state->shapes.form[pair->shape[0]].size, second = state->shapes.form[pair->shape[1]].size;
  int small = first != second ? second < first : pair->shape[1] < pair->shape[0];
  Ball ball = ball_for(state, pair->body[small], shape_ball(state, pair->shape[small]), pair->body[!small]);
  return shape_reaches(state, pair->shape[!small], ball);
}

static void take_shape(void *context, uint32_t shape) {
  const Visit *visit = context;
  if (shape_reaches(visit->state, shape, visit->ball)) visit->meet(visit, shape);
}

static void walk_shapes(Visit visit, uint32_t body, Ball ball, Meet *meet) {
  const State *state = visit.state;
  const Links *links = &state->bodies.links[body];
  visit.ball = ball, visit.meet = meet;
  if (links->shape_count > FEW_SHAPES) {
    uint32_t tree = state->bodies.shape_tree[state->shapes.owner[links->first_shape].body];
    kl_tree_query(&visit.haul->search->broad->forest, tree, bounds_around(ball.center, uniform(ball.radius)),
                  take_shape, &visit);
  } else {
    EACH_SHAPE (shape, state, body) take_shape(&visit, shape);
  }
}

static void take_member(void *context, uint32_t body) {
  const Visit *visit = context;
  const State *state = visit->state;
  Vec3 between = pos_between(visit->region.from, state->bodies.anchor[body]);
  Bounds room = kl_proxy_whole_bounds(state, body, frame_reach(state, body));
  if (largest(bounds_gaps(visit->region.bounds, room, between)) <= 0) visit->meet(visit, body);
}

// Among a crowd of empty frames, a body that has found one neighbour has nothing to learn from the rest.
static void take_neighbor(void *context, uint32_t other) {
  const State *state = ((const Visit *)context)->state;
  const Bodies *bodies = &state->bodies;
  uint32_t body = ((const Visit *)context)->visitor;
  if (bodies_are_jammed(bodies, body, other)) return;
  if (bit_test(bodies->marked, body) || has_contents(state, body) || has_contents(state, other) ||
      !body_is_awake(bodies, body) || !body_is_awake(bodies, other))
    take_member(context, other);
}

static void walk_region(Visit visit, Region region, TreeVisitor *take, Meet *meet) {
  visit.region = region, visit.meet = meet;
  Bounds bounds = kl_grove_bounds(visit.state, region.space, region.from, region.bounds);
  for (int kind = 0; kind < 2; kind++)
    kl_tree_query(&visit.haul->search->broad->forest, visit.state->spaces.grove[region.space].root[kind], bounds, take,
                  &visit);
}

static void walk_members(Visit visit, Region region, Meet *meet) { walk_region(visit, region, take_member, meet); }

static Visit hosted_by(const Visit *visit, uint32_t host) {
  return (Visit){
      .haul = visit->haul, .state = visit->state, .visitor = visit->visitor, .shape = visit->shape, .host = host};
}
static Visit visit_of(const Visit *visit, uint32_t visitor, uint32_t host) {
  return (Visit){.haul = visit->haul, .state = visit->state, .visitor = visitor, .host = host};
}

// A shape of the visitor and one of the host.
static void offer(const Visit *visit, uint32_t shape) {
  Pair pair = {{visit->visitor, visit->host}, {visit->shape, shape}};
  if (!haul_knows(visit->haul, visit->shape, shape) && kl_pair_is_wanted(visit->state, &pair) &&
      kl_pair_is_near_across(visit->state, &pair))
    haul_add(visit->haul, visit->shape, shape);
}

// A shape of the visitor and all the host's.
static void offer_all(const Visit *visit, uint32_t shape) {
  Visit own = *visit;
  own.shape = shape;
  walk_shapes(own, own.host, ball_for(own.state, own.visitor, shape_ball(own.state, shape), own.host), offer);
}

// A sleeper stays where it is, so a frame that comes to it must wake it.
static void check_engulfed(const State *state, uint32_t body, uint32_t space) {
  const Bodies *bodies = &state->bodies;
  if (body_is_awake(bodies, body) || !body_is_mobile(bodies, body)) return;
  uint32_t home = bodies->links[body].space;
  if (kl_should_enter(state, body, space, kl_point_between(state, home, space, bodies->center[body]), home))
    bit_set_shared(bodies->engulfed, body);
}

static void offer_to_contents(const Visit *visit, uint32_t shape);

static void offer_to_member(const Visit *visit, uint32_t member) {
  if (body_is(&visit->state->bodies, member, BODY_HULL)) return; // the visitor meets the carrier itself
  Visit own = hosted_by(visit, member);
  offer_all(&own, own.shape);
  if (own.state->bodies.links[member].carried) offer_to_contents(&own, own.shape);
}

// A shape of the visitor and all that is in the host's frame, however deep.
static void offer_to_contents(const Visit *visit, uint32_t shape) {
  Visit own = *visit;
  own.shape = shape;
  uint32_t space = own.state->bodies.links[own.host].carried;
  check_engulfed(own.state, own.visitor, space);
  walk_members(own, region_for(own.state, own.visitor, own.state->shapes.form[shape], space), offer_to_member);
}

// All the visitor's shapes and all that is in the host's frame.
static void send_shapes(const Visit *visit, uint32_t visitor, uint32_t host) {
  const State *state = visit->state;
  // An empty frame has nothing to meet, though it may engulf a sleeper.
  if (state->bodies.links[host].carried && (has_contents(state, host) || !body_is_awake(&state->bodies, visitor)))
    walk_shapes(visit_of(visit, visitor, host), visitor, ball_for(state, host, frame_ball(state, host), visitor),
                offer_to_contents);
}

static void send_contents(const Visit *visit, uint32_t visitor, uint32_t host);

static void send_member(const Visit *visit, uint32_t member) {
  if (body_is(&visit->state->bodies, member, BODY_HULL)) return;
  send_shapes(visit, member, visit->host);
  send_contents(visit, member, visit->host);
}

// All that is in the visitor's frame and all that is in the host's.
static void send_contents(const Visit *visit, uint32_t visitor, uint32_t host) {
  const State *state = visit->state;
  uint32_t space = state->bodies.links[visitor].carried;
  if (has_contents(state, visitor) && state->bodies.links[host].carried)
    walk_members(visit_of(visit, visitor, host), region_for(state, host, ball_form(frame_ball(state, host)), space),
                 send_member);
}

static Ball whole_ball(const State *state, uint32_t body) {
  return (Ball){state->bodies.extent[body].center_of_mass, whole_radius(state, body, frame_reach(state, body))};
}

// All that goes with the visitor and all that goes with another body, but for two shapes in one space.
static void meet_wholly(const Visit *visit, uint32_t other) {
  const State *state = visit->state;
  uint32_t body = visit->visitor;
  if (other == visit->host) return;
  if (state->bodies.links[body].space != state->bodies.links[other].space)
    walk_shapes(visit_of(visit, body, other), body, ball_for(state, other, whole_ball(state, other), body), offer_all);
  send_shapes(visit, body, other);
  send_shapes(visit, other, body);
  send_contents(visit, body, other);
}

static void meet_neighbor(const Visit *visit, uint32_t other) {
  const Bodies *bodies = &visit->state->bodies;
  uint32_t body = visit->visitor;
  if (other == body || !kl_proxies_border(visit->state, body, other)) return;
  bit_clear(bodies->marked, body);
  // When both are looking, the one with the lower row finds their pairs.
  if (other > body || !body_may_have_moved(bodies, other)) meet_wholly(visit, other);
}

static void search_around(Haul *haul, uint32_t body) {
  const State *state = haul->search->state;
  const Bodies *bodies = &state->bodies;
  Visit visit = {.haul = haul, .state = state, .visitor = body};
  uint32_t space = bodies->links[body].space;
  if (bit_test(bodies->bordering, body)) {
    bit_set(bodies->marked, body);
    Bounds room = kl_proxy_whole_bounds(state, body, frame_reach(state, body));
    walk_region(
        visit,
        (Region){space, bodies->anchor[body], bounds_around(bounds_center(room), scale(bounds_half(room), 1.001f))},
        take_neighbor, meet_neighbor);
  }
  if (body_is(bodies, body, BODY_HULL)) return;
  // A carrier that is looking does so for all its contents.
  while (space != ROOT_SPACE && body_is(bodies, visit.host = state->spaces.space[space].carrier, BODY_ACTIVE)) {
    space = bodies->links[visit.host].space;
    if (bit_test(bodies->bordering, visit.host) && !body_may_have_moved(bodies, visit.host))
      walk_members(visit, region_for(state, body, ball_form(whole_ball(state, body)), space), meet_wholly);
  }
}

bool kl_some_border_rests(const State *state) {
  const Bodies *bodies = &state->bodies;
  for (uint32_t word = 0; word < words_for(bodies->table.census.rows); word++)
    for (uint64_t bits = bodies->bordering[word] & ~(bodies->awake[word] | bodies->unplaced[word]); bits;
         bits &= bits - 1)
      if (bodies->links[word * 64 + (uint32_t)__builtin_ctzll(bits)].carried) return true;
  return false;
}

void kl_search_borders(Haul *haul, Span words, bool contents_too) {
  const Bodies *bodies = &haul->search->state->bodies;
  for (uint32_t word = words.begin; word < words.end; word++) {
    uint64_t bits =
        (bodies->awake[word] | bodies->unplaced[word]) & (contents_too ? UINT64_MAX : bodies->bordering[word]);
    for (; bits; bits &= bits - 1) {
      uint32_t body = word * 64 + (uint32_t)__builtin_ctzll(bits);
      if (bodies->leaf[body]) search_around(haul, body);
    }
  }
}
