/* The inputs after which the spec fixes no pin: N3 and K17. */
#include "model/reference/reference.h"
#include "model/reference/router_state.h"

/* Keeps the first one since the reset. */
void note_violation(struct reference_router *router, struct phrase cause)
{
    if (!router->violation.text[0])
        router->violation = cause;
}

struct phrase reference_violation(const struct reference_router *router)
{
    return router->violation;
}

static bool has_packet_inside(const struct reference_router *router, int source)
{
    const struct source *input = &router->sources[source];
    for (int vc = 0; vc < queue_count(router, source); vc++) {
        const struct queue *queue = &input->queues[vc];
        if (queue->waiting || starts_now(router, queue) || queue->to_link)
            return true;
    }
    return input->beats > 0 && !(is_input(source) && router->hardware.reliable);
}

/* A longer header belongs to a packet that is inside already. */
static bool takes_whole_header(const struct reference_router *router, int source,
                               const struct input_pins *inputs)
{
    if (hardware_header_beats(&router->hardware) > 1)
        return false;
    if (is_input(source))
        return !router->hardware.reliable && source < port_count(router) &&
               has_bit(inputs->link_valid, source);
    return has_bit(inputs->inject_valid & router->pins.inject_ready, source - PORTS);
}

void check_register_use(struct reference_router *router, const struct input_pins *inputs)
{
    int address = inputs->reg_address;
    uint32_t value = inputs->reg_data & register_mask(&router->hardware, address);
    bool changes = inputs->reg_write && address < BOOT_REGISTERS && address != REG_INJECT_SHARE &&
                   address != REG_GUARD && router->registers[address] != value;
    int share = inject_share(router);
    for (int source = 0; (changes || share > 100) && source < source_count(router); source++) {
        bool inside = has_packet_inside(router, source);
        if (changes && (inside || takes_whole_header(router, source, inputs)))
            note_violation(
                router,
                phrase_of(
                    "%s: it had a packet when register %d was changed (SPEC N2)\n"
                    "  Write the registers before any packet is sent, or once all have arrived.",
                    source_label((unsigned)source).text, address));
        else if (inside)
            note_violation(router,
                           phrase_of("%s: it had a packet while INJECT_SHARE was %d (SPEC G1)\n"
                                     "  Write 0 to 100 to that register.",
                                     source_label((unsigned)source).text, share));
    }
}
