/* torus/router.h: the reference router, with its ports by name. */
#include "torus/router.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "model/common/places.h"
#include "model/common/ports.h"
#include "model/common/registers.h"
#include "model/reference/reference.h"
#include "model/settings/config.h"
#include "model/settings/topologies.h"

struct torus_router {
    struct hardware hardware;
    struct reference_router *model;
    struct input_pins inputs;
    struct output_pins outputs;
    struct pin_port input_ports[INPUT_PORTS];
};

/* The network and its work may stay, so that one config also serves for torus_boot_register. */
static torus_status refuse_unused(const torus_config *config, const struct settings *settings)
{
    const char *key = settings->run.engine != ENGINE_MODEL         ? "engine"
                      : settings->input.rtl[0]                     ? "rtl"
                      : settings->run.netlist                      ? "netlist"
                      : settings->output.record[0]                 ? "record"
                      : settings->network.break_rule != BREAK_NONE ? "break_rule"
                                                                   : NULL;
    if (!key)
        return TORUS_OK;
    return config_refuse(config, key,
                         "does not apply to a single router, which is always the model alone\n"
                         "  Leave out %s. For the RTL, run Verilator on the files of torus export.",
                         key);
}

static torus_status assemble(torus_router *router, const torus_config *config)
{
    struct settings settings;
    TRY(topology_refuse_for_rtl(config));
    TRY(config_resolve(config, &settings));
    TRY(refuse_unused(config, &settings));
    router->hardware = settings.network.hardware;
    for (int port = 0; port < INPUT_PORTS; port++)
        router->input_ports[port] = input_port(&router->hardware, port);
    TRY(reference_new(&router->hardware, &router->model));
    return reference_tick(router->model, &(struct input_pins){.rst = 1}, &router->outputs);
}

torus_status torus_router_new(const torus_config *config, torus_router **router)
{
    REQUIRE(router);
    *router = NULL;
    REQUIRE(config);
    torus_router *made = calloc(1, sizeof *made);
    torus_status status = made ? assemble(made, config) : out_of_memory();
    if (status == TORUS_OK)
        *router = made;
    else
        torus_router_free(made);
    return status;
}

void torus_router_free(torus_router *router)
{
    if (router)
        reference_free(router->model);
    free(router);
}

torus_status torus_router_port(torus_router *router, const char *name, uint8_t **bytes,
                               size_t *bits)
{
    REQUIRE(router);
    REQUIRE(name);
    REQUIRE(bytes);
    REQUIRE(bits);
    for (int number = 0; number < INPUT_PORTS + OUTPUT_PORTS; number++) {
        bool is_input = number < INPUT_PORTS;
        struct pin_port port = is_input ? router->input_ports[number]
                                        : output_port(&router->hardware, number - INPUT_PORTS);
        if (strcmp(port.name, name) != 0)
            continue;
        *bytes =
            (is_input ? (uint8_t *)&router->inputs : (uint8_t *)&router->outputs) + port.offset;
        *bits = (size_t)port.elements * (size_t)port.bits;
        return TORUS_OK;
    }
    return failure(TORUS_BAD_INPUT,
                   "the router has no port named \"%s\"\n"
                   "  The names are those of torus_node. For clk_i, call torus_router_tick.",
                   name);
}

/* A caller writes whole bytes, and a wire would drop the bits beyond its width. */
static void drop_spare_bits(torus_router *router)
{
    for (int number = 0; number < INPUT_PORTS; number++) {
        const struct pin_port *port = &router->input_ports[number];
        int bits = port->elements * port->bits;
        if (bits % 8 != 0)
            ((uint8_t *)&router->inputs)[port->offset + (size_t)bits / 8] &=
                (uint8_t)((1U << bits % 8) - 1);
    }
}

torus_status torus_router_tick(torus_router *router)
{
    REQUIRE(router);
    drop_spare_bits(router);
    return reference_tick(router->model, &router->inputs, &router->outputs);
}

uint32_t torus_boot_register_count(void)
{
    return BOOT_REGISTERS;
}

torus_status torus_boot_register(const torus_config *config, uint32_t node, uint32_t address,
                                 uint32_t *value)
{
    REQUIRE(config);
    REQUIRE(value);
    struct settings settings;
    TRY(topology_refuse_for_rtl(config));
    TRY(config_resolve(config, &settings));
    TRY(node_check_number(&settings.network.geometry, node));
    if (address >= BOOT_REGISTERS)
        return failure(TORUS_BAD_INPUT,
                       "register %" PRIu32 " is not written at boot\n  Those are 0 to %d.", address,
                       BOOT_REGISTERS - 1);
    settings.network.cuts_through = false; /* only the caller's hosts can promise that */
    *value = boot_registers(&settings.network, (int)node).value[address];
    return TORUS_OK;
}
