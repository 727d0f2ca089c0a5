/* Compiled files are kept in the built tree or, where that is read-only, in the user's cache. */
#pragma once

#include "compile/toolkit.h"

/* The path of a cached file, or NULL. */
const char *cache_find(const Toolkit *toolkit, const char *name);

/* Where to write a new one. */
bool cache_place(const Toolkit *toolkit, const char *name, const char **path, Error *error);
