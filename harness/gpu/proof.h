/* The host sees cudaSuccess when a device launch fails, so a result counts only if the records show
 * no error and the expected number of grids. */
#pragma once

#include "gpu/trial.h"

/* Once the records are collected. `total` gets their first error and their sum of grids, and
 * otherwise is the record that the stages were given. */
bool proof_check(const Gpu *gpu, const Proof *proof, LbRecord *total, Outcome *outcome);

/* Closes the trial, collects its records and checks them. */
bool proof_finish(Trial *trial, LbRecord *total);

/* Makes a refused launch the outcome, with the arithmetic behind it. Always false. */
bool proof_refused(const DeviceLimits *limits, const Proof *proof, cudaError_t error,
                   const char *where, Outcome *outcome);
