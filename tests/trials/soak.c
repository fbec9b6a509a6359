// A long run of churn: flat memory, no gain of energy, and the same hashes at any width and count of threads.
//
// Its argument is the number of steps.
#include "support/joints.h"
#include "trials/churn.h"
#include "trials/watch.h"

#include <stdlib.h>

enum {
  CHECKPOINTS = 20,
  ROUND = 1000, // steps, in which a client visits and the sealed room is stirred
  CROWDED = 25, // one round in so many has a crowd, for which the step shares its work among threads
  CROWD = 300,
  ROOMMATES = 4,
};

static int steps = 4000;

// Far from the yard, where nothing else comes. The first three are never touched again.
typedef struct Closed {
  KeelBody tumbler, moon, bob;
  double tumbler_energy, bob_energy;
  KeelBody roommates[ROOMMATES]; // bouncy, and two of them jointed
  double room_energy;
} Closed;

static const Vector PLANET = {1000, 500, 0}, PIVOT = {-1000, 2, 0}, ROOM = {0, 0, 1000};
static const double ORBIT = 20, PULL = 5; // m and m/s^2 there

// For each kg.
static double orbit_energy(const KeelWorld *world, KeelBody moon) {
  Vector velocity = velocity_of(world, moon);
  return dot(velocity, velocity) / 2 - PULL * ORBIT * ORBIT / distance(position_of(world, moon), PLANET);
}

static void build_closed(KeelWorld *world, Closed *closed) {
  KeelBodyDef def = free_body_def(vector(0, 0, -1000));
  def.use_gravity = false, def.angular_velocity = vec3(0.1, 3, 0.1);
  closed->tumbler = make_body(world, &def, box(1, 2, 3));
  closed->tumbler_energy = kinetic_energy_of(world, closed->tumbler);

  KeelZoneDef zone = keel_zone_def();
  zone.position = PLANET, zone.pull = KEEL_PULL_CENTER, zone.strength = (float)(4 * PULL);
  zone.inverse_square_from = (float)ORBIT / 2;
  KeelProbe volume = keel_sphere_probe(ZERO, 100);
  assert_holds(keel_zone_create(world, &zone, &volume, 1).value);
  def = free_body_def(add(PLANET, vector(ORBIT, 0, 0)));
  def.velocity.z = sqrt(PULL * ORBIT);
  closed->moon = make_body(world, &def, ball(1));

  def = free_body_def(add(PIVOT, vector(2, 0, 0)));
  closed->bob = make_body(world, &def, ball(0.2));
  KeelJointDef joint = joint_at(world, KEEL_HINGE_JOINT, closed->bob, NO_BODY, PIVOT, AXIS_Z);
  make_joint(world, &joint);
  closed->bob_energy = energy_of(world, &closed->bob, 1);

  def = free_body_def(ROOM);
  def.type = KEEL_STATIC;
  attach_room(world, make_bare_body(world, &def), vector(5, 5, 5));
  for (int i = 0; i < ROOMMATES; i++) {
    def = free_body_def(add(ROOM, vector(i - 1.5, 2, 0)));
    closed->roommates[i] = make_body(world, &def, (Solid){(KeelShapeKind)i, {0.6, 0.8, 0.6}});
    set_surface(world, closed->roommates[i], 0.3, 0.7);
  }
  joint =
      joint_at(world, KEEL_BALL_JOINT, closed->roommates[0], closed->roommates[1], add(ROOM, vector(-1, 2, 0)), AXIS_Z);
  make_joint(world, &joint);
}

static void stir_room(Churn *churn, Closed *closed) {
  for (int i = 0; i < ROOMMATES; i++)
    assert_ok(keel_body_set_velocity(churn->world, closed->roommates[i], roll_vector(&churn->dice, 6)));
  closed->room_energy = energy_of(churn->world, closed->roommates, ROOMMATES);
}

static void check_closed(const KeelWorld *world, const Closed *closed) {
  assert_at_most(kinetic_energy_of(world, closed->tumbler), 1.01 * closed->tumbler_energy);
  assert_close(orbit_energy(world, closed->moon), -PULL * ORBIT / 2, 0.01);
  assert_at_most(energy_of(world, &closed->bob, 1), 1.01 * closed->bob_energy);
  assert_at_most(energy_of(world, closed->roommates, ROOMMATES), 1.01 * closed->room_energy);
}

