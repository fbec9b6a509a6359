// The trace's numbers read back exactly, and are no longer than they need be.
#include "decimal.h"
#include "support/check.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Text {
  char bytes[DECIMAL_CAPACITY + 1];
} Text;

static Text text_of(double number) {
  Text text;
  *write_decimal(text.bytes, number) = 0;
  return text;
}

static void assert_reads_back(double number) {
  Text text = text_of(number);
  if (strtod(text.bytes, NULL) != number) fail_msg("%a was written as %s", number, text.bytes);
}

static uint64_t next_random(uint64_t *state) {
  *state = *state * 6364136223846793005u + 1442695040888963407u;
  return *state >> 11;
}

TEST(everyday_numbers_are_written_as_people_write_them) {
  assert_string_equal(text_of(0).bytes, "0");
  assert_string_equal(text_of(-0.0).bytes, "-0.0");
  assert_string_equal(text_of(300).bytes, "300");
  assert_string_equal(text_of(-9.81).bytes, "-9.81");
  assert_string_equal(text_of(0.00025).bytes, "0.00025");
  assert_string_equal(text_of(0.1 + 0.2).bytes, "0.30000000000000004");
  assert_string_equal(text_of(0.1f).bytes, "0.10000000149011612");
  assert_string_equal(text_of(0x1p53 - 1).bytes, "9007199254740991");
}

TEST(powers_and_their_neighbours_read_back) {
  for (int exponent = DBL_MIN_EXP - DBL_MANT_DIG; exponent < DBL_MAX_EXP; exponent++) {
    double powers[] = {ldexp(1, exponent), pow(10, exponent % 30)};
    for (size_t i = 0; i < COUNT(powers); i++) {
      assert_reads_back(powers[i]);
      assert_reads_back(nextafter(powers[i], 0));
      assert_reads_back(-nextafter(powers[i], INFINITY));
    }
  }
}

TEST(random_doubles_and_floats_read_back) {
  uint64_t state = 1;
  for (int i = 0; i < 300000; i++) {
    double number = ldexp((double)next_random(&state), i % 120 - 110);
    assert_reads_back(number);
    assert_reads_back((float)number);
  }
}

TEST(a_short_decimal_comes_back_as_it_was_typed) {
  uint64_t state = 2;
  for (int i = 0; i < 100000; i++) {
    char typed[32];
    unsigned whole = (unsigned)(next_random(&state) % 100000), part = (unsigned)(next_random(&state) % 1000000);
    (void)snprintf(typed, sizeof typed, "%u.%06u%d", whole, part, 1 + i % 9);
    assert_string_equal(text_of(strtod(typed, NULL)).bytes, typed);
  }
}
