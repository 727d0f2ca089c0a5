#include "gpu/timing.h"

#include "base/clock.h"
#include "gpu/gate.h"
#include "gpu/path_ops.h"
#include "gpu/proof.h"
#include "gpu/records.h"
#include "stats/summary.h"

#include <math.h>

enum {
    /* The driver blocks at about 1,000 queued launches, and sooner if their arguments are large. */
    QUEUE_LAUNCHES = 256,
    QUEUE_BYTES = 1 << 17,
    /* Longer points get fewer samples a round. */
    ROUND_BUDGET_US = 600,
    REHEARSAL_SIZE = 2
};

typedef struct {
    double event[SAMPLES_PER_ROUND];
    double call[SAMPLES_PER_ROUND];
    size_t count;
} Samples;

static void report_mean(Task *task, Metric metric, double *values, size_t count)
{
    if (count)
        task_report(task, metric, trimmed_mean(values, count, task->gpu->tick_us).mean, count);
}

static bool restore(Trial *trial)
{
    return buffers_restore(trial->module->buffers, trial->stream, trial->outcome);
}

static bool mark(Trial *trial, size_t event)
{
    return CUDA_OK(trial->outcome, cudaEventRecord(trial->gpu->events[event], trial->stream));
}

static LbRecord *fresh_record(Trial *trial)
{
    return trial->path->prebuilt ? trial->call.config.record : records_take(trial->gpu);
}

/* From before the first call until a synchronise returns. */
static bool run_ungated(Trial *trial, double *wall)
{
    if (buffers_restored_count(trial->module->buffers) && !(restore(trial) && trial_wait(trial)))
        return false;
    const double start = clock_microseconds();
    const bool ok =
        trial_enqueue(trial, trial_steps(trial), trial->call.config.record) && trial_wait(trial);
    *wall = clock_microseconds() - start;
    return ok;
}

/* An ungated sample would add half to a round, so one launch has it in every third. */
static bool skips_ungated(const Task *task, const Trial *trial)
{
    return task_wants(task, METRIC_CALL_TIME) && trial->gpu->round % 3 && !trial->gpu->untimeable &&
           trial->point.axis[AXIS_GRID] == 1;
}

/* Loads every kernel, which must not happen behind the gate, and estimates a sample's length. A
 * large tree is rehearsed in small, unless its wall time is wanted. */
static bool rehearse(Task *task, Trial *trial, double *estimate)
{
    const int depth = trial->depth;
    const int children = trial->children;
    const bool wants_wall = task_wants(task, METRIC_WALL_TIME);
    if (!trial->path->prebuilt && !wants_wall) {
        trial->depth = depth < REHEARSAL_SIZE ? depth : REHEARSAL_SIZE;
        trial->children = children < REHEARSAL_SIZE ? children : REHEARSAL_SIZE;
    }
    double wall = 0;
    if (trial->cold && !run_ungated(trial, &wall))
        return false;
    if (skips_ungated(task, trial))
        return true;
    const bool ok = run_ungated(trial, &wall);
    task_report(task, METRIC_WALL_TIME, wall, 1);
    *estimate = wall * depth / trial->depth * children / trial->children;
    trial->depth = depth;
    trial->children = children;
    return ok;
}

static bool close_gate(Trial *trial)
{
    return trial->path->waits || gate_close(trial->gpu, trial->stream, trial->outcome);
}

/* Opens the gate whatever happened behind it. */
static bool open_gate(Trial *trial, bool queued, size_t count, double *times, bool *held)
{
    gate_open(trial->gpu);
    const bool ok = queued && gate_read_times(trial->gpu, count, times, trial->outcome);
    *held = *held && (trial->path->waits || gate_held(trial->gpu));
    return ok;
}

/* Short samples share a gate, and each event but the outer two ends one and starts the next. */
static bool sample_together(Trial *trial, Samples *samples, bool *held)
{
    bool ok = close_gate(trial) && mark(trial, 0);
    for (size_t i = 0; ok && i < samples->count; i++) {
        LbRecord *record = fresh_record(trial);
        const double start = clock_microseconds();
        ok = trial_enqueue(trial, trial_steps(trial), record);
        samples->call[i] = clock_microseconds() - start;
        ok = ok && mark(trial, i + 1);
    }
    return open_gate(trial, ok, samples->count, samples->event, held);
}

/* A chain too long for the driver's queue goes in segments, whose times add up. */
static bool sample_alone(Trial *trial, size_t segment, double *event, double *call, bool *held)
{
    LbRecord *record = fresh_record(trial);
    *event = *call = 0;
    if (!restore(trial))
        return false;
    for (size_t left = trial_steps(trial); left;) {
        const size_t steps = left < segment ? left : segment;
        left -= steps;
        bool ok = close_gate(trial) && mark(trial, 0);
        const double start = clock_microseconds();
        ok = ok && trial_enqueue(trial, steps, record);
        *call += clock_microseconds() - start;
        double time = 0;
        if (!open_gate(trial, ok && mark(trial, 1), 1, &time, held))
            return false;
        *event += time;
    }
    return true;
}

