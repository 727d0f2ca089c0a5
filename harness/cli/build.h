#pragma once

#include "sweep/request.h"

/* For the architectures named, or else the GPUs present: prints the plan for --dry-run, and
 * otherwise compiles it. */
bool plan_without_measuring(const Request *request, Error *error);
