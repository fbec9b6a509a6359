// After the solve: where a character ends the step, and what it stands on there.
#include "movers/walker.h"

static const float LANDED = 0.003f;  // in parts of the radius
static const float RESTING = 0.01f;  // m/s
static const float STALLED = 0.25f;  // of its wanted speed
static const float RIGHTING = 1e-4f; // rad in a step, that keep it awake

static void shift(Walker *walker, KeelPos by) {
  walker->stride->center = pos_add(walker->stride->center, by);
  walker->ball = pos_add(walker->ball, by);
}

static void turn_about_ball(Walker *walker, Quat turn) {
  Stride *stride = walker->stride;
  if (is_zero(xyz(turn))) return;
  stride->rotation = snap4(normalize(compose(turn, stride->rotation)));
  stride->center = pos_sub(walker->ball, ball_offset(walker, stride->rotation));
  walker->up = axes_of(stride->rotation).y;
}

// The solve took it along the tangent of a turning parent. This bends its path and its velocity round the arc.
static void ride_arc(Walker *walker, uint32_t parent, KeelPos travel) {
  Motion before = kl_trailed_motion(walker->state, walker->rider);
  kl_set_parent(walker->state, walker->rider, parent);
  Motion after = kl_trailed_motion(walker->state, walker->rider);
  Quat turn = turn_between(before.rotation, after.rotation);
  if (is_zero(xyz(turn))) return;
  KeelPos arm = pos_sub(pos_sub(walker_sole(walker), travel), before.position);
  shift(walker, pos_sub(pos_rotate(turn, arm), pos_add(arm, pos_cross(pos_from(kl_rotation_vector(turn)), arm))));
  KeelPos swept = pos_sub(pos_sub(walker_sole(walker), after.position), arm);
  KeelPos change = pos_cross(pos_from(after.spin), swept);
  walker->stride->velocity = pos_add(walker->stride->velocity, change);
  // A parent feels only what stands on it: from afar, the lever would spin a small one up without limit.
  if (parent == body_behind(walker->state, walker->stride->shoved)) {
    // Anywhere but half way along, the reaction would brake a turntable or drive it.
    walker->stride->shove_point = pos_sub(walker_sole(walker), pos_scale(swept, 0.5));
    walker->stride->shove = add(walker->stride->shove, pos_narrow(change));
  }
  float twist = dot(xyz(turn), walker->up);
  if (twist != 0) turn_about_ball(walker, normalize(quat(scale(walker->up, twist), turn.w)));
}

static Vec3 velocity_over(const Walker *walker, uint32_t ground, Vec3 normal) {
  KeelPos sole = pos_along(walker->ball, normal, -walker->def->radius);
  return pos_between(velocity_in(walker->state, ground, walker->space, sole), walker->stride->velocity);
}

static bool is_foothold(const Stride *stride, uint32_t contact) {
  for (int i = 0; i < MOST_FOOTHOLDS && stride->footholds[i]; i++)
    if (stride->footholds[i] == contact) return true;
  return false;
}

// The solver carries separations to the end of the step, so they tell where the ground now is.
static Support find_support(const Walker *walker, bool clings, Tread *tread) {
  const State *state = walker->state;
  float radius = walker->def->radius, least = clings ? walker->def->snap_distance + LANDED * radius : NO_POINT,
        most = 0;
  Support support = AIRBORNE;
  Vec3 propping = zero3();
  EACH_EDGE (edge, state, walker->body) {
    Brush brush;
    if (!read_brush(walker, edge, &brush)) continue;
    float rise = dot(brush.normal, walker->up), force = manifold_force(&state->contacts.manifold[brush.row]);
    if (!is_foothold(walker->stride, brush.row)) {
      propping = add_scaled(propping, brush.normal, force);
      if (support == AIRBORNE && force * rise > most)
        most = force * rise, *tread = (Tread){brush.other, brush.shape, walker->up, 0, -radius};
      continue;
    }
    bool rests = force > 0 || (brush.gap < LANDED * radius && !is_pulled_up(walker) &&
                               dot(velocity_over(walker, brush.other, brush.normal), brush.normal) < RESTING);
    if (!(clings || rests) || brush.gap / rise >= least) continue;
    least = brush.gap / rise, support = STANDING;
    *tread = (Tread){brush.other, brush.shape, brush.normal, clings ? maximum(least, 0) : 0, -radius * rise};
  }
  return support == AIRBORNE && most > 0 && is_walkable(walker, unit_or_zero(propping)) ? PROPPED : support;
}

static void set_rise(Walker *walker, Vec3 *gait, float rise) {
  Vec3 change = scale(walker->up, rise - dot(*gait, walker->up));
  *gait = add(*gait, change);
  walker->stride->velocity = pos_add(walker->stride->velocity, pos_from(change));
}

