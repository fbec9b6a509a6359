// Floating bodies come to the drafts and attitudes that hydrostatics gives.
#include "stage.h"
#include "support/assets.h"

static double segment_area(double radius, double draft) {
  return radius * radius * acos(1 - draft / radius) - (radius - draft) * sqrt(draft * (2 * radius - draft));
}

// Of a solid that lies with its Y axis level.
static double share_under(double draft, const void *data) {
  const Solid *solid = data;
  double radius = solid->size.x / 2, barrel = solid->size.y - (solid->kind == KEEL_CYLINDER ? 0 : 2 * radius);
  double caps = solid->kind != KEEL_CYLINDER;
  return (barrel * segment_area(radius, draft) + caps * cap_volume(radius, draft)) /
         (barrel * PI * radius * radius + caps * cap_volume(radius, 2 * radius));
}

TEST(round_shapes_float_at_their_drafts_and_sleep) {
  const Solid solids[] = {ball(0.25), ball(3), capsule(0.3, 2), capsule(1, 3), cylinder(0.4, 3)};
  for (size_t i = 0; i < COUNT(solids); i++) {
    for (int density = 50; density < 1000; density += 150) {
      describe_case("solid %zu of density %d", i, density);
      KeelWorld *world = make_sea(RATE, true);
      KeelBody body = launch(world, solids[i], density, vector(0, 0.4, 0), turn(AXIS_Z, radians(80)));
      assert_holds(run_until_asleep(world, body, 300 * RATE));
      double draft = solve_for(share_under, &solids[i], density / WATER, 0, solids[i].size.x);
      assert_close(solids[i].size.x / 2 - position_of(world, body).y, draft, 0.005);
      assert_close(influence_of(world, body).depth, density / WATER, 0.005);
      keel_world_destroy(world);
    }
  }
}

TEST(a_beach_ball_settles_at_67_7_mm) {
  KeelWorld *world = make_sea(RATE, true);
  KeelBody body = launch(world, ball(0.25), 50, vector(0, 1, 0), IDENTITY);
  assert_holds(run_until_asleep(world, body, 10 * RATE));
  assert_close(0.25 - position_of(world, body).y, 0.0677, 0.003);
  keel_world_destroy(world);
}

TEST(slabs_of_every_kind_float_at_their_drafts) {
  const KeelShapeKind kinds[] = {KEEL_BOX, KEEL_CYLINDER, KEEL_HULL, KEEL_MESH};
  for (size_t i = 0; i < COUNT(kinds); i++) {
    for (int density = 20; density < 1000; density += 230) {
      describe_case("kind %d of density %d", kinds[i], density);
      KeelWorld *world = make_sea(RATE, true);
      KeelBody body =
          launch(world, (Solid){kinds[i], {3, 0.8, 3}}, density, vector(0, 0.5, 0), turn(vector(1, 0, 2), 0.2));
      assert_holds(run_until_asleep(world, body, 300 * RATE));
      assert_close(0.4 - position_of(world, body).y, 0.8 * density / WATER, 0.005);
      assert_at_most(tilt_of(world, body, AXIS_Y), 1e-3);
      keel_world_destroy(world);
    }
  }
}

// The angles are those of Gilbert, "How Things Float" (1991): flat to 1/2 - sqrt(3) / 6, then tan^2 = 12 s (1 - s) - 2.
TEST(a_square_bar_floats_at_the_angle_for_its_density) {
  const double cases[][2] = {{0.1, 0},  {0.2, 0},  {0.23, 19.49}, {0.25, 26.57}, {0.29, 45},
                             {0.4, 45}, {0.5, 45}, {0.75, 26.57}, {0.9, 0}};
  for (size_t i = 0; i < COUNT(cases); i++) {
    for (int thick = 0; thick < 2; thick++) {
      double side = thick ? 1 : 0.2;
      describe_case("relative density %g, side %g", cases[i][0], side);
      KeelWorld *world = make_sea(RATE, true);
      KeelBody bar = launch(world, box(side, side, 8), WATER * cases[i][0], ZERO, turn(AXIS_Z, radians(5)));
      assert_holds(run_until_asleep(world, bar, 200 * RATE));
      double angle = fmod(tilt_of(world, bar, AXIS_Y), PI / 2);
      assert_near(fmin(angle, PI / 2 - angle), radians(cases[i][1]), radians(0.25));
      keel_world_destroy(world);
    }
  }
}

static const double BARGE_MASS = 120e3, METACENTRIC_HEIGHT = 0.5 + 3 - 1.5; // KB + BM - KG

static KeelBody launch_barge(KeelWorld *world, double mass, double height) {
  return launch(world, box(6, 3, 20), mass / 360, vector(0, height, 0), IDENTITY);
}

