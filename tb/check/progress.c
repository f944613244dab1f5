/* Sees that packets keep moving, that no head waits past the guard's bound, and that tokens return.
 */
#include <inttypes.h>
#include <sys/param.h>

#include "model/common/registers.h"
#include "model/common/wiring.h"
#include "tb/check/watch.h"

/* Far more than any router needs between two beats on its pins, beside the link delay. */
enum { PATIENCE_CYCLES = 1000 };

int64_t checkers_patience(const struct network_settings *settings,
                          const struct traffic_settings *traffic)
{
    int time_outs = settings->bit_error_rate > 0 ? LINK_TRIES + 1 : settings->hardware.reliable;
    return PATIENCE_CYCLES + 2 * wiring_longest_delay(settings) +
           time_outs * link_timeout(settings) + traffic->send_overhead + traffic->receive_overhead;
}

static void expect_served(struct probe probe, const struct queue *queue, int64_t bound)
{
    const struct tracked *head = TAILQ_FIRST(queue);
    int64_t since = head ? MAX(head->since, head->first_from) : probe.cycle;
    if (probe.cycle - since > bound)
        violate(&probe, head,
                "the packet has waited at the head of its queue since cycle %" PRId64
                ", and the guard's bound is %" PRId64 " cycles (SPEC S8)",
                since, bound);
}

static void expect_no_starvation(struct checkers *checkers, int64_t cycle)
{
    int64_t bound = guard_wait_bound(checkers->settings, checkers->traffic);
    struct span own = checkers->boundary->own;
    for (int node = own.first; cycle > bound && span_has(own, node); node++) {
        const struct node_watch *watched = watch_of(checkers, node);
        struct probe probe = {checkers, node, cycle, "starvation", NO_ELEMENT};
        for (int fifo = 0; fifo < MAX_INJECT_PORTS; fifo++)
            expect_served(probe, &watched->inject_fifos[fifo].queue, bound);
        for (int port = 0; port < PORTS; port++)
            for (int vc = 0; vc < MAX_VCS; vc++)
                expect_served(probe, &watched->buffers[port][vc], bound);
    }
}

int64_t checkers_last_life(const struct checkers *checkers)
{
    return checkers->last_life;
}

void checkers_expect_progress(struct checkers *checkers, int64_t cycle, int64_t last_life)
{
    if (cycle - last_life < checkers_patience(checkers->settings, checkers->traffic)) {
        expect_no_starvation(checkers, cycle);
        return;
    }
    const struct tracked *oldest = tracking_oldest(&checkers->tracking);
    if (!oldest)
        return;
    int node = oldest->node == NO_NODE
                   ? geometry_node(&checkers->settings->geometry, header_place(&oldest->header))
                   : oldest->node;
    struct probe probe = {checkers, node, cycle, "progress", NO_ELEMENT};
    violate(&probe, oldest,
            "no beat has moved since cycle %" PRId64 ", and no ring of full buffers explains it: "
            "a router has lost a packet or tokens, or is stuck; the oldest packet was last seen "
            "here",
            last_life);
    checkers->violation.precedence = oldest->packet.offered;
}

void checkers_expect_rest(struct checkers *checkers, int64_t cycle)
{
    const struct network_settings *settings = checkers->settings;
    for (int node = checkers->boundary->own.first; span_has(checkers->boundary->own, node); node++)
        for (int port = 0; port < PORTS; port++)
            for (int vc = 0; vc < MAX_VCS; vc++) {
                const struct link *link = &watch_of(checkers, node)->links[port];
                int missing = settings->hardware.buffer_tokens - link->tokens[vc];
                struct probe probe = {checkers, link->neighbor, cycle, "link_refund_o", port ^ 1};
                if (missing != 0)
                    violate(&probe, NULL,
                            "the network is empty, and %s still owes %d tokens (SPEC T6)",
                            vc_label(vc).text, missing);
            }
}
