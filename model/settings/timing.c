#include "timing.h"

int64_t idle_latency(const struct settings *settings, int chunks, int hops)
{
    const struct hardware *hardware = &settings->hardware;
    int beats = hardware_beats(hardware, chunks);
    return (hardware->reliable ? 3 * beats + 4 : 2 * beats + 5) +
           hops * hardware_hop_cycles(hardware, settings->link_delay);
}

int64_t crossing_cycles(const struct settings *settings)
{
    int hops = 0;
    for (int dimension = 0; dimension < DIMENSIONS; dimension++) {
        int size = settings->geometry.size[dimension];
        bool one_way = settings->geometry.mesh[dimension] || settings->hints != HINTS_AUTO;
        hops += one_way ? size - 1 : size / 2;
    }
    int chunks = MAX_CHUNKS;
    while (chunks > 1 && !(settings->chunk_sizes >> (chunks - 1) & 1))
        chunks--;
    int beats = hardware_beats(&settings->hardware, chunks);
    int pauses = beats * (100 - settings->sender_duty) / settings->sender_duty +
                 beats * (100 - settings->receiver_duty) / settings->receiver_duty;
    return idle_latency(settings, chunks, hops) + pauses;
}
