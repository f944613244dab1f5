#include "tb/record/ports.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "integer pins are read as flat vectors");

// clang-format off
#define OUT(name, elements, bits) {#name "_o", offsetof(struct output_pins, name), elements, bits}
#define IN(name, elements, bits) {#name "_i", offsetof(struct input_pins, name), elements, bits}
// clang-format on

struct pin_port output_port(const struct hardware *hardware, int port)
{
    int beat = 8 * hardware->link_bytes;
    int inject = hardware->inject_fifos + 1;
    int receive = hardware->receive_fifos + 1;
    const struct pin_port ports[OUTPUT_PORTS] = {
        [SIGNAL_TRACE_GRANT] = OUT(trace_grant, PORTS + inject, 8),
        [SIGNAL_TRACE_TOKENS] = OUT(trace_tokens, PORTS * hardware_vc_numbers(hardware), 8),
        [SIGNAL_LINK_GUARD] = OUT(link_guard, PORTS, 2),
        [SIGNAL_LINK_START] = OUT(link_start, PORTS, 2),
        [SIGNAL_LINK_VALID] = OUT(link_valid, PORTS, 1),
        [SIGNAL_LINK_DATA] = OUT(link_data, PORTS, beat),
        [SIGNAL_LINK_REFUND] = OUT(link_refund, PORTS, 8),
        [SIGNAL_INJECT_READY] = OUT(inject_ready, inject, 1),
        [SIGNAL_RECEIVE_VALID] = OUT(receive_valid, receive, 1),
        [SIGNAL_RECEIVE_LAST] = OUT(receive_last, receive, 1),
        [SIGNAL_RECEIVE_DATA] = OUT(receive_data, receive, beat),
        [SIGNAL_REG_DATA] = OUT(reg_data, 1, 32),
        [SIGNAL_ERROR] = OUT(error, 1, 1),
    };
    return ports[port];
}

struct pin_port input_port(const struct hardware *hardware, int port)
{
    int beat = 8 * hardware->link_bytes;
    int inject = hardware->inject_fifos + 1;
    const struct pin_port ports[INPUT_PORTS] = {
        IN(rst, 1, 1),
        IN(link_valid, PORTS, 1),
        IN(link_data, PORTS, beat),
        IN(link_refund, PORTS, 8),
        IN(link_guard, PORTS, 2),
        IN(link_start, PORTS, 2),
        IN(inject_valid, inject, 1),
        IN(inject_data, inject, beat),
        IN(receive_ready, hardware->receive_fifos + 1, 1),
        IN(reg_read, 1, 1),
        IN(reg_write, 1, 1),
        IN(reg_address, 1, 8),
        IN(reg_data, 1, 32),
    };
    return ports[port];
}
