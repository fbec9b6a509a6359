// What must hold in any collision, over seeded random ones, and the faults that speculative contacts are prone to.
#include "support/build.h"
#include "support/measure.h"

enum { HEAP_BODIES = 24 };

typedef struct Bin {
  KeelWorld *world;
  KeelBody walls;
  KeelBody bodies[HEAP_BODIES];
} Bin;

// Compound bodies, spinning and thrown, clear of each other in a closed room.
static Bin fill_bin(int seed) {
  describe_case("seed %d", seed);
  Dice dice = {(uint64_t)seed};
  Bin bin = {.world = make_world()};
  KeelBodyDef def = keel_body_def();
  def.type = KEEL_STATIC;
  bin.walls = make_bare_body(bin.world, &def);
  attach_room(bin.world, bin.walls, vector(5.2, 18, 5.2));
  for (int i = 0; i < HEAP_BODIES; i++) {
    int level = i / 4;
    def = keel_body_def();
    def.position = vector(i % 2 ? 1.3 : -1.3, 1.3 + 2.6 * level, i % 4 < 2 ? 1.3 : -1.3);
    def.rotation = roll_rotation(&dice);
    def.velocity = roll_vector(&dice, 3);
    def.angular_velocity = narrow(roll_vector(&dice, 5));
    bin.bodies[i] = roll_body(bin.world, &dice, &def);
  }
  return bin;
}

TEST(no_body_in_a_heap_ends_inside_another_or_a_wall) {
  for (int seed = 0; seed < 8; seed++) {
    Bin bin = fill_bin(seed);
    run(bin.world, 6 * RATE);
    for (int i = 0; i < HEAP_BODIES; i++) {
      Vector center = center_of(bin.world, bin.bodies[i]);
      assert_at_most(fmax(fabs(center.x), fabs(center.z)), 2.6);
      assert_at_least(center.y, 0);
      assert_at_least(gap_between(bin.world, bin.bodies[i], bin.walls), -0.01);
      for (int j = 0; j < i; j++) assert_at_least(gap_between(bin.world, bin.bodies[i], bin.bodies[j]), -0.01);
    }
    keel_world_destroy(bin.world);
  }
}

static double energy_in(const Bin *bin) {
  double energy = 0;
  for (int i = 0; i < HEAP_BODIES; i++) {
    KeelBody body = bin->bodies[i];
    double height = center_of(bin->world, body).y;
    energy += kinetic_energy_of(bin->world, body) + mass_of(bin->world, body).mass * GRAVITY * height;
  }
  return energy;
}

TEST(the_energy_of_a_heap_never_grows) {
  for (int seed = 100; seed < 108; seed++) {
    Bin bin = fill_bin(seed);
    double lowest = energy_in(&bin);
    // Pushing overlaps apart lifts bodies a little.
    double allowance = 0.002 * lowest;
    for (int step = 0; step < 5 * RATE; step++) {
      run(bin.world, 1);
      double energy = energy_in(&bin);
      assert_at_most(energy, lowest + allowance);
      lowest = fmin(lowest, energy);
    }
    keel_world_destroy(bin.world);
  }
}

typedef struct Totals {
  Vector momentum, angular_momentum;
  double energy;
} Totals;

static Totals totals_of(const KeelWorld *world, KeelBody a, KeelBody b) {
  return (Totals){add(momentum_of(world, a), momentum_of(world, b)),
                  add(angular_momentum_of(world, a), angular_momentum_of(world, b)),
                  kinetic_energy_of(world, a) + kinetic_energy_of(world, b)};
}

