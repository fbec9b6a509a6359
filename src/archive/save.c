// Saving a world.
#include "archive/image.h"
#include "world/check.h"

static void put_name(Writer *writer, const char *name) { kl_put_block(writer, name, strlen(name)); }

// A rare column that is not in use is left out, and so is every field of a table that has never had a row.
static bool is_written(const State *state, TableName table, const StateField *field) {
  return (table == GLOBALS || table == SPACES || rows_of(state, table) > 1) && kl_field_place(state, table, field, 0);
}

static void put_census(Writer *writer, Census census) {
  const uint32_t numbers[] = {census.rows, census.first_free, census.next[0], census.next[1], census.rich};
  for (size_t i = 0; i < COUNT_OF(numbers); i++) kl_put_number(writer, numbers[i]);
}

static void put_table(Writer *writer, RowCoder *coder, const State *state, TableName table) {
  put_census(writer, table == GLOBALS ? (Census){.rows = 1} : named_table(state, table)->census);
  const StateField *written[MOST_CELLS];
  uint32_t count = 0;
  EACH_FIELD (field, table, HOSTS)
    if (is_written(state, table, field)) written[count++] = field;
  kl_put_number(writer, count);
  coder->count = 0;
  for (uint32_t i = 0; i < count; i++) {
    put_name(writer, written[i]->name);
    kl_put_number(writer, written[i]->type);
    kl_put_number(writer, cell_count(written[i]));
    kl_coder_add(coder, written[i]->type, cell_count(written[i]));
  }
  uint64_t cells[MOST_CELLS];
  for (uint32_t row = 0; row < rows_of(state, table); row++) {
    uint64_t *next = cells;
    for (uint32_t i = 0; i < count; next += cell_count(written[i++]))
      kl_read_field(state, table, written[i], row, next);
    kl_put_row(writer, coder, cells);
  }
}

static void put_assets(Writer *image, Shelf *shelf, const Shapes *shapes) {
  for (uint32_t shape = 1; shape < shapes->table.census.rows; shape++) {
    const KeelAsset *asset = shapes->asset[shape];
    if (asset && !kl_shelve(image->memory, shelf, asset->hash, asset)) image->failed = true;
  }
  kl_put_shelf(image, shelf, true);
  kl_shelf_clear(shelf);
}

// Returns null if memory runs out.
static const Writer *write_image(KeelWorld *world) {
  const State *state = &world->state;
  Post *post = kl_open_post(world);
  if (!post) return NULL;
  Buffers *buffers = post->buffers;
  Writer *image = &buffers->parcel, *rows = &buffers->rows;
  image->bytes.count = 0, image->failed = false;
  ImageHeading heading = {.version = KEEL_SAVE_VERSION};
  memcpy(heading.magic, IMAGE_MAGIC, sizeof heading.magic);
  PUT(image, heading);
  kl_put_block(image, post->note.items, post->note.count);
  put_assets(image, &buffers->shelf, &state->shapes);
  kl_put_number(image, TABLE_NAMES - GLOBALS);
  uint64_t memory = 0;
  for (TableName table = GLOBALS; table < TABLE_NAMES; table++) {
    rows->bytes.count = 0;
    put_table(rows, &buffers->coders[table], state, table);
    put_name(image, kl_tables[table].name);
    kl_put_block(image, rows->bytes.items, rows->bytes.count);
    memory += (uint64_t)rows_of(state, table) * kl_row_bytes(state, table);
  }
  kl_pad_for(image, 2 * memory); // a later release may have larger rows
  if (rows->failed || !make_room(image, SEAL_BYTES)) return NULL;
  heading.size = image->bytes.count + SEAL_BYTES;
  memcpy(image->bytes.items, &heading, sizeof heading);
  kl_seal(image);
  return image;
}

const uint8_t *keel_world_save(KeelWorld *world, size_t *size) {
  USE_OUR_FLOAT_MODE;
  if (size) *size = 0;
  if (check_not_replaying(world) != KEEL_OK) return NULL;
  const Writer *image = size ? write_image(world) : NULL;
  if (!image) {
    kl_fail(&world->error, size ? KEEL_OUT_OF_MEMORY : KEEL_INVALID_ARGUMENT,
            size ? "out of memory for saving the world" : "size is null");
    return NULL;
  }
  *size = image->bytes.count;
  return image->bytes.items;
}

KeelStatus keel_world_set_note(KeelWorld *world, const uint8_t *bytes, size_t size) {
  if (!world) return KEEL_INVALID_ARGUMENT;
  if (size && !bytes) return kl_fail(&world->error, KEEL_INVALID_ARGUMENT, "bytes is null");
  Post *post = kl_open_post(world);
  if (!post || !RESERVE(&world->memory, post->note, size))
    return kl_fail(&world->error, KEEL_OUT_OF_MEMORY, "out of memory for the note");
  if (size) memmove(post->note.items, bytes, size);
  post->note.count = (uint32_t)size;
  return KEEL_OK;
}

const uint8_t *keel_world_note(const KeelWorld *world, size_t *size) {
  const Post *post = post_of(world);
  if (size) *size = post ? post->note.count : 0;
  return post ? post->note.items : NULL;
}
