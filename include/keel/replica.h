// Showing a server's world to clients, and bringing their inputs back. Bytes go in and out: the host has the sockets
// and the clock. Packets may be lost, repeated, reordered or damaged. They are not secret, nor proof against a forger.
//
// A tick is a step of the server's world: tick n takes it from n steps to n + 1. Each `now` is in seconds, on any
// clock of the caller's that does not go back. Failures leave their cause in keel_world_error.
#ifndef KEEL_REPLICA_H
#define KEEL_REPLICA_H

#include "prediction.h"
#include "world.h"

#define KEEL_MAX_PACKET 1160         // bytes; with IPv6, UDP and DTLS around it, still under the 1,280 of any path
#define KEEL_MAX_LABEL 1024          // bytes
#define KEEL_MAX_PEERS 4096          // of one server
#define KEEL_MAX_REPLICATED 1048576  // bodies in a server's world, each carrier counted twice
#define KEEL_MAX_TRANSFER 1073741824 // bytes of one asset

typedef struct KeelServer KeelServer;
typedef struct KeelClient KeelClient;

// A client, as its server knows it.
typedef struct KeelPeer {
  uint64_t value;
} KeelPeer;

typedef enum KeelPhase {
  KEEL_PHASE_JOINING,   // the client does not have the whole world yet
  KEEL_PHASE_PLAYING,   // it has
  KEEL_PHASE_LEAVING,   // this end has said goodbye, and is not done
  KEEL_PHASE_ENDED,     // by a goodbye from either end. After the server's, the client shows the server's last state.
  KEEL_PHASE_TIMED_OUT, // nothing came from the other end for too long
  KEEL_PHASE_FAILED,    // the client could not take in what the server sent
} KeelPhase;

// Of one end. Bytes include the `overhead` of each packet.
typedef struct KeelTraffic {
  KeelPhase phase;
  double round_trip; // s
  float loss;        // the share of the server's recent packets that did not arrive
  uint64_t packets_sent, bytes_sent;
  uint64_t packets_received, packets_refused;
} KeelTraffic;

// What a client can see. It also always has what it controls, and the carriers around all that it has.
typedef struct KeelViewpoint {
  KeelBody body;      // what it moves with; null for the root space
  KeelPos position;   // in the axes of that body; zero
  float range;        // m, to the nearest part of a body; 1000. What is within a quarter of it is updated more often.
  float inside_range; // m: it sees the contents of a frame from this near to the frame, or from within; 100
} KeelViewpoint;

KEEL_API KeelViewpoint keel_viewpoint(void);

// What a client's player did for one tick.
typedef struct KeelInput {
  uint64_t tick;
  double view_tick; // the moment of the server's past that the client was showing
  bool missing;     // it has not arrived, so this is the last that did, or empty
  uint32_t byte_count;
  uint8_t bytes[KEEL_MAX_INPUT];
} KeelInput;

// ---- The server's end. Each tick: receive, read the inputs, step the world, update, and send.

typedef struct KeelServerDef {
  float send_rate;   // the most times a second that motion is sent; 20
  float tolerance;   // m that a client's reckoning of a moving body may be off before it is corrected; 0.02
  float timeout;     // s of silence after which a peer has timed out; 10
  uint32_t overhead; // bytes that the transport adds to a packet, which budgets count; 65, for IPv4, UDP and DTLS
} KeelServerDef;

typedef struct KeelPeerDef {
  // Bits a second, each at least KEEL_LEAST_BUDGET. Only what is needed is used.
  double motion_budget;     // for poses, wheels and the clock; 2,000,000
  double prediction_budget; // for the exact state of what it controls; 200,000
  double transfer_budget;   // for making, changing and removing things, and for the goodbye; 24,000,000
  // Motion also keeps to so many bits a second for each body that the peer sees moving, of which at least 200 are
  // counted; 550, and at least 20. With KEEL_MAX_BUDGET only motion_budget holds it back.
  double body_budget;
  uint64_t session; // only packets of a client with the same number are taken; 0
} KeelPeerDef;

#define KEEL_LEAST_BUDGET 4000
#define KEEL_MAX_BUDGET 1e12

KEEL_API KeelServerDef keel_server_def(void);
KEEL_API KeelPeerDef keel_peer_def(void);

// A world has at most one end, which must be destroyed before it. `def` may be null for the defaults.
KEEL_API KeelServer *keel_server_create(KeelWorld *world, const KeelServerDef *def);
KEEL_API void keel_server_destroy(KeelServer *server);

// Starts sending the world to a new client. `def` may be null for the defaults.
KEEL_API KeelPeer keel_server_add_peer(KeelServer *server, const KeelPeerDef *def);
KEEL_API KeelStatus keel_server_set_peer_def(KeelServer *server, KeelPeer peer, const KeelPeerDef *def);

// Forgets it at once, and takes its bodies back. Call it once the peer's phase is past KEEL_PHASE_LEAVING.
KEEL_API KeelStatus keel_server_remove_peer(KeelServer *server, KeelPeer peer);

// Sends the world as it is at the next update, and then a goodbye. Keep updating, with or without steps, until the
// peer's phase is past KEEL_PHASE_LEAVING.
KEEL_API KeelStatus keel_server_say_goodbye(KeelServer *server, KeelPeer peer);

// Returns whether the packet was taken. One that is damaged, repeated or stale changes nothing.
KEEL_API bool keel_server_receive(KeelServer *server, KeelPeer peer, const uint8_t *packet, size_t size);

