#include "model/metric.h"

const char *const better_names[BETTER_COUNT] = {"lower", "higher", "equal", "none"};

const MetricInfo metrics[METRIC_COUNT] = {
    [METRIC_NONE] = {"", "", BETTER_NONE, ""},
    [METRIC_EVENT_TIME] = {"event_time", TIME_UNIT, BETTER_LOWER, "time from event to event"},
    [METRIC_WALL_TIME] = {"wall_time", TIME_UNIT, BETTER_LOWER, "wall time with no gate"},
    [METRIC_CALL_TIME] = {"call_time", TIME_UNIT, BETTER_LOWER, "time in the launch call"},
    [METRIC_START_LATENCY] = {"start_latency", TIME_UNIT, BETTER_LOWER, "time from call to start"},
    [METRIC_TIME_PER_LAUNCH] = {"time_per_launch", TIME_UNIT, BETTER_LOWER, "time per launch"},
    [METRIC_BLOCKS_PER_SM] = {"blocks_per_sm", "blocks", BETTER_HIGHER, "resident blocks per SM"},
    [METRIC_BLOCKS_PER_SM_API] = {"blocks_per_sm_api", "blocks", BETTER_HIGHER,
                                  "blocks per SM by the occupancy API"},
    [METRIC_MAX_DYN_SMEM] = {"max_dyn_smem", "bytes", BETTER_HIGHER,
                             "largest dynamic shared memory"},
    [METRIC_MAX_BLOCK] = {"max_block", "threads", BETTER_HIGHER, "largest block"},
    [METRIC_MAX_DEPTH] = {"max_depth", "launches", BETTER_HIGHER, "deepest chain"},
    [METRIC_MAX_CHILDREN] = {"max_children", "launches", BETTER_HIGHER, "widest fan-out"},
    [METRIC_LAUNCHES] = {"launches", "bool", BETTER_HIGHER, "the launch works"},
    [METRIC_ERROR_CODE] = {"error_code", "code", BETTER_NONE, "the cudaError_t"},
    [METRIC_HOST_SEES_ERROR] = {"host_sees_error", "bool", BETTER_EQUAL,
                                "the host's launch call returns the error"},
    [METRIC_SYNC_SEES_ERROR] = {"sync_sees_error", "bool", BETTER_EQUAL,
                                "a synchronise returns the error"},
    [METRIC_BAD_BYTES] = {"bad_bytes", "bytes", BETTER_EQUAL, "bytes that lost their value"},
    [METRIC_RESERVED_SMEM] = {"reserved_smem", "bytes", BETTER_LOWER,
                              "shared memory reserved per block"},
    [METRIC_CHILD_DYN_SMEM] = {"child_dyn_smem", "bytes", BETTER_EQUAL,
                               "dynamic shared memory that the child got"},
    [METRIC_GPU_MEMORY] = {"gpu_memory", "bytes", BETTER_NONE, "GPU memory taken"},
    [METRIC_ORDERED] = {"ordered", "bool", BETTER_EQUAL, "the promised order held"},
    [METRIC_OVERLAP_SEEN] = {"overlap_seen", "bool", BETTER_NONE, "a permitted overlap was seen"},
    [METRIC_WRITE_SEEN] = {"write_seen", "bool", BETTER_NONE, "the parent saw its child's write"},
    [METRIC_CORRECT] = {"correct", "bool", BETTER_EQUAL, "the result was right"},
    [METRIC_LEVELS] = {"levels", "launches", BETTER_EQUAL, "levels of recursion"},
};

size_t metric_list_length(const MetricList *list)
{
    size_t length = 0;
    while (length < POINT_METRIC_LIMIT && list->at[length] != METRIC_NONE)
        length++;
    return length;
}

Metric metric_named(const char *name)
{
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        if (text_is(metrics[metric].name, name))
            return metric;
    return METRIC_NONE;
}

bool metric_is_time(Metric metric)
{
    return text_is(metrics[metric].unit, TIME_UNIT);
}

bool metric_is_gpu_timed(Metric metric, const Point *point)
{
    const int launcher = point->axis[AXIS_LAUNCHER];
    if (metric == METRIC_CALL_TIME || metric == METRIC_START_LATENCY)
        return launcher == LAUNCHER_DEVICE || launcher == LAUNCHER_DEVICE_GRAPH;
    return (metric == METRIC_EVENT_TIME || metric == METRIC_TIME_PER_LAUNCH) &&
           launcher != LAUNCHER_ROUND_TRIP;
}

/* Measured over repeated runs: see docs/performance.md. */
double metric_drift(Metric metric, const Point *point)
{
    const int launcher = point->axis[AXIS_LAUNCHER];
    if (metric_is_gpu_timed(metric, point))
        return 0.0015;
    if (metric == METRIC_CALL_TIME)
        return 0.08;
    return launcher == LAUNCHER_DEVICE || launcher == LAUNCHER_DEVICE_GRAPH ? 0.02 : 0.045;
}
