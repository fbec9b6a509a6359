// The scene keys for assets, materials, filters and joints reach the world.
#include "stage.h"

#define TETRAHEDRON "[[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]"
#define FLOOR "{'type': 'static', 'shapes': [{'box': [40, 1, 40], 'position': [0, -0.5, 0]}]}"

TEST(equal_geometry_is_one_asset) {
  Stage stage = open_stage("{'keel': 1, 'assets': [{'name': 'corner', 'hull': " TETRAHEDRON "}], 'bodies': ["
                           "{'name': 'small', 'shapes': [{'name': 'a', 'hull': " TETRAHEDRON ", 'density': 600}]},"
                           "{'name': 'large', 'shapes': [{'name': 'b', 'asset': 'corner', 'scale': [1, 2, 3]}]},"
                           "{'name': 'closed', 'shapes': [{'name': 'c', 'mesh': {'vertices': " TETRAHEDRON ","
                           "  'triangles': [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]}}]},"
                           "{'name': 'drum', 'shapes': [{'cylinder': {'radius': 0.5, 'height': 2}}]},"
                           "{'shapes': [{'name': 'd', 'hull': [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 2]]}]}]}");
  assert_ptr_equal(shape_of(&stage, "a").asset, shape_of(&stage, "b").asset);
  assert_ptr_not_equal(shape_of(&stage, "a").asset, shape_of(&stage, "c").asset);
  assert_ptr_not_equal(shape_of(&stage, "a").asset, shape_of(&stage, "d").asset);
  assert_close(mass_of(&stage, "small").mass, 100, 1e-4);
  assert_close(mass_of(&stage, "large").mass, 1000, 1e-4);
  assert_close(mass_of(&stage, "closed").mass, 1000.0 / 6, 1e-4);
  assert_close(mass_of(&stage, "drum").mass, 500 * M_PI, 1e-4);
  close_stage(&stage);
}

TEST(frame_keys_reach_the_frame) {
  Stage stage =
      open_stage("{'keel': 1, 'bodies': [{'name': 'ship', 'cross': false, 'shapes': [{'name': 'shell', 'sphere': 5,"
                 " 'sides': 'outside'}], 'frame': {'physical': true, 'margin': 2, 'mask': [1, 3], 'interior': ["
                 "{'capsule': {'radius': 1, 'height': 6}, 'position': [0, 1, 0]}, {'hull': " TETRAHEDRON
                 ", 'scale': [2, 2, 2]}]}}]}");
  KeelFrame frame;
  KeelFrameDef def;
  KeelProbe parts[2];
  size_t count;
  assert_ok(keel_body_get_carried_frame(stage.world, body_of(&stage, "ship"), &frame));
  assert_ok(keel_frame_get_def(stage.world, frame, &def));
  assert_ok(keel_frame_get_interior(stage.world, frame, parts, 2, &count));
  assert_true(def.physical && def.margin == 2 && def.mask == 10 && !def_of(&stage, "ship").cross);
  assert_true(count == 2 && parts[0].kind == KEEL_CAPSULE && parts[0].size.y == 6 && parts[0].position.y == 1);
  assert_true(parts[1].kind == KEEL_HULL && parts[1].scale.x == 2);
  assert_int_equal(shape_of(&stage, "shell").def.sides, KEEL_SEEN_OUTSIDE);
  close_stage(&stage);
}

TEST(a_joint_spans_frames_from_the_space_of_its_first_body) {
  Stage stage = open_stage(
      "{'keel': 1, 'bodies': [{'name': 'ship', 'position': [100, 0, 0], 'frame': {'size': [9, 9, 9]}},"
      "{'name': 'crate', 'in': 'ship', 'position': [0, 3, 0]}, {'name': 'buoy', 'position': [104, 0, 0]}], 'joints': ["
      "{'name': 'a', 'type': 'distance', 'a': 'crate', 'b': 'buoy'}, {'name': 'b', 'type': 'distance', 'a': 'buoy', "
      "'b': 'crate'},"
      "{'name': 'c', 'type': 'distance', 'a': 'crate', 'b': 'ship', 'anchor_b': [4, 0, 0]}]}");
  for (char name[] = "a"; *name <= 'c'; ++*name) {
    KeelJointState state;
    assert_ok(keel_joint_get_state(stage.world, keel_instance_find_joint(stage.instance, name), &state));
    assert_near(state.measures[KEEL_DISTANCE], 5, 1e-5);
  }
  close_stage(&stage);
}

