// Sharing loops among threads.
//
// Every worker runs the same function, which is a sequence of EACH_SHARE loops. A loop hands out blocks of its range,
// and ends for a worker only when all blocks are done. Nobody waits for a worker that has not arrived, only for blocks
// in hand, so one worker alone can do everything and a host may run them in any order. Because a worker may arrive
// late, whatever decides the loops and their ranges must stay constant while the team runs.
#pragma once

#include "base/bits.h"
#include "base/memory.h"

typedef struct Desk Desk;

typedef struct Team {
  KeelTasks tasks;
  uint32_t size;
  Desk *desks;
} Team;

typedef struct Worker {
  Desk *desks;
  uint32_t index, team_size;
  uint32_t sharers;  // among how many of the team the loops are dealt; all must set it alike, between loops
  uint32_t loop;     // the number of the current or last loop
  bool in_loop;      // whether it has begun one that has not ended
  bool impatient;    // in the last loop it found the desk of a worker that had not arrived
  uint32_t desk;     // where it is taking blocks, counted from its own
  uint32_t finished; // blocks that it has taken in this loop
  uint64_t goal;     // blocks in all loops so far
} Worker;

// What a stage of the step has to work with.
typedef struct Workplace {
  Memory *memory;
  Scratch *scratch;
  const Team *team;
} Workplace;

typedef void TeamJob(void *data, Worker *worker);

MUST_USE bool kl_team_init(Memory *memory, Team *team, KeelTasks tasks, uint32_t size);
void kl_team_release(Memory *memory, Team *team);

// One worker for each `share` of work, which is to be enough to repay waking a thread.
static inline uint32_t team_workers(const Team *team, uint64_t work, uint32_t share) {
  uint64_t workers = work / share;
  return workers < 1 ? 1 : workers > team->size ? team->size : (uint32_t)workers;
}

void kl_team_run(const Team *team, uint32_t workers, TeamJob *job, void *data);

// For running the same function on one thread, inside or outside a team.
static inline Worker lone_worker(void) { return (Worker){.team_size = 1}; }

bool kl_team_take(Worker *worker, uint32_t count, uint32_t grain, Span *span);

static inline bool worker_take(Worker *worker, uint32_t count, uint32_t grain, Span *span) {
  if (worker->team_size > 1) return kl_team_take(worker, count, grain, span);
  *span = (Span){0, count};
  worker->in_loop = !worker->in_loop;
  return worker->in_loop;
}

// Covers [0, count) in spans that begin at multiples of `grain`. The body must not leave the loop early.
#define EACH_SHARE(span, worker, count, grain) for (Span span; worker_take(worker, count, grain, &(span));)

// The same for the words of a set of rows. A worker may write its own words of any such set.
#define EACH_WORDS(words, worker, rows)                                                                                \
  EACH_SHARE (words, worker, words_for(rows), words_for(rows) / (BLOCKS_OF_WORDS * (worker)->team_size) + 1)
enum { BLOCKS_OF_WORDS = 6 }; // for each worker

// One at a time.
#define EACH_TASK(task, worker, count)                                                                                 \
  EACH_SHARE (task##_span, worker, count, 1)                                                                           \
    for (uint32_t task = task##_span.begin; (task) < task##_span.end; (task)++)
