// The words for each status.
#include <keel/status.h>

const char *keel_status_text(KeelStatus status) {
  switch (status) {
  case KEEL_OK: return "ok";
  case KEEL_INVALID_ARGUMENT: return "invalid argument";
  case KEEL_INVALID_HANDLE: return "null or stale handle";
  case KEEL_OUT_OF_MEMORY: return "out of memory";
  case KEEL_LIMIT_REACHED: return "limit reached";
  case KEEL_UNSUPPORTED: return "not supported";
  case KEEL_DIVERGED: return "a body left the limits";
  case KEEL_STALE: return "out of date";
  case KEEL_FILE_ERROR: return "file error";
  case KEEL_BAD_DATA: return "bad data";
  case KEEL_MISSING: return "something is missing";
  }
  return "unknown status";
}
