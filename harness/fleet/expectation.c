/* What healthy nodes are known to differ by, and so how far a family's levels may lie apart. */
#include <math.h>

#include "fleet/families.h"
#include "stats/summary.h"

/* That any level of any family passes the test by luck. */
static const double false_alarm_chance = 0.01;

/* Measured between H100s and their nodes: see docs/fleet.md. */
static const double single_launch_difference = 0.01;
static const double chain_difference = 0.05;
static const double grid_sync_difference = 0.23;
static const double grid_sync_difference_us = 0.22;
static const double cpu_difference = 0.22;

/* Cards and nodes may come in a few kinds rather than in a bell curve, so a rare one must be
 * further off than this many times the known difference. */
static const double headroom = 1.5;

static double healthy_difference(const Family *family, bool on_one_card)
{
    if (family->kind == TIMES_ON_CPU)
        return cpu_difference;
    if (on_one_card)
        return 0;
    if (family->kind == TIMES_SINGLE)
        return single_launch_difference;
    /* What moved the grid sync may move any step that is as short. */
    return fmax(chain_difference,
                fmin(grid_sync_difference_us / family->step_us, grid_sync_difference));
}

static double usual_error(const Family *family, size_t runs)
{
    ARRAY(double) errors = {0};
    for (size_t run = 0; run < runs; run++)
        if (!isnan(family->levels[run].value))
            PUSH(&errors, family->levels[run].error);
    const double error = median(errors.items, errors.count);
    free(errors.items);
    return error;
}

/* The errors of CPU times already hold what nodes differ by. A slow grid sync is a kind of card,
 * which the headroom covers: as a scatter it would hide a step that took twice as long. */
static double known_scatter(TimeKind kind, double difference, double error)
{
    return kind == TIMES_ON_CPU ? error
                                : hypot(error, log1p(fmin(difference, chain_difference)) / M_SQRT2);
}

StudentTable strictness_for(size_t levels)
{
    return (StudentTable){.chance = false_alarm_chance / fmax((double)levels, 1)};
}

void family_test(Family *family, size_t runs, const FamilyTest *test)
{
    const double difference = healthy_difference(family, test->on_one_card);
    const double error = usual_error(family, runs);
    family->expected_scatter = known_scatter(family->kind, difference, error);
    /* Noise alone must not carry a healthy node of a slow kind over the line. */
    const double least = fmax(log1p(test->threshold), log1p(headroom * difference) + error);
    family->bulk = test->find(family->levels, runs,
                              &(Tolerance){family->expected_scatter, least, test->strict});
}