static size_t steps_per_gate(const Trial *trial)
{
    if (trial->path->waits)
        return SIZE_MAX / 2;
    const size_t stages = (size_t)trial->call.stage_count;
    const size_t bytes =
        trial->module->table->is_leaf ? sizeof(LbRecord *) : stages * LB_ARGUMENT_BYTES;
    return (size_t)fmax(
        1, fmin((double)QUEUE_LAUNCHES / (double)stages, (double)QUEUE_BYTES / (double)bytes));
}

/* After another kernel or path, the first launches from each SM find its caches cold, and take up
 * to 10% longer. A point would then cost more alone than in a sweep. */
static bool follows_its_like(const Trial *trial)
{
    Gpu *gpu = trial->gpu;
    const bool alike = !trial->cold && gpu->last_timed_function == trial->call.stages->function &&
                       gpu->last_timed_path == point_path(&trial->point);
    gpu->last_timed_function = trial->call.stages->function;
    gpu->last_timed_path = point_path(&trial->point);
    return alike;
}

/* Every pass has the same parents, and its first is the rehearsal's. */
static bool sample_pass(Trial *trial, Samples *samples, bool *held)
{
    const size_t segment = steps_per_gate(trial);
    trial->sample = 0;
    if (samples->count * trial_steps(trial) <= segment &&
        !buffers_restored_count(trial->module->buffers))
        return sample_together(trial, samples, held);
    for (size_t i = 0; *held && i < samples->count; i++)
        if (!sample_alone(trial, segment, &samples->event[i], &samples->call[i], held))
            return false;
    return true;
}

static bool take_samples(Task *task, Trial *trial, Samples *samples)
{
    if (!follows_its_like(trial) && samples->count > 1 &&
        !sample_pass(trial, samples, &(bool){true}))
        return false;
    for (int attempt = 0; attempt < GATE_ATTEMPTS; attempt++) {
        bool held = true;
        task->first_sample_record =
            trial->path->prebuilt ? trial->proof.first_record : trial->gpu->records_taken;
        if (!sample_pass(trial, samples, &held))
            return false;
        if (held)
            return true;
    }
    return outcome_fail(trial->outcome, STATUS_TIMEOUT,
                        "a launch call blocked behind the gate, so its time would hold CPU time");
}

/* The two clocks cannot be compared, so the CPU watches for the leaf's first write. */
static bool measure_host_latency(Task *task, Trial *trial)
{
    const double limit_us = 1e6;
    LbRecord *beacon = &trial->gpu->mapped->beacon;
    __atomic_store_n(&beacon->started, 0, __ATOMIC_SEQ_CST);
    const double start = clock_microseconds();
    if (!trial_enqueue(trial, 1, beacon))
        return false;
    while (!__atomic_load_n(&beacon->started, __ATOMIC_ACQUIRE))
        if (clock_microseconds() - start > limit_us)
            return trial_wait(trial) &&
                   outcome_fail(trial->outcome, STATUS_TIMEOUT, "the kernel did not start in 1 s");
    task_report(task, METRIC_START_LATENCY, clock_microseconds() - start, 1);
    return trial_wait(trial);
}

static void measure_trial(Task *task, Trial *trial)
{
    double estimate = 1;
    if (!rehearse(task, trial, &estimate) || task->gpu->untimeable)
        return;
    Samples samples = {.count =
                           (size_t)fmax(1, fmin(SAMPLES_PER_ROUND, ROUND_BUDGET_US / estimate))};
    if (!take_samples(task, trial, &samples))
        return;
    const double time = trimmed_mean(samples.event, samples.count, task->gpu->tick_us).mean;
    task_report(task, METRIC_EVENT_TIME, time, samples.count);
    task_report(task, METRIC_TIME_PER_LAUNCH, time / trial->depth / trial->children, samples.count);
    if (metric_is_gpu_timed(METRIC_CALL_TIME, &task->point))
        return;
    report_mean(task, METRIC_CALL_TIME, samples.call, samples.count);
    if (task_wants(task, METRIC_START_LATENCY) && !skips_ungated(task, trial))
        measure_host_latency(task, trial);
}

void timing_measure(Task *task)
{
    Trial trial;
    if (trial_open(&trial, task->gpu, task->module, &task->point, task->outcome))
        measure_trial(task, &trial);
    task->proof = trial_close(&trial);
    task->unsettled = outcome_ok(task->outcome);
}

void timing_settle(Task *task)
{
    LbRecord total;
    if (!task->unsettled || !proof_check(task->gpu, &task->proof, &total, task->outcome))
        return;
    if (task->gpu->untimeable) {
        outcome_fail(task->outcome, STATUS_UNSUPPORTED, "%s", task->gpu->untimeable);
        return;
    }
    if (!metric_is_gpu_timed(METRIC_CALL_TIME, &task->point))
        return;
    double call[SAMPLES_PER_ROUND];
    double latency[SAMPLES_PER_ROUND];
    size_t count = 0;
    for (size_t number = task->first_sample_record; number < task->proof.end_record; number++) {
        const LbRecord *record = records_collected(task->gpu, number);
        call[count] = (double)(long long)(record->returned - record->called) / 1e3;
        latency[count++] = (double)(long long)(record->started - record->called) / 1e3;
    }
    report_mean(task, METRIC_CALL_TIME, call, count);
    report_mean(task, METRIC_START_LATENCY, latency, count);
}
