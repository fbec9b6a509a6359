// Passing over the empty part of a set of rows, which in a large world at rest is nearly all of it.
#include "base/bits.h"

#include <string.h>

uint32_t kl_first_used_word(const uint64_t *bits, Span words) {
  typedef uint64_t Two __attribute__((vector_size(16)));
  if (words.begin == words.end || bits[words.begin]) return words.begin;
  for (Two many[4]; span_length(words) >= 8; words.begin += 8) {
    memcpy(many, bits + words.begin, sizeof many);
    Two any = (many[0] | many[1]) | (many[2] | many[3]);
    if (any[0] | any[1]) break;
  }
  while (words.begin < words.end && !bits[words.begin]) words.begin++;
  return words.begin;
}

uint32_t kl_count_common(const uint64_t *bits, const uint64_t *others, uint32_t rows) {
  uint32_t count = 0;
  for (Span left = {0, words_for(rows)}; (left.begin = kl_first_used_word(bits, left)) < left.end;)
    for (; left.begin < left.end && bits[left.begin]; left.begin++)
      count += count_bits(bits[left.begin] & others[left.begin]);
  return count;
}

void kl_slice_bits(const uint64_t *bits, const uint64_t *others, uint32_t rows, uint32_t total, Slice *slices,
                   uint32_t count) {
  uint32_t word = 0, seen = 0;
  for (uint32_t i = 0; i < count; i++) {
    slices[i] = (Slice){{word, words_for(rows)}, seen};
    if (i + 1 == count) return;
    for (; seen < (uint64_t)total * (i + 1) / count; word++) {
      word = kl_first_used_word(bits, (Span){word, words_for(rows)});
      seen += count_bits(bits[word] & others[word]);
    }
    slices[i].words.end = word;
  }
}
