// A link takes all its memory from OpenSSL's allocator, where the test can refuse each request in turn.
#include "rig.h"

#include <openssl/crypto.h>
#include <stdlib.h>

static long requests, refused_request = -1, blocks;

static void *allocate(size_t size, const char *file __attribute__((unused)), int line __attribute__((unused))) {
  if (requests++ == refused_request) return NULL;
  blocks++;
  return malloc(size);
}

static void *reallocate(void *memory, size_t size, const char *file, int line) {
  if (!memory) return allocate(size, file, line);
  return requests++ == refused_request ? NULL : realloc(memory, size);
}

static void release(void *memory, const char *file __attribute__((unused)), int line __attribute__((unused))) {
  blocks -= memory != NULL;
  free(memory);
}

// Returns whether the message got through. Either way, both ends come to know that it is over.
static bool visit(Rig *rig) {
  static const uint8_t message[3000];
  End *client = rig->clients, *server = &rig->server;
  KeelError error = {0};
  *client = (End){.link = keel_link_connect(link_state(server).address.text, NULL, &GOOD_KEY, NULL, &error)};
  if (!client->link) {
    assert_int_not_equal(error.status, KEEL_OK);
    return false;
  }
  rig->client_count = 1;
  size_t before = server->messages;
  RUN_UNTIL(rig, rig_tick, 9, client->joined || client->left);
  KeelStatus status = keel_link_send_reliably(client->link, client->remote, 0, message, sizeof message);
  keel_link_close(client->link);
  RUN_UNTIL(rig, rig_tick, 9, client->left);
  end_destroy(client);
  RUN_UNTIL(rig, rig_tick, 9, server->joined == server->left && !link_state(server).handshakes);
  return status == KEEL_OK && server->messages > before;
}

// Without OpenSSL's list of this thread's errors.
static long stop_and_count_blocks(Rig *rig) {
  rig_stop(rig);
  OPENSSL_thread_stop();
  return blocks;
}

TEST(a_server_outlives_any_failed_allocation_and_leaks_nothing) {
  Rig rig = rig_start(FAIR_WEATHER, 0, NULL);
  assert_true(visit(&rig)); // OpenSSL keeps what it loads for the first
  long held = stop_and_count_blocks(&rig);
  rig = rig_start(FAIR_WEATHER, 0, NULL);
  assert_true(visit(&rig));
  long start = requests;
  assert_true(visit(&rig));
  long count = requests - start;
  for (long i = 0; i < count; i++) {
    describe_case("request %ld of %ld", i, count);
    refused_request = requests + i;
    (void)visit(&rig);
  }
  refused_request = -1;
  assert_true(visit(&rig));
  assert_int_equal(stop_and_count_blocks(&rig), held);
}

TEST(steady_traffic_allocates_nothing) {
  Rig rig = rig_start(FAIR_WEATHER, 0, NULL);
  End *client = rig_join(&rig);
  long before = 0;
  for (int i = 0; i < 200; i++, rig_tick(&rig)) {
    if (i == 100) before = requests;
    assert_ok(keel_link_send(client->link, client->remote, 0, "input", 5));
    assert_ok(keel_link_send_reliably(rig.server.link, rig.server.remote, 0, "news", 4));
  }
  assert_int_equal(requests, before);
  rig_stop(&rig);
}

int main(void) {
  if (!CRYPTO_set_mem_functions(allocate, reallocate, release)) return 1;
  return run_enrolled_tests(NULL, NULL);
}