static void play_round(Churn *churn, Closed *closed, bool crowded) {
  KeelBody crowd[CROWD];
  stir_room(churn, closed);
  for (int step = 0; step < ROUND; step++) {
    Thing *thing = &churn->things[roll_integer(&churn->dice, 0, SLOTS - 1)];
    if (step % 40 == 0) replace_thing(churn, thing, (ThingKind)(thing - churn->things));
    if (step % 40 == 20) meddle(churn, thing);
    if (step % 50 == 25) do_chore(churn, roll_integer(&churn->dice, 0, CHORES - 1));
    if (step == 100) admit_client(churn);
    if (step == 160) dismiss_client(churn);
    for (int i = 0; crowded && i < CROWD; i++) {
      int layer = i / 100, row = i / 10 % 10;
      if (step == 480) crowd[i] = place(churn->world, cube(1), vector(50 + i % 10, 0.5 + layer, row));
      if (step == 500) assert_ok(keel_body_destroy(churn->world, crowd[i]));
    }
    step_churn(churn);
    if (step % 10 == 0) check_closed(churn->world, closed);
  }
}

typedef struct Record {
  uint64_t hashes[CHECKPOINTS]; // each of all the rounds so far
  uint64_t bytes[CHECKPOINTS];  // the most that was held since the one before, between rounds
  Tally tally;
} Record;

static Record soak(uint32_t lanes, uint32_t threads, int checkpoints) {
  Heap heap = {0};
  Churn churn = {.dice = {12}, .allocator = heap_allocator(&heap)};
  KeelWorldDef def = keel_world_def();
  def.lanes = lanes, def.threads = threads;
  open_churn(&churn, def);
  Closed closed;
  build_closed(churn.world, &closed);
  for (int slot = 0; slot < SLOTS; slot++) replace_thing(&churn, &churn.things[slot], (ThingKind)slot);
  Record record = {0};
  uint64_t hash = 0;
  for (int round = 0, rounds = steps / ROUND; round * CHECKPOINTS / rounds < checkpoints; round++) {
    describe_case("round %d on %u lanes and %u threads", round, lanes, threads);
    play_round(&churn, &closed, round % CROWDED == 0);
    int checkpoint = round * CHECKPOINTS / rounds;
    record.hashes[checkpoint] = hash = scramble(hash ^ keel_world_hash(churn.world));
    if (heap.bytes > record.bytes[checkpoint]) record.bytes[checkpoint] = heap.bytes;
  }
  record.tally = churn.tally;
  close_churn(&churn);
  assert_heap_settled(&heap);
  return record;
}

static double most_bytes(const Record *record, int first, int end) {
  double most = 0;
  for (int i = first; i < end; i++) most = fmax(most, (double)record->bytes[i]);
  return most;
}

static void check_reach(const Tally *tally) {
  for (int kind = 0; kind < THING_KINDS; kind++) assert_at_least((double)tally->things[kind], 2);
  const size_t counts[] = {tally->crossings, tally->sleeps,  tally->dips,  tally->breaks,
                           tally->touches,   tally->replays, tally->dents, tally->hits};
  for (size_t i = 0; i < COUNT(counts); i++) {
    describe_case("count %d", (int)i);
    assert_at_least((double)counts[i], 1);
  }
}

static void compare(const Record *expected, uint32_t lanes, uint32_t threads, int checkpoints) {
  Record record = soak(lanes, threads, checkpoints);
  assert_memory_equal(record.hashes, expected->hashes, (size_t)checkpoints * sizeof *record.hashes);
}

TEST(churn_leaves_no_trace) {
  Record first = soak(keel_world_def().lanes, 1, CHECKPOINTS);
  check_reach(&first.tally);
  double early = most_bytes(&first, 0, CHECKPOINTS / 2), late = most_bytes(&first, CHECKPOINTS / 2, CHECKPOINTS);
  print_message("%d steps, %zu crossings: at most %.0f bytes in the first half, and %.0f in the second\n", steps,
                first.tally.crossings, early, late);
  assert_at_most(late, 1.1 * early);
  compare(&first, 4, 3, CHECKPOINTS);
  compare(&first, 1, 1, CHECKPOINTS / 10);
  if (keel_lanes_supported(8)) compare(&first, 8, 2, CHECKPOINTS / 10);
}

int main(int count, char **arguments) {
  if (count > 1) steps = (int)strtol(arguments[1], NULL, 10);
  if (steps < 4 * ROUND) {
    print_error("it takes at least %d steps for everything to happen\n", 4 * ROUND);
    return EXIT_FAILURE;
  }
  return run_enrolled_tests(NULL, NULL);
}
