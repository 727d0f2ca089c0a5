#include "sweep/schedule.h"

#include <math.h>

static uint64_t hash_axes(uint64_t hash, const Point *point, Cost cost)
{
    EACH_AXIS (axis)
        if (axes[axis].cost == cost)
            hash = hash_number(hash, (uint64_t)point->axis[axis]);
    return hash;
}

static uint64_t cohort_of(const Run *run, size_t index)
{
    const PlannedPoint *detail = &run->plan.details[index];
    const Point *point = &run->plan.points.list.items[index];
    uint64_t hash = hash_number(detail->timed, detail->alone ? index + 1 : 0);
    EACH_AXIS (axis)
        if (axes[axis].cost == COST_CONTEXT && !point_axis_is_plain(point, axis))
            hash = hash_number(hash, (uint64_t)point->axis[axis]);
    return hash;
}

bool schedule_share_a_worker(const Run *run, size_t a, size_t b)
{
    return cohort_of(run, a) == cohort_of(run, b);
}

/* Only one kernel is set up at a time, so it takes all its rounds of the pass in a row. The modules
 * of one problem follow each other, as they share its buffers. */
static uint64_t setup_of(const Run *run, size_t index, Visit visit, uint64_t seed)
{
    const PlannedPoint *detail = &run->plan.details[index];
    const Point *point = &run->plan.points.list.items[index];
    if (!detail->has_setup)
        return 0;
    uint64_t problem = hash_axes(hash_text(seed, point->kernel), point, COST_SETUP);
    EACH_AXIS (axis)
        if (axes[axis].origin)
            problem = hash_number(problem, (uint64_t)point->axis[axis]);
    const uint64_t module = hash_number(seed, 2 * detail->kernel + (visit == VISIT_COUNT));
    return problem << 32 | module >> 32;
}

/* Consecutive numbers hashed once fall into only a few hundred orders. */
static uint64_t place_of(uint64_t seed, size_t number)
{
    return hash_number(seed, hash_number(0, number));
}

/* Shuffled by module, then by what a kernel is set to, then by point. Neighbours so share their
 * code and settings, and a point is as warm in a sweep as it is alone. */
static Turn turn_of(const Run *run, size_t index, Visit visit, int step, int slot, uint64_t seed)
{
    const Point *point = &run->plan.points.list.items[index];
    /* The worker that is there goes on, if its cohort has turns. */
    const uint64_t first_cohort =
        run->worker_cohort == NO_POINT ? 0 : cohort_of(run, run->worker_cohort);
    const ModuleBuild *module = plan_module(&run->plan, index);
    const uint64_t own = hash_number(seed, (uint64_t)slot);
    const bool opts_in = point->axis[AXIS_DYN_SMEM] > run_device(run)->limits.smem_per_block;
    return (Turn){index,
                  visit,
                  run->tallies[index].rounds + step,
                  {[RANK_COHORT] = cohort_of(run, index) ^ first_cohort,
                   [RANK_SETUP] = setup_of(run, index, visit, seed),
                   [RANK_STEP] = (uint64_t)slot,
                   [RANK_RDC] = module->rdc, /* before the device runtime is loaded */
                   [RANK_MODULE] = hash_text(own, module->path),
                   [RANK_KERNEL] = place_of(own, run->plan.details[index].kernel),
                   [RANK_SETTINGS] = hash_axes(own + opts_in, point, COST_SETTING),
                   [RANK_POINT] = place_of(own + 1, index)}};
}

static int by_rank(const void *a, const void *b)
{
    int order = 0;
    for (size_t i = 0; !order && i < RANK_COUNT; i++)
        order = ORDER(((const Turn *)a)->rank[i], ((const Turn *)b)->rank[i]);
    return order;
}

void schedule_pass(const Run *run, int most_rounds, uint64_t seed, Turns *turns)
{
    const double turn_limit = 200000;
    const size_t count = run->plan.points.list.count;
    int most = 1;
    for (size_t point = 0; point < count; point++)
        most = (int)fmax(most, run_needs(run, point, &(Visit){0}));
    most = (int)fmax(1, fmin(fmin(most, most_rounds), turn_limit / (double)count));
    turns->count = 0;
    for (size_t point = 0; point < count; point++) {
        Visit visit = VISIT_AGAIN;
        const int needed = (int)fmin(run_needs(run, point, &visit), most);
        /* Spread over the pass, so that a point with few turns meets many of its workers. */
        for (int step = 0; step < needed; step++) {
            const int slot = run->turnover == TURNOVER_OFTEN ? step * most / needed : step;
            PUSH(turns, turn_of(run, point, visit, step, slot, seed));
        }
    }
    SORT(turns, by_rank);
}

bool schedule_begins_round(const Turn *earlier, const Turn *later)
{
    return memcmp(earlier->rank, later->rank, (RANK_STEP + 1) * sizeof *later->rank) != 0;
}
