// Buffers and their views. Every buffer's place is checked at once, but only those that a collider needs are read.
#include "../files.h"
#include "file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
#define DIGITS "0123456789"

static bool is_data(const char *uri) { return strncasecmp(uri, "data:", 5) == 0; }

static bool names_a_host_or_scheme(const char *uri) {
  return strncmp(uri, "//", 2) == 0 || uri[strspn(uri, LETTERS DIGITS "+-.")] == ':';
}

// Writes no more bytes than it reads, and returns how many. A percent sign that starts no escape stands for itself.
static size_t decode_percents(const char *text, char *bytes) {
  size_t size = 0;
  for (; *text; text++) {
    char digits[3] = {0};
    if (*text == '%') strncpy(digits, text + 1, 2);
    bool is_escape = strspn(digits, DIGITS "abcdefABCDEF") == 2;
    bytes[size++] = (char)(is_escape ? strtol(digits, NULL, 16) : *text);
    if (is_escape) text += 2;
  }
  return size;
}

// The same for base64, or SIZE_MAX if it is not that.
static size_t decode_base64(const char *text, uint8_t *bytes) {
  static const char alphabet[] = LETTERS DIGITS "+/";
  uint8_t values[256] = {0};
  for (uint8_t i = 0; i < 64; i++) values[(uint8_t)alphabet[i]] = i;
  size_t length = strspn(text, alphabet), size = 0;
  if (text[length + strspn(text + length, "=")]) return SIZE_MAX;
  uint32_t bits = 0;
  for (size_t i = 0; i < length; i++) {
    bits = bits << 6 | values[(uint8_t)text[i]];
    if (i % 4) bytes[size++] = (uint8_t)(bits >> (6 - 2 * (i % 4)));
  }
  return size;
}

// Judged by the text alone, so that the answer tells nothing of what exists outside.
static bool climbs_out(const char *path) {
  if (kl_path_is_rooted(path)) return true;
  for (size_t depth = 0; *path; path += strspn(path, "/")) {
    size_t length = strcspn(path, "/");
    bool is_dots = length <= 2 && strspn(path, ".") == length;
    if (is_dots && length == 2 && depth-- == 0) return true;
    if (!is_dots) depth++;
    path += length;
  }
  return false;
}

static bool is_within(const char *folder, const char *path) {
  size_t length = strlen(folder);
  return strncmp(folder, path, length) == 0 && (path[length] == '/' || folder[length - 1] == '/');
}

static bool refuse_outside(const Value *uri) {
  return kl_value_refuse(uri, "\"%s\" leads outside the file's folder, which has not been allowed",
                         kl_scene_excerpt(json_string_value(uri->json)).text);
}

static bool refuse_remote(const Value *uri) {
  return kl_value_refuse(uri, "\"%s\" is not a relative path or a data URI, and Keel fetches nothing",
                         kl_scene_excerpt(json_string_value(uri->json)).text);
}

// `joined` has room for the folder, a slash and the URI.
static bool resolve(const File *file, const Value *uri, const char *folder, char *joined, Buffer *buffer) {
  bool is_confined = !file->origin->options.allow_outside_paths;
  char *path = joined + sprintf(joined, "%s/", folder);
  size_t length = decode_percents(json_string_value(uri->json), path);
  path[length] = 0;
  if (strlen(path) != length) return kl_value_refuse(uri, "a path may not hold %%00");
  kl_path_use_slashes(path);
  if (is_confined && climbs_out(path)) return refuse_outside(uri);
  // Windows would call on the host that a path with two slashes names, or with "/??/UNC/".
  if (path[0] == '/' && (path[1] == '/' || path[1] == '?')) return refuse_remote(uri);
  buffer->path = kl_real_path(kl_path_is_rooted(path) ? path : joined);
  buffer->failure = errno;
  return !buffer->path || !is_confined || is_within(folder, buffer->path) || refuse_outside(uri);
}

static bool locate(const File *file, const Value *entry, const char *folder) {
  Value uri = kl_gltf_member(entry, "uri");
  const char *text = json_string_value(uri.json);
  if (uri.json && !text) return kl_value_expected(&uri, "a string");
  if (!text || is_data(text)) return true;
  if (names_a_host_or_scheme(text)) return refuse_remote(&uri);
  if (!folder) return true;
  char *joined = malloc(strlen(folder) + strlen(text) + 2);
  bool resolved =
      joined ? resolve(file, &uri, folder, joined, &file->buffers[entry->index]) : kl_value_out_of_memory(entry);
  free(joined);
  return resolved;
}

bool kl_gltf_locate_buffers(File *file) {
  const Value *list = &file->lists.buffers;
  file->buffers = calloc(json_array_size(list->json) + 1, sizeof *file->buffers);
  if (!file->buffers) return kl_value_out_of_memory(list);
  char *source = strdup(file->origin->source), *folder = NULL;
  if (!source) return kl_value_out_of_memory(list);
  if (file->origin->is_file) folder = kl_real_folder(source);
  bool located = folder || !file->origin->is_file || errno != ENOMEM || kl_value_out_of_memory(list);
  for (size_t i = 0; located && i < json_array_size(list->json); i++) {
    Value entry = kl_value_item(list, i);
    located = locate(file, &entry, folder);
  }
  free(source);
  free(folder);
  return located;
}

