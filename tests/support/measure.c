// Readings through the public API, and momentum and energy from them.
#include "support/measure.h"

KeelBodyState state_of(const KeelWorld *world, KeelBody body) {
  KeelBodyState state = {0};
  assert_ok(keel_body_get_state(world, body, &state));
  return state;
}

KeelBodyState world_state_of(const KeelWorld *world, KeelBody body) {
  KeelBodyState state = {0};
  assert_ok(keel_body_get_world_state(world, body, &state));
  return state;
}

KeelBodyDef def_of(const KeelWorld *world, KeelBody body) {
  KeelBodyDef def = {0};
  assert_ok(keel_body_get_def(world, body, &def));
  return def;
}

KeelMass mass_of(const KeelWorld *world, KeelBody body) {
  KeelMass mass = {0};
  assert_ok(keel_body_get_mass(world, body, &mass));
  return mass;
}

KeelCharacterState character_state_of(const KeelWorld *world, KeelBody character) {
  KeelCharacterState state;
  assert_ok(keel_character_get_state(world, character, &state));
  return state;
}

KeelProfile profile_of(const KeelWorld *world) {
  KeelProfile profile = {0};
  assert_ok(keel_world_get_profile(world, &profile));
  return profile;
}

KeelPose drawn(const KeelWorld *world, KeelBody body, float share) {
  KeelPose pose;
  assert_ok(keel_bodies_get_world_poses(world, &body, 1, share, &pose));
  return pose;
}

Vector world_position_on(const KeelWorld *world, KeelBody body, KeelBody other) {
  KeelBodyState base = world_state_of(world, other);
  return unrotate(base.rotation, subtract(world_state_of(world, body).position, base.position));
}

bool all_asleep(const KeelWorld *world, const KeelBody *bodies, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (!is_asleep(world, bodies[i])) return false;
  }
  return true;
}

Vector center_of(const KeelWorld *world, KeelBody body) {
  KeelBodyState state = state_of(world, body);
  return add(state.position, rotate(state.rotation, widen(mass_of(world, body).center)));
}

Vector applied_inertia_of(const KeelWorld *world, KeelBody body) {
  KeelVec3 applied = {0};
  assert_ok(keel_body_get_applied_inertia(world, body, &applied));
  return widen(applied);
}

Vector inertia_times(const KeelWorld *world, KeelBody body, Vector spin) {
  KeelMass mass = mass_of(world, body);
  KeelQuat axes = compose(rotation_of(world, body), mass.axes);
  return rotate(axes, multiply(unrotate(axes, spin), widen(mass.moments)));
}

Vector inverse_inertia_times(const KeelWorld *world, KeelBody body, Vector torque) {
  KeelMass mass = mass_of(world, body);
  KeelQuat axes = compose(rotation_of(world, body), mass.axes);
  return rotate(axes, divide(unrotate(axes, torque), widen(mass.moments)));
}

Vector momentum_of(const KeelWorld *world, KeelBody body) {
  return scale(velocity_of(world, body), mass_of(world, body).mass);
}

Vector angular_momentum_of(const KeelWorld *world, KeelBody body) {
  Vector orbital = cross(center_of(world, body), momentum_of(world, body));
  return add(orbital, inertia_times(world, body, spin_of(world, body)));
}

double kinetic_energy_of(const KeelWorld *world, KeelBody body) {
  Vector spin = spin_of(world, body);
  return (dot(velocity_of(world, body), momentum_of(world, body)) + dot(spin, inertia_times(world, body, spin))) / 2;
}

Parts parts_of(const KeelWorld *world, KeelBody body) {
  Parts parts = {0};
  assert_ok(keel_body_get_shapes(world, body, parts.shapes, MAX_PARTS, &parts.count));
  assert_in_range(parts.count, 0, MAX_PARTS);
  for (size_t i = 0; i < parts.count; i++) assert_ok(keel_shape_get_info(world, parts.shapes[i], &parts.infos[i]));
  return parts;
}
