// Dividing a shape among the fluids that it is in. Everything is in the shape's axes.
#pragma once

#include "fields/baths.h"
#include "geometry/submerged.h"

typedef enum WallKind {
  FLAT_WALL,
  WAVY_WALL,
  DOMED_WALL, // of a sphere so large that it passes the shape only once
  ROUND_WALL,
} WallKind;

// A side of a fluid that may pass through the shape.
typedef struct Wall {
  WallKind kind;
  Vec3 normal; // out of the fluid; for a curved wall, as it is when calm or nearest to the shape's origin
  float depth; // of the shape's origin, likewise
  uint32_t claim;
} Wall;

// A fluid that may hold some of the shape: what is within all its walls, and has not gone to an earlier claim.
typedef struct Claim {
  const Bath *bath;
  Span walls;
  Axes to_fluid;
  Vec3 origin; // of the shape from the centre of mass, in the fluid's axes
  float cell;  // m: a curved wall is taken as flat over this distance
  float span;  // m, from the shape's lowest point up to the surface or to its own top
  float felt[KEEL_MAX_WAVES], resolved[KEEL_MAX_WAVES]; // amplitudes: over the whole shape, and over a cell
  Portion portion;
} Claim;

typedef struct Claims {
  const Geometry *shape;
  Portion whole;
  bool awash; // waves may reach it, and may leave it
  uint32_t count, wall_count;
  Claim claim[KEEL_MAX_FLUIDS_FELT];
  Wall wall[6 * KEEL_MAX_FLUIDS_FELT];
} Claims;

// The shape's origin is at an offset from the centre of mass, and `size` from its farthest point.
void kl_stake_claims(Claims *claims, const Baths *baths, const Geometry *shape, Axes axes, Vec3 offset, float size);

// Fills each claim's portion.
void kl_settle_claims(Claims *claims);
