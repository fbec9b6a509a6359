// Waves: their surface, and what they do to what floats.
#include "stage.h"

static KeelSurfacePoint surface_at(const KeelWorld *world, KeelFluid fluid, double step, Vector point) {
  KeelSurfacePoint surface;
  assert_ok(keel_fluid_get_surface(world, fluid, step, &point, 1, &surface));
  return surface;
}

TEST(the_surface_is_the_sum_of_its_waves) {
  enum { POINTS = 50 };
  Dice dice = {1};
  KeelWorld *world = make_world();
  KeelFluidDef def = pool(vector(3, -4, 5), vector(500, 10, 500));
  for (def.wave_count = 0; def.wave_count < 7; def.wave_count++) {
    KeelWave *wave = &def.waves[def.wave_count];
    wave->length = (float)roll(&dice, 3, 80);
    wave->amplitude = wave->length / 100, wave->phase = (float)roll(&dice, -9, 9);
    wave->direction = narrow(multiply(roll_vector(&dice, 5), vector(1, 0, 1)));
  }
  def.current.z = 2;
  KeelFluid sea = pour(world, def);
  Vector points[POINTS];
  KeelSurfacePoint surface[POINTS];
  for (int i = 0; i < POINTS; i++) points[i] = roll_vector(&dice, 200);
  assert_ok(keel_fluid_get_surface(world, sea, 1234.5, points, POINTS, surface));
  for (int i = 0; i < POINTS; i++) {
    Vector normal = AXIS_Y, velocity = widen(def.current);
    double height = 5;
    for (const KeelWave *wave = def.waves; wave < def.waves + def.wave_count; wave++) {
      Vector way = unit(widen(wave->direction));
      double k = 2 * PI / wave->length, w = sqrt(GRAVITY * k);
      double angle = k * dot(way, subtract(points[i], def.position)) - w * 1234.5 * DT + wave->phase;
      height += wave->amplitude * sin(angle);
      normal = subtract(normal, scale(way, wave->amplitude * k * cos(angle)));
      velocity = add(velocity, scale(subtract(scale(way, sin(angle)), scale(AXIS_Y, cos(angle))), wave->amplitude * w));
    }
    assert_near(surface[i].height, height, 1e-5);
    assert_vector_near(surface[i].point, vector(points[i].x, height - 4, points[i].z), 1e-5);
    assert_vector_near(widen(surface[i].normal), unit(normal), 1e-5);
    assert_vector_near(widen(surface[i].velocity), velocity, 2e-5);
  }
  KeelSurfacePoint before = surface_at(world, sea, 77, points[0]);
  run(world, 10);
  assert_near(surface_at(world, sea, 77, points[0]).height, before.height, 0);
  keel_world_destroy(world);
}

TEST(debug_drawing_lies_on_the_surface_and_on_each_zone) {
  static KeelLine lines[3000];
  KeelWorld *world = make_world();
  KeelFluid sea = pour(world, swell(12, 0.5));
  KeelZoneDef zone = keel_zone_def();
  zone.body = place_as(world, KEEL_STATIC, cube(1), vector(100, 0, 0));
  zone.pull = KEEL_PULL_RING, zone.radius = 3, zone.position.y = 1;
  add_zone(world, zone, keel_sphere_probe(ZERO, 3));
  run(world, 20);
  KeelDrawDef def = keel_draw_def();
  def.layers = KEEL_DRAW_FLUIDS | KEEL_DRAW_ZONES, def.lower = vector(50, -50, -50), def.upper = vector(150, 50, 50);
  size_t count, of_sea = 0;
  assert_ok(keel_world_draw(world, &def, lines, COUNT(lines), &count));
  for (const KeelLine *line = lines; line < lines + count; line++) {
    of_sea += line->color == KEEL_COLOR_FLUID;
    if (line->color == KEEL_COLOR_FLUID)
      assert_near(line->to.y, surface_at(world, sea, 20, line->to).height, 1e-5);
    else
      assert_near(distance(line->to, vector(100, 1, 0)), 3, 1e-5);
  }
  assert_holds(of_sea > 1000 && count > of_sea);
  keel_world_destroy(world);
}

