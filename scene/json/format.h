// The tables of the scene format. keel-scene.schema.json says the same, and a test holds the two together.
#pragma once

#include "reader.h"

// The core's limits, checked here so that a message can give the key and an action is refused before the run.
#define BETWEEN(low, high) .range = (&(const Range){low, high})
#define WITHIN(limit) BETWEEN(-(limit), limit)
#define POSITION_RANGE WITHIN(KEEL_MAX_POSITION)
#define OFFSET_RANGE WITHIN(KEEL_MAX_SIZE)
#define ROTATION_RANGE WITHIN(1e6)
#define SPEED_RANGE WITHIN(KEEL_MAX_SPEED)
#define SPIN_RANGE WITHIN(KEEL_MAX_SPIN)
#define ACCELERATION_RANGE WITHIN(KEEL_MAX_ACCELERATION)
#define SIZE_RANGE BETWEEN(KEEL_MIN_SIZE, KEEL_MAX_SIZE)
#define MASS_RANGE BETWEEN(KEEL_MIN_MASS, KEEL_MAX_MASS)
#define COEFFICIENT_RANGE BETWEEN(0, KEEL_MAX_COEFFICIENT)
#define WHOLE_RANGE BETWEEN(0, 0x1p53 - 1) // past this a double cannot tell whole numbers apart

// The keys of a KeelMaterial that lies `base` bytes into a table's structure, but for its density.
#define SURFACE_FIELD(base, member, kind) .read = kl_read_##kind, .offset = (base) + offsetof(KeelMaterial, member)
// clang-format off
#define SURFACE_KEYS(base)                                                                                             \
  {"friction", SURFACE_FIELD(base, friction, float), COEFFICIENT_RANGE},                                               \
  {"restitution", SURFACE_FIELD(base, restitution, float), BETWEEN(0, 1)},                                             \
  {"rolling_resistance", SURFACE_FIELD(base, rolling_resistance, float), COEFFICIENT_RANGE},                           \
  {"surface_velocity", SURFACE_FIELD(base, surface_velocity, vec3), SPEED_RANGE},                                      \
  {"friction_combine", SURFACE_FIELD(base, friction_combine, word), .words = kl_combine_rules},                        \
  {"restitution_combine", SURFACE_FIELD(base, restitution_combine, word), .words = kl_combine_rules},                  \
  {"tag", SURFACE_FIELD(base, tag, uint32), BETWEEN(0, UINT32_MAX)}
// clang-format on

extern const Key kl_scene_keys[], kl_asset_keys[], kl_mesh_keys[], kl_height_field_keys[], kl_body_keys[],
    kl_shape_keys[], kl_frame_inertia_keys[], kl_joint_keys[], kl_motor_keys[], kl_action_keys[];
extern const Word kl_body_types[], kl_locks[], kl_combine_rules[], kl_measures[];

// A list of convex volumes, into a SceneVolumes.
extern const Key kl_volume_keys[];
ReadItem kl_read_volume_item;
ReadItem kl_read_solid_item; // the same with the keys of a shape, and closed meshes too
#define VOLUMES(type, member) FIELD(type, member, list), .item = kl_read_volume_item, .keys = kl_volume_keys

// The measure that a joint's own `limits` and `motor` are for, or KEEL_MEASURE_COUNT if there is none.
KeelMeasure kl_main_measure(KeelJointType type);

// Marks a SceneBody as having a part, once the key for it has been read.
ReadKey kl_add_part;
#define PART(part) .then = kl_add_part, .tag = (part)

// zones.c and influencers.c
extern const Key kl_zone_keys[], kl_fluid_keys[], kl_influencer_keys[], kl_boat_keys[];
ReadItem kl_read_zone_item, kl_read_fluid_item;
ReadKey kl_read_influencer, kl_read_boat; // their target is the SceneBody

// characters.c
extern const Key kl_character_keys[], kl_seat_keys[];
extern const Word kl_inheritances[];
ReadKey kl_read_character, kl_read_seat, kl_read_exit, kl_check_inherit;
bool kl_check_character(const Value *value, uint32_t body);

// vehicles.c
extern const Key kl_vehicle_keys[];
ReadKey kl_read_vehicle;
bool kl_check_vehicle_action(const Value *value, const SceneAction *action, SceneVerb verb);

bool kl_read_document(const Value *document);
ReadKey kl_read_bodies, kl_read_motor;
ReadKey kl_read_layers;   // a list of their numbers, as bits
ReadKey kl_read_bounds;   // those of a KeelLimit
ReadKey kl_read_geometry; // a hull, mesh or height field, as the number of its asset
ReadItem kl_read_asset_item, kl_read_body_item, kl_read_shape_item, kl_read_joint_item, kl_read_action_item;
