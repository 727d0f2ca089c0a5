#include "csv/number.h"

#include "base/text.h"

#include <math.h>

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Digits with at most one point, and few enough for one exact division: nearly every cell. */
static bool parse_plain(const char *text, double *value, size_t *decimals)
{
    static const double powers[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8};
    unsigned long long digits = 0;
    const char *point = NULL;
    const char *at = text;
    for (; is_digit(*at) || (*at == '.' && !point); at++) {
        if (*at == '.')
            point = at;
        else
            digits = 10 * digits + (unsigned)(*at - '0');
    }
    *decimals = point ? (size_t)(at - point - 1) : 0;
    if (*at || !is_digit(*text) || at - text > 15 || *decimals >= COUNT_OF(powers))
        return false;
    *value = *decimals ? (double)digits / powers[*decimals] : (double)digits;
    return true;
}

/* The length of a thousands separator other than a point or comma: an apostrophe or a space. */
static size_t spacer_length(const char *text)
{
    static const char *const spacers[] = {" ", "'", "\xc2\xa0", "\xe2\x80\xaf", "\xe2\x80\x99"};
    for (size_t i = 0; i < COUNT_OF(spacers); i++)
        if (text_starts(text, spacers[i]))
            return strlen(spacers[i]);
    return 0;
}

static bool is_group(const char *text)
{
    return strspn(text, "0123456789") == 3;
}

static bool parse_with_mark(const char *text, char mark, double *value)
{
    char plain[64];
    size_t length = 0;
    size_t run = 0;
    bool in_fraction = false;
    for (const char *at = text; *at;) {
        const size_t separator = *at == (mark == '.' ? ',' : '.') ? 1 : spacer_length(at);
        if (separator) {
            at += separator;
            if (in_fraction || run < 1 || run > 3 || *text == '0' || !is_group(at))
                return false;
            run = 0;
            continue;
        }
        if (length == sizeof plain - 1 || !(is_digit(*at) || *at == mark || strchr("eE+-", *at)))
            return false;
        in_fraction |= *at == mark;
        run += is_digit(*at);
        plain[length++] = (char)(*at == mark ? '.' : *at);
        at++;
    }
    plain[length] = '\0';
    char *end = NULL;
    *value = strtod(plain, &end);
    return length && !*end && isfinite(*value);
}

NumberStatus number_parse(const char *text, bool whole, DecimalMark *mark, double *value)
{
    size_t decimals = 0;
    if (parse_plain(text, value, &decimals) && decimals != 3) {
        if (!decimals)
            return NUMBER_READ;
        *mark = '.';
        return whole && *value != floor(*value) ? NUMBER_INVALID : NUMBER_READ;
    }
    double by_point = 0;
    double by_comma = 0;
    const bool point =
        parse_with_mark(text, '.', &by_point) && (!whole || by_point == floor(by_point));
    const bool comma =
        parse_with_mark(text, ',', &by_comma) && (!whole || by_comma == floor(by_comma));
    if (!point && !comma)
        return NUMBER_INVALID;
    if (point != comma)
        *mark = point ? '.' : ',';
    else if (by_point != by_comma && !*mark)
        return NUMBER_AMBIGUOUS;
    *value = point && (!comma || *mark == '.') ? by_point : by_comma;
    return NUMBER_READ;
}
