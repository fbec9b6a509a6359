// Turning the steered wheels.
#include "movers/vehicle.h"

static const float SLOWEST_ASSISTED = 2; // m/s

// Above this speed it straightens rear wheels that steer, and has done so at twice this. They would throw the tail out.
static const float FASTEST_REAR_STEERING = 4; // m/s

// The most slip angle, in peak slips. The peak is that of the mean wheel, and a driven one needs more to turn as hard.
static const float PAST_PEAK = 1.4f;

// Of the sideways force that would tip a rigid vehicle. The rest is for its lean.
static const float SAFE_FROM_TIPPING = 0.92f;

// Steered wheels that trail turn it tighter than they point. So they get at most the first share of the angle that
// would be safe if no tyre slipped, and at most the second times the share of the safe rate of turn that is left.
static const float TRAILING_MARGIN = 0.7f, TRAILING_CATCH = 3;

// The assist lets go of the turn as the inner wheels' share of the load falls from this to nothing.
static const float LIGHT_SIDE = 0.04f;

// The share of the leading wheels' slip that is taken away for each peak slip by which the others pass their own.
static const float CATCHING = 1.5f;

// It begins to hold back a turn that is this many times as fast as grip could keep up, which is how a spin starts.
static const float FASTEST_YAW = 1.5f;

// Some wheels taken as one. Each is a sum, weighted by load.
typedef struct Axle {
  float load, along, across, friction, peak_slip;
} Axle;

typedef struct Stance {
  Axle leading, trailing;
  float side_load[2]; // on the wheels toward -X and +X
  float yaw;          // toward +X, in parts of the rate that grip could keep up
} Stance;

static Stance measure_stance(const State *state, uint32_t vehicle) {
  const Chassis *chassis = &state->vehicles.chassis[vehicle];
  Stance stance = {0};
  EACH_WHEEL (wheel, state, vehicle) {
    const Fitting *fitting = &state->wheels.fitting[wheel];
    const Footprint *footprint = main_footprint(&state->wheels, wheel);
    Axle *axle = fitting->steers && fitting->position.z > chassis->pivot_z ? &stance.leading : &stance.trailing;
    float load = footprint->force.z * footprint->rolls;
    axle->load += load;
    axle->along += load * footprint->velocity.x;
    axle->across += load * footprint->velocity.y;
    axle->friction += load * footprint->friction;
    axle->peak_slip += load * kl_peak_slip(fitting, footprint->friction, load);
    if (fitting->mate) stance.side_load[fitting->position.x > chassis->pivot_x] += load;
  }
  const Attitude *attitude = &state->bodies.attitude[chassis->body];
  float momentum = state->bodies.mass[chassis->body].mass * state->vehicles.running[vehicle].speed;
  stance.yaw = unrotate(attitude->rotation, attitude->spin).y * momentum *
               inverse_above(stance.leading.friction + stance.trailing.friction, 0);
  return stance;
}

// The sine of the angle from its heading to its path.
static float slip_of(Axle axle) { return axle.across * inverse_above(length(vec3(axle.along, axle.across, 0)), 0); }

static float center_height(const State *state, const Chassis *chassis) {
  return state->bodies.extent[chassis->body].center_of_mass.y - chassis->ground_height;
}

// The share of their peak slip at which the leading tyres pull as hard as is safe. It inverts the solver's curve.
static float safe_share(const State *state, const Chassis *chassis, Axle leading) {
  float safe = SAFE_FROM_TIPPING * chassis->half_track * leading.load,
        tipping = center_height(state, chassis) * leading.friction;
  float bend = PEAK_SLIP_RATIO * tipping - (PEAK_SLIP_RATIO - 1) * safe;
  return safe > 0 && safe < PAST_PEAK * bend ? safe / bend : PAST_PEAK;
}

// The share of its slip that a turn toward `way`, 1 or -1, may keep. It is less while the tail is swinging out or the
// inner wheels are lifting, and negative where it is to steer the other way.
static float turn_share(const Stance *stance, float way) {
  float swing = -way * slip_of(stance->trailing) * stance->trailing.load * inverse_above(stance->trailing.peak_slip, 0);
  float paired = stance->side_load[0] + stance->side_load[1];
  float inner = paired > 0 ? stance->side_load[way > 0] / paired : 1;
  float steady = 1 - maximum(CATCHING * (swing - 1), way * stance->yaw - FASTEST_YAW);
  return clamp(minimum(steady, inner / LIGHT_SIDE), -1, 1);
}

