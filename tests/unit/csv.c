#include <limits.h>

#include "csv/number.h"
#include "csv/reader.h"
#include "csv/writer.h"
#include "tests/support/unit.h"

enum { ROWS = 12 };

static const char *random_text(void)
{
    static const char *const pieces[] = {"a", "é", ",",  ";",  "\"", "'", "=",
                                         "-", "@", "\t", "\n", " ",  "|"};
    char text[64] = "";
    for (size_t length = random_below(6); length; length--)
        TEXT_ADD(text, "%s", pieces[random_below(COUNT_OF(pieces))]);
    return intern(text_trim(text));
}

static Axis own_axis(AxisOrigin origin, const char *name)
{
    Axis axis = 0;
    assert_true(axis_own(origin, name, &axis, &(Error){0}));
    return axis;
}

/* Or none, as for a kernel that does not use the name. */
static int random_own_value(Axis axis, const char *const *texts, size_t count)
{
    int value = VALUE_UNSET;
    const size_t pick = random_below(count + 1);
    assert_true(pick == count || axis_own_value(axis, texts[pick], &value, &(Error){0}));
    return value;
}

static Contents write_random_rows(Row rows[ROWS])
{
    static const char *const types[] = {"unsigned char", "cuda::std::complex<float>", "-1", "1.5f"};
    static const char *const scales[] = {"0.125", "-3", "1e-07", "1.234", "1234"};
    const Axis type = own_axis(ORIGIN_DEFINE, "Type");
    const Axis scale = own_axis(ORIGIN_PARAM, "scale");
    Contents contents = {0};
    CsvWriter writer = {.stream = open_memstream(&contents.bytes, &contents.size)};
    csv_header(&writer);
    for (int i = 0; i < ROWS; i++) {
        const double value = (double)random_below(100000000);
        rows[i] = i % 2 ? example_row(METRIC_EVENT_TIME, i, value / 1e4, 0.0123)
                        : example_row(METRIC_MAX_DEPTH, i, value, NAN);
        rows[i].point.kernel = random_text();
        rows[i].point.axis[AXIS_MAXRREGCOUNT] = random_below(2) ? VALUE_KEYWORD : 24 + i;
        rows[i].point.axis[AXIS_CACHE] = random_below(2) ? CACHE_WARM : CACHE_COLD;
        rows[i].point.axis[AXIS_WORK] = (int)random_below(1000);
        rows[i].point.axis[type] = random_own_value(type, types, COUNT_OF(types));
        rows[i].point.axis[scale] = random_own_value(scale, scales, COUNT_OF(scales));
        rows[i].dropped = (int)random_below(5);
        rows[i].method = METHOD_0_2 + (int)random_below(2);
        rows[i].resources.block = 1 + (int)random_below(1024);
        rows[i].detail = random_text();
        rows[i].flags = (unsigned)random_below(1 << FLAG_COUNT);
        csv_row(&writer, &rows[i]);
    }
    fclose(writer.stream);
    return contents;
}

static void assert_rows_are_among(const Results *results, const Row rows[ROWS])
{
    EACH (row, &results->rows) {
        const Row *written = &rows[row->point.axis[AXIS_GRID]];
        assert_true(point_equal(&row->point, &written->point));
        assert_true(row->value == written->value);
        assert_string_equal(row->detail, written->detail);
        assert_int_equal(row->flags, written->flags);
        assert_int_equal(row->dropped, written->dropped);
        assert_int_equal(row->method, written->method);
        assert_int_equal(row->timer, written->timer);
        assert_memory_equal(&row->resources, &written->resources, sizeof row->resources);
    }
}

TEST(what_is_written_is_read_back)
{
    for (int trial = 0; trial < 300; trial++) {
        Row rows[ROWS];
        Contents contents = write_random_rows(rows);
        Results results = {0};
        Error error;
        assert_true(results_parse("x", &contents, &results, &error));
        assert_int_equal(results.rows.count, ROWS);
        assert_rows_are_among(&results, rows);
        results_free(&results);
        free(contents.bytes);
    }
}

TEST(a_file_cut_inside_a_line_is_refused)
{
    for (int trial = 0; trial < 1000; trial++) {
        Row rows[ROWS];
        Contents contents = write_random_rows(rows);
        contents.size = 1 + random_below(contents.size - 1);
        const bool at_line_end =
            contents.bytes[contents.size] == '\n' || contents.bytes[contents.size - 1] == '\n';
        contents.bytes[contents.size] = '\0';
        Results results = {0};
        Error error;
        if (results_parse("x", &contents, &results, &error))
            assert_true(at_line_end);
        else
            assert_true(text_starts(error.message, "x:"));
        assert_rows_are_among(&results, rows);
        results_free(&results);
        free(contents.bytes);
    }
}

TEST(damage_gives_sound_rows_or_a_message)
{
    for (int trial = 0; trial < 2000; trial++) {
        Row rows[ROWS];
        Contents contents = write_random_rows(rows);
        contents.bytes[random_below(contents.size)] = ",;\"\n.-9e \xff"[random_below(10)];
        Results results = {0};
        Error error;
        assert_true(results_parse("x", &contents, &results, &error) ||
                    text_starts(error.message, "x:"));
        EACH (row, &results.rows)
            assert_true(row->ok ? row->value >= 0 && isfinite(row->value) : isnan(row->value));
        results_free(&results);
        free(contents.bytes);
    }
}

static double number(const char *text, bool whole, DecimalMark mark)
{
    double value = NAN;
    return number_parse(text, whole, &mark, &value) == NUMBER_READ ? value : NAN;
}

TEST(only_plain_counts_are_read_the_quick_way)
{
    static const char *const plain[] = {"0", "007", "232448", "999999999"};
    static const char *const others[] = {"",    "-1",  "1,024", "1 024",
                                         "2.0", "1e3", "32K",   "2147483648"};
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(plain); i++) {
        assert_true(text_to_int(plain[i], 0, INT_MAX, &count));
        assert_near(count, number(plain[i], true, 0), 0);
    }
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_false(text_to_int(others[i], 0, INT_MAX, &count));
}

TEST(numbers_are_read_in_any_locale_but_never_guessed)
{
    assert_near(number("18,25", false, 0), 18.25, 0);
    assert_near(number("1.234,5", false, 0), 1234.5, 0);
    assert_near(number("1 234.5", false, 0), 1234.5, 0);
    assert_near(number("1,23E-04", false, 0), 0.000123, 1e-12);
    assert_near(number("232.448", true, 0), 232448, 0);
    assert_near(number("1,234", false, ','), 1.234, 0);
    assert_near(number("1,234", false, '.'), 1234, 0);
    static const char *const refused[] = {"1,234", "",      "nan",   "inf",
                                          "0x10",  "1e999", "1.2.3", "12 us"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_true(isnan(number(refused[i], false, 0)));
}

RUN_TESTS(CASE(what_is_written_is_read_back), CASE(a_file_cut_inside_a_line_is_refused),
          CASE(damage_gives_sound_rows_or_a_message),
          CASE(only_plain_counts_are_read_the_quick_way),
          CASE(numbers_are_read_in_any_locale_but_never_guessed))
