// The GLB container: a header, then chunks that each start with their length and type.
#include "file.h"

#include <string.h>

enum { HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8 };

bool kl_is_glb(Bytes start) { return start.size >= 4 && memcmp(start.data, "glTF", 4) == 0; }

// Takes the next chunk off the front of `rest`.
static bool take_chunk(Bytes *rest, Bytes *chunk) {
  if (rest->size < CHUNK_HEADER_SIZE) return false;
  *chunk = (Bytes){rest->data + CHUNK_HEADER_SIZE, little_endian(rest->data, 4)};
  if (chunk->size > rest->size - CHUNK_HEADER_SIZE) return false;
  *rest = (Bytes){chunk->data + chunk->size, rest->size - CHUNK_HEADER_SIZE - chunk->size};
  return true;
}

static bool has_type(Bytes chunk, const char *type) { return memcmp(chunk.data - 4, type, 4) == 0; }

bool kl_glb_split(Bytes file, Bytes *text, Bytes *chunk, const char *source, KeelError *error) {
  if (file.size < HEADER_SIZE)
    return kl_scene_fail(error, KEEL_INVALID_ARGUMENT, "%s: the GLB is cut short in its header", source);
  uint32_t version = little_endian(file.data + 4, 4), size = little_endian(file.data + 8, 4);
  if (version != 2)
    return kl_scene_fail(error, KEEL_UNSUPPORTED, "%s: this is GLB version %u, and only 2 is supported", source,
                         version);
  if (size > file.size)
    return kl_scene_fail(error, KEEL_INVALID_ARGUMENT, "%s: the GLB is cut short: it claims %u bytes, and has %zu",
                         source, size, file.size);

  Bytes rest = {file.data + HEADER_SIZE, size < HEADER_SIZE ? 0 : size - HEADER_SIZE};
  if (!take_chunk(&rest, text) || !has_type(*text, "JSON"))
    return kl_scene_fail(error, KEEL_INVALID_ARGUMENT, "%s: the GLB does not start with a whole JSON chunk", source);
  while (text->size > 0 && text->data[text->size - 1] == 0) text->size--; // some writers pad with zeros
  if (rest.size == 0) return true;

  Bytes second;
  if (!take_chunk(&rest, &second))
    return kl_scene_fail(error, KEEL_INVALID_ARGUMENT, "%s: the GLB's second chunk runs past its end", source);
  if (has_type(second, "BIN")) *chunk = second;
  return true;
}
