#include "compare/comparison_output.h"
#include "compare/obstacles.h"
#include "tests/support/unit.h"

static Comparison compared(Side sides[2])
{
    Comparison comparison;
    Error error;
    assert_true(comparison_make(&comparison, &sides[0], &sides[1], DEFAULT_THRESHOLD, &error));
    return comparison;
}

static void release(Comparison *comparison, Side sides[2])
{
    free(comparison->pairs.items);
    side_free(&sides[0]);
    side_free(&sides[1]);
}

static Pair judged(Row old, Row new)
{
    Side sides[2] = {0};
    results_add(&sides[0].results, &old);
    results_add(&sides[1].results, &new);
    Comparison comparison = compared(sides);
    const Pair pair = comparison.pairs.items[0];
    release(&comparison, sides);
    return pair;
}

static Row time_of(double value, double error)
{
    return example_row(METRIC_EVENT_TIME, 1, value, error);
}

static Verdict verdict_on(Metric metric, double old, double new)
{
    return judged(example_row(metric, 1, old, NAN), example_row(metric, 1, new, NAN)).verdict;
}

TEST(a_change_must_be_both_large_and_certain)
{
    assert_int_equal(judged(time_of(100, 0.3), time_of(105, 0.3)).verdict, VERDICT_SLOWER);
    assert_int_equal(judged(time_of(100, 0.3), time_of(95, 0.3)).verdict, VERDICT_FASTER);
    assert_int_equal(judged(time_of(100, 0.2), time_of(102, 0.2)).verdict, VERDICT_SAME);
    assert_int_equal(judged(time_of(100, 3), time_of(105, 3)).verdict, VERDICT_INCONCLUSIVE);
    assert_int_equal(judged(time_of(100, 3), time_of(100, 3)).verdict, VERDICT_INCONCLUSIVE);
}

TEST(the_rounds_that_are_named_do_settle_it)
{
    const int rounds = judged(time_of(100, 2), time_of(101, 2)).rounds_needed;
    assert_between(rounds, DEFAULT_ROUNDS + 1, ROUND_LIMIT);
    const Row before = time_of(100, 2);
    const double drift = row_drift_variance(&before);
    const double error = sqrt(drift + (4 - drift) * DEFAULT_ROUNDS / rounds);
    Row old = time_of(100, error);
    Row new = time_of(101, error);
    old.rounds = new.rounds = rounds;
    assert_int_equal(judged(old, new).verdict, VERDICT_SAME);
}

TEST(exact_rows_go_by_their_direction)
{
    assert_int_equal(verdict_on(METRIC_BLOCKS_PER_SM, 8, 6), VERDICT_WORSE);
    assert_int_equal(verdict_on(METRIC_BLOCKS_PER_SM, 6, 8), VERDICT_BETTER);
    assert_int_equal(verdict_on(METRIC_ORDERED, 0, 1), VERDICT_WORSE);
    assert_int_equal(verdict_on(METRIC_OVERLAP_SEEN, 1, 0), VERDICT_CHANGED);
    Row failed = time_of(NAN, NAN);
    failed.ok = false;
    failed.status = intern(STATUS_TIMEOUT);
    assert_true(verdict_is_regression(judged(time_of(1, 1), failed).verdict));
    assert_int_equal(judged(failed, time_of(1, 1)).verdict, VERDICT_NEWLY_WORKS);
    failed.flags = FLAG_SHARED_GPU;
    assert_false(verdict_is_regression(judged(time_of(1, 1), failed).verdict));
}

TEST(noise_in_many_rows_raises_no_alarm)
{
    int alarms = 0;
    for (int trial = 0; trial < 100; trial++) {
        Side sides[2] = {0};
        for (int i = 0; i < 1000; i++) {
            const Row row = example_row(METRIC_EVENT_TIME, i / 2, 100 + 2 * random_normal(), 2);
            results_add(&sides[i % 2].results, &row);
        }
        Comparison comparison = compared(sides);
        alarms += comparison.verdicts[VERDICT_SLOWER] + comparison.verdicts[VERDICT_FASTER] > 0;
        release(&comparison, sides);
    }
    assert_between(alarms, 0, 2);
}

TEST(runs_that_scatter_widen_their_side)
{
    Results *runs = allocate(3, sizeof *runs);
    for (int i = 0; i < 3; i++) {
        const Row row = time_of(90 + 10 * i, 0.1);
        runs[i].name = intern_format("run %d", i);
        results_add(&runs[i], &row);
    }
    Side side;
    Error error;
    assert_true(side_pool(&side, runs, 3, &error));
    assert_near(side.results.rows.items[0].value, 100, 1e-9);
    assert_near(side.results.rows.items[0].standard_error, 10 / sqrt(3), 1e-9);
    assert_near(side.pooling[0].freedom, 2, 0.01);
    assert_int_equal(side.results.rows.items[0].rounds, DEFAULT_ROUNDS);
    side_free(&side);
    results_free_all(runs, 3);
}

TEST(the_precision_that_is_named_does_settle_it)
{
    const double precision = judged(time_of(100, 2), time_of(101, 2)).precision_needed;
    const double error = 100 * precision / 2;
    assert_int_equal(judged(time_of(100, error), time_of(101, error)).verdict, VERDICT_SAME);
    assert_int_equal(judged(time_of(100, 1.2 * error), time_of(101, 1.2 * error)).verdict,
                     VERDICT_INCONCLUSIVE);
}

