// Keeping the server's list of bodies in step with the world's.
//
// The world clears a body's `seen` bit when it is made, removed or put somewhere by a call, and all of them in a
// restore. So a census costs one bit for each body that has been left alone.
#include "replica/server.h"

#include <keel/parcel.h>

static bool fit_sets(Memory *memory, RowSet *const *sets, size_t count, uint32_t rows) {
  for (size_t i = 0; i < count; i++)
    if (!EXTEND(memory, *sets[i], words_for(rows))) return false;
  return true;
}

bool kl_fit_peer(KeelServer *server, Peer *peer) {
  RowSet *const sets[] = PEER_SETS(peer);
  return fit_sets(server_memory(server), sets, COUNT_OF(sets), server->subjects.count) &&
         EXTEND(server_memory(server), peer->acknowledged, server->subjects.count);
}

KeelStatus kl_fit_rows(KeelServer *server) {
  KeelWorld *world = server->world;
  uint32_t rows = world->state.bodies.table.census.rows;
  if (rows > KEEL_MAX_REPLICATED + 1)
    return kl_fail(&world->error, KEEL_LIMIT_REACHED, "a server's world may have at most %d bodies",
                   KEEL_MAX_REPLICATED);
  RowSet *const sets[] = SERVER_SETS(server);
  bool fits = fit_sets(&world->memory, sets, COUNT_OF(sets), rows) && EXTEND(&world->memory, server->subjects, rows) &&
              EXTEND(&world->memory, server->regions, words_for(rows)) && RESERVE(&world->memory, server->rows, rows) &&
              RESERVE(&world->memory, server->handles, rows);
  return fits ? KEEL_OK : kl_replica_out_of_memory(world);
}

void kl_set_controller(KeelServer *server, uint32_t row, Peer *peer) {
  Subject *subject = &server->subjects.items[row];
  Peer *former = kl_find_peer(server, (KeelPeer){subject->controller});
  if (former == peer) return;
  if (former) {
    KeelBody *bodies = former->controlled.items;
    uint32_t place = 0;
    while (bodies[place].value != subject->claimant) place++;
    memmove(bodies + place, bodies + place + 1, (--former->controlled.count - place) * sizeof *bodies);
    former->control_owed = former->resurvey = true;
  }
  subject->controller = peer ? peer->handle : 0;
  if (peer) {
    PUSH(peer->controlled, (KeelBody){subject->claimant});
    peer->control_owed = peer->resurvey = true;
  }
  bit_set(server->stirred.items, row);
}

// 0 for a row that is free, is a hull, or is past the end of a world that was restored.
static uint64_t handle_at(const Bodies *bodies, uint32_t row) {
  bool is_body = row < bodies->table.census.rows && table_has(&bodies->table, row) && !body_is(bodies, row, BODY_HULL);
  return is_body ? table_handle(&bodies->table, row) : 0;
}

Subject *kl_claim_subject(KeelServer *server, uint32_t row) {
  Subject *subject = &server->subjects.items[row];
  uint64_t handle = handle_at(&server->world->state.bodies, row);
  if (subject->claimant == handle) return subject;
  kl_set_controller(server, row, NULL);
  kl_release_label(server_memory(server), &subject->label);
  subject->claimant = handle;
  subject->priority = KEEL_PRIORITY_NORMAL;
  return subject;
}

// A client turns out the contents of a carrier that it removes, so all in one that takes its row need new keys.
static void unsettle_contents(KeelServer *server, uint32_t row) {
  const State *state = &server->world->state;
  uint32_t space = state->bodies.links[row].carried;
  if (!space) return;
  EACH_MEMBER (member, state, space) {
    server->subjects.items[member].carrier = 0;
    bit_set(server->stirred.items, member);
  }
}

static void check_row(KeelServer *server, uint32_t row) {
  const State *state = &server->world->state;
  Subject *subject = &server->subjects.items[row];
  uint64_t handle = handle_at(&state->bodies, row), id = handle ? state->bodies.identity[row].id : 0;
  if (handle) bit_set(server->stirred.items, row);
  // After a restore, another body may come by the same handle.
  if (handle == subject->handle && id == subject->id) return;
  if (subject->handle) bit_set(server->gone.items, row);
  kl_claim_subject(server, row);
  subject->handle = handle;
  subject->id = id;
  subject->watched = subject->keyed = false;
  subject->life = (uint8_t)((subject->life + 1) % LIVES);
  if (handle) {
    bit_set(server->present.items, row);
    bit_set(server->moved.items, row);
    unsettle_contents(server, row);
  } else {
    bit_clear(server->present.items, row);
  }
}

static bool find_revised(KeelServer *server) {
  KeelWorld *world = server->world;
  uint64_t revision = keel_world_revise(world);
  if (!revision) return false;
  size_t count = keel_world_get_revised(world, server->revision, server->handles.items, server->handles.capacity);
  server->revision = revision;
  for (size_t i = 0; i < count; i++) {
    uint32_t row = (uint32_t)server->handles.items[i].value;
    server->world_revised |= !row;
    if (!row) continue;
    check_row(server, row);
    bit_set(server->revised.items, row);
  }
  return true;
}

// A body can be given to a peer and be gone again before any census has seen it.
static void check_controlled(KeelServer *server) {
  for (uint32_t i = 0; i < server->peers.count; i++) {
    const Peer *peer = server->peers.items[i];
    for (uint32_t place = peer ? peer->controlled.count : 0; place--;)
      kl_claim_subject(server, (uint32_t)peer->controlled.items[place].value);
  }
}

bool kl_take_census(KeelServer *server) {
  Bodies *bodies = &server->world->state.bodies;
  uint32_t rows = bodies->table.census.rows;
  for (uint32_t word = 0; word < server->present.count; word++) {
    uint64_t in_world = rows >= 64 * (word + 1) ? UINT64_MAX : rows > 64 * word ? ((uint64_t)1 << rows % 64) - 1 : 0;
    uint64_t unseen = (in_world ? in_world & ~bodies->seen[word] : 0) | (server->present.items[word] & ~in_world);
    if (in_world) bodies->seen[word] = in_world;
    for (; unseen; unseen &= unseen - 1) check_row(server, 64 * word + (uint32_t)__builtin_ctzll(unseen));
  }
  if (!find_revised(server)) return false;
  check_controlled(server);
  for (uint32_t word = 0; word < server->regions.count; word++)
    server->regions.items[word].valid &= !server->stirred.items[word];
  return true;
}
