// Runs that are saved and go on: --save and --load.
#pragma once

#include "stage.h"

// Whether a path names a regular file that begins as a saved world does.
bool saved_is_at(const char *path);

// In place of stage_load. It loads `options->load` if there is one, and readies the note if `options->save` wants it.
Exit saved_load(Stage *stage);

// Refuses a --save that could not be written at the end, or that is another of the command's files.
Exit saved_check_target(const Stage *stage, const Output *timing);

Exit saved_write(const Stage *stage);
