// Deforming a mesh by a dent field, four vertices at a time, which every processor can do.
#include "tire/deform.h"

#define LANES 4
#include "lanes/gather.h"

enum { ROWS = KEEL_DENT_ROWS, TREAD = KEEL_DENT_TREAD_COLUMNS };

INLINE Real mix(Real a, Real b, Real share) { return a + (b - a) * share; }

INLINE Vec3 load_vectors(const void *first, size_t stride, const size_t vertices[LANES]) {
  Four fours[LANES];
  EACH_LANE (lane) {
    KeelVec3 v;
    memcpy(&v, (const char *)first + vertices[lane] * stride, sizeof v);
    fours[lane] = (Four){v.x, v.y, v.z, 0};
  }
  return xyz(lanes_from_fours(fours));
}

INLINE void store_vectors(void *first, size_t stride, const size_t vertices[LANES], Vec3 vectors) {
  Four fours[LANES];
  lanes_to_fours(quat(vectors, vectors.z), fours);
  EACH_LANE (lane) memcpy((char *)first + vertices[lane] * stride, &fours[lane], sizeof(KeelVec3));
}

// A value of the field, and its rates of change from column to column and from row to row.
typedef struct Sample {
  Real value, across, around;
} Sample;

// Between two columns and two rows. `left` scales the first column.
INLINE Sample sample(const KeelDentField *field, Mask row, Mask column, Real around, Real across, float left) {
  Four fours[LANES];
  EACH_LANE (lane) {
    const float *near = &field->values[row[lane]][column[lane]], *far = &field->values[row[lane] + 1][column[lane]];
    fours[lane] = (Four){near[0], near[1], far[0], far[1]};
  }
  Quat corners = lanes_from_fours(fours);
  corners.x *= left, corners.z *= left;
  Real near = mix(corners.x, corners.y, across), far = mix(corners.z, corners.w, across);
  return (Sample){mix(near, far, around), mix(corners.y - corners.x, corners.w - corners.z, around), far - near};
}

// Splits a coordinate from 0 to `last` into a cell and the share of the way across it. NaN gives cell 0.
INLINE Mask split(Real coordinate, int last, Real *share) {
  Mask cell = __builtin_convertvector(minimum(only(coordinate > 0.0f, coordinate), splat((float)last - 1)), Mask);
  *share = coordinate - __builtin_convertvector(cell, Real);
  return cell;
}

static void deform_four(const KeelDentField *field, const KeelTireMeshDef *mesh, const Axes *axes,
                        const size_t vertices[LANES]) {
  Vec3 position = load_vectors(mesh->positions, mesh->stride, vertices);
  Vec3 point = scale(from_axes(*axes, position), splat(mesh->scale));
  Real radius = square_root(point.y * point.y + point.z * point.z), inverse = inverse_above(radius, splat(0));
  Vec3 outward = vec3(splat(0), point.y * inverse, point.z * inverse);
  Real place = sign_of(point.z) * square_root(clamp(0.5f + 0.5f * outward.y, splat(0), splat(1)));

  Real lateral = point.x * (1 / field->width) + 0.5f, side = clamp(lateral, splat(0), splat(1)), around, across;
  Mask row = split((place + 1.0f) * (0.5f * (ROWS - 1)), ROWS - 1, &around);
  Mask column = split(side * (TREAD - 1), TREAD - 1, &across);
  Sample dent = sample(field, row, column, around, across, 1);
  Sample bulge = sample(field, row, TREAD - (Mask){0}, around, side, -1);

  float sidewall = field->belt_radius - field->rim_radius;
  Real height = clamp((radius - field->rim_radius) * (1 / sidewall), splat(0), splat(1));
  Real swell = 4.0f * height * (1.0f - height);
  Vec3 shift = scale(outward, -dent.value * height);
  shift.x = bulge.value * swell;
  Mask moved = dot(shift, shift) > 0.0f;
  Vec3 shifted = add_scaled(position, into_axes(*axes, shift), splat(1 / mesh->scale));
  store_vectors(mesh->deformed_positions, mesh->deformed_stride, vertices, choose3(moved, shifted, position));
  if (!mesh->normals) return;

  // Where a short step along the axle, outward and around now leads, in those same three directions.
  Real per_x = only(lateral == side, splat(1 / field->width)), per_height = only(height < 1.0f, splat(1 / sidewall));
  Real per_arc = (0.25f * (ROWS - 1)) * square_root(1.0f - place * place) * inverse;
  Vec3 along = vec3(1.0f + bulge.across * per_x * swell, -dent.across * per_x * (TREAD - 1) * height, splat(0));
  Vec3 out = vec3(bulge.value * (4.0f - 8.0f * height) * per_height, 1.0f - dent.value * per_height, splat(0));
  Vec3 round =
      vec3(bulge.around * per_arc * swell, -dent.around * per_arc * height, 1.0f - dent.value * height * inverse);

  // A normal goes by the cofactors of that map. Its three directions are left-handed, which the same turn back undoes.
  Axes local = {vec3(splat(1), splat(0), splat(0)), outward, vec3(splat(0), outward.z, -outward.y)};
  Axes cofactors = {cross(out, round), cross(round, along), cross(along, out)};
  Vec3 normal = load_vectors(mesh->normals, mesh->stride, vertices);
  Vec3 bent = into_axes(*axes, from_axes(local, from_axes(cofactors, into_axes(local, from_axes(*axes, normal)))));
  bent = scale(bent, inverse_above(length(bent), splat(0)));
  store_vectors(mesh->deformed_normals, mesh->deformed_stride, vertices, choose3(moved, bent, normal));
}

