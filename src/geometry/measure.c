// Bounds, mass and nearest points of shapes, in body axes.
#include "geometry/convex.h"

#include <float.h>

// Stretching acts on the second moments of mass, of which the inertia is a mix.
static Lump asset_lump(const Form *form, Geometry geometry, float density) {
  Lump lump = geometry.asset->lump;
  Vec3 s = geometry.scale, moments;
  Symmetric in = lump.spread;
  float mean = 0.5f * (in.xx + in.yy + in.zz);
  Vec3 second = multiply(multiply(s, s), maximum3(vec3(mean - in.xx, mean - in.yy, mean - in.zz), zero3()));
  Quat axes;
  kl_diagonalize((Symmetric){second.y + second.z, second.x + second.z, second.x + second.y, in.xy * s.x * s.y,
                             in.xz * s.x * s.z, in.yz * s.y * s.z},
                 &moments, &axes);
  float growth = asset_growth(geometry.asset, s);
  return (Lump){lump.mass * growth * density, add(form->position, rotate(form->rotation, multiply(lump.center, s))),
                symmetric_from(axes_of(compose(form->rotation, axes)), moments)};
}

Lump kl_form_lump(const Form *form, Geometry geometry, float density) {
  if (geometry.asset) return asset_lump(form, geometry, density);
  double volume;
  Vec3 moments;
  if (geometry.kind == KEEL_BOX) {
    Vec3 square = multiply(form->half, form->half);
    volume = 8.0 * form->half.x * form->half.y * form->half.z;
    moments = scale(vec3(square.y + square.z, square.x + square.z, square.x + square.y), 1.0f / 3);
  } else if (geometry.kind == KEEL_CYLINDER) {
    float square = form->half.x * form->half.x, across = square / 4 + form->half.y * form->half.y / 3;
    volume = 2 * PI * square * form->half.y;
    moments = vec3(across, square / 2, across);
  } else {
    // A cylinder and two half balls, whose centres of mass are 3/8 of the radius beyond its ends.
    double radius = form->radius, half = form->half.y, square = radius * radius;
    double cylinder = 2 * PI * square * half, ball = 4 * PI * square * radius / 3;
    volume = cylinder + ball;
    double across =
        cylinder * (square / 4 + half * half / 3) + ball * (0.4 * square + half * half + 0.75 * half * radius);
    double along = (cylinder / 2 + 0.4 * ball) * square;
    moments = vec3((float)(across / volume), (float)(along / volume), (float)(across / volume));
  }
  return (Lump){(float)(volume * density), form->position,
                is_zero(xyz(form->rotation)) ? (Symmetric){moments.x, moments.y, moments.z, 0, 0, 0}
                                             : symmetric_from(axes_of(form->rotation), moments)};
}

// The parallel-axis theorem, for two masses about their common centre.
Lump kl_lump_join(Lump a, Lump b) {
  if (a.mass == 0 || b.mass == 0) return b.mass == 0 ? a : b;
  float mass = a.mass + b.mass, share_a = a.mass / mass, share_b = b.mass / mass;
  Vec3 d = sub(b.center, a.center), square = multiply(d, d);
  Symmetric apart = {square.y + square.z, square.x + square.z, square.x + square.y, -d.x * d.y, -d.x * d.z, -d.y * d.z};
  Symmetric own = symmetric_add(symmetric_scale(a.spread, share_a), symmetric_scale(b.spread, share_b));
  return (Lump){mass, snap3(add_scaled(a.center, d, share_b)),
                symmetric_add(own, symmetric_scale(apart, share_a * share_b))};
}

Bounds kl_form_core_bounds(const Form *form) {
  bool turned = !is_zero(xyz(form->rotation));
  return bounds_around(form->position, turned ? turned_extents(axes_of(form->rotation), form->half) : form->half);
}

typedef struct Seeker {
  Convex point;
  Vec3 scale, nearest;
  float distance;
} Seeker;

static void seek_on_convex(Seeker *seeker, const Convex *convex) {
  Gap gap = kl_convex_gap(convex, &seeker->point, kl_convex_guess(convex, &seeker->point), seeker->distance);
  if (gap.distance >= seeker->distance) return;
  seeker->distance = gap.distance;
  seeker->nearest =
      add_scaled(seeker->point.position, gap.normal, -maximum(gap.distance + seeker->point.geometry.radius, 0));
}

static void seek_on_triangle(void *context, const Triangle *triangle) {
  Seeker *seeker = context;
  Vec3 vertices[3];
  for (int i = 0; i < 3; i++) vertices[i] = multiply(triangle->vertex[i], seeker->scale);
  Convex convex = convex_triangle(vertices);
  seek_on_convex(seeker, &convex);
}

static Vec3 nearest_of_any(const Form *form, Geometry geometry, Vec3 point) {
  Axes axes = axes_of(identity());
  Geometry tiny = {.kind = KEEL_SPHERE, .radius = 0.01f * form->size}; // its size sets the search's accuracy
  Seeker seeker = {{tiny, point, axes, NULL}, geometry.scale, point, FLT_MAX};
  if (kind_is_convex(geometry.kind)) {
    seek_on_convex(&seeker, &(Convex){geometry, zero3(), axes, NULL});
    return seeker.nearest;
  }
  // Look ever farther, until the box searched is known to hold the answer.
  float reach = length(sub(point, clamp3(point, geometry.half))) + 1e-3f * form->size;
  for (bool found = false; !found;) {
    kl_visit_triangles(geometry.asset, bounds_unscaled(bounds_around(point, uniform(reach)), geometry.scale),
                       seek_on_triangle, &seeker);
    found = seeker.distance + tiny.radius <= reach || reach > length(point) + form->size;
    reach *= 2;
  }
  return seeker.nearest;
}

Vec3 kl_form_nearest(const Form *form, Geometry geometry, Vec3 point) {
  Vec3 local = unrotate(form->rotation, sub(point, form->position)), nearest;
  if (geometry.kind < KEEL_CYLINDER) {
    Vec3 core = clamp3(local, form->half), outward = sub(local, core);
    float distance = length(outward);
    nearest = distance <= form->radius ? local : add_scaled(core, outward, form->radius / distance);
  } else {
    nearest = nearest_of_any(form, geometry, local);
  }
  return same3(nearest, local) ? point : add(form->position, rotate(form->rotation, nearest));
}
