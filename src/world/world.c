// Creating and destroying a world, and its settings.
#include "base/system.h"
#include "world/check.h"

const char *keel_version(void) { return KEEL_VERSION; }

static const Kernels *find_kernels(uint32_t lanes) {
#ifdef __x86_64__
  __builtin_cpu_init();
  if (lanes == 8 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi")) return &kl_kernels_8;
  if (lanes == 16 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512vl"))
    return &kl_kernels_16;
#endif
#ifndef __wasm__
  if (lanes == 1) return &kl_kernels_1;
#endif
  return lanes == 4 ? &kl_kernels_4 : NULL;
}

bool keel_lanes_supported(uint32_t lanes) { return find_kernels(lanes); }

static uint32_t widest_lanes(void) { return find_kernels(16) ? 16 : find_kernels(8) ? 8 : 4; }

KeelWorldDef keel_world_def(void) {
  uint32_t cores = kl_core_count();
  return (KeelWorldDef){.rate = 60,
                        .gravity = keel_frame_def().gravity,
                        .sleep = true,
                        .lanes = widest_lanes(),
                        .threads = cores < KEEL_MAX_THREADS ? cores : KEEL_MAX_THREADS,
                        .allocator = kl_system_allocator()};
}

static KeelStatus check_def(const KeelWorldDef *def, KeelError *error) {
  TRY(kl_check_range(error, "rate", def->rate, KEEL_MIN_RATE, KEEL_MAX_RATE));
  TRY(check_vector(error, "gravity", def->gravity, KEEL_MAX_ACCELERATION));
  TRY(kl_check_range(error, "threads", def->threads, 1, KEEL_MAX_THREADS));
  if (def->lanes != 1 && def->lanes != 4 && def->lanes != 8 && def->lanes != 16)
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "lanes is %u, but must be 1, 4, 8 or 16", def->lanes);
  if (!find_kernels(def->lanes))
    return kl_fail(error, KEEL_UNSUPPORTED, "lanes is %u, but this processor has %s %u", def->lanes,
                   def->lanes == 1 ? "only" : "at most", widest_lanes());
#if defined(__wasm__) && !defined(_REENTRANT)
  if (def->threads > 1 && !def->tasks.run)
    return kl_fail(error, KEEL_UNSUPPORTED, "threads is %u, but this WebAssembly build has only one", def->threads);
#endif
  if (!def->allocator.allocate || !def->allocator.release)
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "allocator needs both its functions");
  return KEEL_OK;
}

static bool start(KeelWorld *world, const KeelWorldDef *def) {
  KeelTasks tasks = def->tasks;
  if (!tasks.run && def->threads > 1) {
    world->pool = kl_pool_create(&world->memory, def->threads);
    if (!world->pool) return false;
    tasks = (KeelTasks){kl_pool_run, world->pool};
  }
  State *state = &world->state;
  if (!kl_team_init(&world->memory, &world->team, tasks, def->threads) || !kl_state_init(&world->memory, state))
    return false;
  state->globals = (Globals){.rate = def->rate, .sleep_allowed = def->sleep};
  state->spaces.ambience[ROOT_SPACE].gravity = snap3(def->gravity);
  state->spaces.space[ROOT_SPACE].inertia_settings = kl_inertia_settings(keel_frame_inertia());
  return true;
}

KeelWorld *keel_world_create(const KeelWorldDef *def, KeelError *error) {
  USE_OUR_FLOAT_MODE;
  KeelWorldDef chosen = def ? *def : keel_world_def();
  const Kernels *kernels = check_def(&chosen, error) == KEEL_OK ? find_kernels(chosen.lanes) : NULL;
  if (!kernels) return NULL;
  Memory memory = {.allocator = chosen.allocator};
  KeelWorld *world = kl_allocate(&memory, sizeof *world);
  if (world) {
    *world = (KeelWorld){.broad.forest.descend = kernels->descend, .kernels = kernels, .memory = memory};
    kl_lock_init(&world->readers.lock);
    if (start(world, &chosen)) return world;
  }
  keel_world_destroy(world);
  kl_fail(error, KEEL_OUT_OF_MEMORY, "out of memory or threads for a world");
  return NULL;
}

KeelStatus keel_world_reserve(KeelWorld *world, size_t bodies, size_t shapes) {
  TRY(edit_world(world));
  TRY(kl_reserve_rows(world, &world->state.bodies.table, bodies, "bodies"));
  return kl_reserve_rows(world, &world->state.shapes.table, shapes, "shapes");
}

void keel_world_trim(KeelWorld *world) {
  if (!world) return;
  outdate_queries(world);
  for (int kind = 0; kind < WATCHER_KINDS; kind++)
    if (world->watchers[kind] && world->watchers[kind]->trim) world->watchers[kind]->trim(world);
  kl_broad_release(&world->broad, &world->memory);
  kl_atlas_release(&world->atlas, &world->memory);
  kl_plan_release(&world->plan, &world->memory);
  RELEASE(&world->memory, world->scratch);
  kl_release_events(&world->events, &world->memory);
  RELEASE(&world->memory, world->breaks);
  RELEASE(&world->memory, world->directory.cells);
  world->directory.whole = false;
}

