#pragma once

#include "model/job.h"

/* Picks a core near each GPU, within the cpuset that the job was given. */
void binding_choose(Machine *machine);

/* Pins the calling thread only, so that the driver's threads are not stuck behind it. */
bool binding_apply(int cpu);
