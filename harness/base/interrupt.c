#include "base/interrupt.h"

#include <signal.h>
#include <stddef.h>

static volatile sig_atomic_t requested;

static void note_signal(int signal_number)
{
    if (signal_number != SIGCHLD)
        requested = signal_number;
}

void interrupt_listen(void)
{
    const struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    /* A child's exit then cuts a nap short. */
    sigaction(SIGCHLD, &action, NULL);
    /* Under nohup a hang-up stays ignored. */
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
    /* A file-size limit then shows as a failed write, like a full disk. */
    signal(SIGXFSZ, SIG_IGN);
}

bool interrupted(void)
{
    return requested != 0;
}
