/* Where a head may go, and which target it picks: rules T and R, with deposit (C) and zones (O). */
#include <sys/param.h>

#include "model/reference/router_state.h"

enum { EMPTY_ROOM = 4 }; /* T7 */

static const struct header *header_of(const struct request *request)
{
    return &TAILQ_FIRST(&request->queue->waiting)->header;
}

/* T1, T2: the bubble rule. */
static bool has_bubble_tokens(const struct reference_router *router, const struct request *request)
{
    int source = request->queue->source;
    int tokens = router->ports[request->port].tokens[request->vc];
    bool continues = request->port == (source ^ 1) && request->vc == request->queue->vc;
    if (continues && tokens < MAX_CHUNKS)
        return NO_BECAUSE(request->why, "T1",
                          "continuing on VC %d of %p needs 8 tokens, and there are %d", request->vc,
                          request->port, tokens);
    if (!continues && tokens < 2 * MAX_CHUNKS)
        return NO_BECAUSE(request->why, "T2",
                          "entering VC %d on %p needs 16 tokens, and there are %d", request->vc,
                          request->port, tokens);
    return true;
}

/* T4, T7 */
static int vc_room(const struct reference_router *router, int port, int vc)
{
    int tokens = router->ports[port].tokens[vc];
    return tokens == router->hardware.buffer_tokens ? EMPTY_ROOM : MIN(3, tokens / MAX_CHUNKS);
}

/* A7. NONE if the packet may take no dynamic VC. */
int roomiest_vc(const struct reference_router *router, const struct request *request)
{
    int best = NONE;
    for (int index = 0; index < router->hardware.dynamic_vcs; index++) {
        int vc = dynamic_vc_number(index);
        if (policy_allows_vc(router, header_of(request), vc) &&
            (best == NONE ||
             vc_room(router, request->port, vc) > vc_room(router, request->port, best)))
            best = vc;
    }
    return best;
}

/* T7 */
static int port_room(const struct reference_router *router, const struct request *request)
{
    int vc = roomiest_vc(router, request);
    return vc == NONE ? 0 : vc_room(router, request->port, vc);
}

static bool has_room(const struct reference_router *router, const struct request *request)
{
    int room = port_room(router, request);
    if (room >= request->least_room)
        return true;
    const char *rule = hardware_routes_in_order(&router->hardware) ? "V4"
                       : request->least_room == EMPTY_ROOM         ? "O1"
                       : request->least_room > 1                   ? "O2"
                                                                   : "T7";
    return NO_BECAUSE(request->why, rule,
                      "the dynamic VCs of %p have a room of %d, and it needs %d", request->port,
                      room, request->least_room);
}

/* A2 */
static bool has_free_transfer(const struct reference_router *router, const struct request *request,
                              enum stage stage)
{
    const struct source *input = &router->sources[request->queue->source];
    for (int transfer = 0; transfer < router->hardware.transfers; transfer++)
        if (is_free(router, input->transfer_idle_from[transfer], stage))
            return true;
    return NO_BECAUSE(request->why, "A2", "its input has no free transfer to reach %p",
                      request->port);
}

/* What R3 and R4 ask of a port, and A5 asks again. */
bool port_can_take(const struct reference_router *router, const struct request *request,
                   enum stage stage)
{
    if (is_input(request->queue->source) && !has_free_transfer(router, request, stage))
        return false;
    if (!is_free(router, router->ports[request->port].idle_from, stage))
        return NO_BECAUSE(request->why, "A2", "%p is busy", request->port);
    if (router->hardware.reliable && !resend_fifo_has_room(router, request))
        return false;
    return request->vc == NONE ? has_room(router, request) : has_bubble_tokens(router, request);
}

/* What R2 and C2 ask of a reception FIFO, and A5 asks again. */
bool fifo_can_take(const struct reference_router *router, const struct request *request,
                   enum stage stage)
{
    const struct reception_fifo *fifo = &router->fifos[request->fifo];
    const char *rule = header_of(request)->hints ? "C2" : "R2";
    if (!is_free(router, fifo->idle_from, stage))
        return NO_BECAUSE(request->why, rule, "reception FIFO %d is busy", request->fifo);
    if (fifo->tokens < MAX_CHUNKS)
        return NO_BECAUSE(request->why, rule, "reception FIFO %d needs 8 tokens, and has %d",
                          request->fifo, fifo->tokens);
    return true;
}

