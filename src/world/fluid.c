// Creating, changing and destroying fluids, and finding their surfaces.
#include "fields/waves.h"
#include "world/influences.h"

static const double LATEST_STEP = 1e15, MOST_PHASE = 1e6;

KeelFluidDef keel_fluid_def(void) {
  return (KeelFluidDef){.rotation = identity(),
                        .size = {1, 1, 1},
                        .radius = 0.5f,
                        .density = 1000,
                        .stream_direction = {0, 0, 1},
                        .wave_gravity = 9.81f};
}

static KeelStatus check_wave(KeelError *error, KeelWave *wave) {
  TRY(kl_check_range(error, "a wave's length", wave->length, KEEL_MIN_WAVELENGTH, KEEL_MAX_SIZE));
  TRY(kl_check_range(error, "a wave's amplitude", wave->amplitude, 0, KEEL_MAX_SIZE));
  TRY(kl_check_range(error, "a wave's phase", wave->phase, -MOST_PHASE, MOST_PHASE));
  wave->amplitude = snap(wave->amplitude), wave->phase = snap(wave->phase), wave->direction.y = 0;
  return kl_check_direction(error, "the level part of a wave's direction", &wave->direction);
}

static KeelStatus check_waves(KeelError *error, const KeelFluidDef *def, Waves *waves) {
  TRY(kl_check_range(error, "wave_gravity", def->wave_gravity, 0, KEEL_MAX_ACCELERATION));
  TRY(kl_check_range(error, "wave_count", def->wave_count, 0, KEEL_MAX_WAVES));
  if (def->wave_count && def->kind == KEEL_FLUID_SPHERE)
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "wave_count is %u, but waves need a level surface", def->wave_count);
  *waves = (Waves){0};
  for (uint32_t i = 0; i < def->wave_count; i++) {
    waves->given[i] = def->waves[i];
    if (check_wave(error, &waves->given[i]) != KEEL_OK) return kl_fail_at(error, i);
  }
  return KEEL_OK;
}

// Fills all but its place among those of its priority.
static KeelStatus check_def(KeelWorld *world, const KeelFluidDef *def, Fluid *fluid, Waves *waves) {
  KeelError *error = &world->error;
  if ((unsigned)def->kind > KEEL_FLUID_SPHERE)
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "kind is %d, which is not a KeelFluidKind", (int)def->kind);
  Vec3 half =
      def->kind == KEEL_FLUID_BOX ? scale(def->size, 0.5f) : uniform(def->kind == KEEL_FLUID_SPHERE ? def->radius : 0);
  *fluid = (Fluid){.position = pos_snap(def->position),
                   .rank = rank_of(def->priority),
                   .rotation = def->rotation,
                   .half = half,
                   .density = def->density,
                   .current = snap3(def->current),
                   .stream_direction = def->stream_direction,
                   .stream_strength = snap(def->stream_strength),
                   .wave_gravity = snap(def->wave_gravity),
                   .kind = def->kind,
                   .stream_outward = def->stream_outward,
                   .wave_count = def->wave_count};
  TRY(find_space(world, def->frame, &fluid->space));
  TRY(kl_check_pose(error, def->position, &fluid->rotation));
  if (def->kind == KEEL_FLUID_BOX) TRY(kl_check_size(error, "size", def->size));
  if (def->kind == KEEL_FLUID_SPHERE) TRY(kl_check_range(error, "radius", def->radius, KEEL_MIN_SIZE, KEEL_MAX_SIZE));
  TRY(kl_check_range(error, "density", def->density, 0, KEEL_MAX_DENSITY));
  TRY(check_vector(error, "current", def->current, KEEL_MAX_SPEED));
  TRY(kl_check_range(error, "stream_strength", def->stream_strength, -KEEL_MAX_DENSITY, KEEL_MAX_DENSITY));
  TRY(kl_check_direction(error, "stream_direction", &fluid->stream_direction));
  TRY(check_waves(error, def, waves));
  fluid->density = snap(def->density);
  kl_shape_waves(fluid, waves);
  return KEEL_OK;
}

static void store(State *state, uint32_t row, const Fluid *fluid, const Waves *waves, uint64_t user_data) {
  state->fluids.fluid[row] = *fluid;
  state->fluids.waves[row] = *waves;
  state->fluids.user_data[row] = user_data;
  state->spaces.stirred[fluid->space] = true;
  touch_owner(state, 0, fluid->space);
}

KeelFluid keel_fluid_create(KeelWorld *world, const KeelFluidDef *given) {
  USE_OUR_FLOAT_MODE;
  KeelFluidDef def = given ? *given : keel_fluid_def();
  Fluid fluid = {0};
  Waves waves;
  if (edit_world(world) != KEEL_OK || check_def(world, &def, &fluid, &waves) != KEEL_OK ||
      kl_reserve_ranked(world, &world->state.fluids.table, "fluids") != KEEL_OK || kl_reserve_senses(world) != KEEL_OK)
    return (KeelFluid){0};
  State *state = &world->state;
  uint32_t row = kl_table_add(&state->fluids.table);
  fluid.rank |= ++state->globals.last_rank;
  store(state, row, &fluid, &waves, def.user_data);
  world->atlas.built = false;
  return (KeelFluid){table_handle(&state->fluids.table, row)};
}

static KeelStatus edit_fluid(KeelWorld *world, KeelFluid handle, uint32_t *row) {
  TRY(edit_world(world));
  return find_row(&world->error, &world->state.fluids.table, "fluid", handle.value, row);
}

