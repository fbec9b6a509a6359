// The rules within a row, which parcels and saved worlds must both keep.
#include "archive/sound.h"

#include "geometry/recipe.h"

static const float SLACK = 0.99f; // for rounding, against a least size

// Those that are worked out from shapes may pass the limits on what a call sets.
static const float LEAST_MOMENT = 1e-30f, GREATEST_MOMENT = 1e35f;

KeelStatus kl_refuse_row(KeelError *error, TableName table, uint32_t row, const char *fault) {
  return kl_fail(error, KEEL_BAD_DATA, "%s[%u] %s", kl_tables[table].name, row, fault);
}

static float smallest_of(Vec3 v) { return minimum(minimum(v.x, v.y), v.z); }
static bool is_unit(Vec3 v) { return absolute(dot(v, v) - 1) < 1e-3f; }
static bool is_set(Quat q) { return q.w != 0 || !is_zero(xyz(q)); }

static KeelStatus check_body(KeelError *error, const Bodies *bodies, uint32_t body) {
  if (body_is(bodies, body, BODY_HULL)) return KEEL_OK;
  const Mass *mass = &bodies->mass[body];
  REQUIRE(BODIES, body,
          mass->mass >= SLACK * (float)KEEL_MIN_MASS && smallest_of(mass->moments) > LEAST_MOMENT &&
              largest(mass->moments) < GREATEST_MOMENT && is_set(mass->axes),
          "has no mass, or no inertia");
  return KEEL_OK;
}

static KeelStatus check_shape(KeelError *error, const Shapes *shapes, uint32_t shape) {
  KeelShapeKind kind = shapes->surface[shape].kind;
  const KeelAsset *asset = shapes->asset[shape];
  const Form *form = &shapes->form[shape];
  REQUIRE(SHAPES, shape, asset ? (int)kind - KEEL_HULL == (int)asset->kind : kind < KEEL_HULL,
          "is not of its asset's kind");
  REQUIRE(SHAPES, shape, !shapes->surface[shape].reports || !shapes->surface[shape].plain,
          "reports its contacts, but has them keep nothing to report");
  if (asset) {
    Recipe recipe = {kind, shapes->stretch[shape].scale, asset};
    REQUIRE(SHAPES, shape, kl_check_recipe(NULL, recipe) == KEEL_OK, "is scaled past the limits on size");
    REQUIRE(SHAPES, shape, same3(form->half, multiply(asset->half, recipe.size)) && form->radius == 0 && form->size > 0,
            "is not of its asset's size");
    return KEEL_OK;
  }
  Vec3 half = form->half;
  bool round = kind == KEEL_SPHERE || kind == KEEL_CAPSULE;
  bool fits = round ? half.x == 0 && half.z == 0 && (kind == KEEL_CAPSULE || half.y == 0)
                    : form->radius == 0 && (kind == KEEL_BOX || half.x == half.z);
  float least = smallest_of(half) + form->radius, most = length(half) + form->radius;
  REQUIRE(SHAPES, shape, fits && least >= SLACK * (float)KEEL_MIN_SIZE / 2, "has no size that its kind could have");
  REQUIRE(SHAPES, shape, form->size >= SLACK * largest(half) + form->radius && SLACK * form->size <= most,
          "is not of the size that it claims");
  return KEEL_OK;
}

static KeelStatus check_joint(KeelError *error, const Joints *joints, uint32_t joint) {
  const Tie *tie = &joints->tie[joint];
  REQUIRE(JOINTS, joint, tie->body[0] != tie->body[1], "joins a body to itself");
  if (tie->kind == IGNORED_PAIR) {
    REQUIRE(JOINTS, joint, !tie->grounded && !tie->collide, "is an ignored pair that is more than that");
    return KEEL_OK;
  }
  REQUIRE(JOINTS, joint, is_set(joints->mounts[joint].rotation[0]) && is_set(joints->mounts[joint].rotation[1]),
          "has a mount with no rotation");
  return KEEL_OK;
}

static KeelStatus check_vehicle(KeelError *error, const Vehicles *vehicles, uint32_t vehicle) {
  const Chassis *chassis = &vehicles->chassis[vehicle];
  const KeelGearbox *gearbox = &chassis->gearbox;
  REQUIRE(VEHICLES, vehicle, chassis->first_wheel, "has no wheel");
  REQUIRE(VEHICLES, vehicle, chassis->engine.idle_speed < chassis->engine.max_speed, "idles at its top speed");
  REQUIRE(VEHICLES, vehicle, vehicles->running[vehicle].gear <= (int32_t)gearbox->gear_count,
          "is in a gear that it lacks");
  for (uint32_t i = 0; i < gearbox->gear_count; i++)
    REQUIRE(VEHICLES, vehicle, gearbox->ratios[i] > 0 && (!i || gearbox->ratios[i] < gearbox->ratios[i - 1]),
            "has gear ratios that do not fall");
  return KEEL_OK;
}

