/* Turns the records of a table into rows. */
#include "csv/columns.h"
#include "csv/number.h"
#include "csv/reader.h"
#include "csv/table.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <strings.h>

typedef struct {
    Table table;
    Error *error;
    int place[COLUMN_COUNT];
    size_t needed_width;
    DecimalMark mark;
    /* Most cells repeat the one above, and comparing costs less than a look-up. */
    const char *above[COLUMN_COUNT];
    Row previous;
} Reader;

static char *cell(const Reader *reader, Column column)
{
    static char empty[] = "";
    const int place = reader->place[column];
    return place >= 0 && (size_t)place < reader->table.cells.count
               ? reader->table.cells.items[place]
               : empty;
}

static const char *text_cell(Reader *reader, Column column)
{
    const char *text = cell(reader, column);
    if (!reader->above[column] || !text_is(reader->above[column], text))
        reader->above[column] = intern(text);
    return reader->above[column];
}

/* For the columns that hold our own lower-case words. */
static const char *word_cell(Reader *reader, Column column)
{
    for (char *c = cell(reader, column); *c; c++)
        if (*c >= 'A' && *c <= 'Z')
            *c = (char)(*c - 'A' + 'a');
    return text_cell(reader, column);
}

static bool bad_cell(Reader *reader, Column column, const char *expected)
{
    return table_fail(&reader->table, reader->error, "column %s has \"%.60s\", which is not %s",
                      column_name(column), cell(reader, column), expected);
}

static bool number_cell(Reader *reader, Column column, bool whole, double *value)
{
    switch (number_parse(cell(reader, column), whole, &reader->mark, value)) {
    case NUMBER_READ:
        return *value >= 0 || bad_cell(reader, column, "zero or more");
    case NUMBER_AMBIGUOUS:
        return table_fail(&reader->table, reader->error,
                          "column %s has \"%s\", where the mark could be decimal or for thousands. "
                          "Save the file with commas between cells and a decimal point.",
                          column_name(column), cell(reader, column));
    default:
        return bad_cell(reader, column, whole ? "a whole number" : "a number");
    }
}

static bool int_cell(Reader *reader, Column column, int *value)
{
    double number = VALUE_UNSET;
    if (*cell(reader, column) && !number_cell(reader, column, true, &number))
        return false;
    if (number > INT_MAX)
        return bad_cell(reader, column, "a number that fits this column");
    *value = (int)number;
    return true;
}

static bool axis_cell(Reader *reader, Axis axis, int *value)
{
    const Column column = (Column)(COLUMN_FIRST_AXIS + (int)axis);
    const char *text = cell(reader, column);
    if (!*text || (!axes[axis].words && isdigit((unsigned char)*text)))
        return int_cell(reader, column, value);
    const char *above = reader->above[column];
    if (above && text_is(above, text) && reader->previous.point.axis[axis] != VALUE_UNSET &&
        (axes[axis].words || reader->previous.point.axis[axis] == VALUE_KEYWORD)) {
        *value = reader->previous.point.axis[axis];
        return true;
    }
    reader->above[column] = text;
    return axis_parse_word(axis, text, value) ||
           bad_cell(reader, column, intern_format("one of %s", axis_domain(axis)));
}

static bool read_key(Reader *reader, Row *row)
{
    row->point.benchmark = word_cell(reader, COLUMN_BENCHMARK);
    row->point.kernel = text_cell(reader, COLUMN_KERNEL);
    row->metric_name = word_cell(reader, COLUMN_METRIC);

    row->metric = row->metric_name == reader->previous.metric_name ? reader->previous.metric
                                                                   : metric_named(row->metric_name);
    EACH_AXIS (axis)
        if (!axis_cell(reader, axis, &row->point.axis[axis]))
            return false;
    return true;
}

static bool read_flags(Reader *reader, Row *row)
{
    const char *const separators = " ,;|";
    for (const char *at = cell(reader, COLUMN_FLAGS); *at; at += strspn(at, separators)) {
        const size_t length = strcspn(at, separators);
        unsigned flag = 0;
        while (flag < FLAG_COUNT && (strlen(flag_names[flag]) != length ||
                                     strncasecmp(at, flag_names[flag], length) != 0))
            flag++;
        if (flag == FLAG_COUNT)
            return bad_cell(reader, COLUMN_FLAGS, "a list of known flags");
        row->flags |= 1U << flag;
        at += length;
    }
    return true;
}

static bool read_value(Reader *reader, Row *row)
{
    row->unit = word_cell(reader, COLUMN_UNIT);
    row->is_time = text_is(row->unit, TIME_UNIT);
    if (row->metric != METRIC_NONE && !text_is(row->unit, metrics[row->metric].unit))
        return bad_cell(reader, COLUMN_UNIT, metrics[row->metric].unit);
    const char *better = word_cell(reader, COLUMN_BETTER);
    while (row->better < BETTER_COUNT && !text_is(better, better_names[row->better]))
        row->better++;
    if (row->better == BETTER_COUNT)
        return bad_cell(reader, COLUMN_BETTER, "lower, higher, equal or none");

    const bool is_cuda_error = text_starts(cell(reader, COLUMN_STATUS), "cudaError");
    row->status = (is_cuda_error ? text_cell : word_cell)(reader, COLUMN_STATUS);
    row->ok = text_is(row->status, STATUS_OK);
    if (!row->ok && !row_is_broken(row) && !text_is(row->status, STATUS_UNSUPPORTED) &&
        !is_cuda_error)
        return bad_cell(reader, COLUMN_STATUS, "a status");
    row->value = row->standard_error = NAN;
    if (!row->ok)
        return true;
    if (!row->is_time)
        return number_cell(reader, COLUMN_VALUE, true, &row->value);
    /* The error goes first: it nearly always starts with 0, which shows the decimal mark. */
    if (!number_cell(reader, COLUMN_STDERR, false, &row->standard_error) ||
        !number_cell(reader, COLUMN_VALUE, false, &row->value))
        return false;
    if (row->standard_error == 0)
        return bad_cell(reader, COLUMN_STDERR, "above 0. Was the file saved with fewer decimals?");
    return row->rounds > 0 || bad_cell(reader, COLUMN_ROUNDS, "a count of rounds");
}

