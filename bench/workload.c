#include "bench/benchmark.h"
#include "gpu/proof.h"
#include "gpu/timing.h"

#define BLOCKS "block=32,64,128,256,512,1024 "

static const Kernel workloads[] = {
    {.name = "copy",
     .source = "copy.cu",
     .summary = "memory-bound: copies 128 MiB, a word a thread"},
    {.name = "churn", .source = "churn.cu", .summary = "register-hungry: keeps 96 values alive"},
};

static const Kernel *kernel_at(size_t index)
{
    return index < COUNT_OF(workloads) ? &workloads[index] : NULL;
}

static void sweep_shared_memory(Sweep *sweep, const char *kernel)
{
    sweep_add(sweep, kernel, "dyn_smem=0,1K,4K,8K,16K,32K,48K,64K,max");
}

static void default_sweeps(Sweep *sweep)
{
    sweep_add(sweep, "copy", "maxrregcount=24,64,none");
    sweep_add(sweep, "churn", DEFAULT_CAPS);
    for (const Kernel *kernel = workloads; kernel < workloads + COUNT_OF(workloads); kernel++) {
        sweep_add(sweep, kernel->name, BLOCKS);
        sweep_shared_memory(sweep, kernel->name);
    }
    EACH (file, sweep->kernels) {
        if (!kernel_is_file(*file))
            continue;
        sweep_add(sweep, *file, BLOCKS DEFAULT_CAPS);
        sweep_shared_memory(sweep, *file);
        sweep_add(sweep, *file, ALL_STREAMS " depth=1,2,4,8");
        sweep_add(sweep, *file,
                  "launcher=round-trip,host-graph,device-graph " ALL_STREAMS " depth=1,2,4,8");
    }
}

static void asked_sweep(Sweep *sweep, const char *kernel)
{
    for (size_t i = 0; i < (kernel ? 1 : COUNT_OF(workloads)); i++)
        sweep_add(sweep, kernel ? kernel : workloads[i].name, BOTH_LAUNCHERS);
}

static MetricList metrics_of(const Point *point)
{
    (void)point;
    return (MetricList){{METRIC_EVENT_TIME, METRIC_BLOCKS_PER_SM}};
}

static bool keeps_order(const Trial *trial)
{
    const Path *path = point_path(&trial->point);
    return trial->call.stage_count == 1 || path->ordered || path->launcher != LAUNCHER_DEVICE ||
           outcome_fail(trial->outcome, STATUS_UNSUPPORTED,
                        "this stream does not keep stages in order");
}

static void report_occupancy(Task *task, const Proof *proof)
{
    const Prediction prediction = predict(&task->gpu->limits, &proof->tightest);
    task_report_predicted(task, METRIC_BLOCKS_PER_SM, prediction.blocks);
    TEXT_SET(task->outcome->limiter, "%s", prediction.limiter);
    if (proof->tightest_stage)
        outcome_remark(task->outcome, "stage %d has the lowest occupancy", proof->tightest_stage);
    else if (proof->tightest.dyn_smem > task->point.axis[AXIS_DYN_SMEM])
        outcome_remark(task->outcome, "it needs and gets %d B of dynamic shared memory",
                       proof->tightest.dyn_smem);
}

/* One launch on fresh outputs, as the kernel's check expects. */
static bool verify(Task *task)
{
    Point once = task->point;
    once.axis[AXIS_DEPTH] = 1;
    Trial trial;
    if (trial_open(&trial, task->gpu, task->module, &once, task->outcome) && keeps_order(&trial))
        trial_run(&trial);
    LbRecord record;
    if (!proof_finish(&trial, &record))
        return false;
    const LbModule *table = task->module->table;
    LbCall call = {.config = trial.call.config};
    if (table->check && !table->check(&call))
        return outcome_fail(task->outcome, STATUS_WRONG_RESULT, "%s", call.message);
    report_occupancy(task, &trial.proof);
    return true;
}

static void measure(Task *task)
{
    if (!task->first_visit || verify(task))
        timing_measure(task);
}

const Benchmark workload_benchmark = {
    .name = "workload",
    .summary = "what occupancy and spills do to real kernels, and to yours (--kernel FILE.cu)",
    .base = SHAPE_BASE BOTH_LAUNCHERS "block=256 depth=1 pending_limit=default elements=default",
    .kernel = kernel_at,
    .default_sweeps = default_sweeps,
    .asked_sweep = asked_sweep,
    .metrics = metrics_of,
    .measure = measure,
    .takes_files = true,
};
