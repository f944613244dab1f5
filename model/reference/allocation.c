/* Switch allocation: the choose stage, the grant stage and their arbiters. Rules A, C3, E3, E4. */
#include "model/reference/router_state.h"

enum { ROUND_ROBIN_TURN = 3 }; /* A9 */

/* A9, A10, E3: of the numbers of highest rank, the first from the pointer on. A number of rank 0 is
 * no candidate. NONE if there is none. */
static int arbitrate(const struct arbiter *arbiter, const int ranks[MAX_SOURCES])
{
    int winner = NONE;
    for (int step = 0; step < MAX_SOURCES; step++) {
        int number = (arbiter->pointer + step) % MAX_SOURCES;
        if (ranks[number] > (winner == NONE ? 0 : ranks[winner]))
            winner = number;
    }
    return winner;
}

/* E3. Each rank here is 1 more than the spec's. */
static int oldest_first_rank(const struct request *request, bool urgent)
{
    return 1 + (urgent ? MAX_AGE + 1 : request->age);
}

/* A9, E3: among an input's VCs, and among a port's inputs. */
static int longest_queue_rank(const struct reference_router *router, const struct arbiter *arbiter,
                              const struct request *request)
{
    if (hardware_has_ages(&router->hardware))
        return oldest_first_rank(request, request->urgent);
    int backlog = arbiter->turn == ROUND_ROBIN_TURN ? 0 : request->backlog;
    return 1 + (request->urgent ? 4 : backlog);
}

/* A10, E3: among a port's injection FIFOs, and at a reception FIFO. */
static int round_robin_rank(const struct reference_router *router, const struct request *request,
                            bool urgent)
{
    return hardware_has_ages(&router->hardware) ? oldest_first_rank(request, urgent) : 1 + urgent;
}

/* A9, E3, once the winner is granted. */
static void advance_turn(const struct reference_router *router, struct arbiter *arbiter, int winner)
{
    if (hardware_has_ages(&router->hardware) || arbiter->turn == ROUND_ROBIN_TURN)
        arbiter->pointer = winner + 1;
    arbiter->turn = (arbiter->turn + 1) % 4;
}

/* A3, Q3, K9, S6, for a head that is present. The short pipeline leaves no request standing. */
static bool is_ready(const struct reference_router *router, const struct request *request)
{
    const struct hardware *hardware = &router->hardware;
    const struct source *input = &router->sources[request->source];
    int64_t wait = input->queues[request->source_vc].ready_from - router->now;
    const char *rule = hardware_is_short(hardware) ? "Q3" : hardware->reliable ? "A3, K9" : "A3";
    if (input->request.head && input->request.source_vc == request->source_vc)
        return NO_BECAUSE(request, "A3", "its queue made a request in the cycle before");
    if (wait > 0)
        return NO_BECAUSE(request, rule,
                          "the packet before it keeps its queue busy for %d more cycles",
                          (int)wait);
    if (router->guard.frozen && !request->urgent)
        return NO_BECAUSE(request, "S6", "allocation is frozen for a starved head");
    return true;
}

/* A4, S7, E2: the choose stage of one source. */
struct request choose_request(struct reference_router *router, int source)
{
    struct source *input = &router->sources[source];
    struct request picks[MAX_VCS];
    int ranks[MAX_SOURCES] = {0};
    bool any = false;
    bool is_short = hardware_is_short(&router->hardware);
    bool has_ages = hardware_has_ages(&router->hardware);
    for (int vc = 0; vc < queue_count(router, source); vc++) {
        struct queue *queue = &input->queues[vc];
        struct notes *why = &queue->notes[router->now % 2];
        why->count = 0;
        if (!is_present(router, queue->waiting))
            continue;
        picks[vc] =
            (struct request){.head = queue->waiting,
                             .source = source,
                             .source_vc = vc,
                             .urgent = is_priority(router, source, vc) || queue->state == STARVED,
                             .why = why,
                             .stage = is_short ? SINGLE_STAGE : CHOOSE_STAGE};
        picks[vc].port = picks[vc].fifo = picks[vc].vc = NONE;
        if (!is_ready(router, &picks[vc]) || !pick_target(router, &picks[vc]))
            continue;
        picks[vc].backlog = backlog_of(router, queue);
        if (has_ages) {
            picks[vc].age = age_of(router, queue->waiting);
            YES_BECAUSE(&picks[vc], "E2", "its age is %d", picks[vc].age);
        }
        ranks[vc] = longest_queue_rank(router, &input->vc_arbiter, &picks[vc]);
        any = true;
    }
    if (!any)
        return (struct request){0};
    int winner = arbitrate(&input->vc_arbiter, ranks);
    for (int vc = 0; vc < MAX_VCS; vc++)
        if (ranks[vc] && vc != winner)
            NO_BECAUSE(&picks[vc], has_ages ? "A4, E3" : "A4, A9",
                       "its input requests for VC %d instead", winner);
    picks[winner].stage = is_short ? SINGLE_STAGE : GRANT_STAGE;
    return picks[winner];
}

