// Gives each client of a link a peer of the server, and carries their packets.
#include "carry.h"

#include <stdlib.h>
#include <string.h>

// A host that is closing waits so long for clients that are still shaking hands.
#define GRACE 3.0 // s

// Nothing is kept of a client until it has returned its cookie, but one that has just called is likely to be back.
#define CALL_BACK 1.0 // s

#define LONGEST_CLOSING 3600.0 // s

typedef struct Seat {
  KeelRemote remote;
  KeelPeer peer;
} Seat;

struct KeelHost {
  KeelHostDef def;
  KeelWorld *world;
  KeelLink *link;
  KeelServer *server;
  bool is_closing;
  double now, closed_at;
  size_t count;
  Seat seats[]; // in the order of joining, which is that of their remotes
};

KeelHostDef keel_host_def(void) { return (KeelHostDef){keel_link_def(), keel_server_def(), keel_peer_def(), 60}; }

static KeelStatus start(KeelHost *host, const KeelKey *key, KeelError *error) {
  if (!(host->def.closing_time >= 0 && host->def.closing_time <= LONGEST_CLOSING))
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "def.closing_time must be from 0 to %g, not %g", LONGEST_CLOSING,
                   host->def.closing_time);
  if (key && keel_link_set_key(host->link, NULL, key) != KEEL_OK) return fail_memory(error);
  host->def.server.overhead = overhead_of(host->link);
  host->server = keel_server_create(host->world, &host->def.server);
  // A def that is bad would otherwise turn every client away.
  KeelPeer trial = host->server ? keel_server_add_peer(host->server, &host->def.peer) : (KeelPeer){0};
  if (trial.value) return keel_server_remove_peer(host->server, trial);
  return pass_on(keel_world_error(host->world)->status, keel_world_error(host->world), error);
}

KeelHost *keel_host_create(KeelWorld *world, const char *address, const KeelKey *key, const KeelHostDef *def,
                           KeelError *error) {
  KeelHostDef settings = def ? *def : keel_host_def();
  if (!world) kl_fail(error, KEEL_INVALID_ARGUMENT, "world is null");
  KeelLink *link = world ? keel_link_listen(address, &settings.link, error) : NULL;
  if (!link) return NULL;
  // Within one poll, a client may join before the one whose place it takes is reported to have left.
  KeelHost *host = malloc(sizeof *host + (settings.link.max_remotes + settings.link.max_handshakes) * sizeof(Seat));
  if (!host) {
    keel_link_destroy(link);
    fail_memory(error);
    return NULL;
  }
  *host = (KeelHost){.def = settings, .world = world, .link = link};
  if (start(host, key, error) == KEEL_OK) return host;
  keel_host_destroy(host);
  return NULL;
}

void keel_host_destroy(KeelHost *host) {
  if (!host) return;
  keel_server_destroy(host->server);
  keel_link_destroy(host->link);
  free(host);
}

KeelLink *keel_host_link(const KeelHost *host) { return host ? host->link : NULL; }
KeelServer *keel_host_server(const KeelHost *host) { return host ? host->server : NULL; }

static int compare_remote(const void *remote, const void *seat) {
  uint64_t a = ((const KeelRemote *)remote)->value, b = ((const Seat *)seat)->remote.value;
  return (a > b) - (a < b);
}

static Seat *find_seat(const KeelHost *host, KeelRemote remote) {
  return bsearch(&remote, host->seats, host->count, sizeof(Seat), compare_remote);
}

KeelPeer keel_host_get_peer(const KeelHost *host, KeelRemote remote) {
  const Seat *seat = host ? find_seat(host, remote) : NULL;
  return seat ? seat->peer : (KeelPeer){0};
}

static void seat_client(KeelHost *host, KeelRemote remote) {
  KeelPeer peer = keel_server_add_peer(host->server, &host->def.peer);
  if (!peer.value) {
    (void)keel_link_dismiss(host->link, remote);
    return;
  }
  host->seats[host->count++] = (Seat){remote, peer};
  if (host->is_closing) (void)keel_server_say_goodbye(host->server, peer);
}

static void take_event(KeelHost *host, const KeelLinkEvent *event) {
  if (event->type == KEEL_LINK_JOINED) seat_client(host, event->remote);
  Seat *seat = find_seat(host, event->remote);
  if (seat && is_packet(event)) (void)keel_server_receive(host->server, seat->peer, event->bytes, event->size);
  if (seat && event->type == KEEL_LINK_LEFT) {
    (void)keel_server_remove_peer(host->server, seat->peer);
    memmove(seat, seat + 1, (--host->count - (size_t)(seat - host->seats)) * sizeof *seat);
  }
}

KeelStatus keel_host_receive(KeelHost *host, double now, KeelError *error) {
  if (!host) return kl_fail(error, KEEL_INVALID_ARGUMENT, "host is null");
  KeelStatus status = keel_link_poll(host->link, now);
  if (status != KEEL_OK) return pass_on(status, keel_link_error(host->link), error);
  host->now = now;
  size_t count;
  for (const KeelLinkEvent *event = keel_link_events(host->link, &count); count > 0; count--, event++)
    take_event(host, event);

  double waited = host->is_closing ? now - host->closed_at : 0;
  if (waited > host->def.closing_time || (waited > GRACE && !host->count)) keel_link_close(host->link);
  return KEEL_OK;
}

KeelStatus keel_host_send(KeelHost *host, double now, KeelError *error) {
  if (!host) return kl_fail(error, KEEL_INVALID_ARGUMENT, "host is null");
  KeelStatus status = keel_server_update(host->server, now);
  if (status != KEEL_OK) return pass_on(status, keel_world_error(host->world), error);
  for (const Seat *seat = host->seats; seat < host->seats + host->count; seat++) {
    size_t size;
    for (const uint8_t *packet; (packet = keel_server_send(host->server, seat->peer, &size));)
      (void)keel_link_send(host->link, seat->remote, KEEL_WORLD_CHANNEL, packet, size);
    KeelTraffic traffic;
    (void)keel_server_get_traffic(host->server, seat->peer, &traffic);
    if (traffic.phase > KEEL_PHASE_LEAVING) (void)keel_link_dismiss(host->link, seat->remote);
  }
  return KEEL_OK;
}

void keel_host_close(KeelHost *host) {
  if (!host || host->is_closing) return;
  host->is_closing = true;
  host->closed_at = host->now;
  for (size_t i = 0; i < host->count; i++) (void)keel_server_say_goodbye(host->server, host->seats[i].peer);
}

bool keel_host_is_done(const KeelHost *host) {
  if (!host) return true;
  KeelLinkState state;
  (void)keel_link_get_state(host->link, &state);
  return host->is_closing && !state.handshakes && state.since_cookie > CALL_BACK &&
         !keel_link_get_remotes(host->link, NULL, 0);
}
