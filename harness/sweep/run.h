/* A run: one plan, on one GPU, with one toolkit, in one folder. */
#pragma once

#include "sweep/child.h"
#include "sweep/journal.h"
#include "sweep/plan.h"
#include "sweep/tally.h"

typedef struct {
    const Request *request;
    Toolkit toolkit;
    const Machine *machine;
    int device;
    Plan plan;

    const char *folder;
    Journal journal;
    Tally *tallies;
    Monitor monitor;
    Environment environment;

    double start_seconds;
    int redone_rounds;
    Calibration calibration;
    ARRAY(double) event_floors;
} Run;

static inline const DeviceInfo *run_device(const Run *run)
{
    return &run->machine->devices[run->device];
}

/* Plans and compiles. `request`, `toolkit`, `machine` and `device` must be set. */
bool run_prepare(Run *run, Error *error);

/* Claims a folder: `exact` itself, or else a new one in `parent`. Never one that has results. */
bool run_begin(Run *run, const char *exact, const char *parent, Error *error);

/* Takes up the open journal in `run->folder`. */
bool run_resume(Run *run, const JournalHeader *header, Error *error);

void run_record(Run *run, size_t point, const Outcome *outcome, unsigned flags);

/* Whether the point still needs the round with this number. */
bool run_needs(const Run *run, size_t point, int round);
bool run_is_complete(const Run *run);

/* Writes the CSV files of what there is. A complete run's journal is then deleted. */
bool run_finish(Run *run, Error *error);

void run_free(Run *run);
