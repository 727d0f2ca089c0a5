#include "gpu/buffers.h"

typedef struct {
    const char *kernel;
    size_t elements;
    BufferList *buffers;
} Owner;

BufferList *buffers_of(const char *kernel, size_t elements)
{
    static ARRAY(Owner) owners;
    EACH (owner, &owners)
        if (owner->kernel == kernel && owner->elements == elements)
            return owner->buffers;
    BufferList *buffers = allocate(1, sizeof *buffers);
    PUSH(&owners, (Owner){kernel, elements, buffers});
    return buffers;
}

/* In pieces, so that a large buffer takes little host memory. */
static bool fill(char *memory, const LbBufferRequest *request, Outcome *outcome)
{
    const size_t piece = 1 + ((size_t)1 << 20) / request->element_size;
    void *staging = allocate(piece, request->element_size);
    bool ok = true;
    for (size_t first = 0; ok && first < request->count; first += piece) {
        const size_t count = request->count - first < piece ? request->count - first : piece;
        request->fill(request->closure, staging, first, count);
        ok = CUDA_OK(outcome, cudaMemcpy(memory + first * request->element_size, staging,
                                         count * request->element_size, cudaMemcpyHostToDevice));
    }
    free(staging);
    return ok;
}

static bool create(Buffer *buffer, const LbBufferRequest *request, Outcome *outcome)
{
    if (!CUDA_OK(outcome, cudaMalloc(&buffer->memory, buffer->bytes ? buffer->bytes : 1)))
        return false;
    if (!request->fill)
        return CUDA_OK(outcome, cudaMemset(buffer->memory, 0, buffer->bytes));
    if (!request->restored)
        return fill(buffer->memory, request, outcome);
    return CUDA_OK(outcome, cudaMalloc(&buffer->first_contents, buffer->bytes)) &&
           fill(buffer->first_contents, request, outcome);
}

void *buffers_get(BufferList *buffers, size_t position, const LbBufferRequest *request,
                  Outcome *outcome)
{
    Buffer buffer = {.restored = request->restored};
    if (__builtin_mul_overflow(request->count, request->element_size, &buffer.bytes))
        buffer.bytes = SIZE_MAX;
    if (position < buffers->count) {
        if (buffers->items[position].bytes == buffer.bytes)
            return buffers->items[position].memory;
        outcome_fail(outcome, STATUS_UNSUPPORTED,
                     "lb::setup() must ask for the same buffers each time");
        return NULL;
    }
    if (!create(&buffer, request, outcome)) {
        CUDA_OK(outcome, cudaFree(buffer.memory));
        CUDA_OK(outcome, cudaFree(buffer.first_contents));
        return NULL;
    }
    PUSH(buffers, buffer);
    return buffer.memory;
}

size_t buffers_restored_count(const BufferList *buffers)
{
    size_t count = 0;
    EACH (buffer, buffers)
        count += buffer->restored;
    return count;
}

bool buffers_restore(const BufferList *buffers, cudaStream_t stream, Outcome *outcome)
{
    EACH (buffer, buffers) {
        if (!buffer->restored)
            continue;
        if (buffer->first_contents
                ? !CUDA_OK(outcome,
                           cudaMemcpyAsync(buffer->memory, buffer->first_contents, buffer->bytes,
                                           cudaMemcpyDeviceToDevice, stream))
                : !CUDA_OK(outcome, cudaMemsetAsync(buffer->memory, 0, buffer->bytes, stream)))
            return false;
    }
    return true;
}
