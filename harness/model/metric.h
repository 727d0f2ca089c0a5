#pragma once

#include "model/point.h"

typedef enum {
    METRIC_NONE,
    METRIC_EVENT_TIME,
    METRIC_WALL_TIME,
    METRIC_CALL_TIME,
    METRIC_START_LATENCY,
    METRIC_TIME_PER_LAUNCH,
    METRIC_BLOCKS_PER_SM,
    METRIC_BLOCKS_PER_SM_API,
    METRIC_MAX_DYN_SMEM,
    METRIC_MAX_BLOCK,
    METRIC_MAX_DEPTH,
    METRIC_MAX_CHILDREN,
    METRIC_LAUNCHES,
    METRIC_ERROR_CODE,
    METRIC_HOST_SEES_ERROR,
    METRIC_SYNC_SEES_ERROR,
    METRIC_BAD_BYTES,
    METRIC_RESERVED_SMEM,
    METRIC_CHILD_DYN_SMEM,
    METRIC_GPU_MEMORY,
    METRIC_ORDERED,
    METRIC_OVERLAP_SEEN,
    METRIC_WRITE_SEEN,
    METRIC_CORRECT,
    METRIC_LEVELS,
    METRIC_COUNT
} Metric;

typedef enum { BETTER_LOWER, BETTER_HIGHER, BETTER_EQUAL, BETTER_NONE, BETTER_COUNT } Better;
extern const char *const better_names[BETTER_COUNT];

#define TIME_UNIT "us"

typedef struct {
    const char *name;
    const char *unit;
    Better better;
    const char *label;
} MetricInfo;

extern const MetricInfo metrics[METRIC_COUNT];

/* The metrics of one point. METRIC_NONE fills what is left. */
enum { POINT_METRIC_LIMIT = 4 };
typedef struct {
    Metric at[POINT_METRIC_LIMIT];
} MetricList;

size_t metric_list_length(const MetricList *list);

/* METRIC_NONE for a name that this release does not know. */
Metric metric_named(const char *name);

bool metric_is_time(Metric metric);

/* Whether this time is read from the GPU's clocks, with no CPU time in it. */
bool metric_is_gpu_timed(Metric metric, const Point *point);

/* How much this time moves from run to run beyond what a run's rounds show, as a share of it. */
double metric_drift(Metric metric, const Point *point);
