// Batches, and queries from many threads at once, give the bits that single calls give.
#include "gallery.h"

#include <fenv.h>
#include <pthread.h>
#include <string.h>

enum { QUERIES = 400, ROOM = 3, READERS = 4 };

static struct {
  KeelRay rays[QUERIES];
  KeelCast casts[QUERIES];
  KeelProbe probes[QUERIES];
  KeelPos points[QUERIES];
} asked;

typedef struct Reader {
  const KeelWorld *world;
  pthread_t thread;
  unsigned failures;
  KeelHit rays[QUERIES], casts[QUERIES], points[QUERIES], pierced[QUERIES * ROOM], overlaps[QUERIES * ROOM];
  size_t pierced_counts[QUERIES], overlap_counts[QUERIES];
  bool blocked[QUERIES];
} Reader;

static void *ask_one_by_one(void *data) {
  Reader *reader = data;
  const KeelWorld *world = reader->world;
  for (size_t i = 0; i < QUERIES; i++) {
    reader->failures |= keel_world_cast_ray(world, asked.rays[i], NULL, &reader->rays[i]);
    reader->failures |= keel_world_test_ray(world, asked.rays[i], NULL, &reader->blocked[i]);
    reader->failures |= keel_world_cast_shape(world, asked.casts[i], NULL, &reader->casts[i]);
    reader->failures |= keel_world_closest_point(world, asked.points[i], 2, NULL, &reader->points[i]);
    reader->failures |=
        keel_world_pierce_ray(world, asked.rays[i], NULL, &reader->pierced[i * ROOM], ROOM, &reader->pierced_counts[i]);
    reader->failures |= keel_world_overlap_shape(world, asked.probes[i], NULL, &reader->overlaps[i * ROOM], ROOM,
                                                 &reader->overlap_counts[i]);
  }
  return NULL;
}

static void *ask_in_batches(void *data) {
  Reader *reader = data;
  const KeelWorld *world = reader->world;
  reader->failures |= fesetround(FE_UPWARD) != 0; // the host's mode must not show
  reader->failures |= keel_world_cast_rays(world, asked.rays, QUERIES, NULL, reader->rays);
  reader->failures |= keel_world_test_rays(world, asked.rays, QUERIES, NULL, reader->blocked);
  reader->failures |= keel_world_cast_shapes(world, asked.casts, QUERIES, NULL, reader->casts);
  reader->failures |= keel_world_closest_points(world, asked.points, QUERIES, 2, NULL, reader->points);
  reader->failures |=
      keel_world_pierce_rays(world, asked.rays, QUERIES, NULL, reader->pierced, ROOM, reader->pierced_counts);
  reader->failures |=
      keel_world_overlap_shapes(world, asked.probes, QUERIES, NULL, reader->overlaps, ROOM, reader->overlap_counts);
  return NULL;
}

static void assert_same_answers(const Reader *a, const Reader *b) {
  assert_int_equal(a->failures | b->failures, 0);
  assert_true(same_hits(a->rays, b->rays, QUERIES) && same_hits(a->casts, b->casts, QUERIES));
  assert_true(same_hits(a->points, b->points, QUERIES));
  assert_true(same_hits(a->pierced, b->pierced, COUNT(a->pierced)));
  assert_true(same_hits(a->overlaps, b->overlaps, COUNT(a->overlaps)));
  assert_memory_equal(a->pierced_counts, b->pierced_counts, sizeof a->pierced_counts);
  assert_memory_equal(a->overlap_counts, b->overlap_counts, sizeof a->overlap_counts);
  assert_memory_equal(a->blocked, b->blocked, sizeof a->blocked);
}

// The readers start on trees that are out of date, and so race to refresh them, and then for the world's threads.
TEST(readers_side_by_side_get_the_answers_of_one_alone) {
  KeelWorldDef def = test_world_def();
  def.threads = 3;
  Gallery *gallery = open_gallery(7, &def);
  fill_gallery(gallery, 60);
  for (size_t i = 0; i < QUERIES; i++) {
    asked.rays[i] = roll_ray(gallery);
    asked.casts[i] = roll_cast(gallery);
    asked.probes[i] = asked.casts[i].probe;
    asked.points[i] = roll_place(gallery);
  }
  static Reader readers[READERS + 1];
  for (int round = 0; round < 4; round++) {
    memset(readers, 0, sizeof readers);
    for (int i = 0; i <= READERS; i++) readers[i].world = gallery->world;
    for (int i = 1; i <= READERS; i++)
      assert_int_equal(pthread_create(&readers[i].thread, NULL, i % 2 ? ask_in_batches : ask_one_by_one, &readers[i]),
                       0);
    for (int i = 1; i <= READERS; i++) assert_int_equal(pthread_join(readers[i].thread, NULL), 0);
    ask_one_by_one(readers);
    for (int i = 1; i <= READERS; i++) assert_same_answers(readers, &readers[i]);
    run(gallery->world, 2);
    if (round == 1) keel_world_trim(gallery->world);
  }
  close_gallery(gallery);
}

// Such a batch is answered in another order than it is given in.
TEST(a_batch_of_thousands_gives_each_query_its_own_answer) {
  enum { MANY = 20000 };
  static KeelRay rays[MANY];
  static KeelHit nearest[MANY], pierced[MANY];
  static size_t counts[MANY];
  for (uint32_t threads = 1; threads <= 2; threads++) {
    KeelWorldDef def = test_world_def();
    def.threads = threads;
    Gallery *gallery = open_gallery(8, &def);
    fill_gallery(gallery, 30);
    for (size_t i = 0; i < MANY; i++) rays[i] = roll_ray(gallery);
    rays[1].origin = vector(KEEL_MAX_POSITION, -KEEL_MAX_POSITION, 0);
    assert_ok(keel_world_cast_rays(gallery->world, rays, MANY, NULL, nearest));
    assert_ok(keel_world_pierce_rays(gallery->world, rays, MANY, NULL, pierced, 1, counts));
    for (size_t i = 0; i < MANY; i++) {
      KeelHit hit = {0};
      size_t count;
      assert_ok(keel_world_pierce_ray(gallery->world, rays[i], NULL, &hit, 1, &count));
      assert_holds(same_hits(&hit, &nearest[i], 1) && count == counts[i] && same_hits(&hit, &pierced[i], count > 0));
    }
    close_gallery(gallery);
  }
}
