// What we ask of the operating system, on POSIX and in WebAssembly.
#include "base/system.h"

#include <sched.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum { HUGE_PAGE = 2 << 20 };

void *kl_system_allocate(void *context, size_t size, size_t alignment) {
  (void)context;
  if (size < 3 * HUGE_PAGE) return aligned_alloc(alignment, size);
  // Faulting a large table in by small pages costs more than filling it.
  size = (size + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
  void *block = aligned_alloc(HUGE_PAGE, size);
#ifdef MADV_HUGEPAGE
  if (block) (void)madvise(block, size, MADV_HUGEPAGE);
#endif
  return block;
}

void kl_system_release(void *context, void *memory, size_t size) {
  (void)context, (void)size;
  free(memory);
}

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

static void *enter(void *argument) {
  Thread *thread = argument;
  thread->run(thread);
  return NULL;
}

bool kl_thread_start(Thread *thread, void (*run)(Thread *self)) {
  thread->run = run;
  // At the usual 8 MB each, the stacks of KEEL_MAX_THREADS would take 2 GB of addresses.
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) return false;
  bool started = pthread_attr_setstacksize(&attributes, 2 << 20) == 0 &&
                 pthread_create(&thread->native, &attributes, enter, thread) == 0;
  pthread_attr_destroy(&attributes);
  return started;
}

void kl_thread_join(Thread *thread) { pthread_join(thread->native, NULL); }
void kl_thread_yield(void) { sched_yield(); }

void kl_lock_init(Lock *lock) { *lock = (Lock)PTHREAD_MUTEX_INITIALIZER; }
void kl_lock_destroy(Lock *lock) { pthread_mutex_destroy(lock); }
void kl_lock(Lock *lock) { pthread_mutex_lock(lock); }
void kl_unlock(Lock *lock) { pthread_mutex_unlock(lock); }

void kl_condition_init(Condition *condition) { *condition = (Condition)PTHREAD_COND_INITIALIZER; }
void kl_condition_destroy(Condition *condition) { pthread_cond_destroy(condition); }
void kl_condition_wait(Condition *condition, Lock *held) { pthread_cond_wait(condition, held); }
void kl_condition_wake_all(Condition *condition) { pthread_cond_broadcast(condition); }
