// Creating and destroying components, and their settings.
#include "tire/roll.h"

KeelTiresDef keel_tires_def(uint64_t owner) { return (KeelTiresDef){.owner = owner}; }

static KeelStatus check_def(KeelTireSystem *system, const KeelTiresDef *def) {
  TRY(kl_edit_tire_system(system));
  if (!def) {
    kl_fail(&system->error, KEEL_INVALID_ARGUMENT, "def is null");
    return KEEL_INVALID_ARGUMENT;
  }
  TRY(kl_check_tire_host(system, "owner_host", def->owner_host));
  if (def->profile) TRY(kl_check_tire_profile(&system->error, def->profile));
  return KEEL_OK;
}

KeelTires keel_tires_create(KeelTireSystem *system, const KeelTiresDef *def) {
  USE_OUR_FLOAT_MODE;
  if (check_def(system, def) != KEEL_OK) return (KeelTires){0};
  // The profile is copied first: it may be another component's, which growing would move.
  Component fresh = {.owner = def->owner, .owner_host = def->owner_host, .sink_undeformed = true};
  fresh.has_profile = def->profile != NULL;
  if (def->profile) fresh.profile = *def->profile;
  if (!RESERVE(&system->memory, system->components, system->components.count + 1)) {
    kl_fail(&system->error, KEEL_OUT_OF_MEMORY, "out of memory for a component");
    return (KeelTires){0};
  }
  uint32_t index = TAKE_SLOT(system->components, &system->free_component);
  fresh.slot = system->components.items[index].slot;
  system->components.items[index] = fresh;
  system->usage.components++;
  return (KeelTires){slot_handle(fresh.slot, index)};
}

KeelStatus keel_tires_destroy(KeelTireSystem *system, KeelTires tires) {
  Component *component;
  TRY(kl_edit_tires(system, tires, &component));
  kl_forget_tire_wheels(system, component);
  component->has_profile = false;
  slot_give_back(&component->slot, (uint32_t)tires.value, &system->free_component);
  system->usage.components--;
  return KEEL_OK;
}

bool keel_tires_exists(const KeelTireSystem *system, KeelTires tires) { return find_component(system, tires); }

KeelStatus keel_tires_set_profile(KeelTireSystem *system, KeelTires tires, const KeelTireProfile *profile) {
  USE_OUR_FLOAT_MODE;
  Component *component;
  TRY(kl_edit_tires(system, tires, &component));
  if (profile) {
    TRY(kl_check_tire_profile(&system->error, profile));
    component->profile = *profile;
  } else {
    for (uint32_t i = 0; i < component->wheel_count; i++) kl_remove_deformer(system, &component->wheels[i]);
  }
  component->has_profile = profile != NULL;
  kl_roll_component(system, component);
  kl_tell_looks(system);
  return KEEL_OK;
}

const KeelTireProfile *keel_tires_get_profile(const KeelTireSystem *system, KeelTires tires) {
  const Component *component = find_component(system, tires);
  return component && component->has_profile ? &component->profile : NULL;
}

KeelStatus keel_tires_set_sink_undeformed(KeelTireSystem *system, KeelTires tires, bool sink) {
  USE_OUR_FLOAT_MODE;
  Component *component;
  TRY(kl_edit_tires(system, tires, &component));
  component->sink_undeformed = sink;
  kl_roll_component(system, component);
  kl_tell_looks(system);
  return KEEL_OK;
}

KeelStatus keel_tires_get_sink_undeformed(const KeelTireSystem *system, KeelTires tires, bool *sink) {
  if (!system || !sink) return KEEL_INVALID_ARGUMENT;
  const Component *component = find_component(system, tires);
  if (!component) return KEEL_INVALID_HANDLE;
  *sink = component->sink_undeformed;
  return KEEL_OK;
}
