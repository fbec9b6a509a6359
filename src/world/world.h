// The world, and the operations that its calls share.
#pragma once

#include "base/error.h"
#include "base/float_mode.h"
#include "base/pool.h"
#include "base/system.h"
#include "collision/broad.h"
#include "fields/atlas.h"
#include "frames/motion.h"
#include "geometry/recipe.h"
#include "islands/sleep.h"
#include "world/kernels.h"

#include <keel/keel.h>

#include <stdatomic.h>

// What queries share. They take a const world, and this and the trees are all that they write.
typedef struct Readers {
  _Atomic bool ready;     // the trees hold every body where it is now
  _Atomic bool team_busy; // a batch has the world's threads
  bool moved;             // the trees have yet to follow the bodies that the last step moved
  Lock lock;              // held while the trees are made ready
} Readers;

typedef struct Events {
  ARRAY(KeelTouchEvent) touches;
  ARRAY(KeelHitEvent) hits;
  ARRAY(KeelSensorEvent) sensings;
  ARRAY(KeelSleepEvent) sleeps;
  ARRAY(KeelCrossEvent) crossings;
  ARRAY(KeelFluidEvent) dips;
  ARRAY(KeelRoleEvent) roles;
} Events;

// A hash table from ids to rows; see ids.c.
typedef struct Directory {
  ARRAY(uint32_t) cells; // none, or a power of two
  uint32_t entries;      // stale ones included
  bool whole;            // it lacks no body
} Directory;

// How a layer above hears of what a world does. It is the first member of that layer's own record, which a world gets
// only when it is first used. Any function but `destroy` may be null.
typedef struct Watcher {
  void (*before_step)(KeelWorld *world), (*after_step)(KeelWorld *world), (*destroy)(KeelWorld *world);
  void (*restored)(KeelWorld *world);
  KeelPose (*draw)(const KeelWorld *world, uint32_t body, float share, KeelPose pose); // shifts it within its space
  bool (*divert)(KeelWorld *world, uint32_t body, const Destination *place); // whether it takes a copy's place
  void (*trim)(KeelWorld *world);
} Watcher;

typedef enum WatcherKind { LOOKOUT, PREDICTOR, HISTORIAN, POST, WATCHER_KINDS } WatcherKind;

struct KeelWorld {
  State state;
  Broad broad;
  Plan plan;
  Atlas atlas;
  Directory directory;
  Scratch scratch;
  uint64_t narrow_effort; // in the last step
  Events events;
  ARRAY(KeelBreakEvent) breaks;
  bool collided;   // the last step ran out of memory after its narrow phase, and nothing has changed since
  bool replicated; // it has a server or a client
  bool stepped;    // the plan's list of awake bodies is the last step's

  bool revised;     // each body whose description has changed since the last revision is marked as touched
  bool inventoried; // the index of archive/inventory.c lacks no asset

  Watcher *watchers[WATCHER_KINDS];
  bool replaying;         // steps are being taken again, for the cast alone and with no events
  ARRAY(uint64_t) cast;   // a bit for each body that has a part in that
  ARRAY(uint64_t) paused; // and for each that is awake, but is to seem asleep until that is over
  bool contacts_remade;   // since the last events, though their shapes never parted
  bool misled;            // a parcel, which is of the past, has changed a predicted body since the last replay

  const Kernels *kernels;
  Memory memory;
  Team team;
  Pool *pool;
  KeelProfile profile;
  KeelError error;
  Readers readers;
};

static inline Workplace workplace_of(KeelWorld *world) {
  return (Workplace){&world->memory, &world->scratch, &world->team};
}

// Has the next query refresh the trees. No query runs beside a change, so the store needs no ordering.
static inline void outdate_queries(KeelWorld *world) {
  atomic_store_explicit(&world->readers.ready, false, memory_order_relaxed);
}

// Whether a replay is under way that does not simulate this body.
static inline bool sits_out(const KeelWorld *world, uint32_t body) {
  return world->replaying && !world->state.bodies.identity[body].predicted;
}

