// Finding the first field in which two states differ.
#include "state/fields.h"
#include "world/joint.h"
#include "world/snapshot.h"

#include <stdio.h>

typedef struct Spot {
  const StateField *field; // null while none is found
  uint32_t row, index;
  uint64_t cell[2];
} Spot;

// Rows come and go by calls, but contacts by steps.
static Part part_of(TableName table, const StateField *field) {
  bool is_generation = table != GLOBALS && field == kl_tables[table].fields;
  return !is_generation ? field->part : table == CONTACTS || table == SENSES ? HANDED : DESCRIBED;
}

static bool columns_match(const State *const states[2], TableName table, const StateField *field) {
  uint32_t rows = rows_of(states[0], table);
  if (table == GLOBALS || !rows || rows != rows_of(states[1], table)) return false;
  const char *first = kl_field_place(states[0], table, field, 0), *second = kl_field_place(states[1], table, field, 0);
  size_t bytes = field->record ? (size_t)rows * field->record : words_for(rows) * sizeof(uint64_t);
  return first && second ? memcmp(first - field->offset, second - field->offset, bytes) == 0 : first == second;
}

// Looks at the rows before the spot's. One that a state lacks is zeros there.
static void search_field(const State *const states[2], TableName table, const StateField *field, Spot *spot) {
  uint64_t cells[2][MOST_CELLS];
  for (uint32_t row = 0; row < spot->row; row++) {
    for (int side = 0; side < 2; side++) {
      memset(cells[side], 0, cell_count(field) * sizeof **cells);
      if (row < rows_of(states[side], table)) kl_read_field(states[side], table, field, row, cells[side]);
    }
    for (uint32_t i = 0; i < cell_count(field); i++) {
      if (cells[0][i] == cells[1][i]) continue;
      *spot = (Spot){field, row, i, {cells[0][i], cells[1][i]}};
      return;
    }
  }
}

static uint32_t find_influenced(const State *state, TableName table, uint32_t row) {
  for (uint32_t i = 1; i < rows_of(state, INFLUENCERS); i++) {
    const Influencer *influencer = &state->influencers.influencer[i];
    if ((table == BOATS ? influencer->boat : influencer->samples) == row) return influencer->body;
  }
  return 0;
}

static uint32_t find_driven(const State *state, uint32_t row) {
  for (uint32_t body = 1; body < rows_of(state, BODIES); body++)
    if (state->bodies.links[body].controls == row) return body;
  return 0;
}

static uint32_t find_ruled(const State *state, uint32_t rule) {
  EACH_USED_ROW (joint, state, JOINTS)
    EACH_RULE (row, state, joint)
      if (row == rule) return joint;
  return 0;
}

// NOLINTNEXTLINE(misc-no-recursion): a rule's owner is its joint's
static uint32_t owner_of(const State *state, TableName table, uint32_t row) {
  if (!row || row >= rows_of(state, table) || !table_has(named_table(state, table), row)) return 0;
  switch (table) {
  case SHAPES: return state->shapes.owner[row].body;
  case CONTACTS: return contact_mover(&state->contacts, row);
  case JOINTS: return joint_body(state, row, !joint_body(state, row, 0));
  case RULES: return owner_of(state, JOINTS, find_ruled(state, row));
  case SPACES: return state->spaces.space[row].carrier;
  case RIDERS: return state->riders.ride[row].body;
  case CHARACTERS: return state->characters.physique[row].body;
  case CONTROLS: return find_driven(state, row);
  case VEHICLES: return state->vehicles.chassis[row].body;
  case WHEELS: return wheel_body(state, row);
  case ZONES:
    return state->zones.zone[row].body ? state->zones.zone[row].body
                                       : state->spaces.space[state->zones.zone[row].space].carrier;
  case FLUIDS: return state->spaces.space[state->fluids.fluid[row].space].carrier;
  case INFLUENCERS: return state->influencers.influencer[row].body;
  case SAMPLES:
  case BOATS: return find_influenced(state, table, row);
  default: return table_has(&state->bodies.table, row) ? row : 0;
  }
}

