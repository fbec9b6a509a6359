// The fields of the globals, and of bodies, shapes, contacts, joints, rules and spaces.
//
// Saved worlds know a field by its name, so keep that when it moves. One that a file lacks takes its usual value.
#pragma once

#include "state/fields_macros.h"

#include <keel/rider.h>

enum {
  SWITCHES = BODY_ACTIVE | BODY_USES_GRAVITY | BODY_GYROSCOPIC | BODY_OWN_INERTIA_SETTINGS | BODY_OWN_MASS |
             BODY_OWN_CENTER | BODY_OWN_MOMENTS | BODY_CROSSES,
  USUAL_SWITCHES = BODY_ACTIVE | BODY_USES_GRAVITY | BODY_GYROSCOPIC | BODY_CROSSES,
};

// clang-format off
#define INERTIA_SETTINGS(column, path)                                                                                 \
  NAMED("inertia_scale", column, path scale, DESCRIBED, COEFFICIENT)                                                   \
  NAMED("max_acceleration", column, path max_acceleration, DESCRIBED, UP_TO(KEEL_MAX_ACCELERATION), USUALLY(20))       \
  NAMED("smoothing_ticks", column, path smoothing_ticks, DESCRIBED, FROM(1, KEEL_MAX_COEFFICIENT), USUALLY(6))         \
  NAMED("min_acceleration", column, path min_acceleration, DESCRIBED, UP_TO(KEEL_MAX_ACCELERATION), USUALLY(0.05f))

#define EDGES(table)                                                                                                   \
  FIELD(edges, next, LOCAL, TO(THREADS, table))                                                                        \
  FIELD(edges, previous, LOCAL, TO(THREADS, table))

#define KICK(name, column, path, part)                                                                                 \
  NAMED(name "_linear", column, path linear, part)                                                                     \
  NAMED(name "_angular", column, path angular, part)

static const StateField globals[] = {
  GLOBAL(rate, DESCRIBED, FROM(KEEL_MIN_RATE, KEEL_MAX_RATE), USUALLY(60))
  GLOBAL(sleep_allowed, DESCRIBED, SWITCH)
  GLOBAL(steps, SITUATED, UP_TO(2 * KEEL_MAX_STEP_COUNT))
  GLOBAL(last_id, LOCAL)
  GLOBAL(ids_end, LOCAL)
  GLOBAL(highest_id, LOCAL)
  GLOBAL(last_rank, LOCAL)
  GLOBAL(volumes, LOCAL)
  GLOBAL(physical_frames, LOCAL)
  GLOBAL(spanning_contacts, LOCAL)
};

