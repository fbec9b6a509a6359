// A host and a guest whose worlds refuse each request for memory in turn.
#include "rig.h"
#include "support/build.h"
#include "support/heap.h"
#include "support/measure.h"

#include <keel/session.h>

#include <string.h>

enum { CUBES = 6, PLAYING_TICKS = 20 };

typedef struct Side {
  Heap heap; // lenient but for the session's calls
  KeelWorld *world;
} Side;

typedef struct Visit {
  double now;
  Side home, away;
  KeelHost *host;
  KeelGuest *guest;
  KeelBody cubes[CUBES];
  bool is_closing;
} Visit;

static void open_side(Side *side, uint64_t refuse) {
  side->heap = (Heap){.refuse = refuse, .is_lenient = true};
  KeelWorldDef def = test_world_def();
  def.allocator = heap_allocator(&side->heap);
  side->world = make_world_from(&def);
}

static void assert_starved(const KeelError *error) {
  assert_status(error->status, KEEL_OUT_OF_MEMORY);
  assert_non_null(strstr(error->message, "memory"));
}

// Only one request is refused, so the second try must succeed.
#define PERSIST(side, succeeded, error)                                                                                \
  do {                                                                                                                 \
    (side)->heap.is_lenient = false;                                                                                   \
    bool is_done = (succeeded);                                                                                        \
    if (!is_done) {                                                                                                    \
      assert_starved(error);                                                                                           \
      assert_true(succeeded);                                                                                          \
    }                                                                                                                  \
    (side)->heap.is_lenient = true;                                                                                    \
  } while (0)

static void dial(Visit *visit) {
  KeelError error;
  KeelAddress address = link_state(&(End){.link = keel_host_link(visit->host)}).address;
  PERSIST(&visit->away, (visit->guest = keel_guest_create(visit->away.world, address.text, &GOOD_KEY, NULL, &error)),
          &error);
}

static void tick(Visit *visit) {
  KeelError error;
  PERSIST(&visit->home, keel_host_receive(visit->host, visit->now, &error) == KEEL_OK, &error);
  if (!visit->is_closing) run(visit->home.world, 1);
  PERSIST(&visit->home, keel_host_send(visit->host, visit->now, &error) == KEEL_OK, &error);
  PERSIST(&visit->away, keel_guest_receive(visit->guest, visit->now, &error) == KEEL_OK, &error);
  KeelClient *client = keel_guest_client(visit->guest);
  for (uint64_t due; keel_client_next_tick(client, &due);)
    PERSIST(&visit->away, keel_client_step(client) == KEEL_OK, keel_world_error(visit->away.world));
  keel_guest_send(visit->guest);
  visit->now += TICK;
}

// A host with no memory for a peer dismisses the client, which may call again.
static void tick_or_redial(Visit *visit) {
  tick(visit);
  if (!keel_guest_is_done(visit->guest, NULL)) return;
  assert_starved(keel_world_error(visit->home.world));
  keel_guest_destroy(visit->guest);
  dial(visit);
}

static void play(Visit *visit) {
  KeelWorld *home = visit->home.world, *away = visit->away.world;
  make_ground(home);
  for (int i = 0; i < CUBES - 1; i++) visit->cubes[i] = place(home, cube(1), vector(2 * i, 1 + i, 0));
  KeelError error;
  PERSIST(&visit->home, (visit->host = keel_host_create(home, "127.0.0.1:0", &GOOD_KEY, NULL, &error)), &error);
  dial(visit);
  RUN_UNTIL(visit, tick_or_redial, 9, keel_world_get_bodies(away, NULL, 0) == CUBES);
  for (int i = 0; i < PLAYING_TICKS; i++) tick(visit);
  visit->cubes[CUBES - 1] = place(home, ball(1), vector(0, 9, 0));
  visit->is_closing = true;
  keel_host_close(visit->host);
  KeelParting parting;
  RUN_UNTIL(visit, tick, 9, keel_guest_is_done(visit->guest, &parting));
  assert_int_equal(parting, KEEL_PARTING_GOODBYE);
  for (int i = 0; i < CUBES; i++) {
    uint64_t id;
    assert_ok(keel_body_get_id(home, visit->cubes[i], &id));
    assert_vector_near(position_of(away, keel_world_find_body(away, id)), position_of(home, visit->cubes[i]), 0.001);
  }
}

// Returns whether a request was refused.
static bool pay_visit(uint64_t refused_at_home, uint64_t refused_away) {
  describe_case("request %d at home, %d away", (int)refused_at_home, (int)refused_away);
  Visit visit = {0};
  open_side(&visit.home, refused_at_home);
  open_side(&visit.away, refused_away);
  play(&visit);
  keel_guest_destroy(visit.guest);
  keel_host_destroy(visit.host);
  keel_world_destroy(visit.away.world);
  keel_world_destroy(visit.home.world);
  assert_heap_settled(&visit.home.heap);
  assert_heap_settled(&visit.away.heap);
  return visit.home.heap.requests >= refused_at_home && visit.away.heap.requests >= refused_away;
}

TEST(a_host_makes_up_for_any_failed_allocation) {
  uint64_t request = 1;
  while (pay_visit(request, 0)) request++;
  assert_at_least((double)request, 20);
}

TEST(a_guest_makes_up_for_any_failed_allocation) {
  uint64_t request = 1;
  while (pay_visit(0, request)) request++;
  assert_at_least((double)request, 20);
}
