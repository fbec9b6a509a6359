// A ship at 300 m/s thrusts for a second, and a crate in its hold slides aft.
#include <keel/keel.h>

#include <stdio.h>

int main(void) {
  KeelError error;
  KeelWorld *world = keel_world_create(NULL, &error);
  if (!world) {
    (void)fprintf(stderr, "%s\n", error.message);
    return 1;
  }

  KeelBodyDef ship_def = keel_body_def();
  ship_def.velocity = (KeelVelocity){0, 0, 300};
  ship_def.use_gravity = false;
  KeelBody ship = keel_body_create(world, &ship_def);
  keel_body_add_box(world, ship, (KeelVec3){8, 1, 20}, NULL);

  // The hold is a space of its own, with its own gravity, in which the ship stands still.
  KeelFrameDef hold = keel_frame_def();
  hold.size = (KeelVec3){8, 6, 20};
  hold.center = (KeelVec3){0, 3, 0};
  hold.inertia.scale = 1;

  KeelBodyDef crate_def = keel_body_def();
  crate_def.frame = keel_frame_create(world, ship, &hold);
  crate_def.position = (KeelPos){0, 1, 0};
  KeelBody crate = keel_body_create(world, &crate_def);
  keel_body_add_box(world, crate, (KeelVec3){1, 1, 1}, NULL);

  for (int step = 0; step < 180; step++) {
    if (step < 60) keel_body_add_force(world, ship, (KeelVec3){0, 0, 9}, KEEL_ACCELERATION);
    keel_world_step(world);
  }

  // The world keeps its last failure, and a null handle only makes later calls fail, so one check will do.
  error = *keel_world_error(world);
  if (error.status == KEEL_OK) {
    KeelBodyState ship_state, crate_state;
    keel_body_get_state(world, ship, &ship_state);
    keel_body_get_state(world, crate, &crate_state);
    printf("The ship reached %.1f m/s, and the crate slid %.2f m aft.\n", ship_state.velocity.z,
           -crate_state.position.z);
  } else {
    (void)fprintf(stderr, "%s\n", error.message);
  }
  keel_world_destroy(world);
  return error.status != KEEL_OK;
}
