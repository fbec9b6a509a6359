// The keys of a gravity zone and of a fluid.
#include "shapes.h"

#include <math.h>

#define DIRECTION_RANGE WITHIN(1e6)
#define PRIORITY_RANGE BETWEEN(INT32_MIN, INT32_MAX)

static bool read_carrier(const Value *value, const Key *key, void *target) {
  if (!kl_read_body(value, key, target)) return false;
  const SceneBody *carrier = &value->scene->bodies[*(const uint32_t *)target];
  return carrier->parts & PART_FRAME ||
         kl_value_refuse(value, "\"%s\" has no frame", kl_scene_excerpt(carrier->name).text);
}

typedef struct ZoneDraft {
  ShapeDraft own; // first, for the keys of its geometry
  SceneZone zone;
} ZoneDraft;

static const Word pulls[] = {{"direction", KEEL_PULL_DIRECTION},
                             {"center", KEEL_PULL_CENTER},
                             {"axis", KEEL_PULL_AXIS},
                             {"disc", KEEL_PULL_DISC},
                             {"ring", KEEL_PULL_RING},
                             {"cores", KEEL_PULL_CORES},
                             {0}};
static const Word mixes[] = {{"override", KEEL_MIX_OVERRIDE}, {"add", KEEL_MIX_ADD}, {0}};

static bool name_zone(const Value *value, const Key *key, void *target) {
  (void)key;
  return kl_read_new_name(value, NAME_OF_ZONE, value->scene->influences.zone_count, target);
}

static bool check_bearer(const Value *value, const Key *key, void *target) {
  (void)key;
  const SceneZone *zone = &((const ZoneDraft *)target)->zone;
  if (zone->carrier == NO_BODY || zone->carrier == zone->bearer ||
      zone->carrier == value->scene->bodies[zone->bearer].carrier)
    return true;
  return kl_value_refuse(value, "a zone is in the space of the body that it is on, and \"in\" names another");
}

// A zone's own geometry joins its `volumes`, so those come last.
const Key kl_zone_keys[] = {
    {"name", name_zone, offsetof(ZoneDraft, zone.name), .nullable = true},
    PRIMITIVE_KEYS,
    HULL_KEY,
    {"position", FIELD(ZoneDraft, zone.def.position, pos), POSITION_RANGE},
    {"rotation", FIELD(ZoneDraft, zone.def.rotation, quat), ROTATION_RANGE},
    {"in", read_carrier, offsetof(ZoneDraft, zone.carrier), .nullable = true},
    {"on", FIELD(ZoneDraft, zone.bearer, body), .nullable = true, .then = check_bearer},
    {"pull", FIELD(ZoneDraft, zone.def.pull, word), .words = pulls},
    {"direction", FIELD(ZoneDraft, zone.def.direction, direction), DIRECTION_RANGE},
    {"radius", FIELD(ZoneDraft, zone.def.radius, float), SIZE_RANGE},
    {"strength", FIELD(ZoneDraft, zone.def.strength, float), ACCELERATION_RANGE},
    {"inverse_square_from", FIELD(ZoneDraft, zone.def.inverse_square_from, float), BETWEEN(0, KEEL_MAX_POSITION),
     .nullable = true},
    {"grows_within", FIELD(ZoneDraft, zone.def.grows_within, bool)},
    {"priority", FIELD(ZoneDraft, zone.def.priority, int32), PRIORITY_RANGE},
    {"mix", FIELD(ZoneDraft, zone.def.mix, word), .words = mixes},
    {"relative", FIELD(ZoneDraft, zone.def.relative, bool)},
    {"exclusive", FIELD(ZoneDraft, zone.def.exclusive, bool)},
    {"user_data", FIELD(ZoneDraft, zone.def.user_data, uint64), WHOLE_RANGE},
    {"cores", VOLUMES(ZoneDraft, zone.cores)},
    {"volumes", VOLUMES(ZoneDraft, zone.volumes)},
    {0},
};

bool kl_read_zone_item(const Value *item, const Key *list, void *target) {
  ZoneDraft draft = {{.shape = kl_scene_shape()},
                     {.entry = (uint32_t)item->index, .carrier = NO_BODY, .bearer = NO_BODY, .def = keel_zone_def()}};
  if (!kl_read_keys(item, list->keys, &draft)) return false;
  if (draft.own.geometry && !kl_scene_add_volume(target, &draft.zone.volumes, kl_scene_probe(target, &draft.own.shape)))
    return kl_value_out_of_memory(item);
  if (!draft.zone.volumes.count)
    return kl_value_refuse(item,
                           "needs a geometry: \"box\", \"sphere\", \"capsule\", \"cylinder\", \"hull\" or \"volumes\"");
  if (draft.zone.def.pull == KEEL_PULL_CORES && !draft.zone.cores.count)
    return kl_value_refuse(item, "pulls toward its \"cores\", but has none");
  return kl_scene_add_zone(target, &draft.zone) || kl_value_out_of_memory(item);
}

typedef struct FluidDraft {
  SceneFluid fluid;
  const char *geometry; // the key that gave it
  bool is_ocean;
} FluidDraft;

