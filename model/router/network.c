/* The order of a cycle, and the jump to the next one in which anything happens. */
#include "model/router/network.h"
#include "model/router/prefetch.h"

static void take_arrivals(struct network *network, struct delay_line *line)
{
    const struct notice *end = line->end;
    struct notice *notice = line->oldest;
    for (int64_t now = network->now; notice < end && notice->cycle == now; notice++) {
        if (end - notice > AHEAD)
            prefetch_arrival(network, notice + AHEAD);
        make_present(network, notice->node, notice->place, notice->vc, now);
    }
    line->oldest = notice;
    delay_line_pack(line);
}

static void take_refunds(struct network *network, struct delay_line *line)
{
    const struct notice *end = line->end;
    struct notice *notice = line->oldest;
    for (int64_t now = network->now; notice < end && notice->cycle == now; notice++) {
        if (end - notice > AHEAD)
            prefetch_refund(network, notice + AHEAD);
        return_tokens(network, notice->node, notice->place, notice->vc, notice->tokens);
    }
    line->oldest = notice;
    delay_line_pack(line);
}

static void swap(struct request_list *one, struct request_list *other)
{
    struct request_list kept = *one;
    *one = *other;
    *other = kept;
}

/* Injection comes before the starts, whose room it sees only a cycle later (SPEC I2). Choosing and
 * granting come last, and change nothing that the other reads (SPEC A1).
 *
 * The short pipeline starts a packet in the cycle of its grant, and nothing sees that before the
 * next (SPEC Q2). So it carries its starts out at the beginning of that one. */
static void simulate_cycle(struct network *network)
{
    bool is_short = network->rules.start_lag;
    swap(&network->started, &network->granted);
    swap(&network->granted, &network->chosen);
    pool_reclaim_retired(&network->pool);
    if (is_short)
        start_stage(network);
    inject_stage(network);
    deliver_stage(network);
    take_arrivals(network, &network->arrivals);
    if (network->rules.cuts_through)
        take_arrivals(network, &network->promised_arrivals);
    if (network->guard.period)
        guard_stage(network);
    if (!is_short)
        start_stage(network);
    if (network->rules.reliable)
        link_stage(network);
    else
        take_refunds(network, &network->link_refunds);
    take_refunds(network, &network->reception_refunds);
    if (network->guard.period)
        freeze_stage(network);
    choose_stage(network);
    if (is_short)
        swap(&network->granted, &network->chosen);
    grant_stage(network);
    if (network->statistics.links)
        link_statistics_cycle(network);
    if (network->long_links.count > 0)
        long_links_release(network);
}

static int64_t next_busy_cycle(const struct network *network)
{
    if (network->chosen.count > 0 || network->granted.count > 0)
        return network->now + 1;
    const int64_t candidates[] = {
        delay_line_next(&network->arrivals),          delay_line_next(&network->link_refunds),
        delay_line_next(&network->reception_refunds), calendar_next(&network->senders),
        calendar_next(&network->injections),          calendar_next(&network->deliveries),
        delay_line_next(&network->promised_arrivals),
    };
    int64_t next = wheel_next(&network->wheel, network->now + 1);
    for (size_t at = 0; at < sizeof candidates / sizeof *candidates; at++)
        next = earlier(next, candidates[at]);
    if (network->guard.period)
        next = earlier(next, guard_next_cycle(&network->guard));
    if (network->rules.reliable)
        next = earlier(next,
                       earlier(links_next_cycle(&network->links), calendar_next(&network->purges)));
    if (network->long_links.count > 0)
        next = earlier(next, long_links_held(&network->long_links, 0)->until);
    return next;
}

int64_t network_run_cycle(struct network *network)
{
    simulate_cycle(network);
    int64_t next = next_busy_cycle(network);
    network->now++;
    return next;
}