static double heel_of(const KeelWorld *world, KeelBody barge) { return up_of(world, barge).x / up_of(world, barge).y; }

TEST(a_barge_draws_a_metre_and_heels_as_its_metacentric_height_says) {
  KeelWorld *world = make_sea(RATE, true);
  KeelBody barge = launch_barge(world, BARGE_MASS, 0.8);
  assert_holds(run_until_asleep(world, barge, 30 * RATE));
  assert_close(1.5 - position_of(world, barge).y, 1, 0.002);
  assert_ok(keel_body_set_center_of_mass(world, barge, vec3(0.1, 0, 0)));
  assert_holds(run_until_asleep(world, barge, 100 * RATE));
  assert_close(heel_of(world, barge), 0.1 / METACENTRIC_HEIGHT, 0.01);
  keel_world_destroy(world);
}

TEST(a_barge_sleeps_at_its_true_heel_however_slight) {
  for (int centimetres = 1; centimetres <= 5; centimetres++) {
    describe_case("%d cm", centimetres);
    KeelWorld *world = make_sea(RATE, true);
    KeelBody barge = launch_barge(world, BARGE_MASS, 0.5);
    assert_ok(keel_body_set_center_of_mass(world, barge, vec3(0.01 * centimetres, 0, 0)));
    assert_holds(run_until_asleep(world, barge, 60 * RATE));
    assert_close(heel_of(world, barge), 0.01 * centimetres / METACENTRIC_HEIGHT, 0.015);
    keel_world_destroy(world);
  }
}

typedef enum Stowage { ON_DECK, IN_FRAME_AWAKE, IN_FRAME_ASLEEP } Stowage;

// Four of the 120 t are a crate 2 m off the middle of the deck, which also raises the centre of gravity.
TEST(a_barge_heels_under_cargo_however_that_is_stowed) {
  const double cargo = 4000;
  for (Stowage stowage = ON_DECK; stowage <= IN_FRAME_ASLEEP; stowage++) {
    describe_case("stowage %d", stowage);
    KeelWorld *world = make_sea(RATE, stowage != IN_FRAME_AWAKE);
    KeelBody barge = launch_barge(world, BARGE_MASS - cargo, 0.5);
    KeelFrameDef def = keel_frame_def();
    def.size = vec3(6, 4, 20), def.center = vec3(0, 3.5, 0), def.physical = true;
    KeelFrame deck = stowage == ON_DECK ? ROOT_SPACE : keel_frame_create(world, barge, &def);
    KeelBody crate = place_in(world, deck, cube(1), vector(2, stowage == ON_DECK ? 2.5 : 2, 0));
    assert_ok(keel_body_set_mass(world, crate, (float)cargo));
    if (stowage == IN_FRAME_ASLEEP) assert_ok(keel_body_sleep(world, crate));
    for (int second = 0; second < 60; second++) {
      run(world, RATE);
      if (second > 30) assert_close(1.5 - position_of(world, barge).y, 1, 0.005);
    }
    assert_close(heel_of(world, barge), 2 * cargo / BARGE_MASS / (METACENTRIC_HEIGHT - 2 * cargo / BARGE_MASS), 0.015);
    assert_holds(is_asleep(world, barge) == (stowage != IN_FRAME_AWAKE));
    keel_world_destroy(world);
  }
}

TEST(without_drag_a_barge_heaves_and_rolls_at_its_own_periods_and_gains_no_energy) {
  for (int rate = 30; rate <= 240; rate *= 2) {
    describe_case("rate %d", rate);
    KeelWorld *world = make_sea(rate, true);
    KeelBody heaving = launch_barge(world, BARGE_MASS, 0.8);
    KeelBody rolling = launch(world, box(6, 3, 20), BARGE_MASS / 360, vector(50, 0.5, 0), turn(AXIS_Z, 0.05));
    remove_drags(world, heaving);
    remove_drags(world, rolling);
    Pendulum heave = {0}, roll = {0};
    double highest = 0, steepest = 0;
    for (int step = 1; step <= 120 * rate; step++) {
      run(world, 1);
      watch(&heave, position_of(world, heaving).y - 0.5, (double)step / rate, 1.0 / rate);
      watch(&roll, heel_of(world, rolling), (double)step / rate, 1.0 / rate);
      if (step < 110 * rate) continue;
      highest = fmax(highest, position_of(world, heaving).y - 0.5), steepest = fmax(steepest, heel_of(world, rolling));
    }
    assert_close(period_of(&heave), 2 * PI * sqrt(1 / GRAVITY), 0.002);
    assert_close(period_of(&roll), 2 * PI * sqrt((36 + 9) / 12.0 / (GRAVITY * METACENTRIC_HEIGHT)), 0.005);
    assert_close(highest, 0.3, 0.003);
    assert_close(steepest, 0.05, 0.01);
    keel_world_destroy(world);
  }
}

