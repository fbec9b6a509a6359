// Deciding which bodies need a new key, and making it.
#include "replica/gear.h"
#include "replica/server.h"

// A young key may be off by the whole tolerance. As it ages that shrinks to this, so what is slow or still ends up
// exact.
static const float LEAST_TOLERANCE = 0.0012f; // m
static const float LONGEST_RECKONING = 1;     // s
static const float YOUTH = 0.3f;              // s
static const float STILL_SPEED = 0.005f;      // m/s
static const float BUSY_SPEED = 0.05f;        // m/s
static const float PRESSING_SPEED = 1.5f;     // m/s by which a key is off the last, for it to go ahead of others
static const float STARTLING_SPEED = 3;       // and for it to be repeated
static const float UNITS_OF_ERROR = 3;      // the most that the last key's error may come to, in the units of the next
static const float CROWD = 50;              // moving bodies
static const float SMALLEST_RADIUS = 0.25f; // m: even a pebble's turning shows

// How far from the centre of mass an error in rotation shows: on its shapes, at its origin, and in its frame.
static float lever_of(const State *state, uint32_t body) {
  const Extent *extent = &state->bodies.extent[body];
  float lever = maximum(extent->radius, SMALLEST_RADIUS);
  if (!is_zero(extent->center_of_mass)) lever = maximum(lever, length(extent->center_of_mass));
  uint32_t space = state->bodies.links[body].carried;
  if (!space) return lever;
  const Interior *interior = &state->spaces.interior[space];
  return maximum(lever, length(sub(interior->center, extent->center_of_mass)) + length(interior->half));
}

static uint8_t turn_grain_of(float lever) {
  uint8_t grain = 0;
  while ((float)(1 << grain) < lever * (1 << -LEAST_TURN_GRAIN) && grain < MOST_TURN_GRAIN) grain++;
  return grain;
}

// Brings its level and carrier up to date, and returns whether that alone calls for a key.
static bool classify(KeelServer *server, uint32_t row) {
  const State *state = &server->world->state;
  Subject *subject = &server->subjects.items[row];
  uint32_t carrier = carrier_of(state, row);
  uint32_t level = subject->controller || state->bodies.links[row].carried ? KEEL_PRIORITY_URGENT : subject->priority;
  if (carrier == subject->carrier && bit_test(server->levels[level].items, row)) return false;
  if (carrier != subject->carrier) bit_set(server->moved.items, row);
  subject->carrier = carrier;
  for (uint32_t other = 0; other < LEVELS; other++) bit_clear(server->levels[other].items, row);
  bit_set(server->levels[level].items, row);
  return true;
}

// A body in free fall ends a step faster than it went through it, by about 5/12 of what it gained.
static bool falls_freely(const State *state, uint32_t row) {
  const Bodies *bodies = &state->bodies;
  const Links *links = &bodies->links[row];
  if (!body_is_dynamic(bodies, row)) return false;
  if (!(links->colors | links->first_joint | links->controls | links->rider)) return true;
  KeelPos mean_velocity = pos_scale(pos_sub(bodies->center[row], bodies->earlier[row].position), state->globals.rate);
  Vec3 lately = scale(pos_between(mean_velocity, bodies->velocity[row]), 2.4f / step_time(state));
  return length(sub(lately, bodies->field[row].acceleration)) < 0.3f * length(bodies->field[row].acceleration);
}

// What it has kept up for two rounds; else, if nothing holds it, what its fields give it; else nothing.
static Vec3 expected_acceleration(const State *state, uint32_t row, Vec3 measured, Vec3 before) {
  if (length(sub(measured, before)) < 0.2f * length(measured)) return measured;
  return falls_freely(state, row) ? state->bodies.field[row].acceleration : zero3();
}

