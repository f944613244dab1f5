/* The bench's faults that the reference router does not see: X or Z on an input that is not ignored
 * (SPEC N1), a packet that is cut short, and a packet before boot. */
#include "tb/monitor/monitor.h"
#include "util/fail.h"

/* `when` completes "it matters ...". */
static torus_status blame_unknown(struct monitor *monitor, struct label signal, const char *when)
{
    return monitor_blame_bench(
        monitor, signal,
        phrase_of("%s is X or Z, and it matters %s (SPEC N1)\n"
                  "  Drive it with 0 or 1, and tie what you do not use to 0.",
                  signal.text, when));
}

static bool has_unknown_beat(const struct monitor *monitor, const uint8_t *unknown, int element)
{
    static const uint8_t none[MAX_LINK_BYTES];
    int width = monitor->settings.hardware.link_bytes;
    return memcmp(unknown + element * width, none, (size_t)width) != 0;
}

static torus_status blame_early_packet(struct monitor *monitor, struct label signal)
{
    return monitor_blame_bench(
        monitor, signal,
        phrase_of("a packet begins before boot: no register has been written since the reset "
                  "(SPEC N2)\n  Write the registers of all nodes first, as torus_boot does. "
                  "inject_ready_o does not wait for that."));
}

static struct label link_signal(const char *name, int port)
{
    return label_of("link_%s_i[%s]", name, port_name(port));
}

static torus_status check_side_wires(struct monitor *monitor, const struct sample *sample, int port)
{
    uint8_t unknown = sample->unknown_inputs.link_refund[port];
    if (pin_byte_value(unknown) || (unknown && pin_byte_value(sample->inputs.link_refund[port])))
        return blame_unknown(monitor, link_signal("refund", port), "on a direct link");
    if (monitor->settings.hardware.guard && pin_pair(sample->unknown_inputs.link_guard, port))
        return blame_unknown(monitor, link_signal("guard", port), "on a direct link");
    return TORUS_OK;
}

static torus_status check_link(struct monitor *monitor, const struct sample *sample, int port)
{
    const struct input_pins *unknown = &sample->unknown_inputs;
    bool reliable = monitor->settings.hardware.reliable;
    bool valid = sample->inputs.link_valid >> port & 1;
    int beats = reference_beats_taken(monitor->reference, port);
    unsigned start = reliable ? pin_pair(sample->inputs.link_start, port) : START_PACKET;
    if (unknown->link_valid >> port & 1)
        return blame_unknown(monitor, link_signal("valid", port), "in every cycle");
    if (reliable && valid && beats == 0 && pin_pair(unknown->link_start, port))
        return blame_unknown(monitor, link_signal("start", port), "with a frame's first beat");
    if (beats > 0 && !valid && !monitor->settings.allows_missing_beats)
        return monitor_blame_bench(
            monitor, link_signal("valid", port),
            phrase_of("the %s on input %s is cut short after %d bytes (SPEC L2)\n"
                      "  A link cannot pause. Send all that the header announces, in consecutive "
                      "cycles.\n  To raise FRAMING on purpose, give torus diff "
                      "--allow-missing-beats, or torus_checker AllowMissingBeats.",
                      reliable ? "frame" : "packet", port_name(port),
                      beats * monitor->settings.hardware.link_bytes));
    bool begins = beats == 0 && valid && start != START_NONE;
    if ((beats > 0 || begins) && has_unknown_beat(monitor, unknown->link_data, port))
        return blame_unknown(monitor, link_signal("data", port), "inside a packet");
    if (begins && start == START_PACKET && monitor->is_booting)
        return blame_early_packet(monitor, link_signal("valid", port));
    return reliable ? TORUS_OK : check_side_wires(monitor, sample, port);
}

static struct label fifo_signal(const char *name, int fifo)
{
    return label_of("%s_i[FIFO %d]", name, fifo);
}

static torus_status check_injection(struct monitor *monitor, const struct sample *sample, int fifo)
{
    if (!(monitor->expected.inject_ready >> fifo & 1))
        return TORUS_OK;
    if (sample->unknown_inputs.inject_valid >> fifo & 1)
        return blame_unknown(monitor, fifo_signal("inject_valid", fifo), "while the FIFO is ready");
    if (!(sample->inputs.inject_valid >> fifo & 1))
        return TORUS_OK;
    if (has_unknown_beat(monitor, sample->unknown_inputs.inject_data, fifo))
        return blame_unknown(monitor, fifo_signal("inject_data", fifo), "as the beat is taken");
    return monitor->is_booting ? blame_early_packet(monitor, fifo_signal("inject_valid", fifo))
                               : TORUS_OK;
}

/* SPEC G1: a write uses only the bits that its register has. */
static uint32_t written_bits(const struct hardware *hardware, int address)
{
    int links = hardware->reliable ? hardware_ports(hardware) : 0;
    uint32_t too_long = hardware->max_chunks < MAX_CHUNKS ? FLAG_TOO_LONG : 0;
    if (address == REG_ERRORS)
        return (((uint32_t)FLAG_LINK_FAILED << links) - 1) | too_long;
    return address < BOOT_REGISTERS ? register_mask(hardware, address) : 0;
}

static torus_status check_register_bus(struct monitor *monitor, const struct sample *sample)
{
    const struct input_pins *inputs = &sample->inputs;
    const struct input_pins *unknown = &sample->unknown_inputs;
    if (unknown->reg_read || unknown->reg_write)
        return blame_unknown(monitor, label_of("reg_%s_i", unknown->reg_read ? "read" : "write"),
                             "in every cycle");
    if (unknown->reg_address && (inputs->reg_read || inputs->reg_write))
        return blame_unknown(monitor, label_of("reg_address_i"), "in a read or a write");
    if (inputs->reg_write &&
        unknown->reg_data & written_bits(&monitor->settings.hardware, inputs->reg_address))
        return blame_unknown(monitor, label_of("reg_data_i"), "in a write");
    return TORUS_OK;
}

torus_status monitor_check_stimulus(struct monitor *monitor, const struct sample *sample)
{
    if (sample->unknown_inputs.rst)
        return blame_unknown(monitor, label_of("rst_i"), "in every cycle");
    for (int port = 0; port < hardware_ports(&monitor->settings.hardware); port++)
        TRY(check_link(monitor, sample, port));
    for (int fifo = 0; fifo <= monitor->settings.hardware.inject_fifos; fifo++)
        TRY(check_injection(monitor, sample, fifo));
    unsigned undecided = sample->unknown_inputs.receive_ready & monitor->expected.receive_valid;
    if (undecided)
        return blame_unknown(monitor, fifo_signal("receive_ready", __builtin_ctz(undecided)),
                             "while the FIFO has a beat");
    return check_register_bus(monitor, sample);
}
