// Bounds, mass and nearest points of shapes, in body axes.
#pragma once

#include "geometry/form.h"
#include "math/scalar.h"

typedef struct Bounds {
  Vec3 lower, upper;
} Bounds;

static inline Bounds bounds_around(Vec3 center, Vec3 half) { return (Bounds){sub(center, half), add(center, half)}; }
static inline Bounds bounds_union(Bounds a, Bounds b) {
  return (Bounds){minimum3(a.lower, b.lower), maximum3(a.upper, b.upper)};
}
static inline Vec3 bounds_center(Bounds a) { return scale(add(a.lower, a.upper), 0.5f); }
static inline Vec3 bounds_half(Bounds a) { return scale(sub(a.upper, a.lower), 0.5f); }
static inline Bounds bounds_shift(Bounds a, Vec3 by) { return (Bounds){add(a.lower, by), add(a.upper, by)}; }
static inline Bounds bounds_unscaled(Bounds a, Vec3 stretch) {
  Vec3 squeeze = inverse3(stretch);
  return (Bounds){multiply(a.lower, squeeze), multiply(a.upper, squeeze)};
}
static inline bool bounds_equal(Bounds a, Bounds b) { return same3(a.lower, b.lower) && same3(a.upper, b.upper); }

// Matter: how much, where, and how it is spread.
typedef struct Lump {
  float mass;
  Vec3 center;
  Symmetric spread; // the inertia about the centre for each kg, so that no mass can overflow it
} Lump;

Lump kl_form_lump(const Form *form, Geometry geometry, float density);

// A negative mass takes matter away.
Lump kl_lump_join(Lump a, Lump b);

// Without the radius.
Bounds kl_form_core_bounds(const Form *form);

static inline Bounds kl_form_bounds(const Form *form) {
  Bounds core = kl_form_core_bounds(form);
  return (Bounds){sub(core.lower, uniform(form->radius)), add(core.upper, uniform(form->radius))};
}

// A point inside the shape is its own nearest.
Vec3 kl_form_nearest(const Form *form, Geometry geometry, Vec3 point);
