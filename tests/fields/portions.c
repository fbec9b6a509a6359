// The submerged volume and its centroid, against sums over a fine grid that share no code with the engine.
#include "stage.h"
#include "support/assets.h"

static bool solid_holds(Solid solid, Vector p) {
  Vector half = scale(solid.size, 0.5);
  if (solid.kind == KEEL_CYLINDER) return hypot(p.x, p.z) <= half.x && fabs(p.y) <= half.y;
  if (solid.kind == KEEL_SPHERE || solid.kind == KEEL_CAPSULE)
    return length(vector(p.x, fmax(fabs(p.y) - (half.y - half.x), 0), p.z)) <= half.x;
  return fabs(p.x) <= half.x && fabs(p.y) <= half.y && fabs(p.z) <= half.z;
}

static bool fluid_holds(const KeelFluidDef *fluid, Vector point) {
  Vector p = unrotate(fluid->rotation, subtract(point, fluid->position));
  if (fluid->kind == KEEL_FLUID_SPHERE) return length(p) < fluid->radius;
  double rise = 0;
  for (const KeelWave *wave = fluid->waves; wave < fluid->waves + fluid->wave_count; wave++)
    rise += wave->amplitude * sin(2 * PI * dot(unit(widen(wave->direction)), p) / wave->length + wave->phase);
  if (fluid->kind == KEEL_FLUID_OCEAN) return p.y < rise;
  Vector half = scale(widen(fluid->size), 0.5);
  return fabs(p.x) < half.x && fabs(p.z) < half.z && p.y > -half.y && p.y < half.y + rise;
}

typedef struct Lift {
  double mass; // displaced
  Vector moment;
} Lift;

// Each fluid hides those after it. The points are Roberts's R3 sequence, which is even in every direction.
static Lift summed_lift(Solid solid, KeelQuat rotation, const KeelFluidDef *fluids, size_t count) {
  const int points = 200000;
  const Vector stride = {0.8191725133961645, 0.6710436067037893, 0.5497004779019703};
  double volume = solid.size.x * solid.size.y * solid.size.z / points;
  Lift lift = {0};
  for (int i = 0; i < points; i++) {
    Vector share = scale(stride, i + 0.5);
    Vector own = multiply(solid.size, vector(share.x - floor(share.x) - 0.5, share.y - floor(share.y) - 0.5,
                                             share.z - floor(share.z) - 0.5));
    if (!solid_holds(solid, own)) continue;
    Vector point = rotate(rotation, own);
    size_t first = 0;
    while (first < count && !fluid_holds(&fluids[first], point)) first++;
    if (first == count) continue;
    lift.mass += fluids[first].density * volume;
    lift.moment = add(lift.moment, scale(point, fluids[first].density * volume));
  }
  return lift;
}

// From its centre of lift, and from what one short step does to a body at rest without drag.
static Lift felt_lift(Solid solid, KeelQuat rotation, const KeelFluidDef *fluids, size_t count, Vector *turning) {
  KeelWorldDef def = test_world_def();
  def.rate = 1000;
  KeelWorld *world = make_world_from(&def);
  for (size_t i = 0; i < count; i++) pour(world, fluids[i]);
  KeelBody body = launch(world, solid, WATER, ZERO, rotation);
  remove_drags(world, body);
  KeelVec3 center;
  assert_ok(keel_body_get_center_of_lift(world, body, &center));
  run(world, 1);
  Vector torque = scale(inertia_times(world, body, spin_of(world, body)), def.rate / GRAVITY);
  double mass = mass_of(world, body).mass * (1 + velocity_of(world, body).y * def.rate / GRAVITY);
  *turning = vector(torque.z, 0, -torque.x);
  keel_world_destroy(world);
  return (Lift){mass, scale(rotate(rotation, widen(center)), mass)};
}

typedef size_t Layout(Dice *dice, double size, KeelFluidDef *fluids);

// The tolerance is a share of the lift of the whole solid in water, and of that times its size. Only under a level
// surface is the torque just that of lift at its centre.
static void compare(Layout *lay_out, double tolerance, bool level) {
  Dice dice = {5};
  for (int trial = 0; trial < 30; trial++) {
    Solid solid = roll_solid(&dice, (KeelShapeKind)(trial % 6));
    solid.kind = (KeelShapeKind)(trial % 6);
    if (solid.kind == KEEL_CYLINDER) solid.size.z = solid.size.x;
    KeelQuat rotation = trial < 6 ? IDENTITY : trial < 12 ? turn(AXIS_X, PI / 2) : roll_rotation(&dice);
    KeelFluidDef fluids[3];
    double size = length(solid.size) / 2, whole = WATER * solid.size.x * solid.size.y * solid.size.z;
    size_t count = lay_out(&dice, size, fluids);
    describe_case("trial %d, of kind %d", trial, solid.kind);
    Vector turning;
    Lift felt = felt_lift(solid, rotation, fluids, count, &turning),
         summed = summed_lift(solid, rotation, fluids, count);
    assert_near(felt.mass, summed.mass, tolerance * whole);
    Vector across = vector(summed.moment.x, 0, summed.moment.z);
    assert_vector_near(vector(felt.moment.x, 0, felt.moment.z), across, tolerance / 2 * whole * size);
    if (level) assert_vector_near(turning, across, tolerance / 2 * whole * size);
  }
}

