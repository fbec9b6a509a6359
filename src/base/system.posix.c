// What we ask of the operating system, on POSIX and in WebAssembly.
#include "base/system.h"

#include <sched.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

// On Linux a large block is a mapping of its own. It can then grow without a copy, and without faulting in again the
// pages that it has, which would be the slowest step of a scene.
#ifdef __linux__
enum { MAPPED = 256 << 10, HUGE = 16 << 20, HUGE_AT_BIRTH = 4 << 20 };

static void *mapped(void *block, size_t size, size_t huge) {
  if (block == MAP_FAILED) return NULL;
  // Faulting a huge table in by small pages costs more than filling it. A new block is filled at once.
  if (size >= huge) (void)madvise(block, size, MADV_HUGEPAGE);
  return block;
}

void *kl_system_allocate(void *context, size_t size, size_t alignment) {
  (void)context;
  if (size < MAPPED) return aligned_alloc(alignment, size);
  return mapped(mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), size, HUGE_AT_BIRTH);
}

void *kl_system_stretch(void *memory, size_t size, size_t longer) {
  return size < MAPPED ? NULL : mapped(mremap(memory, size, longer, MREMAP_MAYMOVE), longer, HUGE);
}

void kl_system_release(void *context, void *memory, size_t size) {
  (void)context;
  if (size < MAPPED)
    free(memory);
  else
    (void)munmap(memory, size);
}
#else
void *kl_system_allocate(void *context, size_t size, size_t alignment) {
  (void)context;
  return aligned_alloc(alignment, size);
}

void *kl_system_stretch(void *memory, size_t size, size_t longer) {
  (void)memory, (void)size, (void)longer;
  return NULL;
}

void kl_system_release(void *context, void *memory, size_t size) {
  (void)context, (void)size;
  free(memory);
}
#endif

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
