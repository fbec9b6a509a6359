// The keys of new pairs, as the workers of a search gather them.
#pragma once

#include "collision/broad.h"

#include <stdatomic.h>
#include <string.h>

typedef struct Search {
  Broad *broad;
  const State *state;
  Sieves sieves;
  bool contents_too;      // see kl_search_borders
  _Atomic uint64_t found; // goes on counting when `new_pairs` is full
} Search;

// One worker's, until it hands them in.
typedef struct Haul {
  Search *search;
  uint32_t count;
  uint64_t keys[64];
} Haul;

static inline void haul_hand_in(Haul *haul) {
  Broad *broad = haul->search->broad;
  uint64_t first = atomic_fetch_add_explicit(&haul->search->found, haul->count, memory_order_relaxed);
  if (haul->count && first + haul->count <= broad->new_pairs.capacity)
    memcpy(broad->new_pairs.items + first, haul->keys, haul->count * sizeof *haul->keys);
  haul->count = 0;
}

static inline bool haul_knows(const Haul *haul, uint32_t shape, uint32_t other) {
  return key_set_has(&haul->search->broad->pairs, pair_key(shape, other));
}

static inline void haul_add(Haul *haul, uint32_t shape, uint32_t other) {
  haul->keys[haul->count++] = pair_key(shape, other);
  if (haul->count == COUNT_OF(haul->keys)) haul_hand_in(haul);
}

// border.c
// Adds the pairs that span spaces, for the bodies in some words of their bits. It may find one twice.
void kl_search_borders(Haul *haul, Span words, bool contents_too);
// Whether some carrier at a border is not searching, so that its contents must do so themselves.
bool kl_some_border_rests(const State *state);
