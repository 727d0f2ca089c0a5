#include "sweep/child.h"

#include "base/clock.h"
#include "base/command.h"
#include "base/files.h"
#include "base/interrupt.h"

#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* A driver that is not persistent can take this long to wake many GPUs. */
enum { START_ALLOWANCE_S = 120 };

bool child_prepare(Child *child, JobKind kind, size_t item_count, size_t kernel_count, Error *error)
{
    *child = (Child){.descriptor = memfd_create("launchbench-job", MFD_CLOEXEC)};
    if (child->descriptor < 0 ||
        ftruncate(child->descriptor, (off_t)job_size(item_count, kernel_count)))
        return fail_errno(error, "cannot make memory to share with a worker");
    child->job = job_map(child->descriptor, error);
    if (!child->job)
        return false;
    child->job->protocol = job_protocol();
    child->job->kind = kind;
    child->job->parent = getpid();
    child->job->item_count = item_count;
    child->job->kernel_count = kernel_count;
    return true;
}

bool child_start(Child *child, const Toolkit *toolkit, Error *error)
{
    const char *const blocking = "CUDA_LAUNCH_BLOCKING";
    const char *value = getenv(blocking);
    if (value && !text_is(value, "0"))
        notice("measuring without %s, under which launches cannot queue", blocking);
    unsetenv(blocking);
    const char *const words[] = {path_join(toolkit->folder, "launchbench"), "worker", NULL};
    return process_start(words, child->descriptor, &child->process, error);
}

static bool has_ended(Child *child, int options)
{
    if (child->process && waitpid(child->process, &child->wait_status, options) != 0)
        child->process = 0;
    return !child->process;
}

static void stop(Child *child)
{
    if (child->process)
        kill(child->process, SIGKILL);
    has_ended(child, 0);
}

unsigned child_wait(Child *child, int timeout_s, Monitor *monitor)
{
    enum { NAP_MS = 100 };
    unsigned flags = 0;
    size_t progress = 0;
    double last_sign_of_life = clock_seconds();
    while (!has_ended(child, WNOHANG)) {
        const bool slept = poll(NULL, 0, NAP_MS) == 0;
        if (slept)
            flags |= monitor_poll(monitor, true);
        const size_t now = child->job->progress + child->job->ready;
        if (now != progress)
            last_sign_of_life = clock_seconds();
        progress = now;
        child->timed_out = clock_seconds() - last_sign_of_life >
                           (child->job->ready ? timeout_s : START_ALLOWANCE_S);
        if (child->timed_out || interrupted())
            stop(child);
    }
    return flags | monitor_poll(monitor, false) | (child->job->preempted ? FLAG_SHARED_GPU : 0);
}

const char *child_fate(const Child *child)
{
    if (*child->job->error.message)
        return intern(child->job->error.message);
    if (interrupted())
        return "interrupted";
    if (child->timed_out)
        return "the worker stopped answering";
    if (WIFSIGNALED(child->wait_status))
        return intern_format("the worker died: %s", strsignal(WTERMSIG(child->wait_status)));
    return intern_format("the worker ended early, with status %d", WEXITSTATUS(child->wait_status));
}

void child_free(Child *child)
{
    stop(child);
    if (child->job)
        munmap(child->job, job_size(child->job->item_count, child->job->kernel_count));
    if (child->descriptor > 0)
        close(child->descriptor);
    *child = (Child){0};
}

bool child_describe_machine(Child *child, const Toolkit *toolkit, Error *error)
{
    if (!child_prepare(child, JOB_DESCRIBE, 0, 0, error) || !child_start(child, toolkit, error))
        return false;
    const double start = clock_seconds();
    while (!child->job->ready && !has_ended(child, WNOHANG) && !interrupted() &&
           !child->timed_out) {
        poll(NULL, 0, 2);
        child->timed_out = clock_seconds() - start > START_ALLOWANCE_S;
    }
    return child->job->ready || fail(error, "%s", child_fate(child));
}
