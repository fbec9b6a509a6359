// The searches of meshes and height fields against brute force, and the folds of their edges.
#include "geometry/quartet.h"
#include "support/dice.h"
#include "support/test.h"

#include <math.h>

// From support/assets.h, whose vector maths has the same names as the core's.
KeelAsset *make_terrain(KeelShapeKind kind, const KeelHeightFieldDef *field);

enum { COLUMNS = 22, ROWS = 15, TRIANGLES = 2 * (COLUMNS - 1) * (ROWS - 1) };

typedef struct Found {
  Triangle triangles[TRIANGLES];
  int visits[TRIANGLES];
  const KeelAsset *asset; // of quartets
} Found;

static void note(void *context, const Triangle *triangle) {
  Found *found = context;
  found->triangles[triangle->index] = *triangle;
  assert_int_equal(found->visits[triangle->index]++, 0);
}

static float note_swept(void *context, const Triangle *triangle, float limit) {
  note(context, triangle);
  return limit;
}

static float note_quartet(void *context, const Quartet *quartet, float limit) {
  Found *found = context;
  for (uint32_t lanes = quartet->lanes; lanes;) {
    Triangle triangle = kl_quartet_triangle(found->asset, quartet, next_lane(&lanes));
    note(found, &triangle);
  }
  return limit;
}

static const Bounds everywhere = {{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}};

static KeelAsset *make_hills(KeelShapeKind kind, Found *all) {
  float heights[COLUMNS * ROWS];
  Dice dice = {7};
  for (int i = 0; i < COLUMNS * ROWS; i++) heights[i] = (float)roll(&dice, 3, 4);
  KeelHeightFieldDef def = {.heights = heights, .columns = COLUMNS, .rows = ROWS, .spacing = 0.7f};
  KeelAsset *asset = make_terrain(kind, &def);
  *all = (Found){0};
  kl_visit_triangles(asset, everywhere, note, all);
  for (int i = 0; i < TRIANGLES; i++) assert_int_equal(all->visits[i], 1);
  return asset;
}

// Along each axis, between a box and a triangle's bounds.
static Vec3 gaps(Bounds box, const Triangle *triangle) {
  const Vec3 *v = triangle->vertex;
  Vec3 lower = minimum3(minimum3(v[0], v[1]), v[2]), upper = maximum3(maximum3(v[0], v[1]), v[2]);
  return maximum3(maximum3(sub(lower, box.upper), sub(box.lower, upper)), zero3());
}

TEST(boxes_find_every_triangle_that_they_meet) {
  static Found all, still, swept, near;
  for (KeelShapeKind kind = KEEL_MESH; kind <= KEEL_HEIGHT_FIELD; kind++) {
    KeelAsset *asset = make_hills(kind, &all);
    Dice dice = {3};
    for (int trial = 0; trial < 200; trial++) {
      Vec3 center = multiply(pos_narrow(roll_vector(&dice, 8)), vec3(1, 0.2f, 1)), stretch = {1, 2, 0.5f};
      Bounds box = bounds_around(center, absolute3(pos_narrow(roll_vector(&dice, 1))));
      Vec3 travel = pos_narrow(roll_vector(&dice, 2));
      still = swept = near = (Found){0};
      kl_visit_triangles(asset, box, note, &still);
      kl_sweep_triangles(asset, box, travel, 2, note_swept, &swept);
      near.asset = asset;
      kl_approach_quartets(asset, box, stretch, 1, note_quartet, &near);
      for (int i = 0; i < TRIANGLES; i++) {
        Vec3 gap = gaps(box, &all.triangles[i]);
        assert_int_equal(still.visits[i], is_zero(gap));
        float distance = length(multiply(gap, stretch));
        if (distance < 1) assert_int_equal(near.visits[i], 1);
        if (distance > 6) assert_int_equal(near.visits[i], 0); // farther than the rest of a leaf can be
        for (int tenth = 0; tenth <= 20 && !swept.visits[i]; tenth++)
          assert_false(is_zero(gaps(bounds_shift(box, scale(travel, (float)tenth / 10)), &all.triangles[i])));
      }
    }
    keel_asset_release(asset);
  }
}

// By Cramer's rule, in doubles.
static double fraction_to(const Triangle *triangle, Vec3 origin, Vec3 travel) {
  KeelPos a = pos_from(triangle->vertex[0]), from = pos_sub(pos_from(origin), a), way = pos_from(travel);
  KeelPos u = pos_sub(pos_from(triangle->vertex[1]), a), v = pos_sub(pos_from(triangle->vertex[2]), a);
  double closing = -pos_dot(way, pos_cross(u, v)), fraction = pos_dot(from, pos_cross(u, v)) / closing;
  double along_u = -pos_dot(way, pos_cross(from, v)) / closing, along_v = -pos_dot(way, pos_cross(u, from)) / closing;
  return closing > 0 && fraction >= 0 && along_u >= 0 && along_v >= 0 && along_u + along_v <= 1 ? fraction : INFINITY;
}