void kl_remove_fluid(KeelWorld *world, uint32_t row) {
  world->state.spaces.stirred[world->state.fluids.fluid[row].space] = true;
  touch_owner(&world->state, 0, world->state.fluids.fluid[row].space);
  kl_table_remove(&world->state.fluids.table, row);
  world->atlas.built = false;
}

KeelStatus keel_fluid_destroy(KeelWorld *world, KeelFluid handle) {
  uint32_t row;
  TRY(edit_fluid(world, handle, &row));
  kl_remove_fluid(world, row);
  return KEEL_OK;
}

bool keel_fluid_exists(const KeelWorld *world, KeelFluid fluid) {
  return world && table_find(&world->state.fluids.table, fluid.value);
}

KeelStatus keel_fluid_get_def(const KeelWorld *world, KeelFluid handle, KeelFluidDef *def) {
  if (!world || !def) return KEEL_INVALID_ARGUMENT;
  const Fluids *fluids = &world->state.fluids;
  uint32_t row;
  TRY(find_row(NULL, &fluids->table, "fluid", handle.value, &row));
  const Fluid *fluid = &fluids->fluid[row];
  KeelFluidDef usual = keel_fluid_def();
  *def = (KeelFluidDef){.kind = fluid->kind,
                        .frame = {table_handle(&world->state.spaces.table, fluid->space)},
                        .position = fluid->position,
                        .rotation = fluid->rotation,
                        .size = fluid->kind == KEEL_FLUID_BOX ? scale(fluid->half, 2) : usual.size,
                        .radius = fluid->kind == KEEL_FLUID_SPHERE ? fluid->half.x : usual.radius,
                        .density = fluid->density,
                        .priority = priority_of(fluid->rank),
                        .current = fluid->current,
                        .stream_strength = fluid->stream_strength,
                        .stream_direction = fluid->stream_direction,
                        .stream_outward = fluid->stream_outward,
                        .wave_gravity = fluid->wave_gravity,
                        .wave_count = fluid->wave_count,
                        .user_data = fluids->user_data[row]};
  memcpy(def->waves, fluids->waves[row].given, sizeof def->waves);
  return KEEL_OK;
}

KeelStatus keel_fluid_set_def(KeelWorld *world, KeelFluid handle, const KeelFluidDef *given) {
  USE_OUR_FLOAT_MODE;
  KeelFluidDef def = given ? *given : keel_fluid_def();
  uint32_t row;
  Fluid fluid = {0};
  Waves waves;
  TRY(edit_fluid(world, handle, &row));
  TRY(check_def(world, &def, &fluid, &waves));
  State *state = &world->state;
  const Fluid *old = &state->fluids.fluid[row];
  fluid.rank |= (uint32_t)old->rank;
  state->spaces.stirred[old->space] = true;
  touch_owner(state, 0, old->space);
  if (fluid.space != old->space) world->atlas.built = false;
  store(state, row, &fluid, &waves, def.user_data);
  kl_atlas_move_fluid(&world->atlas, state, &world->memory, row);
  return KEEL_OK;
}

size_t keel_world_get_fluids(const KeelWorld *world, KeelFluid *fluids, size_t capacity) {
  return world ? kl_list_handles(&world->state.fluids.table, (uint64_t *)fluids, capacity) : 0;
}

static KeelSurfacePoint on_sphere(const Fluid *fluid, KeelPos point) {
  KeelPos outward = pos_sub(point, fluid->position);
  double distance = pos_length(outward);
  outward = distance > 0 ? pos_scale(outward, 1 / distance) : (KeelPos){0, 1, 0};
  return (KeelSurfacePoint){pos_add(fluid->position, pos_scale(outward, fluid->half.y)), fluid->half.y,
                            pos_narrow(outward), fluid->current};
}

static KeelSurfacePoint on_level(const Fluid *fluid, const Waves *waves, double time, KeelPos point) {
  KeelPos place = pos_rotate(conjugate(fluid->rotation), pos_sub(point, fluid->position));
  Sea sea;
  float stir;
  kl_sea_near(&sea, fluid, waves, place, time);
  Swell swell = kl_sea_swell(&sea, waves->amplitude, zero3());
  Vec3 velocity = kl_sea_velocity(&sea, waves->amplitude, zero3(), 0, &stir);
  double height = (double)fluid->half.y + swell.height;
  return (KeelSurfacePoint){pos_add(fluid->position, pos_rotate(fluid->rotation, (KeelPos){place.x, height, place.z})),
                            height, snap3(rotate(fluid->rotation, swell.normal)),
                            snap3(add(fluid->current, rotate(fluid->rotation, velocity)))};
}

KeelStatus keel_fluid_get_surface(const KeelWorld *world, KeelFluid handle, double step, const KeelPos *points,
                                  size_t count, KeelSurfacePoint *surface) {
  if (!world || (count && (!points || !surface))) return KEEL_INVALID_ARGUMENT;
  USE_OUR_FLOAT_MODE;
  const Fluids *fluids = &world->state.fluids;
  uint32_t row;
  TRY(find_row(NULL, &fluids->table, "fluid", handle.value, &row));
  TRY(kl_check_range(NULL, "step", step, -LATEST_STEP, LATEST_STEP));
  for (size_t i = 0; i < count; i++) TRY(kl_check_pos(NULL, "points", points[i], KEEL_MAX_POSITION));
  const Fluid *fluid = &fluids->fluid[row];
  for (size_t i = 0; i < count; i++)
    surface[i] = fluid->kind == KEEL_FLUID_SPHERE
                     ? on_sphere(fluid, points[i])
                     : on_level(fluid, &fluids->waves[row], step / world->state.globals.rate, points[i]);
  return KEEL_OK;
}
