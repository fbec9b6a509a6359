// Making the joints and contacts of a parcel's bodies like the parcel's.
#include "archive/sound.h"
#include "archive/unpack.h"
#include "solver/colors.h"
#include "world/joint.h"

// Joints have no ids. The n-th between two ends is taken to be the n-th that is here between them.
static uint64_t key_of(const State *state, const Tie *tie, const uint32_t body[2]) {
  uint64_t a = tie->grounded ? body[0] : body_behind(state, body[0]);
  uint64_t b = tie->grounded ? body[1] : body_behind(state, body[1]);
  return a << 33 | b << 1 | (tie->kind == IGNORED_PAIR);
}

static bool find_ends(const Unpacker *unpacker, const Tie *tie, uint32_t body[2]) {
  for (int side = 0; side < 2; side++) {
    body[side] = named_body(unpacker, tie->body[side] / 2);
    if (tie->body[side] % 2) body[side] = hull_of(unpacker->scope.state, body[side]);
    if (tie->body[side] && !body[side]) return false;
  }
  return true;
}

static uint32_t merge_joint(Unpacker *unpacker, uint32_t joint, uint32_t staged, const uint32_t body[2]) {
  KeelWorld *world = unpacker->scope.world;
  Joints *joints = &world->state.joints;
  bool is_new = !joint;
  if (is_new) joint = kl_table_add(&joints->table);
  Tie *tie = &joints->tie[joint];
  Rulebook own, given;
  kl_read_rules(joints, &world->state.rules, joint, &own);
  kl_read_rules(&unpacker->staged.joints, &unpacker->staged.rules, staged, &given);
  if (!take_description(pair_rows(unpacker, JOINTS, joint, staged)) && !DIFFER(own, given) && !is_new) return joint;
  if (tie->kind != IGNORED_PAIR) kl_set_rules(&world->state, joint, &given);
  if (is_new) {
    tie->body[0] = body[0], tie->body[1] = body[1];
    kl_attach_joint(world, joint);
  } else {
    kl_refilter_pair(world, tie->body);
    kl_wake_joined(world, joint);
    world->plan.valid = false;
  }
  return joint;
}

// The sender may never have heard of a joint to something that this world has authority over.
static bool is_ours(const Unpacker *unpacker, uint32_t joint) {
  const State *state = unpacker->scope.state;
  for (int side = 0; side < 2; side++) {
    uint32_t body = joint_body(state, joint, side);
    if (body && !is_packed(&unpacker->scope, body) && state->bodies.identity[body].role == KEEL_AUTHORITY &&
        state->bodies.settings[body].type != KEEL_STATIC)
      return true;
  }
  return false;
}

// Colours are the order of solving, so with the sender's a body goes on as it would have there.
static void take_loads(Unpacker *unpacker) {
  State *state = unpacker->scope.state;
  Joints *joints = &state->joints;
  const uint32_t *rows = unpacker->joint_rows.items, count = unpacker->joint_rows.count;
  bool handed = unpacker->scope.last == HANDED;
  for (uint32_t staged = 1; handed && staged < count; staged++)
    if (rows[staged] && joint_acts(joints, rows[staged]))
      kl_joint_color_swap(&state->bodies, &joints->tie[rows[staged]], CROWDED_COLOR);
  for (uint32_t staged = 1; staged < count; staged++) {
    uint32_t joint = rows[staged];
    if (!joint) continue;
    bool loaded = handed && joint_acts(joints, joint);
    kl_copy_row(pair_rows(unpacker, JOINTS, joint, staged), MOVING, loaded ? HANDED : MOVING);
    if (!loaded) continue;
    kl_joint_color_swap(&state->bodies, &joints->tie[joint], unpacker->staged.joints.tie[staged].color);
    unpacker->scope.world->plan.valid = false;
  }
}