static bool read_data(const Value *uri, Buffer *buffer) {
  const char *text = json_string_value(uri->json), *comma = strchr(text, ',');
  if (!comma) return kl_value_refuse(uri, "a data URI needs a comma before its data");
  buffer->owned = malloc(strlen(comma));
  if (!buffer->owned) return kl_value_out_of_memory(uri);
  bool is_base64 = comma - text >= 7 && strncasecmp(comma - 7, ";base64", 7) == 0;
  size_t size = is_base64 ? decode_base64(comma + 1, buffer->owned) : decode_percents(comma + 1, (char *)buffer->owned);
  buffer->bytes = (Bytes){buffer->owned, size};
  return size != SIZE_MAX || kl_value_refuse(uri, "its data is not base64");
}

static bool refuse_file(const Value *uri, const char *cause) {
  kl_value_refuse(uri, "cannot read \"%s\": %s", kl_scene_excerpt(json_string_value(uri->json)).text, cause);
  if (uri->error) uri->error->status = KEEL_FILE_ERROR;
  return false;
}

static bool refuse_failure(const Value *uri, int failure) {
  return failure == ENOMEM ? kl_value_out_of_memory(uri) : refuse_file(uri, strerror(failure));
}

// A file is read whole and once, however many buffers name it.
static bool read_stream(File *file, const Value *uri, FILE *stream, Buffer *buffer) {
  FileFacts facts;
  if (!kl_file_examine(stream, &facts)) return refuse_failure(uri, errno);
  if (!facts.is_regular) return refuse_file(uri, "it is not a regular file");
  if (facts.size > KEEL_MAX_FILE) return refuse_file(uri, "it is longer than the limit of 4 GB");
  const json_t *first = json_object_getn(file->files, (const char *)facts.identity, sizeof facts.identity);
  if (first) {
    buffer->bytes = file->buffers[json_integer_value(first)].bytes;
    return true;
  }
  buffer->owned = facts.size < SIZE_MAX ? malloc((size_t)facts.size + 1) : NULL;
  if (!buffer->owned || json_object_setn_new_nocheck(file->files, (const char *)facts.identity, sizeof facts.identity,
                                                     json_integer(buffer - file->buffers)) != 0)
    return kl_value_out_of_memory(uri);
  buffer->bytes = (Bytes){buffer->owned, fread(buffer->owned, 1, (size_t)facts.size, stream)};
  kl_gltf_earn(file, buffer->bytes.size);
  return !ferror(stream) || refuse_failure(uri, errno);
}

static bool read_file(File *file, const Value *uri, Buffer *buffer) {
  if (!file->origin->is_file) return refuse_file(uri, "a document in memory can only use data URIs and its GLB chunk");
  if (!buffer->path) return refuse_failure(uri, buffer->failure ? buffer->failure : ENOENT);
  FILE *stream = kl_file_open_warily(buffer->path);
  if (!stream) return refuse_failure(uri, errno);
  bool read = read_stream(file, uri, stream, buffer);
  (void)fclose(stream);
  return read;
}

static bool read_buffer(File *file, const Value *entry, Bytes *bytes) {
  Buffer *buffer = &file->buffers[entry->index];
  Value uri = kl_gltf_member(entry, "uri"), claim = kl_gltf_member(entry, "byteLength");
  uint64_t size;
  if (!kl_read_uint64(&claim, &(Key){WHOLE_RANGE}, &size)) return false;
  if (!uri.json) {
    if (entry->index > 0 || !file->origin->chunk.data)
      return kl_value_refuse(entry, "has no uri, and is not the binary chunk of a GLB");
    buffer->bytes = file->origin->chunk;
  }
  if (!buffer->bytes.data &&
      !(is_data(json_string_value(uri.json)) ? read_data(&uri, buffer) : read_file(file, &uri, buffer)))
    return false;
  if (size > buffer->bytes.size)
    return kl_value_refuse(&claim, "is %.0f, but the data has only %zu bytes", (double)size, buffer->bytes.size);
  *bytes = (Bytes){buffer->bytes.data, (size_t)size};
  return true;
}

typedef struct View {
  uint64_t offset, size;
  uint32_t stride;
} View;

static const Key view_keys[] = {
    {"byteOffset", FIELD(View, offset, uint64), WHOLE_RANGE},
    {"byteLength", FIELD(View, size, uint64), WHOLE_RANGE, .required = true},
    {"byteStride", FIELD(View, stride, uint32), BETWEEN(0, 252)},
    {0},
};

bool kl_gltf_read_view(File *file, const Value *index, Bytes *bytes, uint32_t *stride) {
  Value entry, buffer;
  View view = {0};
  if (!kl_gltf_follow(index, &file->lists.views, &entry) || !kl_read_known_keys(&entry, view_keys, &view)) return false;
  Value buffer_index = kl_gltf_member(&entry, "buffer"), extensions = kl_gltf_member(&entry, "extensions");
  if (!kl_gltf_follow(&buffer_index, &file->lists.buffers, &buffer)) return false;

  // A compressed view may come with a plain copy, which is then in a buffer that has data.
  bool has_data = kl_value_has(&buffer, "uri") || (buffer.index == 0 && file->origin->chunk.data);
  if (!has_data &&
      (kl_value_has(&extensions, "EXT_meshopt_compression") || kl_value_has(&extensions, "KHR_meshopt_compression")))
    return kl_value_unsupported(&entry, "meshopt compression of a collider's mesh; export it without compression");

  Bytes whole = {0};
  if (!read_buffer(file, &buffer, &whole)) return false;
  if (view.offset + view.size > whole.size)
    return kl_value_refuse(&entry, "ends at byte %.0f, but its buffer has %zu", (double)(view.offset + view.size),
                           whole.size);
  *bytes = (Bytes){whole.data + view.offset, (size_t)view.size};
  *stride = view.stride;
  return true;
}
