// Saving a run, and going on with one.
#include "saved.h"
#include "note.h"

#include <keel/save_file.h>

#include <errno.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_regular(const char *path) {
  struct stat status;
  return path && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool saved_is_at(const char *path) {
  uint8_t start[8];
  FILE *file = is_regular(path) ? fopen(path, "rb") : NULL;
  if (!file) return false;
  size_t size = fread(start, 1, sizeof start, file);
  (void)fclose(file);
  return keel_is_saved_world(start, size);
}

// Stops once it is past the limit.
static Exit read_text(const char *path, uint64_t limit, Text *text) {
  FILE *file = fopen(path, "rb"), *copy = file ? open_memstream(&text->bytes, &text->size) : NULL;
  bool read = copy;
  char chunk[1 << 16];
  while (read && !feof(file) && (uint64_t)ftello(copy) <= limit) {
    size_t size = fread(chunk, 1, sizeof chunk, file);
    read = !ferror(file) && fwrite(chunk, 1, size, copy) == size;
  }
  int failure = errno;
  if (copy && fclose(copy) != 0) read = false, failure = ENOMEM;
  if (file) (void)fclose(file);
  if (!read)
    return complain(failure == ENOMEM ? EXIT_FAILED : EXIT_BAD_INPUT, "%s: cannot read: %s", path, strerror(failure));
  if (text->size <= limit) return EXIT_DONE;
  return complain(EXIT_BAD_INPUT, "%s: is longer than the limit of %" PRIu64 " bytes", path, limit);
}

// A save keeps the scene's text. A pipe can be read only once, but a file is copied only after it has been accepted.
static Exit load_scene(Stage *stage, Text *text) {
  const Options *options = stage->options;
  if (options->load && saved_is_at(options->scene))
    return complain(EXIT_BAD_INPUT, "%s is a saved world, and --load needs a scene beside it, or none", options->scene);
  bool copies_first = options->save && !is_regular(options->scene);
  Exit status = copies_first ? read_text(options->scene, KEEL_MAX_PIPE, text) : EXIT_DONE;
  if (status != EXIT_DONE) return status;
  KeelError error;
  stage->scene = copies_first
                     ? keel_scene_parse_with(text->bytes, text->size, options->scene, &options->loading, &error)
                     : keel_scene_load_with(options->scene, &options->loading, &error);
  if (!stage->scene) return complain_of(&error);
  return options->save && !copies_first ? read_text(options->scene, KEEL_MAX_FILE, text) : EXIT_DONE;
}

// The scene may have been edited since, so long as its parts and their names are the same.
static Exit resume(Stage *stage, const Note *note, Text text) {
  const Options *options = stage->options;
  uint64_t *handles = calloc(note->handle_count + 1, sizeof *handles);
  if (!handles) return complain_of_memory();
  KeelError error;
  memcpy(handles, note->handles, note->handle_count * sizeof *handles);
  stage->instance = keel_instance_resume(stage->world, stage->scene, NULL, handles, note->handle_count, &error);
  free(handles);
  if (!stage->instance && error.status == KEEL_OUT_OF_MEMORY) return complain_of(&error);
  Text fresh = {0};
  size_t head = 0;
  Exit status = !stage->instance || note_make(stage, text, &fresh, &head) ? EXIT_DONE : complain_of_memory();
  if (status == EXIT_DONE &&
      (!head || head != (size_t)(note->scene - note->start) || memcmp(fresh.bytes, note->start, head) != 0))
    status = complain(EXIT_BAD_INPUT, "%s was saved from a scene whose parts are not those of %s", options->load,
                      options->scene ? options->scene : "the one that it holds");
  if (status == EXIT_DONE && text.size && keel_world_set_note(stage->world, (const uint8_t *)fresh.bytes, fresh.size))
    status = complain_of_memory();
  free(fresh.bytes);
  return status;
}

static Exit go_on(Stage *stage, Text text) {
  const Options *options = stage->options;
  KeelError error;
  Exit status = stage_make_world(stage);
  if (status != EXIT_DONE) return status;
  if (keel_world_load_file(stage->world, options->load, &error) != KEEL_OK) return complain_of(&error);
  stage->step = keel_world_step_count(stage->world);
  Note note;
  if (!note_read(stage->world, &note))
    return stage->scene ? complain(EXIT_BAD_INPUT, "%s was not saved by keel run, so it cannot go on with a scene",
                                   options->load)
                        : note_fill_roster(stage, &(Note){0});
  status = note_fill_roster(stage, &note);
  if (status == EXIT_DONE && !stage->scene && note.scene < note.end) {
    stage->scene = keel_scene_parse(note.scene, (size_t)(note.end - note.scene), options->load, &error);
    if (!stage->scene) return complain_of(&error);
  }
  return status == EXIT_DONE && stage->scene ? resume(stage, &note, text) : status;
}

static Exit begin(Stage *stage, Text text) {
  Exit status = stage_build(stage);
  if (status != EXIT_DONE || !stage->options->save) return status;
  Text note = {0};
  bool noted = note_make(stage, text, &note, &(size_t){0}) &&
               keel_world_set_note(stage->world, (const uint8_t *)note.bytes, note.size) == KEEL_OK;
  free(note.bytes);
  return noted ? EXIT_DONE : complain_of_memory();
}

Exit saved_load(Stage *stage) {
  Text text = {0};
  Exit status = stage->options->scene ? load_scene(stage, &text) : EXIT_DONE;
  if (status == EXIT_DONE) status = stage->options->load ? go_on(stage, text) : begin(stage, text);
  free(text.bytes);
  return status;
}

static bool may_create(const char *path) {
  char *copy = strdup(path);
  bool allowed = copy && access(dirname(copy), W_OK | X_OK) == 0;
  int failure = errno;
  free(copy);
  errno = failure;
  return allowed;
}

Exit saved_check_target(const Stage *stage, const Output *timing) {
  const char *path = stage->options->save, *scene = stage->options->scene;
  if (!path) return EXIT_DONE;
  if (strcmp(path, "-") == 0 || !*path) return complain(EXIT_BAD_INPUT, "--save needs a file, not \"%s\"", path);
  struct stat target, other;
  bool exists = stat(path, &target) == 0;
  if (exists && S_ISDIR(target.st_mode))
    return complain(EXIT_BAD_INPUT, "%s: cannot write: %s", path, strerror(EISDIR));
  if (exists ? access(path, W_OK) != 0 : errno != ENOENT || !may_create(path))
    return complain(EXIT_BAD_INPUT, "%s: cannot write: %s", path, strerror(errno));
  if (!exists) return EXIT_DONE;
  if (scene && stat(scene, &other) == 0 && other.st_dev == target.st_dev && other.st_ino == target.st_ino)
    return complain(EXIT_BAD_INPUT, "--save %s would overwrite the scene file", path);
  if (output_overwrites(&stage->trace, &target) || output_overwrites(timing, &target))
    return complain(EXIT_BAD_INPUT, "--save %s would overwrite another output", path);
  return EXIT_DONE;
}

Exit saved_write(const Stage *stage) {
  KeelError error;
  if (!stage->options->save || keel_world_save_file(stage->world, stage->options->save, &error) == KEEL_OK)
    return EXIT_DONE;
  return complain(EXIT_FAILED, "%s", error.message);
}
