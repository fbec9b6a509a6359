// Finds the triangles of a height field that a box overlaps, or that a moving box or a ray meets.
#include "geometry/height_field.h"
#include "geometry/strike.h"
#include "geometry/triangle.h"

typedef struct Tile {
  uint32_t level, x, z;
} Tile;

INLINE uint32_t place_of(Tile tile) { return (tile.level << TILE_BITS | tile.z) << TILE_BITS | tile.x; }

INLINE Tile tile_at(uint32_t place) {
  uint32_t mask = (1 << TILE_BITS) - 1;
  return (Tile){place >> 2 * TILE_BITS, place & mask, place >> TILE_BITS & mask};
}

// Where the quarters of a tile begin and end along x and z. They round as field_vertex does.
INLINE void quarter(const KeelAsset *asset, Tile tile, FourBounds *bounds) {
  float spacing = asset->height_field->spacing, cells = (float)(1 << tile.level);
  UNROLLED
  for (uint32_t side = 0; side < 2; side++) {
    bounds->side[side][0] = ((float)(2 * tile.x + side) + (Four){0, 1, 0, 1}) * cells * spacing - asset->center.x;
    bounds->side[side][2] = ((float)(2 * tile.z + side) + (Four){0, 0, 1, 1}) * cells * spacing - asset->center.z;
  }
}

INLINE const Branch *open_tile(const KeelAsset *asset, uint32_t place, Branch *room) {
  const HeightField *field = asset->height_field;
  Tile tile = tile_at(place);
  const Relief *relief = &field->reliefs[tile.level][tile.z * tiles_over(field->columns, tile.level) + tile.x];
  quarter(asset, tile, &room->bounds);
  room->bounds.side[0][1] = relief->low;
  room->bounds.side[1][1] = relief->high;
  uint32_t first = place_of((Tile){tile.level - 1, 2 * tile.x, 2 * tile.z});
  UNROLLED
  for (uint32_t lane = 0; lane < 4; lane++) room->child[lane] = first + place_of((Tile){0, lane % 2, lane / 2});
  return room;
}

// The four cells of a tile of level 0.
typedef struct Cells {
  FourTriangles halves[2];
  uint32_t column, row; // of the first
  uint32_t lanes;       // those that are there
} Cells;

INLINE void open_cells(const KeelAsset *asset, uint32_t place, Cells *cells) {
  const HeightField *field = asset->height_field;
  Tile tile = tile_at(place);
  uint32_t column = cells->column = 2 * tile.x, row = cells->row = 2 * tile.z;
  // A tile may hang over the field's edge by a cell.
  uint32_t columns[3] = {column, column + 1, column + 2 - (column + 2 > field->columns)};
  uint32_t rows[3] = {row, row + 1, row + 2 - (row + 2 > field->rows)};
  FourBounds edges;
  quarter(asset, tile, &edges);
  cells->lanes = 0;
  UNROLLED
  for (uint32_t i = 0; i < 4; i++) {
    uint32_t x = i % 2, z = i / 2;
    cells->lanes |= (uint32_t)has_cell(field, column + x, row + z) << i;
    Four corner[3] = {edges.side[x][0],
                      {height_at(field, columns[x], rows[z]), height_at(field, columns[x + 1], rows[z]),
                       height_at(field, columns[x], rows[z + 1]), height_at(field, columns[x + 1], rows[z + 1])},
                      edges.side[z][2]};
    // As cell_triangle orders them.
    UNROLLED
    for (int axis = 0; axis < 3; axis++) {
      cells->halves[x].corner[x == z ? 0 : 1][axis] = corner[axis];
      if (x != z) cells->halves[z].corner[2][axis] = corner[axis];
    }
  }
}

INLINE uint32_t material_of(const KeelAsset *asset, uint32_t cell) {
  return asset->materials ? asset->height_field->cell_materials[cell] : 0;
}

INLINE Vec3 unit_normal(const HeightField *field, uint32_t column, uint32_t row, uint32_t half) {
  float x = height_at(field, column, row + half) - height_at(field, column + 1, row + half);
  float z = height_at(field, column + half, row) - height_at(field, column + half, row + 1);
  Vec3 normal = vec3(x, field->spacing, z);
  return scale(normal, 1 / length(normal));
}

