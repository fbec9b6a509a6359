// Checking the geometry of a shape or a probe.
#include "geometry/recipe.h"

#include "math/limits.h"

static const double LEAST_SCALE = 1e-6;

static KeelStatus check_asset(KeelError *error, const KeelAsset *asset, Vec3 stretch) {
  if (!asset) return kl_fail(error, KEEL_INVALID_ARGUMENT, "asset is null");
  static const char *const names[] = {"scale.x", "scale.y", "scale.z"};
  for (int axis = 0; axis < 3; axis++)
    TRY(kl_check_range(error, names[axis], component(stretch, axis), LEAST_SCALE, 1 / LEAST_SCALE));
  TRY(check_vector(error, "the asset's centre times scale", multiply(asset->center, stretch), KEEL_MAX_SIZE));
  return kl_check_range(error, "the asset's size times scale", 2 * largest(multiply(asset->half, stretch)),
                        KEEL_MIN_SIZE, KEEL_MAX_SIZE);
}

KeelStatus kl_check_recipe(KeelError *error, Recipe recipe) {
  Vec3 size = recipe.size;
  if (recipe.kind >= KEEL_HULL) return check_asset(error, recipe.asset, size);
  if (recipe.kind == KEEL_BOX) return kl_check_size(error, "size", size);
  TRY(kl_check_range(error, "radius", size.x / 2, KEEL_MIN_SIZE, KEEL_MAX_SIZE));
  if (recipe.kind == KEEL_SPHERE) return KEEL_OK;
  TRY(kl_check_range(error, "height", size.y, KEEL_MIN_SIZE, KEEL_MAX_SIZE));
  if (recipe.kind == KEEL_CYLINDER || size.y >= size.x) return KEEL_OK;
  return kl_fail(error, KEEL_INVALID_ARGUMENT, "height is %g, but it includes the caps and so must be at least %g",
                 size.y, size.x);
}
