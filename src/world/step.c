// The step, as a list of stages.
//
// Nothing moves until all the memory that the step needs is in hand, and what comes before that can be repeated.
#include "base/system.h"
#include "fields/influence.h"
#include "frames/interior.h"
#include "frames/sample.h"
#include "world/influences.h"
#include "world/joint.h"
#include "world/riders.h"
#include "world/roles.h"
#include "world/wheels.h"

enum { BODIES_PER_WORKER = 100, EFFORT_PER_WORKER = 1200, FEW_PAIRS = 1024 };

static void stop_arrivals(KeelWorld *world) {
  Bodies *bodies = &world->state.bodies;
  EACH_BIT (body, bodies->arrived, bodies->table.census.rows) {
    bit_clear(bodies->arrived, body);
    kl_jolt_frame(world, body, pos_scale(bodies->velocity[body], -1), negate(bodies->attitude[body].spin));
    bodies->velocity[body] = (KeelPos){0};
    bodies->attitude[body].spin = zero3();
  }
}

// Sleepers that wait to have their fields checked, a set of lanes at a time.
typedef struct Rounds {
  KeelWorld *world;
  uint32_t sleepers[MOST_LANES], count;
} Rounds;

static void wake_disturbed(Rounds *rounds) {
  KeelWorld *world = rounds->world;
  uint32_t lanes = world->kernels->find_disturbed(&world->state, rounds->sleepers, rounds->count);
  for (; lanes; lanes &= lanes - 1) kl_wake(&world->state, &world->plan, rounds->sleepers[__builtin_ctz(lanes)]);
  rounds->count = 0;
}

INLINE void check_sleeper(void *context, uint32_t body) {
  Rounds *rounds = context;
  KeelWorld *world = rounds->world;
  State *state = &world->state;
  const Bodies *bodies = &state->bodies;
  stamp_body(state, body);
  if (senses_are_used(&state->senses)) {
    if (kl_sense_asleep(state, &world->atlas, body)) kl_wake(state, &world->plan, body);
    outdate_ballast(state, bodies->links[body].space);
  }
  if (body_is_awake(bodies, body) || !body_is_dynamic(bodies, body) || !body_is_mobile(bodies, body)) return;
  rounds->sleepers[rounds->count++] = body;
  if (rounds->count == world->kernels->gauge.lanes) wake_disturbed(rounds);
}

static void wake_in_stirred_spaces(KeelWorld *world) {
  State *state = &world->state;
  Rounds rounds = {.world = world};
  if (world->replaying) {
    EACH_BIT (body, world->cast.items, state->bodies.table.census.rows)
      if (!sits_out(world, body) && state->spaces.stirred[state->bodies.links[body].space])
        check_sleeper(&rounds, body);
  } else {
    kl_visit_passed_sleepers(&world->atlas, state, check_sleeper, &rounds);
  }
  for (uint32_t space = 0; !world->replaying && space < state->spaces.table.census.rows; space++) {
    if (!state->spaces.stirred[space]) continue;
    state->spaces.stirred[space] = false;
    EACH_MEMBER (body, state, space) check_sleeper(&rounds, body);
  }
  if (rounds.count) wake_disturbed(&rounds);
}

static void forecast_job(void *data, Worker *worker) {
  KeelWorld *world = data;
  EACH_WORDS (words, worker, world->state.bodies.table.census.rows) world->kernels->forecast(&world->state, words);
}

typedef struct Collision {
  KeelWorld *world;
  _Atomic uint64_t effort;
  _Atomic bool outgrown;
} Collision;

static void collide_job(void *data, Worker *worker) {
  Collision *collision = data;
  KeelWorld *world = collision->world;
  EACH_WORDS (words, worker, world->state.contacts.table.census.rows) {
    Tidings tidings = world->kernels->collide(&world->state, words);
    atomic_fetch_add_explicit(&collision->effort, tidings.effort, memory_order_relaxed);
    if (tidings.outgrown) atomic_store_explicit(&collision->outgrown, true, memory_order_relaxed);
  }
}

static KeelStatus out_of_memory(KeelWorld *world) {
  return kl_fail(&world->error, KEEL_OUT_OF_MEMORY, "out of memory for the step, which was not taken");
}

static KeelStatus forecast(KeelWorld *world) {
  kl_stamp_active(&world->state);
  stop_arrivals(world);
  if (!kl_ready_influences(world)) return out_of_memory(world);
  kl_ready_joints(world);
  kl_ready_physical_frames(world);
  kl_ready_riders(world);
  wake_in_stirred_spaces(world);
  // Here and below, the last step's counts stand in for this one's in choosing how many threads to wake.
  kl_team_run(&world->team, team_workers(&world->team, world->profile.awake_bodies, BODIES_PER_WORKER), forecast_job,
              world);
  return KEEL_OK;
}

