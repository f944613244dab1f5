#include "tb/verilator/plugin.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "tb/verilator/compile.h"
#include "util/fail.h"

static torus_status installed_path(uint64_t recipe, char folder[PATH_MAX], char path[PATH_MAX])
{
    TRY(path_installed(folder, "lib/torus"));
    return path_format(path, "%s/%016" PRIx64 ".so", folder, recipe);
}

static bool try_loading(const char *path, uint64_t recipe, const struct rtl_engine **api)
{
    void *library = plugin_is_whole(path, recipe) ? dlopen(path, RTLD_NOW | RTLD_LOCAL) : NULL;
    *api = library ? dlsym(library, PLUGIN_SYMBOL) : NULL;
    return *api != NULL;
}

/* Under the lock, so that a second run waits for the first one's compiler and uses its result. */
static torus_status compile_once(const struct plugin_recipe *recipe, uint64_t hash,
                                 const char *path, const struct rtl_engine **api)
{
    if (try_loading(path, hash, api))
        return TORUS_OK;
    TRY(compile_plugin(recipe, path));
    if (!try_loading(path, hash, api)) {
        const char *cause = dlerror();
        return failure(
            TORUS_SYSTEM,
            "cannot load the compiled router: %s\n  Set XDG_CACHE_HOME to another folder.",
            cause ? cause : path);
    }
    return TORUS_OK;
}

torus_status plugin_load(const struct plugin_recipe *recipe, const struct rtl_engine **api)
{
    char folder[PATH_MAX];
    char path[PATH_MAX];
    uint64_t hash;
    TRY(recipe_hash(recipe, &hash));
    TRY(installed_path(hash, folder, path));
    if (try_loading(path, hash, api))
        return TORUS_OK;

    char lock_path[PATH_MAX];
    uint64_t tools;
    TRY(tool_versions_hash(&tools));
    TRY(cache_folder(folder));
    TRY(path_format(path, "%s/%016" PRIx64 "-%016" PRIx64 ".so", folder, hash, tools));
    TRY(path_format(lock_path, "%s.lock", path));
    int lock = open(lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    torus_status status =
        lock >= 0 && flock(lock, LOCK_EX) == 0
            ? compile_once(recipe, hash, path, api)
            : failure(TORUS_SYSTEM,
                      "cannot lock %s: %s\n  Set XDG_CACHE_HOME to a writable folder.", lock_path,
                      strerror(errno));
    if (lock >= 0)
        close(lock);
    return status;
}

torus_status plugin_install(const struct plugin_recipe *recipe)
{
    char folder[PATH_MAX];
    char path[PATH_MAX];
    uint64_t hash;
    TRY(recipe_hash(recipe, &hash));
    TRY(installed_path(hash, folder, path));
    if (plugin_is_whole(path, hash))
        return TORUS_OK;
    folder_remove(folder); /* what is there was made from older sources */
    TRY(folder_make(folder));
    return compile_plugin(recipe, path);
}
