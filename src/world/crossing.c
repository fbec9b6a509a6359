// Bodies crossing from one space to another, by themselves at the end of a step or when told to.
#include "collision/proxy.h"
#include "frames/interior.h"
#include "frames/pose.h"
#include "world/joint.h"
#include "world/riders.h"

#include <string.h>

enum { BODIES_PER_BLOCK = 256 };

static Pending turn_pending(Pending pending, Quat turn) {
  return (Pending){snap3(rotate(turn, pending.sudden_velocity)), snap3(rotate(turn, pending.sudden_spin)),
                   snap3(rotate(turn, pending.spread_velocity)), snap3(rotate(turn, pending.spread_spin)), pending.any};
}

static void turn_senses(Senses *senses, uint32_t body, Quat turn) {
  if (!sense_row(senses, body)) return;
  senses->gravity[body].acting = snap3(rotate(turn, senses->gravity[body].acting));
  senses->immersion[body].flow = snap3(rotate(turn, senses->immersion[body].flow));
}

static KeelPose snap_pose(KeelPose pose) {
  return (KeelPose){pos_snap(pose.position), snap4(normalize(pose.rotation))};
}

void kl_rehome_contents(KeelWorld *world, uint32_t carrier) {
  State *state = &world->state;
  uint32_t space = state->bodies.links[carrier].carried;
  if (!space) return;
  bit_set(state->spaces.lively, space);
  EACH_MEMBER (member, state, space) {
    if (state->globals.spanning_contacts) kl_rehome_contacts(world, member, space);
    kl_rehome_joints(world, member);
    kl_wake_wheel_partners(state, &world->plan, member, true);
    kl_rehome_contents(world, member);
  }
}

void kl_move_to_space(KeelWorld *world, uint32_t body, uint32_t space) {
  State *state = &world->state;
  Bodies *bodies = &state->bodies;
  uint32_t before = bodies->links[body].space;
  Motion after = motion_seen(state, body, space);
  Quat turn = kl_rotation_between(state, before, space);
  KeelPose earlier =
      pose_enter(kl_space_pose(state, space, 0), pose_leave(kl_space_pose(state, before, 0), bodies->earlier[body]));
  kl_broad_remove(&world->broad, state, body);
  outdate_ballast(state, before);
  kl_unlink_member(state, body);
  kl_link_member(state, body, space);
  world->plan.valid = false;

  KeelPose pose = snap_pose((KeelPose){after.position, after.rotation});
  bodies->center[body] = pose.position;
  bodies->attitude[body].rotation = pose.rotation;
  bodies->velocity[body] = after.velocity;
  bodies->attitude[body].spin = after.spin;
  bodies->pending[body] = turn_pending(bodies->pending[body], turn);
  bodies->field[body] = (Field){.acceleration = snap3(rotate(turn, bodies->field[body].acceleration))};
  turn_senses(&state->senses, body, turn);
  kl_follow_space(state, body);
  kl_move_rider(state, body, turn);
  kl_rehome_contacts(world, body, before);
  kl_rehome_joints(world, body);
  kl_admit_body(world, body);
  if (body_is_awake(bodies, body)) bodies->earlier[body] = snap_pose(earlier);
}

// The search for the frame that a body belongs in.
typedef struct Quest {
  const State *state;
  const Forest *forest;
  uint32_t body, home; // the best so far
  bool found;          // whether that is a frame that it would enter
} Quest;

typedef struct Level {
  Quest *quest;
  uint32_t space, came_by;
  KeelPos center; // the body's, in that space
} Level;

static void search_level(Level level);

static void try_carrier(void *context, uint32_t carrier) {
  const Level *level = context;
  Quest *quest = level->quest;
  const State *state = quest->state;
  uint32_t space = state->bodies.links[carrier].carried;
  if (!space || carrier == level->came_by ||
      (!has_contents(state, carrier) && !is_small_enough(state, quest->body, space)))
    return;
  // A carrier that was thrown out of its proxy waits a step, so that what the tree returns cannot matter.
  Bounds room = kl_proxy_frame_room(state, carrier, frame_reach(state, carrier)).bounds;
  if (largest(bounds_gaps(room, (Bounds){0}, pos_between(state->bodies.anchor[carrier], level->center))) > 0) return;
  KeelPos center = kl_point_between(state, level->space, space, level->center);
  // Of frames that are as good as each other, the one with the lower row wins.
  bool tied = quest->found && space < quest->home && !kl_frame_is_better(state, quest->home, space);
  if (kl_should_enter(state, quest->body, space, center, tied ? ROOT_SPACE : quest->home))
    quest->home = space, quest->found = true;
  search_level((Level){quest, space, 0, center});
}

static void search_level(Level level) {
  const State *state = level.quest->state;
  Bounds point = kl_grove_bounds(state, level.space, level.center, (Bounds){0});
  for (int kind = 0; kind < 2; kind++)
    kl_tree_query(level.quest->forest, state->spaces.grove[level.space].root[kind], point, try_carrier, &level);
}

