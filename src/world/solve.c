// Dealing the plan's batches out to threads.
//
// Most batches go whole to one thread, which needs no barrier. One that would keep the others waiting is solved by all
// together, colour by colour. The results are the same either way.
#include "fields/influence.h"
#include "frames/course.h"
#include "world/world.h"

enum {
  LOAD_PER_WORKER = 100, // in bodies plus rows
  FIELDS_PER_BLOCK = 128,
  FRAMES_PER_BLOCK = 32,
  BRIDGES_PER_BLOCK = 64,
};

typedef struct Deal {
  KeelWorld *world;
  Outcome *outcome;
  uint32_t workers;
  uint64_t lone_size; // of each worker's scratch
  uint64_t size;      // of all the scratch
} Deal;

static const Kernels *kernels_for(const KeelWorld *world, const Batch *batch) {
  return batch->narrow ? (const Kernels *)world->kernels->gauge.narrower : world->kernels;
}

static Deal make_deal(KeelWorld *world) {
  const Plan *plan = &world->plan;
  uint64_t load = plan->bodies.count + plan->rows.count;
  Deal deal = {.world = world, .workers = team_workers(&world->team, load, LOAD_PER_WORKER)};
  uint32_t wanted = 0;
  for (uint32_t i = 0; i < plan->batches.count; i++) {
    const Batch *batch = &plan->batches.items[i];
    uint64_t size = kernels_for(world, batch)->scratch_size(batch);
    uint64_t *largest = batch->sharers > 1 ? &deal.size : &deal.lone_size;
    if (size > *largest) *largest = size;
    wanted += batch->sharers;
  }
  if (deal.workers > wanted) deal.workers = wanted ? wanted : 1;
  if (deal.size < deal.workers * deal.lone_size) deal.size = deal.workers * deal.lone_size;
  return deal;
}

bool kl_reserve_scratch(KeelWorld *world) {
  return kl_take_scratch(&world->memory, &world->scratch, make_deal(world).size);
}

static void solve_batch(const Deal *deal, uint32_t index, void *scratch, Worker *worker) {
  KeelWorld *world = deal->world;
  Batch *batch = &world->plan.batches.items[index];
  State *state = &world->state;
  bool dynamic = index < world->plan.dynamic_batches, sensing = senses_are_used(&state->senses);
  bool jointed = batch->linkages_end > batch->bundle_count;
  EACH_TASK (once, worker, jointed) kl_note_whirls(&world->plan, state, index);
  if (dynamic || sensing) {
    EACH_SHARE (span, worker, batch->body_count, FIELDS_PER_BLOCK) {
      const uint32_t *bodies = batch->bodies + span.begin;
      if (sensing) kl_sense_surroundings(state, &world->atlas, bodies, span_length(span), batch->substeps);
      if (dynamic) world->kernels->apply_fields(state, bodies, span_length(span));
      if (dynamic && sensing) world->kernels->float_bodies(state, bodies, span_length(span));
    }
  }
  kernels_for(world, batch)->solve(&world->state, batch, scratch, worker, deal->outcome);
  EACH_TASK (once, worker, jointed) kl_restrain_whirls(&world->plan, state, index);
}

static void solve_range(const Deal *deal, Span batches, Worker *worker) {
  KeelWorld *world = deal->world;
  const Batch *all = world->plan.batches.items;
  for (uint32_t i = batches.begin; i < batches.end; i++) {
    if (all[i].sharers == 1) continue;
    worker->sharers = all[i].sharers;
    solve_batch(deal, i, world->scratch.items, worker);
  }
  worker->sharers = worker->team_size;
  EACH_TASK (task, worker, span_length(batches)) {
    if (all[batches.begin + task].sharers > 1) continue;
    Worker alone = lone_worker();
    solve_batch(deal, batches.begin + task, world->scratch.items + worker->index * deal->lone_size / sizeof(Line),
                &alone);
  }
}

// Contacts read the velocities of kinematic bodies, so those move last.
static void solve_job(void *data, Worker *worker) {
  const Deal *deal = data;
  const Plan *plan = &deal->world->plan;
  State *state = &deal->world->state;
  EACH_SHARE (span, worker, plan->frames.count, FRAMES_PER_BLOCK)
    for (uint32_t i = span.begin; i < span.end; i++) kl_set_course(state, plan->frames.items[i]);
  EACH_SHARE (span, worker, plan->bridges.count - 1, BRIDGES_PER_BLOCK)
    for (uint32_t i = span.begin; i < span.end; i++) kl_lay_bridge(state, &plan->bridges.items[1 + i]);
  solve_range(deal, (Span){0, plan->dynamic_batches}, worker);
  solve_range(deal, (Span){plan->dynamic_batches, plan->batches.count}, worker);
}

void kl_solve_batches(KeelWorld *world, Outcome *outcome) {
  Deal deal = make_deal(world);
  deal.outcome = outcome;
  for (uint32_t i = 0; i < world->plan.batches.count; i++) atomic_init(&world->plan.batches.items[i].struck, false);
  kl_team_run(&world->team, deal.workers, solve_job, &deal);
}
