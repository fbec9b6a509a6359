// Times the transport on loopback: a handshake, a datagram beside what the system alone takes for one, and what a
// stranger can make a server spend. Times are of this thread's processor, the kernel's share included.
#include "timing.h"

#include <keel/link.h>

#include <arpa/inet.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define CLIENTS 256
#define ROUNDS 400
#define BURST 64

static KeelLink *server, *clients[CLIENTS];
static KeelRemote remotes[CLIENTS], servers[CLIENTS];
static uint8_t payload[KEEL_MAX_DATAGRAM];

static void require(bool holds, const char *what) {
  if (holds) return;
  (void)fprintf(stderr, "bench_transport: %s failed\n", what);
  exit(1);
}

// The links' clock stands still, so nothing times out.
static double timed_poll(KeelLink *link) {
  double start = processor_microseconds();
  keel_link_poll(link, 0);
  return processor_microseconds() - start;
}

static KeelLinkState server_state(void) {
  KeelLinkState state;
  keel_link_get_state(server, &state);
  return state;
}

static void time_handshakes(const KeelKey *key) {
  double server_us = 0, client_us = 0, server_bytes = 0;
  for (size_t i = 0; i < CLIENTS; i++) {
    clients[i] = keel_link_connect(server_state().address.text, NULL, key, NULL, NULL);
    for (int flight = 0; !keel_link_get_remotes(clients[i], &servers[i], 1); flight++) {
      require(flight < 100, "a handshake");
      client_us += timed_poll(clients[i]);
      server_bytes -= (double)mallinfo2().uordblks;
      server_us += timed_poll(server);
      server_bytes += (double)mallinfo2().uordblks;
    }
  }
  keel_link_get_remotes(server, remotes, CLIENTS);
  KeelWireCount wire = server_state().wire;
  (void)printf("handshake: %.0f us on the server, %.0f us on the client, %.0f bytes on the wire\n", server_us / CLIENTS,
               client_us / CLIENTS, (double)(wire.bytes_sent + wire.bytes_received) / CLIENTS);
  (void)printf("memory: %.0f kB on the server for each client\n", 1e-3 * server_bytes / CLIENTS);
}

static void time_messages(size_t size) {
  double send_us = 0, receive_us = 0;
  for (size_t round = 0; round < ROUNDS; round++) {
    size_t first = round * BURST % CLIENTS, arrived;
    double start = processor_microseconds();
    for (size_t i = first; i < first + BURST; i++) keel_link_send(server, remotes[i], 0, payload, size);
    send_us += processor_microseconds() - start;
    for (size_t i = first; i < first + BURST; i++) {
      keel_link_poll(clients[i], 0);
      keel_link_send(clients[i], servers[i], 0, payload, size);
    }
    receive_us += timed_poll(server);
    keel_link_events(server, &arrived);
    require(arrived == BURST, "a burst");
  }
  (void)printf("%4zu bytes: send %.2f us, receive %.2f us", size, send_us / (ROUNDS * BURST),
               receive_us / (ROUNDS * BURST));
}

static int open_plain(struct sockaddr_in *address) {
  *address = (struct sockaddr_in){.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  int udp = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0);
  require(udp >= 0 && bind(udp, (void *)address, sizeof *address) == 0 &&
              getsockname(udp, (void *)address, &(socklen_t){sizeof *address}) == 0,
          "a plain socket");
  return udp;
}

static void time_plain_udp(size_t size) {
  struct sockaddr_in address;
  int udp = open_plain(&address);
  double send_us = 0, receive_us = 0;
  for (size_t round = 0; round < ROUNDS; round++) {
    double start = processor_microseconds();
    for (size_t i = 0; i < BURST; i++) (void)sendto(udp, payload, size, 0, (void *)&address, sizeof address);
    double middle = processor_microseconds();
    for (size_t i = 0; i < BURST; i++) require(recv(udp, payload, size, 0) > 0, "a plain burst");
    send_us += middle - start;
    receive_us += processor_microseconds() - middle;
  }
  (void)printf("; plain UDP %.2f us and %.2f us\n", send_us / (ROUNDS * BURST), receive_us / (ROUNDS * BURST));
  (void)close(udp);
}

// A real client's first hello, caught on a plain socket and passed on again and again.
static void time_cookies(const KeelKey *key) {
  struct sockaddr_in address;
  int udp = open_plain(&address);
  char text[32];
  (void)snprintf(text, sizeof text, "127.0.0.1:%u", ntohs(address.sin_port));
  KeelLink *client = keel_link_connect(text, NULL, key, NULL, NULL);
  keel_link_poll(client, 0);
  ssize_t size = recv(udp, payload, sizeof payload, 0);
  require(size > 0, "a hello");
  address.sin_port = htons(server_state().address.port);
  double answer_us = 0;
  for (size_t round = 0; round < ROUNDS; round++) {
    for (size_t i = 0; i < BURST; i++) (void)sendto(udp, payload, (size_t)size, 0, (void *)&address, sizeof address);
    answer_us += timed_poll(server);
    for (size_t i = 0; i < BURST; i++) require(recv(udp, text, sizeof text, 0) > 0, "a cookie");
  }
  (void)printf("a stranger's hello: %.2f us\n", answer_us / (ROUNDS * BURST));
  keel_link_destroy(client);
  (void)close(udp);
}

int main(void) {
  KeelKey key;
  server = keel_link_listen("127.0.0.1:0", NULL, NULL);
  require(keel_key_generate(&key, NULL) == KEEL_OK && keel_link_set_key(server, NULL, &key) == KEEL_OK, "listening");
  (void)printf("One server and %d clients.\n", CLIENTS);
  time_handshakes(&key);
  for (size_t size = 100; size <= KEEL_MAX_DATAGRAM; size *= 12) {
    time_messages(size);
    time_plain_udp(size);
  }
  double idle_us = 0;
  for (size_t round = 0; round < ROUNDS; round++) idle_us += timed_poll(server);
  (void)printf("a poll with nothing to do: %.2f us\n", idle_us / ROUNDS);
  time_cookies(&key);
  for (size_t i = 0; i < CLIENTS; i++) keel_link_destroy(clients[i]);
  keel_link_destroy(server);
  return 0;
}
