// Comparing words as people type them.
#include "spelling.h"

#include <string.h>

enum { COMPARED_BYTES = 48 }; // bounds the cost of a search through every name in a large scene

// Not tolower, which follows the host's locale: in Turkish, "Impulse" would not be "impulse".
static int fold(char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; }

bool kl_same_word(const char *a, const char *b) {
  for (;; a++, b++) {
    a += strspn(a, "_- ");
    b += strspn(b, "_- ");
    if (fold(*a) != fold(*b)) return false;
    if (!*a) return true;
  }
}

static unsigned smaller(unsigned a, unsigned b) { return a < b ? a : b; }

// The fewest letters to add, drop or swap to turn one into the other, in thousandths of their joint length. Counting
// it as a share keeps short words from winning: "pos" is nearer to "position" than to "box".
static unsigned edit_distance(const char *a, const char *b) {
  unsigned rows = (unsigned)strnlen(a, COMPARED_BYTES), columns = (unsigned)strnlen(b, COMPARED_BYTES);
  unsigned cost[COMPARED_BYTES + 1][COMPARED_BYTES + 1];
  for (unsigned i = 0; i <= rows; i++) {
    for (unsigned j = 0; j <= columns; j++) {
      unsigned best = i + j;
      if (i > 0 && j > 0) best = smaller(cost[i - 1][j], cost[i][j - 1]) + 1;
      if (i > 0 && j > 0 && fold(a[i - 1]) == fold(b[j - 1])) best = smaller(best, cost[i - 1][j - 1]);
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) best = smaller(best, cost[i - 2][j - 2] + 1);
      cost[i][j] = best;
    }
  }
  return 1000 * cost[rows][columns] / (rows + columns + 1);
}

void kl_nearest_offer(Nearest *nearest, const char *candidate) {
  unsigned distance = edit_distance(nearest->word, candidate);
  if (nearest->best && distance >= nearest->distance) return;
  nearest->best = candidate;
  nearest->distance = distance;
}
