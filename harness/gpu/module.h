/* Loads modules, built-in and users' alike. */
#pragma once

#include "gpu/buffers.h"

typedef struct {
    const char *path;
    const LbModule *table; /* NULL until first used */
    BufferList *buffers;   /* those that its last set-up got */
    bool warm;             /* its copy of the device runtime has launched into every stream */
} Module;

/* What the module's one entry point returns, or NULL. */
const void *module_entry(const char *path, Outcome *outcome);

/* Loads it, and runs its set-up unless that was last done for this kernel and problem size. */
bool module_prepare(Module *module, const LbConfig *config, Outcome *outcome);
