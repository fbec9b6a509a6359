// Contacts between random convex shapes of very different sizes, against a reference for their distance.
#include "shapes/figures.h"
#include "support/assets.h"
#include "support/measure.h"

#ifndef ROUNDS
#define ROUNDS 12
#endif

enum { COUPLES = MOULDS * MOULDS };

typedef struct Couple {
  Figure fixed, moving;
  double size;   // of the smaller
  double larger; // and of the other
  Vector normal; // from the fixed one
} Couple;

// Every pairing goes in one world, so that lanes hold shapes of all kinds side by side.
static Couple couples[COUPLES];

static Couple *describe_couple(int round, int index) {
  describe_case("round %d, moulds %d and %d", round, index / MOULDS, index % MOULDS);
  return &couples[index];
}

// They are `gap` apart, in parts of the smaller or of 1 m.
static void make_couple(Dice *dice, int index, Mould fixed, double first, double second, double gap) {
  Couple *couple = &couples[index];
  couple->size = fmin(first, second), couple->larger = fmax(first, second);
  couple->fixed = roll_figure(dice, fixed, first);
  couple->moving = roll_figure(dice, (Mould)(index % MOULDS), second);
  couple->fixed.position = vector(500.0 * index, 0, 0);
  couple->normal = bring_near(dice, &couple->fixed, &couple->moving, gap * fmin(couple->size, 1));
}

// From 10 cm to 10 m across.
static void roll_couple(Dice *dice, int index, double gap) {
  double first = pow(10, roll(dice, -1, 1));
  double second = pow(10, roll(dice, -1, 1));
  make_couple(dice, index, (Mould)(index / MOULDS), first, second, gap);
}

static void embody_couple(KeelWorld *world, Couple *couple, Vector velocity) {
  KeelBodyDef def = free_body_def(ZERO);
  def.velocity = velocity;
  embody(world, &couple->moving, def, NULL);
  def.type = KEEL_STATIC, def.velocity = ZERO;
  embody(world, &couple->fixed, def, NULL);
}

static double distance_from(const Figure *figure, Vector point) {
  Figure speck = {.solid = cube(0), .position = point, .rotation = IDENTITY};
  return length(way_between(figure, &speck));
}

// The end of a capsule that lies along a box bears on it from up to 18 degrees off the normal.
static double overhang(const Couple *couple) {
  const Solid *a = &couple->fixed.solid, *b = &couple->moving.solid;
  if (a->kind == KEEL_CAPSULE && b->kind == KEEL_BOX) return sin(radians(18)) * a->size.x / 2;
  return a->kind == KEEL_BOX && b->kind == KEEL_CAPSULE ? sin(radians(18)) * b->size.x / 2 : 0;
}

// Nothing moves, so after a step the contact is still as the collider made it.
TEST(a_contact_has_the_true_distance_and_normal_and_its_points_lie_on_both_shapes) {
  Dice dice = {11};
  for (int round = 0; round < ROUNDS; round++) {
    KeelWorld *world = make_weightless_world();
    for (int i = 0; i < COUPLES; i++) {
      roll_couple(&dice, i, roll(&dice, 1e-4, 4e-4));
      embody_couple(world, &couples[i], ZERO);
    }
    run(world, 1);
    for (int i = 0; i < COUPLES; i++) {
      const Couple *couple = describe_couple(round, i);
      KeelContact contact;
      size_t count;
      assert_ok(keel_body_get_contacts(world, couple->moving.body, &contact, 1, &count));
      assert_near((double)count, 1, 0);
      double gap = gap_across(&couple->fixed, &couple->moving, couple->normal), least = INFINITY, most = 0;
      double tolerance = 2e-3 * couple->size;
      // A normal that is out by a thousandth of a radian closes the slab by that much of the larger shape.
      assert_near(gap_across(&couple->fixed, &couple->moving, widen(contact.normal)), gap,
                  tolerance + 1e-3 * couple->larger);
      for (uint32_t point = 0; point < contact.point_count; point++)
        least = fmin(least, contact.separations[point]), most = fmax(most, contact.separations[point]);
      // They are given in one plane, which lies between the shapes.
      for (uint32_t point = 0; point < contact.point_count; point++) {
        assert_at_most(distance_from(&couple->fixed, contact.points[point]), most + 5 * tolerance + overhang(couple));
        assert_at_most(distance_from(&couple->moving, contact.points[point]), most + 5 * tolerance + overhang(couple));
      }
      assert_near(least, gap, tolerance);
    }
    keel_world_destroy(world);
  }
}

// Whether they would be apart with the moving one pulled out by `depth`, along the normal of its contact.
static bool overlaps_less_than(const KeelWorld *world, Couple *couple, double depth) {
  follow(world, &couple->moving);
  if (length(way_between(&couple->fixed, &couple->moving)) > 0) return true;
  KeelContact contact;
  size_t count;
  assert_ok(keel_body_get_contacts(world, couple->moving.body, &contact, 1, &count));
  Figure pulled = couple->moving;
  if (count) pulled.position = add(pulled.position, scale(widen(contact.normal), depth));
  return length(way_between(&couple->fixed, &pulled)) > 0;
}

TEST(shapes_that_overlap_are_parted_without_being_thrown) {
  Dice dice = {12};
  for (int round = 0; round < ROUNDS; round++) {
    KeelWorld *world = make_weightless_world();
    for (int i = 0; i < COUPLES; i++) {
      Couple *couple = &couples[i];
      roll_couple(&dice, i, 1e-3);
      double depth = roll(&dice, 0.005, 0.1) * couple->size;
      couple->moving.position = subtract(couple->moving.position, scale(couple->normal, depth));
      embody_couple(world, couple, ZERO);
    }
    run(world, 60);
    for (int i = 0; i < COUPLES; i++) {
      Couple *couple = describe_couple(round, i);
      assert_holds(overlaps_less_than(world, couple, 0.01 * couple->size));
      assert_at_most(length(velocity_of(world, couple->moving.body)), 0.5);
    }
    keel_world_destroy(world);
  }
}

