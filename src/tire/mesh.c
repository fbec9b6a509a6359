// The call that deforms a mesh, and its checks.
#include "base/float_mode.h"
#include "math/limits.h"
#include "tire/deform.h"

enum { MAX_STRIDE = 1 << 16 };

KeelTireMeshDef keel_tire_mesh_def(void) {
  return (KeelTireMeshDef){
      .stride = sizeof(KeelVec3), .deformed_stride = sizeof(KeelVec3), .rotation = identity(), .scale = 1};
}

// A field is plain data, so it may be a user's copy, or have come over a network.
static KeelStatus check_field(KeelError *error, const KeelDentField *field) {
  TRY(kl_check_range(error, "width", field->width, KEEL_MIN_SIZE, KEEL_MAX_SIZE));
  TRY(kl_check_range(error, "rim_radius", field->rim_radius, 0, KEEL_MAX_SIZE));
  TRY(kl_check_range(error, "belt_radius", field->belt_radius, 1.0001 * field->rim_radius + 1e-9, KEEL_MAX_SIZE));
  TRY(kl_check_range(error, "end_row", field->end_row, 0, KEEL_DENT_ROWS));
  return kl_check_range(error, "first_row", field->first_row, 0, field->end_row);
}

static const char *find_missing(const KeelTireMeshDef *mesh) {
  if (!mesh->vertex_count) return NULL;
  if (!mesh->positions) return "positions";
  if (!mesh->deformed_positions) return "deformed_positions";
  return mesh->normals && !mesh->deformed_normals ? "deformed_normals" : NULL;
}

static KeelStatus check_mesh(KeelError *error, KeelTireMeshDef *mesh) {
  const char *missing = find_missing(mesh);
  if (missing) return kl_fail(error, KEEL_INVALID_ARGUMENT, "%s is null", missing);
  TRY(kl_check_range(error, "vertex_count", (double)mesh->vertex_count, 0, KEEL_MAX_OBJECTS));
  TRY(kl_check_range(error, "stride", (double)mesh->stride, sizeof(KeelVec3), MAX_STRIDE));
  TRY(kl_check_range(error, "deformed_stride", (double)mesh->deformed_stride, sizeof(KeelVec3), MAX_STRIDE));
  bool in_place =
      mesh->positions == mesh->deformed_positions || (mesh->normals && mesh->normals == mesh->deformed_normals);
  if (in_place && mesh->stride != mesh->deformed_stride)
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "deformed_stride differs from stride, but the memory is the same");
  TRY(kl_check_range(error, "scale", mesh->scale, 1 / KEEL_MAX_SIZE, KEEL_MAX_SIZE));
  return kl_check_rotation(error, "rotation", &mesh->rotation);
}

KeelStatus keel_tire_deform_mesh(const KeelDentField *field, const KeelTireMeshDef *mesh, KeelError *error) {
  USE_OUR_FLOAT_MODE;
  if (!mesh) return kl_fail(error, KEEL_INVALID_ARGUMENT, "mesh is null");
  KeelTireMeshDef checked = *mesh;
  TRY(check_mesh(error, &checked));
  if (field) TRY(check_field(error, field));
  if (checked.vertex_count) kl_deform_tire_mesh(field, &checked);
  return KEEL_OK;
}
