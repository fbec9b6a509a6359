// Error messages that quote a file's own text, and are still safe to print.
#pragma once

#include <keel/status.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

// Fills `error`, if it is not null, and returns false. Control characters are written as JSON escapes.
PRINTF_LIKE(3) bool kl_scene_fail(KeelError *error, KeelStatus status, const char *format, ...);

bool kl_scene_fail_memory(KeelError *error, const char *source);

// A name or key cut short between two characters, so that a long one cannot push the cause out of a message.
typedef struct Excerpt {
  char text[84];
} Excerpt;

Excerpt kl_scene_excerpt(const char *text);
