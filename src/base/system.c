// What we ask of the operating system, threads apart.
#include "base/system.h"

#include <sched.h>
#include <time.h>
#include <unistd.h>

uint32_t kl_core_count(void) {
#ifdef __wasm__
  return 1;
#endif
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return (uint32_t)CPU_COUNT(&allowed);
#endif
  long online = sysconf(_SC_NPROCESSORS_ONLN);
  return online > 1 ? (uint32_t)online : 1;
}

double kl_milliseconds(void) {
  struct timespec now;
  (void)clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

void kl_relax(uint32_t *turns) {
  if (++*turns % 256 == 0) sched_yield();
#if defined(__x86_64__)
  __asm__ volatile("pause");
#elif defined(__aarch64__)
  __asm__ volatile("yield");
#endif
}
