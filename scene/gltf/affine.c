// Composing transforms, and taking them apart.
#include "affine.h"

Affine kl_affine_of(Vector origin, Turn turn, Vector scale) {
  return (Affine){rotate(turn, (Vector){scale.x, 0, 0}), rotate(turn, (Vector){0, scale.y, 0}),
                  rotate(turn, (Vector){0, 0, scale.z}), origin};
}

Affine kl_affine_compose(const Affine *second, const Affine *first) {
  return (Affine){map_direction(second, first->x), map_direction(second, first->y), map_direction(second, first->z),
                  map_point(second, first->origin)};
}

// The quaternion is found from its largest component, which keeps it exact near half a turn (Shepperd, 1978).
static Turn turn_of_axes(Vector x, Vector y, Vector z) {
  double trace = x.x + y.y + z.z;
  if (trace > 0) return normalized((Turn){{y.z - z.y, z.x - x.z, x.y - y.x}, 1 + trace});
  if (x.x >= y.y && x.x >= z.z) return normalized((Turn){{1 + 2 * x.x - trace, x.y + y.x, x.z + z.x}, y.z - z.y});
  if (y.y >= z.z) return normalized((Turn){{x.y + y.x, 1 + 2 * y.y - trace, y.z + z.y}, z.x - x.z});
  return normalized((Turn){{x.z + z.x, y.z + z.y, 1 + 2 * z.z - trace}, x.y - y.x});
}

Turn kl_affine_turn(const Affine *map) {
  Vector x = cross(map->y, map->z);
  double x_size = length_of(x), y_size = length_of(map->y);
  if (!(x_size > 0 && y_size > 0)) return NO_TURN;
  Vector y = times(map->y, 1 / y_size);
  x = times(x, 1 / x_size);
  return turn_of_axes(x, y, cross(x, y));
}

// Files hold floats, so their right angles are a little off.
static bool are_square(Vector a, Vector b) { return fabs(dot(a, b)) < 1e-4 * length_of(a) * length_of(b); }

bool kl_affine_distorts(const Affine *map) {
  return !are_square(map->x, map->y) || !are_square(map->y, map->z) || !are_square(map->z, map->x);
}
