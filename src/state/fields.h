// A description of every field of the state, which saved worlds, parcels and the diff all work from.
//
// A field is known by its table and its name, never by where it lies, so it may move to another column freely. A test
// checks that the fields cover each bit of each saved column once.
#pragma once

#include "state/state.h"

#include <string.h>

typedef enum TableName {
  NO_TABLE,
  GLOBALS, // it has one row, row 0, and no Table
  BODIES,
  SHAPES,
  CONTACTS,
  JOINTS,
  RULES,
  SPACES,
  RIDERS,
  CHARACTERS,
  CONTROLS,
  VEHICLES,
  WHEELS,
  ZONES,
  FLUIDS,
  INFLUENCERS,
  SAMPLES,
  BOATS,
  SENSES,
  TABLE_NAMES,
} TableName;

// Saved worlds hold these numbers.
typedef enum CellType { CELL_F32, CELL_F64, CELL_BIT, CELL_U8, CELL_U16, CELL_U32, CELL_I32, CELL_U64 } CellType;

// How far a field travels. A parcel has the parts up to its detail, and a saved world all that are before UNSAVED.
typedef enum Part {
  DESCRIBED, // only calls change it, and a change is a new revision
  SITUATED,  // every parcel has it, but a change is no revision
  MOVING,
  HANDED,
  LOCAL,   // it means nothing to another world, or that works it out
  HOSTS,   // user data, which the hash leaves out
  UNSAVED, // padding and pointers
} Part;

typedef enum Relation {
  PLAIN,
  GUARDED, // as plain, but other state hangs on it, so it is not to be copied blindly
  REFERS,  // a row in use of the target table, or 0
  RECALLS, // any row of it
  HANDLE,  // of a row of it, and may be stale
  OWNS,    // as REFERS, and that row, or the list that it begins, lives and travels with this one
  THREADS, // a place in a list through the target table, which only a walk of the list can check
} Relation;

// A cell is one number. A field has `count` in a row, and that `repeats` times if it is in an array of records.
typedef struct StateField {
  const char *name;
  uint16_t column; // the offset in the State of its column's pointer, or for a global of the number itself
  uint16_t record; // the size of its column's records
  uint16_t offset, stride;
  uint16_t mask; // the bits that it has of a number that it shares, or 0
  uint8_t count, repeats;
  uint8_t type, part, relation, target;
  uint8_t rotation; // 0, or one of the two below
  bool rare;        // its column is
  float low, high;  // of each cell; both 0 for any whole number, and any finite one
  float usual;      // what a parcel need not say, and what a saved world has if it is older than the field
} StateField;

enum { UNIT_ROTATION = 1, ROTATION_OR_ZEROS };

typedef struct TableFields {
  const char *name;
  const StateField *fields;
  uint16_t count;
  uint16_t offset; // of its Table in the State
} TableFields;

extern const TableFields kl_tables[TABLE_NAMES];

enum { MOST_CELLS = 512, MOST_LISTS = 4 }; // that a row has, and that it owns

// NOLINTBEGIN(bugprone-macro-parentheses): it declares the name
#define EACH_FIELD(field, table, last_part)                                                                            \
  for (const StateField *field = kl_tables[table].fields; (field) < kl_tables[table].fields + kl_tables[table].count;  \
       (field)++)                                                                                                      \
    if ((field)->part <= (last_part))
// NOLINTEND(bugprone-macro-parentheses)

// Not for the globals.
static inline Table *named_table(const State *state, TableName table) {
  return (Table *)(void *)((char *)state + kl_tables[table].offset);
}

static inline uint32_t rows_of(const State *state, TableName table) {
  return table == GLOBALS ? 1 : named_table(state, table)->census.rows;
}

// The root space is the one row 0 that is.
static inline bool row_is_used(const State *state, TableName table, uint32_t row) {
  return row ? table_has(named_table(state, table), row) : table == GLOBALS || table == SPACES;
}

#define EACH_USED_ROW(row, state, table) EACH_ROW (row, named_table(state, table))

// The link from a row to the next of the list that it is in, or null if its table has no lists.
static inline uint32_t *next_in_list(const State *state, TableName table, uint32_t row) {
  switch (table) {
  case SHAPES: return &state->shapes.owner[row].next;
  case RULES: return &state->rules.next[row];
  case WHEELS: return &state->wheels.fitting[row].next;
  default: return NULL;
  }
}

static inline uint32_t following(const State *state, TableName table, uint32_t row) {
  const uint32_t *next = next_in_list(state, table, row);
  return next ? *next : 0;
}

// The place in the order of creation that zones and fluids share.
static inline uint32_t region_order(const State *state, TableName table, uint32_t row) {
  return (uint32_t)(table == ZONES ? state->zones.zone[row].rank : state->fluids.fluid[row].rank);
}

static inline uint32_t cell_count(const StateField *field) { return (uint32_t)field->count * field->repeats; }

static inline uint32_t cell_size(CellType type) {
  static const uint8_t sizes[] = {4, 8, 0, 1, 2, 4, 4, 8};
  return sizes[type];
}

// Where its first cell is, or for a bit its set. Null in a rare column that is not in use.
char *kl_field_place(const State *state, TableName table, const StateField *field, uint32_t row);

// Cells are held as their bits, in 64. A field that has no place reads as zeros, and is not written.
void kl_read_field(const State *state, TableName table, const StateField *field, uint32_t row, uint64_t *cells);
void kl_write_field(State *state, TableName table, const StateField *field, uint32_t row, const uint64_t *cells);

double kl_cell_value(CellType type, uint64_t cell);
uint64_t kl_cell_of(CellType type, double value); // which must fit, if the type is of whole numbers
void kl_usual_cells(const StateField *field, uint64_t *cells);

// Of two rows, perhaps of different states, and only the fields from part `first` to `last` that refer to nothing.
typedef struct RowPair {
  TableName table;
  State *to;
  uint32_t to_row;
  const State *from;
  uint32_t from_row;
} RowPair;

bool kl_rows_differ(RowPair rows, Part first, Part last);
void kl_copy_row(RowPair rows, Part first, Part last); // leaves what is guarded

// Whether the numbers of a row are within their limits, up to a part. References are not looked at.
MUST_USE KeelStatus kl_check_fields(KeelError *error, const State *state, TableName table, uint32_t row, Part last);
