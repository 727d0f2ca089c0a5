/* Stands in for the worker, so that the tests of `run` can make one crash or hang without a GPU.
 * Every value is the block size. */
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "base/command.h"
#include "model/job.h"
#include "occupancy/architectures.h"

enum {
    BLOCK_THAT_CRASHES = 13,
    BLOCK_THAT_HANGS = 17,
    BLOCK_THAT_IS_SLOW = 19,
    BLOCK_WITH_A_NEIGHBOUR = 23
};

static void describe(Machine *machine)
{
    machine->device_count = 2;
    for (int i = 0; i < machine->device_count; i++) {
        machine->devices[i].limits = *architecture_loosest();
        TEXT_SET(machine->devices[i].name, "Test double");
        TEXT_SET(machine->devices[i].uuid, "GPU-%d", i);
    }
}

static void measure(Job *job, JobItem *item)
{
    const int block = item->axis[AXIS_BLOCK];
    if (block == BLOCK_THAT_CRASHES)
        raise(SIGKILL);
    if (block == BLOCK_THAT_HANGS)
        sleep(20);
    if (block == BLOCK_THAT_IS_SLOW)
        usleep(20000);
    if (block == BLOCK_WITH_A_NEIGHBOUR)
        job->preempted = true;
    item->outcome = outcome_start();
    for (size_t place = 0; place < POINT_METRIC_LIMIT; place++) {
        item->outcome.readings.value[place] = block;
        item->outcome.readings.samples[place] = 1;
    }
    item->done = true;
}

int main(void)
{
    Error error;
    Job *job = job_map(SHARED_DESCRIPTOR, &error);
    if (!job || prctl(PR_SET_PDEATHSIG, SIGKILL) || getppid() != job->parent)
        return EXIT_TROUBLE;
    describe(&job->machine);
    job->ready = true;
    if (job->kind == JOB_DESCRIBE)
        pause();
    for (size_t i = 0; i < job->item_count; i++) {
        job->current = i;
        measure(job, &job->items[i]);
        job->progress++;
    }
    /* The check for leaks would take longer than the round. */
    _exit(EXIT_FINE);
}
