/* One point of one round, as a benchmark gets it. */
#pragma once

#include "gpu/trial.h"

typedef struct {
    Gpu *gpu;
    Module *module;
    Point point;
    MetricList metrics;
    bool first_visit;
    Outcome *outcome;

    /* Timing leaves these for timing_settle(). */
    bool unsettled;
    Proof proof;
    size_t first_sample_record;
} Task;

bool task_wants(const Task *task, Metric metric);

/* Does nothing if the point does not have this metric. */
void task_report(Task *task, Metric metric, double value, size_t samples);

void task_report_predicted(Task *task, Metric metric, double value);
