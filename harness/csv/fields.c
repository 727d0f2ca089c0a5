#include "csv/fields.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <strings.h>

static bool find_own_axes(Fields *fields)
{
    EACH (header, &fields->table.cells) {
        const char *name = NULL;
        const AxisOrigin origin = axis_origin_of(*header, &name);
        Error cause;
        if (origin && !axis_own(origin, name, &(Axis){0}, &cause))
            return table_fail(&fields->table, fields->error, "column %.80s: %s", *header,
                              cause.message);
    }
    return true;
}

bool fields_place(Fields *fields)
{
    Table *table = &fields->table;
    table_take_as_header(table);
    if (!find_own_axes(fields))
        return false;
    fields->missing = COLUMN_LIMIT;
    fields->needed_width = 0;
    for (Column column = 0; column < column_of_axis(axis_count); column++) {
        const char *name = column_name(column);
        const int place = fields->place[column] = table_column(table, name);
        const int since = column_needed_since(column);
        if (place < 0 && since == 1)
            return table_fail(table, fields->error, "the column \"%s\" is missing", name);
        if (place < 0 && since &&
            (fields->missing == COLUMN_LIMIT || since < column_needed_since(fields->missing)))
            fields->missing = column;
        for (size_t i = (size_t)place + 1; place >= 0 && i < table->width; i++)
            if (strcasecmp(table->cells.items[i], name) == 0)
                return table_fail(table, fields->error, "there are two columns \"%s\"", name);
        if (place >= (int)fields->needed_width)
            fields->needed_width = (size_t)place + 1;
    }
    return true;
}

const char *field_text(Fields *fields, Column column)
{
    const char *text = field(fields, column);
    if (!fields->above[column] || !text_is(fields->above[column], text))
        fields->above[column] = intern(text);
    return fields->above[column];
}

const char *field_word(Fields *fields, Column column)
{
    for (char *c = field(fields, column); *c; c++)
        if (*c >= 'A' && *c <= 'Z')
            *c = (char)(*c - 'A' + 'a');
    return field_text(fields, column);
}

bool field_fail(Fields *fields, Column column, const char *expected)
{
    return table_fail(&fields->table, fields->error, "column %s has \"%.60s\", which is not %s",
                      column_name(column), field(fields, column), expected);
}

/* A later row may have a number that can be read one way only. Reading cuts lines up, so this looks
 * at a copy of the rest. */
static void look_ahead_for_mark(Fields *fields)
{
    static const Column telling[] = {COLUMN_STDERR, COLUMN_VALUE, COLUMN_DRIFT};
    char *rest = allocated(strdup(fields->table.at));
    Fields ahead = *fields;
    ahead.table = (Table){
        .name = "", .at = rest, .end = rest + strlen(rest), .delimiter = fields->table.delimiter};
    Error ignored;
    while (!fields->mark && table_next(&ahead.table, &ignored) == RECORD_READ)
        for (size_t i = 0; i < COUNT_OF(telling); i++)
            number_parse(field(&ahead, telling[i]), false, &fields->mark, &(double){0});
    table_close(&ahead.table);
    free(rest);
}

bool field_number(Fields *fields, Column column, bool whole, double *value)
{
    NumberStatus status = number_parse(field(fields, column), whole, &fields->mark, value);
    if (status == NUMBER_AMBIGUOUS) {
        number_parse(field(fields, COLUMN_VALUE), false, &fields->mark, &(double){0});
        look_ahead_for_mark(fields);
        status = number_parse(field(fields, column), whole, &fields->mark, value);
    }
    switch (status) {
    case NUMBER_READ:
        return *value >= 0 || field_fail(fields, column, "zero or more");
    case NUMBER_AMBIGUOUS:
        return table_fail(&fields->table, fields->error,
                          "column %s has \"%s\", where the mark could be decimal or for thousands. "
                          "Save the file with commas between cells and a decimal point.",
                          column_name(column), field(fields, column));
    default:
        return field_fail(fields, column, whole ? "a whole number" : "a number");
    }
}

bool field_int(Fields *fields, Column column, int *value)
{
    const char *text = field(fields, column);
    *value = VALUE_UNSET;
    if (!*text || text_to_int(text, 0, INT_MAX, value))
        return true;
    double number = 0;
    if (!field_number(fields, column, true, &number))
        return false;
    if (number > INT_MAX)
        return field_fail(fields, column, "a number that fits this column");
    *value = (int)number;
    return true;
}

bool field_fraction(Fields *fields, Column column, float *value)
{
    double number = NAN;
    const bool ok = !*field(fields, column) || field_number(fields, column, false, &number);
    *value = (float)number;
    return ok;
}

/* A spreadsheet may have given a number its own marks. It may also have left it as text, so this
 * cell does not tell what the file's decimal mark is. */
static bool own_axis_field(Fields *fields, Axis axis, const char *text, int *value)
{
    double number = 0;
    DecimalMark mark = fields->mark;
    const NumberStatus status = number_parse(text, false, &mark, &number);
    if (status == NUMBER_AMBIGUOUS && !field_number(fields, column_of_axis(axis), false, &number))
        return false;
    const bool has_foreign_marks =
        text[strspn(text, "0123456789.eE+-")] || (mark != '.' && strchr(text, '.'));
    if (status != NUMBER_INVALID && has_foreign_marks)
        text = intern_format("%.15g", number);
    Error cause;
    return axis_own_value(axis, text, value, &cause) ||
           table_fail(&fields->table, fields->error, "column %s: %s", axes[axis].column,
                      cause.message);
}

bool field_axis(Fields *fields, Axis axis, int *value)
{
    const Column column = column_of_axis(axis);
    const char *text = field(fields, column);
    if (!*text)
        return true;
    if (axes[axis].origin)
        return own_axis_field(fields, axis, text, value);
    if (!axes[axis].words && isdigit((unsigned char)*text))
        return field_int(fields, column, value);
    if (!fields->above[column] || !text_is(fields->above[column], text)) {
        if (!axis_parse_word(axis, text, &fields->word_above[axis]))
            return field_fail(fields, column, intern_format("one of %s", axis_domain(axis)));
        fields->above[column] = text;
    }
    *value = fields->word_above[axis];
    return true;
}
