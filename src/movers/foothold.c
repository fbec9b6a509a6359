// Before the solve: sorting a character's contacts into footholds and walls, and driving it by the footholds' friction.
//
// A contact between two characters is left as it is, so each manifold has one writer.
#include "movers/walker.h"

static const float FEEBLE = 0.05f;         // m/s^2 onto the ground, below which friction is of no use
static const float PATIENCE = 0.25f;       // s, for which it tries to push something light aside before it steps on it
static const float TOUCHING = 0.02f;       // in parts of the radius
static const float NEARLY_TOUCHING = 0.1f; // likewise
static const float SHARP = 0.1f;           // a change of gradient in one step
static const float CAREFUL = 0.5f;         // of its gravity: a harder start would kick something light from under it
static const float SCRAMBLE = 0.5f;        // of the pull down a steep slope, the most that steering undoes
static const float STRAIGHT = 0.02f;       // the sine of the largest angle by which a wall counts as upright
static const float BURDEN = 0.5f;          // the sine from which something rests on it
static const float FALLING = 0.05f;        // m/s toward its head
static const float OUT_OF_REACH = 1e3f;    // m

typedef struct Footholds {
  Brush brush[MOST_FOOTHOLDS];
  uint32_t count;
  float steering; // m/s^2, in the air
  bool strained;  // it is pushing or being pushed, and so has only its strength to go by
} Footholds;

static KeelPos point_on_other(const Walker *walker, const Brush *brush) {
  const Manifold *manifold = &walker->state->contacts.manifold[brush->row];
  return pos_add(motion_seen(walker->state, brush->other, walker->space).position,
                 pos_from(seen_by_walker(brush, brush->is_second ? manifold->arm_a : manifold->arm_b)));
}

// Makes the manifold one point with another normal.
static void redirect(const Walker *walker, Brush *brush, Vec3 normal, float gap) {
  Manifold *manifold = &walker->state->contacts.manifold[brush->row];
  brush->normal = normal, brush->gap = gap;
  manifold->normal = snap3(toward_second(brush, normal));
  manifold->grip_u = manifold->grip_v = manifold->twist = 0;
  for (int i = 0; i < MAX_POINTS; i++) {
    manifold->lever_u[i] = manifold->lever_v[i] = manifold->force[i] = 0;
    manifold->separation[i] = i ? NO_POINT : snap(gap);
  }
}

static void feel_from(const Walker *walker, float lift) {
  walker->stride->feels = true;
  walker->stride->lift = maximum(walker->stride->lift, lift);
}

static bool may_step_on(const Walker *walker, uint32_t body) {
  return is_firm(walker, body) || walker->footing->time_stalled > PATIENCE;
}

// A ledge that it is on, or is walking into, becomes level ground: it bears the weight and stops nothing. The landing
// then sets the character on top.
static bool take_ledge(const Walker *walker, Brush *brush) {
  const Footing *footing = walker->footing;
  float radius = walker->def->radius, rise = dot(brush->normal, walker->up), top;
  Vec3 outward = level_part(walker, brush->normal);
  float wanted = -dot(walker->intent.walk, outward), closing = maximum(wanted, -dot(footing->gait, outward));
  if (rise < -STRAIGHT || brush->gap > maximum(closing, 0) * step_time(walker->state) + TOUCHING * radius ||
      !kl_feel_ledge(walker, point_on_other(walker, brush), brush->normal, &top))
    return false;
  if (top > footing->level + TOUCHING * radius &&
      (wanted <= 0 || !may_step_on(walker, brush->other) || !kl_feel_way_up(walker, brush->normal, brush->gap, top)))
    return false;
  feel_from(walker, top + radius);
  redirect(walker, brush, walker->up, brush->gap > TOUCHING * radius ? OUT_OF_REACH : 0);
  return true;
}

// Whether something loose is on its head, and would fall through it if that contact were made a wall. Something heavy
// that keeps its place is a wall all the same to one who walks into it.
static bool is_burden(const Walker *walker, const Brush *brush) {
  const State *state = walker->state;
  if (dot(brush->normal, walker->up) >= -BURDEN) return false;
  if (!is_firm(walker, brush->other)) return true;
  if (!body_is_dynamic(&state->bodies, brush->other)) return false;
  KeelPos velocity = velocity_in(state, brush->other, walker->space, point_on_other(walker, brush));
  Vec3 over_ground = add(pos_between(state->bodies.velocity[walker->body], velocity), walker->footing->gait);
  return dot(level_part(walker, walker->intent.walk), brush->normal) >= 0 || dot(over_ground, brush->normal) > FALLING;
}

// Whatever stands in its way becomes a wall that is square to the ground, and stops it at the same place. Otherwise it
// would climb steep slopes, and a wedge would press it down, add to its friction, and so draw it in without limit.
static void take_wall(const Walker *walker, Brush *brush) {
  float rise = dot(brush->normal, walker->footing->normal), run = square_root(maximum(1 - rise * rise, 0));
  if (absolute(rise) < STRAIGHT || run < STRAIGHT / 4 || is_burden(walker, brush)) return;
  redirect(walker, brush, unit_or_zero(without(brush->normal, walker->footing->normal)), brush->gap / run);
}

