// Saved worlds in files.
#include "contents.h"
#include "files.h"
#include "message.h"

#include <keel/save_file.h>
#include <keel/scene.h>
#include <keel/world.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static KeelStatus fail(KeelError *error, KeelStatus status, const char *path, const char *action, const char *cause) {
  kl_scene_fail(error, status, "%s: %s%s", path, action, cause);
  return status;
}

static KeelStatus fail_in_world(KeelError *error, const KeelWorld *world, const char *path) {
  KeelError cause = *keel_world_error(world);
  return fail(error, cause.status, path, "", cause.message);
}

KeelStatus keel_world_save_file(KeelWorld *world, const char *path, KeelError *error) {
  if (!world || !path)
    return fail(error, KEEL_INVALID_ARGUMENT, "keel_world_save_file", world ? "path" : "world", " is null");
  size_t size;
  const uint8_t *bytes = keel_world_save(world, &size);
  if (!bytes) return fail_in_world(error, world, path);
  if (kl_file_replace(path, bytes, size)) return KEEL_OK;
  return fail(error, errno == ENOMEM ? KEEL_OUT_OF_MEMORY : KEEL_FILE_ERROR, path, "cannot write: ", strerror(errno));
}

static uint64_t limit_of(Bytes start) { return keel_is_saved_world(start.data, start.size) ? KEEL_MAX_FILE : 0; }

KeelStatus keel_world_load_file(KeelWorld *world, const char *path, KeelError *error) {
  if (!world || !path)
    return fail(error, KEEL_INVALID_ARGUMENT, "keel_world_load_file", world ? "path" : "world", " is null");
  uint8_t *bytes;
  size_t size;
  KeelStatus status = kl_read_contents(path, limit_of, &bytes, &size, error);
  if (status == KEEL_OK && keel_world_load(world, bytes, size) != KEEL_OK) status = fail_in_world(error, world, path);
  free(bytes);
  return status;
}
