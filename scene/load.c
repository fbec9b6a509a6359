// Turns a file or its bytes into a scene: finds the JSON, parses it, and hands it to the reader of its format.
#include "digest.h"
#include "gltf/gltf.h"
#include "stream.h"
#include "json/format.h"
#include "json/spelling.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PARSER_FLAGS = JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL | JSON_DECODE_ANY };

// What people type that JSON forbids, by the words that Jansson has for it.
static const char *advice_on(const char *cause) {
  if (strstr(cause, "near '/'")) return "; JSON has no comments";
  bool ends_early = strstr(cause, "'}' expected near '}'") || strstr(cause, "unexpected token near ']'");
  return ends_early ? "; no comma may follow the last item" : "";
}

static void report_syntax(const json_error_t *syntax, const char *source, KeelError *error) {
  const char *cause = syntax->position > 0 ? syntax->text : "the file is empty";
  // Jansson gives no cause for most failures to allocate.
  switch (syntax->text[0] ? json_error_code(syntax) : json_error_out_of_memory) {
  case json_error_out_of_memory: kl_scene_fail_memory(error, source); return;
  case json_error_invalid_utf8: cause = "this is not UTF-8 text; save the file as UTF-8"; break;
  case json_error_null_character: cause = "a string may not hold \\u0000"; break;
  case json_error_stack_overflow: cause = "lists and objects are nested more than 2048 deep"; break;
  default: break;
  }
  kl_scene_fail(error, KEEL_INVALID_ARGUMENT, "%s:%d:%d: %s%s", source, syntax->line, syntax->column, cause,
                advice_on(cause));
}

// The content decides. Where that could be either, the name does, so that the message is about the right format.
static bool is_gltf(const json_t *tree, const char *source) {
  if (json_object_get(tree, "keel")) return false;
  const char *extension = strrchr(source, '.');
  return json_object_get(tree, "asset") ||
         (extension && (kl_same_word(extension, ".gltf") || kl_same_word(extension, ".glb")));
}

// Takes the tree, which is null if parsing failed. It is many times the size of the description, and is freed here so
// that a world can reuse the memory.
static KeelScene *describe(json_t *tree, const json_error_t *syntax, const Origin *origin, KeelError *error) {
  if (!tree) {
    report_syntax(syntax, origin->source, error);
    return NULL;
  }
  Value document = {.json = tree, .scene = kl_scene_create(origin->source), .error = error};
  bool read = false;
  if (!document.scene)
    kl_scene_fail_memory(error, origin->source);
  else
    read = is_gltf(tree, origin->source) ? kl_gltf_read(&document, origin) : kl_read_document(&document);
  if (read) document.scene->digest = kl_digest(tree);
  json_decref(tree);
  if (read && kl_scene_finish(document.scene, error)) return document.scene;
  keel_scene_destroy(document.scene);
  return NULL;
}

// JSON on its way to the parser: from a stream, or else from memory.
typedef struct Feed {
  Stream *stream;
  Bytes text;
  size_t given;
  bool is_starved;
} Feed;

// Jansson 2.14 goes on when it cannot enlarge its buffer for a long string, and then reads past it. An allocator may
// also leave ENOMEM after a success, so this asks for as much as that buffer could have needed.
static bool has_starved(size_t given) {
  if (errno != ENOMEM) return false;
  void *volatile room = malloc(2 * given + 1);
  bool failed = !room;
  free(room);
  errno = 0;
  return failed;
}

