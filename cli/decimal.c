// Doubles as JSON numbers that read back exactly.
//
// printf would take most of a traced run's time, and would write 0.1 as 0.10000000000000001. So numbers of everyday
// size are scaled exactly in 128 bits, and get the fewest digits that stay nearer to them than to the next double.
#include "decimal.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef unsigned __int128 Wide;

enum { FRACTION_BITS = 52, EXPONENT_BIAS = 1023, LOWEST_EXPONENT = -49, HIGHEST_EXPONENT = 52 };

// digits / 10^places
typedef struct Decimal {
  uint64_t digits;
  int places;
} Decimal;

static Wide power_of_five(int exponent) {
  Wide power = 1;
  for (Wide square = 5; exponent > 0; exponent /= 2, square *= square)
    if (exponent % 2) power *= square;
  return power;
}

// For the number (1 + fraction / 2^52) * 2^exponent.
static Decimal shortest_decimal(uint64_t fraction, int exponent) {
  // Enough places for 17 digits, which tell any two doubles apart. At most 31, so 55 bits times 5^places fits.
  int places = 16 - (int)floor(exponent * 0.3010299956639812);
  int shift = FRACTION_BITS + 2 - exponent - places;
  Wide scale = power_of_five(places);

  // In quarters of the last bit. Just below a power of two, doubles are twice as close together.
  uint64_t quarters = 4 * (fraction | UINT64_C(1) << FRACTION_BITS);
  uint64_t too_low = (uint64_t)((quarters - (fraction ? 2 : 1)) * scale >> shift);
  uint64_t highest = (uint64_t)(((quarters + 2) * scale - 1) >> shift);
  uint64_t halves = (uint64_t)(quarters * scale >> (shift - 1));
  for (; places > 0 && highest / 10 > too_low / 10; places--) {
    too_low /= 10;
    highest /= 10;
    halves /= 10;
  }
  uint64_t nearest = (halves + 1) / 2;
  return (Decimal){nearest > too_low ? nearest : too_low + 1, places};
}

static char *write_digits(char *text, Decimal decimal) {
  char digits[DECIMAL_CAPACITY], *first = digits + sizeof digits;
  for (int place = -decimal.places; decimal.digits > 0 || place <= 0; place++, decimal.digits /= 10) {
    if (place == 0 && decimal.places > 0) *--first = '.';
    *--first = (char)('0' + decimal.digits % 10);
  }
  size_t length = (size_t)(digits + sizeof digits - first);
  memcpy(text, first, length);
  return text + length;
}

char *write_decimal(char text[static DECIMAL_CAPACITY], double number) {
  uint64_t bits;
  memcpy(&bits, &number, sizeof bits);
  int exponent = (int)(bits >> FRACTION_BITS & 0x7ff) - EXPONENT_BIAS;
  if (number != 0 && (exponent < LOWEST_EXPONENT || exponent > HIGHEST_EXPONENT))
    return text + snprintf(text, DECIMAL_CAPACITY, "%.17g", number);

  if (signbit(number)) *text++ = '-';
  // Many readers would take -0 for an integer, and lose its sign.
  if (number == 0) return write_digits(text, (Decimal){0, signbit(number) ? 1 : 0});
  return write_digits(text, shortest_decimal(bits & ((UINT64_C(1) << FRACTION_BITS) - 1), exponent));
}
