// Turning what a wheel grazes into the planes that the solver holds it on.
#include "collision/general.h"
#include "frames/motion.h"
#include "movers/vehicle.h"

// Cosines between normals. Above the first, two grazes of one shape are one footprint. Above the second, a footprint
// carries on from one of the last step.
static const float SAME_PLANE = 0.96f, SAME_FOOTPRINT = 0.7f;

// Cosines between a normal and the axle, above which the ground is on the sidewall, and flat against it.
static const float SIDEWAYS = 0.9f, FLAT_ON_SIDE = 0.995f;

// In radii: how far ground may be out of line with the last step's, the least travel that tells a slope, and the
// largest body that counts as a stone.
static const float JOG = 0.02f, LEAST_RUN = 0.06f, STONE = 2;

// A sidewall gives by this share of the tyre's width, and has this share of the tread's friction.
static const float SIDEWALL_DEPTH = 0.1f, SIDEWALL_FRICTION = 0.3f;

static const float LEAST_SHARE = 0.05f; // of a tyre's stiffness, for one footprint

Passing kl_passing(const State *state, uint32_t body, uint32_t ground) {
  const Bodies *bodies = &state->bodies;
  Motion own = center_motion(bodies, body), other = motion_seen(state, ground, bodies->links[body].space);
  KeelPos offset = pos_sub(own.position, other.position);
  Axes axes = axes_of(own.rotation);
  return (Passing){.ground = ground,
                   .velocity = into_axes(axes, pos_between(motion_shift(other, offset).velocity, own.velocity)),
                   .spin = into_axes(axes, sub(own.spin, other.spin)),
                   .ground_center = into_axes(axes, negate(pos_narrow(offset))),
                   .ground_spin = into_axes(axes, other.spin),
                   .ground_rotation = compose(conjugate(own.rotation), other.rotation),
                   .ground_radius = bodies->extent[ground].radius};
}

// A loose stone may turn far in a step, and a straight line through its axes would lead away from it. Its turning
// changes little, so it is left out.
Vec3 kl_wheel_travel(const Passing *passing, Vec3 arm, float radius, float time, float farthest) {
  Vec3 velocity = add(passing->velocity, cross(passing->spin, arm));
  if (passing->ground_radius < STONE * radius)
    velocity = add(velocity, cross(passing->ground_spin, sub(arm, passing->ground_center)));
  Vec3 travel = scale(velocity, time);
  return dot(travel, travel) > farthest * farthest ? scale(travel, farthest / length(travel)) : travel;
}

static float weight_of(float gap, float radius) { return maximum(-gap, 0) + 1e-6f * radius; }

// A tyre spans a shallow crease, and is pushed along a blend of its sides.
static void blend_creases(Grazes *planes, float radius) {
  Grazes distinct = {.count = 0};
  for (uint32_t i = 0; i < planes->count; i++) kl_admit_graze(&distinct, planes->at[i], radius);
  Vec3 sums[MOST_GRAZES];
  planes->count = 0;
  for (const Graze *graze = distinct.at; graze < distinct.at + distinct.count; graze++) {
    uint32_t at = 0;
    while (at < planes->count &&
           (planes->at[at].shape != graze->shape || dot(planes->at[at].normal, graze->normal) < SAME_PLANE))
      at++;
    if (at == planes->count) planes->at[planes->count++] = *graze, sums[at] = zero3();
    sums[at] = add_scaled(sums[at], graze->normal, weight_of(graze->gap, radius));
  }
  for (uint32_t i = 0; i < planes->count; i++) planes->at[i].normal = scale(sums[i], 1 / length(sums[i]));
}

// A wheel that lies flat on its side would rock for ever on one point, so it is given three around its shoulder.
static void spread_over_side(Grazes *planes, const Fitting *fitting, Vec3 axle) {
  static const float spokes[FOOTPRINTS][2] = {{1, 0}, {-0.5f, 0.866f}, {-0.5f, -0.866f}};
  Graze flat = planes->at[0];
  float half_width = wheel_half_width(fitting->radius, fitting->width), lean = dot(flat.normal, axle);
  if (absolute(lean) < FLAT_ON_SIDE) return;
  Vec3 up = vec3(0, shoulder_radius(fitting->radius, half_width), 0), ahead = cross(axle, up);
  for (planes->count = 0; planes->count < FOOTPRINTS; planes->count++) {
    const float *spoke = spokes[planes->count];
    Vec3 point =
        add_scaled(add_scaled(scale(axle, lean > 0 ? -half_width : half_width), up, spoke[0]), ahead, spoke[1]);
    Graze *graze = &planes->at[planes->count];
    *graze = flat;
    graze->gap = dot(flat.normal, sub(point, flat.point));
    graze->point = add_scaled(point, flat.normal, -graze->gap);
  }
}

