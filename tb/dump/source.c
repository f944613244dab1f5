#include "tb/dump/source.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>
#include <zstd.h>

#include "util/fail.h"

static torus_status cannot_read(const char *path)
{
    return failure(TORUS_BAD_INPUT, "cannot read %s: %m\n  Check the path.", path);
}

/* An FST file begins with the type and the length of its first block: the header, or a wrapper. */
static bool is_fst(const uint8_t *front)
{
    return memcmp(front, "\0\0\0\0\0\0\0\1\x49", 9) == 0 || memcmp(front, "\xfe\0\0", 3) == 0;
}

static torus_status start_converter(struct source *source, int *descriptor)
{
    char path[PATH_MAX];
    close(*descriptor);
    if (!realpath(source->path, path))
        return cannot_read(source->path);
    TRY(folder_make_temporary(source->folder));
    const char *const argv[] = {"fst2vcd", "-f", path, NULL};
    return tool_start_piped(&(struct tool){argv, "gtkwave", source->folder, "log"},
                            &source->converter, descriptor);
}

torus_status source_open(struct source *source, const char *path)
{
    *source = (struct source){.path = path};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return cannot_read(path);
    uint32_t front[4];
    bool has_front = pread(descriptor, front, sizeof front, 0) == sizeof front;
    if (has_front && front[0] == ZSTD_MAGICNUMBER) {
        close(descriptor);
        return failure(TORUS_BAD_INPUT,
                       "%s is no VCD or FST file, and may be a recording\n"
                       "  A recording is compared with a second one: torus diff A B",
                       path);
    }
    if (has_front && is_fst((const uint8_t *)front))
        TRY(start_converter(source, &descriptor));
    source->file = gzdopen(descriptor, "rb");
    if (!source->file)
        close(descriptor);
    return source->file ? TORUS_OK : out_of_memory();
}

void source_close(struct source *source)
{
    gzclose(source->file);
    if (source->converter)
        tool_wait("fst2vcd", source->converter, &(int){0});
    if (source->folder[0])
        folder_remove(source->folder);
}

/* The names of an FST file's signals stand at its end. */
static torus_status end_converter(struct source *source)
{
    pid_t converter = source->converter;
    int exit_status;
    source->converter = 0;
    TRY(tool_wait("fst2vcd", converter, &exit_status));
    if (exit_status == 0 && gztell(source->file) > 0)
        return TORUS_OK;
    return failure(
        TORUS_BAD_INPUT,
        "%s is an FST file that is cut off or corrupted, so fst2vcd cannot read it\n"
        "  The simulator must close such a file. A VCD file can be checked as far as it goes.",
        source->path);
}

torus_status source_read(struct source *source, char *bytes, unsigned room, size_t *count)
{
    int got = gzread(source->file, bytes, room);
    *count = got > 0 ? (size_t)got : 0;
    if (got > 0)
        return TORUS_OK;
    int error;
    gzerror(source->file, &error);
    if (error == Z_ERRNO)
        return cannot_read(source->path);
    if (error != Z_OK && error != Z_BUF_ERROR)
        return failure(TORUS_BAD_INPUT, "%s is corrupted, and cannot be unzipped\n  Copy it again.",
                       source->path);
    source->breaks_off = error == Z_BUF_ERROR;
    return source->converter ? end_converter(source) : TORUS_OK;
}
