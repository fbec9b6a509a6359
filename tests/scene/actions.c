// What each action does, and when.
#include "stage.h"

#include <stdio.h>

// A free ball named "a" at 50 Hz, with a mass of 5 and a moment of inertia of 2. Its +Z points along the world's +X.
static Stage with_actions(const char *actions) {
  static char text[16384];
  (void)snprintf(text, sizeof text,
                 "{'keel': 1, 'rate': 50, 'gravity': [0, 0, 0], 'actions': [%s], 'bodies': [{'name': 'a', 'mass': 5,"
                 " 'position': [0, 10, 0], 'rotation': [0, 1, 0, 1], 'angular_drag': 0, 'cross': false,"
                 " 'shapes': [{'sphere': 1}]},"
                 "{'name': 'ship', 'position': [0, 7, 0], 'frame': {'size': [9, 9, 9]}}]}",
                 actions);
  return open_stage(text);
}

TEST(pushes_change_the_velocities_as_mechanics_says) {
  static const struct {
    const char *action;
    Vector velocity, spin;
  } cases[] = {
      {"'force': [0, 0, 10]", {0, 0, 0.04}, {0, 0, 0}},
      {"'force': [0, 0, 10], 'mode': 'acceleration'", {0, 0, 0.2}, {0, 0, 0}},
      {"'force': [0, 0, 10], 'mode': 'impulse'", {0, 0, 2}, {0, 0, 0}},
      {"'force': [0, 0, 10], 'mode': 'velocity_change'", {0, 0, 10}, {0, 0, 0}},
      {"'torque': [0, 0, 10]", {0, 0, 0}, {0, 0, 0.1}},
      {"'torque': [0, 0, 10], 'force': [5, 0, 0], 'mode': 'impulse'", {1, 0, 0}, {0, 0, 5}},
      {"'relative_force': [0, 0, 10], 'mode': 'impulse'", {2, 0, 0}, {0, 0, 0}},
      {"'relative_torque': [0, 0, 10], 'mode': 'impulse'", {0, 0, 0}, {5, 0, 0}},
      {"'force': [0, 0, 10], 'at': [0, 11, 0], 'mode': 'impulse'", {0, 0, 2}, {5, 0, 0}},
      {"'relative_force': [0, 0, 10], 'at': [1, 0, 0], 'mode': 'impulse'", {2, 0, 0}, {0, -5, 0}},
      // The surface is 2 m from the blast, a quarter of the radius.
      {"'explosion': {'center': [-3, 10, 0], 'strength': 20, 'radius': 8}, 'mode': 'impulse'", {3, 0, 0}, {0, 0, 0}},
      {"'explosion': {'center': [-3, 10, 0], 'strength': 20}, 'set_mass': 10, 'mode': 'impulse'", {2, 0, 0}, {0, 0, 0}},
      {"'force': [0, 0, 10], 'set_velocity': [1, 0, 0], 'mode': 'impulse'", {1, 0, 2}, {0, 0, 0}},
      {"'set_angular_velocity': [1, 2, 3]", {0, 0, 0}, {1, 2, 3}},
      {"'set_velocity': [1, 2, 3], 'set_locks': ['position_y']", {1, 0, 3}, {0, 0, 0}},
      {"'set_velocity': [1, 2, 3], 'sleep': true", {0, 0, 0}, {0, 0, 0}},
      {"'set_type': 'static', 'force': [0, 0, 10], 'set_velocity': [0, 0, 0]", {0, 0, 0}, {0, 0, 0}},
  };
  for (size_t i = 0; i < COUNT(cases); i++) {
    char action[256];
    (void)snprintf(action, sizeof action, "{'body': 'a', %s}", cases[i].action);
    describe_case("%s", action);
    Stage stage = with_actions(action);
    play(&stage, 3);
    assert_vector_near(state_of(&stage, "a").velocity, cases[i].velocity, 1e-5);
    assert_vector_near(widen(state_of(&stage, "a").angular_velocity), cases[i].spin, 1e-4);
    close_stage(&stage);
  }
}

TEST(setting_half_of_a_pose_keeps_the_other_half) {
  Stage stage = with_actions("{'body': 'a', 'set_position': [1, 2, 3]},"
                             "{'body': 'a', 'from': 1, 'set_rotation': [1, 0, 0, 0]}");
  play(&stage, 1);
  assert_near(angle_between(state_of(&stage, "a").rotation, turn(AXIS_Y, PI / 2)), 0, 1e-6);
  play(&stage, 1);
  assert_near(angle_between(state_of(&stage, "a").rotation, turn(AXIS_X, PI)), 0, 1e-6);
  assert_vector_near(state_of(&stage, "a").position, vector(1, 2, 3), 1e-9);
  close_stage(&stage);
}

TEST(settings_change) {
  Stage stage = with_actions("{'body': 'a', 'set_drag': 2, 'set_angular_drag': 3, 'set_use_gravity': false,"
                             " 'set_gyroscopic': false, 'set_active': false, 'set_center_of_mass': [1, 0, 0],"
                             " 'set_frame_inertia': {'scale': 2}}");
  play(&stage, 1);
  KeelBodyDef def = def_of(&stage, "a");
  assert_true(def.drag == 2 && def.angular_drag == 3 && !def.use_gravity && !def.gyroscopic && !def.active);
  assert_vector_near(widen(mass_of(&stage, "a").center), AXIS_X, 0);
  KeelFrameInertia inertia;
  assert_ok(keel_body_get_frame_inertia(stage.world, body_of(&stage, "a"), &inertia));
  assert_true(inertia.scale == 2 && inertia.max_acceleration == 20 && inertia.smoothing_ticks == 6);
  close_stage(&stage);
}

