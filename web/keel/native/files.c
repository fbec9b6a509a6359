// The files that the scene loader sees. A module has no file system, so the linker sends the loader's calls here, and
// src/files.ts answers them from what it has fetched.
#include "linkage.h"

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

// Each gives null if there is no such file. What it gives lasts until the call into the module ends.
const char *IMPORT(resolve_path)(const char *path);
void *IMPORT(read_file)(const char *path, size_t *size, uint32_t *identity);

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
char *__wrap_realpath(const char *path, char *resolved);
int __wrap_open(const char *path, int flags, ...);
int __wrap_fstat(int descriptor, struct stat *status);
FILE *__wrap_fdopen(int descriptor, const char *mode);
FILE *__wrap_fopen(const char *path, const char *mode);

// The loader has one file open at a time.
static struct {
  void *bytes;
  size_t size;
  uint32_t identity;
} opened;

char *__wrap_realpath(const char *path, char *resolved) {
  (void)resolved;
  const char *found = resolve_path(path);
  errno = ENOENT;
  return found ? strdup(found) : NULL;
}

int __wrap_open(const char *path, int flags, ...) {
  (void)flags;
  opened.bytes = read_file(path, &opened.size, &opened.identity);
  errno = ENOENT;
  return opened.bytes ? 0 : -1;
}

int __wrap_fstat(int descriptor, struct stat *status) {
  (void)descriptor;
  *status = (struct stat){.st_mode = S_IFREG, .st_size = (off_t)opened.size, .st_ino = opened.identity};
  return 0;
}

FILE *__wrap_fdopen(int descriptor, const char *mode) {
  (void)descriptor;
  // A stream over no bytes is refused, but one that nothing has been written to is as empty.
  return opened.size ? fmemopen(opened.bytes, opened.size, mode) : fmemopen(NULL, 1, "w+");
}

FILE *__wrap_fopen(const char *path, const char *mode) {
  return __wrap_open(path, 0) < 0 ? NULL : __wrap_fdopen(0, mode);
}
// NOLINTEND(bugprone-reserved-identifier)
