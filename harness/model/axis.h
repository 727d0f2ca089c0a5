/* The axes of a sweep. One table drives the options, the help and the CSV's key columns. */
#pragma once

#include "base/text.h"

typedef enum {
    AXIS_LAUNCHER,
    AXIS_STREAM,
    AXIS_GRID,
    AXIS_BLOCK,
    AXIS_DYN_SMEM,
    AXIS_MAXRREGCOUNT,
    AXIS_DEPTH,
    AXIS_CHILDREN,
    AXIS_PARENT,
    AXIS_RDC,
    AXIS_OPT_IN,
    AXIS_CARVEOUT,
    AXIS_ARG_BYTES,
    AXIS_PENDING_LIMIT,
    AXIS_ELEMENTS,
    AXIS_COUNT
} Axis;

#define EACH_AXIS(axis) for (Axis axis = 0; axis < AXIS_COUNT; axis++)

enum {
    VALUE_UNSET = -1,  /* the axis does not apply */
    VALUE_KEYWORD = -2 /* the axis's word for "no number": fill, none or default */
};

typedef enum {
    LAUNCHER_HOST,
    LAUNCHER_DEVICE,
    LAUNCHER_ROUND_TRIP,
    LAUNCHER_HOST_GRAPH,
    LAUNCHER_DEVICE_GRAPH,
    LAUNCHER_PROGRAMMATIC,
    LAUNCHER_COOPERATIVE,
    LAUNCHER_COUNT
} Launcher;

typedef enum { STREAM_NULL, STREAM_NAMED, STREAM_FIRE_AND_FORGET, STREAM_TAIL } Stream;
typedef enum { PARENT_THREAD, PARENT_WARP, PARENT_BLOCKS } Parent;
extern const char *const parent_labels[];
typedef enum { CHOICE_NO, CHOICE_YES, CHOICE_AUTO } Choice;

typedef struct {
    const char *column;
    const char *option;
    const char *label;        /* for sentences and plots */
    const char *unit;         /* NULL for a plain count */
    const char *const *words; /* an axis of names has these, up to a NULL */
    const char *keyword;
    int least;
    int most;
} AxisInfo;

extern const AxisInfo axes[AXIS_COUNT];

typedef ARRAY(int) ValueList;

enum { AXIS_VALUE_LIMIT = 250000 };

/* Reads a name or keyword, in any case. */
bool axis_parse_word(Axis axis, const char *text, int *value);

/* Appends the values of a list such as "0:max:4K,max+1". `maximum` stands for `max`, 0 if the
 * axis has none. */
bool axis_parse_list(Axis axis, const char *text, int maximum, ValueList *values, Error *error);

/* As the CSV has it. A number is written into `buffer`. */

const char *axis_text(Axis axis, int value, NumberText buffer);

/* What the axis takes, in words. */
const char *axis_domain(Axis axis);

/* Sorts a keyword after every number, as `none` is the loosest cap and `fill` the largest grid. */
int axis_value_order(int a, int b);
