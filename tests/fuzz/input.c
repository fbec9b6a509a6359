// Reads a fuzzer's bytes as choices and numbers.
#include "fuzz/input.h"

#include "support/dice.h"

#include <math.h>
#include <string.h>

enum { PLAIN = 224 }; // bytes from here up stand for extremes

uint8_t take_byte(Input *input) {
  if (!input->left) return 0;
  input->left--;
  return *input->bytes++;
}

bool take_flag(Input *input) { return take_byte(input) % 2; }

uint64_t take_whole(Input *input, uint32_t usual) {
  static const uint64_t edges[] = {0, 255, 65535, 1 << 26, INT32_MAX, UINT32_MAX, KEEL_MAX_STEP_COUNT, UINT64_MAX};
  uint8_t byte = take_byte(input);
  if (byte < PLAIN) return byte % usual;
  return (byte % 8 ? edges[byte % 8] : usual) + (uint64_t)(byte / 8 % 4) - 1;
}

static float extreme(Input *input, uint8_t byte) {
  static const float edges[] = {0,    1e-44f, 1e-19f, 1e-9f, 1e-6f, 1e-4f, 1e-3f, 1e-2f, 100,   1e3f,     1e5f, 1e6f,
                                1e7f, 1e9f,   1e12f,  1e13f, 1e18f, 1e24f, 1e27f, 1e33f, 3e38f, INFINITY, NAN};
  float edge = edges[take_byte(input) % (sizeof edges / sizeof *edges)];
  // A limit that is a double may lie to either side of the nearest float.
  static const float factors[] = {1, 0.9999f, 1.0001f, -0.9999f};
  return edge * factors[byte % 4];
}

float take_float(Input *input) {
  uint8_t byte = take_byte(input);
  return byte < PLAIN ? (float)(byte % 2 ? -(byte + 1) / 2 : byte / 2) / 16 : extreme(input, byte);
}

float take_size(Input *input) {
  uint8_t byte = take_byte(input);
  return byte < PLAIN ? (float)((byte + 15) % 64 + 1) / 16 : extreme(input, byte);
}

KeelVec3 take_vec3(Input *input) { return (KeelVec3){take_float(input), take_float(input), take_float(input)}; }
KeelVec3 take_sizes(Input *input) { return (KeelVec3){take_size(input), take_size(input), take_size(input)}; }
KeelPos take_pos(Input *input) { return (KeelPos){take_float(input), take_float(input), take_float(input)}; }

KeelQuat take_quat(Input *input) {
  if (!take_flag(input)) return (KeelQuat){.w = 1};
  return (KeelQuat){take_float(input), take_float(input), take_float(input), take_float(input)};
}

void spoil_words(Input *input, void *words, size_t size) {
  for (int left = take_byte(input) % 4; left; left--) {
    uint8_t choice = take_byte(input);
    char *word = (char *)words + choice % (size / 4) * 4;
    if (choice < PLAIN)
      memcpy(word, &(float){take_size(input)}, 4);
    else
      memcpy(word, &(uint32_t){(uint32_t)take_whole(input, 40)}, 4);
  }
}

void give_plain_seeds(SeedTaker *take, int count, size_t size) {
  Dice dice = {1};
  uint8_t *bytes = malloc(size);
  INSIST(bytes);
  for (int seed = 0; seed < count; seed++) {
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)roll_integer(&dice, 0, PLAIN + seed % 4 * 2 - 1);
    bytes[0] = (uint8_t)seed;
    take(bytes, size);
  }
  free(bytes);
}
