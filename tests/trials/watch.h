// Running a scene while watching how fast its bodies go, and how much energy they have.
#ifndef KEEL_TESTS_WATCH_H
#define KEEL_TESTS_WATCH_H

#include "support/build.h"
#include "support/measure.h"

typedef struct Peaks {
  double speed, energy;
} Peaks;

static inline KeelWorldDef def_of_world(const KeelWorld *world) {
  KeelWorldDef def;
  assert_ok(keel_world_get_def(world, &def));
  return def;
}

static inline KeelWorld *make_world_at(double rate) {
  KeelWorldDef def = test_world_def();
  def.rate = rate;
  return make_world_from(&def);
}

// Kinetic and potential, of bodies in the root space.
static inline double energy_of(const KeelWorld *world, const KeelBody *bodies, size_t count) {
  Vector gravity = widen(def_of_world(world).gravity);
  double energy = 0;
  for (size_t i = 0; i < count; i++)
    energy += kinetic_energy_of(world, bodies[i]) -
              mass_of(world, bodies[i]).mass * dot(gravity, center_of(world, bodies[i]));
  return energy;
}

// Fails the test if a step fails, or if anything ceases to be finite.
static inline Peaks watch(KeelWorld *world, const KeelBody *bodies, size_t count, double seconds) {
  Peaks peaks = {0, -INFINITY};
  for (long steps = lround(seconds * def_of_world(world).rate); steps > 0; steps--) {
    run(world, 1);
    double energy = energy_of(world, bodies, count);
    assert_holds(isfinite(energy));
    peaks.energy = fmax(peaks.energy, energy);
    for (size_t i = 0; i < count; i++) peaks.speed = fmax(peaks.speed, length(velocity_of(world, bodies[i])));
  }
  return peaks;
}

#endif
