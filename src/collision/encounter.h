// One pair of shapes of any kinds, in the first's axes with the origin at the second's, and the patches between them.
#pragma once

#include "geometry/convex.h"
#include "state/contacts.h"

typedef struct Encounter {
  Convex a, b;
  Vec3 travel;  // of b relative to a, in this step
  float near;   // the speculative distance
  float margin; // within which a point counts even if it is not closing
  float size;   // of the smaller shape
  float reach;  // of b from its origin
  bool fast;    // whether b must be moved along its path to find where it hits
} Encounter;

enum { MAX_SPOTS = 2 * MAX_FEATURE_POINTS + 4 };

// Points that share a normal, as they will be when b has gone `share` of its travel.
typedef struct Spots {
  Vec3 normal;
  float share, nearest;
  uint32_t material[2];
  uint32_t count;
  Quat spot[MAX_SPOTS]; // on b, relative to where its origin then is, with the separation in w
} Spots;

static inline void spots_start(Spots *spots, Vec3 normal, float share) {
  spots->normal = normal, spots->share = share, spots->nearest = NO_POINT;
  spots->count = spots->material[0] = spots->material[1] = 0;
}

// The separation within which a point could touch before the step ends.
static inline float spots_range(const Spots *spots, const Encounter *encounter) {
  return encounter->margin + maximum(-dot(encounter->travel, spots->normal), 0) * (1 - spots->share);
}

// `point` is where it is at the spots' time.
static inline void spots_add(Spots *spots, const Encounter *encounter, Vec3 point, float separation) {
  if (separation >= spots_range(spots, encounter)) return;
  spots->spot[spots->count++] = quat(add_scaled(point, encounter->travel, -spots->share), separation);
  spots->nearest = minimum(spots->nearest, separation);
}

// Adds the corners of the overlap of the two shapes' facing features, as seen along the normal.
void kl_spots_clip(Spots *spots, const Encounter *encounter, const Convex *a, const Convex *b);

// Where b lies nearly flat on an a that is like ground, the normal of a under b's middle, which does not tilt with b.
// Otherwise the normal given.
Vec3 kl_ground_normal(const Encounter *encounter, Vec3 normal, float share);

// Keeps at most MAX_POINTS.
void kl_spots_reduce(Spots *spots, const Encounter *encounter);

// Moves a fast b on from `*share` of its travel until it is all but touching a, and returns the gap there.
// `witness` may be null. If it will miss, the gap is the last that showed so.
Gap kl_approach(const Encounter *encounter, const Convex *a, const Convex *b, Vec3 guess, Witness *witness,
                float *share);

// For an a that is a mesh or a height field: the patches, nearest first. Returns how many.
uint32_t kl_meet_mesh(const Encounter *encounter, Spots patches[MAX_PATCHES]);

// Visits each triangle of a, with each convex part of b that is within `margin` of it at some time of the travel.
// That part is b itself unless it too has triangles.
typedef struct Facet {
  Vec3 vertex[3];
  const Triangle *source;
} Facet;

typedef void FacetVisitor(void *context, const Facet *a, const Convex *b, const Facet *b_facet);
void kl_visit_facets(const Encounter *encounter, float margin, FacetVisitor *visit, void *context);
