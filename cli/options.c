// Parses the command line.
#include "options.h"

#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MAX_STEPS (UINT64_C(1) << 53)
#define NOT_GIVEN UINT64_MAX

const char usage[] = "Usage: keel run FILE --steps N [OPTION]...\n"
                     "   or: keel view FILE [OPTION]...\n"
                     "\n"
                     "run simulates a scene, glTF or GLB file, and prints a summary of what happened.\n"
                     "  --steps N        the number of steps to take\n"
                     "  --trace FILE|-   write the named bodies' states as JSON Lines\n"
                     "  --every K        trace every K-th step, and the last (default: 1)\n"
                     "  --threads T      the number of threads (default: all cores)\n"
                     "  --lanes L        the vector width: 1, 4, 8 or 16 (default: the widest)\n"
                     "  --timing FILE|-  write the mean and worst time of a step as JSON\n"
                     "  --profile        print the time of each stage, and the memory in use\n"
                     "\n"
                     "view shows the file in a browser, and again whenever it changes. It needs Node.js.\n"
                     "  --port P         the port on 127.0.0.1 to serve from (default: any that is free)\n"
                     "  --no-open        print the address, and open no browser\n"
                     "\n"
                     "For both:\n"
                     "  --any-path       let a glTF file read buffers outside its own folder\n"
                     "  --partial        skip, with a warning, glTF physics that Keel cannot do\n"
                     "  -h, --help       print this help\n"
                     "  --version        print the version\n"
                     "\n"
                     "Results are the same for any threads and lanes.\n"
                     "Exit status: 0 done, 1 the run or a write failed, 2 bad input, 130 Ctrl-C.\n";

// What getopt_long returns: 1 for an operand, and for a long option a number that is no letter. Those of run come
// first, then those of view, and then those of both.
enum { OPERAND = 1 };
enum { STEPS = 256, TRACE, EVERY, THREADS, LANES, TIMING, PROFILE, PORT, NO_OPEN, ANY_PATH, PARTIAL, HELP, VERSION };

static const struct option long_options[] = {
    {"steps", required_argument, NULL, STEPS}, {"trace", required_argument, NULL, TRACE},
    {"every", required_argument, NULL, EVERY}, {"threads", required_argument, NULL, THREADS},
    {"lanes", required_argument, NULL, LANES}, {"timing", required_argument, NULL, TIMING},
    {"profile", no_argument, NULL, PROFILE},   {"help", no_argument, NULL, HELP},
    {"any-path", no_argument, NULL, ANY_PATH}, {"partial", no_argument, NULL, PARTIAL},
    {"port", required_argument, NULL, PORT},   {"no-open", no_argument, NULL, NO_OPEN},
    {"version", no_argument, NULL, VERSION},   {0},
};

// As in a scene, a whole number may be written 1e6.
static bool parse_whole(const char *text, uint64_t low, uint64_t high, uint64_t *whole) {
  char *end;
  double number = strtod(text, &end);
  if (end == text || *end || !(number >= (double)low && number <= (double)high)) return false;
  *whole = (uint64_t)number;
  return (double)*whole == number;
}

static Exit take_whole(const char *name, const char *text, uint64_t low, uint64_t high, uint64_t *whole) {
  if (parse_whole(text, low, high, whole)) return EXIT_DONE;
  return complain(EXIT_BAD_INPUT, "%s needs a whole number from %" PRIu64 " to %" PRIu64 ", not \"%s\"", name, low,
                  high, text);
}

static Exit take_lanes(const char *text, uint64_t *lanes) {
  if (!parse_whole(text, 1, 16, lanes) || (*lanes != 1 && *lanes != 4 && *lanes != 8 && *lanes != 16))
    return complain(EXIT_BAD_INPUT, "--lanes needs 1, 4, 8 or 16, not \"%s\"", text);
  if (keel_lanes_supported((uint32_t)*lanes)) return EXIT_DONE;
  return complain(EXIT_BAD_INPUT, "--lanes %s is not supported on this processor; its widest is %" PRIu32, text,
                  keel_world_def().lanes);
}

static const char *name_of(Command command) { return command == COMMAND_VIEW ? "view" : "run"; }

