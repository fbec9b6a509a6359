// A component's profile, its host and its wheels.
#include "tire/garage.h"

#define RESTING 0.02 // m, in the default profile

static const KeelTireViewer bystander = {{2, 1, 0}, 1};

static KeelTires make_bare_tires(Garage *garage, Car *car) {
  KeelTiresDef def = keel_tires_def((uint64_t)(car - garage->cars));
  def.owner_host = garage->host;
  return car->tires = keel_tires_create(garage->system, &def);
}

static size_t resolve(Garage *garage, const Car *car) {
  size_t count = 99;
  assert_ok(keel_tires_resolve_wheels(garage->system, car->tires, &count));
  return count;
}

static size_t count_wheels(const Garage *garage, const Car *car) {
  size_t count = 99;
  assert_ok(keel_tires_get_wheels(garage->system, car->tires, NULL, 0, &count));
  return count;
}

TEST(the_profile_is_null_until_set_and_is_copied) {
  Garage *garage = open_garage(NULL);
  KeelTires tires = make_bare_tires(garage, build_car(garage, ZERO, 1));
  assert_null(keel_tires_get_profile(garage->system, tires));
  KeelTireProfile profile = keel_tire_profile();
  profile.bulge = 0.75f;
  assert_ok(keel_tires_set_profile(garage->system, tires, &profile));
  profile.bulge = 0;
  assert_near(keel_tires_get_profile(garage->system, tires)->bulge, 0.75, 0);
  assert_ok(keel_tires_set_profile(garage->system, tires, NULL));
  assert_null(keel_tires_get_profile(garage->system, tires));
  close_garage(garage);
}

TEST(tyres_are_round_without_a_profile_and_a_late_one_joins_the_budget) {
  Garage *garage = open_garage(NULL);
  Car *car = build_car(garage, ZERO, 2);
  KeelTires tires = make_bare_tires(garage, car);
  assert_int_equal(resolve(garage, car), 2);
  assert_ok(keel_tire_system_rank(garage->system, &bystander, 1));
  assert_int_equal(usage_of(garage).deformers, 0);
  assert_near(car->wheels[0].look.offset, 0, 0);
  assert_tires_refused(garage, keel_tires_grant_deformer(garage->system, tires, 0, 0), KEEL_INVALID_ARGUMENT,
                       "profile");

  KeelTireProfile profile = keel_tire_profile();
  assert_ok(keel_tires_set_profile(garage->system, tires, &profile));
  assert_ok(keel_tire_system_rank(garage->system, &bystander, 1));
  tick(garage, 30);
  assert_int_equal(usage_of(garage).deformers, 2);
  assert_near(deepest_dent(&keel_tires_get_deformer(garage->system, tires, 0)->field), RESTING, 1e-4);

  assert_ok(keel_tires_set_profile(garage->system, tires, NULL));
  assert_int_equal(usage_of(garage).deformers, 0);
  assert_holds(!car->wheels[0].look.deformed && car->wheels[0].look.offset == 0);
  close_garage(garage);
}

TEST(the_host_is_the_named_one_then_the_registered_one_then_the_owner) {
  Garage *garage = open_garage(NULL);
  KeelTireSystem *system = garage->system;
  KeelTireHostDef def = garage_host_def(garage);
  KeelTireHost named = keel_tire_host_create(system, &def), registered = keel_tire_host_create(system, &def);
  KeelTires tires = make_bare_tires(garage, build_car(garage, ZERO, 1));
  assert_int_equal(keel_tires_find_host(system, tires).value, garage->host.value);
  assert_ok(keel_tire_system_register_host(system, 0, registered));
  assert_int_equal(keel_tires_find_host(system, tires).value, registered.value);
  assert_ok(keel_tires_set_host(system, tires, named));
  assert_int_equal(keel_tires_find_host(system, tires).value, named.value);

  assert_ok(keel_tires_set_host(system, tires, (KeelTireHost){0}));
  assert_int_equal(keel_tires_find_host(system, tires).value, registered.value);
  assert_ok(keel_tire_system_register_host(system, 0, (KeelTireHost){0}));
  assert_int_equal(keel_tires_find_host(system, tires).value, garage->host.value);
  assert_ok(keel_tire_host_destroy(system, garage->host));
  assert_int_equal(keel_tires_find_host(system, tires).value, 0);
  assert_int_equal(resolve(garage, &garage->cars[0]), 0);
  close_garage(garage);
}

