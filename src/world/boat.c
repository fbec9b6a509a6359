// Making a body a boat.
#include "fields/soaking.h"
#include "world/influences.h"

static const double LARGEST_AREA = 1e6, MOST_THRUST = 1e18;

// A motor boat's parts, for each kg of it: so every size has the same speed.
static const float THRUST = 4, PROPELLER_AREA = 6e-5f, RUDDER_AREA = 5e-5f, KEEL_AREA = 4e-5f;

KeelBoatPart keel_boat_part(KeelBoatPartKind kind) {
  return (KeelBoatPart){.kind = kind,
                        .rotation = identity(),
                        .area = 0.05f,
                        .steer_angle = kind == KEEL_BOAT_RUDDER ? 0.5f : 0,
                        .thrust = 4000,
                        .speed = 40};
}

KeelBoatDef keel_boat_def(void) {
  return (KeelBoatDef){.drag = {1, 3, 0.05f}, .quadratic_drag = {0.5f, 1, 0.02f}, .angular_drag = {3, 0.5f, 2}};
}

// Its top is at the bottom of the hull, so it is wet for as long as the stern is.
static void hang(KeelBoatDef *def, KeelBoatPartKind kind, Vec3 from, float area, float thrust) {
  KeelBoatPart *part = &def->parts[def->part_count++];
  *part = keel_boat_part(kind);
  part->area = clamp(area, (float)(KEEL_MIN_SIZE * KEEL_MIN_SIZE), (float)LARGEST_AREA);
  part->position = vec3(from.x, from.y - square_root(part->area) / 2, from.z);
  part->thrust = minimum(thrust, (float)MOST_THRUST);
}

KeelStatus keel_boat_def_motorize(const KeelWorld *world, KeelBody handle, KeelBoatDef *def) {
  USE_OUR_FLOAT_MODE;
  uint32_t body;
  TRY(read_body(world, handle, def, &body));
  const State *state = &world->state;
  Bounds hull = kl_displacing_bounds(state, body);
  float mass = state->bodies.mass[body].mass;
  Vec3 stern = vec3(state->bodies.extent[body].center_of_mass.x, hull.lower.y, hull.lower.z);
  def->part_count = 0;
  hang(def, KEEL_BOAT_KEEL, stern, KEEL_AREA * mass, 0);
  hang(def, KEEL_BOAT_RUDDER, stern, RUDDER_AREA * mass, 0);
  hang(def, KEEL_BOAT_PROPELLER, stern, PROPELLER_AREA * mass, THRUST * mass);
  return KEEL_OK;
}

static KeelStatus check_part(KeelError *error, KeelBoatPart *part) {
  if ((unsigned)part->kind > KEEL_BOAT_PROPELLER)
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "kind is %d, which is not a KeelBoatPartKind", (int)part->kind);
  TRY(check_vector(error, "position", part->position, KEEL_MAX_SIZE));
  TRY(kl_check_rotation(error, "rotation", &part->rotation));
  TRY(kl_check_range(error, "area", part->area, KEEL_MIN_SIZE * KEEL_MIN_SIZE, LARGEST_AREA));
  TRY(kl_check_range(error, "steer_angle", part->steer_angle, -PI / 2, PI / 2));
  TRY(kl_check_range(error, "thrust", part->thrust, 0, MOST_THRUST));
  TRY(kl_check_range(error, "speed", part->speed, 1e-3, KEEL_MAX_SPEED));
  part->position = snap3(part->position), part->steer_angle = snap(part->steer_angle),
  part->thrust = snap(part->thrust);
  return KEEL_OK;
}

static KeelStatus check_rates(KeelError *error, const char *name, Vec3 rates) {
  for (int axis = 0; axis < 3; axis++)
    TRY(kl_check_range(error, name, component(rates, axis), 0, KEEL_MAX_COEFFICIENT));
  return KEEL_OK;
}

static KeelStatus check_def(KeelError *error, const KeelBoatDef *given, KeelBoatDef *def) {
  TRY(check_rates(error, "drag", given->drag));
  TRY(check_rates(error, "quadratic_drag", given->quadratic_drag));
  TRY(check_rates(error, "angular_drag", given->angular_drag));
  TRY(kl_check_range(error, "part_count", given->part_count, 0, KEEL_MAX_BOAT_PARTS));
  *def = (KeelBoatDef){.drag = snap3(given->drag),
                       .quadratic_drag = snap3(given->quadratic_drag),
                       .angular_drag = snap3(given->angular_drag),
                       .part_count = given->part_count};
  for (uint32_t i = 0; i < def->part_count; i++) {
    def->parts[i] = given->parts[i];
    if (check_part(error, &def->parts[i]) != KEEL_OK) return kl_fail_at(error, i);
  }
  return KEEL_OK;
}

KeelStatus keel_body_set_boat(KeelWorld *world, KeelBody handle, const KeelBoatDef *given) {
  USE_OUR_FLOAT_MODE;
  uint32_t body;
  TRY(edit_body(world, handle, &body));
  State *state = &world->state;
  uint32_t row = kl_influencer_of(state, body)->boat;
  if (given) {
    KeelBoatDef def;
    TRY(check_def(&world->error, given, &def));
    TRY(kl_reserve_rows(world, &state->boats.table, 1, "boats"));
    TRY(kl_reserve_influencer(world));
    if (!row) row = kl_table_add(&state->boats.table);
    state->boats.def[row] = def;
  } else {
    if (!row) return KEEL_OK;
    kl_table_remove(&state->boats.table, row);
  }
  kl_own_influencer(state, body)->boat = given ? row : 0;
  kl_influencer_changed(world, body);
  return KEEL_OK;
}

KeelStatus keel_body_get_boat(const KeelWorld *world, KeelBody handle, KeelBoatDef *def) {
  uint32_t body;
  TRY(read_body(world, handle, def, &body));
  uint32_t row = kl_influencer_of(&world->state, body)->boat;
  if (!row) return KEEL_INVALID_ARGUMENT;
  *def = world->state.boats.def[row];
  return KEEL_OK;
}
