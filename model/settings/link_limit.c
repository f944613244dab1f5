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

/* In the VCs that one stream may use. It must leave each bubble free (SPEC T2, T3). */
static int packets_under_way(const struct hardware *hardware, bool has_one_vc, int tokens,
                             int chunks)
{
    int in_bubble_vc = tokens / hardware->max_chunks - 1;
    if (has_one_vc)
        return in_bubble_vc;
    if (hardware->vc_policy == POLICY_OODET)
        return hardware->dynamic_vcs * in_bubble_vc;
    return in_bubble_vc +
           hardware->dynamic_vcs / hardware->vc_groups * packets_in(hardware, tokens, chunks);
}

/* With only one VC, its queue may set a slower pace than the link does (SPEC A3). */
struct link_limit link_limit_of(const struct network_settings *network,
                                const struct traffic_settings *traffic)
{
    const struct hardware *hardware = &network->hardware;
    bool has_priority = traffic->priority_share == 100;
    bool has_one_vc =
        has_priority || hardware->dynamic_vcs == 0 ||
        (network->routing == ROUTING_DETERMINISTIC && hardware->vc_policy != POLICY_OODET);
    int chunks = largest_chunks(traffic);
    int on_link = hardware_beats(hardware, chunks) + hardware_trailer_beats(hardware) +
                  hardware_gap_beats(hardware);
    int pace = has_one_vc ? MAX(on_link, hardware_start_spacing(hardware, chunks)) : on_link;
    struct link_limit limit = {round_trip(network, chunks, true), 1, 2 * hardware->max_chunks};
    while (packets_under_way(hardware, has_one_vc, limit.buffer_tokens, chunks) * pace <
           limit.round_trip)
        limit.buffer_tokens++;
    if (hardware->buffer_tokens < limit.buffer_tokens)
        limit.share = packets_under_way(hardware, has_one_vc, hardware->buffer_tokens, chunks) *
                      (double)on_link / limit.round_trip;
    double kept =
        (double)packets_in(hardware, REPLAY_TOKENS, chunks) / round_trip(network, chunks, false);
    if (hardware->reliable && kept * pace < 1)
        return (struct link_limit){limit.round_trip, fmin(limit.share, kept * on_link), 0};
    return limit;
}
