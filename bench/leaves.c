/* The kernels that do next to nothing. */
#include "bench/benchmark.h"

static const Kernel leaves[] = {
    {.name = "leaf", .source = "leaf.cu", .summary = "stamps the time and counts itself"},
    {.name = "heavy-leaf",
     .source = "heavy_leaf.cu",
     .summary = "the leaf, with all the registers its cap allows"},
    {.name = "arguments",
     .source = "arguments.cu",
     .summary = "counts itself, and takes --arg-bytes"},
    {.name = "empty", .source = "empty.cu", .summary = "does nothing at all"},
};

const Kernel *leaf_kernel(size_t index)
{
    return index < COUNT_OF(leaves) ? &leaves[index] : NULL;
}

void leaf_asked_sweep(Sweep *sweep, const char *kernel)
{
    if (!kernel)
        kernel = sweep->asked[AXIS_ARG_BYTES]      ? "arguments"
                 : sweep->asked[AXIS_MAXRREGCOUNT] ? "heavy-leaf"
                                                   : "leaf";
    sweep_add(sweep, kernel, "%s", text_is(kernel, "arguments") ? "arg_bytes=0" : "");
}

MetricList chain_metrics(const Point *point)
{
    (void)point;
    return (MetricList){{METRIC_EVENT_TIME, METRIC_TIME_PER_LAUNCH}};
}
