// Creates, polls and destroys a link.
#include "message.h"
#include "state.h"

#include <errno.h>
#include <math.h>
#include <string.h>

// A flood then cannot keep a poll from returning. Each remote adds to it, so that the members' own traffic fits.
enum { DATAGRAMS_A_POLL = 2048, DATAGRAMS_A_REMOTE = 8 };

KeelLinkDef keel_link_def(void) {
  return (KeelLinkDef){.timeout = 8, .max_remotes = 256, .max_handshakes = 256, .max_handshakes_per_host = 32};
}

static bool is_count(const char *name, uint32_t count, KeelError *error) {
  if (count >= 1 && count <= KEEL_MAX_REMOTES) return true;
  kl_fail(error, KEEL_INVALID_ARGUMENT, "def.%s must be from 1 to %d, not %u", name, KEEL_MAX_REMOTES, count);
  return false;
}

static bool is_sound(const KeelLinkDef *def, KeelError *error) {
  if (def->timeout >= 0.1 && def->timeout <= 3600)
    return is_count("max_remotes", def->max_remotes, error) && is_count("max_handshakes", def->max_handshakes, error) &&
           is_count("max_handshakes_per_host", def->max_handshakes_per_host, error);
  kl_fail(error, KEEL_INVALID_ARGUMENT, "def.timeout must be from 0.1 to 3600, not %g", def->timeout);
  return false;
}

static KeelLink *create(const KeelLinkDef *given, bool is_server, KeelError *error) {
  KeelLinkDef def = given ? *given : keel_link_def();
  if (!is_sound(&def, error)) return NULL;
  size_t capacity = is_server ? def.max_remotes + def.max_handshakes : MOST_ADDRESSES;
  KeelLink *link = OPENSSL_zalloc(sizeof *link + 2 * capacity * sizeof(Remote *));
  if (!link) {
    fail_memory(error);
    return NULL;
  }
  link->def = def;
  link->is_server = is_server;
  link->capacity = capacity;
  link->invited = -INFINITY;
  link->remotes = (Remote **)(link + 1);
  link->members = link->remotes + capacity;
  link->dtls.socket.descriptor = -1;
  if (kl_dtls_start(&link->dtls, is_server, error) == KEEL_OK) return link;
  keel_link_destroy(link);
  return NULL;
}

// Returns 0 or an errno.
static int open_at(Socket *udp, const Address *address) {
  kl_socket_close(udp);
  int cause = kl_socket_open(udp, kl_address_is_ipv4(address) ? AF_INET : AF_INET6);
  return cause ? cause : kl_socket_bind(udp, address);
}

KeelLink *keel_link_listen(const char *address, const KeelLinkDef *def, KeelError *error) {
  Addresses addresses;
  KeelLink *link = kl_address_resolve(address, &addresses, error) == KEEL_OK ? create(def, true, error) : NULL;
  if (!link) return NULL;
  // Of a name's addresses, more clients can reach one of IPv4.
  const Address *chosen = addresses.list;
  for (size_t i = addresses.count; i-- > 0;)
    if (kl_address_is_ipv4(&addresses.list[i])) chosen = &addresses.list[i];
  int cause = open_at(&link->dtls.socket, chosen);
  if (!cause) return link;
  kl_fail(error, KEEL_INVALID_ARGUMENT, "%s: cannot listen: %s", address, strerror(cause));
  keel_link_destroy(link);
  return NULL;
}

static KeelStatus open_client(KeelLink *link, const char *address, KeelError *error) {
  Addresses *all = &link->dialler.addresses;
  KeelStatus status = kl_address_resolve(address, all, error);
  if (status != KEEL_OK) return status;
  if (all->list[0].port == 0) return kl_fail(error, KEEL_INVALID_ARGUMENT, "%s: no server has port 0", address);

  Address own = {.host = kl_address_map((struct in_addr){INADDR_ANY})};
  for (Address *server = all->list; server < all->list + all->count; server++) {
    bool is_ipv4 = kl_address_is_ipv4(server);
    if (!is_ipv4) own.host = in6addr_any;
    // The system would take it for this machine too, but the answers would come from another address.
    if (kl_address_is_wildcard(server))
      server->host = is_ipv4 ? kl_address_map((struct in_addr){htonl(INADDR_LOOPBACK)}) : in6addr_loopback;
  }
  int cause = open_at(&link->dtls.socket, &own);
  // The resolver puts what cannot be reached last.
  if (cause == EAFNOSUPPORT && kl_address_is_ipv4(all->list)) {
    while (!kl_address_is_ipv4(&all->list[all->count - 1])) all->count--;
    cause = open_at(&link->dtls.socket, &(Address){.host = kl_address_map((struct in_addr){INADDR_ANY})});
  }
  return cause ? kl_fail(error, KEEL_UNSUPPORTED, "%s: cannot open a socket: %s", address, strerror(cause)) : KEEL_OK;
}

