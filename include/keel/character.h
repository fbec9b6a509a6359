// Characters: bodies that stand upright, walk, climb steps, jump, crouch, swim and sit.
//
// A character is a dynamic body with a capsule. Its origin is at its feet, its +Y is its up, and it faces its +Z.
// Vectors are in its space.
#ifndef KEEL_CHARACTER_H
#define KEEL_CHARACTER_H

#include "shape.h"

#define KEEL_MAX_SLOPE 1.5 // rad

typedef struct KeelCharacterDef {
  float radius, height;    // m; the height includes the caps; 0.3 and 1.8
  float crouch_share;      // of the height, while it crouches or sits, though it stays twice the radius at least; 0.6
  float max_slope;         // rad, of the steepest ground that it can stand on; 0.873, which is 50 degrees
  float step_height;       // m, of the highest ledge that it walks up; 0.4
  float snap_distance;     // m, the farthest that it follows the ground down in one step; 0.4
  float acceleration;      // m/s^2, toward its wanted velocity on the ground; 30
  float air_acceleration;  // the same in the air, while it wants any; 5
  float swim_acceleration; // the most that its strokes add in a fluid, where they work against drag; 12
  float swim_depth;        // the submerged share from which it swims, or up to 2 for never; 0.7
  float density;           // kg/m^3, by which it floats, whatever the size of its capsule; 850
  float strength;          // N, the most that it pushes with or stands firm against; 1000
  KeelVec3 up;             // in whichever space it is in; zero, which means against the gravity that it feels
  float righting_speed;    // rad/s, at which it turns to that up; 6
} KeelCharacterDef;

KEEL_API KeelCharacterDef keel_character_def(void);

// Makes a body a character, and returns its new capsule. This locks the body's rotation, and gives it 80 kg unless it
// has been given a mass. Either definition may be null for the defaults. The pose and friction in `shape` are not used.
KEEL_API KeelShape keel_character_create(KeelWorld *world, KeelBody body, const KeelCharacterDef *def,
                                         const KeelShapeDef *shape);

// The body stays with its capsule, and is free to fall over. Destroying the capsule also ends the character.
KEEL_API KeelStatus keel_character_destroy(KeelWorld *world, KeelBody body);
KEEL_API bool keel_character_exists(const KeelWorld *world, KeelBody body);

// A new size applies at once, whether or not there is room.
KEEL_API KeelStatus keel_character_set_def(KeelWorld *world, KeelBody body, const KeelCharacterDef *def);
KEEL_API KeelStatus keel_character_get_def(const KeelWorld *world, KeelBody body, KeelCharacterDef *def);

// Sets the velocity that it wants over the ground in the next step. Like a force, it lasts for that step alone. The
// part along its up does not count, and on a slope it climbs as fast as it must to keep up the rest. While it swims
// this is its velocity through the fluid, up and down too.
KEEL_API KeelStatus keel_character_walk(KeelWorld *world, KeelBody body, KeelVec3 velocity);

// Has it leave the ground at `speed` in the next step, if it is grounded then or swims with its head out. It rises by
// speed^2 / 2g.
KEEL_API KeelStatus keel_character_jump(KeelWorld *world, KeelBody body, float speed);

// It crouches at once. Told to stand, it does so after the first step in which there is room.
KEEL_API KeelStatus keel_character_crouch(KeelWorld *world, KeelBody body, bool crouch);

// Turns it about its up, at once, to face as near as it can along `direction`. While it sits, this does nothing.
KEEL_API KeelStatus keel_character_face(KeelWorld *world, KeelBody body, KeelVec3 direction);

// All in the axes of the seat's body.
typedef struct KeelSeat {
  KeelBody body;
  KeelVec3 position; // of the character's feet; zero
  KeelQuat rotation; // identity
} KeelSeat;

KEEL_API KeelSeat keel_seat(KeelBody body);

// Puts it in a seat at once, and holds it there by a fixed joint: it weighs on the seat's body, and collides with
// neither that nor others who sit on it. It is out of the seat if that joint breaks or is destroyed.
KEEL_API KeelStatus keel_character_sit(KeelWorld *world, KeelBody body, const KeelSeat *seat);

// Puts its feet at `exit`, in the axes of the seat's body, or if that is null where they were before it sat. It leaves
// as from a movement parent. Does nothing unless it sits.
KEEL_API KeelStatus keel_character_leave_seat(KeelWorld *world, KeelBody body, const KeelVec3 *exit);

// As of the end of the last step that it was awake for.
typedef struct KeelCharacterState {
  bool grounded, crouched, swimming;
  KeelVec3 up;
  KeelVec3 velocity;      // over the ground that it stands on or last stood on, or through the fluid that it swims in
  KeelBody ground;        // unless it is grounded, this and the next two are null or zero
  KeelShape ground_shape; // a carrier and its shape, where it stands in that carrier's frame
  KeelVec3 ground_normal;
  float time_in_air; // s; zero while it is grounded, swims or sits
  KeelBody seat;     // null unless it sits, as is the next
  KeelJoint seat_joint;
  KeelShape capsule;
} KeelCharacterState;

KEEL_API KeelStatus keel_character_get_state(const KeelWorld *world, KeelBody body, KeelCharacterState *state);

#endif
