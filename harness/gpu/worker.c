#include "gpu/worker.h"

#include "base/clock.h"
#include "base/command.h"
#include "gpu/machine.h"
#include "gpu/records.h"
#include "gpu/timing.h"

#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { BATCH_LIMIT = 64 };

typedef struct {
    Job *job;
    Gpu gpu;
    Module *modules;
    Task batch[BATCH_LIMIT];
    size_t batch_start; /* the item of the batch's first task */
    size_t batch_size;
    double last_watch;
} Worker;

/* A fault leaves the context useless, and every later call returns its error. */
static bool context_is_lost(void)
{
    (void)cudaGetLastError();
    return cudaDeviceSynchronize() != cudaSuccess;
}

static bool settle_batch(Worker *worker, bool is_last)
{
    const double watch_interval_s = 0.5;
    Job *job = worker->job;
    Outcome *last = &job->items[job->current].outcome;
    if (!records_collect(&worker->gpu, last))
        return false;
    if (is_last || clock_seconds() - worker->last_watch > watch_interval_s) {
        if (!gpu_watch(&worker->gpu, job, last))
            return false;
        worker->last_watch = clock_seconds();
    }
    for (size_t i = 0; i < worker->batch_size; i++) {
        timing_settle(&worker->batch[i]);
        job->items[worker->batch_start + i].done = true;
    }
    worker->batch_start += worker->batch_size;
    worker->batch_size = 0;
    return true;
}

/* Kernels from one source share its module, and so its set-up. */
static Module *module_of(const Worker *worker, const JobItem *item)
{
    Module *module = worker->modules;
    while (!text_is(module->path, worker->modules[item->kernel].path))
        module++;
    return module;
}

static bool measure_items(Worker *worker, MeasurePoint *measure)
{
    Job *job = worker->job;
    for (size_t i = 0; i < job->item_count; i++) {
        JobItem *item = &job->items[i];
        job->current = i;
        item->outcome = outcome_start();
        Task *task = &worker->batch[worker->batch_size++];
        *task = (Task){.gpu = &worker->gpu,
                       .module = module_of(worker, item),
                       .point = job_point(job, item),
                       .first_visit = item->first_visit,
                       .outcome = &item->outcome};
        measure(task);
        if (!outcome_ok(task->outcome) && context_is_lost())
            return false;
        job->progress++;
        /* A first visit may collect records by itself, which would hide how many are still needed.
         */
        const bool is_last = i + 1 == job->item_count;
        if ((is_last || item->first_visit || job->items[i + 1].first_visit ||
             worker->batch_size == BATCH_LIMIT || records_run_low(&worker->gpu)) &&
            !settle_batch(worker, is_last))
            return false;
    }
    return true;
}

static bool measure_job(Job *job, MeasurePoint *measure)
{
    static Worker worker;
    worker.job = job;
    worker.modules = allocate(job->kernel_count, sizeof *worker.modules);
    for (size_t i = 0; i < job->kernel_count; i++)
        worker.modules[i].path = job_kernels(job)[i].module_path;
    Outcome start = outcome_start();
    if (!gpu_open(&worker.gpu, job, &start))
        return fail(&job->error, "cannot use GPU %d: %s (%s)", job->device, start.detail,
                    start.status);
    worker.last_watch = clock_seconds();
    job->ready = true;
    return measure_items(&worker, measure);
}

/* With the driver kept loaded, each later worker starts in half the time. */
static bool describe_and_stay(Job *job)
{
    if (!machine_describe(&job->machine, &job->error))
        return false;
    job->ready = true;
    for (;;)
        pause();
}

ExitStatus worker_main(MeasurePoint *measure)
{
    Error error;
    Job *job = job_map(SHARED_DESCRIPTOR, &error);
    if (!job || job->protocol != job_protocol()) {
        notice("a worker is started by `launchbench run` of the same build. Run make again.");
        return EXIT_TROUBLE;
    }
    /* `run` decides when to stop. If it dies first, the driver ends our kernels with us. */
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) || getppid() != job->parent)
        return EXIT_TROUBLE;
    const bool ok = job->kind == JOB_DESCRIBE ? describe_and_stay(job) : measure_job(job, measure);
    return ok ? EXIT_FINE : EXIT_TROUBLE;
}
