#include "compare/pairing.h"

#include <math.h>

#include "compare/row_cells.h"

static bool add_pair(Comparison *comparison, const Row *old, const Row *new)
{
    const ComparisonRules *rules = &comparison->rules;
    const Pair pair = {
        old, new,
        NAN, NAN,
        NAN, .verdict = !old ? VERDICT_ONLY_NEW : new ? VERDICT_INCONCLUSIVE : VERDICT_ONLY_OLD};
    RowCells cells;
    if ((rules->filter && !filter_is_empty(rules->filter) &&
         !filter_keeps(rules->filter, row_cells(pair_row(&pair), &cells))) ||
        (rules->common_rows && !(old && new))) {
        comparison->left_out++;
        return false;
    }
    PUSH(&comparison->pairs, pair);
    return true;
}

bool pairing_make(Pairing *pairing, Comparison *comparison, Error *error)
{
    const Results *old = &comparison->old->results;
    const Results *new = &comparison->new->results;
    *pairing = (Pairing){comparison, intern(metrics[METRIC_EVENT_TIME].name),
                         allocate(old->rows.count, sizeof *pairing->places)};
    bool *paired = allocate(new->rows.count, sizeof *paired);
    size_t common = 0;
    size_t kept = 0;
    EACH (row, &old->rows) {
        enum { ROWS_AHEAD = 8 };
        if (old->rows.items + old->rows.count - row > ROWS_AHEAD)
            results_fetch_ahead(new, row + ROWS_AHEAD);
        const Row *twin = results_find(new, &row->point, row->metric_name);
        if (add_pair(comparison, row, twin) && twin) {
            pairing->places[row - old->rows.items] = comparison->pairs.count;
            kept++;
        }
        if (twin) {
            paired[twin - new->rows.items] = true;
            common++;
        }
    }
    for (size_t i = 0; i < new->rows.count; i++)
        if (!paired[i])
            add_pair(comparison, NULL, &new->rows.items[i]);
    free(paired);
    if (!common)
        return fail(error,
                    "%s and %s have no row in common. To measure the same points again: "
                    "launchbench run --like OLD",
                    old->name, new->name);
    return (!comparison->rules.filter || filter_check_use(comparison->rules.filter, error)) &&
           (kept || fail(error, "--only and --ignore leave no result that both sides have"));
}

const Pair *pairing_event_time(const Pairing *pairing, const Pair *pair)
{
    const Results *old = &pairing->comparison->old->results;
    /* As a run writes its files, it is the row before. */
    const size_t likely = (size_t)(pair->old - old->rows.items) - 1;
    const Row *time = results_find_likely(old, &pair->old->point, pairing->event_time, likely);
    const size_t place = time ? pairing->places[time - old->rows.items] : 0;
    return place ? &pairing->comparison->pairs.items[place - 1] : NULL;
}
