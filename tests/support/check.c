// Comparisons that report through cmocka.
#include "support/check.h"

void fail_at(Site site) {
  if (*described_case()) print_error("case: %s\n", described_case());
  _fail(site.file, site.line);
}

void check_status(KeelStatus actual, KeelStatus expected, Site site) {
  if (actual == expected) return;
  print_error("%s gave \"%s\", not \"%s\"\n", site.expression, keel_status_text(actual), keel_status_text(expected));
  fail_at(site);
}

void check_holds(bool holds, Site site) {
  if (holds) return;
  print_error("%s does not hold\n", site.expression);
  fail_at(site);
}

void check_between(double actual, double low, double high, Site site) {
  if (actual >= low && actual <= high) return;
  print_error("%s is %.9g, outside [%.9g, %.9g]\n", site.expression, actual, low, high);
  fail_at(site);
}

void check_near(double actual, double expected, double tolerance, double share, Site site) {
  double limit = tolerance + share * fabs(expected);
  if (fabs(actual - expected) <= limit) return;
  print_error("%s is %.9g, not within %.3g of %.9g\n", site.expression, actual, limit, expected);
  fail_at(site);
}

void check_vector(Vector actual, Vector expected, double tolerance, double share, Site site) {
  double limit = tolerance + share * length(expected);
  if (distance(actual, expected) <= limit) return;
  print_error("%s is (%.9g, %.9g, %.9g), not within %.3g of (%.9g, %.9g, %.9g)\n", site.expression, actual.x, actual.y,
              actual.z, limit, expected.x, expected.y, expected.z);
  fail_at(site);
}
