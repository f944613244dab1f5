#include "tb/record/record.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#include "model/settings/config.h"
#include "tb/record/format.h"
#include "util/fail.h"
#include "util/tools.h"

/* Payloads are random bytes, so higher levels cost time and gain little. */
enum { COMPRESSION_LEVEL = 1, OUTPUT_BYTES = 65536 };

struct recorder {
    struct new_file new_file;
    ZSTD_CCtx *zstd;
    struct node_layout layout;
    int nodes;
    uint64_t cycles;
    uint8_t compressed[OUTPUT_BYTES];
};

static torus_status compress(struct recorder *recorder, const void *bytes, size_t size,
                             ZSTD_EndDirective directive)
{
    ZSTD_inBuffer input = {bytes, size, 0};
    size_t unflushed = 0;
    do {
        ZSTD_outBuffer output = {recorder->compressed, sizeof recorder->compressed, 0};
        unflushed = ZSTD_compressStream2(recorder->zstd, &output, &input, directive);
        if (ZSTD_isError(unflushed))
            return failure(TORUS_SYSTEM, "cannot compress %s: %s", recorder->new_file.path,
                           ZSTD_getErrorName(unflushed));
        if (fwrite(output.dst, 1, output.pos, recorder->new_file.file) != output.pos)
            return failure(TORUS_SYSTEM,
                           "cannot write %s: %m\n  Make room, or record a shorter run.",
                           recorder->new_file.path);
    } while (input.pos < input.size || (directive == ZSTD_e_end && unflushed > 0));
    return TORUS_OK;
}

static torus_status put(struct recorder *recorder, const void *bytes, size_t size)
{
    return compress(recorder, bytes, size, ZSTD_e_continue);
}

static torus_status put_number(struct recorder *recorder, int number)
{
    uint32_t bytes = htole32((uint32_t)number);
    return put(recorder, &bytes, sizeof bytes);
}

static torus_status put_text(void *recorder, const char *text)
{
    TRY(put_number(recorder, (int)strlen(text)));
    return put(recorder, text, strlen(text));
}

// NOLINTNEXTLINE(readability-non-const-parameter): the type is header_io's
static torus_status put_field(void *recorder, int least, int most, int *number)
{
    (void)least, (void)most; /* the settings have been checked */
    return put_number(recorder, *number);
}

static torus_status put_settings(struct recorder *recorder, const struct settings *settings)
{
    AUTO_FREE char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    if (!file)
        return out_of_memory();
    settings_write(settings, file);
    return fclose(file) == 0 ? put_text(recorder, text) : out_of_memory();
}

static torus_status begin(struct recorder *recorder, const struct settings *settings)
{
    recorder->nodes = geometry_nodes(&settings->network.geometry);
    recorder->zstd = ZSTD_createCCtx();
    if (!recorder->zstd)
        return out_of_memory();
    ZSTD_CCtx_setParameter(recorder->zstd, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
    ZSTD_CCtx_setParameter(recorder->zstd, ZSTD_c_checksumFlag, 1);
    TRY(new_file_open(&recorder->new_file, settings->output.record));

    TRY(put(recorder, RECORDING_MAGIC, RECORDING_MAGIC_BYTES));
    TRY(put_number(recorder, RECORDING_VERSION));
    struct header_io io = {put_field, put_text, recorder};
    struct geometry geometry = settings->network.geometry;
    struct hardware hardware = settings->network.hardware;
    TRY(header_network(io, RECORDING_VERSION, &geometry, &hardware));
    TRY(header_ports(io, &hardware, &recorder->layout));
    return put_settings(recorder, settings);
}

torus_status recorder_new(const struct settings *settings, struct recorder **recorder)
{
    ALLOCATE(*recorder, 1);
    torus_status status = begin(*recorder, settings);
    if (status != TORUS_OK) {
        recorder_free(*recorder);
        *recorder = NULL;
    }
    return status;
}

torus_status recorder_add(struct recorder *recorder, const struct output_pins *pins)
{
    TRY(put(recorder, &(uint8_t){MARK_FRAME}, 1));
    for (int node = 0; node < recorder->nodes; node++) {
        uint8_t bytes[sizeof *pins];
        layout_pack(&recorder->layout, &pins[node], bytes);
        TRY(put(recorder, bytes, recorder->layout.bytes));
    }
    recorder->cycles++;
    return TORUS_OK;
}

torus_status recorder_finish(struct recorder *recorder)
{
    uint64_t cycles = htole64(recorder->cycles);
    TRY(put(recorder, &(uint8_t){MARK_END}, 1));
    TRY(compress(recorder, &cycles, sizeof cycles, ZSTD_e_end));
    return new_file_commit(&recorder->new_file);
}

void recorder_free(struct recorder *recorder)
{
    if (!recorder)
        return;
    new_file_abandon(&recorder->new_file);
    ZSTD_freeCCtx(recorder->zstd);
    free(recorder);
}
