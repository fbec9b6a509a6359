// Granting, releasing and removing deformers, their loads, and their debug lines.
#include "tire/garage.h"

static const KeelTireDeformer *grant(Garage *garage, const Car *car, size_t wheel, uint32_t tier) {
  assert_ok(keel_tires_grant_deformer(garage->system, car->tires, wheel, tier));
  return keel_tires_get_deformer(garage->system, car->tires, wheel);
}

static size_t rays_of_a_tick(Garage *garage) {
  garage->calls.rays = 0;
  tick(garage, 1);
  return garage->calls.rays;
}

static size_t destroy_relaxed(Garage *garage, const Car *car) {
  size_t fading = 99;
  assert_ok(keel_tires_destroy_relaxed_deformers(garage->system, car->tires, &fading));
  return fading;
}

static size_t tier_rays(uint32_t tier) {
  KeelTireTier density = keel_tire_budget().tiers[tier];
  return (size_t)density.around * density.across;
}

TEST(a_grant_sets_the_density_and_another_moves_the_same_deformer) {
  Garage *garage = open_garage(NULL);
  Car *car = park_car(garage, ZERO, 2, NULL);
  assert_null(keel_tires_get_deformer(garage->system, car->tires, 1));
  const KeelTireDeformer *deformer = grant(garage, car, 1, 2);
  assert_holds(deformer->tires.value == car->tires.value && deformer->wheel.index == 1 && car->wheels[1].look.deformed);
  assert_null(keel_tires_get_deformer(garage->system, car->tires, 0));
  assert_int_equal(rays_of_a_tick(garage), tier_rays(2));
  assert_ptr_equal(grant(garage, car, 1, 0), deformer);
  assert_int_equal(rays_of_a_tick(garage), tier_rays(0));

  assert_ok(keel_tires_release_deformer(garage->system, car->tires, 1));
  assert_int_equal(wheel_of(garage, car, 1).state, KEEL_DEFORMER_FADING);
  assert_int_equal(rays_of_a_tick(garage), 0);
  assert_ptr_equal(grant(garage, car, 1, 1), deformer);
  assert_int_equal(deformer->state, KEEL_DEFORMER_TRACING);
  assert_int_equal(rays_of_a_tick(garage), tier_rays(1));
  close_garage(garage);
}

TEST(a_deformer_stays_where_it_is_while_others_come_and_go) {
  Garage *garage = open_garage(NULL);
  Car *first = park_car(garage, ZERO, 1, NULL), *second = park_car(garage, ZERO, 1, NULL);
  grant(garage, first, 0, 2);
  const KeelTireDeformer *kept = grant(garage, second, 0, 2);
  assert_ok(keel_tires_forget_wheels(garage->system, first->tires));
  assert_null(keel_tires_get_deformer(garage->system, first->tires, 0));
  KeelTireBudget budget = keel_tire_budget();
  budget.deformers = 100;
  assert_ok(keel_tire_system_set_budget(garage->system, &budget));
  while (garage->car_count < GARAGE_CARS) grant(garage, park_car(garage, ZERO, 1, NULL), 0, 2);
  assert_ptr_equal(keel_tires_get_deformer(garage->system, second->tires, 0), kept);
  assert_int_equal(kept->wheel.owner, 1);

  uint64_t owners = 0;
  for (size_t i = 0; keel_tire_system_get_deformer(garage->system, i); i++)
    owners |= (uint64_t)1 << keel_tire_system_get_deformer(garage->system, i)->wheel.owner;
  assert_int_equal(owners, ~(uint64_t)1);
  close_garage(garage);
}

// Neither the dent nor the hub may move by more in a tick than an even fade would have them.
TEST(a_dent_comes_and_goes_with_no_pop) {
  Garage *garage = open_garage(NULL);
  KeelTireProfile profile = keel_tire_profile();
  profile.load_attack_time = 0;
  Car *car = park_car(garage, ZERO, 1, &profile);
  car->wheels[0].ratio = 3;
  double dent = 0, offset = -0.02, share = DT / profile.fade_time;
  for (int step = 0; step < 100; step++) {
    describe_case("step %d", step);
    if (step == 0 || step == 37) grant(garage, car, 0, 0); // the second is in the middle of a fade
    if (step == 30 || step == 70) assert_ok(keel_tires_release_deformer(garage->system, car->tires, 0));
    tick(garage, 1);
    destroy_relaxed(garage, car);
    const KeelTireDeformer *deformer = keel_tires_get_deformer(garage->system, car->tires, 0);
    double now = deformer ? deepest_dent(&deformer->field) : 0;
    // While it fades in, the hub is sinking as well.
    assert_between(now - dent, -0.06 * share - 1e-5, (0.06 + 0.04) * share);
    assert_near(car->wheels[0].look.offset, offset, 0.04 * share + 1e-5);
    if (step == 29 || step == 69) assert_near(now, 0.06, 2e-4);
    dent = now, offset = car->wheels[0].look.offset;
  }
  assert_int_equal(wheel_of(garage, car, 0).state, KEEL_DEFORMER_NONE);
  assert_near(offset, -0.02, 1e-7);
  close_garage(garage);
}

