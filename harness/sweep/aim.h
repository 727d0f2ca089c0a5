/* Says when a timed point has had enough rounds. */
#pragma once

#include "sweep/tally.h"

#define DEFAULT_PRECISION 0.01

typedef struct {
    int rounds;          /* exactly this many; or 0, to go by the precision */
    double precision;    /* half the width of a time's 95% interval, as a share of it */
    bool was_asked;      /* by the user, who then prefers a small error to a short wait */
    size_t timed_points; /* which share the time that a run can afford */
} Aim;

/* The rounds that a point is expected to take before anything is known of it. */
int aim_usual_rounds(const Aim *aim, bool has_a_worker_each);

/* Whether rounds in further processes would do more for it than further rounds. */
bool aim_wants_workers(const Aim *aim, const Tally *tally, const Point *point);

/* How many more it should have, as far as those so far can tell. */
int aim_rounds_missing(const Aim *aim, const Tally *tally, const Point *point);
