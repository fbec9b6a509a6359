// The tick: fading, loads, offsets and dents, for the wheels that have deformers.
#include "tire/dent.h"
#include "tire/roll.h"

static bool has_deformer(const Wheel *wheel) { return wheel->deformer; }

static void fade(Deformer *deformer, float fade_time, float dt) {
  KeelTireDeformer *shown = &deformer->shown;
  float change = dt < fade_time ? dt / fade_time : 1, before = shown->weight;
  shown->weight = clamp(shown->state == KEEL_DEFORMER_TRACING ? before + change : before - change, 0, 1);
  deformer->earlier_share = maximum(deformer->earlier_share - change, 0);
  if (shown->state == KEEL_DEFORMER_FADING && before > 0)
    kl_blend_dent(&shown->field, NULL, 1 - shown->weight / before);
}

static void update_loads(KeelTireSystem *system, float dt) {
  const Roll *roll = &system->roll;
  kl_ask_loads(system);
  for (uint32_t i = 0; i < roll->count; i++) {
    const Wheel *wheel = roll->wheels[i];
    float *factor = &wheel->deformer->load_factor;
    *factor = kl_next_load_factor(profile_of(system, wheel), *factor, roll->loads[i].ratio, dt);
  }
  kl_tell_looks(system);
}

static bool has_rays(const Wheel *wheel) { return wheel->deformer->fan.count; }

// A hidden wheel casts none, and keeps the dent that it has.
static void aim(KeelTireSystem *system) {
  const Roll *roll = &system->roll;
  kl_ask_poses(system);
  for (uint32_t i = 0; i < roll->count; i++) {
    const Wheel *wheel = roll->wheels[i];
    const KeelTirePose *pose = &roll->poses[i];
    if (pose->hidden) continue;
    KeelTireDeformer *shown = &wheel->deformer->shown;
    shown->position = pos_add(pose->position, pos_from(rotate(pose->rotation, vec3(0, wheel->look.offset, 0))));
    shown->rotation = pose->rotation;
    size_dent_field(&shown->field, &wheel->def, profile_of(system, wheel));
    wheel->deformer->fan = (KeelTireFan){system->rays.count, tier_rays(&system->budget, shown->tier)};
    kl_aim_dent_rays(shown, system->budget.tiers[shown->tier], system->rays.items + system->rays.count);
    system->rays.count += wheel->deformer->fan.count;
  }
  system->hits.count = system->rays.count;
}

KeelStatus keel_tire_system_tick(KeelTireSystem *system, float dt) {
  USE_OUR_FLOAT_MODE;
  TRY(kl_edit_tire_system(system));
  TRY(kl_check_tire_dt(&system->error, dt));
  Roll *roll = &system->roll;
  system->rays.count = 0;
  kl_roll_deformed(system);
  for (uint32_t i = 0; i < roll->count; i++) {
    roll->wheels[i]->deformer->fan.count = 0;
    fade(roll->wheels[i]->deformer, profile_of(system, roll->wheels[i])->fade_time, dt);
  }
  update_loads(system, dt);

  kl_roll_deformed(system);
  kl_roll_filter(roll, is_tracing);
  aim(system);
  kl_roll_filter(roll, has_rays);
  kl_ask_hits(system);
  for (uint32_t i = 0; i < roll->count; i++) {
    Deformer *deformer = roll->wheels[i]->deformer;
    kl_shape_dent(&deformer->shown, system->budget.tiers[deformer->shown.tier], profile_of(system, deformer->wheel),
                  system->hits.items + deformer->fan.first);
    if (deformer->earlier_share > 0) kl_blend_dent(&deformer->shown.field, &deformer->earlier, deformer->earlier_share);
  }
  return system->answers;
}

KeelStatus keel_tires_update_loads(KeelTireSystem *system, KeelTires tires, float dt) {
  USE_OUR_FLOAT_MODE;
  Component *component;
  TRY(kl_edit_tires(system, tires, &component));
  TRY(kl_check_tire_dt(&system->error, dt));
  kl_roll_component(system, component);
  kl_roll_filter(&system->roll, has_deformer);
  update_loads(system, dt);
  return system->answers;
}
