/* Switch allocation: the choose stage, the grant stage and their arbiters. Rules A, and C3. */
#include "model/reference/router_state.h"

enum { URGENT_RANK = 4, ROUND_ROBIN_TURN = 3 }; /* A9 */

/* A10. Candidate n is bit n. Gives NONE if there is none. */
static int round_robin(const struct arbiter *arbiter, unsigned candidates)
{
    unsigned from_pointer = candidates >> arbiter->pointer << arbiter->pointer;
    return candidates ? __builtin_ctz(from_pointer ? from_pointer : candidates) : NONE;
}

/* A9. `requests` has an element for each candidate. */
static int longest_queue_first(const struct arbiter *arbiter, unsigned candidates,
                               const struct request *const requests[])
{
    unsigned of_rank[URGENT_RANK + 1] = {0};
    for (int number = 0; candidates >> number; number++)
        if (has_bit(candidates, number)) {
            int backlog = arbiter->turn == ROUND_ROBIN_TURN ? 0 : requests[number]->backlog;
            of_rank[requests[number]->urgent ? URGENT_RANK : backlog] |= 1U << number;
        }
    int rank = URGENT_RANK;
    while (rank > 0 && !of_rank[rank])
        rank--;
    return round_robin(arbiter, of_rank[rank]);
}

/* A9, once the winner is granted. */
static void advance_turn(struct arbiter *arbiter, int winner)
{
    if (arbiter->turn == ROUND_ROBIN_TURN)
        arbiter->pointer = winner + 1;
    arbiter->turn = (arbiter->turn + 1) % 4;
}

/* A3, K9, for a head that is present. */
static bool is_ready(const struct reference_router *router, const struct queue *queue,
                     struct notes *why)
{
    if (router->sources[queue->source].request.queue == queue)
        return NO_BECAUSE(why, "A3", "its queue made a request in the cycle before");
    if (router->now < queue->ready_from)
        return NO_BECAUSE(why, router->hardware.reliable ? "A3, K9" : "A3",
                          "the packet before it keeps its queue busy for %d more cycles",
                          (int)(queue->ready_from - router->now));
    return true;
}

/* A4, S7: the choose stage of one source. */
struct request choose_request(struct reference_router *router, int source)
{
    struct request picks[MAX_VCS];
    const struct request *by_vc[MAX_VCS];
    unsigned picked = 0;
    for (int vc = 0; vc < queue_count(router, source); vc++) {
        struct queue *queue = &router->sources[source].queues[vc];
        struct notes *why = &queue->notes[router->now % 2];
        why->count = 0;
        if (!head_of(router, queue) || !is_ready(router, queue, why))
            continue;
        picks[vc] = (struct request){.queue = queue,
                                     .port = NONE,
                                     .fifo = NONE,
                                     .vc = NONE,
                                     .backlog = backlog_of(router, queue),
                                     .urgent = is_priority(router, queue) || queue->age == STARVED,
                                     .why = why};
        by_vc[vc] = &picks[vc];
        if (guard_allows_pick(router, &picks[vc]) && pick_target(router, &picks[vc]))
            picked |= 1U << vc;
    }
    if (!picked)
        return (struct request){0};
    int winner = longest_queue_first(&router->sources[source].vc_arbiter, picked, by_vc);
    for (int vc = 0; picked >> vc; vc++)
        if (has_bit(picked, vc) && vc != winner)
            NO_BECAUSE(picks[vc].why, "A4, A9", "its input requests for VC %d instead", winner);
    return picks[winner];
}

/* A6: between an input and an injection FIFO. */
static bool injection_wins(struct reference_router *router, struct output_port *port,
                           const struct request *transit, const struct request *injection)
{
    if (transit->urgent || injection->urgent)
        return !transit->urgent;
    port->share_accumulator += (int)router->registers[REG_INJECT_SHARE];
    if (port->share_accumulator < 100)
        return false;
    port->share_accumulator -= 100;
    return true;
}

