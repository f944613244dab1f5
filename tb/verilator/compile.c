#include "tb/verilator/compile.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>

#include "model/settings/config.h"
#include "model/settings/rtl_parameters.h"
#include "util/fail.h"

#define SHIM "tb/verilator/"

static const char *const shim_files[] = {
    SHIM "shim.cpp",        SHIM "shim.h",       SHIM "shim_coverage.h", SHIM "shim_scopes.h",
    "tb/engine/engine.h",   SHIM "plugin.mk",    "model/common/pins.h",  "model/common/hardware.h",
    "model/common/ports.h", "torus/port_table.h"};
enum { SHIM_FILES = sizeof shim_files / sizeof *shim_files, MAX_SHOWN_LINES = 8 };

static torus_status read_shim_file(const char *name, char **text, size_t *size)
{
    char folder[PATH_MAX];
    TRY(path_installed(folder, "share/torus/verilator"));
    return folder_read(folder, name, text, size);
}

/* With its modules inlined, a router that counts toggles has three times the code. */
static const char *const kind_options[] = {
    [PLUGIN_FAST] = "-O3\n",
    [PLUGIN_POINTS] = "-O3 --coverage-user -DTORUS_COVER -CFLAGS -std=gnu++17\n",
    [PLUGIN_WAVEFORM] = "--trace-fst --trace-structs\n",
    [PLUGIN_COVERAGE] = ("--coverage-line --coverage-toggle --coverage-user -DTORUS_COVER\n"
                         "-fno-inline -CFLAGS -std=gnu++17 -CFLAGS -DTORUS_TOGGLES\n")};

/* Verilator's arguments, as a file for its -f. Nothing in it comes from a user but numbers. */
static torus_status make_options(const struct plugin_recipe *recipe, char **text, size_t *size)
{
    FILE *options = open_memstream(text, size);
    if (!options)
        return out_of_memory();
    fputs("--cc --exe --top-module torus_node --timescale 1ns/1ns --no-timing -Wno-fatal\n"
          "--assert -DTORUS_ASSERT --x-initial unique --x-assign unique\n"
          "-CFLAGS -fPIC -CFLAGS -fvisibility=hidden -CFLAGS -I.. -CFLAGS -include" SHIM "shim.h\n",
          options);
    fputs(kind_options[recipe->kind], options);
    /* In Verilator 5.006 this optimization gets `v[1] && !(v[2] && w[2])` wrong. */
    fputs("-fno-const-bit-op-tree\n", options);
    /* g++ takes far longer over a few huge functions than over many small ones. */
    fputs("--output-split-cfuncs 500 --output-split 40000\n", options);
    struct rtl_parameter parameter;
    for (size_t at = 0; hardware_parameter(recipe->hardware, at, &parameter); at++) {
        if (rtl_has_parameter(recipe->sources, parameter.name))
            fprintf(options, "-G%s=%d ", parameter.name, parameter.value);
        fprintf(options, "-CFLAGS -DTORUS_%s=%d\n", parameter.name, parameter.value);
    }
    fputs("-Irtl -F rtl/" RTL_FILE_LIST " " SHIM "shim.cpp\n", options);
    return fclose(options) == 0 ? TORUS_OK : out_of_memory();
}

torus_status recipe_hash(const struct plugin_recipe *recipe, uint64_t *hash)
{
    *hash = recipe->sources->hash;
    for (size_t at = 0; at <= SHIM_FILES; at++) {
        char *text;
        size_t size;
        TRY(at < SHIM_FILES ? read_shim_file(shim_files[at], &text, &size)
                            : make_options(recipe, &text, &size));
        *hash = hash_bytes(text, size, *hash);
        free(text);
    }
    return TORUS_OK;
}

static torus_status hash_version(const char *folder, const char *program, uint64_t *hash)
{
    const char *const argv[] = {program, "--version", NULL};
    return tool_hash_output(&(struct tool){argv, program, folder, "log"}, hash);
}

torus_status tool_versions_hash(uint64_t *hash)
{
    char folder[PATH_MAX];
    TRY(folder_make_temporary(folder));
    *hash = 0;
    torus_status status = hash_version(folder, "verilator", hash);
    if (status == TORUS_OK)
        status = hash_version(folder, "g++", hash);
    folder_remove(folder);
    return status;
}

static torus_status write_into(const char *folder, const char *name, char *text, size_t size)
{
    torus_status status = folder_write(folder, name, text, size);
    free(text);
    return status;
}

static torus_status fill_work_folder(const struct plugin_recipe *recipe, const char *folder)
{
    char path[PATH_MAX];
    char *text;
    size_t size;
    TRY(path_format(path, "%s/rtl", folder));
    TRY(rtl_sources_write(recipe->sources, path));
    for (size_t at = 0; at < SHIM_FILES; at++) {
        TRY(path_format(path, "%s/%s", folder, shim_files[at]));
        TRY(folder_make(dirname(path)));
        TRY(read_shim_file(shim_files[at], &text, &size));
        TRY(write_into(folder, shim_files[at], text, size));
    }
    TRY(make_options(recipe, &text, &size));
    return write_into(folder, "options.f", text, size);
}

