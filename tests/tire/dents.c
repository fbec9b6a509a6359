// The shape of a deformed tyre, against ground whose distances are exact.
#include "tire/garage.h"

#include <string.h>

#define RADIUS 0.499
#define RIM 0.2858
#define WIDTH 0.335

// The tread has a vertex each 10 mm, which is finer than the field, over the lower half of the tyre.
enum { AROUND = 157, ACROSS = 34, TREAD = AROUND * ACROSS };

// One wheel that is exactly where it is put, and has its whole dent at once.
static Garage *open_rig(uint32_t tier) {
  Garage *garage = open_garage(NULL);
  KeelTireProfile profile = keel_tire_profile();
  profile.resting_deflection = profile.fade_time = 0;
  assert_ok(keel_tires_grant_deformer(garage->system, park_car(garage, ZERO, 1, &profile)->tires, 0, tier));
  return garage;
}

static const KeelDentField *trace_at(Garage *garage, Vector hub) {
  garage->cars[0].wheels[0].pose.position = hub;
  tick(garage, 1);
  return &keel_tire_system_get_deformer(garage->system, 0)->field;
}

static KeelVec3 tyre_point(double x, double radius, double angle) {
  return vec3(x, -radius * cos(angle), radius * sin(angle));
}

static void deform(const KeelDentField *field, const KeelVec3 *round, KeelVec3 *deformed, size_t count) {
  KeelTireMeshDef mesh = keel_tire_mesh_def();
  mesh.vertex_count = count;
  mesh.positions = round;
  mesh.deformed_positions = deformed;
  assert_ok(keel_tire_deform_mesh(field, &mesh, NULL));
}

static Vector deformed_point(const KeelDentField *field, KeelVec3 point) {
  deform(field, &point, &point, 1);
  return widen(point);
}

// The height at which the ground reaches 40 mm into the tyre.
static double resting_height(const Ground *ground, double x, double z) {
  double height = 0, reach = RADIUS - 0.04;
  for (int i = -45; i <= 45; i++)
    for (int j = 0; j <= 16; j++) {
      double along = 0.01 * i;
      KeelTireHit hit = {.fraction = 1};
      ground_cast(ground, (KeelTireRay){{x + WIDTH * (j / 16.0 - 0.5), 1, z + along}, {0, -2, 0}}, &hit);
      height = fmax(height, 1 - 2 * hit.fraction + sqrt(reach * reach - along * along));
    }
  return height;
}

// Whether the ground's last obstacle presses on a point of the tread with a face that is within 45 degrees of facing
// the hub. From steeper faces a tread bridges away.
static bool is_borne(const Ground *ground, Vector hub, KeelVec3 point) {
  KeelTireRay ray = {add(hub, vector(point.x, 0, 0)), {0, point.y, point.z}};
  KeelTireHit any = {.fraction = 1}, last = any;
  ground_cast(ground, ray, &any);
  ground_cast(&(Ground){{ground->obstacles[ground->count - 1]}, 1}, ray, &last);
  return last.fraction < 1 && last.fraction == any.fraction &&
         dot(widen(last.normal), unit(widen(ray.travel))) < -sqrt(0.5);
}

// Rolls the wheel over the ground. No point of the tread may be inside it, nor clear of what bears it, by more than
// given.
static void roll_over(uint32_t tier, Ground ground, double x, double most_inside, double most_clear) {
  static KeelVec3 round[TREAD], deformed[TREAD];
  for (int i = 0; i < AROUND; i++)
    for (int j = 0; j < ACROSS; j++)
      round[i * ACROSS + j] =
          tyre_point(WIDTH * ((double)j / (ACROSS - 1) - 0.5), RADIUS, PI * ((double)i / (AROUND - 1) - 0.5));
  Garage *garage = open_rig(tier);
  garage->ground = ground;
  int borne = 0;
  for (int step = 0; step < 40; step++) {
    double z = -0.5 + 0.0213 * step;
    Vector hub = {x, resting_height(&ground, x, z), z};
    deform(trace_at(garage, hub), round, deformed, TREAD);
    for (int i = 0; i < TREAD; i++) {
      bool bears = is_borne(&ground, hub, round[i]);
      borne += bears;
      assert_between(ground_distance(&ground, add(hub, widen(deformed[i]))), -most_inside,
                     bears ? most_clear : INFINITY);
    }
  }
  assert_at_least(borne, 500);
  close_garage(garage);
}

