// Finding the shapes that a vehicle's wheels will touch by the end of the step.
#include "collision/inquiry.h"
#include "frames/motion.h"
#include "movers/vehicle.h"

enum { WHEELS_PER_SEARCH = 8 };

// In radii: how far off the ground is looked for, and how far it may come at a wheel in a step and still be seen.
static const float MARGIN = 0.12f, SURPRISE = 0.5f;

// A few wheels of one vehicle, and what each has grazed so far, in the vehicle's axes.
typedef struct Search {
  const State *state;
  const Chassis *chassis;
  bool only_moving;
  float farthest; // that any wheel is taken to travel
  uint32_t count, wheels[WHEELS_PER_SEARCH];
  Vec3 arms[WHEELS_PER_SEARCH]; // from the centre of mass
  Grazes grazes[WHEELS_PER_SEARCH];
  Passing passing;
} Search;

// The body that a shape belongs to as the vehicle sees it, or 0 if its wheels pass through that shape.
static uint32_t ground_of(const Search *search, uint32_t shape) {
  const State *state = search->state;
  const Bodies *bodies = &state->bodies;
  uint32_t body = search->chassis->body, owner = state->shapes.owner[shape].body;
  if (owner == body || state->shapes.surface[shape].sensor ||
      !filters_meet(search->chassis->filter, state->shapes.filter[shape]))
    return 0;
  if (bodies->links[body].carried && kl_body_carries(state, body, bodies->links[owner].space)) return 0;
  uint32_t ground = body_as_met(state, owner, bodies->links[body].space);
  return !bodies_are_jammed(bodies, body, ground) && bodies_may_collide(state, body, ground) ? ground : 0;
}

static bool is_moving(const Search *search) {
  const Passing *passing = &search->passing;
  return length(passing->velocity) + length(passing->spin) * length(search->arms[0]) > SETTLED_SPEED / 2;
}

// The vehicle's centre of mass in a shape's axes.
static KeelPos center_from(const State *state, uint32_t body, uint32_t ground, const Form *form) {
  const Bodies *bodies = &state->bodies;
  KeelPos place = kl_point_between(state, bodies->links[body].space, bodies->links[ground].space, bodies->center[body]);
  place = pos_sub(place, bodies->center[ground]);
  if (!is_zero(xyz(bodies->attitude[ground].rotation)))
    place = pos_rotate(conjugate(bodies->attitude[ground].rotation), place);
  place = pos_add(place, pos_sub(pos_from(bodies->extent[ground].center_of_mass), pos_from(form->position)));
  return is_zero(xyz(form->rotation)) ? place : pos_rotate(conjugate(form->rotation), place);
}

// Does all the work on a shape itself, and so has the inquiry pass over it.
static bool meet_shape(void *context, uint32_t shape) {
  Search *search = context;
  const State *state = search->state;
  uint32_t body = search->chassis->body, ground = ground_of(search, shape);
  if (!ground) return false;
  if (search->passing.ground != ground) search->passing = kl_passing(state, body, ground);
  if (search->only_moving && !is_moving(search)) return false;

  const Form *form = &state->shapes.form[shape];
  Geometry geometry = shape_geometry(&state->shapes, shape);
  Axes axes = axes_of(compose(search->passing.ground_rotation, form->rotation));
  KeelPos center = center_from(state, body, ground, form);
  for (uint32_t i = 0; i < search->count; i++) {
    const Fitting *fitting = &state->wheels.fitting[search->wheels[i]];
    Vec3 travel =
        kl_wheel_travel(&search->passing, search->arms[i], fitting->radius, step_time(state), search->farthest);
    Roller roller = {.center = pos_add(center, pos_from(into_axes(axes, add(search->arms[i], travel)))),
                     .travel = into_axes(axes, travel),
                     .axle = into_axes(axes, wheel_axle(&state->wheels, search->wheels[i])),
                     .radius = fitting->radius,
                     .half_width = wheel_half_width(fitting->radius, fitting->width),
                     .margin = MARGIN * fitting->radius};
    Grazes found;
    kl_graze_shape(&geometry, &roller, &found);
    for (const Graze *graze = found.at; graze < found.at + found.count; graze++)
      kl_insert_graze(&search->grazes[i], (Graze){from_axes(axes, graze->normal), graze->gap,
                                                  from_axes(axes, graze->point), graze->material, ground, shape});
  }
  return false;
}

// Takes the wheels from `wheel` on, and returns the first that is left. No wheel travels out of the box that is
// searched, so whatever else a tree lets through makes no difference.
static uint32_t search_wheels(Search *search, const Forest *forest, uint32_t wheel) {
  const State *state = search->state;
  const Bodies *bodies = &state->bodies;
  const Wheels *wheels = &state->wheels;
  uint32_t body = search->chassis->body;
  Bounds bounds = {uniform(__FLT_MAX__), uniform(-__FLT_MAX__)};
  float radius = 0, speed_squared = 0;
  for (search->count = 0; wheel && search->count < WHEELS_PER_SEARCH; wheel = wheels->fitting[wheel].next) {
    Vec3 arm = sub(wheel_center(wheels, wheel), bodies->extent[body].center_of_mass);
    Vec3 over_ground = wheels->footprints[wheel].at[0].velocity;
    bounds = bounds_union(bounds, (Bounds){arm, arm});
    radius = maximum(radius, wheels->fitting[wheel].radius);
    speed_squared = maximum(speed_squared, dot(over_ground, over_ground));
    search->wheels[search->count] = wheel;
    search->arms[search->count] = arm;
    search->grazes[search->count++].count = 0;
  }
  search->farthest =
      SURPRISE * radius + maximum(square_root(speed_squared) * step_time(state), length(bodies->forecast[body].travel));
  Quat rotation = bodies->attitude[body].rotation;
  Inquiry inquiry = {
      .state = state,
      .forest = forest,
      .space = bodies->links[body].space,
      .accepts = meet_shape,
      .context = search,
      .position = pos_add(bodies->center[body], pos_from(rotate(rotation, bounds_center(bounds)))),
      .rotation = rotation,
      .probe = {KEEL_BOX, bounds_half(bounds), .radius = 1.01f * ((1 + MARGIN) * radius + search->farthest)}};
  kl_inquire_overlap(&inquiry);
  return wheel;
}

static void start_search(Search *search, const State *state, uint32_t vehicle, bool only_moving) {
  search->state = state;
  search->chassis = &state->vehicles.chassis[vehicle];
  search->only_moving = only_moving;
  search->passing.ground = 0;
}

bool kl_wheels_are_disturbed(const State *state, const Forest *forest, uint32_t vehicle) {
  Search search;
  start_search(&search, state, vehicle, true);
  for (uint32_t wheel = search.chassis->first_wheel; wheel;) {
    wheel = search_wheels(&search, forest, wheel);
    for (uint32_t i = 0; i < search.count; i++)
      if (search.grazes[i].count) return true;
  }
  return false;
}

void kl_find_ground(State *state, const Forest *forest, uint32_t vehicle) {
  Search search;
  start_search(&search, state, vehicle, false);
  for (uint32_t wheel = search.chassis->first_wheel; wheel;) {
    wheel = search_wheels(&search, forest, wheel);
    for (uint32_t i = 0; i < search.count; i++)
      kl_lay_footprints(state, search.wheels[i], &search.grazes[i], search.farthest, &search.passing);
  }
}
