/* The model of one router, driven at its pins, for a test bench or a platform of your own. */
#ifndef TORUS_ROUTER_H
#define TORUS_ROUTER_H

#include "torus.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct torus_router torus_router;

/* Takes the hardware settings of `config`. Like the RTL, the router knows its place only from its
 * registers. */
torus_status torus_router_new(const torus_config *config, torus_router **router);
void torus_router_free(torus_router *router);

/* A port of torus_node but clk_i, by its name, such as "link_data_i". Its bit n is bit n % 8 of
 * byte n / 8. Write inputs and read outputs through `*bytes`, which lasts as long as the router. */
torus_status torus_router_port(torus_router *router, const char *name, uint8_t **bytes,
                               size_t *bits);

/* One rising edge of the clock. Gives TORUS_VIOLATION, until a reset, if the inputs have broken a
 * rule of the links so that the router cannot go on. */
torus_status torus_router_tick(torus_router *router);

/* After reset, a node of the network of `config` needs its first registers written: this
 * many, with these values. */
uint32_t torus_boot_register_count(void);
torus_status torus_boot_register(const torus_config *config, uint32_t node, uint32_t address,
                                 uint32_t *value);

#ifdef __cplusplus
}
#endif
#endif