TEST(the_registry_agrees_with_a_plain_list) {
  enum { OWNERS = 40 };
  Garage *garage = open_garage(NULL);
  KeelTireHostDef host_def = garage_host_def(garage);
  KeelTireHost hosts[] = {{0}, garage->host, keel_tire_host_create(garage->system, &host_def)}, expected[OWNERS] = {0};
  KeelTires tires[OWNERS];
  for (uint64_t i = 0; i < OWNERS; i++) {
    KeelTiresDef def = keel_tires_def(scramble(i));
    tires[i] = keel_tires_create(garage->system, &def);
  }
  Dice dice = {5};
  for (int round = 0; round < 400; round++) {
    int owner = roll_integer(&dice, 0, OWNERS - 1);
    expected[owner] = hosts[roll_integer(&dice, 0, 2)];
    assert_ok(keel_tire_system_register_host(garage->system, scramble((uint64_t)owner), expected[owner]));
    for (int i = 0; i < OWNERS; i++)
      assert_int_equal(keel_tires_find_host(garage->system, tires[i]).value, expected[i].value);
  }
  assert_ok(keel_tire_host_destroy(garage->system, hosts[1]));
  for (int i = 0; i < OWNERS; i++)
    assert_int_equal(keel_tires_find_host(garage->system, tires[i]).value,
                     expected[i].value == hosts[1].value ? 0 : expected[i].value);
  close_garage(garage);
}

TEST(wheels_stay_with_their_host_until_they_are_forgotten) {
  Garage *garage = open_garage(NULL), *other = open_garage(NULL);
  Car *car = park_car(garage, ZERO, 2, NULL);
  build_car(other, ZERO, 3);
  KeelTireHostDef def = garage_host_def(other);
  assert_ok(keel_tires_set_host(garage->system, car->tires, keel_tire_host_create(garage->system, &def)));
  assert_int_equal(resolve(garage, car), 2);
  assert_ok(keel_tires_forget_wheels(garage->system, car->tires));
  assert_int_equal(other->calls.wheels + other->calls.looks, 0);
  assert_int_equal(resolve(garage, car), 3);
  close_garage(garage);
  close_garage(other);
}

TEST(the_host_is_asked_until_it_has_wheels_and_never_again) {
  Garage *garage = open_garage(NULL);
  Car *car = park_car(garage, ZERO, 0, NULL);
  assert_int_equal(resolve(garage, car), 0);
  assert_ok(keel_tire_system_rank(garage->system, &bystander, 1));
  assert_int_equal(garage->calls.wheels, 3);
  assert_int_equal(count_wheels(garage, car), 0);

  car->wheel_count = 3;
  car->wheels[2].def.width = 0.2f;
  assert_int_equal(count_wheels(garage, car), 0);
  assert_ok(keel_tire_system_rank(garage->system, &bystander, 1));
  assert_int_equal(count_wheels(garage, car), 3);
  assert_near(wheel_of(garage, car, 2).def.width, 0.2f, 0);
  car->wheel_count = 4;
  assert_int_equal(resolve(garage, car), 3);
  assert_int_equal(garage->calls.wheels, 4);
  close_garage(garage);
}

TEST(resolving_lowers_a_tyre_that_hangs_above_the_ground) {
  Garage *garage = open_garage(NULL);
  Car *car = build_car(garage, ZERO, 1);
  car->wheels[0].def.offset = 0.1f;
  car->wheels[0].def.clearance = 0.03f;
  make_bare_tires(garage, car);
  resolve(garage, car);
  assert_near(car->wheels[0].look.offset, 0.07, 1e-7);
  close_garage(garage);
}

TEST(forgetting_gives_each_wheel_back_by_its_old_index) {
  Garage *garage = open_garage(NULL);
  Car *car = park_car(garage, ZERO, 0, NULL);
  car->wheel_count = 4;
  for (int i = 0; i < 4; i++) car->wheels[i].def.offset = 0.01f * (float)i;
  assert_ok(keel_tire_system_rank(garage->system, &bystander, 1));
  tick(garage, 5);
  assert_holds(car->wheels[3].look.deformed);

  assert_ok(keel_tires_forget_wheels(garage->system, car->tires));
  for (int i = 0; i < 4; i++) {
    assert_near(car->wheels[i].look.offset, car->wheels[i].def.offset, 0);
    assert_holds(!car->wheels[i].look.deformed);
  }
  KeelTireUsage usage = usage_of(garage);
  assert_int_equal(usage.wheels + usage.deformers + usage.rays + count_wheels(garage, car), 0);
  car->wheel_count = 2;
  assert_int_equal(resolve(garage, car), 2);
  close_garage(garage);
}

TEST(destroying_a_component_or_its_host_gives_the_wheels_back) {
  Garage *garage = open_garage(NULL);
  Car *first = park_car(garage, ZERO, 1, NULL), *second = park_car(garage, ZERO, 1, NULL);
  assert_ok(keel_tire_system_rank(garage->system, &bystander, 1));
  assert_ok(keel_tires_destroy(garage->system, first->tires));
  assert_holds(!first->wheels[0].look.deformed && first->wheels[0].look.offset == 0 && second->wheels[0].look.deformed);
  assert_ok(keel_tire_host_destroy(garage->system, garage->host));
  assert_holds(!second->wheels[0].look.deformed && second->wheels[0].look.offset == 0);
  assert_holds(!keel_tires_exists(garage->system, first->tires) && keel_tires_exists(garage->system, second->tires));
  close_garage(garage);
}

