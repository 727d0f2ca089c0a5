#include "compile/cache.h"

#include "base/files.h"

#include <unistd.h>

static const char *tree_cache(const Toolkit *toolkit)
{
    return path_join(toolkit->folder, "modules");
}

static const char *user_cache(void)
{
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (cache && *cache)
        return path_join(cache, "launchbench");
    return home && *home ? path_join(home, ".cache/launchbench") : NULL;
}

static bool tree_is_writable(const Toolkit *toolkit)
{
    const char *modules = tree_cache(toolkit);
    return access(file_exists(modules) ? modules : toolkit->folder, W_OK) == 0;
}

const char *cache_find(const Toolkit *toolkit, const char *name)
{
    /* The folder that is written to comes first, since it has the newer list of includes. */
    const char *const folders[] = {tree_is_writable(toolkit) ? NULL : user_cache(),
                                   tree_cache(toolkit)};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (folders[i] && file_exists(path_join(folders[i], name)))
            return path_join(folders[i], name);
    return NULL;
}

bool cache_place(const Toolkit *toolkit, const char *name, const char **path, Error *error)
{
    const char *folder = tree_is_writable(toolkit) ? tree_cache(toolkit) : user_cache();
    if (!folder)
        return fail(error, "there is nowhere to keep compiled kernels. Set XDG_CACHE_HOME.");
    *path = path_join(folder, name);
    if (folder_create(folder, error))
        return true;
    TEXT_ADD(error->message, ". Set XDG_CACHE_HOME to a folder for compiled kernels.");
    return false;
}
