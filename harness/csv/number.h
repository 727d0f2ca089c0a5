/* Reads numbers as any locale writes them, and refuses to guess. */
#pragma once

#include <stdbool.h>

typedef enum { NUMBER_READ, NUMBER_INVALID, NUMBER_AMBIGUOUS } NumberStatus;

/* What a file has shown of its decimal mark: '.', ',' or 0 while nothing has. */
typedef char DecimalMark;

/* "1,234" is a whole number if `whole` says it must be one, and otherwise goes by `*mark`, which
 * numbers that can be read one way only will set. */
NumberStatus number_parse(const char *text, bool whole, DecimalMark *mark, double *value);
