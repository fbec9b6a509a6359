// The life of a contact: its creation, the start and end of touching, and its destruction. All of it is serial and in
// the order of keys or rows, so that rows and colours come out the same on any number of threads.
#include "collision/general.h"
#include "collision/parted.h"
#include "solver/colors.h"
#include "world/check.h"

// Colliders take meshes first and the simple kinds in order, and are most exact with the larger shape first.
static Collider arrange(const Shapes *shapes, Pair *pair) {
  Surface first = shapes->surface[pair->shape[0]], second = shapes->surface[pair->shape[1]];
  bool simple = first.kind < KEEL_CYLINDER && second.kind < KEEL_CYLINDER && !first.sensor && !second.sensor &&
                !one_is_ground(shapes, pair->shape[0], pair->shape[1]);
  uint32_t first_rank = simple ? first.kind : kind_is_convex(first.kind);
  uint32_t second_rank = simple ? second.kind : kind_is_convex(second.kind);
  if (first_rank != second_rank ? first_rank > second_rank
                                : shapes->form[pair->shape[0]].size < shapes->form[pair->shape[1]].size)
    *pair = (Pair){{pair->body[1], pair->body[0]}, {pair->shape[1], pair->shape[0]}};
  static const Collider wide[3][3] = {
      [KEEL_BOX] = {BOX_BOX, BOX_CAPSULE, BOX_SPHERE},
      [KEEL_CAPSULE] = {BOX_CAPSULE, ROUND_ROUND, ROUND_ROUND},
      [KEEL_SPHERE] = {BOX_SPHERE, ROUND_ROUND, ROUND_ROUND},
  };
  return simple ? wide[first.kind][second.kind] : first.sensor || second.sensor ? SENSOR : GENERAL;
}

static uint32_t rows_for(const Shapes *shapes, uint64_t key) {
  Surface first = shapes->surface[key >> 32], second = shapes->surface[(uint32_t)key];
  return first.sensor || second.sensor || (kind_is_convex(first.kind) && kind_is_convex(second.kind)) ? 1 : MAX_PATCHES;
}

static void take_materials(KeelWorld *world, uint32_t contact) {
  State *state = &world->state;
  const uint32_t *shape = state->contacts.pair[contact].shape;
  Touch *touch = &state->contacts.touch[contact];
  bool special = !state->shapes.surface[shape[0]].plain || !state->shapes.surface[shape[1]].plain;
  if (special != touch->special && touch->color != NO_COLOR) world->plan.valid = false;
  touch->special = special;
  kl_blend_materials(state, contact, 0, 0);
  contact_spoil(&state->contacts, contact);
}

static void set_spanning(State *state, uint32_t contact, bool spanning) {
  state->globals.spanning_contacts += (uint32_t)spanning - state->contacts.touch[contact].spanning;
  state->contacts.touch[contact].spanning = spanning;
}

uint32_t kl_create_contact(KeelWorld *world, uint32_t shape_a, uint32_t shape_b) {
  uint64_t key = (uint64_t)shape_a << 32 | shape_b;
  State *state = &world->state;
  Contacts *contacts = &state->contacts;
  Pair pair = kl_broad_pair(state, key);
  Collider collider = arrange(&state->shapes, &pair);
  bool flipped = !body_is_dynamic(&state->bodies, pair.body[1]);
  uint32_t contact = 0;
  for (uint32_t left = rows_for(&state->shapes, key), next = 0; left--; next = contact) {
    contact = kl_table_add(&contacts->table);
    contacts->pair[contact] = pair;
    contacts->touch[contact] = (Touch){.collider = (uint8_t)(left ? FOLLOWER : collider),
                                       .one_sided = flipped || !body_is_dynamic(&state->bodies, pair.body[0]),
                                       .flipped = flipped};
    set_spanning(state, contact, pair_spans(state, &pair));
    contacts->next_patch[contact] = next;
    take_materials(world, contact);
    kl_link_contact(state, contact);
  }
  const Surface *surface = state->shapes.surface;
  if (collider == SENSOR || surface[pair.shape[0]].reports || surface[pair.shape[1]].reports)
    bit_set(contacts->watched, contact);
  if (world->broad.built) key_set_add(&world->broad.pairs, pair_key(shape_a, shape_b));
  return contact;
}

