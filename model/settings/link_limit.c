/* A link can have only as many packets under way as there are tokens for, and each token is gone
 * for a round trip. */
#include <math.h>
#include <sys/param.h>

#include "model/settings/timing.h"

/* From a packet's start until another can start on its tokens, if it goes on at once (SPEC T5, T6),
 * or on its place in the replay buffer (SPEC K7, K10 to K12). */
static int round_trip(const struct network_settings *network, int chunks, bool of_tokens)
{
    enum { VERDICT_CYCLES = 3, ACK_CYCLES = 4 };
    const struct hardware *hardware = &network->hardware;
    int refunded = hardware_hop_cycles(hardware, network->link_delay) + 1;
    int back = network->link_delay + hardware_start_delay(hardware);
    if (!hardware->reliable)
        return refunded + back;
    int accepted = network->link_delay + hardware_beats(hardware, chunks) +
                   hardware_trailer_beats(hardware) + VERDICT_CYCLES;
    return MAX(accepted, of_tokens ? refunded : 0) + hardware_ack_beats(hardware) + ACK_CYCLES +
           back;
}

/* Each needs room for a full packet, and is charged its own size (SPEC T4). */
static int packets_in(const struct hardware *hardware, int tokens, int chunks)
{
    return (tokens - hardware->max_chunks) / chunks + 1;
}

/* In the VCs that a stream may use, on average. It must leave each bubble free (SPEC T2, T3). Where
 * a part of its packets keeps to one VC, the others wait behind those. */
static double packets_under_way(const struct network_settings *network,
                                const struct traffic_settings *traffic, int tokens)
{
    const struct hardware *hardware = &network->hardware;
    int in_bubble_vc = tokens / hardware->max_chunks - 1;
    int in_all = in_bubble_vc + hardware->dynamic_vcs / hardware->vc_groups *
                                    packets_in(hardware, tokens, largest_chunks(traffic));
    double ordinary = hardware->vc_policy == POLICY_OODET ? hardware->dynamic_vcs * in_bubble_vc
                      : network->routing == ROUTING_DETERMINISTIC ? in_bubble_vc
                      : network->routing == ROUTING_MIXED         ? MIN(in_all, 2 * in_bubble_vc)
                                                                  : in_all;
    double priority = traffic->priority_share / 100.0;
    return fmin(ordinary / (1 - priority), in_bubble_vc / priority);
}

/* With only one VC, its queue may set a slower pace than the link does (SPEC A3). */
struct link_limit link_limit_of(const struct network_settings *network,
                                const struct traffic_settings *traffic)
{
    const struct hardware *hardware = &network->hardware;
    bool has_one_vc = packets_under_way(network, traffic, 2 * hardware->max_chunks) == 1;
    int chunks = largest_chunks(traffic);
    double on_link = hardware_beats(hardware, chunks) + hardware_trailer_beats(hardware) +
                     hardware_gap_beats(hardware);
    double unhindered =
        has_one_vc ? fmin(1, on_link / hardware_start_spacing(hardware, chunks)) : 1;
    double replayed =
        packets_in(hardware, REPLAY_TOKENS, chunks) * on_link / round_trip(network, chunks, false);
    bool replay_limits = hardware->reliable && replayed < unhindered;
    double best = replay_limits ? replayed : unhindered;
    struct link_limit limit = {.round_trip = round_trip(network, chunks, true),
                               .buffer_tokens = 2 * hardware->max_chunks,
                               .best_share = replay_limits ? replayed : 1};
    while (packets_under_way(network, traffic, limit.buffer_tokens) * on_link / limit.round_trip <
           best)
        limit.buffer_tokens++;
    limit.share = hardware->buffer_tokens >= limit.buffer_tokens
                      ? limit.best_share
                      : packets_under_way(network, traffic, hardware->buffer_tokens) * on_link /
                            limit.round_trip;
    return limit;
}
