// The one hash of bytes: Yann Collet's XXH64, from its specification. Files hold it, so it can never change.
#include "base/keys.h"

#include <string.h>

static const uint64_t PRIME[] = {0x9e3779b185ebca87, 0xc2b2ae3d27d4eb4f, 0x165667b19e3779f9, 0x85ebca77c2b2ae63,
                                 0x27d4eb2f165667c5};

static uint64_t turn(uint64_t word, int bits) { return word << bits | word >> (64 - bits); }
static uint64_t absorb(uint64_t lane, uint64_t word) { return turn(lane + word * PRIME[1], 31) * PRIME[0]; }

INLINE uint64_t take(const uint8_t **next, size_t size) {
  uint64_t word = 0;
  memcpy(&word, *next, size);
  *next += size;
  return word;
}

uint64_t kl_hash_bytes(const void *bytes, size_t size, uint64_t seed) {
  const uint8_t *next = bytes;
  uint64_t sum = seed + PRIME[4];
  if (size >= 32) {
    uint64_t lanes[4] = {seed + PRIME[0] + PRIME[1], seed + PRIME[1], seed, seed - PRIME[0]};
    for (size_t stripes = size / 32; stripes; stripes--) {
      UNROLLED
      for (int i = 0; i < 4; i++) lanes[i] = absorb(lanes[i], take(&next, 8));
    }
    sum = turn(lanes[0], 1) + turn(lanes[1], 7) + turn(lanes[2], 12) + turn(lanes[3], 18);
    for (int i = 0; i < 4; i++) sum = (sum ^ absorb(0, lanes[i])) * PRIME[0] + PRIME[3];
  }
  sum += size;
  for (size_t i = 0; i < size % 32 / 8; i++) sum = turn(sum ^ absorb(0, take(&next, 8)), 27) * PRIME[0] + PRIME[3];
  if (size & 4) sum = turn(sum ^ take(&next, 4) * PRIME[0], 23) * PRIME[1] + PRIME[2];
  for (size_t i = 0; i < size % 4; i++) sum = turn(sum ^ take(&next, 1) * PRIME[4], 11) * PRIME[0];
  sum = (sum ^ sum >> 33) * PRIME[1];
  sum = (sum ^ sum >> 29) * PRIME[2];
  return sum ^ sum >> 32;
}
