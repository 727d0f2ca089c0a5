#include "sweep/pass.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "sweep/disturbance.h"
#include "sweep/schedule.h"

#include <math.h>

/* A new worker costs a fifth of a second, and varies what a refreshed context does not. */
static double shift_seconds(const Run *run)
{
    return run->turnover == TURNOVER_OFTEN ? 0.7 : 4;
}

/* One of our own kernels that has worked before, in company that may have spoilt the context. */
static bool is_known_to_work(const Job *job, const JobItem *item)
{
    return job->item_count > 1 && item->visit == VISIT_AGAIN &&
           !kernel_is_file(job->kernels[item->kernel].kernel);
}

/* A hang of such a kernel need not cost the whole timeout, which its second try has. Any point may
 * be the one that waits for a module to load, and a small machine is slow at that. */
static double patience_seconds(const Run *run)
{
    const Job *job = run->worker.job;
    const JobItem *item = &job->items[job->current];
    const double timeout = request_timeout(run->request);
    return is_known_to_work(job, item) && !run->plan.details[item->point].has_setup
               ? fmin(timeout, 0.4 + 20 * run->tallies[item->point].longest_seconds +
                                   3 * run->longest_round_seconds)
               : timeout;
}

static uint64_t fresh_seed(void)
{
    return hash_number(0, (uint64_t)clock_microseconds());
}

static bool find_worker(Run *run, size_t point, Error *error)
{
    if (run->worker.process && !run->worker.job->spent &&
        (run->worker_cohort == NO_POINT ||
         (run->worker_seconds < shift_seconds(run) &&
          schedule_share_a_worker(run, run->worker_cohort, point))))
        return true;
    /* The driver cleans up after the old one while the new one starts, if the GPU allows two. */
    Child old = run->worker;
    (run_can_leave_worker(run) ? child_dismiss : child_free)(&old);
    run->worker_cohort = NO_POINT;
    run->worker_seconds = 0;
    const bool started = child_start(&run->worker, &run->toolkit, run->device, JUST_MEASURE, error);
    child_free(&old);
    return started;
}

/* False if the job has no room for another kernel. */
static bool place_kernel(const Run *run, const Turn *turn, Job *job, size_t *place)
{
    const Point *point = &run->plan.points.list.items[turn->point];
    const ModuleBuild *module = plan_module(&run->plan, turn->point);
    const char *path = turn->visit == VISIT_COUNT ? module->counted_path : module->path;
    for (*place = job->kernel_count; (*place)--;) {
        const JobKernel *known = &job->kernels[*place];
        if (text_is(known->kernel, point->kernel) && text_is(known->module_path, path) &&
            text_is(known->benchmark, point->benchmark))
            return true;
    }
    if (job->kernel_count == JOB_KERNEL_LIMIT)
        return false;
    *place = job->kernel_count++;
    JobKernel *kernel = &job->kernels[*place];
    TEXT_SET(kernel->benchmark, "%s", point->benchmark);
    TEXT_SET(kernel->kernel, "%s", point->kernel);
    TEXT_SET(kernel->module_path, "%s", path);
    return true;
}

static bool add_item(const Run *run, const Turn *turn, bool begins_round, Job *job)
{
    JobItem *item = &job->items[job->item_count];
    if (!place_kernel(run, turn, job, &item->kernel))
        return false;
    item->point = turn->point;
    memcpy(item->axis, run->plan.points.list.items[turn->point].axis, sizeof item->axis);
    for (Axis axis = AXIS_FIRST_OWN; axis < (Axis)AXIS_LIMIT; axis++)
        item->parameters[axis - AXIS_FIRST_OWN] =
            axes[axis].origin == ORIGIN_PARAM ? axis_number(axis, item->axis[axis]) : NAN;
    item->visit = turn->visit;
    item->round = turn->round;
    item->traits = run->tallies[turn->point].traits | run->machine_traits;
    item->begins_round = begins_round && run->plan.details[turn->point].timed;
    item->done = false;
    item->outcome.status[0] = '\0';
    job->item_count++;
    return true;
}

/* With as many of the turns from `first` to `end` as one job can take. */
static void fill_job(const Run *run, const Turns *turns, size_t first, size_t end)
{
    Job *job = run->worker.job;
    job->device_info = *run_device(run);
    job->cpu = run->cpu;
    job->seed = fresh_seed();
    disturbance_set_pace(run, job);
    job->seconds = fmin(job->seconds, shift_seconds(run) - run->worker_seconds);
    TEXT_SET(job->services_path, "%s", run->plan.modules.items[0].path);
    for (Axis axis = AXIS_FIRST_OWN; axis < axis_count; axis++)
        TEXT_SET(job->own_axis_names[axis - AXIS_FIRST_OWN], "%s", axes[axis].label);
    job->kernel_count = job->item_count = 0;
    job->current = 0;
    job->preempted = false;
    for (const Turn *turn = turns->items + first; turn < turns->items + end; turn++) {
        const bool begins_round =
            job->item_count || run->worker_cohort != NO_POINT
                ? turn == turns->items || schedule_begins_round(turn - 1, turn)
                : false;
        if (job->item_count == JOB_ITEM_LIMIT ||
            turn->rank[RANK_COHORT] != turns->items[first].rank[RANK_COHORT] ||
            !add_item(run, turn, begins_round, job))
            break;
    }
}

