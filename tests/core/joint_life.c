// Joints in the life of a world: collision, sleep, changes to their bodies, frames, refusals and equal bits.
#include "support/build.h"
#include "support/joints.h"
#include "support/measure.h"

#include <string.h>

static KeelJoint join(KeelWorld *world, KeelJointType type, KeelBody a, KeelBody b, Vector anchor) {
  KeelJointDef def = joint_at(world, type, a, b, anchor, AXIS_Y);
  return make_joint(world, &def);
}

TEST(jointed_and_ignored_pairs_do_not_collide) {
  for (int jointed = 0; jointed < 2; jointed++) {
    KeelWorld *world = make_world();
    KeelBody ground = make_ground(world), crate = place(world, cube(1), (Vector){0, 0.5, 0});
    KeelJointDef def = keel_joint_def(KEEL_GENERAL_JOINT, crate, ground);
    def.collide = true;
    KeelJoint joint = make_joint(world, &def);
    run(world, RATE);
    assert_holds(is_asleep(world, crate));
    assert_ok(jointed ? keel_joint_set_collide(world, joint, false) : keel_body_ignore(world, ground, crate, true));
    run(world, 12);
    assert_near(position_of(world, crate).y, 0.5 - GRAVITY * 0.02, 0.01);
    assert_holds(keel_world_get_joints(world, NULL, 0) == 1);
    assert_ok(jointed ? keel_joint_destroy(world, joint) : keel_body_ignore(world, crate, ground, false));
    run(world, 2 * RATE);
    assert_near(position_of(world, crate).y, 0.5, 0.002);
    keel_world_destroy(world);
  }
}

TEST(a_slow_motor_or_kinematic_body_keeps_its_island_awake) {
  KeelWorld *world = make_world();
  KeelBody crane = place_as(world, KEEL_KINEMATIC, cube(1), (Vector){0}),
           load = place(world, cube(1), (Vector){0, -2, 0});
  KeelJoint joint = join(world, KEEL_HINGE_JOINT, load, crane, (Vector){0});
  run(world, RATE);
  assert_holds(is_asleep(world, load));
  assert_ok(keel_joint_set_motor(world, joint, KEEL_ANGLE_X, keel_speed_motor(0.01f, 100)));
  run(world, 3 * RATE);
  assert_close(joint_state_of(world, joint).measures[KEEL_ANGLE_X], 0.03, 0.02);
  assert_ok(keel_joint_set_motor(world, joint, KEEL_ANGLE_X, keel_speed_motor(0, 100)));
  run(world, RATE);
  assert_holds(is_asleep(world, load));
  assert_ok(keel_body_set_velocity(world, crane, (Vector){0.01, 0, 0}));
  assert_ok(keel_body_sleep(world, load));
  run(world, 3 * RATE);
  assert_near(position_of(world, load).x, 0.03, 0.001);
  keel_world_destroy(world);
}

TEST(joints_follow_changes_to_their_bodies) {
  KeelWorld *world = make_world();
  KeelBody hook = place_as(world, KEEL_STATIC, cube(1), (Vector){0}), load = place(world, cube(1), (Vector){0, -2, 0});
  KeelJoint joint = join(world, KEEL_FIXED_JOINT, load, hook, (Vector){0, -1, 0});
  assert_ok(keel_body_set_center_of_mass(world, load, (KeelVec3){0.3f, 0, 0}));
  run(world, RATE);
  assert_vector_near(position_of(world, load), ((Vector){0, -2, 0}), 0.002);
  assert_ok(keel_body_teleport(world, hook, (Vector){3, 0, 0}, (KeelQuat){0, 0, 0, 1}));
  run(world, 2 * RATE);
  assert_vector_near(position_of(world, load), ((Vector){3, -2, 0}), 0.002);
  assert_ok(keel_body_set_active(world, hook, false));
  run(world, RATE / 2);
  assert_close(velocity_of(world, load).y, -GRAVITY / 2, 0.001);
  assert_ok(keel_body_set_active(world, hook, true));
  run(world, 2 * RATE);
  assert_vector_near(position_of(world, load), ((Vector){3, -2, 0}), 0.002);
  assert_ok(keel_body_set_type(world, hook, KEEL_DYNAMIC));
  run(world, RATE);
  assert_close(velocity_of(world, load).y, -GRAVITY, 0.01);
  assert_ok(keel_body_destroy(world, hook));
  size_t count;
  assert_ok(keel_body_get_joints(world, load, NULL, 0, &count));
  assert_holds(count == 0 && !keel_joint_exists(world, joint));
  keel_world_destroy(world);
}

