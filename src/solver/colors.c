// Colouring contacts so that those of one colour share no dynamic body, and can be solved at once.
#include "solver/colors.h"

#include "math/scalar.h"
#include "solver/batch.h"

static const float HARD_MASS_RATIO = 16;
static const float STRESS_PER_RATIO = 50; // m/s^2: the heavy body's weight, on a fifth of the light one's mass
static const float HARD_CLOSING = 0.15f;  // in a step, in parts of the smaller shape

static bool is_full(const Bodies *bodies, uint32_t body, uint32_t partner) {
  int used = __builtin_popcount(bodies->links[body].colors);
  if (used < COLORS_PER_BODY) return false;
  return used >= COLORS_FOR_SUPPORT ||
         (body_is_dynamic(bodies, partner) && bodies->mass[partner].mass <= bodies->mass[body].mass);
}

static void toggle(Bodies *bodies, const uint32_t body[2], uint8_t color) {
  for (int side = 0; side < 2 && color != CROWDED_COLOR; side++)
    if (body_is_dynamic(bodies, body[side])) bodies->links[body[side]].colors ^= 1u << (color - 1);
}

static void give_color(Bodies *bodies, Contacts *contacts, uint32_t contact, uint8_t color) {
  toggle(bodies, contacts->pair[contact].body, color);
  contacts->touch[contact].color = color;
  bit_set(contacts->touching, contact);
}

// For each kg. A body that has yet to take a step has felt nothing.
static Vec3 weight_of(const State *state, uint32_t body) {
  Vec3 felt = state->bodies.field[body].acceleration;
  return is_zero(felt) ? scale(gravity_of(state, body), state->bodies.response[body].gravity_factor) : felt;
}

// A load that is far heavier than what it lands on cannot wait for the stress to be measured: it would sink in first,
// and then be thrown out as the spring stiffened.
static void expect_load(State *state, uint32_t contact) {
  const Bodies *bodies = &state->bodies;
  Contacts *contacts = &state->contacts;
  Touch *touch = &contacts->touch[contact];
  if (touch->one_sided) return;
  const uint32_t *body = contacts->pair[contact].body;
  Manifold *manifold = &contacts->manifold[contact];
  float closing = touch->spanning
                      ? 0
                      : dot(sub(bodies->forecast[body[0]].travel, bodies->forecast[body[1]].travel), manifold->normal);
  float a = bodies->mass[body[0]].mass, b = bodies->mass[body[1]].mass, ratio = a > b ? a / b : b / a;
  // What lies on top of the heavy body bears none of it.
  Vec3 down = weight_of(state, body[touch->spanning]);
  bool on_top = dot(down, manifold->normal) * (a > b ? -1.0f : 1.0f) > 0.5f * length(down);
  float expected = ratio > HARD_MASS_RATIO && !on_top ? ratio * STRESS_PER_RATIO / square_root(manifold->size) : 0;
  for (float ceiling = HARD_STRESS; ceiling < expected && touch->hardness < MAX_HARDNESS; touch->hardness++) {
    manifold->stress = ceiling;
    ceiling *= 4;
  }
  // Likewise a fast blow, which could crush a body against what is behind it. Its stress soon lets the hardness go.
  if (!touch->hardness && closing > HARD_CLOSING * manifold->size) touch->hardness = 1;
}

void kl_color_take(State *state, uint32_t contact) {
  Bodies *bodies = &state->bodies;
  Contacts *contacts = &state->contacts;
  const uint32_t *body = contacts->pair[contact].body;
  uint8_t color = CROWDED_COLOR;
  if (!is_full(bodies, body[0], body[1]) && !is_full(bodies, body[1], body[0]))
    color = (uint8_t)(1 + __builtin_ctz(~(bodies->links[body[0]].colors | bodies->links[body[1]].colors)));
  give_color(bodies, contacts, contact, color);
  expect_load(state, contact);
}

void kl_color_claim(Bodies *bodies, Contacts *contacts, uint32_t contact, uint8_t color) {
  const uint32_t *body = contacts->pair[contact].body;
  for (int side = 0; side < 2; side++) {
    uint32_t taken = bodies->links[body[side]].colors;
    if (!color || taken >> (color - 1) & 1 || __builtin_popcount(taken) >= COLORS_FOR_SUPPORT) color = CROWDED_COLOR;
  }
  give_color(bodies, contacts, contact, color);
}

void kl_color_return(Bodies *bodies, Contacts *contacts, uint32_t contact) {
  Touch *touch = &contacts->touch[contact];
  toggle(bodies, contacts->pair[contact].body, touch->color);
  touch->color = NO_COLOR;
  touch->hardness = 0;
  bit_clear(contacts->touching, contact);
}

static void toggle_joint(Bodies *bodies, const Tie *tie) {
  for (int side = 0; side < 2 && tie->color != CROWDED_COLOR; side++)
    if (end_is_dynamic(bodies, tie->body[side])) bodies->links[tie->body[side]].joint_colors ^= 1u << (tie->color - 1);
}

void kl_joint_color_take(Bodies *bodies, Tie *tie) {
  uint32_t taken = bodies->links[tie->body[0]].joint_colors | bodies->links[tie->body[1]].joint_colors;
  int color = 1 + __builtin_ctz(~taken);
  tie->color = (uint8_t)(color <= JOINT_COLORS ? color : CROWDED_COLOR);
  toggle_joint(bodies, tie);
}

void kl_joint_color_swap(Bodies *bodies, Tie *tie, uint8_t color) {
  toggle_joint(bodies, tie);
  uint32_t taken = bodies->links[tie->body[0]].joint_colors | bodies->links[tie->body[1]].joint_colors;
  tie->color = color && color <= JOINT_COLORS && !(taken >> (color - 1) & 1) ? color : CROWDED_COLOR;
  toggle_joint(bodies, tie);
}

void kl_joint_color_return(Bodies *bodies, Tie *tie) {
  toggle_joint(bodies, tie);
  tie->color = NO_COLOR;
  tie->hardness = 0;
  tie->running = false;
}
