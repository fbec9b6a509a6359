// Characters in a step.
//
// A character is a dynamic body that cannot turn, so its ordinary contacts carry its weight, its pushes and its island.
// Before the solve those under its feet are made to run like a treadmill. Afterwards it is moved onto its ground's arc,
// and set down on the ledges that it is climbing or the ground that it has lost. Only those two need casts.
#pragma once

#include "collision/inquiry.h"
#include "movers/ride.h"

#define THROWN 0.1f // m/s: a change of velocity upward that takes it off the ground

// One character, as a pass sees it.
typedef struct Walker {
  State *state;
  const Forest *forest;
  uint32_t body, rider, space;
  const Physique *physique;
  const KeelCharacterDef *def;
  Intent intent;
  Footing *footing;
  Stride *stride;
  Vec3 up;
  KeelPos ball; // the middle of its lower cap
} Walker;

// From the centre of mass to the ball.
static inline KeelPos ball_offset(const Walker *walker, Quat rotation) {
  Vec3 center = walker->state->bodies.extent[walker->body].center_of_mass;
  return pos_from(rotate(rotation, sub(vec3(0, walker->def->radius, 0), center)));
}

// The forest is needed only for casts.
static inline Walker walker_of(State *state, const Forest *forest, uint32_t character) {
  Characters *all = &state->characters;
  uint32_t body = all->physique[character].body;
  Quat rotation = state->bodies.attitude[body].rotation;
  Walker walker = {state,
                   forest,
                   body,
                   state->bodies.links[body].rider,
                   state->bodies.links[body].space,
                   &all->physique[character],
                   &all->physique[character].def,
                   all->intent[character],
                   &all->footing[character],
                   &all->stride[character],
                   axes_of(rotation).y,
                   {0, 0, 0}};
  walker.ball = pos_add(state->bodies.center[body], ball_offset(&walker, rotation));
  return walker;
}

// Whether the controller moves it.
static inline bool character_is_afoot(const State *state, uint32_t character) {
  uint32_t body = state->characters.physique[character].body;
  return body_is_awake(&state->bodies, body) && body_is_dynamic(&state->bodies, body) &&
         !state->characters.seat[character].joint;
}

static inline float crouch_height(const KeelCharacterDef *def) {
  return maximum(def->crouch_share * def->height, 2 * def->radius);
}

static inline float walker_height(const Walker *walker) {
  return walker->footing->crouched ? crouch_height(walker->def) : walker->def->height;
}

static inline Vec3 level_part(const Walker *walker, Vec3 vector) { return without(vector, walker->up); }

static inline bool is_walkable(const Walker *walker, Vec3 normal) {
  return dot(normal, walker->up) >= walker->physique->least_rise;
}

static inline KeelPos pos_along(KeelPos point, Vec3 direction, float distance) {
  return pos_add(point, pos_from(scale(direction, distance)));
}

// The spot on the ground that it stood on after the last step.
static inline KeelPos walker_sole(const Walker *walker) {
  return pos_along(walker->ball, walker->footing->normal, -walker->def->radius);
}

// A body lighter than the character, or one that the character carries, would only throw it about.
static inline bool is_firm(const Walker *walker, uint32_t ground) {
  const Bodies *bodies = &walker->state->bodies;
  return parent_of(walker->state, ground) != walker->body &&
         (!body_is_dynamic(bodies, ground) || bodies->mass[ground].mass >= bodies->mass[walker->body].mass);
}

// A contact of the capsule, from the character's side.
typedef struct Brush {
  uint32_t row, other, shape; // the last two are what it touches
  bool is_second;             // whether the character is the manifold's b
  Quat turn;                  // from the manifold's axes, which are those of b's space
  Vec3 normal;                // toward the character
  float gap;
} Brush;

static inline Vec3 seen_by_walker(const Brush *brush, Vec3 vector) {
  return is_zero(xyz(brush->turn)) ? vector : rotate(brush->turn, vector);
}

// These convert what runs from a to b in the manifold's axes, to what runs toward the character in its own, and back.
static inline Vec3 toward_walker(const Brush *brush, Vec3 vector) {
  return brush->is_second ? vector : negate(seen_by_walker(brush, vector));
}

static inline Vec3 toward_second(const Brush *brush, Vec3 vector) {
  return brush->is_second ? vector : negate(unrotate(brush->turn, vector));
}

// Returns false unless the edge is of the capsule, and touching.
static inline bool read_brush(const Walker *walker, uint32_t edge, Brush *brush) {
  const Contacts *contacts = &walker->state->contacts;
  uint32_t row = edge_contact(edge), side = edge % 2;
  if (!contact_is_touching(contacts, row) || contacts->pair[row].shape[side] != walker->physique->capsule) return false;
  const Manifold *manifold = &contacts->manifold[row];
  bool is_second = side != contacts->touch[row].flipped;
  *brush = (Brush){row,        edge_partner(contacts, edge), contacts->pair[row].shape[!side], is_second,
                   identity(), .gap = manifold_gap(manifold)};
  if (contacts->touch[row].spanning && !is_second)
    brush->turn = kl_rotation_between(walker->state, walker->state->bodies.links[brush->other].space, walker->space);
  brush->normal = toward_walker(brush, manifold->normal);
  return true;
}

static inline Vec3 no_longer_than(Vec3 vector, float most) {
  float size = length(vector);
  return size > most ? scale(vector, most / size) : vector;
}

// swimming.c
// For each kg: what it felt in its last step, less any lift.
Vec3 kl_weight_of(const Walker *walker);
bool kl_is_out_of_depth(const Walker *walker);
bool kl_has_head_out(const Walker *walker);
Vec3 kl_velocity_through_fluid(const Walker *walker, KeelPos velocity);
// The change of velocity that it makes by swimming in this step.
Vec3 kl_stroke(const Walker *walker);

// Whether something other than its legs would lift it off the ground.
static inline bool is_pulled_up(const Walker *walker) {
  float time = step_time(walker->state);
  Vec3 gain = add_scaled(walker->state->bodies.pending[walker->body].spread_velocity, kl_weight_of(walker), time);
  return dot(gain, walker->up) > 0.05f * time;
}

// takeoff.c, one character at a time and before the forecast. It can be repeated.
void kl_take_off(const Walker *walker);
// Has the ground feel a change of the character's velocity that came from it.
void kl_shove_ground(const Walker *walker, uint32_t ground, KeelPos point, Vec3 change);

// foothold.c and landing.c, before and after the solve. Many characters may be in either at once.
void kl_take_footholds(const Walker *walker);
void kl_land(Walker *walker);

// upright.c
// The turn toward the up that it should have, by at most `angle`.
Quat kl_righting_turn(const Walker *walker, float angle);

// feel.c
// Ground that it could stand on.
typedef struct Tread {
  uint32_t body, shape;
  Vec3 normal;
  float drop;  // of the character, to rest on it
  float level; // as in Footing, after that drop
} Tread;

// Whether `point`, where something too steep to stand on faces the character, is on a ledge that it may stand on or
// climb. If so, gives the height of the ledge's top above the ball.
bool kl_feel_ledge(const Walker *walker, KeelPos point, Vec3 normal, float *top);
// Whether it could rise onto that ledge, which is `gap` away, and find a tread there.
bool kl_feel_way_up(const Walker *walker, Vec3 normal, float gap, float top);
// Lowers it from `lift` above where it is, by as much and its snap distance.
bool kl_feel_for_ground(const Walker *walker, float lift, Tread *tread);
bool kl_feel_headroom(const Walker *walker, float room);
