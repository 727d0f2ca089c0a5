#include "stats/summary.h"

#include "base/memory.h"

#include <math.h>

static int ascending(const void *a, const void *b)
{
    return ORDER(*(const double *)a, *(const double *)b);
}

double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, ascending);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

static double outlier_distance(const double *sorted, size_t count, double middle, double resolution)
{
    const double quartile_range = sorted[count - 1 - count / 4] - sorted[count / 4];
    const double fence = fmax(fmax(3 * quartile_range, 0.15 * middle), 2 * resolution);
    size_t beyond = 0;
    for (size_t i = 0; i < count; i++)
        beyond += fabs(sorted[i] - middle) > fence;
    /* More than a few are a second hump, which would be kept in some runs and dropped in others. */
    return beyond > 2 + count / 32 ? fmax(fence, middle) : fence;
}

Summary trimmed_mean(double *values, size_t count, double resolution)
{
    const double middle = median(values, count);
    const double fence = outlier_distance(values, count, middle, resolution);

    Summary summary = {0};
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        if (fabs(values[i] - middle) > fence)
            continue;
        const double step = values[i] - summary.mean;
        summary.mean += step / (double)++summary.kept;
        squares += step * (values[i] - summary.mean);
    }
    const double kept = (double)summary.kept;
    summary.standard_error = kept > 1 ? sqrt(squares / (kept - 1) / kept) : NAN;
    return summary;
}
