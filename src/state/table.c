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

static uint64_t stamp_bytes(uint32_t rows) { return rows / PAGE_ROWS * sizeof(uint32_t); }

static uint64_t block_bytes(const Table *table, uint32_t capacity, bool roomy) {
  uint64_t bytes = whole_lines(stamp_bytes(capacity));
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

static uint32_t whole_runs(uint64_t rows) { return (uint32_t)((rows + TABLE_RUN - 1) / TABLE_RUN * TABLE_RUN); }

static uint32_t append_row(Table *table, bool apart) {
  Census *census = &table->census;
  uint32_t row = census->next[apart] % TABLE_RUN ? census->next[apart] : whole_runs(census->rows);
  census->next[apart] = row + 1;
  if (row >= census->rows) census->rows = row + 1;
  for (uint32_t i = 0; row % TABLE_RUN == 0 && i < table->column_count; i++) {
    const Column *column = &table->columns[i];
    if (!is_among(column, table->census.rich)) continue;
    uint64_t cleared = column_bytes(column, row);
    memset(column_data(table, column) + cleared, 0, column_bytes(column, row + TABLE_RUN) - cleared);
  }
  for (uint32_t later = row; later < whole_runs(row + 1); later += PAGE_ROWS) table_stamp(table, later);
  return row;
}

bool kl_table_grow(Memory *memory, Table *table, uint32_t rows, bool roomy) {
  roomy |= table->roomy;
  if (rows <= table->capacity && roomy == table->roomy) return true;
  uint32_t capacity =
      rows <= table->capacity ? table->capacity : whole_runs(grown_by(table->thrifty ? 8 : 4, table->capacity, rows));
  uint64_t size = block_bytes(table, table->capacity, table->roomy), longer = block_bytes(table, capacity, roomy);
  uintptr_t origin = (uintptr_t)table->slots;
  char *old = (char *)table->slots, *stretched = kl_stretch(memory, old, size, longer);
  char *block = stretched ? stretched : kl_allocate(memory, longer);
  if (!block) return false;
  // The last column goes first, since in a stretched block each moves onto the old place of those after it.
  const char *from = stretched ? stretched : old;
  uint32_t used = whole_runs(table->census.rows);
  char *next = block + longer - whole_lines(stamp_bytes(capacity));
  if (old) memmove(next, from + ((uintptr_t)table->stamps - origin), stamp_bytes(used));
  memset(next + stamp_bytes(used), 0, stamp_bytes(capacity - used));
  table->stamps = (uint32_t *)(void *)next;
  for (uint32_t i = table->column_count; i--;) {
    const Column *column = &table->columns[i];
    if (!is_among(column, roomy)) continue;
    next -= whole_lines(column_bytes(column, capacity));
    if (old && is_among(column, table->census.rich))
      memmove(next, from + ((uintptr_t)column_data(table, column) - origin), column_bytes(column, used));
    memcpy((char *)table + column->offset, (void *)&next, sizeof next);
  }
  if (!stretched) kl_release(memory, old, size);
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
  uint32_t rows = 1 + table->census.live + (uint32_t)extra + (table->two_kinds ? 2 * TABLE_RUN : 0);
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
  table_stamp(table, row);
  return row;
}

void kl_table_prefetch(const Table *table, uint32_t row) {
  for (const Column *column = table->columns; column < table->columns + table->column_count; column++) {
    if (!column->size || !is_among(column, table->census.rich)) continue;
    const char *record = column_data(table, column) + column_bytes(column, row);
    __builtin_prefetch(record), __builtin_prefetch(record + column->size - 1);
  }
}

void kl_table_remove(Table *table, uint32_t row) {
  Slot freed = {table->slots[row].generation + 1, table->census.first_free};
  clear_row(table, row);
  table->slots[row] = freed;
  table_stamp(table, row);
  table->census.first_free = row;
  table->census.live--;
}

void kl_table_restart_clock(Table *table) {
  if (table->stamps) memset(table->stamps, 0, stamp_bytes(table->capacity));
  table->clock = 0;
}

void kl_table_stamp_each(const Table *table, const uint64_t *bits) {
  uint32_t rows = table->census.rows;
  for (uint32_t word = 0; word < words_for(rows); word++) {
    uint32_t row = word * 64;
    for (uint64_t left = bits[word]; left && row < rows; left >>= PAGE_ROWS, row += PAGE_ROWS)
      if (left % (1u << PAGE_ROWS)) table_stamp(table, row);
  }
}

Changes kl_table_changes(const Table *a, const Table *b, const uint32_t *stamps, uint32_t since) {
  uint32_t first = whole_runs(a->census.rows) / PAGE_ROWS, second = whole_runs(b->census.rows) / PAGE_ROWS;
  uint32_t shared = stamps && a->census.rich == b->census.rich ? first < second ? first : second : 0;
  return (Changes){stamps, since, shared, first > second ? first : second, 0};
}

// Most of a large world is at rest, so this looks at several stamps at once.
static uint32_t skip_unchanged(const Changes *changes, uint32_t page) {
  enum { AT_ONCE = 8 };
  const uint32_t *stamps = changes->stamps;
  for (uint32_t any = 0; page + AT_ONCE <= changes->shared; page += AT_ONCE) {
    UNROLLED
    for (uint32_t i = 0; i < AT_ONCE; i++) any |= changes->since - stamps[page + i];
    if (any >> 31) break;
  }
  while (page < changes->shared && stamps[page] <= changes->since) page++;
  return page;
}

bool kl_next_change(Changes *changes, Span *rows) {
  uint32_t first = skip_unchanged(changes, changes->next), end = first;
  while (end < changes->shared && changes->stamps[end] > changes->since) end++;
  changes->next = end < changes->shared ? end : changes->pages;
  *rows = (Span){first * PAGE_ROWS, changes->next * PAGE_ROWS};
  return first < changes->pages;
}

static void copy_rows(Table *to, const Table *from, Span rows) {
  for (const Column *column = from->columns; column < from->columns + from->column_count; column++) {
    if (!column->size || column->use == CACHED || !is_among(column, from->census.rich)) continue;
    uint64_t start = column_bytes(column, rows.begin);
    memcpy(column_data(to, column) + start, column_data(from, column) + start, column_bytes(column, span_length(rows)));
  }
  for (uint32_t row = rows.begin; row < rows.end; row += PAGE_ROWS) table_stamp(to, row);
}

void kl_table_copy(Table *to, const Table *from, Changes changes, bool keep_caches) {
  uint32_t end = whole_runs(from->census.rows), kept = keep_caches ? whole_runs(to->census.rows) : 0;
  EACH_CHANGE (rows, changes)
    if (rows.begin < end) copy_rows(to, from, (Span){rows.begin, rows.end < end ? rows.end : end});
  for (const Column *column = from->columns; end && column < from->columns + from->column_count; column++) {
    uint64_t bytes = column_bytes(column, end), start = column->size ? column_bytes(column, kept) : 0;
    if (column->use == CACHED && start < bytes)
      memset(column_data(to, column) + start, 0, bytes - start);
    else if (column->use != CACHED && !column->size && is_among(column, from->census.rich))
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
