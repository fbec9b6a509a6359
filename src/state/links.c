// The lists that join the tables: a space's members, and a body's shapes and contacts.
#include "state/state.h"

void kl_link_member(State *state, uint32_t body, uint32_t space) {
  Links *links = state->bodies.links;
  uint32_t *first = &state->spaces.space[space].first_member;
  links[body].space = space;
  links[body].previous_member = 0;
  links[body].next_member = *first;
  if (*first) links[*first].previous_member = body;
  *first = body;
}

void kl_unlink_member(State *state, uint32_t body) {
  Links *links = state->bodies.links;
  uint32_t previous = links[body].previous_member, next = links[body].next_member;
  *(previous ? &links[previous].next_member : &state->spaces.space[links[body].space].first_member) = next;
  if (next) links[next].previous_member = previous;
}

void kl_link_shape(State *state, uint32_t shape, uint32_t body) {
  Links *links = &state->bodies.links[body];
  state->shapes.owner[shape] = (Ownership){.body = body, .previous = links->last_shape};
  *(links->last_shape ? &state->shapes.owner[links->last_shape].next : &links->first_shape) = shape;
  links->last_shape = shape;
  links->shape_count++;
  links->sensor_count += state->shapes.surface[shape].sensor;
}

void kl_unlink_shape(State *state, uint32_t shape) {
  Ownership *owner = state->shapes.owner, own = owner[shape];
  Links *links = &state->bodies.links[own.body];
  *(own.previous ? &owner[own.previous].next : &links->first_shape) = own.next;
  *(own.next ? &owner[own.next].previous : &links->last_shape) = own.previous;
  links->shape_count--;
  links->sensor_count -= state->shapes.surface[shape].sensor;
}

void kl_link_contact(State *state, uint32_t contact) {
  Edges *edges = state->contacts.edges;
  for (uint32_t side = 0; side < 2; side++) {
    uint32_t *first = &state->bodies.links[state->contacts.pair[contact].body[side]].first_edge;
    edges[contact].next[side] = *first;
    if (*first) edges[*first / 2].previous[*first % 2] = 2 * contact + side;
    *first = 2 * contact + side;
  }
}

void kl_unlink_contact(State *state, uint32_t contact) {
  Edges *edges = state->contacts.edges;
  for (uint32_t side = 0; side < 2; side++) {
    uint32_t *first = &state->bodies.links[state->contacts.pair[contact].body[side]].first_edge;
    uint32_t previous = edges[contact].previous[side], next = edges[contact].next[side];
    *(previous ? &edges[previous / 2].next[previous % 2] : first) = next;
    if (next) edges[next / 2].previous[next % 2] = previous;
  }
}
