#include "cli/options.h"

#include "cli/commands.h"

#include <getopt.h>

enum { FIRST_OPTION = 256 };

static void print_help(const Syntax *syntax)
{
    printf("Usage: launchbench %s %s\n%s.\n\n", syntax->command->name, syntax->command->operands,
           syntax->command->summary);
    for (const Option *option = syntax->options; option < syntax->options + syntax->count; option++)
        printf("  --%-22s %s\n",
               text_join(option->name, " ", option->argument ? option->argument : ""),
               option->help);
}

static bool store(const Option *option, const char *argument, Error *error)
{
    if (option->flag) {
        *option->flag = true;
        return true;
    }
    if (!*argument)
        return fail(error, "--%s needs a value", option->name);
    if (option->text)
        *option->text = intern(argument);
    else if (option->joined)
        *option->joined = text_join(*option->joined ? *option->joined : "", ",", argument);
    else if (option->list)
        PUSH(option->list, intern(argument));
    else if (!text_to_int(argument, option->least, option->most, option->number))
        return fail(error, "--%s takes a whole number from %d to %d, not \"%s\"", option->name,
                    option->least, option->most, argument);
    return true;
}

static bool read_words(const Syntax *syntax, const struct option *known, int count, char **words,
                       TextList *operands, bool *wants_help, Error *error)
{
    optind = 0;
    opterr = 0;
    for (int found; (found = getopt_long(count, words, "-:h", known, NULL)) != -1;) {
        *wants_help = found == 'h';
        if (*wants_help)
            return true;
        if (found == ':')
            return fail(error, "%s needs a value", words[optind - 1]);
        if (found == '?')
            return fail(
                error, "%s has no option %s. See `launchbench %s --help`.", syntax->command->name,
                optopt && optopt < FIRST_OPTION ? intern_format("-%c", optopt) : words[optind - 1],
                syntax->command->name);
        if (found < FIRST_OPTION)
            PUSH(operands, intern(optarg));
        else if (!store(&syntax->options[found - FIRST_OPTION], optarg, error))
            return false;
    }
    for (; optind < count; optind++)
        PUSH(operands, intern(words[optind]));
    return true;
}

bool options_parse(const Syntax *syntax, const TextList *words, TextList *operands, Error *error)
{
    struct option *known = allocate(syntax->count + 2, sizeof *known);
    for (size_t i = 0; i < syntax->count; i++)
        known[i] = (struct option){syntax->options[i].name,
                                   syntax->options[i].flag ? no_argument : required_argument, NULL,
                                   FIRST_OPTION + (int)i};
    known[syntax->count] = (struct option){"help", no_argument, NULL, 'h'};
    char **line = allocate(words->count + 2, sizeof *line);
    line[0] = (char *)syntax->command->name;
    for (size_t i = 0; i < words->count; i++)
        line[i + 1] = (char *)words->items[i];
    bool wants_help = false;
    const bool ok =
        read_words(syntax, known, (int)words->count + 1, line, operands, &wants_help, error);
    free(line);
    free(known);
    if (wants_help) {
        print_help(syntax);
        exit(EXIT_FINE);
    }
    return ok;
}

bool option_choice(const char *option, const char *text, const char *const *names, size_t count,
                   size_t *choice, Error *error)
{
    const char *listed = "";
    for (*choice = 0; *choice < count; ++*choice) {
        if (text_is(text, names[*choice]))
            return true;
        listed = text_join(listed, ", ", names[*choice]);
    }
    return fail(error, "--%s takes one of %s, not \"%s\"", option, listed, text);
}
