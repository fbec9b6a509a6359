// What a user gives for the geometry of a shape or a probe.
#pragma once

#include "geometry/asset.h"

#include <keel/query.h>

// `size` is as in KeelShapeInfo, or an asset's scale.
typedef struct Recipe {
  KeelShapeKind kind;
  Vec3 size;
  const KeelAsset *asset;
} Recipe;

MUST_USE KeelStatus kl_check_recipe(KeelError *error, Recipe recipe);

static inline Recipe probe_recipe(const KeelProbe *probe) {
  return probe->kind >= KEEL_HULL ? (Recipe){probe->kind, probe->scale, probe->hull}
                                  : (Recipe){probe->kind, probe->size, NULL};
}

static inline Form recipe_form(Recipe recipe, Vec3 position, Quat rotation) {
  const KeelAsset *asset = recipe.asset;
  if (asset) {
    Vec3 half = multiply(asset->half, recipe.size);
    return (Form){half, 0, rotation, snap3(add(position, rotate(rotation, multiply(asset->center, recipe.size)))),
                  minimum(length(half), asset->radius * largest(recipe.size))};
  }
  float radius = recipe.kind == KEEL_CAPSULE || recipe.kind == KEEL_SPHERE ? recipe.size.x / 2 : 0;
  Vec3 half = sub(scale(recipe.size, 0.5f), uniform(radius));
  return (Form){half, radius, rotation, position,
                length(recipe.kind == KEEL_CYLINDER ? vec3(half.x, half.y, 0) : half) + radius};
}
