/* One worker's CUDA context, and what every point in it shares. */
#pragma once

#include "gpu/check.h"
#include "kernels/services.h"
#include "model/job.h"

/* Most of the noise is in the context, so many short rounds beat a few long ones. */
enum { SAMPLES_PER_ROUND = 3, SCRATCH_BYTES = 1 << 16 };

/* Host memory that kernels read and write. */
typedef struct {
    alignas(128) LbGate gate;
    alignas(128) LbRecord beacon; /* a leaf's record that the CPU can watch */
    alignas(128) LbWatch watch;
    unsigned read_back;
    LbRecord copies[LB_RECORD_COUNT];
} Mapped;

/* What a kernel was built with, and what it is set to now. */
typedef struct {
    const void *function;
    struct cudaFuncAttributes attributes;
    int dyn_smem_limit;
    int carveout;
} Function;

typedef struct {
    DeviceLimits limits;
    int max_blocks_per_sm;
    bool has_cooperative_launch;
    int round;
    uint64_t seed;
    double tick_us;
    const char *untimeable; /* why no time taken here would be right, or NULL */

    const LbServices *services;
    cudaStream_t stream;
    cudaStream_t other_stream;
    cudaEvent_t events[SAMPLES_PER_ROUND + 1];
    Mapped *mapped;
    void *scratch;
    LbStage *device_stages;
    const void *last_timed_function;
    const Path *last_timed_path;
    unsigned ticket;
    int pending_limit;
    ARRAY(Function) functions;

    LbRecord *records;
    size_t records_taken;
    size_t records_collected;
} Gpu;

bool gpu_open(Gpu *gpu, Job *job, Outcome *outcome);

/* Launches one of the services, on one thread or a few. */
bool gpu_serve(const void *service, unsigned threads, void **arguments, cudaStream_t stream,
               Outcome *outcome);

/* Spins for a few milliseconds, and notes in the job if the GPU gave that time to another context.
 */
bool gpu_watch(Gpu *gpu, Job *job, Outcome *outcome);

/* VALUE_KEYWORD and VALUE_UNSET leave the limit as it is. */
bool gpu_set_pending_limit(Gpu *gpu, int limit, Outcome *outcome);

static inline dim3 gpu_dim3(LbDim size)
{
    return (dim3){size.x, size.y, size.z};
}