TEST(surface_keys_reach_the_shape) {
  Stage stage = open_stage("{'keel': 1, 'bodies': [{'name': 'b', 'gravity_factor': -2, 'shapes': [{'name': 's',"
                           "'sphere': 1, 'rolling_resistance': 0.25, 'surface_velocity': [1, 2, 3], 'tag': 7,"
                           "'friction_combine': 'minimum', 'restitution_combine': 'average', 'layers': [1, 63],"
                           "'mask': [], 'sensor': true, 'report_contacts': true}]}]}");
  KeelShapeDef def = shape_of(&stage, "s").def;
  assert_near(def.material.rolling_resistance, 0.25, 0);
  assert_vector_near(widen(def.material.surface_velocity), vector(1, 2, 3), 0);
  assert_int_equal(def.material.tag, 7);
  assert_int_equal(def.material.friction_combine, KEEL_COMBINE_MINIMUM);
  assert_int_equal(def.material.restitution_combine, KEEL_COMBINE_AVERAGE);
  assert_int_equal(def.filter.layers, UINT64_C(1) << 63 | 2);
  assert_int_equal(def.filter.mask, 0);
  assert_true(def.sensor && def.report_contacts);
  play(&stage, 60);
  assert_close(state_of(&stage, "b").velocity.y, 2 * 9.81, 1e-4);
  close_stage(&stage);
}

TEST(a_height_field_has_its_heights_holes_and_materials) {
  Stage stage = open_stage(
      "{'keel': 1, 'bodies': [{'type': 'static', 'shapes': [{'heightfield': {'columns': 4, 'rows': 2, 'spacing': 4,"
      "  'heights': [1, 1, 1, 1, 1, 1, 1, 1], 'holes': [1], 'cell_materials': [0, 0, 1],"
      "  'materials': [{}, {'friction': 0}]}}]},"
      "{'name': 'gripped', 'position': [1, 1.25, 2], 'velocity': [1, 0, 0], 'shapes': [{'box': [0.5, 0.5, 0.5]}]},"
      "{'name': 'fallen', 'position': [6, 1.25, 2], 'shapes': [{'box': [0.5, 0.5, 0.5]}]},"
      "{'name': 'gliding', 'position': [9, 1.25, 2], 'velocity': [1, 0, 0], 'shapes': [{'box': [0.5, 0.5, 0.5]}]}]}");
  play(&stage, 60);
  assert_vector_near(state_of(&stage, "gripped").position, vector(1 + 1 / (2 * 0.6 * 9.81), 1.25, 2), 0.02);
  assert_at_most(state_of(&stage, "fallen").position.y, -3);
  assert_vector_near(state_of(&stage, "gliding").position, vector(10, 1.25, 2), 0.02);
  close_stage(&stage);
}

TEST(an_ignored_pair_passes_through) {
  Stage stage =
      open_stage("{'keel': 1, 'bodies': [" FLOOR ","
                 "{'name': 'ghost', 'position': [0, 3, 0], 'ignore': ['table'], 'shapes': [{'sphere': 0.5}]},"
                 "{'name': 'table', 'type': 'static', 'position': [0, 2, 0], 'shapes': [{'box': [4, 1, 4]}]}]}");
  play(&stage, 90);
  assert_near(state_of(&stage, "ghost").position.y, 0.5, 0.01);
  close_stage(&stage);
}