// Where the tread leaves the ground, the field rounds a corner by a quarter of its 16 mm spacing times the slope of
// 0.4.
TEST(at_every_tier_the_tread_lies_on_flat_and_sloping_ground) {
  for (uint32_t tier = 0; tier < 3; tier++) {
    describe_case("tier %u", tier);
    Ground ground = flat_ground();
    roll_over(tier, ground, 0, 0.001, 0.002);
    ground.obstacles[0].rotation = turn(vector(1, 0, 0.3), 0.2);
    roll_over(tier, ground, 0, 0.001, 0.002);
  }
}

TEST(the_tread_lies_on_a_kerb_at_any_heading) {
  const double heights[] = {0.05, 0.12, 0.25}, headings[] = {0, 30, 70, 90};
  for (size_t i = 0; i < COUNT(heights); i++)
    for (size_t j = 0; j < COUNT(headings); j++) {
      describe_case("%g m high, at %g degrees", heights[i], headings[j]);
      roll_over(0, kerb_ground(heights[i], radians(headings[j])), 0.031, 0.005, 0.005);
    }
}

TEST(the_tread_lies_on_a_stone) {
  const double radii[] = {0.05, 0.08, 0.15}, places[] = {0, 0.047, 0.14};
  for (size_t i = 0; i < COUNT(radii); i++)
    for (size_t j = 0; j < COUNT(places); j++) {
      describe_case("%g m in radius, %g m aside", radii[i], places[j]);
      roll_over(0, stone_ground(radii[i]), places[j], 0.005, 0.005);
    }
}

// Beside a corner that falls between rays, the tread may stand clear by half their spacing.
TEST(no_corner_of_a_rock_cuts_the_tread) {
  Ground ground = flat_ground();
  ground.obstacles[ground.count++] = (Obstacle){ZERO, {0.08, 0.06, 0.1}, turn(vector(1, 0.5, 0.8), 0.6), 0};
  roll_over(0, ground, 0.05, 0.005, 0.015);
}

TEST(a_wall_dents_the_front_of_the_tyre) {
  Garage *garage = open_rig(0);
  garage->ground = kerb_ground(2, 0);
  const KeelDentField *field = trace_at(garage, vector(0, 1, -0.45));
  assert_near(deformed_point(field, tyre_point(0, RADIUS, PI / 2)).z, 0.45, 0.001);
  close_garage(garage);
}

TEST(the_dent_is_the_same_far_out_and_upside_down) {
  Garage *near = open_rig(0), *far = open_rig(0);
  near->ground = far->ground = stone_ground(0.1);
  KeelQuat rotation = turn(vector(1, 0.2, 0.3), 3);
  Vector origin = {3e9, -4e9, 1e9}, hub = {0.05, 0.5, 0.1};
  for (int i = 0; i < far->ground.count; i++) {
    far->ground.obstacles[i].center = add(origin, rotate(rotation, far->ground.obstacles[i].center));
    far->ground.obstacles[i].rotation = rotation;
  }
  far->cars[0].wheels[0].pose.rotation = rotation;
  const KeelDentField *expected = trace_at(near, hub), *actual = trace_at(far, add(origin, rotate(rotation, hub)));
  assert_at_least(deepest_dent(expected), 0.05);
  for (int row = 0; row < KEEL_DENT_ROWS; row++)
    for (int column = 0; column < KEEL_DENT_COLUMNS; column++)
      assert_near(actual->values[row][column], expected->values[row][column], 1e-4);
  close_garage(near);
  close_garage(far);
}

TEST(a_host_with_no_normals_still_gets_a_dent) {
  Garage *garage = open_rig(1);
  garage->forced_hit = &(KeelTireHit){.fraction = 0.7f};
  assert_at_least(deepest_dent(trace_at(garage, ZERO)), 0.01);
  close_garage(garage);
}

