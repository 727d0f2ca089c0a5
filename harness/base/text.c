#include "base/text.h"

#include "base/hash.h"

#include <ctype.h>
#include <stdarg.h>

static TextList interned;
static Index interned_index;

static bool is_interned_as(const void *text, size_t position)
{
    return text_is(interned.items[position], text);
}

const char *intern(const char *text)
{
    const uint64_t hash = hash_text(0, text);
    size_t position = index_find(&interned_index, hash, is_interned_as, text);
    if (position == INDEX_MISSING) {
        position = interned.count;
        PUSH(&interned, allocated(strdup(text)));
        index_add(&interned_index, hash, position);
    }
    return interned.items[position];
}

const char *intern_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    const char *lasting = intern(allocated(length < 0 ? NULL : text));
    free(text);
    return lasting;
}

void text_append(char *buffer, size_t size, const char *format, ...)
{
    const size_t used = strlen(buffer);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(buffer + used, size - used, format, arguments);
    va_end(arguments);
}

const char *text_join(const char *first, const char *separator, const char *second)
{
    return intern_format("%s%s%s", first, *first && *second ? separator : "", second);
}

bool text_starts(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends(const char *text, const char *suffix)
{
    const size_t length = strlen(text);
    return length >= strlen(suffix) && text_is(text + length - strlen(suffix), suffix);
}

bool text_listed(const TextList *list, const char *text)
{
    EACH (item, list)
        if (text_is(*item, text))
            return true;
    return false;
}

char *text_trim(char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    size_t length = strlen(text);
    while (length && isspace((unsigned char)text[length - 1]))
        length--;
    text[length] = '\0';
    return text;
}

bool text_to_int(const char *text, int least, int most, int *value)
{
    /* strtol would add a quarter to the time of a large comparison. */
    long long number = 0;
    const char *end = text;
    for (; *end >= '0' && *end <= '9' && number <= most; end++)
        number = 10 * number + (*end - '0');
    if (end == text || *end || number < least || number > most)
        return false;
    *value = (int)number;
    return true;
}

const char *text_of_fixed(unsigned long long scaled, int decimals, NumberText buffer)
{
    char *start = buffer + sizeof(NumberText) - 1;
    *start = '\0';
    for (int place = 0; scaled || place <= decimals; place++, scaled /= 10) {
        if (place && place == decimals)
            *--start = '.';
        *--start = (char)('0' + scaled % 10);
    }
    return start;
}

const char *text_slug(const char *text)
{
    char slug[120] = "";
    for (const char *c = text; *c; c++)
        if (isalnum((unsigned char)*c))
            TEXT_ADD(slug, "%s%c", *slug && !isalnum((unsigned char)c[-1]) ? "-" : "",
                     tolower((unsigned char)*c));
    return intern(slug);
}

const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}
