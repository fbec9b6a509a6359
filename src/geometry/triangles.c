// The surface of an asset as plain triangles, for a renderer.
#include "base/float_mode.h"
#include "geometry/asset.h"

typedef struct Corners {
  KeelVec3 *items;
  size_t count, capacity;
  Vec3 center;
} Corners;

static void append(void *context, const Triangle *triangle) {
  Corners *corners = context;
  for (size_t i = 0; i < 3 && corners->count + 3 <= corners->capacity; i++)
    corners->items[corners->count + i] = add(corners->center, triangle->vertex[i]);
  corners->count += 3;
}

static Vec3 hull_corner(const Hull *hull, uint32_t corner) { return hull_vertex(hull, hull->corners[corner]); }

static void append_fans(Corners *corners, const Hull *hull) {
  for (const Span *face = hull->faces; face < hull->faces + hull->face_count; face++)
    for (uint32_t i = face->begin + 2; i < face->end; i++)
      append(corners,
             &(Triangle){.vertex = {hull_corner(hull, face->begin), hull_corner(hull, i - 1), hull_corner(hull, i)}});
}

size_t keel_asset_get_triangles(const KeelAsset *asset, KeelVec3 *corners, size_t capacity) {
  USE_OUR_FLOAT_MODE;
  if (!asset) return 0;
  Corners list = {.items = corners, .capacity = corners ? capacity : 0, .center = asset->center};
  Vec3 reach = scale(asset->half, 2);
  if (asset->kind == KEEL_ASSET_HULL)
    append_fans(&list, &asset->hull);
  else
    kl_visit_triangles(asset, (Bounds){negate(reach), reach}, append, &list);
  return list.count;
}
