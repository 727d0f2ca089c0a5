/* One line of a results CSV, and the rows and environment of a whole run. */
#pragma once

#include "model/environment.h"
#include "model/metric.h"

enum { RESULTS_FORMAT = 1 };

/* 34 rounds give 100 samples. The default sweeps gate upgrades, so they get a smaller error. */
enum { DEFAULT_ROUNDS = 34, DEFAULT_SWEEP_ROUNDS = 48, ROUND_LIMIT = 1000 };

typedef enum {
    FLAG_PARTIAL = 1 << 0,
    FLAG_THROTTLED = 1 << 1,
    FLAG_SHARED_GPU = 1 << 2,
    FLAG_PREDICTED = 1 << 3,
    FLAGS_DISTURBED = FLAG_THROTTLED | FLAG_SHARED_GPU
} Flag;

enum { FLAG_COUNT = 4 };
extern const char *const flag_names[FLAG_COUNT];

/* Any other status is the name of a CUDA error. */
#define STATUS_OK "ok"
#define STATUS_UNSUPPORTED "unsupported"
#define STATUS_TIMEOUT "timeout"
#define STATUS_CRASHED "crashed"
#define STATUS_WRONG_RESULT "wrong-result"

/* What the kernel really got. VALUE_UNSET where it is not known. */
typedef struct {
    int regs;
    int static_smem;
    int local_bytes;
} Resources;

/* Every text is interned. */
typedef struct {
    Point point;
    const char *metric_name;
    const char *unit;
    const char *status;
    const char *detail;
    const char *limiter;
    const char *gpu;
    const char *cuda;
    const char *driver;
    double value;          /* NAN unless ok */
    double standard_error; /* NAN unless an ok time */
    Resources resources;
    int rounds;
    int samples;
    Metric metric;
    Better better;
    unsigned flags;
    bool ok;
    bool is_time;
} Row;

typedef ARRAY(const Row *) RowList;

typedef struct {
    const char *name; /* the path it was read from */
    ARRAY(Row) rows;
    Index index;
    Environment environment;
} Results;

/* It crashed, hung or gave a wrong result, as opposed to being refused. */
bool row_is_broken(const Row *row);
/* The cudaError_t that its detail names, or "". */
const char *row_error_name(const Row *row);
/* Half the width of a time's 95% interval; 0 for an exact value. */
double row_reach(const Row *row);
/* The part of a time's variance that more rounds would not shrink. */
double row_drift_variance(const Row *row);

const char *flags_text(unsigned flags);

/* Speeds up adding or finding a row with this key a little later, in results too large to cache. */
void results_fetch_ahead(const Results *results, const Row *row);
/* False if a row with the same key is there already. */
bool results_add(Results *results, const Row *row);
const Row *results_find(const Results *results, const Point *point, const char *metric_name);
const Row *results_find_metric(const Results *results, const Point *point, Metric metric);
bool results_are_partial(const Results *results);
void results_free(Results *results);
/* Frees the array too. */
void results_free_all(Results *runs, size_t count);
