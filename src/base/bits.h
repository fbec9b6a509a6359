// Sets of rows, one bit each. Walking one visits rows in rising order, whatever order they were added in.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Span {
  uint32_t begin, end;
} Span;

static inline uint32_t span_length(Span span) { return span.end - span.begin; }

static inline uint32_t words_for(uint32_t rows) { return (rows + 63) / 64; }
static inline bool bit_test(const uint64_t *bits, uint32_t row) { return bits[row / 64] >> row % 64 & 1; }
static inline void bit_set(uint64_t *bits, uint32_t row) { bits[row / 64] |= (uint64_t)1 << row % 64; }
static inline void bit_clear(uint64_t *bits, uint32_t row) { bits[row / 64] &= ~((uint64_t)1 << row % 64); }

static inline void bit_set_if(uint64_t *bits, uint32_t row, bool on) { bits[row / 64] |= (uint64_t)on << row % 64; }

// For bits that several threads may set at once.
static inline void bit_set_shared(uint64_t *bits, uint32_t row) { // NOLINT(readability-non-const-parameter)
  uint64_t bit = (uint64_t)1 << row % 64;
  if (!(__atomic_load_n(&bits[row / 64], __ATOMIC_RELAXED) & bit))
    __atomic_fetch_or(&bits[row / 64], bit, __ATOMIC_RELAXED);
}

// The builtin would be a call, since not every processor that we run on has an instruction for it.
static inline uint32_t count_bits(uint64_t word) {
  word -= word >> 1 & 0x5555555555555555;
  word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
  return (uint32_t)(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

// The first of these words that is not zero, or their end.
__attribute__((pure)) uint32_t kl_first_used_word(const uint64_t *bits, Span words);

// Of the rows that are in both sets.
__attribute__((pure)) uint32_t kl_count_common(const uint64_t *bits, const uint64_t *others, uint32_t rows);
static inline uint32_t bits_count(const uint64_t *bits, uint32_t rows) { return kl_count_common(bits, bits, rows); }

typedef struct BitCursor {
  const uint64_t *bits;
  Span words;    // those not yet read
  uint64_t rest; // of the word before them
} BitCursor;

static inline BitCursor bit_cursor(const uint64_t *bits, Span words) { return (BitCursor){bits, words, 0}; }

// The next row, or 0 after the last: row 0 is in no set.
static inline uint32_t bit_next(BitCursor *cursor) {
  while (!cursor->rest) {
    if (cursor->words.begin == cursor->words.end) return 0;
    cursor->rest = cursor->bits[cursor->words.begin++];
    if (!cursor->rest) cursor->words.begin = kl_first_used_word(cursor->bits, cursor->words);
  }
  uint32_t row = (cursor->words.begin - 1) * 64 + (uint32_t)__builtin_ctzll(cursor->rest);
  cursor->rest &= cursor->rest - 1;
  return row;
}

// Words of a set, and how many of its rows come before them.
typedef struct Slice {
  Span words;
  uint32_t before;
} Slice;

// Cuts the `total` rows that are in both sets into slices of about one size.
void kl_slice_bits(const uint64_t *bits, const uint64_t *others, uint32_t rows, uint32_t total, Slice *slices,
                   uint32_t count);

// The body may clear the bit of `row`.
#define EACH_BIT(row, bits, rows) EACH_BIT_IN (row, bits, ((Span){0, words_for(rows)}))
#define EACH_BIT_IN(row, bits, words)                                                                                  \
  for (BitCursor row##_cursor = bit_cursor(bits, words), *row##_once = &row##_cursor; row##_once; row##_once = NULL)   \
    for (uint32_t row; ((row) = bit_next(row##_once));)
