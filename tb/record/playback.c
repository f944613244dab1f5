#include "tb/record/playback.h"

#include <endian.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "model/settings/config.h"
#include "util/fail.h"

enum { MAX_NAME_BYTES = 63, MAX_SETTINGS_BYTES = 1 << 20 };

#define OUT_OF_RANGE "a number in its header is out of range"
#define RECORD_AGAIN "  Copy it again, or repeat the run with --record."

static torus_status corrupted(const struct playback *playback, const char *how)
{
    return failure(TORUS_BAD_INPUT, "%s is corrupted: %s\n" RECORD_AGAIN, playback->path, how);
}

static torus_status truncated(const struct playback *playback)
{
    return failure(TORUS_BAD_INPUT,
                   "%s is truncated: it breaks off after about %" PRId64 " cycles\n" RECORD_AGAIN,
                   playback->path, playback->cycles);
}

/* Gives fewer bytes than `output` has room for only at the end of the file. */
static torus_status decompress(struct playback *playback, ZSTD_outBuffer *output)
{
    ZSTD_inBuffer *input = &playback->input;
    while (output->pos < output->size) {
        if (input->pos == input->size) {
            size_t count = fread(playback->compressed, 1, PLAYBACK_INPUT_BYTES, playback->file);
            if (ferror(playback->file))
                return failure(TORUS_BAD_INPUT, "cannot read %s: %m", playback->path);
            *input = (ZSTD_inBuffer){playback->compressed, count, 0};
        }
        size_t before = output->pos;
        size_t wanted = ZSTD_decompressStream(playback->zstd, output, input);
        if (ZSTD_isError(wanted))
            return corrupted(playback, ZSTD_getErrorName(wanted));
        if (input->size == 0 && output->pos == before)
            break;
        playback->checksum_passed = wanted == 0;
    }
    return TORUS_OK;
}

static torus_status get(struct playback *playback, void *bytes, size_t size)
{
    ZSTD_outBuffer output = {bytes, size, 0};
    TRY(decompress(playback, &output));
    return output.pos == size ? TORUS_OK : truncated(playback);
}

static torus_status get_number(void *playback, int least, int most, int *number)
{
    uint32_t bytes = 0;
    TRY(get(playback, &bytes, sizeof bytes));
    int64_t value = le32toh(bytes);
    if (value < least || value > most)
        return corrupted(playback, OUT_OF_RANGE);
    *number = (int)value;
    return TORUS_OK;
}

static torus_status expect_name(void *playback, const char *name)
{
    char found[MAX_NAME_BYTES + 1] = "";
    int length = 0;
    TRY(get_number(playback, 1, MAX_NAME_BYTES, &length));
    TRY(get(playback, found, (size_t)length));
    return strcmp(found, name) == 0 ? TORUS_OK : corrupted(playback, "its header has a wrong name");
}

static torus_status get_magic_and_version(struct playback *playback, int *version)
{
    /* A file too short to decompress is still told from a foreign one by zstd's own magic. */
    uint32_t zstd_magic = 0;
    size_t count = fread(playback->compressed, 1, sizeof zstd_magic, playback->file);
    playback->input = (ZSTD_inBuffer){playback->compressed, count, 0};
    memcpy(&zstd_magic, playback->compressed, count);
    char magic[RECORDING_MAGIC_BYTES] = "";
    if (le32toh(zstd_magic) == ZSTD_MAGICNUMBER)
        TRY(get(playback, magic, sizeof magic));
    if (memcmp(magic, RECORDING_MAGIC, sizeof magic) != 0)
        return failure(TORUS_BAD_INPUT,
                       "%s is not a recording\n  Make one with `torus sim --record FILE`.\n  A VCD "
                       "or FST file is checked by itself: torus diff FILE",
                       playback->path);
    TRY(get_number(playback, 1, INT_MAX, version));
    if (*version > RECORDING_VERSION)
        return failure(TORUS_BAD_INPUT,
                       "%s is in format %d, and this release reads up to format %d\n"
                       "  Use the newer release of torus that recorded it.",
                       playback->path, *version, RECORDING_VERSION);
    return TORUS_OK;
}

static torus_status get_settings(struct playback *playback)
{
    int length = 0;
    TRY(get_number(playback, 0, MAX_SETTINGS_BYTES, &length));
    ALLOCATE(playback->settings, length + 1);
    return get(playback, playback->settings, (size_t)length);
}

torus_status playback_open(struct playback *playback, const char *path)
{
    *playback = (struct playback){.path = path, .file = fopen(path, "re")};
    if (!playback->file)
        return failure(TORUS_BAD_INPUT, "cannot read %s: %m\n  Name a file that --record wrote.",
                       path);
    playback->zstd = ZSTD_createDCtx();
    if (!playback->zstd)
        return out_of_memory();
    int version = 0;
    TRY(get_magic_and_version(playback, &version));
    struct header_io io = {get_number, expect_name, playback};
    TRY(header_network(io, version, &playback->geometry, &playback->hardware));
    /* Or a corrupted header could size a port beyond struct output_pins. */
    if (hardware_check(playback->hardware) != TORUS_OK)
        return corrupted(playback, OUT_OF_RANGE);
    TRY(header_ports(io, &playback->hardware, &playback->layout));
    return get_settings(playback);
}

void playback_close(struct playback *playback)
{
    if (playback->file)
        fclose(playback->file);
    ZSTD_freeDCtx(playback->zstd);
    free(playback->settings);
}

static torus_status get_end(struct playback *playback)
{
    uint64_t cycles = 0;
    TRY(get(playback, &cycles, sizeof cycles));
    /* Reading on takes zstd through its checksum. */
    ZSTD_outBuffer surplus = {&(uint8_t){0}, 1, 0};
    TRY(decompress(playback, &surplus));
    if (surplus.pos > 0)
        return corrupted(playback, "it goes on after its end mark");
    if (!playback->checksum_passed)
        return truncated(playback);
    if (le64toh(cycles) != (uint64_t)playback->cycles)
        return corrupted(playback, "its end mark has the wrong count of cycles");
    playback->ended = true;
    return TORUS_OK;
}

torus_status playback_next_frame(struct playback *playback)
{
    uint8_t mark = 0;
    TRY(get(playback, &mark, 1));
    if (mark == MARK_END)
        return get_end(playback);
    if (mark != MARK_FRAME)
        return corrupted(playback, "a frame has no mark");
    playback->cycles++;
    return TORUS_OK;
}

torus_status playback_next_node(struct playback *playback, uint8_t *bytes)
{
    return get(playback, bytes, playback->layout.bytes);
}
