// The main function of each test program that has none of its own. `test_joints '*motor*'` runs the tests that match.
#include "support/test.h"

int main(int count, char **arguments) {
  if (count > 1) cmocka_set_test_filter(arguments[1]);
  return run_enrolled_tests(NULL, NULL);
}
