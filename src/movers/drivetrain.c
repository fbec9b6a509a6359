// The engine, the gearbox and the brakes: what each wheel is asked to do in a step.
#include "movers/vehicle.h"

// Shares of the engine's most speed at which it changes up, off the throttle and at full throttle. It changes down when
// the lower gear would run at under CHANGE_DOWN of that.
static const float EARLY_CHANGE = 0.45f, LATE_CHANGE = 0.92f, CHANGE_DOWN = 0.8f;

static const float REVERSING_SPEED = 1; // m/s; any faster, and the opposite throttle brakes
static const float REVVING_RATE = 8;    // 1/s at which an engine that drives nothing follows the throttle

// Of a tyre's peak slip. Drive stops short of it, which leaves grip for steering.
static const float DRIVE_SLIP = 0.8f, BRAKE_SLIP = 1.2f;

static const float SAFE_FROM_PITCHING = 0.8f; // of the braking that would lift the trailing wheels

// Of a wheel's braking, in parts of its grip. So a wheel that is lifting passes on nothing, and comes down again.
static const float MOST_PASSED_ON = 3;

enum { LONGEST_TRAIN = 16 };

// The driven wheels taken together.
typedef struct Shaft {
  float shares;
  float spin;         // rad/s
  float rolling_spin; // the same if none slipped
  bool grounded;
} Shaft;

// Also sets the vehicle's speed, and gives wheels that land for the first time that of the ground.
static Shaft measure_wheels(State *state, uint32_t vehicle) {
  Wheels *wheels = &state->wheels;
  Running *running = &state->vehicles.running[vehicle];
  float speed = 0, grounded = 0;
  EACH_WHEEL (wheel, state, vehicle) {
    const Footprint *footprint = main_footprint(wheels, wheel);
    speed += footprint->rolls * footprint->velocity.x;
    grounded += footprint->rolls;
  }
  running->speed = snap(speed * inverse_above(grounded, 0));
  Shaft shaft = {0};
  EACH_WHEEL (wheel, state, vehicle) {
    const Fitting *fitting = &wheels->fitting[wheel];
    WheelMotion *motion = &wheels->motion[wheel];
    if (!running->landed && grounded > 0) motion->speed = motion->speed_before = running->speed;
    if (!fitting->drives) continue;
    shaft.shares += fitting->drive_share;
    shaft.spin += fitting->drive_share * motion->speed / fitting->radius;
    shaft.rolling_spin += fitting->drive_share * running->speed / fitting->radius;
  }
  running->landed |= grounded > 0;
  float mean = inverse_above(shaft.shares, 0);
  return (Shaft){shaft.shares, shaft.spin * mean, shaft.rolling_spin * mean, grounded > 0};
}

// The vehicle that this one is jointed to ahead of its centre of mass, or 0.
static uint32_t tower_of(const State *state, uint32_t body) {
  EACH_END (end, state, body) {
    const Mounts *mounts = &state->joints.mounts[end_joint(end)];
    uint32_t other = end_partner(&state->joints, end);
    if (joint_acts(&state->joints, end_joint(end)) && vehicle_of(state, other) &&
        (end % 2 ? mounts->position_b : mounts->position_a).z > state->bodies.extent[body].center_of_mass.z)
      return other;
  }
  return 0;
}

static bool is_automatic(const Chassis *chassis) { return !chassis->manual && chassis->driven; }

static bool opposes(float throttle, float speed) { return throttle * speed < -REVERSING_SPEED * absolute(throttle); }

// A vehicle with no driven wheel is a trailer, and brakes with whatever tows it. It judges the tower's throttle by its
// own speed, since another thread may be measuring the tower's.
static KeelControls controls_with_tower(const State *state, uint32_t body, float speed) {
  KeelControls controls = controls_of(state, body);
  for (int hop = 0; hop < LONGEST_TRAIN && !state->vehicles.chassis[vehicle_of(state, body)].driven; hop++) {
    body = tower_of(state, body);
    if (!body) break;
    KeelControls tower = controls_of(state, body);
    controls.brake = maximum(controls.brake, tower.brake);
    controls.handbrake = maximum(controls.handbrake, tower.handbrake);
    if (is_automatic(&state->vehicles.chassis[vehicle_of(state, body)]) && opposes(tower.throttle, speed))
      controls.brake = maximum(controls.brake, absolute(tower.throttle));
  }
  return controls;
}

