/* Says why a launch fails, and what the nearest changes would do. */
#pragma once

#include "occupancy/predict.h"

/* The arithmetic and the cure, in sentences. Empty if the launch works. Interned. */
const char *advise_refusal(const DeviceLimits *limits, const Launch *launch);

typedef enum { KNOB_DYN_SMEM, KNOB_REGS, KNOB_BLOCK, KNOB_COUNT } Knob;
typedef enum { STEP_UP, STEP_DOWN } Direction;

typedef struct {
    bool exists;
    int value;    /* of the knob */
    int distance; /* from its present value */
    int blocks;
    double percent;
} Step;

/* The nearest value of one knob that raises, or lowers, occupancy. Block sizes move in warps. */
Step advise_step(const DeviceLimits *limits, const Launch *launch, Knob knob, Direction direction);
