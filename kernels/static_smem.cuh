#pragma once

#include "device.cuh"

namespace lb
{

/* Uses a __shared__ array in a way that the compiler cannot drop. */
template <unsigned Bytes> __device__ __forceinline__ void use_static_smem(LbRecord *record)
{
    __shared__ volatile unsigned char bytes[Bytes];
    bytes[threadIdx.x % Bytes] = 1;
    if (!bytes[threadIdx.x % Bytes])
        record->answer = 1;
}

} // namespace lb
