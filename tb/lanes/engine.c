#include <stdlib.h>
#include <sys/param.h>

#include "tb/lanes/lanes.h"
#include "tb/lanes/waveform.h"

struct routers {
    struct waveform *waveform;
    int first_shown;
    bool is_one_batch;
    int block_count;
    struct block blocks[];
};

static void destroy(struct routers *routers)
{
    if (!routers)
        return;
    waveform_close(routers->waveform);
    for (int at = 0; at < routers->block_count; at++)
        block_release(&routers->blocks[at]);
    free(routers);
}

static int batch(const struct rtl_engine *engine)
{
    const struct kernel *kernel = ((const struct lanes *)engine)->kernel;
    return (kernel ? kernel : kernel_for(MAX_LANES))->lanes;
}

static struct routers *create(const struct rtl_engine *engine, int count, uint64_t seed)
{
    const struct lanes *lanes = (const struct lanes *)engine;
    int full = batch(engine);
    struct routers *routers =
        calloc(1, sizeof *routers + (size_t)howmany(count, full) * sizeof *routers->blocks);
    int in_order[MAX_LANES];
    for (int lane = 0; lane < MAX_LANES; lane++)
        in_order[lane] = lane;
    for (int first = 0; routers && first < count; first += full) {
        struct block *block = &routers->blocks[routers->block_count++];
        int size = MIN(count - first, full);
        if (!block_init(block, &lanes->program, lanes->kernel ? lanes->kernel : kernel_for(size),
                        size)) {
            destroy(routers);
            return NULL;
        }
        block_power_up(block, in_order, size, seed + (uint64_t)first);
    }
    return routers;
}

static struct block *block_of(struct routers *routers, int router)
{
    return &routers->blocks[router / routers->blocks[0].routers];
}

static struct rtl_stop first_stop(const struct block *block, int first)
{
    int lane = 0;
    while (!block_failed_assertion(block, lane))
        lane++;
    return (struct rtl_stop){block_failed_assertion(block, lane), first + lane};
}

static struct rtl_stop tick(struct routers *routers, int first, const struct input_pins *inputs,
                            struct output_pins *outputs)
{
    struct block *blocks = block_of(routers, first);
    int count = routers->is_one_batch ? routers->block_count : 1;
    int full = routers->blocks[0].routers;
    bool is_shown = routers->waveform &&
                    (routers->is_one_batch || blocks == block_of(routers, routers->first_shown));
    for (int at = 0; at < count; at++)
        block_drive(&blocks[at], inputs + at * full);
    if (is_shown)
        waveform_dump(routers->waveform);
    for (int at = 0; at < count; at++)
        block_clock(&blocks[at]);
    if (is_shown)
        waveform_dump(routers->waveform);
    struct rtl_stop stop = {0};
    for (int at = 0; at < count; at++) {
        block_sample(&blocks[at], outputs + at * full);
        if (!stop.reason && block_has_failed(&blocks[at]))
            stop = first_stop(&blocks[at], first + at * full);
    }
    return stop;
}

static void start_waveform(struct routers *routers, const struct shown_router *shown, int count,
                           int64_t cycle, const char *path)
{
    routers->waveform = waveform_open(path, routers->blocks, shown, count, cycle);
    routers->first_shown = shown->router;
    routers->is_one_batch = count > 1;
}

static bool end_waveform(struct routers *routers)
{
    bool is_written = waveform_close(routers->waveform);
    routers->waveform = NULL;
    return is_written;
}

struct rtl_engine lanes_engine(void)
{
    return (struct rtl_engine){.name = "lanes",
                               .waveform_ending = "vcd",
                               .batch = batch,
                               .create = create,
                               .destroy = destroy,
                               .tick = tick,
                               .start_waveform = start_waveform,
                               .end_waveform = end_waveform};
}