static Triangle make_triangle(const KeelAsset *asset, uint32_t column, uint32_t row, uint32_t half) {
  const HeightField *field = asset->height_field;
  uint32_t cell = row * field->columns + column, outward = 2 * half - 1;
  Triangle triangle = {.index = 2 * cell + half, .material = material_of(asset, cell)};
  cell_triangle(asset, column, row, half, triangle.vertex);
  Vec3 normal = unit_normal(field, column, row, half);
  UNROLLED
  for (int edge = 0; edge < 3; edge++) {
    uint32_t x = edge == 0 ? column + outward : column, z = edge == 2 ? row + outward : row;
    Vec3 along = sub(triangle.vertex[(edge + 1) % 3], triangle.vertex[edge]);
    triangle.edge_cosine[edge] =
        has_cell(field, x, z) ? fold_cosine(normal, unit_normal(field, x, z, 1 - half), along) : -1;
  }
  return triangle;
}

Triangle kl_field_triangle(const KeelAsset *asset, const Quartet *quartet, int lane) {
  Tile tile = tile_at(quartet->place);
  return make_triangle(asset, 2 * tile.x + (uint32_t)lane % 2, 2 * tile.z + (uint32_t)lane / 2, quartet->half);
}

// The smallest tile that holds all the cells under the bounds, so that a small query skips most of the pyramid.
INLINE uint32_t tile_under(const KeelAsset *asset, Bounds bounds) {
  const HeightField *field = asset->height_field;
  Four corners = {bounds.lower.x, bounds.lower.z, bounds.upper.x, bounds.upper.z};
  Four center = {asset->center.x, asset->center.z, asset->center.x, asset->center.z};
  // An eighth of a cell is more than rounding can move its sides.
  Four cells = (corners + center) / field->spacing + (Four){-0.125f, -0.125f, 0.125f, 0.125f};
  uint32_t index[4];
  UNROLLED
  for (int i = 0; i < 4; i++)
    index[i] = (uint32_t)clamp(cells[i], 0, (float)((i % 2 ? field->rows : field->columns) - 1)) / 2;
  uint32_t differing = (index[0] ^ index[2]) | (index[1] ^ index[3]);
  uint32_t level = differing ? 32 - (uint32_t)__builtin_clz(differing) : 0;
  return place_of((Tile){level, index[0] >> level, index[1] >> level});
}

static float tell_cells(const KeelAsset *asset, uint32_t place, void *context, float limit) {
  const Listener *listener = context;
  Cells cells;
  open_cells(asset, place, &cells);
  for (uint32_t half = 0; half < 2 && limit >= 0; half++)
    limit = listener->visit(listener->context, &(Quartet){&cells.halves[half], cells.lanes, place, half}, limit);
  return limit;
}

void kl_field_visit(const KeelAsset *asset, Bounds bounds, Listener *listener) {
  walk_within(asset, tile_under(asset, bounds), bounds, open_tile, NULL, tell_cells, listener);
}

void kl_field_sweep(const KeelAsset *asset, const Probe *probe, Listener *listener, Bounds path, float limit) {
  walk(asset, tile_under(asset, path), probe, limit, open_tile, tell_cells, listener);
}

INLINE float strike_cells(const KeelAsset *asset, uint32_t place, void *context, float limit) {
  ShearedRay *ray = context;
  Cells cells;
  open_cells(asset, place, &cells);
  for (uint32_t half = 0; half < 2; half++) {
    int lane = strike(ray, &cells.halves[half], cells.lanes, &limit);
    if (lane < 0) continue;
    uint32_t cell = (cells.row + (uint32_t)lane / 2) * asset->height_field->columns + cells.column + (uint32_t)lane % 2;
    ray->hit->triangle = 2 * cell + half;
    ray->hit->material = material_of(asset, cell);
  }
  return limit;
}

bool kl_field_ray(const KeelAsset *asset, Vec3 origin, Vec3 travel, float limit, AssetHit *hit) {
  Bounds point = {origin, origin};
  Probe probe = probe_of(asset, point, travel);
  ShearedRay ray = shear_ray(origin, travel, hit);
  walk(asset, tile_under(asset, path_of(point, travel, limit)), &probe, limit, open_tile, strike_cells, &ray);
  return ray.found;
}
