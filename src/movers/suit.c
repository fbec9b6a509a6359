// Working out the settings that suit a vehicle's mass and the places of its wheels.
#include "movers/vehicle.h"

static const float SAG = 1.0f / 3;         // of the travel, at rest
static const float LEAST_SAG = 0.01f;      // in radii, so that a wheel with no travel has a finite spring
static const float RIDE_DAMPING = 0.6f;    // of critical
static const float LEAN = 0.05f;           // rad on the suspension, in a turn at 1 g
static const float WHEEL_MASS = 0.03f;     // at the tread, in parts of the mass that the wheel bears
static const float LIGHTEST_WHEEL = 1e-3f; // likewise, whatever is asked for
static const float BRAKING = 1.5f;         // g, with grip to spare
static const float FIRST_GEAR_PULL = 0.7f; // g
static const float TOP_SPEED = 50;         // m/s

// With softer tyres and a stiffer bar at the steered end, it runs wide at the limit instead of spinning.
static const float STEERED_CORNERING = 15, FIXED_CORNERING = 21;
static const float STEERED_BAR = 1.1f, FIXED_BAR = 0.9f;

typedef struct Build {
  KeelWheelDef *wheels;
  uint32_t count;
  Vec3 center; // of mass
  float gravity, weight;
  float height;                // of that centre over the ground
  Vec3 middle, spread;         // of the wheels' places: their mean, and their mean square about it
  float load[KEEL_MAX_WHEELS]; // at rest
} Build;

static void suit(float *setting, float value) { *setting = snap(*setting == KEEL_SUITED ? value : *setting); }

static float sag_of(const KeelWheelDef *wheel) { return maximum(SAG * wheel->travel, LEAST_SAG * wheel->radius); }

static void measure_wheels(Build *build) {
  float share = 1 / (float)build->count, ground = 0;
  for (uint32_t i = 0; i < build->count; i++) {
    const KeelWheelDef *wheel = &build->wheels[i];
    build->middle = add_scaled(build->middle, wheel->position, share);
    ground += (wheel->position.y + SAG * wheel->travel - wheel->radius) * share;
  }
  for (uint32_t i = 0; i < build->count; i++) {
    Vec3 offset = sub(build->wheels[i].position, build->middle);
    build->spread = add_scaled(build->spread, multiply(offset, offset), share);
  }
  build->height = build->center.y - ground;
}

// How much more than the mean each wheel bears for each metre along one axis, so that the weight is balanced.
// Where the wheels cannot balance it, something else must, such as a trailer's hitch.
static float load_slope(const Build *build, int axis) {
  float offset = component(sub(build->center, build->middle), axis), farthest = 0;
  for (uint32_t i = 0; i < build->count; i++)
    farthest = maximum(farthest, offset * component(sub(build->wheels[i].position, build->middle), axis));
  return offset * offset < farthest ? offset * inverse_above(component(build->spread, axis), 1e-8f) : 0;
}

static void share_weight(Build *build) {
  Vec3 slope = vec3(load_slope(build, 0), 0, load_slope(build, 2));
  float sum = 0;
  for (uint32_t i = 0; i < build->count; i++)
    sum += build->load[i] = maximum(1 + dot(slope, sub(build->wheels[i].position, build->middle)), 0.2f);
  for (uint32_t i = 0; i < build->count; i++) build->load[i] *= build->weight / sum;
}

// The stiffness of the bars, in parts of the springs', that holds its lean to LEAN.
static float bar_share(const Build *build, const KeelWheelDef *wheel) {
  float lean = build->height * sag_of(wheel) * inverse_above(build->spread.x, 1e-8f);
  return clamp((lean / LEAN - 1) / 2, 0.15f, 2);
}

static void suit_wheel(const Build *build, KeelWheelDef *wheel, float load, bool all_steer) {
  float mass = load / build->gravity;
  suit(&wheel->tire.rim_radius, 0.6f * wheel->radius);
  suit(&wheel->tire.cornering,
       wheel->steer && wheel->position.z > build->middle.z ? STEERED_CORNERING : FIXED_CORNERING);
  suit(&wheel->stiffness, load / sag_of(wheel));
  suit(&wheel->damping, 2 * RIDE_DAMPING * square_root(wheel->stiffness) * square_root(mass));
  suit(&wheel->anti_roll, wheel->stiffness * bar_share(build, wheel) * (wheel->steer ? STEERED_BAR : FIXED_BAR));
  suit(&wheel->inertia, WHEEL_MASS * mass * wheel->radius * wheel->radius);
  suit(&wheel->drive_share, load / build->weight);
  // Braking throws load forward, and the brakes go with it.
  float thrown = build->height * (wheel->position.z - build->middle.z) * inverse_above(build->spread.z, 1e-8f);
  float torque = BRAKING * load * wheel->radius;
  suit(&wheel->brake_torque, torque * (1 + clamp(thrown, -0.4f, 0.7f)));
  suit(&wheel->handbrake_torque, wheel->steer && !all_steer ? 0 : torque);
}

static void suit_drivetrain(const Build *build, KeelVehicleDef *def) {
  float radius = 0, driven = 0;
  for (uint32_t i = 0; i < build->count; i++)
    if (build->wheels[i].drive) radius += build->wheels[i].radius, driven++;
  radius = driven > 0 ? radius / driven : build->wheels[0].radius;
  KeelGearbox *gearbox = &def->gearbox;
  suit(&gearbox->final_drive, def->engine.max_speed * radius / (TOP_SPEED * gearbox->ratios[gearbox->gear_count - 1]));
  suit(&def->engine.torque, FIRST_GEAR_PULL * build->weight * radius / (gearbox->ratios[0] * gearbox->final_drive));
}