// Where the steered wheels trail, as in reverse, their slip tells little of the turn to come. So a vehicle that would
// tip before it slid is held to the angle whose circle it can follow at this speed.
static float limit_trailing(const State *state, uint32_t vehicle, const Stance *stance, float wanted) {
  const Chassis *chassis = &state->vehicles.chassis[vehicle];
  float speed = state->vehicles.running[vehicle].speed, height = center_height(state, chassis);
  float safe = SAFE_FROM_TIPPING * chassis->half_track * (stance->leading.load + stance->trailing.load);
  float tipping = height * (stance->leading.friction + stance->trailing.friction);
  if (absolute(speed) <= SLOWEST_ASSISTED || safe <= 0 || safe >= tipping) return wanted;
  float share = clamp(TRAILING_CATCH * (1 - absolute(stance->yaw) * tipping / safe), 0, TRAILING_MARGIN);
  float most = share * chassis->wheelbase * safe / (height * state->bodies.mass[chassis->body].mass * speed * speed);
  return clamp(wanted, -most, most);
}

// Keeps the leading wheels within a slip angle of the way that they are going. More would turn it no tighter.
static float assist(const State *state, uint32_t vehicle, float wanted) {
  Stance stance = measure_stance(state, vehicle);
  Axle leading = stance.leading;
  if (leading.along <= SLOWEST_ASSISTED * leading.load) return limit_trailing(state, vehicle, &stance, wanted);
  float allowed = leading.peak_slip / leading.load * safe_share(state, &state->vehicles.chassis[vehicle], leading);
  float path = state->vehicles.running[vehicle].steer_angle + slip_of(leading);
  return clamp(wanted, path - allowed * turn_share(&stance, -1), path + allowed * turn_share(&stance, 1));
}

// Each axle points at the centre of the turn, which is abreast of the pivot.
static void aim_wheels(State *state, uint32_t vehicle, float angle) {
  const Chassis *chassis = &state->vehicles.chassis[vehicle];
  Vec3 straight = vec3(0, 0, 1), lead = rotate(normalize(small_rotation(vec3(0, angle, 0))), straight);
  float curvature = lead.x * inverse_above(lead.z * chassis->wheelbase, 1e-6f);
  float speed = chassis->steering_assist && chassis->leading ? state->vehicles.running[vehicle].speed : 0;
  float rear_share = clamp(2 - speed / FASTEST_REAR_STEERING, 0, 1);
  EACH_WHEEL (wheel, state, vehicle) {
    const Fitting *fitting = &state->wheels.fitting[wheel];
    Vec3 heading = fitting->steers ? lead : straight;
    if (fitting->steers && curvature != 0) {
      float inward = chassis->steering.ackermann * (fitting->position.x - chassis->pivot_x);
      heading = vec3(curvature * (fitting->position.z - chassis->pivot_z), 0, maximum(1 - curvature * inward, 0.01f));
      if (fitting->position.z < chassis->pivot_z) heading.x *= rear_share;
      heading = scale(heading, 1 / length(heading));
    }
    state->wheels.effort[wheel].heading_x = snap(heading.x);
    state->wheels.effort[wheel].heading_z = heading.z;
  }
}

void kl_steer(State *state, uint32_t vehicle) {
  const Chassis *chassis = &state->vehicles.chassis[vehicle];
  float *angle = &state->vehicles.running[vehicle].steer_angle, most = chassis->steering.max_angle;
  KeelControls controls = controls_of(state, chassis->body);
  float wanted = most * controls.steer;
  if (chassis->steering_assist && controls.handbrake == 0) wanted = assist(state, vehicle, wanted);
  float reach = most * step_time(state) / maximum(chassis->steering.time, 1e-9f);
  *angle = snap(clamp(clamp(wanted, *angle - reach, *angle + reach), -most, most));
  aim_wheels(state, vehicle, *angle);
}