// Returns whether a replay had paused the body, and forgets that it did.
static inline bool unpause(KeelWorld *world, uint32_t body) {
  if (body / 64 >= world->paused.count || !bit_test(world->paused.items, body)) return false;
  bit_clear(world->paused.items, body);
  return true;
}

// step.c
// With no watchers.
MUST_USE KeelStatus kl_step(KeelWorld *world);

// convert.c
// As kl_space_pose, but where it is drawn.
KeelPose kl_drawn_space_pose(const KeelWorld *world, uint32_t space, float share);

// contacts.c
MUST_USE KeelStatus kl_create_contacts(KeelWorld *world);
// Of two shapes that have none, in the order given if either will do. There must be room. Returns its first row.
uint32_t kl_create_contact(KeelWorld *world, uint32_t shape_a, uint32_t shape_b);
// These come before and after the narrow phase. The first makes room in the step's scratch for the contacts that may
// begin to touch, and returns for how many, or 0 if memory ran out.
MUST_USE uint32_t kl_reserve_beginnings(KeelWorld *world);
void kl_apply_contact_changes(KeelWorld *world, uint32_t room);
// All of a body's or, given a shape, only that shape's. Both wake what was touching.
void kl_destroy_contacts(KeelWorld *world, uint32_t body, uint32_t shape);
// After its filter has changed.
void kl_refilter_contacts(KeelWorld *world, uint32_t body, uint32_t shape);
// Those between two bodies, as when a joint forbids them.
void kl_destroy_contacts_between(KeelWorld *world, uint32_t a, uint32_t b);
void kl_spoil_contacts(KeelWorld *world, uint32_t body, uint32_t shape);

// After a body or one of its carriers has changed space, from `before`, or jumped. Its contacts live on if they can.
void kl_rehome_contacts(KeelWorld *world, uint32_t body, uint32_t before);

// events.c
MUST_USE bool kl_reserve_events(KeelWorld *world);
void kl_clear_events(Events *events);
void kl_release_events(Events *events, Memory *memory);
void kl_gather_contact_events(KeelWorld *world);
void kl_gather_sleep_events(KeelWorld *world);
// Turns an unlinked contact into a note of its end, for the next events.
void kl_leave_farewell(State *state, uint32_t contact);

// jams.c
// Takes the pairs within jams out of the new ones.
void kl_find_jams(State *state, Broad *broad);
// Just before the solve.
void kl_ease_jams(KeelWorld *world);

// burials.c
// Just after the solve.
void kl_free_buried(KeelWorld *world);

// sweep.c
// Whether `other` is a static shape of that space that `shape` collides with.
bool kl_blocks(const State *state, uint32_t shape, uint32_t other, uint32_t space);
void kl_sweep_strays(KeelWorld *world);

// solve.c
MUST_USE bool kl_reserve_scratch(KeelWorld *world);
void kl_solve_batches(KeelWorld *world, Outcome *outcome);

// body.c
uint32_t kl_add_body_row(KeelWorld *world, uint32_t space, KeelBodyType type);
// Takes a body out of collision and out of the awake set, before a change that its contacts could not outlive.
void kl_withdraw_body(KeelWorld *world, uint32_t body);
void kl_admit_body(KeelWorld *world, uint32_t body);
void kl_remove_body_row(KeelWorld *world, uint32_t body);
void kl_set_active(KeelWorld *world, uint32_t body, bool active);

// motion.c
void kl_write_pose(KeelWorld *world, uint32_t body, KeelPos position, Quat rotation);

// mass.c
#define BARE_SPREAD (1.0f / 6) // the inertia for each kg of a body with no shapes: that of a 1 m cube
void kl_update_response(Bodies *bodies, uint32_t body);
void kl_update_extent(State *state, uint32_t body);
void kl_set_center(KeelWorld *world, uint32_t body, Vec3 center);
// Removes from a velocity, or from a spin, what the body's locks forbid.
KeelPos kl_unlocked_velocity(const Bodies *bodies, uint32_t body, KeelPos velocity);
Vec3 kl_unlocked_spin(const Bodies *bodies, uint32_t body, Vec3 spin);

