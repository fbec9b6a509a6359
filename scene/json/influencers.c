// The keys of a body's influencer and of its boat.
#include "format.h"

// A section is off, on with its defaults, or on with some keys. Its switch lies `tag` bytes into the target.
static bool read_section(const Value *value, const Key *key, void *target) {
  *((bool *)target + key->tag) = !json_is_false(value->json);
  if (json_is_boolean(value->json)) return true;
  return json_is_object(value->json) ? kl_read_object(value, key, target)
                                     : kl_value_expected(value, "false or an object");
}

#define SETTING(member, kind) .read = kl_read_##kind, .offset = offsetof(SceneInfluencer, settings.member)
#define SECTION(member, table) read_section, .keys = (table), .tag = offsetof(SceneInfluencer, settings.member.enabled)

static const Word methods[] = {{"exact", KEEL_BUOYANCY_EXACT}, {"sampled", KEEL_BUOYANCY_SAMPLED}, {0}};

static const Key buoyancy_keys[] = {
    {"method", SETTING(buoyancy.method, word), .words = methods},
    {"fluid_drag", SETTING(buoyancy.fluid_drag, float), COEFFICIENT_RANGE},
    {"fluid_angular_drag", SETTING(buoyancy.fluid_angular_drag, float), COEFFICIENT_RANGE},
    {"air_drag", SETTING(buoyancy.air_drag, float), COEFFICIENT_RANGE},
    {"air_angular_drag", SETTING(buoyancy.air_angular_drag, float), COEFFICIENT_RANGE},
    {"displacement", FIELD(SceneInfluencer, displacement, list), .item = kl_read_solid_item, .keys = kl_shape_keys},
    {0},
};

static const Key gentle_keys[] = {
    {"speed", SETTING(local_gravity.gentle_upright.speed, float), BETWEEN(0, KEEL_MAX_UPRIGHT_SPEED)},
    {"stability", SETTING(local_gravity.gentle_upright.stability, float), COEFFICIENT_RANGE},
    {"axis", SETTING(local_gravity.gentle_upright.axis, vec3), WITHIN(1e6)},
    {0},
};

static const Key gravity_keys[] = {
    {"gravity_factor", SETTING(local_gravity.gravity_factor, float), WITHIN(KEEL_MAX_COEFFICIENT)},
    {"force_upright", SETTING(local_gravity.force_upright, bool)},
    {"gentle_upright", SECTION(local_gravity.gentle_upright, gentle_keys), .nullable = true},
    {0},
};

static bool read_shape_name(const Value *value, const Key *key, void *target) {
  (void)key;
  return kl_read_reference(value, NAME_OF_SHAPE, target);
}

static const Key centering_keys[] = {
    {"shape", read_shape_name, .offset = offsetof(SceneCentering, shape)},
    {"body", FIELD(SceneCentering, body, body)},
    {"continuously", FIELD(SceneCentering, continuously, bool)},
    {0},
};

static bool check_centering(const Value *value, const Key *key, void *target) {
  (void)key;
  SceneCentering center = ((const SceneInfluencer *)target)->centering;
  return (center.shape == NOT_FOUND) != (center.body == NO_BODY) ||
         kl_value_refuse(value, "needs exactly one of \"shape\" and \"body\"");
}

const Key kl_influencer_keys[] = {
    {"apply_forces", SETTING(apply_forces, bool)},
    {"ignore_forces_while_parented", SETTING(ignore_forces_while_parented, bool)},
    {"buoyancy", SECTION(buoyancy, buoyancy_keys), .nullable = true},
    {"local_gravity", SECTION(local_gravity, gravity_keys), .nullable = true},
    {"center_on", FIELD(SceneInfluencer, centering, object), .keys = centering_keys, .nullable = true,
     .then = check_centering},
    {0},
};

bool kl_read_influencer(const Value *value, const Key *key, void *target) {
  SceneInfluencer influencer = {.body = ((const SceneBody *)target)->entry,
                                .settings = keel_influencer(),
                                .centering = {NOT_FOUND, NO_BODY, false}};
  return kl_read_object(value, key, &influencer) &&
         (kl_scene_add_influencer(value->scene, &influencer) || kl_value_out_of_memory(value));
}

static const Word part_kinds[] = {
    {"keel", KEEL_BOAT_KEEL}, {"rudder", KEEL_BOAT_RUDDER}, {"propeller", KEEL_BOAT_PROPELLER}, {0}};

static bool start_part(const Value *value, const Key *key, void *target) {
  (void)value, (void)key;
  KeelBoatPart *part = target;
  *part = keel_boat_part(part->kind);
  return true;
}

static const Key part_keys[] = {
    {"type", FIELD(KeelBoatPart, kind, word), .words = part_kinds, .required = true, .then = start_part},
    {"position", FIELD(KeelBoatPart, position, vec3), OFFSET_RANGE},
    {"rotation", FIELD(KeelBoatPart, rotation, quat), ROTATION_RANGE},
    {"area", FIELD(KeelBoatPart, area, float), BETWEEN(1e-8, 1e6)},
    {"steer_angle", FIELD(KeelBoatPart, steer_angle, float), WITHIN(1.5707963267948966)},
    {"thrust", FIELD(KeelBoatPart, thrust, float), BETWEEN(0, 1e18)},
    {"speed", FIELD(KeelBoatPart, speed, float), BETWEEN(1e-3, KEEL_MAX_SPEED)},
    {0},
};

static bool read_part(const Value *item, const Key *list, void *target) {
  KeelBoatDef *def = target;
  if (def->part_count == KEEL_MAX_BOAT_PARTS)
    return kl_value_refuse(item, "a boat has at most %d parts", KEEL_MAX_BOAT_PARTS);
  return kl_read_keys(item, list->keys, &def->parts[def->part_count++]);
}

const Key kl_boat_keys[] = {
    {"drag", FIELD(KeelBoatDef, drag, vec3), COEFFICIENT_RANGE},
    {"quadratic_drag", FIELD(KeelBoatDef, quadratic_drag, vec3), COEFFICIENT_RANGE},
    {"angular_drag", FIELD(KeelBoatDef, angular_drag, vec3), COEFFICIENT_RANGE},
    {"parts", kl_read_list, .item = read_part, .keys = part_keys},
    {0},
};

bool kl_read_boat(const Value *value, const Key *key, void *target) {
  SceneBoat boat = {((const SceneBody *)target)->entry, kl_value_has(value, "parts"), keel_boat_def()};
  return kl_read_object(value, key, &boat.def) &&
         (kl_scene_add_boat(value->scene, &boat) || kl_value_out_of_memory(value));
}