TEST(a_joint_to_a_frame_passes_to_its_carrier) {
  KeelWorld *world = make_world();
  Ship ship = make_ship(world, (Vector){100, 0, 0}, (Vector){0, 0, 50});
  KeelBody lamp = place_in(world, ship.hold, cube(0.2), (Vector){0, 2, 0});
  KeelJoint joint = join(world, KEEL_BALL_JOINT, lamp, NO_BODY, (Vector){0, 3, 0});
  KeelJointDef def;
  assert_ok(keel_frame_destroy(world, ship.hold));
  run(world, RATE);
  assert_ok(keel_joint_get_def(world, joint, &def));
  assert_holds(def.b.value == ship.body.value);
  assert_vector_near(position_of(world, lamp), ((Vector){100, 2, 50}), 0.01);
  keel_world_destroy(world);
}

TEST(bad_definitions_are_refused_by_name) {
  KeelWorld *world = make_world();
  KeelBody body = place(world, cube(1), (Vector){0});
  static const char *const names[] = {"same body", "mount_a.position", "mount_b.rotation", "KEEL_ANGLE_X",
                                      "max_force", "swing_axes",       "break_force",      "null handle"};
  KeelJointDef defs[COUNT(names)];
  for (size_t i = 0; i < COUNT(names); i++) defs[i] = keel_joint_def(KEEL_HINGE_JOINT, body, NO_BODY);
  defs[0].b = body;
  defs[1].mount_a.position.x = NAN;
  defs[2].mount_b.rotation.w = 0;
  defs[3].limits[KEEL_ANGLE_X] = keel_limit(1, 0);
  defs[4].motors[KEEL_SWING].max_force = NAN;
  defs[5].swing_axes = 0;
  defs[6].break_force = -1;
  defs[7].a = NO_BODY;
  uint64_t hash = keel_world_hash(world);
  for (size_t i = 0; i < COUNT(names); i++) {
    describe_case("%s", names[i]);
    assert_holds(!keel_joint_create(world, &defs[i]).value && strstr(keel_world_error(world)->message, names[i]));
  }
  assert_status(keel_joint_destroy(world, (KeelJoint){0}), KEEL_INVALID_HANDLE);
  assert_holds(keel_world_hash(world) == hash);
  keel_world_destroy(world);
}

TEST(a_hub_bears_sixty_joints) {
  KeelWorld *world = make_world();
  KeelBody hub = place(world, box(8, 0.1, 8), (Vector){0}); // 6400 kg
  KeelJoint top = join(world, KEEL_FIXED_JOINT, hub, NO_BODY, (Vector){0});
  for (int i = 0; i < 60; i++) {
    Vector at = {4 * cos(radians(6 * i)), 0, 4 * sin(radians(6 * i))};
    join(world, i % 2 ? KEEL_BALL_JOINT : KEEL_HINGE_JOINT, place(world, cube(0.2), (Vector){at.x, -1, at.z}), hub, at);
  }
  run(world, 2 * RATE);
  assert_close(joint_state_of(world, top).force.y, (6400 + 60 * 8) * GRAVITY, 0.005);
  assert_holds(is_asleep(world, hub));
  keel_world_destroy(world);
}

