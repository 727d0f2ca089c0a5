#include "bench/limit_probes.h"
#include "bench/question.h"

#define WITH_ERROR(metric)                                                            \
    {                                                                                 \
        {                                                                             \
            metric, METRIC_ERROR_CODE, METRIC_HOST_SEES_ERROR, METRIC_SYNC_SEES_ERROR \
        }                                                                             \
    }
#define EITHER_OPT_IN "opt_in=no,yes"
#define EITHER_LIMIT "launcher=device " ALL_STREAMS " pending_limit=default,8192"

/* clang-format off */
static const Question list[] = {
    {{"smem", "limits.cu", "the largest dynamic shared memory", false},
     {EITHER_OPT_IN}, find_largest_dyn_smem, WITH_ERROR(METRIC_MAX_DYN_SMEM), false},
    {{"smem-static", "limits.cu", "the same beside 4,096 B of static shared memory", false},
     {EITHER_OPT_IN}, find_largest_dyn_smem, WITH_ERROR(METRIC_MAX_DYN_SMEM), false},
    {{"smem-callee", "limits.cu", "the same when a called function has 9,000 B", false},
     {EITHER_OPT_IN}, find_largest_dyn_smem, WITH_ERROR(METRIC_MAX_DYN_SMEM), false},
    {{"smem-arguments", "limits.cu", "the same with 4,000 B of kernel parameters", false},
     {EITHER_OPT_IN}, find_largest_dyn_smem, WITH_ERROR(METRIC_MAX_DYN_SMEM), false},
    {{"smem-spills", "heavy_leaf.cu", "the same for a kernel that spills", false},
     {EITHER_OPT_IN " maxrregcount=24"}, find_largest_dyn_smem, WITH_ERROR(METRIC_MAX_DYN_SMEM), false},
    {{"smem-parent-opt-in", "limits.cu", "the same when the parent has opted in", false},
     {EITHER_OPT_IN " launcher=device"}, find_largest_dyn_smem_with_parent_opted_in,
     WITH_ERROR(METRIC_MAX_DYN_SMEM), false},
    {{"smem-size", "limits.cu", "whether a given size launches", false},
     {EITHER_OPT_IN " dyn_smem=58800,66K"}, try_launch, WITH_ERROR(METRIC_LAUNCHES), false},
    {{"smem-pattern", "limits.cu", "whether every byte holds what is written to it", false},
     {"block=256 dyn_smem=48K,max"}, read_answer, {{METRIC_BAD_BYTES}}, false},
    {{"smem-pattern-spoilt", "limits.cu", "its control, with one byte spoilt", false},
     {"block=256 dyn_smem=max"}, read_answer, {{METRIC_BAD_BYTES}}, false},
    {{"smem-reserved", "limits.cu", "the bytes reserved in each block", false},
     {"dyn_smem=1K"}, read_answer, {{METRIC_RESERVED_SMEM}}, false},
    {{"smem-inherit", "limits.cu", "the dynamic size of a child whose parent has 16 KiB", false},
     {"launcher=device dyn_smem=0,4K"}, read_answer_under_large_parent, {{METRIC_CHILD_DYN_SMEM}}, false},
    {{"smem-overrun", "limits.cu", "writing byte --elements of 1,000; it faults, so name it", true},
     {"dyn_smem=1000 elements=1000,1001,1024,1025,4K,64K"}, read_answer, {{METRIC_BAD_BYTES}}, true},

    {{"block", "leaf.cu", "the largest block", false},
     {""}, find_largest_block, WITH_ERROR(METRIC_MAX_BLOCK), false},
    {{"block-registers", "heavy_leaf.cu", "the largest block under each register cap", false},
     {DEFAULT_CAPS}, find_largest_block, WITH_ERROR(METRIC_MAX_BLOCK), false},
    {{"block-static", "large_block.cu", "1,024 threads with 32,032 B of static shared memory", false},
     {"block=1024 maxrregcount=62,64,65,72"}, try_launch, WITH_ERROR(METRIC_LAUNCHES), false},

    {{"chain", "leaf.cu", "the deepest chain", false},
     {EITHER_LIMIT, "launcher=host"}, find_deepest_chain, WITH_ERROR(METRIC_MAX_DEPTH), false},
    {{"fan-out", "limits.cu", "the most children that can be pending at once", false},
     {EITHER_LIMIT}, find_widest_fan_out, WITH_ERROR(METRIC_MAX_CHILDREN), false},
    {{"pending-memory", "leaf.cu", "the GPU memory that a raised pending limit takes", true},
     {"launcher=device pending_limit=default,8192,32768"}, weigh_pending_limit, {{METRIC_GPU_MEMORY}}, false},
    {{"set-sync-depth", "leaf.cu", "what cudaLimitDevRuntimeSyncDepth returns", true},
     {"launcher=device"}, try_sync_depth, {{METRIC_ERROR_CODE}}, false},
    {{"set-pending-limit", "leaf.cu", "its control: cudaLimitDevRuntimePendingLaunchCount", true},
     {"launcher=device"}, try_pending_limit, {{METRIC_ERROR_CODE}}, false},
};
/* clang-format on */

static const Questions questions = {list, COUNT_OF(list)};

static const Kernel *kernel_at(size_t index)
{
    return questions_kernel(&questions, index);
}

static void default_sweeps(Sweep *sweep)
{
    questions_sweep(&questions, sweep);
}

static MetricList metrics_of(const Point *point)
{
    return questions_find(&questions, point->kernel)->metrics;
}

static void measure(Task *task)
{
    questions_find(&questions, task->point.kernel)->answer(task);
}

const Benchmark limits_benchmark = {
    .name = "limits",
    .summary = "where launches stop working, and with which error",
    .base = BOTH_LAUNCHERS "rdc=yes",
    .kernel = kernel_at,
    .default_sweeps = default_sweeps,
    .metrics = metrics_of,
    .measure = measure,
};
