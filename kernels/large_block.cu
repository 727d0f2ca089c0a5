/* A kernel with 32,032 B of static shared memory and as many registers as its cap allows. */
#define LB_COUNTS_ITSELF
#include "hunger.cuh"
#include "launchbench.cuh"
#include "static_smem.cuh"

__global__ void large_block(LbRecord *record)
{
    lb::use_static_smem<32032>(record);
    lb::count_grid(record);
    lb::claim_registers(record);
}

void lb::launch(const Config &config)
{
    stage<large_block>(1, config.block, 0, config.record);
}