static bool start_history(KeelServer *server, Subject *subject) {
  Memory *memory = server_memory(server);
  uint32_t count = server->histories.count + 1;
  if (!RESERVE(memory, server->histories, count) || !EXTEND(memory, server->watches, count)) return false;
  History *history = kl_allocate(memory, sizeof *history);
  if (!history) return false;
  PUSH(server->histories, memset(history, 0, sizeof *history));
  subject->history = count;
  return true;
}

// Keeps it for the row's next key, if it has changed.
static bool refresh_gear(KeelServer *server, uint32_t row, bool *changed) {
  const State *state = &server->world->state;
  History *history = history_of(server, row);
  GearRoom room;
  Bytes gear = has_gear(state, row) ? kl_describe_gear(state, row, &room) : (Bytes){room.bytes, 0};
  *changed = gear.size != history->gear.count || (gear.size && memcmp(gear.data, history->gear.items, gear.size) != 0);
  if (!*changed) return true;
  if (!RESERVE(server_memory(server), history->gear, gear.size)) return false;
  memcpy(history->gear.items, gear.data, gear.size);
  history->gear.count = (uint32_t)gear.size;
  history->gear_serial = server->subjects.items[row].serial + 1;
  return true;
}

static void add_key(KeelServer *server, uint32_t row, const Reckoning *truth, uint8_t grain, bool asleep) {
  Subject *subject = &server->subjects.items[row];
  Watch *watch = &server->watches.items[subject->history - 1];
  Key *key = &history_of(server, row)->ring.keys[++subject->serial % KEYS_KEPT];
  *key = (Key){.tick = server->tick, .serial = subject->serial, .grain = grain, .asleep = asleep};
  key->setting = (Setting){server->world->state.bodies.extent[row].center_of_mass, subject->carrier,
                           turn_grain_of(lever_of(&server->world->state, row)), subject->life,
                           bit_test(server->levels[KEEL_PRIORITY_URGENT].items, row)};
  kl_quantise(key, truth);
  watch->reckoning = kl_key_meaning(key);
  watch->tick = server->tick;
  watch->asleep = asleep;
  watch->center = key->setting.center;
  subject->keyed = true;
  bit_set(server->keyed.items, row);
}

// How a body stands against its last key.
typedef struct Drift {
  float error;    // m: the farthest that a point of it is from where a client reckons it to be
  float surprise; // m/s: the same for the velocity of its centre
  bool moving, excessive;
} Drift;

// While few bodies move there is room to be truer. Not so for carriers, which may be under way for ever.
static float tolerance_for(const KeelServer *server, uint32_t row) {
  if (server->world->state.bodies.links[row].carried) return server->def.tolerance;
  float slack = bit_test(server->levels[KEEL_PRIORITY_URGENT].items, row) ? 1 : server->slack;
  return server->def.tolerance * slack * clamp((float)server->movers_before / CROWD, 0.1f, 1);
}

static Drift drift_of(const KeelServer *server, uint32_t row, const Watch *watch, const Motion *truth) {
  const State *state = &server->world->state;
  float lever = lever_of(state, row);
  double age = (double)(server->tick - watch->tick) / server->tempo.rate;
  Motion reckoned = reckon(&watch->reckoning, age);
  Quat turn = compose(truth->rotation, conjugate(reckoned.rotation));
  Drift drift = {length(pos_between(reckoned.position, truth->position)) + 2 * length(xyz(turn)) * lever,
                 length(pos_between(reckoned.velocity, truth->velocity)),
                 .moving = length(pos_narrow(truth->velocity)) + length(truth->spin) * lever > STILL_SPEED};
  drift.error += length(sub(state->bodies.extent[row].center_of_mass, watch->center));
  // A body that fell asleep again within the tolerance of a young key would never be looked at again.
  float youth = watch->asleep ? 0 : age > YOUTH ? YOUTH / (float)age : 1;
  drift.excessive = drift.error > maximum(tolerance_for(server, row) * youth * youth, LEAST_TOLERANCE) ||
                    (drift.moving && age >= LONGEST_RECKONING);
  return drift;
}

