// Convex hulls: from a cloud of points to an asset, and rays against it.
#include "geometry/hull.h"

#include "base/float_mode.h"
#include "geometry/polygons.h"
#include "geometry/walk.h"

#define PLATE_THICKNESS 0.001 // m, or a hundredth of the width of a narrow plate

typedef struct Points {
  const Vec3 *points;
  size_t count;
} Points;

// The points on a grid that is finer than floats are at the cloud's edge. Lengths are in its steps.
typedef struct Cloud {
  GridPoint *points;
  uint32_t count;
  KeelPos origin;
  double step;      // m, a power of two
  double tolerance; // what rounding may have done to the points before we got them
  uint32_t simplex[4];
  double width, depth; // of the simplex
  KeelPos normal;      // of its base
} Cloud;

static GridPoint on_grid(KeelPos p) {
  // Adding this leaves a double no bits for a fraction, so it rounds to the nearest whole number.
  const double big = 0x1.8p52;
  return (GridPoint){(int32_t)(p.x + big - big), (int32_t)(p.y + big - big), (int32_t)(p.z + big - big)};
}

static KeelPos off_grid(const Cloud *cloud, KeelPos point) {
  return pos_add(cloud->origin, pos_scale(point, cloud->step));
}

static KeelStatus lay_on_grid(Workshop *shop, Points given, Cloud *cloud) {
  Bounds bounds = no_bounds();
  for (size_t i = 0; i < given.count; i++) bounds = bounds_with(bounds, given.points[i]);
  float size = largest(sub(bounds.upper, bounds.lower));
  TRY(kl_check_range(shop->error, "the distance across the points", size, KEEL_MIN_SIZE, 2 * KEEL_MAX_SIZE));
  float remoteness = largest(maximum3(bounds.upper, negate(bounds.lower)));
  *cloud = (Cloud){.count = (uint32_t)given.count, .origin = pos_from(bounds_center(bounds)), .step = 0x1p-44};
  while (size > cloud->step * 0x1p28) cloud->step *= 2;
  cloud->tolerance = minimum(5e-7f * size + 2.5e-7f * remoteness, 5e-5f * size) / cloud->step;
  cloud->points = BORROW(shop, GridPoint, given.count);
  TRY(check_loans(shop));
  for (size_t i = 0; i < given.count; i++)
    cloud->points[i] = on_grid(pos_scale(pos_sub(pos_from(given.points[i]), cloud->origin), 1 / cloud->step));
  return KEEL_OK;
}

// The point that is farthest from `from`, at right angles to some unit axes. Writes that part of the way to it.
static uint32_t find_farthest(const Cloud *cloud, uint32_t from, const KeelPos *axes, int axis_count, KeelPos *way) {
  uint32_t farthest = from;
  double most = 0;
  *way = (KeelPos){0};
  for (uint32_t i = 0; i < cloud->count; i++) {
    KeelPos arm = pos_sub(grid_pos(cloud->points[i]), grid_pos(cloud->points[from]));
    for (int axis = 0; axis < axis_count; axis++) arm = pos_sub(arm, pos_scale(axes[axis], pos_dot(arm, axes[axis])));
    if (pos_dot(arm, arm) > most) most = pos_dot(arm, arm), farthest = i, *way = arm;
  }
  return farthest;
}

static KeelStatus find_simplex(KeelError *error, Cloud *cloud) {
  KeelPos axes[2], way;
  uint32_t first = cloud->simplex[0] = find_farthest(cloud, 0, NULL, 0, &way);
  cloud->simplex[1] = find_farthest(cloud, first, NULL, 0, &way);
  axes[0] = pos_direction(way);
  cloud->simplex[2] = find_farthest(cloud, first, axes, 1, &way);
  cloud->width = pos_length(way);
  if (cloud->width <= 2 * cloud->tolerance)
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "the points lie along a line, so they have no hull");
  axes[1] = pos_direction(way);
  cloud->simplex[3] = find_farthest(cloud, first, axes, 2, &way);
  cloud->depth = pos_length(way);
  cloud->normal = pos_cross(axes[0], axes[1]);
  return KEEL_OK;
}

