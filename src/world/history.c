// Keeping the poses of recent steps, and looking them up.
#include "world/history.h"

#include "frames/interior.h"
#include "frames/pose.h"
#include "world/check.h"

// Queries search the present trees, widened by how far bodies have gone. One that goes farther in a step than this
// would widen them too much, and is tried by itself.
static const float LONGEST_STRIDE = 0.25f; // m
static const float JUMP = 1e-3f;           // m

static Stance stance_now(const State *state, uint32_t body) {
  const Bodies *bodies = &state->bodies;
  return (Stance){kl_body_pose(bodies, body, 1), body_is(bodies, body, BODY_ACTIVE)
                                                     ? table_handle(&state->spaces.table, bodies->links[body].space)
                                                     : ABSENT};
}

// The lists have room.
static void note_body(KeelWorld *world, Moves *moves, uint32_t body) {
  const State *state = &world->state;
  History *history = history_of(world);
  Trace *trace = &history->traces.items[body];
  uint64_t handle = table_handle(&state->bodies.table, body), step = state->globals.steps;
  if (!table_has(&state->bodies.table, body)) return;
  Stance now = stance_now(state, body), left = trace->last;
  if (trace->handle != handle) {
    *trace = (Trace){handle, step, .last = now};
    return;
  }
  float radius =
      whole_radius(state, body, frame_reach(state, body)) + length(state->bodies.extent[body].center_of_mass);
  float stride = length(pos_between(left.pose.position, now.pose.position)) +
                 chord(left.pose.rotation, now.pose.rotation) * radius;
  if (stride == 0 && left.frame == now.frame) return;
  bool jumped = bit_test(history->placed.items, body) && left.frame == now.frame &&
                length(pos_between(left.pose.position, kl_body_pose(&state->bodies, body, 0).position)) > JUMP;
  PUSH(moves->list, (Move){left, trace->moved_step, trace->moved, jumped});
  trace->last = now, trace->moved_step = step, trace->moved = moves->list.count - 1;
  if (stride <= LONGEST_STRIDE && left.frame == now.frame) {
    moves->stride = maximum(moves->stride, stride);
  } else {
    trace->outlying_step = step;
    bit_set(history->outliers.items, body);
  }
}

static bool keep_up(KeelWorld *world) {
  History *history = history_of(world);
  uint32_t rows = world->state.bodies.table.census.rows;
  return EXTEND(&world->memory, history->traces, rows) && EXTEND(&world->memory, history->placed, words_for(rows)) &&
         EXTEND(&world->memory, history->outliers, words_for(rows));
}

static bool begin_anew(KeelWorld *world) {
  History *history = history_of(world);
  history->traces.count = history->placed.count = history->outliers.count = 0;
  history->whole = keep_up(world);
  for (uint32_t body = 1; history->whole && body < history->traces.count; body++)
    note_body(world, history->steps.items, body);
  history->oldest = history->newest = world->state.globals.steps;
  return history->whole;
}

static void before_step(KeelWorld *world) {
  History *history = history_of(world);
  history->whole = history->whole && history->newest == world->state.globals.steps && keep_up(world);
  for (uint32_t word = 0; history->whole && word < history->placed.count; word++)
    history->placed.items[word] |= world->state.bodies.unplaced[word];
}

// The step has been taken, so without memory it is the history that gives way.
static void after_step(KeelWorld *world) {
  History *history = history_of(world);
  uint32_t rows = history->traces.count;
  Moves *moves = &history->steps.items[world->state.globals.steps % history->steps.count];
  if (!history->whole ||
      !REFILL(&world->memory, moves->list, world->plan.awake.count + bits_count(history->placed.items, rows))) {
    begin_anew(world);
    return;
  }
  moves->stride = 0;
  for (uint32_t i = 0; i < world->plan.awake.count; i++)
    note_body(world, moves, (uint32_t)world->plan.awake.items[i].value);
  EACH_BIT (body, history->placed.items, rows) {
    note_body(world, moves, body);
    bit_clear(history->placed.items, body);
  }
  if (++history->newest - history->oldest > history->steps.count) history->oldest++;
  EACH_BIT (body, history->outliers.items, rows)
    if (history->traces.items[body].outlying_step <= history->oldest) bit_clear(history->outliers.items, body);
}

static void forget(KeelWorld *world) { history_of(world)->whole = false; }

static void destroy(KeelWorld *world) {
  History *history = history_of(world);
  for (uint32_t i = 0; i < history->steps.count; i++) RELEASE(&world->memory, history->steps.items[i].list);
  RELEASE(&world->memory, history->steps);
  RELEASE(&world->memory, history->traces);
  RELEASE(&world->memory, history->placed);
  RELEASE(&world->memory, history->outliers);
  kl_release(&world->memory, history, sizeof *history);
  world->watchers[HISTORIAN] = NULL;
}

