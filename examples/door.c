// A motor opens a door as far as its stop, and then a blow tears the door off its hinge.
#include <keel/keel.h>

#include <stdio.h>

int main(void) {
  KeelWorld *world = keel_world_create(NULL, NULL);
  KeelBodyDef body = keel_body_def();
  body.position = (KeelPos){0.5, 1, 0};
  KeelBody door = keel_body_create(world, &body);
  keel_body_add_box(world, door, (KeelVec3){1, 2, 0.04f}, NULL);

  KeelJointDef def = keel_joint_def(KEEL_HINGE_JOINT, door, (KeelBody){0});
  keel_joint_def_place(world, &def, (KeelPos){0, 1, 0}, (KeelVec3){0, 1, 0});
  def.limits[KEEL_ANGLE_X] = keel_limit(0, 1.5f);
  def.motors[KEEL_ANGLE_X] = keel_speed_motor(1, 200);
  def.break_force = 20000;
  KeelJoint hinge = keel_joint_create(world, &def);

  for (int step = 0; step < 120; step++) keel_world_step(world);
  KeelJointState state;
  if (keel_joint_get_state(world, hinge, &state) != KEEL_OK) {
    (void)fprintf(stderr, "%s\n", keel_world_error(world)->message);
    keel_world_destroy(world);
    return 1;
  }
  printf("open by %.2f rad, with %.0f N on the hinge\n", state.measures[KEEL_ANGLE_X], state.force.y);

  keel_body_add_force(world, door, (KeelVec3){0, -1000, 0}, KEEL_IMPULSE);
  keel_world_step(world);
  size_t broken;
  keel_world_break_events(world, &broken);
  printf("%zu joint broke\n", broken);
  keel_world_destroy(world);
  return 0;
}
