#include "cli/export/export.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/export/bundle.h"
#include "model/settings/config.h"
#include "model/settings/rtl_parameters.h"
#include "util/fail.h"

#define REGISTERS_RDL "software/torus.rdl"
#define REGISTERS_HEADER "software/torus_registers.h"
#define PLAIN_VERILOG "verilog/torus_node.v"

/* CMakeLists.txt lists the templates. Yosys comes last, so that an edit of another file is reported
 * without a wait. */
static const char *const made_files[] = {RTL_SETTINGS_FILE, "README.md",   "torus.core",
                                         TEMPLATES,         REGISTERS_RDL, REGISTERS_HEADER,
                                         PLAIN_VERILOG};

static bool read_settings(const char *path, struct settings *settings)
{
    struct stat found;
    config_auto_t *config = torus_config_new();
    return config && stat(path, &found) == 0 && S_ISREG(found.st_mode) &&
           torus_config_load(config, path) == TORUS_OK &&
           config_resolve(config, settings) == TORUS_OK;
}

/* Several files would differ then, though nobody has edited one. */
static torus_status refuse_other_settings(const struct settings *settings, const char *folder)
{
    char path[PATH_MAX];
    struct settings earlier;
    TRY(path_format(path, "%s/" RTL_SETTINGS_FILE, folder));
    if (!read_settings(path, &earlier))
        return TORUS_OK;
    struct rtl_parameter asked;
    struct rtl_parameter there;
    for (size_t i = 0; hardware_parameter(&settings->network.hardware, i, &asked); i++)
        if (hardware_parameter(&earlier.network.hardware, i, &there) && there.value != asked.value)
            return failure(TORUS_BAD_INPUT,
                           "%s holds an export with other settings: its %s is %d, not %d\n"
                           "  Nothing was written. Export into a new folder, or keep those "
                           "settings by giving\n  %s to --config.",
                           folder, asked.name, there.value, asked.value, path);
    return TORUS_OK;
}

static void write_settings(const struct settings *settings, FILE *out)
{
    fputs("# The parameters of this export, for --config. To use its sources too, add --rtl.\n",
          out);
    settings_write_hardware(settings, out);
}

static torus_status make(const char *file, const struct settings *settings,
                         const struct rtl_sources *sources, FILE *out)
{
    if (strcmp(file, RTL_SETTINGS_FILE) == 0)
        write_settings(settings, out);
    else if (strcmp(file, REGISTERS_RDL) == 0)
        register_map_write_rdl(out);
    else if (strcmp(file, REGISTERS_HEADER) == 0)
        register_map_write_header(&settings->network.hardware, out);
    else if (strcmp(file, PLAIN_VERILOG) == 0)
        return plain_verilog_write(settings, sources, out);
    else
        return template_fill(file, settings, sources, out);
    return TORUS_OK;
}

static torus_status add_made_file(struct bundle *bundle, const char *file,
                                  const struct settings *settings,
                                  const struct rtl_sources *sources)
{
    AUTO_FREE char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        return out_of_memory();
    torus_status status = make(file, settings, sources, out);
    if (fclose(out) != 0)
        return out_of_memory();
    return status == TORUS_OK ? bundle_add(bundle, file, text, size) : status;
}

/* With the model in it, the folder works where torus is not installed, and keeps the model that
 * goes with its RTL. A build without a VPI header has only the first library. */
static torus_status add_checker_libraries(struct bundle *bundle)
{
    static const char *const names[] = {"checker/libtorus_checker.so", "checker/torus_checker.vpi"};
    char folder[PATH_MAX];
    char path[PATH_MAX];
    TRY(path_installed(folder, "lib/torus-checker"));
    for (size_t at = 0; at < sizeof names / sizeof *names; at++) {
        AUTO_FREE char *bytes = NULL;
        size_t size;
        TRY(path_format(path, "%s/%s", folder, basename(names[at])));
        if (at > 0 && access(path, F_OK) != 0)
            continue;
        TRY(file_read(path, TORUS_SYSTEM, &bytes, &size));
        TRY(bundle_add(bundle, names[at], bytes, size));
    }
    return TORUS_OK;
}

static torus_status write_folder(struct bundle *bundle, const struct settings *settings,
                                 const struct rtl_sources *sources)
{
    for (const struct rtl_file *file = sources->files; file < sources->files + sources->count;
         file++)
        TRY(bundle_add(bundle, file->name, file->text, file->size));
    TRY(bundle_add(bundle, sources->list.name, sources->list.text, sources->list.size));
    TRY(add_checker_libraries(bundle));
    for (size_t i = 0; i < sizeof made_files / sizeof *made_files; i++)
        TRY(add_made_file(bundle, made_files[i], settings, sources));
    return bundle_write(bundle);
}

static void tell_command(const char *command, const char *folder, const char *rest, FILE *out)
{
    fprintf(out, "  torus %s --rtl ", command);
    write_shell_word(folder, out);
    fprintf(out, "%s\n", rest);
}

torus_status export_ip(const struct settings *settings, const char *folder, FILE *out)
{
    if (!folder[0])
        return failure(TORUS_BAD_INPUT, "the folder's name is empty\n  Try: torus export my-rtl");
    TRY(refuse_other_settings(settings, folder));
    struct rtl_sources *sources = NULL;
    TRY(rtl_read_for(&settings->network.hardware, settings->input.rtl, &sources));
    struct bundle bundle = {.folder = folder};
    torus_status status = write_folder(&bundle, settings, sources);
    bundle_release(&bundle);
    rtl_sources_free(sources);
    TRY(status);

    fprintf(out,
            "%s holds torus_node in SystemVerilog and in Verilog-2005, a small torus and a test "
            "bench.\nIts README.md has the commands for Icarus Verilog, Verilator, Yosys and "
            "FuseSoC.\n\nAfter an edit of the SystemVerilog, run:\n",
            folder);
    tell_command("cosim", folder, "                 # compare every pin with the model", out);
    tell_command("cosim", folder, " --check rules   # if it differs on purpose", out);
    tell_command("synth", folder, "                 # area and clock period", out);
    return TORUS_OK;
}
