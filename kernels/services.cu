#include "device.cuh"
#include "services.h"

__global__ void gate(volatile LbGate *state, unsigned ticket, unsigned long long limit_ns)
{
    const unsigned long long start = lb::nanoseconds();
    while (state->opened != ticket) {
        if (lb::nanoseconds() - start > limit_ns) {
            state->expired = ticket;
            return;
        }
    }
}

__global__ void watch(LbWatch *result, unsigned long long duration_ns)
{
    constexpr unsigned long long gap_ns = 200'000;
    LbWatch seen = {duration_ns, 0};
    const unsigned long long start = lb::nanoseconds();
    for (unsigned long long last = start; last - start < duration_ns;) {
        const unsigned long long step = lb::nanoseconds() - last;
        if (step && step < seen.tick_ns)
            seen.tick_ns = step;
        if (step > gap_ns)
            seen.lost_ns += step;
        last += step;
    }
    *result = seen;
}

__global__ void collect(LbRecord *pool, LbRecord *copies, unsigned first)
{
    const unsigned slot = (first + threadIdx.x) % LB_RECORD_COUNT;
    copies[slot] = pool[slot * LB_RECORD_STRIDE];
    pool[slot * LB_RECORD_STRIDE] = LbRecord{};
}

__global__ void relay(LbRelay next)
{
    const cudaStream_t stream =
        next.stream == LB_STREAM_TAIL ? cudaStreamGraphTailLaunch : cudaStreamGraphFireAndForget;
    const unsigned long long called = lb::nanoseconds();
    const cudaError_t error = cudaGraphLaunch(static_cast<cudaGraphExec_t>(next.graph), stream);
    const unsigned long long returned = lb::nanoseconds();
    if (lb::succeeded(next.record, error) && next.grids)
        lb::add_grids(next.record, next.grids);
    if (next.is_top) {
        next.record->called = called;
        next.record->returned = returned;
    }
}

LB_ENTRY
{
    static const LbServices services = {
        reinterpret_cast<const void *>(gate), reinterpret_cast<const void *>(watch),
        reinterpret_cast<const void *>(collect), reinterpret_cast<const void *>(relay)};
    return &services;
}
