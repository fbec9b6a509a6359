// Boats: their hulls' drags, and their parts.
#include "stage.h"

static KeelBody launch_boat(KeelWorld *world, Vector size, double mass, double height) {
  KeelBody boat =
      launch(world, box(size.x, size.y, size.z), mass / (size.x * size.y * size.z), vector(0, height, 0), IDENTITY);
  KeelBoatDef def = keel_boat_def();
  assert_ok(keel_boat_def_motorize(world, boat, &def));
  assert_ok(keel_body_set_boat(world, boat, &def));
  return boat;
}

static void drive(KeelWorld *world, KeelBody boat, double throttle, double brake, double steer) {
  assert_ok(keel_body_set_controls(world, boat, (KeelControls){(float)throttle, (float)brake, (float)steer, 0}));
}

static Vector bow_of(const KeelWorld *world, KeelBody boat) { return rotate(rotation_of(world, boat), AXIS_Z); }
static double headway(const KeelWorld *world, KeelBody boat) {
  return dot(velocity_of(world, boat), bow_of(world, boat));
}

static const struct {
  Vector size;
  double mass;
} hulls[] = {{{2, 0.8, 5}, 900}, {{1.4, 0.5, 3}, 150}, {{3, 1.5, 9}, 8000}, {{6, 3, 20}, 120e3}, {{0.3, 0.1, 0.8}, 3}};

TEST(a_motor_boat_of_any_size_passes_8_m_s_holds_its_course_turns_and_stops) {
  for (size_t i = 0; i < COUNT(hulls); i++) {
    for (int rate = 30; rate <= 120; rate *= 2) {
      describe_case("hull %zu at rate %d", i, rate);
      KeelWorld *world = make_sea(rate, true);
      KeelBody boat = launch_boat(world, hulls[i].size, hulls[i].mass, hulls[i].size.y / 2);
      assert_holds(run_until_asleep(world, boat, 30 * rate));
      drive(world, boat, 1, 0, 0);
      run(world, 15 * rate);
      assert_between(headway(world, boat), 8, 12);

      // A knock turns it a little, and then it runs straight again.
      assert_ok(keel_body_set_angular_velocity(world, boat, vec3(0, 0.2, 0)));
      run(world, 10 * rate);
      assert_at_most(fabs(bow_of(world, boat).x), 0.2);
      assert_at_most(fabs(spin_of(world, boat).y), 0.003);

      for (int side = -1; side <= 1; side += 2) {
        drive(world, boat, 1, 0, side);
        for (int step = 0; step < 6 * rate; step++) {
          run(world, 1);
          assert_at_most(tilt_of(world, boat, AXIS_Y), radians(25));
        }
        assert_between(headway(world, boat) / (side * spin_of(world, boat).y), hulls[i].size.z,
                       40 + 2 * hulls[i].size.z);
      }
      drive(world, boat, 0, 1, 0);
      run(world, 6 * rate);
      assert_at_most(fabs(headway(world, boat)), 0.05);
      drive(world, boat, -0.5, 0, 0);
      run(world, 2 * rate);
      assert_at_most(headway(world, boat), -2);
      keel_world_destroy(world);
    }
  }
}

TEST(nothing_acts_out_of_the_water) {
  KeelWorld *world = make_weightless_world();
  pour(world, keel_fluid_def());
  KeelBody boat = launch_boat(world, hulls[0].size, hulls[0].mass, 0.7);
  assert_ok(keel_body_set_velocity(world, boat, vector(1, 0, 5)));
  drive(world, boat, 1, 0, 1);
  run(world, RATE);
  assert_vector_near(velocity_of(world, boat), vector(1, 0, 5), 0);
  assert_vector_near(spin_of(world, boat), ZERO, 0);
  keel_world_destroy(world);
}

static KeelBody launch_submarine(KeelWorld *world, KeelBoatDef def, KeelQuat rotation) {
  KeelBody body = launch(world, cube(1), WATER, vector(0, -100, 0), rotation);
  assert_ok(keel_body_set_boat(world, body, &def));
  return body;
}

