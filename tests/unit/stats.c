#include "stats/student.h"
#include "stats/summary.h"
#include "sweep/aim.h"
#include "tests/support/unit.h"

TEST(critical_values_are_the_published_ones)
{
    assert_near(student_95(1), 12.706, 1e-3);
    assert_near(student_95(4), 2.776, 1e-3);
    assert_near(student_95(19), 2.093, 1e-3);
    assert_near(student_lookup(&(StudentTable){.chance = 0.001}, 30), 3.646, 1e-3);
}

TEST(an_outlier_is_dropped_and_a_second_hump_is_not)
{
    double spike[] = {10, 10.2, 9.8, 10, 500};
    assert_near(fenced_mean(spike, COUNT_OF(spike), 0.03).mean, 10, 1e-9);
    double humps[] = {10, 10, 10, 10, 10.5};
    assert_near(fenced_mean(humps, COUNT_OF(humps), 0.03).mean, 10.1, 1e-9);
    double ticks[] = {3, 3, 4};
    assert_int_equal(fenced_mean(ticks, COUNT_OF(ticks), 1).kept, 3);
}

typedef struct {
    int rounds; /* 0 for as many as the default precision asks for */
    double spread;
    int rounds_a_worker;
    double worker_spread;
} Noise;

enum { TRUE_TIME = 20 };

static Row row_of(Noise noise)
{
    const Point point = example_row(METRIC_EVENT_TIME, 1, 0, 0).point;
    const Aim aim = {.rounds = noise.rounds, .precision = DEFAULT_PRECISION, .timed_points = 1};
    Tally tally = {0};
    double offset = 0;
    for (int round = 0, planned = 1;
         round < planned || (planned += aim_rounds_missing(&aim, &tally, &point)) > round;
         round++) {
        if (round % noise.rounds_a_worker == 0)
            offset = noise.worker_spread * random_normal();
        Outcome outcome = outcome_start();
        outcome_add(&outcome, (Reading){TRUE_TIME + offset + noise.spread * random_normal(),
                                        METRIC_EVENT_TIME, 3, false});
        tally_add(&tally, &outcome,
                  (Circumstances){.visit = round ? VISIT_AGAIN : VISIT_FIRST,
                                  .worker = (uint16_t)(1 + round / noise.rounds_a_worker)});
    }
    const Row row = tally_row(&tally, &point, METRIC_EVENT_TIME);
    tally_free(&tally);
    return row;
}

static int held_in(int trials, Noise noise)
{
    int held = 0;
    for (int trial = 0; trial < trials; trial++) {
        const Row row = row_of(noise);
        held += fabs(row.value - TRUE_TIME) <= row_reach(&row);
    }
    return held;
}

TEST(intervals_hold_the_truth_19_times_in_20)
{
    const int held = held_in(2000, (Noise){DEFAULT_ROUNDS, 0.6, .rounds_a_worker = 1});
    assert_between(held, 1870, 1950);
}

TEST(intervals_hold_though_rounds_share_a_context)
{
    const ContextSpread *spread = &device_launcher.spread;
    const double offset = fmin(spread->first_us, spread->most_share * TRUE_TIME);
    for (int workers = 1; workers <= 4; workers++) {
        const int held = held_in(1000, (Noise){36, 0.3, 36 / workers, offset});
        assert_between(held, 930, 985);
    }
}

TEST(intervals_hold_when_a_quarter_of_rounds_are_far_faster)
{
    const double slow = 98;
    const double fast = 70;
    const double truth = (3 * slow + fast) / 4;
    int held = 0;
    for (int trial = 0; trial < 2000; trial++) {
        double values[48];
        for (size_t i = 0; i < COUNT_OF(values); i++)
            values[i] = (random_normal() < -0.6745 ? fast : slow) + 0.2 * random_normal();
        const Summary summary = fenced_mean(values, COUNT_OF(values), 0.5);
        held += fabs(summary.mean - truth) <= student_95(47) * summary.standard_error;
    }
    assert_between(held, 1840, 1950);
}

TEST(intervals_hold_though_points_stop_when_they_look_precise)
{
    const int held = held_in(1000, (Noise){.spread = 0.7, .rounds_a_worker = 1});
    assert_between(held, 930, 980);
}

TEST(an_error_is_never_zero)
{
    assert_true(row_of((Noise){.rounds = 1, .rounds_a_worker = 1}).standard_error > 0);
    assert_true(row_of((Noise){.rounds = 5, .rounds_a_worker = 1}).standard_error > 0);
}

RUN_TESTS(CASE(critical_values_are_the_published_ones),
          CASE(an_outlier_is_dropped_and_a_second_hump_is_not),
          CASE(intervals_hold_the_truth_19_times_in_20),
          CASE(intervals_hold_though_rounds_share_a_context),
          CASE(intervals_hold_when_a_quarter_of_rounds_are_far_faster),
          CASE(intervals_hold_though_points_stop_when_they_look_precise),
          CASE(an_error_is_never_zero))
