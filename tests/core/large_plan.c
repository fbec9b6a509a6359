// A world with so many bonds that threads share the making of its plan gives the same bits as on one thread.
#include "support/build.h"
#include "support/joints.h"
#include "support/measure.h"

enum { STEPS = 5, ACROSS = 48, LAYERS = 3, SHARED_BY_THREE = 18000 };

// Columns of balls, some linked to their neighbours, which slide into each other. A deck among them has more contacts
// than there are colours.
static void fill(KeelWorld *world) {
  Dice dice = {4};
  KeelBody before = {0};
  for (int i = 0; i < ACROSS * ACROSS * LAYERS; i++) {
    int column = i % ACROSS, row = i / ACROSS % ACROSS, layer = i / (ACROSS * ACROSS);
    KeelBodyDef def = free_body_def(vector(0.515 * column - 12, 0.25 + 0.5 * layer, 0.53 * row - 12));
    def.velocity = vector(roll(&dice, -1, 1), 0, roll(&dice, -1, 1));
    KeelBody body = make_body(world, &def, ball(0.25));
    if (column % 4 == 1) {
      KeelJointDef link = joint_at(world, KEEL_BALL_JOINT, before, body, def.position, AXIS_Z);
      make_joint(world, &link);
    }
    before = body;
  }
  place(world, box(5, 0.1, 5), vector(0, 0.5 * (double)LAYERS + 0.05, 0));
}

// A sleeper's contact with an awake kinematic body is awake, but is no bond. That leaves gaps in the list.
static void add_sleepers(KeelWorld *world) {
  KeelBody shelf = place_as(world, KEEL_KINEMATIC, box(10, 1, 1), vector(0, 10, 20));
  for (int i = 0; i < 8; i++) place(world, cube(0.5), vector(i - 4, 10.75, 20));
  run(world, RATE);
  assert_ok(keel_body_wake(world, shelf));
}

static uint64_t play(uint32_t threads) {
  KeelWorldDef def = test_world_def();
  def.threads = threads;
  KeelWorld *world = make_world_from(&def);
  make_ground(world);
  add_sleepers(world);
  fill(world);
  run(world, STEPS);
  KeelProfile profile = profile_of(world);
  assert_at_least((double)(profile.awake_bodies + profile.contacts + keel_world_get_joints(world, NULL, 0)),
                  SHARED_BY_THREE);
  uint64_t hash = keel_world_hash(world);
  keel_world_destroy(world);
  return hash;
}

TEST(three_threads_make_the_plan_that_one_does) { assert_holds(play(3) == play(1)); }
