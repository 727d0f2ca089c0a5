/* The points of a run, each with the module that it needs. */
#pragma once

#include "compile/modules.h"
#include "model/job.h"
#include "sweep/request.h"

typedef struct {
    const char *benchmark;
    const char *name;
    size_t module;
} PlannedKernel;

typedef struct {
    MetricList metrics;
    size_t kernel; /* unused for a point that no GPU can run */
    bool timed;
    bool alone;
} PlannedPoint;

typedef struct {
    PointSet points;
    PlannedPoint *details;
    ARRAY(PlannedKernel) kernels;
    ARRAY(ModuleBuild) modules; /* the harness's own services come first */
    int rounds;
} Plan;

/* The plan refers to the request, which must outlive it. */
bool plan_make(Plan *plan, const Request *request, const Toolkit *toolkit,
               const DeviceLimits *limits, Error *error);

bool plan_compile(Plan *plan, Toolkit *toolkit, const DeviceLimits *limits, Error *error);

/* Why this point cannot be tried at all, or NULL. Once the plan is compiled. */
const char *plan_obstacle(const Plan *plan, size_t point);

/* The same for the same points and compiled code, in any process. */
uint64_t plan_fingerprint(const Plan *plan);

void plan_print(const Plan *plan, FILE *stream);
void plan_free(Plan *plan);
