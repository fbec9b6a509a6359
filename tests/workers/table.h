// Workers in one process that share a world of runners. Each runner is checked at each step: it is where it should be,
// and no other worker has stepped it.
#pragma once

#include "support/build.h"
#include "support/heap.h"

#include <keel/worker.h>

enum { SEATS = 3, RUNNERS = 24, MOST_STEPS = 8192 };

typedef struct Seat {
  KeelWorld *world;
  KeelWorker *worker; // null if the seat is empty, or the worker starved as it was made
  Heap *heap;         // of a worker that may run out of memory
  bool has_starved;
  uint64_t trades;
} Seat;

typedef struct Table {
  char world_name[32];
  Seat seats[SEATS];
  int names_used;
  uint8_t claims[MOST_STEPS][RUNNERS + 1];
} Table;

extern const char *nats_url;

double seconds_now(void);
void doze(double seconds);

// `heap` may be null, and the worker must then not fail.
KeelWorld *build_track(Heap *heap);
void sit_down(Table *table, Seat *seat, Heap *heap);
void crash(Seat *seat);

// Returns whether the worker has just given or taken bodies.
bool run_once(Table *table, Seat *seat, KeelTurn *turn);

bool has_all_runners(const Seat *seat);

// Has all but the first leave, and runs until that has everything.
void gather(Table *table);

void check_sparks(const KeelWorld *world);
