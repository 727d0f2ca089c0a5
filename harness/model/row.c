#include "model/row.h"

#include <math.h>

#include "stats/student.h"

const char *const flag_names[FLAG_COUNT] = {"partial", "throttled", "shared-gpu", "predicted"};

typedef struct {
    const Results *results;
    const Point *point;
    const char *metric_name;
} Key;

static uint64_t key_hash(const Key *key)
{
    return hash_number(point_hash(key->point), (uintptr_t)key->metric_name);
}

static bool has_key(const void *wanted, size_t position)
{
    const Key *key = wanted;
    const Row *row = &key->results->rows.items[position];
    return row->metric_name == key->metric_name && point_equal(&row->point, key->point);
}

double row_drift_variance(const Row *row)
{
    const double drift = fmin(row->drift, row->standard_error);
    return drift * drift;
}

bool row_is_broken(const Row *row)
{
    return text_is(row->status, STATUS_TIMEOUT) || text_is(row->status, STATUS_CRASHED) ||
           text_is(row->status, STATUS_WRONG_RESULT);
}

const char *row_error_name(const Row *row)
{
    const char *name = strstr(row->detail, "cudaError");
    return name ? intern_format("%.*s", (int)strcspn(name, ":,"), name) : "";
}

double row_reach(const Row *row)
{
    return row_is_sampled(row) ? student_95(row->rounds - 1) * row->standard_error : 0;
}

const char *flags_text(unsigned flags)
{
    const char *text = "";
    for (unsigned i = 0; i < FLAG_COUNT; i++)
        if (flags >> i & 1)
            text = text_join(text, " ", flag_names[i]);
    return text;
}

void results_fetch_ahead(const Results *results, const Row *row)
{
    index_fetch_ahead(&results->index, key_hash(&(Key){results, &row->point, row->metric_name}));
}

bool results_add(Results *results, const Row *row)
{
    const Key key = {results, &row->point, row->metric_name};
    const uint64_t hash = key_hash(&key);
    if (index_find(&results->index, hash, has_key, &key) != INDEX_MISSING)
        return false;
    index_add(&results->index, hash, results->rows.count);
    PUSH(&results->rows, *row);
    return true;
}

const Row *results_find(const Results *results, const Point *point, const char *metric_name)
{
    const Key key = {results, point, metric_name};
    const size_t position = index_find(&results->index, key_hash(&key), has_key, &key);
    return position == INDEX_MISSING ? NULL : &results->rows.items[position];
}

const Row *results_find_likely(const Results *results, const Point *point, const char *metric_name,
                               size_t likely)
{
    if (likely < results->rows.count && has_key(&(Key){results, point, metric_name}, likely))
        return &results->rows.items[likely];
    return results_find(results, point, metric_name);
}

const Row *results_find_metric(const Results *results, const Point *point, Metric metric)
{
    return results_find(results, point, intern(metrics[metric].name));
}

bool results_are_partial(const Results *results)
{
    EACH (row, &results->rows)
        if (row->flags & FLAG_PARTIAL)
            return true;
    return text_is(environment_get(&results->environment, "status"), "partial");
}

void results_free(Results *results)
{
    free(results->rows.items);
    free(results->environment.items);
    index_free(&results->index);
    *results = (Results){0};
}

void results_free_all(Results *runs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        results_free(&runs[i]);
    free(runs);
}
