/* How each launcher puts work on the GPU. A new one is a file, a line in path_ops.c, and its lines
 * in model/path.c. */
#pragma once

#include "gpu/trial.h"

typedef struct PathOps {
    bool (*prepare)(Trial *trial); /* may be NULL */
    bool (*enqueue)(Trial *trial, LbRecord *record);

    bool stepwise;        /* a step is one launch of the stages, and not the whole tree */
    bool prebuilt;        /* prepare() fixes the tree and its record */
    bool waits;           /* enqueue() waits for the GPU, so it cannot be gated */
    bool counts_launches; /* it counts for kernels that do not count themselves */
    bool outlasts_call;   /* a sample takes the GPU far longer than it takes the CPU to queue */
} PathOps;

extern const PathOps host_path, device_path, round_trip_path, host_graph_path, device_graph_path,
    programmatic_path, cooperative_path;

extern const PathOps *const path_ops[LAUNCHER_COUNT];

/* For the paths that need a form of the kernel that only the built-in leaves have. */
bool path_use_leaf_form(Trial *trial, const void *form);
