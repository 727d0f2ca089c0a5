/* Four stages over an image: grey, blur, edges, histogram.    make bench
 * KERNEL=examples/pipeline.cu The blur's tile takes 58,800 B, which is past the 48 KiB that a
 * kernel gets without the opt-in. */
#include <launchbench.cuh>

constexpr int width = 1920, height = 1080, pixels = width * height;
constexpr int radius = 2;
constexpr int tile_width = 140, tile_height = 105;
constexpr int inner_width = tile_width - 2 * radius, inner_height = tile_height - 2 * radius;
constexpr int levels = 256;

__host__ __device__ static int clamped_index(int x, int y)
{
    return min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1);
}

__host__ __device__ static int grey_of(uchar4 colour)
{
    return (77 * colour.x + 150 * colour.y + 29 * colour.z) >> 8;
}

#pragma nv_exec_check_disable
template <class Read> __host__ __device__ static int blur_of(int x, int y, Read read)
{
    int sum = 0;
    for (int dy = -radius; dy <= radius; dy++)
        for (int dx = -radius; dx <= radius; dx++)
            sum += read(x + dx, y + dy);
    return sum / ((2 * radius + 1) * (2 * radius + 1));
}

__host__ __device__ static int edge_of(const int *image, int index)
{
    const int x = index % width, y = index / width;
    return min(levels - 1,
               abs(image[clamped_index(x + 1, y)] - image[clamped_index(x - 1, y)]) +
                   abs(image[clamped_index(x, y + 1)] - image[clamped_index(x, y - 1)]));
}

__global__ void to_grey(const uchar4 *colour, int *grey)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < pixels)
        grey[i] = grey_of(colour[i]);
}

__global__ void blur(const int *grey, int *blurred)
{
    extern __shared__ int tile[];
    const int left = blockIdx.x * inner_width - radius, top = blockIdx.y * inner_height - radius;
    for (int i = threadIdx.x; i < tile_width * tile_height; i += blockDim.x)
        tile[i] = grey[clamped_index(left + i % tile_width, top + i / tile_width)];
    __syncthreads();
    for (int i = threadIdx.x; i < inner_width * inner_height; i += blockDim.x) {
        const int x = radius + i % inner_width, y = radius + i / inner_width;
        if (left + x < width && top + y < height)
            blurred[(top + y) * width + left + x] =
                blur_of(x, y, [&](int column, int row) { return tile[row * tile_width + column]; });
    }
}

__global__ void find_edges(const int *blurred, int *edges)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < pixels)
        edges[i] = edge_of(blurred, i);
}

__global__ void count_levels(const int *edges, unsigned *histogram)
{
    __shared__ unsigned counts[levels];
    for (int level = threadIdx.x; level < levels; level += blockDim.x)
        counts[level] = 0;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < pixels; i += gridDim.x * blockDim.x)
        atomicAdd(&counts[edges[i]], 1);
    __syncthreads();
    for (int level = threadIdx.x; level < levels; level += blockDim.x)
        atomicAdd(&histogram[level], counts[level]);
}

/* The rest is what launchbench needs to know. */
static uchar4 *colour;
static int *grey, *blurred, *edges;
static unsigned *histogram;

static uchar4 colour_at(size_t i)
{
    const unsigned noise = unsigned(i) * 2654435761U;
    return make_uchar4(noise >> 24, i % width / 8, i / width * 3, 0);
}

void lb::setup(const Config &)
{
    colour = input<uchar4>(pixels, colour_at);
    grey = output<int>(pixels);
    blurred = output<int>(pixels);
    edges = output<int>(pixels);
    histogram = output<unsigned>(levels);
}

void lb::launch(const Config &config)
{
    const int block = config.block;
    const dim3 tiles(blocks(width, inner_width), blocks(height, inner_height));
    stage<to_grey>(blocks(pixels, block), block, 0, colour, grey);
    stage<blur>(tiles, block, tile_width * tile_height * sizeof(int), grey, blurred);
    stage<find_edges>(blocks(pixels, block), block, 0, blurred, edges);
    stage<count_levels>(fill, block, 0, edges, histogram);
}

static std::vector<unsigned> histogram_by_host()
{
    std::vector<int> image(pixels), smooth(pixels);
    std::vector<unsigned> counts(levels);
    for (int i = 0; i < pixels; i++)
        image[i] = grey_of(colour_at(i));
    for (int i = 0; i < pixels; i++)
        smooth[i] =
            blur_of(i % width, i / width, [&](int x, int y) { return image[clamped_index(x, y)]; });
    for (int i = 0; i < pixels; i++)
        counts[edge_of(smooth.data(), i)]++;
    return counts;
}

bool lb::check(const Config &)
{
    static const std::vector<unsigned> expected = histogram_by_host();
    return read(histogram, levels) == expected;
}