static void try_to_change(Garage *garage) {
  KeelTires tires = garage->cars[0].tires;
  assert_tires_refused(garage, keel_tires_forget_wheels(garage->system, tires), KEEL_INVALID_ARGUMENT, "callback");
  assert_status(keel_tires_destroy(garage->system, tires), KEEL_INVALID_ARGUMENT);
  assert_status(keel_tire_system_tick(garage->system, 0), KEEL_INVALID_ARGUMENT);
  assert_status(keel_tire_system_destroy(garage->system), KEEL_INVALID_ARGUMENT);
  assert_non_null(keel_tires_get_profile(garage->system, tires));
}

TEST(no_callback_can_forget_the_wheels) {
  Garage *garage = open_garage(NULL);
  Car *car = park_car(garage, ZERO, 0, NULL);
  car->wheel_count = 2;
  garage->meddle = try_to_change;
  assert_ok(keel_tire_system_rank(garage->system, &bystander, 1));
  tick(garage, 2);
  Calls calls = garage->calls;
  assert_holds(calls.wheels > 1 && calls.poses && calls.loads && calls.casts && calls.looks);
  assert_int_equal(count_wheels(garage, car), 2);
  assert_int_equal(usage_of(garage).deformers, 2);
  close_garage(garage);
}

TEST(the_rim_radius_is_the_first_own_value_and_else_the_first_inherited) {
  const KeelTireMaterial empty = {KEEL_RIM_NO_MATERIAL, 9}, plain = {KEEL_RIM_ABSENT, 8};
  const KeelTireMaterial wheel = {KEEL_RIM_INHERITED, 20}, cap = {KEEL_RIM_INHERITED, 21};
  const KeelTireMaterial tread = {KEEL_RIM_OWN, 28}, wall = {KEEL_RIM_OWN, 29}, zero = {KEEL_RIM_OWN, 0};
  assert_near(keel_tire_rim_radius(NULL, 0), 0, 0);
  assert_near(keel_tire_rim_radius((KeelTireMaterial[]){empty, plain}, 2), 0, 0);
  assert_near(keel_tire_rim_radius((KeelTireMaterial[]){empty, tread, wall}, 3), 28, 0);
  assert_near(keel_tire_rim_radius((KeelTireMaterial[]){empty, plain, wheel, cap}, 4), 20, 0);
  assert_near(keel_tire_rim_radius((KeelTireMaterial[]){wheel, tread}, 2), 28, 0);
  assert_near(keel_tire_rim_radius((KeelTireMaterial[]){wheel, zero, tread}, 3), 0, 0);
}

TEST(a_wheel_with_no_rim_radius_takes_the_profiles_share) {
  Garage *garage = open_garage(NULL);
  Car *car = park_car(garage, ZERO, 0, NULL);
  car->wheel_count = 2;
  car->wheels[0].def.rim_radius = 0;
  assert_ok(keel_tire_system_rank(garage->system, &bystander, 1));
  assert_near(keel_tires_get_deformer(garage->system, car->tires, 0)->field.rim_radius, 0.6 * 0.499, 1e-6);
  assert_near(keel_tires_get_deformer(garage->system, car->tires, 1)->field.rim_radius, 0.2858, 1e-6);
  close_garage(garage);
}

TEST(with_sinking_off_only_a_wheel_with_a_deformer_is_sunk) {
  Garage *garage = open_garage(NULL);
  Car *car = park_car(garage, ZERO, 2, NULL);
  bool sinks = false;
  assert_ok(keel_tires_get_sink_undeformed(garage->system, car->tires, &sinks));
  assert_holds(sinks);
  assert_near(car->wheels[1].look.offset, -RESTING, 1e-7);

  assert_ok(keel_tires_grant_deformer(garage->system, car->tires, 0, 0));
  tick(garage, 30);
  assert_ok(keel_tires_set_sink_undeformed(garage->system, car->tires, false));
  assert_ok(keel_tires_get_sink_undeformed(garage->system, car->tires, &sinks));
  assert_holds(!sinks);
  assert_near(car->wheels[1].look.offset, 0, 0);
  assert_ok(keel_tires_release_deformer(garage->system, car->tires, 0));
  tick(garage, 30);
  assert_near(car->wheels[0].look.offset, -RESTING, 1e-7);
  assert_ok(keel_tires_destroy_relaxed_deformers(garage->system, car->tires, NULL));
  assert_near(car->wheels[0].look.offset, 0, 0);
  close_garage(garage);
}
