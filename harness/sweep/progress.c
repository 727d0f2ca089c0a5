#include "sweep/progress.h"

#include "base/clock.h"
#include "base/error.h"

#include <stdio.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"

Progress progress_start(int total_rounds)
{
    return (Progress){.total = total_rounds, .start_seconds = clock_seconds()};
}

void progress_show(Progress *progress, int rounds_done)
{
    enum { BAR_WIDTH = 30, PLAIN_LINES = 4 };
    const double now = clock_seconds();
    if (rounds_done == 1)
        progress->after_first_seconds = now;
    /* The first round also has the exact points, so it says little of the others. */
    const double per_round = rounds_done > 1
                                 ? (now - progress->after_first_seconds) / (rounds_done - 1)
                                 : now - progress->start_seconds;
    const double left = per_round * (progress->total - rounds_done);
    if (!isatty(STDERR_FILENO)) {
        if (rounds_done > 1 && rounds_done < progress->total && left > 5 &&
            rounds_done % (progress->total / PLAIN_LINES + 1) == 0)
            notice("round %d of %d, %.0f s left", rounds_done, progress->total, left);
        return;
    }
    fputs(CLEAR_LINE "[", stderr);
    for (int i = 0; i < BAR_WIDTH; i++)
        fputc(i < BAR_WIDTH * rounds_done / progress->total ? '#' : '.', stderr);
    fprintf(stderr, "] round %d of %d", rounds_done, progress->total);
    if (rounds_done > 1)
        fprintf(stderr, ", %.0f s left", left);
    fputc('\r', stderr);
}

void progress_end(void)
{
    if (isatty(STDERR_FILENO))
        fputs(CLEAR_LINE, stderr);
}
