// Reading a component's wheels from its host, and giving them back.
#include "tire/roll.h"

#include <inttypes.h>

static KeelStatus check_wheel(KeelError *error, const KeelTireWheelDef *def) {
  TRY(kl_check_range(error, "radius", def->radius, KEEL_MIN_SIZE, KEEL_MAX_SIZE));
  TRY(kl_check_range(error, "width", def->width, KEEL_MIN_SIZE, KEEL_MAX_SIZE));
  TRY(kl_check_range(error, "rim_radius", def->rim_radius, 0, 0.999 * def->radius));
  TRY(kl_check_range(error, "clearance", def->clearance, -KEEL_MAX_SIZE, KEEL_MAX_SIZE));
  return kl_check_range(error, "offset", def->offset, -KEEL_MAX_SIZE, KEEL_MAX_SIZE);
}

static KeelStatus check_wheels(KeelTireSystem *system, uint64_t owner, const KeelTireWheelDef *defs, size_t count) {
  if (count > KEEL_MAX_TIRE_WHEELS)
    return kl_fail(&system->error, KEEL_LIMIT_REACHED,
                   "get_wheels gave %zu wheels for owner %" PRIu64 ", but %d is the most", count, owner,
                   KEEL_MAX_TIRE_WHEELS);
  if (system->usage.wheels + count > KEEL_MAX_OBJECTS)
    return kl_fail(&system->error, KEEL_LIMIT_REACHED, "a tyre system holds at most %d wheels", KEEL_MAX_OBJECTS);
  KeelError cause;
  for (size_t i = 0; i < count; i++)
    if (check_wheel(&cause, &defs[i]) != KEEL_OK)
      return kl_fail(&system->error, cause.status, "get_wheels, for wheel %zu of owner %" PRIu64 ": %s", i, owner,
                     cause.message);
  return KEEL_OK;
}

KeelStatus kl_resolve_tire_wheels(KeelTireSystem *system, Component *component) {
  if (component->wheel_count) return KEEL_OK;
  const Host *host = find_host(system, kl_tire_host_for(system, component));
  if (!host) return KEEL_OK;
  KeelTireWheelDef defs[KEEL_MAX_TIRE_WHEELS] = {0};
  system->calling = true;
  size_t count = host->def.get_wheels(host->def.context, component->owner, defs, KEEL_MAX_TIRE_WHEELS);
  system->calling = false;
  if (!count) return KEEL_OK;
  TRY(check_wheels(system, component->owner, defs, count));
  if (kl_roll_reserve(system, system->usage.wheels + (uint32_t)count))
    component->wheels = kl_allocate(&system->memory, count * sizeof(Wheel));
  if (!component->wheels) return kl_fail(&system->error, KEEL_OUT_OF_MEMORY, "out of memory for wheels");
  for (size_t i = 0; i < count; i++)
    component->wheels[i] = (Wheel){.id = {component->owner, i},
                                   .def = defs[i],
                                   .look.offset = defs[i].offset,
                                   .component = (uint32_t)(component - system->components.items),
                                   .host = (uint32_t)(host - system->hosts.items),
                                   .award = NO_TIER};
  component->wheel_count = (uint32_t)count;
  system->usage.wheels += component->wheel_count;
  kl_roll_component(system, component);
  kl_tell_looks(system);
  return KEEL_OK;
}

void kl_forget_tire_wheels(KeelTireSystem *system, Component *component) {
  USE_OUR_FLOAT_MODE;
  for (uint32_t i = 0; i < component->wheel_count; i++) kl_remove_deformer(system, &component->wheels[i]);
  kl_roll_component(system, component);
  kl_tell_own_looks(system);
  kl_release(&system->memory, component->wheels, component->wheel_count * sizeof(Wheel));
  system->usage.wheels -= component->wheel_count;
  component->wheels = NULL;
  component->wheel_count = 0;
}

KeelStatus keel_tires_resolve_wheels(KeelTireSystem *system, KeelTires tires, size_t *count) {
  USE_OUR_FLOAT_MODE;
  Component *component;
  TRY(kl_edit_tires(system, tires, &component));
  TRY(kl_resolve_tire_wheels(system, component));
  if (count) *count = component->wheel_count;
  return KEEL_OK;
}

KeelStatus keel_tires_forget_wheels(KeelTireSystem *system, KeelTires tires) {
  Component *component;
  TRY(kl_edit_tires(system, tires, &component));
  kl_forget_tire_wheels(system, component);
  return KEEL_OK;
}

KeelStatus keel_tires_get_wheels(const KeelTireSystem *system, KeelTires tires, KeelTireWheel *wheels, size_t capacity,
                                 size_t *count) {
  if (!system || !count || (capacity && !wheels)) return KEEL_INVALID_ARGUMENT;
  const Component *component = find_component(system, tires);
  if (!component) return KEEL_INVALID_HANDLE;
  *count = component->wheel_count;
  for (size_t i = 0; i < *count && i < capacity; i++) {
    const Wheel *wheel = &component->wheels[i];
    const Deformer *deformer = wheel->deformer;
    wheels[i] = (KeelTireWheel){.def = wheel->def,
                                .look = wheel->look,
                                .state = deformer ? deformer->shown.state : KEEL_DEFORMER_NONE,
                                .load_factor = deformer ? deformer->load_factor : 1,
                                .apparent_size = wheel->size};
  }
  return KEEL_OK;
}
