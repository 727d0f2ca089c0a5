/* One cooperative kernel, with a grid sync in place of each further launch. */
#include "gpu/stages.h"

static bool prepare(Trial *trial)
{
    int supported = 0;
    if (!CUDA_OK(trial->outcome, cudaDeviceGetAttribute(&supported, cudaDevAttrCooperativeLaunch,
                                                        trial->gpu->device)))
        return false;
    if (!supported)
        return outcome_fail(trial->outcome, STATUS_UNSUPPORTED,
                            "this GPU has no cooperative launch");
    return stages_use_leaf_form(trial, trial->module->table->cooperative);
}

static bool launch_together(Trial *trial, LbRecord *record)
{
    const LbStage *stage = trial->call.stages;
    int steps = trial->depth * trial->children;
    const cudaLaunchAttribute together = {.id = cudaLaunchAttributeCooperative,
                                          .val.cooperative = 1};
    return trial_launched(trial, gpu_launch(stage->function, &stage->shape,
                                            (void *[]){&record, &steps}, trial->stream, &together));
}

const LauncherInfo cooperative_launcher = {
    .paths = {{LAUNCHER_COOPERATIVE, STREAM_NAMED, "cooperative grid sync", 0x999933, 14,
               .usual = true, .ordered = true}},
    .decider = DECIDED_BY_GPU,
    .drawback = "all steps are one kernel of one shape, whose blocks must all be resident",
    .needs_own_kernel = true,
    .spread = {.first_us = 0.07, .further_us = 0.06, .most_share = 0.07},
    .ops = &(const PathOps){.prepare = prepare, .enqueue = launch_together},
};
