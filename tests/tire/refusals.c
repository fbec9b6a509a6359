// Bad arguments, bad answers from a host, and running out of memory.
#include "support/heap.h"
#include "tire/garage.h"

#include <string.h>

static const KeelTireViewer bystander = {{2, 1, 0}, 1};

#define assert_invalid(garage, call, word) assert_tires_refused(garage, call, KEEL_INVALID_ARGUMENT, word)

TEST(stale_handles_and_null_pointers) {
  Garage *garage = open_garage(NULL);
  KeelTireSystem *system = garage->system;
  KeelTires stale = park_car(garage, ZERO, 1, NULL)->tires;
  assert_ok(keel_tires_destroy(system, stale));
  KeelTires live = park_car(garage, ZERO, 1, NULL)->tires; // in the same slot
  const KeelTires bad[] = {stale, {0}, {stale.value + ((uint64_t)1 << 32)}, {UINT64_MAX}};
  size_t count;
  bool flag;
  for (size_t i = 0; i < COUNT(bad); i++) {
    const KeelStatus statuses[] = {keel_tires_destroy(system, bad[i]),
                                   keel_tires_set_profile(system, bad[i], NULL),
                                   keel_tires_set_host(system, bad[i], garage->host),
                                   keel_tires_set_sink_undeformed(system, bad[i], true),
                                   keel_tires_get_sink_undeformed(system, bad[i], &flag),
                                   keel_tires_resolve_wheels(system, bad[i], NULL),
                                   keel_tires_forget_wheels(system, bad[i]),
                                   keel_tires_get_wheels(system, bad[i], NULL, 0, &count),
                                   keel_tires_grant_deformer(system, bad[i], 0, 0),
                                   keel_tires_release_deformer(system, bad[i], 0),
                                   keel_tires_destroy_relaxed_deformers(system, bad[i], NULL),
                                   keel_tires_update_loads(system, bad[i], 0),
                                   keel_tires_draw(system, bad[i], NULL, 0, &count)};
    for (size_t call = 0; call < COUNT(statuses); call++) assert_status(statuses[call], KEEL_INVALID_HANDLE);
    assert_holds(!keel_tires_get_profile(system, bad[i]) && !keel_tires_get_deformer(system, bad[i], 0));
    assert_holds(!keel_tires_find_host(system, bad[i]).value && !keel_tires_exists(system, bad[i]));
  }
  assert_tires_refused(garage, keel_tires_set_host(system, live, (KeelTireHost){77}), KEEL_INVALID_HANDLE, "host");
  assert_tires_refused(garage, keel_tire_host_destroy(system, (KeelTireHost){0}), KEEL_INVALID_HANDLE, "null");
  assert_invalid(garage, keel_tires_grant_deformer(system, live, 1, 0), "wheel");
  assert_invalid(garage, keel_tires_grant_deformer(system, live, 0, 3), "tier");
  assert_invalid(garage, keel_tire_system_rank(system, NULL, 1), "viewers");
  assert_invalid(garage, keel_tire_system_set_budget(system, NULL), "budget");
  assert_status(keel_tires_get_wheels(system, live, NULL, 1, &count), KEEL_INVALID_ARGUMENT);
  assert_status(keel_tire_system_tick(NULL, 0), KEEL_INVALID_ARGUMENT);
  assert_holds(!keel_tires_create(system, NULL).value && !keel_tire_host_create(system, NULL).value);
  KeelTireHostDef def = garage_host_def(garage);
  def.cast_rays = NULL;
  assert_invalid(garage, keel_tire_host_create(system, &def).value ? KEEL_OK : KEEL_INVALID_ARGUMENT, "cast_rays");
  close_garage(garage);
}

