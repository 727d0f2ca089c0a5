#include "sweep/session.h"

#include "base/files.h"
#include "base/interrupt.h"
#include "sweep/progress.h"
#include "sweep/round.h"

static bool open_machine(Session *session, const char *toolkit_folder, Run *run, Error *error)
{
    Child keeper = {0};
    const bool ok = toolkit_open(toolkit_folder, &run->toolkit, error) &&
                    child_describe_machine(&keeper, &run->toolkit, error);
    PUSH(&session->keepers, keeper);
    run->machine = ok ? &keeper.job->machine : NULL;
    return ok;
}

static bool add_toolkit(Session *session, const Request *request, const char *folder, Error *error)
{
    Run run = {.request = request};
    if (!open_machine(session, folder, &run, error))
        return false;
    const int count = run.machine->device_count;
    const bool all = text_is(request->device, "all");
    if (!all && !text_to_int(request->device, 0, count - 1, &run.device))
        return fail(error, "there is no GPU %s: %d %s visible, counted from 0", request->device,
                    count, count == 1 ? "is" : "are");
    do
        PUSH(&session->runs, run);
    while (all && ++run.device < count);
    return true;
}

bool session_add_runs(Session *session, const Request *request, Error *error)
{
    if (request->toolkits.count < 2)
        return add_toolkit(session, request,
                           request->toolkits.count ? request->toolkits.items[0] : program_folder(),
                           error);
    EACH (folder, &request->toolkits) {
        if (add_toolkit(session, request, *folder, error))
            continue;
        notice("leaving out %s: %s", *folder, error->message);
    }
    return session->runs.count || fail(error, "no toolkit can run here");
}

bool session_begin(Session *session, const Request *request, Error *error)
{
    EACH (run, &session->runs)
        if (!run_prepare(run, error))
            return false;
    const bool several = request->toolkits.count > 1 || text_is(request->device, "all");
    EACH (run, &session->runs)
        if (!run_begin(run, several ? NULL : request->out,
                       request->out ? request->out : request->results, error))
            return false;
    return true;
}

bool session_add_resumed(Session *session, const Request *request, const char *folder,
                         Journal *journal, const JournalHeader *header, Error *error)
{
    PUSH(&session->runs, (Run){.request = request, .folder = folder, .journal = *journal});
    Run *run = &session->runs.items[session->runs.count - 1];
    const bool moved = !folder_exists(header->toolkit_folder);
    if (!open_machine(session, moved ? program_folder() : header->toolkit_folder, run, error))
        return false;
    while (run->device < run->machine->device_count &&
           !text_is(run_device(run)->uuid, header->gpu_uuid))
        run->device++;
    if (run->device == run->machine->device_count)
        return fail(error, "cannot resume %s here: it began on %s, and one run is one GPU's",
                    folder, header->gpu_uuid);
    return run_prepare(run, error) && run_resume(run, header, error);
}

static bool take_rounds(Session *session, Error *error)
{
    int rounds = 0;
    EACH (run, &session->runs)
        rounds = run->plan.rounds > rounds ? run->plan.rounds : rounds;
    Progress progress = progress_start(rounds);
    bool ok = true;
    for (int round = 0; ok && round < rounds && !interrupted(); round++) {
        progress_show(&progress, round);
        /* Each run goes first as often as the others. */
        for (size_t i = 0; ok && i < session->runs.count; i++)
            ok = round_take(&session->runs.items[(i + (size_t)round) % session->runs.count], round,
                            error);
    }
    progress_end();
    return ok;
}

bool session_measure(Session *session, Error *error)
{
    bool ok = take_rounds(session, error);
    const char *unfinished = "";
    EACH (run, &session->runs) {
        Error later;
        const bool written = run_finish(run, ok ? error : &later);
        ok = ok && written;
        if (!written || !run_is_complete(run))
            unfinished = text_join(unfinished, " ", run->folder);
    }
    if (!*unfinished)
        return ok;
    if (ok)
        error_set(error, 0, "interrupted");
    TEXT_ADD(error->message, "\nWhat was measured is kept. To finish: launchbench run --resume %s",
             unfinished);
    return false;
}

void session_free(Session *session)
{
    EACH (run, &session->runs)
        run_free(run);
    EACH (keeper, &session->keepers)
        child_free(keeper);
    free(session->runs.items);
    free(session->keepers.items);
}
