#include "model/router/framer.h"
#include "model/router/model_parts.h"

/* What is used in every cycle comes first. */
struct node_display {
    _Alignas(CACHE_LINE) uint32_t next_reg_data;
    uint16_t errors;
    uint8_t next_error;
    uint8_t next_refund[PORTS];
    uint8_t sending;           /* the ports whose stream is under way */
    uint16_t receiving;        /* likewise for reception FIFOs */
    struct stream *receptions; /* as many as there are FIFOs */
    struct stream links[PORTS];
    int64_t first_beat_from[MAX_RECEIVE_PORTS];
    uint32_t counters[PORTS * REG_PORT_STRIDE];
    struct model_packet started[MAX_SOURCES];
};

/* SPEC G1 */
static uint32_t register_value(const struct network *network, uint32_t node,
                               const struct node_display *display, unsigned address)
{
    if (address < BOOT_REGISTERS)
        return network->injectors[node].boot.value[address];
    if (address == REG_ERRORS)
        return display->errors;
    bool counter = address >= REG_COUNTERS && address < REG_COUNTERS + PORTS * REG_PORT_STRIDE;
    return counter && network->settings->hardware.counters
               ? display->counters[address - REG_COUNTERS]
               : 0;
}

/* SPEC G4, for a grant of a port. */
static void count_packet(struct node_display *display, struct pick pick, uint8_t chunks)
{
    display->counters[pick.target * REG_PORT_STRIDE + pick.next_vc] += chunks;
    display->counters[pick.target * REG_PORT_STRIDE + REG_PACKETS]++;
}

/* SPEC X1 */
static uint8_t grant_byte(const struct request *request)
{
    struct pick pick = request->pick;
    if (is_port(pick.target))
        return pin_byte(request->vc, pick.target + (pick.copy == NO_COPY ? 1 : GRANT_DEPOSIT));
    return pin_byte(request->vc, pick.target == TARGET_DISCARD ? GRANT_DISCARD : GRANT_RECEIVE);
}

/* SPEC X2. Each copy overwrites the zeros that the one before it left beyond its last VC. */
static void show_tokens(const struct network *network, uint32_t node, struct output_pins *pins)
{
    size_t vcs = (size_t)hardware_vc_numbers(&network->settings->hardware);
    const struct router *router = &network->routers[node];
    for (size_t port = 0; port < PORTS; port++)
        memcpy(pins->trace_tokens + port * vcs, router->targets[port].tokens, MAX_VCS);
}

/* One node in one cycle. */
struct scene {
    const struct network *network;
    struct node_display *display;
    struct output_pins *pins;
    struct framer *framers; /* of all nodes */
    size_t beat_bytes;
    uint32_t node;
    int64_t cycle;
};

static size_t reception_fifos(const struct network *network)
{
    return (size_t)network->settings->hardware.receive_fifos + 1;
}

void renderer_lay_out(struct renderer *renderer, struct arena *arena, struct network *network)
{
    size_t nodes = network->nodes;
    renderer->shown = arena_take(arena, nodes, sizeof *renderer->shown);
    renderer->pins = arena_take(arena, nodes, sizeof *renderer->pins);
    renderer->displays = arena_take(arena, nodes, sizeof *renderer->displays);
    renderer->receptions =
        arena_take(arena, nodes * reception_fifos(network), sizeof(struct stream));
    if (network->rules.reliable)
        renderer->framers = arena_take(arena, nodes * PORTS, sizeof *renderer->framers);
    if (network->settings->bit_error_rate > 0)
        network->pool.wrecks = arena_take(arena, network->pool.capacity, sizeof(struct wreck));
}

static bool meets_rtl(const struct run_settings *run, const struct geometry *geometry, int id)
{
    if (run_gives_rtl_to(run, geometry, id))
        return true;
    for (int port = 0; port < PORTS; port++) {
        int neighbor = geometry_neighbor(geometry, id, port);
        if (neighbor != NO_NODE && run_gives_rtl_to(run, geometry, neighbor))
            return true;
    }
    return false;
}

void renderer_boot(struct renderer *renderer, const struct network *network,
                   const struct run_settings *run)
{
    for (uint32_t node = 0; node < network->nodes; node++)
        if (meets_rtl(run, &network->settings->geometry, id_of(network, node))) {
            renderer->shown[renderer->shown_count++] = node;
            renderer->displays[node].receptions =
                renderer->receptions + node * reception_fifos(network);
        }
}

static struct stream stream_of(const struct pool *pool, packet_handle packet)
{
    return (struct stream){pool_contents(pool, packet),
                           .length = pool->descriptors[packet].header.chunks * CHUNK_BYTES};
}

