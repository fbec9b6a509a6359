// Recording why a call failed.
#pragma once

#include <keel/status.h>

// Fills `error`, unless it is null, and returns `status`.
__attribute__((format(printf, 3, 4), cold)) KeelStatus kl_fail(KeelError *error, KeelStatus status, const char *format,
                                                               ...);

// Returns from the calling function if a call fails.
#define TRY(call)                                                                                                      \
  do {                                                                                                                 \
    KeelStatus tried = (call);                                                                                         \
    if (tried != KEEL_OK) return tried;                                                                                \
  } while (0)