// The innermost of the spaces around a body that it has not left.
static uint32_t space_kept(const State *state, uint32_t body) {
  uint32_t space = state->bodies.links[body].space;
  KeelPos center = state->bodies.center[body];
  for (; space != ROOT_SPACE; space = parent_space(state, space)) {
    if (kl_interior_holds(state, space, center, state->spaces.interior[space].margin) ||
        !kl_may_cross(state, body, space))
      break;
    center = kl_point_between(state, space, parent_space(state, space), center);
  }
  return space;
}

// A body with no shapes is in no tree, so nothing tells it of a border.
static bool is_at_border(const Bodies *bodies, uint32_t body) {
  return bit_test(bodies->bordering, body) || !(bodies->links[body].first_shape | bodies->links[body].carried);
}

static uint32_t find_home(const KeelWorld *world, uint32_t body) {
  const State *state = &world->state;
  const Bodies *bodies = &state->bodies;
  uint32_t own = bodies->links[body].space;
  Quest quest = {state, &world->broad.forest, body, space_kept(state, body), false};
  for (uint32_t inner = body; body_is(bodies, inner, BODY_ACTIVE);) {
    uint32_t space = bodies->links[inner].space;
    if (is_at_border(bodies, inner))
      search_level((Level){&quest, space, inner, kl_point_between(state, own, space, bodies->center[body])});
    if (space == ROOT_SPACE) break;
    inner = state->spaces.space[space].carrier;
  }
  return quest.home;
}

static void enlist(KeelWorld *world, uint32_t body, uint32_t home) {
  State *state = &world->state;
  bit_set(state->bodies.marked, body);
  PUSH(world->events.crossings, (KeelCrossEvent){{table_handle(&state->bodies.table, body)},
                                                 {table_handle(&state->spaces.table, state->bodies.links[body].space)},
                                                 {table_handle(&state->spaces.table, home)}});
}

// Adds to the events from `first` all that is jointed to their bodies, and returns whether all of it belongs in `home`.
// A carrier is not of the group of what enters or leaves it, and what is already there holds nothing back.
static bool enlist_group(KeelWorld *world, uint32_t first, uint32_t home) {
  const State *state = &world->state;
  const Bodies *bodies = &state->bodies;
  for (uint32_t i = first; i < world->events.crossings.count; i++) {
    EACH_END (end, state, (uint32_t)world->events.crossings.items[i].body.value) {
      const Tie *tie = &state->joints.tie[end_joint(end)];
      uint32_t other = end_partner(&state->joints, end);
      bool is_carrier =
          (body_is(bodies, other, BODY_HULL) && !tie->grounded) || (other && kl_body_carries(state, other, home));
      if (tie->kind == IGNORED_PAIR || is_carrier || bodies->links[other].space == home ||
          bit_test(bodies->marked, other))
        continue;
      if (tie->grounded || bit_test(bodies->judged, other) || find_home(world, other) != home) return false;
      enlist(world, other, home);
    }
  }
  return true;
}

static void try_crossing(KeelWorld *world, uint32_t body) {
  State *state = &world->state;
  uint32_t home = find_home(world, body), first = world->events.crossings.count;
  if (home == state->bodies.links[body].space) return;
  enlist(world, body, home);
  bool whole = enlist_group(world, first, home);
  for (uint32_t i = first; i < world->events.crossings.count; i++) {
    uint32_t member = (uint32_t)world->events.crossings.items[i].body.value;
    bit_clear(state->bodies.marked, member);
    if (whole) kl_move_to_space(world, member, home);
    bit_set(state->bodies.judged, member);
  }
  if (!whole) world->events.crossings.count = first;
}

// The usual case, which is quick to see.
static bool is_surely_at_home(const State *state, uint32_t body) {
  const Bodies *bodies = &state->bodies;
  uint32_t space = bodies->links[body].space;
  if (is_at_border(bodies, body)) return false;
  if (space == ROOT_SPACE) return true;
  const Interior *interior = &state->spaces.interior[space];
  Vec3 place = pos_between(pos_from(interior->center), bodies->center[body]);
  if (interior->first_part || largest(sub(absolute3(place), interior->half)) > 0) return false;
  for (; space != ROOT_SPACE; space = parent_space(state, space))
    if (bit_test(bodies->bordering, state->spaces.space[space].carrier)) return false;
  return true;
}

static void single_out(void *data, Worker *worker) {
  const KeelWorld *world = data;
  const Bodies *bodies = &world->state.bodies;
  EACH_SHARE (span, worker, world->plan.awake.count, BODIES_PER_BLOCK) {
    for (uint32_t i = span.begin; i < span.end; i++) {
      uint32_t body = (uint32_t)world->plan.awake.items[i].value;
      if (!is_surely_at_home(&world->state, body) && !body_is_copy(bodies, body)) bit_set_shared(bodies->singled, body);
    }
  }
}

void kl_cross_bodies(KeelWorld *world) {
  const Bodies *bodies = &world->state.bodies;
  if (!world->state.spaces.table.census.live) return;
  memset(bodies->judged, 0, words_for(bodies->table.census.rows) * sizeof *bodies->judged);
  kl_team_run(&world->team, team_workers(&world->team, world->plan.awake.count, 4 * BODIES_PER_BLOCK), single_out,
              world);
  EACH_BIT (body, bodies->singled, bodies->table.census.rows) {
    bit_clear(bodies->singled, body);
    if (!bit_test(bodies->judged, body)) try_crossing(world, body);
  }
}
