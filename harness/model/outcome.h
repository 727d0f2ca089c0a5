/* What one round found at one point. It holds no pointers, so it can cross processes. */
#pragma once

#include "model/row.h"

typedef struct {
    double value[POINT_METRIC_LIMIT]; /* in the order of the point's MetricList */
    int samples[POINT_METRIC_LIMIT];
    Resources resources;
    unsigned predicted; /* a bit for each value that was computed, not measured */
} Readings;

typedef struct {
    Readings readings;
    char status[48];
    char limiter[48];
    char detail[320];
} Outcome;

Outcome outcome_start(void);

static inline bool outcome_ok(const Outcome *outcome)
{
    return text_is(outcome->status, STATUS_OK);
}

/* Keeps the first failure, since later ones follow from it. Always false. */
bool outcome_fail(Outcome *outcome, const char *status, const char *format, ...) PRINTF_LIKE(3, 4);

/* Adds a remark to the detail. */
void outcome_remark(Outcome *outcome, const char *format, ...) PRINTF_LIKE(2, 3);
