// Sharing the budget among wheels by how large they look.
#include "tire/roll.h"

#include "base/keys.h"

#include <string.h>

static KeelStatus check_viewers(KeelError *error, const KeelTireViewer *viewers, size_t count) {
  if (count && !viewers) return kl_fail(error, KEEL_INVALID_ARGUMENT, "viewers is null");
  KeelError cause;
  for (size_t i = 0; i < count; i++)
    if (kl_check_pos(&cause, "position", viewers[i].position, KEEL_MAX_POSITION) != KEEL_OK ||
        kl_check_range(&cause, "zoom", viewers[i].zoom, 1 / KEEL_MAX_COEFFICIENT, KEEL_MAX_COEFFICIENT) != KEEL_OK)
      return kl_fail(error, cause.status, "at index %zu: %s", i, cause.message);
  return KEEL_OK;
}

static float apparent_size(float radius, const KeelTirePose *pose, const KeelTireViewer *viewers, size_t count) {
  float size = 0;
  for (size_t i = 0; i < count && !pose->hidden; i++) {
    float distance = maximum(length(pos_between(viewers[i].position, pose->position)), radius);
    size = maximum(size, viewers[i].zoom * radius / distance);
  }
  return size;
}

// Sorts the larger first, and then by the entry in the roll. Floats that are not negative are in the order of their
// bits.
static uint64_t rank_key(float size, uint32_t entry) {
  uint32_t bits;
  memcpy(&bits, &size, sizeof bits);
  return (uint64_t)~bits << 32 | entry;
}

// Holds a contest for each tier, the coarsest first, among the winners of the last. So every wheel that is worth a
// deformer gets a plain one before any gets a better. A wheel that has the tier or a better one enters as larger than
// it is; since winning only helps, what was awarded stays until sizes have really changed.
static void award_tiers(Roll *roll, const KeelTireBudget *budget) {
  uint32_t winners = roll->count, places = budget->deformers, rays = budget->rays;
  for (uint32_t i = 0; i < roll->count; i++) roll->keys[i] = i, roll->awards[i] = NO_TIER;
  for (uint32_t tier = budget->tier_count; tier--;) {
    uint32_t entrants = 0;
    for (uint32_t i = 0; i < winners; i++) {
      uint32_t entry = (uint32_t)roll->keys[i];
      const Wheel *wheel = roll->wheels[entry];
      float size = wheel->award <= tier ? wheel->size * (1 + budget->hysteresis) : wheel->size;
      if (size > 0 && size >= budget->tiers[tier].min_size) roll->keys[entrants++] = rank_key(size, entry);
    }
    kl_sort_keys(roll->keys, roll->spare_keys, entrants);
    uint32_t price = tier_rays(budget, tier) - tier_rays(budget, tier + 1);
    for (winners = 0; winners < entrants && winners < places && price <= rays; rays -= price)
      roll->awards[(uint32_t)roll->keys[winners++]] = tier;
  }
}

// Whatever is given up goes first, so that it can be granted at once. A winner may have to wait for another's dent to
// fade; it keeps its award meanwhile, or its rays would be lent out and called back.
static void apply_awards(KeelTireSystem *system) {
  const Roll *roll = &system->roll;
  for (uint32_t i = 0; i < roll->count; i++) {
    if (roll->awards[i] != NO_TIER || (roll->wheels[i]->award == NO_TIER && !roll->wheels[i]->deformer)) continue;
    kl_release_deformer(system, roll->wheels[i]);
    kl_remove_relaxed_deformer(system, roll->wheels[i]);
  }
  uint32_t winners = 0;
  for (uint32_t i = 0; i < roll->count; i++)
    if (roll->awards[i] != NO_TIER) roll->keys[winners++] = rank_key(roll->wheels[i]->size, i);
  kl_sort_keys(roll->keys, roll->spare_keys, winners);
  for (uint32_t i = 0; i < winners; i++) {
    uint32_t entry = (uint32_t)roll->keys[i];
    Wheel *wheel = roll->wheels[entry];
    wheel->award = roll->awards[entry];
    if (wheel->deformer || system->usage.deformers < system->budget.deformers)
      kl_grant_deformer(system, wheel, wheel->award);
  }
}

static bool has_new_look(const Wheel *wheel) { return wheel->look.deformed != (wheel->deformer != NULL); }

KeelStatus keel_tire_system_rank(KeelTireSystem *system, const KeelTireViewer *viewers, size_t count) {
  USE_OUR_FLOAT_MODE;
  TRY(kl_edit_tire_system(system));
  TRY(check_viewers(&system->error, viewers, count));
  for (uint32_t i = 0; i < system->components.count; i++) {
    Component *component = &system->components.items[i];
    KeelStatus status = component->has_profile ? kl_resolve_tire_wheels(system, component) : KEEL_OK;
    if (status != KEEL_OK) system->answers = status;
  }
  Roll *roll = &system->roll;
  kl_roll_budgeted(system);
  kl_ask_poses(system);
  for (uint32_t i = 0; i < roll->count; i++)
    roll->wheels[i]->size = apparent_size(roll->wheels[i]->def.radius, &roll->poses[i], viewers, count);
  award_tiers(roll, &system->budget);
  apply_awards(system);
  kl_roll_filter(roll, has_new_look);
  kl_tell_looks(system);
  return system->answers;
}

void kl_impose_tire_budget(KeelTireSystem *system, const KeelTireBudget *budget) {
  // Each tracing wheel hands its rays back at the old price. The largest are then first to buy at the new.
  Roll *roll = &system->roll;
  kl_roll_deformed(system);
  for (uint32_t i = 0; i < roll->count; i++) {
    Wheel *wheel = roll->wheels[i];
    roll->awards[i] = is_tracing(wheel) ? wheel->deformer->shown.tier : NO_TIER;
    roll->keys[i] = rank_key(is_tracing(wheel) ? 1 + wheel->size : 0, i); // the fading come last
    kl_release_deformer(system, wheel);
  }
  kl_sort_keys(roll->keys, roll->spare_keys, roll->count);
  system->budget = *budget;
  for (uint32_t place = 0; place < roll->count; place++) {
    uint32_t entry = (uint32_t)roll->keys[place], tier = roll->awards[entry];
    if (tier != NO_TIER && tier >= budget->tier_count) tier = budget->tier_count - 1;
    while (tier_rays(budget, tier) > budget->rays - system->usage.rays) tier++;
    if (place >= budget->deformers)
      kl_remove_deformer(system, roll->wheels[entry]);
    else if (tier < budget->tier_count)
      kl_grant_deformer(system, roll->wheels[entry], tier);
  }
  kl_tell_looks(system);
}
