// The limit and the motor of one measure: from where it stands, the impulse that they give in a substep.
#pragma once

#include "solver/joint.h"

// One measure, with the joint's locks held. `halting` is the impulse that would stop it.
typedef struct Freedom {
  Real value, yield, mass, halting;
} Freedom;

// The shares that a spring gives of the impulse that would reach its speed, and of the one that would reach its
// position.
typedef struct Softness {
  Real firmness, pull;
} Softness;

// Both arguments are in units of the substep and the mass. A spring is explicit, and so keeps its energy, until it
// nears the stiffness of a lock. There it takes on a lock's damping, and becomes one.
INLINE Softness soften(Real stiffness, Real damping) {
  const float lock_damping = JOINT_FIRMNESS / (1 - JOINT_FIRMNESS), lock_stiffness = lock_damping * JOINT_RECOVERY;
  Real share = minimum(stiffness * (1 / lock_stiffness), splat(1));
  damping = minimum(damping + lock_damping * share * share, splat(1e9f));
  Real part = 1.0f / (1.0f + damping);
  return (Softness){damping * part, lock_stiffness * share * part};
}

// The small term keeps an infinite stiffness or damping from meeting a zero.
INLINE Softness soften_in(Real stiffness, Real damping, Real yield, float time) {
  return soften(stiffness * (yield * (time * time) + 1e-37f), damping * (yield * time + 1e-37f));
}

INLINE Mask is_infinite(Real value) { return value > 3e38f; }

// The impulse of the lower bound, which `gap` is the height above. A hard stop lets the gap close in this substep.
INLINE Real stop(Softness softness, Mask hard, Mask closed, Real gap, Real halting, Real mass, float time) {
  Real speed = minimum(gap * (1 / time), splat(1e9f));
  Real pressed = softness.firmness * halting - mass * maximum(softness.pull * speed, splat(-FASTEST_JOINT_RECOVERY));
  return choose((gap <= 0.0f) | closed, pressed, choose(hard, halting - mass * speed, splat(-3e38f)));
}

// What the limit adds to the motor's impulse. A hard stop bounds their sum, so no motor can press into it.
INLINE Real limit_impulse(const Drive *drive, Softness softness, Freedom freedom, Real motor, float time) {
  Mask hard = is_infinite(drive->limit.z), closed = drive->limit.x == drive->limit.y;
  Real halting = freedom.halting - only(~hard, motor), given = only(hard, motor);
  Real low = stop(softness, hard, closed, freedom.value - drive->limit.x, halting, freedom.mass, time);
  Real high = -stop(softness, hard, closed, drive->limit.y - freedom.value, -halting, freedom.mass, time);
  return maximum(low - given, splat(0)) + minimum(high - given, splat(0));
}

INLINE Real motor_impulse(const Drive *drive, Freedom freedom, float time, Real *running) {
  Mask servo = is_infinite(drive->motor.z);
  Softness softness = soften_in(drive->motor.z, only(~servo, drive->motor.w),
                                choose(drive->acceleration > 0.0f, splat(1), freedom.yield), time);
  Real error = drive->motor.x - freedom.value, speed = drive->motor.y;
  Real pull = softness.pull * error * (1 / time), paced = softness.firmness * speed;
  Real wanted =
      softness.firmness * freedom.halting + freedom.mass * choose(servo, clamp(pull, -paced, paced), pull + paced);
  Real urge = choose(servo, absolute(error) - 1e-3f, drive->motor.w); // a servo stops running when it arrives
  *running = maximum(*running, minimum(minimum(drive->max_force, absolute(speed)), urge));
  return clamp(wanted, -drive->max_force * time, drive->max_force * time);
}

INLINE Real push_drive(Drive *drive, Freedom freedom, float time, Real *running) {
  Softness softness = soften_in(drive->limit.z, drive->limit.w, freedom.yield, time);
  Mask hard = is_infinite(drive->limit.z);
  Real motor = splat(0), limit = limit_impulse(drive, softness, freedom, motor, time);
  Mask driven = drive->max_force > 0.0f;
  if (any(driven)) {
    Freedom sprung = freedom; // a motor has to work against a soft limit
    sprung.halting -= only(~hard, limit);
    motor = motor_impulse(drive, sprung, time, running);
    limit = limit_impulse(drive, softness, freedom, motor, time);
  }
  // Only what a stop gave beyond cancelling the motor can be taken back.
  Real sum = motor + limit;
  drive->stopped += only(hard & (sum * limit > 0.0f), choose(absolute(sum) < absolute(limit), sum, limit));
  return only(drive->used, sum);
}

// A hard stop that pushed in this step brings its measure to rest, and may take back as much as it gave.
INLINE Real finish_drive(const Drive *drive, Freedom freedom) {
  Real given = drive->stopped;
  return only(drive->used & (given != 0.0f),
              choose(given > 0.0f, maximum(freedom.halting, -given), minimum(freedom.halting, -given)));
}
