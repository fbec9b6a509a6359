// Has every test check the stamps that snapshots go by. The linker sends the tests' steps through here.
//
// With KEEL_AUDIT=N, each world keeps a snapshot that is brought up to date by stamps alone. Every N steps it must
// equal the world byte for byte, and going back to it and stepping again must give the same world.
#include "world/snapshot.h"
#include "world/world.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
KeelStatus __real_keel_world_step(KeelWorld *world);
KeelStatus __wrap_keel_world_step(KeelWorld *world);
void __real_keel_world_destroy(KeelWorld *world);
void __wrap_keel_world_destroy(KeelWorld *world);

enum { MOST_WORLDS = 8 };

typedef struct Shadow {
  KeelWorld *world;
  KeelSnapshot *snapshot;
} Shadow;

static _Thread_local Shadow shadows[MOST_WORLDS];

static Shadow *find_shadow(const KeelWorld *world) {
  for (Shadow *shadow = shadows; shadow < shadows + MOST_WORLDS; shadow++)
    if (shadow->world == world) return shadow;
  return NULL;
}

static void compare_tables(const Table *ours, const Table *copy, size_t index, const char *when) {
  for (uint32_t i = 0; ours->census.rows && i < ours->column_count; i++) {
    const Column *column = &ours->columns[i];
    if (column->use == CACHED || (column->use == RARE && !ours->census.rich)) continue;
    const char *a = *(char *const *)((const char *)ours + column->offset);
    const char *b = *(char *const *)((const char *)copy + column->offset);
    if (!memcmp(a, b, (size_t)ours->census.rows * column->size)) continue;
    size_t at = 0;
    while (a[at] == b[at]) at++;
    (void)fprintf(stderr, "audit: %s, table %zu differs in column %u, row %zu, byte %zu\n", when, index, i,
                  at / column->size, at % column->size);
    abort();
  }
}

static void compare(const State *ours, const State *copy, const char *when) {
  const Table *tables[] = {&ours->bodies.table,   &ours->senses.table, &ours->shapes.table,
                           &ours->contacts.table, &ours->joints.table, &ours->rules.table};
  for (size_t i = 0; i < COUNT_OF(tables); i++)
    compare_tables(tables[i], (const Table *)((const char *)copy + ((const char *)tables[i] - (const char *)ours)), i,
                   when);
}

KeelStatus __wrap_keel_world_step(KeelWorld *world) {
  const char *setting = getenv("KEEL_AUDIT");
  Shadow *shadow = setting && world ? find_shadow(world) ? find_shadow(world) : find_shadow(NULL) : NULL;
  // A test with an allocator of its own is counting, and prediction and history remember each step.
  if (!shadow || world->watchers[PREDICTOR] || world->watchers[HISTORIAN] ||
      world->memory.allocator.allocate != kl_system_allocator().allocate)
    return __real_keel_world_step(world);
  if (!shadow->world) *shadow = (Shadow){world, keel_snapshot_create(world)};
  uint64_t interval = strtoull(setting, NULL, 10);
  if (interval > 1 && world->state.globals.steps % interval) return __real_keel_world_step(world);

  keel_snapshot_update(world, shadow->snapshot);
  compare(&world->state, &shadow->snapshot->state, "before a step");
  KeelStatus status = __real_keel_world_step(world);
  if (status != KEEL_OK) return status;
  uint64_t hash = keel_world_hash(world);
  keel_world_restore(world, shadow->snapshot);
  compare(&world->state, &shadow->snapshot->state, "after a restore");
  status = __real_keel_world_step(world);
  if (keel_world_hash(world) == hash) return status;
  (void)fprintf(stderr, "audit: step %llu went another way after a restore\n",
                (unsigned long long)world->state.globals.steps);
  abort();
}

void __wrap_keel_world_destroy(KeelWorld *world) {
  Shadow *shadow = world ? find_shadow(world) : NULL;
  if (shadow) keel_snapshot_destroy(shadow->snapshot), *shadow = (Shadow){0};
  __real_keel_world_destroy(world);
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
