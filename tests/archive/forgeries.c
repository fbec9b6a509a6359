// Saved worlds whose checksums are right: those that cannot be, and those of a release with other fields.
#include "archive/insides.h"

#include "archive/bytes.h"
#include "archive/courier.h"
#include "archive/exhibit.h"

// Saves the exhibit after a change to its state, which the reader must refuse for that cause.
#define FORGE(cause, ...)                                                                                              \
  do {                                                                                                                 \
    describe_case("%s", #__VA_ARGS__);                                                                                 \
    __VA_ARGS__;                                                                                                       \
    assert_refused(world, sound, cause);                                                                               \
  } while (0)
#define ROW(id) ((uint32_t)keel_world_find_body(world, id).value)

static void assert_refused(KeelWorld *world, const KeelSnapshot *sound, const char *cause) {
  KeelWorld *victim = make_world();
  uint64_t hash = keel_world_hash(victim);
  size_t size;
  const uint8_t *bytes = keel_world_save(world, &size);
  assert_status(keel_world_load(victim, bytes, size), KEEL_BAD_DATA);
  if (!strstr(keel_world_error(victim)->message, cause)) assert_string_equal(keel_world_error(victim)->message, cause);
  assert_int_equal(keel_world_hash(victim), hash);
  keel_world_destroy(victim);
  inside_of(world);
  assert_ok(keel_world_restore(world, sound));
}

static uint32_t contact_between(const State *state, uint32_t a, uint32_t b) {
  EACH_EDGE (edge, state, a)
    if (edge_partner(&state->contacts, edge) == b) return edge_contact(edge);
  return 0;
}

TEST(what_cannot_be_is_refused_by_name) {
  KeelWorld *world = make_exhibit(EXHIBIT_STEPS);
  KeelSnapshot *sound = keel_snapshot_create(world);
  State *state = inside_of(world);
  Bodies *bodies = &state->bodies;
  Links *links = bodies->links;
  uint32_t crate = ROW(TOP_CRATE), ship = ROW(SHIP), shape = links[crate].first_shape, hold = links[ship].carried;
  uint32_t contact = contact_between(state, crate, ROW(BOTTOM_CRATE));
  uint32_t joint = end_joint(links[ROW(BOB)].first_joint), wheel = state->vehicles.chassis[1].first_wheel;

  FORGE("velocity is nan", bodies->velocity[crate].y = NAN);
  FORGE("center is inf", bodies->center[crate].x = INFINITY);
  FORGE("rotation is not a rotation", bodies->attitude[crate].rotation = (KeelQuat){0});
  FORGE("rate is 0", state->globals.rate = 0);
  FORGE("reach is 3e+38", state->spaces.interior[hold].reach = 3e38f);
  FORGE("no mass", bodies->mass[crate].mass = 0);
  FORGE("no size", state->shapes.form[shape].half.x = 0);
  FORGE("asset's kind", state->shapes.surface[shape].kind = KEEL_MESH);
  FORGE("no id of its own", bodies->identity[crate].id = SHIP);
  FORGE("is not in use", bodies->mass[bodies->table.census.first_free].mass = 1);
  FORGE("free rows", bodies->table.slots[bodies->table.census.first_free].next_free = bodies->table.census.first_free);
  FORGE("not one of the shapes", links[crate].first_shape = 1000000);
  FORGE("two owners", links[ship].first_shape = shape);
  FORGE("in a ring", state->shapes.owner[shape].next = shape);
  FORGE("out of place", links[crate].next_member = crate);
  FORGE("ring of frames", kl_unlink_member(state, ship), kl_link_member(state, ship, hold));
  FORGE("ring of riders",
        state->riders.ride[links[ROW(DRIVER)].rider].parent = table_handle(&bodies->table, ROW(PASSENGER)),
        state->riders.ride[links[ROW(PASSENGER)].rider].parent = table_handle(&bodies->table, ROW(DRIVER)));
  FORGE("broken list of contacts", state->contacts.edges[contact].next[0] = 2 * contact);
  FORGE("which is not its own", state->shapes.owner[shape].first_edge[1] = 2 * contact);
  FORGE("nothing to report", state->shapes.surface[shape].reports = state->shapes.surface[shape].plain = true);
  FORGE("broken list of joints", links[crate].first_joint = 2 * joint);
  FORGE("broken list of wheels", links[crate].first_print = 1000000);
  FORGE("partly asleep", bit_set(bodies->awake, crate));
  FORGE("colours", links[crate].colors = UINT32_MAX);
  FORGE("does not suit its shapes", state->contacts.touch[contact].collider = ROUND_ROUND);
  FORGE("what its rules make it", state->joints.tie[joint].locks = 0);
  FORGE("gear that it lacks", state->vehicles.running[1].gear = KEEL_MAX_GEARS);
  FORGE("among the wheels", state->wheels.fitting[wheel].index = 200);
  FORGE("wave_count is 99", state->fluids.fluid[1].wave_count = 99);
  keel_snapshot_destroy(sound);
  keel_world_destroy(world);
}

typedef struct Forgery {
  uint8_t bytes[1 << 16];
  size_t size;
} Forgery;

static void begin_forgery(Forgery *forgery, KeelWorld *world) {
  const uint8_t *bytes = keel_world_save(world, &forgery->size);
  assert_holds(forgery->size <= sizeof forgery->bytes);
  memcpy(forgery->bytes, bytes, forgery->size);
}

// Just after the first place that has the text.
static uint8_t *after(Forgery *forgery, const char *text) {
  size_t length = strlen(text), at = 0;
  while (at + length < forgery->size && memcmp(forgery->bytes + at, text, length) != 0) at++;
  assert_holds(at + length < forgery->size);
  return forgery->bytes + at + length;
}

static KeelStatus load_forgery(KeelWorld *world, Forgery *forgery) {
  uint64_t sum = checksum_of(forgery->bytes, forgery->size - SEAL_BYTES);
  memcpy(forgery->bytes + forgery->size - SEAL_BYTES, &sum, sizeof sum);
  return keel_world_load(world, forgery->bytes, forgery->size);
}

TEST(an_unknown_field_is_passed_over_and_a_missing_one_is_as_usual) {
  static Forgery forgery;
  KeelWorld *world = make_world();
  KeelBody crate = place(world, cube(1), (Vector){1, 2, 3});
  assert_ok(keel_body_set_drag(world, crate, 2, 3));
  begin_forgery(&forgery, world);
  after(&forgery, "angular_drag")[-1] = 'G';
  after(&forgery, "boats")[-1] = 'S';
  assert_ok(load_forgery(world, &forgery));
  KeelBodyDef def;
  assert_ok(keel_body_get_def(world, crate, &def));
  assert_holds(def.drag == 2 && def.angular_drag == keel_body_def().angular_drag && def.position.z == 3);
  keel_world_destroy(world);
}

TEST(a_later_version_and_huge_claims_are_refused) {
  static Forgery forgery;
  KeelWorld *world = make_exhibit(0);
  begin_forgery(&forgery, world);
  forgery.bytes[8] = KEEL_SAVE_VERSION + 1;
  assert_status(load_forgery(world, &forgery), KEEL_UNSUPPORTED);

  KeelProfile before, now;
  assert_ok(keel_world_get_profile(world, &before));
  static const char *const lists[] = {EXHIBIT_NOTE, "globals", "bodies", "fluids"};
  for (size_t i = 0; i < COUNT(lists); i++) {
    for (size_t skip = 0; skip < 4; skip++) {
      describe_case("%zu bytes after %s", skip, lists[i]);
      begin_forgery(&forgery, world);
      code_number(after(&forgery, lists[i]) + skip + !i, KEEL_MAX_OBJECTS - 1);
      assert_status(load_forgery(world, &forgery), KEEL_BAD_DATA);
    }
  }
  assert_ok(keel_world_get_profile(world, &now));
  assert_at_most((double)now.peak_bytes, 2.0 * (double)before.peak_bytes);
  keel_world_destroy(world);
}
