// Standing upright, at once or gently.
#include "stage.h"

static KeelInfluencer upright(bool forced) {
  KeelInfluencer influencer = keel_influencer();
  influencer.local_gravity.force_upright = forced;
  influencer.local_gravity.gentle_upright.enabled = !forced;
  return influencer;
}

static KeelQuat attitude(Dice *dice, int trial) {
  const KeelQuat awkward[] = {{1, 0, 0, 0},  {0, 0, 1, 0}, {1, 0, 1, 0}, {1, 0, 0, 1},
                              {-1, 0, 0, 1}, {0, 0, 1, 1}, {0, 0, 0, 1}};
  return trial < (int)COUNT(awkward) ? awkward[trial] : roll_rotation(dice);
}

TEST(both_ways_work_from_any_attitude_at_their_defaults) {
  Dice dice = {3};
  for (int trial = 0; trial < 80; trial++) {
    describe_case("trial %d", trial);
    bool forced = trial % 2;
    KeelWorld *world = make_world();
    Vector up = trial < 40 ? AXIS_Y : unit(roll_vector(&dice, 1));
    add_zone(world, pull_along(scale(up, -3)), keel_sphere_probe(ZERO, 1e5f));
    KeelBody body = launch(world, box(1, 2, 0.5), 500, ZERO, attitude(&dice, trial / 2));
    influence(world, body, upright(forced));
    if (trial % 8 > 5) assert_ok(keel_body_set_locks(world, body, KEEL_LOCK_POSITION));
    run(world, forced ? 1 : 25 * RATE);
    assert_at_most(tilt_of(world, body, up), forced ? 1e-5 : 0.005);
    keel_world_destroy(world);
  }
}

TEST(forcing_keeps_the_heading_and_the_spin_about_it) {
  KeelWorld *world = make_world();
  KeelQuat heading = turn(AXIS_Y, 2);
  KeelBody body = launch(world, cube(1), 500, ZERO, compose(heading, compose(turn(AXIS_X, 1), turn(AXIS_Z, -2.5))));
  assert_ok(keel_body_set_drag(world, body, 0, 0));
  influence(world, body, upright(true));
  run(world, 1);
  assert_at_most(angle_between(rotation_of(world, body), heading), 1e-5);
  assert_ok(keel_body_set_angular_velocity(world, body, vec3(1, 0.5, -1)));
  run(world, RATE);
  assert_vector_near(spin_of(world, body), vector(0, 0.5, 0), 1e-5);
  assert_at_most(angle_between(rotation_of(world, body), turn(AXIS_Y, 2.5)), 1e-3);
  keel_world_destroy(world);
}

TEST(a_forced_post_slides_on_a_slope_as_if_it_could_not_turn_and_sleeps) {
  KeelWorld *world = make_world();
  make_slope(world, turn(AXIS_Z, 0.3));
  KeelBody post = launch(world, capsule(0.2, 2), 500, vector(0, 1.02, 0), IDENTITY);
  influence(world, post, upright(true));
  assert_holds(run_until_asleep(world, post, 5 * RATE));
  assert_at_most(tilt_of(world, post, AXIS_Y), 1e-5);
  assert_at_most(fabs(position_of(world, post).x), 0.005);
  keel_world_destroy(world);
}

TEST(the_gentle_torque_is_that_of_the_predicted_tilt) {
  KeelWorld *world = make_world();
  KeelBodyDef def = free_body_def(ZERO);
  def.rotation = turn(AXIS_Z, 0.4), def.angular_velocity = vec3(0, 0, 1.5), def.use_gravity = false;
  KeelBody body = make_body(world, &def, cube(1));
  KeelInfluencer influencer = upright(false);
  influencer.local_gravity.gentle_upright.speed = 3, influencer.local_gravity.gentle_upright.stability = 0.8f;
  influence(world, body, influencer);
  run(world, 1);
  assert_close((1.5 - spin_of(world, body).z) / DT, 9 * sin(0.4 + 1.5 * 0.8 / 3), 0.015);
  keel_world_destroy(world);
}

