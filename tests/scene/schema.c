// The JSON Schema has the loader's keys, with the same ranges and words, and no others.
#include "support/check.h"
#include "json/format.h"

#include <string.h>

// A reference such as "#/$defs/shape/properties/box".
static const json_t *follow(const json_t *root, const char *reference) {
  const json_t *found = root;
  for (const char *name = strchr(reference, '/'); name; name = strchr(name + 1, '/'))
    found = json_object_getn(found, name + 1, strcspn(name + 1, "/"));
  return found;
}

// A keyword of a schema, looked for through its reference, its alternative to null, and its items.
static const json_t *keyword(const json_t *root, const json_t *schema, const char *name) {
  while (schema && !json_object_get(schema, name)) {
    const char *reference = json_string_value(json_object_get(schema, "$ref"));
    const json_t *alternatives = json_object_get(schema, "anyOf");
    if (reference)
      schema = follow(root, reference);
    else
      schema = alternatives ? json_array_get(alternatives, 0) : json_object_get(schema, "items");
  }
  return json_object_get(schema, name);
}

static bool lists(const json_t *list, const char *text) {
  for (size_t i = 0; i < json_array_size(list); i++)
    if (strcmp(json_string_value(json_array_get(list, i)), text) == 0) return true;
  return false;
}

static void compare_words(const Word *words, const json_t *choices) {
  size_t count = 0;
  for (; words && words[count].text; count++)
    if (!lists(choices, words[count].text)) fail_msg("the schema lacks the word %s", words[count].text);
  assert_int_equal(json_array_size(choices), count);
}

static void compare_range(const Range *range, const json_t *minimum, const json_t *maximum) {
  assert_true(!range == !minimum && !range == !maximum);
  if (!range) return;
  assert_close(json_number_value(minimum), range->low, 1e-15);
  assert_close(json_number_value(maximum), range->high, 1e-15);
}

typedef struct Pair {
  const Key *keys;
  const json_t *schema;
} Pair;

TEST(the_schema_and_the_tables_agree) {
  json_t *root = json_load_file(SCHEMA, JSON_REJECT_DUPLICATES, NULL);
  assert_non_null(root);
  Pair pending[64] = {{kl_scene_keys, root}};
  for (size_t count = 1; count > 0;) {
    Pair pair = pending[--count];
    const json_t *properties = keyword(root, pair.schema, "properties");
    const Key *key = pair.keys;
    for (; key->name; key++) {
      const json_t *property = json_object_get(properties, key->name);
      describe_case("key %s", key->name);
      if (!property) fail_msg("the schema lacks the key %s", key->name);
      assert_int_equal(lists(keyword(root, pair.schema, "required"), key->name), key->required && !key->unless);
      compare_range(key->range, keyword(root, property, "minimum"), keyword(root, property, "maximum"));
      compare_words(key->words, keyword(root, property, "enum"));
      assert_true(!key->keys == !keyword(root, property, "properties"));
      if (key->keys) pending[count++] = (Pair){key->keys, property};
    }
    assert_int_equal(json_object_size(properties), key - pair.keys);
    assert_true(key - pair.keys <= MAX_KEYS);
    assert_true(json_is_false(keyword(root, pair.schema, "additionalProperties")));
  }
  json_decref(root);
}
