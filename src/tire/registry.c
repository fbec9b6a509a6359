// Hosts, and finding the one that answers for a vehicle.
#include "tire/system.h"

#include <string.h>

KeelStatus kl_check_tire_host(KeelTireSystem *system, const char *name, KeelTireHost host) {
  return !host.value || find_host(system, host) ? KEEL_OK : kl_bad_tire_handle(system, name, host.value);
}

KeelTireHost keel_tire_host_create(KeelTireSystem *system, const KeelTireHostDef *def) {
  if (kl_edit_tire_system(system) != KEEL_OK) return (KeelTireHost){0};
  if (!def || !def->get_wheels || !def->get_poses || !def->cast_rays) {
    const char *missing = !def ? "def" : !def->get_wheels ? "get_wheels" : !def->get_poses ? "get_poses" : "cast_rays";
    kl_fail(&system->error, KEEL_INVALID_ARGUMENT, "%s is null", missing);
    return (KeelTireHost){0};
  }
  if (!RESERVE(&system->memory, system->hosts, system->hosts.count + 1)) {
    kl_fail(&system->error, KEEL_OUT_OF_MEMORY, "out of memory for a host");
    return (KeelTireHost){0};
  }
  uint32_t index = TAKE_SLOT(system->hosts, &system->free_host);
  system->hosts.items[index].def = *def;
  return (KeelTireHost){slot_handle(system->hosts.items[index].slot, index)};
}

KeelStatus keel_tire_host_destroy(KeelTireSystem *system, KeelTireHost host) {
  TRY(kl_edit_tire_system(system));
  if (!find_host(system, host)) return kl_bad_tire_handle(system, "host", host.value);
  uint32_t index = (uint32_t)host.value, kept = 0;
  for (uint32_t i = 0; i < system->components.count; i++) {
    Component *component = &system->components.items[i];
    if (component->wheel_count && component->wheels->host == index) kl_forget_tire_wheels(system, component);
  }
  Registration *entries = system->registry.items;
  for (uint32_t i = 0; i < system->registry.count; i++)
    if (entries[i].host.value != host.value) entries[kept++] = entries[i];
  system->registry.count = kept;
  slot_give_back(&system->hosts.items[index].slot, index, &system->free_host);
  return KEEL_OK;
}

// Whether the owner has an entry. `at` is where it is, or would go.
static bool find_entry(const KeelTireSystem *system, uint64_t owner, uint32_t *at) {
  const Registration *entries = system->registry.items;
  *at = 0;
  for (uint32_t end = system->registry.count; *at < end;) {
    uint32_t middle = *at + (end - *at) / 2;
    if (entries[middle].owner < owner)
      *at = middle + 1;
    else
      end = middle;
  }
  return *at < system->registry.count && entries[*at].owner == owner;
}

KeelStatus keel_tire_system_register_host(KeelTireSystem *system, uint64_t owner, KeelTireHost host) {
  TRY(kl_edit_tire_system(system));
  TRY(kl_check_tire_host(system, "host", host));
  uint32_t at, *count = &system->registry.count;
  bool found = find_entry(system, owner, &at);
  if (!found && !host.value) return KEEL_OK;
  if (!found && !RESERVE(&system->memory, system->registry, *count + 1))
    return kl_fail(&system->error, KEEL_OUT_OF_MEMORY, "out of memory for the registry");
  Registration *entry = &system->registry.items[at];
  if (!found) memmove(entry + 1, entry, ((*count)++ - at) * sizeof *entry);
  *entry = (Registration){owner, host};
  if (!host.value) memmove(entry, entry + 1, (--*count - at) * sizeof *entry);
  return KEEL_OK;
}

KeelTireHost kl_tire_host_for(const KeelTireSystem *system, const Component *component) {
  uint32_t at;
  if (find_host(system, component->named_host)) return component->named_host;
  if (find_entry(system, component->owner, &at)) return system->registry.items[at].host;
  return find_host(system, component->owner_host) ? component->owner_host : (KeelTireHost){0};
}

KeelStatus keel_tires_set_host(KeelTireSystem *system, KeelTires tires, KeelTireHost host) {
  Component *component;
  TRY(kl_edit_tires(system, tires, &component));
  TRY(kl_check_tire_host(system, "host", host));
  component->named_host = host;
  return KEEL_OK;
}

KeelTireHost keel_tires_find_host(const KeelTireSystem *system, KeelTires tires) {
  const Component *component = find_component(system, tires);
  return component ? kl_tire_host_for(system, component) : (KeelTireHost){0};
}
