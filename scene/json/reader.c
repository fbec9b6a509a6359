// Walks objects and lists by their tables, and says where in the file a fault is.
#include "reader.h"
#include "spelling.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// Only the reader's own keys lead deeper, and only the last can be the file's, so a path is short.
typedef struct Path {
  char text[256];
} Path;

static Path path_of(const Value *value) {
  Path path = {""};
  for (; value->parent; value = value->parent) {
    Path tail = path;
    if (value->key)
      (void)snprintf(path.text, sizeof path.text, "%s%s%.160s", value->parent->parent ? "." : "",
                     kl_scene_excerpt(value->key).text, tail.text);
    else
      (void)snprintf(path.text, sizeof path.text, "[%zu]%.160s", value->index, tail.text);
  }
  return path;
}

static bool report(const Value *value, KeelStatus status, const char *cause, const char *detail) {
  return kl_scene_fail(value->error, status, "%s: %s%s%s%s", value->scene->source, path_of(value).text,
                       value->parent ? ": " : "", cause, detail);
}

bool kl_value_refuse(const Value *value, const char *format, ...) {
  char cause[sizeof value->error->message];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  return report(value, KEEL_INVALID_ARGUMENT, cause, "");
}

bool kl_value_warn(const Value *value, const char *format, ...) {
  if (keel_scene_warning(value->scene, KEEL_MAX_WARNINGS - 1)) return true;
  KeelError warning;
  char cause[sizeof warning.message];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  Value place = *value;
  place.error = &warning;
  report(&place, KEEL_OK, cause, "");
  return kl_scene_add_warning(value->scene, warning.message) || kl_value_out_of_memory(value);
}

uint32_t kl_value_keep_asset(const Value *value, const KeelAsset *asset, const KeelError *cause, const void *recipe,
                             size_t size) {
  if (!asset)
    report(value, cause->status, cause->message, "");
  else if (!kl_scene_add_asset(value->scene, asset, recipe, size))
    kl_value_out_of_memory(value);
  else
    return value->scene->asset_count - 1;
  return NOT_FOUND;
}

bool kl_value_expected(const Value *value, const char *expected) {
  static const char *const types[] = {
      [JSON_OBJECT] = "an object", [JSON_INTEGER] = "a number", [JSON_REAL] = "a number",
      [JSON_TRUE] = "true",        [JSON_FALSE] = "false",      [JSON_NULL] = "null",
  };
  const json_t *found = value->json;
  if (!found) return kl_value_refuse(value, "this key is required");
  if (json_is_array(found))
    return kl_value_refuse(value, "expected %s, found a list of %zu", expected, json_array_size(found));
  if (json_is_string(found))
    return kl_value_refuse(value, "expected %s, found the string \"%s\"", expected,
                           kl_scene_excerpt(json_string_value(found)).text);
  return kl_value_refuse(value, "expected %s, found %s", expected, types[json_typeof(found)]);
}

bool kl_value_unsupported(const Value *value, const char *feature) {
  return report(value, KEEL_UNSUPPORTED, "this version does not support ", feature);
}

bool kl_value_out_of_memory(const Value *value) { return kl_scene_fail_memory(value->error, value->scene->source); }

static Value child_of(const Value *parent, json_t *json, const char *key, size_t index) {
  return (Value){json, parent, key, index, parent->scene, parent->error};
}

Value kl_value_member(const Value *object, const char *key) {
  return child_of(object, json_object_get(object->json, key), key, 0);
}

bool kl_value_has(const Value *object, const char *key) {
  const json_t *member = json_object_get(object->json, key);
  return member && !json_is_null(member);
}

Value kl_value_item(const Value *list, size_t index) {
  return child_of(list, json_array_get(list->json, index), NULL, index);
}

static bool refuse_unknown(const Value *member, const Key *keys) {
  Nearest nearest = {.word = member->key};
  for (const Key *key = keys; key->name; key++) kl_nearest_offer(&nearest, key->name);
  return kl_value_refuse(member, "unknown key; the nearest known key is \"%s\"", nearest.best);
}

const Key *kl_find_key(const Key *keys, const char *name) {
  for (const Key *key = keys; key->name; key++)
    if (strcmp(key->name, name) == 0) return key;
  return NULL;
}

static bool read_keys(const Value *object, const Key *keys, void *target, bool is_strict) {
  if (!json_is_object(object->json)) return kl_value_expected(object, "an object");

  // Unknown keys come first: a misspelt key explains a missing one.
  json_t *found[MAX_KEYS] = {0}, *json;
  const char *name;
  json_object_foreach(object->json, name, json) {
    const Key *key = kl_find_key(keys, name);
    if (!key && is_strict) {
      Value member = child_of(object, json, name, 0);
      return refuse_unknown(&member, keys);
    }
    if (key && (is_strict || !json_is_null(json))) found[key - keys] = json;
  }

  for (const Key *key = keys; key->name; key++) {
    Value member = child_of(object, found[key - keys], key->name, 0);
    if (!member.json && key->required && !(key->unless && kl_value_has(object, key->unless)))
      return kl_value_refuse(&member, "this key is required");
    if (!member.json || (key->nullable && json_is_null(member.json))) continue;
    if (key->read && !key->read(&member, key, (char *)target + key->offset)) return false;
    if (key->then && !key->then(&member, key, target)) return false;
  }
  return true;
}

bool kl_read_keys(const Value *object, const Key *keys, void *target) { return read_keys(object, keys, target, true); }

bool kl_read_known_keys(const Value *object, const Key *keys, void *target) {
  return read_keys(object, keys, target, false);
}

bool kl_read_object(const Value *value, const Key *key, void *target) { return kl_read_keys(value, key->keys, target); }

bool kl_read_list(const Value *value, const Key *key, void *target) {
  if (!json_is_array(value->json)) return kl_value_expected(value, "a list");
  for (size_t i = 0; i < json_array_size(value->json); i++) {
    Value item = kl_value_item(value, i);
    if (!key->item(&item, key, target)) return false;
  }
  return true;
}
