// Finding which sides of which fluids pass through a shape.
#include "fields/claims.h"

#include "geometry/ray.h"

// A shape less than this share of a wave across feels it as one plane, and so does a cell of a larger one.
static const float PLANE_SHARE = 1.0f / 4, CELL_SHARE = 1.0f / 8;
static const float MOST_CELLS = 32; // across a shape

typedef struct Staking {
  Claims *claims;
  Claim *claim;
  float size;
} Staking;

static void add_wall(Staking *staking, WallKind kind, Vec3 normal, float depth) {
  Claims *claims = staking->claims;
  claims->wall[claims->wall_count++] = (Wall){kind, normal, depth, claims->count};
}

// Each of these takes a normal in the fluid's axes, and returns false if the shape is wholly outside.
static bool meet_plane(Staking *staking, Vec3 normal, float depth) {
  normal = into_axes(staking->claim->to_fluid, normal);
  float reach = reach_along(staking->claims->shape, staking->size, normal);
  if (depth < reach) add_wall(staking, FLAT_WALL, normal, depth);
  staking->claim->span = reach + maximum(reach, depth);
  return depth > -reach;
}

// A body that leans on the wall of a pool sinks a little into it. What is past the side is then about a thousandth of
// its volume, and not worth cutting off.
static bool meet_side(Staking *staking, Vec3 normal, float depth) {
  const Geometry *shape = staking->claims->shape;
  float reach = reach_along(shape, staking->size, into_axes(staking->claim->to_fluid, normal));
  return depth >= 0.998f * reach - 0.015f * shape->radius || meet_plane(staking, normal, depth);
}

static bool meet_waves(Staking *staking, float depth) {
  Claim *claim = staking->claim;
  const Bath *bath = claim->bath;
  const Geometry *shape = staking->claims->shape;
  Vec3 up = into_axes(claim->to_fluid, vec3(0, 1, 0)), half = shape->half;
  float reach = reach_along(staking->claims->shape, staking->size, up), swell = bath->fluid->swell,
        across = 2 * staking->size;
  if (depth + swell <= -reach) return false;
  Vec3 half_axes[3] = {scale(claim->to_fluid.x, half.x), scale(claim->to_fluid.y, half.y),
                       scale(claim->to_fluid.z, half.z)};
  kl_sea_average(&bath->sea, half_axes, shape->radius, claim->felt);
  claim->span = reach + maximum(reach, depth - swell);
  if (depth - swell >= reach) return true;
  staking->claims->awash = true;
  if (across <= PLANE_SHARE * bath->fluid->detail) {
    Swell there = kl_sea_swell(&bath->sea, claim->felt, claim->origin);
    return meet_plane(staking, there.normal, (depth + there.height) * there.normal.y);
  }
  claim->cell = maximum(CELL_SHARE * bath->fluid->detail, across / MOST_CELLS);
  kl_sea_resolve(&bath->sea, claim->cell, claim->resolved);
  add_wall(staking, WAVY_WALL, up, depth);
  return true;
}

// A surface of radius R falls away by r^2 / 2R at a distance r. A small shape takes the mean of that as a plane. For a
// larger one, the cells keep the error within about a five-hundredth of its size.
static bool meet_sphere(Staking *staking, KeelPos point) {
  const Fluid *fluid = staking->claim->bath->fluid;
  const Geometry *shape = staking->claims->shape;
  float depth = (float)calm_depth(fluid, point), radius = fluid->half.y, size = staking->size;
  Vec3 normal = pos_is_zero(point) ? vec3(0, 1, 0) : unit_or_zero(pos_narrow(point));
  if (depth <= -size || depth >= size) return meet_plane(staking, normal, depth);
  Vec3 up = into_axes(staking->claim->to_fluid, normal), upright = multiply(shape->half, up);
  if (16 * size <= radius) {
    float spread = (dot(shape->half, shape->half) - dot(upright, upright)) / 3 + shape->radius * shape->radius / 2;
    return meet_plane(staking, normal, depth - spread / (2 * radius));
  }
  staking->claim->span = 2 * reach_along(staking->claims->shape, staking->size, up);
  staking->claim->cell = maximum(minimum(square_root(radius * size / 40), radius / 8), size / 512);
  add_wall(staking, 2 * size <= radius ? DOMED_WALL : ROUND_WALL, up, depth);
  return true;
}

// The surface comes last, since it gives the claim its span.
static bool meet_fluid(Staking *staking) {
  const Bath *bath = staking->claim->bath;
  const Fluid *fluid = bath->fluid;
  KeelPos point = pos_add(bath->place, pos_from(staking->claim->origin));
  if (fluid->kind == KEEL_FLUID_SPHERE) return meet_sphere(staking, point);
  if (fluid->kind == KEEL_FLUID_BOX) {
    const double at[3] = {point.x, point.y, point.z};
    for (int side = 0; side < 5; side++) {
      static const Vec3 normals[] = {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}};
      int axis = side < 4 ? side % 3 : 2;
      float depth = (float)(component(fluid->half, axis) - component(normals[side], axis) * at[axis]);
      if (depth < staking->size && !meet_side(staking, normals[side], depth)) return false;
    }
  }
  float depth = (float)calm_depth(fluid, point);
  return bath->sea.count ? meet_waves(staking, depth) : meet_plane(staking, vec3(0, 1, 0), depth);
}

void kl_stake_claims(Claims *claims, const Baths *baths, const Geometry *shape, Axes axes, Vec3 offset, float size) {
  claims->shape = shape;
  claims->whole = kl_whole_portion(shape);
  claims->awash = false;
  claims->count = claims->wall_count = 0;
  for (const Bath *bath = baths->bath; bath < baths->bath + baths->count; bath++) {
    Claim *claim = &claims->claim[claims->count];
    claim->bath = bath;
    claim->walls.begin = claims->wall_count;
    claim->to_fluid = axes_within(bath->axes, axes);
    claim->origin = into_axes(bath->axes, offset);
    claim->portion = (Portion){0};
    if (!meet_fluid(&(Staking){claims, claim, size})) {
      claims->wall_count = claim->walls.begin;
      continue;
    }
    claim->walls.end = claims->wall_count;
    claims->count++;
    if (!span_length(claim->walls)) return; // it leaves nothing for the rest
  }
}
