// Tyres that visibly deform, on any engine: a system that holds the budget, and in it a component for each vehicle.
//
// It knows vehicles only through their hosts, needs no world, and changes no simulation. A refused call changes
// nothing; if it takes a mutable system it leaves the cause in keel_tire_system_error. Every such call is refused with
// KEEL_INVALID_ARGUMENT from inside a host's callback.
#ifndef KEEL_TIRE_H
#define KEEL_TIRE_H

#include "draw.h"
#include "tire_dent.h"
#include "tire_host.h"
#include "world.h"

#define KEEL_MAX_TIRE_TIERS 4
#define KEEL_MAX_TIRE_RAYS 16777216   // in a budget
#define KEEL_MAX_TIRE_DEFORMERS 65536 // in a budget
#define KEEL_MAX_TIRE_RAYS_AROUND 64

typedef struct KeelTireSystem KeelTireSystem;

// Handles, as in types.h.
typedef struct KeelTireHost {
  uint64_t value;
} KeelTireHost;

// The component: one vehicle's tyres.
typedef struct KeelTires {
  uint64_t value;
} KeelTires;

// The system and its budget

// A deformer casts `around` times `across` rays a tick, closest together at the bottom of the tyre.
typedef struct KeelTireTier {
  uint32_t around; // from 1 to KEEL_MAX_TIRE_RAYS_AROUND
  uint32_t across; // from 1 to KEEL_DENT_TREAD_COLUMNS
  float min_size;  // the apparent size that a wheel needs for this tier: its radius over its distance, times the zoom
} KeelTireTier;

typedef struct KeelTireBudget {
  uint32_t rays;      // in one tick; 4096
  uint32_t deformers; // fading ones included; 32
  float hysteresis;   // a wheel counts as larger by this share for a tier that it already has; 0.25
  uint32_t tier_count;
  KeelTireTier tiers[KEEL_MAX_TIRE_TIERS]; // densest first; three of 41 x 16, 21 x 4 and 9 x 1 rays
} KeelTireBudget;

KEEL_API KeelTireBudget keel_tire_budget(void);

// A null budget stands for the default, and a null allocator for the C library's. On failure returns null and fills
// `error`, which may be null.
KEEL_API KeelTireSystem *keel_tire_system_create(const KeelTireBudget *budget, const KeelAllocator *allocator,
                                                 KeelError *error);

// Frees the system and all that is in it, and calls no host. Does nothing to null.
KEEL_API KeelStatus keel_tire_system_destroy(KeelTireSystem *system);

// The most recent failure. A call that succeeds leaves it as it was.
KEEL_API const KeelError *keel_tire_system_error(const KeelTireSystem *system);

// The new budget holds at once. The wheels that looked smallest give up rays, and if need be lose their deformers with
// no fade.
KEEL_API KeelStatus keel_tire_system_set_budget(KeelTireSystem *system, const KeelTireBudget *budget);
KEEL_API KeelStatus keel_tire_system_get_budget(const KeelTireSystem *system, KeelTireBudget *budget);

typedef struct KeelTireViewer {
  KeelPos position;
  float zoom; // how much larger it shows things than an ordinary view, which is 1
} KeelTireViewer;

// Shares the budget among the components that have a profile: resolves their wheels, destroys relaxed deformers, and
// grants and releases the rest by apparent size. It visits every wheel, but need not be called as often as the tick.
//
// This call and the next pass over a wheel whose host gives a bad answer, finish their work, and then report it.
KEEL_API KeelStatus keel_tire_system_rank(KeelTireSystem *system, const KeelTireViewer *viewers, size_t count);

// Updates the load, the offset and the dent of each wheel that has a deformer, and visits no other. Call it once the
// host has placed its wheels. It allocates nothing.
KEEL_API KeelStatus keel_tire_system_tick(KeelTireSystem *system, float dt);

typedef struct KeelTireUsage {
  uint32_t components, wheels;
  uint32_t deformers, fading; // the first includes the second
  uint32_t rays;              // that a tick would now cast
  uint64_t bytes;
} KeelTireUsage;

KEEL_API KeelStatus keel_tire_system_get_usage(const KeelTireSystem *system, KeelTireUsage *usage);

// Hosts

KEEL_API KeelTireHost keel_tire_host_create(KeelTireSystem *system, const KeelTireHostDef *def);

// First forgets the wheels that were read from it, and takes it out of the registry.
KEEL_API KeelStatus keel_tire_host_destroy(KeelTireSystem *system, KeelTireHost host);

// The registry, through which a host answers for owners that know nothing of it. The null host removes the entry.
KEEL_API KeelStatus keel_tire_system_register_host(KeelTireSystem *system, uint64_t owner, KeelTireHost host);

// Profiles

typedef struct KeelTireProfile {
  float resting_deflection; // m by which a wheel sinks at a load factor of 1; 0.02
  float load_sensitivity;   // 1
  float max_load_factor;    // 10
  float load_attack_time;   // s; 0.03
  float load_release_time;  // s; 0.08
  float fade_time;          // s in which a dent comes, goes, or changes tier; 0.25
  float rim_share;          // of the radius, for a wheel with no rim radius; 0.6
  float bulge;              // how far a sidewall swells for each metre of dent; 0.5
  float max_slope;          // of the dent: the less it is, the further the tread bridges from a stone; 2
} KeelTireProfile;

KEEL_API KeelTireProfile keel_tire_profile(void);

