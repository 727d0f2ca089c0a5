#include "fleet/families.h"

#include <math.h>

#include "compare/groups.h"
#include "stats/summary.h"

/* A slower launch hardly shows in such a time, so it must not share a median with bare launches. */
static bool does_work(const Point *point)
{
    return kernel_is_file(point->kernel) || point->axis[AXIS_ELEMENTS] != VALUE_UNSET ||
           point->axis[AXIS_WORK] > 0;
}

static Family family_of(const Row *row)
{
    const Point *point = &row->point;
    const bool is_chained = point_launches(point) > 1;
    return (Family){.example = row,
                    .label = point_path_label(point),
                    .subject =
                        text_join(point->benchmark, " ", does_work(point) ? point->kernel : ""),
                    .is_chained = is_chained,
                    .kind = row->timer == TIMED_BY_CPU ? TIMES_ON_CPU
                            : is_chained               ? TIMES_CHAINED
                                                       : TIMES_SINGLE};
}

const char *family_topic(const Family *family)
{
    return intern_format("%s of %s%s", family->example->metric_name, family->subject,
                         family->is_chained                   ? ", many launches"
                         : does_work(&family->example->point) ? ""
                                                              : ", one launch");
}

const char *family_text(const Family *family)
{
    return *family->label ? intern_format("%s (%s)", family_topic(family), family->label)
                          : family_topic(family);
}

static GroupKey key_of(const Family *family)
{
    return (GroupKey){family_topic(family),
                      intern_format("%d %d", family->kind, family->example->method),
                      point_path(&family->example->point)};
}

static bool find_usual(Series *series, const SurveyedList *runs, size_t fewest, double *room)
{
    size_t count = 0;
    EACH (run, runs) {
        const Cell cell = surveyed_cell(*run, series->entry);
        if (cell.variant == series->variant)
            room[count++] = cell.log_time;
    }
    series->usual = median(room, count);
    return count >= fewest;
}

/* A run that has only a few of the rows is judged by those. Its error is that of one row, since
 * most of it may be common to them all. */
static Level level_of(const Surveyed *run, const Family *family, double *room)
{
    size_t count = 0;
    double errors = 0;
    EACH (series, &family->rows) {
        const Cell cell = surveyed_cell(run, series->entry);
        if (cell.variant != series->variant)
            continue;
        room[count++] = cell.log_time - series->usual;
        errors += cell.error;
    }
    return count ? (Level){.value = median(room, count), .error = errors / (double)count}
                 : (Level){.value = NAN};
}

static void measure(Family *family, const SurveyedList *runs)
{
    double *room = allocate(family->rows.count, sizeof *room);
    family->levels = allocate(runs->count, sizeof *family->levels);
    for (size_t run = 0; run < runs->count; run++)
        family->levels[run] = level_of(runs->items[run], family, room);
    /* A rate does not tell how long a step takes, so it counts as the shortest. */
    EACH (series, &family->rows)
        room[series - family->rows.items] =
            series->row->is_time ? exp(series->usual) / point_launches(&series->row->point) : 0;
    family->step_us = median(room, family->rows.count);
    free(room);
}

Families families_of(const Survey *survey, const SurveyedList *runs, size_t fewest)
{
    Families families = {0};
    Groups groups = {0};
    double *room = allocate(runs->count, sizeof *room);
    for (size_t entry = 0; entry < survey->entries.count; entry++) {
        const Entry *its = &survey->entries.items[entry];
        for (uint32_t variant = 0; !its->is_left_out && variant < its->variant_count; variant++) {
            Series series = {.row = &its->variants[variant], entry, variant + 1};
            if (!row_is_clean_time(series.row) || !find_usual(&series, runs, fewest, room))
                continue;
            const Family family = family_of(series.row);
            const size_t number = group_number(&groups, key_of(&family));
            if (number >= families.count)
                PUSH(&families, family);
            PUSH(&families.items[number].rows, series);
        }
    }
    EACH (family, &families)
        measure(family, runs);
    free(room);
    groups_free(&groups);
    return families;
}

Family family_of_one(const Series *series, const SurveyedList *runs)
{
    Family family = family_of(series->row);
    family.label = point_text(&series->row->point);
    PUSH(&family.rows, *series);
    measure(&family, runs);
    return family;
}

double families_offset(const Families *families, size_t run, Timer timer)
{
    ARRAY(double) offsets = {0};
    EACH (family, families)
        if (family->example->timer == timer && !isnan(family_offset(family, run)))
            PUSH(&offsets, family_offset(family, run));
    const double offset = median(offsets.items, offsets.count);
    free(offsets.items);
    return offset;
}

void family_free(Family *family)
{
    free(family->rows.items);
    free(family->levels);
}

void families_free(Families *families)
{
    EACH (family, families)
        family_free(family);
    free(families->items);
}
