// Every kind of shape against every other, at rest and in collision.
#include "support/build.h"
#include "support/measure.h"

// How far from touching two bodies at rest may be.
#define RESTING_GAP 0.005

static const char *const kind_names[] = {[KEEL_BOX] = "box", [KEEL_CAPSULE] = "capsule", [KEEL_SPHERE] = "sphere"};

typedef struct Pairing {
  KeelShapeKind kinds[2];
  int first; // which of the two is created first
  Dice dice;
} Pairing;

static void for_every_pairing(int seeds, void (*check)(Pairing)) {
  for (int i = 0; i < 3 * 3 * 2 * seeds; i++) {
    Pairing pairing = {{(KeelShapeKind)(i % 3), (KeelShapeKind)(i / 3 % 3)}, i / 9 % 2, {(uint64_t)i}};
    describe_case("%s and %s, seed %d", kind_names[pairing.kinds[0]], kind_names[pairing.kinds[1]], i);
    check(pairing);
  }
}

// A body whose solid has the given pose in the space, although the body has another: the shape's own pose makes it up.
static KeelBody make_askew(KeelWorld *world, Dice *dice, Solid solid, Vector center, KeelQuat rotation) {
  KeelBodyDef def = free_body_def(add(center, roll_vector(dice, 1)));
  double angle = roll(dice, 0, PI);
  def.rotation = turn(roll_vector(dice, 1), angle);
  KeelShapeDef shape = keel_shape_def();
  shape.position = narrow(unrotate(def.rotation, subtract(center, def.position)));
  shape.rotation = compose(inverse(def.rotation), rotation);
  KeelBody body = make_bare_body(world, &def);
  attach(world, body, solid, &shape);
  return body;
}

// The upper body can only move up and down, so that it stays on whichever face, edge or corner it meets.
static void check_resting(Pairing pairing) {
  KeelWorld *world = make_world();
  KeelBody bodies[2];
  for (int n = 0; n < 2; n++) {
    int i = n ^ pairing.first;
    Solid solid = roll_solid(&pairing.dice, pairing.kinds[i]);
    Vector center = add(vector(0, 1.6 * i, 0), roll_vector(&pairing.dice, 0.05));
    KeelQuat rotation = roll_rotation(&pairing.dice);
    bodies[i] = make_askew(world, &pairing.dice, solid, center, rotation);
  }
  assert_ok(keel_body_set_type(world, bodies[0], KEEL_STATIC));
  assert_ok(keel_body_set_locks(world, bodies[1], KEEL_LOCK_POSITION_X | KEEL_LOCK_POSITION_Z | KEEL_LOCK_ROTATION));
  run(world, 3 * RATE);
  assert_near(gap_between(world, bodies[0], bodies[1]), 0, RESTING_GAP);
  assert_at_least(center_of(world, bodies[1]).y, center_of(world, bodies[0]).y);
  assert_holds(is_asleep(world, bodies[1]));
  keel_world_destroy(world);
}

TEST(each_pair_comes_to_rest_just_touching) { for_every_pairing(10, check_resting); }

// Newton's law of impact, along the line of the centres.
static void check_head_on(Pairing pairing) {
  KeelWorld *world = make_weightless_world();
  KeelQuat axes = roll_rotation(&pairing.dice);
  Vector line = rotate(axes, AXIS_X);
  double restitution = roll_integer(&pairing.dice, 0, 2) / 2.0;
  const double speeds[] = {4, -2};
  double masses[2];
  KeelBody bodies[2];
  for (int n = 0; n < 2; n++) {
    int i = n ^ pairing.first;
    Solid solid = roll_solid(&pairing.dice, pairing.kinds[i]);
    // A quarter turn about the line crosses the capsules.
    KeelQuat rotation = compose(axes, turn(AXIS_X, i * PI / 2));
    bodies[i] = make_askew(world, &pairing.dice, solid, scale(line, 2.0 * i), rotation);
    set_surface(world, bodies[i], 0.6, restitution);
    assert_ok(keel_body_set_velocity(world, bodies[i], scale(line, speeds[i])));
    masses[i] = mass_of(world, bodies[i]).mass;
  }
  run(world, RATE / 2);
  double common = (masses[0] * speeds[0] + masses[1] * speeds[1]) / (masses[0] + masses[1]);
  for (int i = 0; i < 2; i++) {
    double expected = common - restitution * (speeds[i] - common);
    assert_vector_near(velocity_of(world, bodies[i]), scale(line, expected), 0.03 * (speeds[0] - speeds[1]));
  }
  keel_world_destroy(world);
}

