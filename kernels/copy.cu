/* A memory-bound workload. One word a thread keeps few bytes in flight, so occupancy sets its pace.
 */
#include "launchbench.cuh"

static size_t count;
static unsigned *from, *to, *mismatches;

__device__ static size_t word_index()
{
    return size_t(blockIdx.x) * blockDim.x + threadIdx.x;
}

__device__ static unsigned word_at(size_t index)
{
    return unsigned(index) * 2654435761U | 1;
}

__global__ void copy(const unsigned *in, unsigned *out, size_t words)
{
    if (word_index() < words)
        out[word_index()] = in[word_index()];
}

__global__ void write_words(unsigned *out, size_t words)
{
    if (word_index() < words)
        out[word_index()] = word_at(word_index());
}

__global__ void find_mismatch(const unsigned *in, size_t words, unsigned *found)
{
    if (word_index() < words && in[word_index()] != word_at(word_index()))
        *found = 1;
}

void lb::setup(const Config &config)
{
    count = elements(config, size_t(32) << 20);
    from = input<unsigned>(count);
    to = output<unsigned>(count);
    mismatches = input<unsigned>(1);
    write_words<<<blocks(count, 256), 256>>>(from, count);
    detail::expect(cudaGetLastError());
}

void lb::launch(const Config &config)
{
    stage<copy>(blocks(count, config.block), config.block, 0, from, to, count);
}

bool lb::check(const Config &)
{
    detail::expect(cudaMemset(mismatches, 0, sizeof *mismatches));
    find_mismatch<<<blocks(count, 256), 256>>>(to, count, mismatches);
    detail::expect(cudaGetLastError());
    return read(mismatches, 1)[0] == 0;
}
