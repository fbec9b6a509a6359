// The events of a step, gathered from the state in the order of its rows, and the contacts that a body has now.
#include "world/check.h"

#include <string.h>

// In parts of the smaller shape: shapes that have touched go on doing so until they are this far apart.
static const float PARTING = 0.005f;

typedef struct Farewell {
  KeelParty parties[2];
  uint64_t of_sensor;
} Farewell;

_Static_assert(sizeof(Farewell) <= sizeof(Sighting), "a farewell is kept where the sighting was");

static KeelParty party_of(const State *state, uint32_t shape) {
  return (KeelParty){{table_handle(&state->bodies.table, state->shapes.owner[shape].body)},
                     {table_handle(&state->shapes.table, shape)}};
}

// A sensor comes first.
static Farewell parties_of(const State *state, uint32_t contact) {
  const uint32_t *shape = state->contacts.pair[contact].shape;
  bool swap = state->shapes.surface[shape[1]].sensor;
  return (Farewell){{party_of(state, shape[swap]), party_of(state, shape[!swap])},
                    state->contacts.touch[contact].collider == SENSOR};
}

// The row lives on, so that ending a contact needs no memory, and the event survives a snapshot.
void kl_leave_farewell(State *state, uint32_t contact) {
  Contacts *contacts = &state->contacts;
  Farewell farewell = parties_of(state, contact);
  memcpy(&contacts->sighting[contact], &farewell, sizeof farewell);
  contacts->pair[contact] = (Pair){0};
  contacts->touch[contact] = (Touch){.collider = FAREWELL};
  contacts->next_patch[contact] = 0;
  bit_clear(contacts->awake, contact);
  bit_set(contacts->noted, contact);
}

// A body can differ from what was last reported if it does now, or if it is awake and so may fall asleep.
bool kl_reserve_events(KeelWorld *world) {
  const Contacts *contacts = &world->state.contacts;
  const Bodies *bodies = &world->state.bodies;
  Events *events = &world->events;
  uint32_t watched = bits_count(contacts->watched, contacts->table.census.rows), restless = 0;
  for (uint32_t word = 0; word < words_for(bodies->table.census.rows); word++) {
    uint64_t awake = bodies->awake[word], reported = bodies->reported_asleep[word];
    uint64_t bits = ~(awake ^ reported) | (world->state.globals.sleep_allowed ? awake : 0);
    if (bits) restless += count_bits(bits);
  }
  // What is jointed to an awake body crosses with it, and may be a sleeping kinematic one.
  uint64_t crossers = world->state.spaces.table.census.live
                          ? (uint64_t)world->plan.awake.count + 2 * (uint64_t)world->state.joints.table.census.live
                          : 0;
  uint32_t dippers = world->state.fluids.table.census.rows ? world->plan.awake.count : 0;
  return REFILL(&world->memory, events->touches, watched) && REFILL(&world->memory, events->hits, watched) &&
         REFILL(&world->memory, events->sensings, watched) && REFILL(&world->memory, events->sleeps, restless) &&
         REFILL(&world->memory, events->crossings, crossers) && REFILL(&world->memory, events->dips, dippers);
}

void kl_clear_events(Events *events) {
  events->touches.count = events->hits.count = events->sensings.count = 0;
  events->sleeps.count = events->crossings.count = events->dips.count = events->roles.count = 0;
}

void kl_release_events(Events *events, Memory *memory) {
  RELEASE(memory, events->touches);
  RELEASE(memory, events->hits);
  RELEASE(memory, events->sensings);
  RELEASE(memory, events->sleeps);
  RELEASE(memory, events->crossings);
  RELEASE(memory, events->dips);
  RELEASE(memory, events->roles);
}

static void tell(Events *events, Farewell who, bool began) {
  if (who.of_sensor)
    PUSH(events->sensings, (KeelSensorEvent){who.parties[0], who.parties[1], began});
  else
    PUSH(events->touches, (KeelTouchEvent){who.parties[0], who.parties[1], began});
}

static KeelPos anchor_of(const State *state, uint32_t row) {
  const Contacts *contacts = &state->contacts;
  return pos_add(state->bodies.center[contact_mover(contacts, row)], pos_from(contacts->manifold[row].arm_b));
}

// From the pair's first shape to its second.
static Vec3 normal_of(const Contacts *contacts, uint32_t row) {
  return contacts->touch[row].flipped ? negate(contacts->manifold[row].normal) : contacts->manifold[row].normal;
}

static bool is_near(const Manifold *manifold, float parts) {
  const float *separation = manifold->separation;
  return minimum(minimum(separation[0], separation[1]), minimum(separation[2], separation[3])) <=
         parts * manifold->size;
}

