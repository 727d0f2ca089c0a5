/* What the rounds so far have found at one point. */
#pragma once

#include "model/outcome.h"

typedef struct {
    int rounds;
    bool failed;
    unsigned flags;
    float (*values)[POINT_METRIC_LIMIT]; /* for each round; NAN where it took no sample */
    int samples[POINT_METRIC_LIMIT];
    Readings first;
    const char *status;
    const char *limiter;
    const char *detail;
} Tally;

/* `rounds_planned` is the room to make. One failed round fails the point. */
void tally_add(Tally *tally, int rounds_planned, const Outcome *outcome, unsigned flags);

/* The row for the point's metric at `place`, less the GPU and versions. */
Row tally_row(const Tally *tally, const Point *point, const MetricList *list, size_t place);
