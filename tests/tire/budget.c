// Sharing rays and deformers among wheels.
#include "tire/garage.h"

enum { NONE = 9 }; // for a tier

static KeelTireBudget small_budget(uint32_t rays, uint32_t deformers) {
  return (KeelTireBudget){rays, deformers, 0.25f, 3, {{16, 4, 0.08f}, {8, 2, 0.03f}, {4, 1, 0.01f}}};
}

static void view_from(Garage *garage, Vector position) {
  assert_ok(keel_tire_system_rank(garage->system, &(KeelTireViewer){position, 1}, 1));
  tick(garage, 1);
}

static uint32_t tier_of(const Garage *garage, size_t car, size_t wheel) {
  const KeelTireDeformer *deformer = keel_tires_get_deformer(garage->system, garage->cars[car].tires, wheel);
  return deformer && deformer->state == KEEL_DEFORMER_TRACING ? deformer->tier : NONE;
}

// Cars of one wheel, at these distances from the origin.
static Garage *line_up(const KeelTireBudget *budget, const double *distances, size_t count) {
  Garage *garage = open_garage(budget);
  for (size_t i = 0; i < count; i++) park_car(garage, vector(distances[i], -0.499, 0), 1, NULL);
  return garage;
}

static void assert_tiers(const Garage *garage, const uint32_t *expected) {
  for (size_t i = 0; i < garage->car_count; i++) {
    describe_case("car %zu", i);
    assert_near(tier_of(garage, i, 0), expected[i], 0);
  }
}

TEST(nearer_wheels_get_denser_tiers) {
  Garage *garage = line_up(NULL, (double[]){60, 6, 6.5, 16, 17, 49}, 6);
  view_from(garage, ZERO);
  assert_tiers(garage, (uint32_t[]){NONE, 0, 1, 1, 2, 2});
  assert_near(wheel_of(garage, &garage->cars[1], 0).apparent_size, 0.499 / 6, 1e-6);
  close_garage(garage);
}

TEST(every_wheel_gets_a_plain_tier_before_any_gets_a_better) {
  KeelTireBudget budget = small_budget(64 + 16 + 16 + 16 + 47, 4);
  Garage *garage = line_up(&budget, (double[]){5, 4, 3, 2, 1}, 5);
  view_from(garage, ZERO);
  assert_tiers(garage, (uint32_t[]){NONE, 1, 1, 1, 0});
  close_garage(garage);
}

TEST(size_counts_the_radius_the_zoom_and_the_best_viewer) {
  KeelTireBudget budget = small_budget(1000, 3);
  Garage *garage = line_up(&budget, (double[]){10, 1, 1000, 5000}, 4);
  Car *large = park_car(garage, vector(20, -0.499, 0), 0, NULL);
  large->wheel_count = 1;
  large->wheels[0].def.radius = 2;
  garage->cars[1].wheels[0].pose.hidden = true;
  KeelTireViewer viewers[] = {{ZERO, 1}, {{1002, 0, 0}, 1}, {{5000, 0, 100}, 12}};
  assert_ok(keel_tire_system_rank(garage->system, viewers, 3));
  assert_tiers(garage, (uint32_t[]){NONE, NONE, 0, 1, 0});
  assert_ok(keel_tire_system_rank(garage->system, NULL, 0));
  assert_int_equal(usage_of(garage).rays, 0);
  close_garage(garage);
}

TEST(a_newcomer_waits_for_a_fade_and_a_refused_grant_changes_nothing) {
  KeelTireBudget budget = small_budget(20, 1);
  Garage *garage = line_up(&budget, (double[]){0, 30}, 2);
  for (int i = 0; i < 20; i++) view_from(garage, ZERO);
  assert_tires_refused(garage, keel_tires_grant_deformer(garage->system, garage->cars[0].tires, 0, 0),
                       KEEL_LIMIT_REACHED, "64 rays");
  assert_tires_refused(garage, keel_tires_grant_deformer(garage->system, garage->cars[1].tires, 0, 2),
                       KEEL_LIMIT_REACHED, "deformers");
  assert_tiers(garage, (uint32_t[]){1, NONE});
  for (int i = 0; i < 14; i++) view_from(garage, vector(30, 0, 0)); // a fade takes 15
  assert_tiers(garage, (uint32_t[]){NONE, NONE});
  assert_int_equal(usage_of(garage).fading, 1);
  for (int i = 0; i < 3; i++) view_from(garage, vector(30, 0, 0));
  assert_tiers(garage, (uint32_t[]){NONE, 1});
  close_garage(garage);
}

static Garage *fill_garage(const KeelTireBudget *budget, Dice *dice) {
  Garage *garage = open_garage(budget);
  while (garage->car_count < GARAGE_CARS) {
    Vector place = roll_vector(dice, 30);
    park_car(garage, vector(place.x, 0, place.z), CAR_WHEELS, NULL);
  }
  return garage;
}