// Gives the pair's hit if it has one, and returns whether it touches.
static bool review_pair(KeelWorld *world, uint32_t contact) {
  const State *state = &world->state;
  const Contacts *contacts = &state->contacts;
  bool touching = false;
  float impulse = 0;
  uint32_t hardest = 0; // row 0 has no speed
  EACH_PATCH (row, contacts, contact) {
    if (!contact_is_touching(contacts, row)) continue;
    const Extra *extra = &contacts->extra[row];
    touching |=
        extra->impulse > 0 || is_near(&contacts->manifold[row], contacts->touch[contact].reported ? PARTING : 0);
    impulse += extra->impulse;
    if (extra->closing_speed > contacts->extra[hardest].closing_speed) hardest = row;
  }
  const Extra *extra = &contacts->extra[hardest];
  // A contact is awake but not solved while a kinematic body is awake under a sleeper.
  if (extra->closing_speed >= KEEL_SLOWEST_HIT && body_is_awake(&state->bodies, contact_mover(contacts, contact))) {
    Farewell who = parties_of(state, contact);
    KeelFrame frame = {table_handle(&state->spaces.table, state->bodies.links[contact_mover(contacts, contact)].space)};
    PUSH(world->events.hits,
         (KeelHitEvent){who.parties[0], who.parties[1], frame, anchor_of(state, hardest), normal_of(contacts, hardest),
                        extra->closing_speed, impulse, extra->tag[0], extra->tag[1]});
  }
  return touching;
}

static void review(KeelWorld *world, uint32_t contact) {
  State *state = &world->state;
  Touch *touch = &state->contacts.touch[contact];
  if (touch->collider == FAREWELL) {
    Farewell farewell;
    memcpy(&farewell, &state->contacts.sighting[contact], sizeof farewell);
    tell(&world->events, farewell, false);
    kl_table_remove(&state->contacts.table, contact);
    return;
  }
  bool now = touch->collider == SENSOR ? touch->sensing : review_pair(world, contact);
  if (now != touch->reported) tell(&world->events, parties_of(state, contact), now);
  touch->reported = now;
}

// The first row of the contact between a farewell's two shapes, if they have one again; or 0.
static uint32_t find_successor(const State *state, const Farewell *farewell) {
  uint32_t ours = table_find(&state->shapes.table, farewell->parties[0].shape.value);
  uint32_t theirs = table_find(&state->shapes.table, farewell->parties[1].shape.value);
  uint32_t owner = state->shapes.owner[ours].body;
  if (state->bodies.settings[owner].type == KEEL_STATIC) owner = state->shapes.owner[theirs].body; // it has fewer
  uint32_t bodies[] = {owner, hull_of(state, owner)};
  for (int i = 0; i < 2; i++) {
    EACH_EDGE (edge, state, bodies[i]) {
      const uint32_t *shape = state->contacts.pair[edge_contact(edge)].shape;
      if (pair_key(shape[0], shape[1]) == pair_key(ours, theirs) &&
          bit_test(state->contacts.watched, edge_contact(edge)))
        return edge_contact(edge);
    }
  }
  return 0;
}

// A replay may part two shapes and bring them together again, and that is no news.
static void hand_on_farewells(State *state) {
  Contacts *contacts = &state->contacts;
  EACH_BIT (contact, contacts->noted, contacts->table.census.rows) {
    if (contacts->touch[contact].collider != FAREWELL) continue;
    Farewell farewell;
    memcpy(&farewell, &contacts->sighting[contact], sizeof farewell);
    uint32_t successor = find_successor(state, &farewell);
    if (!successor) continue;
    contacts->touch[successor].reported = true;
    bit_set(contacts->noted, successor);
    kl_table_remove(&contacts->table, contact);
  }
}

// Endings go first, so that a pair that was destroyed and made again ends up as begun.
void kl_gather_contact_events(KeelWorld *world) {
  Contacts *contacts = &world->state.contacts;
  uint32_t rows = contacts->table.census.rows;
  if (!world->events.touches.capacity) return; // nothing is watched
  if (world->contacts_remade) hand_on_farewells(&world->state);
  world->contacts_remade = false;
  EACH_BIT (contact, contacts->noted, rows)
    if (contacts->touch[contact].collider == FAREWELL) review(world, contact);
  for (uint32_t word = 0; word < words_for(rows); word++) {
    for (uint64_t bits = (contacts->watched[word] & contacts->awake[word]) | contacts->noted[word]; bits;
         bits &= bits - 1)
      review(world, word * 64 + (uint32_t)__builtin_ctzll(bits));
    contacts->noted[word] = 0;
  }
}

