#include "tb/record/format.h"

#include <string.h>

const struct setting *recorded_parameter(int index)
{
    static const char *const keys[RECORDED_PARAMETERS] = {
        "link_bytes", "dynamic_vcs", "buffer_tokens", "inject_fifos", "receive_fifos",
        "transfers",  "counters",    "link",          "deposit",      "zones",
        "guard",      "vc_policy",   "vc_groups"};
    return setting_find(keys[index]);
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