#define OWNER bodies
static const StateField bodies[] = {
  SLOTS
  FIELD(identity, id, LOCAL, BY_HAND)
  FIELD(identity, epoch, SITUATED, BY_HAND)
  FIELD(identity, tag, DESCRIBED)
  FIELD(identity, type, DESCRIBED, BY_HAND, UP_TO(KEEL_STATIC))
  FIELD(links, space, SITUATED, TO(REFERS, SPACES))
  WHOLE(center, MOVING, PLACE)
  FIELD(attitude, rotation, MOVING, ROTATION)
  WHOLE(velocity, MOVING, SPEED)
  FIELD(attitude, spin, MOVING, SPIN)
  BIT(awake, MOVING, BY_HAND)
  FIELD(attitude, rest_time, HANDED, POSITIVE)
  NAMED("switches", settings, flags, DESCRIBED, .mask = SWITCHES, USUALLY(USUAL_SWITCHES))
  NAMED("targeted", settings, flags, HANDED, .mask = BODY_TARGETED)
  NAMED("marks", settings, flags, LOCAL, .mask = (uint16_t)~(SWITCHES | BODY_TARGETED))
  FIELD(settings, locks, DESCRIBED, UP_TO(KEEL_LOCK_POSITION | KEEL_LOCK_ROTATION))
  FIELD(settings, drag, DESCRIBED, COEFFICIENT)
  FIELD(settings, angular_drag, DESCRIBED, COEFFICIENT, USUALLY(0.05f))
  FIELD(settings, gravity_factor, DESCRIBED, WITHIN(KEEL_MAX_COEFFICIENT), USUALLY(1))
  INERTIA_SETTINGS(inertia_settings, )
  FIELD(mass, mass, DESCRIBED, UP_TO(KEEL_MAX_MASS))
  FIELD(mass, moments, DESCRIBED, POSITIVE)
  NAMED("principal_axes", mass, axes, DESCRIBED, ANY_ROTATION)
  FIELD(extent, center_of_mass, DESCRIBED, BY_HAND, SPREAD)
  FIELD(links, bequest, DESCRIBED, UP_TO(1 + KEEL_INHERIT_NOTHING))
  FIELD(links, first_shape, DESCRIBED, TO(OWNS, SHAPES))
  FIELD(links, carried, DESCRIBED, TO(OWNS, SPACES))
  FIELD(links, controls, DESCRIBED, TO(OWNS, CONTROLS))
  FIELD(links, rider, DESCRIBED, TO(OWNS, RIDERS))
  FIELD(pending, sudden_velocity, HANDED, SPEED)
  FIELD(pending, sudden_spin, HANDED, SPEED)
  FIELD(pending, spread_velocity, HANDED, SPEED)
  FIELD(pending, spread_spin, HANDED, SPEED)
  NAMED("any_pending", pending, any, HANDED, SWITCH)
  NAMED("smoothed_inertia", field, smoothed, HANDED)
  NAMED("inertia_applied", field, applied, HANDED, SWITCH)
  NAMED("field", field, acceleration, HANDED)
  NAMED("smoothing_lag", field, lag, HANDED, POSITIVE)
  BIT(arrived, HANDED)
  BIT(dropped, HANDED)
  NAMED("earlier_center", earlier, position, LOCAL, PLACE)
  NAMED("earlier_rotation", earlier, rotation, LOCAL, ROTATION)
  NAMED("response_axes", response, axes, LOCAL, ANY_ROTATION)
  FIELD(response, inverse_moments, LOCAL, POSITIVE)
  FIELD(response, inverse_mass, LOCAL, POSITIVE)
  NAMED("response_drag", response, drag, LOCAL, COEFFICIENT)
  NAMED("response_angular_drag", response, angular_drag, LOCAL, COEFFICIENT)
  NAMED("response_gravity_factor", response, gravity_factor, LOCAL, WITHIN(KEEL_MAX_COEFFICIENT))
  FIELD(response, gyration, LOCAL, UNIT)
  FIELD(extent, reach, LOCAL, REACH)
  FIELD(extent, core_lower, LOCAL, SPREAD)
  FIELD(extent, core_upper, LOCAL, SPREAD)
  FIELD(extent, rounding, LOCAL, REACH)
  FIELD(extent, radius, LOCAL, REACH)
  FIELD(forecast, travel, LOCAL, SPEED)
  FIELD(forecast, swing, LOCAL, FROM(STRAYED, FLT_MAX))
  WHOLE(anchor, LOCAL, PLACE)
  NAMED("proxy_rotation", proxy, rotation, LOCAL, ANY_ROTATION)
  FIELD(proxy, sweep, LOCAL, SPEED)
  FIELD(proxy, slack, LOCAL, REACH)
  NAMED("matter_mass", matter, mass, LOCAL)
  NAMED("matter_center", matter, center, LOCAL, SPREAD)
  NAMED("matter_spread", matter, spread, LOCAL)
  FIELD(links, next_member, LOCAL, TO(REFERS, BODIES))
  FIELD(links, previous_member, LOCAL, TO(REFERS, BODIES))
  FIELD(links, last_shape, LOCAL, TO(REFERS, SHAPES))
  FIELD(links, shape_count, LOCAL)
  FIELD(links, sensor_count, LOCAL)
  FIELD(links, shapes_lost, LOCAL)
  FIELD(links, first_joint, LOCAL, TO(THREADS, JOINTS))
  FIELD(links, first_edge, LOCAL, TO(THREADS, CONTACTS))
  FIELD(links, first_print, LOCAL, TO(THREADS, WHEELS))
  FIELD(links, colors, LOCAL)
  FIELD(links, joint_colors, LOCAL)
  NAMED("type_in_effect", settings, type, LOCAL, UP_TO(KEEL_STATIC))
  FIELD(identity, role, LOCAL, UP_TO(KEEL_CLIENT))
  FIELD(identity, predicted, LOCAL, SWITCH)
  NAMED("former_role", identity, former, LOCAL, UP_TO(2 * WAS_NOWHERE - 1))
  NAMED("destination_center", destination, center, LOCAL, PLACE, .rare = true)
  NAMED("destination_velocity", destination, velocity, LOCAL, SPEED, .rare = true)
  NAMED("destination_frame", destination, frame, LOCAL, TO(HANDLE, SPACES), .rare = true)
  NAMED("destination_rotation", destination, rotation, LOCAL, ANY_ROTATION, .rare = true)
  NAMED("destination_spin", destination, spin, LOCAL, SPIN, .rare = true)
  NAMED("destination_asleep", destination, asleep, LOCAL, SWITCH, .rare = true)
  BIT(guided, LOCAL)
  BIT(handed, LOCAL)
  BIT(reported_asleep, LOCAL)
  BIT(unplaced, LOCAL)
  BIT(bordering, LOCAL)
  BIT(jammed, LOCAL)
  WHOLE(user_data, HOSTS)
};
#undef OWNER

