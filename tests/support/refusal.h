// Assertions that a call is refused: it says why, and changes nothing.
#ifndef KEEL_TESTS_REFUSAL_H
#define KEEL_TESTS_REFUSAL_H

#include "support/check.h"

// The call returns `status`, and leaves it in the world's error with a message that contains `word`.
#define assert_refused(world, call, status, word)                                                                      \
  (prepare_refusal(world, status), check_refusal(world, call, word, SITE(call)))

// The same for a call that returns a handle, which must be null.
#define assert_not_created(world, call, status, word)                                                                  \
  assert_refused(world, (call).value ? KEEL_OK : (status), status, word)

// Notes the world's hash, and leaves another error in it, so that a call which writes none is found out.
void prepare_refusal(KeelWorld *world, KeelStatus expected);
void check_refusal(const KeelWorld *world, KeelStatus actual, const char *word, Site site);

#endif
