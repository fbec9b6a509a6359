// The wide stages at one width. A world picks its table when it is made.
#pragma once

#include "collision/descent.h"
#include "collision/sieve.h"
#include "solver/batch.h"

enum { MOST_LANES = 16 };

typedef struct Kernels {
  Gauge gauge; // first, so that its address is the table's
  uint32_t (*find_disturbed)(const State *state, const uint32_t *bodies, uint32_t count);
  void (*forecast)(State *state, Span words);
  Descent *descend;
  Sieves sieves;
  Tidings (*collide)(State *state, Span words);
  void (*apply_fields)(State *state, const uint32_t *bodies, uint32_t count);
  void (*float_bodies)(State *state, const uint32_t *bodies, uint32_t count);
  uint64_t (*scratch_size)(const Batch *batch);
  void (*solve)(State *state, Batch *batch, void *scratch, Worker *worker, Outcome *outcome);
} Kernels;

extern const Kernels kl_kernels_1, kl_kernels_4, kl_kernels_8, kl_kernels_16;
