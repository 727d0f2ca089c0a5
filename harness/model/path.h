/* The launch paths: the pairs of launcher and stream that exist. */
#pragma once

#include "model/axis.h"

typedef struct {
    Launcher launcher;
    Stream stream;
    const char *label;
    bool usual;   /* the stream that its launcher takes when a sweep names none */
    bool ordered; /* kernels launched one after another run one after another */
} Path;

enum { PATH_COUNT = 12 };
extern const Path paths[PATH_COUNT];

/* NULL if CUDA has no such launch. */
const Path *path_find(int launcher, int stream);
