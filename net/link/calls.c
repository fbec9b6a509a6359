// The calls on a link between polls, and their checks.
#include "message.h"
#include "state.h"

#include <stdio.h>
#include <string.h>

const KeelError *keel_link_error(const KeelLink *link) {
  static const KeelError no_link = {KEEL_INVALID_ARGUMENT, "link is null"};
  return link ? &link->error : &no_link;
}

const char *keel_parting_text(KeelParting parting) {
  switch (parting) {
  case KEEL_PARTING_GOODBYE: return "goodbye was said";
  case KEEL_PARTING_SILENCE: return "the other end has fallen silent";
  case KEEL_PARTING_BROKEN: return "the connection was broken off";
  case KEEL_PARTING_REPLACED: return "a client has joined anew from the same address";
  case KEEL_PARTING_FULL: return "the server is full";
  case KEEL_PARTING_NO_ANSWER: return "no server answers";
  case KEEL_PARTING_NOT_LET_IN: return "the server answers, but does not have this key";
  }
  return "unknown parting";
}

KeelStatus keel_link_set_key(KeelLink *link, const char *identity, const KeelKey *key) {
  if (!link) return KEEL_INVALID_ARGUMENT;
  if (!link->is_server) return kl_fail(&link->error, KEEL_INVALID_ARGUMENT, "only a server's link takes more keys");
  if (!identity) identity = KEEL_SHARED_IDENTITY;
  const KeelKey *former = kl_keyring_find(&link->dtls.keyring, identity);
  bool revokes = former && (!key || CRYPTO_memcmp(former, key, sizeof *key) != 0);
  KeelStatus status = kl_keyring_set(&link->dtls.keyring, identity, key, &link->error);
  for (size_t i = 0; revokes && i < link->remote_count; i++) {
    Remote *remote = link->remotes[i];
    const char *given = kl_tunnel_identity(&remote->tunnel);
    if (given && strcmp(given, identity) == 0) kl_remote_dismiss(link, remote, KEEL_PARTING_GOODBYE);
  }
  return status;
}

const KeelLinkEvent *keel_link_events(const KeelLink *link, size_t *count) {
  if (count) *count = link ? link->events.size / sizeof(KeelLinkEvent) : 0;
  return link ? (const void *)kl_queue_front(&link->events) : NULL;
}

static KeelStatus find(KeelLink *link, KeelRemote handle, Remote **remote) {
  if (!link) return KEEL_INVALID_ARGUMENT;
  *remote = kl_remote_find(link, handle);
  if (*remote) return KEEL_OK;
  kl_fail(&link->error, KEEL_INVALID_HANDLE, "remote is null, or has left");
  return KEEL_INVALID_HANDLE;
}

static KeelStatus check(KeelLink *link, const Remote *remote, Message message, size_t largest) {
  KeelError *error = &link->error;
  if (remote->is_dismissed) return kl_fail(error, KEEL_INVALID_ARGUMENT, "remote has been dismissed");
  if (message.channel >= KEEL_CHANNELS)
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "channel must be below %d, not %u", KEEL_CHANNELS, message.channel);
  if (message.size > largest)
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "size must be at most %zu, not %zu", largest, message.size);
  return message.size && !message.bytes ? kl_fail(error, KEEL_INVALID_ARGUMENT, "bytes is null") : KEEL_OK;
}

KeelStatus keel_link_send(KeelLink *link, KeelRemote remote, uint32_t channel, const void *bytes, size_t size) {
  Remote *receiver;
  Message message = {channel, bytes, size};
  KeelStatus status = find(link, remote, &receiver);
  if (status == KEEL_OK) status = check(link, receiver, message, KEEL_MAX_DATAGRAM);
  if (status == KEEL_OK) kl_remote_send(link, receiver, message);
  return status;
}

KeelStatus keel_link_send_reliably(KeelLink *link, KeelRemote remote, uint32_t channel, const void *bytes,
                                   size_t size) {
  Remote *receiver;
  Message message = {channel, bytes, size};
  KeelStatus status = find(link, remote, &receiver);
  if (status == KEEL_OK) status = check(link, receiver, message, KEEL_MAX_MESSAGE);
  if (status != KEEL_OK) return status;
  if (receiver->outflow.backlog.size + MESSAGE_HEADER + size > KEEL_MAX_BACKLOG)
    return kl_fail(&link->error, KEEL_LIMIT_REACHED, "remote's backlog would pass %d bytes", KEEL_MAX_BACKLOG);
  return kl_remote_send_reliably(link, receiver, message) ? KEEL_OK : fail_memory(&link->error);
}

KeelStatus keel_link_dismiss(KeelLink *link, KeelRemote remote) {
  Remote *leaver;
  KeelStatus status = find(link, remote, &leaver);
  if (status == KEEL_OK) kl_remote_dismiss(link, leaver, KEEL_PARTING_GOODBYE);
  return status;
}

void keel_link_close(KeelLink *link) {
  if (!link) return;
  link->is_closed = true;
  link->dialler.is_active = false;
  for (size_t i = 0; i < link->remote_count; i++) kl_remote_dismiss(link, link->remotes[i], KEEL_PARTING_GOODBYE);
}

size_t keel_link_get_remotes(const KeelLink *link, KeelRemote *remotes, size_t capacity) {
  if (!link) return 0;
  for (size_t i = 0; remotes && i < capacity && i < link->member_count; i++)
    remotes[i].value = link->members[i]->serial;
  return link->member_count;
}

KeelStatus keel_link_get_remote(const KeelLink *link, KeelRemote remote, KeelRemoteState *state) {
  if (!link || !state) return KEEL_INVALID_ARGUMENT;
  const Remote *member = kl_remote_find(link, remote);
  if (!member) return KEEL_INVALID_HANDLE;
  *state = (KeelRemoteState){.address = kl_address_text(&member->tunnel.route.far),
                             .dismissed = member->is_dismissed,
                             .backlog = member->outflow.backlog.size,
                             .wire = member->tunnel.wire};
  (void)snprintf(state->identity, sizeof state->identity, "%s", kl_tunnel_identity(&member->tunnel));
  return KEEL_OK;
}

KeelStatus keel_link_get_state(const KeelLink *link, KeelLinkState *state) {
  if (!link || !state) return KEEL_INVALID_ARGUMENT;
  const Socket *udp = &link->dtls.socket;
  *state = (KeelLinkState){.address = kl_address_text(&udp->address),
                           .socket = udp->descriptor,
                           .overhead = (uint32_t)kl_with_headers(&udp->address, RECORD_HEADER + 1 + RECORD_TAG),
                           .handshakes = link->living_callers,
                           .failed_handshakes = link->failed_handshakes,
                           .since_cookie = link->now - link->invited,
                           .wire = udp->wire};
  return KEEL_OK;
}
