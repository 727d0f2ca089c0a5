#pragma once

#include <time.h>

static inline double clock_microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static inline double clock_seconds(void)
{
    return clock_microseconds() / 1e6;
}
