/* Goes wrong in another way at each of a few block sizes, and is right at the rest. */
#include <launchbench.cuh>

enum { FAULTS = 64, HANGS = 96, IS_WRONG = 128, CRASHES_ON_HOST = 160, REFUSES = 192 };

static int *result;

__global__ void troubled(int *out, int *nowhere)
{
    constexpr unsigned long long hang_ns = 4'000'000'000;
    if (blockDim.x == FAULTS)
        *nowhere = 1;
    if (blockDim.x == HANGS)
        lb::await(out, hang_ns);
    *out = blockDim.x == IS_WRONG ? 1 : 42;
}

void lb::setup(const Config &)
{
    result = output<int>(1);
}

void lb::launch(const Config &config)
{
    require(config.block != REFUSES, "not at this size");
    if (config.block == CRASHES_ON_HOST)
        abort();
    stage<troubled>(1, config.block, 0, result, nullptr);
}

bool lb::check(const Config &)
{
    return read(result, 1)[0] == 42;
}
