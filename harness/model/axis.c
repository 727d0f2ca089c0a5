#include "model/axis.h"

#include <ctype.h>
#include <limits.h>
#include <strings.h>

static const char *const launchers[] = {"host",         "device",       "round-trip",  "host-graph",
                                        "device-graph", "programmatic", "cooperative", NULL};
static const char *const streams[] = {"null-stream", "named", "fire-and-forget", "tail", NULL};
static const char *const parents[] = {"thread", "warp", "blocks", NULL};
static const char *const no_yes[] = {"no", "yes", NULL};
static const char *const no_yes_auto[] = {"no", "yes", "auto", NULL};

const char *const parent_labels[] = {"one thread", "one warp", "many blocks"};

const AxisInfo axes[AXIS_COUNT] = {
    [AXIS_LAUNCHER] = {"launcher", "launcher", "launcher", .words = launchers},
    [AXIS_STREAM] = {"stream", "stream", "stream", .words = streams},
    [AXIS_GRID] = {"grid", "grid", "grid size", "blocks", NULL, "fill", 1, INT_MAX},
    [AXIS_BLOCK] = {"block", "block", "block size", "threads", NULL, NULL, 1, 65536},
    [AXIS_DYN_SMEM] = {"dyn_smem", "dyn-smem", "dynamic shared memory", "bytes", NULL, NULL, 0,
                       1 << 24},
    [AXIS_MAXRREGCOUNT] = {"maxrregcount", "maxrregcount", "register cap", "registers per thread",
                           NULL, "none", 24, 255},
    [AXIS_DEPTH] = {"depth", "depth", "depth", "launches in a chain", NULL, NULL, 1, 100000},
    [AXIS_CHILDREN] = {"children", "children", "fan-out", "children", NULL, NULL, 1, 100000},
    [AXIS_PARENT] = {"parent", "parent", "who launches", .words = parents},
    [AXIS_RDC] = {"rdc", "rdc", "built with -rdc", .words = no_yes},
    [AXIS_OPT_IN] = {"opt_in", "opt-in", "opt-in above 48 KiB", .words = no_yes_auto},
    [AXIS_CARVEOUT] = {"carveout", "carveout", "preferred carveout", "percent", NULL, "default", 0,
                       100},
    [AXIS_ARG_BYTES] = {"arg_bytes", "arg-bytes", "argument size", "bytes", NULL, NULL, 0, 4096},
    [AXIS_PENDING_LIMIT] = {"pending_limit", "pending-limit", "pending-launch limit", "launches",
                            NULL, "default", 1, 1 << 20},
    [AXIS_ELEMENTS] = {"elements", "elements", "problem size", "elements", NULL, "default", 1,
                       INT_MAX},
};

bool axis_parse_word(Axis axis, const char *text, int *value)
{
    const AxisInfo *info = &axes[axis];
    if (axis == AXIS_STREAM && strcasecmp(text, "null") == 0)
        text = streams[STREAM_NULL];
    for (int i = 0; info->words && info->words[i]; i++) {
        if (strcasecmp(text, info->words[i]) == 0) {
            *value = i;
            return true;
        }
    }
    if (!info->keyword || strcasecmp(text, info->keyword) != 0)
        return false;
    *value = VALUE_KEYWORD;
    return true;
}

const char *axis_domain(Axis axis)
{
    const AxisInfo *info = &axes[axis];
    if (!info->words)
        return text_join(intern_format("%d to %d", info->least, info->most), ", or ",
                         info->keyword ? info->keyword : "");
    const char *list = "";
    for (const char *const *word = info->words; *word; word++)
        list = text_join(list, ", ", *word);
    return list;
}

static bool parse_number(const char *text, int maximum, long long *number)
{
    char *end = NULL;
    if (maximum && strncasecmp(text, "max", 3) == 0) {
        const char *offset = text + 3;
        const long long change = strtoll(offset, &end, 10);
        if (llabs(change / 2) > INT_MAX)
            return false;
        *number = maximum + change;
        return !*end && (!*offset || *offset == '+' || *offset == '-');
    }
    *number = strtoll(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *number > INT_MAX)
        return false;
    const char *const multiples = "KM";
    const char *multiple = *end ? strchr(multiples, toupper((unsigned char)*end)) : NULL;
    if (multiple) {
        *number <<= 10 * (multiple - multiples + 1);
        end++;
    }
    return !*end;
}

static bool parse_item(Axis axis, const char *item, int maximum, ValueList *values, Error *error)
{
    const AxisInfo *info = &axes[axis];
    int word = 0;
    if (axis_parse_word(axis, axis == AXIS_MAXRREGCOUNT && text_is(item, "0") ? "none" : item,
                        &word)) {
        PUSH(values, word);
        return true;
    }
    char copy[64];
    TEXT_SET(copy, "%s", item);
    char *rest = copy;
    const char *first_text = strsep(&rest, ":");
    const char *last_text = rest ? strsep(&rest, ":") : first_text;
    long long first = 0;
    long long last = 0;
    long long step = 1;
    if (info->words || strlen(item) >= sizeof copy || !parse_number(first_text, maximum, &first) ||
        !parse_number(last_text, maximum, &last) || (rest && !parse_number(rest, 0, &step)) ||
        first < info->least || last > info->most)
        return fail(error, "--%s: cannot use \"%s\". It takes %s%s.", info->option, item,
                    axis_domain(axis), info->words ? "" : ", as a list or FIRST:LAST[:STEP]");
    if (last < first || step < 1)
        return fail(error, "--%s: the range %s must run upwards, in steps of 1 or more",
                    info->option, item);
    if ((size_t)((last - first) / step) + values->count >= AXIS_VALUE_LIMIT)
        return fail(error, "--%s: more than the limit of %d values; use a larger step",
                    info->option, AXIS_VALUE_LIMIT);
    for (long long value = first; value <= last; value += step)
        PUSH(values, (int)value);
    /* A sweep "to the maximum" must reach it, whatever the step. */
    if (strcasecmp(last_text, "max") == 0 && (last - first) % step)
        PUSH(values, (int)last);
    return true;
}

bool axis_parse_list(Axis axis, const char *text, int maximum, ValueList *values, Error *error)
{
    char *copy = allocated(strdup(text));
    bool ok = true;
    for (char *rest = copy; ok && rest;)
        ok = parse_item(axis, text_trim(strsep(&rest, ",")), maximum, values, error);
    free(copy);
    return ok;
}

const char *axis_text(Axis axis, int value, NumberText buffer)
{
    if (value == VALUE_UNSET)
        return "";
    if (value == VALUE_KEYWORD)
        return axes[axis].keyword;
    if (axes[axis].words)
        return axes[axis].words[value];
    return text_of_fixed((unsigned)value, 0, buffer);
}

int axis_value_order(int a, int b)
{
    return a == VALUE_KEYWORD || b == VALUE_KEYWORD ? ORDER(a == VALUE_KEYWORD, b == VALUE_KEYWORD)
                                                    : ORDER(a, b);
}