/* Verilator's first error with the lines that explain it, moved back to the user's folder. */
static torus_status refuse_rtl(const struct rtl_sources *sources, const char *log)
{
    const char *error = strstr(log, "%Error");
    if (!error)
        return failure(TORUS_SYSTEM, "verilator failed:\n%.2000s", log);
    const char *message = error + strcspn(error, " ");
    message += strspn(message, " ");
    const char *end = strchrnul(message, '\n');
    for (int lines = 1; lines < MAX_SHOWN_LINES && end[0] == '\n' && end[1] == ' '; lines++)
        end = strchrnul(end + 1, '\n');
    bool names_file = strncmp(message, "rtl/", strlen("rtl/")) == 0;
    if (names_file)
        message += strlen("rtl/");
    return failure(
        TORUS_BAD_INPUT,
        "%s%s%.*s\n"
        "  Verilator cannot compile this RTL. Mend it, keeping the parameters and ports\n"
        "  of torus_node, or start again from `torus export`.",
        sources->folder, names_file ? "/" : ": ", (int)(end - message), message);
}

static torus_status refuse_build(const struct rtl_sources *sources, const char *log)
{
    const char *error = strstr(log, "error: ");
    if (error && (strstr(error, "has no member named") || strstr(error, "than the spec says")))
        return failure(TORUS_BAD_INPUT,
                       "%s: torus_node does not have the ports of docs/spec/router.md\n  %.*s\n"
                       "  Keep the names and widths of all its ports.",
                       sources->folder, (int)strcspn(error, "\n"), error);
    size_t length = strlen(log);
    return failure(TORUS_SYSTEM,
                   "compiling the Verilated router failed:\n%.1500s\n"
                   "  It needs Debian's packages g++, make and zlib1g-dev, and 1 GiB of memory.",
                   error ? error : log + (length > 1500 ? length - 1500 : 0));
}

static torus_status run_step(const struct plugin_recipe *recipe, const char *folder,
                             const char *const *argv,
                             torus_status (*refuse)(const struct rtl_sources *, const char *))
{
    AUTO_FREE char *log = NULL;
    int exit_status;
    TRY(tool_run(&(struct tool){argv, argv[0], folder, "log"}, &exit_status));
    TRY(folder_read(folder, "log", &log, NULL));
    return exit_status == 0 ? TORUS_OK : refuse(recipe->sources, log);
}

/* A corrupted library would crash its loader, or worse, load. So it ends in a checksum. */
static torus_status save_with_checksum(const struct plugin_recipe *recipe, const char *folder,
                                       const char *destination)
{
    uint64_t checksum;
    AUTO_FREE char *bytes = NULL;
    size_t size;
    TRY(recipe_hash(recipe, &checksum));
    TRY(folder_read(folder, "obj_dir/plugin.so", &bytes, &size));
    checksum = hash_bytes(bytes, size, checksum);
    struct new_file file;
    TRY(new_file_open(&file, destination));
    fwrite(bytes, 1, size, file.file);
    fwrite(&checksum, sizeof checksum, 1, file.file);
    return new_file_commit(&file);
}

bool plugin_is_whole(const char *path, uint64_t recipe)
{
    char *bytes;
    size_t size;
    uint64_t checksum;
    bool whole = file_read(path, TORUS_SYSTEM, &bytes, &size) == TORUS_OK && size > sizeof checksum;
    if (whole) {
        size -= sizeof checksum;
        memcpy(&checksum, bytes + size, sizeof checksum);
        whole = checksum == hash_bytes(bytes, size, recipe);
    }
    free(bytes);
    return whole;
}

static torus_status compile_in(const struct plugin_recipe *recipe, const char *folder,
                               const char *destination)
{
    TRY(fill_work_folder(recipe, folder));
    TRY(run_step(recipe, folder, (const char *[]){"verilator", "-f", "options.f", NULL},
                 refuse_rtl));
    TRY(run_step(recipe, folder,
                 (const char *[]){"make", "-s", "-j4", "-C", "obj_dir", "-f",
                                  ("../" SHIM "plugin.mk"), "OPT_GLOBAL=-O1", "plugin.so", NULL},
                 refuse_build));
    return save_with_checksum(recipe, folder, destination);
}

torus_status compile_plugin(const struct plugin_recipe *recipe, const char *path)
{
    char folder[PATH_MAX];
    TRY(folder_make_temporary(folder));
    torus_status status = compile_in(recipe, folder, path);
    folder_remove(folder);
    return status;
}