TEST(a_free_collision_keeps_momentum_and_adds_no_energy) {
  enum { TRIALS = 200 };
  int hits = 0;
  for (int seed = 0; seed < TRIALS; seed++) {
    describe_case("seed %d", seed);
    Dice dice = {(uint64_t)seed};
    KeelWorld *world = make_weightless_world();
    Vector line = unit(roll_vector(&dice, 1));
    KeelBody bodies[2];
    for (int i = 0; i < 2; i++) {
      KeelBodyDef def = free_body_def(scale(line, i ? 1.5 : -1.5));
      def.rotation = roll_rotation(&dice);
      def.velocity = scale(def.position, -roll(&dice, 1, 3));
      def.angular_velocity = narrow(roll_vector(&dice, 3));
      bodies[i] = roll_body(world, &dice, &def);
    }
    // Newton's restitution with Coulomb's friction can add energy even on paper, so a trial has one or the other.
    if (seed % 2) set_surface(world, bodies[0], 0, roll(&dice, 0, 1));

    Totals before = totals_of(world, bodies[0], bodies[1]);
    Vector first = momentum_of(world, bodies[0]);
    double size = length(first) + length(momentum_of(world, bodies[1]));
    // An impulse acts on arms that are fixed for a step, in which the centres pass each other by their relative
    // velocity times the step. That bounds the torque it can wrongly add; tumbling may add half a percent more.
    double allowance = 0.005 * size;
    for (int step = 0; step < 3 * RATE / 2; step++) {
      Vector momentum = momentum_of(world, bodies[0]);
      double passing = distance(velocity_of(world, bodies[0]), velocity_of(world, bodies[1]));
      run(world, 1);
      passing = fmax(passing, distance(velocity_of(world, bodies[0]), velocity_of(world, bodies[1])));
      allowance += distance(momentum_of(world, bodies[0]), momentum) * passing / RATE;
    }
    Totals after = totals_of(world, bodies[0], bodies[1]);
    assert_vector_near(after.momentum, before.momentum, 1e-4 * size);
    assert_vector_near(after.angular_momentum, before.angular_momentum, allowance);
    assert_at_most(after.energy, 1.01 * before.energy);
    hits += distance(momentum_of(world, bodies[0]), first) > 0.01 * size;
    keel_world_destroy(world);
  }
  assert_at_least(hits, TRIALS - 20);
}

TEST(a_fast_ball_that_just_misses_another_is_not_deflected) {
  for (int seed = 0; seed < 100; seed++) {
    Dice dice = {(uint64_t)seed};
    KeelWorld *world = make_weightless_world();
    KeelQuat axes = roll_rotation(&dice);
    double speed = roll(&dice, 10, 200);
    double clearance = roll(&dice, 0.02, 0.1);
    describe_case("seed %d: %g m/s, missing by %g m", seed, speed, clearance);
    KeelBody target = place(world, ball(0.5), ZERO);
    KeelBody shot = place(world, ball(0.5), rotate(axes, vector(-speed * DT * roll(&dice, 8, 9), 1 + clearance, 0)));
    Vector velocity = rotate(axes, vector(speed, 0, 0));
    assert_ok(keel_body_set_velocity(world, shot, velocity));
    run(world, 18);
    assert_vector_near(velocity_of(world, shot), velocity, 1e-3);
    assert_vector_near(velocity_of(world, target), ZERO, 1e-3);
    keel_world_destroy(world);
  }
}

TEST(a_fast_body_does_not_pass_through_a_thin_wall) {
  for (int seed = 0; seed < 60; seed++) {
    Dice dice = {(uint64_t)seed};
    KeelWorld *world = make_weightless_world();
    double speed = roll(&dice, 20, 200);
    describe_case("seed %d: %g m/s", seed, speed);
    place_as(world, KEEL_STATIC, box(0.1, 400, 400), ZERO);
    KeelBodyDef def = free_body_def(vector(-roll(&dice, 2, 12), 0, 0));
    def.rotation = roll_rotation(&dice);
    KeelBody shot = make_body(world, &def, roll_solid(&dice, (KeelShapeKind)(seed % 3)));
    // A pending impulse must count towards how far the body looks ahead.
    if (seed % 2) {
      assert_ok(keel_body_add_force(world, shot, vec3(speed, 0, 0), KEEL_VELOCITY_CHANGE));
    } else {
      assert_ok(keel_body_set_velocity(world, shot, vector(speed, 0, 0)));
    }
    run(world, RATE);
    assert_at_most(position_of(world, shot).x, 0);
    keel_world_destroy(world);
  }
}