// Replaces each point with one on each side of a plate.
static KeelStatus thicken(Workshop *shop, Cloud *cloud) {
  GridPoint *points = BORROW(shop, GridPoint, 2 * cloud->count);
  TRY(check_loans(shop));
  float thickness = minimum((float)(PLATE_THICKNESS / cloud->step), (float)(cloud->width / 100));
  cloud->depth = maximum(thickness, (float)(8 * cloud->tolerance));
  KeelPos base = grid_pos(cloud->points[cloud->simplex[0]]);
  for (uint32_t i = 0; i < 2 * cloud->count; i++) {
    KeelPos point = grid_pos(cloud->points[i % cloud->count]);
    double side = cloud->depth * (i < cloud->count ? -0.5 : 0.5);
    points[i] = on_grid(pos_add(point, pos_scale(cloud->normal, side - pos_dot(pos_sub(point, base), cloud->normal))));
  }
  cloud->simplex[3] = cloud->simplex[0] + cloud->count;
  cloud->points = points;
  cloud->count *= 2;
  return KEEL_OK;
}

static uint32_t padded(uint32_t count) { return (count + 3) & ~3u; }

static void store_vertices(KeelAsset *asset, const Vec3 *vertices, float *rows) {
  Hull *hull = &asset->hull;
  size_t stride = padded(hull->vertex_count);
  for (uint32_t i = 0; i < stride; i++) {
    Vec3 vertex = vertices[i < hull->vertex_count ? i : 0];
    rows[i] = vertex.x, rows[stride + i] = vertex.y, rows[2 * stride + i] = vertex.z;
    asset->radius = maximum(asset->radius, length(vertex));
    asset->half = maximum3(asset->half, absolute3(vertex));
  }
  for (size_t axis = 0; axis < 3; axis++) hull->vertex[axis] = rows + axis * stride;
  asset->hash = kl_hash_bytes(rows, 3 * stride * sizeof *rows, kl_hash_bytes(&asset->center, sizeof(Vec3), 0));
}

static void store_planes(Hull *hull, const Quat *planes, float *rows) {
  size_t stride = padded(hull->face_count);
  for (uint32_t i = 0; i < stride; i++) {
    Quat plane = planes[i < hull->face_count ? i : 0];
    rows[i] = plane.x, rows[stride + i] = plane.y, rows[2 * stride + i] = plane.z, rows[3 * stride + i] = plane.w;
  }
  for (size_t axis = 0; axis < 3; axis++) hull->normal[axis] = rows + axis * stride;
  hull->offset = rows + 3 * stride;
}

KeelStatus kl_store_hull(Workshop *shop, Bounds bounds, const HullParts *parts) {
  uint64_t vertex_bytes = whole_lines(3 * sizeof(float) * padded(parts->vertex_count));
  uint64_t plane_bytes = whole_lines(4 * sizeof(float) * padded(parts->face_count));
  size_t face_bytes = parts->face_count * sizeof(Span);
  size_t corner_bytes = parts->faces[parts->face_count - 1].end * sizeof(uint16_t);
  TRY(kl_allocate_asset(shop, KEEL_ASSET_HULL, bounds, (Palette){0},
                        vertex_bytes + plane_bytes + whole_lines(face_bytes) + whole_lines(corner_bytes)));
  KeelAsset *asset = shop->asset;
  asset->vertex_count = asset->hull.vertex_count = parts->vertex_count;
  asset->face_count = asset->hull.face_count = parts->face_count;
  store_vertices(asset, parts->vertices, carve(shop, vertex_bytes));
  store_planes(&asset->hull, parts->planes, carve(shop, plane_bytes));
  asset->hull.faces = memcpy(carve(shop, face_bytes), parts->faces, face_bytes);
  asset->hull.corners = memcpy(carve(shop, corner_bytes), parts->corners, corner_bytes);
  return KEEL_OK;
}

static void weigh(KeelAsset *asset, const Polytope *polytope) {
  Moments moments = {0};
  for (const Facet *facet = polytope->facets; facet < polytope->facets + polytope->facet_count; facet++) {
    KeelPos corner[3];
    for (int i = 0; i < 3; i++) corner[i] = polytope->vertices[facet->corner[i]];
    kl_add_moments(&moments, corner, true);
  }
  kl_set_mass(asset, &moments, true);
}

