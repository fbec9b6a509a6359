// An allocator that keeps accounts, checks the promises of KeelAllocator, and can refuse one request.
#ifndef KEEL_TESTS_HEAP_H
#define KEEL_TESTS_HEAP_H

#include <keel/world.h>

#include <pthread.h>

typedef struct Heap {
  uint64_t requests;
  uint64_t refuse; // which request to refuse, counted from 1; 0 for none
  bool is_lenient; // requests are neither counted nor refused
  uint64_t bytes, peak_bytes;
  uint64_t broken_promises; // calls from another thread, or with a wrong size or alignment
  pthread_t owner;
} Heap;

// For use on the calling thread.
KeelAllocator heap_allocator(Heap *heap);

// Fails the test unless every block has come back and every promise was kept.
void assert_heap_settled(const Heap *heap);

#endif
