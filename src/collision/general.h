// The contacts that are made one pair at a time: those with a mesh, a height field or round ground, and sensors.
#pragma once

#include "state/state.h"

// A patch for one contact row, in the first shape's axes with the origin at the second's.
typedef struct Finding {
  uint32_t contact;
  KeelQuat axes;
  KeelVec3 normal;
  float count;
  KeelVec3 point[MAX_POINTS]; // on the second shape
  float separation[MAX_POINTS];
  float shift;     // see Placement
  KeelVec3 arm[2]; // likewise
  float size;
} Finding;

// Renews the contact's sighting, and finds a patch for each of its rows whose manifold must change. Returns how many.
// `far` is set if the shapes may have parted.
uint32_t kl_find_patches(State *state, uint32_t contact, Finding findings[MAX_PATCHES], bool *far);

// Where two convex shapes are nearest, when the second has gone `share` of its travel. As a Finding, in the first's
// axes.
typedef struct Closest {
  KeelVec3 normal;
  float distance;
  KeelVec3 point; // on the second
  float share;
} Closest;

// In doubles, for the pairs that floats cannot settle.
Closest kl_find_closest(const State *state, uint32_t contact, Witness *witness);

// Renews the sighting, and returns whether the shapes overlap, or did on the way here.
bool kl_sense(State *state, uint32_t contact, bool *far);

// Sets a row's friction, restitution and Extra. A side with materials of its own uses the one given.
void kl_blend_materials(State *state, uint32_t contact, uint32_t first_material, uint32_t second_material);

// `index` is that of a triangle's, if the shape's asset has materials of its own.
const KeelMaterial *kl_shape_material(const Shapes *shapes, uint32_t shape, uint32_t index);
float kl_blend_friction(const KeelMaterial *a, const KeelMaterial *b);
