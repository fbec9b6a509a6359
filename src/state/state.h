// All that can affect the next step, and the lists that join its tables.
#pragma once

#include "state/bodies.h"
#include "state/contacts.h"
#include "state/shapes.h"
#include "state/spaces.h"

typedef struct Globals {
  double rate;
  uint64_t steps;
  uint64_t last_id;
  uint64_t sleep_allowed;
} Globals;

typedef struct State {
  Globals globals;
  Bodies bodies;
  Shapes shapes;
  Contacts contacts;
  Spaces spaces;
} State;

static inline float step_time(const State *state) { return (float)(1 / state->globals.rate); }

// On failure the state can still be released.
MUST_USE bool kl_state_init(Memory *memory, State *state);
void kl_state_release(Memory *memory, State *state);

// Leaves `to` as it was if memory runs out. Clears its cached columns.
MUST_USE bool kl_state_copy(Memory *memory, State *to, const State *from);

uint64_t kl_state_hash(const State *state);

void kl_link_member(State *state, uint32_t body, uint32_t space);
void kl_unlink_member(State *state, uint32_t body);
void kl_link_shape(State *state, uint32_t shape, uint32_t body);
void kl_unlink_shape(State *state, uint32_t shape);
void kl_link_contact(State *state, uint32_t contact);
void kl_unlink_contact(State *state, uint32_t contact);

// The body that stands for a carrier inside its frame, or 0.
static inline uint32_t hull_of(const State *state, uint32_t body) {
  return state->spaces.space[state->bodies.links[body].carried].hull;
}

#define EACH_SHAPE(shape, state, body)                                                                                 \
  for (uint32_t shape = (state)->bodies.links[body].first_shape; shape; (shape) = (state)->shapes.owner[shape].next)

// The bodies of these two loops may remove the row in hand, but no other.
#define EACH_MEMBER(body, state, space_row)                                                                            \
  for (uint32_t body = (state)->spaces.space[space_row].first_member, body##_after;                                    \
       (body) && (body##_after = (state)->bodies.links[body].next_member, true); (body) = body##_after)

#define EACH_EDGE(edge, state, body)                                                                                   \
  for (uint32_t edge = (state)->bodies.links[body].first_edge, edge##_after;                                           \
       (edge) && (edge##_after = edge_next(&(state)->contacts, edge), true); (edge) = edge##_after)
