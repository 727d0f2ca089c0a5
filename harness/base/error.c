#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_set(Error *error, int system_error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    if (system_error) {
        const size_t used = strlen(error->message);
        snprintf(error->message + used, sizeof error->message - used, ": %s",
                 strerror(system_error));
    }
}

void notice(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("launchbench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

ExitStatus trouble(const Error *error)
{
    notice("%s", error->message);
    return EXIT_TROUBLE;
}
