// Differentials that lock or slip. An open one needs nothing, since each wheel then takes its share of the torque.
#include "math/scalar.h"
#include "solver/batch.h"

// The most force that it passes on, in resting loads.
static float capacity(float lock) { return lock < 1 ? lock / (1 - lock) : 1e6f; }

// The speed that it would have after one more substep of the same forces.
static float coming_speed(const WheelMotion *motion) { return 2 * motion->speed - motion->speed_before; }

static uint32_t driven_mate(const Wheels *wheels, uint32_t wheel) {
  uint32_t mate = wheels->fitting[wheel].mate;
  return wheels->fitting[mate].drives ? mate : wheel;
}

static void lock_axle(Wheels *wheels, uint32_t wheel, uint32_t mate, float lock, float rate) {
  const Fitting *own = &wheels->fitting[wheel], *other = &wheels->fitting[mate];
  WheelMotion *motion = wheels->motion;
  float mass = 1 / (1 / own->mass + 1 / other->mass), most = capacity(lock) * own->resting_load;
  float wanted =
      motion[wheel].axle_transfer + mass * rate * (coming_speed(&motion[mate]) - coming_speed(&motion[wheel]));
  motion[wheel].axle_transfer = snap(clamp(wanted, -most, most));
  motion[mate].axle_transfer = 0 - motion[wheel].axle_transfer;
}

// Brings each axle toward the mean of them all. The forces are scaled back together, so that they still cancel.
static void lock_center(State *state, uint32_t vehicle, float lock, float rate) {
  Wheels *wheels = &state->wheels;
  WheelMotion *motion = wheels->motion;
  float mass = 0, momentum = 0, strain = 1;
  EACH_WHEEL (wheel, state, vehicle) {
    if (!wheels->fitting[wheel].drives) continue;
    mass += wheels->fitting[wheel].mass;
    momentum += wheels->fitting[wheel].mass *
                (coming_speed(&motion[wheel]) + coming_speed(&motion[driven_mate(wheels, wheel)])) / 2;
  }
  EACH_WHEEL (wheel, state, vehicle) {
    const Fitting *fitting = &wheels->fitting[wheel];
    if (!fitting->drives) continue;
    float axle = (coming_speed(&motion[wheel]) + coming_speed(&motion[driven_mate(wheels, wheel)])) / 2;
    motion[wheel].center_transfer += fitting->mass * rate * (momentum / mass - axle);
    strain = maximum(strain, absolute(motion[wheel].center_transfer) / (capacity(lock) * fitting->resting_load));
  }
  EACH_WHEEL (wheel, state, vehicle) motion[wheel].center_transfer = snap(motion[wheel].center_transfer / strain);
}

void kl_turn_differentials(State *state, uint32_t vehicle, float substep_time) {
  const Chassis *chassis = &state->vehicles.chassis[vehicle];
  Wheels *wheels = &state->wheels;
  if (chassis->center_lock > 0) lock_center(state, vehicle, chassis->center_lock, 1 / substep_time);
  EACH_WHEEL (wheel, state, vehicle) {
    uint32_t mate = driven_mate(wheels, wheel);
    if (wheels->fitting[wheel].drives && wheels->fitting[mate].index > wheels->fitting[wheel].index)
      lock_axle(wheels, wheel, mate, chassis->axle_lock, 1 / substep_time);
    wheels->motion[wheel].transfer = wheels->motion[wheel].axle_transfer + wheels->motion[wheel].center_transfer;
  }
}