// The coarsest tier has one ray across, which misses a stone under the shoulder.
TEST(a_change_of_tier_does_not_pop) {
  Garage *garage = open_garage(NULL);
  garage->ground = stone_ground(0.06);
  Car *car = park_car(garage, vector(0.12, 0, 0), 1, NULL);
  const KeelDentField *field = &grant(garage, car, 0, 2)->field;
  tick(garage, 30);
  assert_near(deepest_dent(field), 0.02, 1e-4);
  grant(garage, car, 0, 0);
  for (int step = 0; step < 20; step++) {
    double before = deepest_dent(field);
    tick(garage, 1);
    assert_near(deepest_dent(field), before, 0.063 * DT / keel_tire_profile().fade_time);
  }
  assert_near(deepest_dent(field), 0.08, 0.003);
  close_garage(garage);
}

TEST(only_relaxed_deformers_are_destroyed_and_then_the_tick_stops) {
  Garage *garage = open_garage(NULL);
  Car *car = park_car(garage, ZERO, 3, NULL);
  for (size_t wheel = 0; wheel < 3; wheel++) grant(garage, car, wheel, 1);
  tick(garage, 30);
  assert_ok(keel_tires_release_deformer(garage->system, car->tires, 0));
  tick(garage, 10);
  assert_ok(keel_tires_release_deformer(garage->system, car->tires, 1));
  assert_int_equal(destroy_relaxed(garage, car), 2);
  tick(garage, 10); // a fade takes 15
  const KeelDentField *field = &keel_tires_get_deformer(garage->system, car->tires, 0)->field;
  assert_holds(deepest_dent(field) == 0 && field->end_row == 0);
  assert_int_equal(destroy_relaxed(garage, car), 1);
  assert_null(keel_tires_get_deformer(garage->system, car->tires, 0));
  assert_holds(!car->wheels[0].look.deformed && car->wheels[1].look.deformed && car->wheels[2].look.deformed);

  assert_ok(keel_tires_release_deformer(garage->system, car->tires, 2));
  assert_ok(keel_tires_release_deformer(garage->system, car->tires, 0));
  tick(garage, 20);
  assert_int_equal(destroy_relaxed(garage, car), 0);
  garage->calls = (Calls){0};
  tick(garage, 3);
  assert_int_equal(garage->calls.poses + garage->calls.loads + garage->calls.casts + garage->calls.looks, 0);
  close_garage(garage);
}

TEST(a_tick_traces_from_where_the_host_has_just_put_the_wheel) {
  Garage *garage = open_garage(NULL);
  Car *car = park_car(garage, ZERO, 1, NULL);
  const KeelTireDeformer *deformer = grant(garage, car, 0, 0);
  tick(garage, 30);
  move_car(car, vector(3, -0.03, 5));
  tick(garage, 1);
  assert_vector_near(deformer->position, vector(3, 0.499 - 0.05, 5), 1e-6);
  assert_near(deepest_dent(&deformer->field), 0.05, 1e-4);
  move_car(car, vector(3, 0.5, 5));
  tick(garage, 1);
  assert_near(deepest_dent(&deformer->field), 0, 0);
  close_garage(garage);
}

