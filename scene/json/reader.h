// Reads JSON objects into structures, as tables of keys direct.
#pragma once

#include "../description.h"
#include "../message.h"

#include <jansson.h>

// A JSON value and the way to it. The path is a list on the stack, and is spelled out only if something is wrong.
typedef struct Value {
  json_t *json;
  const struct Value *parent; // null for the whole document
  const char *key;            // in the parent, or null if that is a list
  size_t index;
  KeelScene *scene;
  KeelError *error;
} Value;

typedef struct Range {
  double low, high;
} Range;

// One of the strings that a key accepts. A list of them ends with a null text.
typedef struct Word {
  const char *text;
  uint32_t value;
} Word;

// Each returns false once it has reported what is wrong.
typedef struct Key Key;
typedef bool ReadKey(const Value *value, const Key *key, void *target);
typedef bool ReadItem(const Value *item, const Key *list, void *target);

// A row of a table, which ends with a null name. Keys are read in the table's order, whatever the file's.
struct Key {
  const char *name;
  ReadKey *read; // its target is the field, `offset` bytes into the object's structure; null if others read it
  size_t offset;
  const Range *range; // of a number, or of each number in a vector
  const Word *words;  // of a choice
  const Key *keys;    // of an object, or of each object in a list
  ReadItem *item;     // of a list
  ReadKey *then;      // runs after `read`, with the whole structure as its target
  uint32_t tag;       // for `then`
  const char *unless; // another key, which may stand in for one that is required
  bool required;
  bool nullable; // null is the same as leaving it out
};

#define MAX_KEYS 64 // in one table

// A field of the table's structure, and the function that reads it: FIELD(SceneBody, mass, float).
#define FIELD(type, member, kind) .read = kl_read_##kind, .offset = offsetof(type, member)

// reader.c: objects and lists.
bool kl_read_keys(const Value *object, const Key *keys, void *target);
bool kl_read_known_keys(const Value *object, const Key *keys, void *target); // passes over other keys, and nulls
const Key *kl_find_key(const Key *keys, const char *name);                   // null if there is none
ReadKey kl_read_object, kl_read_list;
Value kl_value_member(const Value *object, const char *key); // its json is null if there is none
bool kl_value_has(const Value *object, const char *key);     // and it is not null
Value kl_value_item(const Value *list, size_t index);

// These report the value's file and path with the cause, and return false.
PRINTF_LIKE(2) bool kl_value_refuse(const Value *value, const char *format, ...);
bool kl_value_expected(const Value *value, const char *expected);
bool kl_value_unsupported(const Value *value, const char *feature);
bool kl_value_out_of_memory(const Value *value);

// Adds a warning to the scene, in the same form. It returns true, unless memory runs out.
PRINTF_LIKE(2) bool kl_value_warn(const Value *value, const char *format, ...);

// Gives the scene an asset that was made from the value, and returns its number. If the asset is null, it reports the
// cause and returns NOT_FOUND.
uint32_t kl_value_keep_asset(const Value *value, const KeelAsset *asset, const KeelError *cause, const void *recipe,
                             size_t size);

// values.c: all that has no keys of its own. Each is named for the type that it writes.
ReadKey kl_read_bool, kl_read_float, kl_read_double, kl_read_int32, kl_read_uint32, kl_read_uint64;
ReadKey kl_read_vec3, kl_read_pos, kl_read_quat;
ReadKey kl_read_direction; // a KeelVec3 that is not zero
ReadKey kl_read_word;      // an enumeration
ReadKey kl_read_words;     // a list of words, as the union of their bits
ReadKey kl_read_body;      // a name, as the body's number
bool kl_read_reference(const Value *value, NameKind kind, uint32_t *number);
bool kl_read_new_name(const Value *value, NameKind kind, uint32_t number, const char **name);
