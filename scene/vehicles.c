// Builds a scene's vehicles in a world, and carries out the actions on their wheels.
#include "instance.h"

const char *kl_build_vehicle(const KeelInstance *instance, KeelBody handle, const SceneBody *body) {
  if (body->vehicle == NOT_FOUND) return NULL;
  const SceneVehicle *vehicle = &instance->scene->vehicles[body->vehicle];
  KeelVehicleDef def = vehicle->def;
  def.wheels = instance->scene->wheels + vehicle->first_wheel;
  return keel_vehicle_create(instance->world, handle, &def) == KEEL_OK ? NULL : ".vehicle";
}

KeelStatus kl_set_pressures(KeelWorld *world, KeelBody body, const SceneAction *action) {
  if (action->wheel != NOT_FOUND) return keel_vehicle_set_pressure(world, body, action->wheel, action->number);
  size_t count = 1; // if it is no longer a vehicle, the first call says so
  (void)keel_vehicle_get_wheel_defs(world, body, NULL, 0, &count);
  KeelStatus status = KEEL_OK;
  for (size_t i = 0; i < count && status == KEEL_OK; i++)
    status = keel_vehicle_set_pressure(world, body, i, action->number);
  return status;
}
