// Counted allocation through the host's allocator, and arrays that grow.
#pragma once

#include "base/compiler.h"

#include <keel/world.h>

typedef struct Memory {
  KeelAllocator allocator;
  uint64_t bytes, peak_bytes, allocations;
} Memory;

KeelAllocator kl_system_allocator(void);

// Aligned to a cache line, and not cleared. Returns null if the allocator refuses.
MUST_USE void *kl_allocate(Memory *memory, uint64_t size);
void kl_release(Memory *memory, void *block, uint64_t size);

// Lengthens a block, which may move, where the system can do so without a copy. Else returns null and leaves it be.
MUST_USE void *kl_stretch(Memory *memory, void *block, uint64_t size, uint64_t longer);

static inline uint64_t whole_lines(uint64_t size) { return (size + CACHE_LINE - 1) & ~(uint64_t)(CACHE_LINE - 1); }

// More than before by one part in `parts`, which keeps growth linear; or, after a leap, a little more than is needed.
static inline uint64_t grown_by(uint64_t parts, uint64_t capacity, uint64_t needed) {
  uint64_t steady = capacity + capacity / parts, leap = needed + needed / (4 * parts) + 16;
  return steady > leap ? steady : leap;
}

static inline uint64_t grown_capacity(uint64_t capacity, uint64_t needed) { return grown_by(4, capacity, needed); }

#define ARRAY(Item)                                                                                                    \
  struct {                                                                                                             \
    Item *items;                                                                                                       \
    uint32_t count, capacity;                                                                                          \
  }

typedef struct Line {
  _Alignas(CACHE_LINE) char bytes[CACHE_LINE];
} Line;

// Memory that the stages of a step use in turn. Nothing in it outlives a stage.
typedef ARRAY(Line) Scratch;

// Makes room for `needed` items in all, and keeps the first `count`. On failure the array is as it was.
#define RESERVE(memory, array, needed)                                                                                 \
  ((needed) <= (array).capacity ||                                                                                     \
   kl_array_grow(memory, (void *)&(array).items, &(array).capacity, (array).count, needed, sizeof *(array).items))

// Empties the array, then makes room.
#define REFILL(memory, array, needed) (array_empty(&(array).count), RESERVE(memory, array, needed))
static inline void array_empty(uint32_t *count) { *count = 0; }

// Lengthens an array with zeros.
#define EXTEND(memory, array, needed)                                                                                  \
  (RESERVE(memory, array, needed) && array_extend((array).items, &(array).count, needed, sizeof *(array).items))
static inline bool array_extend(void *items, uint32_t *count, uint32_t needed, size_t size) {
  if (needed > *count) __builtin_memset((char *)items + *count * size, 0, (needed - *count) * size), *count = needed;
  return true;
}

// There must be room.
#define PUSH(array, ...) ((array).items[(array).count++] = (__VA_ARGS__))

#define RELEASE(memory, array)                                                                                         \
  (kl_release(memory, (array).items, (uint64_t)(array).capacity * sizeof *(array).items), (array).items = NULL,        \
   (array).count = (array).capacity = 0)

MUST_USE bool kl_array_grow(Memory *memory, void *items_pointer, uint32_t *capacity, uint32_t count, uint64_t needed,
                            size_t item_size);

// Returns null if memory runs out. What the scratch held is lost.
MUST_USE void *kl_take_scratch(Memory *memory, Scratch *scratch, uint64_t size);
