// What a physical frame needs before a step: its gravity, and its contents awake if its carrier is to be struck.
//
// Sleeping contents move as part of the carrier. A change that they only felt a step later would carry them off rigidly
// where they should have slid.
#include "collision/standing.h"
#include "frames/course.h"
#include "frames/interior.h"
#include "world/world.h"

static const float WAKING_BLOW = 0.05f; // m/s

static uint32_t physical_frame_of(const State *state, uint32_t body) {
  uint32_t space = state->bodies.links[body].carried;
  return space_is_physical(state, space) && body_is(&state->bodies, body, BODY_ACTIVE) ? space : 0;
}

static void wake_contents(KeelWorld *world, uint32_t space) {
  State *state = &world->state;
  EACH_MEMBER (body, state, space) {
    if (body_is_dynamic(&state->bodies, body) && !body_is_awake(&state->bodies, body))
      kl_wake(state, &world->plan, body);
    if (physical_frame_of(state, body)) wake_contents(world, physical_frame_of(state, body));
  }
}

static bool is_nothing(Kick kick) { return is_zero(kick.linear) && is_zero(kick.angular); }

static Kick add_kicks(Kick a, Kick b) {
  return (Kick){snap3(add(a.linear, b.linear)), snap3(add(a.angular, b.angular))};
}

static Kick kick_in_own_axes(const Bodies *bodies, uint32_t carrier, Vec3 linear, Vec3 angular) {
  Quat rotation = bodies->attitude[carrier].rotation;
  return (Kick){unrotate(rotation, linear), unrotate(rotation, angular)};
}

static bool differs_from_last(const State *state, uint32_t space, Kick push) {
  Kick last = state->spaces.push[space];
  uint32_t carrier = state->spaces.space[space].carrier;
  float change = length(sub(push.linear, last.linear)) +
                 length(sub(push.angular, last.angular)) * frame_radius(state, carrier, frame_reach(state, carrier));
  return change > WAKING_CHANGE * step_time(state);
}

// Whether a body is carried by something that goes along with its frame.
static bool rides_frame(const State *state, uint32_t body) {
  uint32_t parent = parent_of(state, body), space = state->bodies.links[body].space;
  return parent && (kl_body_carries(state, parent, space) ||
                    (!body_is_dynamic(&state->bodies, parent) && state->bodies.links[parent].space == space));
}

// The contents of a frame inside keep their motion if its carrier goes along.
void kl_leave_behind(State *state, uint32_t space, Kick kick, bool riders_too) {
  Bodies *bodies = &state->bodies;
  KeelPos pivot = pos_from(bodies->extent[state->spaces.space[space].carrier].center_of_mass);
  EACH_MEMBER (body, state, space) {
    bool free = body_is_dynamic(bodies, body) && body_is_awake(bodies, body) &&
                !(rides_frame(state, body) && (!riders_too || body_is_attached(state, body)));
    if (!free && !physical_frame_of(state, body)) continue;
    Vec3 linear = add(kick.linear, cross(kick.angular, pos_between(pivot, bodies->center[body])));
    if (free) {
      bodies->velocity[body] = kl_unlocked_velocity(bodies, body, pos_sub(bodies->velocity[body], pos_from(linear)));
      bodies->attitude[body].spin = kl_unlocked_spin(bodies, body, sub(bodies->attitude[body].spin, kick.angular));
    } else {
      kl_leave_behind(state, physical_frame_of(state, body), kick_in_own_axes(bodies, body, linear, kick.angular),
                      riders_too);
    }
  }
}

void kl_jolt_frame(KeelWorld *world, uint32_t carrier, KeelPos velocity, Vec3 spin) {
  State *state = &world->state;
  uint32_t space = physical_frame_of(state, carrier);
  if (!space) return;
  Kick kick = kick_in_own_axes(&state->bodies, carrier, pos_narrow(velocity), spin);
  Kick sum = state->spaces.jolt[space] = add_kicks(state->spaces.jolt[space], kick);
  // The other velocity may yet be set as it was last time.
  if (is_zero(sum.linear)) sum.linear = state->spaces.push[space].linear;
  if (is_zero(sum.angular)) sum.angular = state->spaces.push[space].angular;
  // A steady jolt is a thrust, which gives a character its weight. A sudden one must not throw it off its feet.
  bool sudden = differs_from_last(state, space, sum);
  if (sudden) {
    wake_contents(world, space);
    Kick *excused = &state->spaces.tremor[space].excused;
    Vec3 at_origin = sub(kick.linear, cross(kick.angular, state->bodies.extent[carrier].center_of_mass));
    *excused =
        add_kicks(*excused, (Kick){scale(at_origin, 1 / step_time(state)), scale(kick.angular, 1 / step_time(state))});
  }
  kl_leave_behind(state, space, kick, !sudden);
}

static void foresee_push(KeelWorld *world, uint32_t space) {
  State *state = &world->state;
  uint32_t carrier = state->spaces.space[space].carrier;
  const Pending *pending = &state->bodies.pending[carrier];
  Kick push = state->spaces.jolt[space];
  if (pending->any)
    push = add_kicks(push,
                     kick_in_own_axes(&state->bodies, carrier, add(pending->sudden_velocity, pending->spread_velocity),
                                      add(pending->sudden_spin, pending->spread_spin)));
  if (is_nothing(push) && is_nothing(state->spaces.push[space])) return;
  if (differs_from_last(state, space, push)) wake_contents(world, space);
  state->spaces.push[space] = push;
}

void kl_ready_physical_frames(KeelWorld *world) {
  Spaces *spaces = &world->state.spaces;
  if (!world->state.globals.physical_frames) return;
  EACH_BIT (space, spaces->physical, spaces->table.census.rows) {
    if (!bit_test(spaces->lively, space)) continue;
    Vec3 gravity = snap3(kl_outside_gravity(&world->state, space));
    spaces->stirred[space] |= !same3(gravity, spaces->ambience[space].gravity);
    spaces->ambience[space].gravity = gravity;
    foresee_push(world, space);
  }
}

// The body that gives way when this one is struck, or 0 if nothing does.
static uint32_t body_struck(const State *state, uint32_t body) {
  return body_is_dynamic(&state->bodies, body) ? body : bearer_of(state, state->bodies.links[body].space);
}

void kl_foresee_blow(KeelWorld *world, uint32_t contact) {
  State *state = &world->state;
  const Bodies *bodies = &state->bodies;
  const uint32_t *body = state->contacts.pair[contact].body;
  for (int side = 0; side < 2; side++) {
    uint32_t struck = body_struck(state, body[side]), other = body_struck(state, body[!side]);
    uint32_t space = physical_frame_of(state, struck);
    float ballast = space ? kl_ballast_mass(state, space) : 0;
    if (ballast == 0) continue;
    Vec3 travel = state->contacts.touch[contact].spanning
                      ? kl_standing_across(state, contact).travel
                      : sub(bodies->forecast[body[1]].travel, bodies->forecast[body[0]].travel);
    float speed = absolute(dot(travel, state->contacts.manifold[contact].normal)) / step_time(state);
    float share =
        other ? bodies->mass[other].mass / (bodies->mass[other].mass + bodies->mass[struck].mass + ballast) : 1;
    if (speed * share > WAKING_BLOW) wake_contents(world, space);
  }
}