static void note_calibration(Run *run, const Calibration *calibration)
{
    run->workers++;
    run->calibration = *calibration;
    if (calibration->event_floor_us > 0)
        PUSH(&run->event_floors, calibration->event_floor_us);
}

static void record_fault(Run *run, const JobItem *item)
{
    const Child *child = &run->worker;
    Outcome outcome = *item->outcome.status ? item->outcome : outcome_start();
    static const char *const activities[] = {"",
                                             "in lb::setup()",
                                             "in lb::launch()",
                                             "in lb::run()",
                                             "in lb::run(), as it was captured into a graph",
                                             "in lb::check()"};
    const char *activity = activities[(size_t)child->job->activity % COUNT_OF(activities)];
    if (child->timed_out)
        outcome_fail(
            &outcome, STATUS_TIMEOUT, "%s; --timeout allows more",
            text_join(intern_format("it did not finish in %d s", request_timeout(run->request)),
                      " ", activity));
    outcome_fail(&outcome, STATUS_CRASHED, "%s", text_join(child_fate(child), " ", activity));
    run_record(run, item->point, &outcome, (Circumstances){.visit = item->visit});
}

/* Does one job. `*done` counts the turns from `first` that it finished. */
static bool take_job(Run *run, const Turns *turns, size_t first, size_t end, size_t *done,
                     Error *error)
{
    if (!find_worker(run, turns->items[first].point, error))
        return false;
    Child *worker = &run->worker;
    const Job *job = worker->job;
    fill_job(run, turns, first, end);
    child_ask(worker);
    const double start = clock_seconds();
    unsigned flags = 0;
    while (child_await(worker, patience_seconds(run)) == CHILD_BUSY)
        flags |= disturbance_poll(run);
    *done = 0;
    if (!job->ready)
        return interrupted() || fail(error, "%s", child_fate(worker));
    const bool is_new = run->worker_cohort == NO_POINT;
    if (is_new)
        note_calibration(run, &job->calibration);
    run->worker_cohort = job->items->point;
    /* A new worker must pay for a user's setup again, so a slow one makes the shift longer. */
    run->worker_seconds +=
        clock_seconds() - start - (is_new ? 4 * job->items->outcome.readings.seconds : 0);

    Circumstances circumstances = disturbance_judge(run, flags, is_new);
    circumstances.worker = (uint16_t)run->workers;
    for (; *done < job->item_count && job->items[*done].done; ++*done) {
        const JobItem *item = &job->items[*done];
        if (!outcome_ok(&item->outcome) && is_known_to_work(job, item)) {
            child_end(worker);
            worker->job->current = *done;
            break;
        }
        circumstances.visit = item->visit;
        run_record(run, item->point, &item->outcome, circumstances);
    }
    return journal_flush(&run->journal, error);
}

/* The point at fault is tried again alone in a new worker, and only a fault then is held against
 * it. */
static bool retry_alone(Run *run, const Turns *turns, size_t suspect, Error *error)
{
    const JobItem *first_try = &run->worker.job->items[run->worker.job->current];
    const char *fault = first_try->done         ? intern(first_try->outcome.detail)
                        : run->worker.timed_out ? "a launch did not end"
                                                : NULL;
    size_t done = 0;
    if (!take_job(run, turns, suspect, suspect + 1, &done, error))
        return false;
    if (!done && !interrupted())
        record_fault(run, run->worker.job->items);
    const size_t point = turns->items[suspect].point;
    if (fault && done && !run->tallies[point].failed)
        notice("%s at %s. Tried again in a new process, it worked.", fault,
               point_text(&run->plan.points.list.items[point]));
    return journal_flush(&run->journal, error);
}

bool pass_take(Run *run, int most_rounds, Progress *progress, bool *took_any, Error *error)
{
    run_take_stock(run);
    if (run->turnover == TURNOVER_EVERY_ROUND) {
        most_rounds = 1;
        run->worker_seconds = INFINITY;
    }
    Turns turns = {0};
    schedule_pass(run, most_rounds, fresh_seed(), &turns);
    *took_any = turns.count;
    bool ok = true;
    for (size_t first = 0, done = 0; ok && first < turns.count && !interrupted(); first += done) {
        ok = take_job(run, &turns, first, turns.count, &done, error);
        progress_show(progress, run_progress(run));
        if (ok && !run->worker.process && !interrupted()) {
            /* What is left of the pass may hold more turns of a point that has now failed. */
            const size_t suspect = run->worker.job->current;
            if (run->worker.job->lacks_device_launches && !run->plan.forgoes_device_launches)
                ok = run_forgo_device_launches(run, error);
            else
                ok = suspect < done || retry_alone(run, &turns, first + suspect, error);
            break;
        }
    }
    free(turns.items);
    return ok;
}