/* A spreadsheet turns 13.0 into 13 or 13,0. */
static const char *cuda_cell(Reader *reader)
{
    char *comma = strchr(cell(reader, COLUMN_CUDA), ',');
    if (comma)
        *comma = '.';
    const char *version = text_cell(reader, COLUMN_CUDA);
    return *version && !strchr(version, '.') ? intern_format("%s.0", version) : version;
}

static bool check_shape(Reader *reader)
{
    const Table *table = &reader->table;
    const size_t count = table->cells.count;
    if (count < reader->needed_width || (!table->ended_line && count < table->width))
        return table_fail(table, reader->error, "the line has %zu of %zu cells: it is truncated",
                          count, table->width);
    for (size_t i = table->width; i < count; i++)
        if (*table->cells.items[i])
            return table_fail(table, reader->error, "the line has %zu cells and the header %zu",
                              count, table->width);
    if (!*cell(reader, COLUMN_BENCHMARK) || !*cell(reader, COLUMN_METRIC))
        return table_fail(table, reader->error,
                          "the line names no benchmark or metric. Remove totals and notes.");
    int format = 0;
    if (!int_cell(reader, COLUMN_FORMAT, &format))
        return false;
    if (format < 1)
        return bad_cell(reader, COLUMN_FORMAT, "a format number. Is the file truncated?");
    return format <= RESULTS_FORMAT ||
           table_fail(
               table, reader->error,
               "format %d is newer than this launchbench, which reads format %d. Upgrade it.",
               format, RESULTS_FORMAT);
}

static bool read_row(Reader *reader, Results *results)
{
    /* Files joined with cat repeat the header. */
    if (strcasecmp(cell(reader, COLUMN_METRIC), column_name(COLUMN_METRIC)) == 0)
        return true;
    Row row = {0};
    if (!check_shape(reader) || !read_key(reader, &row))
        return false;
    results_fetch_ahead(results, &row);
    if (!int_cell(reader, COLUMN_ROUNDS, &row.rounds) ||
        !int_cell(reader, COLUMN_SAMPLES, &row.samples) || !read_value(reader, &row) ||
        !read_flags(reader, &row) || !int_cell(reader, COLUMN_REGS, &row.resources.regs) ||
        !int_cell(reader, COLUMN_STATIC_SMEM, &row.resources.static_smem) ||
        !int_cell(reader, COLUMN_LOCAL_BYTES, &row.resources.local_bytes))
        return false;
    row.detail = text_cell(reader, COLUMN_DETAIL);
    row.limiter = text_cell(reader, COLUMN_LIMITER);
    row.gpu = text_cell(reader, COLUMN_GPU);
    row.cuda = cuda_cell(reader);
    row.driver = text_cell(reader, COLUMN_DRIVER);
    reader->previous = row;
    if (results->rows.count == ROW_LIMIT)
        return table_fail(&reader->table, reader->error, "more than the limit of %d rows",
                          ROW_LIMIT);
    return results_add(results, &row) ||
           table_fail(&reader->table, reader->error,
                      "duplicate key: an earlier row also has %s of %s %s (%s)", row.metric_name,
                      row.point.benchmark, row.point.kernel, point_text(&row.point));
}

/* No verdict depends on these. */
static bool is_optional(Column column)
{
    return column == COLUMN_SAMPLES || column == COLUMN_DETAIL || column == COLUMN_LIMITER ||
           column == COLUMN_GPU || column == COLUMN_CUDA || column == COLUMN_DRIVER;
}

static bool place_columns(Reader *reader)
{
    Table *table = &reader->table;
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        const char *name = column_name(column);
        const int place = reader->place[column] = table_column(table, name);
        if (place < 0 && !is_optional(column))
            return table_fail(table, reader->error, "the column \"%s\" is missing", name);
        for (size_t i = (size_t)place + 1; place >= 0 && i < table->width; i++)
            if (text_is(table->cells.items[i], name))
                return table_fail(table, reader->error, "there are two columns \"%s\"", name);
        if (place >= (int)reader->needed_width)
            reader->needed_width = (size_t)place + 1;
    }
    return true;
}

bool results_parse(const char *name, Contents *contents, Results *results, Error *error)
{
    Reader reader = {.error = error};
    bool ok = table_open(&reader.table, name, contents, column_name(COLUMN_BENCHMARK),
                         column_name(COLUMN_METRIC), error) &&
              place_columns(&reader);
    reader.mark = reader.table.delimiter == ',' ? '.' : 0;
    for (RecordStatus status; ok && (status = table_next(&reader.table, error)) != RECORD_END;)
        ok = status == RECORD_READ && read_row(&reader, results);
    table_close(&reader.table);
    return ok;
}
