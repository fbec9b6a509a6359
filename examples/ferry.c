// Plays scenes/ferry.json, in which a truck drives up the ramp of a moving ferry, parks for the crossing, and lets air
// out of its tyres for the rocky track on the far shore. The tyre component presses a tread onto the rocks.
#include <keel/scene.h>

#include <math.h>
#include <stdio.h>

enum { STEPS = 3000, STEPS_PER_LINE = 200, TREAD_POINTS = 64 };

static KeelTires add_tires(KeelTireSystem *system, const KeelWorld *world, KeelBody truck) {
  KeelTireHostDef host = keel_vehicle_tire_host(world);
  KeelTireProfile profile = keel_tire_profile();
  KeelTiresDef def = keel_tires_def(truck.value);
  def.owner_host = keel_tire_host_create(system, &host);
  def.profile = &profile;
  return keel_tires_create(system, &def);
}

// Deforms a ring around the middle of the tread, as a renderer would a whole mesh, and finds its deepest dent.
static float deepest_dent(const KeelTireDeformer *deformer, float radius) {
  KeelVec3 ring[TREAD_POINTS];
  for (int i = 0; i < TREAD_POINTS; i++) {
    float angle = 6.2831853f * (float)i / (float)TREAD_POINTS;
    ring[i] = (KeelVec3){0, radius * cosf(angle), radius * sinf(angle)};
  }
  KeelTireMeshDef mesh = keel_tire_mesh_def();
  mesh.vertex_count = TREAD_POINTS;
  mesh.positions = mesh.deformed_positions = ring;
  keel_tire_deform_mesh(deformer ? &deformer->field : NULL, &mesh, NULL);
  float dent = 0;
  for (int i = 0; i < TREAD_POINTS; i++) dent = fmaxf(dent, radius - hypotf(ring[i].y, ring[i].z));
  return dent;
}

static void report(const KeelInstance *instance, const KeelWorld *world, KeelBody truck,
                   const KeelTireDeformer *deformer) {
  KeelVehicleState vehicle;
  KeelWheelDef def;
  KeelWheelState wheel;
  keel_vehicle_get_state(world, truck, &vehicle);
  keel_vehicle_get_wheel_defs(world, truck, &def, 1, NULL);
  keel_vehicle_get_wheels(world, truck, &wheel, 1, NULL);
  static const char *const grounds[] = {"quay", "ferry", "shore", "track"};
  const char *ground = "air";
  for (int i = 0; i < 4; i++)
    if (keel_instance_find(instance, grounds[i]).value == wheel.ground.value) ground = grounds[i];
  printf("%6.1f  %-6s %6.1f %6.0f %7.1f %7.0f\n", (double)keel_world_step_count(world) / 60, ground, vehicle.speed,
         def.tire.pressure / 1000, wheel.load / 1000, 1000 * deepest_dent(deformer, def.radius));
}

static bool play(KeelWorld *world, KeelInstance *instance, KeelTireSystem *system, KeelError *error) {
  KeelBody truck = keel_instance_find(instance, "truck");
  if (!keel_vehicle_exists(world, truck)) {
    *error = (KeelError){KEEL_INVALID_HANDLE, "the scene has no vehicle named \"truck\""};
    return false;
  }
  KeelTires tires = add_tires(system, world, truck);
  puts("     s  on        m/s    kPa      kN dent mm");
  for (uint64_t step = 0; step < STEPS; step++) {
    if (keel_instance_act(instance, step, error) != KEEL_OK) return false;
    if (keel_world_step(world) != KEEL_OK) {
      *error = *keel_world_error(world);
      return false;
    }
    KeelBodyState state;
    keel_body_get_world_state(world, truck, &state);
    KeelTireViewer camera = {.position = {state.position.x - 3, state.position.y, state.position.z}, .zoom = 1};
    keel_tire_system_rank(system, &camera, 1);
    keel_tire_system_tick(system, 1.0f / 60);
    if (step % STEPS_PER_LINE == STEPS_PER_LINE - 1)
      report(instance, world, truck, keel_tires_get_deformer(system, tires, 0));
  }
  return true;
}

int main(int count, char **arguments) {
  KeelError error;
  KeelScene *scene = keel_scene_load(count > 1 ? arguments[1] : "examples/scenes/ferry.json", &error);
  KeelWorldDef def = keel_scene_world_def(scene);
  KeelWorld *world = scene ? keel_world_create(&def, &error) : NULL;
  KeelInstance *instance = world ? keel_instance_create(world, scene, &error) : NULL;
  KeelTireSystem *system = instance ? keel_tire_system_create(NULL, NULL, &error) : NULL;

  bool done = system && play(world, instance, system, &error);
  if (!done) (void)fprintf(stderr, "%s\n", error.message);

  keel_tire_system_destroy(system);
  keel_instance_destroy(instance);
  keel_world_destroy(world);
  keel_scene_destroy(scene);
  return !done;
}
