#include "tests/support/unit.h"

static const char *parsed(Axis axis, const char *list, int maximum)
{
    ValueList values = {0};
    Error error;
    const char *text = axis_parse_list(axis, list, maximum, &values, &error) ? "" : NULL;
    EACH (value, &values) {
        NumberText buffer;
        text = text ? text_join(text, " ", axis_text(axis, *value, buffer)) : NULL;
    }
    free(values.items);
    return text;
}

TEST(lists_and_ranges_mix)
{
    assert_string_equal(parsed(AXIS_BLOCK, "1, 32:128:48,max", 1024), "1 32 80 128 1024");
    assert_string_equal(parsed(AXIS_STREAM, "NULL,tail", 0), "null-stream tail");
    assert_string_equal(parsed(AXIS_MAXRREGCOUNT, "0,24,none", 255), "none 24 none");
}

TEST(a_range_to_the_maximum_reaches_it)
{
    assert_string_equal(parsed(AXIS_DYN_SMEM, "0:max:4K,max+1", 9000), "0 4096 8192 9000 9001");
}

TEST(nonsense_is_refused)
{
    static const char *const lists[] = {"",
                                        "1,",
                                        "-1",
                                        "1.5",
                                        "4KB",
                                        "1:2:0",
                                        "1:2:3:4",
                                        "max",
                                        "maxx",
                                        "99999999999999999999",
                                        "2147483647M",
                                        "1:2000000000"};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        assert_null(parsed(AXIS_GRID, lists[i], 0));
}

TEST(any_text_gives_values_in_range_or_an_error)
{
    static const char *const pieces[] = {"1",   "0", "64", "K",          ":", ",",
                                         "max", "+", "-",  "9999999999", " "};
    for (int trial = 0; trial < 5000; trial++) {
        char list[128] = "";
        for (size_t length = 1 + random_below(6); length; length--)
            TEXT_ADD(list, "%s", pieces[random_below(COUNT_OF(pieces))]);
        ValueList values = {0};
        Error error = {""};
        const bool ok = axis_parse_list(AXIS_BLOCK, list, 1024, &values, &error);
        assert_true(ok ? values.count > 0 : text_starts(error.message, "--block"));
        EACH (value, &values)
            assert_between(*value, 1, axes[AXIS_BLOCK].most);
        free(values.items);
    }
}

RUN_TESTS(CASE(lists_and_ranges_mix), CASE(a_range_to_the_maximum_reaches_it),
          CASE(nonsense_is_refused), CASE(any_text_gives_values_in_range_or_an_error))