KeelStatus kl_create_contacts(KeelWorld *world) {
  Broad *broad = &world->broad;
  Table *table = &world->state.contacts.table;
  uint64_t rows = 0;
  for (uint32_t i = 0; i < broad->new_pairs.count; i++)
    rows += rows_for(&world->state.shapes, broad->new_pairs.items[i]);
  TRY(kl_reserve_rows(world, table, rows, "contacts"));
  if (!kl_key_set_reserve(&world->memory, &broad->pairs, table->census.live + broad->new_pairs.count))
    return kl_fail(&world->error, KEEL_OUT_OF_MEMORY, "out of memory for more contacts");
  for (uint32_t i = 0; i < broad->new_pairs.count; i++)
    kl_create_contact(world, (uint32_t)(broad->new_pairs.items[i] >> 32), (uint32_t)broad->new_pairs.items[i]);
  return KEEL_OK;
}

static void stop_touching(KeelWorld *world, uint32_t contact) {
  if (!contact_is_touching(&world->state.contacts, contact)) return;
  kl_color_return(&world->state.bodies, &world->state.contacts, contact);
  world->plan.valid = false;
}

// One row. Whoever calls this does so for all the rows of the pair.
static void destroy_contact(KeelWorld *world, uint32_t contact) {
  State *state = &world->state;
  const uint32_t *shape = state->contacts.pair[contact].shape;
  Touch touch = state->contacts.touch[contact];
  stop_touching(world, contact);
  if (world->broad.built && touch.collider != FOLLOWER)
    kl_key_set_remove(&world->broad.pairs, pair_key(shape[0], shape[1]));
  kl_unlink_contact(state, contact);
  set_spanning(state, contact, false);
  if (touch.reported)
    kl_leave_farewell(state, contact);
  else
    kl_table_remove(&state->contacts.table, contact);
}

static void wake_sleepers(KeelWorld *world, uint32_t contact) {
  const Bodies *bodies = &world->state.bodies;
  for (int side = 0; side < 2; side++) {
    uint32_t body = world->state.contacts.pair[contact].body[side];
    if (!body_is_awake(bodies, body) && body_is_dynamic(bodies, body)) kl_wake(&world->state, &world->plan, body);
  }
}

// Bodies that change hands asleep lose their contacts, and are not to be woken by finding them again.
static bool is_found_again(const Bodies *bodies, const Pair *pair) {
  for (int side = 0; side < 2; side++) {
    uint32_t body = pair->body[side];
    if (body_is_awake(bodies, body) || (body_is_dynamic(bodies, body) && !bit_test(bodies->handed, body))) return false;
  }
  return true;
}

// Sorts by the ids of its bodies.
static uint64_t beginning_key(const State *state, uint32_t row) {
  const uint32_t *body = state->contacts.pair[row].body;
  uint64_t a = state->bodies.identity[body_behind(state, body[0])].id,
           b = state->bodies.identity[body_behind(state, body[1])].id;
  return (a < b ? a : b) << 48 | (uint64_t)(uint16_t)(a < b ? b - a : a - b) << 32 | row;
}

// Returns whether the row is to begin touching.
static bool apply_change(KeelWorld *world, uint32_t row, bool parted) {
  Bodies *bodies = &world->state.bodies;
  Contacts *contacts = &world->state.contacts;
  Touch touch = contacts->touch[row];
  if (touch.points && touch.color == NO_COLOR && is_found_again(bodies, &contacts->pair[row])) {
    if (!contact_is_live(&world->state, row)) bit_clear(contacts->awake, row);
  } else if (touch.points || touch.color != NO_COLOR) {
    wake_sleepers(world, row);
  }
  if (parted) {
    destroy_contact(world, row);
  } else if (!touch.points) {
    stop_touching(world, row);
    if (!contact_is_live(&world->state, row)) bit_clear(contacts->awake, row);
  }
  return !parted && touch.points && touch.color == NO_COLOR;
}

// Tells apart the contacts of one pair of bodies, alike in every process. It rises in the order in which their shapes
// were added, as far as that is quick to count.
static uint32_t part_key(const State *state, uint32_t contact) {
  enum { MOST_COUNTED = 31 };
  uint32_t place = 0, digest = 0;
  for (int side = 0; side < 2; side++) {
    uint32_t shape = state->contacts.pair[contact].shape[side], count = 0;
    for (uint32_t earlier = shape; count < MOST_COUNTED && (earlier = state->shapes.owner[earlier].previous);) count++;
    if (count) digest += (uint32_t)kl_hash_bytes(&state->shapes.form[shape], sizeof(Form), 0);
    place += count;
  }
  EACH_PATCH (patch, &state->contacts, contact) digest++;
  return place << 24 | (digest & 0xffffff);
}