TEST(a_hull_has_its_own_linear_and_quadratic_drag_along_each_axis) {
  const Vector axes[] = {AXIS_X, AXIS_Y, AXIS_Z};
  KeelBoatDef def = {.drag = {0.5f, 2, 0.1f}, .quadratic_drag = {0.3f, 40, 0.05f}};
  KeelQuat rotation = turn(vector(1, 2, 3), 1);
  for (size_t i = 0; i < COUNT(axes); i++) {
    KeelWorld *world = make_sea(RATE, true);
    KeelBody body = launch_submarine(world, def, rotation);
    for (int step = 0; step < 20 * RATE; step++) {
      assert_ok(keel_body_add_relative_force(world, body, narrow(scale(axes[i], 3)), KEEL_ACCELERATION));
      run(world, 1);
    }
    double linear = dot(widen(def.drag), axes[i]), quadratic = dot(widen(def.quadratic_drag), axes[i]);
    double speed = (sqrt(linear * linear + 12 * quadratic) - linear) / (2 * quadratic);
    assert_vector_close(velocity_of(world, body), rotate(rotation, scale(axes[i], speed)), 1e-3);
    keel_world_destroy(world);
  }
}

TEST(a_propeller_pushes_by_the_flow_past_it_and_by_how_wet_it_is) {
  for (int half_out = 0; half_out < 2; half_out++) {
    KeelWorld *world = make_weightless_world();
    KeelFluidDef river = keel_fluid_def();
    river.current.z = -10;
    pour(world, river);
    KeelBoatDef def = {.part_count = 1, .parts = {keel_boat_part(KEEL_BOAT_PROPELLER)}};
    def.parts[0].position.y = half_out ? 100 : 0;
    KeelBody body = launch_submarine(world, def, IDENTITY);
    assert_ok(keel_body_set_locks(world, body, KEEL_LOCK_ROTATION));
    drive(world, body, 0.5, 0, 0);
    run(world, 1);
    assert_close(velocity_of(world, body).z, 0.5 * 4000 * (1 - 10.0 / 40) / WATER * DT / (1 + half_out), 1e-5);
    keel_world_destroy(world);
  }
}

TEST(a_keel_resists_only_across_itself_and_no_size_is_unstable) {
  for (int power = -2; power <= 3; power++) {
    double area = pow(10, power);
    describe_case("area %g", area);
    KeelWorld *world = make_sea(RATE, false);
    KeelBoatDef def = {.part_count = 1, .parts = {keel_boat_part(KEEL_BOAT_KEEL)}};
    def.parts[0].area = (float)area;
    KeelBody body = launch_submarine(world, def, IDENTITY);
    assert_ok(keel_body_set_velocity(world, body, vector(0.1, 0, 10)));
    run(world, 1);
    double push = 0.5 * area * (3 * 10 + 1.2 * 0.1) * 0.1 * DT;
    assert_vector_near(velocity_of(world, body), vector(fmax(0.1 - push, 0), 0, 10), 1e-5);
    keel_world_destroy(world);
  }
}

TEST(a_boat_keeps_going_through_a_swell) {
  KeelWorld *world = make_world();
  KeelFluidDef sea = swell(25, 0.4);
  sea.waves[0].direction = vec3(1, 0, -2);
  pour(world, sea);
  KeelBody boat = launch_boat(world, hulls[0].size, hulls[0].mass, 0.4);
  drive(world, boat, 1, 0, 0);
  for (int step = 0; step < 30 * RATE; step++) {
    run(world, 1);
    assert_at_most(tilt_of(world, boat, AXIS_Y), radians(25));
  }
  assert_at_least(length(position_of(world, boat)), 200);
  assert_ok(keel_body_set_boat(world, boat, NULL));
  assert_status(keel_body_get_boat(world, boat, &(KeelBoatDef){0}), KEEL_INVALID_ARGUMENT);
  run(world, 5 * RATE);
  assert_at_most(length(velocity_of(world, boat)), 1.5);
  keel_world_destroy(world);
}
