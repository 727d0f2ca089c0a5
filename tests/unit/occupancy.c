#include "csv/reader.h"
#include "csv/table.h"
#include "occupancy/advice.h"
#include "occupancy/architectures.h"
#include "tests/support/unit.h"

static DeviceLimits limits_of(const char *name)
{
    DeviceLimits limits = {0};
    Error error;
    assert_true(architecture_limits(name, &limits, &error));
    return limits;
}

static int cell(const Table *table, size_t place)
{
    return (int)strtol(table->cells.items[place], NULL, 10);
}

TEST(predictions_are_the_recorded_residency)
{
    enum { CARVEOUT, REGS, BLOCK, DYN_SMEM, API, HOST, TAIL };
    const DeviceLimits limits = limits_of("sm_90");
    Contents contents;
    Table table;
    Error error;
    assert_true(file_read("tests/data/h100-residency.csv", &contents, &error));
    assert_true(table_open(&table, "", &contents, "carveout", "regs", &error));
    int checked = 0;
    while (table_next(&table, &error) == RECORD_READ) {
        if (!text_is(table.cells.items[CARVEOUT], "default"))
            continue;
        Launch launch = {.block = cell(&table, BLOCK),
                         .regs = cell(&table, REGS),
                         .dyn_smem = cell(&table, DYN_SMEM),
                         .carveout = -1,
                         .opt_in = true};
        assert_int_equal(predict(&limits, &launch).blocks, cell(&table, HOST));
        launch.from_device = true;
        assert_int_equal(predict(&limits, &launch).blocks, cell(&table, TAIL));
        assert_int_equal(predict(&limits, &launch).api_blocks, cell(&table, API));
        checked++;
    }
    assert_true(checked > 400);
    table_close(&table);
    free(contents.bytes);
}

TEST(predictions_are_the_counts_of_a_real_run)
{
    const DeviceLimits limits = limits_of("sm_90");
    Results results;
    Error error;
    assert_true(results_read("tests/data/format-1/h100-cuda13.0/occupancy.csv", &results, &error));
    int checked = 0;
    EACH (row, &results.rows) {
        const int *value = row->point.axis;
        if (row->metric != METRIC_BLOCKS_PER_SM || value[AXIS_CARVEOUT] != VALUE_KEYWORD)
            continue;
        const Launch launch = {.block = value[AXIS_BLOCK],
                               .regs = row->resources.regs,
                               .dyn_smem = value[AXIS_DYN_SMEM],
                               .carveout = -1,
                               .opt_in = true,
                               .from_device = value[AXIS_LAUNCHER] == LAUNCHER_DEVICE};
        assert_int_equal(predict(&limits, &launch).blocks, row->ok ? (int)row->value : 0);
        checked++;
    }
    assert_true(checked > 2000);
    results_free(&results);
}

TEST(every_failure_has_a_cause_and_every_step_is_one)
{
    static const char *const names[] = {"50", "53", "61", "70", "75", "80", "86", "89", "90"};
    for (int trial = 0; trial < 400; trial++) {
        const DeviceLimits limits = limits_of(names[random_below(COUNT_OF(names))]);
        Launch launch = {.block = 1 + (int)random_below(1100),
                         .regs = 1 + (int)random_below(random_below(2) ? 64 : 255),
                         .static_smem = (int)random_below(random_below(4) ? 100 : 52000),
                         .dyn_smem = (int)random_below(random_below(2) ? 20000 : 240000),
                         .carveout = -1,
                         .opt_in = random_below(2),
                         .barriers = (int)random_below(17),
                         .specific_target = random_below(2),
                         .from_device = random_below(2)};
        const Prediction prediction = predict(&limits, &launch);
        assert_int_equal(prediction.blocks == 0, *advise_refusal(&limits, &launch) != '\0');
        assert_true(prediction.blocks <= prediction.api_blocks);
        assert_true(*prediction.limiter);
        const Step edge = advise_step(&limits, &launch, KNOB_DYN_SMEM, STEP_DOWN);
        Launch beside = launch;
        beside.dyn_smem = edge.value - ORDER(edge.distance, 0);
        assert_true(!edge.exists || predict(&limits, &beside).blocks >= prediction.blocks);
        const Step step = advise_step(&limits, &launch, KNOB_REGS, STEP_UP);
        launch.regs = step.exists ? step.value : launch.regs;
        assert_int_equal(predict(&limits, &launch).blocks > prediction.blocks, step.exists);
    }
}

TEST(a_block_may_not_pass_the_kernels_bound)
{
    const DeviceLimits limits = limits_of("sm_90");
    Launch launch = {.block = 128, .regs = 8, .carveout = -1, .max_threads = 128};
    assert_int_equal(predict(&limits, &launch).blocks, 16);
    launch.block++;
    assert_int_equal(predict(&limits, &launch).blocks, 0);
    assert_non_null(strstr(advise_refusal(&limits, &launch), "allow 128 threads, not 129"));
}

RUN_TESTS(CASE(a_block_may_not_pass_the_kernels_bound),
          CASE(predictions_are_the_recorded_residency),
          CASE(predictions_are_the_counts_of_a_real_run),
          CASE(every_failure_has_a_cause_and_every_step_is_one))
