/* A module is one shared object per source, register cap, -rdc setting, architecture and toolkit.
 */
#pragma once

#include "compile/fingerprint.h"

typedef struct {
    Source source;
    int cap; /* 0 for none */
    bool rdc;

    const char *path;    /* NULL if it did not compile */
    const char *failure; /* nvcc's first error, in that case */
} ModuleBuild;

/* Finds each in the cache, or compiles it there, in parallel. One cap that does not compile is
 * left for the caller to report; a source that compiles at none is an error. */
bool modules_build(Toolkit *toolkit, int architecture, ModuleBuild *modules, size_t count,
                   Error *error);
