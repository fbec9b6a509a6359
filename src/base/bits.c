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
