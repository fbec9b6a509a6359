// One step of a batch: small substeps with one pass over the contacts and joints in each (Macklin and others, "Small
// Steps in Physics Simulation"), between a warm start and a finish.
#include "solver/solve.h"

#include "solver/bundle.h"
#include "solver/joint.h"
#include "solver/tread.h"

enum { BODIES_PER_BLOCK = 128, FEW_BUNDLES = 64 / LANES, HUBS_PER_BLOCK = 16, FINISHES_AFTER_A_BLOW = 5 };

typedef void Pass(const Solve *solve, Span bundles, uint32_t substep);

static Pass *const passes[][ROW_KINDS] = {
    [WARMING] = {WIDE(kl_warm_start_contacts), WIDE(kl_warm_start_pivots), WIDE(kl_warm_start_linkages),
                 WIDE(kl_warm_start_treads)},
    [PUSHING] = {WIDE(kl_push_contacts), WIDE(kl_push_pivots), WIDE(kl_push_linkages), WIDE(kl_push_treads)},
    [FINISHING] = {WIDE(kl_finish_contacts), WIDE(kl_finish_pivots), WIDE(kl_finish_linkages), WIDE(kl_finish_treads)},
};

typedef struct Layout {
  uint64_t velocity, earlier, shift, rebased_shift, yield, bundles, pivots, linkages, treads, size;
} Layout;

static Layout lay_out(const Batch *batch) {
  uint64_t seats = body_seats(batch->body_count);
  Layout layout = {0};
  layout.earlier = layout.velocity + whole_lines(((uint64_t)batch->seat_count + batch->treads_end) * sizeof(Screw));
  layout.shift = layout.earlier + seats * sizeof(Screw);
  layout.rebased_shift = layout.shift + seats * sizeof(Screw);
  layout.yield = layout.rebased_shift + (batch->physical ? seats * sizeof(Screw) : 0);
  layout.bundles = layout.yield + whole_lines(seats * sizeof(Yield));
  layout.pivots = layout.bundles + (uint64_t)batch->bundle_lines * CACHE_LINE;
  layout.linkages = layout.pivots + whole_lines((batch->pivots_end - batch->bundle_count) * sizeof(Pivots));
  layout.treads = layout.linkages + whole_lines((batch->linkages_end - batch->pivots_end) * sizeof(Linkages));
  layout.size = layout.treads + whole_lines((batch->treads_end - batch->linkages_end) * sizeof(Treads));
  return layout;
}

uint64_t WIDE(kl_scratch_size)(const Batch *batch) { return lay_out(batch).size; }

static void clear_seat(const Solve *solve, uint32_t seat) {
  solve->velocity[seat] = solve->earlier[seat] = solve->shift[seat] = (Screw){0};
  solve->yield[seat] = (Yield){0};
}

// Each copy has its share of the mass, so the mean of their changes is the body's.
static void merge_copies(Screw *velocity, Hub hub) {
  Four linear = four_load(velocity[hub.seat].linear), angular = four_load(velocity[hub.seat].angular);
  Four linear_change = {0}, angular_change = {0};
  for (uint32_t copy = hub.copies.begin; copy < hub.copies.end; copy++) {
    linear_change += four_load(velocity[copy].linear) - linear;
    angular_change += four_load(velocity[copy].angular) - angular;
  }
  float share = 1.0f / (float)span_length(hub.copies);
  four_store(velocity[hub.seat].linear, linear + linear_change * share);
  four_store(velocity[hub.seat].angular, angular + angular_change * share);
}

// Bundles are set up in the same loop as their warm start, so by the thread that will solve them and while in its
// cache.
static void start_bundles(const Solve *solve, RowKind kind, Span bundles) {
  static void (*const prepare[ROW_KINDS])(const Solve *, Span) = {WIDE(kl_prepare_contacts), WIDE(kl_prepare_pivots),
                                                                  WIDE(kl_prepare_linkages), WIDE(kl_prepare_treads)};
  for (Span few; bundles.begin < bundles.end; bundles.begin = few.end) {
    few = (Span){bundles.begin, span_length(bundles) < FEW_BUNDLES ? bundles.end : bundles.begin + FEW_BUNDLES};
    prepare[kind](solve, few);
    passes[WARMING][kind](solve, few, 0);
  }
}

