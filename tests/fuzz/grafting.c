// Changes JSON as a tree, since nearly all changes to its bytes end at the parser. New parts are cut from the seeds.
#include "fuzz/fuzz.h"
#include "support/dice.h"

#include <jansson.h>
#include <string.h>

enum { MOST_SPOTS = 8192 };

// A value, and where it hangs. An item of a list goes by the key of that list.
typedef struct Spot {
  json_t *value, *parent;
  const char *key, *parent_key;
  size_t index;
} Spot;

typedef struct Spots {
  Spot items[MOST_SPOTS];
  int count;
} Spots;

static Spots stock;

static void gather(Spots *spots, json_t *parent, const char *parent_key) {
  size_t index;
  const char *key;
  json_t *value;
  json_array_foreach(parent, index, value) {
    if (spots->count < MOST_SPOTS) spots->items[spots->count++] = (Spot){value, parent, parent_key, "", index};
    gather(spots, value, parent_key);
  }
  json_object_foreach(parent, key, value) {
    if (spots->count < MOST_SPOTS) spots->items[spots->count++] = (Spot){value, parent, key, parent_key, 0};
    gather(spots, value, key);
  }
}

static void add_to_stock(const uint8_t *bytes, size_t size) {
  gather(&stock, json_loadb((const char *)bytes, size, 0, NULL), "");
}

static const Spot *pick(Dice *dice, const Spots *spots) {
  return &spots->items[roll_integer(dice, 0, spots->count - 1)];
}

// From the stock: most likely one with the same key as `spot`, or if `beside`, from the same kind of object.
static const Spot *pick_like(Dice *dice, const Spot *spot, bool beside) {
  const Spot *other = pick(dice, &stock);
  for (int tries = 0; tries < stock.count; tries++, other = pick(dice, &stock))
    if (json_typeof(other->parent) == json_typeof(spot->parent) &&
        strcmp(beside ? other->parent_key : other->key, beside ? spot->parent_key : spot->key) == 0)
      break;
  return other;
}

// The limits, and what lies just past them.
static double changed_number(Dice *dice, double number) {
  static const double edges[] = {0,     0.5,  1.5,  32,   255,  256,  65535, 4294967295, 1e-300, 1e-38,
                                 1e-19, 1e-9, 1e-6, 1e-4, 1e-3, 1e-2, 1e3,   1e5,        1e6,    1e7,
                                 1e9,   1e12, 1e13, 1e18, 1e24, 1e27, 1e33,  1e300};
  double edge = edges[roll_integer(dice, 0, sizeof edges / sizeof *edges - 1)];
  switch (roll_integer(dice, 0, 7)) {
  case 0: return -edge;
  case 1: return roll_integer(dice, 0, 7);
  case 2: return number + roll_integer(dice, -1, 1);
  case 3: return number * roll(dice, -4, 4);
  default: return edge;
  }
}

static void put(const Spot *spot, json_t *value) {
  if (json_is_array(spot->parent))
    json_array_set_new(spot->parent, spot->index, value);
  else
    json_object_set_new(spot->parent, spot->key, value);
}

static void add_beside(Dice *dice, const Spot *spot) {
  const Spot *other = pick_like(dice, spot, json_is_object(spot->parent));
  if (json_is_object(spot->parent))
    json_object_set_new(spot->parent, other->key, json_deep_copy(other->value));
  else
    json_array_append_new(spot->parent, json_deep_copy(roll_integer(dice, 0, 1) ? spot->value : other->value));
}

static void change(Dice *dice, const Spot *spot) {
  int how = roll_integer(dice, 0, 15);
  if (how < 10 && json_is_number(spot->value))
    put(spot, json_real(changed_number(dice, json_number_value(spot->value))));
  else if (how < 10 && json_is_boolean(spot->value))
    put(spot, json_boolean(json_is_false(spot->value)));
  else if (how % 4 == 0)
    put(spot, json_deep_copy(pick_like(dice, spot, false)->value));
  else if (how % 4 < 3)
    add_beside(dice, spot);
  else if (how == 15)
    put(spot, roll_integer(dice, 0, 3) ? json_deep_copy(pick(dice, &stock)->value) : json_null());
  else if (json_is_array(spot->parent))
    json_array_remove(spot->parent, spot->index);
  else
    json_object_del(spot->parent, spot->key);
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
  static Spots spots;
  if (!stock.count) fuzz_give_seeds(add_to_stock);
  Dice dice = {seed};
  json_t *tree = roll_integer(&dice, 0, 7) ? json_loadb((const char *)bytes, size, 0, NULL) : NULL;
  spots.count = 0;
  gather(&spots, tree, "");
  char *text = NULL;
  if (spots.count) {
    change(&dice, pick(&dice, &spots));
    text = json_dumps(tree, JSON_COMPACT | JSON_REAL_PRECISION(10));
  }
  size_t length = text ? strlen(text) : SIZE_MAX;
  if (length <= capacity) memcpy(bytes, text, length); // NOLINT(bugprone-not-null-terminated-result): nor is an input
  free(text);
  json_decref(tree);
  return length <= capacity ? length : LLVMFuzzerMutate(bytes, size, capacity);
}
