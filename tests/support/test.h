// cmocka, and tests that enrol themselves with it.
#ifndef KEEL_TESTS_TEST_H
#define KEEL_TESTS_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

// Defines a test, which starts with no case described, and enrols it. Tests run in the order of their file.
#define TEST(name)                                                                                                     \
  static void name##_body(void);                                                                                       \
  static void name(void **fixture __attribute__((unused))) {                                                           \
    describe_case("%s", "");                                                                                           \
    name##_body();                                                                                                     \
  }                                                                                                                    \
  __attribute__((constructor(1000 + __LINE__))) static void name##_enrol(void) {                                       \
    enrol_test((struct CMUnitTest)cmocka_unit_test(name));                                                             \
  }                                                                                                                    \
  static void name##_body(void)

void enrol_test(struct CMUnitTest test);

// Returns how many failed. Either function may be null.
int run_enrolled_tests(CMFixtureFunction before_all, CMFixtureFunction after_all);

// Names the case that a loop has reached, for the message of the next failure.
void describe_case(const char *format, ...) __attribute__((format(printf, 1, 2)));

const char *described_case(void);

#endif
