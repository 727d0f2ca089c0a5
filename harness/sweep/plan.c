#include "sweep/plan.h"

#include "base/files.h"
#include "bench/benchmark.h"
#include "sweep/facts.h"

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

/* All but its source. The caller frees the defines. */
static ModuleBuild module_for(const Plan *plan, const Point *point)
{
    const int cap = point->axis[AXIS_MAXRREGCOUNT];
    ModuleBuild module = {.cap = cap > 0 ? cap : 0, .rdc = point->axis[AXIS_RDC] != CHOICE_NO};
    if (module.rdc && plan->forgoes_device_launches)
        PUSH(&module.defines, intern("-DLB_NO_DEVICE_LAUNCHES"));
    if (point_launcher(point)->define)
        PUSH(&module.defines, intern(point_launcher(point)->define));
    if (point->axis[AXIS_ARG_BYTES] > LB_PLAIN_ARGUMENT_BYTES)
        PUSH(&module.defines,
             intern_format("-DLB_LARGE_ARGUMENTS=%d", point->axis[AXIS_ARG_BYTES]));
    EACH_AXIS (axis)
        if (axes[axis].origin == ORIGIN_DEFINE && point->axis[axis] >= 0)
            PUSH(&module.defines,
                 intern_format("-D%s=%s", axes[axis].label, axes[axis].words[point->axis[axis]]));
    return module;
}

static bool build_alike(const ModuleBuild *a, const ModuleBuild *b)
{
    bool alike = a->cap == b->cap && a->rdc == b->rdc && a->defines.count == b->defines.count;
    for (size_t i = 0; alike && i < a->defines.count; i++)
        alike = a->defines.items[i] == b->defines.items[i];
    return alike;
}

/* Takes the wanted module's defines over if it is a new one. */
static size_t place_module(Plan *plan, ModuleBuild *wanted)
{
    EACH (module, &plan->modules)
        if (module->source.path == wanted->source.path && build_alike(module, wanted))
            return (size_t)(module - plan->modules.items);
    PUSH(&plan->modules, *wanted);
    wanted->defines = (TextList){0};
    return plan->modules.count - 1;
}

static size_t place_kernel(Plan *plan, const Request *request, const Toolkit *toolkit,
                           const Point *point)
{
    ModuleBuild wanted = module_for(plan, point);
    size_t place = 0;
    for (; place < plan->kernels.count; place++) {
        const PlannedKernel *kernel = &plan->kernels.items[place];
        if (kernel->benchmark == point->benchmark && kernel->name == point->kernel &&
            build_alike(&plan->modules.items[kernel->module], &wanted))
            break;
    }
    if (place == plan->kernels.count) {
        wanted.source = source_of(request, toolkit, point);
        const size_t module = place_module(plan, &wanted);
        PUSH(&plan->kernels, (PlannedKernel){point->benchmark, point->kernel, module});
    }
    free(wanted.defines.items);
    return place;
}

static const char *point_obstacle(const Plan *plan, const Point *point)
{
    const KernelFacts facts = facts_about(&plan->facts, point->kernel);
    if (facts.nests && point->axis[AXIS_RDC] == CHOICE_NO)
        return "this kernel uses the device runtime, which needs -rdc";
    if (facts.is_host_code && point_launcher(point)->nests)
        return "lb::run() is host code. To launch from the device, define lb::launch() instead";
    if (kernel_is_file(point->kernel) && point_launcher(point)->needs_own_kernel)
        return "this launcher needs a kernel that was written for it. Launch yours from lb::run()";
    const char *impossible = point_impossible(point);
    if (impossible)
        return impossible;
    if (plan->forgoes_device_launches && (facts.nests || point_launcher(point)->nests))
        return "dynamic parallelism does not work here (cudaErrorCdpNotSupported), as under MPS";
    return NULL;
}

static void place_kernels(Plan *plan, const Request *request, const Toolkit *toolkit)
{
    PUSH(&plan->modules, (ModuleBuild){.source = built_in(toolkit, "services.cu")});
    for (size_t i = 0; i < plan->points.list.count; i++) {
        const Point *point = &plan->points.list.items[i];
        plan->details[i].kernel =
            point_obstacle(plan, point) ? 0 : place_kernel(plan, request, toolkit, point);
    }
}

static bool make_with_facts(Plan *plan, const Request *request, const Toolkit *toolkit,
                            const DeviceLimits *limits, Error *error)
{
    /* Several toolkits are measured to be compared, which takes small errors. */
    const bool is_for_comparing = request->toolkits.count > 1;
    plan->aim = (Aim){.rounds = request->rounds,
                      .was_asked = request->rounds || request->precision > 0 || is_for_comparing,
                      .precision = request->precision > 0 ? request->precision : DEFAULT_PRECISION};
    if (!points_for_request(request, &plan->facts, limits, &plan->points, error))
        return false;
    plan->details = allocate(plan->points.list.count, sizeof *plan->details);
    for (size_t i = 0; i < plan->points.list.count; i++) {
        const Point *point = &plan->points.list.items[i];
        const Benchmark *benchmark = benchmark_named(point->benchmark);
        const Kernel *kernel = benchmark_kernel(benchmark, point->kernel);
        PlannedPoint *detail = &plan->details[i];
        detail->metrics = benchmark_metrics(point);
        detail->timed = metric_is_time(detail->metrics.at[0]);
        detail->alone = kernel && kernel->alone;
        detail->has_setup = benchmark->takes_files;
    }
    place_kernels(plan, request, toolkit);
    return true;
}