static void run_pass(const Solve *solve, Worker *worker, Phase phase, uint32_t substep) {
  const Batch *batch = solve->batch;
  for (uint32_t index = 0; index < batch->stage_count; index++) {
    const Stage *stage = &batch->stages[index];
    EACH_SHARE (span, worker, span_length(stage->bundles), stage->grain) {
      Span bundles = {stage->bundles.begin + span.begin, stage->bundles.begin + span.end};
      if (phase == WARMING)
        start_bundles(solve, stage->kind, bundles);
      else
        passes[phase][stage->kind](solve, bundles, substep);
    }
    EACH_SHARE (span, worker, span_length(stage->hubs), HUBS_PER_BLOCK)
      for (uint32_t i = span.begin; i < span.end; i++)
        merge_copies(solve->velocity, batch->hubs[stage->hubs.begin + i]);
  }
}

// A compound that lands flat does so on several manifolds, which after one pass would leave it sliding and spinning.
static void finish_struck(const Solve *solve, Worker *worker) {
  const Batch *batch = solve->batch;
  for (const Stage *stage = batch->stages; stage < batch->stages + batch->stage_count && stage->kind == CONTACT_ROWS;
       stage++)
    EACH_SHARE (span, worker, span_length(stage->bundles), stage->grain)
      WIDE(kl_finish_contacts)(solve, (Span){stage->bundles.begin + span.begin, stage->bundles.begin + span.end}, 0);
}

void WIDE(kl_solve)(State *state, Batch *batch, void *scratch, Worker *worker, Outcome *outcome) {
  Layout layout = lay_out(batch);
  char *base = scratch;
  Solve solve = {state,
                 batch,
                 outcome,
                 (void *)(base + layout.velocity),
                 (void *)(base + layout.earlier),
                 (void *)(base + layout.shift),
                 (void *)(base + layout.rebased_shift),
                 (void *)(base + layout.yield),
                 base + layout.bundles,
                 (void *)(base + layout.pivots),
                 (void *)(base + layout.linkages),
                 (void *)(base + layout.treads),
                 step_time(state),
                 step_time(state) / (float)batch->substeps,
                 &batch->struck};
  uint32_t seats = body_seats(batch->body_count);

  EACH_SHARE (span, worker, batch->body_count, BODIES_PER_BLOCK) {
    if (span.begin == 0) clear_seat(&solve, FIXED_SEAT);
    if (span.end == batch->body_count) clear_seat(&solve, seats - 1); // a spare one, or else about to be loaded
    WIDE(kl_load_bodies)(&solve, span);
    if (batch->physical) WIDE(kl_follow_courses)(&solve, span);
  }

  run_pass(&solve, worker, WARMING, 0);
  for (uint32_t substep = 0; substep < batch->substeps; substep++) {
    run_pass(&solve, worker, PUSHING, substep);
    EACH_SHARE (span, worker, seats / 2, BODIES_PER_BLOCK)
      WIDE(kl_advance_bodies)(&solve, span, substep + 1 == batch->substeps);
  }
  for (int i = 0; i < FINISHES_AFTER_A_BLOW && atomic_load_explicit(&batch->struck, memory_order_relaxed); i++)
    finish_struck(&solve, worker);
  run_pass(&solve, worker, FINISHING, batch->substeps);
  if (batch->physical) {
    EACH_SHARE (span, worker, batch->body_count, BODIES_PER_BLOCK) WIDE(kl_rebase_bodies)(&solve, span);
    solve.velocity = solve.earlier, solve.shift = solve.rebased_shift;
  }
  EACH_SHARE (span, worker, batch->body_count, BODIES_PER_BLOCK) WIDE(kl_store_bodies)(&solve, span);
}