static Exit take_operand(Options *options, const char *text) {
  if (options->scene)
    return complain(EXIT_BAD_INPUT, "%s takes one scene file, and \"%s\" is a second", name_of(options->command), text);
  if (options->command != COMMAND_NONE)
    options->scene = text;
  else if (strcmp(text, "run") == 0)
    options->command = COMMAND_RUN;
  else if (strcmp(text, "view") == 0)
    options->command = COMMAND_VIEW;
  else
    return complain(EXIT_BAD_INPUT, "unknown command \"%s\"; try: keel run FILE --steps N", text);
  return EXIT_DONE;
}

static Exit take_option(Options *options, int option, const char *value, const char *as_typed) {
  switch (option) {
  case OPERAND: return take_operand(options, value);
  case STEPS: return take_whole("--steps", value, 0, MAX_STEPS, &options->steps);
  case EVERY: return take_whole("--every", value, 1, MAX_STEPS, &options->every);
  case THREADS: return take_whole("--threads", value, 1, KEEL_MAX_THREADS, &options->threads);
  case LANES: return take_lanes(value, &options->lanes);
  case TRACE: options->trace = value; return EXIT_DONE;
  case TIMING: options->timing = value; return EXIT_DONE;
  case PROFILE: options->profile = true; return EXIT_DONE;
  case PORT: return take_whole("--port", value, 0, UINT16_MAX, &options->port);
  case NO_OPEN: options->opens_browser = false; return EXIT_DONE;
  case ANY_PATH: options->loading.allow_outside_paths = true; return EXIT_DONE;
  case PARTIAL: options->loading.skip_unsupported = true; return EXIT_DONE;
  case ':': return complain(EXIT_BAD_INPUT, "%s needs a value", as_typed);
  default: return complain(EXIT_BAD_INPUT, "unknown option \"%s\"; see keel --help", as_typed);
  }
}

// `of_run` and `of_view` are options that were given and that only that command takes, or null.
static Exit check_command(const Options *options, const char *of_run, const char *of_view) {
  if (options->command == COMMAND_NONE) return complain(EXIT_BAD_INPUT, "no command given; see keel --help");
  const char *stray = options->command == COMMAND_VIEW ? of_run : of_view;
  if (stray) return complain(EXIT_BAD_INPUT, "%s does not take %s; see keel --help", name_of(options->command), stray);
  if (options->command == COMMAND_VIEW)
    return options->scene ? EXIT_DONE : complain(EXIT_BAD_INPUT, "view needs a scene file: keel view FILE");
  if (!options->scene) return complain(EXIT_BAD_INPUT, "run needs a scene file: keel run FILE --steps N");
  if (options->steps == NOT_GIVEN) return complain(EXIT_BAD_INPUT, "run needs --steps N, the number of steps to take");
  return EXIT_DONE;
}

Exit options_parse(Options *options, int count, char **arguments) {
  KeelWorldDef defaults = keel_world_def();
  *options = (Options){.steps = NOT_GIVEN,
                       .every = 1,
                       .threads = defaults.threads,
                       .lanes = defaults.lanes,
                       .opens_browser = true,
                       .loading = keel_scene_options()};

  const char *of_run = NULL, *of_view = NULL;
  Exit status = EXIT_DONE;
  while (status == EXIT_DONE && optind < count) {
    const char *as_typed = arguments[optind];
    // The '-' hands over operands where they stand, and the ':' leaves the messages to us.
    int option = getopt_long(count, arguments, "-:h", long_options, NULL);
    if (option == -1) break;
    if (option == 'h' || option == HELP || option == VERSION) {
      options->command = option == VERSION ? COMMAND_VERSION : COMMAND_HELP;
      return EXIT_DONE;
    }
    if (option >= STEPS && option < PORT) of_run = as_typed;
    if (option >= PORT && option < ANY_PATH) of_view = as_typed;
    status = take_option(options, option, optarg, as_typed);
  }
  for (int i = optind; status == EXIT_DONE && i < count; i++) status = take_operand(options, arguments[i]);
  return status == EXIT_DONE ? check_command(options, of_run, of_view) : status;
}