/* SPEC N1 */
static void blank_beats(uint8_t *data, uint64_t elements, size_t beat_bytes)
{
    while (elements)
        memset(data + take_lowest(&elements) * beat_bytes, 0, beat_bytes);
}

static void show_links(const struct scene *scene)
{
    struct node_display *display = scene->display;
    struct output_pins *pins = scene->pins;
    blank_beats(pins->link_data, pins->link_valid & ~(uint64_t)display->sending, scene->beat_bytes);
    pins->link_valid = display->sending;
    for (uint64_t ports = display->sending; ports;) {
        unsigned port = take_lowest(&ports);
        struct stream *stream = &display->links[port];
        uint8_t *beat = pins->link_data + port * scene->beat_bytes;
        if (scene->framers)
            memcpy(beat, scene->framers[(size_t)scene->node * PORTS + port].sending + stream->shown,
                   scene->beat_bytes);
        else
            packet_write_beats(&stream->packet, stream->shown, scene->beat_bytes, beat);
        stream->shown += (uint16_t)scene->beat_bytes;
        if (stream->shown == stream->length)
            display->sending &= (uint8_t)~bit(port);
    }
    memcpy(pins->link_refund, display->next_refund, PORTS);
    memset(display->next_refund, 0, PORTS);
}

/* SPEC K1, K14, G4. Comes before show_links, and after show_registers. */
static void show_frames(const struct scene *scene)
{
    const struct network *network = scene->network;
    struct node_display *display = scene->display;
    scene->pins->link_start = 0;
    for (unsigned port = 0; port < PORTS; port++) {
        size_t end = (size_t)scene->node * PORTS + port;
        unsigned start = framer_begin(&scene->framers[end], &network->settings->hardware,
                                      scene->cycle, &display->links[port]);
        scene->pins->link_start |= (uint16_t)(start << 2 * port);
        if (start != START_NONE)
            display->sending |= (uint8_t)bit(port);
        unsigned counter =
            framer_follow_claims(scene->framers, network, scene->node, port, scene->cycle);
        if (counter)
            display->counters[port * REG_PORT_STRIDE + counter]++;
        if (network->links.ends[end].failed_from == scene->cycle + 1)
            display->errors |= (uint16_t)(FLAG_LINK_FAILED << port);
    }
}

/* SPEC D2 */
static void show_reception_beat(const struct scene *scene, unsigned fifo)
{
    struct output_pins *pins = scene->pins;
    struct stream *stream = &scene->display->receptions[fifo];
    packet_write_beats(&stream->packet, stream->shown, scene->beat_bytes,
                       pins->receive_data + fifo * scene->beat_bytes);
    bool last = stream->shown + scene->beat_bytes == stream->length;
    pins->receive_valid |= (uint16_t)bit(fifo);
    pins->receive_last |= (uint16_t)(last << fifo);
    const struct workload *workload = scene->network->workload;
    int id = id_of(scene->network, scene->node);
    if (last && scene->network->receivers_take_time
            ? workload_booked_last_beat(workload, id, (int)fifo) != scene->cycle
            : !workload_receives(workload, id, (int)fifo, scene->cycle))
        return;
    stream->shown += (uint16_t)scene->beat_bytes;
    if (last)
        scene->display->receiving &= (uint16_t)~bit(fifo);
}

/* Takes up the FIFO's oldest packet, if it has one, for the cycles to come. */
static void load_reception(const struct scene *scene, unsigned fifo)
{
    const struct network *network = scene->network;
    packet_handle packet = network->receiving[scene->node * MAX_RECEIVE_PORTS + fifo].head;
    if (packet == NO_PACKET)
        return;
    struct stream *stream = &scene->display->receptions[fifo];
    *stream = stream_of(&network->pool, packet);
    stream->packet.was_framed =
        network->rules.reliable && network->pool.descriptors[packet].hops > 0;
    scene->display->first_beat_from[fifo] = network->pool.cargo[packet].shows_from;
    scene->display->receiving |= (uint16_t)bit(fifo);
}

static void show_receptions(const struct scene *scene)
{
    struct output_pins *pins = scene->pins;
    uint64_t was_valid = pins->receive_valid;
    pins->receive_valid = 0;
    pins->receive_last = 0;
    for (uint64_t fifos = scene->display->receiving; fifos;) {
        unsigned fifo = take_lowest(&fifos);
        if (scene->display->first_beat_from[fifo] <= scene->cycle)
            show_reception_beat(scene, fifo);
        if (!(scene->display->receiving & bit(fifo)))
            load_reception(scene, fifo);
    }
    blank_beats(pins->receive_data, was_valid & ~(uint64_t)pins->receive_valid, scene->beat_bytes);
}