// It turns about the middle of the wheels that do not steer or, if all do, of them all.
static void place_pivot(Chassis *chassis, const Build *build, uint32_t steered) {
  float sum = 0;
  for (uint32_t i = 0; i < build->count; i++) sum += build->wheels[i].steer ? 0 : build->wheels[i].position.z;
  chassis->pivot_x = snap(build->middle.x);
  chassis->pivot_z = snap(steered < build->count ? sum / (float)(build->count - steered) : build->middle.z);
  for (uint32_t i = 0; i < build->count; i++) {
    const KeelWheelDef *wheel = &build->wheels[i];
    if (wheel->steer) chassis->wheelbase = maximum(chassis->wheelbase, absolute(wheel->position.z - chassis->pivot_z));
    chassis->driven += wheel->drive;
    chassis->leading += wheel->steer && wheel->position.z > chassis->pivot_z;
  }
  // The mean serves for three wheels, which tip sooner than their widest axle says.
  for (uint32_t i = 0; i < build->count; i++)
    chassis->half_track += absolute(build->wheels[i].position.x - build->middle.x) * build->load[i] / build->weight;
  chassis->ground_height = snap(build->center.y - build->height);
}

// The wheel that is nearest to this one's mirror image, if that is across from it.
static uint32_t nearest_mirrored(const State *state, uint32_t vehicle, uint32_t wheel) {
  const Fitting *fittings = state->wheels.fitting, *own = &fittings[wheel];
  float middle = state->vehicles.chassis[vehicle].pivot_x, least = own->radius;
  Vec3 image = vec3(2 * middle - own->position.x, own->position.y, own->position.z);
  uint32_t nearest = 0;
  EACH_WHEEL (other, state, vehicle) {
    float distance = length(sub(fittings[other].position, image));
    if (distance < least) least = distance, nearest = other;
  }
  return nearest == wheel ? 0 : nearest;
}

static void pair_wheels(State *state, uint32_t vehicle) {
  EACH_WHEEL (wheel, state, vehicle) {
    uint32_t mate = nearest_mirrored(state, vehicle, wheel);
    state->wheels.fitting[wheel].mate = mate && nearest_mirrored(state, vehicle, mate) == wheel ? mate : 0;
  }
}

static void fit_wheel(Wheels *wheels, uint32_t wheel, const KeelWheelDef *def, float load) {
  Fitting *fitting = &wheels->fitting[wheel];
  *fitting =
      (Fitting){.vehicle = fitting->vehicle,
                .index = fitting->index,
                .next = fitting->next,
                .position = snap3(def->position),
                .width = def->width,
                .stiffness = def->stiffness,
                .damping = def->damping,
                .anti_roll = def->anti_roll,
                .travel = snap(def->travel),
                .radius = def->radius,
                .mass = maximum(def->inertia / (def->radius * def->radius), LIGHTEST_WHEEL * load / STANDARD_GRAVITY),
                .resting_load = load,
                .load_sensitivity = snap(def->tire.load_sensitivity),
                .pressure = snap(def->tire.pressure),
                .rim_radius = def->tire.rim_radius,
                .friction = snap(def->tire.friction),
                .cornering = def->tire.cornering,
                .inertia = def->inertia,
                .drive_share = def->drive_share,
                .brake_torque = def->brake_torque,
                .handbrake_torque = def->handbrake_torque,
                .steers = def->steer,
                .drives = def->drive};
  wheels->carcass[wheel] = kl_carcass(fitting);
  WheelMotion *motion = &wheels->motion[wheel];
  motion->compression = minimum(motion->compression, fitting->travel);
  motion->transfer = motion->axle_transfer = motion->center_transfer = 0;
}

void kl_fit_vehicle(State *state, uint32_t vehicle, KeelVehicleDef *def, KeelWheelDef *wheels) {
  Chassis *chassis = &state->vehicles.chassis[vehicle];
  const Bodies *bodies = &state->bodies;
  uint32_t body = chassis->body, steered = 0;
  // Weak gravity is no reason for weak springs, since the vehicle may yet be driven into more.
  float gravity = length(state->spaces.ambience[bodies->links[body].space].gravity);
  gravity = maximum(gravity * absolute(bodies->settings[body].gravity_factor), STANDARD_GRAVITY);
  Build build = {.wheels = wheels,
                 .count = chassis->wheel_count,
                 .center = bodies->extent[body].center_of_mass,
                 .gravity = gravity,
                 .weight = bodies->mass[body].mass * gravity};
  measure_wheels(&build);
  share_weight(&build);
  for (uint32_t i = 0; i < build.count; i++) steered += wheels[i].steer;
  for (uint32_t i = 0; i < build.count; i++) suit_wheel(&build, &wheels[i], build.load[i], steered == build.count);
  suit_drivetrain(&build, def);

  for (uint32_t gear = def->gearbox.gear_count; gear < KEEL_MAX_GEARS; gear++) def->gearbox.ratios[gear] = 0;
  *chassis = (Chassis){.filter = def->filter,
                       .body = body,
                       .first_wheel = chassis->first_wheel,
                       .wheel_count = build.count,
                       .manual = def->manual,
                       .anti_lock = def->anti_lock,
                       .traction_control = def->traction_control,
                       .steering_assist = def->steering_assist,
                       .engine = def->engine,
                       .gearbox = def->gearbox,
                       .steering = def->steering,
                       .axle_lock = snap(def->axle_lock),
                       .center_lock = snap(def->center_lock)};
  place_pivot(chassis, &build, steered);
  EACH_WHEEL (wheel, state, vehicle) {
    uint32_t index = state->wheels.fitting[wheel].index;
    fit_wheel(&state->wheels, wheel, &wheels[index], build.load[index]);
  }
  pair_wheels(state, vehicle);
}
