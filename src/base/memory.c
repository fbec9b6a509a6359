// Counted allocation through the host's allocator, and arrays that grow.
#include "base/memory.h"

#include "base/system.h"

#include <string.h>

KeelAllocator kl_system_allocator(void) { return (KeelAllocator){kl_system_allocate, kl_system_release, NULL}; }

static void count_bytes(Memory *memory, uint64_t size) {
  memory->allocations++;
  memory->bytes += size;
  if (memory->bytes > memory->peak_bytes) memory->peak_bytes = memory->bytes;
}

void *kl_allocate(Memory *memory, uint64_t size) {
  size = whole_lines(size);
  void *block = size <= PTRDIFF_MAX ? memory->allocator.allocate(memory->allocator.context, size, CACHE_LINE) : NULL;
  if (block) count_bytes(memory, size);
  return block;
}

void *kl_stretch(Memory *memory, void *block, uint64_t size, uint64_t longer) {
  size = whole_lines(size), longer = whole_lines(longer);
  if (!block || memory->allocator.allocate != kl_system_allocate || longer > PTRDIFF_MAX) return NULL;
  block = kl_system_stretch(block, size, longer);
  if (block) count_bytes(memory, longer - size);
  return block;
}

void kl_release(Memory *memory, void *block, uint64_t size) {
  if (!block) return;
  size = whole_lines(size);
  memory->bytes -= size;
  memory->allocator.release(memory->allocator.context, block, size);
}

bool kl_array_grow(Memory *memory, void *items_pointer, uint32_t *capacity, uint32_t count, uint64_t needed,
                   size_t item_size) {
  uint64_t grown = grown_capacity(*capacity, needed);
  if (grown > UINT32_MAX) return false;
  void *old;
  memcpy((void *)&old, items_pointer, sizeof old);
  void *fresh = kl_stretch(memory, old, (uint64_t)*capacity * item_size, grown * item_size);
  if (!fresh) {
    fresh = kl_allocate(memory, grown * item_size);
    if (!fresh) return false;
    if (count) memcpy(fresh, old, count * item_size);
    kl_release(memory, old, (uint64_t)*capacity * item_size);
  }
  memcpy(items_pointer, (void *)&fresh, sizeof fresh);
  *capacity = (uint32_t)grown;
  return true;
}

void *kl_take_scratch(Memory *memory, Scratch *scratch, uint64_t size) {
  return RESERVE(memory, *scratch, size / sizeof(Line) + 1) ? scratch->items : NULL;
}
