#include "model/point.h"

uint64_t point_hash(const Point *point)
{
    const uint64_t names = hash_number((uintptr_t)point->benchmark, (uintptr_t)point->kernel);
    return hash_bytes(names, point->axis, sizeof point->axis);
}

bool point_equal(const Point *a, const Point *b)
{
    return a->benchmark == b->benchmark && a->kernel == b->kernel &&
           memcmp(a->axis, b->axis, sizeof a->axis) == 0;
}

int point_order(const Point *a, const Point *b)
{
    if (a->benchmark != b->benchmark)
        return strcmp(a->benchmark, b->benchmark);
    if (a->kernel != b->kernel)
        return strcmp(a->kernel, b->kernel);
    EACH_AXIS (axis)
        if (a->axis[axis] != b->axis[axis])
            return axis_value_order(a->axis[axis], b->axis[axis]);
    return 0;
}

const Path *point_path(const Point *point)
{
    return path_find(point->axis[AXIS_LAUNCHER], point->axis[AXIS_STREAM]);
}

const char *point_path_label(const Point *point)
{
    const Path *path = point_path(point);
    NumberText unused;
    return path ? path->label
                : text_join(axis_text(AXIS_LAUNCHER, point->axis[AXIS_LAUNCHER], unused), ", ",
                            axis_text(AXIS_STREAM, point->axis[AXIS_STREAM], unused));
}

const char *point_impossible(const Point *point)
{
    if (!point_path(point))
        return "this launcher has no such stream";
    if (point->axis[AXIS_LAUNCHER] == LAUNCHER_DEVICE && point->axis[AXIS_RDC] == CHOICE_NO)
        return "a device launch needs -rdc";
    return NULL;
}

bool point_axis_is_plain(const Point *point, Axis axis)
{
    const int value = point->axis[axis];
    if (value == VALUE_UNSET)
        return true;
    switch (axis) {
    case AXIS_GRID:
    case AXIS_DEPTH:
    case AXIS_CHILDREN:
        return value == 1;
    case AXIS_DYN_SMEM:
        return value == 0;
    case AXIS_PARENT:
        return value == PARENT_THREAD;
    case AXIS_RDC:
        return value == CHOICE_YES;
    case AXIS_OPT_IN:
        return value == CHOICE_AUTO;
    default:
        return value == VALUE_KEYWORD;
    }
}

const char *point_settings(const Point *point, unsigned skipped_axes)
{
    char settings[512] = "";
    for (Axis axis = AXIS_GRID; axis < AXIS_COUNT; axis++) {
        NumberText text;
        if (!(skipped_axes >> axis & 1) && !point_axis_is_plain(point, axis))
            TEXT_ADD(settings, "%s%s %s", *settings ? ", " : "", axes[axis].column,
                     axis_text(axis, point->axis[axis], text));
    }
    return intern(settings);
}

const char *point_text(const Point *point)
{
    return text_join(point_path_label(point), ", ", point_settings(point, 0));
}

bool kernel_is_file(const char *kernel)
{
    return text_ends(kernel, ".cu");
}

typedef struct {
    const PointSet *set;
    const Point *point;
} WantedPoint;

static bool is_wanted(const void *wanted, size_t position)
{
    const WantedPoint *search = wanted;
    return point_equal(&search->set->list.items[position], search->point);
}

void points_add(PointSet *set, const Point *point)
{
    const uint64_t hash = point_hash(point);
    if (index_find(&set->index, hash, is_wanted, &(WantedPoint){set, point}) != INDEX_MISSING)
        return;
    index_add(&set->index, hash, set->list.count);
    PUSH(&set->list, *point);
}

void points_free(PointSet *set)
{
    free(set->list.items);
    index_free(&set->index);
    *set = (PointSet){0};
}
