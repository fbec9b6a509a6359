// Queries by brute force, in doubles, and by other methods than the engine's.
#ifndef KEEL_TESTS_BRUTE_H
#define KEEL_TESTS_BRUTE_H

#include "support/check.h"

// The faces of an asset, as it was given.
typedef struct Facets {
  const KeelAsset *asset;
  size_t count;
  Vector corners[128][3];
  uint32_t numbers[128], tags[128]; // a tag of 0 stands for the shape's material
} Facets;

// A shape or a probe, placed in the space of a query.
typedef struct Piece {
  KeelShapeKind kind;
  Vector size; // or the scale of an asset
  const Facets *facets;
  Vector position;
  KeelQuat rotation;
} Piece;

// With no hit the distance is infinite.
typedef struct Truth {
  double distance;
  Vector normal;
  size_t facet;
} Truth;

// The direction is unit, and the ray has no end.
Truth brute_ray(const Piece *piece, Vector origin, Vector direction);

// Between a convex piece and any other, or one facet of it; 0 if they overlap.
double brute_distance(const Piece *convex, const Piece *piece);
double brute_facet_distance(const Piece *convex, const Piece *piece, size_t facet);

// How far a convex piece goes before it is `gap` from the piece, leaving out the facets that it does not move against.
double brute_cast(const Piece *convex, Vector direction, double reach, double gap, const Piece *piece);

// How far a convex piece reaches along a unit direction, measured from `base`.
double brute_extent(const Piece *convex, Vector direction, Vector base);

static inline Piece point_piece(Vector position) { return (Piece){KEEL_SPHERE, ZERO, NULL, position, IDENTITY}; }

#endif
