// Runs a fuzz target without libFuzzer.
//   test_fuzz_NAME COUNT           tries so many changed seeds, the same ones each time
//   test_fuzz_NAME --seeds FOLDER  writes the seeds there, as a corpus for libFuzzer
#include "fuzz/fuzz.h"
#include "support/dice.h"

#include <string.h>

enum { MOST_SEEDS = 64 };

static struct {
  uint8_t *bytes;
  size_t size;
} seeds[MOST_SEEDS];
static int seed_count;

static void keep(const uint8_t *bytes, size_t size) {
  uint8_t *copy = malloc(size);
  INSIST(copy && size && seed_count < MOST_SEEDS);
  seeds[seed_count].bytes = memcpy(copy, bytes, size), seeds[seed_count++].size = size;
}

static Dice dice = {1};

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity) {
  (void)capacity;
  static const uint8_t edges[] = {0, 1, 2, 0x3f, 0x7f, 0x80, 0xff};
  if (roll_integer(&dice, 0, 31) == 0) return (size_t)roll_integer(&dice, 1, (int)size);
  uint8_t *byte = &bytes[roll_integer(&dice, 0, (int)size - 1)];
  switch (roll_integer(&dice, 0, 3)) {
  case 0: *byte ^= (uint8_t)(1 << roll_integer(&dice, 0, 7)); break;
  case 1: *byte = edges[roll_integer(&dice, 0, sizeof edges - 1)]; break;
  case 2: *byte = (uint8_t)(*byte + roll_integer(&dice, -2, 2)); break;
  default: *byte = (uint8_t)roll_integer(&dice, 0, UINT8_MAX); break;
  }
  return size;
}

// For the targets that have none of their own.
__attribute__((weak)) size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
  (void)seed;
  return LLVMFuzzerMutate(bytes, size, capacity);
}

// Each input has a block of just its size, so that a sanitizer sees a read past its end.
static void try_changes(long count) {
  for (long i = 0; i < count; i++) {
    size_t size = seeds[i % seed_count].size, capacity = 2 * size;
    uint8_t *room = malloc(capacity);
    INSIST(room);
    memcpy(room, seeds[i % seed_count].bytes, size);
    for (int left = i < seed_count ? 0 : roll_integer(&dice, 1, 3); left; left--)
      size = LLVMFuzzerCustomMutator(room, size, capacity, (unsigned)roll_integer(&dice, 0, 1 << 30));
    uint8_t *bytes = realloc(room, size);
    INSIST(bytes);
    LLVMFuzzerTestOneInput(bytes, size);
    free(bytes);
  }
}

static void write_seeds(const char *folder) {
  for (int i = 0; i < seed_count; i++) {
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/seed-%d", folder, i);
    FILE *file = fopen(path, "wb");
    INSIST(file && fwrite(seeds[i].bytes, 1, seeds[i].size, file) == seeds[i].size && fclose(file) == 0);
  }
}

int main(int count, char **arguments) {
  INSIST(count == 2 || (count == 3 && strcmp(arguments[1], "--seeds") == 0));
  fuzz_give_seeds(keep);
  INSIST(seed_count);
  if (count == 3)
    write_seeds(arguments[2]);
  else
    try_changes(strtol(arguments[1], NULL, 10));
  while (seed_count) free(seeds[--seed_count].bytes);
  return 0;
}
