// What the command tells its caller: exit statuses, messages, and text that is safe on a terminal.
#pragma once

#include <keel/status.h>

typedef enum Exit {
  EXIT_DONE = 0,
  EXIT_FAILED = 1,    // a write failed, memory ran out, or the world refused an action
  EXIT_BAD_INPUT = 2, // in the arguments or the scene
  EXIT_SIGNAL = 128,  // plus the signal's number, as shells have it
} Exit;

// A copy of the text with control characters written as JSON escapes; for `json`, quotes and backslashes too.
// The caller frees it. Null if memory runs out.
char *escape(const char *text, bool json);

// Writes one line to standard error, and returns `status`.
__attribute__((format(printf, 2, 3))) Exit complain(Exit status, const char *format, ...);
Exit complain_of(const KeelError *error);
Exit complain_of_memory(void);
