// The table of shapes.
#pragma once

#include "geometry/form.h"
#include "state/table.h"

typedef struct Surface {
  float friction, restitution, density;
  uint32_t kind; // a KeelShapeKind
} Surface;

typedef struct Ownership {
  uint32_t body, next; // the body's next shape
} Ownership;

#define SHAPE_COLUMNS(COLUMN, BITS)                                                                                    \
  COLUMN(Form, form, SIMULATED)                                                                                        \
  COLUMN(Surface, surface, SIMULATED)                                                                                  \
  COLUMN(Ownership, owner, SIMULATED)                                                                                  \
  COLUMN(uint64_t, user_data, HOST_DATA)

typedef struct Shapes {
  Table table;
  SHAPE_COLUMNS(COLUMN_MEMBER, BITS_MEMBER)
} Shapes;
