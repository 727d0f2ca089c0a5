#include "bench/benchmark.h"

const Benchmark *const benchmarks[BENCHMARK_COUNT] = {
    &launch_benchmark,   &depth_benchmark,  &fanout_benchmark,    &occupancy_benchmark,
    &workload_benchmark, &limits_benchmark, &semantics_benchmark,
};

const Benchmark *benchmark_named(const char *name)
{
    for (size_t i = 0; i < BENCHMARK_COUNT; i++)
        if (text_is(benchmarks[i]->name, name))
            return benchmarks[i];
    return NULL;
}

const Kernel *benchmark_kernel(const Benchmark *benchmark, const char *name)
{
    const Kernel *kernel = NULL;
    for (size_t i = 0; (kernel = benchmark->kernel(i)) && !text_is(kernel->name, name); i++)
        continue;
    return kernel;
}

void benchmark_measure(Task *task)
{
    const Benchmark *benchmark = benchmark_named(task->point.benchmark);
    task->metrics = benchmark->metrics(&task->point);
    benchmark->measure(task);
    const int cap = task->point.axis[AXIS_MAXRREGCOUNT];
    if (task->first_visit && cap > 0 && task->outcome->readings.resources.regs > cap)
        outcome_remark(task->outcome, "__launch_bounds__ or __maxnreg__ overrides the cap");
}
