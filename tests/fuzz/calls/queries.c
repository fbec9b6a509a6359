// The calls of query.h, event.h, draw.h, bounds.h and profile.h.
#include "calls.h"

typedef struct Questions {
  KeelQueryDef def;
  KeelBody skipped;
  KeelRay rays[FEW];
  KeelCast casts[FEW];
  KeelProbe probes[FEW];
  KeelPos points[FEW];
} Questions;

// They are near the body of the call.
static void take_questions(Game *game, Questions *questions) {
  Input *input = game->input;
  KeelQueryDef *def = &questions->def;
  KeelBodyDef near = keel_body_def();
  keel_body_get_def(game->world, game->body, &near);
  uint8_t choices = take_byte(input);
  *def = keel_query_def();
  def->frame = choices & 1 ? take_frame(game) : near.frame, def->sensors = choices & 2;
  if (choices & 4) def->filter = take_filter(input);
  if (choices & 8) questions->skipped = take_body(game), def->skip = MAYBE(&questions->skipped), def->skip_count = 1;
  if (choices & 16) def->steps_ago = take_size(input);
  KeelProbe probe = take_probe(game);
  KeelPos *at = &probe.position;
  *at = (KeelPos){near.position.x + at->x / 4, near.position.y + at->y / 4, near.position.z + at->z / 4};
  KeelVec3 travel = take_vec3(input);
  for (int i = 0; i < FEW; i++) {
    questions->rays[i] = (KeelRay){*at, travel}, questions->casts[i] = (KeelCast){probe, travel};
    questions->probes[i] = probe, questions->points[i] = *at;
  }
}

// So that a sanitizer sees an array that is gone or too short.
static void read_all(const volatile char *events, const size_t *count, size_t size) {
  for (size_t i = 0; i < *count * size; i++) (void)events[i];
}

#define READ_EVENTS(get) read_all((const char *)get(game->world, &count), &count, sizeof *get(NULL, NULL))

static void read_events(const Game *game) {
  size_t count = 0;
  READ_EVENTS(keel_world_moved_bodies);
  READ_EVENTS(keel_world_touch_events);
  READ_EVENTS(keel_world_hit_events);
  READ_EVENTS(keel_world_sensor_events);
  READ_EVENTS(keel_world_sleep_events);
  READ_EVENTS(keel_world_cross_events);
  READ_EVENTS(keel_world_break_events);
  READ_EVENTS(keel_world_fluid_events);
  READ_EVENTS(keel_world_role_events);
  READ_EVENTS(keel_world_corrections);
}

static KeelStatus draw(Game *game, size_t room) {
  KeelDrawDef def = keel_draw_def();
  def.layers = KEEL_DRAW_ALL;
  spoil_words(game->input, WORDS(def, layers, marker_size));
  if (take_flag(game->input)) def.lower = take_pos(game->input), def.upper = take_pos(game->input);
  return keel_world_draw(game->world, MAYBE(&def), ROOM(KeelLine), OUT(size_t));
}

static KeelStatus make(Game *game, int choice, size_t room) {
  Input *input = game->input;
  KeelWorld *world = game->world;
  size_t counts[FEW];
  Questions asked;
  take_questions(game, &asked);
  const KeelQueryDef *def = MAYBE(&asked.def);
  KeelHit hits[FEW * FEW];
  switch (choice) {
    CALL(keel_world_cast_ray(world, asked.rays[0], def, OUT(KeelHit)));
    CALL(keel_world_cast_shape(world, asked.casts[0], def, OUT(KeelHit)));
    CALL(keel_world_test_ray(world, asked.rays[0], def, OUT(bool)));
    CALL(keel_world_pierce_ray(world, asked.rays[0], def, ROOM(KeelHit), OUT(size_t)));
    CALL(keel_world_overlap_shape(world, asked.probes[0], def, ROOM(KeelHit), OUT(size_t)));
    CALL(keel_world_closest_point(world, asked.points[0], take_size(input), def, OUT(KeelHit)));
    CALL(keel_world_cast_rays(world, MAYBE(asked.rays), room, def, MAYBE(hits)));
    CALL(keel_world_cast_shapes(world, MAYBE(asked.casts), room, def, MAYBE(hits)));
    CALL(keel_world_test_rays(world, MAYBE(asked.rays), room, def, MAYBE((bool[FEW]){0})));
    CALL(keel_world_closest_points(world, MAYBE(asked.points), room, take_size(input), def, MAYBE(hits)));
    CALL(keel_world_pierce_rays(world, MAYBE(asked.rays), room, def, MAYBE(hits), FEW, MAYBE(counts)));
    CALL(keel_world_overlap_shapes(world, MAYBE(asked.probes), room, def, MAYBE(hits), FEW, MAYBE(counts)));
    CALL(keel_world_keep_history(world, (uint32_t)take_whole(input, 8)));
    CALL_FOR_EFFECT(keel_world_history_length(world));
    CALL(keel_body_get_past_pose(world, game->body, take_size(input), take_frame(game), OUT(KeelPose)));

    CALL_FOR_EFFECT(read_events(game));
    CALL(keel_body_get_contacts(world, game->body, ROOM(KeelContact), OUT(size_t)));
    CALL(keel_sensor_get_visitors(world, take_shape(game), ROOM(KeelParty), OUT(size_t)));
    CALL(draw(game, room));
    CALL(keel_bodies_get_bounds(world, BODIES, MAYBE((KeelBall[FEW]){0})));
    CALL(keel_world_get_profile(world, OUT(KeelProfile)));
    CALL_FOR_EFFECT(INSIST(keel_stage_name((KeelStage)take_whole(input, KEEL_STAGE_COUNT))));
    CALL_FOR_EFFECT(INSIST(keel_status_text((KeelStatus)take_whole(input, KEEL_MISSING + 1))));
  default: abort();
  }
}

const Calls query_calls = {make, CALL_COUNT};
