// Ruling out the triangles that a convex shape stays clear of, four at a time.
#pragma once

#include "collision/encounter.h"
#include "geometry/quartet.h"

// Those lanes of a's triangles whose front b may come within `margin` of, at some time of its travel.
uint32_t kl_triangles_in_reach(const Encounter *encounter, float margin, const FourTriangles *triangles,
                               uint32_t lanes);
