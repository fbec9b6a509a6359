// Renewing proxies on many threads, for bodies that have only moved on from where their leaves are.
#include "collision/broad.h"

#include "collision/proxy.h"
#include "frames/interior.h"

#include <string.h>

enum { BODIES_PER_WORKER = 100 };

typedef struct Slider {
  State *state;
  Sliding sliding;
} Slider;

// A carrier's leaf must wait for the reach of its contents, and a tree of shapes may have to be made.
static bool has_only_moved(const Bodies *bodies, uint32_t body) {
  const Links *links = &bodies->links[body];
  return bodies->leaf[body] && body_is_awake(bodies, body) && links->first_shape && !links->carried &&
         !links->sensor_count && (links->shape_count <= FEW_SHAPES || bodies->shape_tree[body]);
}

static bool slide_body(const Slider *slider, uint32_t body) {
  State *state = slider->state;
  Bodies *bodies = &state->bodies;
  if (!has_only_moved(bodies, body)) return false;
  uint32_t space = bodies->links[body].space;
  kl_proxy_renew(state, body);
  if (space != ROOT_SPACE && kl_reach_for(state, body) > state->spaces.interior[space].reach) return false;
  Bounds bounds = kl_grove_bounds(state, space, bodies->anchor[body], kl_proxy_body_room(state, body).bounds);
  return kl_slide_leaf(&slider->sliding, bodies->leaf, (Leaf){bounds, body});
}

static void slide_job(void *data, Worker *worker) {
  const Slider *slider = data;
  Bodies *bodies = &slider->state->bodies;
  EACH_WORDS (words, worker, bodies->table.census.rows) {
    EACH_BIT_IN (body, bodies->unplaced, words) bit_set_if(bodies->singled, body, !slide_body(slider, body));
  }
  EACH_WORDS (words, worker, slider->sliding.forest->nodes.count) kl_refit_low_nodes(&slider->sliding, words);
}

bool kl_slide_proxies(Broad *broad, State *state, Workplace workplace) {
  Bodies *bodies = &state->bodies;
  uint32_t rows = bodies->table.census.rows;
  if (!broad->built) {
    memcpy(bodies->singled, bodies->unplaced, words_for(rows) * sizeof *bodies->singled);
    return true;
  }
  uint32_t count = bits_count(bodies->unplaced, rows);
  if (!count) return true;
  Slider slider = {.state = state};
  if (!kl_begin_sliding(&slider.sliding, &broad->forest, workplace)) return false;
  kl_team_run(workplace.team, team_workers(workplace.team, count, BODIES_PER_WORKER), slide_job, &slider);
  kl_end_sliding(&slider.sliding);
  return true;
}
