// No pair is missed: in a swarm of shapes that fly and spin, those that the reference finds touching are found.
// Sensors' pairs pass the same sieves as any others.
#include "shapes/figures.h"
#include "support/measure.h"

#ifndef ROUNDS
#define ROUNDS 2
#endif

enum { FIGURES = 10 * MOULDS, STEPS = 150 };

static const double ROOM = 4; // m from the middle, beyond which a body is sent back

static Figure figures[FIGURES];

// Most are slow, so that their proxies last for many steps, and some cross the room in a few.
static void stir(KeelWorld *world, Dice *dice, const Figure *figure) {
  Vector aim = unit(subtract(roll_vector(dice, 0.5 * ROOM), figure->position));
  assert_ok(keel_body_set_velocity(world, figure->body, scale(aim, pow(10, roll(dice, -1, 1.7)))));
  Vector axis = roll_direction(dice);
  assert_ok(keel_body_set_angular_velocity(world, figure->body, narrow(scale(axis, pow(10, roll(dice, -1, 1.5))))));
}

static void fill(KeelWorld *world, Dice *dice) {
  for (int i = 0; i < FIGURES; i++) {
    figures[i] = roll_figure(dice, (Mould)(i % MOULDS), pow(10, roll(dice, -0.7, 0.5)));
    figures[i].position = roll_vector(dice, ROOM);
    KeelBodyDef def = free_body_def(ZERO);
    def.type = KEEL_KINEMATIC;
    KeelShapeDef shape = keel_shape_def();
    shape.sensor = i % 2;
    embody(world, &figures[i], def, &shape);
    stir(world, dice, &figures[i]);
  }
}

static bool overlap(const Figure *a, const Figure *b) {
  return distance(a->position, b->position) < (length(a->solid.size) + length(b->solid.size)) / 2 &&
         length(way_between(a, b)) == 0;
}

static bool is_visited(const KeelWorld *world, const Figure *sensor, const Figure *other) {
  KeelParty visitors[FIGURES];
  size_t count;
  assert_ok(keel_sensor_get_visitors(world, sensor->shape, visitors, FIGURES, &count));
  for (size_t i = 0; i < count; i++)
    if (visitors[i].body.value == other->body.value) return true;
  return false;
}

// The figures are where the step began, which is where it looks for contacts. Returns how many overlaps there were.
static int check_swarm(Dice *dice) {
  KeelWorld *world = make_weightless_world();
  fill(world, dice);
  int overlaps = 0;
  for (int step = 0; step < STEPS; step++) {
    run(world, 1);
    for (int a = 1; a < FIGURES; a += 2) {
      for (int b = 0; b < FIGURES; b += 2) {
        if (!overlap(&figures[a], &figures[b])) continue;
        describe_case("step %d, figures %d and %d", step, a, b);
        assert_holds(is_visited(world, &figures[a], &figures[b]));
        overlaps++;
      }
    }
    for (Figure *figure = figures; figure < figures + FIGURES; figure++) {
      follow(world, figure);
      bool leaving = length(figure->position) > ROOM && dot(figure->position, velocity_of(world, figure->body)) > 0;
      if (leaving || !roll_integer(dice, 0, 60)) stir(world, dice, figure);
    }
  }
  keel_world_destroy(world);
  return overlaps;
}

// Nothing pushes back here, so shapes enter each other from every side and at any speed.
TEST(a_sensor_sees_all_that_overlaps_it) {
  Dice dice = {31};
  for (int round = 0; round < ROUNDS; round++) assert_at_least(check_swarm(&dice), 500);
}
