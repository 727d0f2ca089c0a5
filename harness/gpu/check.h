#pragma once

#include "model/outcome.h"

#include <cuda_runtime_api.h>

/* Makes a failed call the point's outcome, under the error's name. */
bool cuda_ok(Outcome *outcome, cudaError_t error, const char *call);

#define CUDA_OK(outcome, call) cuda_ok(outcome, call, #call)
