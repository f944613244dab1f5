/* Estimates the time of a collective, step by step, to choose its algorithm. */
#include <math.h>
#include <sys/param.h>

#include "model/settings/timing.h"

struct estimate {
    const struct network_settings *network;
    const struct traffic_settings *traffic;
    bool is_grid;           /* else any two nodes are as near as any others */
    int nodes, axes, links; /* the last of one node */
};

/* Each node sends `messages` messages, and the busiest link carries `on_link` of them. */
static double step_cycles(const struct estimate *estimate, double bytes, int hops, double messages,
                          double on_link)
{
    const struct hardware *hardware = &estimate->network->hardware;
    const struct traffic_settings *traffic = estimate->traffic;
    double packets = ceil(bytes / largest_payload(traffic));
    int chunks = (int)ceil((fmin(bytes, largest_payload(traffic)) + PACKET_OVERHEAD) / CHUNK_BYTES);
    double beats = hardware_beats(hardware, chunks);
    double in_fifo = messages / MIN(hardware->inject_fifos, hardware->receive_fifos);
    double overhead = MAX(traffic->send_overhead, traffic->receive_overhead);
    double each = fmax(beats * fmax(1, fmax(on_link, in_fifo)), overhead * messages);
    double first = (double)idle_latency(estimate->network, chunks, hops) + traffic->send_overhead +
                   traffic->receive_overhead;
    return first + packets * each - fmax(beats, overhead);
}

static double doubling_cycles(const struct estimate *estimate)
{
    const struct geometry *geometry = &estimate->network->geometry;
    int each = estimate->traffic->ranks_per_node;
    bool halves = estimate->traffic->pattern != PATTERN_ALLREDUCE;
    double bytes = (double)estimate->traffic->bytes;
    int ranks = estimate->nodes * each;
    double cycles =
        ranks & (ranks - 1) ? (halves ? 1 : 2) * step_cycles(estimate, bytes, 1, 1, 1) : 0;
    for (int bit = 1; 2 * bit <= ranks; bit *= 2) {
        struct place partner = geometry_place(geometry, bit % estimate->nodes);
        int hops = 0;
        int on_link = 0;
        for (int axis = 0; axis < DIMENSIONS; axis++) {
            int distance = partner.at[axis];
            if (!geometry->mesh[axis])
                distance = MIN(distance, estimate->is_grid ? geometry->size[axis] - distance : 1);
            bool goes_both_ways = !geometry->mesh[axis] && 2 * distance == geometry->size[axis];
            hops += distance;
            on_link = MAX(on_link, goes_both_ways ? (distance + 1) / 2 : distance);
        }
        bytes /= halves ? 2 : 1;
        cycles += step_cycles(estimate, bytes, hops, each, each * on_link);
    }
    return cycles;
}

static double bucket_cycles(const struct estimate *estimate)
{
    const struct geometry *geometry = &estimate->network->geometry;
    int each = estimate->traffic->ranks_per_node;
    int rings = 2 * (estimate->axes == DIMENSIONS ? 6 : MAX(1, estimate->axes));
    double block = ceil((double)estimate->traffic->bytes / estimate->nodes / each);
    rings = (int)fmin(rings, block);
    double bytes = block * estimate->nodes / rings;
    double cycles = (each - 1) * step_cycles(estimate, bytes, 0, rings * each, 0);
    int longest = MAX(geometry->size[0], MAX(geometry->size[1], geometry->size[2]));
    for (int axis = 0; axis < DIMENSIONS; axis++) {
        int size = geometry->size[axis];
        bytes /= size;
        double on_link = (double)rings * each / MAX(1, estimate->links);
        double busy = (size - 1) * step_cycles(estimate, bytes, 1, rings * each, on_link);
        /* Every phase has rings of the longest axis too. */
        cycles +=
            size > 1
                ? fmax(busy, (longest - 1) * step_cycles(estimate, bytes * size / longest, 1, 1, 1))
                : 0;
    }
    return estimate->traffic->pattern == PATTERN_ALLREDUCE ? 2 * cycles : cycles;
}

enum algorithm faster_algorithm(const struct network_settings *network,
                                const struct traffic_settings *traffic)
{
    const struct topology *topology = &network->topology;
    struct estimate estimate = {network, traffic,
                                .is_grid = !topology->family ||
                                           (topology->axes > 0 && topology->axes <= DIMENSIONS),
                                .nodes = geometry_nodes(&network->geometry)};
    for (int axis = 0; axis < DIMENSIONS; axis++)
        if (network->geometry.size[axis] > 1) {
            bool is_one_way = network->geometry.mesh[axis] || network->hints != HINTS_AUTO;
            estimate.axes++;
            estimate.links += estimate.is_grid && !is_one_way ? 2 : 1;
        }
    return bucket_cycles(&estimate) < doubling_cycles(&estimate) ? ALGORITHM_BUCKET
                                                                 : ALGORITHM_DOUBLING;
}