TEST(motors_and_limits_are_of_a_relative_to_b) {
  Stage stage =
      open_stage("{'keel': 1, 'gravity': [0, 0, 0], 'bodies': ["
                 "{'name': 'wheel', 'mass': 1, 'shapes': [{'sphere': 0.5}]}, {'name': 'post', 'type': 'static'},"
                 "{'name': 'ram', 'mass': 1, 'position': [5, 0, 0], 'shapes': [{'sphere': 0.5}]}], 'joints': ["
                 "{'name': 'axle', 'type': 'hinge', 'a': 'wheel', 'b': 'post', 'anchor': [0, 0, 0], 'axis': [0, 0, 2],"
                 "  'motor': {'speed': 3, 'max_force': 100}},"
                 "{'name': 'rail', 'type': 'slider', 'a': 'ram', 'axis': [0, 1, 0], 'limits': [-1, 0.5],"
                 "  'motor': {'speed': 2, 'max_force': 100}}], 'actions': ["
                 "{'joint': 'axle', 'from': 60, 'set_motor': {'speed': -1}}, {'joint': 'rail', 'from': 60, "
                 "'set_limits': [null, 1]}]}");
  play(&stage, 60);
  assert_vector_near(widen(state_of(&stage, "wheel").angular_velocity), vector(0, 0, 3), 0.01);
  assert_vector_near(state_of(&stage, "ram").position, vector(5, 0.5, 0), 0.01);
  play(&stage, 60);
  assert_vector_near(widen(state_of(&stage, "wheel").angular_velocity), vector(0, 0, -1), 0.01);
  assert_vector_near(state_of(&stage, "ram").position, vector(5, 1, 0), 0.01);
  close_stage(&stage);
}

TEST(a_distance_joint_is_a_rod_a_rope_or_a_spring) {
  Stage stage =
      open_stage("{'keel': 1, 'bodies': [{'name': 'rod'}, {'name': 'rope'}, {'name': 'spring'}], 'joints': ["
                 "{'type': 'distance', 'a': 'rod', 'anchor_b': [0, 2, 0]},"
                 "{'type': 'distance', 'a': 'rope', 'anchor_b': [0, 2, 0], 'limits': [0, 3]},"
                 "{'type': 'distance', 'a': 'spring', 'anchor_b': [0, 2, 0], 'stiffness': 98.1, 'damping': 10}]}");
  play(&stage, 180);
  assert_near(state_of(&stage, "rod").position.y, 0, 0.005);
  assert_near(state_of(&stage, "rope").position.y, -1, 0.005);
  assert_near(state_of(&stage, "spring").position.y, -0.1, 0.005);
  close_stage(&stage);
}

TEST(every_setting_of_a_joint_has_a_key) {
  Stage stage = open_stage(
      "{'keel': 1, 'bodies': [{'name': 'a'}, {'name': 'b'}], 'joints': [{'name': 'j', 'type': 'general', 'a': 'a',"
      "'b': 'b', 'mount_a': {'position': [1, 2, 3]}, 'mount_b': {'rotation': [0, 1, 0, 0]}, 'swing_axes': 'xz',"
      "'distance_axes': 'xy', 'swing': {'limits': [null, 0.5]}, 'break_force': 8, 'break_torque': 9, 'collide': true,"
      "'user_data': 4, 'travel_y': {'motor': {'position': 2, 'stiffness': 5, 'acceleration': true}},"
      "'angle_z': {'motor': {'position': 1, 'speed': 3}}}]}");
  KeelJointDef def = joint_of(&stage, "j");
  assert_vector_near(def.mount_a.position, vector(1, 2, 3), 0);
  assert_near(def.mount_b.rotation.y, 1, 0);
  assert_true(def.swing_axes == KEEL_AXES_XZ && def.distance_axes == KEEL_AXES_XY && def.collide && def.user_data == 4);
  assert_true(def.limits[KEEL_SWING].high == 0.5f && def.break_force == 8 && def.break_torque == 9);
  KeelMotor spring = def.motors[KEEL_TRAVEL_Y], servo = def.motors[KEEL_ANGLE_Z];
  assert_true(spring.position == 2 && spring.stiffness == 5 && spring.damping == 0 && spring.acceleration);
  assert_true(servo.position == 1 && servo.speed == 3 && isinf(servo.stiffness) && isinf(servo.max_force));
  close_stage(&stage);
}
