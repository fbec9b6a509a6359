// What we ask of the operating system, on Windows.
#include "base/system.h"

#include <malloc.h>
#include <process.h>
#include <windows.h>

// Large pages need a privilege that games do not have.
void *kl_system_allocate(void *context, size_t size, size_t alignment) {
  (void)context;
  return _aligned_malloc(size, alignment);
}

void *kl_system_stretch(void *memory, size_t size, size_t longer) {
  (void)memory, (void)size, (void)longer;
  return NULL;
}

void kl_system_release(void *context, void *memory, size_t size) {
  (void)context, (void)size;
  _aligned_free(memory);
}

uint32_t kl_core_count(void) {
  DWORD_PTR allowed, all;
  // The mask is empty once the process has threads in more than one group of 64 cores.
  if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) && allowed)
    return (uint32_t)__builtin_popcountll(allowed);
  SYSTEM_INFO system;
  GetSystemInfo(&system);
  return system.dwNumberOfProcessors;
}

double kl_milliseconds(void) {
  LARGE_INTEGER ticks, per_second;
  QueryPerformanceCounter(&ticks);
  QueryPerformanceFrequency(&per_second);
  return (double)ticks.QuadPart * 1e3 / (double)per_second.QuadPart;
}

static unsigned __stdcall enter(void *argument) {
  Thread *thread = argument;
  thread->run(thread);
  return 0;
}

bool kl_thread_start(Thread *thread, void (*run)(Thread *self)) {
  thread->run = run;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how it returns a handle
  thread->native = (HANDLE)_beginthreadex(NULL, 0, enter, thread, 0, NULL);
  return thread->native;
}

void kl_thread_join(Thread *thread) {
  WaitForSingleObject(thread->native, INFINITE);
  CloseHandle(thread->native);
}

void kl_thread_yield(void) { SwitchToThread(); }

void kl_lock_init(Lock *lock) { InitializeSRWLock((SRWLOCK *)lock); }
void kl_lock_destroy(Lock *lock) { (void)lock; }
void kl_lock(Lock *lock) { AcquireSRWLockExclusive((SRWLOCK *)lock); }
void kl_unlock(Lock *lock) { ReleaseSRWLockExclusive((SRWLOCK *)lock); }

void kl_condition_init(Condition *condition) { InitializeConditionVariable((CONDITION_VARIABLE *)condition); }
void kl_condition_destroy(Condition *condition) { (void)condition; }
void kl_condition_wait(Condition *condition, Lock *held) {
  SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)held, INFINITE, 0);
}
void kl_condition_wake_all(Condition *condition) { WakeAllConditionVariable((CONDITION_VARIABLE *)condition); }
