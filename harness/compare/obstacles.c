#include "compare/obstacles.h"

#include <math.h>

#include "compare/pair_text.h"
#include "compare/scope.h"
#include "compare/surroundings.h"
#include "stats/summary.h"

const char *advice_on_precision(const Comparison *comparison)
{
    ARRAY(double) needed = {0};
    EACH (pair, &comparison->pairs)
        if (pair->rounds_needed && !pair->is_echo && pair->new->timer == TIMED_BY_GPU)
            PUSH(&needed, pair->precision_needed);
    if (!needed.count)
        return NULL;
    /* Any coarser, and times that did not change would often stay undecided. */
    const double precision =
        fmin(median(needed.items, needed.count), comparison->rules.threshold / 4);
    free(needed.items);
    return intern_format("measure both sides again with `launchbench run --precision %g`",
                         fmax(floor(1000 * precision + 1e-6), 1) / 10);
}

/* "3 results (workload churn: event_time)". A doubt of none stands for the missing ones. */
static const char *results_with(const Comparison *comparison, Doubt doubt)
{
    Scope scope = {0};
    Scope whole = {0};
    EACH (pair, &comparison->pairs) {
        scope_add(&whole, pair_row(pair));
        if (doubt ? pair->doubt == doubt && pair->blocks_a_pass : !pair->new && !pair->acceptance)
            scope_add(&scope, pair_row(pair));
    }
    return intern_format("%s (%s)", results_text(scope.rows), scope_text(&scope, &whole));
}

static Obstacle partial_run(const Comparison *comparison, Markup markup)
{
    const char *run =
        comparison->old->partial ? comparison->old->partial : comparison->new->partial;
    if (!run)
        return (Obstacle){0};
    run = run_name(run, markup);
    return (Obstacle){intern_format("%s is a partial run.", run),
                      intern_format("Finish it with `launchbench run --resume %s`.", run)};
}

static Obstacle other_method(const Comparison *comparison, Markup markup)
{
    if (!comparison->blocking[DOUBT_METHOD])
        return (Obstacle){0};
    bool new_is_behind = false;
    EACH (pair, &comparison->pairs)
        new_is_behind |=
            pair->doubt == DOUBT_METHOD && (pair->new->method < pair->old->method ||
                                            side_pooling(comparison->new, pair->new).mixes_methods);
    const Side *behind = new_is_behind ? comparison->new : comparison->old;
    return (Obstacle){
        intern_format("Releases of launchbench with different methods measured %s, so a "
                      "difference there would say nothing about CUDA.",
                      results_with(comparison, DOUBT_METHOD)),
        intern_format("Measure the %s side again, with its own toolkit and driver but the newer "
                      "launchbench: `launchbench run --like %s`.",
                      new_is_behind ? "new" : "old",
                      behind->pooling ? "RUN" : run_name(behind->results.name, markup))};
}

/* --only, if whole benchmarks are all that is missing. It would still notice other losses. */
static const char *option_for_subset(const Comparison *comparison)
{
    enum { MOST_NAMED = 12 };
    TextList present = {0};
    const char *names = "";
    EACH (pair, &comparison->pairs) {
        const char *benchmark = pair_row(pair)->point.benchmark;
        if (pair->old && pair->new &&present.count <= MOST_NAMED &&
            !text_listed(&present, benchmark)) {
            PUSH(&present, benchmark);
            names = text_join(names, ",", benchmark);
        }
    }
    bool whole = present.count <= MOST_NAMED;
    EACH (pair, &comparison->pairs)
        whole = whole && (pair->new || !text_listed(&present, pair->old->point.benchmark));
    free(present.items);
    return whole ? intern_format("--only benchmark=%s", names) : "--common-rows";
}

static Obstacle missing_rows(const Comparison *comparison, Markup markup)
{
    if (!comparison->missing)
        return (Obstacle){0};
    return (Obstacle){
        intern_format("The new side lacks %s that the old side has.",
                      results_with(comparison, DOUBT_NONE)),
        intern_format("If you ran a subset on purpose, compare with `%s`. If not, measure it all "
                      "with `launchbench run --like %s`.",
                      option_for_subset(comparison),
                      comparison->old->pooling ? "RUN"
                                               : run_name(comparison->old->results.name, markup))};
}

static Obstacle doubted_rows(const Comparison *comparison, Doubt doubt)
{
    static const Obstacle texts[DOUBT_COUNT] = {
        [DOUBT_RUNS_DISAGREE] = {"The runs of one side disagree on a failure or an exact value in",
                                 "Compare that side's runs with each other to find the odd one."},
        [DOUBT_BROKEN] = {"Both sides crashed, hung or computed wrongly in",
                          "The column `detail` of the runs' CSV files has the cause. Fix it, or "
                          "leave those results out with `--ignore`."},
        [DOUBT_DISTURBED] = {"The GPU was throttled or shared with another process, which may "
                             "hide or mimic a change in",
                             "Measure again on a GPU that is cool and otherwise idle."},
        [DOUBT_SLOW_CPU] = {"The new side's CPU was slower at a fixed piece of work, so the node "
                            "and not CUDA may be what slowed",
                            "Measure again on a node as fast as the old one, or compare with "
                            "`--ignore clock=cpu`."},
    };
    if (!comparison->blocking[doubt])
        return (Obstacle){0};
    return (Obstacle){intern_format("%s %s.", texts[doubt].cause, results_with(comparison, doubt)),
                      texts[doubt].cure};
}

static Obstacle no_values(const Comparison *comparison)
{
    if (comparison->with_a_value || comparison->blocking[DOUBT_BROKEN])
        return (Obstacle){0};
    return (Obstacle){"Every point failed on both sides, so nothing was measured.",
                      "The column `detail` of the runs' CSV files has the cause."};
}

static Obstacle undecided_times(const Comparison *comparison)
{
    const bool overall = 5 * comparison->gpu_timed_blind > comparison->gpu_timed;
    if (!overall && !comparison->blind_benchmark)
        return (Obstacle){0};
    const char *advice = advice_on_precision(comparison);
    return (Obstacle){
        intern_format("Noise could hide a slowdown of %g%% in %s.",
                      100 * comparison->rules.threshold,
                      overall ? "over a fifth of the GPU times"
                              : intern_format("most GPU times of %s", comparison->blind_benchmark)),
        advice ? intern_format("To lower the noise, %s.", advice)
               : "Give several runs a side, or raise `--threshold`."};
}

Obstacles obstacles_find(const Comparison *comparison, Markup markup)
{
    const Obstacle all[] = {
        partial_run(comparison, markup),
        other_method(comparison, markup),
        missing_rows(comparison, markup),
        doubted_rows(comparison, DOUBT_BROKEN),
        no_values(comparison),
        doubted_rows(comparison, DOUBT_RUNS_DISAGREE),
        doubted_rows(comparison, DOUBT_DISTURBED),
        doubted_rows(comparison, DOUBT_SLOW_CPU),
        /* Disturbed times are undecided too, but not for their noise. */
        comparison->blocking[DOUBT_DISTURBED] ? (Obstacle){0} : undecided_times(comparison),
    };
    Obstacles found = {0};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (all[i].cause)
            PUSH(&found, all[i]);
    return found;
}

ExitStatus comparison_status(const Comparison *comparison)
{
    const Obstacles obstacles = obstacles_find(comparison, MARKUP_TEXT);
    free(obstacles.items);
    if (obstacles.count)
        return EXIT_TROUBLE;
    return comparison->regressions ? EXIT_FINDING : EXIT_FINE;
}
