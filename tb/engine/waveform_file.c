#include "tb/engine/waveform_file.h"

#include <unistd.h>

#include "model/common/ports.h"
#include "util/fail.h"
#include "util/words.h"

#define CONVERTED_FILE "converted"

/* GTKWave puts other lines here when a user saves a view, and that file is then left alone. */
#define SAVE_FILE_MARK "[*] torus: the ports of each router, in groups\n"

struct label waveform_scope(struct place place)
{
    return label_of("node_%d_%d_%d", place.at[0], place.at[1], place.at[2]);
}

/* GTKWave's, or NULL if the engine writes the format itself. */
static const char *converter_for(const char *path, const struct rtl_engine *engine)
{
    if (has_ending(path, engine->waveform_ending))
        return NULL;
    return has_ending(path, ".vcd") ? "fst2vcd" : "vcd2fst";
}

torus_status waveform_file_check(const char *path, const struct rtl_engine *engine,
                                 const char *folder)
{
    struct new_file file;
    TRY(new_file_open(&file, path));
    new_file_abandon(&file);
    const char *const argv[] = {converter_for(path, engine), "--help", NULL};
    return argv[0] ? tool_run(&(struct tool){argv, "gtkwave", folder, "log"}, &(int){0}) : TORUS_OK;
}

static torus_status convert(const char *converter, const char *folder)
{
    const char *output_flag = strcmp(converter, "fst2vcd") == 0 ? "-o" : "-f";
    const char *const argv[] = {converter, output_flag, CONVERTED_FILE, WAVEFORM_FILE, NULL};
    int exit_status;
    TRY(tool_run(&(struct tool){argv, "gtkwave", folder, "log"}, &exit_status));
    return exit_status == 0 ? TORUS_OK
                            : failure(TORUS_SYSTEM,
                                      "%s could not convert the waveform\n"
                                      "  Free some space in %s, or set TMPDIR to another folder.",
                                      converter, folder);
}

static torus_status copy(const char *from, const char *to)
{
    struct new_file file;
    TRY(new_file_open(&file, to));
    FILE *source = fopen(from, "re");
    char block[BUFSIZ];
    for (size_t size; source && (size = fread(block, 1, sizeof block, source)) > 0;)
        fwrite(block, 1, size, file.file);
    bool is_whole = source && !ferror(source);
    if (source)
        fclose(source);
    if (is_whole)
        return new_file_commit(&file);
    new_file_abandon(&file);
    return failure(TORUS_SYSTEM, "cannot read %s", from);
}

/* A line with @ sets the flags of the lines after it. These are GTKWave's values. */
#define OPEN_GROUP "@800200\n"
#define END_OF_GROUP "@1000200\n"
#define BINARY "@28\n"
#define HEXADECIMAL "@22\n"

static void write_group(const struct hardware *hardware, const char *scope, const char *title,
                        const char *prefix, FILE *file)
{
    fprintf(file, OPEN_GROUP "-%s\n", title);
    for (int number = 0; number < INPUT_PORTS + OUTPUT_PORTS; number++) {
        struct pin_port port = number < INPUT_PORTS ? input_port(hardware, number)
                                                    : output_port(hardware, number - INPUT_PORTS);
        int width = port.elements * port.bits;
        if (strncmp(port.name, prefix, strlen(prefix)) == 0)
            fprintf(file, "%s%s.%s%s\n", port.bits == 1 ? BINARY : HEXADECIMAL, scope, port.name,
                    width > 1 ? label_of("[%d:0]", width - 1).text : "");
    }
    fprintf(file, END_OF_GROUP "-%s\n", title);
}

static void write_router(const struct hardware *hardware, const char *scope, FILE *file)
{
    static const char *const groups[][2] = {{"Links", "link_"},
                                            {"Injection", "inject_"},
                                            {"Reception", "receive_"},
                                            {"Registers", "reg_"},
                                            {"Trace", "trace_"}};
    fprintf(file, OPEN_GROUP "-%1$s\n" BINARY "%1$s.clk_i\n%1$s.rst_i\n%1$s.error_o\n", scope);
    for (size_t at = 0; at < sizeof groups / sizeof *groups; at++)
        write_group(hardware, scope, groups[at][0], groups[at][1], file);
    fprintf(file, END_OF_GROUP "-%s\n", scope);
}

static bool is_users_view(const char *path)
{
    AUTO_FREE char *text = NULL;
    return access(path, F_OK) == 0 && (file_read(path, TORUS_SYSTEM, &text, NULL) != TORUS_OK ||
                                       strncmp(text, SAVE_FILE_MARK, strlen(SAVE_FILE_MARK)) != 0);
}

static torus_status write_save_file(const struct settings *settings)
{
    const char *dump = settings->output.waveform;
    const struct geometry *geometry = &settings->network.geometry;
    char path[PATH_MAX];
    TRY(path_format(path, "%.*s.gtkw", (int)(strrchr(dump, '.') - dump), dump));
    if (is_users_view(path))
        return TORUS_OK;
    struct new_file file;
    TRY(new_file_open(&file, path));
    fputs(SAVE_FILE_MARK, file.file);
    for (int node = 0; node < geometry_nodes(geometry); node++)
        if (box_has(&settings->output.waveform_nodes, geometry_place(geometry, node)))
            write_router(&settings->network.hardware,
                         waveform_scope(geometry_place(geometry, node)).text, file.file);
    return new_file_commit(&file);
}

torus_status waveform_file_save(const struct settings *settings, const struct rtl_engine *engine,
                                const char *folder)
{
    const char *converter = converter_for(settings->output.waveform, engine);
    char path[PATH_MAX];
    if (converter)
        TRY(convert(converter, folder));
    TRY(path_format(path, "%s/%s", folder, converter ? CONVERTED_FILE : WAVEFORM_FILE));
    TRY(copy(path, settings->output.waveform));
    return write_save_file(settings);
}