TEST(the_sidewall_bulges_where_the_tread_is_pressed) {
  Garage *garage = open_rig(0);
  const KeelDentField *field = trace_at(garage, vector(0, RADIUS - 0.08, 0));
  double middle = (RIM + field->belt_radius) / 2, bulge = keel_tire_profile().bulge * 0.08;
  for (int side = -1; side <= 1; side += 2) {
    assert_close(side * deformed_point(field, tyre_point(side * WIDTH / 2, middle, 0)).x - WIDTH / 2, bulge, 0.1);
    assert_near(deformed_point(field, tyre_point(side * WIDTH / 2, middle, 1.2)).x, side * WIDTH / 2, 1e-7);
  }
  garage->ground = stone_ground(0.08);
  field = trace_at(garage, vector(-0.14, RADIUS, 0));
  double over_stone = deformed_point(field, tyre_point(WIDTH / 2, middle, 0)).x - WIDTH / 2;
  assert_at_least(over_stone, 0.01);
  assert_between(-deformed_point(field, tyre_point(-WIDTH / 2, middle, 0)).x - WIDTH / 2, 0, over_stone / 3);
  close_garage(garage);
}

TEST(the_rim_never_moves_and_no_rubber_passes_into_it) {
  enum { VERTICES = 2001 };
  static KeelVec3 round[2][VERTICES], deformed[2][VERTICES];
  Dice dice = {2};
  for (int i = 0; i < VERTICES; i++) {
    double x = roll(&dice, -0.2, 0.2), radius = i ? roll(&dice, 0, RADIUS) : 0, angle = roll(&dice, -PI, PI);
    round[0][i] = tyre_point(x, radius, angle);
    round[1][i] = narrow(unit(roll_vector(&dice, 1)));
  }
  Garage *garage = open_rig(0);
  garage->ground = kerb_ground(0.2, 0.4);
  for (int round_number = 0; round_number < 30; round_number++) {
    KeelTireMeshDef mesh = {VERTICES, round[0], round[1], deformed[0], deformed[1], 12, 12, IDENTITY, 1};
    mesh.rotation = turn(AXIS_X, round_number);
    assert_ok(keel_tire_deform_mesh(trace_at(garage, vector(0, 0.21 + 0.01 * round_number, -0.1)), &mesh, NULL));
    assert_memory_not_equal(round[0], deformed[0], sizeof round[0]);
    for (int i = 0; i < VERTICES; i++) {
      assert_near(length(widen(deformed[1][i])), 1, 1e-5);
      if (hypotf(round[0][i].y, round[0][i].z) > RIM)
        assert_at_least(hypotf(deformed[0][i].y, deformed[0][i].z), RIM);
      else
        for (int part = 0; part < 2; part++) assert_memory_equal(&round[part][i], &deformed[part][i], sizeof(KeelVec3));
    }
  }
  close_garage(garage);
}

// A tiny triangle anywhere in the rubber, with its normal, must come out as a triangle with that normal.
TEST(normals_follow_the_surface) {
  Garage *garage = open_rig(0);
  garage->ground = stone_ground(0.15);
  const KeelDentField *field = trace_at(garage, vector(0.08, 0.55, 0.05));
  Dice dice = {3};
  int agreeing = 0, turned = 0;
  for (int i = 0; i < 1000; i++) {
    double x = roll(&dice, -0.19, 0.19), radius = roll(&dice, RIM, RADIUS), angle = roll(&dice, -0.6, 0.6);
    KeelQuat tilt = roll_rotation(&dice);
    Vector point = widen(tyre_point(x, radius, angle)), normal = rotate(tilt, AXIS_Z);
    KeelVec3 corners[] = {narrow(point), narrow(add(point, rotate(tilt, vector(1e-4, 0, 0)))),
                          narrow(add(point, rotate(tilt, vector(0, 1e-4, 0))))};
    KeelVec3 normals[] = {narrow(normal), narrow(normal), narrow(normal)};
    KeelTireMeshDef mesh = {3, corners, normals, corners, normals, 12, 12, IDENTITY, 1};
    assert_ok(keel_tire_deform_mesh(field, &mesh, NULL));
    Vector first = widen(corners[0]);
    Vector expected = unit(cross(subtract(widen(corners[1]), first), subtract(widen(corners[2]), first)));
    agreeing += distance(widen(normals[0]), expected) < 0.02;
    turned += distance(normal, expected) > 0.2;
  }
  // The few others straddle two cells of the field.
  assert_at_least(agreeing, 950);
  assert_at_least(turned, 100);
  close_garage(garage);
}