static bool take_foothold(const Walker *walker, Brush *brush) {
  walker->state->contacts.manifold[brush->row].friction = 0;
  if (is_walkable(walker, brush->normal)) return true;
  if (walker->footing->support != STANDING) return false;
  if (take_ledge(walker, brush)) return true;
  take_wall(walker, brush);
  return false;
}

// Steering in the air would drive it up a slope that is too steep to walk on, if that outdid the pull down it.
static void limit_steering(const Walker *walker, const Brush *brush, Footholds *footholds) {
  if (walker->footing->support == STANDING) return;
  float rise = dot(brush->normal, walker->up), weight = -dot(kl_weight_of(walker), walker->up);
  Vec3 outward = level_part(walker, brush->normal);
  if (rise < STRAIGHT || weight < FEEBLE || dot(walker->intent.walk, outward) >= 0) return;
  footholds->steering = minimum(footholds->steering, SCRAMBLE * weight * length(outward) / rise);
}

static void sort_contacts(const Walker *walker, Footholds *footholds) {
  State *state = walker->state;
  Contacts *contacts = &state->contacts;
  // Stopping or backing away pushes nothing, whatever it touches.
  Vec3 urge = level_part(walker, sub(walker->intent.walk, walker->footing->gait));
  EACH_EDGE (edge, state, walker->body) {
    if (contacts->touch[edge_contact(edge)].collider == FOLLOWER) continue;
    EACH_PATCH (row, contacts, edge_contact(edge)) {
      Brush brush;
      if (!read_brush(walker, 2 * row + edge % 2, &brush)) continue;
      bool is_own = !character_of(state, brush.other), is_foothold = is_own && take_foothold(walker, &brush);
      // Every manifold that is tampered with is made anew in the next step, with its materials.
      if (is_own) contacts->sighting[edge_contact(edge)].allowance = STALE;
      if (is_foothold && footholds->count < MOST_FOOTHOLDS) footholds->brush[footholds->count++] = brush;
      if (is_foothold) continue;
      if (is_own) limit_steering(walker, &brush, footholds);
      footholds->strained |= body_is_dynamic(&state->bodies, brush.other) && dot(urge, brush.normal) < 0;
    }
  }
}

static void change_velocity(const Walker *walker, Vec3 change) {
  Pending *pending = &walker->state->bodies.pending[walker->body];
  pending->sudden_velocity = add(pending->sudden_velocity, change);
  pending->any = true;
}

// Over the material of what it touches, which may be a moving belt.
static Vec3 velocity_over(const Walker *walker, const Brush *brush) {
  const State *state = walker->state;
  KeelPos sole = pos_along(walker->ball, brush->normal, -walker->def->radius);
  Vec3 velocity =
      pos_between(velocity_in(state, brush->other, walker->space, sole), state->bodies.velocity[walker->body]);
  return add(add(velocity, state->bodies.pending[walker->body].sudden_velocity),
             toward_walker(brush, state->contacts.extra[brush->row].slide));
}

// The level change of velocity that takes it toward what it wants in this step.
static Vec3 effort(const Walker *walker, Vec3 velocity, float acceleration) {
  return no_longer_than(level_part(walker, sub(walker->intent.walk, velocity)),
                        acceleration * step_time(walker->state));
}

// Whether the ground turns down so sharply that this may be a cliff, which only feeling ahead can tell.
static bool is_brink(const Walker *walker, Vec3 velocity, Vec3 normal, float parting) {
  Vec3 level = level_part(walker, velocity);
  float falling = -dot(kl_weight_of(walker), walker->up) * step_time(walker->state);
  return parting > falling && dot(level, normal) > 0 && parting > SHARP * length(level);
}

// Over a crest it would fly on. So it is brought down to the nearest foothold, and turned along it. Returns that one.
static const Brush *keep_to_ground(const Walker *walker, Footholds *footholds) {
  const Brush *nearest = NULL;
  float drop = walker->def->snap_distance + TOUCHING * walker->def->radius;
  for (const Brush *brush = footholds->brush; brush < footholds->brush + footholds->count; brush++) {
    float below = brush->gap / dot(brush->normal, walker->up);
    if (below < drop) drop = below, nearest = brush;
  }
  // A joint may be lifting it, which only the solve can tell.
  if (!nearest || walker->def->snap_distance == 0 || walker->state->bodies.links[walker->body].joint_colors)
    return nearest;
  Vec3 velocity = velocity_over(walker, nearest);
  float parting = dot(velocity, nearest->normal) / dot(nearest->normal, walker->up);
  if (is_brink(walker, velocity, nearest->normal, parting)) {
    walker->stride->at_brink = true;
    feel_from(walker, 0);
    return NULL;
  }
  if (parting > 0) change_velocity(walker, scale(walker->up, -parting));
  // The contacts were found for the path that it would have taken, and know nothing of what lies far below that.
  float dive = maximum(parting, 0) * step_time(walker->state) + drop;
  if (dive > NEARLY_TOUCHING * walker->def->radius) feel_from(walker, dive);
  if (drop <= 0) return nearest;
  walker->stride->drop = drop;
  for (const Brush *brush = footholds->brush; brush < footholds->brush + footholds->count; brush++) {
    float *separation = walker->state->contacts.manifold[brush->row].separation;
    for (int i = 0; i < MAX_POINTS && separation[i] < NO_POINT; i++)
      separation[i] = snap(separation[i] - drop * dot(brush->normal, walker->up));
  }
  return nearest;
}