// From the wheels to the engine; negative in reverse.
static float ratio_of(const KeelGearbox *gearbox, int32_t gear) {
  return gear > 0   ? gearbox->ratios[gear - 1] * gearbox->final_drive
         : gear < 0 ? -gearbox->reverse_ratio * gearbox->final_drive
                    : 0;
}

static int32_t forward_gear(const Chassis *chassis, int32_t gear, float throttle, float spin) {
  const KeelGearbox *gearbox = &chassis->gearbox;
  float change = chassis->engine.max_speed * (EARLY_CHANGE + (LATE_CHANGE - EARLY_CHANGE) * throttle);
  while (gear < (int32_t)gearbox->gear_count && spin * ratio_of(gearbox, gear) > change) gear++;
  while (gear > 1 && spin * ratio_of(gearbox, gear - 1) < CHANGE_DOWN * change) gear--;
  return gear;
}

// Picks a gear by the speed over the ground, which a spinning wheel cannot mislead.
static void change_gear(const Chassis *chassis, Running *running, const Shaft *shaft, KeelControls *controls) {
  float throttle = controls->throttle;
  if (opposes(throttle, running->speed) && throttle * (float)running->gear < 0) {
    controls->brake = maximum(controls->brake, absolute(throttle));
    controls->throttle = 0;
  } else if (throttle != 0 && throttle * (float)running->gear <= 0) {
    running->gear = throttle > 0 ? 1 : -1;
  }
  if (running->gear <= 0 || running->shift_left > 0 || !shaft->grounded) return;
  int32_t gear = forward_gear(chassis, running->gear, maximum(controls->throttle, 0), shaft->rolling_spin);
  if (gear > running->gear) running->shift_left = chassis->gearbox.shift_time;
  running->gear = gear;
}

static float torque_at(const KeelEngine *engine, float speed) {
  float place = clamp(speed / engine->max_speed, 0, 1) * (KEEL_TORQUE_POINTS - 1);
  int below = (int)minimum(place, KEEL_TORQUE_POINTS - 2);
  return engine->torque *
         (engine->curve[below] + (engine->curve[below + 1] - engine->curve[below]) * (place - (float)below));
}

// At the wheels: the torque that drives them, the one that holds them back, and how much more spin the engine allows.
typedef struct Output {
  float drive, drag, spare_spin;
} Output;

// Below its idle speed the clutch slips, so the engine never stalls and pulls from a standstill.
static Output run_engine(const Chassis *chassis, Running *running, const Shaft *shaft, float throttle, float time) {
  const KeelEngine *engine = &chassis->engine;
  float ratio = running->shift_left > 0 || !chassis->driven ? 0 : ratio_of(&chassis->gearbox, running->gear);
  float geared = shaft->spin * ratio_of(&chassis->gearbox, running->gear);
  running->shift_left = maximum(running->shift_left - time, 0);
  running->engine_load = ratio != 0 ? throttle : 0;
  float range = engine->max_speed - engine->idle_speed;
  if (ratio == 0) {
    float wanted = running->gear ? maximum(geared, engine->idle_speed) : engine->idle_speed + throttle * range;
    running->engine_speed += (wanted - running->engine_speed) * minimum(REVVING_RATE * time, 1);
    return (Output){0};
  }
  running->engine_speed = maximum(geared, engine->idle_speed + 0.25f * throttle * range);
  float drag = engine->braking * engine->torque * maximum(geared - engine->idle_speed, 0) / range;
  return (Output){throttle * torque_at(engine, running->engine_speed) * ratio,
                  throttle > 0 ? 0 : drag * absolute(ratio), (engine->max_speed - geared) / ratio};
}

