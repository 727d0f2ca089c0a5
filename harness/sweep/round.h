/* Takes one round of a run, in as many fresh workers as its points and their faults need. */
#pragma once

#include "sweep/run.h"

/* An interruption is no failure: what was finished is in the journal. */
bool round_take(Run *run, int round, Error *error);