// Acts on what the search at the borders of frames has found.
static void tend_borders(KeelWorld *world) {
  State *state = &world->state;
  Bodies *bodies = &state->bodies;
  if (!state->spaces.table.census.live) return;
  for (uint32_t word = 0; word < words_for(bodies->table.census.rows); word++) {
    bodies->bordering[word] &= ~bodies->marked[word];
    bodies->marked[word] = 0;
  }
  EACH_BIT (body, bodies->engulfed, bodies->table.census.rows) kl_wake(state, &world->plan, body);
  for (uint32_t i = 0; i < world->broad.unplaced.count; i++) {
    uint32_t space = bodies->links[world->broad.unplaced.items[i]].space;
    if (space != ROOT_SPACE && !state->spaces.interior[space].patience--) kl_measure_reach(state, space);
  }
}

static KeelStatus make_pairs(KeelWorld *world) {
  if (!kl_broad_update(&world->broad, &world->state, workplace_of(world), world->kernels->sieves))
    return out_of_memory(world);
  kl_find_jams(&world->state, &world->broad);
  return kl_create_contacts(world);
}

static KeelStatus find_pairs(KeelWorld *world) {
  Bodies *bodies = &world->state.bodies;
  KeelStatus status = make_pairs(world);
  if (status != KEEL_OK) {
    // Whatever is called next would take the marks of the search at borders for its own.
    memset(bodies->marked, 0, words_for(bodies->table.census.rows) * sizeof *bodies->marked);
    return status;
  }
  EACH_BIT (body, bodies->unplaced, bodies->table.census.rows) {
    bit_clear(bodies->unplaced, body);
    body_set_flag(bodies, body, BODY_FRESH, false);
  }
  tend_borders(world);
  return KEEL_OK;
}

static KeelStatus collide(KeelWorld *world) {
  kl_stamp_active(&world->state);
  uint32_t new_pairs = world->broad.new_pairs.count;
  // A list of all the pairs of a new level is not needed again.
  if (2 * new_pairs > world->state.contacts.table.census.live + FEW_PAIRS)
    RELEASE(&world->memory, world->broad.new_pairs);
  uint32_t room = kl_reserve_beginnings(world);
  if (!room) return out_of_memory(world);
  Collision collision = {.world = world};
  kl_team_run(&world->team,
              team_workers(&world->team, world->narrow_effort + 8 * (uint64_t)new_pairs, EFFORT_PER_WORKER),
              collide_job, &collision);
  world->narrow_effort = collision.effort;
  if (collision.outgrown) world->plan.valid = false;
  kl_apply_contact_changes(world, room);
  kl_run_vehicles(world);
  world->collided = true;
  return KEEL_OK;
}

static KeelStatus plan(KeelWorld *world) {
  // A step that ran out of memory resumes here, perhaps after a trim, and the sweep of strays will need the trees.
  if (!world->broad.built && !kl_broad_refresh(&world->broad, &world->state, &world->memory, NULL, 0))
    return out_of_memory(world);
  if (!world->plan.valid) kl_wake_bearers(&world->state, &world->plan);
  if (senses_are_used(&world->state.senses) && !world->atlas.built &&
      !kl_atlas_update(&world->atlas, &world->state, &world->memory))
    return out_of_memory(world);
  if (!kl_plan_update(&world->plan, &world->state, workplace_of(world), &world->kernels->gauge) ||
      !kl_reserve_scratch(world) || !REFILL(&world->memory, world->breaks, world->plan.fragile_joints) ||
      !kl_reserve_events(world) || !kl_reserve_role_events(world))
    return out_of_memory(world);
  world->profile.awake_bodies = world->plan.awake.count;
  world->profile.contacts = world->plan.contacts;
  world->profile.islands = world->plan.islands.count;
  return KEEL_OK;
}

static KeelStatus set_aside_diverged(KeelWorld *world) {
  Bodies *bodies = &world->state.bodies;
  uint32_t count = 0, first = 0;
  for (uint32_t i = 0; i < world->plan.awake.count; i++) {
    uint32_t body = (uint32_t)world->plan.awake.items[i].value;
    if (bodies->attitude[body].rest_time != DIVERGED) continue;
    if (!count++) first = body;
    bodies->attitude[body].rest_time = 0;
    bodies->velocity[body] = (KeelPos){0};
    bodies->field[body] = (Field){0};
    kl_set_active(world, body, false);
  }
  return kl_fail(
      &world->error, KEEL_DIVERGED,
      "the body with id %llu passed the limits on position, speed or spin, and was made inactive (%u in all)",
      (unsigned long long)bodies->identity[first].id, count);
}