// Moves a load factor towards clamp(1 + sensitivity (ratio - 1), 0, max) by 1 - exp(-dt / time) of the way, with the
// attack time if it rises and the release time if it falls. `error` may be null.
KEEL_API KeelStatus keel_tire_step_load_factor(const KeelTireProfile *profile, float ratio, float dt, float *factor,
                                               KeelError *error);

// Components

typedef struct KeelTiresDef {
  uint64_t owner;                 // the host's name for the vehicle
  KeelTireHost owner_host;        // the host that the owner itself is, if any; null
  const KeelTireProfile *profile; // copied; null, with which the tyres stay round
} KeelTiresDef;

KEEL_API KeelTiresDef keel_tires_def(uint64_t owner);
KEEL_API KeelTires keel_tires_create(KeelTireSystem *system, const KeelTiresDef *def);

// First forgets its wheels.
KEEL_API KeelStatus keel_tires_destroy(KeelTireSystem *system, KeelTires tires);
KEEL_API bool keel_tires_exists(const KeelTireSystem *system, KeelTires tires);

// A profile puts the component in the budget. Null takes it out, and its tyres are round at once.
KEEL_API KeelStatus keel_tires_set_profile(KeelTireSystem *system, KeelTires tires, const KeelTireProfile *profile);

// Null if it has none, or the handle is stale. The pointer lasts until the system next changes.
KEEL_API const KeelTireProfile *keel_tires_get_profile(const KeelTireSystem *system, KeelTires tires);

// Names its host, or with null none. Wheels that have been read stay with their host until they are forgotten.
KEEL_API KeelStatus keel_tires_set_host(KeelTireSystem *system, KeelTires tires, KeelTireHost host);

// The host that was named, else the registry's for the owner, else the owner itself, else null.
KEEL_API KeelTireHost keel_tires_find_host(const KeelTireSystem *system, KeelTires tires);

// Whether a wheel with no deformer also sinks by the resting deflection, as it does to begin with.
KEEL_API KeelStatus keel_tires_set_sink_undeformed(KeelTireSystem *system, KeelTires tires, bool sink);
KEEL_API KeelStatus keel_tires_get_sink_undeformed(const KeelTireSystem *system, KeelTires tires, bool *sink);

// Reads the host's wheels unless that has been done, and lowers each to the ground. `count`, which may be null, is 0
// while there is no host or it has no wheels yet.
KEEL_API KeelStatus keel_tires_resolve_wheels(KeelTireSystem *system, KeelTires tires, size_t *count);

// Gives each wheel back its own offset and look, and drops the list. The host is told by the old indices, so call this
// before it changes its wheels.
KEEL_API KeelStatus keel_tires_forget_wheels(KeelTireSystem *system, KeelTires tires);

typedef enum KeelDeformerState { KEEL_DEFORMER_NONE, KEEL_DEFORMER_TRACING, KEEL_DEFORMER_FADING } KeelDeformerState;

typedef struct KeelTireWheel {
  KeelTireWheelDef def;
  KeelTireLook look; // as the host was last told
  KeelDeformerState state;
  float load_factor;   // 1 with no deformer
  float apparent_size; // when it was last ranked
} KeelTireWheel;

// Writes up to `capacity` wheels, and in `count` how many have been read.
KEEL_API KeelStatus keel_tires_get_wheels(const KeelTireSystem *system, KeelTires tires, KeelTireWheel *wheels,
                                          size_t capacity, size_t *count);

// Deformers. Ranking and ticking make the next four calls for you; they are for a budget of your own.

// Gives a wheel a deformer at a tier, or moves the one that it has there and has it trace again. It needs a profile,
// and returns KEEL_LIMIT_REACHED if the budget has no room.
KEEL_API KeelStatus keel_tires_grant_deformer(KeelTireSystem *system, KeelTires tires, size_t wheel, uint32_t tier);

// The deformer stops tracing, and its dent fades. Does nothing to a wheel that has none.
KEEL_API KeelStatus keel_tires_release_deformer(KeelTireSystem *system, KeelTires tires, size_t wheel);

// Removes the deformers whose dents have faded away. `fading`, which may be null, is how many are still fading.
KEEL_API KeelStatus keel_tires_destroy_relaxed_deformers(KeelTireSystem *system, KeelTires tires, size_t *fading);

// Steps the load factor of each wheel that has a deformer, and tells the host of offsets that moved by 0.1 mm or more.
KEEL_API KeelStatus keel_tires_update_loads(KeelTireSystem *system, KeelTires tires, float dt);

typedef struct KeelTireDeformer {
  KeelTires tires;
  KeelTireWheelId wheel;
  KeelDeformerState state;
  uint32_t tier;
  float weight;      // rises to 1 while it traces and falls to 0 while it fades, and the field with it
  KeelPos position;  // of the hub in the last tick that traced, with the offset
  KeelQuat rotation; // of its axes
  KeelDentField field;
} KeelTireDeformer;

// Null if there is no such wheel or it has no deformer. The pointer lasts until that deformer is removed.
KEEL_API const KeelTireDeformer *keel_tires_get_deformer(const KeelTireSystem *system, KeelTires tires, size_t wheel);

// For a renderer: each of the system's deformers, from index 0, and then null. Removing one changes the order.
KEEL_API const KeelTireDeformer *keel_tire_system_get_deformer(const KeelTireSystem *system, size_t index);

// The last tick's rays, and a normal where one dents the tyre. Writes up to `capacity` lines, and in `count` how many
// there are.
KEEL_API KeelStatus keel_tires_draw(const KeelTireSystem *system, KeelTires tires, KeelLine *lines, size_t capacity,
                                    size_t *count);

#endif
