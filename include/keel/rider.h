// Movement parents: bodies that take the riders attached to them along, friction or no friction.
//
// A rider stays in its own space, and its velocities there include its parent's.
#ifndef KEEL_RIDER_H
#define KEEL_RIDER_H

#include "status.h"

#define KEEL_MAX_RIDE_DEPTH 256 // riders on riders, seated characters included

// What a rider that leaves takes with it, beside its own velocity over the parent.
typedef enum KeelInherit {
  KEEL_INHERIT_POINT,   // the velocity of the point where it was, and the spin: nothing changes as it leaves
  KEEL_INHERIT_PARENT,  // the velocity of the parent's centre of mass
  KEEL_INHERIT_NOTHING, // the parent goes on without it
} KeelInherit;

typedef struct KeelMovementParentDef {
  KeelInherit inherit; // also for characters that jump or walk off it; KEEL_INHERIT_POINT
} KeelMovementParentDef;

KEEL_API KeelMovementParentDef keel_movement_parent_def(void);

// Marks a body as a movement parent, or changes its settings. Null takes the mark away, and its riders leave it.
KEEL_API KeelStatus keel_body_set_movement_parent(KeelWorld *world, KeelBody body, const KeelMovementParentDef *def);

// Attaches a body that is not static to a movement parent, and brings it to rest on it. From then on it is moved by
// every change of the parent's pose, teleports included, on top of what forces and contacts do to it. It leaves when
// `parent` is null or another, or is destroyed. A body cannot ride itself, nor one of its own riders, nor one
// that is already a rider KEEL_MAX_RIDE_DEPTH deep.
KEEL_API KeelStatus keel_body_ride(KeelWorld *world, KeelBody body, KeelBody parent);

typedef struct KeelRiding {
  KeelBody parent; // what carries it: its movement parent, or what a character stands or sits on; else null
  bool attached;   // whether that was given by keel_body_ride
  bool is_movement_parent;
  KeelMovementParentDef def; // its own, if so
} KeelRiding;

KEEL_API KeelStatus keel_body_get_riding(const KeelWorld *world, KeelBody body, KeelRiding *riding);

#endif