TEST(the_budget_is_never_exceeded_whatever_changes) {
  Dice dice = {6};
  KeelTireBudget budget = small_budget(300, 12);
  Garage *garage = fill_garage(&budget, &dice);
  KeelTireViewer viewer = {ZERO, 1};
  size_t all_rays = 0;
  for (int step = 0; step < 1500; step++) {
    describe_case("step %d", step);
    viewer.position = multiply(add(viewer.position, roll_vector(&dice, 2)), vector(0.99, 0, 0.99));
    KeelTires tires = garage->cars[roll_integer(&dice, 0, GARAGE_CARS - 1)].tires;
    switch (roll_integer(&dice, 0, 29)) {
    case 0:
      budget.rays = (uint32_t)roll_integer(&dice, 0, 500);
      budget.deformers = (uint32_t)roll_integer(&dice, 0, 30);
      budget.tier_count = (uint32_t)roll_integer(&dice, 1, 3);
      budget.tiers[0].around = (uint32_t)roll_integer(&dice, 4, KEEL_MAX_TIRE_RAYS_AROUND);
      assert_ok(keel_tire_system_set_budget(garage->system, &budget));
      break;
    case 1: assert_ok(keel_tires_forget_wheels(garage->system, tires)); break;
    case 2: (void)keel_tires_grant_deformer(garage->system, tires, 1, 0); break;
    default: assert_ok(keel_tire_system_rank(garage->system, &viewer, 1));
    }
    garage->calls.rays = 0;
    tick(garage, 1);
    uint32_t deformed = 0;
    for (int car = 0; car < GARAGE_CARS; car++)
      for (int wheel = 0; wheel < CAR_WHEELS; wheel++) deformed += garage->cars[car].wheels[wheel].look.deformed;
    assert_holds(garage->calls.rays <= budget.rays && deformed <= budget.deformers);
    assert_holds(garage->calls.rays == usage_of(garage).rays && deformed == usage_of(garage).deformers);
    all_rays += garage->calls.rays;
  }
  assert_at_least((double)all_rays, 1500 * 50);
  close_garage(garage);
}

TEST(a_smaller_budget_keeps_the_largest_wheels) {
  KeelTireBudget budget = small_budget(1000, 4);
  Garage *garage = line_up(&budget, (double[]){4, 1, 3, 2}, 4);
  view_from(garage, ZERO);
  budget = small_budget(64 + 16, 3);
  assert_ok(keel_tire_system_set_budget(garage->system, &budget));
  assert_tiers(garage, (uint32_t[]){NONE, 0, NONE, 1});
  assert_int_equal(wheel_of(garage, &garage->cars[2], 0).state, KEEL_DEFORMER_FADING);
  assert_int_equal(wheel_of(garage, &garage->cars[0], 0).state, KEEL_DEFORMER_NONE);
  close_garage(garage);
}

// Shakes the camera by 15 cm as it moves at `speed`, and counts the wheels whose tier turned back within half a second.
static int count_flickers(float hysteresis, uint64_t seed, double speed) {
  Dice dice = {seed};
  KeelTireBudget budget = small_budget(300, 16);
  budget.hysteresis = hysteresis;
  Garage *garage = fill_garage(&budget, &dice);
  struct {
    uint32_t tier, earlier;
    int changed;
  } seen[GARAGE_CARS][CAR_WHEELS] = {0};
  int flickers = 0;
  for (int step = 0; step < 300; step++) {
    view_from(garage, add(vector(speed * (step * DT - 2.5), 2.5, 0), roll_vector(&dice, 0.075)));
    for (size_t car = 0; car < GARAGE_CARS; car++)
      for (size_t wheel = 0; wheel < CAR_WHEELS; wheel++) {
        __auto_type last = &seen[car][wheel];
        uint32_t tier = tier_of(garage, car, wheel);
        if (tier == last->tier) continue;
        flickers += last->changed && tier == last->earlier && step - last->changed < 30;
        last->earlier = last->tier, last->tier = tier, last->changed = step;
      }
  }
  close_garage(garage);
  return flickers;
}

TEST(nothing_flickers_under_a_shaking_camera) {
  int without_hysteresis = 0;
  for (uint64_t seed = 1; seed <= 4; seed++)
    for (int speed = 0; speed <= 1; speed++) {
      describe_case("seed %d, at %d m/s", (int)seed, speed);
      assert_near(count_flickers(keel_tire_budget().hysteresis, seed, speed), 0, 0);
      without_hysteresis += count_flickers(0, seed, speed);
    }
  assert_at_least(without_hysteresis, 100);
}

TEST(a_tick_makes_one_call_of_each_kind_for_each_host_and_only_about_deformers) {
  Garage *garage = open_garage(NULL);
  KeelTireHostDef def = garage_host_def(garage);
  KeelTireHost second = keel_tire_host_create(garage->system, &def);
  for (uint64_t owner = 1; owner < GARAGE_CARS; owner += 2)
    assert_ok(keel_tire_system_register_host(garage->system, owner, second));
  for (int i = 0; i < GARAGE_CARS; i++) park_car(garage, vector(3 * i, 0, 0), CAR_WHEELS, NULL)->wheels[0].ratio = 2;
  garage->calls = (Calls){0};
  assert_ok(keel_tire_system_rank(garage->system, &(KeelTireViewer){ZERO, 1}, 1));
  assert_holds(garage->calls.poses == 2 && garage->calls.looks == 2);
  garage->calls = (Calls){0};
  tick(garage, 1);
  Calls calls = garage->calls;
  assert_holds(calls.poses == 2 && calls.loads == 2 && calls.casts == 2 && calls.looks == 2);
  assert_int_equal(calls.posed, keel_tire_budget().deformers);
  close_garage(garage);
}
