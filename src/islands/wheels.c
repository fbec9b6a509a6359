// What wheels add to islands: they join a vehicle to what it stands on, and may keep it awake.
#include "islands/wheels.h"

#include "math/scalar.h"

static const float STILL_TREAD = 0.05f;    // m/s
static const float STILL_STEERING = 1e-3f; // rad
static const float STEADY = 0.005f;        // m/s^2

bool kl_vehicle_is_busy(const State *state, uint32_t vehicle) {
  const Chassis *chassis = &state->vehicles.chassis[vehicle];
  const Running *running = &state->vehicles.running[vehicle];
  KeelControls controls = controls_of(state, chassis->body);
  if (chassis->driven && controls.throttle != 0 && controls.brake < 1) return true;
  if (absolute(running->steer_angle - controls.steer * chassis->steering.max_angle) > STILL_STEERING) return true;
  EACH_WHEEL (wheel, state, vehicle)
    if (absolute(state->wheels.motion[wheel].speed) > STILL_TREAD) return true;
  return false;
}

// Its velocity at the end of the step differs from its mean through it by half of what it gained.
bool kl_vehicle_is_bobbing(const State *state, uint32_t body) {
  const Bodies *bodies = &state->bodies;
  KeelPos mean = pos_scale(pos_sub(bodies->center[body], bodies->earlier[body].position), state->globals.rate);
  return 2 * length(pos_between(mean, bodies->velocity[body])) > STEADY * step_time(state);
}

void kl_still_vehicle(State *state, uint32_t vehicle) {
  Running *running = &state->vehicles.running[vehicle];
  running->speed = running->engine_load = 0;
  running->engine_speed = state->vehicles.chassis[vehicle].engine.idle_speed;
  EACH_WHEEL (wheel, state, vehicle) {
    state->wheels.motion[wheel].speed = state->wheels.motion[wheel].speed_before = 0;
    state->wheels.effort[wheel].drive = 0;
    EACH_PRINT (print, wheel) {
      print_footprint(&state->wheels, print)->velocity = zero3();
      print_footprint(&state->wheels, print)->skid = 0;
    }
  }
}
