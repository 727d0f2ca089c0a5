#pragma once

#include "model/job.h"

/* Lists the GPUs without creating a context on any. */
bool machine_describe(Machine *machine, Error *error);
