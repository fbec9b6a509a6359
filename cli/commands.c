// Every command and option. An option that several commands take is written once.
#include "commands.h"

#include "completion.h"
#include "help.h"
#include "network/join.h"
#include "network/key.h"
#include "network/serve.h"
#include "run.h"
#include "view.h"

#ifdef HAS_WORKERS
#include "workers/worker.h"
#endif

#include <keel/replica.h>

#include <inttypes.h>

#define MAX_STEPS ((uint64_t)KEEL_MAX_STEP_COUNT)

#define FLAG(member) .kind = KIND_FLAG, .field = offsetof(Options, member)
#define TEXT(member) .kind = KIND_TEXT, .field = offsetof(Options, member)
#define PATH(member) .kind = KIND_FILE, .field = offsetof(Options, member)
#define WHOLE(member, least, most)                                                                                     \
  .kind = KIND_WHOLE, .field = offsetof(Options, member), .low = (least), .high = (most)

static Exit check_lanes(const Options *options) {
  uint32_t lanes = (uint32_t)options->lanes;
  if (lanes != 1 && lanes != 4 && lanes != 8 && lanes != 16)
    return complain(EXIT_BAD_INPUT, "--lanes needs 1, 4, 8 or 16, not \"%" PRIu32 "\"", lanes);
  if (keel_lanes_supported(lanes)) return EXIT_DONE;
  return complain(EXIT_BAD_INPUT, "--lanes %" PRIu32 " is not supported on this processor; its widest is %" PRIu32,
                  lanes, keel_world_def().lanes);
}

static const Option scene = {"scene file", "FILE", NULL, PATH(scene)};
static const Option shell = {"shell", "SHELL", NULL, TEXT(shell), .choices = "bash zsh fish"};

static const Option steps = {"steps", "N", "the number of steps to take", WHOLE(steps, 0, MAX_STEPS)};
static const Option trace = {"trace", "FILE|-", "write the named bodies' states as JSON Lines", PATH(trace)};
static const Option every = {"every", "K", "trace every K-th step, and the last (default: 1)",
                             WHOLE(every, 1, MAX_STEPS)};
static const Option threads = {"threads", "T", "the number of threads (default: all cores)",
                               WHOLE(threads, 1, KEEL_MAX_THREADS)};
static const Option lanes = {"lanes",
                             "L",
                             "the vector width: 1, 4, 8 or 16 (default: the widest)",
                             WHOLE(lanes, 1, 16),
                             .choices = "1 4 8 16",
                             .check = check_lanes};
static const Option timing = {"timing", "FILE|-", "write the mean and worst time of a step as JSON", PATH(timing)};
static const Option profile = {"profile", NULL, "print the time of each stage, and the memory in use", FLAG(profile)};
static const Option save = {"save", "FILE", "save the world after the last step", PATH(save)};
static const Option load = {"load", "FILE", "go on from a saved world, which needs no scene file", PATH(load),
                            .stands_for_operand = true};
static const Option any_path = {"any-path", NULL, "let a glTF file read buffers outside its own folder",
                                FLAG(loading.allow_outside_paths)};
static const Option partial = {"partial", NULL, "skip, with a warning, glTF physics that Keel cannot do",
                               FLAG(loading.skip_unsupported)};

static const Option port = {"port", "P", "the port on 127.0.0.1 to serve from (default: any that is free)",
                            WHOLE(port, 0, UINT16_MAX)};
static const Option no_open = {"no-open", NULL, "print the address, and open no browser", FLAG(no_browser)};

#ifdef HAS_NETWORK
static const Option server = {"server's address", "HOST:PORT", NULL, TEXT(address)};
static const Option listen = {"listen", "HOST:PORT", "the address that clients join; port 0 is any that is free",
                              TEXT(address)};
static const Option key_file = {"key-file", "FILE", "the key that server and clients share; see keel key",
                                PATH(key_file)};
static const Option budget = {"budget", "KBITS", "the most kbit/s of motion for each client (default: 110 to 2000)",
                              WHOLE(budget, KEEL_LEAST_BUDGET / 1000, 1000000)};
static const Option new_key = {"file to write", "FILE|-", NULL, PATH(key_file)};
#endif

#ifdef HAS_WORKERS
static const Option nats = {"nats", "URL", "the NATS server, as nats://[USER:PASSWORD@]HOST:PORT or tls://...",
                            TEXT(nats_url)};
static const Option worker_name = {"id", "NAME", "a name that no other worker of the world has", TEXT(worker_name)};
static const Option world = {"world", "NAME", "tells worlds of the same scene apart (default: default)",
                             TEXT(world_name)};
static const Option lease = {"lease", "MS", "the silence after which others take its bodies (default: 1000)",
                             WHOLE(lease_ms, 200, 60000)};
static const Option replicas = {"replicas", "R", "the copies that a NATS cluster keeps (default: 1)",
                                WHOLE(replicas, 1, 5)};
static const Option credentials = {"nats-credentials", "FILE", "a NATS credentials file", PATH(nats_credentials)};
static const Option authority = {"nats-ca", "FILE", "the certificates to trust (default: the system's)",
                                 PATH(nats_authority)};
static const Option certificate = {"nats-certificate", "FILE", "a certificate to show to NATS", PATH(nats_certificate)};
static const Option certificate_key = {"nats-key", "FILE", "that certificate's private key", PATH(nats_key)};
static const Option json = {"json", NULL, "print a line of JSON for each worker, with every unit", FLAG(as_json)};
#endif

static const Option help = {"help", NULL, "print help, on one command if that is named; also -h", FLAG(help)};
static const Option version = {"version", NULL, "print the version", FLAG(version)};

const Option *const common_options[] = {&help, &version, NULL};

const Command commands[] = {
    {"run", "simulate a scene, glTF or GLB file, and print a summary of what happened", run_scene, &scene,
     .options = {&steps, &trace, &every, &threads, &lanes, &timing, &profile, &save, &load, &any_path, &partial},
     .needed = 1},
    {"view", "show the file in a browser, and again whenever it changes; needs Node.js", view_scene, &scene,
     .options = {&port, &no_open, &any_path, &partial}},
#ifdef HAS_NETWORK
    {"serve", "run a scene in real time, for clients to join", serve_scene, &scene,
     .options = {&listen, &key_file, &budget, &steps, &trace, &every, &threads, &lanes, &any_path, &partial},
     .needed = 2},
    {"join", "follow a server's world until it says goodbye", join_server, &server,
     .options = {&key_file, &trace, &every}, .needed = 1},
    {"key", "write a new key to a file that only you can read", make_key, .operand = &new_key},
#endif
#ifdef HAS_WORKERS
    {"worker", "simulate a share of a scene in real time, with the other workers on a NATS server", work_on_scene,
     &scene,
     .options = {&nats, &worker_name, &listen, &key_file, &budget, &steps, &trace, &every, &threads, &lanes, &world,
                 &lease, &replicas, &credentials, &authority, &certificate, &certificate_key, &any_path, &partial},
     .needed = 2},
    {"status", "list the workers on a NATS server, with their units and step times", print_status,
     .options = {&nats, &world, &json, &credentials, &authority, &certificate, &certificate_key}, .needed = 1},
#endif
    {"completion", "print the script that completes keel in bash, zsh or fish", print_completion, .operand = &shell},
    {"manual", "print the man page, as roff", .carry_out = print_manual},
    {0},
};
