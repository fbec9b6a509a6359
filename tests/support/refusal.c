// The two halves of an assertion about a refusal, which run before and after the call.
#include "support/refusal.h"

#include <string.h>

static uint64_t hash_before;
static KeelStatus expected_status;

void prepare_refusal(KeelWorld *world, KeelStatus expected) {
  if (expected == KEEL_INVALID_HANDLE) {
    assert_status(keel_world_set_gravity(world, vec3(NAN, 0, 0)), KEEL_INVALID_ARGUMENT);
  } else {
    assert_status(keel_body_wake(world, (KeelBody){0}), KEEL_INVALID_HANDLE);
  }
  hash_before = keel_world_hash(world);
  expected_status = expected;
}

void check_refusal(const KeelWorld *world, KeelStatus actual, const char *word, Site site) {
  const KeelError *error = keel_world_error(world);
  check_status(actual, expected_status, site);
  check_status(error->status, expected_status, site);
  if (!strstr(error->message, word)) {
    print_error("%s said \"%s\", which does not name \"%s\"\n", site.expression, error->message, word);
    fail_at(site);
  }
  if (keel_world_hash(world) != hash_before) {
    print_error("%s was refused, but changed the world\n", site.expression);
    fail_at(site);
  }
}
