// Times the tyre component on fleets of rising size under one budget, and then deforming a mesh.
#include "stage.h"
#include "timing.h"

#include <keel/keel.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SETTLING_FRAMES = 60, FRAMES = 201, FIELD_SIDE = 129 };
enum { MESH_AROUND = 128, MESH_ACROSS = 32, VERTICES = MESH_AROUND * MESH_ACROSS };

// Keel's own host, with a clock around its rays.
static KeelTireHostDef vehicle_host;
static double ray_time;

static void cast_timed_rays(void *context, const KeelTireWheelId *wheels, size_t count, const KeelTireFan *fans,
                            const KeelTireRay *rays, KeelTireHit *hits) {
  double start = wall_microseconds();
  vehicle_host.cast_rays(context, wheels, count, fans, rays, hits);
  ray_time = wall_microseconds() - start;
}

// A slab for the whole fleet, and on it a patch of bumps 32 m square, where the camera is.
static void lay_ground(KeelWorld *world) {
  add_slab(world, 4000);
  static float heights[FIELD_SIDE * FIELD_SIDE];
  for (uint32_t i = 0; i < FIELD_SIDE * FIELD_SIDE; i++)
    heights[i] = 0.01f + 0.05f * (float)(i * i * 2654435761u >> 24) / 256;
  KeelAsset *field = keel_height_field_create(
      &(KeelHeightFieldDef){.heights = heights, .columns = FIELD_SIDE, .rows = FIELD_SIDE, .spacing = 0.25f}, NULL,
      NULL);
  KeelBodyDef def = keel_body_def();
  def.type = KEEL_STATIC;
  def.position = (KeelPos){-5, 0, -5};
  keel_body_add_asset(world, keel_body_create(world, &def), field, (KeelVec3){1, 1, 1}, NULL);
  keel_asset_release(field);
}

// The fleet fills a square from its corner outwards, so the camera has the same neighbours whatever its size.
static KeelBody add_car(KeelWorld *world, int number) {
  int ring = (int)sqrt(number), along = number - ring * ring;
  KeelBodyDef def = keel_body_def();
  def.position = (KeelPos){3.5 * fmin(along, ring), 1, 6 * fmin(2 * ring - along, ring)};
  KeelBody car = keel_body_create(world, &def);
  keel_body_add_box(world, car, (KeelVec3){1.6f, 0.4f, 4}, NULL);
  keel_body_set_mass(world, car, 1500);
  KeelWheelDef wheels[4];
  for (int i = 0; i < 4; i++) {
    wheels[i] = keel_wheel_def((KeelVec3){i % 2 ? 0.8f : -0.8f, -0.55f, i / 2 ? 1.4f : -1.4f});
    wheels[i].drive = true;
  }
  KeelVehicleDef vehicle = keel_vehicle_def(wheels, 4);
  keel_vehicle_create(world, car, &vehicle);
  keel_body_set_controls(world, car, (KeelControls){.throttle = 0.1f});
  return car;
}

static void time_fleet(int cars, KeelDentField *sample) {
  KeelWorld *world = make_world(true);
  lay_ground(world);
  KeelTireSystem *system = keel_tire_system_create(NULL, NULL, NULL);
  KeelTireHostDef host = vehicle_host = keel_vehicle_tire_host(world);
  host.cast_rays = cast_timed_rays;
  KeelTireProfile profile = keel_tire_profile();
  KeelTiresDef def = {.owner_host = keel_tire_host_create(system, &host), .profile = &profile};
  KeelBody first = {0};
  for (int i = 0; i < cars; i++) {
    def.owner = add_car(world, i).value;
    keel_tires_create(system, &def);
    if (!i) first.value = def.owner;
  }

  double refreshes[FRAMES], ranks[FRAMES], ticks[FRAMES], rays[FRAMES];
  for (int frame = -SETTLING_FRAMES; frame < FRAMES; frame++) {
    keel_world_step(world);
    KeelBodyState state;
    keel_body_get_state(world, first, &state);
    KeelTireViewer camera = {{state.position.x + 1.75, 1.5, state.position.z + 2}, 1};
    // The first query after a step brings the world's trees up to date, whoever asks it.
    double start = wall_microseconds();
    keel_world_test_ray(world, (KeelRay){camera.position, {0, 1, 0}}, NULL, &(bool){false});
    double refreshed = wall_microseconds();
    keel_tire_system_rank(system, &camera, 1);
    double ranked = wall_microseconds();
    keel_tire_system_tick(system, 1.0f / 60);
    if (frame < 0) continue;
    ticks[frame] = wall_microseconds() - ranked - ray_time;
    refreshes[frame] = refreshed - start, ranks[frame] = ranked - refreshed, rays[frame] = ray_time;
  }
  KeelTireUsage usage;
  keel_tire_system_get_usage(system, &usage);
  printf("| %d | %u | %u | %.0f | %.0f | %.0f | %.0f |\n", cars, usage.deformers, usage.rays, median(ticks, FRAMES),
         median(rays, FRAMES), median(ranks, FRAMES), median(refreshes, FRAMES));
  if (usage.deformers) *sample = keel_tire_system_get_deformer(system, 0)->field;
  keel_tire_system_destroy(system);
  keel_world_destroy(world);
}

static void time_mesh(const KeelDentField *field) {
  static KeelVec3 round[2][VERTICES], deformed[2][VERTICES];
  for (int i = 0; i < VERTICES; i++) {
    float around = 6.2831853f * (float)(i - i % MESH_ACROSS) / (float)VERTICES;
    float across = 3.1415927f * (float)(i % MESH_ACROSS) / (MESH_ACROSS - 1);
    float radius = field->rim_radius + (field->radius - field->rim_radius) * sinf(across);
    round[0][i] = (KeelVec3){field->width / 2 * cosf(across), radius * cosf(around), radius * sinf(around)};
    round[1][i] = (KeelVec3){cosf(across), sinf(across) * cosf(around), sinf(across) * sinf(around)};
  }
  KeelTireMeshDef mesh = keel_tire_mesh_def();
  mesh.vertex_count = VERTICES;
  mesh.positions = round[0], mesh.normals = round[1];
  mesh.deformed_positions = deformed[0], mesh.deformed_normals = deformed[1];
  double times[FRAMES];
  for (int frame = 0; frame < FRAMES; frame++) {
    mesh.rotation = (KeelQuat){sinf((float)frame), 0, 0, cosf((float)frame)};
    double start = wall_microseconds();
    keel_tire_deform_mesh(field, &mesh, NULL);
    times[frame] = wall_microseconds() - start;
  }
  printf("\n%d vertices with normals, on a dent of %u rows: %.1f us\n", VERTICES, field->end_row - field->first_row,
         median(times, FRAMES));
}

int main(void) {
  static KeelDentField sample;
  puts("| Vehicles | Deformers | Rays | Tick, us | Its rays, us | Ranking, us | First query, us |");
  puts("|---|---|---|---|---|---|---|");
  for (int cars = 10; cars <= 10000; cars *= 10) time_fleet(cars, &sample);
  time_mesh(&sample);
  return 0;
}
