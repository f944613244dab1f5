#include "tb/record/format.h"

#include <limits.h>

#include "util/fail.h"

const struct setting *recorded_parameter(int index)
{
    static const char *const keys[RECORDED_PARAMETERS] = {
        "link_bytes",  "dynamic_vcs", "buffer_tokens", "inject_fifos", "receive_fifos",
        "transfers",   "counters",    "link",          "deposit",      "zones",
        "guard",       "vc_policy",   "vc_groups",     "dimensions",   "max_chunks",
        "fifo_tokens", "priority",    "pipeline",      "arbitration"};
    return setting_find(keys[index]);
}

static torus_status fixed_number(struct header_io io, int number)
{
    return io.number(io.file, number, number, &number);
}

torus_status header_network(struct header_io io, int version, struct geometry *geometry,
                            struct hardware *hardware)
{
    for (int dimension = 0; dimension < DIMENSIONS; dimension++) {
        int mesh = geometry->mesh[dimension];
        TRY(io.number(io.file, 1, MAX_AXIS_NODES, &geometry->size[dimension]));
        TRY(io.number(io.file, 0, 1, &mesh));
        geometry->mesh[dimension] = mesh;
    }
    int count = version == 1 ? FORMAT_1_PARAMETERS : RECORDED_PARAMETERS;
    for (int i = count; i < RECORDED_PARAMETERS; i++)
        *hardware_field(hardware, recorded_parameter(i)) = parameter_default(recorded_parameter(i));
    TRY(fixed_number(io, count));
    for (int i = 0; i < count; i++) {
        TRY(io.name(io.file, recorded_parameter(i)->key));
        TRY(io.number(io.file, 0, INT_MAX, hardware_field(hardware, recorded_parameter(i))));
    }
    return TORUS_OK;
}

torus_status header_ports(struct header_io io, const struct hardware *hardware,
                          struct node_layout *layout)
{
    _Static_assert((int)RECORDED_PORTS == OUTPUT_PORTS, "a new port needs a new RECORDING_VERSION");
    static const int order[RECORDED_PORTS] = {
        SIGNAL_LINK_VALID,   SIGNAL_LINK_DATA,    SIGNAL_LINK_REFUND,   SIGNAL_LINK_GUARD,
        SIGNAL_LINK_START,   SIGNAL_INJECT_READY, SIGNAL_RECEIVE_VALID, SIGNAL_RECEIVE_LAST,
        SIGNAL_RECEIVE_DATA, SIGNAL_REG_DATA,     SIGNAL_ERROR,         SIGNAL_TRACE_GRANT,
        SIGNAL_TRACE_TOKENS};
    TRY(fixed_number(io, RECORDED_PORTS));
    layout->bytes = 0;
    for (int i = 0; i < RECORDED_PORTS; i++) {
        struct pin_port port = layout->ports[i] = output_port(hardware, order[i]);
        layout->bytes += pin_port_bytes(&port);
        TRY(io.name(io.file, port.name));
        TRY(fixed_number(io, port.elements));
        TRY(fixed_number(io, port.bits));
    }
    return TORUS_OK;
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
