// Carries a client's packets over a link, and makes one ending of the two that they have.
#include "carry.h"

#include <stdlib.h>

struct KeelGuest {
  KeelWorld *world;
  KeelLink *link;
  KeelClient *client;
  KeelRemote server;
  bool is_closing, is_done;
  KeelParting parting;
};

KeelGuestDef keel_guest_def(void) { return (KeelGuestDef){keel_link_def(), keel_client_def(), NULL}; }

KeelGuest *keel_guest_create(KeelWorld *world, const char *address, const KeelKey *key, const KeelGuestDef *def,
                             KeelError *error) {
  KeelGuestDef settings = def ? *def : keel_guest_def();
  if (!world) kl_fail(error, KEEL_INVALID_ARGUMENT, "world is null");
  KeelLink *link = world ? keel_link_connect(address, settings.identity, key, &settings.link, error) : NULL;
  if (!link) return NULL;
  settings.client.overhead = overhead_of(link);
  KeelClient *client = keel_client_create(world, &settings.client);
  KeelGuest *guest = client ? malloc(sizeof *guest) : NULL;
  if (guest) {
    *guest = (KeelGuest){.world = world, .link = link, .client = client};
    return guest;
  }
  if (client)
    fail_memory(error);
  else
    pass_on(keel_world_error(world)->status, keel_world_error(world), error);
  keel_client_destroy(client);
  keel_link_destroy(link);
  return NULL;
}

void keel_guest_destroy(KeelGuest *guest) {
  if (!guest) return;
  keel_client_destroy(guest->client);
  keel_link_destroy(guest->link);
  free(guest);
}

KeelLink *keel_guest_link(const KeelGuest *guest) { return guest ? guest->link : NULL; }
KeelClient *keel_guest_client(const KeelGuest *guest) { return guest ? guest->client : NULL; }
KeelRemote keel_guest_remote(const KeelGuest *guest) { return guest ? guest->server : (KeelRemote){0}; }

static void close_with(KeelGuest *guest, KeelParting parting) {
  if (guest->is_closing || guest->is_done) return;
  guest->is_closing = true;
  guest->is_done = !guest->server.value;
  guest->parting = parting;
  keel_link_close(guest->link);
}

KeelStatus keel_guest_receive(KeelGuest *guest, double now, KeelError *error) {
  if (!guest) return kl_fail(error, KEEL_INVALID_ARGUMENT, "guest is null");
  KeelStatus status = keel_link_poll(guest->link, now);
  if (status != KEEL_OK) return pass_on(status, keel_link_error(guest->link), error);
  size_t count;
  for (const KeelLinkEvent *event = keel_link_events(guest->link, &count); count > 0; count--, event++) {
    if (event->type == KEEL_LINK_JOINED) guest->server = event->remote;
    if (is_packet(event)) (void)keel_client_receive(guest->client, event->bytes, event->size, now);
    if (event->type == KEEL_LINK_LEFT) guest->is_done = true;
    if (event->type == KEEL_LINK_LEFT && !guest->is_closing) guest->parting = event->parting;
  }
  // The client's clock starts when there is a server to hear.
  if (!guest->server.value) return KEEL_OK;
  return pass_on(keel_client_update(guest->client, now), keel_world_error(guest->world), error);
}

void keel_guest_send(KeelGuest *guest) {
  if (!guest || !guest->server.value) return;
  size_t size;
  for (const uint8_t *packet; (packet = keel_client_send(guest->client, &size));)
    (void)keel_link_send(guest->link, guest->server, KEEL_WORLD_CHANNEL, packet, size);

  KeelTraffic traffic;
  (void)keel_client_get_traffic(guest->client, &traffic);
  if (traffic.phase == KEEL_PHASE_ENDED) close_with(guest, KEEL_PARTING_GOODBYE);
  if (traffic.phase == KEEL_PHASE_TIMED_OUT) close_with(guest, KEEL_PARTING_SILENCE);
  if (traffic.phase == KEEL_PHASE_FAILED) close_with(guest, KEEL_PARTING_BROKEN);
}

void keel_guest_close(KeelGuest *guest) {
  if (guest) close_with(guest, KEEL_PARTING_GOODBYE);
}

bool keel_guest_is_done(const KeelGuest *guest, KeelParting *parting) {
  if (parting) *parting = guest ? guest->parting : KEEL_PARTING_BROKEN;
  return !guest || guest->is_done;
}