static size_t feed_parser(void *buffer, size_t capacity, void *context) {
  Feed *feed = context;
  feed->is_starved = feed->is_starved || has_starved(feed->given);
  if (feed->is_starved) return 0;
  size_t length = feed->text.size - feed->given < capacity ? feed->text.size - feed->given : capacity;
  if (feed->stream)
    length = kl_stream_read(feed->stream, buffer, capacity);
  else
    memcpy(buffer, feed->text.data + feed->given, length);
  size_t mark = !feed->given && length >= 3 && memcmp(buffer, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
  if (mark) memmove(buffer, (char *)buffer + mark, length - mark);
  feed->given += length;
  return length - mark;
}

static json_t *parse_json(Feed feed, json_error_t *syntax) {
  errno = 0;
  json_t *tree = json_load_callback(feed_parser, &feed, PARSER_FLAGS, syntax);
  // Jansson takes some of its failures to allocate for bad tokens, and gives no cause for the rest.
  if (feed.is_starved || (!tree && errno == ENOMEM)) syntax->text[0] = 0;
  return tree;
}

static KeelScene *parse(Bytes file, Origin *origin, KeelError *error) {
  Bytes text = file;
  origin->size = file.size;
  if (kl_is_glb(file.data, file.size) && !kl_glb_split(file, &text, &origin->chunk, origin->source, error)) return NULL;
  if (text.size > KEEL_MAX_JSON) {
    kl_refuse_size(error, origin->source, KEEL_MAX_JSON);
    return NULL;
  }
  json_error_t syntax;
  json_t *tree = parse_json((Feed){.text = text}, &syntax);
  return describe(tree, &syntax, origin, error);
}

uint64_t keel_scene_digest(const KeelScene *scene) { return scene ? scene->digest : 0; }

KeelSceneOptions keel_scene_options(void) { return (KeelSceneOptions){0}; }

static bool check_options(const KeelSceneOptions *options, const char *call, KeelError *error) {
  for (size_t i = 0; i < options->system_count; i++)
    if (i == KEEL_MAX_SYSTEMS || !options->systems || !options->systems[i])
      return kl_scene_fail(error, KEEL_INVALID_ARGUMENT, "%s: options.systems must be at most %d names, none null",
                           call, KEEL_MAX_SYSTEMS);
  return true;
}

KeelScene *keel_scene_parse_with(const void *bytes, size_t length, const char *source, const KeelSceneOptions *options,
                                 KeelError *error) {
  if (!bytes || !source) {
    kl_scene_fail(error, KEEL_INVALID_ARGUMENT, "keel_scene_parse: %s is null", bytes ? "source" : "text");
    return NULL;
  }
  Origin origin = {.source = source, .options = options ? *options : keel_scene_options()};
  return check_options(&origin.options, "keel_scene_parse", error) ? parse((Bytes){bytes, length}, &origin, error)
                                                                   : NULL;
}

KeelScene *keel_scene_parse(const char *text, size_t length, const char *source, KeelError *error) {
  return keel_scene_parse_with(text, length, source, NULL, error);
}

// Text is parsed as it is read, and is never all in memory.
static KeelScene *load_text(Stream *stream, Origin *origin, KeelError *error) {
  json_error_t syntax;
  stream->limit = KEEL_MAX_JSON;
  json_t *tree = parse_json((Feed){.stream = stream}, &syntax);
  origin->size = stream->size;
  if (!stream->failure) return describe(tree, &syntax, origin, error);
  json_decref(tree);
  return NULL;
}

static KeelScene *load_binary(Stream *stream, Origin *origin, KeelError *error) {
  uint8_t *bytes = kl_stream_read_all(stream, kl_is_glb);
  KeelScene *scene = stream->failure ? NULL : parse((Bytes){bytes, stream->size}, origin, error);
  free(bytes);
  return scene;
}

KeelScene *keel_scene_load_with(const char *path, const KeelSceneOptions *options, KeelError *error) {
  if (!path) {
    kl_scene_fail(error, KEEL_INVALID_ARGUMENT, "keel_scene_load: path is null");
    return NULL;
  }
  Origin origin = {.source = path, .is_file = true, .options = options ? *options : keel_scene_options()};
  if (!check_options(&origin.options, "keel_scene_load", error)) return NULL;

  // A GLB starts with "glTF", and no JSON starts with that letter.
  Stream stream = kl_stream_open(path);
  bool is_binary = stream.file && ungetc(getc(stream.file), stream.file) == 'g';
  KeelScene *scene = is_binary ? load_binary(&stream, &origin, error) : load_text(&stream, &origin, error);
  kl_stream_close(&stream, error);
  return scene;
}

KeelScene *keel_scene_load(const char *path, KeelError *error) { return keel_scene_load_with(path, NULL, error); }
