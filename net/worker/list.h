// Arrays that grow, and bytes that are written and read in order.
#pragma once

#include "message.h"

#include <stdlib.h>
#include <string.h>

// Records go to and from bytes as they lie in memory, so they hold no padding.
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "workers speak little-endian");

#define LIST(Item)                                                                                                     \
  struct {                                                                                                             \
    Item *items;                                                                                                       \
    size_t count, capacity;                                                                                            \
  }

// Each of these three gives a status. Room is for so many in all.
#define ROOM(list, needed)                                                                                             \
  ((needed) <= (list).capacity ? KEEL_OK                                                                               \
                               : kw_list_grow((void *)&(list).items, &(list).capacity, needed, sizeof *(list).items))
#define RESIZE(list, size)                                                                                             \
  (KeelStatus)(ROOM(list, size) == KEEL_OK ? ((list).count = (size), KEEL_OK) : KEEL_OUT_OF_MEMORY)
#define APPEND(list, ...)                                                                                              \
  (KeelStatus)(ROOM(list, (list).count + 1) == KEEL_OK ? ((list).items[(list).count++] = (__VA_ARGS__), KEEL_OK)       \
                                                       : KEEL_OUT_OF_MEMORY)

// NOLINTBEGIN(bugprone-macro-parentheses)
#define EACH(item, list)                                                                                               \
  for (__typeof__(*(list).items) *item = (list).items; item && item < (list).items + (list).count; item++)
// NOLINTEND(bugprone-macro-parentheses)

#define SORT(list, compare) ((list).count ? qsort((list).items, (list).count, sizeof *(list).items, compare) : (void)0)

// -1, 0 or 1, for comparisons.
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

KeelStatus kw_list_grow(void *items_pointer, size_t *capacity, size_t needed, size_t item_size);

typedef LIST(uint8_t) Bytes;
typedef LIST(uint64_t) Ids;

KeelStatus kw_put(Bytes *bytes, const void *data, size_t size);

#define PUT_ALL(bytes, list) kw_put(bytes, (list).items, (list).count * sizeof *(list).items)

typedef struct Reader {
  const uint8_t *at;
  size_t left;
} Reader;

// KEEL_BAD_DATA if too few are left.
KeelStatus kw_take(Reader *reader, void *data, size_t size);

// Replaces the list's items with the next so many. A count that the bytes cannot hold takes no memory.
#define TAKE_ALL(reader, list, wanted)                                                                                 \
  ((wanted) > (reader)->left / sizeof *(list).items ? KEEL_BAD_DATA                                                    \
   : RESIZE(list, wanted) != KEEL_OK                ? KEEL_OUT_OF_MEMORY                                               \
                                     : kw_take(reader, (list).items, (list).count * sizeof *(list).items))

// Mixes a number into a hash. It is the finisher of Vigna's SplitMix64.
static inline uint64_t mix(uint64_t hash, uint64_t number) {
  hash += number + UINT64_C(0x9e3779b97f4a7c15);
  hash = (hash ^ hash >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
  hash = (hash ^ hash >> 27) * UINT64_C(0x94d049bb133111eb);
  return hash ^ hash >> 31;
}

// From numbers other than 0 to places in a list.
typedef struct Index {
  struct Slot {
    uint64_t key;
    size_t place;
  } *slots;
  size_t count, capacity;
} Index;

#define NOWHERE SIZE_MAX

size_t kw_index_find(const Index *index, uint64_t key);
KeelStatus kw_index_set(Index *index, uint64_t key, size_t place); // cannot fail for a key that is there
void kw_index_remove(Index *index, uint64_t key);
void kw_index_empty(Index *index);