// One that was made standing on something rides it from its first step. Given no velocity, it starts at rest on it.
static void start_on_ground(const Walker *walker, const Footholds *footholds) {
  if (!is_zero(walker->state->bodies.pending[walker->body].sudden_velocity)) return;
  for (const Brush *brush = footholds->brush; brush < footholds->brush + footholds->count; brush++) {
    if (brush->gap > NEARLY_TOUCHING * walker->def->radius || !is_firm(walker, brush->other)) continue;
    Vec3 velocity = velocity_over(walker, brush);
    if (pos_is_zero(walker->stride->velocity))
      change_velocity(walker, negate(velocity));
    else if (dot(velocity, walker->up) >= THROWN)
      return;
    walker->footing->support = STANDING;
    walker->footing->normal = snap3(brush->normal);
    walker->footing->level = -walker->def->radius;
    if (!walker->state->riders.ride[walker->rider].attached) kl_set_parent(walker->state, walker->rider, brush->other);
    return;
  }
}

// Has the contact slide at the velocity that the character is to reach, with the friction to get it there.
static void drive(const Walker *walker, const Brush *brush, bool strained) {
  State *state = walker->state;
  Vec3 felt = kl_weight_of(walker);
  float pressing = maximum(-dot(felt, brush->normal), FEEBLE), acceleration = walker->def->acceleration;
  if (!is_firm(walker, brush->other)) acceleration = minimum(acceleration, CAREFUL * pressing);
  Vec3 velocity = velocity_over(walker, brush), change = effort(walker, velocity, acceleration);
  Vec3 goal = add(level_part(walker, velocity), change);
  float rise = dot(brush->normal, walker->up);
  goal = add_scaled(goal, walker->up, -dot(goal, brush->normal) / rise);

  float grip = length(without(felt, brush->normal)) + walker->def->strength / state->bodies.mass[walker->body].mass;
  if (!strained) grip += length(change) / (rise * step_time(state));
  Manifold *manifold = &state->contacts.manifold[brush->row];
  manifold->friction = snap(grip / pressing);
  manifold->restitution = 0;
  Extra *extra = &state->contacts.extra[brush->row];
  extra->slide = snap3(sub(extra->slide, toward_second(brush, goal)));
}

void kl_take_footholds(const Walker *walker) {
  State *state = walker->state;
  Bodies *bodies = &state->bodies;
  const Footing *footing = walker->footing;
  *walker->stride = (Stride){.active = true, .velocity = bodies->velocity[walker->body]};
  bool walks = !is_zero(walker->intent.walk);
  if (walks || footing->righting || footing->crouched != walker->intent.crouch)
    bodies->attitude[walker->body].rest_time = 0;

  Footholds footholds;
  footholds.count = 0;
  footholds.steering = walker->def->air_acceleration;
  footholds.strained =
      !is_zero(bodies->pending[walker->body].spread_velocity) || bodies->links[walker->body].joint_colors;
  sort_contacts(walker, &footholds);
  for (uint32_t i = 0; i < footholds.count; i++) walker->stride->footholds[i] = footholds.brush[i].row;
  Vec3 gait = add(footing->gait, bodies->pending[walker->body].sudden_velocity);
  if (!footing->seasoned) start_on_ground(walker, &footholds);
  if (footing->support == STANDING) {
    // With no contact, or no weight on it, there is no friction to walk by.
    const Brush *ground = keep_to_ground(walker, &footholds);
    if (!ground || -dot(kl_weight_of(walker), ground->normal) < FEEBLE) {
      walker->stride->shove = effort(walker, ground ? velocity_over(walker, ground) : gait, walker->def->acceleration);
      change_velocity(walker, walker->stride->shove);
      return;
    }
  } else if (footing->support == SWIMMING) {
    change_velocity(walker, walker->stride->stroke = kl_stroke(walker));
    return;
  } else if (walks) {
    change_velocity(walker, effort(walker, gait, footholds.steering));
  }
  for (uint32_t i = 0; i < footholds.count; i++) drive(walker, &footholds.brush[i], footholds.strained);
}
