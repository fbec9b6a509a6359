// Height fields: heights, the materials of cells, and a pyramid of height ranges. Triangles are made when asked for.
#pragma once

#include "geometry/walk.h"

// A tile of level 0 is two cells by two, and one of each level above is two by two of those below. Its place in the
// tree is its level, row and column in 4, 14 and 14 bits.
enum { TILE_BITS = 14 };

// The heights that the quarters of a tile reach, inside out for one that has no cells. Lane 1 is along x, and 2 along
// z.
typedef struct Relief {
  Four low, high;
} Relief;

struct HeightField {
  const float *heights;                 // less the centre
  const uint16_t *cell_materials;       // may be null
  const Relief *reliefs[TILE_BITS + 1]; // for each level from 1, by rows
  uint32_t columns, rows;               // of cells
  uint32_t top_level;
  float spacing;
};

// How many tiles of a level it takes to cover so many cells.
static inline uint32_t tiles_over(uint32_t cells, uint32_t level) { return ((cells - 1) >> (level + 1)) + 1; }

// Takes any column and row, even the one before 0.
static inline bool has_cell(const HeightField *field, uint32_t column, uint32_t row) {
  return column < field->columns && row < field->rows &&
         !(field->cell_materials && field->cell_materials[row * field->columns + column] == KEEL_HOLE);
}

static inline float height_at(const HeightField *field, uint32_t column, uint32_t row) {
  return field->heights[row * (field->columns + 1) + column];
}

INLINE Vec3 field_vertex(const KeelAsset *asset, uint32_t column, uint32_t row) {
  const HeightField *field = asset->height_field;
  return vec3((float)column * field->spacing - asset->center.x, height_at(field, column, row),
              (float)row * field->spacing - asset->center.z);
}

// The first triangle of a cell has the cell's first corner, and the second its last. In both, that corner comes first,
// so that edge 0 runs along z, edge 1 is the diagonal, and edge 2 runs along x.
INLINE void cell_triangle(const KeelAsset *asset, uint32_t column, uint32_t row, uint32_t half, Vec3 vertex[3]) {
  vertex[0] = field_vertex(asset, column + half, row + half);
  vertex[1] = field_vertex(asset, column + half, row + 1 - half);
  vertex[2] = field_vertex(asset, column + 1 - half, row + half);
}

void kl_field_visit(const KeelAsset *asset, Bounds bounds, Listener *listener);
Triangle kl_field_triangle(const KeelAsset *asset, const Quartet *quartet, int lane);
// The probe stays within `path`.
void kl_field_sweep(const KeelAsset *asset, const Probe *probe, Listener *listener, Bounds path, float limit);
bool kl_field_ray(const KeelAsset *asset, Vec3 origin, Vec3 travel, float limit, AssetHit *hit);
