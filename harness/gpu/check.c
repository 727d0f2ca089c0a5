#include "gpu/check.h"

bool cuda_ok(Outcome *outcome, cudaError_t error, const char *call)
{
    if (error == cudaSuccess)
        return true;
    /* The error is on record now, and must not resurface in a later check. */
    (void)cudaGetLastError();
    return outcome_fail(outcome, cudaGetErrorName(error), "%.*s: %s", (int)strcspn(call, "("), call,
                        cudaGetErrorString(error));
}
