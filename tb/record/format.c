#include "tb/record/format.h"

#include <limits.h>
#include <string.h>

struct recorded_parameter recorded_parameter(struct hardware *hardware, int index)
{
    /* The limits keep a damaged header from sizing a port beyond struct output_pins. */
    const struct recorded_parameter parameters[RECORDED_PARAMETERS] = {
        {"link_bytes", &hardware->link_bytes, 1, MAX_LINK_BYTES},
        {"dynamic_vcs", &hardware->dynamic_vcs, 0, MAX_VCS - 2},
        {"buffer_tokens", &hardware->buffer_tokens, 0, INT_MAX},
        {"inject_fifos", &hardware->inject_fifos, 1, MAX_INJECT_PORTS - 1},
        {"receive_fifos", &hardware->receive_fifos, 1, MAX_RECEIVE_PORTS - 1},
        {"transfers", &hardware->transfers, 0, INT_MAX},
        {"counters", &hardware->counters, 0, 1},
        {"link", &hardware->reliable, 0, 1},
        {"deposit", &hardware->deposit, 0, 1},
        {"zones", &hardware->zones, 0, 1},
        {"guard", &hardware->guard, 0, 1},
        {"vc_policy", &hardware->vc_policy, 0, INT_MAX},
        {"vc_groups", &hardware->vc_groups, 0, INT_MAX},
    };
    return parameters[index];
}

struct node_layout recorded_layout(const struct hardware *hardware)
{
    _Static_assert((int)RECORDED_PORTS == OUTPUT_PORTS, "a new port needs a new RECORDING_VERSION");
    static const int order[RECORDED_PORTS] = {
        SIGNAL_LINK_VALID,   SIGNAL_LINK_DATA,    SIGNAL_LINK_REFUND,   SIGNAL_LINK_GUARD,
        SIGNAL_LINK_START,   SIGNAL_INJECT_READY, SIGNAL_RECEIVE_VALID, SIGNAL_RECEIVE_LAST,
        SIGNAL_RECEIVE_DATA, SIGNAL_REG_DATA,     SIGNAL_ERROR,         SIGNAL_TRACE_GRANT,
        SIGNAL_TRACE_TOKENS};
    struct node_layout layout = {0};
    for (int i = 0; i < RECORDED_PORTS; i++) {
        layout.ports[i] = output_port(hardware, order[i]);
        layout.bytes += pin_port_bytes(&layout.ports[i]);
    }
    return layout;
}

void layout_pack(const struct node_layout *layout, const struct output_pins *pins, uint8_t *bytes)
{
    for (int i = 0; i < RECORDED_PORTS; i++) {
        const struct pin_port *port = &layout->ports[i];
        bytes = mempcpy(bytes, (const uint8_t *)pins + port->offset, pin_port_bytes(port));
    }
}

struct output_pins layout_unpack(const struct node_layout *layout, const uint8_t *bytes)
{
    struct output_pins pins = {0};
    for (int i = 0; i < RECORDED_PORTS; i++) {
        const struct pin_port *port = &layout->ports[i];
        memcpy((uint8_t *)&pins + port->offset, bytes, pin_port_bytes(port));
        bytes += pin_port_bytes(port);
    }
    return pins;
}
