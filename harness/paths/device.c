/* Dynamic parallelism: the host launches a root, and the root launches the rest. */
#include "gpu/stages.h"

static bool prepare(Trial *trial)
{
    const LbModule *table = trial->module->table;
    const LbStage *stages = trial->call.stages;
    for (int i = 0; i < trial->call.stage_count; i++)
        if (stages[i].argument_bytes > LB_PLAIN_ARGUMENT_BYTES)
            return outcome_fail(trial->outcome, STATUS_UNSUPPORTED,
                                "CUDA allows a device launch 4096 B of arguments, and this has %u",
                                stages[i].argument_bytes);
    /* Before the counting build runs too: stages out of order may well fault. */
    if (trial->module->is_users && trial->call.stage_count > 1 &&
        !point_path(&trial->point)->ordered)
        return outcome_fail(trial->outcome, STATUS_UNSUPPORTED,
                            "this stream does not keep stages in order");
    if (table->is_leaf)
        return trial->depth == 1 || function_configure(trial, table->link, stages->shape.dyn_smem);
    for (int i = 0; i < trial->call.stage_count; i++)
        if (!CUDA_OK(trial->outcome,
                     cudaMemcpyAsync(&trial->gpu->arena->stages[i], &stages[i],
                                     offsetof(LbStage, arguments) + stages[i].argument_bytes,
                                     cudaMemcpyHostToDevice, trial->stream)))
            return false;
    return trial_wait(trial);
}

static bool launch_root(Trial *trial, LbRecord *record)
{
    /* The cost depends on the parent's SM by a few percent, and a lone block always lands on the
     * same one. So each sample has its own, which is the same in every run. */
    const unsigned sms = (unsigned)trial->gpu->limits.sm_count;
    const int parent = trial->point.axis[AXIS_PARENT];
    LbTree tree = {
        .record = record,
        .stages = trial->gpu->arena->stages,
        .stage_count = trial->call.stage_count,
        .shape = trial->call.stages->shape,
        .stream = trial->call.config.stream,
        .depth = trial->depth,
        .children = trial->children,
        .first_parent =
            (unsigned)(hash_number((uint64_t)trial->task->round, trial->sample++) % sms),
        .parent_blocks = parent == PARENT_BLOCKS ? sms : 1,
        .is_top = true,
    };
    const LbShape shape =
        gpu_shape(sms, parent == PARENT_WARP ? WARP_THREADS : 1, trial->root_dyn_smem);
    return trial_launched(
        trial, gpu_launch(trial->call.root, &shape, (void *[]){&tree}, trial->stream, NULL));
}

const LauncherInfo device_launcher = {
    .paths = {{LAUNCHER_DEVICE, STREAM_NULL, "device, NULL stream", 0xe69f00, 6, .ordered = true},
              {LAUNCHER_DEVICE, STREAM_NAMED, "device, named stream", 0x009e73, 9, .ordered = true},
              {LAUNCHER_DEVICE, STREAM_FIRE_AND_FORGET, "device, fire-and-forget", 0xcc79a7, 11,
               .ordered = false},
              {LAUNCHER_DEVICE, STREAM_TAIL, "device, tail", 0xd55e00, 7, .usual = true,
               .ordered = true}},
    .decider = DECIDED_BY_GPU,
    .drawback = "it needs -rdc, can lower occupancy, and fails unseen by the host",
    .calls_on_gpu = true,
    .nests = true,
    .spread = {.first_us = 0.12, .further_us = 0.3, .most_share = 0.03, .call_share = 0.004},
    .ops = &(const PathOps){.prepare = prepare,
                            .enqueue = launch_root,
                            .counts_launches = true,
                            .outlasts_call = true},
};
