#include "sweep/aim.h"

#include "stats/student.h"

#include <math.h>

enum {
    /* With fewer, a run of lucky rounds would end a point with an error that is too small. */
    LEAST_ROUNDS = 12,
    LEAST_COSTLY_ROUNDS = 6,
    LEAST_SAMPLES = 100,
    /* A sample longer than this is the only one of its round, and 100 would take too long. */
    LONG_SAMPLE_US = 200,
    /* Unless a precision was asked for. Each costs a third of a second, with its modules. */
    MOST_WORKERS = 48,
    /* The rest hold at the default precision, and grow as it is made finer. */
    MOST_ROUNDS = 120,
    RUN_BUDGET_MS = 2000,
    POINT_BUDGET_MS = 48
};

int aim_usual_rounds(const Aim *aim, bool has_a_worker_each)
{
    return aim->rounds ? aim->rounds : has_a_worker_each ? MOST_WORKERS : DEFAULT_ROUNDS;
}

/* Rounds that share a worker shrink only their own error, and gain little once that is below the
 * rest. */
static double rounds_for_precision(const Aim *aim, const Row *row)
{
    const double whole = row->standard_error * row->standard_error;
    const double drift = row_drift_variance(row);
    const double allowed = pow(aim->precision * row->value / student_95(row->rounds - 1), 2);
    return row->rounds * (whole - drift) / (aim->was_asked ? allowed : fmax(allowed, drift));
}

static double rounds_for_samples(const Row *row)
{
    return row->value > LONG_SAMPLE_US ? 0 : (double)row->rounds * LEAST_SAMPLES / row->samples;
}

static double affordable_rounds(const Aim *aim, const Tally *tally)
{
    const double budget_ms = fmax(POINT_BUDGET_MS, RUN_BUDGET_MS / (double)aim->timed_points);
    return tally->seconds > 0 ? budget_ms / 1e3 / tally_round_seconds(tally) : INFINITY;
}

static Row lead_row(const Tally *tally, const Point *point)
{
    return tally_row(tally, point,
                     tally_has(tally, METRIC_EVENT_TIME) ? METRIC_EVENT_TIME : METRIC_CALL_TIME);
}

bool aim_wants_workers(const Aim *aim, const Tally *tally, const Point *point)
{
    if (!tally->rounds)
        return false;
    const Row time = lead_row(tally, point);
    const double negligible = aim->precision * (aim->was_asked ? 0.25 : 1) * time.value;
    return time.timer == TIMED_BY_CPU || context_deviation(&time) > negligible;
}

int aim_rounds_missing(const Aim *aim, const Tally *tally, const Point *point)
{
    if (aim->rounds)
        return (int)fmax(aim->rounds - tally->rounds, 0);
    if (!aim->was_asked && tally->workers >= MOST_WORKERS)
        return 0;
    /* The second round is the first to show what one costs. */
    if (tally->rounds < 2)
        return LEAST_COSTLY_ROUNDS - tally->rounds;
    const Row time = lead_row(tally, point);
    const double effort = fmax(pow(DEFAULT_PRECISION / aim->precision, 2), 1);
    const double affordable = affordable_rounds(aim, tally) * effort;
    const double usual =
        fmax(LEAST_ROUNDS, ceil(rounds_for_samples(&time)) + tally->rounds - time.rounds);
    const double owed = fmax(LEAST_COSTLY_ROUNDS, fmin(usual, floor(affordable))) - tally->rounds;
    const double room = fmin(fmin(MOST_ROUNDS * effort, affordable), ROUND_LIMIT) - tally->rounds;
    if (owed > 0 && tally->rounds < ROUND_LIMIT)
        return (int)owed;

    /* The CPU's times drift by more than any precision that could be asked of them. */
    const double wanted = time.timer == TIMED_BY_GPU && time.value > 0
                              ? rounds_for_precision(aim, &time) - time.rounds
                              : 0;
    /* Looking after every round would stop each point at its luckiest. */
    const double least_step = 4;
    return wanted > 0 ? (int)fmax(fmin(fmax(ceil(wanted), least_step), room), 0) : 0;
}
