// Vehicles for tests, and readings of them.
#include "cars.h"

static const double DROP = 0.55; // from the body's origin to its wheels

Car car_of(double mass, double radius, double track, double wheelbase, int axles) {
  Car car = {.mass = mass,
             .size = {track - 0.3, 0.5, wheelbase + 1.2},
             .body = keel_body_def(),
             .count = 2 * (size_t)axles,
             .def = keel_vehicle_def(NULL, 0)};
  car.body.position.y = DROP + radius;
  for (int axle = 0; axle < axles; axle++) {
    for (int side = 0; side < 2; side++) {
      KeelWheelDef *wheel = &car.wheels[2 * axle + side];
      *wheel =
          keel_wheel_def(vec3((side - 0.5) * track, -DROP, axles > 1 ? wheelbase * (0.5 - axle / (axles - 1.0)) : 0));
      wheel->radius = (float)radius;
      wheel->steer = axle == 0;
      wheel->drive = true;
    }
  }
  return car;
}

Car usual_car(void) { return car_of(2500, 0.35, 1.8, 2.8, 2); }

Car model_car(int model) {
  describe_case("model %d", model);
  if (model < 2) return model ? usual_car() : car_of(700, 0.28, 1.7, 2.2, 2);
  Car car = model == 2 ? car_of(9000, 0.5, 2.2, 4, 2) : car_of(24000, 0.55, 2.4, 5, 4);
  for (size_t i = 0; i < car.count; i++) {
    car.wheels[i].width = 0.335f;
    car.wheels[i].tire.pressure = 650000;
    car.wheels[i].steer = i < car.count / 2;
  }
  return car;
}

Car turned_car(Car car, KeelQuat rotation) {
  car.body.position = rotate(rotation, car.body.position);
  car.body.rotation = compose(rotation, car.body.rotation);
  return car;
}

KeelBody build_car(KeelWorld *world, const Car *car) {
  KeelBody body = make_body(world, &car->body, (Solid){KEEL_BOX, car->size});
  assert_ok(keel_body_set_mass(world, body, (float)car->mass));
  assert_ok(keel_body_set_center_of_mass(world, body, narrow(car->center_of_mass)));
  KeelVehicleDef def = car->def;
  def.wheels = car->wheels;
  def.wheel_count = car->count;
  assert_ok(keel_vehicle_create(world, body, &def));
  return body;
}

KeelBody park_car(KeelWorld *world, const Car *car) {
  KeelBody body = build_car(world, car);
  hold_controls(world, body, (KeelControls){.brake = 1}, SETTLING);
  return body;
}

KeelWorld *make_road(double friction) {
  KeelWorld *world = make_world();
  set_surface(world, place_as(world, KEEL_STATIC, box(4000, 2, 4000), vector(0, -1, 0)), friction, 0);
  return world;
}

void hold_controls(KeelWorld *world, KeelBody car, KeelControls controls, int steps) {
  assert_ok(keel_body_set_controls(world, car, controls));
  run(world, steps);
}

KeelWheelState wheel_of(const KeelWorld *world, KeelBody car, size_t wheel) {
  KeelWheelState wheels[MOST_WHEELS];
  size_t count = 0;
  assert_ok(keel_vehicle_get_wheels(world, car, wheels, MOST_WHEELS, &count));
  assert_holds(wheel < count);
  return wheels[wheel];
}

KeelVehicleState running_of(const KeelWorld *world, KeelBody car) {
  KeelVehicleState state;
  assert_ok(keel_vehicle_get_state(world, car, &state));
  return state;
}

double total_load_of(const KeelWorld *world, KeelBody car) {
  size_t count = 0;
  assert_ok(keel_vehicle_get_wheels(world, car, NULL, 0, &count));
  double load = 0;
  for (size_t i = 0; i < count; i++) load += wheel_of(world, car, i).load;
  return load;
}
