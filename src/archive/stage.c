// Reading a parcel into tables of its own.
#include "archive/sound.h"
#include "archive/unpack.h"
#include "world/roles.h"

// A contact owns its next patch, so this also ends a chain of those that has no end.
enum { DEEPEST_OWNING = MAX_PATCHES };

typedef struct Stager {
  Unpacker *unpacker;
  Reader reader;
  uint64_t memory_left;
} Stager;

static KeelStatus cut_short(KeelError *error) {
  return kl_fail(error, KEEL_BAD_DATA, "the parcel is cut short, or claims more than it has");
}

// Gives a shape its asset, and works out what follows from that and its description.
static KeelStatus finish_shape(Unpacker *unpacker, uint32_t shape) {
  Shapes *shapes = &unpacker->staged.shapes;
  const Stretch *stretch = &shapes->stretch[shape];
  Surface *surface = &shapes->surface[shape];
  surface->friction = shapes->material[shape].friction, surface->restitution = shapes->material[shape].restitution;
  shapes->form[shape].position = stretch->position;
  if (surface->kind < KEEL_HULL) return KEEL_OK;
  const KeelAsset *asset = kl_shelved(&unpacker->scope.buffers->shelf, stretch->asset_hash);
  if (!asset)
    return kl_fail(unpacker->error, KEEL_MISSING, "the asset %016llx is neither in the parcel nor at hand",
                   (unsigned long long)stretch->asset_hash);
  keel_asset_retain(shapes->asset[shape] = asset);
  shapes->form[shape] =
      recipe_form((Recipe){surface->kind, stretch->scale, asset}, stretch->position, shapes->form[shape].rotation);
  return KEEL_OK;
}

static KeelStatus add_row(Stager *stager, TableName table, uint32_t *row) {
  Unpacker *unpacker = stager->unpacker;
  uint32_t bytes = kl_coder_for(&unpacker->scope, table)->row_bytes;
  if (stager->reader.failed || bytes > stager->memory_left) return cut_short(unpacker->error);
  stager->memory_left -= bytes;
  if (table == GLOBALS) return KEEL_OK;
  Table *rows = named_table(&unpacker->staged, table);
  TRY(kl_reserve_rows(unpacker->scope.world, rows, 1, kl_tables[table].name));
  *row = kl_table_add(rows);
  return KEEL_OK;
}

typedef struct List {
  const StateField *field;
  uint64_t length;
} List;

// NOLINTNEXTLINE(misc-no-recursion): the depth is limited
static KeelStatus get_row(Stager *stager, TableName table, uint32_t depth, uint32_t *added) {
  Unpacker *unpacker = stager->unpacker;
  State *staged = &unpacker->staged;
  KeelError *error = unpacker->error;
  const uint64_t *cells = kl_get_row(&stager->reader, kl_coder_for(&unpacker->scope, table));
  *added = 0;
  TRY(add_row(stager, table, added));
  uint32_t row = *added, list_count = 0;
  List lists[MOST_LISTS];
  EACH_FIELD (field, table, unpacker->scope.last) {
    if (field->relation == OWNS)
      lists[list_count++] = (List){field, *cells};
    else
      kl_write_field(staged, table, field, row, cells);
    cells += cell_count(field);
  }
  TRY(kl_check_fields(error, staged, table, row, unpacker->scope.last));
  for (const List *list = lists; list < lists + list_count; list++) {
    TableName target = list->field->target;
    uint64_t most = target == SHAPES   ? KEEL_MAX_OBJECTS
                    : target == WHEELS ? KEEL_MAX_WHEELS
                    : target == RULES  ? KEEL_MEASURE_COUNT
                                       : 1;
    REQUIRE(table, row, list->length <= (depth < DEEPEST_OWNING ? most : 0), "owns too many rows");
    for (uint32_t i = 0, owned = 0, before = 0; i < list->length; i++, before = owned) {
      TRY(get_row(stager, target, depth + 1, &owned));
      if (before)
        *next_in_list(staged, target, before) = owned;
      else
        kl_write_field(staged, table, list->field, row, &(uint64_t){owned});
    }
  }
  if (table == SHAPES) TRY(finish_shape(unpacker, row));
  return kl_check_row(error, staged, table, row);
}

