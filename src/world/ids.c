// The ids that processes share: handing them out, and finding a body by its id.
//
// The index holds only rows, and each is checked against the table as it is read. So an entry that has gone stale does
// no harm, destroying a body needs no upkeep, and a restore costs nothing until an id is not found.
#include "world/roles.h"

#include <string.h>

// The cell that holds the id's row, or the empty one where it would go.
static uint32_t *cell_of(const KeelWorld *world, uint64_t id) {
  const Bodies *bodies = &world->state.bodies;
  const Directory *directory = &world->directory;
  uint32_t *cells = directory->cells.items, mask = directory->cells.count - 1;
  uint32_t at = key_home(&(KeySet){.capacity = mask + 1}, id);
  while (cells[at] && (cells[at] >= bodies->table.census.rows || bodies->identity[cells[at]].id != id))
    at = (at + 1) & mask;
  return &cells[at];
}

static void enter(KeelWorld *world, uint32_t body) {
  *cell_of(world, world->state.bodies.identity[body].id) = body;
  world->directory.entries++;
}

static bool rebuild(KeelWorld *world) {
  const Bodies *bodies = &world->state.bodies;
  Directory *directory = &world->directory;
  uint32_t size = 64;
  while (size < 3 * bodies->table.census.rows) size *= 2;
  if (!REFILL(&world->memory, directory->cells, size)) return false;
  memset(directory->cells.items, 0, size * sizeof *directory->cells.items);
  directory->cells.count = size;
  directory->entries = 0;
  for (uint32_t body = 1; body < bodies->table.census.rows; body++)
    if (bodies->identity[body].id) enter(world, body);
  directory->whole = true;
  return true;
}

uint32_t kl_find_id(KeelWorld *world, uint64_t id) {
  const Bodies *bodies = &world->state.bodies;
  if (!id || id > world->state.globals.highest_id) return 0;
  uint32_t found = world->directory.cells.count ? *cell_of(world, id) : 0;
  if (found || world->directory.whole) return found;
  if (rebuild(world)) return *cell_of(world, id);
  // Without memory for an index the answer is slow, but still right.
  for (uint32_t body = 1; body < bodies->table.census.rows; body++)
    if (bodies->identity[body].id == id) return body;
  return 0;
}

void kl_set_id(KeelWorld *world, uint32_t body, uint64_t id) {
  Globals *globals = &world->state.globals;
  Directory *directory = &world->directory;
  world->state.bodies.identity[body].id = id;
  if (id > globals->highest_id) globals->highest_id = id;
  directory->whole &= 2 * directory->entries < directory->cells.count;
  if (directory->whole) enter(world, body);
}

KeelStatus kl_next_id(KeelWorld *world, uint64_t *id) {
  const Globals *globals = &world->state.globals;
  for (*id = globals->last_id + 1; *id != globals->ids_end; ++*id)
    if (!kl_find_id(world, *id)) return KEEL_OK;
  return kl_fail(&world->error, KEEL_LIMIT_REACHED, "the world's range of ids, which ends at %llu, is used up",
                 (unsigned long long)(globals->ids_end - 1));
}

KeelBody keel_world_find_body(KeelWorld *world, uint64_t id) {
  return (KeelBody){world ? table_handle(&world->state.bodies.table, kl_find_id(world, id)) : 0};
}

KeelStatus keel_world_set_id_range(KeelWorld *world, uint64_t first, uint64_t last) {
  TRY(edit_world(world));
  if (!first || first > last)
    return kl_fail(&world->error, KEEL_INVALID_ARGUMENT, "first is %llu, but must be from 1 to last, which is %llu",
                   (unsigned long long)first, (unsigned long long)last);
  world->state.globals.last_id = first - 1;
  world->state.globals.ids_end = last + 1;
  return KEEL_OK;
}

KeelStatus keel_body_set_id(KeelWorld *world, KeelBody handle, uint64_t id) {
  uint32_t body;
  TRY(edit_body(world, handle, &body));
  if (world->state.bodies.identity[body].id == id) return KEEL_OK;
  if (!id || kl_find_id(world, id))
    return kl_fail(&world->error, KEEL_INVALID_ARGUMENT, "id is %llu, which %s", (unsigned long long)id,
                   id ? "another body has" : "stands for no body");
  kl_set_id(world, body, id);
  return KEEL_OK;
}
