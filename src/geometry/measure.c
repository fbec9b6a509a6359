// Bounds, mass and nearest points of shapes, in body axes.
#include "geometry/measure.h"

Lump kl_form_lump(const Form *form, KeelShapeKind kind, float density) {
  double volume;
  Vec3 moments;
  if (kind == KEEL_BOX) {
    Vec3 square = multiply(form->half, form->half);
    volume = 8.0 * form->half.x * form->half.y * form->half.z;
    moments = scale(vec3(square.y + square.z, square.x + square.z, square.x + square.y), 1.0f / 3);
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
  return (Lump){(float)(volume * density), form->position, symmetric_from(axes_of(form->rotation), moments)};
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
  return bounds_around(form->position, turned_extents(axes_of(form->rotation), form->half));
}

Vec3 kl_form_nearest(const Form *form, Vec3 point) {
  Vec3 local = unrotate(form->rotation, sub(point, form->position));
  Vec3 core = clamp3(local, form->half), outward = sub(local, core);
  float distance = length(outward);
  if (distance <= form->radius) return point;
  return add(form->position, rotate(form->rotation, add_scaled(core, outward, form->radius / distance)));
}
