// Seeded random inputs. The generator is SplitMix64 (Steele, Lea and Flood, 2014), so a seed means the same everywhere.
//
// C leaves the order of arguments and initialisers open, so roll at most once in any one expression.
#ifndef KEEL_TESTS_DICE_H
#define KEEL_TESTS_DICE_H

#include <keel/types.h>

typedef struct Dice {
  uint64_t state;
} Dice;

static inline uint64_t scramble(uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
  return bits ^ (bits >> 31);
}

// From `low` to `high`, both included.
static inline int roll_integer(Dice *dice, int low, int high) {
  dice->state += 0x9e3779b97f4a7c15u;
  return low + (int)(scramble(dice->state) % (uint64_t)(high - low + 1));
}

static inline double roll(Dice *dice, double low, double high) {
  return low + (high - low) * roll_integer(dice, 0, 1 << 20) / (1 << 20);
}

// Each component is within `reach` of zero.
static inline KeelPos roll_vector(Dice *dice, double reach) {
  double x = roll(dice, -reach, reach);
  double y = roll(dice, -reach, reach);
  double z = roll(dice, -reach, reach);
  return (KeelPos){x, y, z};
}

// Whole numbers, which no rounding mode can change. Keel normalises it.
static inline KeelQuat roll_rotation(Dice *dice) {
  int x = roll_integer(dice, -1000, 1000);
  int y = roll_integer(dice, -1000, 1000);
  int z = roll_integer(dice, -1000, 1000);
  int w = roll_integer(dice, 1, 1000);
  return (KeelQuat){(float)x, (float)y, (float)z, (float)w};
}

#endif