static void copy_vectors(void *to, const void *from, const KeelTireMeshDef *mesh) {
  if (to == from) return;
  if (mesh->stride == sizeof(KeelVec3) && mesh->deformed_stride == sizeof(KeelVec3))
    memcpy(to, from, mesh->vertex_count * sizeof(KeelVec3));
  else
    for (size_t i = 0; i < mesh->vertex_count; i++)
      memcpy((char *)to + i * mesh->deformed_stride, (const char *)from + i * mesh->stride, sizeof(KeelVec3));
}

// The height over the hub, as a share of the distance from the axle, below which the field may have values.
static float find_ceiling(const KeelDentField *field) {
  float low = ((float)field->first_row - 1) * (2.0f / (ROWS - 1)) - 1,
        high = (float)field->end_row * (2.0f / (ROWS - 1)) - 1;
  return 2 * (low * low > high * high ? low * low : high * high) - 1;
}

// Most of a tyre is round, so copy it all, and then pick out the vertices that the dent may reach.
void kl_deform_tire_mesh(const KeelDentField *field, const KeelTireMeshDef *mesh) {
  copy_vectors(mesh->deformed_positions, mesh->positions, mesh);
  if (mesh->normals) copy_vectors(mesh->deformed_normals, mesh->normals, mesh);
  if (!field || field->first_row == field->end_row) return;
  KeelQuat q = mesh->rotation;
  Axes axes = axes_of((Quat){splat(q.x), splat(q.y), splat(q.z), splat(q.w)});
  float ceiling = find_ceiling(field), rim = field->rim_radius / mesh->scale;
  size_t picked[2 * LANES], last = mesh->vertex_count - 1;
  uint32_t count = 0;
  for (size_t first = 0; first <= last; first += LANES) {
    size_t vertices[LANES];
    EACH_LANE (lane) vertices[lane] = first + (size_t)lane < last ? first + (size_t)lane : last;
    Vec3 point = from_axes(axes, load_vectors(mesh->positions, mesh->stride, vertices));
    Real radius = square_root(point.y * point.y + point.z * point.z);
    uint32_t reached = lane_bits((radius > rim) & (point.y < ceiling * radius));
    if (last - first < LANES) reached &= (2u << (last - first)) - 1;
    for (; reached; reached &= reached - 1) picked[count++] = first + (size_t)__builtin_ctz(reached);
    if (count < LANES) continue;
    deform_four(field, mesh, &axes, picked);
    count -= LANES;
    memcpy(picked, picked + LANES, LANES * sizeof *picked);
  }
  if (!count) return;
  for (uint32_t lane = count; lane < LANES; lane++) picked[lane] = picked[0];
  deform_four(field, mesh, &axes, picked);
}