// A key need be no finer than the body is foreseeable. All that is in a frame moves with its carrier's errors.
static uint8_t grain_for(const KeelServer *server, uint32_t row, Drift drift) {
  uint8_t grain = FINE_GRAIN;
  if (!drift.moving || server->world->state.bodies.links[row].carried) return grain;
  while (grain > server->grain && drift.error * (float)(1 << grain) > UNITS_OF_ERROR) grain--;
  return grain;
}

static bool watch_body(KeelServer *server, uint32_t row, float rounds_a_second, bool exact) {
  const State *state = &server->world->state;
  const Bodies *bodies = &state->bodies;
  Subject *subject = &server->subjects.items[row];
  bool anew = classify(server, row) || !subject->keyed, asleep = !body_is_awake(bodies, row),
       is_new = !subject->watched;
  subject->watched = true;
  bit_clear(server->busy.items, row);
  // A parcel has the pose, and most of a level never needs more.
  if (is_new && bodies->settings[row].type == KEEL_STATIC) return true;
  if (!subject->history && !start_history(server, subject)) return false;

  Watch *watch = &server->watches.items[subject->history - 1];
  Reckoning truth = {.motion = center_motion(bodies, row)};
  if (asleep) truth.motion.velocity = (KeelPos){0}, truth.motion.spin = zero3();
  Vec3 before = watch->acceleration;
  watch->acceleration = anew ? zero3() : scale(pos_between(watch->velocity, truth.motion.velocity), rounds_a_second);
  watch->velocity = truth.motion.velocity;
  Drift drift = anew ? (Drift){.moving = !asleep} : drift_of(server, row, watch, &truth.motion);

  server->movers += drift.moving;
  if (length(pos_narrow(watch->velocity)) > BUSY_SPEED) bit_set(server->busy.items, row);

  // Wheels cost more than the rest of a key, and are looked at in every other round.
  bool regeared = false, looks = anew || asleep || exact || server->rounds % 2 || character_of(state, row);
  if (looks && (anew || has_gear(state, row)) && !refresh_gear(server, row, &regeared)) return false;
  // To wake is no news until the body moves.
  if (!(anew || drift.excessive || regeared || (asleep ? !watch->asleep : exact))) return true;

  if (drift.moving) truth.acceleration = expected_acceleration(state, row, watch->acceleration, before);
  add_key(server, row, &truth, exact ? FINE_GRAIN : grain_for(server, row, drift), asleep);
  (drift.surprise > PRESSING_SPEED ? bit_set : bit_clear)(server->pressing.items, row);
  if (drift.surprise > STARTLING_SPEED || (anew && !is_new)) bit_set(server->startled[0].items, row);
  return true;
}

bool kl_make_keys(KeelServer *server, bool exact) {
  uint64_t ticks = server->tick - server->round_tick;
  float rounds_a_second = ticks ? (float)(server->tempo.rate / (double)ticks) : 0;
  server->movers_before = server->movers;
  server->movers = 0;
  EACH_ROW_IN (row, server->stirred) {
    bool present = bit_test(server->present.items, row);
    if (present && !watch_body(server, row, rounds_a_second, exact)) return false;
    if (!present || !body_is_awake(&server->world->state.bodies, row)) bit_clear(server->stirred.items, row);
  }
  return true;
}

void kl_put_state(BitWriter *writer, const KeelServer *server, uint32_t row, uint32_t acknowledged) {
  const History *history = history_of(server, row);
  uint32_t serial = server->subjects.items[row].serial;
  const Key *base = &history->ring.keys[acknowledged % KEYS_KEPT];
  bool usable = acknowledged && acknowledged < serial && base->serial == acknowledged && base->tick < server->tick;
  kl_put_key(writer, &history->ring.keys[serial % KEYS_KEPT], usable ? base : NULL, server->tick, server->tempo.rate);
  if (put_flag(writer, history->gear.count && history->gear_serial > acknowledged))
    kl_put_run(writer, (Bytes){history->gear.items, history->gear.count});
}