/* R2 */
static int reception_fifo(const struct reference_router *router, const struct request *request)
{
    int fifos = router->hardware.receive_fifos;
    int source = request->queue->source;
    int number = is_input(source) ? source : source - PORTS;
    if (is_priority(router, request->queue))
        return fifos;
    return fifos == 2 * PORTS ? number % PORTS + PORTS * header_of(request)->group : number % fifos;
}

/* R3, O1, O2. Without zones their register is zero. */
static int least_room(const struct reference_router *router, const struct request *request)
{
    int source = request->queue->source;
    unsigned defers_to = (unsigned)register_byte(router, REG_ZONES, request->port / 2);
    for (int port = 0; port < PORTS; port++)
        if (has_bit(header_of(request)->hints, port) && has_bit(defers_to, port / 2))
            return EMPTY_ROOM;
    bool merges =
        is_input(source) &&
        has_bit((unsigned)register_byte(router, REG_ZONES, source / 2), request->port / 2);
    return merges ? 2 : 1;
}

/* R3 */
static bool pick_adaptive(const struct reference_router *router, struct request *request)
{
    struct request option = *request;
    int most_room = 0;
    for (option.port = 0; option.port < PORTS; option.port++) {
        if (!has_bit(header_of(request)->hints, option.port))
            continue;
        option.least_room = least_room(router, &option);
        if (port_can_take(router, &option, CHOOSE_STAGE) &&
            guard_allows_adaptive(router, &option) && port_room(router, &option) > most_room) {
            most_room = port_room(router, &option);
            *request = option;
        }
    }
    return most_room > 0 && YES_BECAUSE(request->why, "R3", "it picks %p, with a room of %d",
                                        request->port, most_room);
}

/* R4. `hints` are not zero. */
int escape_port(const struct reference_router *router, unsigned hints)
{
    unsigned order = router->registers[REG_ORDER];
    bool x = hints & 0x03;
    bool y = hints & 0x0c;
    bool z = hints & 0x30;
    int dimension = 2;
    if (x && !(y && has_bit(order, 0)) && !(z && has_bit(order, 1)))
        dimension = 0;
    else if (y && !(z && has_bit(order, 2)))
        dimension = 1;
    return has_bit(hints, 2 * dimension) ? 2 * dimension : 2 * dimension + 1;
}

/* V4 */
static bool pick_any_vc_in_order(const struct reference_router *router, struct request *request)
{
    const struct queue *queue = request->queue;
    request->least_room = 2;
    if (port_can_take(router, request, CHOOSE_STAGE))
        return YES_BECAUSE(request->why, "V4", "it picks any VC of %p", request->port);
    request->vc = queue->vc;
    return request->port == (queue->source ^ 1) && vc_is_dynamic(queue->vc) &&
           port_can_take(router, request, CHOOSE_STAGE) &&
           YES_BECAUSE(request->why, "V4", "it picks %p, to continue on VC %d", request->port,
                       request->vc);
}

/* R4, V3 */
static bool pick_escape(const struct reference_router *router, struct request *request)
{
    request->port = escape_port(router, header_of(request)->hints);
    if (!guard_allows_escape(router, request))
        return false;
    if (is_priority(router, request->queue))
        request->vc = PRIORITY_VC;
    else if (router->hardware.vc_policy == POLICY_OODET)
        return pick_any_vc_in_order(router, request);
    else
        request->vc = policy_vc(router, header_of(request), request->port);
    return port_can_take(router, request, CHOOSE_STAGE) &&
           YES_BECAUSE(request->why, "R4", "it picks VC %d of its escape port %p", request->vc,
                       request->port);
}

/* R1 to R4, C1, C2, for a ready head. Fills in `request`, or tells that the head waits. */
bool pick_target(const struct reference_router *router, struct request *request)
{
    const struct hardware *hardware = &router->hardware;
    const struct header *header = header_of(request);
    if (head_of(router, request->queue)->malformed)
        return YES_BECAUSE(request->why, "R1", "it is malformed, and picks the discard");
    bool deposits = hardware->deposit && header->deposit && is_input(request->queue->source);
    if (!header->hints || deposits) {
        request->fifo = reception_fifo(router, request);
        if (!fifo_can_take(router, request, CHOOSE_STAGE))
            return false;
    }
    if (!header->hints)
        return YES_BECAUSE(request->why, "R2", "it picks reception FIFO %d", request->fifo);
    bool adaptive = header->dynamic && !hardware_routes_in_order(hardware);
    return (adaptive && pick_adaptive(router, request)) || pick_escape(router, request);
}
