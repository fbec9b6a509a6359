// Hulls of seeded clouds, against Qhull and against solids whose faces are known.
#include "support/assets.h"
#include "support/dice.h"

#include <libqhull_r/qhull_ra.h>

enum { MOST = 40000 };
static KeelVec3 points[MOST];

static KeelAssetInfo hull_of(int count) {
  KeelError error;
  KeelAsset *hull = keel_hull_create(points, (size_t)count, NULL, &error);
  if (!hull) fail_msg("%s", error.message);
  KeelAssetInfo info = asset_info_of(hull);
  // It reaches as far as the cloud in any direction.
  static KeelVec3 vertices[KEEL_MAX_HULL_VERTICES];
  assert_int_equal(keel_hull_get_vertices(hull, vertices, COUNT(vertices)), info.vertex_count);
  double slack = 2e-6 * (length(widen(info.lower)) + length(widen(info.upper)));
  Dice dice = {1};
  for (int trial = 0; trial < 30; trial++) {
    Vector way = unit(roll_vector(&dice, 1));
    double cloud = -INFINITY, kept = -INFINITY;
    for (int i = 0; i < count; i++) cloud = fmax(cloud, dot(way, widen(points[i])));
    for (uint32_t i = 0; i < info.vertex_count; i++) kept = fmax(kept, dot(way, widen(vertices[i])));
    assert_between(kept, cloud - slack, cloud + slack + 0.0005);
  }
  keel_asset_release(hull);
  return info;
}

// Qhull's volume, or in two dimensions its area, and in `vertex_count` how many vertices it keeps.
static double qhull_volume(int count, int dimensions, int *vertex_count) {
  static double coordinates[3 * MOST];
  for (int i = 0; i < count; i++) {
    Vector point = subtract(widen(points[i]), widen(points[0]));
    memcpy(&coordinates[(size_t)(i * dimensions)], &point, sizeof point);
  }
  qhT qhull;
  char options[] = "qhull FA Pp";
  qh_zero(&qhull, stderr);
  assert_int_equal(qh_new_qhull(&qhull, dimensions, count, coordinates, False, options, NULL, stderr), 0);
  qh_getarea(&qhull, qhull.facet_list);
  double volume = qhull.totvol;
  *vertex_count = qhull.num_vertices;
  int blocks, bytes;
  qh_freeqhull(&qhull, !qh_ALL);
  qh_memfreeshort(&qhull, &blocks, &bytes);
  return volume;
}

TEST(seeded_clouds_agree_with_qhull) {
  const double sizes[] = {1, 1e-3, 1e6};
  for (int seed = 0; seed < 240; seed++) {
    describe_case("seed %d", seed);
    Dice dice = {(uint64_t)seed};
    int count = roll_integer(&dice, 12, 400), style = seed % 4;
    KeelQuat rotation = roll_rotation(&dice);
    for (int i = 0; i < count; i++) {
      Vector point = roll_vector(&dice, 1);
      if (style == 1) point = unit(point);
      if (style == 2) point = vector(round(3 * point.x), round(3 * point.y), round(3 * point.z));
      if (style == 3) point = multiply(point, vector(1, 0.02, 0.2));
      points[i] = narrow(scale(style == 2 ? point : rotate(rotation, point), sizes[seed % 3]));
      if (i % 5 == 4) points[i] = points[i / 2];
    }
    int vertex_count;
    double volume = qhull_volume(count, 3, &vertex_count);
    KeelAssetInfo info = hull_of(count);
    assert_close(info.volume, volume, 1e-5);
    // On a lattice, rounding decides whether Qhull keeps the points along an edge.
    assert_between(info.vertex_count, style == 2 && seed % 3 ? 4 : vertex_count - 1, vertex_count);
  }
}

TEST(a_flat_cloud_gives_a_plate_with_qhulls_outline) {
  for (int seed = 0; seed < 40; seed++) {
    describe_case("seed %d", seed);
    Dice dice = {(uint64_t)seed};
    for (int i = 0; i < 60; i++)
      points[i] = i % 3 == 2 ? points[i - 1] : narrow(multiply(roll_vector(&dice, 1), vector(1, 1, 0)));
    int vertex_count;
    double area = qhull_volume(60, 2, &vertex_count);
    KeelQuat rotation = seed % 2 ? roll_rotation(&dice) : IDENTITY;
    for (int i = 0; i < 60; i++) points[i] = narrow(rotate(rotation, widen(points[i])));
    KeelAssetInfo info = hull_of(60);
    assert_close(info.volume, area * 0.001, 1e-3);
    assert_int_equal(info.vertex_count, 2 * vertex_count);
    assert_int_equal(info.face_count, vertex_count + 2);
  }
}

TEST(a_turned_lattice_has_six_faces_however_far_off) {
  for (int seed = 0; seed < 60; seed++) {
    describe_case("seed %d", seed);
    Dice dice = {(uint64_t)seed};
    KeelQuat rotation = roll_rotation(&dice);
    Vector offset = roll_vector(&dice, seed % 2 ? 1000 : 0);
    for (int i = 0; i < 343; i++) {
      int x = i % 7, y = i / 7 % 7, z = i / 49;
      points[i] = narrow(add(offset, rotate(rotation, vector(x - 3, y - 3, z - 3))));
    }
    KeelAssetInfo info = hull_of(343);
    assert_int_equal(info.vertex_count, 8);
    assert_int_equal(info.face_count, 6);
    assert_close(info.volume, 216, 1e-4);
    assert_vector_near(widen(info.centroid), offset, 1e-3);
  }
}

TEST(clouds_from_flat_to_thin_all_make_solids) {
  for (int seed = 0; seed < 200; seed++) {
    describe_case("seed %d", seed);
    Dice dice = {(uint64_t)seed};
    KeelQuat rotation = roll_rotation(&dice);
    Vector size = vector(1, 1, pow(10, -8 + seed / 40.0));
    for (int i = 0; i < 100; i++) points[i] = narrow(rotate(rotation, multiply(roll_vector(&dice, 1), size)));
    KeelAssetInfo info = hull_of(100);
    assert_at_least(info.face_count, 4);
    assert_between(info.volume, 2 * size.z, 8 * 0.001);
  }
}

TEST(a_ball_of_points_is_kept_whole_up_to_the_limit) {
  // Fibonacci's spiral spreads them evenly.
  for (int count = KEEL_MAX_HULL_VERTICES; count <= MOST; count += MOST - KEEL_MAX_HULL_VERTICES) {
    for (int i = 0; i < count; i++) {
      double y = (2.0 * i + 1) / count - 1, across = sqrt(1 - y * y), angle = i * PI * (3 - sqrt(5));
      points[i] = vec3(across * cos(angle), y, across * sin(angle));
    }
    if (count == MOST) break;
    KeelAssetInfo info = hull_of(count);
    assert_int_equal(info.vertex_count, count);
    assert_close(info.volume, 4 * PI / 3, 1e-3);
  }
  KeelError error;
  assert_null(keel_hull_create(points, MOST, NULL, &error));
  assert_status(error.status, KEEL_LIMIT_REACHED);
}