static bool name_fluid(const Value *value, const Key *key, void *target) {
  (void)key;
  return kl_read_new_name(value, NAME_OF_FLUID, value->scene->influences.fluid_count, target);
}

static bool set_kind(const Value *value, const Key *key, void *target) {
  FluidDraft *draft = target;
  if (json_is_false(value->json)) return true;
  if (draft->geometry) return kl_value_refuse(value, "a fluid has one geometry, and this has \"%s\"", draft->geometry);
  draft->geometry = key->name;
  draft->fluid.def.kind = (KeelFluidKind)key->tag;
  return true;
}

static bool check_one_way(const Value *value, const Key *key, void *target) {
  (void)key;
  if (!((const KeelFluidDef *)target)->stream_outward || !kl_value_has(value->parent, "direction")) return true;
  return kl_value_refuse(value, "a stream is outward or has a \"direction\", not both");
}

static const Key stream_keys[] = {
    {"direction", FIELD(KeelFluidDef, stream_direction, direction), DIRECTION_RANGE},
    {"outward", FIELD(KeelFluidDef, stream_outward, bool), .then = check_one_way},
    {"strength", FIELD(KeelFluidDef, stream_strength, float), WITHIN(KEEL_MAX_DENSITY)},
    {0},
};

static const Key wave_keys[] = {
    {"length", FIELD(KeelWave, length, float), BETWEEN(KEEL_MIN_WAVELENGTH, KEEL_MAX_SIZE), .required = true},
    {"amplitude", FIELD(KeelWave, amplitude, float), BETWEEN(0, KEEL_MAX_SIZE), .required = true},
    {"direction", FIELD(KeelWave, direction, direction), DIRECTION_RANGE},
    {"phase", FIELD(KeelWave, phase, float), WITHIN(1e6)},
    {0},
};

static bool read_wave(const Value *item, const Key *list, void *target) {
  KeelFluidDef *def = target;
  if (def->wave_count == KEEL_MAX_WAVES) return kl_value_refuse(item, "a fluid has at most %d waves", KEEL_MAX_WAVES);
  if (def->kind == KEEL_FLUID_SPHERE) return kl_value_refuse(item, "waves need a level surface, which a sphere lacks");
  KeelWave *wave = &def->waves[def->wave_count++];
  *wave = (KeelWave){.direction.x = 1};
  return kl_read_keys(item, list->keys, wave);
}

const Key kl_fluid_keys[] = {
    {"name", name_fluid, offsetof(FluidDraft, fluid.name), .nullable = true},
    {"ocean", FIELD(FluidDraft, is_ocean, bool), .then = set_kind, .tag = KEEL_FLUID_OCEAN},
    {"box", FIELD(FluidDraft, fluid.def.size, vec3), SIZE_RANGE, .then = set_kind, .tag = KEEL_FLUID_BOX},
    {"sphere", FIELD(FluidDraft, fluid.def.radius, float), SIZE_RANGE, .then = set_kind, .tag = KEEL_FLUID_SPHERE},
    {"position", FIELD(FluidDraft, fluid.def.position, pos), POSITION_RANGE},
    {"rotation", FIELD(FluidDraft, fluid.def.rotation, quat), ROTATION_RANGE},
    {"in", read_carrier, offsetof(FluidDraft, fluid.carrier), .nullable = true},
    {"density", FIELD(FluidDraft, fluid.def.density, float), BETWEEN(0, KEEL_MAX_DENSITY)},
    {"priority", FIELD(FluidDraft, fluid.def.priority, int32), PRIORITY_RANGE},
    {"current", FIELD(FluidDraft, fluid.def.current, vec3), SPEED_RANGE},
    {"stream", FIELD(FluidDraft, fluid.def, object), .keys = stream_keys, .nullable = true},
    {"waves", FIELD(FluidDraft, fluid.def, list), .item = read_wave, .keys = wave_keys},
    {"wave_gravity", FIELD(FluidDraft, fluid.def.wave_gravity, float), BETWEEN(0, KEEL_MAX_ACCELERATION)},
    {"user_data", FIELD(FluidDraft, fluid.def.user_data, uint64), WHOLE_RANGE},
    {0},
};

bool kl_read_fluid_item(const Value *item, const Key *list, void *target) {
  KeelScene *scene = target;
  FluidDraft draft = {.fluid = {.carrier = NO_BODY, .def = keel_fluid_def()}};
  if (!kl_read_keys(item, list->keys, &draft)) return false;
  if (!draft.geometry) return kl_value_refuse(item, "needs a geometry: \"box\", \"sphere\" or \"ocean\": true");
  KeelVec3 g = draft.fluid.carrier == NO_BODY ? scene->gravity : scene->bodies[draft.fluid.carrier].frame.gravity;
  double strength = sqrt((double)g.x * g.x + (double)g.y * g.y + (double)g.z * g.z);
  if (strength > 0 && !kl_value_has(item, "wave_gravity"))
    draft.fluid.def.wave_gravity = (float)fmin(strength, KEEL_MAX_ACCELERATION);
  return kl_scene_add_fluid(scene, &draft.fluid) || kl_value_out_of_memory(item);
}
