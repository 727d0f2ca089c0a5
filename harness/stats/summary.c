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

Summary trimmed_mean(double *values, size_t count, double resolution)
{
    const double middle = median(values, count);
    const double quartile_range = values[count - 1 - count / 4] - values[count / 4];
    const double fence = fmax(fmax(3 * quartile_range, 0.15 * middle), 2 * resolution);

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
