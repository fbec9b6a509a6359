// The scenario's characters, riders and cars.
#include "scenario/parts.h"

// Characters by a step, on rough ground, on a carousel that has a rider, and in the ship.
void build_walkers(Scenario *scenario) {
  KeelWorld *world = scenario->world;
  create_box(scenario, body_at(KEEL_STATIC, -58 * METRE, 150, 0), 2 * METRE, 300, 4 * METRE);
  KeelBodyDef def = body_at(KEEL_KINEMATIC, -60 * METRE, 100, 20 * METRE);
  def.angular_velocity.y = 1;
  scenario->carousel = create_box(scenario, def, 6 * METRE, 200, 6 * METRE);
  scenario->balloon = create_box(scenario, body_at(KEEL_DYNAMIC, -62 * METRE, 500, 20 * METRE), 400, 400, 400);
  CALL(scenario,
       keel_body_set_movement_parent(world, scenario->carousel, &(KeelMovementParentDef){KEEL_INHERIT_PARENT}));
  CALL(scenario, keel_body_ride(world, scenario->balloon, scenario->carousel));
  static const KeelPos feet[SCENARIO_WALKERS] = {{-60, 0, 0}, {0.5, 1.25, -36.5}, {-59, 0.1875, 20}, {2, 0, -2}};
  for (int i = 0; i < SCENARIO_WALKERS; i++) {
    def = keel_body_def();
    def.position = feet[i];
    if (i == SCENARIO_WALKERS - 1) def.frame = scenario->hold;
    scenario->walkers[i] = create_body(scenario, def);
    KeelShape capsule;
    CREATE(scenario, capsule, keel_character_create(world, scenario->walkers[i], NULL, NULL));
  }
}

void move_walkers(Scenario *scenario) {
  KeelWorld *world = scenario->world;
  for (int i = 0; i < SCENARIO_WALKERS; i++) {
    KeelBody walker = scenario->walkers[i];
    KeelVec3 velocity = exact_vector(3 * METRE, 0, scenario->step * 10 - 300);
    CALL(scenario, keel_character_walk(world, walker, velocity));
    CALL(scenario, keel_character_face(world, walker, velocity));
    CALL(scenario, keel_character_crouch(world, walker, scenario->step / 8 % 4 == i));
    if (scenario->step == 60 - 12 * i) CALL(scenario, keel_character_jump(world, walker, 1.5f));
  }
  KeelSeat seat = {scenario->balloon, {0, 0.25f, 0}, identity};
  if (scenario->step == 50) CALL(scenario, keel_character_sit(world, scenario->walkers[2], &seat));
  if (scenario->step == 58) CALL(scenario, keel_character_leave_seat(world, scenario->walkers[2], NULL));
  if (scenario->step == 66) CALL(scenario, keel_body_ride(world, scenario->balloon, (KeelBody){0}));
}

// Small cars: on rough ground, two on the deck, one that drives onto the barge, and one in the ship.
void build_cars(Scenario *scenario) {
  static const KeelPos places[SCENARIO_CARS] = {
      {3, 1.75, -39}, {28.5, 1.5, -1}, {31, 1.5, -1}, {60, 0.75, 57.5}, {4, 0.5, -4}};
  for (int car = 0; car < SCENARIO_CARS; car++) {
    KeelBodyDef body = keel_body_def();
    body.position = places[car];
    body.velocity.z = car;
    if (car == SCENARIO_CARS - 1) body.frame = scenario->hold;
    scenario->cars[car] = create_box(scenario, body, 500, 200, METRE);
    KeelWheelDef wheels[6];
    for (int i = 0; i < 6; i++) {
      wheels[i] = keel_wheel_def(exact_vector(i % 2 ? 400 : -400, -200, 512 - i / 2 * 512));
      wheels[i].radius = 0.25f, wheels[i].width = wheels[i].travel = 0.125f;
      wheels[i].steer = i < 2, wheels[i].drive = i >= car % 2 * 2;
    }
    KeelVehicleDef def = keel_vehicle_def(wheels, car % 2 ? 4 : 6);
    def.axle_lock = exact(car * 256), def.center_lock = exact(car % 3 * 512);
    def.anti_lock = def.traction_control = car != 2;
    CALL(scenario, keel_vehicle_create(scenario->world, scenario->cars[car], &def));
  }
}

void drive_cars(Scenario *scenario) {
  KeelWorld *world = scenario->world;
  for (int car = 0; car < SCENARIO_CARS; car++) {
    int phase = (scenario->step / 16 + car) % 4;
    KeelControls controls = {phase == 2 ? -1 : 1, phase == 1 ? 1 : 0, exact((scenario->step - 30) * 8 * car),
                             phase == 3 ? 1 : 0};
    if (controls.steer > 1) controls.steer = 1;
    CALL(scenario, keel_body_set_controls(world, scenario->cars[car], controls));
  }
  if (scenario->step == 20) CALL(scenario, keel_vehicle_set_pressure(world, scenario->cars[0], 1, 0));
  if (scenario->step == 44) CALL(scenario, keel_vehicle_set_gear(world, scenario->cars[3], 3));
  if (scenario->step == 64) CALL(scenario, keel_vehicle_destroy(world, scenario->cars[1]));
}
