// The tests of a program, and the case that one of them has reached.
#include "support/test.h"

#include <stdio.h>

enum { MOST_TESTS = 256 };

static struct CMUnitTest tests[MOST_TESTS];
static size_t test_count;
static char current_case[256];

void enrol_test(struct CMUnitTest test) {
  assert_true(test_count < MOST_TESTS);
  tests[test_count++] = test;
}

int run_enrolled_tests(CMFixtureFunction before_all, CMFixtureFunction after_all) {
  assert_true(test_count > 0);
  return _cmocka_run_group_tests("tests", tests, test_count, before_all, after_all);
}

void describe_case(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(current_case, sizeof current_case, format, arguments);
  va_end(arguments);
}

const char *described_case(void) { return current_case; }
