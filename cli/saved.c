// Saving a run, and going on with one.
#include "saved.h"

#include <keel/save_file.h>

#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// After this come the count of handles and the handles, then each name as its kind, its handle and its text with a zero
// at the end, then a kind of 0, and last the scene's text.
static const char NOTE_MARK[] = "keel run 1";

typedef struct Text {
  char *bytes;
  size_t size;
} Text;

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

static Exit read_text(const char *path, Text *text) {
  FILE *file = fopen(path, "rb"), *copy = file ? open_memstream(&text->bytes, &text->size) : NULL;
  struct stat status;
  bool read = copy && fstat(fileno(file), &status) == 0;
  char chunk[1 << 14];
  while (read && !feof(file) && ftello(copy) <= KEEL_MAX_FILE) {
    size_t size = fread(chunk, 1, sizeof chunk, file);
    read = !ferror(file) && fwrite(chunk, 1, size, copy) == size;
    if (memchr(chunk, 0, size) && S_ISCHR(status.st_mode)) break; // as of /dev/zero
  }
  int failure = errno;
  if (copy && fclose(copy) != 0) read = false, failure = ENOMEM;
  if (file) (void)fclose(file);
  return read ? EXIT_DONE
              : complain(failure == ENOMEM ? EXIT_FAILED : EXIT_BAD_INPUT, "%s: cannot read: %s", path,
                         strerror(failure));
}

// A save keeps the scene's text. A pipe can be read only once, but a file is copied only after it has been accepted.
static Exit load_scene(Stage *stage, Text *text) {
  const Options *options = stage->options;
  if (options->load && saved_is_at(options->scene))
    return complain(EXIT_BAD_INPUT, "%s is a saved world, and --load needs a scene beside it, or none", options->scene);
  bool copies_first = options->save && !is_regular(options->scene);
  Exit status = copies_first ? read_text(options->scene, text) : EXIT_DONE;
  if (status != EXIT_DONE) return status;
  KeelError error;
  stage->scene = copies_first
                     ? keel_scene_parse_with(text->bytes, text->size, options->scene, &options->loading, &error)
                     : keel_scene_load_with(options->scene, &options->loading, &error);
  if (!stage->scene) return complain_of(&error);
  return options->save && !copies_first ? read_text(options->scene, text) : EXIT_DONE;
}

static void put_name(void *note, PartKind kind, uint64_t handle, const char *name) {
  (void)fputc((int)kind + 1, note);
  (void)fwrite(&handle, sizeof handle, 1, note);
  (void)fwrite(name, 1, strlen(name) + 1, note);
}

// Leaves the size of all but the scene's text in `head`.
static bool make_note(const Stage *stage, Text scene, Text *note, size_t *head) {
  uint64_t count = keel_instance_get_handles(stage->instance, NULL, 0), *handles = calloc(count + 1, sizeof *handles);
  FILE *stream = handles ? open_memstream(&note->bytes, &note->size) : NULL;
  if (stream) {
    keel_instance_get_handles(stage->instance, handles, count);
    (void)fwrite(NOTE_MARK, 1, sizeof NOTE_MARK, stream);
    (void)fwrite(&count, sizeof count, 1, stream);
    (void)fwrite(handles, sizeof *handles, count, stream);
    roster_visit_names(stage->scene, stage->instance, put_name, stream);
    (void)fputc(0, stream);
    *head = (size_t)ftello(stream);
    if (scene.size && keel_scene_action_count(stage->scene)) (void)fwrite(scene.bytes, 1, scene.size, stream);
  }
  free(handles);
  bool written = stream && !ferror(stream);
  return stream && fclose(stream) == 0 && written;
}

// A note as it was loaded. It may be anything.
typedef struct Note {
  const char *start, *handles, *names, *scene, *end;
  uint64_t handle_count;
  size_t name_count;
} Note;

// Scenes hold only UTF-8, and the trace must too.
static bool is_text(const char *name) {
  static const uint32_t least[] = {0, 0x80, 0x800, 0x10000}; // that takes so many more bytes
  for (const unsigned char *byte = (const unsigned char *)name; *byte;) {
    uint32_t code = *byte++, more = (uint32_t)((code >= 0xc0) + (code >= 0xe0) + (code >= 0xf0));
    if (code < 0x80) continue;
    code &= 0x7fu >> more;
    for (uint32_t i = 0; i < more; i++, byte++) {
      if (*byte >> 6 != 2) return false;
      code = code << 6 | (*byte & 63u);
    }
    if (!more || code < least[more] || code > 0x10ffff || code >> 11 == 0xd800 >> 11) return false;
  }
  return true;
}

enum { NAME_START = 1 + sizeof(uint64_t) };

static bool read_note(const KeelWorld *world, Note *note) {
  size_t size, start = sizeof NOTE_MARK + sizeof note->handle_count;
  const char *bytes = (const char *)keel_world_note(world, &size);
  if (size < start || memcmp(bytes, NOTE_MARK, sizeof NOTE_MARK) != 0) return false;
  *note = (Note){.start = bytes, .handles = bytes + start, .end = bytes + size};
  memcpy(&note->handle_count, bytes + sizeof NOTE_MARK, sizeof note->handle_count);
  if (note->handle_count > (size - start) / sizeof(uint64_t)) return false;
  const char *next = note->names = note->handles + note->handle_count * sizeof(uint64_t);
  for (; note->end - next > NAME_START && *next; note->name_count++) {
    const char *name = next + NAME_START, *end = memchr(name, 0, (size_t)(note->end - name));
    if ((unsigned char)*next > PART_KINDS || !end || !is_text(name)) return false;
    next = end + 1;
  }
  note->scene = next + (next < note->end);
  return next < note->end && !*next;
}

static Exit take_names(Stage *stage, const Note *note) {
  if (!roster_start(&stage->roster, note->name_count)) return complain_of_memory();
  for (const char *next = note->names; note->name_count && *next; next += NAME_START + strlen(next + NAME_START) + 1) {
    KeelBody handle;
    memcpy(&handle.value, next + 1, sizeof handle.value);
    PartKind kind = (PartKind)(*next - 1);
    if (kind != BODY_PART || keel_body_exists(stage->world, handle))
      roster_add(&stage->roster, kind, handle.value, next + NAME_START);
  }
  return roster_finish(&stage->roster) ? EXIT_DONE : complain_of_memory();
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
  Exit status = !stage->instance || make_note(stage, text, &fresh, &head) ? EXIT_DONE : complain_of_memory();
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
  if (!read_note(stage->world, &note))
    return stage->scene ? complain(EXIT_BAD_INPUT, "%s was not saved by keel run, so it cannot go on with a scene",
                                   options->load)
                        : take_names(stage, &(Note){0});
  status = take_names(stage, &note);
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
  bool noted = make_note(stage, text, &note, &(size_t){0}) &&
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
