/* The columns of a results file, in the order they are written. */
#pragma once

#include "model/axis.h"

typedef enum {
    COLUMN_BENCHMARK,
    COLUMN_KERNEL,
    COLUMN_FIRST_AXIS,
    COLUMN_METRIC = COLUMN_FIRST_AXIS + AXIS_COUNT,
    COLUMN_UNIT,
    COLUMN_BETTER,
    COLUMN_VALUE,
    COLUMN_STDERR,
    COLUMN_ROUNDS,
    COLUMN_SAMPLES,
    COLUMN_STATUS,
    COLUMN_FLAGS,
    COLUMN_DETAIL,
    COLUMN_LIMITER,
    COLUMN_REGS,
    COLUMN_STATIC_SMEM,
    COLUMN_LOCAL_BYTES,
    COLUMN_GPU,
    COLUMN_CUDA,
    COLUMN_DRIVER,
    COLUMN_FORMAT,
    COLUMN_COUNT
} Column;

const char *column_name(Column column);

/* A spreadsheet runs a cell that starts like this, so the writer puts an apostrophe first. */
bool looks_like_formula(const char *text);
