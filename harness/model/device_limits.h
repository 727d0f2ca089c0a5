#pragma once

/* What a GPU allows. Shared memory is in bytes. */
typedef struct {
    int major;
    int minor;
    int threads_per_block;
    int threads_per_sm;
    int regs_per_block;
    int regs_per_sm;
    int smem_per_block;
    int smem_opt_in;
    int smem_per_sm;
    int smem_reserved;
    int sm_count;
} DeviceLimits;

enum { WARP_THREADS = 32, SMALLEST_SMEM_ALLOCATION = 128 };

/* 90 for compute capability 9.0. */
static inline int limits_architecture(const DeviceLimits *limits)
{
    return 10 * limits->major + limits->minor;
}
