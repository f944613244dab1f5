#include "model/settings/timing.h"

#include <math.h>

#include "model/common/registers.h"
#include "model/settings/topologies.h"

/* A link that needs more is hardly a link, and must not make the default run endless. */
static const double MOST_RESENDS = 4;

int64_t idle_latency(const struct settings *settings, int chunks, int hops)
{
    const struct hardware *hardware = &settings->hardware;
    int beats = hardware_beats(hardware, chunks);
    return (hardware->reliable ? 3 * beats + 4 : 2 * beats + 5) +
           hops * hardware_hop_cycles(hardware, settings->link_delay);
}

int largest_chunks(const struct settings *settings)
{
    int chunks = MAX_CHUNKS;
    while (chunks > 1 && !(settings->chunk_sizes >> (chunks - 1) & 1))
        chunks--;
    return chunks;
}

/* The mean cycles that bit errors add to a hop: each failed try costs a time-out (SPEC K13). */
static double resend_cycles(const struct settings *settings, int chunks)
{
    const struct hardware *hardware = &settings->hardware;
    int beats = hardware_beats(hardware, chunks) + hardware_trailer_beats(hardware) +
                hardware_ack_beats(hardware);
    double intact = pow(1 - settings->bit_error_rate, 8.0 * hardware->link_bytes * beats);
    return fmin(1 / intact - 1, MOST_RESENDS) * (link_timeout(settings) + beats);
}

int64_t crossing_cycles(const struct settings *settings)
{
    if (settings->topology.family)
        return topology_crossing_cycles(settings);
    bool detours = settings_have_faults(settings);
    int hops = 0;
    for (int dimension = 0; dimension < DIMENSIONS; dimension++) {
        int size = settings->geometry.size[dimension];
        bool one_way =
            settings->geometry.mesh[dimension] || settings->hints != HINTS_AUTO || detours;
        hops += one_way ? size - 1 : size / 2;
    }
    int chunks = largest_chunks(settings);
    int beats = hardware_beats(&settings->hardware, chunks);
    int pauses = beats * (100 - settings->sender_duty) / settings->sender_duty +
                 beats * (100 - settings->receiver_duty) / settings->receiver_duty;
    int64_t relay = detours ? idle_latency(settings, chunks, 0) + pauses : 0;
    return idle_latency(settings, chunks, hops) + pauses + relay +
           (int64_t)(hops * resend_cycles(settings, chunks));
}

int64_t congestion_cycles(const struct settings *settings)
{
    const struct hardware *hardware = &settings->hardware;
    double nodes = geometry_nodes(&settings->geometry);
    double hot = settings->hot_share / 100.0;
    double rate = nodes * hot * settings->load + (1 - hot) * settings->background_load;
    int room = hardware_beats(hardware, (hardware->dynamic_vcs + 1) * hardware->buffer_tokens);
    return settings->background_load > 0 && hot > 0 && rate > 1 ? (int64_t)(nodes * room / rate)
                                                                : 0;
}

int64_t burst_period(const struct settings *settings)
{
    return settings->burst_duty < 100 ? (int64_t)settings->burst_cycles * 100 / settings->burst_duty
                                      : 0;
}

double nanoseconds(const struct settings *settings, double cycles)
{
    return settings->clock_mhz > 0 ? cycles * 1000 / settings->clock_mhz : NAN;
}

double megabytes_a_second(const struct settings *settings, double beats_a_cycle)
{
    double bytes = beats_a_cycle * settings->hardware.link_bytes;
    return settings->clock_mhz > 0 ? bytes * settings->clock_mhz : NAN;
}
