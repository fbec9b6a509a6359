// Recording why a call failed.
#include "error.h"

#include <stdarg.h>
#include <stdio.h>

KeelStatus kl_fail(KeelError *error, KeelStatus status, const char *format, ...) {
  if (!error) return status;
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(error->message, sizeof error->message, format, arguments);
  va_end(arguments);
  error->status = status;
  return status;
}
