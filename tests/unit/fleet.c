#include "csv/reader.h"
#include "fleet/history.h"
#include "stats/steps.h"
#include "tests/support/simulated_runs.h"

/* An eighth of the real run's times. `simulate rates` takes them all, and many more fleets. */
static const Results *some_times(void)
{
    static Results times;
    if (!times.rows.count) {
        Results real;
        Error error;
        assert_true(results_read(REAL_RUN, &real, &error));
        times = times_of(&real, 8);
        results_free(&real);
    }
    return &times;
}

static Rates rates_of(size_t runs, size_t sick_runs, Sickness sickness, size_t fleets)
{
    return try_fleets(some_times(), &(Scenario){runs, sick_runs, sickness, 1}, fleets);
}

TEST(a_healthy_fleet_seldom_raises_an_alarm)
{
    assert_between(rates_of(100, 0, (Sickness){0}, 40).alarmed, 0, 0.051);
    assert_between(rates_of(5, 0, (Sickness){0}, 100).alarmed, 0, 0.051);
}

TEST(a_slow_node_is_found_in_a_fleet_of_any_size)
{
    assert_near(rates_of(100, 1, (Sickness){FAULT_ALL, 0.1}, 5).found, 1, 1e-9);
    assert_near(rates_of(5, 1, (Sickness){FAULT_GPU, 0.1}, 20).found, 1, 1e-9);
    assert_near(rates_of(10, 1, (Sickness){FAULT_ONE_PATH, 0.1}, 20).found, 1, 1e-9);
    assert_near(rates_of(10, 1, (Sickness){FAULT_CPU, 1.5}, 20).found, 1, 1e-9);
}

TEST(slow_nodes_do_not_hide_each_other)
{
    const Rates rates = rates_of(10, 4, (Sickness){FAULT_GPU, 0.1}, 20);
    assert_near(rates.found, 1, 1e-9);
    assert_between(rates.alarmed, 0, 0.051);
}

TEST(a_rare_kind_of_healthy_card_or_node_does_not_stand_out)
{
    const Results *times = some_times();
    Survey survey = {0};
    for (size_t i = 0; i < 50; i++) {
        Results run = simulated_run(times, &(Population){0.2, i == 1, i == 2}, (Sickness){0});
        survey_add(&survey, &run);
        results_free(&run);
    }
    Fleet fleet = fleet_judge(&survey, DEFAULT_FLEET_THRESHOLD);
    assert_true(fleet.accounts.items[2].offsets[TIMED_BY_CPU] > 0.15);
    assert_int_equal(fleet_status(&fleet), EXIT_FINE);
    fleet_free(&fleet);
    survey_free(&survey);
}

TEST(noise_does_not_make_a_node_with_a_slow_cpu_stand_out)
{
    Level levels[50];
    for (size_t i = 0; i < COUNT_OF(levels); i++)
        levels[i] = (Level){.error = 0.04};
    levels[1].value = log(1.22) + 0.1;
    levels[2].value = log(1.5);
    family_test(&(Family){.kind = TIMES_ON_CPU, .levels = levels}, COUNT_OF(levels),
                &(FamilyTest){.find = outliers_find, .strict = &(StudentTable){.chance = 1e-6}});
    assert_false(levels[1].is_beyond);
    assert_true(levels[2].is_beyond);
}

/* The place of the only step among 30 runs, 0 if there is none, and 30 if there are several. */
static size_t step_in_history(double card_scatter, size_t first_slow, Sickness sickness)
{
    enum { RUNS = 30 };
    const Population population = random_population(card_scatter);
    Survey survey = {0};
    for (size_t i = 0; i < RUNS; i++) {
        Results run =
            simulated_run(some_times(), &population, i < first_slow ? (Sickness){0} : sickness);
        environment_set_number(&run.environment, "gpu_uuid", card_scatter * (double)i);
        survey_add(&survey, &run);
        results_free(&run);
    }
    History history = history_judge(&survey);
    size_t step = 0;
    for (size_t i = 0; i < RUNS; i++)
        if (account_has_finding(&history.accounts.items[i]))
            step = step ? RUNS : i;
    history_free(&history);
    survey_free(&survey);
    return step;
}

TEST(a_history_has_a_step_only_where_something_changed)
{
    size_t wrong = 0;
    for (size_t trial = 0; trial < 10; trial++) {
        wrong += step_in_history(0, 0, (Sickness){0}) != 0;
        wrong += step_in_history(1, 0, (Sickness){0}) != 0;
        wrong +=
            step_in_history(0, 2 + 3 * trial, (Sickness){FAULT_ONE_PATH, 0.05}) != 2 + 3 * trial;
    }
    assert_in_range(wrong, 0, 1);
}

TEST(a_short_bump_in_a_long_series_is_two_steps)
{
    Level levels[200];
    for (size_t i = 0; i < COUNT_OF(levels); i++)
        levels[i] = (Level){.value = 0.01 * random_normal() + (i >= 90 && i < 93 ? 0.1 : 0)};
    levels[50].value = NAN;
    steps_find(levels, COUNT_OF(levels), &(Tolerance){0.01, 0.03, &(StudentTable){.chance = 1e-6}});
    for (size_t i = 0; i < COUNT_OF(levels); i++)
        assert_int_equal(levels[i].is_beyond, i == 90 || i == 93);
    assert_near(levels[90].change, 0.1, 0.02);
    assert_near(levels[93].change, -0.1, 0.02);
}

TEST(a_value_that_claims_a_large_error_is_no_outlier)
{
    Level levels[] = {{.value = 0},   {.value = 0.01}, {.value = -0.01},
                      {.value = 0},   {.value = 0.2},  {.value = 0.21, .error = 0.1},
                      {.value = NAN}, {.value = 0.005}};
    outliers_find(levels, COUNT_OF(levels), &(Tolerance){0.01, 0, &(StudentTable){.chance = 1e-3}});
    for (size_t i = 0; i < COUNT_OF(levels); i++)
        assert_int_equal(levels[i].is_beyond, i == 4);
}

RUN_TESTS(CASE(a_healthy_fleet_seldom_raises_an_alarm),
          CASE(a_slow_node_is_found_in_a_fleet_of_any_size),
          CASE(slow_nodes_do_not_hide_each_other),
          CASE(a_rare_kind_of_healthy_card_or_node_does_not_stand_out),
          CASE(noise_does_not_make_a_node_with_a_slow_cpu_stand_out),
          CASE(a_history_has_a_step_only_where_something_changed),
          CASE(a_short_bump_in_a_long_series_is_two_steps),
          CASE(a_value_that_claims_a_large_error_is_no_outlier))
