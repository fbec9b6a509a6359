// A scene loads the same however people and their tools have written it.
#include "gltf.h"

#include <locale.h>
#include <stdlib.h>

#define SCENE(space, version, type, mode, steps)                                                                       \
  "{" space "'keel': " version "," space "'bodies': [{'name': 'a', 'mass': 2.5, 'type': '" type "'}]," space           \
  "'actions': [{'body': 'a', 'to': " steps ", 'force': [0.5, 0, 0], 'mode': '" mode "'}]}" space
#define PLAIN SCENE(" ", "1", "dynamic", "velocity_change", "10")

static void assert_same_as_plain(const char *text) {
  describe_case("%s", text);
  Stage stage = open_stage(text);
  play(&stage, 12);
  assert_near(mass_of(&stage, "a").mass, 2.5, 0);
  assert_near(state_of(&stage, "a").velocity.x, 10 * 0.5, 1e-6);
  close_stage(&stage);
}

// A ball, a box that is a sensor, and a material whose rule is the one that it would have had anyway.
#define LEVEL(space, sphere, trigger, average, one)                                                                    \
  GLTF(                                                                                                                \
      "'extensions': {'OMI_physics_shape': {'shapes': [{'type': 'box'}," space "{'type': '" sphere                     \
      "', 'radius': 0.25}]},"                                                                                          \
      "'KHR_physics_rigid_bodies': {'physicsMaterials': [{'frictionCombine': '" average "'}, {}]},"                    \
      "'KHR_implicit_shapes': {'shapes': [{'type': 'box'}]}}," space                                                   \
      "'nodes': [{'name': 'a', 'rotation': [0, 0.707, 0, 0.707], " OMI(                                                \
          "'collider': {'shape': " one                                                                                 \
          "}") "}," space                                                                                              \
               "{'name': 'дверь', " OMI(                                                                               \
                   "'type': '" trigger                                                                                 \
                   "', 'collider': {'shape': 0}") "},"                                                                 \
                                                  "{'name': 'c', " KHR(                                                \
                                                      "'collider': {'geometry': {'shape': 0}, 'physicsMaterial': " one \
                                                      "}") "}]")                                                       \
  space
#define PLAIN_LEVEL LEVEL(" ", "sphere", "trigger", "average", "1")

static void assert_same_as_plain_level(const char *text) {
  describe_case("%s", text);
  Stage stage = open_stage(text);
  assert_near(shape_of(&stage, "a").size.x, 0.5, 1e-6);
  assert_near(state_of(&stage, "a").rotation.w, sqrt(0.5), 1e-7);
  assert_holds(shape_of(&stage, "дверь").def.sensor);
  assert_holds(shape_of(&stage, "c").def.material.friction_combine == KEEL_COMBINE_AVERAGE);
  close_stage(&stage);
}

TEST(marks_line_ends_numbers_and_letter_case_change_nothing) {
  assert_same_as_plain("\xef\xbb\xbf" PLAIN);
  assert_same_as_plain(SCENE("\r\n\t", "1", "dynamic", "velocity_change", "10"));
  assert_same_as_plain(SCENE("", "1.0", "dynamic", "velocity_change", "1e1"));
  assert_same_as_plain(SCENE("", "1E0", "Dynamic", "VelocityChange", "10.0"));
  assert_same_as_plain(SCENE("", "1", "DYNAMIC", "VELOCITY_CHANGE", "10"));
  assert_same_as_plain_level("\xef\xbb\xbf" PLAIN_LEVEL);
  assert_same_as_plain_level(LEVEL("\r\n\t", "Sphere", "Trigger", "AVERAGE", "1.0"));
  assert_same_as_plain_level(LEVEL("", "SPHERE", "trigger", "Average", "10e-1"));
}

TEST(a_host_locale_with_decimal_commas_changes_nothing) {
  assert_int_equal(setenv("LOCPATH", LOCALES, 1), 0);
  assert_non_null(setlocale(LC_NUMERIC, "comma"));
  assert_string_equal(localeconv()->decimal_point, ",");
  assert_same_as_plain(PLAIN);
  assert_same_as_plain_level(PLAIN_LEVEL);
  assert_non_null(setlocale(LC_NUMERIC, "C"));
}

TEST(an_integer_past_64_bits_is_a_real) {
  Stage stage = open_stage("{'keel': 1, 'bodies': [{'name': 'a', 'inertia': {'moments': [100000000000000000000, 1e20,"
                           " 1e20]}}]}");
  assert_close(mass_of(&stage, "a").moments.x, 1e20, 1e-6);
  close_stage(&stage);
}

TEST(a_quaternion_typed_to_three_digits_is_normalised) {
  Stage stage = open_stage("{'keel': 1, 'bodies': [{'name': 'a', 'rotation': [0, 0.707, 0, 0.707]}]}");
  KeelQuat rotation = state_of(&stage, "a").rotation;
  assert_near(rotation.y, sqrt(0.5), 1e-7);
  assert_near(rotation.w, sqrt(0.5), 1e-7);
  close_stage(&stage);
}

TEST(names_may_be_in_any_script_and_keep_their_case) {
  Stage stage = open_stage("{'keel': 1, 'bodies': [{'name': '货船 🚢', 'frame': {'size': [1, 1, 1]}},"
                           "{'name': 'Ящик', 'in': '\\u8d27\\u8239 \\ud83d\\udea2'}, {'name': 'ящик'}]}");
  assert_int_equal(def_of(&stage, "Ящик").frame.value, frame_of(&stage, "货船 🚢").value);
  assert_int_equal(def_of(&stage, "ящик").frame.value, 0);
  close_stage(&stage);
}
