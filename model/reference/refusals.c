/* What the reference refuses: hardware that the spec does not have, and the inputs of N3. */
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "model/reference/router_state.h"
#include "util/fail.h"

static bool is_power_of_2(int number)
{
    return number > 0 && (number & (number - 1)) == 0;
}

static bool policy_fits(const struct hardware *hardware)
{
    int vcs = hardware->dynamic_vcs;
    switch (hardware->vc_policy) {
    case POLICY_ANY:
        return true;
    case POLICY_XORDET:
        return is_power_of_2(vcs);
    case POLICY_XORADAP:
        return vcs > 0 && is_power_of_2(hardware->vc_groups) && vcs % hardware->vc_groups == 0;
    case POLICY_VOQSW:
        return vcs >= PORTS;
    default:
        return vcs > 0 && hardware->vc_policy > POLICY_ANY && hardware->vc_policy < POLICY_VOQNET;
    }
}

static bool within(int value, int least, int most)
{
    return value >= least && value <= most;
}

torus_status check_hardware(const struct hardware *hardware)
{
    if (hardware->vc_policy == POLICY_VOQNET)
        return failure(TORUS_BAD_INPUT, "the model of one router has no vc_policy = voqnet\n"
                                        "  That policy has no pins or registers (SPEC V5).\n"
                                        "  Use another policy, or simulate the whole network.");
    int receive_fifos = hardware->receive_fifos;
    const char *wrong =
        !is_power_of_2(hardware->link_bytes) || hardware->link_bytes > MAX_LINK_BYTES ? "link_bytes"
        : !within(hardware->dynamic_vcs, 0, MAX_VCS - 2)                 ? "dynamic_vcs"
        : !within(hardware->buffer_tokens, 16, 128)                      ? "buffer_tokens"
        : !within(hardware->inject_fifos, 1, MAX_INJECT_PORTS - 1)       ? "inject_fifos"
        : !within(receive_fifos, 1, PORTS) && receive_fifos != 2 * PORTS ? "receive_fifos"
        : !within(hardware->transfers, 1, MAX_TRANSFERS)                 ? "transfers"
        : !policy_fits(hardware)                                         ? "vc_policy"
                                                                         : NULL;
    if (wrong)
        return failure(
            TORUS_BAD_INPUT,
            "no router can be built with this %s\n"
            "  docs/spec/router.md lists each parameter's values, and what a policy needs.",
            wrong);
    return TORUS_OK;
}

/* Keeps the first one since the reset. */
void note_violation(struct reference_router *router, const char *format, ...)
{
    if (router->violation[0])
        return;
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    snprintf(router->violation, sizeof router->violation,
             "%s\n  That was in cycle %" PRId64
             " after the reset. The router stands still until the next one.",
             cause, router->now);
}

/* N3, K17 */
static bool has_packet_inside(const struct reference_router *router, int source)
{
    const struct source *from = &router->sources[source];
    for (int vc = 0; vc < queue_count(router, source); vc++) {
        const struct queue *queue = &from->queues[vc];
        if (!TAILQ_EMPTY(&queue->waiting) || starts_now(router, queue) ||
            (queue->crossing && queue->to_link))
            return true;
    }
    return from->arrival.beats > 0 && !(is_input(source) && router->hardware.reliable);
}

/* N3. A longer header belongs to a packet that is inside already. */
static bool takes_whole_header(const struct reference_router *router, int source,
                               const struct input_pins *inputs)
{
    if (hardware_header_beats(&router->hardware) > 1)
        return false;
    if (is_input(source))
        return !router->hardware.reliable && has_bit(inputs->link_valid, source);
    return has_bit(inputs->inject_valid & router->pins.inject_ready, source - PORTS);
}

/* N3 */
void check_register_use(struct reference_router *router, const struct input_pins *inputs)
{
    int address = inputs->reg_address;
    bool changes = inputs->reg_write && address < BOOT_REGISTERS && address != REG_INJECT_SHARE &&
                   address != REG_GUARD &&
                   router->registers[address] !=
                       (inputs->reg_data & register_mask(&router->hardware, address));
    uint32_t share = router->registers[REG_INJECT_SHARE];
    for (int source = 0; (changes || share > 100) && source < source_count(router); source++) {
        if (!has_packet_inside(router, source) &&
            !(changes && takes_whole_header(router, source, inputs)))
            continue;
        char name[32];
        if (is_input(source))
            snprintf(name, sizeof name, "input %s", port_name(source));
        else
            snprintf(name, sizeof name, "injection FIFO %d", source - PORTS);
        if (changes)
            note_violation(
                router,
                "%s: it had a packet when register %d was changed (SPEC N2)\n"
                "  Write the registers before any packet is sent, or once all have arrived.",
                name, address);
        else
            note_violation(router,
                           "%s: it had a packet while INJECT_SHARE was %" PRIu32 " (SPEC G1)\n"
                           "  Write 0 to 100 to that register.",
                           name, share);
    }
}
