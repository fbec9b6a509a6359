// 64-bit keys: making them from bytes, a hash set of them, and sorting.
#pragma once

#include "base/memory.h"

// Open addressing with linear probing, at most two thirds full. Zero marks an empty cell, and is no key.
typedef struct KeySet {
  uint64_t *cells;
  uint32_t capacity;
} KeySet;

// Makes room for `count` keys in all.
MUST_USE bool kl_key_set_reserve(Memory *memory, KeySet *set, uint32_t count);
void kl_key_set_release(Memory *memory, KeySet *set);
void kl_key_set_clear(KeySet *set);

// The key must be in the set.
void kl_key_set_remove(KeySet *set, uint64_t key);

// Fibonacci hashing.
static inline uint32_t key_home(const KeySet *set, uint64_t key) {
  return (uint32_t)(((key ^ key >> 29) * 0x9e3779b97f4a7c15 >> 32) * set->capacity >> 32);
}

static inline uint32_t key_cell_after(const KeySet *set, uint32_t at) { return at + 1 < set->capacity ? at + 1 : 0; }

// The cell that holds the key, or the empty one where it would go.
static inline uint64_t *key_cell(const KeySet *set, uint64_t key) {
  uint32_t at = key_home(set, key);
  while (set->cells[at] && set->cells[at] != key) at = key_cell_after(set, at);
  return &set->cells[at];
}

static inline bool key_set_has(const KeySet *set, uint64_t key) { return set->capacity && *key_cell(set, key); }

static inline void key_set_prefetch(const KeySet *set, uint64_t key) {
  if (set->capacity) __builtin_prefetch(&set->cells[key_home(set, key)]);
}

// There must be room.
static inline void key_set_add(KeySet *set, uint64_t key) { *key_cell(set, key) = key; }

// Sorts into rising order. `spare` has room for as many keys.
void kl_sort_keys(uint64_t *keys, uint64_t *spare, uint32_t count);

// XXH64; see hash.c.
uint64_t kl_hash_bytes(const void *bytes, size_t size, uint64_t seed);
