// Times a reconciliation of 15 ticks in worlds of rising size, beside a client's ordinary tick; then a ray into the
// past.
//
// A tenth of the bodies move. The player's car is among them, and the server nudges it so that each state is a
// surprise.
#include "stage.h"
#include "timing.h"

#include <keel/keel.h>

#include <stdio.h>
#include <stdlib.h>

enum { LEAD = 15, ROUNDS = 101, BUDGET = 1100, RAYS = 2000 };

typedef struct Field {
  KeelWorld *world;
  KeelBody car;
  KeelCopyPlace *movers;
  size_t mover_count;
} Field;

static KeelBody add_car(KeelWorld *world) {
  KeelBodyDef def = keel_body_def();
  def.position = (KeelPos){-3, 0.9, 0};
  KeelBody car = keel_body_create(world, &def);
  keel_body_add_box(world, car, (KeelVec3){1.5f, 0.5f, 4}, NULL);
  KeelWheelDef wheels[4];
  for (int i = 0; i < 4; i++) {
    wheels[i] = keel_wheel_def((KeelVec3){i % 2 ? 0.9f : -0.9f, -0.55f, i < 2 ? 1.4f : -1.4f});
    wheels[i].drive = true;
  }
  KeelVehicleDef vehicle = keel_vehicle_def(wheels, 4);
  keel_vehicle_create(world, car, &vehicle);
  keel_body_set_controls(world, car, (KeelControls){.throttle = 0.3f});
  return car;
}

// Cubes 3 m apart, in rows beside the car's road. Every tenth drifts along above the others.
static Field make_field(size_t count, KeelRole role) {
  Field field = {make_world(true), .movers = calloc(count / 10 + 1, sizeof(KeelCopyPlace))};
  add_slab(field.world, 8000);
  field.car = add_car(field.world);
  keel_body_set_role(field.world, field.car, role, 0);
  for (size_t i = 0; i < count; i++) {
    bool moves = i % 10 == 0;
    size_t row = i / 101;
    KeelBodyDef def = keel_body_def();
    def.position = (KeelPos){3.0 * (double)row, moves ? 2 : 0.5, 3.0 * (double)(i % 101)};
    def.use_gravity = !moves, def.velocity.z = moves ? 2 : 0;
    KeelBody cube = keel_body_create(field.world, &def);
    keel_body_add_box(field.world, cube, (KeelVec3){1, 1, 1}, NULL);
    keel_body_set_role(field.world, cube, role, 0);
    if (moves)
      field.movers[field.mover_count++] = (KeelCopyPlace){cube, .position = def.position, def.rotation, def.velocity};
    else
      keel_body_sleep(field.world, cube);
  }
  return field;
}

static void free_field(Field field) {
  keel_world_destroy(field.world);
  free(field.movers);
}

static void tick_client(const Field *client) {
  for (size_t i = 0; i < client->mover_count; i++) client->movers[i].position.z += 2.0 / 60;
  keel_world_place_copies(client->world, client->movers, client->mover_count);
  keel_world_step(client->world);
}

static double time_rays(const Field *server, double steps_ago) {
  KeelQueryDef def = keel_query_def();
  def.steps_ago = steps_ago;
  KeelHit hit;
  keel_world_cast_ray(server->world, (KeelRay){0}, &def, &hit); // the first brings the trees up to date
  double start = processor_microseconds();
  for (int i = 0; i < RAYS; i++)
    keel_world_cast_ray(server->world, (KeelRay){{-5, 2, 20 + 0.1 * i}, {30, -1, 10}}, &def, &hit);
  return (processor_microseconds() - start) / (double)RAYS;
}

static void measure(size_t count) {
  Field server = make_field(count, KEEL_AUTHORITY), client = make_field(count, KEEL_CLIENT);
  double ticks[3][ROUNDS], replays[ROUNDS], packs[ROUNDS];
  keel_world_keep_history(server.world, 30);
  for (int step = 0; step < 60; step++) keel_world_step(server.world);
  for (int step = 0; step < 60 + LEAD; step++) tick_client(&client);
  for (int round = 0; round < ROUNDS; round++) {
    keel_body_add_force(server.world, server.car, (KeelVec3){0, 0, 0.1f}, KEEL_VELOCITY_CHANGE);
    for (int step = 0; step < 3; step++) {
      keel_world_step(server.world);
      double start = processor_microseconds();
      tick_client(&client);
      ticks[step][round] = processor_microseconds() - start;
    }
    size_t size;
    double start = processor_microseconds();
    const uint8_t *bytes = keel_world_pack_prediction(server.world, &server.car, 1, BUDGET, &size);
    packs[round] = processor_microseconds() - start;
    start = processor_microseconds();
    keel_world_confirm(client.world, bytes, size);
    for (KeelReplay tick; keel_world_replay(client.world, &tick);) continue;
    replays[round] = processor_microseconds() - start;
  }
  KeelPrediction prediction;
  keel_world_get_prediction(client.world, &prediction);
  if (prediction.replayed_steps != (uint64_t)ROUNDS * LEAD) printf("Not every state was replayed.\n");
  printf("%8zu %10u %12.0f %12.0f %12.0f %10.1f %10.2f %10.2f\n", count, prediction.bodies, median(replays, ROUNDS),
         median(ticks[0], ROUNDS), median(ticks[2], ROUNDS), median(packs, ROUNDS), time_rays(&server, 0),
         time_rays(&server, 12.5));
  free_field(server);
  free_field(client);
}

int main(void) {
  printf("%8s %10s %12s %12s %12s %10s %10s %10s\n", "bodies", "predicted", "replay, us", "next tick", "later tick",
         "pack, us", "ray, us", "past ray");
  for (size_t count = 1000; count <= 100000; count *= 10) measure(count);
  return 0;
}