TEST(a_mesh_may_be_interleaved_rolled_and_in_other_units) {
  enum { VERTICES = 103 };
  struct {
    KeelVec3 position;
    float spare[2];
    KeelVec3 normal;
  } vertices[VERTICES] = {0};
  KeelVec3 plain[2][VERTICES], deformed[2][VERTICES];
  KeelQuat rotation = compose(turn(AXIS_X, 1.1), turn(AXIS_Z, PI / 2)); // the mesh's axle is its Y
  for (int i = 0; i < VERTICES; i++) {
    plain[0][i] = tyre_point(0.16, 0.4 + 0.0009 * i, 0.37 * i);
    plain[1][i] = tyre_point(0.6, 0.8, 0.37 * i);
    vertices[i].position = narrow(scale(unrotate(rotation, widen(plain[0][i])), 100));
    vertices[i].normal = narrow(unrotate(rotation, widen(plain[1][i])));
  }
  Garage *garage = open_rig(0);
  const KeelDentField *field = trace_at(garage, vector(0, 0.4, 0));
  KeelTireMeshDef mesh = {VERTICES, plain[0], plain[1], plain[0], plain[1], 12, 12, IDENTITY, 1};
  assert_ok(keel_tire_deform_mesh(field, &mesh, NULL));
  mesh = (KeelTireMeshDef){
      VERTICES, &vertices->position, &vertices->normal, deformed[0], deformed[1], sizeof *vertices, 12, rotation,
      0.01f};
  assert_ok(keel_tire_deform_mesh(field, &mesh, NULL));
  for (int i = 0; i < VERTICES; i++) {
    assert_vector_near(scale(rotate(rotation, widen(deformed[0][i])), 0.01), widen(plain[0][i]), 1e-5);
    assert_vector_near(rotate(rotation, widen(deformed[1][i])), widen(plain[1][i]), 1e-3);
    assert_at_least(plain[0][i].y, -0.401);
  }
  assert_ok(keel_tire_deform_mesh(NULL, &mesh, NULL));
  for (int i = 0; i < VERTICES; i++) assert_memory_equal(&deformed[0][i], &vertices[i].position, sizeof(KeelVec3));
  close_garage(garage);
}

// As a texture with linear filtering gives it, with texel centres at whole numbers.
static double filtered(const KeelDentField *field, double column, double row) {
  int left = (int)fmin(column, KEEL_DENT_COLUMNS - 2), top = (int)fmin(row, KEEL_DENT_ROWS - 2);
  double across = column - left, down = row - top;
  const float *upper = &field->values[top][left], *lower = &field->values[top + 1][left];
  return (upper[0] * (1 - across) + upper[1] * across) * (1 - down) +
         (lower[0] * (1 - across) + lower[1] * across) * down;
}

// Line for line the shader of docs/tires.md.
static Vector shade(const KeelDentField *field, Vector p) {
  double radius = fmax(hypot(p.y, p.z), 1e-6);
  double row = 63.5 + (p.z < 0 ? -63.5 : 63.5) * sqrt(fmax(0.5 + 0.5 * p.y / radius, 0));
  double side = fmin(fmax(p.x / field->width + 0.5, 0), 1);
  double height = fmin(fmax((radius - field->rim_radius) / (field->belt_radius - field->rim_radius), 0), 1);
  double shrink = 1 - filtered(field, 15 * side, row) * height / radius;
  double bulge = -filtered(field, 16, row) * (1 - side) + filtered(field, 17, row) * side;
  return vector(p.x + 4 * height * (1 - height) * bulge, p.y * shrink, p.z * shrink);
}

TEST(the_field_alone_gives_what_the_mesh_call_does) {
  Garage *garage = open_rig(0);
  garage->ground = kerb_ground(0.15, 0.5);
  const KeelDentField *field = trace_at(garage, vector(0, 0.46, -0.2));
  Dice dice = {4};
  for (int i = 0; i < 3000; i++) {
    double x = roll(&dice, -0.2, 0.2), radius = roll(&dice, 0.2, RADIUS), angle = roll(&dice, -PI, PI);
    KeelVec3 point = tyre_point(x, radius, angle);
    assert_vector_near(deformed_point(field, point), shade(field, widen(point)), 1e-4);
  }
  close_garage(garage);
}