TEST(a_load_factor_nears_its_target_exponentially) {
  Dice dice = {1};
  for (int i = 0; i < 2000; i++) {
    KeelTireProfile profile = keel_tire_profile();
    profile.load_sensitivity = (float)roll(&dice, 0, 2);
    profile.max_load_factor = (float)roll(&dice, 1, 4);
    profile.load_attack_time = (float)roll(&dice, 0.001, 0.3);
    profile.load_release_time = (float)roll(&dice, 0.001, 0.3);
    float ratio = (float)roll(&dice, 0, 5), dt = (float)roll(&dice, 0, 0.1), factor = (float)roll(&dice, 0, 4);
    double target = fmin(fmax(1 + profile.load_sensitivity * (ratio - 1.0), 0), profile.max_load_factor);
    double time = target > factor ? profile.load_attack_time : profile.load_release_time;
    double expected = target + (factor - target) * exp(-dt / time);
    assert_ok(keel_tire_step_load_factor(&profile, ratio, dt, &factor, NULL));
    assert_near(factor, expected, 2e-6);
  }
}

TEST(loads_move_only_wheels_with_deformers) {
  Garage *garage = open_garage(NULL);
  Car *car = park_car(garage, ZERO, 2, NULL);
  grant(garage, car, 0, 2);
  tick(garage, 30);
  car->wheels[0].ratio = car->wheels[1].ratio = 2;
  assert_ok(keel_tires_update_loads(garage->system, car->tires, keel_tire_profile().load_attack_time));
  assert_near(wheel_of(garage, car, 0).load_factor, 2 - exp(-1), 1e-6);
  assert_near(car->wheels[0].look.offset, -0.02 * (2 - exp(-1)), 1e-6);
  assert_near(wheel_of(garage, car, 1).load_factor, 1, 0);
  assert_near(car->wheels[1].look.offset, -0.02, 1e-7);
  close_garage(garage);
}

TEST(the_host_hears_only_of_a_tenth_of_a_millimetre) {
  Garage *garage = open_garage(NULL);
  Car *car = park_car(garage, ZERO, 1, NULL);
  CarWheel *wheel = &car->wheels[0];
  grant(garage, car, 0, 2);
  tick(garage, 30);
  wheel->times_told = 0;
  wheel->ratio = 1.0045f; // 0.09 mm
  tick(garage, 60);
  assert_int_equal(wheel->times_told, 0);
  wheel->ratio = 1.0055f;
  tick(garage, 60);
  assert_int_equal(wheel->times_told, 1);
  assert_near(wheel->look.offset, -0.02011, 1.01e-5);
  close_garage(garage);
}

TEST(no_load_sinks_the_rim_into_the_ground) {
  Garage *garage = open_garage(NULL);
  KeelTireProfile profile = keel_tire_profile();
  profile.max_load_factor = 100;
  Car *car = park_car(garage, ZERO, 1, &profile);
  car->wheels[0].ratio = 100;
  grant(garage, car, 0, 0);
  tick(garage, 60);
  assert_between(-car->wheels[0].look.offset, 0.8 * (0.499 - 0.2858), 0.499 - 0.2858);
  close_garage(garage);
}

TEST(drawing_shows_every_ray_and_the_contacts_within_the_tyre) {
  Garage *garage = open_garage(NULL);
  Car *car = park_car(garage, ZERO, 3, NULL);
  grant(garage, car, 0, 1);
  grant(garage, car, 2, 2);
  static KeelLine lines[400];
  size_t count, counted, rays = 0, contacts[2] = {0};
  assert_ok(keel_tires_draw(garage->system, car->tires, lines, COUNT(lines), &count));
  assert_int_equal(count, 0);
  tick(garage, 1);
  assert_ok(keel_tires_draw(garage->system, car->tires, lines, COUNT(lines), &count));
  assert_ok(keel_tires_draw(garage->system, car->tires, NULL, 0, &counted));
  assert_holds(count == counted && count <= COUNT(lines));
  for (size_t i = 0; i < count; i++) {
    bool is_rear = lines[i].from.z > 2;
    if (lines[i].color == KEEL_COLOR_RAY) {
      rays++;
      assert_vector_near(lines[i].from, vector(lines[i].from.x, 0.479, 4 * is_rear), 1e-6);
      assert_at_least(lines[i].to.y, -1e-6);
    } else {
      contacts[is_rear]++;
      assert_near(lines[i].from.y, 0, 1e-6);
      assert_at_most(fabs(lines[i].from.z - 4 * is_rear), sqrt(0.499 * 0.499 - 0.479 * 0.479));
      assert_vector_near(unit(subtract(lines[i].to, lines[i].from)), AXIS_Y, 1e-6);
    }
  }
  assert_holds(rays == tier_rays(1) + tier_rays(2) && contacts[0] > contacts[1] && contacts[1] > 0);
  close_garage(garage);
}
