// Profiles, and the two calls that need no system: smoothing a load factor, and finding a rim among materials.
#include "tire/system.h"

#define MAX_TIME 1e6 // s

KeelTireProfile keel_tire_profile(void) {
  return (KeelTireProfile){.resting_deflection = 0.02f,
                           .load_sensitivity = 1,
                           .max_load_factor = 10,
                           .load_attack_time = 0.03f,
                           .load_release_time = 0.08f,
                           .fade_time = 0.25f,
                           .rim_share = 0.6f,
                           .bulge = 0.5f,
                           .max_slope = 2};
}

KeelStatus kl_check_tire_profile(KeelError *error, const KeelTireProfile *profile) {
  TRY(kl_check_range(error, "resting_deflection", profile->resting_deflection, 0, KEEL_MAX_SIZE));
  TRY(kl_check_range(error, "load_sensitivity", profile->load_sensitivity, 0, KEEL_MAX_COEFFICIENT));
  TRY(kl_check_range(error, "max_load_factor", profile->max_load_factor, 0, KEEL_MAX_COEFFICIENT));
  TRY(kl_check_range(error, "load_attack_time", profile->load_attack_time, 0, MAX_TIME));
  TRY(kl_check_range(error, "load_release_time", profile->load_release_time, 0, MAX_TIME));
  TRY(kl_check_range(error, "fade_time", profile->fade_time, 0, 1000));
  TRY(kl_check_range(error, "rim_share", profile->rim_share, 0.01, 0.99));
  TRY(kl_check_range(error, "bulge", profile->bulge, 0, 10));
  return kl_check_range(error, "max_slope", profile->max_slope, 0.1, KEEL_MAX_COEFFICIENT);
}

KeelStatus kl_check_tire_dt(KeelError *error, float dt) { return kl_check_range(error, "dt", dt, 0, MAX_TIME); }

// 1 - exp(-dt / time): a short series for a 256th of the way, which is then doubled eight times.
static float share_closed(double dt, double time) {
  if (dt >= 20 * time) return 1;
  double x = dt / (256 * time), share = x * (1 - x / 2 * (1 - x / 3 * (1 - x / 4)));
  for (int i = 0; i < 8; i++) share *= 2 - share;
  return (float)share;
}

float kl_next_load_factor(const KeelTireProfile *profile, float factor, float ratio, float dt) {
  float target = clamp(1 + profile->load_sensitivity * (ratio - 1), 0, profile->max_load_factor);
  float time = target > factor ? profile->load_attack_time : profile->load_release_time;
  return snap(factor + (target - factor) * share_closed(dt, time));
}

KeelStatus keel_tire_step_load_factor(const KeelTireProfile *profile, float ratio, float dt, float *factor,
                                      KeelError *error) {
  USE_OUR_FLOAT_MODE;
  if (!profile || !factor) return kl_fail(error, KEEL_INVALID_ARGUMENT, "%s is null", profile ? "factor" : "profile");
  TRY(kl_check_tire_profile(error, profile));
  TRY(kl_check_range(error, "ratio", ratio, -MAX_LOAD_RATIO, MAX_LOAD_RATIO));
  TRY(kl_check_tire_dt(error, dt));
  TRY(kl_check_range(error, "factor", *factor, 0, KEEL_MAX_COEFFICIENT));
  *factor = kl_next_load_factor(profile, *factor, ratio, dt);
  return KEEL_OK;
}

float keel_tire_rim_radius(const KeelTireMaterial *materials, size_t count) {
  const KeelTireMaterial *inherited = NULL;
  for (size_t i = 0; materials && i < count; i++) {
    if (materials[i].source == KEEL_RIM_OWN) return materials[i].rim_radius;
    if (materials[i].source == KEEL_RIM_INHERITED && !inherited) inherited = &materials[i];
  }
  return inherited ? inherited->rim_radius : 0;
}