TEST(numbers_that_are_not_finite_or_past_a_limit) {
  Garage *garage = open_garage(NULL);
  KeelTireSystem *system = garage->system;
  KeelTires tires = park_car(garage, ZERO, 1, NULL)->tires;
  const char *names[] = {"resting_deflection", "load_sensitivity", "max_load_factor", "load_attack_time",
                         "load_release_time",  "fade_time",        "rim_share",       "bulge",
                         "max_slope"};
  const float bad[] = {NAN, INFINITY, -1};
  const KeelTireProfile standard = keel_tire_profile();
  for (size_t i = 0; i < COUNT(bad); i++) {
    for (size_t field = 0; field < COUNT(names); field++) {
      KeelTireProfile profile = standard;
      memcpy((char *)&profile + field * sizeof(float), &bad[i], sizeof(float));
      assert_invalid(garage, keel_tires_set_profile(system, tires, &profile), names[field]);
      assert_status(keel_tire_step_load_factor(&profile, 1, 0, &(float){1}, NULL), KEEL_INVALID_ARGUMENT);
    }
    assert_invalid(garage, keel_tire_system_tick(system, bad[i]), "dt");
    assert_invalid(garage, keel_tire_system_rank(system, &(KeelTireViewer){ZERO, bad[i]}, 1), "zoom");
  }
  assert_memory_equal(keel_tires_get_profile(system, tires), &standard, sizeof standard);

  KeelTireBudget budgets[6], kept;
  for (size_t i = 0; i < COUNT(budgets); i++) budgets[i] = keel_tire_budget();
  budgets[0].rays = KEEL_MAX_TIRE_RAYS + 1;
  budgets[1].deformers = KEEL_MAX_TIRE_DEFORMERS + 1;
  budgets[2].tier_count = 0;
  budgets[3].tiers[0].across = KEEL_DENT_TREAD_COLUMNS + 1;
  budgets[4].tiers[2] = budgets[4].tiers[0];
  budgets[5].hysteresis = NAN;
  const char *words[] = {"rays", "deformers", "tier_count", "across", "tier 2", "hysteresis"};
  for (size_t i = 0; i < COUNT(budgets); i++) {
    KeelError error;
    assert_invalid(garage, keel_tire_system_set_budget(system, &budgets[i]), words[i]);
    assert_null(keel_tire_system_create(&budgets[i], NULL, &error));
    check_message(&error, words[i], SITE(keel_tire_system_create));
  }
  assert_ok(keel_tire_system_get_budget(system, &kept));
  budgets[0] = keel_tire_budget();
  assert_memory_equal(&kept, budgets, sizeof kept);
  close_garage(garage);
}

TEST(a_bad_mesh_or_field_writes_nothing) {
  KeelVec3 point = {0, -1, 0}, written = {0};
  static KeelDentField fields[2] = {{1, 1, 0.5f, 0.9f, 0, KEEL_DENT_ROWS + 1, {{0}}}, {1, 1, 0.5f, 0.5f, 0, 1, {{0}}}};
  KeelTireMeshDef meshes[7];
  for (size_t i = 0; i < COUNT(meshes); i++)
    meshes[i] = (KeelTireMeshDef){1, &point, NULL, &written, NULL, 12, 12, IDENTITY, 1};
  meshes[2].positions = NULL;
  meshes[3].normals = &point;
  meshes[4].stride = 8;
  meshes[5].scale = 0;
  meshes[6].rotation.w = 0;
  const char *words[] = {"end_row", "belt_radius", "positions", "deformed_normals", "stride", "scale", "rotation"};
  for (size_t i = 0; i < COUNT(meshes); i++) {
    KeelError error;
    assert_status(keel_tire_deform_mesh(i < 2 ? &fields[i] : NULL, &meshes[i], &error), KEEL_INVALID_ARGUMENT);
    check_message(&error, words[i], SITE(keel_tire_deform_mesh));
    assert_near(written.y, 0, 0);
  }
}

