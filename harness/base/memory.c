#include "base/memory.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/error.h"

void *allocated(void *memory)
{
    if (!memory) {
        notice("out of memory");
        exit(EXIT_TROUBLE);
    }
    return memory;
}

/* With small pages, faults and TLB misses take a third of the time of a large comparison. */
static void *in_large_pages(void *memory, size_t bytes)
{
    enum { WORTHWHILE_BYTES = 4 << 20 };
    if (bytes >= WORTHWHILE_BYTES) {
        const size_t offset = (uintptr_t)memory % (size_t)getpagesize();
        madvise((char *)memory - offset, bytes + offset, MADV_HUGEPAGE);
    }
    return memory;
}

void *allocate(size_t count, size_t size)
{
    return in_large_pages(allocated(calloc(count ? count : 1, size)), count * size);
}

void *resize(void *items, size_t count, size_t size)
{
    return in_large_pages(allocated(reallocarray(items, count, size)), count * size);
}

void *make_room(void *items, size_t count, size_t *capacity, size_t size)
{
    if (count < *capacity)
        return items;
    *capacity = *capacity ? 2 * *capacity : 16;
    return resize(items, *capacity, size);
}
