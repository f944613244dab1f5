/* The grant stage (SPEC A5 to A8, C3). It moves the targets' arbiters; all else waits for the
 * start. */
#include "model/router/network.h"
#include "model/router/prefetch.h"

/* SPEC A5 */
static enum outcome check_again(const struct rules *rules, const struct router *router,
                                const struct request *request, int64_t chosen)
{
    if (request->pick.target == TARGET_DISCARD)
        return GRANTED;
    const struct target *target = &router->targets[request->pick.target];
    if (target->free_from > chosen)
        return DROPPED_TARGET_BUSY;
    if (router->sources[request->source].transfer_free_from > chosen &&
        is_port(request->pick.target))
        return DROPPED_NO_TRANSFER;
    return has_tokens(rules, router, request->pick) ? PENDING : DROPPED_NO_TOKENS;
}

static bool goes_link_to_link(const struct request *request)
{
    return is_port(request->source) && is_port(request->pick.target);
}

/* SPEC A8, E4. Urgency counts for nothing here. */
static unsigned fifo_bid(const struct target *fifo, const struct request *request)
{
    return arbiter_bid(fifo->pointer, request->source, request->age);
}

static unsigned bid_for(const struct target *target, const struct request *request)
{
    if (goes_link_to_link(request))
        return longest_first_bid(target->input_arbiter, request->source, request->rank);
    if (request->rank == URGENT_RANK && is_port(request->pick.target)) /* SPEC A6 */
        return arbiter_bid(target->pointer, request->source, URGENT_RANK);
    return fifo_bid(target, request);
}

/* A target's requesters, none of which lies before `first`. Gives their count. */
static size_t list_contenders(const struct target *target, struct request *first,
                              struct request *contenders[MAX_SOURCES])
{
    size_t count = 0;
    for (uint64_t sources = target->requesters; sources;) {
        for (unsigned source = take_lowest(&sources); first->source != source;)
            first++;
        contenders[count++] = first;
    }
    return count;
}

/* SPEC A6, between the winners of a port's two arbiters. */
static bool injection_wins(const struct rules *rules, struct target *port,
                           const struct request *transit, const struct request *injection)
{
    if (transit->rank == URGENT_RANK)
        return false;
    if (injection->rank == URGENT_RANK)
        return true;
    if (injection->age != transit->age) /* SPEC E4 */
        return injection->age > transit->age;
    unsigned credit = port->credit + rules->inject_share;
    port->credit = (uint8_t)(credit % FULL_CREDIT);
    return credit >= FULL_CREDIT;
}

/* Picks among several requests for one target. `first` is that of the lowest source. */
static struct request *arbitrate(const struct rules *rules, struct target *target,
                                 struct request *first)
{
    enum { ROUND_ROBIN, LONGEST_FIRST, ARBITERS };
    struct request *contenders[MAX_SOURCES];
    struct request *best[ARBITERS] = {NULL, NULL};
    unsigned best_bid[ARBITERS] = {NO_BID, NO_BID};
    size_t count = list_contenders(target, first, contenders);
    for (size_t at = 0; at < count; at++) {
        struct request *contender = contenders[at];
        int arbiter = goes_link_to_link(contender) ? LONGEST_FIRST : ROUND_ROBIN;
        unsigned bid = bid_for(target, contender);
        if (bid > best_bid[arbiter]) {
            best_bid[arbiter] = bid;
            best[arbiter] = contender;
        }
    }
    struct request *winner = best[LONGEST_FIRST] ? best[LONGEST_FIRST] : first;
    if (best[ROUND_ROBIN] &&
        (!best[LONGEST_FIRST] || injection_wins(rules, target, winner, best[ROUND_ROBIN])))
        winner = best[ROUND_ROBIN];
    while (count > 0) {
        contenders[--count]->outcome = LOST;
        contenders[count]->winner = winner->source;
    }
    return winner;
}

