// Writing and reading bytes, and their checksum.
#include "archive/bytes.h"

void kl_put_bytes(Writer *writer, const void *bytes, uint64_t size) {
  uint8_t *room = size ? make_room(writer, size) : NULL;
  if (!room) return;
  memcpy(room, bytes, (size_t)size);
  writer->bytes.count += (uint32_t)size;
}

void kl_put_number(Writer *writer, uint64_t number) {
  uint8_t *room = make_room(writer, LONGEST_NUMBER);
  if (room) writer->bytes.count += (uint32_t)(code_number(room, number) - room);
}

void kl_put_block(Writer *writer, const void *bytes, uint64_t size) {
  kl_put_number(writer, size);
  kl_put_bytes(writer, bytes, size);
}

void kl_get_bytes(Reader *reader, void *bytes, size_t size) {
  if (!size) return;
  if (size > bytes_left(reader)) {
    refuse_rest(reader);
    memset(bytes, 0, size);
    return;
  }
  memcpy(bytes, reader->next, size);
  reader->next += size;
}

uint64_t kl_get_number(Reader *reader) {
  uint64_t number = 0;
  for (int shift = 0; shift < 64 && reader->next < reader->end; shift += 7) {
    uint8_t byte = *reader->next++;
    number |= (uint64_t)(byte & 127) << shift;
    if (byte < 128) return number;
  }
  refuse_rest(reader);
  return 0;
}

uint32_t kl_get_count(Reader *reader, size_t least_bytes) {
  uint64_t count = kl_get_number(reader);
  if (count <= bytes_left(reader) / least_bytes && count <= UINT32_MAX) return (uint32_t)count;
  refuse_rest(reader);
  return 0;
}

Reader kl_get_block(Reader *reader) {
  uint32_t size = kl_get_count(reader, 1);
  reader->next += size;
  return (Reader){reader->next - size, reader->next, reader->failed};
}

void kl_seal(Writer *writer) {
  uint64_t sum = checksum_of(writer->bytes.items, writer->bytes.count);
  PUT(writer, sum);
}

bool kl_unseal(Reader *reader) {
  if (bytes_left(reader) < SEAL_BYTES) return false;
  uint64_t seal;
  memcpy(&seal, reader->end -= SEAL_BYTES, SEAL_BYTES);
  return seal == checksum_of(reader->next, bytes_left(reader));
}

void kl_pad_for(Writer *writer, uint64_t memory) {
  if (memory <= memory_allowed(writer->bytes.count)) return;
  uint64_t size = (memory - memory_allowed(writer->bytes.count)) / MEMORY_PER_BYTE + 1;
  uint8_t *room = make_room(writer, size);
  if (!room) return;
  memset(room, 0, (size_t)size);
  writer->bytes.count += (uint32_t)size;
}
