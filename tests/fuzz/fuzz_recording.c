/* One recording, or two end to end, for `torus diff`. They are compressed here, so that a change
 * gets past the checksum. An input that does not begin as a recording is the file itself. */
#include <jansson.h>
#include <stdlib.h>
#include <zstd.h>

#include "tb/record/diff.h"
#include "tb/record/format.h"
#include "tests/fuzz/harness.h"

static void put_recording(const char *path, const char *bytes, size_t size)
{
    if (*bytes != *RECORDING_MAGIC) {
        CLAIM_OK(file_write(path, bytes, size));
        return;
    }
    static ZSTD_CCtx *zstd;
    zstd = zstd ? zstd : ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_checksumFlag, 1);
    char *packed = malloc(ZSTD_compressBound(size));
    size_t packed_size = ZSTD_compress2(zstd, packed, ZSTD_compressBound(size), bytes, size);
    CLAIM(!ZSTD_isError(packed_size));
    CLAIM_OK(file_write(path, packed, packed_size));
    free(packed);
}

static size_t count_lines(const char *text)
{
    size_t count = 0;
    for (; text && *text; text++)
        count += *text == '\n';
    return count;
}

/* The text and the JSON must tell the same, whichever recording comes first. */
static void compare(const char *a, const char *b)
{
    torus_status status = recordings_diff(a, b, false, capture());
    if (status != TORUS_MISMATCH && !accepted(status, TORUS_BAD_INPUT, ".rec")) {
        CLAIM(!*printed());
        return;
    }
    CLAIM(status == TORUS_OK || strcmp(a, b) != 0);
    size_t listed = count_lines(strstr(printed(), "These settings differ"));
    CLAIM(recordings_diff(b, a, true, capture()) == status);
    json_t *report = json_loads(printed(), 0, NULL);
    CLAIM(json_is_null(json_object_get(report, "failure")) == (status == TORUS_OK));
    CLAIM(json_array_size(json_object_get(report, "differing_settings")) == listed - (listed > 0));
    json_decref(report);
}

void fuzz(char *text, size_t size)
{
    const char *second =
        size ? memmem(text + 1, size - 1, RECORDING_MAGIC, RECORDING_MAGIC_BYTES) : NULL;
    size_t first_size = second ? (size_t)(second - text) : size;
    put_recording("a.rec", text, first_size);
    if (second)
        put_recording("b.rec", second, size - first_size);
    compare("a.rec", second ? "b.rec" : "a.rec");
}
