// A truck over stones, and a digest of how its tyres deform.
#include "scenario/scenario.h"

#include <string.h>

enum { WHEELS = 4, FRAMES = 120, VERTICES = 256 };

// A whole number of 1/1024ths.
static float roll_exactly(Dice *dice, int low, int high) { return (float)roll_integer(dice, low, high) / 1024; }

static KeelBody build(KeelWorld *world, Dice *dice) {
  KeelBodyDef def = keel_body_def();
  def.type = KEEL_STATIC;
  def.position.y = -0.5;
  keel_body_add_box(world, keel_body_create(world, &def), (KeelVec3){40, 1, 40}, NULL);
  for (int i = 0; i < 40; i++) {
    def.position = (KeelPos){i % 2 ? 0.75 : -0.75, 0, 0.25 * i};
    def.rotation = roll_rotation(dice);
    keel_body_add_box(world, keel_body_create(world, &def), (KeelVec3){0.125f, 0.125f, 0.25f}, NULL);
  }
  def = keel_body_def();
  def.position.y = 1;
  KeelBody truck = keel_body_create(world, &def);
  keel_body_add_box(world, truck, (KeelVec3){1.5f, 0.25f, 4}, NULL);
  KeelWheelDef wheels[WHEELS];
  for (int i = 0; i < WHEELS; i++) {
    wheels[i] = keel_wheel_def((KeelVec3){i % 2 ? 0.75f : -0.75f, -0.5f, i < 2 ? 1.5f : -1.5f});
    wheels[i].drive = true;
  }
  KeelVehicleDef vehicle = keel_vehicle_def(wheels, WHEELS);
  keel_vehicle_create(world, truck, &vehicle);
  keel_body_set_controls(world, truck, (KeelControls){.throttle = 0.75f});
  return truck;
}

static uint64_t digest_mesh(const KeelDentField *field, Dice *dice, uint64_t hash) {
  float vectors[2][3 * VERTICES];
  for (int i = 0; i < 3 * VERTICES; i++) {
    vectors[0][i] = roll_exactly(dice, -300, 300);
    vectors[1][i] = roll_exactly(dice, -1024, 1024);
  }
  KeelTireMeshDef mesh = {VERTICES, vectors[0], vectors[1], vectors[0], vectors[1], 12, 12, roll_rotation(dice), 1};
  keel_tire_deform_mesh(field, &mesh, NULL);
  uint64_t words[sizeof vectors / sizeof(uint64_t)];
  memcpy(words, vectors, sizeof words);
  for (size_t i = 0; i < sizeof words / sizeof *words; i++) hash = scramble(hash ^ words[i]);
  return hash;
}

uint64_t scenario_tires_hash(const KeelWorldDef *def) {
  Dice dice = {6};
  KeelWorld *world = keel_world_create(def, NULL);
  KeelTireSystem *system = keel_tire_system_create(NULL, NULL, NULL);
  KeelTireHostDef host = keel_vehicle_tire_host(world);
  KeelTireProfile profile = keel_tire_profile();
  KeelTiresDef tires = {.owner_host = keel_tire_host_create(system, &host), .profile = &profile};
  tires.owner = build(world, &dice).value;
  keel_tires_create(system, &tires);
  uint64_t hash = 0;
  for (int frame = 0; frame < FRAMES; frame++) {
    keel_world_step(world);
    keel_tire_system_rank(system, &(KeelTireViewer){{0, 1, -0.25 * frame}, 1}, 1);
    keel_tire_system_tick(system, 0.015625f);
    const KeelTireDeformer *deformer;
    for (size_t i = 0; (deformer = keel_tire_system_get_deformer(system, i)); i++)
      hash = digest_mesh(&deformer->field, &dice, hash);
  }
  keel_tire_system_destroy(system);
  keel_world_destroy(world);
  return hash;
}
