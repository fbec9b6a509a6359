// Refusing each allocation in turn while scenes and glTF are read, placed and run.
//
// The loader takes no allocator, so the linker sends this program's and Keel's calls of the C library's here.
#include "support/check.h"

#include <keel/save_file.h>
#include <keel/scene.h>

#include <errno.h>
#include <glob.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_BLOCKS = 1 << 14 };

static struct {
  uint64_t requests, refuse;
  size_t count;
  void *blocks[MOST_BLOCKS];
} ledger;

static bool is_refused(void) {
  if (++ledger.requests != ledger.refuse) return false;
  errno = ENOMEM;
  return true;
}

static void *enter(void *block) {
  if (ledger.count == MOST_BLOCKS) abort();
  if (block) ledger.blocks[ledger.count++] = block;
  return block;
}

// A block that the C library made for itself is not there.
static void strike(void *block) {
  for (size_t i = ledger.count; i-- > 0;) {
    if (ledger.blocks[i] != block) continue;
    ledger.blocks[i] = ledger.blocks[--ledger.count];
    return;
  }
}

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker's
#define WRAP(Result, name, ...)                                                                                        \
  Result __real_##name(__VA_ARGS__);                                                                                   \
  Result __wrap_##name(__VA_ARGS__);                                                                                   \
  Result __wrap_##name(__VA_ARGS__)

WRAP(void *, malloc, size_t size) { return is_refused() ? NULL : enter(__real_malloc(size)); }
WRAP(void *, calloc, size_t count, size_t size) { return is_refused() ? NULL : enter(__real_calloc(count, size)); }
WRAP(char *, strdup, const char *text) { return is_refused() ? NULL : enter(__real_strdup(text)); }
WRAP(void, free, void *block) { strike(block), __real_free(block); }

WRAP(void *, aligned_alloc, size_t alignment, size_t size) {
  return is_refused() ? NULL : enter(__real_aligned_alloc(alignment, size));
}

WRAP(void *, realloc, void *block, size_t size) {
  if (is_refused()) return NULL;
  strike(block);
  return enter(__real_realloc(block, size));
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

// Returns whether the call must be made again.
static bool failed(bool succeeded, const KeelError *error) {
  if (succeeded) return false;
  if (error->status != KEEL_OUT_OF_MEMORY) print_error("%s\n", error->message);
  assert_status(error->status, KEEL_OUT_OF_MEMORY);
  assert_holds(ledger.refuse && ledger.requests >= ledger.refuse);
  ledger.refuse = 0;
  return true;
}

typedef struct Outcome {
  uint64_t digest;
  size_t bodies, joints;
  double travel; // of all bodies together
} Outcome;

static Outcome outcome_of(const KeelScene *scene, const KeelWorld *world, const KeelInstance *instance) {
  Outcome outcome = {keel_scene_digest(scene), keel_world_get_bodies(world, NULL, 0),
                     keel_world_get_joints(world, NULL, 0), 0};
  for (size_t i = 0; i < keel_scene_body_count(scene); i++) {
    KeelBodyState state;
    assert_ok(keel_body_get_state(world, keel_instance_body(instance, i), &state));
    outcome.travel += length(state.position) + length(state.velocity);
  }
  return outcome;
}

static Outcome play(const char *path, const char *saved) {
  KeelError error;
  KeelScene *scene;
  KeelWorld *world;
  KeelInstance *instance;
  while (failed((scene = keel_scene_load(path, &error)), &error)) continue;
  KeelWorldDef def = keel_scene_world_def(scene);
  def.threads = 1;
  while (failed((world = keel_world_create(&def, &error)), &error)) continue;
  while (failed((instance = keel_instance_create(world, scene, &error)), &error))
    assert_holds(keel_world_get_bodies(world, NULL, 0) + keel_world_get_zones(world, NULL, 0) +
                     keel_world_get_fluids(world, NULL, 0) ==
                 0);
  while (failed(keel_instance_act(instance, 0, &error) == KEEL_OK, &error)) continue;
  while (failed(keel_world_step(world) == KEEL_OK, keel_world_error(world))) continue;
  if (saved) {
    while (failed(keel_world_save_file(world, saved, &error) == KEEL_OK, &error)) continue;
    while (failed(keel_world_load_file(world, saved, &error) == KEEL_OK, &error)) continue;
  }
  Outcome outcome = outcome_of(scene, world, instance);
  while (failed(keel_instance_remove(instance) == KEEL_OK, keel_world_error(world))) continue;
  keel_world_destroy(world);
  keel_scene_destroy(scene);
  assert_near((double)ledger.count, 0, 0);
  return outcome;
}

static void refuse_each(const char *path, const char *saved) {
  ledger.requests = ledger.refuse = 0;
  Outcome expected = play(path, saved);
  for (uint64_t request = 1, requests = ledger.requests; request <= requests; request++) {
    describe_case("request %d of %s", (int)request, path);
    ledger.requests = 0, ledger.refuse = request;
    Outcome outcome = play(path, saved);
    assert_holds(outcome.digest == expected.digest && outcome.bodies == expected.bodies &&
                 outcome.joints == expected.joints);
    assert_close(outcome.travel, expected.travel, 1e-4); // a second try has other rows, and so another order
  }
  ledger.refuse = 0;
}

TEST(each_allocation_may_fail_for_any_kind_of_file) {
  glob_t files;
  assert_int_equal(glob(SEEDS, 0, NULL, &files), 0);
  assert_at_least((double)files.gl_pathc, 10);
  for (size_t i = 0; i < files.gl_pathc; i++) refuse_each(files.gl_pathv[i], NULL);
  globfree(&files);
}

// A parser's buffer doubles at a token's 16th byte, its 32nd and so on. Each kind of byte gets to be there.
TEST(and_at_any_byte_of_a_token) {
  for (int digits = 1; digits < 70; digits++) {
    for (int is_number = 0; is_number < 2; is_number++) {
      char text[128];
      size_t size =
          (size_t)snprintf(text, sizeof text, "{\"keel\": 1, %s%0*d%s}", is_number ? "\"rate\": 6." : "\"$schema\": \"",
                           digits, 0, is_number ? "e+1" : "\\u00e9\\n\xc3\xa9\"");
      KeelScene *scene = NULL;
      for (uint64_t request = 1; !scene; request++) {
        describe_case("request %d of %s", (int)request, text);
        ledger.requests = 0, ledger.refuse = request;
        KeelError error;
        scene = keel_scene_parse(text, size, "text", &error);
        if (!failed(scene, &error)) assert_holds(ledger.requests < request);
        keel_scene_destroy(scene);
        assert_near((double)ledger.count, 0, 0);
      }
    }
  }
}

TEST(and_for_saved_worlds_in_files) {
  char scene[] = "/tmp/keel-scene-XXXXXX", saved[] = "/tmp/keel-saved-XXXXXX";
  static const char text[] = "{\"keel\": 1, \"bodies\": [{\"shapes\": [{\"sphere\": 1}]}]}";
  int file = mkstemp(scene);
  assert_holds(write(file, text, strlen(text)) > 0 && close(file) == 0 && close(mkstemp(saved)) == 0);
  refuse_each(scene, saved);
  assert_holds(unlink(scene) == 0 && unlink(saved) == 0);
}

int main(void) {
  json_set_alloc_funcs(malloc, free);
  return run_enrolled_tests(NULL, NULL);
}
