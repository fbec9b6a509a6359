// From rays to a dent field.
#pragma once

#include "math/scalar.h"

#include <keel/tire.h>

enum { ROWS = KEEL_DENT_ROWS, TREAD = KEEL_DENT_TREAD_COLUMNS };

// Of the radius. What a ray finds just outside the tyre tells what lies between it and its neighbour inside.
#define RAY_REACH 1.3f

// Of the height from the rim to the tread. The dent stops short of the belt's share, so that no sidewall turns inside
// out.
#define BELT_SHARE 0.9f
#define DENT_SHARE 0.88f

static inline float rim_radius_of(const KeelTireWheelDef *def, const KeelTireProfile *profile) {
  return def->rim_radius > 0 ? def->rim_radius : profile->rim_share * def->radius;
}

static inline float deepest_dent(float radius, float rim_radius) { return DENT_SHARE * (radius - rim_radius); }

static inline void size_dent_field(KeelDentField *field, const KeelTireWheelDef *def, const KeelTireProfile *profile) {
  field->radius = def->radius;
  field->width = def->width;
  field->rim_radius = rim_radius_of(def, profile);
  field->belt_radius = field->rim_radius + BELT_SHARE * (def->radius - field->rim_radius);
}

static inline bool is_hit(const KeelTireHit *hit) { return hit->fraction < 1; }

// Writes the tier's rays, those across the tread together.
void kl_aim_dent_rays(const KeelTireDeformer *deformer, KeelTireTier tier, KeelTireRay *rays);

// Makes the field anew from what those rays found.
void kl_shape_dent(KeelTireDeformer *deformer, KeelTireTier tier, const KeelTireProfile *profile,
                   const KeelTireHit *hits);

// Moves the field a share of the way towards another, or with null towards round.
void kl_blend_dent(KeelDentField *field, const KeelDentField *other, float share);
