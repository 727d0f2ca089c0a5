#include "sweep/run.h"

#include "base/clock.h"
#include "occupancy/predict.h"
#include "sweep/binding.h"
#include "sweep/defects.h"

#include <math.h>

static void learn_of_machine(Run *run, unsigned traits)
{
    const unsigned news = traits & ~run->machine_traits;
    run->machine_traits |= traits;
    if (news)
        defects_announce(news);
}

static void tally_point(void *context, size_t point, const Outcome *outcome,
                        Circumstances circumstances)
{
    Run *run = context;
    if (point >= run->plan.points.list.count)
        return;
    const Tally *tally = &run->tallies[point];
    tally_add(&run->tallies[point], outcome, circumstances);
    learn_of_machine(run, tally->traits & TRAITS_OF_THE_MACHINE);
    if (run->plan.details[point].timed && !run->plan.details[point].has_setup)
        run->longest_round_seconds = fmax(run->longest_round_seconds, tally->longest_seconds);
}

static void refuse_obstructed_points(Run *run)
{
    for (size_t point = 0; point < run->plan.points.list.count; point++) {
        const char *obstacle = plan_obstacle(&run->plan, point);
        Outcome outcome = outcome_start();
        if (obstacle && !outcome_fail(&outcome, STATUS_UNSUPPORTED, "%s", obstacle))
            tally_point(run, point, &outcome, (Circumstances){.visit = VISIT_FIRST});
    }
}

void run_record(Run *run, size_t point, const Outcome *outcome, Circumstances circumstances)
{
    journal_add(&run->journal, point, outcome, circumstances);
    tally_point(run, point, outcome, circumstances);
}

bool run_replay(Run *run, Error *error)
{
    return journal_replay(&run->journal, tally_point, run, error);
}

bool run_prepare(Run *run, Error *error)
{
    const DeviceLimits *limits = &run_device(run)->limits;
    if (!predict_supports(limits, error) ||
        !plan_build(&run->plan, run->request, &run->toolkit, limits, error))
        return false;
    run->tallies = allocate(run->plan.points.list.count, sizeof *run->tallies);
    for (size_t point = 0; point < run->plan.points.list.count; point++) {
        run->plan.aim.timed_points += run->plan.details[point].timed;
        if (facts_about(&run->plan.facts, run->plan.points.list.items[point].kernel).nests)
            run->tallies[point].traits = TRAIT_NEEDS_RDC;
    }
    refuse_obstructed_points(run);
    run->cpu = binding_choose(run_device(run)->pci_address);
    run->monitor = monitor_open(run_device(run));
    if (run->monitor.is_confidential == ANSWER_YES)
        learn_of_machine(run, TRAIT_CONFIDENTIAL);
    run->start_seconds = clock_seconds();
    return true;
}

bool run_forgo_device_launches(Run *run, Error *error)
{
    notice(
        "dynamic parallelism does not work here (cudaErrorCdpNotSupported), as under MPS. Points "
        "that need it are unsupported, and the others are measured.");
    if (!plan_forgo_device_launches(&run->plan, run->request, &run->toolkit,
                                    &run_device(run)->limits, error))
        return false;
    refuse_obstructed_points(run);
    return true;
}

int run_needs(const Run *run, size_t point, Visit *visit)
{
    const Tally *tally = &run->tallies[point];
    *visit = VISIT_AGAIN;
    if (tally->failed)
        return 0;
    if (!tally->rounds) {
        const bool counts = plan_module(&run->plan, point)->counted_path && !tally->counted;
        *visit = counts ? VISIT_COUNT : VISIT_FIRST;
        return 1;
    }
    return run->plan.details[point].timed
               ? aim_rounds_missing(&run->plan.aim, tally, &run->plan.points.list.items[point])
               : 0;
}

bool run_is_complete(const Run *run)
{
    for (size_t point = 0; point < run->plan.points.list.count; point++)
        if (run_needs(run, point, &(Visit){0}))
            return false;
    return true;
}

static Turnover turnover_of(const Run *run, size_t wanting_workers, size_t unfinished)
{
    /* Beside a round this long, a new worker costs little. */
    const double long_round_seconds = 0.5;
    if (run->plan.aim.was_asked)
        return wanting_workers ? TURNOVER_EVERY_ROUND : TURNOVER_RARE;
    if (4 * wanting_workers <= unfinished)
        return TURNOVER_RARE;
    double round_seconds = 0;
    for (size_t point = 0; point < run->plan.points.list.count; point++)
        round_seconds += tally_round_seconds(&run->tallies[point]);
    return round_seconds > long_round_seconds ? TURNOVER_EVERY_ROUND : TURNOVER_OFTEN;
}

void run_take_stock(Run *run)
{
    const Aim *aim = &run->plan.aim;
    size_t unfinished = 0;
    size_t wanting_workers = 0;
    double rounds_of_the_rest = 0;
    int most_rounds = 0;
    for (size_t point = 0; point < run->plan.points.list.count; point++) {
        const Tally *tally = &run->tallies[point];
        const int needed = run_needs(run, point, &(Visit){0});
        if (!run->plan.details[point].timed || !needed) {
            rounds_of_the_rest += tally->rounds + needed;
            continue;
        }
        unfinished++;
        wanting_workers += aim_wants_workers(aim, tally, &run->plan.points.list.items[point]);
        most_rounds = (int)fmax(most_rounds, tally->rounds + 1);
    }
    run->turnover = turnover_of(run, wanting_workers, unfinished);
    const int usual = aim_usual_rounds(aim, run->turnover == TURNOVER_EVERY_ROUND);
    run->rounds_expected = rounds_of_the_rest + (double)unfinished * fmax(usual, most_rounds);
}

/* A user's kernel may hold most of the GPU's memory until then. */
bool run_can_leave_worker(const Run *run)
{
    if (!run->tallies || run_device(run)->is_exclusive)
        return false;
    EACH (kernel, &run->plan.kernels)
        if (kernel_is_file(kernel->name))
            return false;
    return true;
}

double run_progress(const Run *run)
{
    double done = 0;
    for (size_t point = 0; point < run->plan.points.list.count; point++)
        done += run->tallies[point].rounds;
    return done < run->rounds_expected ? done / run->rounds_expected : 1;
}

void run_free(Run *run)
{
    (run_can_leave_worker(run) ? child_abandon : child_free)(&run->worker);
    for (size_t point = 0; run->tallies && point < run->plan.points.list.count; point++)
        tally_free(&run->tallies[point]);
    free(run->tallies);
    plan_free(&run->plan);
    journal_close(&run->journal);
    free(run->environment.items);
    free(run->event_floors.items);
}