TEST(a_buoy_bobs_with_the_period_of_its_wave_on_the_surface_that_is_drawn) {
  const double cases[][2] = {{50, 5.659}, {20, 3.579}, {156.13, 10}};
  for (size_t i = 0; i < COUNT(cases); i++) {
    describe_case("wavelength %g", cases[i][0]);
    KeelWorld *world = make_world();
    KeelFluid sea = pour(world, swell(cases[i][0], cases[i][0] / 200));
    KeelBody buoy = launch(world, ball(0.25), 500, ZERO, IDENTITY);
    run(world, 10 * RATE);
    Pendulum bobbing = {0};
    for (int step = 10 * RATE + 1; step <= 70 * RATE; step++) {
      run(world, 1);
      Vector position = position_of(world, buoy);
      watch(&bobbing, position.y, step * DT, DT);
      assert_near(position.y, surface_at(world, sea, step, position).height, 0.012);
    }
    assert_close(period_of(&bobbing), cases[i][1], 0.002);
    keel_world_destroy(world);
  }
}

TEST(the_water_moves_in_circles_that_shrink_with_depth) {
  KeelWorld *world = make_world();
  pour(world, swell(40, 0.1));
  double k = 2 * PI / 40, w = sqrt(GRAVITY * k);
  KeelBody mote = launch(world, ball(0.05), WATER, vector(0, -5, 0), IDENTITY);
  run(world, 10 * RATE);
  for (int step = 0; step < 10 * RATE; step++) {
    run(world, 1);
    double flow = 0.1 * w * exp(k * position_of(world, mote).y);
    assert_close(length(widen(influence_of(world, mote).fluid_velocity)), flow, 0.02);
    assert_close(length(velocity_of(world, mote)), flow * 3 / hypot(3, w), 0.02); // it lags, as a drag of 3 /s must
  }
  keel_world_destroy(world);
}

static double heave_of_barge(double barge_length, double wavelength, double amplitude, double heading) {
  KeelWorld *world = make_world();
  pour(world, swell(wavelength, amplitude));
  KeelBody barge = launch(world, box(barge_length, 2, 1), 250, vector(0, 0.5, 0), turn(AXIS_Y, heading));
  assert_ok(keel_body_set_locks(world, barge, KEEL_LOCK_ROTATION | KEEL_LOCK_POSITION_X | KEEL_LOCK_POSITION_Z));
  KeelInfluencer influencer = keel_influencer();
  influencer.buoyancy.fluid_drag = 0.5f;
  influence(world, barge, influencer);
  run(world, 30 * RATE);
  double most = 0;
  for (int step = 0; step < 6 * RATE; step++) {
    run(world, 1);
    most = fmax(most, fabs(position_of(world, barge).y - 0.5));
  }
  keel_world_destroy(world);
  return most;
}

// A wall-sided hull is a spring that is driven by the mean height along it: sin(x) / x of the wave, for x = k L / 2.
TEST(a_long_hull_feels_the_mean_of_the_wave_along_it) {
  const double lengths[] = {2, 10, 20, 30, 40, 70}, k = 2 * PI / 20, tuning = GRAVITY * k / (GRAVITY / 0.5);
  for (int steep = 0; steep < 2; steep++) {
    double amplitude = steep ? 0.2 : 0.002;
    for (size_t i = 0; i < COUNT(lengths); i++) {
      describe_case("length %g, amplitude %g", lengths[i], amplitude);
      double expected = amplitude * fabs(sin(k * lengths[i] / 2) / (k * lengths[i] / 2)) / (1 - tuning);
      assert_near(heave_of_barge(lengths[i], 20, amplitude, 0), expected, 0.03 * amplitude);
    }
    assert_close(heave_of_barge(40, 20, amplitude, PI / 2), amplitude / (1 - tuning), 0.03);
  }
}

TEST(a_floater_sleeps_until_waves_reach_it_and_what_lies_deep_or_high_sleeps_on) {
  KeelWorld *world = make_world();
  KeelFluidDef def = swell(10, 0);
  def.position.y = 3;
  KeelFluid sea = pour(world, def);
  make_ground(world);
  place_as(world, KEEL_STATIC, box(2, 10, 2), vector(20, 0, 0));
  KeelBody floater = launch(world, box(1, 0.5, 1), 500, vector(0, 3, 0), IDENTITY);
  KeelBody anchor = launch(world, cube(1), 7000, vector(10, 0.5, 0), IDENTITY),
           crate = place(world, cube(1), vector(20, 5.5, 0));
  run(world, 5 * RATE);
  assert_holds(is_asleep(world, floater));
  def.waves[0].amplitude = 0.01f;
  assert_ok(keel_fluid_set_def(world, sea, &def));
  for (int step = 0; step < 5 * RATE; step++) {
    run(world, 1);
    assert_holds(!is_asleep(world, floater) && is_asleep(world, anchor) && is_asleep(world, crate));
  }
  assert_ok(keel_body_sleep(world, floater));
  run(world, 1);
  assert_holds(!is_asleep(world, floater));
  keel_world_destroy(world);
}
