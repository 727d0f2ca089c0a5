/* The runs of one command: one for each toolkit and GPU. Their rounds alternate, so that a slow
 * drift falls on all alike. */
#pragma once

#include "sweep/run.h"

typedef struct {
    ARRAY(Run) runs;
    ARRAY(Child) keepers; /* each holds the machine's description */
} Session;

/* Finds the GPUs and adds a run for each, with nothing planned yet. */
bool session_add_runs(Session *session, const Request *request, Error *error);

/* Plans, compiles, and claims the folders. */
bool session_begin(Session *session, const Request *request, Error *error);

/* Adds the run whose journal is open, and takes the journal over. */
bool session_add_resumed(Session *session, const Request *request, const char *folder,
                         Journal *journal, const JournalHeader *header, Error *error);

/* Takes the rounds, and writes the results of what was finished whatever happens. */
bool session_measure(Session *session, Error *error);

void session_free(Session *session);
