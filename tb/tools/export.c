#include "export.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "config.h"
#include "fail.h"
#include "rtl_sources.h"

static torus_status refuse_if_edited(const struct rtl_file *file, const char *folder)
{
    char path[PATH_MAX];
    TRY(path_format(path, "%s/%s", folder, file->name));
    if (access(path, F_OK) != 0)
        return TORUS_OK;
    char *text = NULL;
    size_t size = 0;
    TRY(file_read(path, TORUS_BAD_INPUT, &text, &size));
    bool same = size == file->size && memcmp(text, file->text, size) == 0;
    free(text);
    if (same)
        return TORUS_OK;
    return failure(TORUS_BAD_INPUT,
                   "%s differs from the file that export would put there\n"
                   "  Nothing was written. Export into a new folder, or move this file away.",
                   path);
}

static torus_status write_unless_edited(const struct rtl_sources *sources, const char *folder)
{
    for (size_t i = 0; i < sources->count; i++)
        TRY(refuse_if_edited(&sources->files[i], folder));
    TRY(refuse_if_edited(&sources->list, folder));
    return rtl_sources_write(sources, folder);
}

static torus_status resolve_defaults(struct settings *defaults)
{
    torus_config *config = torus_config_new();
    if (!config)
        return out_of_memory();
    torus_status status = config_resolve(config, defaults);
    torus_config_free(config);
    return status;
}

/* Gives false after the last parameter whose value is not the default. */
static bool next_changed(const struct hardware *hardware, const struct hardware *defaults,
                         size_t *index, struct rtl_parameter *parameter)
{
    struct rtl_parameter standard;
    while (hardware_parameter(defaults, *index, &standard)) {
        hardware_parameter(hardware, (*index)++, parameter);
        if (parameter->value != standard.value)
            return true;
    }
    return false;
}

static void tell_parameters(const struct hardware *hardware, const struct hardware *defaults,
                            FILE *out)
{
    if (memcmp(hardware, defaults, sizeof *hardware) == 0)
        return;
    fputs("\nThe files keep their default parameters. Give torus the same hardware settings again,"
          "\nand in a design of your own write:\n  torus_node #(",
          out);
    struct rtl_parameter parameter;
    const char *separator = "";
    for (size_t index = 0; next_changed(hardware, defaults, &index, &parameter); separator = ", ")
        fprintf(out, "%s.%s(%d)", separator, parameter.name, parameter.value);
    fputs(")\n", out);
}

static void tell_command(const char *command, const char *folder, const char *purpose, FILE *out)
{
    fprintf(out, "  torus %s --rtl ", command);
    write_shell_word(folder, out);
    fprintf(out, "%s\n", purpose);
}

torus_status export_rtl(const struct settings *settings, const char *folder, FILE *out)
{
    if (!folder[0])
        return failure(TORUS_BAD_INPUT, "the folder's name is empty\n  Try: torus export my-rtl");
    struct settings defaults;
    TRY(resolve_defaults(&defaults));
    struct rtl_sources *sources = NULL;
    TRY(rtl_sources_read(settings->rtl, &sources));
    torus_status status = write_unless_edited(sources, folder);
    size_t count = sources->count;
    rtl_sources_free(sources);
    TRY(status);

    fprintf(out,
            "Wrote %zu files of RTL and their list, " RTL_FILE_LIST ", to %s. "
            "The top module is torus_node.\n\nEdit them, then run:\n",
            count, folder);
    tell_command("cosim", folder, " --load 2        # compare every pin with the model", out);
    tell_command("cosim", folder, " --check rules   # if it differs on purpose", out);
    tell_command("synth", folder, "                 # area and clock period", out);
    tell_parameters(&settings->hardware, &defaults.hardware, out);
    return TORUS_OK;
}
