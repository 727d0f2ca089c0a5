/* The process that talks to CUDA. `run` starts a fresh one for every round. */
#pragma once

#include "gpu/task.h"

/* The benchmarks build on this layer, so they are handed in. */
typedef void MeasurePoint(Task *task);

/* Does the job that is shared on SHARED_DESCRIPTOR. */
ExitStatus worker_main(MeasurePoint *measure);
