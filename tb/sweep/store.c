/* Keeps finished points in the user's cache, so that a sweep resumes. An entry is the point's JSON
 * and then a checksum. A cache that is missing, damaged or read-only costs only time. */
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "point.h"
#include "rtl_sources.h"
#include "table.h"
#include "tools.h"

/* A trace may be too large to read for this. Gives false for a pipe. */
static bool hash_file(const char *path, uint64_t *hash)
{
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode))
        return false;
    const int64_t marks[] = {(int64_t)file.st_ino, file.st_size, file.st_ctim.tv_sec,
                             file.st_ctim.tv_nsec};
    *hash = hash_bytes(marks, sizeof marks, *hash);
    return true;
}

static bool hash_rtl(const struct settings *settings, uint64_t *hash)
{
    struct rtl_sources *sources = NULL;
    bool is_read = rtl_sources_read(settings->rtl, &sources) == TORUS_OK;
    if (is_read)
        *hash = hash_bytes(&sources->hash, sizeof sources->hash, *hash);
    rtl_sources_free(sources);
    return is_read;
}

static bool hash_inputs(const struct settings *settings, uint64_t *hash)
{
    return hash_file("/proc/self/exe", hash) &&
           (!settings->trace[0] || hash_file(settings->trace, hash)) &&
           (!setting_names_path(setting_find("map"), settings->map) ||
            hash_file(settings->map, hash)) &&
           (!settings->liberty[0] || hash_file(settings->liberty, hash)) &&
           (settings->engine == ENGINE_MODEL || hash_rtl(settings, hash));
}

static bool find_entry(struct point_order order, char path[PATH_MAX])
{
    struct settings settings;
    char folder[PATH_MAX];
    if (config_resolve(order.config, &settings) != TORUS_OK || cache_folder(folder) != TORUS_OK)
        return false;
    json_t *run = json_pack("[obbb]", settings_to_json(&settings, FOR_RUNS), order.is_on_curve,
                            config_has(order.config, "warmup"), config_has(order.config, "cycles"));
    char *text = json_dumps(run, 0);
    json_decref(run);
    uint64_t hash = text ? hash_bytes(text, strlen(text), 0) : 0;
    bool is_known = text && hash_inputs(&settings, &hash);
    free(text);
    return is_known && path_format(path, "%s/point-%016" PRIx64, folder, hash) == TORUS_OK;
}

static json_t *load(const char *path)
{
    char *bytes = NULL;
    size_t size = 0;
    uint64_t seal;
    json_t *point = NULL;
    if (file_read(path, TORUS_SYSTEM, &bytes, &size) == TORUS_OK && size > sizeof seal) {
        size -= sizeof seal;
        memcpy(&seal, bytes + size, sizeof seal);
        if (seal == hash_bytes(bytes, size, 0))
            point = json_loadb(bytes, size, 0, NULL);
    }
    free(bytes);
    return point;
}

static void save(const char *path, const json_t *point)
{
    struct new_file file;
    char *text = json_dumps(point, JSON_COMPACT);
    if (text && new_file_open(&file, path) == TORUS_OK) {
        fputs(text, file.file);
        fwrite(&(uint64_t){hash_bytes(text, strlen(text), 0)}, sizeof(uint64_t), 1, file.file);
        new_file_commit(&file);
    }
    free(text);
}

torus_status point_get(struct point_order order, json_t **point)
{
    char path[PATH_MAX];
    bool has_entry = find_entry(order, path);
    *point = has_entry ? load(path) : NULL;
    if (*point)
        return TORUS_OK;
    TRY(point_measure(order, point));
    if (*point && has_entry)
        save(path, *point);
    return TORUS_OK;
}
