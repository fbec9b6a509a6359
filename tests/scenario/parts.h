// What the files of the scenario share.
#pragma once

#include "scenario/scenario.h"

enum { METRE = 1024 };

static const KeelQuat identity = {0, 0, 0, 1};

static inline float exact(int parts) { return (float)parts / (float)METRE; }
static inline KeelVec3 exact_vector(int x, int y, int z) { return (KeelVec3){exact(x), exact(y), exact(z)}; }
static inline KeelPos exact_position(int x, int y, int z) { return (KeelPos){exact(x), exact(y), exact(z)}; }
static inline KeelPos widen(KeelVec3 v) { return (KeelPos){v.x, v.y, v.z}; }

// These may evaluate the call more than once, so its arguments must not roll the dice.
#define CALL(scenario, call)                                                                                           \
  while (must_repeat(scenario, call, false)) continue
#define CREATE(scenario, handle, call) CALL(scenario, created(scenario, ((handle) = (call)).value))

// parts.c
KeelVec3 roll_exact(Scenario *scenario, int low, int high);
bool must_repeat(Scenario *scenario, KeelStatus status, bool is_step);
void note_handle(Scenario *scenario, uint64_t handle);
KeelStatus created(Scenario *scenario, uint64_t handle);
KeelBodyDef body_at(KeelBodyType type, int x, int y, int z);
KeelBody create_body(Scenario *scenario, KeelBodyDef def);
KeelShape add_shape(Scenario *scenario, KeelBody body, KeelShapeKind kind, KeelVec3 size, KeelShapeDef def);
KeelShape add_random_shape(Scenario *scenario, KeelBody body, int offset);
KeelBody create_box(Scenario *scenario, KeelBodyDef def, int x, int y, int z);
void add_walls(Scenario *scenario, KeelBody body, int width);

// yard.c
void build_pile(Scenario *scenario, int side, int levels);
void build_towers(Scenario *scenario);
void build_deck(Scenario *scenario, int side);
void build_paddle(Scenario *scenario);
void build_drifter(Scenario *scenario);
void build_quarry(Scenario *scenario, KeelFrame frame, KeelPos corner, int count);
void build_chain(Scenario *scenario, KeelFrame frame, int y, int z, int count);

// carriers.c
void build_ships(Scenario *scenario, int cargo);
void build_barge(Scenario *scenario, int count);

// movers.c
void build_walkers(Scenario *scenario);
void move_walkers(Scenario *scenario);
void build_cars(Scenario *scenario);
void drive_cars(Scenario *scenario);

// harbour.c
void tend_harbour(Scenario *scenario);

// meddling.c
void throw_visitor(Scenario *scenario);
void apply_forces(Scenario *scenario);
void steer(Scenario *scenario);
void change_settings(Scenario *scenario);
void lend_crate(Scenario *scenario);