TEST(a_body_is_moved_into_a_frame_and_out) {
  Stage stage = with_actions("{'body': 'a', 'set_in': 'ship'}, {'body': 'a', 'from': 1, 'set_in': null}");
  play(&stage, 1);
  assert_vector_near(state_of(&stage, "a").position, vector(0, 3, 0), 1e-9);
  play(&stage, 1);
  assert_vector_near(state_of(&stage, "a").position, vector(0, 10, 0), 1e-9);
  close_stage(&stage);
}

TEST(a_body_made_kinematic_moves_to_its_targets) {
  Stage stage =
      with_actions("{'body': 'a', 'from': 1, 'move_to': {'position': [1, 10, 0]}},"
                   "{'body': 'a', 'from': 2, 'move_to': {'position': [2, 10, 0], 'rotation': [0, 0.6, 0, 0.8]}},"
                   "{'body': 'a', 'set_type': 'kinematic'}");
  play(&stage, 2);
  assert_vector_near(state_of(&stage, "a").position, vector(1, 10, 0), 1e-5);
  assert_near(angle_between(state_of(&stage, "a").rotation, turn(AXIS_Y, PI / 2)), 0, 1e-5);
  play(&stage, 5);
  assert_vector_near(state_of(&stage, "a").position, vector(2, 10, 0), 1e-5);
  assert_near(angle_between(state_of(&stage, "a").rotation, (KeelQuat){0, 0.6f, 0, 0.8f}), 0, 1e-4);
  close_stage(&stage);
}

enum { SPANS = 48, LAST_STEP = 40 };

static int span_from(int span) { return span * 7 % 29; }
static int span_to(int span) { return span_from(span) + 1 + span * 5 % 11; }

// Each span adds its square to the pending force, and sets the drag to its number, where the last in the file must win.
static void assert_spans_at(Stage *stage, int step) {
  double expected_sum = 0, expected_last = 0;
  for (int span = 1; span <= SPANS; span++) {
    if (step < span_from(span) || step >= span_to(span)) continue;
    expected_sum += span * span;
    expected_last = span;
  }
  KeelBody body = body_of(stage, "a");
  KeelVec3 before, after;
  assert_ok(keel_body_set_drag(stage->world, body, 0, 0));
  assert_ok(keel_body_get_accumulated(stage->world, body, &before, NULL));
  assert_ok(keel_instance_act(stage->instance, (uint64_t)step, NULL));
  assert_ok(keel_body_get_accumulated(stage->world, body, &after, NULL));
  describe_case("step %d", step);
  assert_near(after.x - before.x, expected_sum, 0.4);
  assert_near(def_of(stage, "a").drag, expected_last, 0);
  assert_ok(keel_world_step(stage->world));
}

TEST(overlapping_actions_run_in_file_order_at_steps_in_any_order) {
  char actions[8192];
  FILE *stream = fmemopen(actions, sizeof actions, "w");
  for (int span = 1; span <= SPANS; span++)
    (void)fprintf(stream, "%s{'body': 'a', 'from': %d, 'to': %d, 'force': [%d, 0, 0], 'set_drag': %d}",
                  span > 1 ? "," : "", span_from(span), span_to(span), span * span, span);
  assert_int_equal(fclose(stream), 0);

  Stage stage = with_actions(actions);
  for (int step = 0; step <= LAST_STEP; step++) assert_spans_at(&stage, step);
  for (int jump = 0; jump <= LAST_STEP; jump++)
    for (int step = 0; step < 3; step++) assert_spans_at(&stage, jump * 17 % LAST_STEP + step);
  close_stage(&stage);
}

TEST(actions_on_a_destroyed_body_are_skipped) {
  Stage stage = with_actions("{'body': 'a', 'force': [1, 0, 0]}, {'body': 'ship', 'set_velocity': [2, 0, 0]}");
  assert_ok(keel_body_destroy(stage.world, body_of(&stage, "a")));
  play(&stage, 1);
  assert_near(state_of(&stage, "ship").velocity.x, 2, 0);
  close_stage(&stage);
}

TEST(each_control_is_held_by_its_own_actions_and_is_zero_outside_them) {
  Stage stage = with_actions("{'body': 'a', 'from': 3, 'to': 5, 'drive': {'throttle': -1}},"
                             "{'body': 'a', 'from': 1, 'to': 3, 'drive': {'throttle': 0.5}},"
                             "{'body': 'a', 'from': 2, 'to': 4, 'drive': {'steer': 0.25, 'brake': 1}}");
  static const KeelControls expected[] = {{0, 0, 0, 0},      {0.5f, 0, 0, 0}, {0.5f, 1, 0.25f, 0},
                                          {-1, 1, 0.25f, 0}, {-1, 0, 0, 0},   {0, 0, 0, 0}};
  for (size_t step = 0; step < COUNT(expected); step++) {
    assert_ok(keel_instance_act(stage.instance, step, NULL));
    KeelControls controls;
    assert_ok(keel_body_get_controls(stage.world, body_of(&stage, "a"), &controls));
    assert_memory_equal(&controls, &expected[step], sizeof controls);
  }
  close_stage(&stage);
}

TEST(an_action_that_the_game_has_made_impossible_is_reported) {
  Stage stage = with_actions("{'body': 'ship', 'wake': true}, {'body': 'a', 'to': 9, 'set_velocity': [2, 0, 0]}");
  assert_ok(keel_body_set_type(stage.world, body_of(&stage, "a"), KEEL_STATIC));
  KeelError error;
  assert_status(keel_instance_act(stage.instance, 4, &error), KEEL_INVALID_ARGUMENT);
  assert_contains(error.message, "test.json: actions[1].set_velocity: at step 4: ");
  close_stage(&stage);
}
