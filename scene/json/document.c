// Turns a file or a text into a scene: the JSON parser, and the keys of the top level.
#include "format.h"
#include "spelling.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { PARSER_FLAGS = JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL | JSON_DECODE_ANY };

static bool check_version(const Value *value, const Key *key, void *target) {
  (void)key, (void)target;
  if (!json_is_number(value->json)) return kl_value_expected(value, "the format version, 1");
  return json_number_value(value->json) == 1 || kl_value_unsupported(value, "any format but 1");
}

static bool check_string(const Value *value, const Key *key, void *target) {
  (void)key, (void)target;
  return json_is_string(value->json) || kl_value_expected(value, "a string");
}

// Frames take their default from the gravity, and actions refer to the bodies.
const Key kl_scene_keys[] = {
    {"keel", check_version, .required = true},
    {"$schema", check_string, .offset = 0},
    {"rate", FIELD(KeelScene, rate, double), BETWEEN(KEEL_MIN_RATE, KEEL_MAX_RATE)},
    {"gravity", FIELD(KeelScene, gravity, vec3), ACCELERATION_RANGE},
    {"sleep", FIELD(KeelScene, sleep, bool)},
    {"bodies", kl_read_bodies, .item = kl_read_body_item, .keys = kl_body_keys},
    {"joints", kl_unsupported_if_items, .feature = "joints"},
    {"gravity_zones", kl_unsupported_if_items, .feature = "gravity zones"},
    {"fluids", kl_unsupported_if_items, .feature = "fluids"},
    {"actions", kl_read_list, .item = kl_read_action_item, .keys = kl_action_keys},
    {0},
};

static bool read_document(const Value *document) {
  // Another version's keys would be unknown, and that message would mislead.
  Value version = kl_value_member(document, "keel");
  if (version.json && !check_version(&version, NULL, NULL)) return false;
  return kl_read_keys(document, kl_scene_keys, document->scene);
}

static void report_syntax(const json_error_t *syntax, const char *source, KeelError *error) {
  const char *cause = syntax->position > 0 ? syntax->text : "the file is empty";
  switch (json_error_code(syntax)) {
  case json_error_out_of_memory: kl_scene_fail_memory(error, source); return;
  case json_error_invalid_utf8: cause = "this is not UTF-8 text; save the file as UTF-8"; break;
  case json_error_null_character: cause = "a string may not hold \\u0000"; break;
  default: break;
  }
  kl_scene_fail(error, KEEL_INVALID_ARGUMENT, "%s:%d:%d: %s", source, syntax->line, syntax->column, cause);
}

// Takes the tree, which is null if parsing failed. It is many times the size of the description, and is freed here so
// that a world can reuse the memory.
static KeelScene *describe(json_t *tree, const json_error_t *syntax, const char *source, KeelError *error) {
  // Jansson gives no cause for most failures to allocate.
  if (!tree && syntax->text[0]) {
    report_syntax(syntax, source, error);
    return NULL;
  }
  Value document = {.json = tree, .scene = tree ? kl_scene_create(source) : NULL, .error = error};
  bool read = document.scene ? read_document(&document) : kl_scene_fail_memory(error, source);
  json_decref(tree);
  if (read && kl_scene_finish(document.scene, error)) return document.scene;
  keel_scene_destroy(document.scene);
  return NULL;
}

static size_t byte_order_mark_length(const char *text, size_t length) {
  return length >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

KeelScene *keel_scene_parse(const char *text, size_t length, const char *source, KeelError *error) {
  if (!text || !source) {
    kl_scene_fail(error, KEEL_INVALID_ARGUMENT, "keel_scene_parse: %s is null", text ? "source" : "text");
    return NULL;
  }
  size_t mark = byte_order_mark_length(text, length);
  json_error_t syntax;
  return describe(json_loadb(text + mark, length - mark, PARSER_FLAGS, &syntax), &syntax, source, error);
}

// The file is parsed as it is read, so it may be a pipe, and its text is never all in memory.
typedef struct Stream {
  FILE *file;
  bool begun;
  int failure; // an errno
} Stream;

static size_t read_chunk(void *buffer, size_t capacity, void *context) {
  Stream *stream = context;
  size_t length = fread(buffer, 1, capacity, stream->file);
  if (ferror(stream->file)) stream->failure = errno;
  size_t mark = stream->begun ? 0 : byte_order_mark_length(buffer, length);
  stream->begun = true;
  memmove(buffer, (char *)buffer + mark, length - mark);
  return length - mark;
}

static KeelScene *refuse_file(const char *path, int cause, KeelError *error) {
  kl_scene_fail(error, KEEL_FILE_ERROR, "%s: cannot read: %s", path, strerror(cause));
  return NULL;
}

KeelScene *keel_scene_load(const char *path, KeelError *error) {
  if (!path) {
    kl_scene_fail(error, KEEL_INVALID_ARGUMENT, "keel_scene_load: path is null");
    return NULL;
  }
  const char *extension = strrchr(path, '.');
  if (extension && (kl_same_word(extension, ".gltf") || kl_same_word(extension, ".glb"))) {
    kl_scene_fail(error, KEEL_UNSUPPORTED, "%s: this version does not support glTF", path);
    return NULL;
  }

  Stream stream = {.file = fopen(path, "rb")};
  if (!stream.file) return refuse_file(path, errno, error);
  json_error_t syntax;
  json_t *tree = json_load_callback(read_chunk, &stream, PARSER_FLAGS, &syntax);
  (void)fclose(stream.file);
  if (!stream.failure) return describe(tree, &syntax, path, error);
  json_decref(tree);
  return refuse_file(path, stream.failure, error);
}
