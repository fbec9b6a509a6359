// Making a parcel.
#include "archive/post.h"

typedef struct Packer {
  Scope scope;
  Writer *rows;
  uint32_t own_shapes; // how many the packed bodies have
  uint64_t memory;     // that the reader's tables will take
} Packer;

KeelPackDef keel_pack_def(void) {
  return (KeelPackDef){.detail = KEEL_PARCEL_HANDOVER, .contents = true, .assets = true};
}

static uint32_t number(Packer *packer, Numbering *numbering, uint32_t row) {
  uint32_t name = row ? kl_number(packer->rows->memory, numbering, row) : 0;
  packer->rows->failed |= row && !name;
  return name;
}

static uint64_t name_row(Packer *packer, TableName table, uint32_t row) {
  const State *state = packer->scope.state;
  Buffers *buffers = packer->scope.buffers;
  if (!row) return 0;
  switch (table) {
  case BODIES:
    return 2 * number(packer, &buffers->bodies, body_behind(state, row)) + body_is(&state->bodies, row, BODY_HULL);
  case SPACES: return number(packer, &buffers->bodies, state->spaces.space[row].carrier);
  case SHAPES:
    number(packer, &buffers->bodies, state->shapes.owner[row].body);
    return number(packer, &buffers->shapes, row);
  case JOINTS: return kl_number_of(&buffers->joints, row);
  case WHEELS: return state->wheels.fitting[row].index + 1;
  default: return region_order(state, table, row);
  }
}

// Steps change some references that otherwise belong to a description. This gives what is to travel in their place.
static uint64_t settled(const Packer *packer, TableName table, const StateField *field, uint32_t row, uint64_t cell) {
  const State *state = packer->scope.state;
  if (table == ZONES && field->target == SPACES) return state->zones.zone[row].body ? 0 : cell;
  if (table == JOINTS && !state->joints.tie[row].grounded) return body_behind(state, (uint32_t)cell);
  if (packer->scope.last >= MOVING) return cell;
  if (table == RIDERS && field->target == BODIES) {
    const Ride *ride = &state->riders.ride[row];
    return ride->attached || state->characters.seat[ride->character].joint ? cell : 0;
  }
  return field->target == CONTROLS && !state->controls.vehicle[cell] ? 0 : cell;
}

// NOLINTNEXTLINE(misc-no-recursion): rows own each other only a few deep
static void put_row(Packer *packer, TableName table, uint32_t row) {
  const State *state = packer->scope.state;
  uint64_t cells[MOST_CELLS], *next = cells;
  struct {
    TableName table;
    uint32_t first;
  } lists[MOST_LISTS];
  uint32_t list_count = 0;
  EACH_FIELD (field, table, packer->scope.last) {
    kl_read_field(state, table, field, row, next);
    for (uint32_t i = 0; field->relation > GUARDED && i < cell_count(field); i++) {
      if (!next[i]) continue;
      uint64_t cell = settled(packer, table, field, row, next[i]);
      uint32_t target =
          field->relation == HANDLE ? table_find(named_table(state, field->target), cell) : (uint32_t)cell;
      next[i] = field->relation == OWNS ? 0 : name_row(packer, field->target, target);
      if (field->relation != OWNS) continue;
      lists[list_count].table = field->target, lists[list_count++].first = target;
      for (; target; target = following(state, field->target, target)) next[i]++;
    }
    next += cell_count(field);
  }
  kl_put_row(packer->rows, kl_coder_for(&packer->scope, table), cells);
  packer->memory += kl_coder_for(&packer->scope, table)->row_bytes;
  const KeelAsset *asset = table == SHAPES ? state->shapes.asset[row] : NULL;
  if (asset && !kl_shelve(packer->rows->memory, &packer->scope.buffers->shelf, asset->hash, asset))
    packer->rows->failed = true;
  for (uint32_t i = 0; i < list_count; i++)
    for (uint32_t owned = lists[i].first; owned; owned = following(state, lists[i].table, owned))
      put_row(packer, lists[i].table, owned);
}

// Each row of a list that has no count follows a 1, and a 0 ends it.
static void put_listed(Packer *packer, TableName table, uint32_t row) {
  kl_put_number(packer->rows, 1);
  put_row(packer, table, row);
}