// Takes from the last step's footprints the one that is most like this, if any is.
static Footprint claim_earlier(Footprints *earlier, Vec3 normal) {
  Footprint *best = NULL, claimed = {0};
  float likeness = SAME_FOOTPRINT;
  for (Footprint *old = earlier->at; old < earlier->at + FOOTPRINTS; old++)
    if (dot(old->normal, normal) > likeness) likeness = dot(old->normal, normal), best = old;
  if (best) claimed = *best, best->normal = zero3();
  return claimed;
}

// The ground was found where the step will end. This tilts its plane into a ramp from where the last step did end, so
// that the wheel meets no jump, and pays in speed for what it climbs. It returns false if the two are too far apart
// for that, as after a teleport.
static bool join_up(Footprint *footprint, const Graze *graze, Vec3 travel, float radius) {
  float closing = dot(graze->normal, travel), start_gap = graze->gap - closing;
  float jump = (footprint->share > 0 ? footprint->gap : maximum(start_gap, 0)) - start_gap;
  Vec3 normal = graze->normal, run = add_scaled(travel, normal, -closing);
  bool joins = absolute(jump) <= length(run) + JOG * radius;
  if (joins) normal = add_scaled(normal, run, -jump / (dot(run, run) + LEAST_RUN * LEAST_RUN * radius * radius));
  footprint->normal = snap3(scale(normal, 1 / length(normal)));
  footprint->gap = graze->gap - dot(footprint->normal, travel);
  return joins;
}

// Sets its heading and its point, from the wheel's centre.
static void place_on_tire(Footprint *footprint, const Fitting *fitting, Vec3 axle, Vec3 found) {
  float lean = absolute(dot(footprint->normal, axle));
  bool rolls = lean < SIDEWAYS;
  Vec3 heading = rolls ? cross(axle, footprint->normal) : cross(footprint->normal, vec3(0, 1, 0));
  footprint->heading = snap3(scale(heading, 1 / length(heading)));
  footprint->rolls = rolls;
  footprint->depth = rolls ? fitting->radius - fitting->rim_radius : SIDEWALL_DEPTH * fitting->width;
  bool on_tread = lean * fitting->radius <= wheel_half_width(fitting->radius, fitting->width);
  footprint->point =
      on_tread ? scale(footprint->normal, clamp(-footprint->gap, 0, footprint->depth) - fitting->radius) : found;
}

// Returns the velocity of the surface, in the vehicle's axes.
static Vec3 take_material(Footprint *footprint, const State *state, const Graze *graze, const Passing *passing,
                          float tire_friction) {
  const KeelMaterial *material = kl_shape_material(&state->shapes, graze->shape, graze->material);
  float friction = kl_blend_friction(material, &(KeelMaterial){.friction = tire_friction});
  footprint->friction = footprint->rolls > 0 ? friction : SIDEWALL_FRICTION * friction;
  footprint->rolling_resistance = material->rolling_resistance;
  footprint->tag = material->tag;
  footprint->shape = table_handle(&state->shapes.table, graze->shape);
  footprint->body = graze->body;
  if (is_zero(material->surface_velocity)) return zero3();
  return rotate(compose(passing->ground_rotation, state->shapes.form[graze->shape].rotation),
                material->surface_velocity);
}

// On ground that it turns with, the point goes round an arc. As for a contact, its velocity is bent to the chord.
static Vec3 velocity_at(const Passing *passing, Vec3 arm, float time) {
  Vec3 velocity = add(passing->velocity, cross(passing->spin, arm));
  if (4 * dot(passing->spin, passing->spin) >= dot(passing->ground_spin, passing->ground_spin)) return velocity;
  return add_scaled(velocity, cross(passing->ground_spin, cross(passing->ground_spin, passing->ground_center)),
                    time / 2);
}