bool plan_make(Plan *plan, const Request *request, const Toolkit *toolkit,
               const DeviceLimits *limits, Error *error)
{
    *plan = (Plan){.facts = facts_guess(request)};
    return make_with_facts(plan, request, toolkit, limits, error);
}

static void forget_kernels(Plan *plan)
{
    EACH (module, &plan->modules)
        free(module->defines.items);
    plan->kernels.count = plan->modules.count = 0;
}

static void forget_points(Plan *plan)
{
    forget_kernels(plan);
    points_free(&plan->points);
    free(plan->details);
    free(plan->kernels.items);
    free(plan->modules.items);
    *plan = (Plan){.facts = plan->facts};
}

bool plan_build(Plan *plan, const Request *request, Toolkit *toolkit, const DeviceLimits *limits,
                Error *error)
{
    *plan = (Plan){.facts = facts_guess(request)};
    for (bool learnt = true; learnt;) {
        forget_points(plan);
        if (!make_with_facts(plan, request, toolkit, limits, error) ||
            !modules_build(toolkit, limits_architecture(limits), plan->modules.items,
                           plan->modules.count, error) ||
            !facts_learn(&plan->facts, request, plan->modules.items, plan->modules.count, &learnt,
                         error))
            return false;
    }
    return true;
}

bool plan_forgo_device_launches(Plan *plan, const Request *request, Toolkit *toolkit,
                                const DeviceLimits *limits, Error *error)
{
    plan->forgoes_device_launches = true;
    forget_kernels(plan);
    place_kernels(plan, request, toolkit);
    return modules_build(toolkit, limits_architecture(limits), plan->modules.items,
                         plan->modules.count, error);
}

const ModuleBuild *plan_module(const Plan *plan, size_t point)
{
    return &plan->modules.items[plan->kernels.items[plan->details[point].kernel].module];
}

/* No tail launch starts before its parent ends, so all of them are pending at once. */
static bool overflows_from_many_threads(const Point *point)
{
    enum { DEFAULT_PENDING_LIMIT = 2048 };
    const int *value = point->axis;
    const int limit =
        value[AXIS_PENDING_LIMIT] > 0 ? value[AXIS_PENDING_LIMIT] : DEFAULT_PENDING_LIMIT;
    return point_launcher(point)->nests && value[AXIS_STREAM] == STREAM_TAIL &&
           value[AXIS_PARENT] > PARENT_THREAD && value[AXIS_CHILDREN] >= limit;
}

const char *plan_obstacle(const Plan *plan, size_t point)
{
    const char *obstacle = point_obstacle(plan, &plan->points.list.items[point]);
    if (obstacle)
        return obstacle;
    if (plan->details[point].timed && overflows_from_many_threads(&plan->points.list.items[point]))
        return "many threads would overflow the pending limit together, which can hang the device "
               "runtime. Raise --pending-limit";
    const ModuleBuild *module = plan_module(plan, point);
    return module->path ? NULL : intern_format("it does not compile so: %s", module->failure);
}

uint64_t plan_fingerprint(const Plan *plan)
{
    uint64_t hash = hash_number(job_protocol(), (uint64_t)plan->aim.rounds);
    hash = hash_bytes(hash, &plan->aim.precision, sizeof plan->aim.precision);
    EACH (point, &plan->points.list)
        hash = hash_bytes(hash_text(hash_text(hash, point->benchmark), point->kernel), point->axis,
                          sizeof point->axis);
    for (Axis axis = AXIS_FIRST_OWN; axis < axis_count; axis++)
        for (const char *const *word = axes[axis].words; *word; word++)
            hash = hash_text(hash_text(hash, axes[axis].column), *word);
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
        const size_t few = timed ? (size_t)aim_usual_rounds(&plan->aim, false) : 1;
        const size_t many = timed ? (size_t)aim_usual_rounds(&plan->aim, true) : 1;
        if (points)
            fprintf(stream, "%-10s %6zu point%s, %s%zu round%s\n", name, points, plural(points),
                    few < many ? intern_format("usually %zu to ", few) : "", many, plural(many));
    }
    fprintf(stream, "%-10s %6zu point%s, %zu kernel modules\n", "total", plan->points.list.count,
            plural(plan->points.list.count), plan->modules.count);
}

void plan_free(Plan *plan)
{
    forget_points(plan);
    free(plan->facts.items);
}