#define OWNER shapes
static const StateField shapes[] = {
  SLOTS
  FIELD(surface, kind, DESCRIBED, UP_TO(KEEL_HEIGHT_FIELD))
  FIELD(form, half, DESCRIBED, UP_TO(KEEL_MAX_SIZE))
  FIELD(form, size, DESCRIBED, REACH)
  FIELD(form, radius, DESCRIBED, UP_TO(KEEL_MAX_SIZE))
  FIELD(stretch, position, DESCRIBED, OFFSET)
  FIELD(form, rotation, DESCRIBED, ROTATION)
  FIELD(stretch, scale, DESCRIBED, FROM(1e-6, 1e6), USUALLY(1))
  FIELD(stretch, asset_hash, DESCRIBED)
  FIELD(material, density, DESCRIBED, UP_TO(KEEL_MAX_DENSITY), USUALLY(1000))
  FIELD(material, friction, DESCRIBED, COEFFICIENT, USUALLY(0.6f))
  FIELD(material, restitution, DESCRIBED, UP_TO(1))
  FIELD(material, rolling_resistance, DESCRIBED, COEFFICIENT)
  FIELD(material, surface_velocity, DESCRIBED, WITHIN(KEEL_MAX_SPEED))
  FIELD(material, friction_combine, DESCRIBED, UP_TO(KEEL_COMBINE_AVERAGE))
  FIELD(material, restitution_combine, DESCRIBED, UP_TO(KEEL_COMBINE_AVERAGE))
  FIELD(material, tag, DESCRIBED)
  FIELD(filter, layers, DESCRIBED, USUALLY(1))
  FIELD(filter, mask, DESCRIBED, USUALLY(-1))
  FIELD(surface, sensor, DESCRIBED, SWITCH)
  FIELD(surface, reports, DESCRIBED, SWITCH)
  FIELD(surface, sides, DESCRIBED, UP_TO(KEEL_SEEN_BOTH), USUALLY(KEEL_SEEN_BOTH))
  FIELD(surface, plain, DESCRIBED, SWITCH, USUALLY(1))
  NAMED("core_position", form, position, LOCAL, SPREAD)
  NAMED("surface_friction", surface, friction, LOCAL, COEFFICIENT)
  NAMED("surface_restitution", surface, restitution, LOCAL, UP_TO(1))
  FIELD(owner, body, LOCAL, TO(REFERS, BODIES))
  FIELD(owner, next, LOCAL, TO(REFERS, SHAPES))
  FIELD(owner, previous, LOCAL, TO(REFERS, SHAPES))
  FIELD(owner, first_edge, LOCAL, TO(THREADS, CONTACTS))
  WHOLE(user_data, HOSTS)
  WHOLE(asset, UNSAVED) // it is found by its hash
};
#undef OWNER

