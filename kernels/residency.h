#pragma once

/* SM ids need not be contiguous, so there is room for far more than there are SMs. */
enum { LB_SM_ID_LIMIT = 2048 };

/* The two words that are polled have cache lines of their own. */
typedef struct {
    unsigned blocks[LB_SM_ID_LIMIT];
    unsigned arrivals;
    unsigned padding[63];
    unsigned released;
} LbResidency;
