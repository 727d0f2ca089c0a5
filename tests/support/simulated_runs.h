/* Makes up the runs of other nodes from a real run. A node's errors are drawn once for its
 * card, for each launch path and for its CPU, so its rows move together as real ones do. */
#pragma once

#include "fleet/fleet.h"
#include "tests/support/unit.h"

#define REAL_RUN "results/reference/h200-cuda13.0"

/* What holds for a whole simulated fleet. */
typedef struct {
    double scatter; /* 1 for what is known of H100s, and 0 for one card */
    /* These two are no bell curves: some nodes have them in full, and the rest not at all. */
    double slow_grid_sync_share;
    double slow_cpu_share;
} Population;

typedef enum { FAULT_ALL, FAULT_GPU, FAULT_ONE_PATH, FAULT_CPU } Fault;

typedef struct {
    Fault fault;
    double slowdown; /* as a share; 0 for a healthy node */
} Sickness;

static inline bool by_chance(double share)
{
    return (double)random_below(1000) < 1000 * share;
}

static inline Population random_population(double scatter)
{
    return (Population){scatter, scatter > 0 ? (double)random_below(50) / 100 : 0,
                        (double)random_below(30) / 100};
}

/* One draw in 20 has twice the spread. */
static inline double heavy_tailed(double deviation)
{
    return deviation * random_normal() * (by_chance(0.05) ? 2 : 1);
}

/* Logarithms of a ratio of times. */
typedef struct {
    double gpu[PATH_LIMIT];
    double chain[LAUNCHER_COUNT];
    double cpu[PATH_LIMIT];
} Node;

/* Two cards then differ by about 1% in a launch and 5% in a chain. */
static inline Node random_node(const Population *population)
{
    Node node;
    const double card = heavy_tailed(0.004 * population->scatter);
    const double cpu =
        0.02 * random_normal() + (by_chance(population->slow_cpu_share) ? log(1.22) : 0);
    for (size_t path = 0; path < PATH_LIMIT; path++) {
        node.gpu[path] = card + heavy_tailed(0.006 * population->scatter);
        node.cpu[path] = cpu + 0.015 * random_normal();
    }
    for (Launcher launcher = 0; launcher < LAUNCHER_COUNT; launcher++)
        node.chain[launcher] = 0.035 * population->scatter * random_normal();
    node.chain[LAUNCHER_COOPERATIVE] += by_chance(population->slow_grid_sync_share) ? log(1.23) : 0;
    return node;
}

static inline bool is_afflicted(const Row *row, Fault fault)
{
    if (fault == FAULT_ONE_PATH)
        return row->point.axis[AXIS_LAUNCHER] == LAUNCHER_DEVICE &&
               row->point.axis[AXIS_STREAM] == STREAM_TAIL;
    return fault == FAULT_ALL || (fault == FAULT_CPU) == (row->timer == TIMED_BY_CPU);
}

/* A kernel with --work spins for a set time, which is the same on every card. */
static inline double launching_share(const Row *row)
{
    const double launches = row->metric == METRIC_EVENT_TIME ? point_launches(&row->point) : 1;
    return fmax(1 - fmax(row->point.axis[AXIS_WORK], 0) * launches / row->value, 0);
}

static inline void simulate_row(Row *row, const Node *node, Sickness sickness)
{
    const Path *path = point_path(&row->point);
    const bool is_chain = row->point.axis[AXIS_DEPTH] > 1 || row->point.axis[AXIS_CHILDREN] > 1;
    /* The node's CPU stands for the drift of a CPU-side time. */
    const double drift = row->timer == TIMED_BY_CPU ? row_drift_variance(row) : 0;
    const double noise = sqrt(pow(row->standard_error, 2) - drift) / row->value;
    const double shared = row->timer == TIMED_BY_CPU ? node->cpu[path_number(path)]
                                                     : node->gpu[path_number(path)] +
                                                           is_chain * node->chain[path->launcher];
    const double factor = (1 + launching_share(row) * expm1(shared)) *
                          exp(noise * random_normal()) *
                          (1 + (is_afflicted(row, sickness.fault) ? sickness.slowdown : 0));
    row->value *= factor;
    row->standard_error *= factor;
    row->drift *= (float)factor;
}

/* Its rows can be gone through, but not looked up. The caller frees it. */
static inline Results simulated_run(const Results *real, const Population *population,
                                    Sickness sickness)
{
    const Node node = random_node(population);
    Results run = {.name = real->name};
    EACH (setting, &real->environment)
        PUSH(&run.environment, *setting);
    EACH (row, &real->rows)
        PUSH(&run.rows, *row);
    EACH (row, &run.rows)
        if (row->ok && row->is_time)
            simulate_row(row, &node, sickness);
    return run;
}

/* One time in `stride`, so that many fleets are quick to judge. */
static inline Results times_of(const Results *real, size_t stride)
{
    Results times = {.name = real->name};
    EACH (row, &real->rows)
        if (row->ok && row->is_time && !metric_is_derived(row->metric) && !random_below(stride))
            results_add(&times, row);
    return times;
}

typedef struct {
    size_t runs;
    size_t sick_runs;
    Sickness sickness;
    double scatter;
} Scenario;

typedef struct {
    double found;   /* the share of the sick runs that stood out */
    double alarmed; /* the share of the fleets in which a healthy run did */
} Rates;

static inline Rates try_fleets(const Results *real, const Scenario *scenario, size_t fleets)
{
    Rates rates = {0};
    for (size_t trial = 0; trial < fleets; trial++) {
        const Population population = random_population(scenario->scatter);
        Survey survey = {0};
        for (size_t i = 0; i < scenario->runs; i++) {
            Results run = simulated_run(
                real, &population, i < scenario->sick_runs ? scenario->sickness : (Sickness){0});
            survey_add(&survey, &run);
            results_free(&run);
        }
        Fleet fleet = fleet_judge(&survey, DEFAULT_FLEET_THRESHOLD);
        size_t found = 0;
        for (size_t i = 0; i < scenario->sick_runs; i++)
            found += account_has_finding(&fleet.accounts.items[i]);
        rates.found += found ? (double)found / (double)(scenario->sick_runs * fleets) : 0;
        rates.alarmed += (fleet.standing_out > found) / (double)fleets;
        fleet_free(&fleet);
        survey_free(&survey);
    }
    return rates;
}
