// The command line.
#pragma once

#include "console.h"

#include <keel/scene.h>

typedef enum Command { COMMAND_NONE, COMMAND_HELP, COMMAND_VERSION, COMMAND_RUN, COMMAND_VIEW } Command;

typedef struct Options {
  Command command;
  const char *scene;
  const char *trace, *timing; // null if not wanted
  uint64_t steps, every;
  uint64_t threads, lanes;
  uint64_t port; // 0 for any that is free
  bool profile, opens_browser;
  KeelSceneOptions loading;
} Options;

extern const char usage[];

Exit options_parse(Options *options, int count, char **arguments);