#define OWNER contacts
static const StateField contacts[] = {
  SLOTS
  FIELD(pair, body, LOCAL, TO(REFERS, BODIES))
  FIELD(pair, shape, HANDED, TO(REFERS, SHAPES))
  FIELD(touch, points, HANDED, UP_TO(MAX_POINTS))
  FIELD(touch, color, HANDED, BY_HAND, UP_TO(CROWDED_COLOR))
  FIELD(touch, hardness, HANDED, UP_TO(MAX_HARDNESS))
  FIELD(touch, flipped, HANDED, BY_HAND, SWITCH)
  FIELD(manifold, normal, HANDED, UNIT)
  FIELD(manifold, arm_a, HANDED)
  FIELD(manifold, arm_b, HANDED)
  FIELD(manifold, lever_u, HANDED)
  FIELD(manifold, lever_v, HANDED)
  FIELD(manifold, separation, HANDED)
  FIELD(manifold, force, HANDED)
  FIELD(manifold, grip_u, HANDED)
  FIELD(manifold, grip_v, HANDED)
  FIELD(manifold, twist, HANDED)
  FIELD(manifold, stress, HANDED)
  FIELD(manifold, friction, HANDED, POSITIVE, USUALLY(0.6f))
  FIELD(manifold, restitution, HANDED, UP_TO(1))
  FIELD(manifold, size, HANDED, REACH)
  NAMED("sighted_offset", sighting, offset, HANDED, SPEED)
  FIELD(sighting, allowance, HANDED)
  NAMED("sighted_rotation", sighting, rotation, HANDED, ANY_ROTATION)
  NAMED("witness", witness, vertex, HANDED)
  FIELD(extra, slide, HANDED, .rare = true)
  FIELD(extra, rolling, HANDED, .rare = true)
  FIELD(extra, rolling_torque, HANDED, .rare = true)
  FIELD(extra, impulse, HANDED, .rare = true)
  FIELD(extra, closing_speed, HANDED, .rare = true)
  FIELD(extra, tag, HANDED, .rare = true)
  WHOLE(next_patch, HANDED, TO(OWNS, CONTACTS))
  EDGES(CONTACTS)
  FIELD(touch, collider, LOCAL, UP_TO(FAREWELL))
  FIELD(touch, one_sided, LOCAL, SWITCH)
  FIELD(touch, parted, LOCAL, SWITCH)
  FIELD(touch, special, LOCAL, SWITCH)
  FIELD(touch, sensing, LOCAL, SWITCH)
  FIELD(touch, reported, LOCAL, SWITCH)
  FIELD(touch, spanning, LOCAL, SWITCH)
  BIT(watched, LOCAL)
  BIT(noted, LOCAL)
  BIT(awake, LOCAL)
  BIT(touching, LOCAL)
};
#undef OWNER

#define OWNER joints
static const StateField joints[] = {
  SLOTS
  FIELD(tie, body, DESCRIBED, TO(REFERS, BODIES))
  FIELD(tie, kind, DESCRIBED, UP_TO(IGNORED_PAIR))
  FIELD(tie, type, DESCRIBED, UP_TO(KEEL_GENERAL_JOINT))
  FIELD(tie, distance_axes, DESCRIBED, UP_TO(KEEL_AXES_XYZ))
  FIELD(tie, swing_axes, DESCRIBED, UP_TO(KEEL_AXES_XYZ))
  FIELD(tie, collide, DESCRIBED, SWITCH)
  FIELD(tie, grounded, DESCRIBED, SWITCH)
  FIELD(mounts, position_a, DESCRIBED, PLACE)
  FIELD(mounts, position_b, DESCRIBED, PLACE)
  FIELD(mounts, rotation, DESCRIBED, ANY_ROTATION)
  WHOLE(ground, DESCRIBED, PLACE)
  FIELD(mounts, break_force, DESCRIBED, UNBOUNDED, USUALLY(__builtin_inff()))
  FIELD(mounts, break_torque, DESCRIBED, UNBOUNDED, USUALLY(__builtin_inff()))
  FIELD(tie, pinned, DESCRIBED)
  WHOLE(first_rule, DESCRIBED, TO(OWNS, RULES))
  FIELD(load, winding, MOVING)
  NAMED("rule_force", rule_forces, of, HANDED)
  FIELD(load, force, HANDED)
  FIELD(load, torque, HANDED)
  FIELD(load, mean_force, HANDED)
  FIELD(load, mean_torque, HANDED)
  FIELD(load, stress, HANDED)
  FIELD(load, stiffness, HANDED, POSITIVE)
  FIELD(tie, hardness, HANDED, UP_TO(MAX_HARDNESS))
  FIELD(tie, running, HANDED, SWITCH)
  FIELD(tie, color, HANDED, BY_HAND, UP_TO(CROWDED_COLOR))
  FIELD(tie, space, LOCAL, TO(RECALLS, SPACES))
  FIELD(tie, locks, LOCAL, UP_TO(LOCKED_TRAVEL | LOCKED_ANGLES))
  FIELD(tie, ruled, LOCAL)
  FIELD(tie, spanning, LOCAL, SWITCH)
  FIELD(tie, sliding, LOCAL, SWITCH)
  FIELD(tie, broken, LOCAL, SWITCH)
  EDGES(JOINTS)
  BIT(awake, LOCAL)
  BIT(towed, LOCAL)
  WHOLE(user_data, HOSTS)
  PADDING(tie)
  PADDING(load)
};
#undef OWNER

