// Creating, changing and destroying gravity zones.
#include "fields/zones.h"
#include "world/influences.h"

KeelZoneDef keel_zone_def(void) {
  return (KeelZoneDef){.rotation = identity(), .direction = {0, -1, 0}, .radius = 1, .strength = 9.81f};
}

// Fills all but its volumes, its cores and its place among those of its priority.
static KeelStatus check_def(KeelWorld *world, KeelZoneDef def, Zone *zone) {
  KeelError *error = &world->error;
  uint32_t space, body = 0;
  TRY(find_space(world, def.frame, &space));
  if (def.body.value) {
    TRY(edit_body(world, def.body, &body));
    TRY(kl_check_pos(error, "position", def.position, KEEL_MAX_SIZE));
    space = world->state.bodies.links[body].space;
  }
  TRY(kl_check_pose(error, def.position, &def.rotation));
  if ((unsigned)def.pull > KEEL_PULL_CORES)
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "pull is %d, which is not a KeelPull", (int)def.pull);
  if ((unsigned)def.mix > KEEL_MIX_ADD)
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "mix is %d, which is not a KeelMix", (int)def.mix);
  TRY(kl_check_direction(error, "direction", &def.direction));
  TRY(kl_check_range(error, "radius", def.radius, KEEL_MIN_SIZE, KEEL_MAX_SIZE));
  TRY(kl_check_range(error, "strength", def.strength, -KEEL_MAX_ACCELERATION, KEEL_MAX_ACCELERATION));
  TRY(kl_check_range(error, "inverse_square_from", def.inverse_square_from, 0, KEEL_MAX_POSITION));
  *zone = (Zone){.position = pos_snap(def.position),
                 .rank = rank_of(def.priority),
                 .rotation = def.rotation,
                 .direction = def.direction,
                 .radius = def.radius,
                 .strength = snap(def.strength),
                 .inverse_square_from = snap(def.inverse_square_from),
                 .space = space,
                 .body = body,
                 .pull = (uint8_t)def.pull,
                 .mix = (uint8_t)def.mix,
                 .relative = def.relative,
                 .exclusive = def.exclusive,
                 .grows_within = def.grows_within};
  return KEEL_OK;
}

static KeelStatus reserve_region(KeelWorld *world, const KeelProbe *volumes, size_t count) {
  if (!count) return kl_fail(&world->error, KEEL_INVALID_ARGUMENT, "count is 0, but a zone needs a volume");
  return kl_reserve_volumes(world, "volumes", volumes, count);
}

// Counts a zone in or out of its space and its body.
void kl_enrol_zone(State *state, const Zone *zone, bool arriving) {
  state->spaces.stirred[zone->space] = true;
  touch_owner(state, zone->body, zone->space);
  if (zone->body) state->senses.zones_borne[zone->body] += arriving ? 1 : UINT32_MAX;
}

static KeelStatus try_create(KeelWorld *world, KeelZoneDef def, const KeelProbe *volumes, size_t count,
                             KeelZone *made) {
  Zone zone = {0};
  TRY(edit_world(world));
  State *state = &world->state;
  TRY(check_def(world, def, &zone));
  TRY(reserve_region(world, volumes, count));
  TRY(kl_reserve_ranked(world, &state->zones.table, "zones"));
  TRY(kl_reserve_senses(world));
  uint32_t row = kl_table_add(&state->zones.table);
  zone.rank |= ++state->globals.last_rank;
  zone.first_volume = kl_add_volumes(state, volumes, count);
  state->zones.zone[row] = zone;
  state->zones.user_data[row] = def.user_data;
  kl_enrol_zone(state, &zone, true);
  world->atlas.built = false;
  made->value = table_handle(&state->zones.table, row);
  return KEEL_OK;
}

KeelZone keel_zone_create(KeelWorld *world, const KeelZoneDef *def, const KeelProbe *volumes, size_t count) {
  USE_OUR_FLOAT_MODE;
  KeelZone zone = {0};
  try_create(world, def ? *def : keel_zone_def(), volumes, count, &zone);
  return zone;
}

static KeelStatus edit_zone(KeelWorld *world, KeelZone handle, uint32_t *row) {
  TRY(edit_world(world));
  return find_row(&world->error, &world->state.zones.table, "zone", handle.value, row);
}

void kl_remove_zone(KeelWorld *world, uint32_t row) {
  const Zone *zone = &world->state.zones.zone[row];
  kl_enrol_zone(&world->state, zone, false);
  kl_remove_volumes(world, zone->first_volume);
  kl_remove_volumes(world, zone->first_core);
  kl_table_remove(&world->state.zones.table, row);
  world->atlas.built = false;
}

