// Tables of rows with stable slots, stored by column.
#include "state/table.h"

#include "base/keys.h"

#include <string.h>

static char *column_data(const Table *table, const Column *column) {
  char *data;
  memcpy((void *)&data, (const char *)table + column->offset, sizeof data);
  return data;
}

static uint64_t column_bytes(const Column *column, uint32_t rows) {
  return column->size ? (uint64_t)rows * column->size : words_for(rows) * sizeof(uint64_t);
}

static bool is_among(const Column *column, bool rare_too) { return column->use != RARE || rare_too; }

static uint64_t block_bytes(const Table *table, uint32_t capacity, bool roomy) {
  uint64_t bytes = 0;
  for (uint32_t i = 0; i < table->column_count; i++)
    if (is_among(&table->columns[i], roomy)) bytes += whole_lines(column_bytes(&table->columns[i], capacity));
  return bytes;
}

static void clear_row(Table *table, uint32_t row) {
  for (uint32_t i = 0; i < table->column_count; i++) {
    const Column *column = &table->columns[i];
    if (!is_among(column, table->census.rich)) continue;
    if (column->size)
      memset(column_data(table, column) + column_bytes(column, row), 0, column->size);
    else
      bit_clear((uint64_t *)(void *)column_data(table, column), row);
  }
}

// Rows are cleared a run at a time, ahead of their use, and copied in whole runs.
enum { RUN = 16 };

static uint32_t whole_runs(uint64_t rows) { return (uint32_t)((rows + RUN - 1) / RUN * RUN); }

static uint32_t append_row(Table *table, bool apart) {
  Census *census = &table->census;
  uint32_t row = census->next[apart] % RUN ? census->next[apart] : whole_runs(census->rows);
  census->next[apart] = row + 1;
  if (row >= census->rows) census->rows = row + 1;
  for (uint32_t i = 0; row % RUN == 0 && i < table->column_count; i++) {
    const Column *column = &table->columns[i];
    if (!is_among(column, table->census.rich)) continue;
    uint64_t cleared = column_bytes(column, row);
    memset(column_data(table, column) + cleared, 0, column_bytes(column, row + RUN) - cleared);
  }
  return row;
}

bool kl_table_grow(Memory *memory, Table *table, uint32_t rows, bool roomy) {
  roomy |= table->roomy;
  if (rows <= table->capacity && roomy == table->roomy) return true;
  uint32_t capacity = rows <= table->capacity ? table->capacity : whole_runs(grown_capacity(table->capacity, rows));
  char *next = kl_allocate(memory, block_bytes(table, capacity, roomy));
  if (!next) return false;
  void *old = table->slots;
  for (uint32_t i = 0; i < table->column_count; i++) {
    const Column *column = &table->columns[i];
    if (!is_among(column, roomy)) continue;
    if (old && is_among(column, table->census.rich))
      memcpy(next, column_data(table, column), column_bytes(column, whole_runs(table->census.rows)));
    memcpy((char *)table + column->offset, (void *)&next, sizeof next);
    next += whole_lines(column_bytes(column, capacity));
  }
  kl_release(memory, old, block_bytes(table, table->capacity, table->roomy));
  table->capacity = capacity, table->roomy = roomy;
  return true;
}

bool kl_table_start(Memory *memory, Table *table) {
  if (!kl_table_grow(memory, table, 1, false)) return false;
  append_row(table, false);
  return true;
}

bool kl_table_enrich(Memory *memory, Table *table) {
  if (table->census.rich) return true;
  if (!kl_table_grow(memory, table, 0, true)) return false;
  for (const Column *column = table->columns; column < table->columns + table->column_count; column++)
    if (column->use == RARE)
      memset(column_data(table, column), 0, column_bytes(column, whole_runs(table->census.rows)));
  table->census.rich = true;
  return true;
}

KeelStatus kl_table_reserve(Memory *memory, Table *table, uint64_t extra) {
  if (extra > KEEL_MAX_OBJECTS - table->census.live) return KEEL_LIMIT_REACHED;
  uint32_t rows = 1 + table->census.live + (uint32_t)extra + (table->two_kinds ? 2 * RUN : 0);
  return kl_table_grow(memory, table, rows, false) ? KEEL_OK : KEEL_OUT_OF_MEMORY;
}

void kl_table_release(Memory *memory, Table *table) {
  kl_release(memory, table->slots, block_bytes(table, table->capacity, table->roomy));
}

uint32_t kl_table_add_apart(Table *table, bool apart) {
  if (!table->census.rows) append_row(table, false);
  uint32_t row = table->census.first_free ? table->census.first_free : append_row(table, apart);
  Slot *slot = &table->slots[row];
  table->census.first_free = slot->next_free;
  table->census.live++;
  *slot = (Slot){.generation = slot->generation + 1};
  return row;
}

void kl_table_remove(Table *table, uint32_t row) {
  Slot freed = {table->slots[row].generation + 1, table->census.first_free};
  clear_row(table, row);
  table->slots[row] = freed;
  table->census.first_free = row;
  table->census.live--;
}

void kl_table_copy(Table *to, const Table *from) {
  for (uint32_t i = 0; from->census.rows && i < from->column_count; i++) {
    const Column *column = &from->columns[i];
    uint64_t bytes = column_bytes(column, whole_runs(from->census.rows));
    if (column->use == CACHED)
      memset(column_data(to, column), 0, bytes);
    else if (is_among(column, from->census.rich))
      memcpy(column_data(to, column), column_data(from, column), bytes);
  }
  to->census = from->census;
}

uint64_t kl_table_hash(const Table *table, uint64_t hash) {
  hash = kl_hash_bytes(&table->census, sizeof table->census, hash);
  for (uint32_t i = 0; table->census.rows && i < table->column_count; i++) {
    const Column *column = &table->columns[i];
    if (column->use == SIMULATED || (column->use == RARE && table->census.rich))
      hash = kl_hash_bytes(column_data(table, column), column_bytes(column, table->census.rows), hash);
  }
  return hash;
}