// A wheel that finds itself in the ground moves up out of it, rather than being fired out by its tyre.
static void lift_out(Wheels *wheels, uint32_t wheel, const Footprint *sunk) {
  float excess = -sunk->gap - wheels->carcass[wheel].resting_deflection;
  if (excess <= 0 || sunk->normal.y < SAME_FOOTPRINT) return;
  WheelMotion *motion = &wheels->motion[wheel];
  float rise = minimum(excess / sunk->normal.y, wheels->fitting[wheel].travel - motion->compression);
  motion->compression += rise;
  EACH_PRINT (print, wheel) print_footprint(wheels, print)->gap += print_footprint(wheels, print)->normal.y * rise;
}

// Footprints that face one way press on the same air, so together they are no stiffer than one.
static void share_tire(Footprint *footprints, uint32_t count, float radius, float time) {
  float weights[FOOTPRINTS];
  for (uint32_t i = 0; i < count; i++)
    weights[i] = weight_of(footprints[i].gap + minimum(footprints[i].velocity.z * time, 0), radius);
  for (uint32_t i = 0; i < count; i++) {
    float sum = weights[i];
    for (uint32_t j = 0; j < count; j++)
      if (j != i) sum += weights[j] * square_root(maximum(dot(footprints[i].normal, footprints[j].normal), 0));
    footprints[i].share = maximum(weights[i] / sum, LEAST_SHARE);
  }
}

// Gives a footprint that has its plane all else that the solver needs.
static void complete(Footprint *footprint, const State *state, uint32_t wheel, const Graze *graze,
                     const Passing *passing) {
  const Wheels *wheels = &state->wheels;
  place_on_tire(footprint, &wheels->fitting[wheel], wheel_axle(wheels, wheel), graze->point);
  footprint->point = snap3(add(wheel_center(wheels, wheel), footprint->point));
  Axes axes = footprint_axes(footprint);
  Vec3 arm = sub(footprint->point, state->bodies.extent[wheel_body(state, wheel)].center_of_mass);
  Vec3 surface = take_material(footprint, state, graze, passing, wheels->fitting[wheel].friction);
  footprint->velocity = sub(into_axes(axes, velocity_at(passing, arm, step_time(state))),
                            vec3(dot(surface, axes.x), dot(surface, axes.y), 0));
}

// The solver starts from the forces of the footprints that are left.
static void sum_forces(WheelMotion *motion, const Footprint *footprints, uint32_t count) {
  motion->reaction = motion->lift = 0;
  for (const Footprint *footprint = footprints; footprint < footprints + count; footprint++) {
    motion->reaction += footprint->rolls * footprint->force.x;
    motion->lift += from_axes(footprint_axes(footprint), footprint->force).y;
  }
}

void kl_lay_footprints(State *state, uint32_t wheel, Grazes *grazes, float farthest, Passing *passing) {
  Wheels *wheels = &state->wheels;
  float radius = wheels->fitting[wheel].radius, time = step_time(state);
  if (grazes->count > 1) blend_creases(grazes, radius);
  if (grazes->count == 1) spread_over_side(grazes, &wheels->fitting[wheel], wheel_axle(wheels, wheel));

  uint32_t count = grazes->count < FOOTPRINTS ? grazes->count : FOOTPRINTS, body = wheel_body(state, wheel);
  Vec3 arm = sub(wheel_center(wheels, wheel), state->bodies.extent[body].center_of_mass);
  Footprints earlier = wheels->footprints[wheel];
  Footprint *footprints = wheels->footprints[wheel].at, *sunk = NULL;
  for (uint32_t i = 0; i < count; i++) {
    const Graze *graze = &grazes->at[i];
    if (passing->ground != graze->body) *passing = kl_passing(state, body, graze->body);
    footprints[i] = claim_earlier(&earlier, graze->normal);
    bool joined = join_up(&footprints[i], graze, kl_wheel_travel(passing, arm, radius, time, farthest), radius);
    if (!joined && !sunk) sunk = &footprints[i];
    complete(&footprints[i], state, wheel, graze, passing);
  }
  for (uint32_t i = count; i < FOOTPRINTS; i++) footprints[i] = (Footprint){0};
  if (sunk) lift_out(wheels, wheel, sunk);
  share_tire(footprints, count, radius, time);
  sum_forces(&wheels->motion[wheel], footprints, count);
}
