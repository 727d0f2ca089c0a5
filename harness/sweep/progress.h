/* A bar with the time left on a terminal, and a few plain lines anywhere else. */
#pragma once

typedef struct {
    int total;
    double start_seconds;
    double after_first_seconds;
} Progress;

Progress progress_start(int total_rounds);
void progress_show(Progress *progress, int rounds_done);
void progress_end(void);
