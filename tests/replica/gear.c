// What a client has for drawing vehicles and characters.
#include "support/session.h"
#include "vehicles/cars.h"

static void expect_same_wheels(const Guest *guest, KeelBody car, KeelBody ground) {
  KeelBody copy = copy_for(guest, car);
  for (size_t i = 0; i < 4; i++) {
    KeelWheelState real = wheel_of(guest->session->world, car, i), shown = wheel_of(guest->world, copy, i);
    assert_close(shown.load, real.load, 0.01);
    assert_near(shown.deflection, real.deflection, 0.001);
    assert_near(shown.compression, real.compression, 0.001);
    assert_near(shown.spin, real.spin, 0.2);
    assert_near(shown.steer_angle, real.steer_angle, 0.005);
    assert_int_equal(shown.ground.value, copy_for(guest, ground).value);
    assert_near(shown.point.y, 0, 0.01);
  }
}

TEST(wheels_bear_steer_and_roll_on_a_client_as_on_the_server) {
  Session *session = open_session(make_world(), NULL);
  KeelWorld *world = session->world;
  KeelBody ground = make_ground(world);
  Car plan = usual_car();
  KeelBody car = build_car(world, &plan);
  Guest *guest = join(session, STORM);
  run_session(session, SETTLING);
  expect_same_wheels(guest, car, ground);
  KeelBody copy = copy_for(guest, car);
  assert_close(total_load_of(guest->world, copy), plan.mass * GRAVITY, 0.01);

  // Round and round, until all is steady.
  assert_ok(keel_body_set_controls(world, car, (KeelControls){.throttle = 0.1f, .steer = 0.7f}));
  run_session(session, 40 * RATE);
  expect_same_wheels(guest, car, ground);
  assert_int_equal(running_of(guest->world, copy).gear, running_of(world, car).gear);
  assert_close(running_of(guest->world, copy).engine_speed, running_of(world, car).engine_speed, 0.02);
  KeelWheelState before = wheel_of(guest->world, copy, 3);
  double view = time_of(guest).view_tick;
  run_session(session, 3);
  double rolled = wheel_of(guest->world, copy, 3).roll_angle - before.roll_angle;
  assert_at_least(before.spin, 2);
  assert_near(remainder(rolled - before.spin * (time_of(guest).view_tick - view) * DT, 2 * PI), 0, 0.02);

  assert_ok(keel_body_teleport(world, car, vector(0, 100, 0), IDENTITY));
  run_session(session, RATE);
  assert_true(!wheel_of(guest->world, copy, 0).ground.value && total_load_of(guest->world, copy) == 0);
  close_session(session);
}

static void walk(Session *session) {
  assert_ok(keel_character_walk(session->world, *(KeelBody *)session->context, vec3(0, 0, 1.5)));
}

TEST(a_character_is_grounded_walks_jumps_and_crouches_on_a_client) {
  KeelWorld *world = make_world();
  Ship ship = make_ship(world, ZERO, vector(0, 0, 200));
  KeelBodyDef def = free_body_def(vector(0, 0, -6));
  def.frame = ship.hold;
  KeelBody walker = make_bare_body(world, &def);
  assert_true(keel_character_create(world, walker, NULL, NULL).value);
  Session *session = open_session(world, NULL);
  session->context = &walker;
  session->before_step = walk;
  Guest *guest = join(session, (Weather){.delay = 0.05});
  run_session(session, RATE);
  KeelBody copy = copy_for(guest, walker);
  KeelCharacterState shown = character_state_of(guest->world, copy);
  assert_true(shown.grounded && shown.ground.value == copy_for(guest, ship.body).value);
  assert_vector_near(widen(shown.velocity), vector(0, 0, 1.5), 0.05);

  assert_ok(keel_character_jump(world, walker, 4));
  int ticks_in_air = 0;
  for (int tick = 0; tick < 2 * RATE; tick++) {
    run_session(session, 1);
    ticks_in_air += !character_state_of(guest->world, copy).grounded;
  }
  assert_near(ticks_in_air, 2 * 4 / GRAVITY * RATE, 4);
  assert_ok(keel_character_crouch(world, walker, true));
  run_session(session, RATE);
  assert_true(character_state_of(guest->world, copy).crouched && character_state_of(guest->world, copy).grounded);
  assert_near(parts_of(guest->world, copy).infos[0].size.y, parts_of(world, walker).infos[0].size.y, 0);
  close_session(session);
}
