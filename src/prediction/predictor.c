// What a client keeps for replays: its inputs, its guesses, what was near, and the server's newest state.
#include "prediction/predictor.h"

#include "prediction/nearby.h"

#include <string.h>

KeelPredictionDef keel_prediction_def(void) {
  return (KeelPredictionDef){.tolerance = 1e-3f, .smoothing = 0.1f, .longest_smoothed = 4};
}

uint32_t kl_place_for(const void *records, uint32_t count, size_t size, uint32_t row) {
  uint32_t low = 0;
  for (uint32_t high = count; low < high;) {
    uint32_t middle = (low + high) / 2;
    const KeelBody *body = (const void *)((const char *)records + middle * size);
    if ((uint32_t)body->value < row)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

void kl_forget_ticks(KeelWorld *world) {
  Predictor *predictor = predictor_of(world);
  for (size_t i = 0; i < COUNT_OF(predictor->ticks); i++) predictor->ticks[i].stamp = 0;
}

void kl_check_clock(KeelWorld *world) {
  Predictor *predictor = predictor_of(world);
  if (world->replaying || predictor->now == world->state.globals.steps) return;
  predictor->now = world->state.globals.steps;
  kl_forget_ticks(world);
  if (predictor->newest > predictor->now) predictor->newest = predictor->now;
}

Guess kl_guess_from(const Likeness *likeness) {
  uint64_t traits = likeness->traits & (TRAIT_ATTACHED | TRAIT_SEATED | TRAIT_CROUCHED);
  return (Guess){likeness->id,
                 likeness->carrier,
                 likeness->parent,
                 traits | likeness->support << 32 | likeness->gear << 40,
                 likeness->center,
                 likeness->velocity,
                 likeness->body.attitude,
                 likeness->body.controls,
                 likeness->body.habit};
}

void kl_keep_habits(KeelWorld *world) {
  State *state = &world->state;
  EACH_ITEM (charge, predictor_of(world)->charges) {
    uint32_t body = charge_row(world, charge), character = character_of(state, body);
    if (!end_is_dynamic(&state->bodies, body) || !body_is_mobile(&state->bodies, body)) continue;
    Habit habit = charge->habit;
    Pending *pending = &state->bodies.pending[body];
    if (character && is_zero(state->characters.intent[character].walk))
      keel_character_walk(world, charge->body, habit.walk);
    if ((is_zero(habit.push) && is_zero(habit.twist)) || !is_zero(pending->spread_velocity) ||
        !is_zero(pending->spread_spin))
      continue;
    pending->spread_velocity = rotate(state->bodies.attitude[body].rotation, habit.push);
    pending->spread_spin = rotate(state->bodies.attitude[body].rotation, habit.twist);
    pending->any = true;
    kl_wake(state, &world->plan, body);
  }
}

void kl_note_guesses(KeelWorld *world) {
  Predictor *predictor = predictor_of(world);
  Tick *tick = tick_at(predictor, world->state.globals.steps);
  if (tick->stamp != world->state.globals.steps + 1) tick->glimpses.count = 0;
  tick->stamp = 0;
  if (!REFILL(&world->memory, tick->guesses, predictor->charges.count)) return;
  EACH_ITEM (charge, predictor->charges) {
    if (!charge_row(world, charge)) continue;
    Likeness likeness = kl_liken(&world->state, charge_row(world, charge));
    likeness.body.habit = charge->habit;
    PUSH(tick->guesses, kl_guess_from(&likeness));
  }
  tick->stamp = world->state.globals.steps + 1;
}

static bool note_glimpses(KeelWorld *world, Tick *tick) {
  Bodies *bodies = &world->state.bodies;
  bool noted = true;
  Nearby nearby;
  EACH_ITEM (charge, predictor_of(world)->charges) {
    if (!charge_row(world, charge)) continue;
    noted = kl_find_nearby(world, charge_row(world, charge), STAGE_MARGIN, STAGE_TIME, &nearby) &&
            RESERVE(&world->memory, tick->glimpses, tick->glimpses.count + nearby.count);
    if (!noted) break;
    for (const Neighbor *other = nearby.nearest; other < nearby.nearest + nearby.count; other++) {
      if (body_is_dynamic(bodies, other->body) || bodies->identity[other->body].predicted ||
          bit_test(bodies->marked, other->body))
        continue;
      bit_set(bodies->marked, other->body);
      PUSH(tick->glimpses,
           (Glimpse){{table_handle(&bodies->table, other->body)}, kl_goal_now(&world->state, other->body)});
    }
  }
  EACH_ITEM (glimpse, tick->glimpses) bit_clear(bodies->marked, (uint32_t)glimpse->body.value);
  return noted;
}

// They came before any crossing of this step's.
static void tell_crossings(KeelWorld *world) {
  Predictor *predictor = predictor_of(world);
  __typeof__(world->events.crossings) *events = &world->events.crossings;
  uint32_t count = predictor->crossings.count;
  if (!count || !RESERVE(&world->memory, *events, events->count + count)) return;
  memmove(events->items + count, events->items, events->count * sizeof *events->items);
  memcpy(events->items, predictor->crossings.items, count * sizeof *events->items);
  events->count += count;
  predictor->crossings.count = 0;
}

static void before_step(KeelWorld *world) {
  if (edit_world(world) != KEEL_OK) return;
  kl_check_clock(world);
  kl_keep_habits(world);
  kl_weigh_passengers(world);
  kl_guide_passengers(world);
}

static void after_step(KeelWorld *world) {
  Predictor *predictor = predictor_of(world);
  Tick *tick = tick_at(predictor, predictor->now = world->state.globals.steps);
  tick->glimpses.count = 0;
  tick->stamp = note_glimpses(world, tick) ? predictor->now + 1 : 0;
  if (tick->stamp) kl_note_guesses(world);
  tell_crossings(world);
  kl_fade_easings(world);
}

static void restored(KeelWorld *world) {
  kl_forget_ticks(world);
  predictor_of(world)->passengers.count = 0;
  predictor_of(world)->mustered = false;
}

static void destroy(KeelWorld *world) {
  Predictor *predictor = predictor_of(world);
  Memory *memory = &world->memory;
  for (Tick *tick = predictor->ticks; tick < predictor->ticks + COUNT_OF(predictor->ticks); tick++) {
    RELEASE(memory, tick->input);
    RELEASE(memory, tick->guesses);
    RELEASE(memory, tick->glimpses);
  }
  kl_release_tableau(memory, &predictor->tableau);
  kl_release_tableau(memory, &predictor->spare);
  RELEASE(memory, predictor->charges);
  RELEASE(memory, predictor->passengers);
  RELEASE(memory, predictor->formers);
  RELEASE(memory, predictor->easings);
  RELEASE(memory, predictor->corrections);
  RELEASE(memory, predictor->crossings);
  RELEASE(memory, predictor->bystanders);
  RELEASE(memory, world->paused);
  RELEASE(memory, predictor->paused_contacts);
  RELEASE(memory, predictor->paused_joints);
  RELEASE(memory, predictor->paused_frames);
  RELEASE(memory, world->cast);
  kl_release(memory, predictor, sizeof *predictor);
}

static KeelStatus out_of_memory(KeelWorld *world) {
  return kl_fail(&world->error, KEEL_OUT_OF_MEMORY, "out of memory for prediction");
}

// Opens each call that may be the first.
static KeelStatus open_predictor(KeelWorld *world) {
  TRY(check_not_replaying(world));
  if (!predictor_of(world)) {
    Predictor *predictor = kl_allocate(&world->memory, sizeof *predictor);
    if (!predictor) return out_of_memory(world);
    *predictor = (Predictor){{before_step, after_step, destroy, restored, .draw = kl_ease, .divert = kl_divert},
                             .summary.def = keel_prediction_def()};
    world->watchers[PREDICTOR] = &predictor->watcher;
  }
  kl_check_clock(world);
  return KEEL_OK;
}

KeelStatus keel_world_confirm(KeelWorld *world, const uint8_t *bytes, size_t size) {
  USE_OUR_FLOAT_MODE;
  TRY(open_predictor(world));
  if (!bytes) return kl_fail(&world->error, KEEL_INVALID_ARGUMENT, "bytes is null");
  Predictor *predictor = predictor_of(world);
  TRY(kl_read_tableau(world, bytes, size, &predictor->spare));
  Tableau read = predictor->spare;
  if (read.step < predictor->newest || read.step + KEEL_MAX_REPLAY < predictor->now ||
      read.step > predictor->now + KEEL_MAX_REPLAY)
    return kl_fail(&world->error, KEEL_STALE, "the state is of step %llu, which %s", (unsigned long long)read.step,
                   read.step < predictor->newest ? "is no newer than the last" : "is too far from the present");
  predictor->spare = predictor->tableau;
  predictor->tableau = read;
  predictor->newest = read.step + 1;
  predictor->unheeded = true;
  return KEEL_OK;
}

KeelStatus keel_world_keep_input(KeelWorld *world, const uint8_t *bytes, size_t size) {
  TRY(open_predictor(world));
  TRY(kl_check_range(&world->error, "size", (double)size, 0, KEEL_MAX_INPUT));
  if (size && !bytes) return kl_fail(&world->error, KEEL_INVALID_ARGUMENT, "bytes is null");
  Predictor *predictor = predictor_of(world);
  Tick *tick = tick_at(predictor, predictor->now);
  if (!RESERVE(&world->memory, tick->input, size)) return out_of_memory(world);
  if (size) memcpy(tick->input.items, bytes, size);
  tick->input.count = (uint32_t)size;
  tick->input_stamp = predictor->now + 1;
  return KEEL_OK;
}

KeelStatus keel_world_set_prediction(KeelWorld *world, const KeelPredictionDef *given) {
  TRY(open_predictor(world));
  KeelPredictionDef def = given ? *given : keel_prediction_def();
  TRY(kl_check_range(&world->error, "tolerance", def.tolerance, 0, KEEL_MAX_SIZE));
  TRY(kl_check_range(&world->error, "smoothing", def.smoothing, 0, KEEL_MAX_COEFFICIENT));
  TRY(kl_check_range(&world->error, "longest_smoothed", def.longest_smoothed, 0, KEEL_MAX_SIZE));
  predictor_of(world)->summary.def = def;
  return KEEL_OK;
}

KeelStatus keel_world_get_prediction(const KeelWorld *world, KeelPrediction *prediction) {
  if (!world || !prediction) return KEEL_INVALID_ARGUMENT;
  const Predictor *predictor = predictor_of(world);
  *prediction = predictor ? predictor->summary : (KeelPrediction){.def = keel_prediction_def()};
  if (!predictor) return KEEL_OK;
  EACH_ITEM (charge, predictor->charges) prediction->bodies += charge_row(world, charge) != 0;
  return KEEL_OK;
}

const KeelCorrection *keel_world_corrections(const KeelWorld *world, size_t *count) {
  const Predictor *predictor = world ? predictor_of(world) : NULL;
  if (count) *count = predictor ? predictor->corrections.count : 0;
  return predictor ? predictor->corrections.items : NULL;
}
