#include "host.h"

#include <string>

namespace torus
{

namespace
{

constexpr int LINK_BYTES = BUILT_HARDWARE.link_bytes;

std::vector<uint8_t> packet_bytes(uint64_t id, const header &head)
{
    std::vector<uint8_t> bytes(size_t{head.chunks} * CHUNK_BYTES);
    packet_write(id, &head, bytes.data());
    return bytes;
}

void complain(const geometry &shape, int node, int64_t cycle, const std::string &what)
{
    std::string text =
        "cycle " + std::to_string(cycle) + ", node " + node_label(&shape, node).text + ": " + what;
    SC_REPORT_ERROR("torus", text.c_str());
}

// Links crossed by a packet that went the way of its hints, or of the hardware's (SPEC H1).
int hops_of(const geometry &shape, const packet &sent, int destination)
{
    place from = geometry_place(&shape, sent.source);
    place to = geometry_place(&shape, destination);
    unsigned hints =
        sent.header.hints ? sent.header.hints : geometry_hints(&shape, from, to, HINTS_AUTO);
    int hops = 0;
    for (int port = 0; port < PORTS; port++)
        if (hints >> port & 1)
            hops += geometry_hops(&shape, from, to, port);
    return hops;
}

} // namespace

void host::step(int64_t cycle)
{
    boot(cycle);
    if (cycle < 0)
        return;
    if (pins.error.read())
        complain(book.run.geometry, id, cycle, "the router has set an error flag (SPEC H4)");
    take_packets(cycle);
    inject(cycle);
    receive(cycle);
}

void host::boot(int64_t cycle)
{
    bool writing = cycle > RESET_CYCLE && cycle < 0;
    pins.reset = cycle == RESET_CYCLE;
    pins.reg_write = writing;
    if (writing) {
        int64_t address = cycle + BOOT_REGISTERS;
        pins.reg_address = address;
        pins.reg_data_in = boot_registers(&book.run, id).value[address];
    }
}

void host::take_packets(int64_t cycle)
{
    unsigned open = pins.inject_ready.read().to_uint();
    for (size_t fifo = 0; fifo < outgoing.size(); fifo++)
        if (outgoing[fifo].sent < outgoing[fifo].bytes.size())
            open &= ~(1U << fifo);
    packet taken{};
    int fifo = 0;
    while (workload_take(book.work, id, cycle, open, &taken, &fifo)) {
        open &= ~(1U << fifo);
        outgoing[static_cast<size_t>(fifo)] = {packet_bytes(taken.id, taken.header)};
        book.in_flight.emplace(taken.id, taken);
    }
}

// A FIFO that has taken a first beat stays ready to the packet's end (SPEC I2).
void host::inject(int64_t cycle)
{
    sc_dt::sc_bv<INJECT_PORTS> valid;
    sc_dt::sc_bv<INJECT_PORTS * BEAT_BITS> data;
    for (int fifo = 0; fifo < INJECT_PORTS; fifo++) {
        sending &out = outgoing[static_cast<size_t>(fifo)];
        if (out.sent == out.bytes.size() ||
            (out.sent > 0 && !workload_sends(book.work, id, fifo, cycle)))
            continue;
        valid[fifo] = true;
        for (int byte = 0; byte < LINK_BYTES; byte++)
            element(data, fifo * LINK_BYTES + byte, 8) = out.bytes[out.sent++];
    }
    pins.inject_valid = valid;
    pins.inject_data = data;
}

void host::receive(int64_t cycle)
{
    sc_dt::sc_bv<RECEIVE_PORTS> ready;
    for (int fifo = 0; fifo < RECEIVE_PORTS; fifo++) {
        ready[fifo] = workload_receives(book.work, id, fifo, cycle);
        if (!ready[fifo].to_bool() || !pins.receive_valid.read()[fifo].to_bool())
            continue;
        std::vector<uint8_t> &bytes = incoming[static_cast<size_t>(fifo)];
        for (int byte = 0; byte < LINK_BYTES; byte++)
            bytes.push_back(static_cast<uint8_t>(
                element(pins.receive_data.read(), fifo * LINK_BYTES + byte, 8).to_uint()));
        if (pins.receive_last.read()[fifo].to_bool()) {
            deliver(bytes, cycle);
            bytes.clear();
        }
    }
    pins.receive_ready = ready;
}

void host::deliver(const std::vector<uint8_t> &bytes, int64_t cycle)
{
    const geometry &shape = book.run.geometry;
    auto found = bytes.size() < PACKET_ID_END ? book.in_flight.end()
                                              : book.in_flight.find(packet_read_id(bytes.data()));
    if (found == book.in_flight.end()) {
        complain(shape, id, cycle, "a packet arrived that is not in flight");
        return;
    }
    // Only the hints and the VC change on the way (SPEC P4).
    const packet &sent = found->second;
    header expected = sent.header;
    expected.hints = 0;
    expected.vc = header_read(bytes.data()).vc;
    if (bytes != packet_bytes(sent.id, expected))
        complain(shape, id, cycle, "packet " + std::to_string(sent.id) + " arrived damaged");
    workload_delivered(book.work, &sent, id, hops_of(shape, sent, id), cycle);
    book.in_flight.erase(found);
}

} // namespace torus
