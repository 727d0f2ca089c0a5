#include "sweep/round.h"

#include "base/clock.h"
#include "base/interrupt.h"

/* A disturbance that outlasts this many is not passing, and the rows are flagged instead. */
enum { REDO_LIMIT = 4 };

typedef struct {
    size_t point;
    bool rdc;
    uint64_t rank[3];
} Turn;

typedef ARRAY(Turn) Turns;

#define NO_SUSPECT SIZE_MAX

static int by_rank(const void *a, const void *b)
{
    const Turn *left = a;
    const Turn *right = b;
    /* Points without -rdc go before the device runtime is ever loaded into the context. */
    int order = ORDER(left->rdc, right->rdc);
    for (size_t i = 0; !order && i < COUNT_OF(left->rank); i++)
        order = ORDER(left->rank[i], right->rank[i]);
    return order;
}

/* Shuffled by module, then by what a kernel is set to, then by point. Neighbours so share their
 * code and settings, and a point is as warm in a sweep as it is alone. */
static Turn turn_of(const Run *run, size_t index, uint64_t seed)
{
    const Point *point = &run->plan.points.list.items[index];
    const int settings[] = {point->axis[AXIS_LAUNCHER], point->axis[AXIS_STREAM],
                            point->axis[AXIS_CARVEOUT], point->axis[AXIS_ELEMENTS],
                            point->axis[AXIS_DYN_SMEM] > run_device(run)->limits.smem_per_block};
    const size_t kernel = run->plan.details[index].kernel;
    return (Turn){index,
                  run->plan.modules.items[run->plan.kernels.items[kernel].module].rdc,
                  {hash_number(seed, kernel), hash_bytes(seed, settings, sizeof settings),
                   hash_number(seed + 1, index)}};
}

static int pending_limit_of(const Run *run, size_t point)
{
    const int limit = run->plan.points.list.items[point].axis[AXIS_PENDING_LIMIT];
    return limit > 0 ? limit : 0;
}

static bool share_a_worker(const Run *run, size_t a, size_t b)
{
    const PlannedPoint *details = run->plan.details;
    return a == b ||
           (!details[a].alone && !details[b].alone && details[a].timed == details[b].timed &&
            pending_limit_of(run, a) == pending_limit_of(run, b));
}

static void choose_turns(const Run *run, int round, size_t suspect, uint64_t seed, Turns *turns)
{
    turns->count = 0;
    if (suspect != NO_SUSPECT) {
        PUSH(turns, turn_of(run, suspect, seed));
        return;
    }
    for (size_t point = 0; point < run->plan.points.list.count; point++)
        if (run_needs(run, point, round) &&
            (!turns->count || share_a_worker(run, turns->items[0].point, point)))
            PUSH(turns, turn_of(run, point, seed));
    SORT(turns, by_rank);
}

static void fill_job(const Run *run, const Turns *turns, int round, uint64_t seed, Job *job)
{
    const Plan *plan = &run->plan;
    job->device = run->device;
    job->device_info = *run_device(run);
    job->round = round;
    job->seed = seed;
    TEXT_SET(job->services_path, "%s", plan->modules.items[0].path);
    for (size_t i = 0; i < plan->kernels.count; i++) {
        const PlannedKernel *kernel = &plan->kernels.items[i];
        const char *path = plan->modules.items[kernel->module].path;
        JobKernel *shared = &job_kernels(job)[i];
        TEXT_SET(shared->benchmark, "%s", kernel->benchmark);
        TEXT_SET(shared->kernel, "%s", kernel->name);
        TEXT_SET(shared->module_path, "%s", path ? path : "");
    }
    for (size_t i = 0; i < turns->count; i++) {
        JobItem *item = &job->items[i];
        item->point = turns->items[i].point;
        item->kernel = plan->details[item->point].kernel;
        item->first_visit = run->tallies[item->point].rounds == 0;
        memcpy(item->axis, plan->points.list.items[item->point].axis, sizeof item->axis);
    }
}

/* The point at fault is tried again alone, and only a fault then is held against it. */
static size_t blame(Run *run, const Child *child)
{
    const Job *job = child->job;
    const JobItem *item = &job->items[job->current];
    if (item->done || interrupted())
        return NO_SUSPECT;
    if (job->item_count > 1)
        return item->point;
    Outcome outcome = *item->outcome.status ? item->outcome : outcome_start();
    if (child->timed_out)
        outcome_fail(&outcome, STATUS_TIMEOUT, "it did not finish in %d s; --timeout allows more",
                     run->request->timeout_s);
    outcome_fail(&outcome, STATUS_CRASHED, "%s", child_fate(child));
    run_record(run, item->point, &outcome, 0);
    return NO_SUSPECT;
}

static bool take_answers(Run *run, const Child *child, unsigned flags, size_t *suspect,
                         Error *error)
{
    const Job *job = child->job;
    if (!job->ready)
        return interrupted() || fail(error, "%s", child_fate(child));
    if (flags && run->redone_rounds < REDO_LIMIT && !interrupted()) {
        if (++run->redone_rounds == REDO_LIMIT)
            notice(
                "the GPU keeps being disturbed (%s); rows that it touches from now on are flagged",
                flags_text(flags));
        return true;
    }
    run->calibration = job->calibration;
    if (job->calibration.event_floor_us > 0)
        PUSH(&run->event_floors, job->calibration.event_floor_us);
    for (const JobItem *item = job->items; item < job->items + job->item_count; item++)
        if (item->done)
            run_record(run, item->point, &item->outcome, flags);
    *suspect = blame(run, child);
    return journal_flush(&run->journal, error);
}

bool round_take(Run *run, int round, Error *error)
{
    Turns turns = {0};
    size_t suspect = NO_SUSPECT;
    bool ok = true;
    while (ok && !interrupted()) {
        const uint64_t seed = hash_number((uint64_t)round, (uint64_t)clock_microseconds());
        choose_turns(run, round, suspect, seed, &turns);
        if (!turns.count)
            break;
        Child child;
        ok = child_prepare(&child, JOB_MEASURE, turns.count, run->plan.kernels.count, error);
        if (ok)
            fill_job(run, &turns, round, seed, child.job);
        ok = ok && child_start(&child, &run->toolkit, error) &&
             take_answers(run, &child, child_wait(&child, run->request->timeout_s, &run->monitor),
                          &suspect, error);
        child_free(&child);
    }
    free(turns.items);
    return ok;
}
