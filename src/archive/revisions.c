// Telling whose description has changed.
//
// A call that names a body marks it as `touched`, which costs next to nothing and cannot be forgotten by a new feature.
// Only here is it asked whether anything came of that, by a digest of the same bytes that a parcel would have.
#include "archive/post.h"

enum { ROWS_PER_BLOCK = 64 };

static bool make_places(Memory *memory, Post *post, uint32_t rows) {
  uint32_t blocks = rows / ROWS_PER_BLOCK + 1;
  if (!RESERVE(memory, post->revised, rows) || !RESERVE(memory, post->latest, blocks)) return false;
  if (post->revised.count > rows) post->revised.count = rows; // a restore has taken the rest, which may come anew
  while (post->revised.count < rows) PUSH(post->revised, (Revised){0});
  while (post->latest.count < blocks) PUSH(post->latest, 0);
  return true;
}

// Without memory for a digest, a body that was touched is taken to have changed.
static void look_at(KeelWorld *world, Post *post, uint32_t body, uint64_t revision) {
  const Bodies *bodies = &world->state.bodies;
  Revised *revised = &post->revised.items[body];
  uint64_t digest = 0;
  if (body && (!table_has(&bodies->table, body) || body_is(bodies, body, BODY_HULL))) {
    *revised = (Revised){0};
    return;
  }
  bool known = kl_digest_description(world, body, &digest);
  digest += bodies->table.slots[body].generation; // a body that is made again is new, even if it is just the same
  if (known && digest == revised->digest) return;
  *revised = (Revised){known ? digest : 0, revision};
  post->latest.items[body / ROWS_PER_BLOCK] = post->revision = revision;
}

uint64_t keel_world_revise(KeelWorld *world) {
  if (!world) return 0;
  USE_OUR_FLOAT_MODE;
  Bodies *bodies = &world->state.bodies;
  uint32_t rows = bodies->table.census.rows;
  Post *post = kl_open_post(world);
  if (!post || !make_places(&world->memory, post, rows)) {
    kl_fail(&world->error, KEEL_OUT_OF_MEMORY, "out of memory for revisions");
    return 0;
  }
  uint64_t revision = post->revision + 1;
  look_at(world, post, 0, revision);
  bit_clear(bodies->touched, 0);
  for (uint32_t body = 1; !world->revised && body < rows; body++) bit_set(bodies->touched, body);
  EACH_BIT (body, bodies->touched, rows) {
    bit_clear(bodies->touched, body);
    look_at(world, post, body, revision);
  }
  world->revised = true;
  return post->revision;
}

size_t keel_world_get_revised(const KeelWorld *world, uint64_t since, KeelBody *bodies, size_t capacity) {
  const Post *post = post_of(world);
  if (!post || since >= post->revision) return 0;
  const Table *table = &world->state.bodies.table;
  size_t count = 0;
  for (uint32_t body = 0; body < post->revised.count && body < table->census.rows; body++) {
    if (post->latest.items[body / ROWS_PER_BLOCK] <= since) {
      body += ROWS_PER_BLOCK - 1;
      continue;
    }
    KeelBody handle = {table_handle(table, body)};
    if (post->revised.items[body].revision <= since || (body && !body_row(world, handle))) continue;
    if (bodies && count < capacity) bodies[count] = handle;
    count++;
  }
  return count;
}
