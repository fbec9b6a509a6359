// Creating, copying and hashing the state, table by table.
#include "state/state.h"

#include "base/keys.h"

#define DESCRIBE(Record, name, use) {offsetof(OWNER, name), sizeof(Record), use},
#define DESCRIBE_BITS(name, use) {offsetof(OWNER, name), 0, use},
#define ALL(COLUMNS) {{offsetof(Table, slots), sizeof(Slot), SIMULATED}, COLUMNS(DESCRIBE, DESCRIBE_BITS)}

#define OWNER Bodies
static const Column body_columns[] = ALL(BODY_COLUMNS);
#undef OWNER
#define OWNER Shapes
static const Column shape_columns[] = ALL(SHAPE_COLUMNS);
#undef OWNER
#define OWNER Contacts
static const Column contact_columns[] = ALL(CONTACT_COLUMNS);
#undef OWNER
#define OWNER Joints
static const Column joint_columns[] = ALL(JOINT_COLUMNS);
#undef OWNER
#define OWNER Rules
static const Column rule_columns[] = ALL(RULE_COLUMNS);
#undef OWNER
#define OWNER Spaces
static const Column space_columns[] = ALL(SPACE_COLUMNS);
#undef OWNER
#define OWNER Riders
static const Column rider_columns[] = ALL(RIDER_COLUMNS);
#undef OWNER
#define OWNER Characters
static const Column character_columns[] = ALL(CHARACTER_COLUMNS);
#undef OWNER
#define OWNER Controls
static const Column control_columns[] = ALL(CONTROL_COLUMNS);
#undef OWNER
#define OWNER Vehicles
static const Column vehicle_columns[] = ALL(VEHICLE_COLUMNS);
#undef OWNER
#define OWNER Wheels
static const Column wheel_columns[] = ALL(WHEEL_COLUMNS);
#undef OWNER
#define OWNER Zones
static const Column zone_columns[] = ALL(ZONE_COLUMNS);
#undef OWNER
#define OWNER Fluids
static const Column fluid_columns[] = ALL(FLUID_COLUMNS);
#undef OWNER
#define OWNER Influencers
static const Column influencer_columns[] = ALL(INFLUENCER_COLUMNS);
#undef OWNER
#define OWNER Samples
static const Column sample_columns[] = ALL(SAMPLE_COLUMNS);
#undef OWNER
#define OWNER Boats
static const Column boat_columns[] = ALL(BOAT_COLUMNS);
#undef OWNER
#define OWNER Senses
static const Column sense_columns[] = ALL(SENSE_COLUMNS);
#undef OWNER

static const struct {
  size_t offset;
  const Column *columns;
  uint32_t column_count;
} layouts[] = {
    {offsetof(State, bodies), body_columns, COUNT_OF(body_columns)},
    {offsetof(State, shapes), shape_columns, COUNT_OF(shape_columns)},
    {offsetof(State, contacts), contact_columns, COUNT_OF(contact_columns)},
    {offsetof(State, joints), joint_columns, COUNT_OF(joint_columns)},
    {offsetof(State, rules), rule_columns, COUNT_OF(rule_columns)},
    {offsetof(State, spaces), space_columns, COUNT_OF(space_columns)},
    {offsetof(State, riders), rider_columns, COUNT_OF(rider_columns)},
    {offsetof(State, characters), character_columns, COUNT_OF(character_columns)},
    {offsetof(State, controls), control_columns, COUNT_OF(control_columns)},
    {offsetof(State, vehicles), vehicle_columns, COUNT_OF(vehicle_columns)},
    {offsetof(State, wheels), wheel_columns, COUNT_OF(wheel_columns)},
    {offsetof(State, zones), zone_columns, COUNT_OF(zone_columns)},
    {offsetof(State, fluids), fluid_columns, COUNT_OF(fluid_columns)},
    {offsetof(State, influencers), influencer_columns, COUNT_OF(influencer_columns)},
    {offsetof(State, samples), sample_columns, COUNT_OF(sample_columns)},
    {offsetof(State, boats), boat_columns, COUNT_OF(boat_columns)},
    {offsetof(State, senses), sense_columns, COUNT_OF(sense_columns)},
};

static Table *table_at(State *state, size_t i) { return (Table *)(void *)((char *)state + layouts[i].offset); }

static const Table *read_table_at(const State *state, size_t i) {
  return (const Table *)(const void *)((const char *)state + layouts[i].offset);
}

