#include "model/point.h"

#include <math.h>

Point point_blank(const char *benchmark, const char *kernel)
{
    Point point = {.benchmark = intern(benchmark), .kernel = intern(kernel)};
    for (Axis axis = 0; axis < (Axis)AXIS_LIMIT; axis++)
        point.axis[axis] = axis_blank(axis);
    return point;
}

uint64_t point_hash(const Point *point)
{
    const uint64_t names = hash_number((uintptr_t)point->benchmark, (uintptr_t)point->kernel);
    /* One multiplication for two axes: mixing each would take a tenth of a large comparison. */
    uint64_t words[(AXIS_LIMIT + 1) / 2] = {0};
    memcpy(words, point->axis, sizeof point->axis);
    uint64_t folded = 0;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        folded = folded * 0x9e3779b97f4a7c15U + words[i];
    return hash_number(names, folded);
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
            return axis_value_order(axis, a->axis[axis], b->axis[axis]);
    return 0;
}

const LauncherInfo *point_launcher(const Point *point)
{
    static const LauncherInfo none;
    return point->axis[AXIS_LAUNCHER] < 0 ? &none : launcher_table[point->axis[AXIS_LAUNCHER]];
}

const Path *point_path(const Point *point)
{
    return path_find(point->axis[AXIS_LAUNCHER], point->axis[AXIS_STREAM]);
}

double point_launches(const Point *point)
{
    return fmax(point->axis[AXIS_DEPTH], 1) * fmax(point->axis[AXIS_CHILDREN], 1);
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
    if (point_launcher(point)->nests && point->axis[AXIS_RDC] == CHOICE_NO)
        return "a device launch needs -rdc";
    if (point_launcher(point)->nests && point->axis[AXIS_CLUSTER] > 1)
        return "a device launch cannot choose a cluster size";
    return NULL;
}

bool point_axis_is_plain(const Point *point, Axis axis)
{
    return point->axis[axis] == VALUE_UNSET || point->axis[axis] == axes[axis].plain;
}

const char *point_settings(const Point *point, unsigned skipped_axes)
{
    char settings[512] = "";
    for (Axis axis = AXIS_GRID; axis < axis_count; axis++) {
        NumberText text;
        if (!(skipped_axes >> axis & 1) && !point_axis_is_plain(point, axis))
            TEXT_ADD(settings, "%s%s %s", *settings ? ", " : "",
                     axes[axis].origin ? axes[axis].label : axes[axis].column,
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
