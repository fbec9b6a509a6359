// Fast bodies against thin ones, and heavy bodies on light ones.
#include "stage.h"

static const KeelShapeKind wall_kinds[] = {KEEL_BOX, KEEL_HULL, KEEL_MESH};

static KeelBody fire(Stage stage, KeelBodyType type, Solid solid, Vector position, Vector velocity) {
  KeelBody body = stage_body(stage, type, position, velocity);
  attach(stage.world, body, solid, NULL);
  assert_ok(keel_body_set_use_gravity(stage.world, body, false));
  return body;
}

STAGED_TEST(a_bullet_stays_on_its_side_of_a_thin_wall) {
  for (int i = 0; i < 30; i++) {
    describe_case("case %d, framed %d", i, framed);
    Stage stage = make_stage(framed);
    fire(stage, KEEL_STATIC, (Solid){wall_kinds[i % 3], {0.04, 10, 10}}, ZERO, ZERO);
    KeelBody bullet = fire(stage, KEEL_DYNAMIC, ball(0.025), vector(-0.1 - 0.47 * i, 0.3, 0.1 * i), vector(400, 0, 0));
    for (int step = 0; step < 20; step++) {
      run(stage.world, 1);
      assert_at_most(position_of(stage.world, bullet).x, -0.02);
    }
    keel_world_destroy(stage.world);
  }
}

STAGED_TEST(a_fast_thin_wall_pushes_a_ball) {
  for (int i = 0; i < 30; i++) {
    describe_case("case %d, framed %d", i, framed);
    Stage stage = make_stage(framed);
    KeelBody wall = fire(stage, i % 2 ? KEEL_KINEMATIC : KEEL_DYNAMIC, (Solid){wall_kinds[i % 3], {0.04, 10, 10}},
                         vector(-0.2 - 0.31 * i, 0, 0), vector(150, 0, 0));
    KeelBody target = fire(stage, KEEL_DYNAMIC, ball(0.025), vector(0, 0.1, 0.2), ZERO);
    for (int step = 0; step < 20; step++) {
      run(stage.world, 1);
      assert_at_least(position_of(stage.world, target).x - position_of(stage.world, wall).x, 0.02);
    }
    assert_at_least(velocity_of(stage.world, target).x, 149);
    keel_world_destroy(stage.world);
  }
}

STAGED_TEST(a_bullet_stays_in_a_corner) {
  for (int i = 0; i < 60; i++) {
    describe_case("case %d, framed %d", i, framed);
    Stage stage = make_stage(framed);
    Dice dice = {(uint64_t)i};
    fire(stage, KEEL_STATIC, (Solid){wall_kinds[i % 3], {0.04, 60, 60}}, ZERO, ZERO);
    fire(stage, KEEL_STATIC, (Solid){wall_kinds[i % 3], {60, 0.04, 60}}, ZERO, ZERO);
    Vector start = add(vector(-6, -6, 0), roll_vector(&dice, 4));
    Vector aim = subtract(add(vector(-0.5, -0.5, 0), roll_vector(&dice, 1)), start);
    KeelBody bullet = fire(stage, KEEL_DYNAMIC, ball(0.025), start, scale(unit(aim), 400));
    set_surface(stage.world, bullet, 0.2, i % 2 * 0.5);
    for (int step = 0; step < 6; step++) {
      run(stage.world, 1);
      Vector position = position_of(stage.world, bullet);
      assert_at_most(fmax(position.x, position.y), -0.02);
    }
    keel_world_destroy(stage.world);
  }
}

STAGED_TEST(a_box_carries_a_thousand_times_its_mass) {
  Stage stage = make_stage(framed);
  put_floor(stage, NULL);
  KeelBody light = put(stage, KEEL_DYNAMIC, cube(1), vector(0, 0.5, 0), NULL);
  KeelBody heavy = put(stage, KEEL_DYNAMIC, cube(1), vector(0, 1.5, 0), NULL);
  assert_ok(keel_body_set_mass(stage.world, heavy, 1000 * mass_of(stage.world, light).mass));
  for (int step = 0; step < 300; step++) {
    describe_case("step %d, framed %d", step, framed);
    run(stage.world, 1);
    assert_vector_near(position_of(stage.world, heavy), vector(0, 1.5, 0), 0.03);
  }
  keel_world_destroy(stage.world);
}
