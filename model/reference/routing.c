/* Where a head may go, and which target it picks: rules T and R, with deposit (C) and zones (O). */
#include "model/reference/router_state.h"

enum { EMPTY_ROOM = 4 }; /* T7 */

/* T1, T2: the bubble rule. */
static bool has_bubble_tokens(const struct reference_router *router, const struct request *request)
{
    int port = request->port;
    int vc = request->vc;
    int tokens = router->ports[port].tokens[vc];
    bool continues = port == (request->source ^ 1) && vc == request->source_vc;
    int needed = (continues ? 1 : 2) * router->hardware.max_chunks;
    if (continues && tokens < needed)
        return NO_BECAUSE(request, "T1",
                          "continuing on VC %d of %p needs %d tokens, and there are %d", vc, port,
                          needed, tokens);
    if (!continues && tokens < needed)
        return NO_BECAUSE(request, "T2", "entering VC %d on %p needs %d tokens, and there are %d",
                          vc, port, needed, tokens);
    return true;
}

/* T4, T7. Where there is no VC there is no room. */
static int vc_room(const struct reference_router *router, int port, int vc)
{
    int tokens = vc == NONE ? 0 : router->ports[port].tokens[vc];
    return tokens == router->hardware.buffer_tokens ? EMPTY_ROOM
                                                    : MIN(3, tokens / router->hardware.max_chunks);
}

/* A7. NONE if no dynamic VC that the packet may take has room. */
int roomiest_vc(const struct reference_router *router, const struct request *request)
{
    int best = NONE;
    for (int index = 0; index < router->hardware.dynamic_vcs; index++) {
        int vc = dynamic_vc_number(index);
        if (policy_allows_vc(router, &request->head->header, vc) &&
            vc_room(router, request->port, vc) > vc_room(router, request->port, best))
            best = vc;
    }
    return best;
}

/* T7 */
static bool has_room(const struct reference_router *router, const struct request *request)
{
    int room = vc_room(router, request->port, roomiest_vc(router, request));
    if (room >= request->least_room)
        return true;
    const char *rule = hardware_routes_in_order(&router->hardware) ? "V4"
                       : request->least_room == EMPTY_ROOM         ? "O1"
                       : request->least_room > 1                   ? "O2"
                                                                   : "T7";
    return NO_BECAUSE(request, rule, "the dynamic VCs of %p have a room of %d, and it needs %d",
                      request->port, room, request->least_room);
}

static const char *busy_rule(const struct reference_router *router)
{
    return hardware_is_short(&router->hardware) ? "A2, Q3" : "A2";
}

/* A2. Each of an input's packets that is crossing to a link has a transfer. */
static bool has_free_transfer(const struct reference_router *router, const struct request *request)
{
    int busy = 0;
    for (int vc = 0; vc < queue_count(router, request->source); vc++) {
        const struct stored_packet *copy = router->sources[request->source].queues[vc].to_link;
        busy += copy && router->now + request->stage < copy->start + beats_of(router, copy);
    }
    return busy < router->hardware.transfers ||
           NO_BECAUSE(request, busy_rule(router), "its input has no free transfer to reach %p",
                      request->port);
}

/* What R3 and R4 ask of a port, and A5 asks again. */
bool port_can_take(const struct reference_router *router, const struct request *request)
{
    if (is_input(request->source) && !has_free_transfer(router, request))
        return false;
    if (router->now + request->stage < router->ports[request->port].idle_from)
        return NO_BECAUSE(request, busy_rule(router), "%p is busy", request->port);
    if (router->hardware.reliable && !replay_buffer_has_room(router, request))
        return false;
    return request->vc == NONE ? has_room(router, request) : has_bubble_tokens(router, request);
}

/* D1, and what R2 and C2 ask of a reception FIFO, and A5 asks again. */
bool fifo_can_take(const struct reference_router *router, const struct request *request)
{
    int fifo = request->fifo;
    const char *rule = request->head->header.hints ? "C2" : "R2";
    if (router->now + request->stage < router->fifos[fifo].idle_from)
        return NO_BECAUSE(request, rule, "reception FIFO %d is busy", fifo);
    int tokens = router->hardware.fifo_tokens - chunks_in(router->fifos[fifo].packets);
    return tokens >= router->hardware.max_chunks ||
           NO_BECAUSE(request, rule, "reception FIFO %d needs %d tokens, and has %d", fifo,
                      router->hardware.max_chunks, tokens);
}

