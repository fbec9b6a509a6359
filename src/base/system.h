// All that we ask of the operating system. system.posix.c and system.windows.c each provide it.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
// A HANDLE, an SRWLOCK and a CONDITION_VARIABLE are each one pointer, which keeps windows.h out of our headers.
typedef void *NativeThread, *Lock, *Condition;
#else
#include <pthread.h>
typedef pthread_t NativeThread;
typedef pthread_mutex_t Lock;
typedef pthread_cond_t Condition;
#endif

// The functions of the default KeelAllocator.
void *kl_system_allocate(void *context, size_t size, size_t alignment);
void kl_system_release(void *context, void *memory, size_t size);

// Lengthens one of their blocks, if that takes no copy. It may move. Otherwise returns null and leaves it be.
void *kl_system_stretch(void *memory, size_t size, size_t longer);

// The cores that this process may run on.
uint32_t kl_core_count(void);

// On a clock that never goes back.
double kl_milliseconds(void);

// It must stay where it is until it is joined.
typedef struct Thread {
  NativeThread native;
  void (*run)(struct Thread *self);
} Thread;

bool kl_thread_start(Thread *thread, void (*run)(Thread *self));
void kl_thread_join(Thread *thread);
void kl_thread_yield(void);

void kl_lock_init(Lock *lock);
void kl_lock_destroy(Lock *lock);
void kl_lock(Lock *lock);
void kl_unlock(Lock *lock);

void kl_condition_init(Condition *condition);
void kl_condition_destroy(Condition *condition);
void kl_condition_wait(Condition *condition, Lock *held);
void kl_condition_wake_all(Condition *condition);

// One turn of a busy wait. `turns` counts them, so that a long wait lets other threads have the core.
static inline void relax(uint32_t *turns) {
  if (++*turns % 256 == 0) kl_thread_yield();
#if defined(__x86_64__)
  __asm__ volatile("pause");
#elif defined(__aarch64__)
  __asm__ volatile("yield");
#endif
}
