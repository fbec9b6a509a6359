// Searching text. The C library's way is large, and the scene library looks only for a few short words.
#include <string.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's name
const char *__wrap_strstr(const char *text, const char *part);

const char *__wrap_strstr(const char *text, const char *part) {
  for (size_t length = strlen(part); strncmp(text, part, length) != 0; text++)
    if (!*text) return NULL;
  return text;
}
// NOLINTEND(bugprone-reserved-identifier)
