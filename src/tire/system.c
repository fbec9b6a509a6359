// Creating and destroying a tyre system, and setting its budget.
#include "tire/roll.h"

KeelTireBudget keel_tire_budget(void) {
  return (KeelTireBudget){.rays = 4096,
                          .deformers = 32,
                          .hysteresis = 0.25f,
                          .tier_count = 3,
                          .tiers = {{41, 16, 0.08f}, {21, 4, 0.03f}, {9, 1, 0.01f}}};
}

KeelStatus kl_edit_tire_system(KeelTireSystem *system) {
  if (!system) return KEEL_INVALID_ARGUMENT;
  if (system->calling) {
    kl_fail(&system->error, KEEL_INVALID_ARGUMENT, "the tyre system cannot be changed from inside a host's callback");
    return KEEL_INVALID_ARGUMENT;
  }
  system->answers = KEEL_OK;
  return KEEL_OK;
}

KeelStatus kl_bad_tire_handle(KeelTireSystem *system, const char *name, uint64_t handle) {
  return kl_fail(&system->error, KEEL_INVALID_HANDLE, "%s is %s", name,
                 handle ? "a stale handle: it was destroyed, or is not of this system" : "the null handle");
}

KeelStatus kl_edit_tires(KeelTireSystem *system, KeelTires handle, Component **component) {
  TRY(kl_edit_tire_system(system));
  *component = find_component(system, handle);
  return *component ? KEEL_OK : kl_bad_tire_handle(system, "tires", handle.value);
}

static KeelStatus check_tier(KeelError *error, const KeelTireBudget *budget, uint32_t index) {
  const KeelTireTier *tier = &budget->tiers[index];
  TRY(kl_check_range(error, "around", tier->around, 1, KEEL_MAX_TIRE_RAYS_AROUND));
  TRY(kl_check_range(error, "across", tier->across, 1, KEEL_DENT_TREAD_COLUMNS));
  TRY(kl_check_range(error, "min_size", tier->min_size, 0, KEEL_MAX_COEFFICIENT));
  if (!index || (tier_rays(budget, index) <= tier_rays(budget, index - 1) && tier->min_size <= tier[-1].min_size))
    return KEEL_OK;
  return kl_fail(error, KEEL_INVALID_ARGUMENT, "it has more rays or a larger min_size than the tier before it");
}

static KeelStatus check_budget(KeelError *error, const KeelTireBudget *budget) {
  if (!budget) return kl_fail(error, KEEL_INVALID_ARGUMENT, "budget is null");
  TRY(kl_check_range(error, "rays", budget->rays, 0, KEEL_MAX_TIRE_RAYS));
  TRY(kl_check_range(error, "deformers", budget->deformers, 0, KEEL_MAX_TIRE_DEFORMERS));
  TRY(kl_check_range(error, "hysteresis", budget->hysteresis, 0, KEEL_MAX_COEFFICIENT));
  TRY(kl_check_range(error, "tier_count", budget->tier_count, 1, KEEL_MAX_TIRE_TIERS));
  KeelError cause;
  for (uint32_t tier = 0; tier < budget->tier_count; tier++)
    if (check_tier(&cause, budget, tier) != KEEL_OK)
      return kl_fail(error, cause.status, "in tier %u: %s", tier, cause.message);
  return KEEL_OK;
}

static void keep_deformers(KeelTireSystem *system, uint32_t count) {
  while (system->deformers.count > count)
    kl_release(&system->memory, system->deformers.items[--system->deformers.count], sizeof(Deformer));
}

// All that a budget allows is allocated at once, so that neither ranking nor a tick can run out. Each deformer has a
// block of its own, since users hold pointers to them.
static bool make_room(KeelTireSystem *system, const KeelTireBudget *budget) {
  Memory *memory = &system->memory;
  if (!RESERVE(memory, system->rays, budget->rays) || !RESERVE(memory, system->hits, budget->rays) ||
      !RESERVE(memory, system->deformers, budget->deformers))
    return false;
  while (system->deformers.count < budget->deformers) {
    Deformer *deformer = kl_allocate(memory, sizeof *deformer);
    if (!deformer) return false;
    PUSH(system->deformers, deformer);
  }
  return true;
}

KeelStatus keel_tire_system_set_budget(KeelTireSystem *system, const KeelTireBudget *budget) {
  USE_OUR_FLOAT_MODE;
  TRY(kl_edit_tire_system(system));
  TRY(check_budget(&system->error, budget));
  bool has_room = make_room(system, budget);
  if (has_room) kl_impose_tire_budget(system, budget);
  keep_deformers(system, system->budget.deformers);
  return has_room ? KEEL_OK : kl_fail(&system->error, KEEL_OUT_OF_MEMORY, "out of memory for the budget");
}

KeelTireSystem *keel_tire_system_create(const KeelTireBudget *budget, const KeelAllocator *allocator,
                                        KeelError *error) {
  Memory memory = {.allocator = allocator ? *allocator : kl_system_allocator()};
  if (!memory.allocator.allocate || !memory.allocator.release) {
    kl_fail(error, KEEL_INVALID_ARGUMENT, "allocator needs both its functions");
    return NULL;
  }
  KeelTireSystem *system = kl_allocate(&memory, sizeof *system);
  if (!system) {
    kl_fail(error, KEEL_OUT_OF_MEMORY, "out of memory for a tyre system");
    return NULL;
  }
  *system = (KeelTireSystem){.memory = memory};
  KeelTireBudget chosen = budget ? *budget : keel_tire_budget();
  if (keel_tire_system_set_budget(system, &chosen) == KEEL_OK) return system;
  if (error) *error = system->error;
  keel_tire_system_destroy(system);
  return NULL;
}

KeelStatus keel_tire_system_destroy(KeelTireSystem *system) {
  if (!system) return KEEL_OK;
  TRY(kl_edit_tire_system(system));
  Memory *memory = &system->memory;
  for (uint32_t i = 0; i < system->components.count; i++) {
    const Component *component = &system->components.items[i];
    kl_release(memory, component->wheels, component->wheel_count * sizeof(Wheel));
  }
  keep_deformers(system, 0);
  RELEASE(memory, system->hosts);
  RELEASE(memory, system->components);
  RELEASE(memory, system->registry);
  RELEASE(memory, system->deformers);
  RELEASE(memory, system->rays);
  RELEASE(memory, system->hits);
  kl_roll_release(system);
  Memory last = *memory;
  kl_release(&last, system, sizeof *system);
  return KEEL_OK;
}

const KeelError *keel_tire_system_error(const KeelTireSystem *system) {
  static const KeelError no_system = {KEEL_INVALID_ARGUMENT, "system is null"};
  return system ? &system->error : &no_system;
}

KeelStatus keel_tire_system_get_budget(const KeelTireSystem *system, KeelTireBudget *budget) {
  if (!system || !budget) return KEEL_INVALID_ARGUMENT;
  *budget = system->budget;
  return KEEL_OK;
}

KeelStatus keel_tire_system_get_usage(const KeelTireSystem *system, KeelTireUsage *usage) {
  if (!system || !usage) return KEEL_INVALID_ARGUMENT;
  *usage = system->usage;
  usage->bytes = system->memory.bytes;
  return KEEL_OK;
}
