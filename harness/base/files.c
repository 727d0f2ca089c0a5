#include "base/files.h"

#include "base/text.h"

#include <dirent.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_all(int descriptor, const char *path, Contents *contents, Error *error)
{
    const size_t limit = (size_t)FILE_LIMIT_MIB << 20;
    struct stat status;
    if (fstat(descriptor, &status))
        return fail_errno(error, "cannot read %s", path);
    size_t capacity = (size_t)status.st_size + BUFSIZ;
    while ((size_t)status.st_size <= limit && contents->size <= limit) {
        if (contents->size == capacity)
            capacity *= 2;
        contents->bytes = resize(contents->bytes, capacity + 1, 1);
        const ssize_t got =
            read(descriptor, contents->bytes + contents->size, capacity - contents->size);
        if (got < 0)
            return fail_errno(error, "cannot read %s", path);
        contents->size += (size_t)got;
        contents->bytes[contents->size] = '\0';
        if (got == 0)
            return true;
    }
    return fail(error, "%s is larger than the limit of %d MiB", path, FILE_LIMIT_MIB);
}

bool file_read(const char *path, Contents *contents, Error *error)
{
    *contents = (Contents){0};
    const int descriptor =
        text_is(path, "-") ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return fail_errno(error, "cannot open %s", path);
    const bool ok = read_all(descriptor, path, contents, error);
    close(descriptor);
    if (!ok) {
        free(contents->bytes);
        *contents = (Contents){0};
    }
    return ok;
}

const char *draft_name(const char *path)
{
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, sizeof host - 1);
    return intern_format("%s.%s-%ld.tmp", path, host, (long)getpid());
}

bool draft_open(Draft *draft, const char *path, Error *error)
{
    *draft = (Draft){.path = path, .draft_path = draft_name(path)};
    draft->stream = fopen(draft->draft_path, "we");
    return draft->stream || fail_errno(error, "cannot write %s", path);
}

bool draft_commit(Draft *draft, Error *error)
{
    bool ok =
        fflush(draft->stream) == 0 && !ferror(draft->stream) && fsync(fileno(draft->stream)) == 0;
    ok = fclose(draft->stream) == 0 && ok && rename(draft->draft_path, draft->path) == 0;
    if (!ok) {
        error_set(error, errno, "cannot write %s", draft->path);
        unlink(draft->draft_path);
    }
    return ok;
}

void draft_discard(Draft *draft)
{
    fclose(draft->stream);
    unlink(draft->draft_path);
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool folder_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool folder_list(const char *folder, bool (*wanted)(const char *name), TextList *paths,
                 Error *error)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0)
        return fail_errno(error, "cannot read %s", folder);
    for (int i = 0; i < count; i++) {
        if (wanted(entries[i]->d_name))
            PUSH(paths, path_join(folder, entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    return true;
}

bool folder_create(const char *path, Error *error)
{
    const char *parent = path_folder(path);
    if (!file_exists(parent) && !text_is(parent, path) && !folder_create(parent, error))
        return false;
    if (mkdir(path, 0777) == 0)
        return true;
    error_set(error, errno, "cannot create the folder %s", path);
    return folder_exists(path);
}

const char *path_join(const char *folder, const char *name)
{
    return intern_format("%s%s%s", folder, text_ends(folder, "/") ? "" : "/", name);
}

static const char *path_part(const char *path, char *part(char *))
{
    char *copy = allocated(strdup(path));
    const char *result = intern(part(copy));
    free(copy);
    return result;
}

const char *path_folder(const char *path)
{
    return path_part(path, dirname);
}

const char *path_name(const char *path)
{
    return path_part(path, basename);
}

const char *path_resolved(const char *path)
{
    char resolved[PATH_MAX];
    return intern(realpath(path, resolved) ? resolved : path);
}

const char *program_folder(void)
{
    return path_folder(path_resolved("/proc/self/exe"));
}
