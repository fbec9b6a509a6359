// What a host and a guest have in common.
#pragma once

#include "message.h"

#include <keel/session.h>

_Static_assert(KEEL_MAX_PACKET <= KEEL_MAX_DATAGRAM && KEEL_WORLD_CHANNEL < KEEL_CHANNELS, "a link carries a packet");

static inline bool is_packet(const KeelLinkEvent *event) {
  return event->type == KEEL_LINK_MESSAGE && event->channel == KEEL_WORLD_CHANNEL;
}

// Returns `status`, and if that is a failure copies its cause.
static inline KeelStatus pass_on(KeelStatus status, const KeelError *cause, KeelError *error) {
  return status == KEEL_OK ? status : kl_fail(error, status, "%s", cause->message);
}

static inline uint32_t overhead_of(const KeelLink *link) {
  KeelLinkState state;
  (void)keel_link_get_state(link, &state);
  return state.overhead;
}
