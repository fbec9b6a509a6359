// Writes the note of a saved run, and reads it back.
#include "note.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// After this come the count of handles and the handles, then each name as its kind, its handle and its text with a zero
// at the end, then a kind of 0, and last the scene's text.
static const char NOTE_MARK[] = "keel run 1";

static void put_name(void *note, PartKind kind, uint64_t handle, const char *name) {
  (void)fputc((int)kind + 1, note);
  (void)fwrite(&handle, sizeof handle, 1, note);
  (void)fwrite(name, 1, strlen(name) + 1, note);
}

bool note_make(const Stage *stage, Text scene, Text *note, size_t *head) {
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

bool note_read(const KeelWorld *world, Note *note) {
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

Exit note_fill_roster(Stage *stage, const Note *note) {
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