// `links` has first the head of each key's chain, then the next after each of the joints that are here.
void kl_merge_joints(Unpacker *unpacker) {
  const Scope *scope = &unpacker->scope;
  const Joints *joints = &scope->state->joints, *staged = &unpacker->staged.joints;
  Numbering *keys = &scope->buffers->keys;
  if (!kl_list_joints(scope)) __builtin_unreachable(); // there is room
  uint64_t *here = scope->buffers->order.items;
  uint32_t count = scope->buffers->order.count, *heads = unpacker->links.items, *next = heads + count;
  kl_numbering_clear(keys);
  memset(heads, 0, (count + 1) * sizeof *heads);
  for (uint32_t place = count; place; place--) {
    const Tie *tie = &joints->tie[here[place - 1]];
    uint32_t *head = &heads[kl_number(&scope->world->memory, keys, key_of(scope->state, tie, tie->body))];
    next[place] = *head, *head = place;
  }
  PUSH(unpacker->joint_rows, 0);
  for (uint32_t row = 1, body[2]; row < staged->table.census.rows; row++) {
    uint32_t joint = 0;
    if (find_ends(unpacker, &staged->tie[row], body)) {
      uint32_t *head = &heads[kl_number_of(keys, key_of(scope->state, &staged->tie[row], body))], place = *head;
      if (place) joint = (uint32_t)here[place - 1], here[place - 1] = 0, *head = next[place];
      joint = merge_joint(unpacker, joint, row, body);
    }
    PUSH(unpacker->joint_rows, joint);
  }
  for (uint32_t i = 0; i < count; i++)
    if (here[i] && !is_ours(unpacker, (uint32_t)here[i])) kl_remove_joint(scope->world, (uint32_t)here[i]);
  if (scope->last >= MOVING) take_loads(unpacker);
}

static bool may_touch(const Unpacker *unpacker, const uint32_t shape[2]) {
  const State *state = unpacker->scope.state;
  uint32_t a = state->shapes.owner[shape[0]].body, b = state->shapes.owner[shape[1]].body;
  if (!a || !b || a == b || (!is_packed(&unpacker->scope, a) && !is_packed(&unpacker->scope, b))) return false;
  Pair pair = kl_broad_pair(state, pair_key(shape[0], shape[1]));
  for (int side = 0; side < 2; side++)
    if (!body_is(&state->bodies, pair.body[side], BODY_ACTIVE) || state->shapes.surface[shape[side]].sensor)
      return false;
  return kl_pair_is_wanted(state, &pair) &&
         kl_spaces_connect(state, state->bodies.links[pair.body[0]].space, state->bodies.links[pair.body[1]].space);
}

// A pair whose manifold would run the other way here, as when one body is a copy, starts afresh.
static void add_contact(Unpacker *unpacker, uint32_t staged) {
  KeelWorld *world = unpacker->scope.world;
  State *state = &world->state;
  Contacts *contacts = &state->contacts;
  const Contacts *given = &unpacker->staged.contacts;
  Numbering *made = &unpacker->scope.buffers->keys;
  uint32_t shape[] = {named_shape(unpacker, given->pair[staged].shape[0]),
                      named_shape(unpacker, given->pair[staged].shape[1])};
  uint64_t key = pair_key(shape[0], shape[1]);
  if (!may_touch(unpacker, shape) || kl_number_of(made, key)) return;
  kl_number(&world->memory, made, key);
  uint32_t row = kl_create_contact(world, shape[0], shape[1]);
  const Pair *pair = &contacts->pair[row];
  if (pair->shape[0] != shape[0] || contacts->touch[row].flipped != given->touch[staged].flipped ||
      !kl_witness_is_sound(&state->shapes, pair, &given->witness[staged]))
    return;
  for (int side = 0; side < 2; side++)
    if (body_is_dynamic(&state->bodies, pair->body[side]) && !body_is_awake(&state->bodies, pair->body[side]))
      kl_wake(state, &world->plan, pair->body[side]);
  for (; row && staged; row = contacts->next_patch[row], staged = given->next_patch[staged]) {
    kl_copy_row(pair_rows(unpacker, CONTACTS, row, staged), HANDED, HANDED);
    if (contacts->touch[row].points) kl_color_claim(&state->bodies, contacts, row, given->touch[staged].color);
  }
  world->plan.valid = false;
}

void kl_merge_contacts(Unpacker *unpacker) {
  const Scope *scope = &unpacker->scope;
  const Contacts *given = &unpacker->staged.contacts;
  for (uint32_t name = 1; name <= scope->count; name++) {
    uint32_t body = packed_row(scope, name), hull = hull_of(scope->state, body);
    kl_destroy_contacts(scope->world, body, 0);
    body_unplace(&scope->state->bodies, body);
    if (!hull) continue;
    kl_destroy_contacts(scope->world, hull, 0);
    body_unplace(&scope->state->bodies, hull);
  }
  kl_numbering_clear(&scope->buffers->keys);
  for (uint32_t staged = 1; staged < given->table.census.rows; staged++)
    if (given->next_patch[staged - 1] != staged) add_contact(unpacker, staged);
}
