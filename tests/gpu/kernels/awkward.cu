/* All that a wrapper could get wrong: launch bounds, a template, arguments of mixed alignment, a
 * large stack, a constant that set-up writes, and a buffer that is updated in place. */
#include "hunger.cuh"

#include <launchbench.cuh>

constexpr int threads = 128, stack_words = 700;

struct Pair {
    char small;
    double large;
};

__constant__ unsigned offset;
static unsigned *values;

template <int Live>
__global__ void __launch_bounds__(threads)
    awkward(char one, Pair pair, short two, unsigned *in_place, int rounds)
{
    unsigned stack[stack_words];
    for (int i = 0; i < stack_words; i++)
        stack[i * rounds % stack_words] = i * rounds % stack_words;
    in_place[threadIdx.x] += one + pair.small + unsigned(pair.large) + two + offset +
                             stack[threadIdx.x] + lb::churn<Live>(threadIdx.x, rounds);
}

void lb::setup(const Config &)
{
    const unsigned value = 1000;
    require(cudaMemcpyToSymbol(offset, &value, sizeof value) == cudaSuccess,
            "the constant was not set");
    values = output<unsigned>(threads, [](size_t i) { return 7 * i; });
}

void lb::launch(const Config &)
{
    stage<awkward<64>>(1, threads, 0, 1, Pair{2, 30.0}, 400, values, 3);
}

bool lb::check(const Config &)
{
    const std::vector<unsigned> got = read(values, threads);
    for (unsigned i = 0; i < threads; i++)
        if (got[i] != 7 * i + 1433 + i + churn<64>(i, 3))
            return false;
    return true;
}