static void stand_on(Walker *walker, Support support, const Tread *tread, bool felt) {
  State *state = walker->state;
  Footing *footing = walker->footing;
  shift(walker, pos_from(scale(walker->up, -tread->drop)));
  Vec3 gait = velocity_over(walker, tread->body, tread->normal);
  if (felt) set_rise(walker, &gait, -dot(level_part(walker, gait), tread->normal) / dot(walker->up, tread->normal));
  footing->support = (uint8_t)support;
  footing->ground = table_handle(&state->bodies.table, tread->body);
  footing->shape = table_handle(&state->shapes.table, tread->shape);
  footing->normal = snap3(tread->normal);
  footing->level = snap(tread->level);
  footing->gait = snap3(gait);
  footing->time_in_air = 0;
}

static void fly(Walker *walker, Vec3 gain) {
  Footing *footing = walker->footing;
  footing->gait = add(footing->gait, gain);
  // Following the rim of a cliff has turned it downward far faster than it would have fallen.
  if (footing->support == STANDING && dot(footing->gait, walker->up) < 0) set_rise(walker, &footing->gait, 0);
  footing->gait = snap3(footing->gait);
  footing->support = AIRBORNE;
  footing->ground = footing->shape = 0;
  footing->time_in_air += step_time(walker->state);
}

static void swim(const Walker *walker, Vec3 gain) {
  Footing *footing = walker->footing;
  // A blow is no guide to the next step.
  Vec3 resistance = sub(gain, walker->stride->stroke);
  footing->resistance = snap3(no_longer_than(resistance, walker->def->swim_acceleration * step_time(walker->state)));
  footing->gait = snap3(kl_velocity_through_fluid(walker, walker->stride->velocity));
  footing->support = SWIMMING;
  footing->ground = footing->shape = 0;
  footing->time_in_air = 0;
}

static void find_footing(Walker *walker, Vec3 gain) {
  bool stood = walker->footing->support == STANDING;
  bool clings = stood && walker->def->snap_distance > 0 && !walker->state->bodies.links[walker->body].joint_colors;
  Tread tread = {0};
  Support support = find_support(walker, clings && !walker->stride->at_brink, &tread);
  bool feels = walker->stride->feels;
  bool felt = (feels || (clings && support != STANDING)) && kl_feel_for_ground(walker, walker->stride->lift, &tread);
  if (feels && !felt && support == STANDING) tread.level = walker->footing->level;
  if (felt || support != AIRBORNE)
    stand_on(walker, felt ? STANDING : support, &tread, felt);
  else
    fly(walker, gain);
}

// It rides the firm ground that it stands on, unless it has been attached to something.
static void choose_parent(const Walker *walker) {
  State *state = walker->state;
  if (state->riders.ride[walker->rider].attached) return;
  Stride *stride = walker->stride;
  uint32_t ground = walker->footing->support == STANDING ? (uint32_t)walker->footing->ground : 0;
  if (!ground)
    stride->velocity = pos_sub(stride->velocity, kl_velocity_forfeited(state, walker->rider, stride->center));
  if (ground && !is_firm(walker, ground)) ground = 0;
  if (ground != parent_of(state, walker->body)) kl_set_parent(state, walker->rider, ground);
}

void kl_land(Walker *walker) {
  State *state = walker->state;
  Stride *stride = walker->stride;
  Footing *footing = walker->footing;
  const KeelCharacterDef *def = walker->def;
  Motion now = center_motion(&state->bodies, walker->body);
  KeelPos travel = pos_sub(now.position, state->bodies.earlier[walker->body].position);
  Vec3 gain = pos_between(stride->velocity, now.velocity);
  stride->center = now.position, stride->velocity = now.velocity, stride->rotation = now.rotation;
  uint32_t parent = parent_of(state, walker->body);
  // In its first step it may be riding ground that its footing has yet to record.
  bool rides_ground = parent && !state->riders.ride[walker->rider].attached;
  stride->shoved =
      rides_ground ? body_as_met(state, parent, walker->space) : table_find(&state->bodies.table, footing->ground);
  stride->shove_point = walker_sole(walker);
  if (parent && !is_fixed_in(state, parent, walker->space)) ride_arc(walker, parent, travel);
  shift(walker, pos_from(scale(walker->up, -stride->drop)));
  if (kl_is_out_of_depth(walker))
    swim(walker, gain);
  else
    find_footing(walker, gain);
  choose_parent(walker);
  footing->seasoned = true;

  float time = step_time(state);
  Vec3 walk = level_part(walker, walker->intent.walk);
  bool stalled = footing->support == STANDING && dot(footing->gait, walk) < STALLED * dot(walk, walk);
  footing->time_stalled = stalled ? minimum(footing->time_stalled + time, 1) : 0;
  stride->stands_up =
      footing->crouched && !walker->intent.crouch && kl_feel_headroom(walker, def->height - crouch_height(def));
  Quat turn = kl_righting_turn(walker, def->righting_speed * time);
  footing->righting = 2 * length(xyz(turn)) > RIGHTING;
  turn_about_ball(walker, turn);
}