static KeelStatus check_fluid(KeelError *error, const Fluids *fluids, uint32_t row) {
  const Fluid *fluid = &fluids->fluid[row];
  REQUIRE(FLUIDS, row, fluid->kind == KEEL_FLUID_OCEAN || smallest_of(fluid->half) >= SLACK * (float)KEEL_MIN_SIZE / 2,
          "has no size");
  REQUIRE(FLUIDS, row, is_unit(fluid->stream_direction), "has a stream with no direction");
  REQUIRE(FLUIDS, row, !fluid->wave_count || fluid->kind != KEEL_FLUID_SPHERE, "is a sphere with waves");
  for (const KeelWave *wave = fluids->waves[row].given; wave < fluids->waves[row].given + fluid->wave_count; wave++)
    REQUIRE(FLUIDS, row,
            wave->length >= SLACK * (float)KEEL_MIN_WAVELENGTH && wave->direction.y == 0 && is_unit(wave->direction),
            "has a wave with no length or direction");
  return KEEL_OK;
}

static KeelStatus check_boat(KeelError *error, const KeelBoatDef *def, uint32_t row) {
  for (const KeelBoatPart *part = def->parts; part < def->parts + def->part_count; part++)
    REQUIRE(BOATS, row, is_set(part->rotation) && part->area > 0 && part->speed > 0,
            "has a part with no rotation, area or speed");
  return KEEL_OK;
}

KeelStatus kl_check_row(KeelError *error, const State *state, TableName table, uint32_t row) {
  switch (table) {
  case BODIES: return check_body(error, &state->bodies, row);
  case SHAPES: return check_shape(error, &state->shapes, row);
  case JOINTS: return check_joint(error, &state->joints, row);
  case RULES:
    REQUIRE(table, row, state->rules.rule[row].limit.low <= state->rules.rule[row].limit.high,
            "has a limit that ends before it begins");
    break;
  case VEHICLES: return check_vehicle(error, &state->vehicles, row);
  case FLUIDS: return check_fluid(error, &state->fluids, row);
  case BOATS: return check_boat(error, &state->boats.def[row], row);
  case SPACES:
    REQUIRE(table, row, !row || smallest_of(state->spaces.space[row].size) >= (float)KEEL_MIN_SIZE, "has no size");
    break;
  case RIDERS:
    REQUIRE(table, row, state->riders.ride[row].attached || state->riders.ride[row].character,
            "is neither attached nor a character");
    break;
  case CHARACTERS:
    REQUIRE(table, row, state->characters.physique[row].def.height >= 2 * state->characters.physique[row].def.radius,
            "is wider than it is tall");
    break;
  case WHEELS:
    REQUIRE(table, row, state->wheels.fitting[row].rim_radius <= state->wheels.fitting[row].radius,
            "has a rim that is larger than its tyre");
    break;
  case ZONES:
    REQUIRE(table, row, state->zones.zone[row].first_volume && is_unit(state->zones.zone[row].direction),
            "has no volume, or no direction");
    break;
  default: break;
  }
  return KEEL_OK;
}

bool kl_is_volume(const Shapes *shapes, uint32_t shape, bool meshes_too) {
  Surface surface = shapes->surface[shape];
  return !surface.sides && !surface.sensor &&
         (kind_is_convex(surface.kind) || (meshes_too && surface.kind == KEEL_MESH && shapes->asset[shape]->solid));
}

bool kl_suits_character(const Shapes *shapes, uint32_t shape) {
  Surface surface = shapes->surface[shape];
  return surface.kind == KEEL_CAPSULE && !surface.sensor && !surface.plain;
}

// Any number names a point of a shape that is not a hull.
bool kl_witness_is_sound(const Shapes *shapes, const Pair *pair, const Witness *witness) {
  for (int side = 0; side < 2; side++) {
    if (shapes->surface[pair->shape[side]].kind != KEEL_HULL) continue;
    for (int i = 0; i < 3; i++)
      if (witness->vertex[i][side] >= shapes->asset[pair->shape[side]]->hull.vertex_count) return false;
  }
  return true;
}
