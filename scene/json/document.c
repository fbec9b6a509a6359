// The keys of the top level.
#include "format.h"

static bool check_version(const Value *value, const Key *key, void *target) {
  (void)key, (void)target;
  if (!json_is_number(value->json)) return kl_value_expected(value, "the format version, 1");
  return json_number_value(value->json) == 1 || kl_value_unsupported(value, "any format but 1");
}

static bool check_string(const Value *value, const Key *key, void *target) {
  (void)key, (void)target;
  return json_is_string(value->json) || kl_value_expected(value, "a string");
}

// Frames take their default from the gravity, and each list refers only to those before it.
const Key kl_scene_keys[] = {
    {"keel", check_version, .required = true},
    {"$schema", check_string, .offset = 0},
    {"rate", FIELD(KeelScene, rate, double), BETWEEN(KEEL_MIN_RATE, KEEL_MAX_RATE)},
    {"gravity", FIELD(KeelScene, gravity, vec3), ACCELERATION_RANGE},
    {"sleep", FIELD(KeelScene, sleep, bool)},
    {"assets", kl_read_list, .item = kl_read_asset_item, .keys = kl_asset_keys},
    {"bodies", kl_read_bodies, .item = kl_read_body_item, .keys = kl_body_keys},
    {"joints", kl_read_list, .item = kl_read_joint_item, .keys = kl_joint_keys},
    {"gravity_zones", kl_read_list, .item = kl_read_zone_item, .keys = kl_zone_keys},
    {"fluids", kl_read_list, .item = kl_read_fluid_item, .keys = kl_fluid_keys},
    {"actions", kl_read_list, .item = kl_read_action_item, .keys = kl_action_keys},
    {0},
};

bool kl_read_document(const Value *document) {
  // Another version's keys would be unknown, and that message would mislead.
  Value version = kl_value_member(document, "keel");
  if (version.json && !check_version(&version, NULL, NULL)) return false;
  return kl_read_keys(document, kl_scene_keys, document->scene);
}
