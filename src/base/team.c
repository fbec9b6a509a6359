// Sharing loops among threads.
#include "base/team.h"

#include "base/float_mode.h"
#include "base/system.h"

#include <stdatomic.h>

// A worker's desk holds a fixed share of each loop, so that the same data keeps meeting the same core's cache. The
// counter is the loop's number above the count of blocks taken. One more desk, the last, counts the blocks finished.
struct Desk {
  _Alignas(CACHE_LINE) _Atomic uint64_t counter;
};

// The turns that a worker waits before it takes another's blocks, about 2 microseconds. Even a look at a desk slows its
// owner, and a block that changes hands drags its data from one cache to another and back.
enum { PATIENCE = 128 };

typedef struct Launch {
  Desk *desks;
  uint32_t workers;
  TeamJob *job;
  void *data;
} Launch;

bool kl_team_init(Memory *memory, Team *team, KeelTasks tasks, uint32_t size) {
  *team = (Team){tasks, size, kl_allocate(memory, (size + 1) * sizeof(Desk))};
  return team->desks;
}

void kl_team_release(Memory *memory, Team *team) { kl_release(memory, team->desks, (team->size + 1) * sizeof(Desk)); }

static void work(void *data, uint32_t index) {
  USE_OUR_FLOAT_MODE;
  const Launch *launch = data;
  Worker worker = {.desks = launch->desks, .index = index, .team_size = launch->workers, .sharers = launch->workers};
  launch->job(launch->data, &worker);
}

void kl_team_run(const Team *team, uint32_t workers, TeamJob *job, void *data) {
  Launch launch = {team->desks, workers, job, data};
  if (workers == 1) {
    work(&launch, 0);
    return;
  }
  for (uint32_t i = 0; i <= workers; i++) atomic_store_explicit(&team->desks[i].counter, 0, memory_order_relaxed);
  team->tasks.run(team->tasks.context, work, &launch, workers);
}

static bool take_from(Desk *desk, uint32_t loop, Span blocks, uint32_t *block) {
  uint64_t start = (uint64_t)loop << 32, seen = atomic_load_explicit(&desk->counter, memory_order_relaxed);
  for (;;) {
    uint64_t taken = seen < start ? 0 : seen - start;
    if (taken >= span_length(blocks)) return false;
    *block = blocks.begin + (uint32_t)taken;
    if (atomic_compare_exchange_weak_explicit(&desk->counter, &seen, start + taken + 1, memory_order_relaxed,
                                              memory_order_relaxed))
      return true;
  }
}

// Adds the worker's blocks to those finished, and waits up to `patience` turns for the rest.
static bool await_others(Worker *worker, uint64_t patience) {
  _Atomic uint64_t *finished = &worker->desks[worker->team_size].counter;
  if (worker->finished) atomic_fetch_add_explicit(finished, worker->finished, memory_order_release);
  worker->finished = 0;
  for (uint32_t turns = 0; atomic_load_explicit(finished, memory_order_acquire) < worker->goal; relax(&turns))
    if (!patience--) return false;
  return true;
}

bool kl_team_take(Worker *worker, uint32_t count, uint32_t grain, Span *span) {
  if (!count) return false;
  uint32_t size = worker->sharers < worker->team_size ? worker->sharers : worker->team_size;
  uint64_t blocks = (count + grain - 1) / grain;
  if (!worker->in_loop) {
    worker->in_loop = true;
    worker->loop++;
    worker->desk = 0;
    worker->goal += blocks;
  }
  // One that has no desk in this loop must still be able to do it all.
  bool has_desk = worker->index < size;
  if (!worker->desk && !has_desk && await_others(worker, worker->impatient ? 0 : 16 * PATIENCE)) worker->desk = size;
  while (worker->desk < size) {
    uint32_t owner = (worker->index + worker->desk) % size, block;
    Span owned = {(uint32_t)((blocks * owner + size - 1) / size), (uint32_t)((blocks * (owner + 1) + size - 1) / size)};
    if (take_from(&worker->desks[owner], worker->loop, owned, &block)) {
      *span = (Span){block * grain, block + 1 == blocks ? count : (block + 1) * grain};
      worker->finished++;
      worker->impatient |= owner != worker->index && block == owned.begin;
      return true;
    }
    if (worker->desk++) continue;
    if (await_others(worker, worker->impatient ? 0 : PATIENCE)) break;
    worker->impatient = false;
  }
  await_others(worker, UINT64_MAX);
  worker->in_loop = false;
  return false;
}
