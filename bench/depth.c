#include "bench/benchmark.h"
#include "gpu/timing.h"

#define SHORT_DEPTHS "depth=1,2,4,8,16,24,100"

static void default_sweeps(Sweep *sweep)
{
    sweep_add(sweep, "leaf", BOTH_LAUNCHERS);
    sweep_add(sweep, "leaf",
              "launcher=host-graph,programmatic,cooperative " SHORT_DEPTHS ",256,1024");
    /* CUDA allows 120 fire-and-forget graphs in one launch. */
    sweep_add(sweep, "leaf", "launcher=round-trip,device-graph " SHORT_DEPTHS);
    sweep_add(sweep, "empty", "launcher=host,host-graph,programmatic stream=named depth=100");
    /* A grid sync is cheap for one block, so every path is also timed with a full GPU. */
    sweep_add(sweep, "leaf", BOTH_LAUNCHERS "grid=fill block=max depth=100");
    sweep_add(sweep, "leaf", ALTERNATIVES "grid=fill block=max depth=100");
}

const Benchmark depth_benchmark = {
    .name = "depth",
    .summary = "a chain of launches: nested on the device, or queued from the host",
    .base = LEAF_BASE BOTH_LAUNCHERS ALL_STREAMS " depth=1:24,32,64,100,256,512,1024 children=1",
    .kernel = leaf_kernel,
    .default_sweeps = default_sweeps,
    .asked_sweep = leaf_asked_sweep,
    .metrics = chain_metrics,
    .measure = timing_measure,
};
