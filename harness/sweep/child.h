/* Starts, watches and ends a worker process. */
#pragma once

#include "compile/toolkit.h"
#include "model/job.h"
#include "sweep/monitor.h"

#include <sys/types.h>

typedef struct {
    Job *job;
    int descriptor;
    pid_t process; /* 0 once it has ended */
    int wait_status;
    bool timed_out;
} Child;

/* Makes the job, for the caller to fill in. */
bool child_prepare(Child *child, JobKind kind, size_t item_count, size_t kernel_count,
                   Error *error);
bool child_start(Child *child, const Toolkit *toolkit, Error *error);

/* Until it ends, makes no progress for `timeout_s`, or we are interrupted. Returns the flags for
 * what disturbed the GPU meanwhile. */
unsigned child_wait(Child *child, int timeout_s, Monitor *monitor);

/* How it ended, in words. */
const char *child_fate(const Child *child);

/* Kills it if it is still there. */
void child_free(Child *child);

/* A worker that has described the machine, and that keeps the driver loaded until it is freed. */
bool child_describe_machine(Child *child, const Toolkit *toolkit, Error *error);
