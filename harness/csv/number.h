/* Reads numbers as any locale writes them, and refuses to guess. */
#pragma once

#include <stdbool.h>

typedef enum { NUMBER_READ, NUMBER_INVALID, NUMBER_AMBIGUOUS } NumberStatus;

/* What a file has shown of its decimal mark: '.', ',' or 0 while nothing has. */
typedef char DecimalMark;

/* "1,234" is a whole number if `whole` says it must be one, and otherwise goes by `*mark`, which
 * numbers that can be read one way only will set. */
NumberStatus number_parse(const char *text, bool whole, DecimalMark *mark, double *value);

/* Reads up to nine digits and nothing else. Half of all cells are such, and reading them as
 * doubles would take a sixth of the time of a large file. */
static inline bool number_parse_count(const char *text, int *value)
{
    int count = 0;
    int length = 0;
    for (; length < 9 && text[length] >= '0' && text[length] <= '9'; length++)
        count = 10 * count + (text[length] - '0');
    if (!length || text[length])
        return false;
    *value = count;
    return true;
}