// Trees of limbs on joints of every sort, dropped on the ground. The first is a hub.
static void make_puppets(KeelWorld *world, KeelBody *limbs, int count) {
  Dice dice = {3};
  make_ground(world);
  for (int i = 0; i < count; i++) {
    int puppet = i < 40 ? 0 : i / 8, parent = i < 40 ? 0 : i - 1;
    Vector at = {20.0 * puppet + 0.6 * (i % 8), 1 + 0.5 * (i < 40 ? i >> 3 : 0), 0};
    limbs[i] = place(world, i ? capsule(0.1, 0.45) : ball(0.45), at);
    if (i < 40 ? i == 0 : i % 8 == 0) continue;
    at.x -= 0.3;
    KeelJointDef def = joint_at(world, (KeelJointType)(i % 5), limbs[i], limbs[parent], at, roll_vector(&dice, 1));
    if (i % 5 == KEEL_SLIDER_JOINT) def.limits[KEEL_TRAVEL_X] = keel_limit(-0.1f, 0.1f);
    if (i % 5 == KEEL_DISTANCE_JOINT) def.limits[KEEL_DISTANCE] = keel_limit(0, 0.1f);
    if (i % 10 == KEEL_BALL_JOINT) def.limits[KEEL_SWING] = keel_limit(0, 0.6f);
    if (i % 5 == KEEL_HINGE_JOINT) def.limits[KEEL_ANGLE_X] = keel_limit(-1, 0.5f);
    if (i % 10 == KEEL_HINGE_JOINT) def.motors[KEEL_ANGLE_X] = keel_speed_motor(1, 50);
    if (i % 7 == 0) def.break_force = 2000;
    make_joint(world, &def);
  }
}

TEST(results_do_not_depend_on_lanes_threads_or_caches) {
  KeelBody limbs[400];
  uint64_t expected = 0;
  for (uint32_t lanes = 1; lanes <= 16; lanes *= 2) {
    if (!keel_lanes_supported(lanes)) continue;
    describe_case("%u lanes", lanes);
    KeelWorldDef def = test_world_def();
    def.lanes = lanes, def.threads = 1 + lanes / 8;
    KeelWorld *world = make_world_from(&def);
    make_puppets(world, limbs, COUNT(limbs));
    run(world, 30);
    if (lanes == 4) {
      KeelSnapshot *snapshot = keel_snapshot_create(world);
      run(world, 20);
      assert_ok(keel_world_restore(world, snapshot));
      keel_snapshot_destroy(snapshot);
      keel_world_trim(world);
    }
    run(world, 60);
    if (lanes == 1) expected = keel_world_hash(world);
    assert_holds(keel_world_hash(world) == expected);
    keel_world_destroy(world);
  }
}

TEST(limbs_come_to_rest_and_sleep) {
  KeelWorld *world = make_world();
  make_ground(world);
  KeelBody limbs[6];
  for (int i = 0; i < 6; i++) {
    limbs[i] = place(world, box(0.4, 0.15, 0.15), (Vector){0.45 * i, 1 + 0.1 * i, 0});
    if (!i) continue;
    KeelJointDef def = joint_at(world, i % 2 ? KEEL_HINGE_JOINT : KEEL_BALL_JOINT, limbs[i], limbs[i - 1],
                                (Vector){0.45 * i - 0.225, 0.95 + 0.1 * i, 0}, AXIS_Z);
    def.limits[KEEL_ANGLE_X] = keel_limit(-0.1f, 0.1f);
    make_joint(world, &def);
  }
  run(world, 5 * RATE);
  assert_holds(all_asleep(world, limbs, 6));
  assert_ok(keel_body_wake(world, limbs[0]));
  assert_holds(!is_asleep(world, limbs[5]));
  keel_world_destroy(world);
}

// Measures that are free or locked take no row, so a rule comes and goes as it is set.
TEST(each_limit_reads_back_whatever_is_done_to_the_others) {
  KeelWorld *world = make_world();
  KeelJointDef def = joint_at(world, KEEL_HINGE_JOINT, place(world, cube(1), ZERO), (KeelBody){0}, ZERO, AXIS_Z);
  KeelJoint joint = make_joint(world, &def);
  const KeelLimit limits[] = {keel_limit(0, 0), keel_limit(-INFINITY, INFINITY), keel_limit(0, 1), keel_limit(0.5f, 2)};
  Dice dice = {3};
  for (int round = 0; round < 200; round++) {
    KeelMeasure changed = (KeelMeasure)roll_integer(&dice, 0, KEEL_MEASURE_COUNT - 1);
    def.limits[changed] = limits[roll_integer(&dice, 0, COUNT(limits) - 1)];
    assert_ok(keel_joint_set_limit(world, joint, changed, def.limits[changed]));
    KeelJointDef read;
    assert_ok(keel_joint_get_def(world, joint, &read));
    for (int measure = 0; measure < KEEL_MEASURE_COUNT; measure++)
      assert_holds(read.limits[measure].low == def.limits[measure].low &&
                   read.limits[measure].high == def.limits[measure].high);
  }
  keel_world_destroy(world);
}
