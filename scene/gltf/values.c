// Reads indices and physics objects, names things after nodes, and keeps the allowance of work.
#include "../json/spelling.h"
#include "file.h"

#include <stdio.h>
#include <string.h>

enum { WORK_FOR_A_BYTE = 4 };

Value kl_gltf_member(const Value *object, const char *key) {
  Value member = kl_value_member(object, key);
  if (json_is_null(member.json)) member.json = NULL;
  return member;
}

bool kl_gltf_list(const Value *object, const char *key, Value *list) {
  *list = kl_gltf_member(object, key);
  return !list->json || json_is_array(list->json) || kl_value_expected(list, "a list");
}

bool kl_gltf_is_text(const Value *value, const char *text) {
  return json_is_string(value->json) && kl_same_word(json_string_value(value->json), text);
}

bool kl_gltf_follow(const Value *index, const Value *list, Value *item) {
  uint32_t number;
  if (!kl_read_uint32(index, &(Key){INDEX_RANGE}, &number)) return false;
  *item = kl_value_item(list, number);
  if (!item->json)
    return kl_value_refuse(index, "there is no %s[%u]; the file has %zu", list->key, number,
                           json_array_size(list->json));
  return json_is_object(item->json) || kl_value_expected(item, "an object");
}

bool kl_gltf_follow_optional(const Value *index, const Value *list, Value *item) {
  *item = (Value){0};
  return !index->json || json_number_value(index->json) == -1 || kl_gltf_follow(index, list, item);
}

bool kl_gltf_read_numbers(const Value *list, size_t count, double *numbers) {
  if (!json_is_array(list->json)) return kl_value_expected(list, "a list of numbers");
  if (json_array_size(list->json) != count)
    return kl_value_refuse(list, "needs %zu numbers, but has %zu", count, json_array_size(list->json));
  for (size_t i = 0; i < count; i++) {
    Value item = kl_value_item(list, i);
    if (!kl_read_double(&item, &(Key){ANY_RANGE}, &numbers[i])) return false;
  }
  return true;
}

static bool asks_for_nothing(const char *key, const json_t *json) {
  if (strcmp(key, "name") == 0 || strcmp(key, "extras") == 0) return true;
  return json_is_null(json) || (json_is_object(json) && json_object_size(json) == 0);
}

bool kl_gltf_read_physics(File *file, const Value *object, const Key *keys, void *target) {
  if (!kl_gltf_spend(file, object, 1 + json_object_size(object->json))) return false;
  const char *name;
  json_t *json;
  json_object_foreach(object->json, name, json) {
    if (kl_find_key(keys, name) || asks_for_nothing(name, json)) continue;
    Value member = kl_value_member(object, name);
    if (!kl_value_warn(&member, "Keel does not know this key, and ignores it")) return false;
  }
  return kl_read_known_keys(object, keys, target);
}

bool kl_gltf_unsupported(const File *file, const Value *value, const char *feature) {
  if (!file->origin->options.skip_unsupported) return kl_value_unsupported(value, feature);
  return kl_value_warn(value, "skipped: this version does not support %s", feature);
}

bool kl_gltf_name(File *file, const Entry *entry, NameKind kind, uint32_t number, const char **name) {
  const char *text = json_string_value(json_object_get(entry->node.json, "name"));
  char made[32];
  for (uint32_t tries = 0; !text || !text[0] || kl_scene_find(file->scene, kind, text) != NOT_FOUND; tries++) {
    if (!kl_gltf_spend(file, &entry->node, 1)) return false;
    (void)snprintf(made, sizeof made, tries ? "node%u.%u" : "node%u", entry->index, tries);
    text = made;
  }
  *name = kl_scene_add_name(file->scene, kind, text, number);
  return *name || kl_value_out_of_memory(&entry->node);
}

void kl_gltf_earn(File *file, uint64_t bytes) { file->allowance += WORK_FOR_A_BYTE * bytes; }

bool kl_gltf_spend(File *file, const Value *cause, uint64_t work) {
  if (work > file->allowance)
    return kl_value_refuse(cause, "the physics expands to far more than a file of this size can account for");
  file->allowance -= work;
  return true;
}
