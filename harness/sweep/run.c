#include "sweep/run.h"

#include "base/clock.h"
#include "base/files.h"
#include "occupancy/predict.h"
#include "sweep/export.h"

#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

static int rounds_of(const Run *run, size_t point)
{
    return run->plan.details[point].timed ? run->plan.rounds : 1;
}

static void tally_point(void *context, size_t point, const Outcome *outcome, unsigned flags)
{
    Run *run = context;
    if (point < run->plan.points.list.count)
        tally_add(&run->tallies[point], rounds_of(run, point), outcome, flags);
}

void run_record(Run *run, size_t point, const Outcome *outcome, unsigned flags)
{
    journal_add(&run->journal, point, outcome, flags);
    tally_point(run, point, outcome, flags);
}

bool run_prepare(Run *run, Error *error)
{
    const DeviceLimits *limits = &run_device(run)->limits;
    if (!predict_supports(limits, error) ||
        !plan_make(&run->plan, run->request, &run->toolkit, limits, error) ||
        !plan_compile(&run->plan, &run->toolkit, limits, error))
        return false;
    run->tallies = allocate(run->plan.points.list.count, sizeof *run->tallies);
    for (size_t point = 0; point < run->plan.points.list.count; point++) {
        const char *obstacle = plan_obstacle(&run->plan, point);
        Outcome outcome = outcome_start();
        if (obstacle && !outcome_fail(&outcome, STATUS_UNSUPPORTED, "%s", obstacle))
            tally_point(run, point, &outcome, 0);
    }
    run->monitor = monitor_open(run_device(run)->uuid);
    run->start_seconds = clock_seconds();
    export_describe_start(run);
    return true;
}

/* Rounds from before a driver upgrade must not mix with those after it. */
static uint64_t fingerprint(const Run *run)
{
    return hash_text(plan_fingerprint(&run->plan), monitor_driver_version());
}

/* "NVIDIA H100 80GB HBM3" gives h100-80gb-hbm3-cuda13.0-20270102-180000. */
static const char *default_name(const Run *run)
{
    char stamp[32];
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S",
             gmtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    return intern_format("%s-cuda%s-%s", text_slug(without_maker(run_device(run)->name)),
                         toolkit_release(&run->toolkit), stamp);
}

/* mkdir is atomic across nodes, so runs that start in the same second each get their own. */
static bool claim_new_folder(Run *run, const char *parent, Error *error)
{
    if (!folder_create(parent, error))
        return false;
    const char *wanted = path_join(parent, default_name(run));
    run->folder = wanted;
    for (int copy = 2; mkdir(run->folder, 0777) != 0; copy++) {
        if (errno != EEXIST)
            return fail_errno(error, "cannot create the folder %s", run->folder);
        run->folder = intern_format("%s-%d", wanted, copy);
    }
    return true;
}

static bool holds_only_journal(const char *folder)
{
    DIR *listing = opendir(folder);
    bool only = listing;
    for (const struct dirent *entry; only && (entry = readdir(listing));)
        only = text_is(entry->d_name, ".") || text_is(entry->d_name, "..") ||
               text_is(entry->d_name, JOURNAL_FILE);
    if (listing)
        closedir(listing);
    return only;
}

bool run_begin(Run *run, const char *exact, const char *parent, Error *error)
{
    run->folder = exact;
    if (exact ? !folder_create(exact, error) : !claim_new_folder(run, parent, error))
        return false;
    if (file_exists(path_join(run->folder, JOURNAL_FILE)))
        return fail(error,
                    "%s holds an unfinished run. Finish it with --resume, or name another --out.",
                    run->folder);
    if (!holds_only_journal(run->folder))
        return fail(error,
                    "%s is not empty, and a run never overwrites anything. Name another --out.",
                    run->folder);
    const JournalHeader header = {fingerprint(run), run_device(run)->uuid, run->toolkit.folder,
                                  path_resolved("."), run->request->words};
    return journal_create(&run->journal, run->folder, &header, error) && export_results(run, error);
}

bool run_resume(Run *run, const JournalHeader *header, Error *error)
{
    if (header->plan_fingerprint != fingerprint(run))
        return fail(error,
                    "cannot resume %s: its options, kernels, launchbench or driver have changed. "
                    "What it measured is untouched.",
                    run->folder);
    environment_set(&run->environment, "resumed", "yes");
    return journal_replay(&run->journal, tally_point, run, error);
}

bool run_needs(const Run *run, size_t point, int round)
{
    const Tally *tally = &run->tallies[point];
    return !tally->failed && tally->rounds <= round && tally->rounds < rounds_of(run, point);
}

bool run_is_complete(const Run *run)
{
    for (size_t point = 0; point < run->plan.points.list.count; point++)
        if (run_needs(run, point, run->plan.rounds))
            return false;
    return true;
}

bool run_finish(Run *run, Error *error)
{
    return export_results(run, error) && (!run_is_complete(run) || unlink(run->journal.path) == 0 ||
                                          fail_errno(error, "cannot delete %s", run->journal.path));
}

void run_free(Run *run)
{
    for (size_t point = 0; run->tallies && point < run->plan.points.list.count; point++)
        free(run->tallies[point].values);
    free(run->tallies);
    plan_free(&run->plan);
    journal_close(&run->journal);
    free(run->environment.items);
    free(run->event_floors.items);
}
