// Short ways to set a scene up. Each fails the test if Keel refuses a call.
#ifndef KEEL_TESTS_BUILD_H
#define KEEL_TESTS_BUILD_H

#include "support/check.h"
#include "support/dice.h"

// The defaults that the headers give.
#define GRAVITY 9.81
#define RATE 60
#define DT (1.0 / RATE)

#define ROOT_SPACE ((KeelFrame){0})

// A shape's kind, and its full extents as in KeelShapeInfo. For an asset they scale that of make_unit_asset.
typedef struct Solid {
  KeelShapeKind kind;
  Vector size;
} Solid;

static inline Solid box(double x, double y, double z) { return (Solid){KEEL_BOX, {x, y, z}}; }
static inline Solid cube(double side) { return box(side, side, side); }
static inline Solid ball(double radius) { return (Solid){KEEL_SPHERE, {2 * radius, 2 * radius, 2 * radius}}; }
static inline Solid capsule(double radius, double height) {
  return (Solid){KEEL_CAPSULE, {2 * radius, height, 2 * radius}};
}

static inline Solid cylinder(double radius, double height) {
  return (Solid){KEEL_CYLINDER, {2 * radius, height, 2 * radius}};
}

// The defaults, but on one thread: results are the same, and tests make thousands of worlds.
KeelWorldDef test_world_def(void);

KeelWorld *make_world_from(const KeelWorldDef *def);
KeelWorld *make_world(void);
KeelWorld *make_weightless_world(void);

// For tests in which sleep would hide creep or jitter.
KeelWorld *make_sleepless_world(void);

void run(KeelWorld *world, int steps);

// The defaults at a position, but with no angular drag, so that mechanics alone says what the body will do.
KeelBodyDef free_body_def(Vector position);

KeelBody make_bare_body(KeelWorld *world, const KeelBodyDef *def);
KeelBody make_body(KeelWorld *world, const KeelBodyDef *def, Solid solid);
KeelShape attach(KeelWorld *world, KeelBody body, Solid solid, const KeelShapeDef *def);
KeelShape attach_at(KeelWorld *world, KeelBody body, Solid solid, Vector position);

// A body with every other setting at its default.
KeelBody place(KeelWorld *world, Solid solid, Vector position);
KeelBody place_in(KeelWorld *world, KeelFrame frame, Solid solid, Vector position);
KeelBody place_as(KeelWorld *world, KeelBodyType type, Solid solid, Vector position);

// A static slab 400 m across, with its top at y = 0.
KeelBody make_ground(KeelWorld *world);

// Such a slab turned about the origin.
KeelBody make_slope(KeelWorld *world, KeelQuat rotation);

// Six walls 1 m thick around a room of the given size, the middle of whose floor is the body's origin.
void attach_room(KeelWorld *world, KeelBody body, Vector size);

// A wall of 1 m cubes, with the middle of its foot at `foot`. Returns the top one.
KeelBody make_pyramid(KeelWorld *world, int base, Vector foot);

typedef struct Ship {
  KeelBody body;
  KeelFrame hold;
} Ship;

#define HOLD_SIZE ((Vector){8, 5, 16})

// A dynamic carrier that ignores gravity, around a closed hold whose contents feel all of its motion.
Ship make_ship(KeelWorld *world, Vector position, Vector velocity);

// Gives each of the body's shapes this friction and restitution.
void set_surface(KeelWorld *world, KeelBody body, double friction, double restitution);

// A solid of the given kind, from 0.4 m to 1.2 m long.
Solid roll_solid(Dice *dice, KeelShapeKind kind);

// A body of one to three solids of any kind, off its origin and turned, that all lie within 1.5 m of that origin.
KeelBody roll_body(KeelWorld *world, Dice *dice, const KeelBodyDef *def);

#endif
