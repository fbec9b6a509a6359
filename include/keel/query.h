// Queries: rays, shape casts, overlaps and closest points, one at a time or in batches.
//
// A query sees every change made before it and changes no result. Any number of threads may query at once, provided
// that none is changing the world. The first query after a change brings the trees up to date while the others wait;
// only that one can allocate, and so return KEEL_OUT_OF_MEMORY. A refused query writes no results.
#ifndef KEEL_QUERY_H
#define KEEL_QUERY_H

#include "shape.h"

#define KEEL_MAX_QUERIES 1073741824 // in one batch

// A query sees the active bodies of every space, as a body in its own would.
typedef struct KeelQueryDef {
  KeelFrame frame;      // the space that every position and direction is in, those of hits too; the root space
  KeelFilter filter;    // the query meets what a shape with this filter would; all layers, and a mask of all
  const KeelBody *skip; // bodies to pass over, among which stale handles do no harm; none
  size_t skip_count;
  bool sensors;     // whether it sees sensors; false
  bool which_only;  // overlaps tell only the body, the shape and their user data, several times sooner; false
  double steps_ago; // sees bodies where they were then, which may be between steps: see keel_world_keep_history; 0
  KeelError *error; // if not null, takes the cause of a refusal; null
} KeelQueryDef;

KEEL_API KeelQueryDef keel_query_def(void);

// A miss is all zeros, so its body is the null handle. Of hits at equal distances, the order depends only on the calls
// that built the world.
typedef struct KeelHit {
  KeelBody body;
  KeelShape shape;
  KeelPos point;         // on the shape's surface
  double distance;       // travelled by a ray or a cast; else between the surfaces, and negative where they overlap
  float fraction;        // of the travel of a ray or a cast; else 0
  KeelVec3 normal;       // unit, away from the shape
  uint32_t triangle;     // of a mesh or a height field; else 0
  KeelMaterial material; // the triangle's if its asset has materials, else the shape's
  uint64_t body_user_data, shape_user_data;
} KeelHit;

// A ray hits a shape where it enters from outside. So it passes out of a solid that it starts in, and through the backs
// of triangles.
typedef struct KeelRay {
  KeelPos origin;
  KeelVec3 travel; // to its end; within KEEL_MAX_POSITION
} KeelRay;

// A convex shape that is not part of the world.
typedef struct KeelProbe {
  KeelPos position;
  KeelQuat rotation;
  KeelShapeKind kind;    // any but a mesh or a height field
  KeelVec3 size;         // as in KeelShapeInfo; not read for a hull
  const KeelAsset *hull; // the probe holds no reference to it
  KeelVec3 scale;        // of that hull
} KeelProbe;

// These are unturned, and take what the calls of shape.h take.
KEEL_API KeelProbe keel_box_probe(KeelPos position, KeelVec3 size);
KEEL_API KeelProbe keel_sphere_probe(KeelPos position, float radius);
KEEL_API KeelProbe keel_capsule_probe(KeelPos position, float radius, float height);
KEEL_API KeelProbe keel_cylinder_probe(KeelPos position, float radius, float height);
KEEL_API KeelProbe keel_hull_probe(KeelPos position, const KeelAsset *hull, KeelVec3 scale);

// A probe that moves without turning. It hits only what it moves against: the fronts of triangles, and, at distance 0,
// a shape that it starts on or in and would go deeper into. So it can slide along a floor, or leave a wall.
typedef struct KeelCast {
  KeelProbe probe;
  KeelVec3 travel; // within KEEL_MAX_POSITION
} KeelCast;

// In every call, `def` may be null for the defaults.

// The nearest hit.
KEEL_API KeelStatus keel_world_cast_ray(const KeelWorld *world, KeelRay ray, const KeelQueryDef *def, KeelHit *hit);
KEEL_API KeelStatus keel_world_cast_shape(const KeelWorld *world, KeelCast cast, const KeelQueryDef *def, KeelHit *hit);

// Whether there is a hit, which is quicker to learn than the nearest.
KEEL_API KeelStatus keel_world_test_ray(const KeelWorld *world, KeelRay ray, const KeelQueryDef *def, bool *blocked);

// These two find one hit for each shape. They write the first `capacity` by rising distance, and in `count` how many
// there are. A mesh or a height field overlaps only with its surface, from either side.
KEEL_API KeelStatus keel_world_pierce_ray(const KeelWorld *world, KeelRay ray, const KeelQueryDef *def, KeelHit *hits,
                                          size_t capacity, size_t *count);
KEEL_API KeelStatus keel_world_overlap_shape(const KeelWorld *world, KeelProbe probe, const KeelQueryDef *def,
                                             KeelHit *hits, size_t capacity, size_t *count);

// The nearest point of any surface within `range`, which may be infinite. From inside a convex shape it is a way out.
KEEL_API KeelStatus keel_world_closest_point(const KeelWorld *world, KeelPos point, float range,
                                             const KeelQueryDef *def, KeelHit *hit);

// Batches give what `count` single calls would, and are refused whole. A large one is shared among the world's threads,
// or its KeelTasks, unless another batch has them: then it runs on the calling thread alone, and never waits.
KEEL_API KeelStatus keel_world_cast_rays(const KeelWorld *world, const KeelRay *rays, size_t count,
                                         const KeelQueryDef *def, KeelHit *hits);
KEEL_API KeelStatus keel_world_cast_shapes(const KeelWorld *world, const KeelCast *casts, size_t count,
                                           const KeelQueryDef *def, KeelHit *hits);
KEEL_API KeelStatus keel_world_test_rays(const KeelWorld *world, const KeelRay *rays, size_t count,
                                         const KeelQueryDef *def, bool *blocked);
KEEL_API KeelStatus keel_world_closest_points(const KeelWorld *world, const KeelPos *points, size_t count, float range,
                                              const KeelQueryDef *def, KeelHit *hits);

// Query i has `capacity` hits from hits[i * capacity], and counts[i].
KEEL_API KeelStatus keel_world_pierce_rays(const KeelWorld *world, const KeelRay *rays, size_t count,
                                           const KeelQueryDef *def, KeelHit *hits, size_t capacity, size_t *counts);
KEEL_API KeelStatus keel_world_overlap_shapes(const KeelWorld *world, const KeelProbe *probes, size_t count,
                                              const KeelQueryDef *def, KeelHit *hits, size_t capacity, size_t *counts);

// Has the world remember where bodies were in so many steps, from now on; 0 ends that. It costs about 64 bytes a step
// for each body that moves, and changes no result. A restore, or setting the step count, begins it again. A query of
// the past sees the bodies that were active then and still are, with the shapes that they have now.
KEEL_API KeelStatus keel_world_keep_history(KeelWorld *world, uint32_t steps);

#define KEEL_MAX_HISTORY 4096 // steps

// The most that `steps_ago` may be at present.
KEEL_API uint32_t keel_world_history_length(const KeelWorld *world);

// Where a body's origin was in a space, for `steps_ago` above 0. It is KEEL_MISSING if either was not there or active.
KEEL_API KeelStatus keel_body_get_past_pose(const KeelWorld *world, KeelBody body, double steps_ago, KeelFrame frame,
                                            KeelPose *pose);

#endif
