#include "csv/columns.h"

const char *column_name(Column column)
{
    static const char *const names[COLUMN_COUNT] = {
        [COLUMN_BENCHMARK] = "benchmark",
        [COLUMN_KERNEL] = "kernel",
        [COLUMN_METRIC] = "metric",
        [COLUMN_UNIT] = "unit",
        [COLUMN_BETTER] = "better",
        [COLUMN_VALUE] = "value",
        [COLUMN_STDERR] = "stderr",
        [COLUMN_ROUNDS] = "rounds",
        [COLUMN_SAMPLES] = "samples",
        [COLUMN_STATUS] = "status",
        [COLUMN_FLAGS] = "flags",
        [COLUMN_DETAIL] = "detail",
        [COLUMN_LIMITER] = "limiter",
        [COLUMN_REGS] = "regs",
        [COLUMN_STATIC_SMEM] = "static_smem",
        [COLUMN_LOCAL_BYTES] = "local_bytes",
        [COLUMN_GPU] = "gpu",
        [COLUMN_CUDA] = "cuda",
        [COLUMN_DRIVER] = "driver",
        [COLUMN_FORMAT] = "format",
    };
    return names[column] ? names[column] : axes[column - COLUMN_FIRST_AXIS].column;
}

bool looks_like_formula(const char *text)
{
    text += strspn(text, "' \t\r\n");
    return *text && strchr("=+-@", *text);
}
