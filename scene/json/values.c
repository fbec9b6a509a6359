// Reads numbers, vectors, words and names.
#include "reader.h"
#include "spelling.h"

#include <stdio.h>
#include <string.h>

bool kl_read_bool(const Value *value, const Key *key, void *target) {
  (void)key;
  if (!json_is_boolean(value->json)) return kl_value_expected(value, "true or false");
  *(bool *)target = json_is_true(value->json);
  return true;
}

// Every number is parsed as a real, so 60, 60.0 and 6e1 are alike, and none is too long.
static bool read_number(const Value *value, const Range *range, double *number) {
  *number = json_number_value(value->json);
  if (!json_is_number(value->json)) return kl_value_expected(value, "a number");
  if (*number >= range->low && *number <= range->high) return true;
  return kl_value_refuse(value, "must be from %.16g to %.16g, but is %.15g", range->low, range->high, *number);
}

static bool read_numbers(const Value *value, const Range *range, size_t count, double *numbers) {
  if (json_array_size(value->json) != count)
    return kl_value_expected(value, count == 3 ? "three numbers [x, y, z]" : "a quaternion [x, y, z, w]");
  for (size_t i = 0; i < count; i++) {
    Value item = kl_value_item(value, i);
    if (!read_number(&item, range, &numbers[i])) return false;
  }
  return true;
}

bool kl_read_double(const Value *value, const Key *key, void *target) { return read_number(value, key->range, target); }

bool kl_read_float(const Value *value, const Key *key, void *target) {
  double number;
  if (!read_number(value, key->range, &number)) return false;
  *(float *)target = (float)number;
  return true;
}

// Its range is within that of the integer that it is for.
static bool read_whole(const Value *value, const Range *range, int64_t *whole) {
  double number;
  if (!read_number(value, range, &number)) return false;
  *whole = (int64_t)number;
  return (double)*whole == number || kl_value_refuse(value, "must be a whole number, but is %.15g", number);
}

bool kl_read_int32(const Value *value, const Key *key, void *target) {
  int64_t whole;
  if (!read_whole(value, key->range, &whole)) return false;
  *(int32_t *)target = (int32_t)whole;
  return true;
}

bool kl_read_uint32(const Value *value, const Key *key, void *target) {
  int64_t whole;
  if (!read_whole(value, key->range, &whole)) return false;
  *(uint32_t *)target = (uint32_t)whole;
  return true;
}

bool kl_read_uint64(const Value *value, const Key *key, void *target) {
  int64_t whole;
  if (!read_whole(value, key->range, &whole)) return false;
  *(uint64_t *)target = (uint64_t)whole;
  return true;
}

bool kl_read_pos(const Value *value, const Key *key, void *target) {
  double v[3] = {0};
  if (!read_numbers(value, key->range, 3, v)) return false;
  *(KeelPos *)target = (KeelPos){v[0], v[1], v[2]};
  return true;
}

bool kl_read_vec3(const Value *value, const Key *key, void *target) {
  KeelPos v;
  if (!kl_read_pos(value, key, &v)) return false;
  *(KeelVec3 *)target = (KeelVec3){(float)v.x, (float)v.y, (float)v.z};
  return true;
}

bool kl_read_direction(const Value *value, const Key *key, void *target) {
  const KeelVec3 *direction = target;
  if (!kl_read_vec3(value, key, target)) return false;
  return direction->x != 0 || direction->y != 0 || direction->z != 0 || kl_value_refuse(value, "must not be zero");
}

// It is left for the world to normalise, so that a file gives the same bits as the same numbers in C.
bool kl_read_quat(const Value *value, const Key *key, void *target) {
  double q[4] = {0};
  if (!read_numbers(value, key->range, 4, q)) return false;
  if (q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3] < 1e-12)
    return kl_value_refuse(value, "a zero quaternion is not a rotation; the identity is [0, 0, 0, 1]");
  *(KeelQuat *)target = (KeelQuat){(float)q[0], (float)q[1], (float)q[2], (float)q[3]};
  return true;
}

static const Word *find_word(const Value *value, const Word *words) {
  for (const Word *word = words; word->text && json_is_string(value->json); word++)
    if (kl_same_word(word->text, json_string_value(value->json))) return word;

  char choices[256] = "";
  for (const Word *word = words; word->text; word++) {
    const char *separator = word[1].text ? ", " : " or ";
    size_t used = strlen(choices);
    (void)snprintf(choices + used, sizeof choices - used, "%s\"%s\"", used ? separator : "", word->text);
  }
  kl_value_expected(value, choices);
  return NULL;
}

bool kl_read_word(const Value *value, const Key *key, void *target) {
  _Static_assert(sizeof(KeelBodyType) == sizeof(uint32_t), "an enumeration is written as 32 bits");
  const Word *word = find_word(value, key->words);
  if (word) memcpy(target, &word->value, sizeof word->value);
  return word != NULL;
}

bool kl_read_words(const Value *value, const Key *key, void *target) {
  if (!json_is_array(value->json)) return kl_value_expected(value, "a list");
  uint32_t bits = 0;
  for (size_t i = 0; i < json_array_size(value->json); i++) {
    Value item = kl_value_item(value, i);
    const Word *word = find_word(&item, key->words);
    if (!word) return false;
    bits |= word->value;
  }
  *(uint32_t *)target = bits;
  return true;
}

static const char *const name_kinds[NAME_KINDS] = {"body", "shape", "joint", "asset", "zone", "fluid"};

bool kl_read_reference(const Value *value, NameKind kind, uint32_t *number) {
  const char *name = json_string_value(value->json), *known, *noun = name_kinds[kind];
  if (!name) {
    char expected[32];
    (void)snprintf(expected, sizeof expected, "the name of %s %s", kind == NAME_OF_ASSET ? "an" : "a", noun);
    return kl_value_expected(value, expected);
  }
  *number = kl_scene_find(value->scene, kind, name);
  if (*number != NOT_FOUND) return true;

  Nearest nearest = {.word = name};
  json_t *unused;
  json_object_foreach(value->scene->names[kind], known, unused) kl_nearest_offer(&nearest, known);
  if (!nearest.best) return kl_value_refuse(value, "no %s is named \"%s\"", noun, kl_scene_excerpt(name).text);
  return kl_value_refuse(value, "no %s is named \"%s\"; the nearest name is \"%s\"", noun, kl_scene_excerpt(name).text,
                         kl_scene_excerpt(nearest.best).text);
}

bool kl_read_body(const Value *value, const Key *key, void *target) {
  (void)key;
  return kl_read_reference(value, NAME_OF_BODY, target);
}

bool kl_read_new_name(const Value *value, NameKind kind, uint32_t number, const char **name) {
  const char *text = json_string_value(value->json);
  if (!text) return kl_value_expected(value, "a string");
  if (kl_scene_find(value->scene, kind, text) != NOT_FOUND)
    return kl_value_refuse(value, "duplicate name: another %s is named \"%s\"", name_kinds[kind],
                           kl_scene_excerpt(text).text);
  *name = kl_scene_add_name(value->scene, kind, text, number);
  return *name || kl_value_out_of_memory(value);
}
