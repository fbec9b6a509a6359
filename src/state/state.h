// All that can affect the next step, and the lists that join its tables.
#pragma once

#include "state/bodies.h"
#include "state/characters.h"
#include "state/contacts.h"
#include "state/controls.h"
#include "state/influences.h"
#include "state/joints.h"
#include "state/riders.h"
#include "state/rules.h"
#include "state/shapes.h"
#include "state/spaces.h"
#include "state/vehicles.h"

#include <keel/rider.h>

typedef struct Globals {
  double rate;
  uint64_t steps;
  uint64_t last_id, ids_end; // new bodies take the ids between these; an end of 0 comes after the highest
  uint64_t highest_id;       // that any body has had
  uint64_t last_rank;        // counts the zones and fluids that have been made
  uint64_t sleep_allowed;
  uint64_t volumes; // rows of the table of shapes that have no body
  uint32_t physical_frames, spanning_contacts;
} Globals;

typedef struct State {
  Globals globals;
  Bodies bodies;
  Shapes shapes;
  Contacts contacts;
  Joints joints;
  Rules rules;
  Spaces spaces;
  Controls controls;
  Vehicles vehicles;
  Wheels wheels;
  Riders riders;
  Characters characters;
  Zones zones;
  Fluids fluids;
  Influencers influencers;
  Samples samples;
  Boats boats;
  Senses senses;
  uint64_t era; // of its stamps; 0 once something has been written without one
} State;

static inline float step_time(const State *state) { return (float)(1 / state->globals.rate); }

// On failure the state can still be released.
MUST_USE bool kl_state_init(Memory *memory, State *state);
void kl_state_release(Memory *memory, State *state);

// When a copy of a state was taken. While their eras agree, the two differ only in the pages with a later stamp, in
// bits, and in the tables that are not paged: all but those of bodies, senses, shapes, contacts, joints and rules.
typedef struct Instant {
  uint64_t era; // no two states ever have the same
  uint32_t clock;
} Instant;

// Returns the present, and has whatever is written from now on count as later.
Instant kl_state_tick(State *state);

static inline bool state_remembers(const State *state, Instant instant) {
  return state->era && state->era == instant.era;
}

// Where a paged table of a state may differ from that of a copy, taken at an instant that the state remembers.
static inline Changes changes_since(const Table *table, const Table *copy, Instant instant) {
  return kl_table_changes(table, copy, table->stamps, instant.clock);
}

// Makes room in `to` for a copy of `from`, and changes nothing that it holds.
MUST_USE bool kl_state_reserve(Memory *memory, State *to, const State *from);

// There must be room. `taken` is when one was copied from the other; if that other remembers it, only changes are
// copied, and most of the cached columns are kept.
void kl_state_copy(State *to, const State *from, Instant taken);

static inline void stamp_body(const State *state, uint32_t body) {
  table_stamp(&state->bodies.table, body);
  if (sense_row(&state->senses, body)) table_stamp(&state->senses.table, body);
}

// Stamps all that is awake or unplaced. That comes before every copy and between the stages of a step, so to wake or
// unplace a row does as well as to stamp it.
void kl_stamp_active(const State *state);

uint64_t kl_state_hash(const State *state);

void kl_link_member(State *state, uint32_t body, uint32_t space);
void kl_unlink_member(State *state, uint32_t body);
void kl_link_shape(State *state, uint32_t shape, uint32_t body);
void kl_unlink_shape(State *state, uint32_t shape);
void kl_link_contact(State *state, uint32_t contact);
void kl_unlink_contact(State *state, uint32_t contact);
void kl_link_joint(State *state, uint32_t joint);
void kl_unlink_joint(State *state, uint32_t joint);

// The body that stands for a carrier inside its frame, or 0.
static inline uint32_t hull_of(const State *state, uint32_t body) {
  return state->spaces.space[state->bodies.links[body].carried].hull;
}

