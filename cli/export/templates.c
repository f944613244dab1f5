/* The files of an export that are installed in share/torus/export, and filled in. */
#include <stdlib.h>
#include <string.h>

#include "cli/export/export.h"
#include "model/settings/config.h"
#include "model/settings/rtl_parameters.h"
#include "util/fail.h"

static bool find_parameter(const struct hardware *hardware, const char *name,
                           struct rtl_parameter *parameter)
{
    for (size_t i = 0; hardware_parameter(hardware, i, parameter); i++)
        if (strcmp(parameter->name, name) == 0)
            return true;
    return false;
}

/* Gives false if the line declares no parameter whose default follows from the hardware. */
static bool write_with_default(const char *line, const struct hardware *hardware, FILE *out)
{
    char name[32];
    int value_at = 0;
    if (sscanf(line, " parameter integer %31s = %n", name, &value_at) != 1 || value_at == 0)
        return false;
    struct rtl_parameter parameter = {.value = 1}; /* the size of an axis that has no ports */
    if ((strcmp(name, "SizeY") != 0 || hardware->dimensions > 1) &&
        !find_parameter(hardware, name, &parameter))
        return false;
    const char *rest = line + value_at + strspn(line + value_at, "0123456789");
    fprintf(out, "%.*s%d%s\n", value_at, line, parameter.value, rest);
    return true;
}

static void write_sources(const struct rtl_sources *sources, FILE *out)
{
    for (size_t i = 0; i < sources->count; i++)
        fprintf(out, "      - %s%s\n", sources->files[i].name,
                sources->files[i].listed ? "" : ": {is_include_file: true, include_path: .}");
}

static void write_parameter_names(const struct hardware *hardware,
                                  const struct rtl_sources *sources, FILE *out)
{
    struct rtl_parameter parameter;
    for (size_t i = 0; hardware_parameter(hardware, i, &parameter); i++)
        if (rtl_has_parameter(sources, parameter.name))
            fprintf(out, "      - is_toplevel ? (%s)\n", parameter.name);
}

/* Whether the line hands on a parameter that older RTL lacks, and so has to go. */
static bool passes_missing_parameter(const char *line, const struct hardware *hardware,
                                     const struct rtl_sources *sources)
{
    char name[32] = "";
    struct rtl_parameter parameter;
    sscanf(line + strspn(line, " "), ".%31[A-Za-z]", name);
    return find_parameter(hardware, name, &parameter) && !rtl_has_parameter(sources, name);
}

/* Whether `rest` begins with such lines, and the last of them ends its list. */
static bool list_ends_early(const char *rest, const struct hardware *hardware,
                            const struct rtl_sources *sources)
{
    while (rest && passes_missing_parameter(rest, hardware, sources)) {
        size_t length = strcspn(rest, "\n");
        if (!memchr(rest, ',', length))
            return true;
        rest = rest[length] ? rest + length + 1 : NULL;
    }
    return false;
}

static void write_line(const char *line, const struct hardware *hardware,
                       const struct rtl_sources *sources, FILE *out)
{
    struct rtl_parameter parameter;
    if (strcmp(line, "@NAME@") == 0)
        fputs("name: ::torus:" TORUS_VERSION "\n", out);
    else if (strcmp(line, "@SOURCES@") == 0)
        write_sources(sources, out);
    else if (strcmp(line, "@REGISTERS@") == 0)
        register_map_write_table(out);
    else if (strcmp(line, "@PARAMETER_NAMES@") == 0)
        write_parameter_names(hardware, sources, out);
    else if (strcmp(line, "@PARAMETERS@") == 0)
        for (size_t i = 0; hardware_parameter(hardware, i, &parameter); i++)
            fprintf(out, "  %s: {datatype: int, paramtype: vlogparam, default: %d}\n",
                    parameter.name, parameter.value);
    else if (!passes_missing_parameter(line, hardware, sources) &&
             !write_with_default(line, hardware, out))
        fprintf(out, "%s\n", line);
}

torus_status template_fill(const char *name, const struct settings *settings,
                           const struct rtl_sources *sources, FILE *out)
{
    char folder[PATH_MAX];
    char *text = NULL;
    TRY(path_installed(folder, "share/torus/export"));
    TRY(folder_read(folder, name, &text, NULL));
    for (char *rest = text; rest && *rest;) {
        char *line = strsep(&rest, "\n");
        char *comma = strrchr(line, ',');
        if (comma && !comma[1] && list_ends_early(rest, &settings->network.hardware, sources))
            *comma = '\0';
        write_line(line, &settings->network.hardware, sources, out);
    }
    free(text);
    return TORUS_OK;
}
