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

extern const Key kl_scene_keys[], kl_body_keys[], kl_shape_keys[], kl_action_keys[], kl_frame_inertia_keys[];
extern const Word kl_body_types[], kl_locks[];

ReadKey kl_read_bodies;
ReadItem kl_read_body_item, kl_read_shape_item, kl_read_action_item;
