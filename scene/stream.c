// A file that is read once from its start, and no further than a limit.
#include "stream.h"
#include "files.h"
#include "message.h"

#include <keel/scene.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_READ = 65536 };

Stream kl_stream_open(const char *path) {
  Stream stream = {.path = path, .file = kl_file_open(path), .limit = KEEL_MAX_FILE};
  FileFacts facts;
  if (!stream.file)
    stream.failure = errno;
  else if (kl_file_examine(stream.file, &facts) && facts.is_regular)
    stream.whole = facts.size;
  return stream;
}

size_t kl_stream_read(Stream *stream, void *buffer, size_t capacity) {
  if (stream->failure) return 0;
  size_t length = fread(buffer, 1, capacity, stream->file);
  if (ferror(stream->file)) stream->failure = errno;
  if (stream->whole > stream->limit || length > stream->limit - stream->size) stream->failure = EFBIG;
  stream->size += length;
  return length;
}

// Memory follows what is really there, whatever a header claims. One byte to spare shows where the file ends.
uint8_t *kl_stream_read_all(Stream *stream, IsOfKind *is_of_kind) {
  uint8_t *bytes = NULL;
  for (uint64_t capacity = FIRST_READ; !stream->failure;) {
    uint8_t *moved = capacity <= PTRDIFF_MAX ? realloc(bytes, (size_t)capacity) : NULL;
    if (!moved) {
      stream->failure = ENOMEM;
      break;
    }
    bytes = moved;
    kl_stream_read(stream, bytes + stream->size, (size_t)capacity - stream->size);
    if (stream->size < capacity || !is_of_kind(bytes, stream->size)) break;
    capacity = stream->whole >= capacity ? stream->whole + 1 : 2 * capacity;
  }
  return bytes;
}

KeelStatus kl_refuse_size(KeelError *error, const char *source, uint64_t limit) {
  kl_scene_fail(error, KEEL_LIMIT_REACHED, "%s: is longer than the limit of %.0f bytes", source, (double)limit);
  return KEEL_LIMIT_REACHED;
}

KeelStatus kl_stream_close(Stream *stream, KeelError *error) {
  if (stream->file) (void)fclose(stream->file);
  if (!stream->failure) return KEEL_OK;
  if (stream->failure == EFBIG) return kl_refuse_size(error, stream->path, stream->limit);
  KeelStatus status = stream->failure == ENOMEM ? KEEL_OUT_OF_MEMORY : KEEL_FILE_ERROR;
  kl_scene_fail(error, status, "%s: cannot read: %s", stream->path, strerror(stream->failure));
  return status;
}