TEST(a_box_slides_across_a_flush_seam_without_catching) {
  for (int seed = 0; seed < 40; seed++) {
    Dice dice = {(uint64_t)seed};
    double speed = roll(&dice, 1, 15);
    double friction = seed % 2 ? 0.02 : 0;
    describe_case("seed %d: %g m/s", seed, speed);
    KeelWorld *world = make_world();
    for (int side = -1; side <= 1; side += 2) {
      set_surface(world, place_as(world, KEEL_STATIC, box(40, 1, 10), vector(20 * side, -0.5, 0)), friction, 0);
    }
    KeelBodyDef def = free_body_def(vector(-0.8 - speed * roll(&dice, 0.2, 0.4), 0.5, 0));
    def.velocity = vector(speed, 0, 0);
    if (seed % 4 >= 2) def.rotation = turn(AXIS_Y, roll(&dice, 0, PI));
    KeelBody body = make_body(world, &def, cube(1));
    set_surface(world, body, friction, 0);
    for (int step = 1; step <= 2 * RATE; step++) {
      run(world, 1);
      assert_vector_near(velocity_of(world, body), vector(speed - friction * GRAVITY * step * DT, 0, 0), 0.05);
      assert_vector_near(spin_of(world, body), ZERO, 0.05);
    }
    keel_world_destroy(world);
  }
}

TEST(a_body_that_cannot_move_stops_another_like_a_wall) {
  KeelWorld *world = make_weightless_world();
  KeelBody post = place(world, ball(0.5), ZERO);
  assert_ok(keel_body_set_locks(world, post, KEEL_LOCK_POSITION | KEEL_LOCK_ROTATION));
  // Neither of these can give way, so their contact has no effective mass at all.
  place_as(world, KEEL_STATIC, cube(1), vector(0.9, 0, 0));
  KeelBody shot = place(world, ball(0.5), vector(-2, 0, 0));
  assert_ok(keel_body_set_velocity(world, shot, vector(5, 0, 0)));
  run(world, RATE);
  assert_vector_near(position_of(world, post), ZERO, 0);
  assert_vector_near(position_of(world, shot), vector(-1, 0, 0), 0.05);
  keel_world_destroy(world);
}

TEST(a_body_locked_upright_slides_where_a_free_one_topples) {
  for (int locked = 0; locked <= 1; locked++) {
    KeelWorld *world = make_world();
    make_ground(world);
    KeelBody body = place(world, capsule(0.25, 2), vector(0, 1, 0));
    if (locked) assert_ok(keel_body_set_locks(world, body, KEEL_LOCK_ROTATION));
    assert_ok(keel_body_set_velocity(world, body, vector(3, 0, 0)));
    run(world, 4 * RATE);
    assert_near(position_of(world, body).y, locked ? 1 : 0.25, 0.005);
    if (locked) assert_close(position_of(world, body).x, 3 * 3 / (2 * 0.6 * GRAVITY), 0.03);
    keel_world_destroy(world);
  }
}

// With no bounce it should stop dead. It lands on five of its walls at once, each a manifold of its own.
TEST(a_hollow_body_that_hits_a_wall_flat_is_left_nearly_still) {
  enum { ROUNDS = 60 };
  Dice dice = {7};
  double left = 0;
  for (int round = 0; round < ROUNDS; round++) {
    KeelWorld *world = make_weightless_world();
    KeelBodyDef def = free_body_def(ZERO);
    def.velocity = vector(0, 0, 10);
    KeelBody room = make_bare_body(world, &def);
    Vector size = add(roll_vector(&dice, 6), vector(9, 9, 9));
    attach_room(world, room, size);
    place_as(world, KEEL_STATIC, box(80, 80, 2), vector(0, 0, size.z / 2 + roll(&dice, 3, 4)));
    run(world, RATE / 2);
    left += length(velocity_of(world, room)) + length(size) / 2 * length(spin_of(world, room));
    keel_world_destroy(world);
  }
  assert_at_most(left / (double)ROUNDS, 0.02 * 10);
}