TEST(rays_agree_with_brute_force_and_slip_through_no_seam) {
  static Found all;
  for (KeelShapeKind kind = KEEL_MESH; kind <= KEEL_HEIGHT_FIELD; kind++) {
    KeelAsset *asset = make_hills(kind, &all);
    Dice dice = {5};
    AssetHit hit;
    for (int trial = 0; trial < 3000; trial++) {
      Vec3 origin = multiply(pos_narrow(roll_vector(&dice, 9)), vec3(1, 0.2f, 1));
      Vec3 travel = keep_where(pos_narrow(roll_vector(&dice, 5)), vec3((float)(trial % 3), 1, (float)(trial % 4)));
      double first = INFINITY;
      for (int i = 0; i < TRIANGLES; i++) first = fmin(first, fraction_to(&all.triangles[i], origin, travel));
      assert_int_equal(kl_asset_ray(asset, origin, travel, 1.5f, &hit), first <= 1.5);
      if (first > 1.5) continue;
      assert_float_equal(hit.fraction, first, 1e-4);
      assert_true(fraction_to(&all.triangles[hit.triangle], origin, travel) == first);
      assert_true(dot(hit.normal, travel) < 0);
    }
    for (int i = 0; i < TRIANGLES; i++) {
      const Vec3 *vertex = all.triangles[i].vertex;
      for (int quarter = 0; quarter < 4; quarter++) {
        Vec3 seam = add_scaled(vertex[0], sub(vertex[1], vertex[0]), (float)quarter / 4);
        if (absolute(seam.x) > asset->half.x - 0.1f || absolute(seam.z) > asset->half.z - 0.1f) continue;
        Vec3 travel = add(vec3(0, -50, 0), pos_narrow(roll_vector(&dice, i % 2 * 5)));
        assert_true(kl_asset_ray(asset, sub(seam, travel), travel, 2, &hit));
      }
    }
    keel_asset_release(asset);
  }
}

TEST(a_field_folds_as_the_same_mesh_does) {
  static Found mesh, field;
  keel_asset_release(make_hills(KEEL_MESH, &mesh));
  keel_asset_release(make_hills(KEEL_HEIGHT_FIELD, &field));
  for (int i = 0; i < 3 * TRIANGLES; i++) {
    assert_true(same3(mesh.triangles[i / 3].vertex[i % 3], field.triangles[i / 3].vertex[i % 3]));
    assert_float_equal(mesh.triangles[i / 3].edge_cosine[i % 3], field.triangles[i / 3].edge_cosine[i % 3], 1e-4);
  }
}

// The first edge of a floor triangle, with wings that hang from it at these angles below the level.
static float fold_beside(const double *degrees, uint32_t count) {
  Vec3 vertices[6] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}};
  uint32_t indices[] = {0, 1, 2, 1, 0, 3, 1, 0, 4, 1, 0, 5};
  for (uint32_t i = 0; i < count; i++)
    vertices[3 + i] = vec3((float)-cos(degrees[i] * PI / 180), (float)-sin(degrees[i] * PI / 180), 0);
  KeelMeshDef def = {.vertices = vertices, .vertex_count = 6, .indices = indices, .triangle_count = count + 1};
  KeelAsset *asset = keel_mesh_create(&def, NULL, NULL);
  static Found found;
  found = (Found){0};
  kl_visit_triangles(asset, everywhere, note, &found);
  keel_asset_release(asset);
  return found.triangles[0].edge_cosine[0];
}

TEST(an_edge_falls_away_to_its_highest_neighbour) {
  assert_float_equal(fold_beside(NULL, 0), -1, 1e-4);
  assert_float_equal(fold_beside((double[]){0}, 1), 1, 0);
  assert_float_equal(fold_beside((double[]){-70}, 1), 1, 0);
  assert_float_equal(fold_beside((double[]){60}, 1), 0.5, 1e-4);
  assert_float_equal(fold_beside((double[]){180}, 1), -1, 1e-4);
  assert_float_equal(fold_beside((double[]){120, 60, 90}, 3), 0.5, 1e-4);
  assert_float_equal(fold_beside((double[]){90, -90}, 2), 1, 0);
}