static void grant(const struct rules *rules, struct router *router, struct request *first)
{
    struct target *target = &router->targets[first->pick.target];
    bool alone = target->requesters == bit(first->source);
    struct request *winner = alone ? first : arbitrate(rules, target, first);
    target->requesters = 0;
    winner->outcome = GRANTED;
    if (winner->pick.next_vc == ANY_DYNAMIC_VC)
        winner->pick.next_vc = bid_number(roomiest_vc(rules, target, winner->pick.vc_class));
    if (goes_link_to_link(winner))
        advance_arbiter(rules, &target->input_arbiter, winner->source);
    else
        target->pointer = (uint8_t)(winner->source + 1);
    if (winner->pick.copy != NO_COPY)
        router->targets[winner->pick.copy].pointer = (uint8_t)(winner->source + 1);
}

static void enter_contest(struct target *target, const struct request *request)
{
    target->requesters |= (uint16_t)bit(request->source);
}

/* SPEC C3: a deposit competes for its FIFO first, whatever the state of its port. */
static void ask_for_copy_room(const struct rules *rules, struct target *fifo,
                              struct request *request, int64_t chosen)
{
    if (fifo->free_from <= chosen && fifo->tokens[0] >= rules->slot)
        enter_contest(fifo, request);
    else
        request->outcome = DROPPED_NO_COPY_ROOM;
}

/* Decides a FIFO for which `deposit` competes, and leaves only the winner pending: at the FIFO or,
 * if that is a deposit, at its port. */
static void decide_copy_room(struct router *router, const struct request_list *list,
                             struct request *deposit)
{
    struct target *fifo = &router->targets[deposit->pick.copy];
    struct request *contenders[MAX_SOURCES];
    struct request *first = deposit;
    while (first > list->requests && first[-1].node == deposit->node)
        first--;
    size_t count = list_contenders(fifo, first, contenders);
    fifo->requesters = 0;
    const struct request *winner = deposit;
    for (size_t at = 0; at < count; at++)
        if (fifo_bid(fifo, contenders[at]) > fifo_bid(fifo, winner))
            winner = contenders[at];
    for (size_t at = 0; at < count; at++) {
        struct request *contender = contenders[at];
        if (contender != winner) {
            contender->outcome = contender->pick.copy == NO_COPY ? LOST : LOST_COPY_ROOM;
            contender->winner = winner->source;
        } else if (contender->outcome == PENDING) {
            enter_contest(&router->targets[contender->pick.target], contender);
        }
    }
}

static void decide_deposits(struct network *network)
{
    for (size_t at = 0; at < network->granted.count; at++) {
        struct request *request = &network->granted.requests[at];
        struct router *router = &network->routers[request->node];
        if (request->pick.copy != NO_COPY &&
            router->targets[request->pick.copy].requesters & bit(request->source))
            decide_copy_room(router, &network->granted, request);
    }
}

void grant_stage(struct network *network)
{
    struct request *requests = network->granted.requests;
    struct request *end = requests + network->granted.count;
    struct request *prefetching = requests + prefetching_items(network, network->granted.count);
    int64_t chosen = choose_cycle(network);
    bool deposits = false;
    for (struct request *request = requests; request < end; request++) {
        if (request < prefetching)
            prefetch_grant(network, request + FAR_AHEAD);
        struct router *router = &network->routers[request->node];
        request->outcome = (uint8_t)check_again(&network->rules, router, request, chosen);
        if (request->pick.copy != NO_COPY) {
            ask_for_copy_room(&network->rules, &router->targets[request->pick.copy], request,
                              chosen);
            deposits = true;
        } else if (request->outcome == PENDING) {
            enter_contest(&router->targets[request->pick.target], request);
        }
    }
    if (deposits)
        decide_deposits(network);
    for (struct request *request = requests; request < end; request++)
        if (request->outcome == PENDING)
            grant(&network->rules, &network->routers[request->node], request);
}
