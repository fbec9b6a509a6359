// Writing and reading bytes. Both ends note their first failure and carry on harmlessly, so callers check once.
#pragma once

#include "base/keys.h"
#include "base/memory.h"

#include <string.h>

typedef struct Writer {
  Memory *memory;
  ARRAY(uint8_t) bytes;
  bool failed; // memory ran out
} Writer;

typedef struct Reader {
  const uint8_t *next, *end;
  bool failed; // the bytes ran out, or made no sense; all that is read after that is zeros
} Reader;

enum { LONGEST_NUMBER = 10 };

// Room for so many more bytes, or null. Whoever fills it adds to the count.
static inline uint8_t *make_room(Writer *writer, uint64_t size) {
  writer->failed = writer->failed || !RESERVE(writer->memory, writer->bytes, writer->bytes.count + size);
  return writer->failed ? NULL : writer->bytes.items + writer->bytes.count;
}

// Seven bits to a byte, lowest first, with the top bit set in all but the last. Returns the end.
static inline uint8_t *code_number(uint8_t *next, uint64_t number) {
  for (; number >= 128; number >>= 7) *next++ = (uint8_t)(number | 128);
  *next++ = (uint8_t)number;
  return next;
}

// Differences of either sign become small numbers.
static inline uint64_t fold_sign(uint64_t difference) { return difference << 1 ^ (0 - (difference >> 63)); }
static inline uint64_t unfold_sign(uint64_t number) { return number >> 1 ^ (0 - (number & 1)); }

// Null counts as no bytes.
static inline Reader reader_of(const uint8_t *bytes, size_t size) {
  const uint8_t *start = bytes ? bytes : (const uint8_t *)"";
  return (Reader){start, start + (bytes ? size : 0), false};
}

static inline size_t bytes_left(const Reader *reader) { return (size_t)(reader->end - reader->next); }

static inline void refuse_rest(Reader *reader) { reader->next = reader->end, reader->failed = true; }

void kl_put_bytes(Writer *writer, const void *bytes, uint64_t size);
void kl_put_number(Writer *writer, uint64_t number);
void kl_put_block(Writer *writer, const void *bytes, uint64_t size); // its size, then itself

void kl_get_bytes(Reader *reader, void *bytes, size_t size);
uint64_t kl_get_number(Reader *reader);
Reader kl_get_block(Reader *reader);

// A count of things that each take at least `least_bytes` of what is left, so that no claim outgrows its file.
uint32_t kl_get_count(Reader *reader, size_t least_bytes);

#define PUT(writer, value) kl_put_bytes(writer, &(value), sizeof(value))
#define GET(reader, value) kl_get_bytes(reader, &(value), sizeof(value))

static inline uint64_t checksum_of(const void *bytes, size_t size) { return kl_hash_bytes(bytes, size, 0); }

// Ends the bytes with their checksum, and takes it off again if it is right.
enum { SEAL_BYTES = 8 };
void kl_seal(Writer *writer);
MUST_USE bool kl_unseal(Reader *reader);

// A row that is like the one before takes one byte, so a few could claim much memory. Readers allow only this much for
// tables, and writers pad with zeros to earn it.
enum { FREE_MEMORY = 32 << 20, MEMORY_PER_BYTE = 128 };
static inline uint64_t memory_allowed(uint64_t size) { return FREE_MEMORY + MEMORY_PER_BYTE * size; }
void kl_pad_for(Writer *writer, uint64_t memory);
