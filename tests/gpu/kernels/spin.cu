/* A kernel of known duration: --elements nanoseconds, and EXTRA_NS more. */
#include <launchbench.cuh>

#ifndef EXTRA_NS
#define EXTRA_NS 0
#endif

__global__ void spin(unsigned long long duration_ns)
{
    const unsigned long long start = lb::nanoseconds();
    while (lb::nanoseconds() - start < duration_ns)
        continue;
}

void lb::launch(const Config &config)
{
    stage<spin>(1, config.block, 0, elements(config, 100'000) + EXTRA_NS);
}
