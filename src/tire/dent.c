// From rays to a dent field.
//
// Rays leave the axle through some of the field's nodes. Each hit gives a plane, and the nodes between four rays are
// traced against those planes, so a kerb's edge is found although no ray met it.
#include "tire/dent.h"

#include "lanes/four.h"

#define FAR 1e30f
#define TOLERANCE 1e-4f // of the radius: a point this near a plane is on it

// How much nearer than any hit a surface may come between rays, as a share of the radius. Without this limit, a steep
// face that only one ray has met would run on up to the rim.
#define MOST_RISE 0.06f

enum { BULGE_SPREAD = 6 }; // rows to either side

// sin(angle / 2)
static float row_place(uint32_t row) { return (float)row * (2.0f / (ROWS - 1)) - 1; }

static Vec3 row_direction(uint32_t row) {
  float place = row_place(row);
  return vec3(0, 2 * place * place - 1, 2 * place * square_root(maximum(1 - place * place, 0)));
}

static float column_x(const KeelDentField *field, uint32_t column) {
  return field->width * ((float)column * (1.0f / (TREAD - 1)) - 0.5f);
}

// The rays draw together towards the bottom, and leave out the very top.
static uint32_t ray_row(KeelTireTier tier, uint32_t ray) {
  float even = (float)(2 * ray + 1) / (float)tier.around - 1, square = even * even;
  float place = even * (0.5f + 0.5f * square * square);
  return (uint32_t)((place + 1) * (0.5f * (ROWS - 1)) + 0.5f);
}

static uint32_t ray_column(KeelTireTier tier, uint32_t ray) {
  return tier.across == 1 ? TREAD / 2 : (2 * ray * (TREAD - 1) + tier.across - 1) / (2 * (tier.across - 1));
}

void kl_aim_dent_rays(const KeelTireDeformer *deformer, KeelTireTier tier, KeelTireRay *rays) {
  Axes axes = axes_of(deformer->rotation);
  KeelPos origins[TREAD];
  for (uint32_t i = 0; i < tier.across; i++)
    origins[i] = pos_add(deformer->position, pos_from(scale(axes.x, column_x(&deformer->field, ray_column(tier, i)))));
  for (uint32_t ray = 0; ray < tier.around; ray++) {
    Vec3 travel = scale(from_axes(axes, row_direction(ray_row(tier, ray))), RAY_REACH * deformer->field.radius);
    for (uint32_t i = 0; i < tier.across; i++) *rays++ = (KeelTireRay){origins[i], travel};
  }
}

// A hit in hub axes.
typedef struct Plane {
  Vec3 point, normal;
  float distance; // from the axle; FAR for a miss
  float margin;   // by which it stands out where it ends in a sharp edge
} Plane;

// Two misses count as the same.
static bool same_plane(const Plane *a, const Plane *b, float tolerance) {
  if (a->distance == FAR || b->distance == FAR) return a->distance == b->distance;
  return dot(a->normal, b->normal) > 0.99999f && absolute(dot(a->normal, sub(a->point, b->point))) < tolerance;
}

// The field is straight between its nodes, so an edge there would cut into the tread: by up to half their spacing, if
// one of its faces lies along the rays.
static float edge_margin(const KeelDentField *field, Vec3 normal, Vec3 direction) {
  float around = (normal.y * direction.z - normal.z * direction.y) * field->radius * (4.0f / (ROWS - 1));
  float across = normal.x * field->width * (1.0f / (TREAD - 1));
  return 0.5f * (absolute(around) + absolute(across)) * (1 + dot(normal, direction));
}

// The planes of one row of rays. Returns whether any hit.
static bool find_planes(const KeelTireDeformer *deformer, KeelTireTier tier, uint32_t ray, const KeelTireHit *hits,
                        Plane *planes) {
  Axes axes = axes_of(deformer->rotation);
  Vec3 direction = row_direction(ray_row(tier, ray));
  bool any = false;
  for (uint32_t i = 0; i < tier.across; i++) {
    const KeelTireHit *hit = &hits[ray * tier.across + i];
    planes[i].distance = FAR;
    if (!is_hit(hit)) continue;
    float distance = hit->fraction * RAY_REACH * deformer->field.radius;
    Vec3 point = add_scaled(vec3(column_x(&deformer->field, ray_column(tier, i)), 0, 0), direction, distance);
    Vec3 normal = scale(into_axes(axes, hit->normal), inverse_above(length(hit->normal), 0));
    // A host that has no normals, or hits a back, gets a surface that faces the hub.
    if (dot(normal, direction) > -1e-3f) normal = negate(direction);
    planes[i] = (Plane){point, normal, distance, edge_margin(&deformer->field, normal, direction)};
    any = true;
  }
  return any;
}

