// Filters, sensors, current contacts and events.
#include "stage.h"

typedef struct Tally {
  int began, ended, hits, entered, left, slept, woke;
  KeelHitEvent hit;
} Tally;

static Tally watch(KeelWorld *world, int steps) {
  Tally tally = {0};
  for (size_t count; steps > 0; steps--) {
    run(world, 1);
    const KeelTouchEvent *touches = keel_world_touch_events(world, &count);
    for (size_t i = 0; i < count; i++) ++*(touches[i].began ? &tally.began : &tally.ended);
    const KeelHitEvent *hits = keel_world_hit_events(world, &count);
    for (size_t i = 0; i < count; i++) tally.hits++, tally.hit = hits[i];
    const KeelSensorEvent *sensed = keel_world_sensor_events(world, &count);
    for (size_t i = 0; i < count; i++) ++*(sensed[i].entered ? &tally.entered : &tally.left);
    const KeelSleepEvent *sleeps = keel_world_sleep_events(world, &count);
    for (size_t i = 0; i < count; i++) ++*(sleeps[i].asleep ? &tally.slept : &tally.woke);
  }
  return tally;
}

STAGED_TEST(a_filter_lets_a_sleeping_body_fall_through) {
  Stage stage = make_stage(framed);
  put_floor(stage, NULL);
  KeelBody body = put(stage, KEEL_DYNAMIC, cube(1), vector(0, 0.5, 0), NULL);
  KeelShape shape = parts_of(stage.world, body).shapes[0];
  assert_ok(keel_shape_set_filter(stage.world, shape, (KeelFilter){1ull << 63, 1}));
  run(stage.world, 90);
  assert_near(position_of(stage.world, body).y, 0.5, 0.005);
  assert_ok(keel_shape_set_filter(stage.world, shape, (KeelFilter){1, 2}));
  run(stage.world, 60);
  assert_close(velocity_of(stage.world, body).y, -GRAVITY, 1e-3);
  keel_world_destroy(stage.world);
}

STAGED_TEST(a_landing_gives_a_touch_a_hit_and_a_sleep) {
  for (KeelShapeKind kind = KEEL_BOX; kind <= KEEL_MESH; kind += KEEL_MESH) {
    describe_case("kind %d, framed %d", kind, framed);
    Stage stage = make_stage(framed);
    KeelWorld *world = stage.world;
    KeelShapeDef def = keel_shape_def();
    def.report_contacts = true;
    def.material.tag = 7;
    KeelBody floor = put(stage, KEEL_STATIC, (Solid){kind, {20, 2, 20}}, vector(0, -1, 0), &def);
    KeelBody body = put(stage, KEEL_DYNAMIC, ball(0.5), vector(2, 2.5, 3), NULL);
    Tally tally = watch(world, 180);
    assert_holds(tally.began == 1 && tally.ended == 0 && tally.hits == 1 && tally.slept == 1 && tally.woke == 0);
    double speed = sqrt(2 * GRAVITY * 2), mass = mass_of(world, body).mass;
    bool floor_first = tally.hit.a.body.value == floor.value;
    assert_close(tally.hit.speed, speed, 0.04);
    assert_close(tally.hit.impulse, mass * speed, 0.06);
    assert_vector_near(widen(tally.hit.normal), vector(0, floor_first ? 1 : -1, 0), 1e-4);
    assert_vector_near(tally.hit.point, vector(2, 0, 3), 0.06);
    assert_int_equal(tally.hit.frame.value, stage.frame.value);
    assert_int_equal(floor_first ? tally.hit.tag_a : tally.hit.tag_b, 7);

    KeelContact contact;
    size_t count;
    assert_ok(keel_body_get_contacts(world, body, &contact, 1, &count));
    assert_holds(count == 1 && contact.point_count == 1 && contact.other.body.value == floor.value);
    assert_vector_near(widen(contact.normal), AXIS_Y, 1e-4);
    assert_vector_near(contact.points[0], vector(2, 0, 3), 0.005);
    assert_close(contact.forces[0], mass * GRAVITY, 0.01);

    assert_ok(keel_body_destroy(world, floor));
    tally = watch(world, 2);
    assert_holds(tally.began == 0 && tally.ended == 1 && tally.woke == 1);
    keel_world_destroy(world);
  }
}

STAGED_TEST(a_sensor_sees_slow_and_fast_visitors_and_pushes_neither) {
  for (int i = 0; i < 10; i++) {
    describe_case("case %d, framed %d", i, framed);
    Stage stage = make_stage(framed);
    KeelShapeDef def = keel_shape_def();
    def.sensor = true;
    KeelBody gate = put(stage, KEEL_STATIC, (Solid){(KeelShapeKind)(i / 2), {1, 1, 1}}, ZERO, &def);
    Vector velocity = vector(i % 2 ? 400 : 3, 0, 0);
    KeelBody body = stage_body(stage, KEEL_DYNAMIC, vector(-3, 0, 0), velocity);
    attach(stage.world, body, ball(0.1), NULL);
    assert_ok(keel_body_set_use_gravity(stage.world, body, false));
    Tally first = watch(stage.world, 60);
    KeelParty visitor = {0};
    size_t count;
    assert_ok(keel_sensor_get_visitors(stage.world, parts_of(stage.world, gate).shapes[0], &visitor, 1, &count));
    assert_int_equal(visitor.body.value, i % 2 ? 0 : body.value);
    Tally second = watch(stage.world, 60);
    assert_holds(first.entered == 1 && second.entered == 0 && first.left == i % 2 && second.left == 1 - i % 2);
    assert_vector_near(velocity_of(stage.world, body), velocity, 0);
    keel_world_destroy(stage.world);
  }
}