static KeelStatus store(Workshop *shop, const Cloud *cloud, Polytope *polytope, const Polygons *polygons) {
  // Vertices that are a corner of no polygon are left out. The others are numbered from 1 here.
  uint16_t *number = BORROW(shop, uint16_t, polytope->vertex_count);
  HullParts parts = {.face_count = polygons->face_count};
  parts.vertices = BORROW(shop, Vec3, polytope->vertex_count);
  parts.planes = BORROW(shop, Quat, polygons->face_count);
  parts.faces = BORROW(shop, Span, polygons->face_count);
  parts.corners = BORROW(shop, uint16_t, polygons->corner_count);
  TRY(check_loans(shop));
  memset(number, 0, polytope->vertex_count * sizeof *number);
  uint16_t count = 0;
  for (uint32_t i = 0; i < polygons->corner_count; i++)
    if (!number[polygons->corners[i]]) number[polygons->corners[i]] = ++count;
  if (count > KEEL_MAX_HULL_VERTICES) return kl_refuse_hull_size(shop->error);
  Bounds bounds = no_bounds();
  for (uint32_t i = 0; i < polytope->vertex_count; i++)
    bounds = bounds_with(bounds, pos_narrow(off_grid(cloud, polytope->vertices[i])));

  for (uint32_t i = 0; i < polytope->vertex_count; i++) {
    polytope->vertices[i] = pos_sub(off_grid(cloud, polytope->vertices[i]), pos_from(bounds_center(bounds)));
    if (number[i]) parts.vertices[number[i] - 1] = pos_narrow(polytope->vertices[i]);
  }
  for (uint32_t i = 0; i < polygons->face_count; i++) {
    const Polygon *face = &polygons->faces[i];
    parts.planes[i] = quat(pos_narrow(face->normal), (float)pos_dot(face->normal, polytope->vertices[face->anchor]));
    parts.faces[i] = face->corners;
  }
  for (uint32_t i = 0; i < polygons->corner_count; i++) parts.corners[i] = (uint16_t)(number[polygons->corners[i]] - 1);
  parts.vertex_count = count;
  TRY(kl_store_hull(shop, bounds, &parts));
  weigh(shop->asset, polytope);
  return KEEL_OK;
}

static KeelStatus make_hull(Workshop *shop, const void *def) {
  Points given = *(const Points *)def;
  TRY(kl_check_points(shop->error, "points", given.points, given.count, 3));
  Cloud cloud;
  TRY(lay_on_grid(shop, given, &cloud));
  TRY(find_simplex(shop->error, &cloud));
  if (cloud.depth <= 2 * cloud.tolerance) TRY(thicken(shop, &cloud));
  Polytope polytope;
  TRY(kl_quickhull(shop, cloud.points, cloud.count, cloud.simplex, &polytope));
  // The two sides of a thin hull must not merge.
  float thinnest = minimum((float)cloud.width, (float)cloud.depth);
  Polygons polygons;
  TRY(kl_merge_facets(shop, &polytope, minimum((float)cloud.tolerance, thinnest / 8), &polygons));
  return store(shop, &cloud, &polytope, &polygons);
}

KeelAsset *keel_hull_create(const KeelVec3 *points, size_t count, const KeelAllocator *allocator, KeelError *error) {
  return kl_make_asset(make_hull, &(Points){points, count}, allocator, error);
}

size_t keel_hull_get_vertices(const KeelAsset *asset, KeelVec3 *vertices, size_t capacity) {
  USE_OUR_FLOAT_MODE;
  if (!asset || asset->kind != KEEL_ASSET_HULL) return 0;
  const Hull *hull = &asset->hull;
  for (size_t i = 0; vertices && i < capacity && i < hull->vertex_count; i++)
    vertices[i] = add(asset->center, hull_vertex(hull, (uint32_t)i));
  return hull->vertex_count;
}

// Clips the ray by four planes at a time.
bool kl_hull_ray(const Hull *hull, Vec3 origin, Vec3 travel, float limit, AssetHit *hit) {
  Four entry = four_of(-1), exit = four_of(limit);
  FourMask face = {0};
  for (uint32_t i = 0; i < hull->face_count; i += 4) {
    Four x = four_load(hull->normal[0] + i), y = four_load(hull->normal[1] + i), z = four_load(hull->normal[2] + i);
    Four height = x * origin.x + y * origin.y + z * origin.z - four_load(hull->offset + i);
    Four closing = -(x * travel.x + y * travel.y + z * travel.z), crossing = height / closing;
    if (four_bits((height > 0) & (closing <= 0))) return false;
    FourMask later = (closing > 0) & (crossing > entry);
    entry = four_pick(later, crossing, entry);
    face = (later & (int32_t)i) | (~later & face);
    exit = four_pick((closing < 0) & (crossing < exit), crossing, exit);
  }
  int last = 0;
  for (int lane = 1; lane < 4; lane++)
    if (entry[lane] > entry[last]) last = lane;
  if (entry[last] < 0 || four_bits(exit < entry[last])) return false;
  *hit = (AssetHit){.fraction = entry[last] + 0.0f, .normal = hull_normal(hull, (uint32_t)(face[last] + last))};
  return true;
}