// The surface among up to four hits. Around each hit it is the convex solid of those planes that the hit lies behind,
// and the whole is the union of these. So planes meet in an edge on a kerb or a stone, and in a crease at its foot.
typedef struct Patch {
  uint32_t count;
  const Plane *planes[4];
  float levels[4];    // of each plane, along its normal
  uint32_t solids[4]; // for each, a bit for each of its planes; none if an earlier one is the same
  float nearest;      // of the hits
} Patch;

static Patch make_patch(const Plane *const corners[4], float tolerance) {
  Patch patch = {.nearest = FAR};
  for (int corner = 0; corner < 4; corner++) {
    const Plane *plane = corners[corner];
    if (plane->distance == FAR) continue;
    patch.nearest = minimum(patch.nearest, plane->distance);
    bool known = false;
    for (uint32_t i = 0; i < patch.count; i++) known |= same_plane(plane, patch.planes[i], tolerance);
    if (!known) patch.planes[patch.count++] = plane;
  }
  for (uint32_t i = 0; i < patch.count; i++) {
    uint32_t solid = 0;
    const Plane *plane = patch.planes[i];
    bool sharp = false;
    for (uint32_t j = 0; j < patch.count; j++) {
      const Plane *other = patch.planes[j];
      if (dot(other->normal, sub(plane->point, other->point)) >= tolerance) continue;
      solid |= 1u << j;
      sharp |= dot(other->normal, plane->normal) < 0.5f;
    }
    patch.levels[i] = dot(plane->normal, plane->point) + (sharp ? plane->margin : 0);
    for (uint32_t j = 0; j < i; j++)
      if (patch.solids[j] == solid) solid = 0;
    patch.solids[i] = solid;
  }
  return patch;
}

// How far from the axle the patch is, at four places along the axle.
static Four trace_patch(const Patch *patch, Vec3 direction, Four x) {
  Four entries[4], nearest = FAR - (Four){0};
  for (uint32_t i = 0; i < patch->count; i++) {
    const Plane *plane = patch->planes[i];
    float closing = minimum(dot(plane->normal, direction), -1e-3f);
    entries[i] = (patch->levels[i] - plane->normal.x * x) / closing;
  }
  for (uint32_t i = 0; i < patch->count; i++) {
    if (!patch->solids[i]) continue;
    Four entry = entries[i];
    for (uint32_t j = 0; j < patch->count; j++)
      if (patch->solids[i] >> j & 1) entry = four_maximum(entry, entries[j]);
    nearest = four_minimum(nearest, entry);
  }
  return nearest;
}

// Nodes of the field, both ends included.
typedef struct Cell {
  uint32_t first_row, last_row, first_column, last_column;
} Cell;

static void include_row(KeelDentField *field, uint32_t row) {
  if (!field->end_row || row < field->first_row) field->first_row = row;
  if (row >= field->end_row) field->end_row = row + 1;
}

// Where only some of a cell's rays hit, their planes go on to the others. So the tread rather clears an edge than cuts
// it.
static void press_cell(KeelDentField *field, Cell cell, const Vec3 *directions, const Plane *const corners[4]) {
  Patch patch = make_patch(corners, TOLERANCE * field->radius);
  if (!patch.count) return;
  float most = (1 + MOST_RISE) * field->radius - patch.nearest;
  if (most <= 0) return;
  most = minimum(most, deepest_dent(field->radius, field->rim_radius));
  for (uint32_t row = cell.first_row; row <= cell.last_row; row++)
    for (uint32_t column = cell.first_column; column <= cell.last_column; column += 4) {
      Four x = column_x(field, column) + (Four){0, 1, 2, 3} * (field->width / (TREAD - 1));
      Four dents = field->radius - trace_patch(&patch, directions[row], x);
      for (uint32_t i = 0; i < 4 && column + i <= cell.last_column; i++) {
        if (dents[i] <= 0) continue;
        field->values[row][column + i] = maximum(field->values[row][column + i], minimum(dents[i], most));
        include_row(field, row);
      }
    }
}

// The cells between two rows of rays. Those with the same planes are taken as one, which on a road is all of them.
static void press_band(KeelDentField *field, KeelTireTier tier, Cell cell, const Plane *before, const Plane *after) {
  Vec3 directions[ROWS];
  for (uint32_t row = cell.first_row; row <= cell.last_row; row++) directions[row] = row_direction(row);
  float tolerance = TOLERANCE * field->radius;
  uint32_t first = 0;
  do {
    uint32_t last = first;
    while (last + 1 < tier.across && same_plane(&before[first], &before[last + 1], tolerance) &&
           same_plane(&after[first], &after[last + 1], tolerance))
      last++;
    if (last == first && last + 1 < tier.across) last++;
    if (tier.across > 1) cell.first_column = ray_column(tier, first), cell.last_column = ray_column(tier, last);
    press_cell(field, cell, directions, (const Plane *[]){&before[first], &before[last], &after[first], &after[last]});
    first = last;
  } while (first + 1 < tier.across);
}

