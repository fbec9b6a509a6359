// Answering one query: posing it to the collision layer, and turning what that finds into hits.
#include "world/answer.h"

#include "collision/inquiry.h"
#include "math/limits.h"

typedef struct Answer {
  const Queries *queries;
  KeelHit *hits; // a heap with the last in order on top, while they are being gathered
  size_t count;  // goes on counting when `hits` is full
  // Of a query of the past: where its probe was given, and how that has been turned to meet the body in hand.
  KeelPos origin;
  Quat turn;
} Answer;

static KeelBody owner_of(const State *state, uint32_t shape) {
  return (KeelBody){table_handle(&state->bodies.table, state->shapes.owner[shape].body)};
}

static bool accepts(void *context, uint32_t shape) {
  const Queries *queries = ((const Answer *)context)->queries;
  const State *state = &queries->world->state;
  const KeelQueryDef *def = &queries->def;
  if (!filters_meet(def->filter, state->shapes.filter[shape])) return false;
  if (state->shapes.surface[shape].sensor && !def->sensors) return false;
  for (size_t i = 0; i < def->skip_count; i++)
    if (def->skip[i].value == owner_of(state, shape).value) return false;
  return true;
}

// Left to itself GCC would use a string instruction, which takes a tenth of the time of a ray to start.
INLINE void clear_hit(KeelHit *hit) {
  UNROLLED
  for (size_t at = 0; at < sizeof *hit; at += sizeof(uint64_t)) memset((char *)hit + at, 0, sizeof(uint64_t));
}

static void write_hit(const Inquiry *inquiry, const Find *find, KeelHit *hit) {
  const State *state = inquiry->state;
  const Shapes *shapes = &state->shapes;
  const Answer *answer = inquiry->context;
  uint32_t body = shapes->owner[find->shape].body;
  clear_hit(hit);
  hit->body = owner_of(state, find->shape), hit->body_user_data = state->bodies.user_data[body];
  hit->shape.value = table_handle(&shapes->table, find->shape), hit->shape_user_data = shapes->user_data[find->shape];
  if (inquiry->which_only) return;
  const KeelAsset *asset = kind_is_convex(shapes->surface[find->shape].kind) ? NULL : shapes->asset[find->shape];
  bool own_material = asset && find->touch.material < asset->material_count;
  hit->point = answer->queries->question == ASK_RAY
                   ? pos_add(inquiry->position, pos_scale(inquiry->direction, find->distance))
                   : kl_find_point(inquiry, find);
  hit->distance = find->distance + 0.0;
  hit->fraction = inquiry->travel > 0 ? (float)(find->distance / inquiry->travel) : 0;
  hit->normal = kl_find_normal(inquiry, find);
  hit->triangle = find->touch.triangle;
  hit->material = own_material ? asset->materials[find->touch.material] : shapes->material[find->shape];
  if (!answer->queries->past.world) return;
  hit->point = pos_add(answer->origin, pos_rotate(conjugate(answer->turn), pos_sub(hit->point, inquiry->position)));
  hit->normal = unrotate(answer->turn, hit->normal);
}

// The low half of a handle is its row.
static bool comes_before(const KeelHit *a, const KeelHit *b) {
  return a->distance != b->distance ? a->distance < b->distance : (uint32_t)a->shape.value < (uint32_t)b->shape.value;
}

// Puts a hit in the place of the heap's top.
static void replace_top(KeelHit *heap, size_t count, KeelHit hit) {
  size_t at = 0;
  for (size_t child; (child = 2 * at + 1) < count; at = child) {
    child += child + 1 < count && comes_before(&heap[child], &heap[child + 1]);
    if (!comes_before(&hit, &heap[child])) break;
    heap[at] = heap[child];
  }
  heap[at] = hit;
}

