// The assertions that tests of physics add to cmocka. Each fails on NaN, and prints the values that it compared.
#ifndef KEEL_TESTS_CHECK_H
#define KEEL_TESTS_CHECK_H

#include "support/test.h"
#include "support/vector.h"

#include <keel/keel.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef struct Site {
  const char *expression;
  const char *file;
  int line;
} Site;

#define SITE(expression) ((Site){#expression, __FILE__, __LINE__})

// Like assert_true, but it also prints the case that was last described.
#define assert_holds(condition) check_holds(condition, SITE(condition))

#define assert_ok(call) check_status(call, KEEL_OK, SITE(call))
#define assert_status(call, expected) check_status(call, expected, SITE(call))
#define assert_between(actual, low, high) check_between(actual, low, high, SITE(actual))
#define assert_at_most(actual, high) check_between(actual, -INFINITY, high, SITE(actual))
#define assert_at_least(actual, low) check_between(actual, low, INFINITY, SITE(actual))
#define assert_near(actual, expected, tolerance) check_near(actual, expected, tolerance, 0, SITE(actual))
#define assert_vector_near(actual, expected, tolerance) check_vector(actual, expected, tolerance, 0, SITE(actual))

// These two take the tolerance as a share of the expected size: 0.03 is 3%.
#define assert_close(actual, expected, share) check_near(actual, expected, 0, share, SITE(actual))
#define assert_vector_close(actual, expected, share) check_vector(actual, expected, 0, share, SITE(actual))

void fail_at(Site site);
void check_holds(bool holds, Site site);
void check_status(KeelStatus actual, KeelStatus expected, Site site);
void check_between(double actual, double low, double high, Site site);
void check_near(double actual, double expected, double tolerance, double share, Site site);
void check_vector(Vector actual, Vector expected, double tolerance, double share, Site site);

#endif