KeelStatus keel_zone_destroy(KeelWorld *world, KeelZone handle) {
  uint32_t row;
  TRY(edit_zone(world, handle, &row));
  kl_remove_zone(world, row);
  return KEEL_OK;
}

bool keel_zone_exists(const KeelWorld *world, KeelZone zone) {
  return world && table_find(&world->state.zones.table, zone.value);
}

KeelStatus keel_zone_get_def(const KeelWorld *world, KeelZone handle, KeelZoneDef *def) {
  if (!world || !def) return KEEL_INVALID_ARGUMENT;
  const State *state = &world->state;
  uint32_t row;
  TRY(find_row(NULL, &state->zones.table, "zone", handle.value, &row));
  const Zone *zone = &state->zones.zone[row];
  *def = (KeelZoneDef){.frame = {zone->body ? 0 : table_handle(&state->spaces.table, zone->space)},
                       .body = {table_handle(&state->bodies.table, zone->body)},
                       .position = zone->position,
                       .rotation = zone->rotation,
                       .pull = zone->pull,
                       .direction = zone->direction,
                       .radius = zone->radius,
                       .strength = zone->strength,
                       .inverse_square_from = zone->inverse_square_from,
                       .grows_within = zone->grows_within,
                       .priority = priority_of(zone->rank),
                       .mix = zone->mix,
                       .relative = zone->relative,
                       .exclusive = zone->exclusive,
                       .user_data = state->zones.user_data[row]};
  return KEEL_OK;
}

KeelStatus keel_zone_set_def(KeelWorld *world, KeelZone handle, const KeelZoneDef *def) {
  USE_OUR_FLOAT_MODE;
  uint32_t row;
  Zone zone = {0};
  TRY(edit_zone(world, handle, &row));
  TRY(check_def(world, def ? *def : keel_zone_def(), &zone));
  TRY(kl_reserve_senses(world));
  State *state = &world->state;
  Zone *old = &state->zones.zone[row];
  zone.rank |= (uint32_t)old->rank, zone.first_volume = old->first_volume, zone.first_core = old->first_core;
  kl_enrol_zone(state, old, false);
  kl_enrol_zone(state, &zone, true);
  if (zone.space != old->space || zone.body != old->body) world->atlas.built = false;
  *old = zone;
  state->zones.user_data[row] = def ? def->user_data : 0;
  kl_atlas_move_zone(&world->atlas, state, &world->memory, row);
  return KEEL_OK;
}

static void replace_list(KeelWorld *world, uint32_t row, uint32_t *first, const KeelProbe *probes, size_t count) {
  uint32_t old = *first;
  *first = kl_add_volumes(&world->state, probes, count); // first, since a probe's hull may be held only by the old
  kl_remove_volumes(world, old);
  const Zone *zone = &world->state.zones.zone[row];
  world->state.spaces.stirred[zone->space] = true;
  touch_owner(&world->state, zone->body, zone->space);
  kl_atlas_move_zone(&world->atlas, &world->state, &world->memory, row);
}

KeelStatus keel_zone_set_volumes(KeelWorld *world, KeelZone handle, const KeelProbe *volumes, size_t count) {
  USE_OUR_FLOAT_MODE;
  uint32_t row;
  TRY(edit_zone(world, handle, &row));
  TRY(reserve_region(world, volumes, count));
  replace_list(world, row, &world->state.zones.zone[row].first_volume, volumes, count);
  return KEEL_OK;
}

KeelStatus keel_zone_set_cores(KeelWorld *world, KeelZone handle, const KeelProbe *cores, size_t count) {
  USE_OUR_FLOAT_MODE;
  uint32_t row;
  TRY(edit_zone(world, handle, &row));
  TRY(kl_reserve_volumes(world, "cores", cores, count));
  replace_list(world, row, &world->state.zones.zone[row].first_core, cores, count);
  return KEEL_OK;
}

size_t keel_world_get_zones(const KeelWorld *world, KeelZone *zones, size_t capacity) {
  return world ? kl_list_handles(&world->state.zones.table, (uint64_t *)zones, capacity) : 0;
}

KeelStatus keel_world_get_gravity_at(const KeelWorld *world, KeelFrame frame, KeelPos point, KeelVec3 *gravity) {
  if (!world || !gravity) return KEEL_INVALID_ARGUMENT;
  USE_OUR_FLOAT_MODE;
  uint32_t space;
  TRY(read_space(world, NULL, frame, &space));
  TRY(kl_check_pos(NULL, "point", point, KEEL_MAX_POSITION));
  kl_gravity_at(&world->state, NULL, space, point, 0, 0, gravity);
  return KEEL_OK;
}
