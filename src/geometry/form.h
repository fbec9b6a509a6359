// The geometry of a shape.
#pragma once

#include <keel/shape.h>

// Every kind so far is a box-shaped core swollen by a radius: a box has no radius, a capsule's core is a segment along
// Y, and a sphere's is a point.
typedef struct Form {
  KeelVec3 half; // extents of the core
  float radius;
  KeelQuat rotation; // in body axes
  KeelVec3 position; // in body axes
  float size;        // the distance from its centre to its farthest point
} Form;