static KeelStatus get_listed(Stager *stager, TableName table) {
  uint32_t row;
  while (kl_get_number(&stager->reader)) TRY(get_row(stager, table, 1, &row));
  return stager->reader.failed ? cut_short(stager->unpacker->error) : KEEL_OK;
}

// The start of a parcel, up to its ids.
typedef struct Heading {
  uint32_t signature, flags, packed, strangers;
} Heading;

static bool get_heading(Reader *reader, Heading *heading) {
  if (!kl_unseal(reader)) return false;
  GET(reader, heading->signature);
  heading->flags = (uint32_t)kl_get_number(reader);
  heading->packed = kl_get_count(reader, 2);
  heading->strangers = kl_get_count(reader, 1);
  return !reader->failed && (heading->flags & PARCEL_DETAIL) <= KEEL_PARCEL_HANDOVER &&
         (uint64_t)heading->packed + heading->strangers <= KEEL_MAX_OBJECTS;
}

static uint64_t get_id(Reader *reader, uint64_t before) { return before + unfold_sign(kl_get_number(reader)); }

static Mention get_mention(Reader *reader) {
  Mention mention;
  mention.body = (uint32_t)kl_get_number(reader);
  mention.place = (uint32_t)kl_get_number(reader);
  mention.name = (uint32_t)kl_get_number(reader);
  return mention;
}

static KeelStatus get_directory(Stager *stager, Heading heading) {
  Unpacker *unpacker = stager->unpacker;
  Reader *reader = &stager->reader;
  KeelError *error = unpacker->error;
  Memory *memory = &unpacker->scope.world->memory;
  Numbering *ids = &unpacker->scope.buffers->keys;
  uint32_t names = heading.packed + heading.strangers;
  if (!RESERVE(memory, unpacker->named, names + 1) || !kl_numbering_reserve(memory, ids, names))
    return parcel_starved(error);
  PUSH(unpacker->named, (Named){0});
  for (uint64_t id = 0; unpacker->named.count <= names;) {
    id = get_id(reader, id);
    if (!id || kl_number(memory, ids, id) != unpacker->named.count)
      return kl_fail(error, KEEL_BAD_DATA, "the parcel has the id 0, or has an id twice");
    PUSH(unpacker->named, (Named){.id = id, .row = kl_find_id(unpacker->scope.world, id)});
  }
  uint32_t count = kl_get_count(reader, 3);
  if (!RESERVE(memory, unpacker->mentions, count)) return parcel_starved(error);
  for (Mention before = {0}; unpacker->mentions.count < count;) {
    Mention mention = get_mention(reader);
    bool in_order = mention.body > before.body || (mention.body == before.body && mention.place > before.place);
    if (!in_order || mention.body - 1 >= heading.strangers || !mention.place || mention.name - 1 >= count)
      return kl_fail(error, KEEL_BAD_DATA, "the parcel names a shape that cannot be");
    PUSH(unpacker->mentions, before = mention);
  }
  return KEEL_OK;
}

// Those that are at hand come first, so that none is built twice.
static KeelStatus get_assets(Stager *stager, const KeelUnpackDef *def) {
  KeelWorld *world = stager->unpacker->scope.world;
  Memory *memory = &world->memory;
  Buffers *buffers = stager->unpacker->scope.buffers;
  Shelf *shelf = &buffers->shelf;
  Reader preview = stager->reader;
  uint32_t wanted = 0;
  for (uint32_t count = kl_get_count(&preview, sizeof(uint64_t) + 1); count; count--) {
    uint64_t digest;
    GET(&preview, digest);
    kl_get_block(&preview);
    const KeelAsset *own;
    if (!kl_find_asset(world, &buffers->inventory, digest, &own) || !kl_shelve(memory, shelf, digest, own))
      return parcel_starved(&world->error);
    wanted += !own;
  }
  // A caller that lists all that it has been sent has the newest last.
  for (size_t i = def->asset_count; wanted && i--;) {
    const KeelAsset *asset = def->assets[i];
    uint32_t number = asset ? kl_number_of(&shelf->digests, asset->hash) : 0;
    if (!number || shelf->assets.items[number - 1]) continue;
    keel_asset_retain(shelf->assets.items[number - 1] = asset);
    wanted--;
  }
  return kl_get_shelf(&stager->reader, memory, shelf, &world->error);
}

