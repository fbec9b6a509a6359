// A likeness: all that a step changes in one body, in terms that mean the same in another process.
//
// Contacts are left out. They are many, they only give the solver a head start, and a client has its own.
#pragma once

#include "archive/bytes.h"
#include "world/roles.h"

// What the game did to a body in its last step, and so will probably do in the next.
typedef struct Habit {
  Vec3 push, twist; // changes of velocity and spin, in its own axes
  Vec3 walk;
} Habit;

typedef enum Trait {
  TRAIT_CONTROLLED = 1 << 0,
  TRAIT_ASLEEP = 1 << 1,
  TRAIT_CARRIER = 1 << 2,
  TRAIT_RIDER = 1 << 3,
  TRAIT_CHARACTER = 1 << 4,
  TRAIT_VEHICLE = 1 << 5,
  TRAIT_ATTACHED = 1 << 6,
  TRAIT_STEADY = 1 << 7,
  TRAIT_SEATED = 1 << 8,
  TRAIT_CROUCHED = 1 << 9,
  TRAIT_WOULD_CROUCH = 1 << 10,
  TRAIT_RIGHTING = 1 << 11,
  TRAIT_SEASONED = 1 << 12,
  TRAIT_LANDED = 1 << 13,
  TRAIT_NO_FOOTPRINTS = 1 << 14, // there was no room for them
  ALL_TRAITS = (1 << 15) - 1,
} Trait;

// These hold only floats, which is how they are sent and checked.
typedef struct BodyPart {
  Attitude attitude;
  Field field;
  Vec3 sudden_velocity, sudden_spin;
  KeelControls controls;
  Habit habit;
} BodyPart;

typedef struct CarrierPart {
  Ambience ambience;
  Kick jolt, push;
  Tremor tremor;
} CarrierPart;

typedef struct CharacterPart {
  Vec3 normal, gait, resistance;
  float level, time_in_air, time_stalled;
  Vec3 local_gravity, acting_gravity, flow, stream;
  float zoned, depth, displaced;
  Vec3 seat_position, seat_exit;
  Quat seat_rotation;
} CharacterPart;

typedef struct VehiclePart {
  float steer_angle, speed, engine_speed, engine_load, shift_left;
} VehiclePart;

typedef struct PrintPart {
  Vec3 normal, force, velocity;
  float gap, share, shear[2], rolls, friction;
} PrintPart;

typedef struct WheelPart {
  float speed, speed_before, compression, compression_before, angle, axle_transfer, center_transfer;
  PrintPart prints[FOOTPRINTS];
} WheelPart;

typedef struct LoadPart {
  Vec3 force, torque;
  float stress, stiffness, winding, rule_forces[KEEL_MEASURE_COUNT];
} LoadPart;

// A joint has no id, so it is known by its two bodies and by a digest of its mounts.
typedef struct JointLikeness {
  uint64_t partner, digest, hardness;
  LoadPart load;
} JointLikeness;

enum { MOST_JOINTS = 16 }; // that go with one body

typedef struct Likeness {
  uint64_t id, traits;
  uint64_t carrier, parent, ground; // ids, or 0
  uint64_t ground_shape;            // its place among the ground's
  uint64_t support, gear;           // a Support; and the gear plus one
  uint64_t wheel_count, joint_count;
  uint32_t first_wheel, first_joint; // in the Tableau
  KeelPos center, velocity, frame_velocity;
  BodyPart body;
  CarrierPart frame;
  Kick surge;
  CharacterPart character;
  VehiclePart vehicle;
} Likeness;

// A body that is not predicted, but goes along with one that is.
typedef struct Fare {
  uint64_t id, host;
  bool borne; // its weight is on the host
} Fare;

enum { MOST_PASSENGERS = 255 };

// The state of some bodies at one tick. Each comes after its carrier.
typedef struct Tableau {
  uint64_t step;
  ARRAY(Likeness) likenesses;
  ARRAY(WheelPart) wheels;
  ARRAY(JointLikeness) joints;
  ARRAY(Fare) fares;
} Tableau;

static inline void clear_tableau(Tableau *tableau) {
  tableau->likenesses.count = tableau->wheels.count = tableau->joints.count = tableau->fares.count = 0;
}

// likeness.c
// All but the habit, the ground's shape, the wheels and the joints, which kl_liken_wholly adds to a tableau with the
// rest.
Likeness kl_liken(const State *state, uint32_t body);
MUST_USE bool kl_liken_wholly(KeelWorld *world, uint32_t body, Tableau *tableau);
JointLikeness kl_liken_joint(const State *state, uint32_t end);
void kl_release_tableau(Memory *memory, Tableau *tableau);

// rewind.c
// Makes the bodies of a tableau as it has them. All must be here.
MUST_USE KeelStatus kl_rewind(KeelWorld *world, const Tableau *tableau);

// fares.c
// Adds the passengers of a tableau's bodies, for which there must be room.
MUST_USE bool kl_list_fares(KeelWorld *world, Tableau *tableau);

// wire.c
// Writes the first `needed` likenesses if they fit in `most` bytes, and then as many others as fit in `enough`. Drops
// the rest from the tableau. Returns false if those that are needed do not fit.
bool kl_write_likenesses(Writer *writer, Tableau *tableau, uint32_t needed, size_t enough, size_t most);
// Goes on with as many fares as fit.
void kl_write_fares(Writer *writer, Tableau *tableau, size_t most);
MUST_USE KeelStatus kl_read_tableau(KeelWorld *world, const uint8_t *bytes, size_t size, Tableau *tableau);