#define OWNER rules
static const StateField rules[] = {
  SLOTS
  FIELD(rule, measure, DESCRIBED, UP_TO(KEEL_MEASURE_COUNT - 1))
  NAMED("low", rule, limit.low, DESCRIBED, WITHIN(__builtin_inff()), USUALLY(-__builtin_inff()))
  NAMED("high", rule, limit.high, DESCRIBED, WITHIN(__builtin_inff()), USUALLY(__builtin_inff()))
  NAMED("limit_stiffness", rule, limit.stiffness, DESCRIBED, UNBOUNDED, USUALLY(__builtin_inff()))
  NAMED("limit_damping", rule, limit.damping, DESCRIBED, UNBOUNDED)
  FIELD(rule, middle, DESCRIBED, WITHIN(4))
  NAMED("motor_position", rule, position, DESCRIBED)
  NAMED("motor_speed", rule, speed, DESCRIBED)
  NAMED("motor_stiffness", rule, stiffness, DESCRIBED, UNBOUNDED)
  NAMED("motor_damping", rule, damping, DESCRIBED, UNBOUNDED)
  NAMED("motor_max_force", rule, max_force, DESCRIBED, UNBOUNDED)
  NAMED("motor_acceleration", rule, acceleration, DESCRIBED, SWITCH)
  WHOLE(next, LOCAL, TO(REFERS, RULES))
};
#undef OWNER

#define OWNER spaces
static const StateField spaces[] = {
  SLOTS
  FIELD(space, size, DESCRIBED, UP_TO(KEEL_MAX_SIZE))
  FIELD(space, center, DESCRIBED, OFFSET)
  FIELD(space, gravity, DESCRIBED, ACCELERATION)
  INERTIA_SETTINGS(space, inertia_settings.)
  FIELD(interior, margin, DESCRIBED, UP_TO(KEEL_MAX_SIZE), USUALLY(0.35f))
  FIELD(interior, mask, DESCRIBED, USUALLY(-1))
  BIT(physical, DESCRIBED, BY_HAND)
  FIELD(interior, first_part, DESCRIBED, TO(OWNS, SHAPES))
  WHOLE(velocity, MOVING, SPEED)
  NAMED("felt_gravity", ambience, gravity, MOVING, WITHIN(2 * KEEL_MAX_ACCELERATION))
  FIELD(ambience, acceleration, MOVING)
  FIELD(ambience, spin, MOVING, SPIN)
  FIELD(ambience, spin_rate, MOVING)
  KICK("jolt", jolt, , HANDED)
  KICK("push", push, , HANDED)
  KICK("sampled", tremor, sampled., HANDED)
  KICK("smoothed", tremor, smoothed., HANDED)
  KICK("excess", tremor, excess., HANDED)
  KICK("excused", tremor, excused., HANDED)
  FIELD(space, carrier, LOCAL, TO(REFERS, BODIES))
  FIELD(space, hull, LOCAL, TO(REFERS, BODIES))
  FIELD(space, first_member, LOCAL, TO(REFERS, BODIES))
  NAMED("interior_center", interior, center, LOCAL, SPREAD)
  FIELD(interior, half, LOCAL, REACH)
  FIELD(interior, volume, LOCAL, POSITIVE)
  FIELD(interior, reach, LOCAL, UP_TO(1e5 * KEEL_MAX_POSITION))
  FIELD(interior, patience, LOCAL)
  NAMED("felt_physical", ambience, physical, LOCAL, SWITCH)
  WHOLE(stirred, LOCAL, SWITCH)
  BIT(lively, LOCAL)
  PADDING(interior)
};
#undef OWNER
// clang-format on