static void put_regions(Packer *packer, TableName table, bool any) {
  for (uint32_t row = 1; any && row < rows_of(packer->scope.state, table); row++)
    if (kl_region_is_packed(&packer->scope, table, row)) put_listed(packer, table, row);
  kl_put_number(packer->rows, 0);
}

// A pair of packed bodies goes with its first.
static void put_contacts_of(Packer *packer, uint32_t body) {
  const State *state = packer->scope.state;
  const Contacts *contacts = &state->contacts;
  EACH_EDGE (edge, state, body) {
    uint32_t contact = edge_contact(edge);
    if (contacts->touch[contact].collider < FOLLOWER && pair_is_touching(contacts, contact) &&
        (edge % 2 == 0 || !is_packed(&packer->scope, body_behind(state, edge_partner(contacts, edge)))))
      put_listed(packer, CONTACTS, contact);
  }
}

static void put_rows(Packer *packer) {
  Scope *scope = &packer->scope;
  const State *state = scope->state;
  Buffers *buffers = scope->buffers;
  for (uint32_t name = 1; name <= scope->count; name++)
    EACH_SHAPE (shape, state, packed_row(scope, name)) number(packer, &buffers->shapes, shape);
  packer->own_shapes = buffers->shapes.keys.count;
  packer->rows->failed |= !kl_list_joints(scope);
  for (uint32_t i = 0; i < buffers->order.count; i++)
    number(packer, &buffers->joints, (uint32_t)buffers->order.items[i]);

  bool regions = scope->whole_world;
  if (scope->whole_world) {
    put_row(packer, GLOBALS, 0);
    PUT(packer->rows, state->spaces.ambience[ROOT_SPACE].gravity);
  }
  for (uint32_t name = 1; name <= scope->count; name++) {
    uint32_t body = packed_row(scope, name), senses = sense_row(&state->senses, body);
    put_row(packer, BODIES, body);
    if (scope->senses) put_row(packer, SENSES, senses);
    regions |= state->bodies.links[body].carried || state->senses.zones_borne[senses];
  }
  put_regions(packer, ZONES, regions);
  put_regions(packer, FLUIDS, regions);
  for (uint32_t i = 0; i < buffers->joints.keys.count; i++)
    put_listed(packer, JOINTS, (uint32_t)buffers->joints.keys.items[i]);
  kl_put_number(packer->rows, 0);
  for (uint32_t name = 1; scope->last == HANDED && name <= scope->count; name++) {
    put_contacts_of(packer, packed_row(scope, name));
    put_contacts_of(packer, hull_of(state, packed_row(scope, name)));
  }
  kl_put_number(packer->rows, 0);
}

// Each id is written as its distance from the one before. Then, for each stranger, the shapes of it that are named.
static void put_directory(const Packer *packer, Writer *writer) {
  const Scope *scope = &packer->scope;
  const Buffers *buffers = scope->buffers;
  uint32_t names = buffers->bodies.keys.count, strange_shapes = buffers->shapes.keys.count - packer->own_shapes;
  kl_put_number(writer, scope->count);
  kl_put_number(writer, names - scope->count);
  uint64_t before = 0;
  for (uint32_t name = 1; name <= names; name++) {
    uint64_t id = scope->state->bodies.identity[packed_row(scope, name)].id;
    kl_put_number(writer, fold_sign(id - before));
    before = id;
  }
  kl_put_number(writer, strange_shapes);
  for (uint32_t name = scope->count + 1, left = strange_shapes; left && name <= names; name++) {
    uint32_t place = 0;
    EACH_SHAPE (shape, scope->state, packed_row(scope, name)) {
      uint32_t shape_name = kl_number_of(&buffers->shapes, shape);
      place++;
      if (!shape_name) continue;
      kl_put_number(writer, name - scope->count);
      kl_put_number(writer, place);
      kl_put_number(writer, shape_name - packer->own_shapes);
      if (!--left) break;
    }
  }
}

// The members of a space are listed newest first.
static void add_contents(Packer *packer, uint32_t carrier) {
  const Links *links = packer->scope.state->bodies.links;
  const Space *space = &packer->scope.state->spaces.space[links[carrier].carried];
  uint32_t member = space->first_member;
  while (links[member].next_member) member = links[member].next_member;
  for (; member; member = links[member].previous_member)
    if (member != space->hull) number(packer, &packer->scope.buffers->keys, member);
}

