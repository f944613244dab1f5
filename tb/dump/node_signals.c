#include "tb/dump/node_signals.h"

#include "model/settings/config.h"

#define AT(member) offsetof(struct node_values, member)

const struct hardware largest_hardware = {.link_bytes = MAX_LINK_BYTES,
                                          .dynamic_vcs = MAX_VCS - 2,
                                          .inject_fifos = MAX_INJECT_PORTS - 1,
                                          .receive_fifos = MAX_RECEIVE_PORTS - 1};

static struct node_signal of_port(struct pin_port port, size_t values, size_t unknowns)
{
    return (struct node_signal){port.name, values + port.offset, unknowns + port.offset,
                                port.elements * port.bits};
}

struct node_signal node_signal(const struct hardware *hardware, int signal)
{
    if (signal < FIRST_OUTPUT)
        return of_port(input_port(hardware, signal), AT(sample.inputs), AT(sample.unknown_inputs));
    if (signal < CLOCK)
        return of_port(output_port(hardware, signal - FIRST_OUTPUT), AT(sample.outputs),
                       AT(sample.unknown_outputs));
    if (signal == CLOCK)
        return (struct node_signal){"clk_i", AT(clock), AT(unknown_clock), 1};
    size_t index = (size_t)(signal - FIRST_PARAMETER);
    struct rtl_parameter parameter;
    hardware_parameter(hardware, index, &parameter);
    return (struct node_signal){parameter.name, AT(parameters) + index * sizeof(uint32_t),
                                AT(unknown_parameters) + index * sizeof(uint32_t), 32};
}
