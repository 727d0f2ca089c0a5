/* One worker's CUDA context, and what every point in it shares. */
#pragma once

#include "gpu/check.h"
#include "kernels/services.h"
#include "model/device_limits.h"

/* Most of the noise is in where things lie in memory, so many short rounds beat a few long ones. */
enum { SAMPLES_PER_ROUND = 3, SCRATCH_BYTES = 1 << 16, DIGEST_BATCH = 256, SPACER_COUNT = 16 };

/* Host memory that kernels read and write. */
typedef struct {
    alignas(128) LbGate gate;
    alignas(128) LbRecord beacon; /* a leaf's record that the CPU can watch */
    alignas(128) LbWatch watch;
    unsigned read_back;
    LbRecord copies[LB_RECORD_COUNT];
    unsigned long long digests[DIGEST_BATCH];
} Mapped;

/* The harness's own device memory. */
typedef struct {
    LbRecord records[LB_RECORD_COUNT * LB_RECORD_STRIDE];
    alignas(256) char scratch[SCRATCH_BYTES];
    unsigned long long digests[DIGEST_BATCH];
    LbStage stages[LB_STAGE_LIMIT];
} Arena;

/* What a kernel was built with, and what it is set to now. */
typedef struct {
    const void *function;
    struct cudaFuncAttributes attributes;
    int dyn_smem_limit;
    int carveout;
    int large_clusters; /* whether sizes that are not portable are allowed */
} Function;

typedef struct {
    int device;
    DeviceLimits limits;
    int max_blocks_per_sm;
    const char *untimeable;      /* why no time taken here would be right, or NULL */
    volatile Activity *activity; /* the job's */

    const LbServices *services;
    cudaStream_t stream;
    cudaStream_t other_stream;
    cudaStream_t blocking_stream; /* for lb::run(): it also waits for work on the NULL stream */
    cudaEvent_t events[SAMPLES_PER_ROUND + 1];
    Mapped *mapped;
    Arena *arena;
    unsigned ticket;
    ARRAY(Function) functions;

    const void *last_timed_function;
    const Path *last_timed_path;

    /* See pool.h. */
    const void *warm_module; /* the last to launch from the device */
    bool pool_is_stale;
    unsigned pool_number;
    void *spacers[SPACER_COUNT];
    int pending_limit; /* as a point last set it */
    uint64_t seed;

    void *flush_memory; /* NULL until a point wants a cold cache */
    size_t flush_bytes;

    size_t records_taken;
    size_t records_collected;
} Gpu;

/* The one place where the host turns a shape into a launch. `extra` may be NULL. */
cudaError_t gpu_launch(const void *function, const LbShape *shape, void **arguments,
                       cudaStream_t stream, const cudaLaunchAttribute *extra);

/* The blocks of this shape that the whole GPU holds at once, by the occupancy API. */
bool gpu_count_resident(const Gpu *gpu, const void *function, const LbShape *shape, int *blocks,
                        Outcome *outcome);

/* Launches one of the services, on one thread or a few. */
bool gpu_serve(const void *service, unsigned threads, void **arguments, cudaStream_t stream,
               Outcome *outcome);

/* Queues a write that pushes everything else out of L2. */
bool gpu_flush_cache(Gpu *gpu, cudaStream_t stream, Outcome *outcome);

static inline cudaLaunchAttribute gpu_cluster_of(const LbShape *shape)
{
    return (cudaLaunchAttribute){.id = cudaLaunchAttributeClusterDimension,
                                 .val.clusterDim = {shape->cluster, 1, 1}};
}

static inline dim3 gpu_dim3(LbDim size)
{
    return (dim3){size.x, size.y, size.z};
}

static inline LbShape gpu_shape(unsigned blocks, unsigned threads, unsigned dyn_smem)
{
    return (LbShape){.grid = {blocks, 1, 1}, .block = {threads, 1, 1}, .dyn_smem = dyn_smem};
}