KeelLink *keel_link_connect(const char *address, const char *identity, const KeelKey *key, const KeelLinkDef *def,
                            KeelError *error) {
  if (!key) kl_fail(error, KEEL_INVALID_ARGUMENT, "key is null");
  KeelLink *link = key ? create(def, false, error) : NULL;
  if (!link) return NULL;
  link->dialler.is_active = true;
  if (kl_keyring_set(&link->dtls.keyring, identity ? identity : KEEL_SHARED_IDENTITY, key, error) == KEEL_OK &&
      open_client(link, address, error) == KEEL_OK)
    return link;
  keel_link_destroy(link);
  return NULL;
}

void keel_link_destroy(KeelLink *link) {
  if (!link) return;
  for (size_t i = 0; i < link->remote_count; i++) {
    // The news that it broke off could overtake a goodbye.
    if (!link->remotes[i]->is_dismissed) kl_remote_end(link, link->remotes[i], KEEL_PARTING_BROKEN);
    kl_remote_free(link->remotes[i]);
  }
  kl_dtls_free(&link->dtls);
  kl_queue_free(&link->events);
  kl_queue_free(&link->contents);
  OPENSSL_free(link);
}

static void take_datagram(KeelLink *link, const Datagram *datagram) {
  const uint8_t *rest = datagram->bytes, *end = rest + datagram->size;
  Record record;
  if (!kl_record_next(&rest, end, &record)) return;
  if (kl_record_hello_random(&record)) {
    if (link->is_server) kl_link_greet(link, &datagram->route, &record);
    return;
  }
  // Only its keys tell whether a record is a member's or that of a caller at the same address, so both are offered it.
  size_t last, first = kl_remotes_at(link, &datagram->route.far, &last);
  for (size_t i = first; i < last; i++)
    kl_count_received(&link->remotes[i]->tunnel.wire, &datagram->route.far, datagram->size);
  do {
    for (size_t i = first; i < last; i++) {
      Remote *remote = link->remotes[i];
      if (!remote->has_ended) (remote->is_open ? kl_remote_hear : kl_remote_shake)(link, remote, &record);
    }
  } while (kl_record_next(&rest, end, &record));
}

// The queue of contents has stopped moving.
static void point_events_at_contents(KeelLink *link) {
  KeelLinkEvent *events = (void *)kl_queue_front(&link->events);
  const uint8_t *bytes = link->contents.size ? kl_queue_front(&link->contents) : (const uint8_t *)"";
  for (size_t i = 0; i < link->events.size / sizeof *events; bytes += events[i++].size) events[i].bytes = bytes;
}

KeelStatus keel_link_poll(KeelLink *link, double now) {
  if (!link) return KEEL_INVALID_ARGUMENT;
  if (!isfinite(now) || (link->has_polled && now < link->now))
    return kl_fail(&link->error, KEEL_INVALID_ARGUMENT, "now must be finite and never go back, but is %g", now);
  link->now = now;
  link->admitted = 0;
  kl_queue_drop(&link->events, link->events.size);
  kl_queue_drop(&link->contents, link->contents.size);

  // What has been waiting comes first, so that a pause of this process is not taken for the silence of another.
  Datagram datagram;
  size_t allowed = DATAGRAMS_A_POLL + DATAGRAMS_A_REMOTE * link->remote_count;
  while (allowed-- > 0 && kl_socket_receive(&link->dtls.socket, &datagram)) take_datagram(link, &datagram);

  for (size_t i = 0; i < link->remote_count; i++) {
    Remote *remote = link->remotes[i];
    if (remote->has_ended) continue;
    if (remote->is_open)
      kl_remote_tend(link, remote);
    else
      kl_remote_shake(link, remote, NULL);
  }
  if (link->dialler.is_active) kl_link_dial(link);
  kl_remotes_reap(link);
  point_events_at_contents(link);
  link->has_polled = true;
  return KEEL_OK;
}

void keel_link_wait(const KeelLink *link, double seconds) {
  if (link) kl_socket_wait(&link->dtls.socket, seconds);
}