KeelStatus keel_world_keep_history(KeelWorld *world, uint32_t steps) {
  USE_OUR_FLOAT_MODE;
  TRY(check_not_replaying(world));
  TRY(kl_check_range(&world->error, "steps", steps, 0, KEEL_MAX_HISTORY));
  Watcher *old = world->watchers[HISTORIAN];
  History *history = steps ? kl_allocate(&world->memory, sizeof *history) : NULL;
  bool made = !steps;
  if (history) {
    *history = (History){.watcher = {before_step, after_step, destroy, .restored = forget}};
    world->watchers[HISTORIAN] = &history->watcher;
    made = EXTEND(&world->memory, history->steps, steps) && begin_anew(world);
    if (!made) destroy(world);
  }
  world->watchers[HISTORIAN] = old;
  if (!made) return kl_fail(&world->error, KEEL_OUT_OF_MEMORY, "out of memory for a history");
  if (old) destroy(world);
  world->watchers[HISTORIAN] = history ? &history->watcher : NULL;
  return KEEL_OK;
}

uint32_t keel_world_history_length(const KeelWorld *world) {
  const History *history = world ? history_of(world) : NULL;
  if (!history || !history->whole || history->newest != world->state.globals.steps) return 0;
  return (uint32_t)(history->newest - history->oldest);
}

KeelStatus kl_find_past(const KeelWorld *world, KeelError *error, double steps_ago, Past *past) {
  uint32_t length = keel_world_history_length(world);
  if (!(steps_ago > 0 && steps_ago <= length)) {
    kl_fail(error, KEEL_INVALID_ARGUMENT,
            "steps_ago is %g, but the world has a history of %u steps: see keel_world_keep_history", steps_ago, length);
    return KEEL_INVALID_ARGUMENT;
  }
  uint32_t whole = (uint32_t)steps_ago;
  *past = (Past){world, history_of(world)->newest - whole, (float)(steps_ago - whole)};
  return KEEL_OK;
}

// The move that a body made in the step that reached `step`, or null; and how it then stood.
static const Move *look_back(const History *history, const Trace *trace, uint64_t step, Stance *stance) {
  *stance = trace->last;
  uint32_t index = trace->moved;
  for (uint64_t at = trace->moved_step; at >= step && at > history->oldest;) {
    const Move *move = &history->steps.items[at % history->steps.count].list.items[index];
    if (at == step) return move;
    *stance = move->left;
    at = move->earlier_step, index = move->earlier;
  }
  return NULL;
}

static bool find_frame(const State *state, uint64_t frame, uint32_t *space) {
  *space = table_find(&state->spaces.table, frame);
  return *space || !frame;
}

bool kl_pose_then(const Past *past, uint32_t body, uint32_t *space, KeelPose *pose) {
  const State *state = &past->world->state;
  const History *history = history_of(past->world);
  if (body >= history->traces.count) return false;
  const Trace *trace = &history->traces.items[body];
  if (trace->handle != table_handle(&state->bodies.table, body) || trace->born + (past->back > 0) > past->step)
    return false;
  Stance stance;
  const Move *move = look_back(history, trace, past->step, &stance);
  if (!find_frame(state, stance.frame, space)) return false;
  *pose = stance.pose;
  if (!move || past->back == 0 || move->jumped) return true;
  KeelPose left = move->left.pose;
  Past before = {past->world, past->step - 1, 0};
  uint32_t other;
  if (move->left.frame != stance.frame &&
      !(find_frame(state, move->left.frame, &other) && kl_leave_then(&before, other, &left) &&
        kl_enter_then(&before, *space, &left)))
    return true;
  *pose = kl_pose_toward(*pose, left, past->back);
  return true;
}

static bool convert_then(const Past *past, uint32_t space, KeelPose *pose, bool entering, uint32_t depth) {
  if (space == ROOT_SPACE) return true;
  uint32_t outer;
  KeelPose frame;
  if (depth > KEEL_MAX_FRAME_DEPTH ||
      !kl_pose_then(past, past->world->state.spaces.space[space].carrier, &outer, &frame))
    return false;
  if (!entering) *pose = pose_leave(frame, *pose);
  if (!convert_then(past, outer, pose, entering, depth + 1)) return false;
  if (entering) *pose = pose_enter(frame, *pose);
  return true;
}

bool kl_leave_then(const Past *past, uint32_t space, KeelPose *pose) {
  return convert_then(past, space, pose, false, 1);
}
bool kl_enter_then(const Past *past, uint32_t space, KeelPose *pose) {
  return convert_then(past, space, pose, true, 1);
}

KeelStatus keel_body_get_past_pose(const KeelWorld *world, KeelBody handle, double steps_ago, KeelFrame frame,
                                   KeelPose *pose) {
  USE_OUR_FLOAT_MODE;
  uint32_t body, space, wanted;
  Past past;
  TRY(read_body(world, handle, pose, &body));
  TRY(read_space(world, NULL, frame, &wanted));
  TRY(kl_find_past(world, NULL, steps_ago, &past));
  KeelPose found;
  if (!kl_pose_then(&past, body, &space, &found) ||
      (space != wanted && !(kl_leave_then(&past, space, &found) && kl_enter_then(&past, wanted, &found))))
    return KEEL_MISSING;
  *pose = found;
  return KEEL_OK;
}
