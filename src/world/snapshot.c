// Snapshots and the hash. The tables do the work.
#include "world/snapshot.h"

#include "world/check.h"

KeelSnapshot *keel_snapshot_create(KeelWorld *world) {
  if (check_not_replaying(world) != KEEL_OK) return NULL;
  Memory memory = {.allocator = world->memory.allocator};
  KeelSnapshot *snapshot = kl_allocate(&memory, sizeof *snapshot);
  if (snapshot) {
    *snapshot = (KeelSnapshot){.memory = memory};
    if (kl_state_init(&snapshot->memory, &snapshot->state) && keel_snapshot_update(world, snapshot) == KEEL_OK)
      return snapshot;
  }
  keel_snapshot_destroy(snapshot);
  kl_fail(&world->error, KEEL_OUT_OF_MEMORY, "out of memory for a snapshot");
  return NULL;
}

KeelStatus keel_snapshot_update(KeelWorld *world, KeelSnapshot *snapshot) {
  TRY(check_not_replaying(world));
  if (!snapshot) return kl_fail(&world->error, KEEL_INVALID_ARGUMENT, "snapshot is null");
  if (!kl_state_reserve(&snapshot->memory, &snapshot->state, &world->state))
    return kl_fail(&world->error, KEEL_OUT_OF_MEMORY, "out of memory for a snapshot");
  kl_stamp_active(&world->state);
  kl_state_copy(&snapshot->state, &world->state, snapshot->taken);
  snapshot->taken = kl_state_tick(&world->state);
  snapshot->plan = world->plan.valid ? world->plan.edition : 0;
  return KEEL_OK;
}

void keel_snapshot_destroy(KeelSnapshot *snapshot) {
  if (!snapshot) return;
  Memory memory = snapshot->memory;
  kl_state_release(&memory, &snapshot->state);
  kl_release(&memory, snapshot, sizeof *snapshot);
}

KeelStatus keel_world_restore(KeelWorld *world, const KeelSnapshot *snapshot) {
  TRY(check_not_replaying(world));
  if (!snapshot) return kl_fail(&world->error, KEEL_INVALID_ARGUMENT, "snapshot is null");
  State *state = &world->state;
  if (!kl_state_reserve(&world->memory, state, &snapshot->state))
    return kl_fail(&world->error, KEEL_OUT_OF_MEMORY, "out of memory for restoring a snapshot");
  kl_stamp_active(state);
  world->plan.valid &= state_remembers(state, snapshot->taken) && snapshot->plan == world->plan.edition;
  kl_broad_before_restore(&world->broad, state, &snapshot->state, snapshot->taken, &world->memory);
  kl_state_copy(state, &snapshot->state, snapshot->taken);
  kl_broad_after_restore(&world->broad, state);
  // The copy keeps cached columns, and these may be of shapes that are now gone.
  for (uint32_t row = 1; row < state->samples.table.census.rows; row++) state->samples.points[row].laid = false;
  world->atlas.built = world->directory.whole = world->inventoried = false;
  world->revised = world->collided = world->stepped = false;
  for (int kind = 0; kind < WATCHER_KINDS; kind++)
    if (world->watchers[kind] && world->watchers[kind]->restored) world->watchers[kind]->restored(world);
  kl_clear_events(&world->events);
  outdate_queries(world);
  return KEEL_OK;
}

uint64_t keel_world_hash(const KeelWorld *world) { return world ? kl_state_hash(&world->state) : 0; }
