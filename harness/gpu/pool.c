#include "gpu/pool.h"

#include <math.h>

/* Setting the limit makes a new pool, and a spacer keeps it from landing where the old one was. */
static bool place_spacer(Gpu *gpu, Outcome *outcome)
{
    const size_t spacer_bytes = (1 + hash_number(gpu->seed, gpu->pool_number) % 8) << 21;
    void **spacer = &gpu->spacers[gpu->pool_number % SPACER_COUNT];
    if (!CUDA_OK(outcome, cudaFree(*spacer)))
        return false;
    /* A GPU that the kernel's own data has filled goes without. */
    if (cudaMalloc(spacer, spacer_bytes) != cudaSuccess) {
        *spacer = NULL;
        (void)cudaGetLastError();
    }
    return true;
}

static bool move(Gpu *gpu, size_t limit, Outcome *outcome)
{
    const bool begins_round = gpu->pool_is_stale;
    gpu->pool_is_stale = false;
    gpu->pool_number++;
    return (!begins_round || place_spacer(gpu, outcome)) &&
           CUDA_OK(outcome, cudaDeviceSetLimit(cudaLimitDevRuntimePendingLaunchCount, limit));
}

/* Many threads must never overflow the limit together: that can hang the device runtime. */
static bool warm_up(Trial *trial, size_t limit)
{
    enum { PASSES = 2 };
    const LbShape shape =
        gpu_shape((unsigned)fmax(1, fmin(trial->gpu->limits.sm_count, (double)limit / 2)), 1, 0);
    for (int pass = 0; pass < PASSES; pass++)
        for (LbStream kind = LB_STREAM_NULL; kind <= LB_STREAM_TAIL; kind++)
            if (!CUDA_OK(trial->outcome, gpu_launch(trial->module->table->warm_up, &shape,
                                                    (void *[]){&trial->call.config.record, &kind},
                                                    trial->stream, NULL)))
                return false;
    trial->gpu->warm_module = trial->module;
    return trial_wait(trial);
}

static bool should_move(const Trial *trial)
{
    const unsigned traits = trial->task->traits;
    return !(traits & TRAIT_LONG_KERNELS) || traits & (TRAIT_HAS_CHILDREN | TRAIT_NEEDS_RDC);
}

bool pool_prepare(Trial *trial)
{
    Gpu *gpu = trial->gpu;
    const int asked = trial->point.axis[AXIS_PENDING_LIMIT];
    const bool changes = asked > 0 && asked != gpu->pending_limit;
    const bool moves = changes || (gpu->pool_is_stale && should_move(trial));
    /* Each module has its own copy of the device runtime. With no warm-up, the first launch from
     * one after another was used can get lost, or never end. */
    if (!moves && gpu->warm_module == trial->module)
        return true;
    size_t limit = (size_t)asked;
    if (changes)
        gpu->pending_limit = asked;
    else if (!CUDA_OK(trial->outcome,
                      cudaDeviceGetLimit(&limit, cudaLimitDevRuntimePendingLaunchCount)))
        return false;
    return (!moves || move(gpu, limit, trial->outcome)) && warm_up(trial, limit);
}
