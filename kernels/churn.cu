/* A register-hungry workload: it spills under caps below about 100, and loses occupancy above. */
#include "hunger.cuh"
#include "launchbench.cuh"

constexpr int live_values = 96;
constexpr int rounds = 24;
constexpr unsigned seeds = 61;

static size_t count;
static unsigned *results;

__global__ void churn_all(unsigned *out, size_t threads, int round_count)
{
    const size_t index = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
    if (index < threads)
        out[index] = lb::churn<live_values>(unsigned(index) % seeds, round_count);
}

void lb::setup(const Config &config)
{
    count = elements(config, size_t(1) << 19);
    results = output<unsigned>(count);
}

void lb::launch(const Config &config)
{
    stage<churn_all>(blocks(count, config.block), config.block, 0, results, count, rounds);
}

bool lb::check(const Config &)
{
    const std::vector<unsigned> got = read(results, count);
    for (unsigned seed = 0; seed < seeds; seed++) {
        const unsigned expected = churn<live_values>(seed, rounds);
        for (size_t index = seed; index < count; index += seeds)
            if (got[index] != expected)
                return false;
    }
    return true;
}