static void print_cell(char text[32], CellType type, uint64_t cell) {
  if (type == CELL_U64)
    (void)snprintf(text, 32, "%llu", (unsigned long long)cell);
  else
    (void)snprintf(text, 32, "%.*g", type == CELL_F32 ? 9 : 17, kl_cell_value(type, cell));
}

static void describe(const State *const states[2], TableName table, Spot spot, KeelDifference *found) {
  const StateField *field = spot.field;
  *found = (KeelDifference){.found = true,
                            .row = spot.row,
                            .index = spot.index,
                            .first = kl_cell_value(field->type, spot.cell[0]),
                            .second = kl_cell_value(field->type, spot.cell[1])};
  (void)snprintf(found->table, sizeof found->table, "%s", kl_tables[table].name);
  (void)snprintf(found->field, sizeof found->field, "%s", field->name);
  char whose[48] = "", index[16] = "", values[2][32];
  for (int side = 1; side >= 0; side--) {
    uint32_t body = body_behind(states[side], owner_of(states[side], table, spot.row));
    print_cell(values[side], field->type, spot.cell[side]);
    if (!body) continue;
    found->body.value = table_handle(&states[side]->bodies.table, body);
    found->id = states[side]->bodies.identity[body].id;
    (void)snprintf(whose, sizeof whose, "the body with id %llu: ", (unsigned long long)found->id);
  }
  if (cell_count(field) > 1) (void)snprintf(index, sizeof index, "[%u]", spot.index);
  (void)snprintf(found->message, sizeof found->message, "%s%s[%u].%s%s is %s against %s", whose, kl_tables[table].name,
                 spot.row, field->name, index, values[0], values[1]);
}

// How rows are handed out can differ though no row does.
static Spot search_census(const State *const states[2], TableName table) {
  static const StateField field = {"census", .count = sizeof(Census) / sizeof(uint32_t), .repeats = 1,
                                   .type = CELL_U32};
  uint32_t numbers[2][sizeof(Census) / sizeof(uint32_t)];
  for (int side = 0; side < 2; side++) memcpy(numbers[side], &named_table(states[side], table)->census, sizeof(Census));
  for (uint32_t i = 0; i < field.count; i++)
    if (numbers[0][i] != numbers[1][i]) return (Spot){&field, 0, i, {numbers[0][i], numbers[1][i]}};
  return (Spot){0};
}

static KeelStatus diff(const State *first, const State *second, KeelDifference *found) {
  USE_OUR_FLOAT_MODE;
  const State *const states[2] = {first, second};
  for (Part part = DESCRIBED; part <= LOCAL; part++) {
    for (TableName table = GLOBALS; table < TABLE_NAMES; table++) {
      Spot spot = {.row = rows_of(states[rows_of(first, table) < rows_of(second, table)], table)};
      EACH_FIELD (field, table, LOCAL)
        if (part_of(table, field) == part && !columns_match(states, table, field))
          search_field(states, table, field, &spot);
      if (!spot.field && part == LOCAL && table != GLOBALS) spot = search_census(states, table);
      if (!spot.field) continue;
      describe(states, table, spot, found);
      return KEEL_OK;
    }
  }
  *found = (KeelDifference){0};
  return KEEL_OK;
}

KeelStatus keel_world_diff(const KeelWorld *world, const KeelWorld *other, KeelDifference *difference) {
  return world && other && difference ? diff(&world->state, &other->state, difference) : KEEL_INVALID_ARGUMENT;
}

KeelStatus keel_world_diff_snapshot(const KeelWorld *world, const KeelSnapshot *snapshot, KeelDifference *difference) {
  return world && snapshot && difference ? diff(&world->state, &snapshot->state, difference) : KEEL_INVALID_ARGUMENT;
}
