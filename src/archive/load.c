// Loading a saved world. Tables and fields are matched by name: one that this release lacks is passed over, and a field
// that the file lacks takes its usual value.
#include "archive/image.h"
#include "archive/sound.h"
#include "world/snapshot.h"

typedef struct Loader {
  KeelError *error;
  Memory *memory;
  RowCoder *coder;
  State state;
  uint64_t memory_left;
  uint32_t tables_read; // a bit for each
} Loader;

// A field as the file has it.
typedef struct Stored {
  const StateField *field; // null if it is unknown here
  CellType type;
  uint32_t count;
} Stored;

bool keel_is_saved_world(const uint8_t *bytes, size_t size) {
  return bytes && size >= sizeof IMAGE_MAGIC - 1 && memcmp(bytes, IMAGE_MAGIC, sizeof IMAGE_MAGIC - 1) == 0;
}

// Leaves the reader at what lies between the heading and the checksum.
static KeelStatus open_image(KeelError *error, Reader *reader) {
  size_t size = bytes_left(reader);
  if (!keel_is_saved_world(reader->next, size))
    return kl_fail(error, KEEL_BAD_DATA, "this is not a saved world: %s", size ? "it begins otherwise" : "it is empty");
  ImageHeading heading;
  Reader start = *reader;
  GET(&start, heading);
  if (start.failed) return kl_fail(error, KEEL_BAD_DATA, "the saved world is cut short, after %zu bytes", size);
  if (size != heading.size)
    return kl_fail(error, KEEL_BAD_DATA, "the saved world %s: it has %zu bytes, and should have %u",
                   size < heading.size ? "is cut short" : "is damaged", size, heading.size);
  if (size < sizeof heading + SEAL_BYTES || !kl_unseal(reader))
    return kl_fail(error, KEEL_BAD_DATA, "the saved world is damaged: its checksum is wrong");
  if (heading.version > KEEL_SAVE_VERSION)
    return kl_fail(error, KEEL_UNSUPPORTED, "the saved world is of version %u, and this Keel reads up to version %d",
                   heading.version, KEEL_SAVE_VERSION);
  reader->next = start.next;
  return KEEL_OK;
}

static bool is_named(Reader text, const char *name) {
  return bytes_left(&text) == strlen(name) && memcmp(text.next, name, bytes_left(&text)) == 0;
}

static KeelStatus garbled(const Loader *loader, TableName table) {
  return kl_fail(loader->error, KEEL_BAD_DATA, "the table of %s is garbled, or claims more than it has",
                 kl_tables[table].name);
}

// Gives a table its rows, as zeros.
static KeelStatus make_rows(Loader *loader, TableName name, Census census) {
  if (name == GLOBALS) return census.rows == 1 ? KEEL_OK : garbled(loader, name);
  Table *table = named_table(&loader->state, name);
  uint64_t bytes = (uint64_t)census.rows * kl_row_bytes(&loader->state, name);
  if (census.rows < table->census.rows || census.rich > (census.rows != 0) || bytes > loader->memory_left)
    return garbled(loader, name);
  loader->memory_left -= bytes;
  if ((census.rows && !table->census.rows && !kl_table_start(loader->memory, table)) ||
      !kl_table_grow(loader->memory, table, census.rows, census.rich) ||
      (census.rich && !kl_table_enrich(loader->memory, table)))
    return kl_fail(loader->error, KEEL_OUT_OF_MEMORY, "out of memory for the %s of a saved world",
                   kl_tables[name].name);
  while (table->census.rows < census.rows) kl_table_add(table);
  table->census = census;
  return KEEL_OK;
}

// Returns how many there are. A float may have become a double, and a whole number wider; no field changes more.
static uint32_t get_fields(Reader *reader, RowCoder *coder, TableName table, Stored stored[MOST_CELLS]) {
  uint32_t count = kl_get_count(reader, 3);
  coder->count = 0;
  for (uint32_t i = 0; i < count; i++) {
    Reader name = kl_get_block(reader);
    uint64_t type = kl_get_number(reader), cells = kl_get_number(reader);
    if (type > CELL_U64 || !cells || cells > MOST_CELLS - coder->count) {
      refuse_rest(reader);
      return 0;
    }
    stored[i] = (Stored){NULL, (CellType)type, (uint32_t)cells};
    kl_coder_add(coder, stored[i].type, stored[i].count);
    EACH_FIELD (field, table, HOSTS)
      if (is_named(name, field->name)) stored[i].field = field;
    if (stored[i].field && (type <= CELL_F64) != (stored[i].field->type <= CELL_F64)) refuse_rest(reader);
  }
  return count;
}

static void store(State *state, TableName table, uint32_t row, Stored stored, const uint64_t *given) {
  const StateField *field = stored.field;
  if (stored.type == field->type && stored.count == cell_count(field)) {
    kl_write_field(state, table, field, row, given);
    return;
  }
  uint64_t cells[MOST_CELLS];
  for (uint32_t i = 0; i < cell_count(field); i++) {
    cells[i] = i < stored.count ? given[i] : 0;
    if (stored.type != field->type && stored.type <= CELL_F64)
      cells[i] = kl_cell_of(field->type, kl_cell_value(stored.type, cells[i]));
  }
  kl_write_field(state, table, field, row, cells);
}

