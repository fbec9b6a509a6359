// The thread pool that a world uses when the host supplies no task system.
#pragma once

#include "base/memory.h"

typedef struct Pool Pool;

// Starts `threads` - 1 threads, since the caller is one too. Returns null if memory or threads run out.
Pool *kl_pool_create(Memory *memory, uint32_t threads);
void kl_pool_destroy(Memory *memory, Pool *pool);

// A KeelTasks.run, but for one liberty that a Team allows: a thread that turns up after the caller has finished the job
// skips it. So the caller never waits for a thread to wake.
void kl_pool_run(void *context, KeelJob *job, void *data, uint32_t count);
