#include "model/common/ports.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "integer pins are read as flat vectors");

#define OUTPUT(number, field, elements, bits)                                                      \
    {#field "_o", offsetof(struct output_pins, field), elements, bits},
#define INPUT(field, elements, bits)                                                               \
    {#field "_i", offsetof(struct input_pins, field), elements, bits},

struct pin_port output_port(const struct hardware *hardware, int port)
{
    const struct pin_port ports[] = {
        TORUS_OUTPUT_PORT_TABLE(OUTPUT, hardware->link_bytes, hardware_vc_numbers(hardware),
                                hardware->inject_fifos, hardware->receive_fifos)};
    _Static_assert(sizeof ports / sizeof *ports == OUTPUT_PORTS, "OUTPUT_PORTS counts the rows");
    return ports[port];
}

struct pin_port input_port(const struct hardware *hardware, int port)
{
    const struct pin_port ports[] = {TORUS_INPUT_PORT_TABLE(
        INPUT, hardware->link_bytes, hardware->inject_fifos, hardware->receive_fifos)};
    _Static_assert(sizeof ports / sizeof *ports == INPUT_PORTS, "INPUT_PORTS counts the rows");
    return ports[port];
}