TEST(each_pair_collides_head_on_by_newtons_law) { for_every_pairing(4, check_head_on); }

static void check_overlap(Pairing pairing) {
  KeelWorld *world = make_weightless_world();
  KeelBody bodies[2];
  // Some start with the very same centre, which gives no direction to part in.
  double reach = 0.1 * roll_integer(&pairing.dice, 0, 2);
  for (int n = 0; n < 2; n++) {
    int i = n ^ pairing.first;
    KeelBodyDef def = free_body_def(roll_vector(&pairing.dice, reach));
    if (reach > 0) def.rotation = roll_rotation(&pairing.dice);
    bodies[i] = make_body(world, &def, roll_solid(&pairing.dice, pairing.kinds[i]));
  }
  run(world, 2 * RATE);
  assert_at_least(gap_between(world, bodies[0], bodies[1]), -RESTING_GAP);
  assert_at_most(distance(velocity_of(world, bodies[0]), velocity_of(world, bodies[1])), 3);
  keel_world_destroy(world);
}

TEST(each_pair_parts_gently_from_a_deep_overlap) { for_every_pairing(6, check_overlap); }

TEST(each_kind_tumbles_to_rest_on_its_lowest_side) {
  const Solid solids[] = {cube(0.6), capsule(0.3, 1.5), ball(0.3)};
  for (int seed = 0; seed < 30; seed++) {
    describe_case("seed %d", seed);
    Dice dice = {(uint64_t)seed};
    KeelWorld *world = make_world();
    KeelQuat rotation = roll_rotation(&dice);
    KeelBody body = make_askew(world, &dice, solids[seed % 3], vector(0, 2, 0), rotation);
    make_ground(world);
    run(world, 6 * RATE);
    assert_near(center_of(world, body).y, 0.3, RESTING_GAP);
    assert_near(velocity_of(world, body).y, 0, 0.01);
    keel_world_destroy(world);
  }
}

// The impulse is v / (1 / m1 + 1 / m2 + r^2 / I), and both are 1 m across.
TEST(an_off_centre_hit_spins_a_box) {
  KeelWorld *world = make_weightless_world();
  KeelBodyDef def = free_body_def(ZERO);
  KeelBody target = make_body(world, &def, box(1, 1, 4));
  def.position = vector(-1.1, 0, 1.5);
  def.velocity = vector(1, 0, 0);
  KeelBody shot = make_body(world, &def, ball(0.5));
  set_surface(world, shot, 0, 0);
  run(world, 10);

  double shot_mass = 1000 * PI / 6;
  double inertia = 4000.0 * (1 + 16) / 12;
  double impulse = 1 / (1 / shot_mass + 1 / 4000.0 + 1.5 * 1.5 / inertia);
  assert_vector_close(velocity_of(world, target), vector(impulse / 4000, 0, 0), 0.03);
  assert_vector_close(spin_of(world, target), vector(0, 1.5 * impulse / inertia, 0), 0.03);
  keel_world_destroy(world);
}

