#include "compare/counts.h"

#include <math.h>

#include "compare/groups.h"

typedef struct {
    size_t times;
    size_t disturbed;
    size_t gpu_timed;
    size_t gpu_timed_decided;
    size_t gpu_timed_blind;
} Coverage;

typedef struct {
    Groups groups;
    ARRAY(Coverage) list;
} Benchmarks;

static Coverage *coverage_of(Benchmarks *benchmarks, const Pair *pair)
{
    const size_t group =
        group_number(&benchmarks->groups, (GroupKey){.name = pair->old->point.benchmark});
    if (group >= benchmarks->list.count)
        PUSH(&benchmarks->list, (Coverage){0});
    return &benchmarks->list.items[group];
}

/* A time that is either the same or faster is undecided, but hides no regression. */
static bool is_blind(const Comparison *comparison, const Pair *pair)
{
    const Better better = pair->new->better;
    const double worst = better == BETTER_LOWER    ? pair->high
                         : better == BETTER_HIGHER ? 1 / pair->low
                                                   : NAN;
    return pair->verdict == VERDICT_INCONCLUSIVE &&
           (pair->doubt || !(worst < 1 + comparison->rules.threshold));
}

static void count_time(const Comparison *comparison, Coverage *coverage, const Pair *pair)
{
    coverage->times++;
    coverage->disturbed += pair->doubt == DOUBT_DISTURBED;
    if (pair->new->timer == TIMED_BY_GPU) {
        coverage->gpu_timed++;
        coverage->gpu_timed_decided += pair->verdict != VERDICT_INCONCLUSIVE;
        coverage->gpu_timed_blind += is_blind(comparison, pair);
    }
}

static void count_verdict(Comparison *comparison, const Pair *pair)
{
    const bool accepted = pair->acceptance == ACCEPTANCE_GRANTED;
    comparison->verdicts[pair->verdict]++;
    comparison->regressions += pair_is_regression(pair);
    comparison->accepted += accepted;
    comparison->outgrown += pair->acceptance == ACCEPTANCE_OUTGROWN;
    comparison->missing += !pair->new && !accepted;
    if (!pair->old || !pair->new)
        return;
    comparison->with_a_value += pair->old->ok || pair->new->ok;
    comparison->only_resources_changed +=
        pair->verdict == VERDICT_CHANGED && !pair_is_timed(pair) && !pair_outcome_changed(pair);
    comparison->of_unknown_method +=
        pair_is_timed(pair) && row_method_is_known(pair->old) != row_method_is_known(pair->new);
}

static bool is_much_disturbed(const Coverage *coverage)
{
    return 5 * coverage->disturbed > coverage->times;
}

void counts_take(Comparison *comparison)
{
    Benchmarks benchmarks = {0};
    EACH (pair, &comparison->pairs) {
        pair_fetch_ahead(comparison, pair);
        if (!pair->is_echo)
            count_verdict(comparison, pair);
        if (pair_is_tested(pair))
            count_time(comparison, coverage_of(&benchmarks, pair), pair);
    }
    EACH (pair, &comparison->pairs) {
        if (pair->doubt == DOUBT_DISTURBED && is_much_disturbed(coverage_of(&benchmarks, pair)))
            pair->blocks_a_pass = true;
        pair->blocks_a_pass &= !pair->is_echo;
        comparison->blocking[pair->doubt] += pair->blocks_a_pass;
    }
    EACH (coverage, &benchmarks.list) {
        comparison->gpu_timed += coverage->gpu_timed;
        comparison->gpu_timed_decided += coverage->gpu_timed_decided;
        comparison->gpu_timed_blind += coverage->gpu_timed_blind;
        if (2 * coverage->gpu_timed_blind > coverage->gpu_timed)
            comparison->blind_benchmark =
                benchmarks.groups.keys.items[coverage - benchmarks.list.items].name;
    }
    groups_free(&benchmarks.groups);
    free(benchmarks.list.items);
}
