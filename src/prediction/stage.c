// The bystanders of a replay: the bodies near the predicted ones, which go again the way that they went.
#include "prediction/nearby.h"
#include "prediction/predictor.h"

static const Destination *glimpse_at(Predictor *predictor, KeelBody body, uint64_t step) {
  const Tick *tick = tick_at(predictor, step);
  if (tick->stamp != step + 1) return NULL;
  EACH_ITEM (glimpse, tick->glimpses)
    if (glimpse->body.value == body.value) return &glimpse->place;
  return NULL;
}

// While it was too far off to be noted, it is taken to have gone straight to where it was next seen.
static Destination place_at(KeelWorld *world, Bystander *bystander, uint64_t step) {
  Predictor *predictor = predictor_of(world);
  if (bystander->next_at <= step) {
    const Destination *seen = NULL;
    uint64_t at = step;
    while (at < predictor->now && !(seen = glimpse_at(predictor, bystander->body, at))) at++;
    bystander->next = seen ? *seen : bystander->present;
    bystander->next_at = at + 1;
  }
  return kl_goal_earlier(bystander->next, (double)(bystander->next_at - 1 - step) / world->state.globals.rate);
}

typedef struct Casting {
  KeelWorld *world;
  bool sound; // memory has not run out
} Casting;

static void enlist(void *context, uint32_t body) {
  Casting *casting = context;
  KeelWorld *world = casting->world;
  Predictor *predictor = predictor_of(world);
  State *state = &world->state;
  Bodies *bodies = &state->bodies;
  if (!body || bit_test(world->cast.items, body)) return;
  enlist(casting, state->spaces.space[bodies->links[body].space].carrier);
  casting->sound = casting->sound && RESERVE(&world->memory, predictor->bystanders, predictor->bystanders.count + 1);
  if (!casting->sound || !body_is_mobile(bodies, body)) return;
  Bystander bystander = {.body = {table_handle(&bodies->table, body)},
                         .benched = body_is_dynamic(bodies, body),
                         .guided = bit_test(bodies->guided, body),
                         .arrived = bit_test(bodies->arrived, body),
                         .present = kl_goal_now(state, body),
                         .destination = bodies->destination[body]};
  if (unpause(world, body)) bystander.present.asleep = false;
  bit_set(world->cast.items, body);
  PUSH(predictor->bystanders, bystander);
}

static void enlist_if_dynamic(void *context, uint32_t body) {
  if (body_is_dynamic(&((Casting *)context)->world->state.bodies, body)) enlist(context, body);
}

// Those from `first` on have just been enlisted. Moving one would wake what rests on it, so that is benched first.
static bool bring_on(Casting *casting, uint32_t first, uint64_t step) {
  KeelWorld *world = casting->world;
  Predictor *predictor = predictor_of(world);
  for (uint32_t i = first; i < predictor->bystanders.count; i++)
    if (!predictor->bystanders.items[i].benched)
      kl_visit_partners(&world->state, (uint32_t)predictor->bystanders.items[i].body.value, enlist_if_dynamic, casting);
  for (uint32_t i = first; i < predictor->bystanders.count; i++)
    if (predictor->bystanders.items[i].benched)
      kl_set_active(world, (uint32_t)predictor->bystanders.items[i].body.value, false);
  for (uint32_t i = first; i < predictor->bystanders.count; i++) {
    Bystander *bystander = &predictor->bystanders.items[i];
    if (bystander->benched) continue;
    Destination place = place_at(world, bystander, step);
    kl_jump_to(world, (uint32_t)bystander->body.value, &place);
  }
  return casting->sound;
}

static void enlist_around_charges(Casting *casting) {
  KeelWorld *world = casting->world;
  Nearby nearby;
  EACH_ITEM (charge, predictor_of(world)->charges) {
    uint32_t body = charge_row(world, charge);
    if (!body) continue;
    kl_visit_partners(&world->state, body, enlist, casting);
    casting->sound = casting->sound && kl_find_nearby(world, body, STAGE_MARGIN, STAGE_TIME, &nearby);
    for (uint32_t i = 0; casting->sound && i < nearby.count; i++) enlist(casting, nearby.nearest[i].body);
  }
}

bool kl_set_stage(KeelWorld *world, uint64_t step) {
  Predictor *predictor = predictor_of(world);
  world->cast.count = 0;
  if (!EXTEND(&world->memory, world->cast, words_for(world->state.bodies.table.census.rows))) return false;
  EACH_ITEM (charge, predictor->charges)
    if (charge_row(world, charge)) bit_set(world->cast.items, charge_row(world, charge));
  Casting casting = {world, true};
  enlist_around_charges(&casting);
  for (uint64_t at = step; at < predictor->now; at++) {
    const Tick *tick = tick_at(predictor, at);
    if (tick->stamp != at + 1) continue;
    EACH_ITEM (glimpse, tick->glimpses) enlist(&casting, body_row(world, glimpse->body));
  }
  return bring_on(&casting, 0, step);
}

bool kl_cue_stage(KeelWorld *world) {
  Predictor *predictor = predictor_of(world);
  uint64_t step = world->state.globals.steps;
  uint32_t known = predictor->bystanders.count;
  Casting casting = {world, EXTEND(&world->memory, world->cast, words_for(world->state.bodies.table.census.rows))};
  if (!casting.sound) return false;
  enlist_around_charges(&casting);
  if (!bring_on(&casting, known, step)) return false;
  EACH_ITEM (bystander, predictor->bystanders) {
    uint32_t body = body_row(world, bystander->body);
    if (!body || body_is_dynamic(&world->state.bodies, body)) continue;
    Destination place = place_at(world, bystander, step + 1);
    kl_guide(world, body, &place);
  }
  return kl_pause_others(world);
}

static void send_back(KeelWorld *world, uint32_t body, const Bystander *bystander) {
  Bodies *bodies = &world->state.bodies;
  // A whole replay has brought it here.
  if (!kl_is_at(&world->state, body, &bystander->present)) kl_jump_to(world, body, &bystander->present);
  bodies->destination[body] = bystander->destination;
  (bystander->guided ? bit_set : bit_clear)(bodies->guided, body);
  if (bystander->arrived) bit_set(bodies->arrived, body);
}

void kl_strike_stage(KeelWorld *world) {
  Predictor *predictor = predictor_of(world);
  kl_resume_others(world);
  EACH_ITEM (bystander, predictor->bystanders) {
    uint32_t body = body_row(world, bystander->body);
    if (body && bystander->benched) kl_set_active(world, body, true);
    if (body && !body_is_dynamic(&world->state.bodies, body)) send_back(world, body, bystander);
  }
  predictor->bystanders.count = 0;
}
