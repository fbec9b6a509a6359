// What a saved run keeps in its world's note: the handles of the scene's parts, their names, and, if it has actions,
// the scene's own text. So a saved run needs no other file.
#pragma once

#include "stage.h"

typedef struct Text {
  char *bytes;
  size_t size;
} Text;

// A note as it was loaded. It may be anything.
typedef struct Note {
  const char *start, *handles, *names, *scene, *end;
  uint64_t handle_count;
  size_t name_count;
} Note;

// Leaves the size of all but the scene's text in `head`. The caller frees the note. False if memory runs out.
bool note_make(const Stage *stage, Text scene, Text *note, size_t *head);

// False if the world has none, or one that keel run did not write.
bool note_read(const KeelWorld *world, Note *note);

Exit note_fill_roster(Stage *stage, const Note *note);