// Takes note of the world as it is. Call it after each step, and about as often while the world is not stepping.
KEEL_API KeelStatus keel_server_update(KeelServer *server, double now);

// The next packet for a peer, or null if there is no more until the next update. It lasts until the next send.
KEEL_API const uint8_t *keel_server_send(KeelServer *server, KeelPeer peer, size_t *size);

KEEL_API KeelStatus keel_server_get_traffic(const KeelServer *server, KeelPeer peer, KeelTraffic *traffic);

// Gives a body a name, or any UTF-8 text, that clients get with it.
KEEL_API KeelStatus keel_server_set_label(KeelServer *server, KeelBody body, const char *label);

// When a budget cannot carry all motion, each level is updated four times as often as the one below.
typedef enum KeelPriority {
  KEEL_PRIORITY_LOW,
  KEEL_PRIORITY_NORMAL, // the default
  KEEL_PRIORITY_HIGH,
  KEEL_PRIORITY_URGENT, // before all else. Carriers and controlled bodies always are.
} KeelPriority;

KEEL_API KeelStatus keel_server_set_priority(KeelServer *server, KeelBody body, KeelPriority priority);

// Limits what a peer sees, whatever its client asks for. Null leaves it to the client again.
KEEL_API KeelStatus keel_server_set_viewpoint(KeelServer *server, KeelPeer peer, const KeelViewpoint *viewpoint);

// Gives a body to a peer to control, or with a null peer takes it back. A body has at most one.
KEEL_API KeelStatus keel_server_set_controller(KeelServer *server, KeelBody body, KeelPeer peer);
KEEL_API KeelStatus keel_server_get_controller(const KeelServer *server, KeelBody body, KeelPeer *peer);

// The input of the body's controller for the world's next step. It is empty and missing if the body has none, so a
// client moves only what it was given.
KEEL_API KeelStatus keel_server_get_input(const KeelServer *server, KeelBody body, KeelInput *input);

// ---- The client's end. Each frame: receive, update, take each tick that is due, and send.

typedef struct KeelClientDef {
  float timeout;       // s of silence after which the server has timed out; 10
  float smoothing;     // s in which a correction to a copy fades to a third; 0.1
  uint32_t overhead;   // as the server's; 65
  float extrapolation; // s that the view may run on past the last tick that the server has told of; 2
  uint64_t session;    // 0
} KeelClientDef;

KEEL_API KeelClientDef keel_client_def(void);

// The world must have no bodies. It takes on the server's rate and gravity. `def` may be null for the defaults.
KEEL_API KeelClient *keel_client_create(KeelWorld *world, const KeelClientDef *def);

// The copies stay in the world.
KEEL_API void keel_client_destroy(KeelClient *client);

// As keel_server_receive and keel_server_send. Keep sending for a moment after the end, so that the server hears of it.
KEEL_API bool keel_client_receive(KeelClient *client, const uint8_t *packet, size_t size, double now);
KEEL_API const uint8_t *keel_client_send(KeelClient *client, size_t *size);

// Moves the client's clocks on, which may make ticks due, and clears its events.
KEEL_API KeelStatus keel_client_update(KeelClient *client, double now);

// Whether a tick is due, and if so which. None is until the server has been heard.
KEEL_API bool keel_client_next_tick(KeelClient *client, uint64_t *tick);

// The input for the tick that is due. Without this call it is empty.
KEEL_API KeelStatus keel_client_set_input(KeelClient *client, const uint8_t *bytes, size_t size);

// Takes the tick that is due, in place of keel_world_step: makes, changes and removes copies, and moves them.
KEEL_API KeelStatus keel_client_step(KeelClient *client);

typedef struct KeelClientTime {
  uint64_t tick;    // the next to take. While the client controls anything, its input for it will arrive just in time.
  double view_tick; // the server's count of steps that the copies show; whole while this client controls nothing
  float share;      // of the way to the next tick, for keel_bodies_get_world_poses
  double wait;      // s from the last update until the next tick is due
} KeelClientTime;

KEEL_API KeelStatus keel_client_get_time(const KeelClient *client, KeelClientTime *time);
KEEL_API KeelStatus keel_client_get_traffic(const KeelClient *client, KeelTraffic *traffic);

typedef enum KeelCopyChange {
  KEEL_COPY_MADE,
  KEEL_COPY_CHANGED, // its shapes, settings or label, or what is attached to it
  KEEL_COPY_REMOVED, // the handle is stale
  KEEL_COPY_GRANTED, // this client now controls it
  KEEL_COPY_REVOKED,
} KeelCopyChange;

typedef struct KeelCopyEvent {
  KeelBody body;
  KeelCopyChange change;
} KeelCopyEvent;

// Of the ticks taken since the last update, in order. The array lasts until the next update or step.
KEEL_API const KeelCopyEvent *keel_client_events(const KeelClient *client, size_t *count);

// Empty if the body has none. The text lasts until the next step.
KEEL_API const char *keel_client_get_label(const KeelClient *client, KeelBody body);

// Writes up to `capacity` of the bodies that this client controls, and returns how many there are.
KEEL_API size_t keel_client_get_controlled(const KeelClient *client, KeelBody *bodies, size_t capacity);

// Asks to see only so much, or with null the whole world.
KEEL_API KeelStatus keel_client_set_viewpoint(KeelClient *client, const KeelViewpoint *viewpoint);

// Tells the server that this client is leaving. Keep updating and sending until the phase is KEEL_PHASE_ENDED.
KEEL_API void keel_client_say_goodbye(KeelClient *client);

#endif
