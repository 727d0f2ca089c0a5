#include "compile/fingerprint.h"

#include "base/files.h"
#include "base/hash.h"
#include "compile/cache.h"

#include <inttypes.h>

static const char *kernels_folder(const Toolkit *toolkit)
{
    return path_join(toolkit->folder, "kernels");
}

Command source_command(const Toolkit *toolkit, const Source *source, int architecture)
{
    Command command = {0};
    command_add(&command, toolkit->nvcc, "-std=c++17", "-O2", "-Wno-deprecated-gpu-targets",
                intern_format("-gencode=arch=compute_%d,code=sm_%d", architecture, architecture),
                "-I", kernels_folder(toolkit), NULL);
    if (*toolkit->host_compiler && file_exists(toolkit->host_compiler))
        command_add(&command, "-ccbin", toolkit->host_compiler, NULL);
    command_add(&command, source->path, NULL);
    if (source->flags)
        EACH (flag, source->flags)
            command_add(&command, *flag, NULL);
    return command;
}

static bool hash_file(const char *path, uint64_t *hash, Error *error)
{
    Contents contents;
    if (!file_read(path, &contents, error))
        return false;
    *hash = hash_bytes(*hash, contents.bytes, contents.size);
    free(contents.bytes);
    return true;
}

static bool is_header(const char *name)
{
    return text_ends(name, ".h") || text_ends(name, ".cuh");
}

static bool hash_own_headers(const Toolkit *toolkit, uint64_t *hash, Error *error)
{
    TextList headers = {0};
    bool ok = folder_list(kernels_folder(toolkit), is_header, &headers, error);
    EACH (header, &headers)
        ok = ok && hash_file(*header, hash, error);
    free(headers.items);
    return ok;
}

/* The next file name of a make rule, with its escapes undone, or NULL. */
static char *next_prerequisite(char **rule)
{
    char *from = *rule;
    while (*from && (strchr(" \t\n", *from) || text_starts(from, "\\\n")))
        from++;
    char *const name = from;
    char *to = from;
    for (; *from && !strchr(" \t\n", *from); *to++ = *from++)
        from += from[0] == '\\' && from[1] && strchr(" #", from[1]);
    *rule = from + (*from != '\0');
    *to = '\0';
    return *name ? name : NULL;
}

/* The user's own files that the source includes, a line each. */
static bool list_includes(Toolkit *toolkit, const Source *source, int architecture,
                          const char **list, Error *error)
{
    if (!toolkit_find_nvcc(toolkit, error))
        return false;
    Command command = source_command(toolkit, source, architecture);
    command_add(&command, "-MM", "-MT", "module", "-w", NULL);
    commands_run(&command, 1);
    const char *const target = "module :";
    const char *start = command.succeeded ? strstr(command.output, target) : NULL;
    if (!start) {
        fprintf(stderr, "%s\n", command.output);
        return fail(error, "%s does not compile", source->path);
    }
    char *copy = allocated(strdup(start + strlen(target)));
    char *rule = copy;
    *list = "";
    for (const char *name; (name = next_prerequisite(&rule));) {
        const char *real = path_resolved(name);
        if (!text_starts(real, path_resolved(toolkit->include_folder)) &&
            !text_starts(real, kernels_folder(toolkit)))
            *list = intern_format("%s%s\n", *list, name);
    }
    free(copy);
    return true;
}

static uint64_t hash_listed(uint64_t hash, const char *list)
{
    Error ignored;
    for (const char *end; (end = strchr(list, '\n')); list = end + 1)
        if (!hash_file(intern_format("%.*s", (int)(end - list), list), &hash, &ignored))
            hash++;
    return hash;
}

/* The list of includes is cached under the hash of their contents at the time, so that an unchanged
 * kernel needs no nvcc. */
static bool hash_includes(Toolkit *toolkit, const Source *source, int architecture, uint64_t *hash,
                          Error *error)
{
    const char *name = intern_format("%016" PRIx64 ".includes", hash_text(*hash, source->path));
    const char *path = cache_find(toolkit, name);
    Contents cached;
    if (path && file_read(path, &cached, error)) {
        char *list = NULL;
        const uint64_t then = strtoull(cached.bytes, &list, 16);
        const bool unchanged = *list == '\n' && hash_listed(*hash, list + 1) == then;
        free(cached.bytes);
        if (unchanged) {
            *hash = then;
            return true;
        }
    }
    const char *list = NULL;
    Draft draft;
    if (!list_includes(toolkit, source, architecture, &list, error) ||
        !cache_place(toolkit, name, &path, error) || !draft_open(&draft, path, error))
        return false;
    *hash = hash_listed(*hash, list);
    fprintf(draft.stream, "%016" PRIx64 "\n%s", *hash, list);
    return draft_commit(&draft, error);
}

bool source_fingerprint(Toolkit *toolkit, const Source *source, int architecture,
                        uint64_t *fingerprint, Error *error)
{
    static const char *const nvcc_variables[] = {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"};
    uint64_t hash =
        hash_text(hash_text((uint64_t)architecture, LAUNCHBENCH_VERSION), toolkit->version);
    if (!hash_own_headers(toolkit, &hash, error) || !hash_file(source->path, &hash, error))
        return false;
    for (size_t i = 0; i < COUNT_OF(nvcc_variables); i++) {
        const char *value = getenv(nvcc_variables[i]);
        hash = hash_text(hash, value ? value : "");
    }
    if (source->flags) {
        /* nvcc pastes the path into a shell's double quotes. */
        const char *const special = "$`\"\\\n";
        if (strpbrk(source->path, special) || strpbrk(path_resolved(source->path), special))
            return fail(error, "nvcc cannot compile %s: a path must have no $, `, \" or \\",
                        path_resolved(source->path));
        EACH (flag, source->flags)
            hash = hash_text(hash, *flag);
        if (!hash_includes(toolkit, source, architecture, &hash, error))
            return false;
    }
    *fingerprint = hash;
    return true;
}
