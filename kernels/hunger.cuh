/* A cap means nothing to a kernel that wants fewer registers: an empty one uses 4 at any cap. */
#pragma once

#include "device.cuh"

#ifdef __CUDA_ARCH__
#define LB_PRAGMA(text) _Pragma(#text)
#define LB_UNROLL(times) LB_PRAGMA(unroll times)
#else
#define LB_UNROLL(times)
#endif

namespace lb
{

/* Keeps `Live` values alive around a loop, so that each takes a register or spills. */
template <int Live> __host__ __device__ __forceinline__ unsigned churn(unsigned seed, int rounds)
{
    unsigned values[Live];
    LB_UNROLL(Live)
    for (int i = 0; i < Live; i++)
        values[i] = seed = seed * 1664525U + 1013904223U;
    LB_UNROLL(1)
    for (int round = 0; round < rounds; round++) {
        LB_UNROLL(Live)
        for (int i = 0; i < Live; i++)
            values[i] = values[i] * 2654435761U + values[(i + 1) % Live];
    }
    unsigned mixed = 0;
    LB_UNROLL(Live)
    for (int i = 0; i < Live; i++)
        mixed ^= values[i];
    return mixed;
}

/* Wants more than 255 registers in a branch that never runs, as no launch here has a third grid
 * dimension. It is no hungrier than that, because a large stack reserves much GPU memory. */
__device__ __forceinline__ void claim_registers(LbRecord *record)
{
    if (gridDim.z > 1)
        record->answer = churn<254>(threadIdx.x, int(gridDim.z));
}

} // namespace lb
