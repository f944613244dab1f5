#include "ports.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "integer pins are read as flat vectors");

#define PORT(member, elements, bits)                                                               \
    {                                                                                              \
#member "_o", offsetof(struct output_pins, member), elements, bits                         \
    }

struct output_port output_port(const struct hardware *hardware, int port)
{
    int beat = 8 * hardware->link_bytes;
    int inject = hardware->inject_fifos + 1;
    int receive = hardware->receive_fifos + 1;
    const struct output_port ports[OUTPUT_PORTS] = {
        [SIGNAL_TRACE_GRANT] = PORT(trace_grant, PORTS + inject, 8),
        [SIGNAL_TRACE_TOKENS] = PORT(trace_tokens, PORTS * hardware_vc_numbers(hardware), 8),
        [SIGNAL_LINK_GUARD] = PORT(link_guard, PORTS, 2),
        [SIGNAL_LINK_START] = PORT(link_start, PORTS, 2),
        [SIGNAL_LINK_VALID] = PORT(link_valid, PORTS, 1),
        [SIGNAL_LINK_DATA] = PORT(link_data, PORTS, beat),
        [SIGNAL_LINK_REFUND] = PORT(link_refund, PORTS, 8),
        [SIGNAL_INJECT_READY] = PORT(inject_ready, inject, 1),
        [SIGNAL_RECEIVE_VALID] = PORT(receive_valid, receive, 1),
        [SIGNAL_RECEIVE_LAST] = PORT(receive_last, receive, 1),
        [SIGNAL_RECEIVE_DATA] = PORT(receive_data, receive, beat),
        [SIGNAL_REG_DATA] = PORT(reg_data, 1, 32),
        [SIGNAL_ERROR] = PORT(error, 1, 1),
    };
    return ports[port];
}
