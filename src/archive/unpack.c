// Unpacking a parcel: whether it fits this world, the memory that it needs, and the order of merging.
#include "archive/unpack.h"

#include "archive/sound.h"
#include "world/influences.h"

KeelUnpackDef keel_unpack_def(void) { return (KeelUnpackDef){.role = KEEL_AUTHORITY}; }

static KeelStatus check_volumes(KeelError *error, const State *staged, uint32_t first, bool meshes_too) {
  EACH_VOLUME (volume, staged, first)
    REQUIRE(SHAPES, volume, kl_is_volume(&staged->shapes, volume, meshes_too), "is no volume");
  return KEEL_OK;
}

static KeelStatus check_parts(Unpacker *unpacker, uint32_t name) {
  const State *staged = &unpacker->staged;
  KeelError *error = unpacker->error;
  uint32_t character = character_of(staged, name);
  bool has_capsule = !character;
  unpacker->named.items[name].first_shape = unpacker->own_shapes + 1;
  EACH_SHAPE (shape, staged, name) {
    REQUIRE(SHAPES, shape, staged->shapes.surface[shape].sides, "is seen from no side");
    if (++unpacker->own_shapes == staged->characters.physique[character].capsule)
      has_capsule = kl_suits_character(&staged->shapes, shape);
  }
  REQUIRE(CHARACTERS, character, has_capsule, "has no capsule");
  TRY(check_volumes(error, staged, staged->spaces.interior[staged->bodies.links[name].carried].first_part, false));
  uint32_t influencer = staged->senses.influencer[sense_row(&staged->senses, name)];
  return check_volumes(error, staged, staged->influencers.influencer[influencer].first_volume, true);
}

static bool has_packed_frame(const Unpacker *unpacker, uint32_t name) {
  return name - 1 < unpacker->scope.count && unpacker->staged.bodies.links[name].carried;
}

static KeelStatus check_regions(Unpacker *unpacker, TableName table) {
  const State *staged = &unpacker->staged;
  const Scope *scope = &unpacker->scope;
  KeelError *error = unpacker->error;
  for (uint32_t row = 1; row < rows_of(staged, table); row++) {
    uint32_t space = table == ZONES ? staged->zones.zone[row].space : staged->fluids.fluid[row].space;
    uint32_t body = table == ZONES ? staged->zones.zone[row].body : 0, order = region_order(staged, table, row);
    bool owned = body    ? !space && body % 2 == 0 && body / 2 <= scope->count
                 : space ? has_packed_frame(unpacker, space)
                         : scope->whole_world;
    REQUIRE(table, row, owned, "belongs to nothing in the parcel");
    uint32_t known = scope->buffers->keys.keys.count,
             number = kl_number(&scope->world->memory, &scope->buffers->keys, order);
    if (!number) return parcel_starved(error);
    REQUIRE(table, row, order && number > known, "has another's place in the order of creation");
    uint64_t highest = order > scope->state->globals.last_rank ? order : scope->state->globals.last_rank;
    if (highest + rows_of(staged, ZONES) + rows_of(staged, FLUIDS) > UINT32_MAX)
      return kl_fail(error, KEEL_LIMIT_REACHED, "a world makes at most %u zones and fluids in its life", UINT32_MAX);
    if (table != ZONES) continue;
    TRY(check_volumes(error, staged, staged->zones.zone[row].first_volume, false));
    TRY(check_volumes(error, staged, staged->zones.zone[row].first_core, false));
  }
  return KEEL_OK;
}

// An odd name is a hull, which like 0 stands for a space.
static KeelStatus check_ends(const Unpacker *unpacker, uint32_t joint) {
  const Tie *tie = &unpacker->staged.joints.tie[joint];
  KeelError *error = unpacker->error;
  uint32_t spaces = 0;
  bool owned = false;
  for (int side = 0; side < 2; side++) {
    bool is_space = !tie->body[side] || tie->body[side] % 2;
    spaces += is_space;
    owned |= !is_space && tie->body[side] / 2 <= unpacker->scope.count;
  }
  REQUIRE(JOINTS, joint, owned && spaces == tie->grounded && tie->body[0] / 2 != tie->body[1] / 2,
          "does not join a body of the parcel to another, or to a space");
  return KEEL_OK;
}

// A description leaves an old body where it is.
static bool is_to_be_placed(const Unpacker *unpacker, uint32_t name) {
  return unpacker->scope.last >= MOVING || !unpacker->named.items[name].row;
}

static bool is_to_move(const Unpacker *unpacker, uint32_t name) {
  const State *state = unpacker->scope.state;
  uint32_t row = unpacker->named.items[name].row, carrier = unpacker->staged.bodies.links[name].space;
  if (!row || !is_to_be_placed(unpacker, name)) return false;
  uint32_t now = state->spaces.space[state->bodies.links[row].space].carrier;
  return carrier ? !now || named_body(unpacker, carrier) != now : now;
}

