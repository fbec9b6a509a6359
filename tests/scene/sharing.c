// Scenes in worlds that several processes share.
#include "stage.h"

static const char text[] =
    "{'keel': 1, 'gravity': [0, 0, 0], 'bodies': [{'name': 'post'},"
    "{'name': 'door', 'position': [1, 0, 0], 'shapes': [{'sphere': 0.1}, {'name': 'leaf', 'box': [1, 2, 0.1]}]},"
    "{'name': 'ball', 'position': [9, 0, 0]}], 'joints': ["
    "{'name': 'upper', 'type': 'ball', 'a': 'door', 'b': 'post', 'anchor': [0, 1, 0]},"
    "{'name': 'lower', 'type': 'ball', 'a': 'door', 'b': 'post', 'anchor': [0, -1, 0]}],"
    "'actions': [{'body': 'ball', 'to': 9, 'set_velocity': [0, 3, 0]}]}";

TEST(a_shared_instance_finds_its_parts_by_id_in_another_world) {
  Stage first = open_stage(text), second = open_stage(text);
  // A body that has left and come back has a new handle.
  uint64_t id;
  assert_ok(keel_body_get_id(second.world, body_of(&second, "ball"), &id));
  assert_ok(keel_body_destroy(second.world, body_of(&second, "ball")));
  assert_ok(keel_instance_share(first.instance, second.world));
  assert_int_equal(keel_instance_find(first.instance, "ball").value, 0);
  KeelBody ball = keel_body_create(second.world, NULL);
  assert_ok(keel_body_set_id(second.world, ball, id));
  assert_int_equal(keel_instance_find(first.instance, "ball").value, ball.value);

  assert_ok(keel_instance_act(first.instance, 0, NULL));
  KeelBodyState state;
  assert_ok(keel_body_get_state(second.world, ball, &state));
  assert_near(state.velocity.y, 3, 0);

  assert_int_equal(keel_instance_find_shape(first.instance, "leaf").value,
                   keel_instance_find_shape(second.instance, "leaf").value);
  assert_ok(keel_joint_destroy(second.world, keel_instance_find_joint(second.instance, "upper")));
  assert_int_equal(keel_instance_find_joint(first.instance, "upper").value, 0);
  assert_int_equal(keel_instance_find_joint(first.instance, "lower").value,
                   keel_instance_find_joint(second.instance, "lower").value);
  assert_status(keel_instance_share(first.instance, NULL), KEEL_INVALID_ARGUMENT);
  close_stage(&first);
  close_stage(&second);
}

TEST(actions_are_left_to_the_authority) {
  Stage stage = open_stage(text);
  assert_ok(keel_body_set_role(stage.world, body_of(&stage, "ball"), KEEL_GHOST, 0));
  play(&stage, 1);
  assert_near(state_of(&stage, "ball").velocity.y, 0, 0);
  assert_ok(keel_body_set_role(stage.world, body_of(&stage, "ball"), KEEL_AUTHORITY, 1));
  play(&stage, 1);
  assert_near(state_of(&stage, "ball").velocity.y, 3, 0);
  close_stage(&stage);
}

static uint64_t digest_of(const char *json) {
  KeelScene *scene = parse(json, NULL);
  assert_non_null(scene);
  uint64_t digest = keel_scene_digest(scene);
  keel_scene_destroy(scene);
  return digest;
}

TEST(a_digest_follows_the_meaning_and_not_the_layout) {
  uint64_t digest = digest_of("{'keel': 1, 'rate': 30, 'bodies': [{'name': 'a'}, {'name': 'b'}]}");
  assert_int_equal(digest, digest_of("{'bodies':\r\n[{'name':'a'},{'name':'b'}],\t'rate': 3e1, 'keel': 1.0}"));
  assert_int_not_equal(digest, digest_of("{'keel': 1, 'rate': 31, 'bodies': [{'name': 'a'}, {'name': 'b'}]}"));
  assert_int_not_equal(digest, digest_of("{'keel': 1, 'rate': 30, 'bodies': [{'name': 'b'}, {'name': 'a'}]}"));
}
