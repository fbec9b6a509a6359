// The rays and casts by which a character finds ledges, lost ground and ceilings.
#include "collision/proxy.h"
#include "movers/walker.h"

// All in parts of the radius. Casts are thinner than the character by SKIN, so as to start clear of what it touches.
static const float SKIN = 0.01f, CLEARANCE = 0.03f;
// How far in from a contact a ledge's top is looked for. The top of a round bar is walkable from 0.23 to 1.77 of its
// radius in, so none that is too thick for one of these is too thin for the next.
static const float NEAR_EDGE = 0.03f, PAST_ROUNDING = 0.15f, PAST_BEVEL = 0.75f;
static const float NARROWEST_TREAD = 0.25f;

// Whether a tree finds a body that has left its proxy depends on the queries made since, so none such may count.
static bool is_surely_found(const Walker *walker, uint32_t body) {
  const State *state = walker->state;
  for (; body && !kl_body_carries(state, body, walker->space);
       body = state->spaces.space[state->bodies.links[body].space].carrier)
    if (state->bodies.settings[body].type != KEEL_STATIC && !kl_proxy_holds(state, body)) return false;
  return true;
}

static bool is_obstacle(void *context, uint32_t shape) {
  const Walker *walker = context;
  const State *state = walker->state;
  const Shapes *shapes = &state->shapes;
  uint32_t body = shapes->owner[shape].body;
  return !shapes->surface[shape].sensor && !character_of(state, body) &&
         filters_meet(shapes->filter[shape], shapes->filter[walker->physique->capsule]) &&
         bodies_may_collide(state, body, walker->body) && is_surely_found(walker, body);
}

static Inquiry inquiry_from(const Walker *walker, KeelPos position, Vec3 travel) {
  Inquiry inquiry = {.state = walker->state,
                     .forest = walker->forest,
                     .space = walker->space,
                     .accepts = is_obstacle,
                     .context = (void *)walker,
                     .position = position};
  inquiry_aim(&inquiry, travel);
  return inquiry;
}

// A capsule along the character's up, or a ball if its core is 0 long.
static Find cast(const Walker *walker, KeelPos middle, float core, Vec3 travel, Vec3 *normal, KeelPos *point) {
  Inquiry inquiry = inquiry_from(walker, middle, travel);
  inquiry.rotation = walker->state->bodies.attitude[walker->body].rotation;
  inquiry.probe = (Geometry){.kind = core > 0 ? KEEL_CAPSULE : KEEL_SPHERE,
                             .half = {0, core / 2, 0},
                             .radius = (1 - SKIN) * walker->def->radius};
  kl_inquire_cast(&inquiry);
  if (inquiry.nearest.shape && normal) {
    *normal = kl_find_normal(&inquiry, &inquiry.nearest);
    *point = kl_find_point(&inquiry, &inquiry.nearest);
  }
  return inquiry.nearest;
}

// Looks down at `spot`, between two heights above the ball.
static bool finds_floor(const Walker *walker, KeelPos spot, float from, float to, float *height) {
  if (from <= to) return false;
  float above = dot(pos_between(walker->ball, spot), walker->up);
  Inquiry inquiry = inquiry_from(walker, pos_along(spot, walker->up, from - above), scale(walker->up, to - from));
  kl_inquire_ray(&inquiry);
  *height = from - (float)inquiry.nearest.distance;
  return inquiry.nearest.shape && is_walkable(walker, kl_find_normal(&inquiry, &inquiry.nearest));
}

bool kl_feel_ledge(const Walker *walker, KeelPos point, Vec3 normal, float *top) {
  float radius = walker->def->radius, height = dot(pos_between(walker->ball, point), walker->up);
  float highest = walker->footing->level + walker->def->step_height + SKIN * radius;
  if (height > highest) return false;
  Vec3 inward = negate(unit_or_zero(level_part(walker, normal)));
  float lowest = height - 2 * CLEARANCE * radius, higher = height + CLEARANCE * radius;
  return finds_floor(walker, pos_along(point, inward, NEAR_EDGE * radius), highest, lowest, top) ||
         finds_floor(walker, pos_along(point, inward, PAST_BEVEL * radius), highest, higher, top) ||
         finds_floor(walker, pos_along(point, inward, PAST_ROUNDING * radius), highest, higher, top);
}

bool kl_feel_headroom(const Walker *walker, float room) {
  float radius = walker->def->radius;
  KeelPos head = pos_along(walker->ball, walker->up, walker_height(walker) - 2 * radius);
  return !cast(walker, head, 0, scale(walker->up, room), NULL, NULL).shape;
}

bool kl_feel_way_up(const Walker *walker, Vec3 normal, float gap, float top) {
  float radius = walker->def->radius, core = walker_height(walker) - 2 * radius, lift = top + radius;
  Vec3 travel = scale(unit_or_zero(level_part(walker, normal)), -maximum(gap, 0) - NARROWEST_TREAD * radius);
  return kl_feel_headroom(walker, lift) &&
         !cast(walker, pos_along(walker->ball, walker->up, lift + core / 2), core, travel, NULL, NULL).shape;
}

// Whether there is nothing to step down to from the edge at `point`, which it would rest on after `drop`. On narrow
// stairs its middle is already over the next tread but one, so it also looks close under the edge.
static bool is_cliff(const Walker *walker, KeelPos point, Vec3 normal, float drop) {
  float radius = walker->def->radius, reach = walker->def->snap_distance, floor;
  float to_ground = drop + (is_walkable(walker, normal) ? radius / dot(normal, walker->up) : radius);
  if (finds_floor(walker, walker->ball, 0, -to_ground - reach, &floor)) return false;
  float edge = dot(pos_between(walker->ball, point), walker->up);
  KeelPos beyond = pos_along(point, unit_or_zero(level_part(walker, normal)), PAST_ROUNDING * radius);
  return !finds_floor(walker, beyond, edge - CLEARANCE * radius, edge - reach - SKIN * radius, &floor);
}

bool kl_feel_for_ground(const Walker *walker, float lift, Tread *tread) {
  float radius = walker->def->radius, reach = walker->def->snap_distance;
  // What it has just risen by running on past a crest is no drop in the ground.
  if (reach > 0) reach += maximum(dot(walker->footing->gait, walker->up), 0) * step_time(walker->state);
  lift += CLEARANCE * radius;
  Vec3 normal;
  KeelPos point;
  Find find = cast(walker, pos_along(walker->ball, walker->up, lift), 0,
                   scale(walker->up, -(lift + reach + CLEARANCE * radius)), &normal, &point);
  if (!find.shape) return false;
  float drop = (float)find.distance - lift - SKIN * radius / maximum(dot(normal, walker->up), 0.5f);
  // It follows the edge of a stair down, but not that of a cliff.
  bool leaving = drop > 0 && dot(level_part(walker, walker->footing->gait), normal) > 0.01f;
  if (leaving && is_cliff(walker, point, normal, drop)) return false;
  float top = dot(pos_between(walker->ball, point), walker->up);
  if (!is_walkable(walker, normal)) {
    if (!kl_feel_ledge(walker, point, normal, &top)) return false;
    normal = walker->up;
  }
  *tread = (Tread){find.body, find.shape, normal, drop, top + drop};
  return true;
}
