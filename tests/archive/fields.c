// The description of the state's fields must cover it exactly, or saved worlds, parcels and the diff would miss some.
// If this fails after a change to a record or a column, mend the lists in src/state/fields_of_*.h.
#include "state/fields.h"

#include "archive/bytes.h"
#include "support/check.h"

enum { LARGEST_RECORD = 4096 };

// Marks the bits of a record that its fields have, and fails if two have the same.
static void cover(uint8_t *record, const StateField *field, size_t start) {
  uint32_t size = cell_size(field->type);
  for (size_t repeat = 0; repeat < field->repeats; repeat++) {
    for (size_t i = 0; i < (size ? field->count * size : 1); i++) {
      uint8_t bits = field->mask ? (uint8_t)(field->mask >> 8 * i) : UINT8_MAX;
      uint8_t *byte = &record[start + repeat * field->stride + i];
      assert_holds(!(*byte & bits));
      *byte |= bits;
    }
  }
}

static void check_column(TableName table, const Column *column, uint32_t *fields) {
  uint8_t record[LARGEST_RECORD] = {0};
  EACH_FIELD (field, table, UNSAVED) {
    if (field->column != kl_tables[table].offset + column->offset) continue;
    describe_case("%s.%s", kl_tables[table].name, field->name);
    assert_holds(column->use != CACHED && field->record == column->size && field->rare == (column->use == RARE));
    assert_holds(field->part == UNSAVED || (field->part == HOSTS) == (column->use == HOST_DATA));
    cover(record, field, field->offset);
    ++*fields;
  }
  for (uint32_t i = 0; column->use != CACHED && i < (column->size ? column->size : 1); i++) {
    describe_case("no field has byte %u of column %d of the %s", i, (int)(column->offset / sizeof(void *)),
                  kl_tables[table].name);
    assert_holds(record[i] == UINT8_MAX);
  }
}

TEST(the_fields_cover_each_saved_column_once) {
  Memory memory = {.allocator = kl_system_allocator()};
  State state;
  assert_holds(kl_state_init(&memory, &state));
  for (TableName table = BODIES; table < TABLE_NAMES; table++) {
    const Table *rows = named_table(&state, table);
    uint32_t fields = 0;
    for (uint32_t i = 0; i < rows->column_count; i++) check_column(table, &rows->columns[i], &fields);
    assert_int_equal(fields, kl_tables[table].count);
  }
  kl_state_release(&memory, &state);
}

TEST(the_fields_cover_the_globals_once) {
  uint8_t record[sizeof(Globals)] = {0};
  EACH_FIELD (field, GLOBALS, UNSAVED) cover(record, field, field->column - offsetof(State, globals));
  for (size_t i = 0; i < sizeof record; i++) {
    describe_case("no field has byte %zu of the globals", i);
    assert_holds(record[i] == UINT8_MAX);
  }
}

// A table that had none would leave room in the State.
TEST(every_table_has_a_list_of_fields) {
  Memory memory = {.allocator = kl_system_allocator()};
  State state;
  assert_holds(kl_state_init(&memory, &state));
  size_t bytes = sizeof(Globals);
  for (TableName table = BODIES; table < TABLE_NAMES; table++)
    bytes += sizeof(Table) + (named_table(&state, table)->column_count - 1) * sizeof(void *);
  assert_holds(sizeof(State) - bytes < sizeof(Table));
  kl_state_release(&memory, &state);
}

TEST(names_differ_and_rows_fit) {
  for (TableName table = GLOBALS; table < TABLE_NAMES; table++) {
    uint32_t cells = 0, lists = 0;
    EACH_FIELD (field, table, HOSTS) {
      describe_case("%s.%s", kl_tables[table].name, field->name);
      cells += cell_count(field), lists += field->relation == OWNS;
      EACH_FIELD (other, table, HOSTS) assert_holds(other == field || strcmp(other->name, field->name) != 0);
    }
    assert_holds(cells <= MOST_CELLS && lists <= MOST_LISTS);
  }
}

// Known answers of the reference implementation.
TEST(the_checksum_is_xxh64) {
  static const char line[] = "Nobody inspects the spammish repetition";
  assert_int_equal(checksum_of("", 0), 0xef46db3751d8e999);
  assert_int_equal(checksum_of("xxhash", 6), 0x32dd38952c4bc720);
  assert_int_equal(checksum_of(line, sizeof line - 1), 0xfbcea83c8a378bf1);
  assert_int_equal(kl_hash_bytes("xxhash", 6, 20141025), 0xb559b98d844e0635);
}