// Rounding must not leave a thin body with no inertia about its length.
static inline Vec3 thickened(Vec3 moments) { return maximum3(moments, uniform(1e-7f * largest(moments))); }

// Multiplies a vector in the body's space by a tensor that is diagonal in `axes`.
static inline Vec3 along_axes(const Bodies *bodies, uint32_t body, Quat axes, Vec3 diagonal, Vec3 vector) {
  Quat rotation = compose(bodies->attitude[body].rotation, axes);
  return rotate(rotation, multiply(unrotate(rotation, vector), diagonal));
}

// The sum of a body's shapes.
typedef struct Measure {
  Lump lump;
  Bounds core;
  float rounding;
  bool empty, weightless;
} Measure;

void kl_measure_now(Measure *measure, const Bodies *bodies, uint32_t body);
void kl_measure_with(Measure *measure, const Shapes *shapes, uint32_t shape);
void kl_measure_without(Measure *measure, State *state, uint32_t shape); // call while its body still has it
void kl_apply_measure(KeelWorld *world, uint32_t body, const Measure *measure);

// drive.c
MUST_USE KeelStatus kl_add_controls(KeelWorld *world, uint32_t body); // unless it has them
void kl_remove_controls(KeelWorld *world, uint32_t body);

// shape.c
// A row with its geometry alone. There must be room.
uint32_t kl_add_shape_row(Shapes *shapes, Recipe recipe, Vec3 position, Quat rotation);
// Contacts have no Extras until this is called, as it must be before any shape ceases to be plain.
MUST_USE KeelStatus kl_reserve_extras(KeelWorld *world);
// Gives a shape with no asset another size and place. It allocates nothing.
void kl_reshape(KeelWorld *world, uint32_t shape, Recipe recipe, Vec3 position);
void kl_remove_shape_row(KeelWorld *world, uint32_t shape);

// crossing.c
void kl_cross_bodies(KeelWorld *world);
void kl_move_to_space(KeelWorld *world, uint32_t body, uint32_t space);
// After a carrier has changed space, jumped, or become active or inactive.
void kl_rehome_contents(KeelWorld *world, uint32_t carrier);

// physical.c
// Call before a carrier's velocities are changed by these amounts.
void kl_jolt_frame(KeelWorld *world, uint32_t carrier, KeelPos velocity, Vec3 spin);
// Has the awake contents of a physical frame keep their motion through the root space while the frame gains a kick.
void kl_leave_behind(State *state, uint32_t space, Kick kick, bool riders_too);
void kl_ready_physical_frames(KeelWorld *world);
// For a contact that has begun to touch.
void kl_foresee_blow(KeelWorld *world, uint32_t contact);

// ballast.c
float kl_ballast_mass(State *state, uint32_t space);
// These two bracket the solve.
void kl_lade_carriers(KeelWorld *world);
void kl_unlade_carriers(KeelWorld *world);
// What is left of the momentum of a body that falls asleep goes to its bearer, once all have.
void kl_note_momentum(State *state, uint32_t body);
void kl_hand_over_momentum(KeelWorld *world);

// frame.c
void kl_sync_hull(State *state, uint32_t carrier);
// Neither checks its def, and there must be room for a frame and a body.
uint32_t kl_add_frame(KeelWorld *world, uint32_t carrier, const KeelFrameDef *def);
void kl_apply_frame_def(KeelWorld *world, uint32_t space, const KeelFrameDef *def);
KeelFrameDef kl_frame_def_of(const State *state, uint32_t space);
void kl_destroy_frame(KeelWorld *world, uint32_t space);

// frame_inertia.c
// Gives a body its space's settings of frame inertia, unless it has its own.
void kl_follow_space(State *state, uint32_t body);
// Starts the body's frame inertia again from zero.
static inline void clear_frame_inertia(Bodies *bodies, uint32_t body) {
  bodies->field[body] = (Field){.acceleration = bodies->field[body].acceleration};
}
MUST_USE KeelStatus kl_check_inertia(KeelError *error, const KeelFrameInertia *inertia);
InertiaSettings kl_inertia_settings(KeelFrameInertia inertia);
KeelFrameInertia kl_public_inertia(InertiaSettings settings);
