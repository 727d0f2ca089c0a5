/* The device memory that a kernel's set-up asks for. Every register cap is a module of its own that
 * runs the set-up again, but they all get the same buffers, which are filled once. */
#pragma once

#include "gpu/check.h"
#include "kernels/module.h"

typedef struct {
    void *memory;
    void *first_contents; /* NULL for zeros */
    size_t bytes;
    bool restored;
} Buffer;

typedef ARRAY(Buffer) BufferList;

/* The buffers of a kernel at one problem size. They last as long as the worker. */
BufferList *buffers_of(const char *kernel, size_t elements);

/* The buffer at `position`, made if it is the next new one. NULL after a failure. */
void *buffers_get(BufferList *buffers, size_t position, const LbBufferRequest *request,
                  Outcome *outcome);

size_t buffers_restored_count(const BufferList *buffers);
bool buffers_restore(const BufferList *buffers, cudaStream_t stream, Outcome *outcome);
