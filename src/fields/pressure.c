// Lift at the centroid of what is submerged is the pressure on that part's whole skin, the cut through the body
// included. Under a level surface the cut bears none. Elsewhere it does, and a body half in the side of a pool would be
// the buoyant wheel that turns for ever. So the torque is made that of the pressure on the wet skin alone, which comes
// from a potential and gives no work in a whole turn. The force stays as it is, so nothing is pushed out of a pool.
#include "fields/pressure.h"

#include "fields/claims.h"
#include "geometry/ray.h"

static const float LEVEL = 1e-5f; // rad
static const float STEEP = 0.7f;  // the cosine under which a wall is a side
static const float NUDGE = 0.01f; // of a shape's size

// A fluid's calm surface near a body, which for a box is the face that gravity makes its top.
typedef struct Top {
  Vec3 normal;
  float height; // above the centre of mass
} Top;

static Top top_of(const Bath *bath, Vec3 up) {
  const Fluid *fluid = bath->fluid;
  Top top = {bath->axes.y, (float)calm_depth(fluid, bath->place)};
  if (fluid->kind == KEEL_FLUID_SPHERE) top.normal = from_axes(bath->axes, unit_or_zero(pos_narrow(bath->place)));
  if (fluid->kind != KEEL_FLUID_BOX) return top;
  const Vec3 axes[3] = {bath->axes.x, bath->axes.y, bath->axes.z};
  const double at[3] = {bath->place.x, bath->place.y, bath->place.z};
  for (int i = 0; i < 3; i++) {
    float sign = dot(axes[i], up) < 0 ? -1 : 1;
    if (sign * dot(axes[i], up) > dot(top.normal, up))
      top = (Top){scale(axes[i], sign), (float)(component(fluid->half, i) - sign * at[i])};
  }
  return top;
}

// The most level of their normals, and the height of the fluid that holds most of the body.
static Top common_top(const Baths *baths, KeelFluid main, Vec3 up) {
  Top common = top_of(baths->bath, up);
  for (const Bath *bath = baths->bath + 1; bath < baths->bath + baths->count; bath++) {
    Top top = top_of(bath, up);
    if (dot(top.normal, up) > dot(common.normal, up)) common.normal = top.normal;
    if (bath->row == (uint32_t)main.value) common.height = top.height;
  }
  return common;
}

static bool is_near_sides(const Baths *baths, float radius) {
  for (const Bath *bath = baths->bath; bath < baths->bath + baths->count; bath++)
    if (bath->fluid->kind == KEEL_FLUID_BOX &&
        (depth_within_sides(bath->fluid, bath->place) < radius || !is_zero(xyz(bath->fluid->rotation))))
      return true;
  return false;
}

static bool is_lone_ball(const State *state, uint32_t body) {
  int count = 0;
  EACH_DISPLACER (shape, state, body)
    if (count++ || shape_geometry(&state->shapes, shape).kind != KEEL_SPHERE ||
        !same3(state->shapes.form[shape].position, state->bodies.extent[body].center_of_mass))
      return false;
  return true;
}

// Of all that displaces, from the centre of mass in body axes.
static Vec3 whole_centroid(const State *state, uint32_t body) {
  Portion sum = {0};
  EACH_DISPLACER (shape, state, body) {
    const Form *form = &state->shapes.form[shape];
    Geometry geometry = shape_geometry(&state->shapes, shape);
    Portion whole = kl_whole_portion(&geometry);
    Vec3 offset = sub(form->position, state->bodies.extent[body].center_of_mass);
    sum = portion_add(sum,
                      (Portion){whole.volume, add_scaled(rotate(form->rotation, whole.moment), offset, whole.volume)});
  }
  return scale(sum.moment, inverse_above(sum.volume, 0));
}

// The displaced mass times where it is from a pivot, with one wall moved outward by a share of the depth under a top.
static Vec3 moment_when_nudged(Claims *claims, Wall *wall, Top top, float share, Vec3 pivot) {
  Wall before = *wall;
  Vec3 normal = add_scaled(wall->normal, top.normal, share), moment = zero3();
  wall->normal = scale(normal, 1 / length(normal));
  wall->depth = (wall->depth + share * top.height) / length(normal);
  for (Claim *claim = claims->claim; claim < claims->claim + claims->count; claim++) claim->portion = (Portion){0};
  kl_settle_claims(claims);
  *wall = before;
  for (const Claim *claim = claims->claim; claim < claims->claim + claims->count; claim++)
    moment = add_scaled(moment, add_scaled(claim->portion.moment, pivot, -claim->portion.volume),
                        claim->bath->fluid->density);
  return moment;
}

// What a wall sweeps when it is nudged so is as thick as the pressure on the cut is great. Between two fluids of one
// density it changes nothing. The result is for a gravity of 1.
static Vec3 torque_of_sides(const State *state, uint32_t body, Quat rotation, const Baths *baths, Top top) {
  Vec3 torque = zero3();
  EACH_DISPLACER (shape, state, body) {
    const Form *form = &state->shapes.form[shape];
    Geometry geometry = shape_geometry(&state->shapes, shape);
    Axes axes = axes_of(compose(rotation, form->rotation));
    Vec3 offset = rotate(rotation, sub(form->position, state->bodies.extent[body].center_of_mass));
    Claims claims;
    kl_stake_claims(&claims, baths, &geometry, axes, offset, form->size);
    Top own = {into_axes(axes, top.normal), top.height - dot(top.normal, offset)};
    Vec3 pivot = into_axes(axes, negate(offset));
    float share = NUDGE * form->size / (form->size + absolute(own.height));
    for (Wall *wall = claims.wall; wall < claims.wall + claims.wall_count; wall++) {
      if (wall->kind != FLAT_WALL || claims.claim[wall->claim].bath->fluid->kind != KEEL_FLUID_BOX ||
          absolute(dot(wall->normal, own.normal)) >= STEEP)
        continue;
      Vec3 outward = moment_when_nudged(&claims, wall, own, share, pivot);
      Vec3 swept = sub(outward, moment_when_nudged(&claims, wall, own, -share, pivot));
      torque = add_scaled(torque, from_axes(axes, cross(swept, wall->normal)), 0.5f / share);
    }
  }
  return torque;
}

Vec3 kl_boundary_torque(const State *state, uint32_t body, Quat rotation, const Baths *baths, const Soaking *soaking,
                        Vec3 gravity) {
  float radius = kl_soaking_radius(state, body);
  Top top = common_top(baths, soaking->immersion.fluid, negate(gravity));
  float square = -dot(gravity, top.normal);
  Vec3 askew = add_scaled(gravity, top.normal, square), moment = soaking->lift.moment, torque = zero3();
  bool tilted = dot(askew, askew) > LEVEL * LEVEL * square * square, sided = is_near_sides(baths, radius);
  if (!tilted && !sided && !soaking->awash) return torque;
  if (is_lone_ball(state, body)) return cross(moment, gravity); // all pressure on it is toward its centre

  // A surface that is not level keeps its place, so the pressure under it rises along its own normal. Gravity's other
  // part still heels a body whose weight is off its middle.
  if (tilted)
    torque =
        cross(add_scaled(moment, rotate(rotation, whole_centroid(state, body)), -soaking->immersion.displaced), askew);
  if (!sided) return torque;

  // Once the surface is clear of the body, pressure may be reckoned from any level, and a near one is gentler.
  top.height = minimum(top.height, radius);
  return add_scaled(torque, torque_of_sides(state, body, rotation, baths, top), square);
}
