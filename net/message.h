// Error messages. This is all that the network libraries take from the core's source.
#pragma once

#include "../src/base/error.h"

static inline KeelStatus fail_memory(KeelError *error) {
  return kl_fail(error, KEEL_OUT_OF_MEMORY, "%s", keel_status_text(KEEL_OUT_OF_MEMORY));
}
