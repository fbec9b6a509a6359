// Unpacks accessors of points and of indices: any component type, strided, normalised or sparse.
#include "file.h"

#include <stdlib.h>
#include <string.h>

typedef enum Component {
  BYTE = 5120,
  UNSIGNED_BYTE = 5121,
  SHORT = 5122,
  UNSIGNED_SHORT = 5123,
  UNSIGNED_INT = 5125,
  FLOAT = 5126,
} Component;

// Elements in a view. The accessor has one such run, and its sparse part two more.
typedef struct Run {
  uint32_t component, count;
  uint64_t offset;
  bool normalized;
  bool is_points;      // or indices
  const uint8_t *data; // null until it has been found
  size_t size, stride; // of a component, and from one element to the next
} Run;

static const Key accessor_keys[] = {
    {"componentType", FIELD(Run, component, uint32), INDEX_RANGE, .required = true},
    {"count", FIELD(Run, count, uint32), BETWEEN(0, 3.0 * KEEL_MAX_TRIANGLES), .required = true},
    {"byteOffset", FIELD(Run, offset, uint64), WHOLE_RANGE},
    {"normalized", FIELD(Run, normalized, bool)},
    {0},
};

static const Key sparse_part_keys[] = {
    {"componentType", FIELD(Run, component, uint32), INDEX_RANGE},
    {"byteOffset", FIELD(Run, offset, uint64), WHOLE_RANGE},
    {0},
};

static size_t component_size(const Run *run) {
  switch (run->component) {
  case UNSIGNED_BYTE: return 1;
  case UNSIGNED_SHORT: return 2;
  case UNSIGNED_INT: return run->is_points ? 0 : 4;
  case BYTE: return run->is_points ? 1 : 0;
  case SHORT: return run->is_points ? 2 : 0;
  case FLOAT: return run->is_points ? 4 : 0;
  default: return 0;
  }
}

static bool find_data(File *file, const Value *object, Run *run) {
  run->size = component_size(run);
  if (!run->size)
    return kl_value_refuse(object, "componentType %u is not one for %s", run->component,
                           run->is_points ? "positions" : "indices");
  Value view = kl_gltf_member(object, "bufferView");
  Bytes bytes;
  uint32_t stride;
  if (!kl_gltf_read_view(file, &view, &bytes, &stride)) return false;
  size_t element = run->size * (run->is_points ? 3 : 1);
  run->stride = stride ? stride : element;
  if (run->stride < element)
    return kl_value_refuse(object, "its elements have %zu bytes, more than its view's byteStride", element);
  uint64_t end = run->offset + (run->count ? (uint64_t)(run->count - 1) * run->stride + element : 0);
  if (end > bytes.size)
    return kl_value_refuse(object, "its %u elements end at byte %.0f, but its view has %zu", run->count, (double)end,
                           bytes.size);
  run->data = bytes.data + run->offset;
  return true;
}

static float coordinate(const Run *run, const uint8_t *bytes) {
  if (run->component == FLOAT) {
    uint32_t bits = little_endian(bytes, 4);
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
  }
  float number = (float)little_endian(bytes, run->size), largest = run->size == 1 ? 255 : 65535;
  if (run->component == BYTE || run->component == SHORT) {
    if (number > largest / 2) number -= largest + 1;
    largest = (largest - 1) / 2;
  }
  return run->normalized ? fmaxf(number / largest, -1) : number;
}

// Unpacks the run's element `from` to item `to`.
static void unpack(const Run *run, size_t from, void *items, size_t to) {
  const uint8_t *bytes = run->data + from * run->stride;
  if (run->is_points)
    ((KeelVec3 *)items)[to] =
        (KeelVec3){coordinate(run, bytes), coordinate(run, bytes + run->size), coordinate(run, bytes + 2 * run->size)};
  else
    ((uint32_t *)items)[to] = little_endian(bytes, run->size);
}

static bool find_sparse_part(File *file, const Value *sparse, const char *key, Run *run) {
  Value part = kl_gltf_member(sparse, key);
  return kl_read_known_keys(&part, sparse_part_keys, run) && find_data(file, &part, run);
}

static bool apply_sparse(File *file, const Value *sparse, const Run *base, void *items) {
  Value count = kl_gltf_member(sparse, "count");
  Run places = {0}, values = *base;
  if (!kl_read_uint32(&count, &(Key){BETWEEN(0, base->count)}, &places.count)) return false;
  values.count = places.count;
  values.offset = 0;
  if (!find_sparse_part(file, sparse, "indices", &places) || !find_sparse_part(file, sparse, "values", &values))
    return false;
  for (uint32_t i = 0; i < places.count; i++) {
    uint32_t place = little_endian(places.data + i * places.stride, places.size);
    if (place >= base->count) return kl_value_refuse(sparse, "replaces element %u of only %u", place, base->count);
    unpack(&values, i, items, place);
  }
  return true;
}

// Returns the items in `items` as soon as there are any, for the caller to free.
static bool read_accessor(File *file, const Value *index, bool is_points, void **items, uint32_t *count) {
  Value accessor;
  Run run = {.is_points = is_points};
  if (!kl_gltf_follow(index, &file->lists.accessors, &accessor) || !kl_read_known_keys(&accessor, accessor_keys, &run))
    return false;
  Value type = kl_gltf_member(&accessor, "type"), sparse = kl_gltf_member(&accessor, "sparse");
  if (!kl_gltf_is_text(&type, is_points ? "VEC3" : "SCALAR"))
    return kl_value_expected(&type, is_points ? "\"VEC3\" for positions" : "\"SCALAR\" for indices");
  if (kl_value_has(&accessor, "bufferView") && !find_data(file, &accessor, &run)) return false;
  if (!kl_gltf_spend(file, &accessor, run.count)) return false;

  *count = run.count;
  *items = calloc((size_t)run.count + 1, is_points ? sizeof(KeelVec3) : sizeof(uint32_t));
  if (!*items) return kl_value_out_of_memory(&accessor);
  for (size_t i = 0; run.data && i < run.count; i++) unpack(&run, i, *items, i);
  return !sparse.json || apply_sparse(file, &sparse, &run, *items);
}

bool kl_gltf_read_points(File *file, const Value *index, KeelVec3 **points, uint32_t *count) {
  void *items = NULL;
  bool read = read_accessor(file, index, true, &items, count);
  *points = items;
  return read;
}

bool kl_gltf_read_indices(File *file, const Value *index, uint32_t **indices, uint32_t *count) {
  void *items = NULL;
  bool read = read_accessor(file, index, false, &items, count);
  *indices = items;
  return read;
}