static void sort_beginnings(const State *state, uint64_t *keys, uint32_t count) {
  kl_sort_keys(keys, keys + count, count);
  for (uint32_t first = 0, end; first < count; first = end) {
    for (end = first + 1; end < count && keys[end] >> 32 == keys[first] >> 32;) end++;
    if (end - first == 1) continue;
    for (uint32_t i = first; i < end; i++)
      keys[i] = (uint64_t)part_key(state, (uint32_t)keys[i]) << 32 | (uint32_t)keys[i];
    kl_sort_keys(keys + first, keys + count, end - first);
  }
}

// Colours set the order of the solve. They are given in the order of ids, so that a process which has taken these
// bodies over, or predicts them, shares out a blow alike although its rows differ.
static void begin_touching(KeelWorld *world, uint64_t *keys, uint32_t count) {
  sort_beginnings(&world->state, keys, count);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t row = (uint32_t)keys[i];
    if (world->state.globals.physical_frames) kl_foresee_blow(world, row);
    kl_color_take(&world->state, row);
    // One of two that found each other asleep may have been woken since, while this did not yet join them.
    if (!is_found_again(&world->state.bodies, &world->state.contacts.pair[row])) wake_sleepers(world, row);
    world->plan.valid = false;
  }
}

uint32_t kl_reserve_beginnings(KeelWorld *world) {
  const Contacts *contacts = &world->state.contacts;
  uint32_t rows = contacts->table.census.rows;
  uint32_t room = 1 + bits_count(contacts->awake, rows) - kl_count_common(contacts->awake, contacts->touching, rows);
  return kl_take_scratch(&world->memory, &world->scratch, 2 * sizeof(uint64_t) * room) ? room : 0;
}

void kl_apply_contact_changes(KeelWorld *world, uint32_t room) {
  Contacts *contacts = &world->state.contacts;
  uint64_t *beginning = (uint64_t *)(void *)world->scratch.items;
  uint32_t count = 0;
  EACH_BIT (contact, contacts->changed, contacts->table.census.rows) {
    bit_clear(contacts->changed, contact);
    if (bit_test(contacts->watched, contact)) bit_set(contacts->noted, contact);
    bool parted = contacts->touch[contact].parted;
    for (uint32_t row = contact, next; row; row = next) {
      next = contacts->next_patch[row];
      if (apply_change(world, row, parted)) beginning[count++] = beginning_key(&world->state, row);
      if (count == room) begin_touching(world, beginning, count), count = 0; // a patch may be asleep under its pair
    }
  }
  begin_touching(world, beginning, count);
}

typedef enum Disturbance { SPOIL, REFILTER, DESTROY } Disturbance;

static void disturb(KeelWorld *world, uint32_t body, uint32_t shape, Disturbance disturbance) {
  State *state = &world->state;
  if (!body) return;
  kl_wake_wheel_partners(state, &world->plan, body, false);
  uint32_t edge = shape ? *first_edge_of_shape(state, body, shape) : state->bodies.links[body].first_edge;
  for (uint32_t next; edge && (!shape || edge_shape(&state->contacts, edge) == shape); edge = next) {
    uint32_t contact = edge_contact(edge), other = edge_partner(&state->contacts, edge);
    next = edge_next(&state->contacts, edge);
    if (disturbance == REFILTER && kl_pair_is_wanted(state, &state->contacts.pair[contact])) continue;
    if (contact_is_touching(&state->contacts, contact) && body_is_dynamic(&state->bodies, other))
      kl_wake(state, &world->plan, other);
    if (disturbance == SPOIL)
      take_materials(world, contact);
    else
      destroy_contact(world, contact);
  }
}

void kl_refilter_contacts(KeelWorld *world, uint32_t body, uint32_t shape) {
  kl_wake(&world->state, &world->plan, body);
  disturb(world, body, shape, REFILTER);
  body_unplace(&world->state.bodies, body);
}

void kl_destroy_contacts(KeelWorld *world, uint32_t body, uint32_t shape) { disturb(world, body, shape, DESTROY); }

// It takes as long as the shorter list.
static bool has_fewer_contacts(const State *state, uint32_t a, uint32_t b) {
  uint32_t other = state->bodies.links[b].first_edge;
  EACH_EDGE (edge, state, a) {
    if (!other) return false;
    other = edge_next(&state->contacts, other);
  }
  return true;
}

