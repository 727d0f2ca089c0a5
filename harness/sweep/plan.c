#include "sweep/plan.h"

#include "base/files.h"
#include "bench/benchmark.h"
#include "sweep/points.h"

static Source built_in(const Toolkit *toolkit, const char *name)
{
    return (Source){.path = intern_format("%s/kernels/%s", toolkit->folder, name)};
}

static Source source_of(const Request *request, const Toolkit *toolkit, const Point *point)
{
    EACH (file, &request->files)
        if (path_name(*file) == point->kernel)
            return (Source){*file, &request->nvcc_flags};
    return built_in(toolkit,
                    benchmark_kernel(benchmark_named(point->benchmark), point->kernel)->source);
}

static bool builds_point(const ModuleBuild *module, const Point *point)
{
    const int cap = point->axis[AXIS_MAXRREGCOUNT];
    return module->cap == (cap > 0 ? cap : 0) &&
           module->rdc == (point->axis[AXIS_RDC] != CHOICE_NO);
}

static size_t place_module(Plan *plan, Source source, const Point *point)
{
    EACH (module, &plan->modules)
        if (module->source.path == source.path && builds_point(module, point))
            return (size_t)(module - plan->modules.items);
    const int cap = point->axis[AXIS_MAXRREGCOUNT];
    PUSH(&plan->modules, (ModuleBuild){.source = source,
                                       .cap = cap > 0 ? cap : 0,
                                       .rdc = point->axis[AXIS_RDC] != CHOICE_NO});
    return plan->modules.count - 1;
}

static size_t place_kernel(Plan *plan, const Request *request, const Toolkit *toolkit,
                           const Point *point)
{
    EACH (kernel, &plan->kernels)
        if (kernel->benchmark == point->benchmark && kernel->name == point->kernel &&
            builds_point(&plan->modules.items[kernel->module], point))
            return (size_t)(kernel - plan->kernels.items);
    const size_t module = place_module(plan, source_of(request, toolkit, point), point);
    PUSH(&plan->kernels, (PlannedKernel){point->benchmark, point->kernel, module});
    return plan->kernels.count - 1;
}

bool plan_make(Plan *plan, const Request *request, const Toolkit *toolkit,
               const DeviceLimits *limits, Error *error)
{
    *plan = (Plan){0};
    if (!points_for_request(request, limits, &plan->points, &plan->rounds, error))
        return false;
    PUSH(&plan->modules, (ModuleBuild){.source = built_in(toolkit, "services.cu")});
    plan->details = allocate(plan->points.list.count, sizeof *plan->details);
    for (size_t i = 0; i < plan->points.list.count; i++) {
        const Point *point = &plan->points.list.items[i];
        const Benchmark *benchmark = benchmark_named(point->benchmark);
        const Kernel *kernel = benchmark_kernel(benchmark, point->kernel);
        PlannedPoint *detail = &plan->details[i];
        detail->metrics = benchmark->metrics(point);
        detail->timed = metric_is_time(detail->metrics.at[0]);
        detail->alone = kernel && kernel->alone;
        if (!point_impossible(point))
            detail->kernel = place_kernel(plan, request, toolkit, point);
    }
    return true;
}

bool plan_compile(Plan *plan, Toolkit *toolkit, const DeviceLimits *limits, Error *error)
{
    return modules_build(toolkit, limits_architecture(limits), plan->modules.items,
                         plan->modules.count, error);
}

const char *plan_obstacle(const Plan *plan, size_t point)
{
    const char *impossible = point_impossible(&plan->points.list.items[point]);
    if (impossible)
        return impossible;
    const ModuleBuild *module =
        &plan->modules.items[plan->kernels.items[plan->details[point].kernel].module];
    return module->path ? NULL : intern_format("it does not compile so: %s", module->failure);
}

uint64_t plan_fingerprint(const Plan *plan)
{
    uint64_t hash = hash_number(job_protocol(), (uint64_t)plan->rounds);
    EACH (point, &plan->points.list)
        hash = hash_bytes(hash_text(hash_text(hash, point->benchmark), point->kernel), point->axis,
                          sizeof point->axis);
    EACH (module, &plan->modules)
        hash = hash_text(hash, module->path ? path_name(module->path) : "");
    return hash;
}

void plan_print(const Plan *plan, FILE *stream)
{
    for (size_t b = 0; b < BENCHMARK_COUNT; b++) {
        const char *name = intern(benchmarks[b]->name);
        size_t points = 0;
        bool timed = false;
        for (size_t i = 0; i < plan->points.list.count; i++) {
            if (plan->points.list.items[i].benchmark == name) {
                points++;
                timed = plan->details[i].timed;
            }
        }
        const size_t rounds = timed ? (size_t)plan->rounds : 1;
        if (points)
            fprintf(stream, "%-10s %6zu point%s, %zu round%s\n", name, points, plural(points),
                    rounds, plural(rounds));
    }
    fprintf(stream, "%-10s %6zu point%s, %zu kernel modules\n", "total", plan->points.list.count,
            plural(plan->points.list.count), plan->modules.count);
}

void plan_free(Plan *plan)
{
    points_free(&plan->points);
    free(plan->details);
    free(plan->kernels.items);
    free(plan->modules.items);
}
