// Error messages that quote a file's own text, and are still safe to print.
#include "message.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// The length of the longest start of UTF-8 text that has at most `limit` bytes and splits no character.
static size_t whole_characters(const char *text, size_t limit) {
  size_t length = strnlen(text, limit);
  while (length > 0 && ((unsigned char)text[length] & 0xc0) == 0x80) length--;
  return length;
}

bool kl_scene_fail(KeelError *error, KeelStatus status, const char *format, ...) {
  if (!error) return false;
  char plain[sizeof error->message + 1], escaped[sizeof plain + sizeof "\\u0000"];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(plain, sizeof plain, format, arguments);
  va_end(arguments);

  size_t length = 0;
  for (const unsigned char *byte = (const unsigned char *)plain; *byte && length < sizeof plain; byte++) {
    bool is_high_control = byte[0] == 0xc2 && byte[1] >= 0x80 && byte[1] < 0xa0; // U+0080 to U+009F
    if (is_high_control) byte++;
    if (is_high_control || *byte < 0x20 || *byte == 0x7f)
      length += (size_t)snprintf(escaped + length, sizeof escaped - length, "\\u%04x", *byte);
    else
      escaped[length++] = (char)*byte;
  }
  escaped[length] = 0;

  length = whole_characters(escaped, sizeof error->message - 1);
  memcpy(error->message, escaped, length);
  error->message[length] = 0;
  error->status = status;
  return false;
}

bool kl_scene_fail_memory(KeelError *error, const char *source) {
  return kl_scene_fail(error, KEEL_OUT_OF_MEMORY, "%s: out of memory", source);
}

Excerpt kl_scene_excerpt(const char *text) {
  Excerpt excerpt;
  size_t length = whole_characters(text, sizeof excerpt.text - sizeof "...");
  (void)snprintf(excerpt.text, sizeof excerpt.text, "%.*s%s", (int)length, text, text[length] ? "..." : "");
  return excerpt;
}
