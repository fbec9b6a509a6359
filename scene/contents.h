// The contents of a file, which is read once from its start, so that it may be a pipe.
#pragma once

#include <keel/status.h>

typedef struct Bytes {
  const uint8_t *data;
  size_t size;
} Bytes;

// The most bytes that a file with this start may have. With 0 it is of no known kind, and no more of it is read.
typedef uint64_t LimitOf(Bytes start);

// The caller frees `*bytes`, even after a failure.
KeelStatus kl_read_contents(const char *path, LimitOf *limit_of, uint8_t **bytes, size_t *size, KeelError *error);

KeelStatus kl_refuse_size(KeelError *error, const char *source, uint64_t limit);