TEST(very_light_and_thin_bodies_settle_even_at_a_low_rate) {
  const struct {
    Solid solid;
    double density;
  } cases[] = {
      {ball(0.25), 5},       {ball(0.02), 80}, {ball(1), 1.5}, {box(1, 0.02, 1), 20}, {box(0.2, 0.002, 0.3), 300},
      {capsule(0.05, 1), 10}};
  for (size_t i = 0; i < COUNT(cases); i++) {
    for (int rate = 30; rate <= 120; rate *= 2) {
      describe_case("case %zu at rate %d", i, rate);
      KeelWorld *world = make_sea(rate, true);
      KeelBody body = launch(world, cases[i].solid, cases[i].density, vector(0, -3, 0), turn(AXIS_X, i > 2 ? 0.3 : 0));
      double highest = -INFINITY;
      for (int step = 0; step < 120 * rate && !is_asleep(world, body); step++) {
        run(world, 1);
        highest = fmax(highest, position_of(world, body).y);
      }
      // It rises at no more than g / 3 m/s, which would throw it 0.55 m.
      assert_at_most(highest, 0.6 + cases[i].solid.size.y / 2);
      assert_holds(is_asleep(world, body));
      assert_close(influence_of(world, body).depth, cases[i].density / WATER, 0.005);
      keel_world_destroy(world);
    }
  }
}

// Down to a millionth of the fluid's density, and with lift far from a centre of mass that has next to no inertia.
TEST(no_floater_is_unstable) {
  Dice dice = {9};
  for (int trial = 0; trial < 300; trial++) {
    describe_case("trial %d", trial);
    int rate = trial % 2 ? 20 : 60;
    KeelWorld *world = make_sea(rate, true);
    KeelBodyDef def = keel_body_def();
    def.position.y = roll(&dice, -5, 3);
    def.rotation = roll_rotation(&dice);
    KeelBody body = roll_body(world, &dice, &def);
    assert_ok(keel_body_set_mass(world, body, (float)pow(10, roll(&dice, -3, 2))));
    KeelProbe air = keel_box_probe(roll_vector(&dice, 1), vec3(3, 0.5, 1));
    if (trial % 3 == 0) assert_ok(keel_body_set_displacement(world, body, &air, 1));
    for (int step = 0; step < 20 * rate; step++) {
      run(world, 1);
      assert_at_most(length(velocity_of(world, body)), 25);
      assert_at_most(length(spin_of(world, body)), step < 15 * rate ? 2 * rate : 3);
    }
    keel_world_destroy(world);
  }
}

TEST(a_light_raft_bears_a_heavy_load_at_the_draft_of_both) {
  KeelWorld *world = make_sea(RATE, true);
  KeelBody raft = launch(world, box(4, 0.5, 4), 25, vector(0, 0.25, 0), IDENTITY);
  launch(world, box(2, 0.2, 2), 2250, vector(0, 0.6, 0), IDENTITY);
  assert_holds(run_until_asleep(world, raft, 30 * RATE));
  assert_close(0.25 - position_of(world, raft).y, (200 + 1800) / WATER / 16, 0.005);
  keel_world_destroy(world);
}

TEST(a_steel_hull_sinks_unless_the_air_in_it_displaces) {
  KeelAsset *mesh = make_unit_asset(KEEL_MESH);
  KeelProbe volumes[] = {keel_box_probe(vector(0, 1, 0), vec3(4, 2, 10)),
                         keel_hull_probe(vector(0, 1, 0), mesh, vec3(4, 2, 10))};
  volumes[1].kind = KEEL_MESH;
  for (size_t i = 0; i < COUNT(volumes); i++) {
    KeelWorld *world = make_sea(RATE, true);
    KeelBody hull = launch(world, box(4, 0.05, 10), 8000, ZERO, IDENTITY);
    float volume, density;
    assert_ok(keel_body_get_volume(world, hull, &volume, &density));
    assert_close(volume, 2, 1e-6);
    assert_close(density, 8000, 1e-6);
    assert_ok(keel_body_set_displacement(world, hull, &volumes[i], 1));
    assert_ok(keel_body_get_volume(world, hull, &volume, &density));
    assert_close(volume, 80, 1e-6);
    assert_close(density, 200, 1e-6);
    assert_holds(run_until_asleep(world, hull, 30 * RATE));
    assert_close(position_of(world, hull).y, -0.4, 0.005);
    assert_ok(keel_body_set_displacement(world, hull, NULL, 0));
    run(world, 3 * RATE);
    assert_at_most(position_of(world, hull).y, -5);
    keel_world_destroy(world);
  }
  keel_asset_release(mesh);
}

// With five layers of points, a slab can only stop where their share is its relative density.