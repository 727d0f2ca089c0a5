#include "gpu/stages.h"

static Function *find_function(Trial *trial, const void *function)
{
    Gpu *gpu = trial->gpu;
    EACH (known, &gpu->functions)
        if (known->function == function)
            return known;
    Function found = {.function = function, .carveout = cudaSharedmemCarveoutDefault};
    if (!CUDA_OK(trial->outcome, cudaFuncGetAttributes(&found.attributes, function)))
        return NULL;
    found.dyn_smem_limit = gpu->limits.smem_per_block - (int)found.attributes.sharedSizeBytes;
    trial->cold = true;
    PUSH(&gpu->functions, found);
    return &gpu->functions.items[gpu->functions.count - 1];
}

static bool set_attribute(Trial *trial, const void *function, enum cudaFuncAttribute attribute,
                          int *present, int wanted, Outcome *outcome)
{
    if (*present == wanted)
        return true;
    if (!CUDA_OK(outcome, cudaFuncSetAttribute(function, attribute, wanted)))
        return false;
    trial->cold = true;
    *present = wanted;
    return true;
}

static bool opts_in(const Trial *trial, int smem)
{
    const int choice = trial->point.axis[AXIS_OPT_IN];
    return choice == CHOICE_YES ||
           (choice != CHOICE_NO && smem > trial->gpu->limits.smem_per_block);
}

const Function *function_configure(Trial *trial, const void *function, unsigned dyn_smem)
{
    Function *state = find_function(trial, function);
    if (!state)
        return NULL;
    const DeviceLimits *limits = &trial->gpu->limits;
    const int static_smem = (int)state->attributes.sharedSizeBytes;
    const bool opt_in = opts_in(trial, static_smem + (int)dyn_smem);
    int limit = (opt_in ? limits->smem_opt_in : limits->smem_per_block) - static_smem;
    /* Past the stated limit the driver gets to decide, so that a search finds the real one. */
    Outcome refusal = outcome_start();
    if (opt_in && (int)dyn_smem > limit &&
        set_attribute(trial, function, cudaFuncAttributeMaxDynamicSharedMemorySize,
                      &state->dyn_smem_limit, (int)dyn_smem, &refusal))
        limit = (int)dyn_smem;
    const int carveout = trial->point.axis[AXIS_CARVEOUT];
    return set_attribute(trial, function, cudaFuncAttributeMaxDynamicSharedMemorySize,
                         &state->dyn_smem_limit, limit, trial->outcome) &&
                   set_attribute(trial, function, cudaFuncAttributePreferredSharedMemoryCarveout,
                                 &state->carveout,
                                 carveout < 0 ? cudaSharedmemCarveoutDefault : carveout,
                                 trial->outcome)
               ? state
               : NULL;
}

static bool fill_gpu(Trial *trial, LbStage *stage, int threads)
{
    int blocks = 0;
    if (!CUDA_OK(trial->outcome, cudaOccupancyMaxActiveBlocksPerMultiprocessor(
                                     &blocks, stage->function, threads, stage->shape.dyn_smem)))
        return false;
    /* If no block fits, the launch itself should say so. */
    stage->shape.grid =
        (LbDim){(unsigned)(trial->gpu->limits.sm_count * (blocks ? blocks : 1)), 1, 1};
    return true;
}

/* A row has room for one kernel's figures, so it gets the largest of any stage. */
static void note_resources(Resources *resources, const struct cudaFuncAttributes *attributes)
{
    if (attributes->numRegs > resources->regs)
        resources->regs = attributes->numRegs;
    if ((int)attributes->sharedSizeBytes > resources->static_smem)
        resources->static_smem = (int)attributes->sharedSizeBytes;
    if ((int)attributes->localSizeBytes > resources->local_bytes)
        resources->local_bytes = (int)attributes->localSizeBytes;
}

static double occupancy_of(const DeviceLimits *limits, const Launch *launch)
{
    return occupancy_percent(limits, launch->block, predict(limits, launch).blocks);
}

static bool configure_stage(Trial *trial, int index)
{
    LbStage *stages = trial->call.stages;
    LbShape *shape = &stages[index].shape;
    unsigned most_dyn_smem = 0;
    for (int i = 0; i < trial->call.stage_count; i++)
        if (stages[i].function == stages[index].function &&
            stages[i].shape.dyn_smem > most_dyn_smem)
            most_dyn_smem = stages[i].shape.dyn_smem;
    const Function *function = function_configure(trial, stages[index].function, most_dyn_smem);
    if (!function)
        return false;
    note_resources(&trial->outcome->readings.resources, &function->attributes);

    const int static_smem = (int)function->attributes.sharedSizeBytes;
    const Launch launch = {
        .block = (int)(shape->block.x * shape->block.y * shape->block.z),
        .regs = function->attributes.numRegs,
        .static_smem = static_smem,
        .dyn_smem = (int)shape->dyn_smem,
        .carveout = function->carveout,
        .opt_in = opts_in(trial, static_smem + (int)most_dyn_smem),
        .from_device = trial->point.axis[AXIS_LAUNCHER] == LAUNCHER_DEVICE,
    };
    if (launch.block < 1)
        return outcome_fail(trial->outcome, STATUS_UNSUPPORTED, "stage %d has no threads",
                            index + 1);
    const DeviceLimits *limits = &trial->gpu->limits;
    if (!index || occupancy_of(limits, &launch) < occupancy_of(limits, &trial->proof.tightest)) {
        trial->proof.tightest = launch;
        trial->proof.tightest_stage = trial->call.stage_count > 1 ? index + 1 : 0;
    }
    return shape->grid.x || fill_gpu(trial, &stages[index], launch.block);
}

bool stages_configure(Trial *trial)
{
    LbStage *stages = trial->call.stages;
    for (int i = 0; i < trial->call.stage_count; i++)
        if (stages[i].shape.dyn_smem < (unsigned)trial->call.config.dyn_smem)
            stages[i].shape.dyn_smem = (unsigned)trial->call.config.dyn_smem;
    for (int i = 0; i < trial->call.stage_count; i++)
        if (!configure_stage(trial, i))
            return false;
    return true;
}