// Climbs through the frames that a body is to be in. Bodies are placed in turn, so none of those carriers may move
// later. `keys` numbers the world's rows of the packed bodies by their names.
static KeelStatus check_place(const Unpacker *unpacker, uint32_t name) {
  const State *state = unpacker->scope.state, *staged = &unpacker->staged;
  KeelError *error = unpacker->error;
  uint32_t row = unpacker->named.items[name].row, depth = staged->bodies.links[name].carried != 0;
  uint32_t carrier = staged->bodies.links[name].space;
  if (is_to_be_placed(unpacker, name) && carrier) {
    REQUIRE(BODIES, name, carrier < unpacker->named.count, "is in a frame that cannot be");
    if (carrier <= unpacker->scope.count)
      REQUIRE(BODIES, name, carrier < name && has_packed_frame(unpacker, carrier), "is in a frame that cannot be");
    else if (!named_space(unpacker, carrier))
      return kl_fail(
          error, KEEL_MISSING, "the body with id %llu is in the frame of that with id %llu, which is not here",
          (unsigned long long)unpacker->named.items[name].id, (unsigned long long)unpacker->named.items[carrier].id);
  }
  if (row && state->bodies.links[row].carried && is_to_move(unpacker, name)) depth = kl_carried_depth(state, row);
  for (uint32_t at = name; depth <= KEEL_MAX_FRAME_DEPTH; depth++) {
    if (at && is_to_be_placed(unpacker, at)) {
      at = staged->bodies.links[at].space;
      if (!at) return KEEL_OK;
      row = named_body(unpacker, at);
      at = at <= unpacker->scope.count ? at : 0;
    } else {
      row = state->spaces.space[state->bodies.links[row].space].carrier;
      if (!row) return KEEL_OK;
      at = kl_number_of(&unpacker->scope.buffers->keys, row);
    }
    if (at == name || (at > name && is_to_move(unpacker, at))) break;
  }
  return kl_fail(error, KEEL_LIMIT_REACHED, "the body with id %llu would be inside itself, or more than %d frames deep",
                 (unsigned long long)unpacker->named.items[name].id, KEEL_MAX_FRAME_DEPTH);
}

static KeelStatus check_fit(Unpacker *unpacker) {
  const Scope *scope = &unpacker->scope;
  const State *staged = &unpacker->staged;
  Numbering *keys = &scope->buffers->keys; // it has had room for all the ids
  kl_numbering_clear(keys);
  for (uint32_t name = 1; name <= scope->count; name++) {
    const Named *named = &unpacker->named.items[name];
    kl_number(&scope->world->memory, keys, named->row ? named->row : (uint64_t)name << 32);
    uint32_t epoch = staged->bodies.identity[name].epoch, own = scope->state->bodies.identity[named->row].epoch;
    if (epoch < own)
      return kl_fail(unpacker->error, KEEL_STALE,
                     "the body with id %llu comes with epoch %u, but its epoch is already %u",
                     (unsigned long long)named->id, epoch, own);
    TRY(check_parts(unpacker, name));
  }
  for (uint32_t name = 1; name <= scope->count; name++) TRY(check_place(unpacker, name));
  for (uint32_t joint = 1; joint < rows_of(staged, JOINTS); joint++) TRY(check_ends(unpacker, joint));
  kl_numbering_clear(keys);
  TRY(check_regions(unpacker, ZONES));
  return check_regions(unpacker, FLUIDS);
}

static uint32_t staged_rows(const Unpacker *unpacker, TableName table) {
  return named_table(&unpacker->staged, table)->census.live;
}

static bool reserve_lists(Unpacker *unpacker) {
  const State *state = unpacker->scope.state;
  Buffers *buffers = unpacker->scope.buffers;
  KeelWorld *world = unpacker->scope.world;
  Memory *memory = &world->memory;
  uint64_t ends = 2 * (uint64_t)state->joints.table.census.live, contacts = staged_rows(unpacker, CONTACTS);
  uint64_t regions = (uint64_t)rows_of(state, ZONES) + rows_of(state, FLUIDS) + staged_rows(unpacker, ZONES) +
                     staged_rows(unpacker, FLUIDS);
  uint64_t most = ends + contacts + regions + 2;
  return kl_numbering_reserve(memory, &buffers->bodies, unpacker->scope.count) &&
         kl_numbering_reserve(memory, &buffers->keys, most) && REFILL(memory, buffers->order, ends) &&
         REFILL(memory, buffers->spare, ends) && RESERVE(memory, unpacker->links, most) &&
         RESERVE(memory, unpacker->shape_rows, 1 + (uint64_t)unpacker->own_shapes + unpacker->mentions.count) &&
         RESERVE(memory, unpacker->joint_rows, 1 + (uint64_t)staged_rows(unpacker, JOINTS)) &&
         (!contacts ||
          kl_key_set_reserve(memory, &world->broad.pairs, state->contacts.table.census.live + (uint32_t)contacts));
}