static KeelStatus solve(KeelWorld *world) {
  Outcome outcome = {0};
  kl_stamp_active(&world->state);
  kl_relieve_crushed(&world->plan, &world->state);
  kl_ease_jams(world);
  kl_start_riders(world);
  kl_press_on_pools(world);
  kl_lade_carriers(world);
  kl_note_crushed(&world->plan, &world->state);
  kl_solve_batches(world, &outcome);
  kl_restrain_crushed(&world->plan, &world->state);
  kl_unlade_carriers(world);
  if (outcome.hardness_changed) world->plan.valid = false;
  Bodies *bodies = &world->state.bodies;
  for (uint32_t i = world->plan.dynamic_bodies; i < world->plan.bodies.count; i++) {
    uint32_t body = world->plan.bodies.items[i];
    if (body_is(bodies, body, BODY_TARGETED)) bit_set(bodies->arrived, body);
    body_set_flag(bodies, body, BODY_TARGETED, false);
  }
  if (outcome.strayed) kl_sweep_strays(world);
  kl_finish_influences(&world->state);
  kl_finish_riders(world);
  kl_free_buried(world);
  if (!world->replaying) {
    kl_gather_contact_events(world);
    kl_gather_fluid_events(world);
  }
  if (outcome.joint_broke) kl_break_joints(world);
  world->state.globals.steps++;
  world->collided = false;
  world->stepped = true;
  return outcome.diverged ? set_aside_diverged(world) : KEEL_OK;
}

static KeelStatus cross_bodies(KeelWorld *world) {
  kl_land_copies(world);
  kl_cross_bodies(world);
  return KEEL_OK;
}

static KeelStatus sleep_islands(KeelWorld *world) {
  kl_atlas_note_woken(&world->atlas, &world->state);
  if (world->state.globals.sleep_allowed) kl_sleep_resting(&world->state, &world->plan, kl_note_momentum);
  kl_hand_over_momentum(world);
  if (world->replaying) return KEEL_OK;
  kl_gather_sleep_events(world);
  kl_gather_role_events(world);
  return KEEL_OK;
}

static KeelStatus sample_frames(KeelWorld *world) {
  kl_frames_sample(&world->state);
  kl_follow_centers(world);
  return KEEL_OK;
}

static KeelStatus (*const stages[KEEL_STAGE_COUNT])(KeelWorld *) = {
    [KEEL_STAGE_FORECAST] = forecast,   [KEEL_STAGE_PAIRS] = find_pairs,     [KEEL_STAGE_CONTACTS] = collide,
    [KEEL_STAGE_ISLANDS] = plan,        [KEEL_STAGE_SOLVE] = solve,          [KEEL_STAGE_CROSSINGS] = cross_bodies,
    [KEEL_STAGE_SLEEP] = sleep_islands, [KEEL_STAGE_FRAMES] = sample_frames,
};

KeelStatus kl_step(KeelWorld *world) {
  world->stepped = false;
  kl_clear_events(&world->events);
  world->readers.moved = true;
  outdate_queries(world);
  KeelStatus result = KEEL_OK;
  double before = kl_milliseconds();
  for (KeelStage stage = world->collided ? KEEL_STAGE_ISLANDS : KEEL_STAGE_FORECAST; stage < KEEL_STAGE_COUNT;
       stage++) {
    KeelStatus status = stages[stage](world);
    if (status != KEEL_OK && status != KEEL_DIVERGED) return status;
    if (status != KEEL_OK) result = status;
    double after = kl_milliseconds();
    world->profile.stage_ms[stage] = after - before;
    before = after;
  }
  return result;
}

KeelStatus keel_world_step(KeelWorld *world) {
  TRY(check_not_replaying(world));
  USE_OUR_FLOAT_MODE;
  Watcher **watchers = world->watchers;
  for (int kind = 0; kind < WATCHER_KINDS && !world->collided; kind++)
    if (watchers[kind] && watchers[kind]->before_step) watchers[kind]->before_step(world);
  KeelStatus status = kl_step(world);
  for (int kind = 0; kind < WATCHER_KINDS && world->stepped; kind++)
    if (watchers[kind] && watchers[kind]->after_step) watchers[kind]->after_step(world);
  return status;
}
