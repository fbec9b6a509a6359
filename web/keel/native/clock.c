// The clock that times the stages of a step. The C library's passes a 64-bit number, which JavaScript has to allocate.
#include "linkage.h"

void IMPORT(read_clock)(double *milliseconds);

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's name
double __wrap_kl_milliseconds(void);

double __wrap_kl_milliseconds(void) {
  double now;
  read_clock(&now);
  return now;
}
// NOLINTEND(bugprone-reserved-identifier)
