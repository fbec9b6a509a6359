// Messages, and text that is safe on a terminal.
#include "console.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_ESCAPE = sizeof "\\u0000" - 1 };

char *escape(const char *text, bool json) {
  char *escaped = malloc(strlen(text) * LONGEST_ESCAPE + 1), *end = escaped;
  if (!escaped) return NULL;
  for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
    bool is_high_control = byte[0] == 0xc2 && byte[1] >= 0x80 && byte[1] < 0xa0; // U+0080 to U+009F
    if (is_high_control) byte++;
    if (is_high_control || *byte < 0x20 || *byte == 0x7f) {
      end += snprintf(end, LONGEST_ESCAPE + 1, "\\u%04x", *byte);
      continue;
    }
    if (json && (*byte == '"' || *byte == '\\')) *end++ = '\\';
    *end++ = (char)*byte;
  }
  *end = 0;
  return escaped;
}

Exit complain(Exit status, const char *format, ...) {
  char message[8192];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  char *safe = escape(message, false);
  (void)fprintf(stderr, "keel: %s\n", safe ? safe : keel_status_text(KEEL_OUT_OF_MEMORY));
  free(safe);
  return status;
}

Exit complain_of(const KeelError *error) {
  return complain(error->status == KEEL_OUT_OF_MEMORY ? EXIT_FAILED : EXIT_BAD_INPUT, "%s", error->message);
}

Exit complain_of_memory(void) { return complain(EXIT_FAILED, "%s", keel_status_text(KEEL_OUT_OF_MEMORY)); }
