// Reads a fuzzer's bytes as choices and numbers. Zeros give plain values, and so does reading past the end.
//
// C leaves the order of arguments open, so an input is sure to do the same again only under the same compiler.
#ifndef KEEL_TESTS_INPUT_H
#define KEEL_TESTS_INPUT_H

#include "fuzz/fuzz.h"

#include <keel/keel.h>

typedef struct Input {
  const uint8_t *bytes;
  size_t left;
} Input;

uint8_t take_byte(Input *input);
bool take_flag(Input *input);

// Mostly below `usual`, and at times far beyond it.
uint64_t take_whole(Input *input, uint32_t usual);

// Mostly within 8 of zero, and at times at a limit, past one, or not finite.
float take_float(Input *input);
float take_size(Input *input); // the same, but mostly above zero
KeelVec3 take_vec3(Input *input);
KeelVec3 take_sizes(Input *input);
KeelPos take_pos(Input *input);
KeelQuat take_quat(Input *input);

// Overwrites up to three words of a structure that holds only 32-bit numbers, each with a float or a small integer.
void spoil_words(Input *input, void *words, size_t size);

// The members of a structure from `first` to `last`, as the last two arguments of that.
#define WORDS(structure, first, last)                                                                                  \
  &(structure).first, (size_t)((char *)(&(structure).last + 1) - (char *)&(structure).first)

// Seeds for a target that takes any bytes: `count` of `size` bytes, nearly all of which stand for plain values.
void give_plain_seeds(SeedTaker *take, int count, size_t size);

#endif