// All zeros for a body that has never been driven.
static inline KeelControls controls_of(const State *state, uint32_t body) {
  return state->controls.setting[state->bodies.links[body].controls];
}

// Its row among the vehicles, or 0.
static inline uint32_t vehicle_of(const State *state, uint32_t body) {
  return state->controls.vehicle[state->bodies.links[body].controls];
}

static inline uint32_t wheel_body(const State *state, uint32_t wheel) {
  return state->vehicles.chassis[state->wheels.fitting[wheel].vehicle].body;
}

// Its movement parent, or what a character stands or sits on; else 0.
static inline uint32_t parent_of(const State *state, uint32_t body) {
  return table_find(&state->bodies.table, state->riders.ride[state->bodies.links[body].rider].parent);
}

// Its row among the characters, or 0.
static inline uint32_t character_of(const State *state, uint32_t body) {
  return state->riders.ride[state->bodies.links[body].rider].character;
}

// Whether it is a rider that the user has attached, and no character.
static inline bool body_is_attached(const State *state, uint32_t body) {
  const Ride *ride = &state->riders.ride[state->bodies.links[body].rider];
  return ride->attached && !ride->character;
}

static inline bool body_is_carried(const State *state, uint32_t body) { return parent_of(state, body); }

// The gravity that acts on a body, dynamic or not, as of its last step: zones included, but not its own factor.
static inline KeelVec3 gravity_of(const State *state, uint32_t body) {
  const Gravity *gravity = &state->senses.gravity[sense_row(&state->senses, body)];
  return gravity->zoned > 0 ? gravity->acting : state->spaces.ambience[state->bodies.links[body].space].gravity;
}

static inline bool space_is_physical(const State *state, uint32_t space) {
  return bit_test(state->spaces.physical, space);
}

// After a body has been moved or changed, what it last sensed no longer holds.
static inline void outdate_senses(State *state, uint32_t body, bool reshaped) {
  if (!sense_row(&state->senses, body)) return;
  state->senses.gravity[body].knowledge = PLACED;
  uint32_t samples = state->influencers.influencer[state->senses.influencer[body]].samples;
  if (samples && reshaped) state->samples.points[samples].laid = false;
}

// Has a body's centre of mass follow nothing.
static inline void stop_centering(State *state, uint32_t body) {
  Influencer *own = &state->influencers.influencer[state->senses.influencer[sense_row(&state->senses, body)]];
  own->centered_shape = own->centered_body = 0;
}

// Of a joint's body, which may be 0 for the space.
static inline bool end_is_dynamic(const Bodies *bodies, uint32_t body) { return body && body_is_dynamic(bodies, body); }

// The row that has two bodies ignore each other or, if `joints_too`, any that keeps them from colliding; else 0.
// Such a row is in both lists, so walking them side by side costs only as much as the shorter.
static inline uint32_t find_barrier(const State *state, uint32_t a, uint32_t b, bool joints_too) {
  const Joints *joints = &state->joints;
  uint32_t ends[2] = {state->bodies.links[a].first_joint, state->bodies.links[b].first_joint};
  for (int side = 0; ends[0] && ends[1]; ends[side] = end_next(joints, ends[side]), side = !side) {
    const Tie *tie = &joints->tie[end_joint(ends[side])];
    if (end_partner(joints, ends[side]) == (side ? a : b) &&
        (joints_too ? !tie->collide && !tie->grounded : tie->kind == IGNORED_PAIR))
      return end_joint(ends[side]);
  }
  return 0;
}

// The body that users know a row as: a hull's carrier, or else itself.
static inline uint32_t body_behind(const State *state, uint32_t body) {
  return body_is(&state->bodies, body, BODY_HULL) ? state->spaces.space[state->bodies.links[body].space].carrier : body;
}

static inline uint32_t *first_edge_of_shape(const State *state, uint32_t body, uint32_t shape) {
  Ownership *owner = &state->shapes.owner[shape];
  return is_only_shape(owner) ? &state->bodies.links[body].first_edge
                              : &owner->first_edge[body_is(&state->bodies, body, BODY_HULL)];
}

