// Deforming a mesh by a dent field.
#pragma once

#include <keel/tire_dent.h>

// Both have been checked, and the mesh has vertices. A null field is a round tyre.
void kl_deform_tire_mesh(const KeelDentField *field, const KeelTireMeshDef *mesh);
