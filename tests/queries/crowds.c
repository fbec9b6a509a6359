// Tall trees lose nothing at any width: with leaves large enough to sit at the root, and after most others have gone.
#include "support/build.h"

enum { BALLS = 3000, GIANTS = 3, RAYS = 2500 }; // enough rays for a batch to be put in order

static const double REACH = 20, GRAZE = 1e-3;

typedef struct Ball {
  KeelBody body;
  Vector center;
  double radius;
} Ball;

static Ball balls[BALLS];

static void add_ball(KeelWorld *world, Dice *dice, size_t i) {
  double radius = i < GIANTS ? 0.6 * REACH : roll(dice, 0.2, 0.8);
  Vector center = roll_vector(dice, REACH);
  balls[i] = (Ball){place_as(world, i % 4 == 3 ? KEEL_DYNAMIC : KEEL_STATIC, ball(radius), center), center, radius};
}

// How far a ray goes before it enters a ball that is swollen by a margin.
static double entry(KeelRay ray, const Ball *target, double margin) {
  Vector offset = subtract(target->center, ray.origin);
  double middle = dot(offset, unit(widen(ray.travel))), radius = target->radius + margin;
  double room = radius * radius - dot(offset, offset) + middle * middle;
  bool outside = length(offset) > target->radius - margin;
  return target->body.value && outside && middle > 0 && room >= 0 ? middle - sqrt(room) : INFINITY;
}

static void check_place(const KeelWorld *world, KeelRay ray, const KeelHit *hit, double radius) {
  double soonest = INFINITY, latest = INFINITY, least = INFINITY, fewest = 0, most = 0;
  for (const Ball *each = balls; each < balls + BALLS; each++) {
    if (!each->body.value) continue;
    soonest = fmin(soonest, entry(ray, each, GRAZE)), latest = fmin(latest, entry(ray, each, -GRAZE));
    double gap = distance(each->center, ray.origin) - each->radius;
    least = fmin(least, gap), fewest += gap < radius - GRAZE, most += gap < radius + GRAZE;
  }
  if (hit->body.value)
    assert_between(hit->distance, soonest, latest);
  else
    assert_at_least(latest, length(widen(ray.travel)));

  KeelHit nearest;
  assert_ok(keel_world_closest_point(world, ray.origin, INFINITY, NULL, &nearest));
  assert_near(nearest.distance, least, GRAZE);
  size_t count;
  assert_ok(keel_world_overlap_shape(world, keel_sphere_probe(ray.origin, (float)radius), NULL, NULL, 0, &count));
  assert_between((double)count, fewest, most);
}

static void check_crowd(const KeelWorld *world, Dice *dice) {
  static KeelRay rays[RAYS];
  static KeelHit hits[RAYS];
  for (size_t i = 0; i < RAYS; i++) {
    rays[i].origin = roll_vector(dice, REACH);
    rays[i].travel = narrow(roll_vector(dice, i % 2 ? 3 : 3 * REACH));
  }
  assert_ok(keel_world_cast_rays(world, rays, RAYS, NULL, hits));
  for (size_t i = 0; i < RAYS; i++) {
    KeelHit single;
    assert_ok(keel_world_cast_ray(world, rays[i], NULL, &single));
    assert_holds(single.shape.value == hits[i].shape.value && single.distance == hits[i].distance);
    if (i % 41 == 0) check_place(world, rays[i], &single, i % 3 ? 2 : 2 * REACH);
  }
}

TEST(queries_find_all_that_they_should_in_a_crowd) {
  for (int widest = 0; widest < 2; widest++) {
    KeelWorldDef def = test_world_def();
    if (!widest) def.lanes = 4;
    KeelWorld *world = make_world_from(&def);
    Dice dice = {5};
    for (size_t i = 0; i < BALLS; i++) add_ball(world, &dice, i);
    check_crowd(world, &dice);
    for (size_t i = GIANTS; i < BALLS; i++) {
      assert_ok(keel_body_destroy(world, balls[i].body));
      balls[i].body.value = 0;
    }
    check_crowd(world, &dice);
    // A query after each has them inserted one by one, beside the giants that are all that their tree has left.
    for (size_t i = GIANTS; i < BALLS; i++) {
      add_ball(world, &dice, i);
      assert_ok(keel_world_cast_rays(world, NULL, 0, NULL, NULL));
    }
    check_crowd(world, &dice);
    keel_world_destroy(world);
  }
}
