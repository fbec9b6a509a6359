// Whether bodies agree with their spaces, their shapes, and all else that they have.
#include "archive/sound.h"

#include "frames/motion.h"

static KeelStatus check_root(KeelError *error, const Spaces *spaces) {
  const Ambience *ambience = &spaces->ambience[ROOT_SPACE];
  REQUIRE(SPACES, ROOT_SPACE,
          !spaces->space->carrier && !spaces->space->hull && !spaces->interior->first_part &&
              !bit_test(spaces->physical, ROOT_SPACE) && !bit_test(spaces->lively, ROOT_SPACE) &&
              ambience->physical == 0 && is_zero(ambience->acceleration) && is_zero(ambience->spin) &&
              is_zero(ambience->spin_rate),
          "is the root space, but is like a frame");
  return KEEL_OK;
}

static KeelStatus check_frame(KeelError *error, const State *state, uint32_t space) {
  const Space *row = &state->spaces.space[space];
  const Bodies *bodies = &state->bodies;
  REQUIRE(SPACES, space, bodies->links[row->carrier].carried == space, "is not its carrier's frame");
  REQUIRE(SPACES, space, body_is(bodies, row->hull, BODY_HULL) && bodies->links[row->hull].space == space,
          "has no hull");
  REQUIRE(SPACES, space, state->spaces.ambience[space].physical == (float)space_is_physical(state, space),
          "is physical and is not");
  uint32_t depth = 0;
  for (uint32_t outer = space; outer != ROOT_SPACE; outer = parent_space(state, outer))
    REQUIRE(SPACES, space, ++depth <= KEEL_MAX_FRAME_DEPTH, "is in a ring of frames, or is nested too deep");
  return KEEL_OK;
}

// A list cannot run in a ring if each of its items names the one before.
static KeelStatus check_spaces(KeelError *error, const State *state) {
  const Links *links = state->bodies.links;
  uint32_t members = 0, physical = 0;
  TRY(check_root(error, &state->spaces));
  for (uint32_t space = 0; space < rows_of(state, SPACES); space++) {
    if (!row_is_used(state, SPACES, space)) continue;
    if (space != ROOT_SPACE) TRY(check_frame(error, state, space));
    physical += space_is_physical(state, space);
    for (uint32_t body = state->spaces.space[space].first_member, before = 0; body;
         before = body, body = links[body].next_member, members++)
      REQUIRE(BODIES, body, links[body].space == space && links[body].previous_member == before,
              "is out of place among the members of a space");
  }
  REQUIRE(GLOBALS, 0, members == state->bodies.table.census.live, "has bodies that are in no space");
  REQUIRE(GLOBALS, 0, physical == state->globals.physical_frames, "miscounts the physical frames");
  return KEEL_OK;
}

static KeelStatus check_hull(KeelError *error, const State *state, uint32_t body) {
  const Bodies *bodies = &state->bodies;
  const Links *own = &bodies->links[body], *carrier = &bodies->links[body_behind(state, body)];
  uint32_t senses = sense_row(&state->senses, body);
  REQUIRE(BODIES, body, state->spaces.space[own->space].hull == body, "is the hull of no frame");
  REQUIRE(BODIES, body,
          bodies->settings[body].type == KEEL_STATIC && body_is(bodies, body, BODY_ACTIVE) &&
              !(own->carried | own->controls | own->rider | bodies->identity[body].id) &&
              !(state->senses.influencer[senses] | state->senses.zones_borne[senses]),
          "is a hull, but is like a body");
  REQUIRE(BODIES, body,
          own->first_shape == carrier->first_shape && own->last_shape == carrier->last_shape &&
              own->shape_count == carrier->shape_count && own->sensor_count == carrier->sensor_count,
          "does not have its carrier's shapes");
  return KEEL_OK;
}

static KeelStatus check_shapes(KeelError *error, const State *state, uint32_t body) {
  const Shapes *shapes = &state->shapes;
  const Links *links = &state->bodies.links[body];
  uint32_t before = 0, count = 0, sensors = 0;
  EACH_SHAPE (shape, state, body) {
    Surface surface = shapes->surface[shape];
    REQUIRE(SHAPES, shape, shapes->owner[shape].body == body && shapes->owner[shape].previous == before,
            "is out of place among the shapes of a body");
    REQUIRE(SHAPES, shape, surface.sides, "is seen from no side");
    REQUIRE(SHAPES, shape, surface.plain || state->contacts.table.census.rich, "needs more of contacts than they have");
    before = shape, count++, sensors += surface.sensor;
  }
  REQUIRE(BODIES, body, links->last_shape == before && links->shape_count == count && links->sensor_count == sensors,
          "miscounts its shapes");
  return KEEL_OK;
}

static KeelStatus check_body(Audit *audit, uint32_t body) {
  KeelError *error = audit->error;
  const Bodies *bodies = &audit->state->bodies;
  REQUIRE(BODIES, body, !body_is_awake(bodies, body) || body_is_mobile(bodies, body), "is awake, but cannot move");
  REQUIRE(BODIES, body, !bit_test(bodies->guided, body) || bodies->table.census.rich, "is on its way to nowhere");
  if (body_is(bodies, body, BODY_HULL)) return check_hull(error, audit->state, body);
  Identity identity = bodies->identity[body];
  REQUIRE(BODIES, body, identity.id && identity.id <= audit->state->globals.highest_id && is_first(audit, identity.id),
          "has no id of its own");
  bool stands_in = identity.type == KEEL_DYNAMIC && body_is_copy(bodies, body);
  REQUIRE(BODIES, body, bodies->settings[body].type == (stands_in ? KEEL_KINEMATIC : identity.type),
          "is not of the type that its role gives");
  return check_shapes(error, audit->state, body);
}

