#include "gpu/task.h"

static int place_of(const Task *task, Metric metric)
{
    for (int place = 0; place < POINT_METRIC_LIMIT; place++)
        if (task->metrics.at[place] == metric)
            return place;
    return -1;
}

bool task_wants(const Task *task, Metric metric)
{
    return place_of(task, metric) >= 0;
}

void task_report(Task *task, Metric metric, double value, size_t samples)
{
    const int place = place_of(task, metric);
    if (place >= 0) {
        task->outcome->readings.value[place] = value;
        task->outcome->readings.samples[place] = (int)samples;
    }
}

void task_report_predicted(Task *task, Metric metric, double value)
{
    const int place = place_of(task, metric);
    task_report(task, metric, value, 1);
    if (place >= 0)
        task->outcome->readings.predicted |= 1U << place;
}