// Only the last two steps show in the hash, and the first of those cannot fail by then.
static KeelStatus reserve(Unpacker *unpacker) {
  KeelWorld *world = unpacker->scope.world;
  State *state = &world->state, *staged = &unpacker->staged;
  if (!reserve_lists(unpacker)) return parcel_starved(&world->error);
  uint32_t bodies = staged_rows(unpacker, SPACES);
  for (uint32_t name = 1; name <= unpacker->scope.count; name++) bodies += !unpacker->named.items[name].row;
  TRY(kl_reserve_rows(world, &state->bodies.table, bodies, "bodies"));
  for (TableName table = SHAPES; table < SENSES; table++) {
    uint64_t rows = staged_rows(unpacker, table);
    // Here a stranger may be a mesh that was not one there.
    if (table == CONTACTS) rows *= MAX_PATCHES;
    if (rows) TRY(kl_reserve_rows(world, named_table(state, table), rows, kl_tables[table].name));
  }
  if (unpacker->scope.senses || staged_rows(unpacker, ZONES) || staged_rows(unpacker, FLUIDS))
    TRY(kl_reserve_rows(world, &state->senses.table, state->bodies.table.capacity - state->senses.table.census.live,
                        "bodies"));
  for (uint32_t shape = 1; shape < rows_of(staged, SHAPES); shape++)
    if (staged->shapes.surface[shape].sides && !staged->shapes.surface[shape].plain) return kl_reserve_extras(world);
  return KEEL_OK;
}

static void merge_world(Unpacker *unpacker) {
  KeelWorld *world = unpacker->scope.world;
  const Globals *given = &unpacker->staged.globals;
  world->plan.valid &= world->state.globals.rate == given->rate;
  world->state.globals.rate = given->rate, world->state.globals.steps = given->steps;
  keel_world_set_gravity(world, unpacker->gravity);
  keel_world_allow_sleep(world, given->sleep_allowed);
}

static void find_strangers_shapes(Unpacker *unpacker) {
  const State *state = unpacker->scope.state;
  uint32_t body = 0, place = 0, shape = 0;
  for (uint32_t i = 0; i < unpacker->mentions.count; i++) {
    Mention mention = unpacker->mentions.items[i];
    if (mention.body != body) {
      body = mention.body, place = 1;
      shape = state->bodies.links[named_body(unpacker, unpacker->scope.count + body)].first_shape;
    }
    for (; shape && place < mention.place; place++) shape = state->shapes.owner[shape].next;
    unpacker->shape_rows.items[unpacker->own_shapes + mention.name] = shape;
  }
}

static void merge(Unpacker *unpacker) {
  unpacker->shape_rows.count = 1 + unpacker->own_shapes + unpacker->mentions.count;
  memset(unpacker->shape_rows.items, 0, unpacker->shape_rows.count * sizeof *unpacker->shape_rows.items);
  if (unpacker->scope.whole_world) merge_world(unpacker);
  for (uint32_t name = 1; name <= unpacker->scope.count; name++) kl_merge_body(unpacker, name);
  find_strangers_shapes(unpacker);
  kl_merge_joints(unpacker);
  kl_merge_regions(unpacker);
  kl_link_features(unpacker);
  if (unpacker->scope.last == HANDED) kl_merge_contacts(unpacker);
  kl_settle_bodies(unpacker);
}

static KeelStatus unpack(Unpacker *unpacker, Reader reader, const KeelUnpackDef *def) {
  TRY(kl_stage(unpacker, reader, def));
  TRY(check_fit(unpacker));
  TRY(reserve(unpacker));
  TRY(edit_world(unpacker->scope.world));
  merge(unpacker);
  return KEEL_OK;
}

KeelStatus keel_world_unpack(KeelWorld *world, const uint8_t *bytes, size_t size, const KeelUnpackDef *given) {
  if (!world) return KEEL_INVALID_ARGUMENT;
  USE_OUR_FLOAT_MODE;
  KeelUnpackDef def = given ? *given : keel_unpack_def();
  KeelError *error = &world->error;
  if ((unsigned)def.role > KEEL_CLIENT)
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "role is %d, which is not a KeelRole", (int)def.role);
  if (!bytes || (def.asset_count && !def.assets))
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "%s is null", bytes ? "assets" : "bytes");
  Unpacker unpacker = {.scope = {.world = world, .state = &world->state}, .error = error, .role = def.role};
  KeelStatus status = unpack(&unpacker, reader_of(bytes, size), &def);
  Memory *memory = &world->memory;
  if (unpacker.scope.buffers) {
    kl_shelf_clear(&unpacker.scope.buffers->shelf);
    kl_state_release(memory, &unpacker.staged);
  }
  RELEASE(memory, unpacker.named);
  RELEASE(memory, unpacker.mentions);
  RELEASE(memory, unpacker.shape_rows);
  RELEASE(memory, unpacker.joint_rows);
  RELEASE(memory, unpacker.links);
  return status;
}
