// Turns a file or its bytes into a scene: finds the JSON, parses it, and hands it to the reader of its format.
#include "digest.h"
#include "gltf/gltf.h"
#include "json/format.h"
#include "json/parser.h"
#include "json/spelling.h"

#include <stdlib.h>
#include <string.h>

// The content decides. Where that could be either, the name does, so that the message is about the right format.
static bool is_gltf(const json_t *tree, const char *source) {
  if (json_object_get(tree, "keel")) return false;
  const char *extension = strrchr(source, '.');
  return json_object_get(tree, "asset") ||
         (extension && (kl_same_word(extension, ".gltf") || kl_same_word(extension, ".glb")));
}

// Takes the tree. It is many times the size of the description, and is freed here, before a world is built.
static KeelScene *describe(json_t *tree, const Origin *origin, KeelError *error) {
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

static KeelScene *parse(Bytes file, Origin *origin, KeelError *error) {
  Bytes text = file;
  origin->size = file.size;
  if (kl_is_glb(file) && !kl_glb_split(file, &text, &origin->chunk, origin->source, error)) return NULL;
  if (text.size > KEEL_MAX_JSON) {
    kl_refuse_size(error, origin->source, KEEL_MAX_JSON);
    return NULL;
  }
  json_t *tree = kl_parse_json(text, origin->source, error);
  return tree ? describe(tree, origin, error) : NULL;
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

static uint64_t limit_of(Bytes start) {
  return kl_is_glb(start) ? KEEL_MAX_FILE : kl_may_be_json(start) ? KEEL_MAX_JSON : 0;
}

KeelScene *keel_scene_load_with(const char *path, const KeelSceneOptions *options, KeelError *error) {
  if (!path) {
    kl_scene_fail(error, KEEL_INVALID_ARGUMENT, "keel_scene_load: path is null");
    return NULL;
  }
  Origin origin = {.source = path, .is_file = true, .options = options ? *options : keel_scene_options()};
  if (!check_options(&origin.options, "keel_scene_load", error)) return NULL;

  uint8_t *bytes;
  size_t size;
  KeelScene *scene = NULL;
  if (kl_read_contents(path, limit_of, &bytes, &size, error) == KEEL_OK)
    scene = parse((Bytes){bytes, size}, &origin, error);
  free(bytes);
  return scene;
}

KeelScene *keel_scene_load(const char *path, KeelError *error) { return keel_scene_load_with(path, NULL, error); }
