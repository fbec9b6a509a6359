// Comparing words as people type them.
#pragma once

#include <stdbool.h>

// Ignores the case of ASCII letters and what stands between words, so "VelocityChange" is "velocity_change".
bool kl_same_word(const char *a, const char *b);

// The search for the known word that `word` is the likeliest slip for. The rest starts at zero.
typedef struct Nearest {
  const char *word;
  const char *best; // the first of the nearest candidates so far
  unsigned distance;
} Nearest;

void kl_nearest_offer(Nearest *nearest, const char *candidate);