static void press(KeelTireDeformer *deformer, KeelTireTier tier, const KeelTireHit *hits) {
  Plane planes[2][TREAD];
  bool hit_before = false;
  // Band i lies between rows of rays i - 1 and i. The first and the last have rays on one side only.
  for (uint32_t band = 0; band <= tier.around; band++) {
    bool is_last = band == tier.around;
    bool hit = !is_last && find_planes(deformer, tier, band, hits, planes[band % 2]);
    const Plane *before = planes[band ? (band - 1) % 2 : 0], *after = is_last ? before : planes[band % 2];
    Cell cell = {band ? ray_row(tier, band - 1) : 0, is_last ? ROWS - 1 : ray_row(tier, band), 0, TREAD - 1};
    if (hit || hit_before) press_band(&deformer->field, tier, cell, before, after);
    hit_before = hit;
  }
}

// Lifts a row until the dent falls no faster than `slope` from the row next to it. Returns whether it has any dent.
static bool drape_row(KeelDentField *field, uint32_t row, uint32_t from, float slope) {
  float middle = (row_place(row) + row_place(from)) / 2;
  float fall = slope * field->radius * (4.0f / (ROWS - 1)) / square_root(1 - middle * middle);
  uint32_t dented = 0;
  for (int column = 0; column < TREAD; column += 4) {
    float *values = &field->values[row][column];
    four_store(values, four_maximum(four_load(values), four_load(&field->values[from][column]) - fall));
    dented |= four_bits(four_load(values) > 0);
  }
  if (dented) include_row(field, row);
  return dented;
}

// A tread is under tension, so it leaves an obstacle at a slope and never in a step.
static void drape(KeelDentField *field, float slope) {
  float fall = slope * field->width / (TREAD - 1);
  for (uint32_t row = field->first_row; row < field->end_row; row++) {
    float *values = field->values[row];
    for (int i = 1; i < TREAD; i++) values[i] = maximum(values[i], values[i - 1] - fall);
    for (int i = TREAD - 1; i--;) values[i] = maximum(values[i], values[i + 1] - fall);
  }
  for (uint32_t row = field->first_row + 1; row <= field->end_row && row < ROWS; row++)
    drape_row(field, row, row - 1, slope);
  for (uint32_t row = field->end_row - 1; row && row >= field->first_row; row--) drape_row(field, row - 1, row, slope);
}

// Each sidewall swells by the dent of the tread near it, spread a little way around.
static void bulge(KeelDentField *field, float gain) {
  uint32_t first = field->first_row, end = field->end_row;
  for (uint32_t row = first; row < end; row++) {
    float sides[2] = {0};
    for (int i = 0; i < TREAD; i++) {
      sides[0] += field->values[row][i] * (float)(TREAD - 1 - i);
      sides[1] += field->values[row][i] * (float)i;
    }
    // Both sets of weights are triangles, and this makes each sum to 1.
    float unit = 2 * gain / (TREAD * (TREAD - 1) * (BULGE_SPREAD + 1) * (BULGE_SPREAD + 1));
    for (uint32_t to = row > BULGE_SPREAD ? row - BULGE_SPREAD : 0; to <= row + BULGE_SPREAD && to < ROWS; to++) {
      float weight = unit * (float)(BULGE_SPREAD + 1 - (to < row ? row - to : to - row));
      for (int side = 0; side < 2; side++) field->values[to][TREAD + side] += weight * sides[side];
    }
  }
  include_row(field, first > BULGE_SPREAD ? first - BULGE_SPREAD : 0);
  include_row(field, end + BULGE_SPREAD < ROWS ? end - 1 + BULGE_SPREAD : ROWS - 1);
}

void kl_blend_dent(KeelDentField *field, const KeelDentField *other, float share) {
  if (other && other->end_row) include_row(field, other->first_row), include_row(field, other->end_row - 1);
  for (uint32_t row = field->first_row; row < field->end_row; row++)
    for (int column = 0; column < KEEL_DENT_COLUMNS; column++) {
      float *value = &field->values[row][column];
      *value = snap(*value * (1 - share) + (other ? other->values[row][column] * share : 0));
    }
  if (!other && share == 1) field->first_row = field->end_row = 0;
}

void kl_shape_dent(KeelTireDeformer *deformer, KeelTireTier tier, const KeelTireProfile *profile,
                   const KeelTireHit *hits) {
  KeelDentField *field = &deformer->field;
  memset(field->values[field->first_row], 0, (field->end_row - field->first_row) * sizeof field->values[0]);
  field->first_row = field->end_row = 0;
  press(deformer, tier, hits);
  if (!field->end_row) return;
  drape(field, profile->max_slope);
  bulge(field, profile->bulge);
}