/* R2 */
static int reception_fifo(const struct reference_router *router, const struct request *request)
{
    int fifos = router->hardware.receive_fifos;
    int number = is_input(request->source) ? request->source : request->source - PORTS;
    if (is_priority(router, request->source, request->source_vc))
        return fifos;
    return fifos > PORTS ? number % PORTS + PORTS * request->head->header.group : number % fifos;
}

/* O1, for the dimensions of two ports. Without zones their register is zero. */
static bool defers_to(const struct reference_router *router, int port, int other)
{
    return has_bit(register_byte(router, REG_ZONES, port / 2), other / 2);
}

/* R3, O1, O2 */
static int least_room(const struct reference_router *router, const struct request *request)
{
    for (int port = 0; port < PORTS; port++)
        if (has_bit(request->head->header.hints, port) && defers_to(router, request->port, port))
            return EMPTY_ROOM;
    bool merges = is_input(request->source) && defers_to(router, request->source, request->port);
    return merges ? 2 : 1;
}

/* Q5. Any other tie goes to the lowest port. */
static bool wins_tie(const struct reference_router *router, const struct request *option)
{
    return hardware_is_short(&router->hardware) && option->port == (option->source ^ 1);
}

/* R3 */
static bool pick_adaptive(const struct reference_router *router, struct request *request)
{
    struct request option = *request;
    int most_room = 0;
    for (option.port = 0; option.port < PORTS; option.port++) {
        if (!has_bit(request->head->header.hints, option.port))
            continue;
        option.least_room = least_room(router, &option);
        int room = vc_room(router, option.port, roomiest_vc(router, &option));
        if (port_can_take(router, &option) && guard_allows_adaptive(router, &option) &&
            (room > most_room || (room == most_room && wins_tie(router, &option)))) {
            most_room = room;
            *request = option;
        }
    }
    return most_room > 0 &&
           YES_BECAUSE(request, hardware_is_short(&router->hardware) ? "R3, Q5" : "R3",
                       "it picks %p, with a room of %d", request->port, most_room);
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
    request->least_room = 2;
    if (port_can_take(router, request))
        return YES_BECAUSE(request, "V4", "it picks any VC of %p", request->port);
    request->vc = request->source_vc;
    bool may_continue = request->port == (request->source ^ 1) && vc_is_dynamic(request->vc);
    if (!may_continue || !port_can_take(router, request))
        return false;
    return YES_BECAUSE(request, "V4", "it picks %p, to continue on VC %d", request->port,
                       request->vc);
}

/* R4, V3 */
static bool pick_escape(const struct reference_router *router, struct request *request)
{
    int port = request->port = escape_port(router, request->head->header.hints);
    if (!guard_allows_escape(router, request))
        return false;
    if (is_priority(router, request->source, request->source_vc))
        request->vc = PRIORITY_VC;
    else if (router->hardware.vc_policy == POLICY_OODET)
        return pick_any_vc_in_order(router, request);
    else
        request->vc = policy_vc(router, &request->head->header, port);
    return port_can_take(router, request) &&
           YES_BECAUSE(request, "R4", "it picks VC %d of its escape port %p", request->vc, port);
}

/* R1 to R4, C1, C2, for a ready head. Fills in `request`, or tells that the head waits. */
bool pick_target(const struct reference_router *router, struct request *request)
{
    const struct header *header = &request->head->header;
    if (request->head->malformed)
        return YES_BECAUSE(request, "R1", "it is malformed, and picks the discard");
    bool deposits = router->hardware.deposit && header->deposit && is_input(request->source);
    if (!header->hints || deposits) {
        request->fifo = reception_fifo(router, request);
        if (!fifo_can_take(router, request))
            return false;
    }
    if (!header->hints)
        return YES_BECAUSE(request, "R2", "it picks reception FIFO %d", request->fifo);
    bool adaptive = header->dynamic && !hardware_routes_in_order(&router->hardware);
    return (adaptive && pick_adaptive(router, request)) || pick_escape(router, request);
}