/* A6. Source s is bit s of `candidates`, which are not none. Gives the winner. */
static int arbitrate_port(struct reference_router *router, struct output_port *port,
                          unsigned candidates)
{
    const struct request *requests[MAX_SOURCES];
    unsigned urgent = 0;
    for (int source = 0; source < MAX_SOURCES; source++) {
        requests[source] = &router->sources[source].request;
        urgent |= (unsigned)requests[source]->urgent << source;
    }
    unsigned inputs = candidates % (1U << PORTS);
    unsigned fifos = candidates >> PORTS;
    unsigned urgent_fifos = fifos & urgent >> PORTS;
    int input = longest_queue_first(&port->input_arbiter, inputs, requests);
    int fifo = round_robin(&port->fifo_arbiter, urgent_fifos ? urgent_fifos : fifos);
    if (!inputs ||
        (fifos && injection_wins(router, port, requests[input], requests[PORTS + fifo]))) {
        port->fifo_arbiter.pointer = fifo + 1;
        return PORTS + fifo;
    }
    advance_turn(&port->input_arbiter, input);
    return input;
}

/* A5, A8, C3. Of the `live` requests, gives those that need no reception FIFO or have won theirs.
 */
static unsigned allocate_fifos(const struct reference_router *router, unsigned live)
{
    unsigned candidates[MAX_RECEIVE_PORTS] = {0};
    for (int source = 0; live >> source; source++) {
        const struct request *request = &router->sources[source].request;
        if (!has_bit(live, source) || request->fifo == NONE)
            continue;
        if (fifo_can_take(router, request, GRANT_STAGE))
            candidates[request->fifo] |= 1U << source;
        else
            live &= ~(1U << source);
    }
    for (int source = 0; live >> source; source++) {
        const struct request *request = &router->sources[source].request;
        if (!has_bit(live, source) || request->fifo == NONE)
            continue;
        int winner = round_robin(&router->fifos[request->fifo].arbiter, candidates[request->fifo]);
        if (winner != source) {
            NO_BECAUSE(request->why, "A8", "reception FIFO %d prefers source %d", request->fifo,
                       winner);
            live &= ~(1U << source);
        }
    }
    return live;
}

/* A5, A6. The same for the output ports. */
static unsigned allocate_ports(struct reference_router *router, unsigned live)
{
    unsigned candidates[PORTS] = {0};
    for (int source = 0; live >> source; source++) {
        const struct request *request = &router->sources[source].request;
        if (!has_bit(live, source) || request->port == NONE)
            continue;
        if (port_can_take(router, request, GRANT_STAGE))
            candidates[request->port] |= 1U << source;
        live &= ~(1U << source);
    }
    for (int port = 0; port < PORTS; port++) {
        if (!candidates[port])
            continue;
        int winner = arbitrate_port(router, &router->ports[port], candidates[port]);
        live |= 1U << winner;
        for (int source = 0; candidates[port] >> source; source++)
            if (has_bit(candidates[port], source) && source != winner)
                NO_BECAUSE(router->sources[source].request.why, "A6", "%p grants source %d instead",
                           port, winner);
    }
    return live;
}

/* A5 to A8: the grant stage. Gives the sources whose requests are granted, source s in bit s. */
unsigned grant_requests(struct reference_router *router)
{
    unsigned requesting = 0;
    for (int source = 0; source < source_count(router); source++)
        if (router->sources[source].request.queue)
            requesting |= 1U << source;
    unsigned granted = allocate_ports(router, allocate_fifos(router, requesting));
    for (int source = 0; granted >> source; source++) {
        struct request *request = &router->sources[source].request;
        if (!has_bit(granted, source))
            continue;
        advance_turn(&router->sources[source].vc_arbiter, request->queue->vc);
        if (request->fifo != NONE)
            router->fifos[request->fifo].arbiter.pointer = source + 1;
        if (request->port != NONE && request->vc == NONE)
            request->vc = roomiest_vc(router, request);
    }
    return granted;
}
