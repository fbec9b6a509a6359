// The lists that join the tables: a space's members, and a body's shapes, contacts and joints.
#include "state/state.h"

void kl_link_member(State *state, uint32_t body, uint32_t space) {
  Links *links = state->bodies.links;
  uint32_t *first = &state->spaces.space[space].first_member;
  links[body].space = space;
  links[body].previous_member = 0;
  links[body].next_member = *first;
  if (*first) links[*first].previous_member = body;
  stamp_body(state, body), stamp_body(state, *first);
  *first = body;
}

void kl_unlink_member(State *state, uint32_t body) {
  Links *links = state->bodies.links;
  uint32_t previous = links[body].previous_member, next = links[body].next_member;
  *(previous ? &links[previous].next_member : &state->spaces.space[links[body].space].first_member) = next;
  if (next) links[next].previous_member = previous;
  stamp_body(state, previous), stamp_body(state, next);
}

void kl_link_shape(State *state, uint32_t shape, uint32_t body) {
  Links *links = &state->bodies.links[body];
  if (links->shape_count == 1) {
    uint32_t *first_edge = state->shapes.owner[links->first_shape].first_edge;
    first_edge[0] = links->first_edge, first_edge[1] = state->bodies.links[hull_of(state, body)].first_edge;
  }
  state->shapes.owner[shape] = (Ownership){.body = body, .previous = links->last_shape};
  *(links->last_shape ? &state->shapes.owner[links->last_shape].next : &links->first_shape) = shape;
  table_stamp(&state->shapes.table, links->last_shape);
  links->last_shape = shape;
  links->shape_count++;
  links->sensor_count += state->shapes.surface[shape].sensor;
}

void kl_unlink_shape(State *state, uint32_t shape) {
  Ownership *owner = state->shapes.owner, own = owner[shape];
  Links *links = &state->bodies.links[own.body];
  *(own.previous ? &owner[own.previous].next : &links->first_shape) = own.next;
  *(own.next ? &owner[own.next].previous : &links->last_shape) = own.previous;
  table_stamp(&state->shapes.table, own.previous), table_stamp(&state->shapes.table, own.next);
  if (--links->shape_count == 1) owner[links->first_shape] = (Ownership){.body = own.body};
  links->sensor_count -= state->shapes.surface[shape].sensor;
}

// It goes before `next`, or first if that is 0.
static void link_edge(const Table *table, Edges *edges, uint32_t edge, uint32_t next, uint32_t *first) {
  uint32_t previous = edges[next / 2].previous[next % 2];
  if (!next) next = *first;
  edges[edge / 2].next[edge % 2] = next;
  edges[edge / 2].previous[edge % 2] = previous;
  *(previous ? &edges[previous / 2].next[previous % 2] : first) = edge;
  if (next) edges[next / 2].previous[next % 2] = edge;
  table_stamp(table, edge / 2), table_stamp(table, previous / 2), table_stamp(table, next / 2);
}

static void unlink_edge(const Table *table, Edges *edges, uint32_t edge, uint32_t *first) {
  uint32_t previous = edges[edge / 2].previous[edge % 2], next = edges[edge / 2].next[edge % 2];
  *(previous ? &edges[previous / 2].next[previous % 2] : first) = next;
  if (next) edges[next / 2].previous[next % 2] = previous;
  table_stamp(table, edge / 2), table_stamp(table, previous / 2), table_stamp(table, next / 2);
}

static void stamp_lists(const State *state, uint32_t body, uint32_t shape) {
  table_stamp(&state->bodies.table, body);
  if (!is_only_shape(&state->shapes.owner[shape])) table_stamp(&state->shapes.table, shape);
}

void kl_link_contact(State *state, uint32_t contact) {
  Contacts *contacts = &state->contacts;
  for (uint32_t side = 0, edge = 2 * contact; side < 2; side++, edge++) {
    uint32_t body = contacts->pair[contact].body[side], shape = contacts->pair[contact].shape[side];
    uint32_t *own = first_edge_of_shape(state, body, shape);
    link_edge(&contacts->table, contacts->edges, edge, *own, &state->bodies.links[body].first_edge);
    *own = edge;
    stamp_lists(state, body, shape);
  }
}

void kl_unlink_contact(State *state, uint32_t contact) {
  Contacts *contacts = &state->contacts;
  for (uint32_t side = 0, edge = 2 * contact; side < 2; side++, edge++) {
    uint32_t body = contacts->pair[contact].body[side], shape = contacts->pair[contact].shape[side];
    uint32_t *own = first_edge_of_shape(state, body, shape), next = edge_next(contacts, edge);
    if (*own == edge) *own = edge_shape(contacts, next) == shape ? next : 0;
    unlink_edge(&contacts->table, contacts->edges, edge, &state->bodies.links[body].first_edge);
    stamp_lists(state, body, shape);
  }
}

void kl_link_joint(State *state, uint32_t joint) {
  Joints *joints = &state->joints;
  for (uint32_t side = 0; side < 2; side++) {
    uint32_t body = joints->tie[joint].body[side];
    if (body) link_edge(&joints->table, joints->edges, 2 * joint + side, 0, &state->bodies.links[body].first_joint);
    table_stamp(&state->bodies.table, body);
  }
}

void kl_unlink_joint(State *state, uint32_t joint) {
  Joints *joints = &state->joints;
  for (uint32_t side = 0; side < 2; side++) {
    uint32_t body = joints->tie[joint].body[side];
    if (body) unlink_edge(&joints->table, joints->edges, 2 * joint + side, &state->bodies.links[body].first_joint);
    table_stamp(&state->bodies.table, body);
  }
}
