// Each block follows a header that records it, so that a release can be checked against its request.
#include "support/heap.h"

#include "support/check.h"

#include <stdlib.h>
#include <string.h>

typedef struct Header {
  void *start;
  size_t size;
} Header;

static void expect(Heap *heap, bool kept) {
  if (!kept) heap->broken_promises++;
}

static void *allocate(void *context, size_t size, size_t alignment) {
  Heap *heap = context;
  expect(heap, pthread_equal(pthread_self(), heap->owner));
  expect(heap, size % alignment == 0 && (alignment & (alignment - 1)) == 0);
  if (!heap->is_lenient && ++heap->requests == heap->refuse) return NULL;

  size_t offset = alignment > sizeof(Header) ? alignment : sizeof(Header);
  void *start = NULL;
  if (posix_memalign(&start, offset, offset + size) != 0) return NULL;
  void *memory = (char *)start + offset;
  ((Header *)memory)[-1] = (Header){start, size};
  // All ones is NaN as a float and far out of range as an index, so that reading before writing shows.
  memset(memory, 0xff, size);
  heap->bytes += size;
  if (heap->bytes > heap->peak_bytes) heap->peak_bytes = heap->bytes;
  return memory;
}

static void release(void *context, void *memory, size_t size) {
  Heap *heap = context;
  Header header = ((Header *)memory)[-1];
  expect(heap, pthread_equal(pthread_self(), heap->owner));
  expect(heap, size == header.size);
  heap->bytes -= header.size;
  free(header.start);
}

KeelAllocator heap_allocator(Heap *heap) {
  heap->owner = pthread_self();
  return (KeelAllocator){allocate, release, heap};
}

void assert_heap_settled(const Heap *heap) {
  assert_near((double)heap->bytes, 0, 0);
  assert_near((double)heap->broken_promises, 0, 0);
}
