#pragma once

#include <errno.h>
#include <stdbool.h>

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

/* As diff(1) has them. */
typedef enum { EXIT_FINE = 0, EXIT_FINDING = 1, EXIT_TROUBLE = 2 } ExitStatus;

typedef struct {
    char message[2048];
} Error;

void error_set(Error *error, int system_error, const char *format, ...) PRINTF_LIKE(3, 4);

static inline bool error_result(void)
{
    return false;
}

/* Both are false, so that a function can end with `return fail(...)`. */
#define fail(error, ...) (error_set(error, 0, __VA_ARGS__), error_result())
#define fail_errno(error, ...) (error_set(error, errno, __VA_ARGS__), error_result())

/* One line on stderr, after the program's name. */
void notice(const char *format, ...) PRINTF_LIKE(1, 2);

ExitStatus trouble(const Error *error);