TEST(equal_elastic_balls_part_at_a_right_angle) {
  KeelWorld *world = make_weightless_world();
  KeelBody cue = place(world, ball(0.5), vector(-2, 0, 0.5));
  KeelBody object = place(world, ball(0.5), ZERO);
  set_surface(world, cue, 0, 1);
  assert_ok(keel_body_set_velocity(world, cue, vector(2, 0, 0)));
  run(world, RATE);
  Vector line = {cos(radians(30)), 0, -sin(radians(30))};
  assert_vector_close(velocity_of(world, object), scale(line, 2 * line.x), 0.05);
  assert_near(dot(unit(velocity_of(world, cue)), unit(velocity_of(world, object))), 0, 0.02);
  keel_world_destroy(world);
}

// A single point of contact would let any of these rock or fall.
TEST(a_long_body_lies_level_on_a_narrow_support) {
  const struct {
    Solid support, load;
    double rise; // from centre to centre, once both are laid along X
  } cases[] = {
      {box(0.5, 1, 0.5), capsule(0.25, 4), 0.5},
      {box(0.5, 1, 0.5), box(0.5, 4, 0.5), 0.5},
      {capsule(0.25, 1.5), box(0.5, 4, 0.5), 0.5},
      {capsule(0.25, 1.5), capsule(0.25, 4), 0.5},
  };
  for (size_t i = 0; i < COUNT(cases); i++) {
    describe_case("case %zu", i);
    KeelWorld *world = make_sleepless_world();
    KeelBodyDef def = free_body_def(ZERO);
    def.rotation = turn(AXIS_Z, PI / 2);
    def.type = KEEL_STATIC;
    make_body(world, &def, cases[i].support);
    def.type = KEEL_DYNAMIC;
    def.position = vector(0.25, cases[i].rise, 0);
    def.locks = KEEL_LOCK_POSITION_Z | KEEL_LOCK_ROTATION_X | KEEL_LOCK_ROTATION_Y;
    KeelBody load = make_body(world, &def, cases[i].load);
    run(world, 3 * RATE);
    assert_vector_near(position_of(world, load), def.position, RESTING_GAP);
    assert_at_most(angle_between(rotation_of(world, load), def.rotation), 0.01);
    keel_world_destroy(world);
  }
}

TEST(a_table_stands_on_legs_of_every_kind_and_bears_a_load) {
  KeelWorld *world = make_world();
  make_ground(world);
  KeelBody table = place(world, box(3, 0.2, 3), vector(0, 1.2, 0));
  const Solid legs[] = {box(0.2, 1, 0.2), capsule(0.1, 1), ball(0.5), capsule(0.3, 1)};
  for (int i = 0; i < 4; i++) attach_at(world, table, legs[i], vector(i % 2 ? 1 : -1, -0.6, i < 2 ? 1 : -1));
  KeelBody load = place(world, cube(0.5), vector(0.5, 2, 0));
  // The space under the table is free, although the table's bounds take it in.
  KeelBody underneath = place(world, ball(0.2), vector(0, 0.2, 0));
  run(world, 3 * RATE);
  assert_vector_near(position_of(world, table), vector(0, 1.1, 0), RESTING_GAP);
  assert_near(position_of(world, load).y, 1.45, 2 * RESTING_GAP);
  assert_vector_near(position_of(world, underneath), vector(0, 0.2, 0), RESTING_GAP);
  assert_holds(is_asleep(world, table) && is_asleep(world, load));
  keel_world_destroy(world);
}

TEST(a_box_falls_off_a_ledge_only_if_its_centre_of_mass_is_past_the_edge) {
  for (int side = -1; side <= 1; side += 2) {
    KeelWorld *world = make_world();
    place_as(world, KEEL_STATIC, cube(4), vector(-2, -2, 0));
    KeelBody body = place(world, cube(1), vector(0, 0.5, 0));
    assert_ok(keel_body_set_center_of_mass(world, body, vec3(0.05 * side, 0, 0)));
    run(world, 3 * RATE);
    if (side < 0) assert_vector_near(position_of(world, body), vector(0, 0.5, 0), 2 * RESTING_GAP);
    if (side > 0) assert_at_most(position_of(world, body).y, -2);
    keel_world_destroy(world);
  }
}
