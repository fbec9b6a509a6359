// Most triangles near a shape are ruled out before any search. The nearest never is, by a reference that tries all.
#include "shapes/figures.h"
#include "support/assets.h"
#include "support/measure.h"

#ifndef ROUNDS
#define ROUNDS 200
#endif

enum { SIDE = 7, TRIANGLES = 2 * (SIDE - 1) * (SIDE - 1) };

static Figure triangles[TRIANGLES];

// Stretched unevenly, and from nearly flat to as steep as a roof. Its middle is at the origin.
static void make_rough_ground(KeelWorld *world, Dice *dice, KeelShapeKind kind, double cell) {
  float heights[SIDE * SIDE];
  double roughness = pow(10, roll(dice, -2, -0.3));
  for (int i = 0; i < SIDE * SIDE; i++) heights[i] = (float)roll(dice, -roughness, roughness);
  Vector stretch = widen(narrow(scale(add(vector(1, 1, 1), roll_vector(dice, 0.3)), cell)));
  KeelBodyDef def = free_body_def(multiply(stretch, vector((1 - SIDE) / 2.0, 0, (1 - SIDE) / 2.0)));
  def.type = KEEL_STATIC;
  KeelAsset *asset =
      make_terrain(kind, &(KeelHeightFieldDef){.heights = heights, .columns = SIDE, .rows = SIDE, .spacing = 1});
  assert_holds(keel_body_add_asset(world, make_bare_body(world, &def), asset, narrow(stretch), NULL).value);
  keel_asset_release(asset);

  static const int steps[6][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 1}, {1, 0}, {0, 1}};
  for (int i = 0; i < 3 * TRIANGLES; i++) {
    int column = i / 6 % (SIDE - 1) + steps[i % 6][0], row = i / 6 / (SIDE - 1) + steps[i % 6][1];
    if (i % 3 == 0)
      triangles[i / 3] = (Figure){{KEEL_HULL, stretch}, 3, .position = def.position, .rotation = IDENTITY};
    triangles[i / 3].points[i % 3] = vec3(column, heights[row * SIDE + column], row);
  }
}

// Lowers it until it is `gap` from the nearest triangle, and returns the distance that is left.
static double lower(Figure *figure, double gap) {
  for (;;) {
    double fall = INFINITY, nearest = INFINITY;
    for (int i = 0; i < TRIANGLES; i++) {
      Vector way = way_between(&triangles[i], figure);
      nearest = fmin(nearest, length(way));
      if (way.y > 0) fall = fmin(fall, (length(way) - gap) / unit(way).y);
    }
    if (nearest < 1.1 * gap) return nearest;
    figure->position.y -= fall;
  }
}

TEST(a_shape_has_a_contact_where_it_is_nearest_to_the_ground) {
  Dice dice = {41};
  for (int round = 0; round < ROUNDS; round++) {
    describe_case("round %d, mould %d", round, round % MOULDS);
    KeelWorld *world = make_weightless_world();
    double size = pow(10, roll(&dice, -0.7, 0.5));
    double cell = size * pow(10, roll(&dice, -0.4, 0.7));
    make_rough_ground(world, &dice, round % 2 ? KEEL_MESH : KEEL_HEIGHT_FIELD, cell);
    Figure figure = roll_figure(&dice, (Mould)(round % MOULDS), size);
    figure.position = add(vector(0, 2 * cell + size, 0), roll_vector(&dice, 0.5 * cell));
    double gap = lower(&figure, 3e-4 * size), least = INFINITY;
    embody(world, &figure, free_body_def(ZERO), NULL);
    run(world, 1);

    KeelContact contacts[4];
    size_t count;
    assert_ok(keel_body_get_contacts(world, figure.body, contacts, COUNT(contacts), &count));
    for (size_t i = 0; i < count; i++)
      for (uint32_t point = 0; point < contacts[i].point_count; point++)
        least = fmin(least, contacts[i].separations[point]);
    assert_near(least, gap, 2e-3 * size);
    keel_world_destroy(world);
  }
}
