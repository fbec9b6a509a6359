// The life of a deformer: none, tracing, fading, and none again.
#include "tire/dent.h"
#include "tire/roll.h"

static uint32_t rays_of(const KeelTireSystem *system, const Wheel *wheel) {
  return is_tracing(wheel) ? tier_rays(&system->budget, wheel->deformer->shown.tier) : 0;
}

// Every change of state goes through here, which keeps the counts true.
static void set_state(KeelTireSystem *system, Wheel *wheel, KeelDeformerState state, uint32_t tier) {
  KeelTireDeformer *shown = &wheel->deformer->shown;
  system->usage.rays -= rays_of(system, wheel);
  system->usage.fading -= shown->state == KEEL_DEFORMER_FADING;
  shown->state = state;
  shown->tier = tier;
  system->usage.rays += rays_of(system, wheel);
  system->usage.fading += state == KEEL_DEFORMER_FADING;
}

void kl_grant_deformer(KeelTireSystem *system, Wheel *wheel, uint32_t tier) {
  if (!wheel->deformer) {
    uint32_t index = system->usage.deformers++;
    KeelTires tires = {slot_handle(component_of(system, wheel)->slot, wheel->component)};
    wheel->deformer = system->deformers.items[index];
    *wheel->deformer = (Deformer){.shown = {.tires = tires, .wheel = wheel->id, .rotation = identity()},
                                  .wheel = wheel,
                                  .index = index,
                                  .load_factor = 1};
    size_dent_field(&wheel->deformer->shown.field, &wheel->def, profile_of(system, wheel));
  }
  wheel->award = tier;
  Deformer *deformer = wheel->deformer;
  if (is_tracing(wheel) && deformer->shown.tier == tier) return;
  deformer->earlier = deformer->shown.field;
  deformer->earlier_share = 1;
  set_state(system, wheel, KEEL_DEFORMER_TRACING, tier);
}

void kl_release_deformer(KeelTireSystem *system, Wheel *wheel) {
  wheel->award = NO_TIER;
  if (wheel->deformer) set_state(system, wheel, KEEL_DEFORMER_FADING, wheel->deformer->shown.tier);
}

void kl_remove_deformer(KeelTireSystem *system, Wheel *wheel) {
  wheel->award = NO_TIER;
  if (!wheel->deformer) return;
  set_state(system, wheel, KEEL_DEFORMER_NONE, NO_TIER);
  Deformer **deformers = system->deformers.items, *last = deformers[--system->usage.deformers];
  last->index = wheel->deformer->index;
  deformers[last->index] = last;
  deformers[system->usage.deformers] = wheel->deformer;
  wheel->deformer = NULL;
}

void kl_remove_relaxed_deformer(KeelTireSystem *system, Wheel *wheel) {
  if (wheel->deformer && !is_tracing(wheel) && wheel->deformer->shown.weight == 0) kl_remove_deformer(system, wheel);
}

static KeelStatus edit_wheel(KeelTireSystem *system, KeelTires tires, size_t index, Wheel **wheel) {
  Component *component;
  TRY(kl_edit_tires(system, tires, &component));
  if (index < component->wheel_count) {
    *wheel = &component->wheels[index];
    return KEEL_OK;
  }
  kl_fail(&system->error, KEEL_INVALID_ARGUMENT, "wheel is %zu, but %u have been resolved", index,
          component->wheel_count);
  return KEEL_INVALID_ARGUMENT;
}

KeelStatus keel_tires_grant_deformer(KeelTireSystem *system, KeelTires tires, size_t wheel, uint32_t tier) {
  USE_OUR_FLOAT_MODE;
  Wheel *chosen;
  TRY(edit_wheel(system, tires, wheel, &chosen));
  const KeelTireBudget *budget = &system->budget;
  const Component *component = component_of(system, chosen);
  TRY(kl_check_range(&system->error, "tier", tier, 0, budget->tier_count - 1));
  if (!component->has_profile) return kl_fail(&system->error, KEEL_INVALID_ARGUMENT, "tires has no profile");
  if (!chosen->deformer && system->usage.deformers == budget->deformers)
    return kl_fail(&system->error, KEEL_LIMIT_REACHED, "all %u deformers of the budget are in use", budget->deformers);
  uint32_t spare = budget->rays - system->usage.rays + rays_of(system, chosen);
  if (tier_rays(budget, tier) > spare)
    return kl_fail(&system->error, KEEL_LIMIT_REACHED, "tier %u casts %u rays, but the budget has %u left", tier,
                   tier_rays(budget, tier), spare);
  kl_grant_deformer(system, chosen, tier);
  kl_roll_component(system, component);
  kl_tell_looks(system);
  return KEEL_OK;
}

KeelStatus keel_tires_release_deformer(KeelTireSystem *system, KeelTires tires, size_t wheel) {
  Wheel *chosen;
  TRY(edit_wheel(system, tires, wheel, &chosen));
  kl_release_deformer(system, chosen);
  return KEEL_OK;
}

KeelStatus keel_tires_destroy_relaxed_deformers(KeelTireSystem *system, KeelTires tires, size_t *fading) {
  USE_OUR_FLOAT_MODE;
  Component *component;
  TRY(kl_edit_tires(system, tires, &component));
  size_t left = 0;
  for (uint32_t i = 0; i < component->wheel_count; i++) {
    Wheel *wheel = &component->wheels[i];
    kl_remove_relaxed_deformer(system, wheel);
    left += wheel->deformer && !is_tracing(wheel);
  }
  if (fading) *fading = left;
  kl_roll_component(system, component);
  kl_tell_looks(system);
  return KEEL_OK;
}

const KeelTireDeformer *keel_tires_get_deformer(const KeelTireSystem *system, KeelTires tires, size_t wheel) {
  const Component *component = find_component(system, tires);
  const Deformer *deformer = component && wheel < component->wheel_count ? component->wheels[wheel].deformer : NULL;
  return deformer ? &deformer->shown : NULL;
}

const KeelTireDeformer *keel_tire_system_get_deformer(const KeelTireSystem *system, size_t index) {
  return system && index < system->usage.deformers ? &system->deformers.items[index]->shown : NULL;
}