static void gather(Inquiry *inquiry, const Find *find) {
  Answer *answer = inquiry->context;
  size_t at = answer->count++, capacity = answer->queries->capacity;
  if (!capacity) return;
  KeelHit hit, *heap = answer->hits;
  write_hit(inquiry, find, at ? &hit : heap);
  if (!at) return;
  if (at < capacity) {
    for (; at && comes_before(&heap[(at - 1) / 2], &hit); at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
    heap[at] = hit;
  } else if (comes_before(&hit, heap)) {
    replace_top(heap, capacity, hit);
  }
}

static void sort_heap(KeelHit *heap, size_t count) {
  while (count > 1) {
    KeelHit last = heap[--count];
    heap[count] = heap[0];
    replace_top(heap, count, last);
  }
}

static void stop_at_first(Inquiry *inquiry, const Find *find) {
  (void)find;
  ((Answer *)inquiry->context)->count = 1;
  inquiry->limit = -1;
}

static void take_probe(Inquiry *inquiry, const KeelProbe *probe) {
  inquiry->rotation = probe->rotation;
  if (kl_check_rotation(NULL, "rotation", &inquiry->rotation) != KEEL_OK) __builtin_unreachable(); // only normalises
  Recipe recipe = probe_recipe(probe);
  Form form = recipe_form(recipe, zero3(), inquiry->rotation);
  inquiry->probe = (Geometry){probe->kind, form.half, form.radius, probe->scale, recipe.asset};
  inquiry->position = pos_add(probe->position, pos_from(form.position));
}

INLINE void search(Inquiry *inquiry, Manner manner, void (*search_present)(Inquiry *)) {
  Answer *answer = inquiry->context;
  if (answer->queries->past.world) {
    answer->origin = inquiry->position;
    kl_inquire_past(&answer->queries->past, inquiry, manner, &answer->turn);
  } else {
    search_present(inquiry);
  }
}

static void pose(Inquiry *inquiry, const Queries *queries, size_t index) {
  switch (queries->question) {
  case ASK_RAY: {
    const KeelRay *ray = (const KeelRay *)queries->inputs + index;
    inquiry->position = ray->origin;
    inquiry_aim(inquiry, ray->travel);
    search(inquiry, RAY, kl_inquire_ray);
    return;
  }
  case ASK_CAST: {
    const KeelCast *cast = (const KeelCast *)queries->inputs + index;
    take_probe(inquiry, &cast->probe);
    inquiry_aim(inquiry, cast->travel);
    search(inquiry, CAST, kl_inquire_cast);
    return;
  }
  case ASK_OVERLAP:
    take_probe(inquiry, (const KeelProbe *)queries->inputs + index);
    inquiry->travel = inquiry->limit = 0;
    search(inquiry, OVERLAP, kl_inquire_overlap);
    return;
  case ASK_CLOSEST: {
    KeelProbe point = keel_sphere_probe(((const KeelPos *)queries->inputs)[index], 0);
    take_probe(inquiry, &point);
    inquiry->travel = 0;
    inquiry->limit = minimum(queries->range, (float)(10 * KEEL_MAX_POSITION)); // finite, and yet reaches everything
    search(inquiry, NEAR, kl_inquire_near);
    return;
  }
  }
}

void kl_answer_query(const Queries *queries, size_t index) {
  Answer answer = {queries, .hits = queries->capacity ? queries->hits + index * queries->capacity : NULL};
  Inquiry inquiry; // clearing all of it would show in the time of a ray
  inquiry.state = &queries->world->state;
  inquiry.forest = &queries->world->broad.forest;
  inquiry.space = queries->space;
  inquiry.fixed_only = false;
  inquiry.which_only = queries->question == ASK_OVERLAP && queries->def.which_only;
  inquiry.accepts = accepts;
  inquiry.take = queries->blocked ? stop_at_first : queries->counts ? gather : NULL;
  inquiry.context = &answer;
  pose(&inquiry, queries, index);
  if (queries->blocked) {
    queries->blocked[index] = answer.count;
  } else if (queries->counts) {
    queries->counts[index] = answer.count;
    sort_heap(answer.hits, answer.count < queries->capacity ? answer.count : queries->capacity);
  } else if (inquiry.nearest.shape) {
    write_hit(&inquiry, &inquiry.nearest, &queries->hits[index]);
  } else {
    clear_hit(&queries->hits[index]);
  }
}
