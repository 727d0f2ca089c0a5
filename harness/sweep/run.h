/* A run: one plan, on one GPU, with one toolkit, in one folder. */
#pragma once

#include "sweep/child.h"
#include "sweep/journal.h"
#include "sweep/monitor.h"
#include "sweep/plan.h"

/* How often the worker is replaced, to draw anew what differs between contexts. */
typedef enum { TURNOVER_RARE, TURNOVER_OFTEN, TURNOVER_EVERY_ROUND } Turnover;

typedef struct {
    const Request *request;
    Toolkit toolkit;
    Machine machine;
    int device;
    int cpu;
    Plan plan;

    const char *folder;
    Journal journal;
    Tally *tallies;
    unsigned machine_traits;      /* what any point has shown of the machine */
    double longest_round_seconds; /* of a built-in kernel with no set-up, loading it included */
    Monitor monitor;
    Environment environment;

    Child worker;
    size_t worker_cohort;  /* a point that it has measured, or NO_POINT while it is new */
    double worker_seconds; /* that it has measured for */
    int workers;
    Turnover turnover;      /* in this pass */
    double rounds_expected; /* of all points together, as guessed before this pass */

    double start_seconds;
    double last_poll_seconds;
    int clean_jobs;
    int disturbed_jobs;
    bool was_preempted; /* in its last job */
    Calibration calibration;
    ARRAY(double) event_floors;
} Run;

#define NO_POINT SIZE_MAX

static inline const DeviceInfo *run_device(const Run *run)
{
    return &run->machine.devices[run->device];
}

/* Plans and compiles. `request`, `toolkit`, `machine` and `device` must be set. */
bool run_prepare(Run *run, Error *error);

/* For a GPU on which no module with a device launch loads: goes on with all that needs none. */
bool run_forgo_device_launches(Run *run, Error *error);

/* Adds a visit to the journal and the tally. */
void run_record(Run *run, size_t point, const Outcome *outcome, Circumstances circumstances);

/* Tallies the visits in the open journal. */
bool run_replay(Run *run, Error *error);

/* The visit that a point needs next, and how many of that kind: 0 if it is finished. */
int run_needs(const Run *run, size_t point, Visit *visit);
bool run_is_complete(const Run *run);

/* Sets `turnover` and `rounds_expected` from the rounds so far. */
void run_take_stock(Run *run);

/* Whether anything may start while the driver is still cleaning up after a worker. */
bool run_can_leave_worker(const Run *run);

/* A guess at how much of it is done, from 0 to 1. */
double run_progress(const Run *run);

void run_free(Run *run);
