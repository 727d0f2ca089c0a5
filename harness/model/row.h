/* One line of a results CSV, and the rows and environment of a whole run. */
#pragma once

#include "model/environment.h"
#include "model/metric.h"

enum { RESULTS_FORMAT = 2 };

/* Values of different methods cannot be compared. A row's method is raised only when a release
 * moves that row's value, and the changelog then says what to measure again. */
typedef enum {
    METHOD_UNKNOWN, /* a time in a lone file of format 1, which does not say */
    METHOD_0_1,
    METHOD_0_2,
    METHOD_0_3
} Method;

/* 34 rounds give a short point 100 samples. */
enum { DEFAULT_ROUNDS = 34, ROUND_LIMIT = 1000 };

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
    /* The shape that ran, which a stage may choose for itself. */
    int grid; /* blocks */
    int block;
    int dyn_smem;
} Resources;

#define RESOURCES_UNKNOWN \
    ((Resources){VALUE_UNSET, VALUE_UNSET, VALUE_UNSET, VALUE_UNSET, VALUE_UNSET, VALUE_UNSET})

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
    double standard_error; /* NAN unless ok and sampled */
    float drift;           /* the part of that error which more rounds would not shrink */
    float yardstick;       /* the microseconds that a fixed piece of CPU work took in the same
                            * rounds; NAN unless the row holds CPU time and its file says */
    Resources resources;
    int rounds;  /* that the value rests on */
    int dropped; /* further rounds, left out as outliers or as disturbed */
    int samples;
    int method;
    Metric metric;
    Better better;
    Timer timer;
    unsigned flags;
    bool ok;
    bool is_time; /* its unit is TIME_UNIT; a rate is sampled too, but is no time */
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
static inline bool row_is_sampled(const Row *row)
{
    return row->timer != TIMED_NOT;
}
/* Half the width of a sampled value's 95% interval; 0 for an exact value. */
double row_reach(const Row *row);
/* The part of a time's variance that more rounds would not shrink. */
double row_drift_variance(const Row *row);

const char *flags_text(unsigned flags);

/* Speeds up adding or finding a row with this key a little later, in results too large to cache. */
void results_fetch_ahead(const Results *results, const Row *row);
/* False if a row with the same key is there already. */
bool results_add(Results *results, const Row *row);
const Row *results_find(const Results *results, const Point *point, const char *metric_name);
/* Finds the same row, but sooner if it is at the position `likely`, which may be out of range. */
const Row *results_find_likely(const Results *results, const Point *point, const char *metric_name,
                               size_t likely);
const Row *results_find_metric(const Results *results, const Point *point, Metric metric);
bool results_are_partial(const Results *results);
void results_free(Results *results);
/* Frees the array too. */
void results_free_all(Results *runs, size_t count);