// These have large rows that most worlds never need, and nothing reads their row 0.
static bool is_bulky(const State *state, const Table *table) {
  return table == &state->fluids.table || table == &state->samples.table || table == &state->boats.table ||
         table == &state->vehicles.table || table == &state->wheels.table;
}

bool kl_state_init(Memory *memory, State *state) {
  *state = (State){0};
  for (size_t i = 0; i < COUNT_OF(layouts); i++) {
    *table_at(state, i) = (Table){.columns = layouts[i].columns, .column_count = layouts[i].column_count};
    if (!is_bulky(state, table_at(state, i)) && !kl_table_start(memory, table_at(state, i))) return false;
  }
  state->bodies.table.two_kinds = state->contacts.table.thrifty = true;
  return true;
}

static bool is_paged(const State *state, const Table *table) {
  return table == &state->bodies.table || table == &state->senses.table || table == &state->shapes.table ||
         table == &state->contacts.table || table == &state->joints.table || table == &state->rules.table;
}

// Makes the references that `to` holds in these rows count for the assets of `from`, which may be null.
static void exchange_assets(const Shapes *to, const Shapes *from, Span rows) {
  uint32_t old_rows = to->table.census.rows, new_rows = from ? from->table.census.rows : 0;
  for (uint32_t shape = rows.begin; shape < rows.end; shape++) {
    AssetReference old = shape < old_rows ? to->asset[shape] : NULL,
                   fresh = shape < new_rows ? from->asset[shape] : NULL;
    if (old == fresh) continue;
    keel_asset_retain(fresh);
    keel_asset_release(old);
  }
}

void kl_state_release(Memory *memory, State *state) {
  exchange_assets(&state->shapes, NULL, (Span){0, state->shapes.table.census.rows});
  for (size_t i = 0; i < COUNT_OF(layouts); i++) kl_table_release(memory, table_at(state, i));
}

Instant kl_state_tick(State *state) {
  // A snapshot may outlive its world, and another be made at the same address. No result depends on this count.
  static _Atomic uint64_t eras;
  if (state->bodies.table.clock == LAST_CLOCK) {
    for (size_t i = 0; i < COUNT_OF(layouts); i++) kl_table_restart_clock(table_at(state, i));
    state->era = 0;
  }
  if (!state->era) state->era = ++eras;
  Instant now = {state->era, state->bodies.table.clock};
  for (size_t i = 0; i < COUNT_OF(layouts); i++) table_at(state, i)->clock++;
  return now;
}

void kl_stamp_active(const State *state) {
  if (!state->era) return;
  const Bodies *bodies = &state->bodies;
  const Table *by_body[] = {&bodies->table, &state->senses.table};
  for (size_t i = 0; i < COUNT_OF(by_body); i++) {
    kl_table_stamp_each(by_body[i], bodies->awake);
    kl_table_stamp_each(by_body[i], bodies->unplaced);
  }
  kl_table_stamp_each(&state->contacts.table, state->contacts.awake);
  kl_table_stamp_each(&state->joints.table, state->joints.awake);
}

bool kl_state_reserve(Memory *memory, State *to, const State *from) {
  for (size_t i = 0; i < COUNT_OF(layouts); i++) {
    Census census = read_table_at(from, i)->census;
    if (!kl_table_grow(memory, table_at(to, i), census.rows, census.rich)) return false;
  }
  return true;
}

void kl_state_copy(State *to, const State *from, Instant taken) {
  const State *stamped = state_remembers(to, taken) ? to : state_remembers(from, taken) ? from : NULL;
  for (size_t i = 0; i < COUNT_OF(layouts); i++) {
    Table *table = table_at(to, i);
    const uint32_t *stamps = stamped && is_paged(to, table) ? read_table_at(stamped, i)->stamps : NULL;
    Changes changes = kl_table_changes(table, read_table_at(from, i), stamps, taken.clock);
    if (table == &to->shapes.table)
      EACH_CHANGE (rows, changes) exchange_assets(&to->shapes, &from->shapes, rows);
    kl_table_copy(table, read_table_at(from, i), changes, stamped);
  }
  to->globals = from->globals;
  if (!stamped) to->era = 0;
}

uint64_t kl_state_hash(const State *state) {
  uint64_t hash = kl_hash_bytes(&state->globals, sizeof state->globals, 0);
  for (size_t i = 0; i < COUNT_OF(layouts); i++) hash = kl_table_hash(read_table_at(state, i), hash);
  return hash;
}