static KeelStatus check_volumes(const Audit *audit, uint32_t first, bool meshes_too, uint64_t *count) {
  KeelError *error = audit->error;
  EACH_VOLUME (volume, audit->state, first) {
    REQUIRE(SHAPES, volume,
            kl_is_volume(&audit->state->shapes, volume, meshes_too) && !audit->state->shapes.owner[volume].body,
            "is no volume");
    ++*count;
  }
  return KEEL_OK;
}

static KeelStatus check_all_volumes(const Audit *audit) {
  const State *state = audit->state;
  KeelError *error = audit->error;
  uint64_t count = 0;
  EACH_USED_ROW (space, state, SPACES)
    TRY(check_volumes(audit, state->spaces.interior[space].first_part, false, &count));
  EACH_USED_ROW (row, state, INFLUENCERS)
    TRY(check_volumes(audit, state->influencers.influencer[row].first_volume, true, &count));
  EACH_USED_ROW (zone, state, ZONES) {
    TRY(check_volumes(audit, state->zones.zone[zone].first_volume, false, &count));
    TRY(check_volumes(audit, state->zones.zone[zone].first_core, false, &count));
  }
  REQUIRE(GLOBALS, 0, count == state->globals.volumes, "miscounts the volumes");
  return KEEL_OK;
}

static KeelStatus check_influences(Audit *audit) {
  const State *state = audit->state;
  const Senses *senses = &state->senses;
  KeelError *error = audit->error;
  uint32_t rows = rows_of(state, SENSES);
  REQUIRE(GLOBALS, 0, rows <= rows_of(state, BODIES) && senses->table.census.live == rows - 1,
          "has senses that are not those of its bodies");
  bool has_had_any = rows_of(state, ZONES) > 1 || rows_of(state, FLUIDS);
  REQUIRE(GLOBALS, 0, state->globals.last_rank >= has_had_any && state->globals.last_rank <= UINT32_MAX,
          "miscounts the zones and fluids");
  kl_numbering_clear(&audit->seen);
  for (TableName table = ZONES; table <= FLUIDS; table++) {
    EACH_USED_ROW (row, state, table) {
      uint32_t order = region_order(state, table, row);
      REQUIRE(table, row, order && order <= state->globals.last_rank && is_first(audit, order),
              "has no place of its own in the order of creation");
    }
  }
  clear_marks(audit, BODIES);
  EACH_USED_ROW (zone, state, ZONES) {
    uint32_t body = state->zones.zone[zone].body;
    REQUIRE(ZONES, zone, body < rows, "is on a body that has no senses");
    audit->marks[body]++;
  }
  for (uint32_t body = 1; body < rows; body++) {
    uint32_t influencer = senses->influencer[body];
    REQUIRE(SENSES, body, senses->zones_borne[body] == audit->marks[body], "miscounts its zones");
    REQUIRE(SENSES, body, !influencer || state->influencers.influencer[influencer].body == body,
            "has another's influencer");
  }
  return KEEL_OK;
}

static KeelStatus check_riders(const Audit *audit) {
  const State *state = audit->state;
  KeelError *error = audit->error;
  EACH_USED_ROW (rider, state, RIDERS) {
    Ride ride = state->riders.ride[rider];
    REQUIRE(RIDERS, rider, state->bodies.links[ride.body].rider == rider, "is not its body's");
    uint32_t parent = parent_of(state, ride.body);
    REQUIRE(RIDERS, rider, parent != ride.body && !body_is(&state->bodies, parent, BODY_HULL), "rides what it cannot");
    const Physique *physique = &state->characters.physique[ride.character];
    if (ride.character)
      REQUIRE(CHARACTERS, ride.character,
              physique->body == ride.body && state->shapes.owner[physique->capsule].body == ride.body &&
                  kl_suits_character(&state->shapes, physique->capsule),
              "has no capsule, or is not its rider's");
  }
  // Each body is marked by the first rider whose chain of holders comes to it.
  clear_marks(audit, BODIES);
  EACH_USED_ROW (rider, state, RIDERS) {
    uint32_t body = state->riders.ride[rider].body;
    for (; body && !audit->marks[body]; body = holder_of(state, body)) audit->marks[body] = rider;
    REQUIRE(RIDERS, rider, audit->marks[body] != rider, "is in a ring of riders");
  }
  return KEEL_OK;
}

static KeelStatus check_vehicle(KeelError *error, const State *state, uint32_t vehicle) {
  const Chassis *chassis = &state->vehicles.chassis[vehicle];
  const Fitting *fittings = state->wheels.fitting;
  REQUIRE(VEHICLES, vehicle, vehicle_of(state, chassis->body) == vehicle, "is not its body's");
  uint32_t count = 0;
  EACH_WHEEL (wheel, state, vehicle) {
    uint32_t mate = fittings[wheel].mate;
    REQUIRE(WHEELS, wheel, fittings[wheel].vehicle == vehicle && fittings[wheel].index == count++,
            "is out of place among the wheels of a vehicle");
    REQUIRE(WHEELS, wheel, !mate || (mate != wheel && fittings[mate].vehicle == vehicle), "has a mate that cannot be");
  }
  REQUIRE(VEHICLES, vehicle, count == chassis->wheel_count, "miscounts its wheels");
  return KEEL_OK;
}

KeelStatus kl_check_links(Audit *audit) {
  const State *state = audit->state;
  TRY(check_spaces(audit->error, state));
  EACH_USED_ROW (body, state, BODIES) TRY(check_body(audit, body));
  TRY(check_all_volumes(audit));
  TRY(check_influences(audit));
  TRY(check_riders(audit));
  EACH_USED_ROW (vehicle, state, VEHICLES) TRY(check_vehicle(audit->error, state, vehicle));
  return KEEL_OK;
}
