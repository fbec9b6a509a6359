// Tall, wide and heavy arrangements stay as they were put.
#include "support/build.h"
#include "support/measure.h"

enum { COLUMN = 15, DECK_SIDE = 30, DECK_CRATES = DECK_SIDE * DECK_SIDE };

// Each box is up to 2 cm and 3 degrees out of line.
static void check_untidy_column(KeelWorld *world, int seed, int seconds, bool must_sleep) {
  describe_case("seed %d", seed);
  Dice dice = {(uint64_t)seed};
  make_ground(world);
  KeelBody boxes[COLUMN];
  Vector starts[COLUMN];
  for (int i = 0; i < COLUMN; i++) {
    KeelBodyDef def = keel_body_def();
    def.position = roll_vector(&dice, 0.02);
    def.position.y = i + 0.5;
    def.rotation = turn(AXIS_Y, radians(roll(&dice, -3, 3)));
    boxes[i] = make_body(world, &def, cube(1));
    starts[i] = def.position;
  }
  for (int step = 0; step < seconds * RATE; step++) {
    run(world, 1);
    for (int i = 0; i < COLUMN; i++) assert_vector_near(position_of(world, boxes[i]), starts[i], 0.05);
  }
  assert_holds(all_asleep(world, boxes, COLUMN) == must_sleep);
  keel_world_destroy(world);
}

TEST(an_untidy_column_of_15_boxes_stands_and_sleeps) {
  for (int seed = 0; seed < 10; seed++) check_untidy_column(make_world(), seed, 10, true);
}

TEST(the_column_stands_without_the_help_of_sleep) {
  for (int seed = 0; seed < 3; seed++) check_untidy_column(make_sleepless_world(), seed, 30, false);
}

TEST(a_pyramid_keeps_its_shape_and_sleeps) {
  KeelWorld *world = make_world();
  make_ground(world);
  KeelBody top = make_pyramid(world, 20, ZERO);
  run(world, 4 * RATE);
  assert_vector_near(position_of(world, top), vector(0, 19.5, 0), 0.05);
  assert_holds(is_asleep(world, top));
  keel_world_destroy(world);
}

TEST(a_light_box_bears_one_a_hundred_times_its_mass) {
  KeelWorld *world = make_world();
  make_ground(world);
  KeelBody light = place(world, cube(1), vector(0, 0.5, 0));
  KeelBody heavy = place(world, cube(1), vector(0, 1.5, 0));
  assert_ok(keel_body_set_mass(world, light, 10));
  run(world, 5 * RATE);
  assert_vector_near(position_of(world, heavy), vector(0, 1.5, 0), 0.05);
  assert_holds(is_asleep(world, heavy));
  keel_world_destroy(world);
}

TEST(stacks_of_small_and_of_large_boxes_stand) {
  const double sides[] = {0.05, 20};
  for (size_t i = 0; i < COUNT(sides); i++) {
    describe_case("%g m boxes", sides[i]);
    KeelWorld *world = make_world();
    make_ground(world);
    KeelBody top = {0};
    for (int level = 0; level < 4; level++) top = place(world, cube(sides[i]), vector(0, (level + 0.5) * sides[i], 0));
    run(world, 3 * RATE);
    assert_vector_near(position_of(world, top), vector(0, 3.5 * sides[i], 0), 0.01);
    assert_holds(is_asleep(world, top));
    keel_world_destroy(world);
  }
}

typedef struct Barge {
  KeelWorld *world;
  KeelBody ground, deck;
  KeelBody crates[DECK_CRATES];
} Barge;

static Vector crate_position(int i) {
  int row = i / DECK_SIDE;
  return vector(1.25 * (i % DECK_SIDE - 14.5), 1.5, 1.25 * (row - 14.5));
}

// The crates weigh 900 t in all.
static Barge load_barge(double deck_tonnes) {
  describe_case("a deck of %g t", deck_tonnes);
  Barge barge = {.world = make_world()};
  barge.ground = make_ground(barge.world);
  barge.deck = place(barge.world, box(40, 1, 40), vector(0, 0.5, 0));
  assert_ok(keel_body_set_mass(barge.world, barge.deck, (float)(1000 * deck_tonnes)));
  for (int i = 0; i < DECK_CRATES; i++) barge.crates[i] = place(barge.world, cube(1), crate_position(i));
  return barge;
}

TEST(nine_hundred_crates_rest_on_a_dynamic_deck) {
  const double tonnes[] = {1600, 100};
  for (size_t i = 0; i < COUNT(tonnes); i++) {
    Barge barge = load_barge(tonnes[i]);
    run(barge.world, 3 * RATE);
    assert_vector_near(position_of(barge.world, barge.deck), vector(0, 0.5, 0), 0.01);
    for (int crate = 0; crate < DECK_CRATES; crate++) {
      assert_vector_near(position_of(barge.world, barge.crates[crate]), crate_position(crate), 0.01);
    }
    assert_holds(all_asleep(barge.world, barge.crates, DECK_CRATES));
    keel_world_destroy(barge.world);
  }
}

TEST(a_deck_on_ice_shares_its_momentum_with_its_crates) {
  Barge barge = load_barge(900);
  set_surface(barge.world, barge.ground, 0, 0);
  run(barge.world, 10);
  assert_ok(keel_body_set_velocity(barge.world, barge.deck, vector(2, 0, 0)));
  run(barge.world, RATE);
  assert_vector_close(velocity_of(barge.world, barge.deck), AXIS_X, 0.01);
  for (int i = 0; i < DECK_CRATES; i++) assert_vector_close(velocity_of(barge.world, barge.crates[i]), AXIS_X, 0.01);
  keel_world_destroy(barge.world);
}

// Two discs that lie on each other have dozens of corners to rest on, of which four are kept.
TEST(a_heap_of_coins_comes_to_rest) {
  enum { ACROSS = 4, LAYERS = 10, COINS = ACROSS * ACROSS * LAYERS };
  KeelWorld *world = make_sleepless_world();
  KeelBodyDef bin = free_body_def(ZERO);
  bin.type = KEEL_STATIC;
  attach_room(world, make_bare_body(world, &bin), vector(3, 16, 3));
  Dice dice = {8};
  KeelBody coins[COINS];
  for (int i = 0; i < COINS; i++) {
    int column = i % ACROSS, row = i / ACROSS % ACROSS, layer = i / (ACROSS * ACROSS);
    KeelBodyDef def = free_body_def(scale(vector(column - 1.5, layer + 0.6, row - 1.5), 0.7));
    def.rotation = roll_rotation(&dice);
    coins[i] = make_body(world, &def, cylinder(0.3, 0.06));
  }
  run(world, 5 * RATE);
  int moving = 0;
  for (int i = 0; i < COINS; i++) moving += length(velocity_of(world, coins[i])) > 0.02;
  assert_at_most(moving, (double)COINS / 20);
  keel_world_destroy(world);
}