/* How simulated runs of host launches differ, beyond their noise. */
typedef struct {
    bool jumps;      /* a fifth of the runs are 2.5 drifts slower; otherwise speeds are normal */
    double tracking; /* the share of a slow node that the yardstick sees; NAN for no yardstick */
    bool alternating;
    double slowdown; /* of the new side's launch call */
} World;

static double node_state(const World *world)
{
    return world->jumps ? 2.5 * (random_below(5) == 0) : random_normal();
}

static void simulate_run(const World *world, double node, double slowdown, Side *side)
{
    enum { POINTS = 60 };
    static const Metric timed[] = {METRIC_CALL_TIME, METRIC_WALL_TIME, METRIC_START_LATENCY};
    const double noise = 0.027;
    const double yardstick = exp(world->tracking * 0.08 * node + 0.02 * random_normal());
    for (size_t i = 0; i < COUNT_OF(timed); i++) {
        const double of_the_processes = 0.01 * random_normal();
        for (int grid = 0; grid < 2 * POINTS; grid++) {
            Row row = example_row(timed[i], grid, 1, 1);
            row.point.axis[AXIS_LAUNCHER] = LAUNCHER_HOST;
            row.point.axis[AXIS_STREAM] = grid < POINTS ? STREAM_NULL : STREAM_NAMED;
            row.timer = TIMED_BY_CPU;
            const double drift = metric_drift(row.metric, &row.point, row.timer);
            row.value = 4 * exp(drift * node + of_the_processes + noise * random_normal()) *
                        (row.metric == METRIC_CALL_TIME ? 1 + slowdown : 1);
            row.drift = (float)(drift * row.value);
            row.standard_error = hypot(drift, noise) * row.value;
            row.yardstick = (float)yardstick;
            results_add(&side->results, &row);
        }
    }
    side->sittings = world->alternating;
}

/* How many of 200 pairs of runs do not pass. */
static int alarms_in(World world)
{
    int alarms = 0;
    for (int trial = 0; trial < 200; trial++) {
        Side sides[2] = {0};
        const double node = node_state(&world);
        simulate_run(&world, node, 0, &sides[0]);
        simulate_run(&world, world.alternating ? node : node_state(&world), world.slowdown,
                     &sides[1]);
        Comparison comparison = compared(sides);
        alarms += comparison_status(&comparison) != EXIT_FINE;
        release(&comparison, sides);
    }
    return alarms;
}

TEST(a_node_that_drifts_raises_no_alarm_whatever_the_yardstick_sees)
{
    const double trackings[] = {NAN, 0, 0.5, 1};
    for (size_t i = 0; i < 2 * COUNT_OF(trackings); i++) {
        const int alarms = alarms_in((World){.jumps = i % 2, .tracking = trackings[i / 2]});
        assert_between(alarms, 0, 2);
    }
    const int alarms = alarms_in((World){.tracking = 1, .alternating = true});
    assert_between(alarms, 0, 2);
}

TEST(a_slower_driver_shows_through_the_drift)
{
    assert_true(alarms_in((World){.jumps = true, .tracking = NAN, .slowdown = 0.7}) >= 160);
    assert_true(alarms_in((World){.jumps = true, .tracking = 1, .slowdown = 0.7}) >= 190);
    assert_true(alarms_in((World){.tracking = 1, .alternating = true, .slowdown = 0.1}) >= 180);
}

TEST(html_keeps_paths_and_flags_to_itself)
{
    static const char *const keys[] = {"command", "nvcc_flags", "env.CUDA_X", "other"};
    Side sides[2] = {0};
    const Row row = time_of(1, 0.001);
    for (int i = 0; i < 2; i++) {
        results_add(&sides[i].results, &row);
        sides[i].partial = sides[i].results.name = intern_format("/secret/run-%d/", i);
        for (size_t key = 0; key < COUNT_OF(keys); key++)
            environment_set(&sides[i].results.environment, keys[key],
                            intern_format("%ssecret%d", text_is(keys[key], "other") ? "/" : "", i));
    }
    Comparison comparison = compared(sides);
    char *page = NULL;
    size_t size = 0;
    Document document = {.stream = open_memstream(&page, &size), .markup = MARKUP_HTML};
    comparison_write_verdict(&comparison, &document);
    comparison_write_details(&comparison, true, &document);
    fclose(document.stream);
    assert_null(strstr(page, "secret"));
    assert_non_null(strstr(page, "New: run-1<"));
    assert_non_null(strstr(page, "The nvcc flags differ."));
    free(page);
    release(&comparison, sides);
}

RUN_TESTS(CASE(a_change_must_be_both_large_and_certain),
          CASE(the_rounds_that_are_named_do_settle_it), CASE(exact_rows_go_by_their_direction),
          CASE(noise_in_many_rows_raises_no_alarm), CASE(runs_that_scatter_widen_their_side),
          CASE(the_precision_that_is_named_does_settle_it),
          CASE(a_node_that_drifts_raises_no_alarm_whatever_the_yardstick_sees),
          CASE(a_slower_driver_shows_through_the_drift), CASE(html_keeps_paths_and_flags_to_itself))