// The most of its brakes that a tall, short vehicle may use without going over its leading wheels.
static float safe_brake(const State *state, uint32_t vehicle) {
  const Chassis *chassis = &state->vehicles.chassis[vehicle];
  float speed = state->vehicles.running[vehicle].speed, lead = 0, brakes = 0;
  if (!chassis->anti_lock || !chassis->driven || absolute(speed) < REVERSING_SPEED) return 1;
  Vec3 center = state->bodies.extent[chassis->body].center_of_mass;
  EACH_WHEEL (wheel, state, vehicle) {
    const Fitting *fitting = &state->wheels.fitting[wheel];
    lead = maximum(lead, speed > 0 ? fitting->position.z - center.z : center.z - fitting->position.z);
    brakes += fitting->brake_torque / fitting->radius;
  }
  float weight = state->bodies.mass[chassis->body].mass * length(state->bodies.field[chassis->body].acceleration);
  float safe = SAFE_FROM_PITCHING * weight * lead, pitching = brakes * (center.y - chassis->ground_height);
  return safe > 0 && safe < pitching ? safe / pitching : 1;
}

static void ask_wheel(Wheels *wheels, uint32_t wheel, const Chassis *chassis, KeelControls controls, Output output,
                      float shares) {
  const Fitting *fitting = &wheels->fitting[wheel];
  const Footprint *footprint = main_footprint(wheels, wheel);
  Effort *effort = &wheels->effort[wheel];
  float leverage = 1 / fitting->radius, share = fitting->drives ? fitting->drive_share * inverse_above(shares, 0) : 0;
  bool grounded = footprint->rolls > 0;
  // In the air, the same resistance stands in for that of the bearing.
  float load = footprint->force.z > 0 ? footprint->force.z : fitting->resting_load;
  float rolling = (wheels->carcass[wheel].rolling + footprint->rolling_resistance * leverage) * load;
  float peak = kl_peak_slip(fitting, footprint->friction, load);
  effort->drive = snap(output.drive * share * leverage);
  effort->top_speed = snap(wheels->motion[wheel].speed + output.spare_spin * fitting->radius);
  effort->brake = controls.brake * fitting->brake_torque * leverage;
  effort->hold = snap(rolling + (controls.handbrake * fitting->handbrake_torque + output.drag * share) * leverage);
  effort->drive_slip = chassis->traction_control && grounded ? DRIVE_SLIP * peak : ANY_SLIP;
  effort->brake_slip = chassis->anti_lock && grounded ? BRAKE_SLIP * peak : ANY_SLIP;
}

static float grip_of(const Wheels *wheels, uint32_t wheel) {
  const Footprint *footprint = main_footprint(wheels, wheel);
  return footprint->rolls * footprint->friction * footprint->force.z;
}

// How much harder a wheel could be braked, if it is braked at all.
static float spare_grip(const Wheels *wheels, uint32_t wheel) {
  float brake = wheels->effort[wheel].brake;
  return brake > 0 ? maximum(grip_of(wheels, wheel) - brake, 0) : 0;
}

// Brakes are biased for going forward, so in reverse the strong ones are on the light wheels. This passes what those
// cannot use to the wheels that have grip to spare.
static void balance_brakes(State *state, uint32_t vehicle) {
  Wheels *wheels = &state->wheels;
  float unused = 0, spare = 0;
  EACH_WHEEL (wheel, state, vehicle) {
    float grip = grip_of(wheels, wheel);
    unused += clamp(wheels->effort[wheel].brake - grip, 0, MOST_PASSED_ON * grip);
    spare += spare_grip(wheels, wheel);
  }
  float share = minimum(unused * inverse_above(spare, 0), 1);
  EACH_WHEEL (wheel, state, vehicle) wheels->effort[wheel].brake += share * spare_grip(wheels, wheel);
}

void kl_run_drivetrain(State *state, uint32_t vehicle) {
  const Chassis *chassis = &state->vehicles.chassis[vehicle];
  Running *running = &state->vehicles.running[vehicle];
  Shaft shaft = measure_wheels(state, vehicle);
  KeelControls controls = controls_with_tower(state, chassis->body, running->speed);
  if (is_automatic(chassis)) change_gear(chassis, running, &shaft, &controls);
  // The brake overrules the throttle.
  Output output =
      run_engine(chassis, running, &shaft, absolute(controls.throttle) * (1 - controls.brake), step_time(state));
  if (controls.brake > 0) controls.brake = minimum(controls.brake, safe_brake(state, vehicle));
  EACH_WHEEL (wheel, state, vehicle) ask_wheel(&state->wheels, wheel, chassis, controls, output, shaft.shares);
  if (chassis->anti_lock && controls.brake > 0 && running->speed < 0) balance_brakes(state, vehicle);
}
