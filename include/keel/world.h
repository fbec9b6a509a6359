// Creating, stepping and destroying a world.
#ifndef KEEL_WORLD_H
#define KEEL_WORLD_H

#include "status.h"

// The host's memory. Keel calls it only from the thread that called Keel. `size` is a multiple of `alignment`.
typedef struct KeelAllocator {
  void *(*allocate)(void *context, size_t size, size_t alignment); // returns null if it cannot
  void (*release)(void *context, void *memory, size_t size);
  void *context;
} KeelAllocator;

typedef void KeelJob(void *data, uint32_t worker);

// The host's task system. `run` calls job(data, worker) once for each worker from 0 to count - 1, and returns when all
// have returned. Any order and any degree of concurrency will do, even one after another on the calling thread.
typedef struct KeelTasks {
  void (*run)(void *context, KeelJob *job, void *data, uint32_t count);
  void *context;
} KeelTasks;

typedef struct KeelWorldDef {
  double rate;      // steps per second; 60
  KeelVec3 gravity; // in the root space; (0, -9.81, 0)
  bool sleep;       // whether bodies may sleep; true
  uint32_t lanes;   // 1, 4, 8 or 16; the widest that this processor has. Results do not depend on it.
  uint32_t threads; // the caller's included; one for each core that the process may use. Results do not depend on it.
  KeelAllocator allocator; // the C library's
  KeelTasks tasks;         // a null `run`, the default, gives the world a thread pool of its own
} KeelWorldDef;

KEEL_API KeelWorldDef keel_world_def(void);

// Whether this processor and build can run `lanes` lanes.
KEEL_API bool keel_lanes_supported(uint32_t lanes);

// `def` may be null for the defaults. On failure returns null and fills `error`, which may be null.
KEEL_API KeelWorld *keel_world_create(const KeelWorldDef *def, KeelError *error);

// Frees the world and all that is in it. Does nothing to null.
KEEL_API void keel_world_destroy(KeelWorld *world);

// The most recent failure. A call that succeeds leaves it as it was. The refusal of a null handle also quotes the
// failure before it, so one look after building a level finds why a body was not made.
KEEL_API const KeelError *keel_world_error(const KeelWorld *world);

// Advances by 1 / rate seconds. After KEEL_OUT_OF_MEMORY nothing has moved, and calling again gives the result that
// the first call would have given.
KEEL_API KeelStatus keel_world_step(KeelWorld *world);

// The number of steps taken.
KEEL_API uint64_t keel_world_step_count(const KeelWorld *world);

// Sets that count, and with it the phase of the waves, to agree with another process's. Nothing moves.
KEEL_API KeelStatus keel_world_set_step_count(KeelWorld *world, uint64_t count);

#define KEEL_MAX_STEP_COUNT 9007199254740991 // so that a double holds it

// The world's settings as they stand.
KEEL_API KeelStatus keel_world_get_def(const KeelWorld *world, KeelWorldDef *def);

KEEL_API KeelStatus keel_world_set_gravity(KeelWorld *world, KeelVec3 gravity);

// Forbidding sleep wakes every body.
KEEL_API KeelStatus keel_world_allow_sleep(KeelWorld *world, bool allowed);

// The bodies that were awake in the last step, and so may have moved within their space. Cargo that sleeps in a moving
// carrier is not among them. The array lasts until the next step, restore or trim; a body destroyed since is stale.
KEEL_API const KeelBody *keel_world_moved_bodies(const KeelWorld *world, size_t *count);

// Writes the handles of up to `capacity` bodies, in a fixed order, and returns how many the world has.
KEEL_API size_t keel_world_get_bodies(const KeelWorld *world, KeelBody *bodies, size_t capacity);

// Makes room for so many more bodies and shapes, which is much quicker than growing as they come.
KEEL_API KeelStatus keel_world_reserve(KeelWorld *world, size_t bodies, size_t shapes);

// Frees the trees and working memory that the next step can rebuild. No result changes.
KEEL_API void keel_world_trim(KeelWorld *world);

#endif
