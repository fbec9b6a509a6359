// The buffers of parcels, and which rows go with a set of bodies.
#include "archive/post.h"

static void release_buffers(Memory *memory, Buffers *buffers) {
  RELEASE(memory, buffers->rows.bytes);
  RELEASE(memory, buffers->parcel.bytes);
  Numbering *numberings[] = {&buffers->bodies, &buffers->shapes, &buffers->joints, &buffers->keys,
                             &buffers->inventory.digests};
  for (size_t i = 0; i < COUNT_OF(numberings); i++) kl_numbering_release(memory, numberings[i]);
  RELEASE(memory, buffers->order);
  RELEASE(memory, buffers->spare);
  RELEASE(memory, buffers->inventory.shapes);
  kl_shelf_release(memory, &buffers->shelf);
  kl_release(memory, buffers, sizeof *buffers);
}

static void trim_post(KeelWorld *world) {
  Post *post = post_of(world);
  if (post->buffers) release_buffers(&world->memory, post->buffers);
  post->buffers = NULL;
  world->inventoried = false;
}

static void destroy_post(KeelWorld *world) {
  Post *post = post_of(world);
  trim_post(world);
  RELEASE(&world->memory, post->note);
  RELEASE(&world->memory, post->revised);
  RELEASE(&world->memory, post->latest);
  kl_release(&world->memory, post, sizeof *post);
}

// Two builds can read each other's parcels if they list the same fields.
static uint32_t sign_fields(void) {
  uint64_t signature = 0;
  for (TableName table = GLOBALS; table < TABLE_NAMES; table++) {
    EACH_FIELD (field, table, HANDED) {
      uint64_t words[] = {signature,         checksum_of(field->name, strlen(field->name)),
                          cell_count(field), field->type,
                          field->part,       (uint64_t)(int64_t)(clamp(field->usual, -1e6f, 1e6f) * 1024)};
      signature = checksum_of(words, sizeof words);
    }
  }
  return (uint32_t)signature;
}

Post *kl_open_post(KeelWorld *world) {
  Memory *memory = &world->memory;
  Post *post = post_of(world);
  if (!post) {
    post = kl_allocate(memory, sizeof *post);
    if (!post) return NULL;
    *post = (Post){.watcher = {.trim = trim_post, .destroy = destroy_post}, .signature = sign_fields()};
    world->watchers[POST] = &post->watcher;
  }
  if (!post->buffers) {
    post->buffers = kl_allocate(memory, sizeof *post->buffers);
    if (!post->buffers) return NULL;
    memset(post->buffers, 0, sizeof *post->buffers);
    post->buffers->rows.memory = post->buffers->parcel.memory = memory;
  }
  Buffers *buffers = post->buffers;
  buffers->rows.bytes.count = 0, buffers->rows.failed = false;
  kl_numbering_clear(&buffers->bodies);
  kl_numbering_clear(&buffers->shapes);
  kl_numbering_clear(&buffers->joints);
  kl_numbering_clear(&buffers->keys);
  return post;
}

RowCoder *kl_coder_for(Scope *scope, TableName table) {
  RowCoder *coder = &scope->buffers->coders[table];
  if (scope->started >> table & 1) return coder;
  kl_coder_start(coder, table, scope->last);
  coder->row_bytes = kl_row_bytes(scope->state, table);
  scope->started |= 1u << table;
  return coder;
}

bool kl_region_is_packed(const Scope *scope, TableName table, uint32_t row) {
  const State *state = scope->state;
  if (!table_has(named_table(state, table), row)) return false;
  uint32_t space = table == ZONES ? state->zones.zone[row].space : state->fluids.fluid[row].space;
  uint32_t owner = table == ZONES ? state->zones.zone[row].body : 0;
  if (!owner) owner = state->spaces.space[space].carrier;
  return owner ? is_packed(scope, owner) : scope->whole_world;
}

// A joint from something to the frame that it is in belongs to that thing alone.
static bool add_joints(const Scope *scope, uint32_t body) {
  const State *state = scope->state;
  Buffers *buffers = scope->buffers;
  EACH_END (end, state, body) {
    if (body_is(&state->bodies, body, BODY_HULL) && state->joints.tie[end_joint(end)].grounded) continue;
    if (!RESERVE(&scope->world->memory, buffers->order, buffers->order.count + 1)) return false;
    PUSH(buffers->order, end_joint(end));
  }
  return true;
}

bool kl_list_joints(const Scope *scope) {
  Buffers *buffers = scope->buffers;
  buffers->order.count = 0;
  for (uint32_t name = 1; scope->state->joints.table.census.live && name <= scope->count; name++) {
    uint32_t body = packed_row(scope, name);
    if (!add_joints(scope, body) || !add_joints(scope, hull_of(scope->state, body))) return false;
  }
  if (!REFILL(&scope->world->memory, buffers->spare, buffers->order.count)) return false;
  uint64_t *rows = buffers->order.items;
  kl_sort_keys(rows, buffers->spare.items, buffers->order.count);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < buffers->order.count; i++)
    if (!kept || rows[i] != rows[kept - 1]) rows[kept++] = rows[i];
  buffers->order.count = kept;
  return true;
}
