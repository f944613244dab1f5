#include "tb/node/node_bench.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "tb/engine/waveform_file.h"
#include "util/fail.h"

torus_status node_bench_init(struct node_bench *bench, const struct rtl_engine *engine,
                             const struct hardware *hardware, struct stimulus stimulus)
{
    *bench = (struct node_bench){.engine = engine, .rtl = engine->create(engine, 1, stimulus.seed)};
    bfm_init(&bench->bfm, hardware, stimulus.seed, stimulus.features);
    return bench->rtl ? reference_new(hardware, &bench->reference) : out_of_memory();
}

void node_bench_release(struct node_bench *bench)
{
    reference_free(bench->reference);
    bench->engine->destroy(bench->rtl);
}

/* An assertion fires on the edge that makes a pin wrong, and the pin says more. */
static torus_status step(struct node_bench *bench)
{
    bench->inputs = bfm_drive(&bench->bfm, &bench->reference_pins);
    int64_t cycle = bench->bfm.cycle;
    if (reference_tick(bench->reference, &bench->inputs, &bench->reference_pins) != TORUS_OK)
        return failure(TORUS_SYSTEM, "the test bench is at fault in cycle %" PRId64 ": %s", cycle,
                       torus_last_error());
    bench->rtl_pins = bench->reference_pins; /* RTL that stops for good sets none */
    const char *assertion =
        bench->engine->tick(bench->rtl, 0, &bench->inputs, &bench->rtl_pins).reason;
    if (memcmp(&bench->rtl_pins, &bench->reference_pins, sizeof bench->rtl_pins) != 0)
        return failure(TORUS_MISMATCH, "cycle %" PRId64 ": RTL and model differ", cycle);
    if (!assertion)
        return TORUS_OK;
    snprintf(bench->assertion, sizeof bench->assertion, "%s", assertion);
    return failure(TORUS_VIOLATION, "cycle %" PRId64 ": %s", cycle, assertion);
}

torus_status node_bench_run(struct node_bench *bench, int64_t until)
{
    while (bench->bfm.cycle < until)
        TRY(step(bench));
    return TORUS_OK;
}

static torus_status dump_waveform(struct node_bench *bench, int64_t first, int64_t last,
                                  const char *folder)
{
    char path[PATH_MAX];
    TRY(path_format(path, "%s/" WAVEFORM_FILE, folder));
    TRY(node_bench_run(bench, first));
    bench->engine->start_waveform(bench->rtl, &(struct shown_router){0}, 1, first, path);
    /* It fails again in its last cycle, which is to be seen whole. */
    while (bench->bfm.cycle <= last)
        step(bench);
    return bench->engine->end_waveform(bench->rtl) ? TORUS_OK
                                                   : failure(TORUS_SYSTEM, "cannot write %s", path);
}

torus_status node_bench_save_waveform(const struct rtl_engine *engine,
                                      const struct hardware *hardware, struct stimulus stimulus,
                                      int64_t first, const char *path)
{
    char folder[PATH_MAX];
    TRY(folder_make_temporary(folder));
    struct node_bench bench;
    torus_status status = node_bench_init(&bench, engine, hardware, stimulus);
    if (status == TORUS_OK)
        status = dump_waveform(&bench, first, stimulus.cycles, folder);
    node_bench_release(&bench);
    char *bytes = NULL;
    size_t size = 0;
    if (status == TORUS_OK)
        status = folder_read(folder, WAVEFORM_FILE, &bytes, &size);
    if (status == TORUS_OK)
        status = file_write(path, bytes, size);
    free(bytes);
    folder_remove(folder);
    return status;
}