void keel_world_destroy(KeelWorld *world) {
  if (!world) return;
  for (int kind = 0; kind < WATCHER_KINDS; kind++) {
    if (world->watchers[kind]) world->watchers[kind]->destroy(world);
    world->watchers[kind] = NULL;
  }
  keel_world_trim(world);
  Memory memory = world->memory;
  kl_lock_destroy(&world->readers.lock);
  kl_pool_destroy(&memory, world->pool);
  kl_team_release(&memory, &world->team);
  kl_state_release(&memory, &world->state);
  kl_release(&memory, world, sizeof *world);
}

const KeelError *keel_world_error(const KeelWorld *world) {
  static const KeelError no_world = {KEEL_INVALID_ARGUMENT, "world is null"};
  return world ? &world->error : &no_world;
}

uint64_t keel_world_step_count(const KeelWorld *world) { return world ? world->state.globals.steps : 0; }

KeelStatus keel_world_set_step_count(KeelWorld *world, uint64_t count) {
  TRY(check_not_replaying(world));
  TRY(edit_world(world));
  TRY(kl_check_range(&world->error, "count", (double)count, 0, KEEL_MAX_STEP_COUNT));
  world->state.globals.steps = count;
  return KEEL_OK;
}

KeelStatus keel_world_get_def(const KeelWorld *world, KeelWorldDef *def) {
  if (!world || !def) return KEEL_INVALID_ARGUMENT;
  *def = (KeelWorldDef){.rate = world->state.globals.rate,
                        .gravity = world->state.spaces.ambience[ROOT_SPACE].gravity,
                        .sleep = world->state.globals.sleep_allowed,
                        .lanes = world->kernels->gauge.lanes,
                        .threads = world->team.size,
                        .allocator = world->memory.allocator,
                        .tasks = world->pool ? (KeelTasks){0} : world->team.tasks};
  return KEEL_OK;
}

KeelStatus keel_world_set_gravity(KeelWorld *world, KeelVec3 gravity) {
  USE_OUR_FLOAT_MODE;
  TRY(edit_stamped(world));
  TRY(check_vector(&world->error, "gravity", gravity, KEEL_MAX_ACCELERATION));
  Spaces *spaces = &world->state.spaces;
  spaces->stirred[ROOT_SPACE] |= !same3(gravity, spaces->ambience[ROOT_SPACE].gravity);
  spaces->ambience[ROOT_SPACE].gravity = snap3(gravity);
  EACH_BIT (space, spaces->physical, spaces->table.census.rows) bit_set(spaces->lively, space);
  return KEEL_OK;
}

KeelStatus keel_world_allow_sleep(KeelWorld *world, bool allowed) {
  TRY(edit_world(world));
  State *state = &world->state;
  if (!allowed && state->globals.sleep_allowed)
    for (uint32_t body = 1; body < state->bodies.table.census.rows; body++) kl_wake(state, &world->plan, body);
  state->globals.sleep_allowed = allowed;
  return KEEL_OK;
}

const KeelBody *keel_world_moved_bodies(const KeelWorld *world, size_t *count) {
  if (count) *count = world && world->stepped ? world->plan.awake.count : 0;
  return world ? world->plan.awake.items : NULL;
}

// Each frame has one hull.
static uint32_t count_bodies(const State *state) {
  return state->bodies.table.census.live - state->spaces.table.census.live;
}

size_t keel_world_get_bodies(const KeelWorld *world, KeelBody *handles, size_t capacity) {
  if (!world) return 0;
  const Bodies *bodies = &world->state.bodies;
  for (uint32_t body = 1, written = 0; handles && written < capacity && body < bodies->table.census.rows; body++)
    if (table_has(&bodies->table, body) && !body_is(bodies, body, BODY_HULL))
      handles[written++].value = table_handle(&bodies->table, body);
  return count_bodies(&world->state);
}

const char *keel_stage_name(KeelStage stage) {
  static const char *const names[KEEL_STAGE_COUNT] = {"forecast", "pairs",     "contacts", "islands",
                                                      "solve",    "crossings", "sleep",    "frames"};
  return (unsigned)stage < KEEL_STAGE_COUNT ? names[stage] : "unknown";
}

KeelStatus keel_world_get_profile(const KeelWorld *world, KeelProfile *profile) {
  if (!world || !profile) return KEEL_INVALID_ARGUMENT;
  const State *state = &world->state;
  *profile = world->profile;
  profile->bodies = count_bodies(state);
  profile->shapes = state->shapes.table.census.live - (uint32_t)state->globals.volumes;
  profile->frames = state->spaces.table.census.live;
  profile->pairs = state->contacts.table.census.live;
  Lock *lock = (Lock *)&world->readers.lock; // a query may be growing the trees
  kl_lock(lock);
  profile->bytes = world->memory.bytes;
  profile->peak_bytes = world->memory.peak_bytes;
  profile->allocations = world->memory.allocations;
  kl_unlock(lock);
  return KEEL_OK;
}
