// Tables of rows with stable slots, stored by column.
//
// One list of columns drives growth, clearing, snapshots and the hash, so a new column cannot be left out of any.
// Records hold no pointers and no padding. Row 0 is all zeros and stands for "none", as does a row that is free.
#pragma once

#include "base/bits.h"
#include "base/memory.h"

#include <string.h>

// State holds no padding, NaN or -0, so records are equal just when their bytes are.
#define DIFFER(a, b) (memcmp((const char *)&(a), (const char *)&(b), sizeof(a)) != 0)

typedef enum ColumnUse {
  SIMULATED, // saved and hashed
  HOST_DATA, // saved
  CACHED,    // neither: whoever owns it can work it out again
  RARE,      // as SIMULATED, but it takes no memory, and is null, until kl_table_enrich
} ColumnUse;

typedef struct Column {
  uint32_t offset; // of its pointer, from the Table
  uint32_t size;   // of a record in bytes, or 0 for one bit a row
  ColumnUse use;
} Column;

typedef struct Slot {
  uint32_t generation; // odd while the row is in use
  uint32_t next_free;
} Slot;

typedef struct Census {
  uint32_t rows; // ever used, row 0 included
  uint32_t live;
  uint32_t first_free;
  uint32_t next[2]; // the new row of each kind, unless its run is full
  uint32_t rich;    // whether its rare columns are in use
} Census;

// Rows are cleared a run at a time, ahead of their use, and copied in whole runs.
enum { TABLE_RUN = 16 }; // saved worlds depend on it

// Rows are stamped a page at a time, so that a snapshot can tell which have changed since it last matched them.
// The tests are also built with pages of one row, so that no stamp can cover for another.
#ifndef PAGE_ROWS
#define PAGE_ROWS 8
#endif

// The first member of a struct whose other members point at its columns.
typedef struct Table {
  Census census;
  uint32_t capacity;
  const Column *columns;
  uint32_t column_count;
  bool two_kinds;   // whether some rows are added apart
  bool thrifty;     // whether it grows in small steps, since it is most of the memory of a busy world
  bool roomy;       // whether the block has its rare columns
  Slot *slots;      // also the start of the one block that holds every column
  uint32_t *stamps; // for each page, the clock when it was last written
  uint32_t clock;
} Table;

#define COLUMN_MEMBER(Record, name, use) Record *name;
#define BITS_MEMBER(name, use) uint64_t *name;

// Gives a table its row 0. One that is not started takes no memory, and gets that row with its first other.
MUST_USE bool kl_table_start(Memory *memory, Table *table);

// Makes room for `extra` more rows in use. On failure the table is as it was.
MUST_USE KeelStatus kl_table_reserve(Memory *memory, Table *table, uint64_t extra);
MUST_USE bool kl_table_grow(Memory *memory, Table *table, uint32_t rows, bool roomy);
// Brings the rare columns into use, as zeros.
MUST_USE bool kl_table_enrich(Memory *memory, Table *table);
void kl_table_release(Memory *memory, Table *table);

// A row of zeros. There must be room.
// New rows that are `apart` fill runs of their own, so that a loop over the others reads whole cache lines.
uint32_t kl_table_add_apart(Table *table, bool apart);
static inline uint32_t kl_table_add(Table *table) { return kl_table_add_apart(table, false); }
void kl_table_remove(Table *table, uint32_t row);
void kl_table_prefetch(const Table *table, uint32_t row);

// Whoever writes a row of a paged table calls one of these between the same two snapshots; see Instant in state.h.
// Columns of bits need neither, and adding or removing a row stamps it.
static inline void table_stamp(const Table *table, uint32_t row) {
  __atomic_store_n(&table->stamps[row / PAGE_ROWS], table->clock, __ATOMIC_RELAXED);
}
void kl_table_stamp_each(const Table *table, const uint64_t *bits);

#define LAST_CLOCK ((uint32_t)INT32_MAX) // so that a difference of stamps has a sign
void kl_table_restart_clock(Table *table);

// The pages in which two copies of a table may differ.
typedef struct Changes {
  const uint32_t *stamps; // of one of the two
  uint32_t since;         // the clock when they were equal
  uint32_t shared, pages; // how many pages can be told by their stamps, and how many the larger has
  uint32_t next;
} Changes;

// With no stamps, all pages have changed.
Changes kl_table_changes(const Table *a, const Table *b, const uint32_t *stamps, uint32_t since);
bool kl_next_change(Changes *changes, Span *rows);

// Its rows come in whole pages, and may be beyond those of either table.
#define EACH_CHANGE(rows, changes)                                                                                     \
  for (Changes rows##_left = (changes), *rows##_once = &rows##_left; rows##_once; rows##_once = NULL)                  \
    for (Span rows; kl_next_change(rows##_once, &(rows));)

// Copies what has changed, and stamps it. There must be room. Cached columns are cleared, or with `keep_caches`, only
// their bits and their new rows.
void kl_table_copy(Table *to, const Table *from, Changes changes, bool keep_caches);

uint64_t kl_table_hash(const Table *table, uint64_t hash);

static inline bool table_has(const Table *table, uint32_t row) { return table->slots[row].generation & 1; }

// Those in use.
#define EACH_ROW(row, table)                                                                                           \
  for (uint32_t row = 1; (row) < (table)->census.rows; (row)++)                                                        \
    if (table_has(table, row))

static inline uint64_t table_handle(const Table *table, uint32_t row) {
  return row ? (uint64_t)table->slots[row].generation << 32 | row : 0;
}

// The row that a handle names, or 0 if it is null or stale.
static inline uint32_t table_find(const Table *table, uint64_t handle) {
  uint32_t row = (uint32_t)handle;
  return row < table->census.rows && table_has(table, row) && table_handle(table, row) == handle ? row : 0;
}
