#include "pair.h"

#include <string.h>

#include "fail.h"

torus_status plugin_load_for(const struct settings *settings, enum plugin_kind kind,
                             const struct plugin_api **plugin)
{
    struct rtl_sources *sources = NULL;
    TRY(rtl_sources_read(settings->rtl, &sources));
    torus_status status =
        plugin_load(&(struct plugin_recipe){sources, &settings->hardware, kind}, plugin);
    rtl_sources_free(sources);
    return status;
}

torus_status pair_init(struct pair *pair, const struct plugin_api *plugin,
                       const struct hardware *hardware, unsigned seed)
{
    *pair = (struct pair){.plugin = plugin,
                          .rtl = plugin->create(1, seed),
                          .world = surroundings_new(hardware, seed)};
    return pair->rtl ? lone_router_new(hardware, &pair->model) : out_of_memory();
}

void pair_release(struct pair *pair)
{
    lone_router_free(pair->model);
    pair->plugin->destroy(pair->rtl);
}

torus_status pair_step(struct pair *pair)
{
    int cycle = pair->cycle++;
    pair->inputs = cycle == 0 ? (struct input_pins){.rst = 1}
                              : surroundings_answer(&pair->world, &pair->rtl_pins);
    const char *assertion = pair->plugin->tick(pair->rtl, 0, &pair->inputs, &pair->rtl_pins);
    if (assertion)
        return failure(TORUS_VIOLATION, "cycle %d: %s", cycle, assertion);
    TRY(lone_router_tick(pair->model, &pair->inputs, &pair->model_pins));
    if (memcmp(&pair->rtl_pins, &pair->model_pins, sizeof pair->rtl_pins) != 0)
        return failure(TORUS_MISMATCH, "cycle %d: RTL and model differ", cycle);
    return TORUS_OK;
}

torus_status pair_run(const struct plugin_api *plugin, const struct hardware *hardware,
                      unsigned seed, int cycles)
{
    struct pair pair;
    torus_status status = pair_init(&pair, plugin, hardware, seed);
    while (status == TORUS_OK && pair.cycle <= cycles)
        status = pair_step(&pair);
    pair_release(&pair);
    return status;
}
