// The keys of a character, of a seat, and of a movement parent.
#include "format.h"

const Word kl_inheritances[] = {
    {"point", KEEL_INHERIT_POINT}, {"parent", KEEL_INHERIT_PARENT}, {"nothing", KEEL_INHERIT_NOTHING}, {0}};

const Key kl_seat_keys[] = {
    {"body", FIELD(SceneSeat, body, body), .required = true},
    {"position", FIELD(SceneSeat, position, vec3), OFFSET_RANGE},
    {"rotation", FIELD(SceneSeat, rotation, quat), ROTATION_RANGE},
    {0},
};

bool kl_read_seat(const Value *value, const Key *key, void *target) {
  *(SceneSeat *)target = (SceneSeat){.rotation.w = 1};
  return kl_read_object(value, key, target);
}

#define LENGTH_RANGE BETWEEN(0, KEEL_MAX_SIZE)
#define EFFORT_RANGE BETWEEN(0, KEEL_MAX_ACCELERATION)

const Key kl_character_keys[] = {
    {"radius", FIELD(SceneCharacter, def.radius, float), SIZE_RANGE},
    {"height", FIELD(SceneCharacter, def.height, float), SIZE_RANGE},
    {"crouch_share", FIELD(SceneCharacter, def.crouch_share, float), BETWEEN(0, 1)},
    {"max_slope", FIELD(SceneCharacter, def.max_slope, float), BETWEEN(0, KEEL_MAX_SLOPE)},
    {"step_height", FIELD(SceneCharacter, def.step_height, float), LENGTH_RANGE},
    {"snap_distance", FIELD(SceneCharacter, def.snap_distance, float), LENGTH_RANGE},
    {"acceleration", FIELD(SceneCharacter, def.acceleration, float), EFFORT_RANGE},
    {"air_acceleration", FIELD(SceneCharacter, def.air_acceleration, float), EFFORT_RANGE},
    {"swim_acceleration", FIELD(SceneCharacter, def.swim_acceleration, float), EFFORT_RANGE},
    {"swim_depth", FIELD(SceneCharacter, def.swim_depth, float), BETWEEN(0, 2)},
    {"density", FIELD(SceneCharacter, def.density, float), BETWEEN(1, KEEL_MAX_DENSITY)},
    {"strength", FIELD(SceneCharacter, def.strength, float), BETWEEN(0, KEEL_MAX_MASS)},
    {"up", FIELD(SceneCharacter, def.up, vec3), OFFSET_RANGE, .nullable = true},
    {"righting_speed", FIELD(SceneCharacter, def.righting_speed, float), BETWEEN(0, KEEL_MAX_SPIN)},
    {"layers", FIELD(SceneCharacter, capsule.filter.layers, layers), BETWEEN(0, 63)},
    {"mask", FIELD(SceneCharacter, capsule.filter.mask, layers), BETWEEN(0, 63)},
    {"report_contacts", FIELD(SceneCharacter, capsule.report_contacts, bool)},
    {"seat", FIELD(SceneCharacter, seat, seat), .keys = kl_seat_keys, .nullable = true},
    {0},
};

// A body's shapes have been read by now.
bool kl_read_character(const Value *value, const Key *key, void *target) {
  SceneBody *body = target;
  SceneCharacter *character = &body->character;
  *character = (SceneCharacter){keel_character_def(), keel_shape_def(), {.body = NO_BODY}};
  if (!kl_read_object(value, key, character)) return false;
  if (character->def.height < 2 * character->def.radius)
    return kl_value_refuse(value,
                           "its height includes the caps, so it must be at least twice the radius (%g), but is %g",
                           2.0 * character->def.radius, (double)character->def.height);
  for (uint32_t i = 0; i < body->shape_count; i++)
    if (!value->scene->shapes[body->first_shape + i].def.sensor)
      return kl_value_refuse(value, "has a capsule of its own, so its \"shapes\" may only be sensors");
  body->is_character = true;
  return true;
}

bool kl_check_inherit(const Value *value, const Key *key, void *target) {
  (void)key;
  const SceneBody *body = target;
  return body->is_movement_parent || body->movement_parent.inherit == KEEL_INHERIT_POINT ||
         kl_value_refuse(value, "needs \"movement_parent\"");
}

// All bodies have been read by the time that any action is.
bool kl_check_character(const Value *value, uint32_t body) {
  if (body == NO_BODY || value->scene->bodies[body].is_character) return true;
  return kl_value_refuse(value, "\"%s\" is not a character", kl_scene_excerpt(value->scene->bodies[body].name).text);
}

bool kl_read_exit(const Value *value, const Key *key, void *target) {
  SceneExit *exit = target;
  *exit = (SceneExit){.is_given = !json_is_true(value->json)};
  return !exit->is_given || kl_read_vec3(value, key, &exit->position);
}
