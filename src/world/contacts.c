// The life of a contact: its creation, the start and end of touching, and its destruction. All of it is serial and in
// the order of keys or rows, so that rows and colours come out the same on any number of threads.
#include "solver/colors.h"
#include "world/check.h"

static void create_contact(KeelWorld *world, uint64_t key) {
  State *state = &world->state;
  Pair pair = kl_broad_pair(state, key);
  uint32_t first = state->shapes.surface[pair.shape[0]].kind, second = state->shapes.surface[pair.shape[1]].kind;
  // Colliders take the kinds in order, and are most exact with the larger shape first.
  if (first != second ? first > second
                      : state->shapes.form[pair.shape[0]].size < state->shapes.form[pair.shape[1]].size)
    pair = (Pair){{pair.body[1], pair.body[0]}, {pair.shape[1], pair.shape[0]}};
  static const uint8_t colliders[3][3] = {
      [KEEL_BOX] = {BOX_BOX, BOX_CAPSULE, BOX_SPHERE},
      [KEEL_CAPSULE] = {BOX_CAPSULE, ROUND_ROUND, ROUND_ROUND},
      [KEEL_SPHERE] = {BOX_SPHERE, ROUND_ROUND, ROUND_ROUND},
  };
  bool flipped = !body_is_dynamic(&state->bodies, pair.body[1]);
  Contacts *contacts = &state->contacts;
  uint32_t contact = kl_table_add(&contacts->table);
  contacts->pair[contact] = pair;
  contacts->touch[contact] = (Touch){.collider = colliders[first][second],
                                     .one_sided = flipped || !body_is_dynamic(&state->bodies, pair.body[0]),
                                     .flipped = flipped};
  contact_spoil(contacts, contact);
  kl_link_contact(state, contact);
  key_set_add(&world->broad.pairs, key);
}

KeelStatus kl_create_contacts(KeelWorld *world) {
  Broad *broad = &world->broad;
  Table *table = &world->state.contacts.table;
  TRY(kl_reserve_rows(world, table, broad->new_pairs.count, "contacts"));
  if (!kl_key_set_reserve(&world->memory, &broad->pairs, table->census.live + broad->new_pairs.count))
    return kl_fail(&world->error, KEEL_OUT_OF_MEMORY, "out of memory for more contacts");
  for (uint32_t i = 0; i < broad->new_pairs.count; i++) create_contact(world, broad->new_pairs.items[i]);
  return KEEL_OK;
}

static void stop_touching(KeelWorld *world, uint32_t contact) {
  if (!contact_is_touching(&world->state.contacts, contact)) return;
  kl_color_return(&world->state.bodies, &world->state.contacts, contact);
  world->plan.valid = false;
}

static void destroy_contact(KeelWorld *world, uint32_t contact) {
  State *state = &world->state;
  const uint32_t *shape = state->contacts.pair[contact].shape;
  stop_touching(world, contact);
  if (world->broad.built) kl_key_set_remove(&world->broad.pairs, pair_key(shape[0], shape[1]));
  kl_unlink_contact(state, contact);
  kl_table_remove(&state->contacts.table, contact);
}

static void wake_sleepers(KeelWorld *world, uint32_t contact) {
  const Bodies *bodies = &world->state.bodies;
  for (int side = 0; side < 2; side++) {
    uint32_t body = world->state.contacts.pair[contact].body[side];
    if (body_is_dynamic(bodies, body) && !body_is_awake(bodies, body)) kl_wake(&world->state, &world->plan, body);
  }
}

void kl_apply_contact_changes(KeelWorld *world) {
  Bodies *bodies = &world->state.bodies;
  Contacts *contacts = &world->state.contacts;
  EACH_BIT (contact, contacts->changed, contacts->table.census.rows) {
    bit_clear(contacts->changed, contact);
    Touch touch = contacts->touch[contact];
    const uint32_t *body = contacts->pair[contact].body;
    if (touch.points || touch.color != NO_COLOR) wake_sleepers(world, contact);
    if (touch.parted) {
      destroy_contact(world, contact);
    } else if (!touch.points) {
      stop_touching(world, contact);
      if (!body_is_awake(bodies, body[0]) && !body_is_awake(bodies, body[1])) bit_clear(contacts->awake, contact);
    } else if (touch.color == NO_COLOR) {
      kl_color_take(bodies, contacts, contact);
      world->plan.valid = false;
    }
  }
}

static void disturb(KeelWorld *world, uint32_t body, uint32_t shape, bool destroy) {
  State *state = &world->state;
  EACH_EDGE (edge, state, body) {
    uint32_t contact = edge_contact(edge), other = edge_partner(&state->contacts, edge);
    if (shape && state->contacts.pair[contact].shape[edge % 2] != shape) continue;
    if (contact_is_touching(&state->contacts, contact) && body_is_dynamic(&state->bodies, other))
      kl_wake(state, &world->plan, other);
    if (destroy)
      destroy_contact(world, contact);
    else
      contact_spoil(&state->contacts, contact);
  }
}

void kl_destroy_contacts(KeelWorld *world, uint32_t body, uint32_t shape) { disturb(world, body, shape, true); }
void kl_destroy_contacts_between(KeelWorld *world, uint32_t a, uint32_t b) {
  EACH_EDGE (edge, &world->state, a) {
    if (edge_partner(&world->state.contacts, edge) != b) continue;
    if (contact_is_touching(&world->state.contacts, edge_contact(edge))) wake_sleepers(world, edge_contact(edge));
    destroy_contact(world, edge_contact(edge));
  }
}

void kl_spoil_contacts(KeelWorld *world, uint32_t body, uint32_t shape) { disturb(world, body, shape, false); }