TEST(a_bad_answer_is_reported_and_spoils_no_other_wheel) {
  Garage *garage = open_garage(NULL);
  KeelTireSystem *system = garage->system;
  Car *good = park_car(garage, ZERO, 1, NULL), *bad = park_car(garage, ZERO, 0, NULL);
  bad->wheel_count = KEEL_MAX_TIRE_WHEELS + 1;
  assert_tires_refused(garage, keel_tires_resolve_wheels(system, bad->tires, NULL), KEEL_LIMIT_REACHED, "257");
  bad->wheel_count = 2;
  bad->wheels[1].def.rim_radius = 0.5f;
  assert_invalid(garage, keel_tire_system_rank(system, &bystander, 1), "wheel 1 of owner 1: rim_radius");
  assert_int_equal(usage_of(garage).deformers, 1);
  bad->wheels[1].def = TRUCK_WHEEL;
  assert_ok(keel_tire_system_rank(system, &bystander, 1));

  bad->wheels[1].ratio = NAN;
  assert_invalid(garage, keel_tire_system_tick(system, 1), "get_loads, for wheel 1 of owner 1");
  assert_near(wheel_of(garage, bad, 1).load_factor, 1, 0);
  bad->wheels[1].ratio = 1;
  bad->wheels[0].pose.position.x = NAN;
  move_car(good, vector(0, -0.01, 0));
  assert_invalid(garage, keel_tire_system_tick(system, 1), "get_poses, for wheel 0 of owner 1");
  assert_near(deepest_dent(&keel_tires_get_deformer(system, good->tires, 0)->field), 0.03, 1e-4);
  move_car(bad, ZERO);
  garage->forced_hit = &(KeelTireHit){0.5f, {NAN, 0, 0}};
  assert_invalid(garage, keel_tire_system_tick(system, 1), "normal");
  assert_near(deepest_dent(&keel_tires_get_deformer(system, good->tires, 0)->field), 0, 0);
  close_garage(garage);
}

// Evaluates the call again if it fails, which it may do only for want of memory.
#define AT_SECOND_TRY(succeeds)                                                                                        \
  assert_holds((succeeds) || (keel_tire_system_error(system)->status == KEEL_OUT_OF_MEMORY && (succeeds)))

TEST(any_allocation_may_fail_and_a_steady_frame_makes_none) {
  Garage *garage = open_garage(NULL);
  for (int i = 0; i < 20; i++) build_car(garage, vector(i, 0, 0), 2);
  KeelTireHostDef host_def = garage_host_def(garage);
  KeelTireProfile profile = keel_tire_profile();
  for (uint64_t refuse = 1, requests = 1; refuse <= requests; refuse++) {
    describe_case("refusing request %d", (int)refuse);
    Heap heap = {.refuse = refuse};
    KeelAllocator allocator = heap_allocator(&heap);
    KeelTireBudget budget = {50, 2, 0, 1, {{5, 2, 0}}};
    KeelTireSystem *system = keel_tire_system_create(&budget, &allocator, NULL);
    if (!system) system = keel_tire_system_create(&budget, &allocator, NULL);
    KeelTireHost host;
    AT_SECOND_TRY((host = keel_tire_host_create(system, &host_def)).value);
    for (uint64_t owner = 0; owner < garage->car_count; owner++) {
      AT_SECOND_TRY(keel_tire_system_register_host(system, owner, host) == KEEL_OK);
      AT_SECOND_TRY(keel_tires_create(system, &(KeelTiresDef){.owner = owner, .profile = &profile}).value);
    }
    AT_SECOND_TRY(keel_tire_system_rank(system, &bystander, 1) == KEEL_OK);
    budget.rays = 100, budget.deformers = 5;
    AT_SECOND_TRY(keel_tire_system_set_budget(system, &budget) == KEEL_OK);
    requests = heap.requests;
    for (int step = 0; step < 20; step++) {
      assert_ok(keel_tire_system_rank(system, &(KeelTireViewer){{step, 1, 0}, 1}, 1));
      assert_ok(keel_tire_system_tick(system, 0.1f));
    }
    KeelTireUsage usage;
    assert_ok(keel_tire_system_get_usage(system, &usage));
    assert_holds(usage.wheels == 40 && usage.deformers == 5 && usage.bytes == heap.bytes && heap.requests == requests);
    assert_ok(keel_tire_system_destroy(system));
    assert_heap_settled(&heap);
  }
  close_garage(garage);
}
