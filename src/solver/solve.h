// The solver's entry points.
#pragma once

#include "lanes/lanes.h"
#include "solver/batch.h"

uint64_t WIDE(kl_scratch_size)(const Batch *batch);

// Takes a batch through one step, alone or as one of a team. `scratch` is aligned to a cache line.
void WIDE(kl_solve)(State *state, Batch *batch, void *scratch, Worker *worker, Outcome *outcome);
