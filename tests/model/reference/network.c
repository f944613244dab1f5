#include "tests/model/reference/network.h"

#include <stdlib.h>

#include "model/common/registers.h"
#include "model/common/wiring.h"
#include "model/faults/noise.h"
#include "model/reference/reference.h"
#include "model/router/model.h"
#include "tb/record/signals.h"
#include "tests/support/fixtures.h"

enum { MAX_NODES = 64, MAX_DELAY = 8 };

struct sender {
    uint8_t bytes[MAX_PACKET_BYTES];
    int sent, length;
};

struct wire {
    uint8_t flips[MAX_FRAME_BYTES];
    int sent; /* bytes of the frame */
};

struct node {
    struct reference_router *router;
    struct output_pins pins[MAX_DELAY]; /* by their cycle */
    struct sender senders[MAX_INJECT_PORTS];
    struct wire wires[PORTS];
};

static struct settings settings;
static struct workload *workload;
static struct model *model;
static struct node nodes[MAX_NODES];

static void boot(int node)
{
    struct boot_registers boot = boot_registers(&settings.network, node);
    nodes[node] = (struct node){0};
    assert_ok(reference_new(&settings.network.hardware, &nodes[node].router));
    for (int address = 0; address < BOOT_REGISTERS; address++) {
        struct input_pins inputs = {
            .reg_write = 1, .reg_address = (uint8_t)address, .reg_data = boot.value[address]};
        assert_ok(reference_tick(nodes[node].router, &inputs, &nodes[node].pins[0]));
    }
}

/* SPEC L1 */
static void drive_link(int node, int port, int64_t cycle, struct input_pins *inputs)
{
    int neighbor = wiring_neighbor(&settings.network, node, port);
    int64_t sent = cycle - (settings.network.link_delay - 1);
    if (neighbor == NO_NODE || sent < 0)
        return;
    const struct output_pins *far = &nodes[neighbor].pins[sent % MAX_DELAY];
    struct wire *wire = &nodes[node].wires[port];
    int width = settings.network.hardware.link_bytes;
    int facing = port ^ 1;
    inputs->link_refund[port] = far->link_refund[facing];
    inputs->link_guard |= (uint16_t)(pin_pair(far->link_guard, facing) << 2 * port);
    inputs->link_start |= (uint16_t)(pin_pair(far->link_start, facing) << 2 * port);
    if (!(far->link_valid >> facing & 1))
        return;
    inputs->link_valid |= (uint8_t)(1 << port);
    memcpy(inputs->link_data + port * width, far->link_data + facing * width, (size_t)width);
    if (pin_pair(far->link_start, facing)) {
        noise_flips(&settings.network, neighbor, facing, sent, wire->flips);
        wire->sent = 0;
    }
    for (int byte = 0; settings.network.hardware.reliable && byte < width; byte++)
        inputs->link_data[port * width + byte] ^= wire->flips[wire->sent++];
}

static void drive_injection(int node, int fifo, int64_t cycle, struct input_pins *inputs)
{
    struct sender *sender = &nodes[node].senders[fifo];
    if (sender->sent == sender->length) {
        const struct packet *packet = model_injecting(model, node, fifo);
        if (!packet)
            return;
        packet_write(packet_contents(packet, packet->header), sender->bytes);
        sender->sent = 0;
        sender->length = packet->header.chunks * CHUNK_BYTES;
    } else if (!workload_sends(workload, node, fifo, cycle)) {
        return;
    }
    int width = settings.network.hardware.link_bytes;
    inputs->inject_valid |= (uint16_t)(1 << fifo);
    memcpy(inputs->inject_data + fifo * width, sender->bytes + sender->sent, (size_t)width);
    sender->sent += width;
}

static struct input_pins inputs_of(int node, int64_t cycle)
{
    struct input_pins inputs = {.reg_read = 1, .reg_address = polled_register(node, cycle)};
    for (int port = 0; port < PORTS; port++)
        drive_link(node, port, cycle, &inputs);
    for (int fifo = 0; fifo <= settings.network.hardware.inject_fifos; fifo++)
        drive_injection(node, fifo, cycle, &inputs);
    for (int fifo = 0; fifo <= settings.network.hardware.receive_fifos; fifo++)
        inputs.receive_ready |= (uint16_t)(workload_receives(workload, node, fifo, cycle) << fifo);
    return inputs;
}

static unsigned events_at(const struct output_pins *pins)
{
    unsigned events = pins->link_guard ? GUARD_FLAG : 0;
    for (int source = 0; source < MAX_SOURCES; source++) {
        int target = pin_byte_value(pins->trace_grant[source]);
        events |= source < PORTS && target >= 1 && target <= PORTS ? FORWARD : 0;
        events |= target == GRANT_DISCARD ? DISCARD : target >= GRANT_DEPOSIT ? DEPOSIT : 0;
    }
    for (int port = 0; port < PORTS; port++) {
        unsigned kind = pin_pair(pins->link_start, port);
        events |= kind == START_POLL ? POLL : 0;
        if (kind == START_ACK && pins->link_data[port * settings.network.hardware.link_bytes] >> 6)
            events |= GUARD_FLAG;
    }
    return events;
}

static void expect_same(const char *words, int64_t cycle, int node, const struct output_pins *fast)
{
    const struct output_pins *plain = &nodes[node].pins[cycle % MAX_DELAY];
    if (memcmp(plain, fast, sizeof *fast) == 0)
        return;
    signals_write_differences(&settings.network.hardware, "reference", plain, "model", fast, NULL,
                              capture());
    fail_msg("%s: cycle %d, node %d\n%s", words, (int)cycle, node, printed());
}

void expect_agreement(const char *words, int cycles, unsigned events)
{
    settings = settings_of(words);
    int count = geometry_nodes(&settings.network.geometry);
    assert_true(count <= MAX_NODES && settings.network.link_delay <= MAX_DELAY);
    assert_ok(workload_new(&settings, &workload));
    assert_ok(model_new(&settings, workload, true, &model));
    for (int node = 0; node < count; node++)
        boot(node);
    unsigned seen = 0;
    for (int64_t cycle = 0; cycle < cycles; cycle++) {
        const struct output_pins *fast = model_step(model);
        struct input_pins inputs[MAX_NODES];
        for (int node = 0; node < count; node++) {
            expect_same(words, cycle, node, &fast[node]);
            seen |= events_at(&fast[node]);
            inputs[node] = inputs_of(node, cycle);
        }
        for (int node = 0; node < count; node++)
            assert_ok(reference_tick(nodes[node].router, &inputs[node],
                                     &nodes[node].pins[(cycle + 1) % MAX_DELAY]));
    }
    seen |= workload_results(workload, cycles).retries > 0 ? RETRANSMIT : 0;
    assert_int_equal(seen & events, events);
    for (int node = 0; node < count; node++)
        reference_free(nodes[node].router);
    model_free(model);
    workload_free(workload);
}
