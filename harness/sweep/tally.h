/* What the visits so far have found at one point, and the rows that follow from it. */
#pragma once

#include "model/outcome.h"

/* A visit as the journal holds it. */
typedef struct {
    Visit visit;
    unsigned flags;  /* what disturbed it */
    bool discarded;  /* it is taken again */
    uint16_t worker; /* differs from one worker to the next */
} Circumstances;

typedef struct {
    float value;
    unsigned char samples;
    unsigned char flags;
} RoundValue;

typedef struct {
    Reading first;
    ARRAY(RoundValue) rounds; /* of a sampled metric */
} Series;

typedef struct {
    int rounds;
    int discarded;
    bool counted; /* its counting build has run */
    bool failed;
    unsigned flags; /* of the visits that gave its exact values or its failure */
    unsigned traits;
    Method method;
    Resources resources;
    double yardstick_sum;
    double seconds;         /* that its rounds took; but for the first, which does more */
    double longest_seconds; /* of any round */
    int workers;            /* that took its rounds */
    uint16_t worker;        /* of the latest round */
    int worker_rounds;      /* that it has taken */
    double worker_pairs;    /* ordered pairs of rounds that one worker took */
    ARRAY(Series) series;
    const char *status; /* NULL until it has a row to show */
    const char *limiter;
    const char *detail;
} Tally;

/* One failed visit fails the point. */
void tally_add(Tally *tally, const Outcome *outcome, Circumstances circumstances);

/* What one more round would cost; 0 until its second has shown that. */
double tally_round_seconds(const Tally *tally);

/* The standard deviation of a GPU time between contexts, in microseconds. */
double context_deviation(const Row *row);

bool tally_has(const Tally *tally, Metric metric);

/* Less the GPU and versions. The metric must be one that it has, unless it failed. */
Row tally_row(const Tally *tally, const Point *point, Metric metric);

/* For a metric that failed by itself. It shares the tally's memory, and keeps an earlier failure.
 */
Tally tally_as_failed(const Tally *tally, const char *status, const char *detail);

void tally_free(Tally *tally);
