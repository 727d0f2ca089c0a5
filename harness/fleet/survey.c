#include "fleet/survey.h"

#include <math.h>

#include "base/files.h"
#include "compare/groups.h"
#include "compare/pair.h"
#include "compare/row_cells.h"
#include "compare/side.h"
#include "csv/reader.h"
#include "stats/summary.h"

bool outcomes_differ(const Row *a, const Row *b)
{
    return a->status != b->status || (row_is_promised(a) && !rows_differ_in_method(a, b) &&
                                      pair_outcome_changed(&(Pair){.old = a, .new = b}));
}

static bool is_same_variant(const Row *a, const Row *b)
{
    return !outcomes_differ(a, b) && !((a->flags ^ b->flags) & FLAGS_DISTURBED) &&
           !rows_differ_in_method(a, b) && row_is_clean_time(a) == row_is_clean_time(b) &&
           (!a->ok || a->timer == b->timer);
}

static size_t entry_of(Survey *survey, const Row *row, size_t likely)
{
    const Row *key = results_find_likely(&survey->keys, &row->point, row->metric_name, likely);
    if (key)
        return (size_t)(key - survey->keys.rows.items);
    results_add(&survey->keys, row);
    PUSH(&survey->entries, (Entry){0});
    return survey->entries.count - 1;
}

static Cell cell_of(Entry *entry, const Row *row)
{
    size_t variant = 0;
    while (variant < entry->variant_count && !is_same_variant(&entry->variants[variant], row))
        variant++;
    if (variant == entry->variant_count) {
        entry->variants = resize(entry->variants, ++entry->variant_count, sizeof *row);
        entry->variants[variant] = *row;
    }
    Cell cell = {.variant = (uint32_t)variant + 1};
    if (row_is_clean_time(row)) {
        cell.log_time = (float)(row->better == BETTER_HIGHER ? -log(row->value) : log(row->value));
        cell.error = (float)(row->standard_error / row->value);
    }
    return cell;
}

static void take_rows(Survey *survey, const Results *results, Surveyed *run)
{
    ARRAY(double) yardsticks = {0};
    Cell *cells = allocate(survey->entries.count + results->rows.count, sizeof *cells);
    size_t next = 0; /* runs mostly list their rows in one order */
    EACH (row, &results->rows) {
        const size_t entry = entry_of(survey, row, next);
        next = entry + 1;
        cells[entry] = cell_of(&survey->entries.items[entry], row);
        if (row->yardstick > 0)
            PUSH(&yardsticks, row->yardstick);
    }
    run->cell_count = survey->entries.count;
    run->cells = resize(cells, run->cell_count, sizeof *cells);
    run->yardstick = median(yardsticks.items, yardsticks.count);
    free(yardsticks.items);
}

static Surveyed described(const Results *results)
{
    Surveyed run = {
        .name = results->name, .is_partial = results_are_partial(results), .yardstick = NAN};
    EACH (setting, &results->environment)
        PUSH(&run.environment, *setting);
    return run;
}

void survey_add(Survey *survey, const Results *run)
{
    Surveyed surveyed = described(run);
    if (!surveyed.is_partial)
        take_rows(survey, run, &surveyed);
    PUSH(&survey->runs, surveyed);
}

static bool are_distinct(const char *const *names, size_t count, Error *error)
{
    Groups paths = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = group_number(&paths, (GroupKey){.name = path_resolved(names[i])}) == i ||
             fail(error, "%s is named twice", names[i]);
    groups_free(&paths);
    return ok;
}

bool survey_read(Survey *survey, const char *const *names, size_t count, Error *error)
{
    *survey = (Survey){0};
    if (!are_distinct(names, count, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        Results results;
        Error cause;
        if (results_read(names[i], &results, &cause) || results_are_partial(&results)) {
            survey_add(survey, &results);
        } else {
            Surveyed run = described(&results);
            run.unreadable = intern(cause.message);
            PUSH(&survey->runs, run);
        }
        results_free(&results);
    }
    EACH (run, &survey->runs)
        if (!survey->entries.count)
            notice("%s", run->unreadable ? run->unreadable
                                         : intern_format("%s is unfinished", run->name));
    return survey->entries.count || fail(error, "no run is complete and readable");
}

bool survey_choose_rows(Survey *survey, Filter *filter)
{
    const Row *keys = survey->keys.rows.items;
    Entry *entries = survey->entries.items;
    for (size_t i = 0; filter && i < survey->entries.count; i++) {
        /* A row that failed may not say which clock it has. */
        const Row *row = entries[i].variants;
        while (!row->ok && row + 1 < entries[i].variants + entries[i].variant_count)
            row++;
        entries[i].is_left_out = !filter_keeps(filter, row_cells(row, &(RowCells){0}));
    }
    bool has_rows = false;
    for (size_t i = 0; i < survey->entries.count; i++) {
        const Row *time =
            metric_is_derived(keys[i].metric)
                ? results_find_metric(&survey->keys, &keys[i].point, METRIC_EVENT_TIME)
                : NULL;
        entries[i].is_left_out |= time && !entries[time - keys].is_left_out;
        has_rows |= !entries[i].is_left_out;
    }
    return has_rows;
}

void survey_free(Survey *survey)
{
    EACH (entry, &survey->entries)
        free(entry->variants);
    EACH (run, &survey->runs) {
        free(run->environment.items);
        free(run->cells);
    }
    free(survey->entries.items);
    free(survey->runs.items);
    results_free(&survey->keys);
}
