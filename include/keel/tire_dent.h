// The dent field of a tyre, and deforming a mesh by it. docs/tires.md has the same steps as a shader.
#ifndef KEEL_TIRE_DENT_H
#define KEEL_TIRE_DENT_H

#include "status.h"

#define KEEL_DENT_ROWS 128
#define KEEL_DENT_TREAD_COLUMNS 16
#define KEEL_DENT_COLUMNS 18

// The field is in hub axes, so it stays at the ground while the mesh rolls through it. Lengths are metres.
//
// Rows go around the tyre in even steps of sin(angle / 2) from -1 to 1, where the angle runs from -Y towards +Z. So
// they are closest at the bottom. The tread's columns go from x = -width / 2 to width / 2, and say how far it is
// pressed towards the axle. The last two say how far the sidewalls at -X and +X bulge.
typedef struct KeelDentField {
  float radius, width;
  float rim_radius;            // nothing inside it moves
  float belt_radius;           // what is outside it moves by the whole dent; the sidewall between the two gives way
  uint32_t first_row, end_row; // rows before the first, and from the end on, are zero; both 0 for a round tyre
  float values[KEEL_DENT_ROWS][KEEL_DENT_COLUMNS];
} KeelDentField;

// Each vector is three floats, in the mesh's own axes and units. The mesh's origin is the hub.
typedef struct KeelTireMeshDef {
  size_t vertex_count;
  const void *positions, *normals;             // of the round tyre; normals may be null
  void *deformed_positions, *deformed_normals; // may be the same memory as those, but not overlap them otherwise
  size_t stride, deformed_stride;              // bytes from one vertex to the next; 12
  KeelQuat rotation;                           // from the mesh's axes to hub axes, so the wheel's roll; none
  float scale;                                 // metres in a unit of the mesh; 1
} KeelTireMeshDef;

KEEL_API KeelTireMeshDef keel_tire_mesh_def(void);

// Writes every vertex; one that the dent does not reach keeps its bits. A null field is a round tyre. It allocates
// nothing, and any number of threads may call it at once. `error` may be null.
KEEL_API KeelStatus keel_tire_deform_mesh(const KeelDentField *field, const KeelTireMeshDef *mesh, KeelError *error);

#endif
