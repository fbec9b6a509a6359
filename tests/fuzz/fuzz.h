// What a fuzz target provides. Each is built twice: as test_fuzz_NAME, which makes a short run of seeded changes to its
// seeds and needs no libFuzzer, and under the `fuzz` preset as fuzz_NAME.
#ifndef KEEL_TESTS_FUZZ_H
#define KEEL_TESTS_FUZZ_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

// NOLINTBEGIN(readability-identifier-naming)
// Aborts on a fault. Returns 0.
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

// A target may change its inputs in a way of its own, and may leave some to the second. Each returns the new size.
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);
// NOLINTEND(readability-identifier-naming)

// Gives inputs that are accepted, for changes to start from.
typedef void SeedTaker(const uint8_t *bytes, size_t size);
void fuzz_give_seeds(SeedTaker *take);

#define INSIST(condition)                                                                                              \
  ((condition) ? (void)0 : ((void)fprintf(stderr, "%s:%d: not so: %s\n", __FILE__, __LINE__, #condition), abort()))

#endif
