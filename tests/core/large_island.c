// An island so large that threads share it by parts, and that its tables grow in place, gives the same bits however it
// is run.
#include "support/build.h"
#include "support/heap.h"
#include "support/joints.h"
#include "support/measure.h"

#include <string.h>

enum { STEPS = 30, ACROSS = 13, LAYERS = 6, SECOND_LOAD = 6, STAVES = 12, HULLS = 4 };

static const double SPACING = 0.5;
#define LOAD_HEIGHT (((double)LAYERS + 0.2) * SPACING)

typedef struct Record {
  uint64_t hashes[STEPS];
  uint32_t most_contacts; // in the largest island, at the least
} Record;

static Record reference;

// Hulls with few vertices, and with more than lanes can hold.
static void make_hulls(Dice *dice, KeelAsset *hulls[HULLS]) {
  static const size_t counts[HULLS] = {9, 14, 30, 80};
  for (int i = 0; i < HULLS; i++) {
    KeelVec3 points[80];
    for (size_t k = 0; k < counts[i]; k++) points[k] = narrow(scale(unit(roll_vector(dice, 1)), 0.6));
    hulls[i] = keel_hull_create(points, counts[i], NULL, NULL);
  }
}

// A tub that turns about a leaning axis.
static void make_drum(KeelWorld *world) {
  KeelBodyDef def = free_body_def(ZERO);
  def.type = KEEL_KINEMATIC;
  def.angular_velocity = vec3(0.1, 0.6, 0);
  KeelBody drum = make_bare_body(world, &def);
  attach_at(world, drum, cylinder(5, 1), vector(0, -0.5, 0));
  for (int i = 0; i < STAVES; i++) {
    KeelShapeDef stave = keel_shape_def();
    stave.rotation = turn(AXIS_Y, 2 * PI * i / (double)STAVES);
    stave.position = narrow(rotate(stave.rotation, vector(4.5, 4, 0)));
    attach(world, drum, box(0.4, 8, 2.6), &stave);
  }
}

static KeelBody add_body(KeelWorld *world, Dice *dice, KeelAsset *hulls[HULLS], Vector position) {
  KeelBodyDef def = free_body_def(position);
  def.rotation = roll_rotation(dice);
  def.velocity = vector(-position.x / 2, -position.y, -position.z / 2);
  KeelBody body = make_bare_body(world, &def);
  // A few need more room in a bundle for their materials, and a few are so heavy that their contacts harden.
  KeelShapeDef shape = keel_shape_def();
  if (!roll_integer(dice, 0, 30)) shape.material.rolling_resistance = 0.05f;
  if (!roll_integer(dice, 0, 10)) shape.material.restitution = 0.5f;
  if (!roll_integer(dice, 0, 50)) shape.material.density *= 5;
  const Solid solids[] = {box(0.45, 0.4, 0.35), ball(0.27), capsule(0.17, 0.65), cylinder(0.22, 0.4)};
  int kind = roll_integer(dice, 0, 3 + HULLS);
  if (kind < 4)
    attach(world, body, solids[kind], &shape);
  else
    assert_holds(keel_body_add_asset(world, body, hulls[kind - 4], vec3(0.5, 0.45, 0.55), &shape).value);
  return body;
}

// A lid has more contacts than there are colours. Some neighbours are joined.
static KeelBody add_load(KeelWorld *world, Dice *dice, KeelAsset *hulls[HULLS], double floor) {
  KeelBody before = {0};
  for (int i = 0; i < ACROSS * ACROSS * LAYERS; i++) {
    int column = i % ACROSS, row = i / ACROSS % ACROSS, layer = i / (ACROSS * ACROSS);
    Vector position = scale(vector(column - (double)ACROSS / 2, layer + 0.6, row - (double)ACROSS / 2), SPACING);
    position.y += floor;
    KeelBody body = add_body(world, dice, hulls, position);
    if (column && row % 3 == 0) {
      KeelJointDef def = joint_at(world, layer % 2 ? KEEL_HINGE_JOINT : KEEL_BALL_JOINT, before, body,
                                  subtract(position, vector(SPACING / 2, 0, 0)), AXIS_Z);
      make_joint(world, &def);
    }
    before = body;
  }
  return place(world, box(3, 0.1, 3), vector(0, floor + LOAD_HEIGHT, 0));
}

// Trims the world every `trim_interval` steps unless that is 0.
static Record play(KeelWorldDef def, int trim_interval) {
  KeelWorld *world = make_world_from(&def);
  Dice dice = {21};
  KeelAsset *hulls[HULLS];
  make_hulls(&dice, hulls);
  make_drum(world);
  add_load(world, &dice, hulls, 0);
  Record record = {0};
  for (int step = 0; step < STEPS; step++) {
    if (step == SECOND_LOAD) add_load(world, &dice, hulls, LOAD_HEIGHT);
    if (trim_interval && step % trim_interval == 0) keel_world_trim(world);
    run(world, 1);
    record.hashes[step] = keel_world_hash(world);
    KeelProfile profile = profile_of(world);
    if (profile.islands == 1 && profile.contacts > record.most_contacts) record.most_contacts = profile.contacts;
  }
  keel_world_destroy(world);
  for (int i = 0; i < HULLS; i++) keel_asset_release(hulls[i]);
  return record;
}

static void assert_plays_alike(KeelWorldDef def, int trim_interval) {
  Record record = play(def, trim_interval);
  int step = 0;
  while (step < STEPS && record.hashes[step] == reference.hashes[step]) step++;
  assert_near(step, STEPS, 0);
}

static int record_reference(void **fixture __attribute__((unused))) {
  reference = play(test_world_def(), 0);
  return 0;
}

// A part is at least 1,200 bodies and rows.
TEST(the_island_is_large_enough_for_several_parts) { assert_at_least(reference.most_contacts, 5000); }

TEST(every_width_gives_the_same_hashes) {
  KeelWorldDef def = test_world_def();
  for (def.lanes = 1; def.lanes <= 16; def.lanes *= 2) {
    describe_case("%u lanes", def.lanes);
    if (keel_lanes_supported(def.lanes)) assert_plays_alike(def, 0);
  }
}

// With seven, some threads have no part of their own.
TEST(every_thread_count_gives_the_same_hashes) {
  const uint32_t counts[] = {2, 3, 7};
  KeelWorldDef def = test_world_def();
  for (size_t i = 0; i < COUNT(counts); i++) {
    describe_case("%u threads", def.threads = counts[i]);
    assert_plays_alike(def, 0);
  }
}

TEST(trimming_at_every_step_changes_no_hash) { assert_plays_alike(test_world_def(), 1); }

// Only the system's allocator can stretch a block.
TEST(tables_that_grow_by_copying_give_the_same_hashes) {
  Heap heap = {0};
  KeelWorldDef def = test_world_def();
  def.allocator = heap_allocator(&heap);
  assert_plays_alike(def, 0);
  assert_heap_settled(&heap);
}

// The argument "threads" selects the test of thread counts, which the thread sanitizer needs without the rest.
int main(int count, char **arguments) {
  if (count > 1 && strcmp(arguments[1], "threads") == 0)
    cmocka_set_test_filter("every_thread_count_*");
  else
    cmocka_set_skip_filter("every_thread_count_*");
  return run_enrolled_tests(record_reference, NULL);
}
