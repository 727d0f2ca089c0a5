/* The leaf, with as many registers as its cap allows. */
#include "hunger.cuh"

namespace lb
{
constexpr bool leaf_counts_itself = true;

__device__ __forceinline__ void leaf_work(LbRecord *record)
{
    stamp_and_count(record);
    claim_registers(record);
}
} // namespace lb

#include "leaf.cuh"