// Whether a body shows one of its shapes. A hull is what the inside sees.
static inline bool shape_is_seen(const State *state, uint32_t body, uint32_t shape) {
  uint32_t sides = state->shapes.surface[shape].sides;
  return sides == KEEL_SEEN_BOTH || (sides == KEEL_SEEN_INSIDE) == body_is(&state->bodies, body, BODY_HULL);
}

// The body on which a character has a seat, or 0.
static inline uint32_t seat_holder(const State *state, uint32_t body) {
  return state->characters.seat[character_of(state, body)].joint ? parent_of(state, body) : 0;
}

// What holds it, by a ride or a seat; else 0.
static inline uint32_t holder_of(const State *state, uint32_t body) {
  return state->riders.ride[state->bodies.links[body].rider].attached ? parent_of(state, body)
                                                                      : seat_holder(state, body);
}

// A kinematic rider that pushed what holds it, or someone who sits on that, would go with it and so push for ever.
static inline bool is_fixture_of(const State *state, uint32_t body, uint32_t other) {
  if (state->bodies.identity[body].type != KEEL_KINEMATIC || !body_is_attached(state, body)) return false;
  uint32_t seat = seat_holder(state, other);
  for (int depth = 0; depth < KEEL_MAX_RIDE_DEPTH && (body = holder_of(state, body)); depth++)
    if (body == other || body == seat) return true;
  return false;
}

// Whether joints, seats, rides and ignored pairs allow it. A hull has its carrier's joints with the contents, but no
// ignored pairs.
static inline bool bodies_may_collide(const State *state, uint32_t a, uint32_t b) {
  if (state->riders.table.census.live > state->characters.table.census.live &&
      (is_fixture_of(state, a, b) || is_fixture_of(state, b, a)))
    return false;
  if (!state->joints.table.census.live) return true;
  if (state->characters.table.census.live && seat_holder(state, a) && seat_holder(state, a) == seat_holder(state, b))
    return false;
  uint32_t known_a = body_behind(state, a), known_b = body_behind(state, b);
  return !find_barrier(state, a, b, true) &&
         ((known_a == a && known_b == b) || !find_barrier(state, known_a, known_b, true));
}

// Before or after a change to a description: that of a body or, given none, of the carrier of a space.
static inline void touch_owner(State *state, uint32_t body, uint32_t space) {
  bit_set(state->bodies.touched, body ? body_behind(state, body) : state->spaces.space[space].carrier);
}

// After a change to what sleeps in a space.
static inline void outdate_ballast(State *state, uint32_t space) {
  for (; space_is_physical(state, space); space = state->bodies.links[state->spaces.space[space].carrier].space)
    bit_clear(state->spaces.weighed, space);
}

#define EACH_SHAPE(shape, state, body)                                                                                 \
  for (uint32_t shape = (state)->bodies.links[body].first_shape; shape; (shape) = (state)->shapes.owner[shape].next)

#define EACH_VOLUME(volume, state, first)                                                                              \
  for (uint32_t volume = first; volume; (volume) = (state)->shapes.owner[volume].next)

// The bodies of these loops may remove the row in hand, but no other.
#define EACH_MEMBER(body, state, space_row)                                                                            \
  for (uint32_t body = (state)->spaces.space[space_row].first_member, body##_after;                                    \
       (body) && (body##_after = (state)->bodies.links[body].next_member, true); (body) = body##_after)

#define EACH_EDGE(edge, state, body)                                                                                   \
  for (uint32_t edge = (state)->bodies.links[body].first_edge, edge##_after;                                           \
       (edge) && (edge##_after = edge_next(&(state)->contacts, edge), true); (edge) = edge##_after)

#define EACH_END(end, state, body)                                                                                     \
  for (uint32_t end = (state)->bodies.links[body].first_joint, end##_after;                                            \
       (end) && (end##_after = end_next(&(state)->joints, end), true); (end) = end##_after)
