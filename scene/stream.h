// A file that is read once from its start, so that it may be a pipe, and no further than a limit.
#pragma once

#include <keel/status.h>

#include <stdio.h>

typedef struct Stream {
  const char *path;
  FILE *file;
  uint64_t limit; // KEEL_MAX_FILE until it is lowered
  uint64_t whole; // the size of a regular file, else 0
  size_t size;    // read so far
  int failure;    // an errno, after which nothing is read
} Stream;

Stream kl_stream_open(const char *path);
size_t kl_stream_read(Stream *stream, void *buffer, size_t capacity);

// Returns all its bytes, for the caller to free even after a failure. A file of another kind is not read past its
// start.
typedef bool IsOfKind(const uint8_t *bytes, size_t size);
uint8_t *kl_stream_read_all(Stream *stream, IsOfKind *is_of_kind);

// Reports a failure, if there was one.
KeelStatus kl_stream_close(Stream *stream, KeelError *error);

KeelStatus kl_refuse_size(KeelError *error, const char *source, uint64_t limit);
