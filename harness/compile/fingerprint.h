/* Hashes all that a source's modules are made from, so that the cache never serves a stale one. */
#pragma once

#include "base/command.h"
#include "compile/toolkit.h"

#include <stdint.h>

typedef struct {
    const char *path;
    const TextList *flags; /* the user's nvcc flags; NULL for a built-in kernel */
} Source;

/* nvcc with the flags that every compilation of this source has. */
Command source_command(const Toolkit *toolkit, const Source *source, int architecture);

bool source_fingerprint(Toolkit *toolkit, const Source *source, int architecture,
                        uint64_t *fingerprint, Error *error);