TEST(on_the_ground_a_ball_sleeps_only_once_it_is_upright_and_a_box_where_it_lies) {
  KeelWorld *world = make_world();
  make_ground(world);
  KeelBody marble = launch(world, ball(0.5), 500, vector(0, 0.5, 0), turn(AXIS_X, PI));
  KeelBody crate = launch(world, cube(1), 500, vector(5, 0.5, 0), turn(AXIS_X, PI / 2));
  influence(world, marble, upright(false)), influence(world, crate, upright(false));
  assert_holds(run_until_asleep(world, crate, 5 * RATE) && run_until_asleep(world, marble, 200 * RATE));
  assert_at_most(tilt_of(world, marble, AXIS_Y), 0.005);
  assert_near(tilt_of(world, crate, AXIS_Y), PI / 2, 0.005);
  keel_world_destroy(world);
}

TEST(with_an_axis_it_turns_only_about_that) {
  KeelWorld *world = make_world();
  KeelBody body = launch(world, ball(1), 500, ZERO, compose(turn(AXIS_X, 0.5), turn(AXIS_Z, 0.7)));
  KeelInfluencer influencer = upright(false);
  influencer.local_gravity.gentle_upright.axis = vec3(0, 0, 7);
  influence(world, body, influencer);
  run(world, 30 * RATE);
  assert_at_most(angle_between(rotation_of(world, body), turn(AXIS_X, 0.5)), 0.005);
  keel_world_destroy(world);
}

TEST(without_gravity_or_local_gravity_nothing_turns) {
  for (int trial = 0; trial < 4; trial++) {
    KeelWorld *world = trial < 2 ? make_weightless_world() : make_world();
    KeelBody body = launch(world, cube(1), 500, ZERO, turn(AXIS_X, 1));
    KeelInfluencer influencer = upright(trial % 2);
    influencer.local_gravity.enabled = trial < 2;
    influence(world, body, influencer);
    run(world, RATE);
    assert_near(tilt_of(world, body, AXIS_Y), 1, 1e-5);
    keel_world_destroy(world);
  }
}

TEST(a_speed_under_a_tenth_looks_no_further_ahead_than_a_tenth_does) {
  KeelWorld *world = make_sleepless_world();
  KeelBodyDef def = free_body_def(ZERO);
  def.angular_velocity = vec3(0, 0, 0.01), def.use_gravity = false;
  KeelBody body = make_body(world, &def, cube(1));
  KeelInfluencer influencer = upright(false);
  influencer.local_gravity.gentle_upright.speed = 0.05f, influencer.local_gravity.gentle_upright.stability = 5;
  influence(world, body, influencer);
  run(world, 1);
  assert_close((0.01 - spin_of(world, body).z) / DT, 0.05 * 0.05 * sin(0.01 * 5 / 0.1), 0.015);
  keel_world_destroy(world);
}

static KeelBody make_gentle_cube(KeelWorld *world, double tilt, float speed) {
  KeelBody crate = launch(world, cube(1), 500, vector(0, 0.5, 0), turn(AXIS_X, tilt));
  KeelInfluencer influencer = upright(false);
  influencer.local_gravity.gentle_upright.speed = speed;
  influence(world, crate, influencer);
  return crate;
}

// Its torque is m a^2 / 6 x speed^2, and that of its weight about an edge m g a / 2. They are equal at 5.4.
TEST(a_cube_is_lifted_off_its_side_once_the_torque_outdoes_its_weight) {
  for (int speed = 5; speed <= 6; speed++) {
    KeelWorld *world = make_world();
    make_ground(world);
    KeelBody crate = make_gentle_cube(world, PI / 2, (float)speed);
    run(world, 5 * RATE);
    assert_near(tilt_of(world, crate, AXIS_Y), speed == 5 ? PI / 2 : 0, 0.005);
    keel_world_destroy(world);
  }
}

TEST(a_spring_that_is_too_stiff_for_the_step_still_settles) {
  for (int speed = 40; speed <= KEEL_MAX_UPRIGHT_SPEED; speed *= 5) {
    describe_case("speed %d", speed);
    KeelWorld *world = make_world();
    KeelBody crate = make_gentle_cube(world, 1, (float)speed);
    run(world, 10 * RATE);
    assert_at_most(tilt_of(world, crate, AXIS_Y), 0.005);
    keel_world_destroy(world);
  }
}