static size_t tilted_ocean(Dice *dice, double size, KeelFluidDef *fluids) {
  fluids[0] = keel_fluid_def();
  fluids[0].position.y = roll(dice, -0.5, 0.5) * size;
  if (roll_integer(dice, 0, 1)) fluids[0].rotation = roll_rotation(dice);
  return 1;
}

static size_t oil_on_water(Dice *dice, double size, KeelFluidDef *fluids) {
  fluids[0] = keel_fluid_def();
  fluids[0].position.y = roll(dice, -0.3, 0) * size;
  fluids[1] = pool(vector(0, -0.5 * size, 0), vector(20, roll(dice, 1.1, 1.8) * size, 20));
  fluids[1].density = 600;
  return 2;
}

static size_t corners(Dice *dice, double size, KeelFluidDef *fluids) {
  for (int i = 0; i < 3; i++) {
    fluids[i] = pool(roll_vector(dice, 0.6 * size), vector(size, 1.2 * size, 1.5 * size));
    fluids[i].rotation = roll_rotation(dice);
    fluids[i].density = (float)(WATER - 200 * i);
  }
  return 3;
}

static size_t globe(Dice *dice, double size, KeelFluidDef *fluids) {
  fluids[0] = keel_fluid_def();
  fluids[0].kind = KEEL_FLUID_SPHERE;
  fluids[0].radius = (float)(size * pow(10, roll(dice, -0.7, 3)));
  Vector way = unit(roll_vector(dice, 1));
  fluids[0].position = scale(way, fluids[0].radius + roll(dice, -0.3, 0.3) * size);
  return 1;
}

static size_t choppy(Dice *dice, double size, KeelFluidDef *fluids) {
  double wavelength = size * pow(10, roll(dice, 0, 1.7));
  fluids[0] = swell(wavelength, fmin(wavelength / 20, 0.4 * size));
  fluids[0].waves[0].phase = (float)roll(dice, 0, 6);
  fluids[0].waves[fluids[0].wave_count++] = (KeelWave){(float)(1.7 * wavelength), (float)(0.05 * size), {1, 0, 2}, 1};
  return 1;
}

static size_t choppy_twice(Dice *dice, double size, KeelFluidDef *fluids) {
  choppy(dice, size, fluids);
  fluids[1] = fluids[0];
  fluids[0].kind = KEEL_FLUID_BOX, fluids[0].size = vec3(4, 4, 4), fluids[0].position = vector(2.1, -2, 0);
  fluids[1].density = 800;
  return 2;
}

TEST(under_a_plane) { compare(tilted_ocean, 0.001, false); }
TEST(between_layers) { compare(oil_on_water, 0.001, true); }
TEST(among_the_corners_of_overlapping_boxes) { compare(corners, 0.003, false); }
TEST(in_spheres_from_smaller_than_the_body_to_a_planet) { compare(globe, 0.004, false); }
TEST(under_waves_from_shorter_than_the_body_to_far_longer) { compare(choppy, 0.006, false); }
TEST(under_two_sets_of_waves) { compare(choppy_twice, 0.006, false); }

TEST(an_open_surface_displaces_its_shell) {
  KeelWorld *world = make_sea(RATE, false);
  KeelBody sheet = launch(world, (Solid){KEEL_HEIGHT_FIELD, {2, 1, 2}}, 500, vector(0, -0.5, 0), turn(AXIS_Z, PI / 2));
  float density;
  assert_ok(keel_body_get_volume(world, sheet, NULL, &density));
  assert_close(density, 500, 1e-5);
  assert_close(influence_of(world, sheet).depth, 0.25, 1e-3);
  keel_world_destroy(world);
}

TEST(overlapping_shapes_add_and_sensors_do_not_count) {
  KeelWorld *world = make_sea(RATE, false);
  KeelBody body = launch(world, cube(1), 500, vector(0, -0.5, 0), IDENTITY);
  attach_at(world, body, cube(1), vector(0, 0.5, 0));
  KeelShapeDef sensor = keel_shape_def();
  sensor.sensor = true;
  attach(world, body, cube(5), &sensor);
  float volume;
  assert_ok(keel_body_get_volume(world, body, &volume, NULL));
  assert_close(volume, 2, 1e-6);
  assert_close(influence_of(world, body).depth, 0.75, 1e-6);
  keel_world_destroy(world);
}
