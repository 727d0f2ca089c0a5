#include "sweep/tally.h"

#include "stats/summary.h"

#include <math.h>

static Series *series_of(const Tally *tally, Metric metric)
{
    EACH (series, &tally->series)
        if (series->first.metric == metric)
            return series;
    return NULL;
}

static void add_reading(Tally *tally, const Reading *reading, unsigned flags)
{
    if (!series_of(tally, reading->metric))
        PUSH(&tally->series, (Series){.first = *reading});
    if (metrics[reading->metric].kind != KIND_EXACT && !metric_is_derived(reading->metric))
        PUSH(&series_of(tally, reading->metric)->rounds,
             (RoundValue){(float)reading->value, (unsigned char)reading->samples,
                          (unsigned char)flags});
}

static void add_round(Tally *tally, const Readings *readings, uint16_t worker)
{
    if (tally->rounds++)
        tally->seconds += readings->seconds;
    tally->longest_seconds = fmax(tally->longest_seconds, readings->seconds);
    tally->yardstick_sum += readings->yardstick;
    if (worker != tally->worker)
        tally->worker_rounds = 0;
    tally->worker = worker;
    tally->workers += !tally->worker_rounds;
    tally->worker_pairs += 2 * tally->worker_rounds++;
}

void tally_add(Tally *tally, const Outcome *outcome, Circumstances circumstances)
{
    const Readings *readings = &outcome->readings;
    tally->discarded += circumstances.discarded;
    if (tally->failed || circumstances.discarded)
        return;
    tally->failed = !outcome_ok(outcome);
    tally->traits |= readings->traits;
    if (tally->failed || circumstances.visit != VISIT_AGAIN) {
        const char *earlier = tally->failed || !tally->detail ? "" : tally->detail;
        tally->detail = strstr(outcome->detail, earlier)
                            ? intern(outcome->detail)
                            : text_join(earlier, "; ", outcome->detail);
        tally->flags = circumstances.flags;
        tally->method = readings->method;
        tally->resources = readings->resources;
        tally->limiter = intern(outcome->limiter);
    }
    if (tally->failed || circumstances.visit != VISIT_COUNT)
        tally->status = intern(outcome->status);
    if (tally->failed)
        return;
    for (unsigned i = 0; i < readings->count; i++)
        add_reading(tally, &readings->at[i], circumstances.flags);
    if (circumstances.visit == VISIT_COUNT)
        tally->counted = true;
    else
        add_round(tally, readings, circumstances.worker);
}

double tally_round_seconds(const Tally *tally)
{
    return tally->rounds > 1 ? tally->seconds / (tally->rounds - 1) : 0;
}

double context_deviation(const Row *row)
{
    const Point *point = &row->point;
    const ContextSpread *spread = &point_launcher(point)->spread;
    const double launches = point_launches(point);
    if (metrics[row->metric].kind == KIND_CALLER)
        return spread->call_share * row->value;
    const double of_launching = fmin(spread->first_us + spread->further_us * (launches - 1),
                                     spread->most_share * row->value);
    /* A context also fixes where local memory lies. */
    const double spilling_share = 0.02;
    const bool spills = row->resources.local_bytes > 0 && row->value > LONG_KERNEL_US * launches;
    return hypot(of_launching, spills ? spilling_share * row->value : 0);
}

/* Rounds from different workers show how contexts differ, so only those from one are owed it. */
static double context_error(const Tally *tally, const Row *row)
{
    return context_deviation(row) * sqrt(tally->worker_pairs) / tally->rounds;
}

bool tally_has(const Tally *tally, Metric metric)
{
    return series_of(tally, metric);
}

/* Disturbed rounds are left out, unless they are most of them. */
static void estimate(const Tally *tally, const Series *series, Row *row)
{
    /* One round shows nothing of how rounds differ, which is by up to about this much. */
    const double lone_round_error = 0.05;
    const double coarsest_tick_us = 0.5;
    size_t clean = 0;
    EACH (round, &series->rounds)
        clean += !round->flags;
    double *values = allocate(series->rounds.count, sizeof *values);
    size_t count = 0;
    size_t samples = 0;
    row->flags = 0;
    EACH (round, &series->rounds) {
        if (round->flags && 2 * clean >= series->rounds.count)
            continue;
        values[count++] = round->value;
        samples += round->samples;
        row->flags |= round->flags;
    }
    const Summary summary = fenced_mean(values, count, coarsest_tick_us);
    free(values);
    row->rounds = (int)summary.kept;
    row->dropped = (int)(series->rounds.count - summary.kept) + tally->discarded;
    row->samples = (int)lround((double)(samples * summary.kept) / (double)count);
    row->value = summary.mean;
    row->drift = (float)(metric_drift(row->metric, &row->point, row->timer) * summary.mean);
    if (row->timer == TIMED_BY_GPU)
        row->drift = hypotf(row->drift, (float)context_error(tally, row));
    row->standard_error = hypot(
        summary.kept > 1 ? summary.standard_error : lone_round_error * summary.mean, row->drift);
    if (row->timer == TIMED_BY_CPU && tally->yardstick_sum > 0)
        row->yardstick = (float)(tally->yardstick_sum / tally->rounds);
}

/* From the very rounds of event_time, so that the two rows can never disagree. */
static void derive(const Tally *tally, double amount, Row *row)
{
    estimate(tally, series_of(tally, METRIC_EVENT_TIME), row);
    const double value =
        metrics[row->metric].kind == KIND_SHARE ? row->value / amount : amount / row->value;
    const double scale = row->value > 0 ? value / row->value : 0;
    row->standard_error *= scale;
    row->drift *= (float)scale;
    row->value = value;
}

Row tally_row(const Tally *tally, const Point *point, Metric metric)
{
    const Method usual = kernel_is_file(point->kernel) ? METHOD_0_3 : METHOD_0_2;
    Row row = {
        .point = *point,
        .metric = metric,
        .metric_name = metrics[metric].name,
        .unit = metrics[metric].unit,
        .better = metrics[metric].better,
        .is_time = metric_is_time(metric),
        .timer = metric_timer(metric, point),
        .method = (int)(tally->method ? tally->method : usual),
        .ok = !tally->failed,
        .status = tally->status,
        .detail = tally->detail,
        .limiter = tally->limiter,
        .resources = tally->resources,
        .flags = tally->flags,
        .value = NAN,
        .standard_error = NAN,
        .yardstick = NAN,
    };
    if (row.timer && tally->traits & TRAIT_HOLDS_CPU_TIME)
        row.timer = TIMED_BY_CPU;
    if (tally->failed)
        return row;
    const Series *series = series_of(tally, metric);
    if (metric_is_derived(metric)) {
        derive(tally, series->first.value, &row);
    } else if (row_is_sampled(&row)) {
        estimate(tally, series, &row);
    } else {
        row.rounds = 1;
        row.samples = series->first.samples;
        row.value = series->first.value;
        row.flags |= series->first.predicted ? FLAG_PREDICTED : 0;
    }
    return row;
}

Tally tally_as_failed(const Tally *tally, const char *status, const char *detail)
{
    Tally failed = *tally;
    if (!tally->failed) {
        failed.failed = true;
        failed.status = intern(status);
        failed.detail = intern(detail);
    }
    return failed;
}

void tally_free(Tally *tally)
{
    EACH (series, &tally->series)
        free(series->rounds.items);
    free(tally->series.items);
}
