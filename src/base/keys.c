// 64-bit keys: a hash set of them, and sorting.
#include "base/keys.h"

#include <string.h>

bool kl_key_set_reserve(Memory *memory, KeySet *set, uint32_t count) {
  if (count <= set->capacity / 3 * 2) return true;
  KeySet grown = {.capacity = 2 * count + 64};
  grown.cells = kl_allocate(memory, (uint64_t)grown.capacity * sizeof *grown.cells);
  if (!grown.cells) return false;
  kl_key_set_clear(&grown);
  for (uint32_t i = 0; i < set->capacity; i++)
    if (set->cells[i]) key_set_add(&grown, set->cells[i]);
  kl_key_set_release(memory, set);
  *set = grown;
  return true;
}

void kl_key_set_release(Memory *memory, KeySet *set) {
  kl_release(memory, set->cells, (uint64_t)set->capacity * sizeof *set->cells);
  *set = (KeySet){0};
}

void kl_key_set_clear(KeySet *set) {
  if (set->cells) memset(set->cells, 0, set->capacity * sizeof *set->cells);
}

void kl_key_set_remove(KeySet *set, uint64_t key) {
  uint32_t hole = (uint32_t)(key_cell(set, key) - set->cells);
  // Later keys of the run move back into the hole, unless that would put them before their home. Where the run wraps
  // round, so do the differences.
  for (uint32_t at = key_cell_after(set, hole); set->cells[at]; at = key_cell_after(set, at)) {
    if (at - key_home(set, set->cells[at]) < at - hole) continue;
    set->cells[hole] = set->cells[at];
    hole = at;
  }
  set->cells[hole] = 0;
}

static void insertion_sort(uint64_t *keys, uint32_t count) {
  for (uint32_t i = 1; i < count; i++) {
    uint64_t key = keys[i];
    uint32_t at = i;
    for (; at && keys[at - 1] > key; at--) keys[at] = keys[at - 1];
    keys[at] = key;
  }
}

// A radix sort, since qsort may allocate. It skips the bytes in which all keys agree, which is most of them.
void kl_sort_keys(uint64_t *keys, uint64_t *spare, uint32_t count) {
  if (count < 48) {
    insertion_sort(keys, count);
    return;
  }
  uint64_t differing = 0, *from = keys, *to = spare;
  for (uint32_t i = 1; i < count; i++) differing |= keys[i] ^ keys[0];
  for (int shift = 0; shift < 64; shift += 8) {
    if (!(differing >> shift & 255)) continue;
    uint32_t starts[257] = {0};
    for (uint32_t i = 0; i < count; i++) starts[(from[i] >> shift & 255) + 1]++;
    for (int digit = 1; digit < 256; digit++) starts[digit] += starts[digit - 1];
    for (uint32_t i = 0; i < count; i++) to[starts[from[i] >> shift & 255]++] = from[i];
    uint64_t *sorted = to;
    to = from;
    from = sorted;
  }
  if (from != keys) memcpy(keys, from, count * sizeof *keys);
}
