#pragma once

#include "base/error.h"
#include "base/memory.h"

#include <stdio.h>
#include <string.h>

typedef ARRAY(const char *) TextList;

/* The one lasting copy of a text: equal texts give equal pointers, and nobody frees them. */
const char *intern(const char *text) __attribute__((returns_nonnull));
const char *intern_format(const char *format, ...) PRINTF_LIKE(1, 2)
    __attribute__((returns_nonnull));

/* Both cut what does not fit the array. */
#define TEXT_SET(array, ...) ((array)[0] = '\0', TEXT_ADD(array, __VA_ARGS__))
#define TEXT_ADD(array, ...) text_append(array, sizeof(array), __VA_ARGS__)
void text_append(char *buffer, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);

/* Two interned texts with the separator between them, unless one is empty. */
const char *text_join(const char *first, const char *separator, const char *second);

static inline bool text_is(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

bool text_starts(const char *text, const char *prefix);
bool text_ends(const char *text, const char *suffix);
bool text_listed(const TextList *list, const char *text);

/* Cuts white space off both ends, in place. */
char *text_trim(char *text);

/* A whole decimal number from `least` to `most`, and nothing else. */
bool text_to_int(const char *text, int least, int most, int *value);

/* Writes `scaled` / 10^decimals at the end of the buffer, and returns its start. printf would take
 * most of the time of writing a large table. */
typedef char NumberText[24];
const char *text_of_fixed(unsigned long long scaled, int decimals, NumberText buffer);

/* Lower-case letters and digits, with a dash for whatever lay between them. Interned. */
const char *text_slug(const char *text);

/* "s" unless the count is one. */
const char *plural(size_t count);
