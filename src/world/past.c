// Searching the world as it was some steps ago.
//
// No tree of the past is kept. The present ones are searched with a probe that is wider by as far as bodies have since
// gone, and the few that have gone much farther are each tried.
#include "frames/pose.h"
#include "geometry/probe.h"
#include "world/history.h"

typedef struct Quest {
  const Past *past;
  const History *history;
  Inquiry *inquiry;
  Manner manner;
  Quat *turn;
  uint32_t space; // the probe as it was given
  KeelPos direction;
  Quat rotation;
  uint64_t since; // a body has to be tried by itself if it was an outlier after this step count
  float stray;
  KeelPose nearest; // the probe as it met the nearest find
} Quest;

// A view is the probe's position in some space, and the turn from the axes that it was given in.
static void aim(const Quest *quest, uint32_t body, KeelPose view) {
  Inquiry *inquiry = quest->inquiry;
  inquiry->space = inquiry->state->bodies.links[body].space;
  inquiry->position = view.position;
  inquiry->direction = pos_rotate(view.rotation, quest->direction);
  inquiry->rotation = compose(view.rotation, quest->rotation);
  *quest->turn = view.rotation;
}

static bool is_outlier(const Quest *quest, uint32_t body) {
  return body < quest->history->traces.count && (quest->history->traces.items[body].outlying_step > quest->since ||
                                                 bit_test(quest->inquiry->state->bodies.unplaced, body));
}

static void search_space(Quest *quest, uint32_t space, KeelPose view, uint32_t came_by);

static void meet(Quest *quest, uint32_t body, KeelPose then, KeelPose view) {
  Inquiry *inquiry = quest->inquiry;
  const State *state = inquiry->state;
  KeelPose inside = pose_enter(then, view), moved = pose_leave(kl_body_pose(&state->bodies, body, 1), inside);
  uint32_t nearest = inquiry->nearest.shape;
  aim(quest, body, moved);
  kl_inquire_body(inquiry, quest->manner, body);
  if (inquiry->nearest.shape != nearest) quest->nearest = moved;
  if (state->bodies.links[body].carried)
    search_space(quest, state->bodies.links[body].carried, inside, hull_of(state, body));
}

static void search_space(Quest *quest, uint32_t space, KeelPose view, uint32_t came_by) {
  const Inquiry *inquiry = quest->inquiry;
  const Grove *grove = &inquiry->state->spaces.grove[space];
  Vec3 half =
      quest->manner == RAY ? zero3() : probe_extents(&inquiry->probe, axes_of(compose(view.rotation, quest->rotation)));
  Walk walk;
  walk_start(&walk, gait_of(quest->manner), inquiry->forest, grove->root, pos_between(grove->origin, view.position),
             add(half, uniform(quest->stray)), pos_narrow(pos_rotate(view.rotation, quest->direction)));
  for (uint32_t body; (body = walk_next(&walk, maximum(widened((float)inquiry->limit), 0)));) {
    uint32_t its_space;
    KeelPose then;
    if (body != came_by && !is_outlier(quest, body) && kl_pose_then(quest->past, body, &its_space, &then) &&
        its_space == space)
      meet(quest, body, then, view);
  }
}

// The carriers around the probe are met from within, as their hulls.
static void search_outward(Quest *quest, KeelPose view, uint32_t around[KEEL_MAX_FRAME_DEPTH + 1]) {
  uint32_t space = quest->space;
  search_space(quest, space, view, 0);
  for (int depth = 0; space != ROOT_SPACE && depth < KEEL_MAX_FRAME_DEPTH; depth++) {
    KeelPose frame;
    around[depth] = quest->inquiry->state->spaces.space[space].carrier;
    if (!kl_pose_then(quest->past, around[depth], &space, &frame)) return;
    search_space(quest, space, view = pose_leave(frame, view), around[depth]);
  }
}

static void try_outlier(Quest *quest, uint32_t body, KeelPose view, const uint32_t *around) {
  const Bodies *bodies = &quest->inquiry->state->bodies;
  uint32_t space;
  KeelPose then;
  while (*around && *around != body_behind(quest->inquiry->state, body)) around++;
  if ((*around != 0) != body_is(bodies, body, BODY_HULL) || !is_outlier(quest, body) ||
      !body_is(bodies, body, BODY_ACTIVE) || !kl_pose_then(quest->past, body, &space, &then))
    return;
  if (space == quest->space ||
      (kl_leave_then(quest->past, quest->space, &view) && kl_enter_then(quest->past, space, &view)))
    meet(quest, body, then, view);
}

void kl_inquire_past(const Past *past, Inquiry *inquiry, Manner manner, Quat *turn) {
  const History *history = history_of(past->world);
  Quest quest = {past,
                 history,
                 inquiry,
                 manner,
                 turn,
                 inquiry->space,
                 manner_moves(manner) ? inquiry->direction : (KeelPos){0},
                 manner == RAY ? identity() : inquiry->rotation,
                 .since = past->step - (past->back > 0)};
  // What pokes out of a frame has gone its carrier's way as well as its own.
  for (uint64_t step = quest.since + 1; step <= history->newest; step++)
    quest.stray += 2 * history->steps.items[step % history->steps.count].stride;
  KeelPose view = {inquiry->position, identity()};
  uint32_t around[KEEL_MAX_FRAME_DEPTH + 1] = {0};
  inquiry->nearest.shape = 0;
  search_outward(&quest, view, around);
  for (uint32_t word = 0; word < history->outliers.count; word++)
    for (uint64_t bits = history->outliers.items[word] | inquiry->state->bodies.unplaced[word]; bits; bits &= bits - 1)
      try_outlier(&quest, 64 * word + (uint32_t)__builtin_ctzll(bits), view, around);
  if (inquiry->nearest.shape) aim(&quest, inquiry->nearest.body, quest.nearest);
}