static KeelStatus get_rows(Stager *stager) {
  Unpacker *unpacker = stager->unpacker;
  const Scope *scope = &unpacker->scope;
  uint32_t row;
  if (scope->whole_world) {
    TRY(get_row(stager, GLOBALS, 0, &row));
    GET(&stager->reader, unpacker->gravity);
    if (!pos_within(pos_from(unpacker->gravity), KEEL_MAX_ACCELERATION))
      return kl_fail(unpacker->error, KEEL_BAD_DATA, "the parcel's gravity is past the limits");
  }
  for (uint32_t name = 1; name <= scope->count; name++) {
    TRY(get_row(stager, BODIES, 0, &row));
    if (scope->senses) TRY(get_row(stager, SENSES, 0, &row));
  }
  static const TableName listed[] = {ZONES, FLUIDS, JOINTS, CONTACTS};
  for (size_t i = 0; i < COUNT_OF(listed); i++) TRY(get_listed(stager, listed[i]));
  return KEEL_OK;
}

KeelStatus kl_stage(Unpacker *unpacker, Reader reader, const KeelUnpackDef *def) {
  Scope *scope = &unpacker->scope;
  KeelError *error = unpacker->error;
  Memory *memory = &scope->world->memory;
  Stager stager = {unpacker, reader, memory_allowed(bytes_left(&reader))};
  Heading heading;
  if (!get_heading(&stager.reader, &heading))
    return kl_fail(error, KEEL_BAD_DATA, "the bytes are not a parcel, or are damaged");
  const Post *post = kl_open_post(scope->world);
  if (!post) return parcel_starved(error);
  if (heading.signature != post->signature)
    return kl_fail(error, KEEL_BAD_DATA, "the parcel is from another release of Keel");
  scope->buffers = post->buffers, scope->count = heading.packed;
  scope->last = last_part(heading.flags & PARCEL_DETAIL);
  scope->whole_world = heading.flags & PARCEL_WORLD, scope->senses = heading.flags & PARCEL_SENSES;
  if (!kl_state_init(memory, &unpacker->staged) || !kl_table_enrich(memory, &unpacker->staged.contacts.table))
    return parcel_starved(error);
  TRY(get_directory(&stager, heading));
  TRY(get_assets(&stager, def));
  return get_rows(&stager);
}

size_t keel_parcel_get_ids(const uint8_t *bytes, size_t size, uint64_t *ids, size_t capacity) {
  Reader reader = reader_of(bytes, size);
  Heading heading;
  if (!get_heading(&reader, &heading)) return 0;
  for (size_t i = 0; ids && i < heading.packed && i < capacity; i++) ids[i] = get_id(&reader, i ? ids[i - 1] : 0);
  return heading.packed;
}

size_t keel_parcel_get_digests(const uint8_t *bytes, size_t size, uint64_t *digests, size_t capacity) {
  Reader reader = reader_of(bytes, size);
  Heading heading;
  if (!get_heading(&reader, &heading)) return 0;
  for (uint32_t i = 0; i < heading.packed + heading.strangers; i++) get_id(&reader, 0);
  for (uint32_t count = kl_get_count(&reader, 3); count; count--) get_mention(&reader);
  uint32_t count = kl_get_count(&reader, sizeof(uint64_t) + 1);
  for (size_t i = 0; digests && i < count && i < capacity; i++) {
    GET(&reader, digests[i]);
    kl_get_block(&reader);
  }
  return reader.failed ? 0 : count;
}
