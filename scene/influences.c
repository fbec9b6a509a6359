// Builds a scene's gravity zones, fluids, influencers and boats in a world.
#include "instance.h"
#include "placement.h"

static const KeelProbe *probes_of(const KeelInstance *instance, SceneVolumes run) {
  return run.count ? instance->scene->volumes + run.first : NULL;
}

static bool build_zone(const KeelInstance *instance, const SceneZone *zone, KeelZone *handle) {
  KeelZoneDef def = zone->def;
  def.frame = kl_instance_frame(instance, zone->carrier);
  def.body = keel_instance_body(instance, zone->bearer);
  if (zone->carrier == NO_BODY && zone->bearer == NO_BODY) {
    def.position = place_point(&instance->placement, def.position);
    def.rotation = place_rotation(&instance->placement, def.rotation);
  }
  *handle = keel_zone_create(instance->world, &def, probes_of(instance, zone->volumes), zone->volumes.count);
  return handle->value &&
         !keel_zone_set_cores(instance->world, *handle, probes_of(instance, zone->cores), zone->cores.count);
}

static KeelFluid build_fluid(const KeelInstance *instance, const SceneFluid *fluid) {
  KeelFluidDef def = fluid->def;
  def.frame = kl_instance_frame(instance, fluid->carrier);
  if (fluid->carrier == NO_BODY) {
    def.position = place_point(&instance->placement, def.position);
    def.rotation = place_rotation(&instance->placement, def.rotation);
    def.current = place_vec3(&instance->placement, def.current);
    def.stream_direction = place_vec3(&instance->placement, def.stream_direction);
  }
  return keel_fluid_create(instance->world, &def);
}

static KeelStatus build_influencer(const KeelInstance *instance, const SceneInfluencer *influencer) {
  KeelWorld *world = instance->world;
  KeelBody body = instance->bodies[influencer->body];
  SceneCentering center = influencer->centering;
  SceneVolumes displacement = influencer->displacement;
  KeelStatus status = keel_body_set_influencer(world, body, &influencer->settings);
  if (!status) status = keel_body_set_displacement(world, body, probes_of(instance, displacement), displacement.count);
  if (!status && center.shape != NOT_FOUND)
    status = keel_body_center_on_shape(world, body, instance->shapes[center.shape], center.continuously);
  if (!status && center.body != NO_BODY)
    status = keel_body_center_on_body(world, body, instance->bodies[center.body], center.continuously);
  return status;
}

static KeelStatus build_boat(const KeelInstance *instance, const SceneBoat *boat) {
  KeelBoatDef def = boat->def;
  if (!boat->has_parts) (void)keel_boat_def_motorize(instance->world, instance->bodies[boat->body], &def);
  return keel_body_set_boat(instance->world, instance->bodies[boat->body], &def);
}

bool kl_instance_build_influences(KeelInstance *instance, KeelError *error) {
  const SceneInfluences *all = &instance->scene->influences;
  for (uint32_t i = 0; i < all->zone_count; i++)
    if (!build_zone(instance, &all->zones[i], &instance->zones[i]))
      return kl_refused(instance, instance->scene->zone_list, all->zones[i].entry, "", error);
  for (uint32_t i = 0; i < all->fluid_count; i++) {
    instance->fluids[i] = build_fluid(instance, &all->fluids[i]);
    if (!instance->fluids[i].value) return kl_refused(instance, "fluids", i, "", error);
  }
  for (uint32_t i = 0; i < all->influencer_count; i++)
    if (build_influencer(instance, &all->influencers[i]))
      return kl_refused_body(instance, all->influencers[i].body, ".influencer", error);
  for (uint32_t i = 0; i < all->boat_count; i++)
    if (build_boat(instance, &all->boats[i])) return kl_refused_body(instance, all->boats[i].body, ".boat", error);
  return true;
}

void kl_instance_remove_influences(KeelInstance *instance) {
  KeelWorld *world = instance->world;
  for (uint32_t i = 0; i < instance->scene->influences.zone_count; i++)
    if (keel_zone_exists(world, instance->zones[i])) (void)keel_zone_destroy(world, instance->zones[i]);
  for (uint32_t i = 0; i < instance->scene->influences.fluid_count; i++)
    if (keel_fluid_exists(world, instance->fluids[i])) (void)keel_fluid_destroy(world, instance->fluids[i]);
}