void kl_destroy_contacts_between(KeelWorld *world, uint32_t a, uint32_t b) {
  kl_wake_wheel_partners(&world->state, &world->plan, a, false);
  // One of the two may be ground with a contact for everything on it.
  uint32_t own = has_fewer_contacts(&world->state, a, b) ? a : b, other = own == a ? b : a;
  EACH_EDGE (edge, &world->state, own) {
    if (edge_partner(&world->state.contacts, edge) != other) continue;
    if (contact_is_touching(&world->state.contacts, edge_contact(edge))) wake_sleepers(world, edge_contact(edge));
    destroy_contact(world, edge_contact(edge));
  }
}

void kl_spoil_contacts(KeelWorld *world, uint32_t body, uint32_t shape) { disturb(world, body, shape, SPOIL); }

// Keeps the forces of a manifold whose axes turn, for the next one to inherit.
static void turn_manifold(Manifold *manifold, Quat turn) {
  Axes old = axes_around(manifold->normal), axes = axes_around(snap3(rotate(turn, manifold->normal)));
  Vec3 u = into_axes(axes, rotate(turn, old.x)), v = into_axes(axes, rotate(turn, old.y));
  for (int i = 0; i <= MAX_POINTS; i++) {
    float *along_u = i < MAX_POINTS ? &manifold->lever_u[i] : &manifold->grip_u;
    float *along_v = i < MAX_POINTS ? &manifold->lever_v[i] : &manifold->grip_v;
    Vec3 turned = snap3(add_scaled(scale(u, *along_u), v, *along_v));
    *along_u = turned.x, *along_v = turned.y;
  }
  manifold->normal = axes.z;
  manifold->arm_a = snap3(rotate(turn, manifold->arm_a));
  manifold->arm_b = snap3(rotate(turn, manifold->arm_b));
}

// A carrier and its hull have changed places in a pair.
static void change_bodies(KeelWorld *world, uint32_t contact, Pair pair) {
  State *state = &world->state;
  Contacts *contacts = &state->contacts;
  Touch *touch = &contacts->touch[contact];
  uint32_t mover = contact_mover(contacts, contact);
  bool touching = contact_is_touching(contacts, contact);
  stop_touching(world, contact);
  kl_unlink_contact(state, contact);
  contacts->pair[contact] = pair;
  kl_link_contact(state, contact);
  touch->flipped = !body_is_dynamic(&state->bodies, pair.body[1]);
  touch->one_sided = touch->flipped || !body_is_dynamic(&state->bodies, pair.body[0]);
  if (!touching) return;
  if (contact_mover(contacts, contact) != mover) {
    touch->points = 0; // the manifold runs the other way
    return;
  }
  // Their islands have joined, so neither may fall asleep by the plan that is in hand.
  for (int side = 0; side < 2; side++)
    if (body_is_dynamic(&state->bodies, pair.body[side])) kl_wake(state, &world->plan, pair.body[side]);
  kl_color_take(state, contact);
}

void kl_rehome_contacts(KeelWorld *world, uint32_t body, uint32_t before) {
  State *state = &world->state;
  Contacts *contacts = &state->contacts;
  const Links *links = state->bodies.links;
  bool moved = links[body].space != before;
  EACH_EDGE (edge, state, body) {
    uint32_t contact = edge_contact(edge);
    if (!moved && !contacts->touch[contact].spanning) continue;
    Pair pair = contacts->pair[contact];
    uint32_t side = edge % 2, other = body_behind(state, pair.body[!side]);
    pair.body[!side] = body_as_met(state, other, links[body].space);
    if (!kl_pair_is_wanted(state, &pair) || !body_is(&state->bodies, pair.body[!side], BODY_ACTIVE) ||
        !kl_spaces_connect(state, links[pair.body[0]].space, links[pair.body[1]].space)) {
      if (contact_is_touching(contacts, contact)) wake_sleepers(world, contact);
      destroy_contact(world, contact);
      continue;
    }
    if (moved && contact_mover(contacts, contact) == body)
      turn_manifold(&contacts->manifold[contact], kl_rotation_between(state, before, links[body].space));
    set_spanning(state, contact, pair_spans(state, &pair));
    if (pair.body[!side] != edge_partner(contacts, edge)) change_bodies(world, contact, pair);
    contact_spoil(contacts, contact);
  }
}