// The plate lies across its bounds, so those say nothing of the side that a shape is on.
TEST(a_shape_that_is_sunk_in_a_slanting_plate_leaves_by_the_near_side) {
  Dice dice = {16};
  for (int round = 0; round < ROUNDS; round++) {
    KeelWorld *world = make_weightless_world();
    KeelQuat slant = roll_rotation(&dice);
    Figure plate = {.solid = {KEEL_HULL, {1, 1, 1}}, .count = 8, .rotation = IDENTITY};
    for (int i = 0; i < 8; i++)
      plate.points[i] = narrow(rotate(slant, multiply(widen(cube_corners[i]), vector(6, 0.1, 6))));
    KeelBodyDef def = free_body_def(ZERO);
    def.type = KEEL_STATIC;
    embody(world, &plate, def, NULL);
    Vector up = rotate(slant, AXIS_Y);
    for (int i = 0; i < COUPLES; i++) {
      Figure *figure = &couples[i].moving;
      // A shard may be wholly inside, and must not be taken for one that is passing through.
      *figure = roll_figure(&dice, round % 2 ? SHARD : (Mould)(i % MOULDS), 0.2);
      int column = i % MOULDS, row = i / MOULDS;
      figure->position = rotate(slant, scale(vector(column - 3, 0, row - 3), 0.8));
      figure->position = subtract(figure->position, scale(up, gap_across(&plate, figure, up) + 0.02));
      embody(world, figure, free_body_def(ZERO), NULL);
    }
    run(world, 30);
    for (int i = 0; i < COUPLES; i++) {
      Figure *figure = &describe_couple(round, i)->moving;
      follow(world, figure);
      assert_at_least(gap_across(&plate, figure, up), -2e-3);
    }
    keel_world_destroy(world);
  }
}

// It cannot turn or slide, and its path runs along the normal. So it must end where the two first touch, but for the
// 0.5 m/s at which a contact may give under a blow.
TEST(a_fast_shape_stops_where_it_first_touches) {
  Dice dice = {13};
  for (int round = 0; round < ROUNDS; round++) {
    KeelWorld *world = make_weightless_world();
    Vector stops[COUPLES];
    for (int i = 0; i < COUPLES; i++) {
      Couple *couple = &couples[i];
      roll_couple(&dice, i, 1e-3);
      double speed = pow(10, roll(&dice, 0.5, 2.5));
      stops[i] = couple->moving.position;
      couple->moving.position = add(stops[i], scale(couple->normal, speed * DT * roll(&dice, 0.1, 2.9)));
      embody_couple(world, couple, scale(couple->normal, -speed));
      assert_ok(keel_body_set_locks(world, couple->moving.body, KEEL_LOCK_ROTATION));
      set_surface(world, couple->moving.body, 2, 0);
    }
    run(world, 4);
    for (int i = 0; i < COUPLES; i++) {
      Couple *couple = describe_couple(round, i);
      assert_vector_near(position_of(world, couple->moving.body), stops[i], 0.03 * couple->size + 0.5 * 4 * DT);
      assert_at_most(length(velocity_of(world, couple->moving.body)), 0.5);
    }
    keel_world_destroy(world);
  }
}

// Its path runs across the normal, so it is never nearer than it is halfway.
TEST(a_fast_shape_that_just_misses_is_not_deflected) {
  Dice dice = {14};
  for (int round = 0; round < ROUNDS; round++) {
    KeelWorld *world = make_weightless_world();
    Vector velocities[COUPLES];
    for (int i = 0; i < COUPLES; i++) {
      Couple *couple = &couples[i];
      // Small shapes meet a large ball by rules of their own.
      if (round % 2)
        make_couple(&dice, i, BALL, 4, 0.1, 0.03);
      else
        roll_couple(&dice, i, 0.03);
      Vector across = unit(cross(couple->normal, roll_direction(&dice)));
      velocities[i] = scale(across, roll(&dice, 60, 300));
      couple->moving.position = subtract(couple->moving.position, scale(velocities[i], DT * roll(&dice, 0.1, 2.9)));
      embody_couple(world, couple, velocities[i]);
    }
    run(world, 5);
    for (int i = 0; i < COUPLES; i++)
      assert_vector_close(velocity_of(world, describe_couple(round, i)->moving.body), velocities[i], 1e-6);
    keel_world_destroy(world);
  }
}

TEST(a_tumbling_blow_adds_no_energy) {
  Dice dice = {15};
  for (int round = 0; round < ROUNDS; round++) {
    KeelWorld *world = make_weightless_world();
    double energies[COUPLES];
    for (int i = 0; i < COUPLES; i++) {
      Couple *couple = &couples[i];
      roll_couple(&dice, i, 0.1);
      Vector aim = add(couple->normal, scale(roll_direction(&dice), 0.7));
      embody_couple(world, couple, scale(aim, -pow(10, roll(&dice, 0, 1.5))));
      energies[i] = kinetic_energy_of(world, couple->moving.body);
    }
    run(world, 30);
    for (int i = 0; i < COUPLES; i++) {
      Couple *couple = describe_couple(round, i);
      assert_at_most(kinetic_energy_of(world, couple->moving.body) / energies[i], 1.01);
      assert_holds(overlaps_less_than(world, couple, 0.05 * couple->size));
    }
    keel_world_destroy(world);
  }
}