static void fill_missing(State *state, TableName table, const Stored *stored, uint32_t count) {
  uint64_t cells[MOST_CELLS];
  EACH_FIELD (field, table, HOSTS) {
    bool missing = true;
    for (uint32_t i = 0; i < count; i++) missing &= stored[i].field != field;
    if (!missing) continue;
    kl_usual_cells(field, cells);
    for (uint32_t row = 0; row < rows_of(state, table); row++)
      if (row_is_used(state, table, row)) kl_write_field(state, table, field, row, cells);
  }
}

static KeelStatus get_table(Loader *loader, TableName table, Reader reader) {
  Census census = {.rows = kl_get_count(&reader, 1)};
  uint32_t *numbers[] = {&census.first_free, &census.next[0], &census.next[1], &census.rich};
  for (size_t i = 0; i < COUNT_OF(numbers); i++) *numbers[i] = (uint32_t)kl_get_number(&reader);
  Stored stored[MOST_CELLS];
  uint32_t count = get_fields(&reader, loader->coder, table, stored);
  if (reader.failed || loader->tables_read >> table & 1) return garbled(loader, table);
  loader->tables_read |= 1u << table;
  TRY(make_rows(loader, table, census));
  for (uint32_t row = 0; row < census.rows && !reader.failed; row++) {
    const uint64_t *cells = kl_get_row(&reader, loader->coder);
    for (uint32_t i = 0; i < count; cells += stored[i++].count)
      if (stored[i].field) store(&loader->state, table, row, stored[i], cells);
    if (table != GLOBALS)
      named_table(&loader->state, table)->census.live += table_has(named_table(&loader->state, table), row);
  }
  if (reader.failed) return garbled(loader, table);
  fill_missing(&loader->state, table, stored, count);
  return KEEL_OK;
}

static KeelStatus get_tables(Loader *loader, Reader *reader) {
  for (uint32_t count = kl_get_count(reader, 2); count; count--) {
    Reader name = kl_get_block(reader), block = kl_get_block(reader);
    for (TableName table = GLOBALS; table < TABLE_NAMES; table++)
      if (is_named(name, kl_tables[table].name)) TRY(get_table(loader, table, block));
  }
  return reader->failed ? kl_fail(loader->error, KEEL_BAD_DATA, "the list of tables claims more than it has") : KEEL_OK;
}

static void give_assets(Shapes *shapes, const Shelf *shelf) {
  for (uint32_t shape = 1; shape < shapes->table.census.rows; shape++)
    if (shapes->surface[shape].kind >= KEEL_HULL)
      keel_asset_retain(shapes->asset[shape] = kl_shelved(shelf, shapes->stretch[shape].asset_hash));
}

// These bits only repeat the colours, so what a file says of them does not count.
static void mark_touching(Contacts *contacts) {
  for (uint32_t row = 0; row < contacts->table.census.rows; row++)
    (contact_is_touching(contacts, row) ? bit_set : bit_clear)(contacts->touching, row);
}

static KeelStatus load(KeelWorld *world, Post *post, Loader *loader, Reader reader) {
  Reader note = kl_get_block(&reader);
  if (!kl_state_init(loader->memory, &loader->state) || !RESERVE(loader->memory, post->note, bytes_left(&note)))
    return kl_fail(loader->error, KEEL_OUT_OF_MEMORY, "out of memory for a saved world");
  TRY(kl_get_shelf(&reader, loader->memory, &post->buffers->shelf, loader->error));
  TRY(get_tables(loader, &reader));
  give_assets(&loader->state.shapes, &post->buffers->shelf);
  mark_touching(&loader->state.contacts);
  TRY(kl_check_state(loader->error, loader->memory, &loader->state));
  TRY(keel_world_restore(world, &(KeelSnapshot){.state = loader->state}));
  return keel_world_set_note(world, note.next, bytes_left(&note));
}

KeelStatus keel_world_load(KeelWorld *world, const uint8_t *bytes, size_t size) {
  if (!world) return KEEL_INVALID_ARGUMENT;
  USE_OUR_FLOAT_MODE;
  KeelError *error = &world->error;
  if (!bytes && size) return kl_fail(error, KEEL_INVALID_ARGUMENT, "bytes is null");
  Reader reader = reader_of(bytes, size);
  TRY(open_image(error, &reader));
  Post *post = kl_open_post(world);
  if (!post) return kl_fail(error, KEEL_OUT_OF_MEMORY, "out of memory for a saved world");
  Loader loader = {error, &world->memory, post->buffers->coders, .memory_left = memory_allowed(size)};
  KeelStatus status = load(world, post, &loader, reader);
  kl_shelf_clear(&post->buffers->shelf);
  kl_state_release(loader.memory, &loader.state);
  if (status != KEEL_BAD_DATA) return status;
  KeelError cause = *error;
  return kl_fail(error, status, "the saved world cannot be: %.900s", cause.message);
}
