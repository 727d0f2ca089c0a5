#pragma once

#include <stddef.h>

typedef struct {
    double mean;
    double standard_error; /* NAN for a single value */
    size_t kept;
} Summary;

/* Sorts the values, of which there must be at least one. */
double median(double *values, size_t count);

/* The mean without outliers, such as an interrupt in a sample. A fixed share is not trimmed, as
 * that widens the spread of two-humped launch times, and a median would tie on a coarse timer.
 * `resolution` is the timer's tick. Sorts the values. */
Summary trimmed_mean(double *values, size_t count, double resolution);
