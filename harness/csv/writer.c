#include "csv/writer.h"

#include "base/files.h"
#include "csv/columns.h"

#include <math.h>

enum { TIME_DECIMALS = 4 };

static void start_cell(CsvWriter *writer)
{
    if (writer->in_line)
        putc_unlocked(',', writer->stream);
    writer->in_line = true;
}

void csv_text(CsvWriter *writer, const char *text)
{
    start_cell(writer);
    if (!*text)
        return;
    const bool quoted = strpbrk(text, ",;\"\t\r\n");
    if (quoted)
        putc_unlocked('"', writer->stream);
    if (looks_like_formula(text))
        putc_unlocked('\'', writer->stream);
    for (; *text; text++) {
        if (*text == '"')
            putc_unlocked('"', writer->stream);
        putc_unlocked(*text, writer->stream);
    }
    if (quoted)
        putc_unlocked('"', writer->stream);
}

void csv_texts(CsvWriter *writer, const char *const *texts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        csv_text(writer, texts[i]);
}

void csv_number(CsvWriter *writer, double value, int decimals)
{
    static const double scales[TIME_DECIMALS + 1] = {1, 1e1, 1e2, 1e3, 1e4};
    NumberText text;
    start_cell(writer);
    if (value >= 0 && value < 1e11 && decimals <= TIME_DECIMALS)
        fputs_unlocked(
            text_of_fixed((unsigned long long)llround(value * scales[decimals]), decimals, text),
            writer->stream);
    else if (!isnan(value))
        fprintf(writer->stream, "%.*f", decimals, value);
}

void csv_count(CsvWriter *writer, long long value)
{
    csv_number(writer, value < 0 ? NAN : (double)value, 0);
}

void csv_end_line(CsvWriter *writer)
{
    putc_unlocked('\n', writer->stream);
    writer->in_line = false;
}

void csv_key_names(CsvWriter *writer)
{
    for (Column column = 0; column <= COLUMN_METRIC; column++)
        csv_text(writer, column_name(column));
}

void csv_key(CsvWriter *writer, const Point *point, const char *metric_name)
{
    csv_text(writer, point->benchmark);
    csv_text(writer, point->kernel);
    EACH_AXIS (axis) {
        NumberText text;
        csv_text(writer, axis_text(axis, point->axis[axis], text));
    }
    csv_text(writer, metric_name);
}

void csv_header(CsvWriter *writer)
{
    for (Column column = 0; column < COLUMN_COUNT; column++)
        csv_text(writer, column_name(column));
    csv_end_line(writer);
}

int row_decimals(const Row *row)
{
    return row->is_time ? TIME_DECIMALS : 0;
}

void csv_row(CsvWriter *writer, const Row *row)
{
    const double smallest_error = pow(10, -TIME_DECIMALS);
    csv_key(writer, &row->point, row->metric_name);
    csv_text(writer, row->unit);
    csv_text(writer, better_names[row->better]);
    csv_number(writer, row->value, row_decimals(row));
    csv_number(writer, row->standard_error < smallest_error ? smallest_error : row->standard_error,
               TIME_DECIMALS);
    csv_count(writer, row->rounds);
    csv_count(writer, row->samples);
    const char *const notes[] = {row->status, flags_text(row->flags), row->detail, row->limiter};
    csv_texts(writer, notes, COUNT_OF(notes));
    csv_count(writer, row->resources.regs);
    csv_count(writer, row->resources.static_smem);
    csv_count(writer, row->resources.local_bytes);
    const char *const versions[] = {row->gpu, row->cuda, row->driver};
    csv_texts(writer, versions, COUNT_OF(versions));
    csv_count(writer, RESULTS_FORMAT);
    csv_end_line(writer);
}

bool csv_write_environment(const char *path, const Environment *environment, Error *error)
{
    Draft draft;
    if (!draft_open(&draft, path, error))
        return false;
    CsvWriter writer = {.stream = draft.stream};
    fputs("key,value\n", draft.stream);
    EACH (setting, environment) {
        csv_text(&writer, setting->key);
        csv_text(&writer, setting->value);
        csv_end_line(&writer);
    }
    return draft_commit(&draft, error);
}
