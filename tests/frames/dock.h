// Carriers for the tests of frames, and readings in the root space.
#ifndef KEEL_TESTS_DOCK_H
#define KEEL_TESTS_DOCK_H

#include "support/build.h"
#include "support/joints.h"
#include "support/measure.h"

static inline KeelFrameDef interior_of(Vector size, bool physical) {
  KeelFrameDef def = keel_frame_def();
  def.size = narrow(size);
  def.physical = physical;
  return def;
}

// With no shapes.
static inline Ship make_carrier(KeelWorld *world, KeelBodyDef body, KeelFrameDef frame) {
  Ship ship = {.body = make_bare_body(world, &body)};
  ship.hold = keel_frame_create(world, ship.body, &frame);
  assert_holds(keel_frame_exists(world, ship.hold));
  return ship;
}

static inline KeelBodyDef steered_def(Vector position, Vector velocity, Vector spin) {
  KeelBodyDef def = free_body_def(position);
  def.type = KEEL_KINEMATIC;
  def.velocity = velocity;
  def.angular_velocity = narrow(spin);
  return def;
}

// A weightless frame whose carrier has no shapes and keeps its motion.
static inline Ship make_bubble(KeelWorld *world, Vector size, Vector position, Vector velocity, Vector spin) {
  KeelFrameDef frame = interior_of(size, false);
  frame.gravity = vec3(0, 0, 0);
  return make_carrier(world, steered_def(position, velocity, spin), frame);
}

static inline void set_physical(KeelWorld *world, KeelFrame frame) {
  KeelFrameDef def;
  assert_ok(keel_frame_get_def(world, frame, &def));
  def.physical = true;
  assert_ok(keel_frame_set_def(world, frame, &def));
}

static inline KeelBody launch(KeelWorld *world, KeelFrame frame, Solid solid, Vector position, Vector velocity) {
  KeelBodyDef def = free_body_def(position);
  def.frame = frame;
  def.velocity = velocity;
  return make_body(world, &def, solid);
}

static inline bool is_in(const KeelWorld *world, KeelBody body, KeelFrame frame) {
  return def_of(world, body).frame.value == frame.value;
}

static inline size_t crossings_of(const KeelWorld *world) {
  size_t count;
  keel_world_cross_events(world, &count);
  return count;
}

static inline Vector world_position_of(const KeelWorld *world, KeelBody body) {
  return world_state_of(world, body).position;
}
static inline Vector world_velocity_of(const KeelWorld *world, KeelBody body) {
  return world_state_of(world, body).velocity;
}

static inline Vector total_momentum(const KeelWorld *world, const KeelBody *bodies, size_t count) {
  Vector sum = ZERO;
  for (size_t i = 0; i < count; i++)
    sum = add(sum, scale(world_velocity_of(world, bodies[i]), mass_of(world, bodies[i]).mass));
  return sum;
}

// About the root's origin.
static inline Vector total_angular_momentum(const KeelWorld *world, const KeelBody *bodies, size_t count) {
  Vector sum = ZERO;
  for (size_t i = 0; i < count; i++) {
    KeelBodyState state = world_state_of(world, bodies[i]);
    KeelMass mass = mass_of(world, bodies[i]);
    KeelQuat axes = compose(state.rotation, mass.axes);
    Vector center = add(state.position, rotate(state.rotation, widen(mass.center)));
    sum = add(sum, rotate(axes, multiply(unrotate(axes, widen(state.angular_velocity)), widen(mass.moments))));
    sum = add(sum, cross(center, scale(state.velocity, mass.mass)));
  }
  return sum;
}

#endif
