// A host with no physics.
#include "tire/garage.h"

#include <stdlib.h>
#include <string.h>

static Garage *enter(void *context) {
  Garage *garage = context;
  if (garage->meddle) garage->meddle(garage);
  return garage;
}

static CarWheel *find_wheel(Garage *garage, KeelTireWheelId id) {
  assert_holds(id.owner < garage->car_count && id.index < garage->cars[id.owner].wheel_count);
  return &garage->cars[id.owner].wheels[id.index];
}

static size_t get_wheels(void *context, uint64_t owner, KeelTireWheelDef *wheels, size_t capacity) {
  Garage *garage = enter(context);
  garage->calls.wheels++;
  const Car *car = &garage->cars[owner];
  for (size_t i = 0; i < car->wheel_count && i < capacity; i++) wheels[i] = car->wheels[i % CAR_WHEELS].def;
  return car->wheel_count;
}

static void get_poses(void *context, const KeelTireWheelId *wheels, size_t count, KeelTirePose *poses) {
  Garage *garage = enter(context);
  garage->calls.poses++;
  garage->calls.posed += count;
  for (size_t i = 0; i < count; i++) poses[i] = find_wheel(garage, wheels[i])->pose;
}

static void cast_rays(void *context, const KeelTireWheelId *wheels, size_t count, const KeelTireFan *fans,
                      const KeelTireRay *rays, KeelTireHit *hits) {
  Garage *garage = enter(context);
  garage->calls.casts++;
  uint32_t ray = 0;
  for (size_t i = 0; i < count; i++) {
    assert_int_equal(fans[i].first, ray);
    Vector hub = find_wheel(garage, wheels[i])->pose.position;
    for (; ray < fans[i].first + fans[i].count; ray++) {
      assert_at_most(distance(rays[ray].origin, hub), 0.5);
      ground_cast(&garage->ground, rays[ray], &hits[ray]);
      if (garage->forced_hit) hits[ray] = *garage->forced_hit;
    }
  }
  garage->calls.rays += ray;
}

static void get_loads(void *context, const KeelTireWheelId *wheels, size_t count, KeelTireLoad *loads) {
  Garage *garage = enter(context);
  garage->calls.loads++;
  for (size_t i = 0; i < count; i++) loads[i].ratio = find_wheel(garage, wheels[i])->ratio;
}

static void set_looks(void *context, const KeelTireWheelId *wheels, size_t count, const KeelTireLook *looks) {
  Garage *garage = enter(context);
  garage->calls.looks++;
  for (size_t i = 0; i < count; i++) {
    CarWheel *wheel = find_wheel(garage, wheels[i]);
    wheel->look = looks[i];
    wheel->times_told++;
  }
}

KeelTireHostDef garage_host_def(Garage *garage) {
  return (KeelTireHostDef){garage, get_wheels, get_poses, cast_rays, get_loads, set_looks};
}

Garage *open_garage(const KeelTireBudget *budget) {
  Garage *garage = calloc(1, sizeof *garage);
  if (!garage) abort();
  KeelTireHostDef def = garage_host_def(garage);
  garage->system = keel_tire_system_create(budget, NULL, NULL);
  garage->host = keel_tire_host_create(garage->system, &def);
  garage->ground = flat_ground();
  assert_holds(garage->host.value);
  return garage;
}

void close_garage(Garage *garage) {
  assert_ok(keel_tire_system_destroy(garage->system));
  free(garage);
}

void move_car(Car *car, Vector place) {
  for (int i = 0; i < CAR_WHEELS; i++)
    car->wheels[i].pose.position = add(place, vector(0, car->wheels[i].def.radius, 2 * i));
}

Car *build_car(Garage *garage, Vector place, size_t wheel_count) {
  assert_holds(garage->car_count < GARAGE_CARS);
  Car *car = &garage->cars[garage->car_count++];
  car->wheel_count = wheel_count;
  for (int i = 0; i < CAR_WHEELS; i++)
    car->wheels[i] = (CarWheel){.def = TRUCK_WHEEL, .pose.rotation = IDENTITY, .ratio = 1};
  move_car(car, place);
  return car;
}

Car *park_car(Garage *garage, Vector place, size_t wheel_count, const KeelTireProfile *profile) {
  KeelTireProfile standard = keel_tire_profile();
  KeelTiresDef def = keel_tires_def(garage->car_count);
  def.owner_host = garage->host;
  def.profile = profile ? profile : &standard;
  Car *car = build_car(garage, place, wheel_count);
  car->tires = keel_tires_create(garage->system, &def);
  assert_ok(keel_tires_resolve_wheels(garage->system, car->tires, NULL));
  return car;
}

void tick(Garage *garage, int ticks) {
  for (int i = 0; i < ticks; i++) assert_ok(keel_tire_system_tick(garage->system, (float)DT));
}

KeelTireWheel wheel_of(const Garage *garage, const Car *car, size_t index) {
  KeelTireWheel wheels[CAR_WHEELS];
  size_t count;
  assert_ok(keel_tires_get_wheels(garage->system, car->tires, wheels, CAR_WHEELS, &count));
  assert_holds(index < count);
  return wheels[index];
}

KeelTireUsage usage_of(const Garage *garage) {
  KeelTireUsage usage;
  assert_ok(keel_tire_system_get_usage(garage->system, &usage));
  return usage;
}

double deepest_dent(const KeelDentField *field) {
  double deepest = 0;
  for (int row = 0; row < KEEL_DENT_ROWS; row++)
    for (int column = 0; column < KEEL_DENT_TREAD_COLUMNS; column++)
      deepest = fmax(deepest, field->values[row][column]);
  return deepest;
}

void check_message(const KeelError *error, const char *word, Site site) {
  if (strstr(error->message, word)) return;
  print_error("%s said \"%s\", which does not name \"%s\"\n", site.expression, error->message, word);
  fail_at(site);
}
