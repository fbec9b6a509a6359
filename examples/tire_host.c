// Tyres that deform with no Keel world. The whole "engine" is one wheel that is pushed over a log on a flat road.
#include <keel/tire.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

#define RADIUS 0.5f
#define RIM 0.29f
#define LOG_RADIUS 0.09 // it lies along X, half sunk, at z = 0

typedef struct Engine {
  KeelPos hub;  // of a round tyre that just touches the ground
  float load;   // over the nominal load
  float offset; // at which to draw the wheel
} Engine;

static size_t get_wheels(void *context, uint64_t owner, KeelTireWheelDef *wheels, size_t capacity) {
  (void)context, (void)owner, (void)capacity;
  wheels[0] = (KeelTireWheelDef){.radius = RADIUS, .width = 0.3f, .rim_radius = RIM};
  return 1;
}

static void get_poses(void *context, const KeelTireWheelId *wheels, size_t count, KeelTirePose *poses) {
  (void)wheels;
  for (size_t i = 0; i < count; i++) poses[i].position = ((Engine *)context)->hub;
}

static void get_loads(void *context, const KeelTireWheelId *wheels, size_t count, KeelTireLoad *loads) {
  (void)wheels;
  for (size_t i = 0; i < count; i++) loads[i].ratio = ((Engine *)context)->load;
}

static void set_looks(void *context, const KeelTireWheelId *wheels, size_t count, const KeelTireLook *looks) {
  (void)wheels;
  for (size_t i = 0; i < count; i++) ((Engine *)context)->offset = looks[i].offset;
}

static void cast_rays(void *context, const KeelTireWheelId *wheels, size_t count, const KeelTireFan *fans,
                      const KeelTireRay *rays, KeelTireHit *hits) {
  (void)context, (void)wheels;
  for (uint32_t i = 0; i < fans[count - 1].first + fans[count - 1].count; i++) {
    double y = rays[i].origin.y, z = rays[i].origin.z, dy = rays[i].travel.y, dz = rays[i].travel.z;
    if (y + dy < 0) hits[i] = (KeelTireHit){(float)(-y / dy), {0, 1, 0}};
    double a = dy * dy + dz * dz, b = y * dy + z * dz, c = y * y + z * z - LOG_RADIUS * LOG_RADIUS;
    double t = b * b > a * c ? (-b - sqrt(b * b - a * c)) / a : -1;
    if (t >= 0 && t < hits[i].fraction)
      hits[i] = (KeelTireHit){(float)t, {0, (float)(y + t * dy), (float)(z + t * dz)}};
  }
}

// The whole "renderer": the lower half of the wheel from the side, in characters of 15 by 30 mm.
static void draw(const Engine *engine, const KeelDentField *field) {
  enum { POINTS = 720, LINES = 19, COLUMNS = 72 };
  KeelVec3 points[POINTS];
  for (int i = 0; i < POINTS; i++) {
    float radius = i % 2 ? RIM : RADIUS, angle = 6.2831853f * (float)i / (float)POINTS;
    points[i] = (KeelVec3){0, radius * cosf(angle), radius * sinf(angle)};
  }
  KeelTireMeshDef mesh = keel_tire_mesh_def();
  mesh.vertex_count = POINTS;
  mesh.positions = mesh.deformed_positions = points;
  keel_tire_deform_mesh(field, &mesh, NULL);

  char screen[LINES][COLUMNS];
  memset(screen, ' ', sizeof screen);
  for (int i = 0; i < POINTS; i++) {
    long line = lround((engine->hub.y + engine->offset + points[i].y) / 0.03);
    if (line >= 0 && line < LINES) screen[line][lround(points[i].z / 0.015) + COLUMNS / 2] = i % 2 ? '.' : '#';
  }
  for (int line = LINES; line--;) printf("%.*s\n", COLUMNS, screen[line]);
  printf("at z = %.2f m, sunk by %.0f mm\n\n", engine->hub.z, -1000 * engine->offset);
}

int main(void) {
  Engine engine = {0};
  KeelTireSystem *system = keel_tire_system_create(NULL, NULL, NULL);
  KeelTireHostDef host = {&engine, get_wheels, get_poses, cast_rays, get_loads, set_looks};
  KeelTireProfile profile = keel_tire_profile();
  profile.resting_deflection = 0.05f;
  KeelTiresDef def = keel_tires_def(1);
  def.owner_host = keel_tire_host_create(system, &host);
  def.profile = &profile;
  KeelTires tires = keel_tires_create(system, &def);

  KeelTireViewer camera = {.position = {3, 1, 0}, .zoom = 1};
  KeelStatus status = KEEL_OK;
  for (int frame = 0; frame <= 120 && status == KEEL_OK; frame++) {
    double z = (frame - 120) / 80.0, reach = RADIUS + LOG_RADIUS;
    engine.hub = (KeelPos){0, sqrt(fmax(reach * reach - z * z, RADIUS * RADIUS)), z};
    engine.load = engine.hub.y > RADIUS ? 2.5f : 1;

    status = keel_tire_system_rank(system, &camera, 1);
    if (status == KEEL_OK) status = keel_tire_system_tick(system, 1.0f / 60);
    const KeelTireDeformer *deformer = keel_tires_get_deformer(system, tires, 0);
    if (frame == 40 || frame == 120) draw(&engine, deformer ? &deformer->field : NULL);
  }
  if (status != KEEL_OK) (void)fprintf(stderr, "%s\n", keel_tire_system_error(system)->message);
  keel_tire_system_destroy(system);
  return status != KEEL_OK;
}
