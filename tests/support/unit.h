/* What the unit tests share. */
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include "model/row.h"

/* cmocka has a macro of this name too. */
#undef fail
#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))
#define RUN_TESTS(...)                                    \
    int main(void)                                        \
    {                                                     \
        const struct CMUnitTest tests[] = {__VA_ARGS__};  \
        return cmocka_run_group_tests(tests, NULL, NULL); \
    }
#define CASE cmocka_unit_test
#define assert_between(got, least, most) assert_true((got) >= (least) && (got) <= (most))
#define assert_near(got, wanted, within) assert_true(fabs((double)(got) - (wanted)) <= (within))

/* The same sequence in every run. */
static inline size_t random_below(size_t limit)
{
    static uint64_t calls;
    return hash_number(1, ++calls) % limit;
}

static inline double random_normal(void)
{
    const double steps = 1e9;
    const double radius = sqrt(-2 * log((double)(1 + random_below((size_t)steps)) / steps));
    return radius * cos(2 * M_PI * (double)random_below((size_t)steps) / steps);
}

/* An ok row of a device launch, told from others by its grid. */
static inline Row example_row(Metric metric, int grid, double value, double standard_error)
{
    const char *none = intern("");
    Row row = {.point = point_blank("launch", "leaf"),
               .metric_name = intern(metrics[metric].name),
               .unit = intern(metrics[metric].unit),
               .status = intern(STATUS_OK),
               .detail = none,
               .limiter = none,
               .gpu = none,
               .cuda = none,
               .driver = none,
               .value = value,
               .standard_error = standard_error,
               .yardstick = NAN,
               .resources = {32, 0, 0, VALUE_UNSET, VALUE_UNSET, VALUE_UNSET},
               .method = METHOD_0_2,
               .rounds = DEFAULT_ROUNDS,
               .samples = 100,
               .metric = metric,
               .better = metrics[metric].better,
               .ok = true,
               .is_time = metric_is_time(metric)};
    row.point.axis[AXIS_LAUNCHER] = LAUNCHER_DEVICE;
    row.point.axis[AXIS_STREAM] = STREAM_TAIL;
    row.point.axis[AXIS_GRID] = grid;
    row.timer = metric_timer(metric, &row.point);
    row.drift = (float)(value * metric_drift(metric, &row.point, row.timer));
    return row;
}
