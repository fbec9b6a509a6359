// What a tyre system holds, and the steps that its calls share.
#pragma once

#include "base/float_mode.h"
#include "base/memory.h"
#include "math/limits.h"

#include <keel/tire.h>

// Opens each record that a handle names. The handle is the generation, then the index.
typedef struct Slot {
  uint32_t generation; // odd while it is in use
  uint32_t next_free;  // one more than that slot's index, or 0
} Slot;

typedef struct Host {
  Slot slot;
  KeelTireHostDef def;
} Host;

typedef struct Registration {
  uint64_t owner;
  KeelTireHost host;
} Registration;

typedef struct Deformer Deformer;

enum { NO_TIER = KEEL_MAX_TIRE_TIERS }; // coarser than any

typedef struct Wheel {
  KeelTireWheelId id;
  KeelTireWheelDef def;
  KeelTireLook look;        // as its host was last told
  uint32_t component, host; // indices
  uint32_t award;           // the tier that it has won, even while it waits for a deformer to come free
  float size;               // apparent
  Deformer *deformer;
} Wheel;

struct Deformer {
  KeelTireDeformer shown;
  Wheel *wheel;
  uint32_t index; // in the system's list
  float load_factor;
  KeelTireFan fan; // among the system's rays, in the last tick
  // A new tier sees the ground differently, and a faded dent is stale. So each grant blends away what was shown.
  float earlier_share;
  KeelDentField earlier;
};

typedef struct Component {
  Slot slot;
  uint64_t owner;
  KeelTireHost named_host, owner_host;
  KeelTireProfile profile;
  bool has_profile, sink_undeformed;
  uint32_t wheel_count;
  Wheel *wheels;
} Component;

// The wheels that a call works on, those of one host together, and what passes to and from their hosts. It has room
// for every wheel, so that giving things back can never fail.
typedef struct Roll {
  uint32_t count, capacity;
  Wheel **wheels;
  KeelTireWheelId *ids;
  KeelTirePose *poses;
  KeelTireLoad *loads;
  KeelTireLook *looks;
  KeelTireFan *fans;
  uint64_t *keys, *spare_keys; // for sorting
  uint32_t *awards;
} Roll;

struct KeelTireSystem {
  Memory memory;
  KeelTireBudget budget;
  KeelTireUsage usage;
  ARRAY(Host) hosts;
  ARRAY(Component) components;
  uint32_t free_host, free_component; // as Slot.next_free
  ARRAY(Registration) registry;       // by rising owner
  ARRAY(Deformer *) deformers;        // all that are allocated; the first usage.deformers are in use
  ARRAY(KeelTireRay) rays;
  ARRAY(KeelTireHit) hits;
  Roll roll;
  bool calling;       // a host's callback is running
  KeelStatus answers; // of the hosts, in this call
  KeelError error;
};

// Handles

static inline uint64_t slot_handle(Slot slot, uint32_t index) { return (uint64_t)slot.generation << 32 | index; }

// The record of an array that a handle names, or null.
#define FIND_SLOT(array, handle)                                                                                       \
  ((uint32_t)(handle).value < (array).count && ((handle).value >> 32 & 1) &&                                           \
           (array).items[(uint32_t)(handle).value].slot.generation == (handle).value >> 32                             \
       ? &(array).items[(uint32_t)(handle).value]                                                                      \
       : NULL)

// Gives the index of a free record, which it marks as in use. There must be room for one more.
#define TAKE_SLOT(array, free) slot_take((array).items, sizeof *(array).items, &(array).count, free)

static inline uint32_t slot_take(void *records, size_t size, uint32_t *count, uint32_t *free) {
  uint32_t index = *free ? *free - 1 : (*count)++;
  Slot *slot = (Slot *)((char *)records + index * size);
  if (!*free) *slot = (Slot){0};
  *free = slot->next_free;
  slot->generation++;
  return index;
}

static inline void slot_give_back(Slot *slot, uint32_t index, uint32_t *free) {
  *slot = (Slot){slot->generation + 1, *free};
  *free = index + 1;
}

static inline const Host *find_host(const KeelTireSystem *system, KeelTireHost handle) {
  return FIND_SLOT(system->hosts, handle);
}

static inline Component *find_component(const KeelTireSystem *system, KeelTires handle) {
  return system ? FIND_SLOT(system->components, handle) : NULL;
}

static inline Component *component_of(const KeelTireSystem *system, const Wheel *wheel) {
  return &system->components.items[wheel->component];
}

static inline const KeelTireProfile *profile_of(const KeelTireSystem *system, const Wheel *wheel) {
  return &component_of(system, wheel)->profile;
}

static inline bool is_tracing(const Wheel *wheel) {
  return wheel->deformer && wheel->deformer->shown.state == KEEL_DEFORMER_TRACING;
}

static inline uint32_t tier_rays(const KeelTireBudget *budget, uint32_t tier) {
  return tier < budget->tier_count ? budget->tiers[tier].around * budget->tiers[tier].across : 0;
}

// system.c. One of these two opens every call that may change the system.
MUST_USE KeelStatus kl_edit_tire_system(KeelTireSystem *system);
MUST_USE KeelStatus kl_edit_tires(KeelTireSystem *system, KeelTires handle, Component **component);
__attribute__((cold)) KeelStatus kl_bad_tire_handle(KeelTireSystem *system, const char *name, uint64_t handle);

// registry.c. The null handle passes.
MUST_USE KeelStatus kl_check_tire_host(KeelTireSystem *system, const char *name, KeelTireHost host);
KeelTireHost kl_tire_host_for(const KeelTireSystem *system, const Component *component);

// profile.c
#define MAX_LOAD_RATIO 1e18
MUST_USE KeelStatus kl_check_tire_profile(KeelError *error, const KeelTireProfile *profile);
MUST_USE KeelStatus kl_check_tire_dt(KeelError *error, float dt);
float kl_next_load_factor(const KeelTireProfile *profile, float factor, float ratio, float dt);

// wheels.c
MUST_USE KeelStatus kl_resolve_tire_wheels(KeelTireSystem *system, Component *component);
void kl_forget_tire_wheels(KeelTireSystem *system, Component *component);

// deformers.c. These leave it to the caller to check the budget, and to tell the hosts.
void kl_grant_deformer(KeelTireSystem *system, Wheel *wheel, uint32_t tier);
void kl_release_deformer(KeelTireSystem *system, Wheel *wheel);
void kl_remove_deformer(KeelTireSystem *system, Wheel *wheel);
void kl_remove_relaxed_deformer(KeelTireSystem *system, Wheel *wheel);

// rank.c. Takes on a budget that there is memory for, and sheds what it cannot afford.
void kl_impose_tire_budget(KeelTireSystem *system, const KeelTireBudget *budget);
