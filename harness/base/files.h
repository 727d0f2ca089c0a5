#pragma once

#include "base/error.h"
#include "base/text.h"

#include <stdio.h>

typedef struct {
    char *bytes; /* followed by a NUL; the caller frees it */
    size_t size;
} Contents;

enum { FILE_LIMIT_MIB = 512 };

/* Reads a file or a pipe of up to FILE_LIMIT_MIB. The path "-" is standard input. */
bool file_read(const char *path, Contents *contents, Error *error);

/* A file that appears under its name whole or not at all. */
typedef struct {
    FILE *stream;
    const char *path;
    const char *draft_path;
} Draft;

bool draft_open(Draft *draft, const char *path, Error *error);
bool draft_commit(Draft *draft, Error *error);
void draft_discard(Draft *draft);

/* A name beside `path` that no other process, on any node, is using. */
const char *draft_name(const char *path);

bool file_exists(const char *path);
bool folder_exists(const char *path);
bool folder_create(const char *path, Error *error); /* with its parents */
/* Adds the paths of the entries whose names are wanted, in the order of their names. */
bool folder_list(const char *folder, bool (*wanted)(const char *name), TextList *paths,
                 Error *error);

/* These give interned texts. */
const char *path_join(const char *folder, const char *name);
const char *path_folder(const char *path);
const char *path_name(const char *path);
const char *path_resolved(const char *path); /* the path itself if it leads nowhere */
const char *program_folder(void);
