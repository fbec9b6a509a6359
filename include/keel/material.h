// What a surface is made of, and what it collides with.
#ifndef KEEL_MATERIAL_H
#define KEEL_MATERIAL_H

#include "types.h"

// How two surfaces' values make the contact's. If they ask for different rules, the one later in this list is used.
typedef enum KeelCombine {
  KEEL_COMBINE_USUAL, // the geometric mean of frictions, and the larger restitution
  KEEL_COMBINE_MULTIPLY,
  KEEL_COMBINE_MAXIMUM,
  KEEL_COMBINE_MINIMUM,
  KEEL_COMBINE_AVERAGE,
} KeelCombine;

typedef struct KeelMaterial {
  float density;     // kg/m^3, and may be 0; 1000
  float friction;    // 0.6
  float restitution; // from 0 to 1; 0
  // m: rolling and spinning meet a torque of up to this times the load, and two combine as the larger; 0.
  // For a wheel it is the usual coefficient of rolling resistance times the radius.
  float rolling_resistance;
  KeelVec3 surface_velocity; // in the shape's axes: the surface slides along itself, as a conveyor belt does; zero
  KeelCombine friction_combine, restitution_combine;
  uint32_t tag; // yours, for telling surfaces apart in hits and events; 0
} KeelMaterial;

KEEL_API KeelMaterial keel_material(void);

// Two shapes meet only if each is in a layer that the other's mask has.
typedef struct KeelFilter {
  uint64_t layers; // a bit for each; 1, which is layer 0
  uint64_t mask;   // all
} KeelFilter;

#endif
