/* An option is one table entry, which gives its parsing and its help. */
#pragma once

#include "base/text.h"

/* Exactly one of the pointers is set. */
typedef struct {
    const char *name;
    const char *argument; /* its name in the help; NULL for a flag */
    const char *help;
    bool *flag;
    const char **text;
    const char **joined; /* a comma-separated list, which a repeat extends */
    TextList *list;
    int *number;
    int least;
    int most;
} Option;

typedef struct {
    const struct CliCommand *command;
    const Option *options;
    size_t count;
} Syntax;

/* For --help it prints the help and ends the program. */
bool options_parse(const Syntax *syntax, const TextList *words, TextList *operands, Error *error);

/* The place of `text` among `names`, for an option that takes one of them. */
bool option_choice(const char *option, const char *text, const char *const *names, size_t count,
                   size_t *choice, Error *error);