/* A5, A8, C3. Drops the requests for the FIFO, but for its winner. */
static void allocate_fifo(struct reference_router *router, int fifo)
{
    int ranks[MAX_SOURCES] = {0};
    for (int source = 0; source < source_count(router); source++) {
        const struct request *request = &router->sources[source].request;
        if (request->head && request->fifo == fifo && fifo_can_take(router, request))
            ranks[source] = round_robin_rank(router, request, false);
    }
    int winner = arbitrate(&router->fifos[fifo].arbiter, ranks);
    for (int source = 0; source < source_count(router); source++) {
        struct request *request = &router->sources[source].request;
        if (ranks[source] && source != winner)
            NO_BECAUSE(request, hardware_has_ages(&router->hardware) ? "A8, E3" : "A8",
                       "reception FIFO %d prefers source %d", fifo, winner);
        if (request->fifo == fifo && source != winner)
            request->head = NULL;
    }
}

/* A6, E4: between the input and the injection FIFO that a port has picked. Without oldest first
 * every age is 0. */
static int input_or_fifo(struct reference_router *router, int port, int input, int fifo)
{
    int *accumulator = &router->ports[port].share_accumulator;
    if (fifo == NONE || (input != NONE && router->sources[input].request.urgent))
        return input;
    if (input == NONE || router->sources[fifo].request.urgent)
        return fifo;
    int input_age = router->sources[input].request.age;
    int fifo_age = router->sources[fifo].request.age;
    if (input_age != fifo_age)
        return input_age > fifo_age ? input : fifo;
    *accumulator += inject_share(router);
    if (*accumulator < 100)
        return input;
    *accumulator -= 100;
    return fifo;
}

/* A5, A6. Drops the requests for the port, but for its winner. */
static void allocate_port(struct reference_router *router, int port)
{
    const struct output_port *output = &router->ports[port];
    int inputs[MAX_SOURCES] = {0};
    int fifos[MAX_SOURCES] = {0};
    for (int source = 0; source < source_count(router); source++) {
        const struct request *request = &router->sources[source].request;
        if (!request->head || request->port != port || !port_can_take(router, request))
            continue;
        if (is_input(source))
            inputs[source] = longest_queue_rank(router, &output->input_arbiter, request);
        else
            fifos[source] = round_robin_rank(router, request, request->urgent);
    }
    int winner = input_or_fifo(router, port, arbitrate(&output->input_arbiter, inputs),
                               arbitrate(&output->fifo_arbiter, fifos));
    for (int source = 0; source < source_count(router); source++) {
        struct request *request = &router->sources[source].request;
        if ((inputs[source] || fifos[source]) && source != winner)
            NO_BECAUSE(request, hardware_has_ages(&router->hardware) ? "A6, E3, E4" : "A6",
                       "%p grants source %d instead", port, winner);
        if (request->port == port && source != winner)
            request->head = NULL;
    }
}

/* A1, Q2, A7, A9, A10: the request gets its start and its VC, and the arbiters that it has won move
 * on. */
static void grant(struct reference_router *router, struct request *request)
{
    int source = request->source;
    router->sources[source].queues[request->source_vc].waiting->start =
        router->now + request->stage;
    advance_turn(router, &router->sources[source].vc_arbiter, request->source_vc);
    if (request->fifo != NONE)
        router->fifos[request->fifo].arbiter.pointer = source + 1;
    if (request->port == NONE)
        return;
    if (is_input(source))
        advance_turn(router, &router->ports[request->port].input_arbiter, source);
    else
        router->ports[request->port].fifo_arbiter.pointer = source + 1;
    if (request->vc == NONE)
        request->vc = roomiest_vc(router, request);
}

/* A5 to A8: the grant stage. The requests that it leaves are granted. A target may be allocated a
 * second time, but then only its winner is left. */
void grant_requests(struct reference_router *router)
{
    for (int source = 0; source < source_count(router); source++) {
        const struct request *request = &router->sources[source].request;
        if (request->head && request->fifo != NONE)
            allocate_fifo(router, request->fifo);
    }
    for (int source = 0; source < source_count(router); source++) {
        struct request *request = &router->sources[source].request;
        if (request->head && request->port != NONE)
            allocate_port(router, request->port);
        if (request->head)
            grant(router, request);
    }
}