// Static and inactive bodies count as asleep, but give no event for it.
void kl_gather_sleep_events(KeelWorld *world) {
  Bodies *bodies = &world->state.bodies;
  uint32_t rows = bodies->table.census.rows;
  for (uint32_t word = 0; word < words_for(rows); word++) {
    for (uint64_t bits = ~(bodies->awake[word] ^ bodies->reported_asleep[word]); bits; bits &= bits - 1) {
      uint32_t body = word * 64 + (uint32_t)__builtin_ctzll(bits);
      if (body >= rows) break;
      if (!table_has(&bodies->table, body)) continue;
      bodies->reported_asleep[word] ^= (uint64_t)1 << body % 64;
      if (body_is_mobile(bodies, body))
        PUSH(world->events.sleeps,
             (KeelSleepEvent){{table_handle(&bodies->table, body)}, !body_is_awake(bodies, body)});
    }
  }
}

#define DEFINE_READER(Event, name, array)                                                                              \
  const Event *name(const KeelWorld *world, size_t *count) {                                                           \
    if (count) *count = world ? world->events.array.count : 0;                                                         \
    return world ? world->events.array.items : NULL;                                                                   \
  }

DEFINE_READER(KeelTouchEvent, keel_world_touch_events, touches)
DEFINE_READER(KeelHitEvent, keel_world_hit_events, hits)
DEFINE_READER(KeelSensorEvent, keel_world_sensor_events, sensings)
DEFINE_READER(KeelSleepEvent, keel_world_sleep_events, sleeps)
DEFINE_READER(KeelCrossEvent, keel_world_cross_events, crossings)
DEFINE_READER(KeelFluidEvent, keel_world_fluid_events, dips)
DEFINE_READER(KeelRoleEvent, keel_world_role_events, roles)

static KeelContact describe(const State *state, uint32_t edge) {
  const Contacts *contacts = &state->contacts;
  uint32_t row = edge_contact(edge), side = edge % 2;
  const Manifold *manifold = &contacts->manifold[row];
  KeelContact contact = {.shape = party_of(state, contacts->pair[row].shape[side]).shape,
                         .other = party_of(state, contacts->pair[row].shape[1 - side]),
                         .normal = side ? normal_of(contacts, row) : negate(normal_of(contacts, row)),
                         .point_count = contacts->touch[row].points};
  Axes axes = axes_around(manifold->normal);
  for (uint32_t i = 0; i < contact.point_count; i++) {
    contact.points[i] =
        pos_add(anchor_of(state, row), pos_from(from_axes(axes, vec3(-manifold->lever_v[i], manifold->lever_u[i], 0))));
    contact.separations[i] = manifold->separation[i];
    contact.forces[i] = manifold->force[i];
  }
  uint32_t from = state->bodies.links[contact_mover(contacts, row)].space,
           to = state->bodies.links[contacts->pair[row].body[side]].space;
  if (from == to) return contact;
  contact.normal = rotate(kl_rotation_between(state, from, to), contact.normal);
  for (uint32_t i = 0; i < contact.point_count; i++)
    contact.points[i] = kl_point_between(state, from, to, contact.points[i]);
  return contact;
}

KeelStatus keel_body_get_contacts(const KeelWorld *world, KeelBody handle, KeelContact *contacts, size_t capacity,
                                  size_t *count) {
  USE_OUR_FLOAT_MODE;
  uint32_t body;
  TRY(read_body(world, handle, count, &body));
  if (capacity && !contacts) return KEEL_INVALID_ARGUMENT;
  const State *state = &world->state;
  *count = 0;
  EACH_EDGE (edge, state, body) {
    uint32_t row = edge_contact(edge);
    if (!contact_is_touching(&state->contacts, row) || !is_near(&state->contacts.manifold[row], PARTING)) continue;
    if (*count < capacity) contacts[*count] = describe(state, edge);
    ++*count;
  }
  return KEEL_OK;
}

KeelStatus keel_sensor_get_visitors(const KeelWorld *world, KeelShape handle, KeelParty *visitors, size_t capacity,
                                    size_t *count) {
  if (!world || !count || (capacity && !visitors)) return KEEL_INVALID_ARGUMENT;
  const State *state = &world->state;
  uint32_t sensor;
  TRY(find_row(NULL, &state->shapes.table, "sensor", handle.value, &sensor));
  if (!state->shapes.surface[sensor].sensor) return KEEL_INVALID_ARGUMENT;
  uint32_t bodies[] = {state->shapes.owner[sensor].body, hull_of(state, state->shapes.owner[sensor].body)};
  *count = 0;
  for (int i = 0; i < 2; i++) {
    EACH_EDGE (edge, state, bodies[i]) {
      const uint32_t *shape = state->contacts.pair[edge_contact(edge)].shape;
      if (shape[edge % 2] != sensor || !state->contacts.touch[edge_contact(edge)].reported) continue;
      if (*count < capacity) visitors[*count] = party_of(state, shape[1 - edge % 2]);
      ++*count;
    }
  }
  return KEEL_OK;
}
