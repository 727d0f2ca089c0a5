/* The options that `run` and `build` share. */
#pragma once

#include "cli/commands.h"
#include "sweep/request.h"

/* Checks all that can be checked without a GPU. Free the request whether or not it succeeds. */
bool request_parse(const CliCommand *command, const TextList *words, Request *request,
                   Error *error);

void request_free(Request *request);
