// A fluid in a physical frame passes on to the carrier what bodies do to it.
#include "stage.h"

static KeelFrame fit_pool(KeelWorld *world, KeelBody carrier, Vector center, Vector size) {
  KeelFrameDef room = keel_frame_def();
  room.size = narrow(scale(size, 2)), room.center = narrow(center), room.physical = true;
  KeelFluidDef water = pool(center, size);
  water.frame = keel_frame_create(world, carrier, &room);
  pour(world, water);
  return water.frame;
}

// Four of its 120 t are a raft, off to one side. The metacentre is 2 m over the barge's own centre.
TEST(a_raft_in_a_pool_weighs_on_the_barge_that_bears_it) {
  const double raft_mass = 4000, whole = 120000;
  for (int sleep = 0; sleep < 2; sleep++) {
    describe_case("sleep %d", sleep);
    KeelWorld *world = make_sea(RATE, sleep);
    KeelBody barge = launch(world, box(6, 3, 20), (whole - raft_mass) / 360, vector(0, 0.5, 0), IDENTITY);
    KeelFrame deck = fit_pool(world, barge, vector(0, 2, 0), vector(12, 1, 20));
    KeelBody raft = place_in(world, deck, box(4, 0.5, 4), vector(2, 2.5, 0));
    assert_ok(keel_body_set_mass(world, raft, (float)raft_mass));
    run(world, 60 * RATE);
    assert_close(1.5 - position_of(world, barge).y, 1, 0.002);
    Vector up = up_of(world, barge), moment = scale(position_of(world, raft), raft_mass / whole);
    assert_close(up.x / up.y, moment.x / (2 - moment.y), 0.015);
    keel_world_destroy(world);
  }
}

TEST(what_a_pool_slows_gives_its_momentum_to_the_carrier) {
  KeelWorld *world = make_weightless_world();
  KeelBodyDef def = keel_body_def();
  KeelBody ship = make_bare_body(world, &def);
  attach_room(world, ship, vector(8, 4, 4));
  assert_ok(keel_body_set_mass(world, ship, 1000));
  KeelFrame hold = fit_pool(world, ship, center_of(world, ship), vector(8, 4, 4));
  KeelBody fish = place_in(world, hold, box(1, 0.2, 0.5), center_of(world, ship));
  assert_ok(keel_body_set_velocity(world, fish, vector(3, 0, 0)));
  run(world, 10 * RATE);
  assert_close(velocity_of(world, ship).x, 3 * 100.0 / 1100, 0.01);
  keel_world_destroy(world);
}
