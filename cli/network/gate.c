// Hosts a world, and tells standard error who comes and goes.
#include "gate.h"
#include "pace.h"
#include "stop.h"

#include <inttypes.h>
#include <math.h>
#include <time.h>

Exit gate_open(Gate *gate, Stage *stage) {
  const Options *options = stage->options;
  gate->stage = stage;
  if (!options->address) return EXIT_DONE;
  KeelKey key;
  KeelError error;
  KeelHostDef def = keel_host_def();
  if (options->budget) {
    def.peer.motion_budget = 1000 * (double)options->budget;
    def.peer.body_budget = KEEL_MAX_BUDGET;
  }
  if (keel_key_load(options->key_file, &key, &error) == KEEL_OK)
    gate->host = keel_host_create(stage->world, options->address, &key, &def, &error);
  return gate->host ? gate_name_bodies(gate) : complain_of(&error);
}

Exit gate_name_bodies(Gate *gate) {
  const Stage *stage = gate->stage;
  for (size_t i = 0; gate->host && i < keel_scene_body_count(stage->scene); i++) {
    const char *name = keel_scene_body_name(stage->scene, i);
    KeelBody body = keel_instance_body(stage->instance, i);
    if (!name || !keel_body_exists(stage->world, body)) continue;
    KeelStatus status = keel_server_set_label(keel_host_server(gate->host), body, name);
    if (status != KEEL_OK)
      return complain(status == KEEL_OUT_OF_MEMORY ? EXIT_FAILED : EXIT_BAD_INPUT, "%s: bodies[%zu].name: %s",
                      stage->options->scene, i, keel_world_error(stage->world)->message);
  }
  return EXIT_DONE;
}

static void tell_news(Gate *gate) {
  const KeelLink *link = keel_host_link(gate->host);
  KeelLinkState own;
  if (!gate->has_greeted && keel_link_get_state(link, &own) == KEEL_OK)
    complain(EXIT_DONE, "listening at %s", own.address.text);
  gate->has_greeted = true;

  size_t count;
  for (const KeelLinkEvent *event = keel_link_events(link, &count); count > 0; count--, event++) {
    KeelRemoteState client;
    if (event->type == KEEL_LINK_JOINED && keel_link_get_remote(link, event->remote, &client) == KEEL_OK)
      complain(EXIT_DONE, "client %" PRIu64 " joined from %s", event->remote.value, client.address.text);
    if (event->type == KEEL_LINK_LEFT)
      complain(EXIT_DONE, "client %" PRIu64 " left: %s", event->remote.value, keel_parting_text(event->parting));
  }
}

static Exit receive(Gate *gate) {
  KeelError error;
  if (!gate->host) return EXIT_DONE;
  if (keel_host_receive(gate->host, keel_link_clock(), &error) != KEEL_OK)
    return complain(EXIT_FAILED, "%s", error.message);
  tell_news(gate);
  return EXIT_DONE;
}

static void doze(const Gate *gate, double seconds) {
  if (gate->host)
    keel_link_wait(keel_host_link(gate->host), seconds);
  else
    (void)nanosleep(&(struct timespec){.tv_nsec = (long)(1e9 * seconds)}, NULL);
}

Exit gate_wait_until(Gate *gate, double due) {
  for (;;) {
    Exit status = receive(gate);
    double left = due - keel_link_clock();
    if (status != EXIT_DONE || left <= 0 || stop_signal()) return status;
    doze(gate, fmin(left, LONGEST_WAIT));
  }
}

Exit gate_publish(Gate *gate) {
  KeelError error;
  if (!gate->host || keel_host_send(gate->host, keel_link_clock(), &error) == KEEL_OK) return EXIT_DONE;
  return complain(EXIT_FAILED, "%s", error.message);
}

size_t gate_count_clients(const Gate *gate) { return keel_link_get_remotes(keel_host_link(gate->host), NULL, 0); }

Exit gate_close(Gate *gate, Exit status) {
  if (status == EXIT_DONE) status = receive(gate);
  if (status == EXIT_DONE) keel_host_close(gate->host);
  while (status == EXIT_DONE && !keel_host_is_done(gate->host)) {
    status = gate_publish(gate);
    doze(gate, LONGEST_WAIT);
    if (status == EXIT_DONE) status = receive(gate);
  }
  keel_host_destroy(gate->host);
  gate->host = NULL;
  return status;
}