/* SPEC G2, G3. Reads the registers before this cycle's headers and starts change them. */
static void show_registers(const struct scene *scene)
{
    struct node_display *display = scene->display;
    scene->pins->reg_data = display->next_reg_data;
    scene->pins->error = display->next_error;
    display->next_reg_data =
        register_value(scene->network, scene->node, display,
                       polled_register(id_of(scene->network, scene->node), scene->cycle));
    display->next_error = display->errors != 0;
}

/* SPEC I2, G3 */
static void show_injection(const struct scene *scene)
{
    const struct injector *injector = &scene->network->injectors[scene->node];
    scene->pins->inject_ready = injector->open | injector->filling;
    for (uint64_t fifos = injector->filling; fifos;) {
        unsigned fifo = take_lowest(&fifos);
        if (injector->bad_header_end[fifo] == scene->cycle)
            scene->display->errors |= injector->bad_header_flags[fifo];
    }
}

static void send_packet(const struct scene *scene, const struct request *request)
{
    if (scene->network->rules.reliable) {
        framer_add_packet(scene->framers, scene->network, request, scene->cycle);
        return;
    }
    scene->display->links[request->pick.target] = stream_of(&scene->network->pool, request->packet);
    scene->display->sending |= (uint8_t)bit(request->pick.target);
}

/* SPEC X1 now, G4 in the next cycle, and T6 and the first beat in the next show_links. */
static void show_start(const struct scene *scene, const struct request *request)
{
    const struct network *network = scene->network;
    struct node_display *display = scene->display;
    unsigned target = request->pick.target;
    uint8_t chunks = network->pool.descriptors[request->packet].header.chunks;
    scene->pins->trace_grant[request->source] = grant_byte(request);
    display->started[request->source] = describe_packet(&network->pool, request->packet);
    if (is_port(request->source) && !network->rules.reliable)
        display->next_refund[request->source] =
            pin_byte(request->vc, tokens_charged(&network->rules, request->vc, chunks));
    if (is_port(target)) {
        send_packet(scene, request);
        count_packet(display, request->pick, chunks);
    }
    unsigned fifo = fifo_target(request->pick);
    if (fifo != NO_COPY && !(display->receiving & bit(fifo - PORTS)))
        load_reception(scene, fifo - PORTS);
}

/* Nodes are shown in order, and a large network outgrows the caches. */
static void prefetch_node(const struct renderer *renderer, const struct network *network,
                          uint32_t node)
{
    prefetch(&renderer->displays[node], offsetof(struct node_display, first_beat_from));
    prefetch(&renderer->pins[node], offsetof(struct output_pins, receive_data));
    prefetch(network->routers[node].targets, PORTS * sizeof *network->routers->targets);
    prefetch(&network->injectors[node], 1);
}

void render(struct renderer *renderer, const struct network *network, int64_t cycle)
{
    const struct request *request = network->started.requests;
    const struct request *end = request + network->started.count;
    for (size_t at = 0; at < renderer->shown_count; at++) {
        uint32_t node = renderer->shown[at];
        if (at + NODES_AHEAD < renderer->shown_count)
            prefetch_node(renderer, network, renderer->shown[at + NODES_AHEAD]);
        struct scene scene = {.network = network,
                              .display = &renderer->displays[node],
                              .pins = &renderer->pins[node],
                              .framers = renderer->framers,
                              .beat_bytes = (size_t)network->settings->hardware.link_bytes,
                              .node = node,
                              .cycle = cycle};
        show_registers(&scene);
        show_injection(&scene);
        if (network->rules.reliable)
            show_frames(&scene);
        else if (network->guard.period)
            scene.pins->link_guard = network->guard.watches[node].flags_out;
        if (!network->rules.start_lag)
            show_links(&scene);
        show_receptions(&scene);
        show_tokens(network, node, scene.pins);
        memset(scene.pins->trace_grant, 0, sizeof scene.pins->trace_grant);
        for (; request < end && request->node <= node; request++)
            if (request->node == node && request->outcome == GRANTED)
                show_start(&scene, request);
        if (network->rules.start_lag)
            show_links(&scene);
    }
}

static const struct node_display *display_of(const struct model *model, int node)
{
    return &model->renderer.displays[node_of(&model->network, node)];
}

struct model_packet model_source_packet(const struct model *model, int node, int source)
{
    return display_of(model, node)->started[source];
}

static struct model_packet packet_in(const struct stream *stream)
{
    return (struct model_packet){stream->packet.header.chunks > 0, stream->packet.id,
                                 stream->packet.header};
}

struct model_packet model_link_packet(const struct model *model, int node, int port)
{
    return packet_in(&display_of(model, node)->links[port]);
}

struct model_packet model_reception_packet(const struct model *model, int node, int fifo)
{
    return packet_in(&display_of(model, node)->receptions[fifo]);
}
