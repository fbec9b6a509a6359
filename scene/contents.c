// Reads a whole file, but no further than its limit.
#include "contents.h"
#include "files.h"
#include "message.h"

#include <keel/scene.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_READ = 65536 };

typedef struct Reading {
  FILE *file;
  uint8_t *bytes;
  size_t size;
  uint64_t limit;
} Reading;

// Each returns an errno, or 0.
static int read_up_to(Reading *reading, uint64_t capacity) {
  uint8_t *moved = capacity <= PTRDIFF_MAX ? realloc(reading->bytes, (size_t)capacity) : NULL;
  if (!moved) return ENOMEM;
  reading->bytes = moved;
  reading->size += fread(moved + reading->size, 1, (size_t)capacity - reading->size, reading->file);
  return ferror(reading->file) ? errno : 0;
}

// Memory follows what is really there, whatever a header claims. One byte to spare shows where the file ends.
static int read_all(Reading *reading, LimitOf *limit_of) {
  int failure = read_up_to(reading, FIRST_READ);
  if (failure || feof(reading->file)) return failure;
  reading->limit = limit_of((Bytes){reading->bytes, reading->size});
  if (!reading->limit) return 0;

  FileFacts facts;
  if (!kl_file_examine(reading->file, &facts) || !facts.is_regular) facts.size = 0, reading->limit = KEEL_MAX_PIPE;
  while (!failure && !feof(reading->file)) {
    if (facts.size > reading->limit || reading->size > reading->limit) return EFBIG;
    uint64_t wanted = facts.size >= reading->size ? facts.size : 2 * (uint64_t)reading->size;
    failure = read_up_to(reading, (wanted < reading->limit ? wanted : reading->limit) + 1);
  }
  return failure;
}

KeelStatus kl_refuse_size(KeelError *error, const char *source, uint64_t limit) {
  kl_scene_fail(error, KEEL_LIMIT_REACHED, "%s: is longer than the limit of %.0f bytes%s", source, (double)limit,
                limit == KEEL_MAX_PIPE ? " for a pipe; a file may be longer" : "");
  return KEEL_LIMIT_REACHED;
}

KeelStatus kl_read_contents(const char *path, LimitOf *limit_of, uint8_t **bytes, size_t *size, KeelError *error) {
  Reading reading = {.file = kl_file_open(path)};
  int failure = reading.file ? read_all(&reading, limit_of) : errno;
  if (reading.file) (void)fclose(reading.file);
  *bytes = reading.bytes, *size = reading.size;
  if (!failure) return KEEL_OK;
  if (failure == EFBIG) return kl_refuse_size(error, path, reading.limit);
  KeelStatus status = failure == ENOMEM ? KEEL_OUT_OF_MEMORY : KEEL_FILE_ERROR;
  kl_scene_fail(error, status, "%s: cannot read: %s", path, strerror(failure));
  return status;
}
