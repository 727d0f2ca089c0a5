/* The limits of each compute capability, for work without a GPU. */
#pragma once

#include "base/error.h"
#include "model/device_limits.h"

/* 86 for sm_86, sm_86a, compute_86, 86 or 8.6; 0 for anything else. */
long architecture_number(const char *name);
bool architecture_limits(const char *name, DeviceLimits *limits, Error *error);

/* The highest limits of any GPU, for checking options before one is known. */
const DeviceLimits *architecture_loosest(void);
