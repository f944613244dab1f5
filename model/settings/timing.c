#include "model/settings/timing.h"

#include <math.h>

#include "model/common/registers.h"
#include "model/settings/topologies.h"

/* A link that needs more is hardly a link, and must not make the default run endless. */
static const double MOST_RETRANSMISSIONS = 4;

int64_t idle_latency(const struct network_settings *network, int chunks, int hops)
{
    const struct hardware *hardware = &network->hardware;
    int beats = hardware_beats(hardware, chunks);
    int last_stored = (network->cuts_through ? hardware_header_beats(hardware) : beats) - 1;
    int first_start =
        last_stored + hardware_present_delay(hardware) + hardware_start_delay(hardware);
    int reception = hardware->reliable ? 2 * beats + 1 : beats + 2;
    return first_start + hops * hardware_hop_cycles(hardware, network->link_delay) + reception;
}

int largest_chunks(const struct traffic_settings *traffic)
{
    int chunks = MAX_CHUNKS;
    while (chunks > 1 && !(traffic->chunk_sizes >> (chunks - 1) & 1))
        chunks--;
    return chunks;
}

/* The mean cycles that bit errors add to a hop: each failed try costs a time-out (SPEC K13). */
static double retransmission_cycles(const struct network_settings *network, int chunks)
{
    const struct hardware *hardware = &network->hardware;
    int beats = hardware_beats(hardware, chunks) + hardware_trailer_beats(hardware) +
                hardware_ack_beats(hardware);
    double intact = pow(1 - network->bit_error_rate, 8.0 * hardware->link_bytes * beats);
    return fmin(1 / intact - 1, MOST_RETRANSMISSIONS) * (link_timeout(network) + beats);
}

int64_t crossing_cycles(const struct network_settings *network,
                        const struct traffic_settings *traffic)
{
    if (network->topology.family)
        return topology_crossing_cycles(network, traffic);
    bool detours = network_has_faults(network);
    int hops = 0;
    for (int dimension = 0; dimension < DIMENSIONS; dimension++) {
        int size = network->geometry.size[dimension];
        bool one_way = network->geometry.mesh[dimension] || network->hints != HINTS_AUTO || detours;
        hops += one_way ? size - 1 : size / 2;
    }
    int chunks = largest_chunks(traffic);
    int beats = hardware_beats(&network->hardware, chunks);
    int pauses = beats * (100 - traffic->sender_duty) / traffic->sender_duty +
                 beats * (100 - traffic->receiver_duty) / traffic->receiver_duty +
                 traffic->send_overhead + traffic->receive_overhead;
    int64_t relay = detours ? idle_latency(network, chunks, 0) + pauses : 0;
    return idle_latency(network, chunks, hops) + pauses + relay +
           (int64_t)(hops * retransmission_cycles(network, chunks));
}

int64_t congestion_cycles(const struct network_settings *network,
                          const struct traffic_settings *traffic)
{
    const struct hardware *hardware = &network->hardware;
    double nodes = geometry_nodes(&network->geometry);
    double hot = traffic->hot_share / 100.0;
    double rate = nodes * hot * traffic->load + (1 - hot) * traffic->background_load;
    int room = hardware_beats(hardware, (hardware->dynamic_vcs + 1) * hardware->buffer_tokens);
    return traffic->background_load > 0 && hot > 0 && rate > 1 ? (int64_t)(nodes * room / rate) : 0;
}

int64_t burst_period(const struct traffic_settings *traffic)
{
    return traffic->burst_duty < 100 ? (int64_t)traffic->burst_cycles * 100 / traffic->burst_duty
                                     : 0;
}

double nanoseconds(const struct network_settings *network, double cycles)
{
    return network->clock_mhz > 0 ? cycles * 1000 / network->clock_mhz : NAN;
}

double megabytes_a_second(const struct network_settings *network, double beats_a_cycle)
{
    double bytes = beats_a_cycle * network->hardware.link_bytes;
    return network->clock_mhz > 0 ? bytes * network->clock_mhz : NAN;
}
