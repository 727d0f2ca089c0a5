#pragma once

#include <stddef.h>

#include "base/error.h"

#define REPORT_PAGE "index.html"

/* Reads runs, and writes the page into `folder` and the figures into a folder beside it. */
bool report_write(const char *const *names, size_t count, const char *folder, Error *error);