// Names the bodies in the order given, but the outer ones first.
static void choose_bodies(Packer *packer, const KeelPackDef *def) {
  const State *state = packer->scope.state;
  Buffers *buffers = packer->scope.buffers;
  Numbering *chosen = &buffers->keys;
  for (size_t i = 0; i < def->body_count; i++) number(packer, chosen, (uint32_t)def->bodies[i].value);
  for (uint32_t i = 0; def->contents && i < chosen->keys.count; i++)
    if (state->bodies.links[chosen->keys.items[i]].carried) add_contents(packer, (uint32_t)chosen->keys.items[i]);
  for (uint32_t depth = 0; buffers->bodies.keys.count < chosen->keys.count && !packer->rows->failed; depth++) {
    for (uint32_t i = 0; i < chosen->keys.count; i++) {
      uint32_t body = (uint32_t)chosen->keys.items[i];
      if (kl_space_depth(state, state->bodies.links[body].space) == depth) number(packer, &buffers->bodies, body);
    }
  }
  packer->scope.count = buffers->bodies.keys.count;
}

static KeelStatus check_def(KeelWorld *world, const KeelPackDef *def, const size_t *size) {
  KeelError *error = &world->error;
  if (!def || !size) return kl_fail(error, KEEL_INVALID_ARGUMENT, "%s is null", def ? "size" : "def");
  if ((unsigned)def->detail > KEEL_PARCEL_HANDOVER)
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "detail is %d, which is not a KeelParcelDetail", (int)def->detail);
  if (def->body_count && !def->bodies) return kl_fail(error, KEEL_INVALID_ARGUMENT, "bodies is null");
  for (size_t i = 0; i < def->body_count; i++) {
    if (body_row(world, def->bodies[i])) continue;
    kl_bad_handle(error, "body", def->bodies[i].value);
    return kl_fail_at(error, i);
  }
  return KEEL_OK;
}

static Packer packer_for(KeelWorld *world, const Post *post, Part last, bool whole_world, bool senses) {
  return (Packer){{world, &world->state, post->buffers, 0, last, whole_world, senses, 0}, &post->buffers->rows, 0, 0};
}

static const Writer *pack(KeelWorld *world, const KeelPackDef *def) {
  Post *post = kl_open_post(world);
  if (!post) return NULL;
  Packer packer = packer_for(world, post, last_part(def->detail), def->world, senses_are_used(&world->state.senses));
  choose_bodies(&packer, def);
  put_rows(&packer);
  Writer *parcel = &post->buffers->parcel;
  parcel->bytes.count = 0, parcel->failed = packer.rows->failed;
  PUT(parcel, post->signature);
  kl_put_number(parcel, def->detail | (def->world ? PARCEL_WORLD : 0) | (packer.scope.senses ? PARCEL_SENSES : 0));
  put_directory(&packer, parcel);
  kl_put_shelf(parcel, &post->buffers->shelf, def->assets);
  kl_shelf_clear(&post->buffers->shelf);
  kl_put_bytes(parcel, packer.rows->bytes.items, packer.rows->bytes.count);
  kl_pad_for(parcel, packer.memory);
  kl_seal(parcel);
  return parcel->failed ? NULL : parcel;
}

const uint8_t *keel_world_pack(KeelWorld *world, const KeelPackDef *def, size_t *size) {
  USE_OUR_FLOAT_MODE;
  if (size) *size = 0;
  if (!world || check_def(world, def, size) != KEEL_OK || !size) return NULL;
  const Writer *parcel = pack(world, def);
  if (!parcel) {
    parcel_starved(&world->error);
    return NULL;
  }
  *size = parcel->bytes.count;
  return parcel->bytes.items;
}

bool kl_digest_description(KeelWorld *world, uint32_t body, uint64_t *digest) {
  Post *post = kl_open_post(world);
  if (!post) return false;
  Packer packer = packer_for(world, post, DESCRIBED, !body, true);
  packer.scope.count = number(&packer, &post->buffers->bodies, body);
  put_rows(&packer);
  put_directory(&packer, packer.rows);
  kl_shelf_clear(&post->buffers->shelf);
  *digest = checksum_of(packer.rows->bytes.items, packer.rows->bytes.count);
  return !packer.rows->failed;
}
