/* Launches from the host: queued on a stream, or each waited for. */
#include "gpu/path_ops.h"

static bool launch_stages(Trial *trial, LbRecord *record)
{
    for (int stage = 0; stage < trial->call.stage_count; stage++)
        if (!trial_launch_stage(trial, stage, record, trial->stream))
            return false;
    return true;
}

/* What a host must do to decide on the next launch, and what a device launch saves. */
static bool launch_and_read_back(Trial *trial, LbRecord *record)
{
    unsigned *value = &trial->gpu->mapped->read_back;
    for (int stage = 0; stage < trial->call.stage_count; stage++)
        if (!trial_launch_stage(trial, stage, record, trial->stream) ||
            !CUDA_OK(trial->outcome, cudaMemcpyAsync(value, &record->grids, sizeof *value,
                                                     cudaMemcpyDeviceToHost, trial->stream)) ||
            !trial_wait(trial))
            return false;
    return true;
}

const PathOps host_path = {.enqueue = launch_stages, .stepwise = true};
const PathOps round_trip_path = {.enqueue = launch_and_read_back, .stepwise = true, .waits = true};
